"""The emulator's place in the course: in ./run, the samples and gpu-smoke."""

import os
import shutil
from pathlib import Path
from unittest.mock import patch

import pytest

from fakes import doctor, fake, says, smoke
from harness import (
    EMULATOR,
    FAIL,
    REFUSED,
    ROOT,
    SKIP,
    cache_value,
    environment,
    execute,
    needs,
    program,
    refuses,
    run,
    tool,
)
from machines import NVIDIA_NODES, Machine, driver_that_starts_with, holds
from projects import QUICKLY, checkout, command, inside

LAST_ROW = " 26 27 28 29 30\n"  # of what 03's whole programs print
RACE = ("+ x] += 1;", "] += x;")  # in 03's plain kernels
STANDS_IN = "so CUDA runs on the emulator"


@pytest.fixture(autouse=True)
def with_the_emulator():
    needs(EMULATOR)


def edit(file, old, new):
    text = Path(file).read_text()
    assert text.count(old) == 1
    Path(file).write_text(text.replace(old, new))


def test_a_sample_uses_it_only_when_asked():
    report = Machine().run("03", "--json", "cuda", expect=SKIP).json
    assert "device_type" not in report
    refuses("03", "--emulate --api opencl", "--emulate", "opencl")
    refuses("00", "--emulate", "gpu-smoke --emulate")
    alone = shutil.copy(program("03"), ".")
    assert "not built for the emulator" in execute([alone, "--emulate"], SKIP).last_line


def test_it_never_passes_for_sharing_and_its_times_are_labelled():
    result = run("01", "--size 16 --json", EMULATOR)
    assert result.json["transfer"] == "copy" and "the emulator copies" in result.last_line
    run("01", "--size 16 --transfer shared", EMULATOR, expect=SKIP)
    result = run("01", "--bench --size 16 --json", EMULATOR)
    assert "say nothing of a GPU" in result.err
    assert not [row for row in result.json["bench"] if "shared" in row["name"]]


def test_its_rows_meet_no_requirement_and_count_for_no_node():
    needs("opengl")
    smoke_it = [program("gpu-smoke"), "--emulate", "--api", "cuda", "--only", "01", "--json"]
    result = execute([*smoke_it, "--bench"])
    [row] = result.json["results"]
    assert (row["status"], row["device_type"], row["transfer"]) == ("pass", "emulator", "copy")
    assert "bench" not in row and result.json["gpus"]["passed"] == 0
    Path("node.json").write_text(result.out)
    assert "emulator" in execute([program("gpu-smoke"), "--summarize", "node.json"], FAIL).last_line

    fake("90_x", says(device_type="emulator", gl_renderer="a", transfer="shared"), ["opengl"])
    for name in ("cuda", "gpu", "opengl", "cuda-gl"):
        result = smoke(f"--emulate --api cuda --only 90 --require {name}", FAIL)
        assert "the emulator does not count" in result.last_line
    table = smoke("--emulate --api cuda --only 90").out
    holds(table, "1 passed (1 on the emulator)", "do not show that CUDA works")
    assert "used the emulator" in smoke("--api cuda --only 90", FAIL).last_line
    smoke("--emulate --api opencl", REFUSED)


def test_its_rows_hide_nothing_that_the_doctor_finds():
    fake("90_x", says(device_type="emulator"))
    check = {"layer": "cuda", "name": "driver", "detail": "no module", "hint": "load it"}
    doctor(checks=[{**check, "status": "broken"}], status="fail")
    assert "no module" in smoke("--emulate --api cuda --only 90", FAIL).last_line
    doctor(checks=[{**check, "status": "absent"}])
    holds(smoke("--emulate --api cuda --only 90").out, "no module", "load it")


def test_a_row_that_it_stops_has_that_line_as_its_reason():
    line = "cuda.cu:12: error: in kernel fill, thread (1,0,0) of block (0,0,0): it is wrong"
    fake("90_x", f"printf 'device: x\\n{line}\\nmore\\n' >&2; exit 1")
    [row] = smoke("--emulate --api cuda --only 90 --json", FAIL).json["results"]
    assert (row["status"], row["reason"], row["device_type"]) == ("fail", line, "emulator")


def absent_drivers():
    return [Machine().env, driver_that_starts_with("100")]


def broken_drivers():
    no_library = Machine("no library", files=NVIDIA_NODES).env
    return [driver_that_starts_with("803"), driver_that_starts_with("crash"), no_library]


@pytest.mark.slow
def test_for_a_toy_it_stands_in_for_an_absent_driver_and_never_for_a_broken_one():
    command("new", "toy", "--from", "03")
    for env in absent_drivers():
        result = command("toy", "--api", "cuda", env=env)
        assert result.out.endswith(LAST_ROW)
        holds(result.err, STANDS_IN, "run: cpucc -arch=native ")
    for env in broken_drivers():
        result = command("toy", "--api", "cuda", expect=None, env=env)
        assert result.code != 0 and "run: the NVIDIA driver " in result.err
        assert "cpucc" not in result.err
    assert command("toy", "--emulate", env=env).out.endswith(LAST_ROW)


@pytest.mark.slow
def test_run_emulates_checks_and_profiles_a_lesson():
    copy = checkout()
    shutil.copytree(ROOT / "samples/00_doctor", copy / "samples/00_doctor")
    settings = ["-DGPU_SAMPLES_TESTS=OFF", "-DGPU_SAMPLES_OPENGL=OFF", "-DGPU_SAMPLES_CUDA=OFF"]
    execute([cache_value("CMAKE_COMMAND"), "-S", copy, "-B", copy / "build", *settings, *QUICKLY])
    there = inside(copy)

    # The driver starts, but this build has no Toolkit.
    with patch.dict(os.environ, environment(driver_that_starts_with("0"))):
        holds(there("03", "--api=cuda").err, "no CUDA Toolkit", "PASS 03_pitched_3d cuda cpucc")
        assert "(1 on the emulator)" in there().out
    with patch.dict(os.environ, environment(driver_that_starts_with("803"))):
        assert "does not start (error 803)" in there("03", "--api", "cuda", expect=SKIP).err
        assert "emulator" not in there(expect=None).out

    assert there("03", "--check").last_line.startswith("PASS 03_pitched_3d cuda cpucc")
    assert "Memory traffic" in there("03", "--size", "5", "--profile").err
    there("03", "--check", "--profile", expect=REFUSED)
    there("03", "--profile", "--api", "opencl", expect=REFUSED)
    edit(copy / "samples/03_pitched_3d/cuda.cu", *RACE)
    holds(there("03", "--check", "--kernel", "plain", expect=FAIL).err, "cuda.cu:", "race")
    tool("oclgrind")
    assert "Oclgrind" in there("03", "--check", "--api", "opencl", "--size", "5").last_line


@pytest.mark.slow
def test_a_toy_is_checked_and_profiled():
    tool("oclgrind")
    command("new", "toy", "--from", "03")
    assert "Memory traffic" in command("toy", "--profile").err
    for options, file, finding in [
        ([], "cuda.cu", "cuda.cu:"),
        (["--api", "opencl"], "kernel.cl", "Oclgrind found a mistake"),
    ]:
        assert command("toy", "--check", *options).out.endswith(LAST_ROW)
        edit(Path("my work/toy", file), *RACE)
        holds(command("toy", "--check", *options, expect=FAIL).err, finding, "race")
