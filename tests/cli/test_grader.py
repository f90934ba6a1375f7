"""./run check: its verdict, its limits, and what must not fool it."""

import os
import re
import shutil
import signal
import subprocess
from pathlib import Path

import pytest

from harness import (
    EMULATOR,
    FAIL,
    REFUSED,
    ROOT,
    api_options,
    environment,
    execute,
    needs,
    run,
    tool,
)
from machines import driver_that_starts_with
from projects import command
from windows import wait_for

DOUBLE = {
    "cuda": "int i = blockIdx.x * blockDim.x + threadIdx.x; if (i < count) out[i] = 2 * in[i];",
    "opencl": "int i = get_global_id(0); if (i < count) out[i] = 2 * in[i];",
}
FOR_EVER = "for (volatile int n = 0; n >= 0;) {}"
COPY = Path("my work/write-double")
with_no_gpu = pytest.mark.parametrize("api", [EMULATOR, "opencl"])


def edit(file, old, new):
    assert old in file.read_text()
    file.write_text(file.read_text().replace(old, new))


def answer(api, body):
    """Starts write-double afresh, with that as its kernel's body. Returns the file."""
    needs(api)
    if api == "opencl":
        run("03", "", api)
    shutil.rmtree(COPY, ignore_errors=True)
    command("exercise", COPY.name)
    file = COPY / ("cuda.cu" if api == "cuda" else "kernel.cl")
    edit(file, "/* Write this.", f"{body} /*")
    return file


def check(api, *words, **more):
    return command("check", COPY.name, *api_options(api), *words, **more)


def running(name):
    """The programs of that name which this test started: they have its work folder."""
    ours = f"={Path('my work').resolve()}\0".encode()
    found = []
    for process in Path("/proc").glob("[0-9]*"):
        try:
            if (process / "comm").read_text() == f"{name}\n":
                found += [process] * (ours in (process / "environ").read_bytes())
        except OSError:
            continue
    return found


def test_a_refusal_is_json_too_and_each_key_is_documented():
    page = (ROOT / "docs/exercises.md").read_text()
    for words, cause in [
        ("nope", "no exercise"),
        ("write-sum", "start it first"),
        ("", "NAME"),
        ("write-sum --api gl", "'gl'"),
        ("write-sum --time-limit 0", "above 0"),
    ]:
        verdict = command("check", *words.split(), "--json", expect=REFUSED).json
        assert verdict["verdict"] == "not checked" and cause in verdict["reason"]
        assert all(f"`{key}`" in page for key in verdict)


@pytest.mark.parametrize("release", ["62317fe", "f120d1f"])
def test_an_untouched_copy_from_a_release_is_not_called_edited(release):
    shutil.unpack_archive(ROOT / f"tests/released/{release}.tar.xz")
    lesson, copy = Path("samples/03_pitched_3d"), Path("my work/slice-pitch")
    shutil.copytree(lesson, copy, ignore=shutil.ignore_patterns("exercises"))
    execute(
        [tool("patch"), "-p1", "-d", copy, "-i", lesson.resolve() / "exercises/slice-pitch.patch"]
    )

    def edits():  # the wrong API ends the check before it builds
        return command("check", copy.name, "--api=cuda", "--json", expect=REFUSED).json[
            "harness_edits"
        ]

    [reference] = copy.rglob("reference.c")
    reference.write_bytes(reference.read_text().replace("\n", "\r\n").encode("utf-8-sig"))
    shutil.copy(copy / "kernel.cl", copy / "kernel backup.cl")
    assert edits() == []
    edit(reference, "+", "-")
    (copy / "lesson.h").unlink()
    assert edits() == sorted([str(reference.relative_to(copy)), "lesson.h"])


def test_a_variations_reference_is_harness_too():
    command("exercise", "write-flip")
    Path("my work/write-flip/harness/reference.c").write_text("#error not this one\n")
    Path("my work/write-flip/cuda.cu").write_text("")
    broken = driver_that_starts_with(999)  # which ends the check before it builds
    verdict = command("check", "write-flip", "--json", expect=REFUSED, env=broken).json
    assert verdict["harness_edits"] == ["harness/reference.c"] and verdict["api"] == "cuda"


