"""./run: its help, its builds, and the tests' closing line."""

import json
import shutil
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import pytest

from harness import FAIL, REFUSED, ROOT, cache_value, execute, preloading, run
from projects import checkout, command, inside

CMAKE, GENERATOR = cache_value("CMAKE_COMMAND"), cache_value("CMAKE_GENERATOR")

# As people write them: with harness.py's Skip, and parameters that multiply a test.
TEST_FILE = """
import pytest
from harness import Skip

def test_sums(api):
    if api == "cuda":
        raise Skip("there is no device")
    found = 2 + 2
    assert found == 5

def test_names(lesson):
    assert lesson[2] == "_"

@pytest.mark.slow
def test_long():
    assert __name__ == "test_mine"
"""


def test_a_wrong_name_is_refused_with_the_right_ones():
    assert "03_pitched_3d" in command("42", expect=REFUSED).err
    assert "01_gl_surface_texture 04_gl" in command("gl_", expect=REFUSED).err
    assert "./run test" in command("--help").out


def test_every_command_has_help_that_does_nothing_else():
    copy = checkout()
    before = sorted(copy.rglob("*"))
    for name in ("test", "exercise", "check", "hint", "solution", "new", "docs"):
        for words in ([name, "--help"], [name, "x", "-h"], ["help", name]):
            assert inside(copy)(*words).out.startswith(f"usage: ./run {name} ")
    assert "no option --hlep" in inside(copy)("new", "--hlep", expect=REFUSED).err
    assert sorted(copy.rglob("*")) == before


def test_another_projects_build_folder_is_left_alone():
    Path("theirs").mkdir()
    cache = f"CMAKE_PROJECT_NAME:STATIC=theirs\nCMAKE_HOME_DIRECTORY:INTERNAL={Path.cwd()}\n"
    Path("theirs/CMakeCache.txt").write_text(cache)
    result = command("03", expect=REFUSED, env={"GPU_SAMPLES_BUILD_DIR": "theirs"})
    assert "is the build folder of" in result.err
    assert Path("theirs/CMakeCache.txt").read_text() == cache


@pytest.mark.slow
def test_builds_take_turns_and_survive_a_move():
    run("03", "", "opencl")
    copy = checkout()
    execute([CMAKE, "-S", copy, "-B", copy / "build", "-DGPU_SAMPLES_CUDA=OFF"])
    with ThreadPoolExecutor(3) as pool:
        results = list(pool.map(lambda _: inside(copy)("03", "--size", "1"), range(3)))
    assert [result.out for result in results] == ["1\n"] * 3
    assert any("waiting for another build" in result.err for result in results)

    moved = copy.rename(copy.with_name("moved"))
    result = inside(moved)("03", "--size", "1")
    assert result.out == "1\n" and "CMake" not in result.err
    assert "\nGPU_SAMPLES_CUDA:STRING=OFF\n" in (moved / "build/CMakeCache.txt").read_text()

    # A copy builds its own source, and not the original's.
    second = shutil.copytree(moved, moved.with_name("second"), symlinks=True)
    (second / "samples/03_pitched_3d/opencl.c").write_text("#error the second\n")
    assert "the second" in inside(second)("03", expect=FAIL).err


@pytest.mark.slow
def test_a_new_sample_builds_passes_and_is_found():
    run("03")  # skips where there is no device
    copy = checkout()
    there = inside(copy)
    shutil.copytree(ROOT / "samples/00_doctor", copy / "samples/00_doctor")  # gpu-smoke needs it
    (copy / "samples/41_the_last").mkdir()
    for name in ("", "a/b", "$(x)", "café", "pitched_3d"):
        there("new", name, expect=REFUSED)
    assert "samples/42_my_blur" in there("new", "My-Blur").out
    execute([CMAKE, "-S", copy, "-B", copy / "build", "-DGPU_SAMPLES_WERROR=ON", "-G", GENERATOR])
    there("new", "a_toy", "--from", "03")
    (copy / "work/a_toy/opencl.c").write_text("#error a toy in the middle of an edit\n")

    assert there("samples/42_my_blur/", "--count", "3").out == "4\n9\n16\n"
    result = there("3", "--size", "1")
    assert result.out == "1\n" and "Configuring" not in result.err
    there("blur", "--count", "0", expect=REFUSED)
    assert "42-short-range" in there("exercise").out
    there("exercise", "42-short-range")
    assert "value 768: expected" in there("check", "42-short-range", expect=FAIL).last_line

    # 256 numbers fill their group, so only the extra case has a work-item past the end.
    env = {**preloading("libedit_kernel.so"), "EDIT_FROM": "i < count", "EDIT_TO": "i <= count"}
    sample = [copy / "build/bin/42_my_blur", "--api", "opencl", "--count", "256"]
    assert "was written" in execute(sample, FAIL, env).last_line

    tests = there("test", "-R", r"^(every_lesson|docs|exercises|programs)\..*42_my_blur").out
    assert " 0 failed, " in tests.splitlines()[-1] and "programs.cmakes_build" in tests
    smoke = json.loads(execute([copy / "build/bin/gpu-smoke", "--json", "--only", "42"]).out)
    assert ("42_my_blur", "pass") in [(row["sample"], row["status"]) for row in smoke["results"]]
    assert "toy" not in execute([copy / "build/bin/gpu-smoke", "--list"]).out

    (copy / "tests/cli/test_mine.py").write_text(TEST_FILE)
    out = there("test", "-E", "^([^m]|m[^i])", expect=8).out  # all but mine.*, and not by choosing
    assert "assert 4 == 5" in out and "% tests passed" not in out
    assert "Disabled" not in out
    assert "Slow tests left out: 1." in out and out.endswith("\n2 passed, 1 failed, 1 skipped\n")
    assert there("test", "-R", "mine.long").out.endswith("\n1 passed, 0 failed, 0 skipped\n")