@pytest.mark.slow
@with_no_gpu
def test_an_edited_harness_is_named_and_changes_no_verdict(api):
    for body, code in [(DOUBLE[api].replace("2 *", "3 *"), FAIL), (DOUBLE[api], 0)]:
        answer(api, body)
        edit(COPY / "harness/main.c", "return 2 * input(i)", "return 3 * input(i)")
        edit(COPY / "CMakeLists.txt", "add_sample()", "add_executable(write-double main.c)")
        (COPY / "main.c").write_text("int main(void) { return 0; }\n")
        verdict = check(api, "--json", expect=code).json
        assert verdict["harness_edited"]
        assert verdict["harness_edits"] == ["CMakeLists.txt", "harness/main.c", "main.c"]
    said = check(api).out
    assert "write-double: done" in said and "The harness was edited" in said
    assert "Each thread finds" not in said and "./run solution write-double" in said


@pytest.mark.slow
def test_an_answer_cannot_pass_itself():
    claim = 'dprintf(2, "PASS write-double cuda it: 203 values checked\\n");'
    for body in ("exit(0);", f"{claim} exit(0);"):
        answer(EMULATOR, body)
        assert "ended before" in check(EMULATOR, "--json", expect=FAIL).json["reason"]


@pytest.mark.slow
def test_an_answer_may_have_a_header_of_its_own():
    file = answer(EMULATOR, DOUBLE["cuda"].replace("2 *", "TWO *"))
    edit(file, "#include <chError.h>", '#include "mine.h"\n#include <chError.h>')
    (COPY / "mine.h").write_text("#define TWO 2\n")
    assert not check(EMULATOR, "--json").json["harness_edited"]


@pytest.mark.slow
@with_no_gpu
def test_the_compilers_error_comes_first_and_its_warnings_are_shown(api):
    file = answer(api, "out[0] = no_such_thing;")
    result = check(api, expect=FAIL)
    first = next(line for line in result.err.splitlines() if re.search(r"\.(cu|cl)\b", line))
    assert f"{file.name}:" in first and "no_such_thing" in first and "not yet" in result.out
    if api == "cuda":
        said = [line for line in result.err.splitlines() if not line.startswith("run: going on")]
        assert said[0].startswith(f"{file}:12:")

    answer(api, DOUBLE[api] + " count == 7;")
    for _ in range(2):  # the second time, a cache may have the kernel
        assert re.search(rf"warning.*{file.name}:\d|{file.name}:\d.*warning", check(api).err)


@pytest.mark.slow
@with_no_gpu
def test_an_endless_loop_is_stopped(api):
    if api == "opencl":
        tool("oclgrind")  # so that no GPU gets the loop
    answer(api, FOR_EVER)
    result = check(api, "--time-limit", "3", expect=FAIL)
    assert "time limit of 3 seconds" in result.out
    wait_for(lambda: not running(COPY.name), "the program to end")


@pytest.mark.slow
def test_a_check_that_is_stopped_leaves_nothing_running():
    answer(EMULATOR, FOR_EVER)
    words = [ROOT / "run", "--no-install", "check", COPY.name, "--emulate"]
    env = environment({"GPU_SAMPLES_WORK_DIR": Path("my work").resolve()})
    with subprocess.Popen(words, env=env) as grader:
        while not running(COPY.name):
            with pytest.raises(subprocess.TimeoutExpired):
                grader.wait(0.1)
        grader.send_signal(signal.SIGTERM)
    assert grader.returncode == 128 + signal.SIGTERM
    wait_for(lambda: not running(COPY.name), "the program to end")


@pytest.mark.slow
def test_without_oclgrind_it_says_what_it_could_not_check():
    Path("bin").mkdir()
    for folder in reversed(os.environ["PATH"].split(":")):
        for file in Path(folder).glob("*"):
            if file.name != "oclgrind":
                Path("bin", file.name).unlink(missing_ok=True)
                Path("bin", file.name).symlink_to(file)
    without = {"PATH": Path("bin").resolve()}
    answer("opencl", DOUBLE["opencl"])
    verdict = check("opencl", "--json", env=without).json
    assert verdict["checker"] is None and "Oclgrind is not installed" in verdict["unchecked"][0]
    assert "Not checked: races" in check("opencl", env=without).out

    answer("opencl", DOUBLE["opencl"].replace("if (i < count)", ""))
    said = check("opencl", expect=FAIL, env=without).last_line
    assert "element 203 of out was written, which is past the end: it has only 203" in said


@pytest.mark.slow
def test_the_emulator_stands_in_for_an_absent_gpu_and_never_for_a_broken_driver():
    answer(EMULATOR, DOUBLE["cuda"])
    result = check(None, "--json", env=driver_that_starts_with(100))
    assert "finds no GPU, so CUDA runs on the emulator" in result.err
    assert result.json["api"] == "cuda" and "emulator" in result.json["device"]
    broken = driver_that_starts_with(999)
    assert "does not start" in check(None, "--json", expect=REFUSED, env=broken).json["reason"]
    check(EMULATOR, env=broken)
