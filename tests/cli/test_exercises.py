"""./run exercise and ./run check. Each planted bug that is caught shows that a check can fail."""

import os
import re
import shutil
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import pytest

from harness import FAIL, PASS, REFUSED, ROOT, SKIP, Skip, execute, not_emulated, run, tool
from projects import (
    PATCHES,
    VARIATIONS,
    answer_variation,
    build_folders,
    checkout,
    command,
    fields,
    inside,
    is_shipped,
    options_for,
)

LESSON = ROOT / "samples/03_pitched_3d"


def sample_of(patch):
    return patch.parents[1].name


def is_to_write(patch):
    return patch.stem.startswith("write-")


def bugs_of(api):
    return [patch for patch in PATCHES if f"--api {api}" in fields(patch)["Options"]]


def listing():
    """Each exercise's state, by name, and the closing line."""
    *rows, _, closing = command("exercise").out.splitlines()
    pattern = r"(\S+) +\S+ +(done|any machine) "
    return dict(re.match(pattern, row).groups() for row in rows), closing


def test_each_lesson_has_one_that_needs_no_gpu(lesson):
    assert lesson in map(sample_of, bugs_of("opencl"))
    if lesson < "05":
        assert lesson in map(sample_of, bugs_of("cuda"))
    if is_shipped(lesson):
        assert lesson in map(sample_of, filter(is_to_write, PATCHES))


def test_each_is_listed_with_a_hint_and_a_solution():
    def place(patch):  # course/ sorts before samples/
        return patch.parents[1], not is_to_write(patch)

    by_name = {patch.stem: patch for patch in PATCHES}
    listed = list(listing()[0])
    assert sorted(listed) == sorted(by_name) and len(listed) == len(PATCHES)
    assert [place(by_name[name]) for name in listed] == sorted(map(place, PATCHES))
    for patch in PATCHES:
        required = [name for name in fields(patch) if name not in ("Small", "Counts")]
        assert required == ["Title", "Options", "Symptom", "Hint", "Solution"]
        assert (patch in bugs_of("cuda") + bugs_of("opencl")) != is_to_write(patch)
        if is_to_write(patch):
            changed = re.findall(r"^--- a/(\S+)", patch.read_text("utf-8"), re.M)
            assert {"cuda.cu", "kernel.cl"} <= set(changed), patch
    assert command("hint", "slice-pitch").out.startswith("How many rows")
    assert "--- a/opencl.c" in command("solution", "Slice-Pitch").out
    for words in (["exercise", "nope"], ["check"], ["check", "slice-pitch"], ["hint", "*"]):
        command(*words, expect=REFUSED)


@pytest.mark.slow
def test_each_can_be_started():
    for patch in PATCHES:
        assert fields(patch)["Title"] in command("exercise", patch.stem).out


def test_the_start_says_what_the_options_are_for():
    assert "./run check write-sum runs it with --task sum." in command("exercise", "write-sum").out


def test_a_copy_is_a_whole_program():
    run("03", "", "opencl")
    command("exercise", "slice-pitch")
    assert " 20 21 22 23 24\n" in command("slice-pitch", "--api", "opencl").out  # with its bug
    assert "--api opencl only" in command("check", "slice-pitch", "--api=cuda", expect=REFUSED).err
    assert "'gl'" in command("check", "slice-pitch", "--api", "gl", expect=REFUSED).err


@pytest.mark.slow
@not_emulated
def test_on_a_gpu_each_fails_as_given_and_its_answer_passes(api):
    """The answer is the lesson, or a variation's. With no GPU, test_answers.py shows the same."""
    if run("03", "--json", api).json["device_type"] != "gpu":
        raise Skip("the device is not a GPU")
    # In early-return some threads miss a barrier. That is for the emulator, in test_answers.py.
    patches = [each for each in PATCHES if options_for(each, api) and each.stem != "early-return"]
    for patch in patches:
        command("exercise", patch.stem)
    primers = {patch.parents[1] for patch in patches if patch.parents[2].name == "course"}
    copies = [Path("my work", patch.stem) for patch in patches]
    for patch in VARIATIONS:
        copy = shutil.copytree(Path("my work", patch.stem), Path(f"{patch.stem}-answered"))
        copies.append(answer_variation(patch, copy))
    built = build_folders([*primers, *copies], api)
    for patch in patches if api == "cuda" else []:
        if (built / patch.stem).exists():  # not if it needs a library that is missing
            words = [built / patch.stem, *options_for(patch, api)]
            result = execute(words, SKIP, {"CUDA_VISIBLE_DEVICES": ""})
            assert result.last_line.startswith(f"SKIP {patch.stem} cuda")

    def grade(patch):
        options, folder = options_for(patch, api), Path("my work", patch.stem)  # for its --output
        if patch in VARIATIONS and (built / patch.stem).exists():
            execute([built / f"{patch.stem}-answered", *options], PASS, cwd=folder)
        elif patch.parents[1] in primers and (built / sample_of(patch)).exists():
            execute([built / sample_of(patch), *options], PASS, cwd=folder)
        else:
            run(sample_of(patch), options, cwd=folder)
        result = execute([built / patch.stem, *options], FAIL, cwd=folder)
        assert result.last_line.startswith(f"FAIL {patch.stem} {api}")
        assert "CL_BUILD_PROGRAM_FAILURE" not in result.last_line  # as given, it must compile

    with ThreadPoolExecutor(min(os.cpu_count(), 4)) as pool:
        list(pool.map(grade, patches))


@pytest.mark.slow
def test_a_kernel_is_graded_in_the_api_that_it_is_written_in(api):
    run("03", "", api)
    command("exercise", "write-add-one")
    result = command("check", "write-add-one", "--api", api, expect=FAIL)
    assert result.last_line.startswith(f"FAIL write-add-one {api}") and "not yet" in result.out
    assert "expected" in result.last_line and "suspect the driver" not in result.err

    # An earlier try in the other API does not count.
    file, other = ("cuda.cu", "kernel.cl") if api == "cuda" else ("kernel.cl", "cuda.cu")
    copy = Path("my work/write-add-one")
    (copy / other).write_text((copy / other).read_text() + "/* a try */\n")
    os.utime(copy / other, (0, 1e9))
    shutil.copyfile(LESSON / file, copy / file)
    result = command("check", "write-add-one")
    assert result.last_line.startswith(f"PASS write-add-one {api}")
    assert "write-add-one: done" in result.out and listing()[0]["write-add-one"] == "done"


@pytest.mark.slow
def test_edits_are_kept_and_graded():
    run("03", "", "opencl")
    command("exercise", "slice-pitch")
    source = Path("my work/slice-pitch/opencl.c")
    source.write_text("this is not C")
    assert "as you left it" in command("exercise", "slice-pitch").out
    assert source.read_text() == "this is not C"
    assert "error" in command("check", "slice-pitch", expect=FAIL).err

    shutil.copyfile(LESSON / "opencl.c", source)
    assert "\nslice-pitch: fixed" in command("check", "slice-pitch").out
    states, closing = listing()
    assert states["slice-pitch"] == "done" and f"Done: 1 of {len(PATCHES)}." in closing
    execute(["my work/.build-opencl/bin/slice-pitch", "--size", "5x3x2", "--kernel", "plain"])

    # Checks at once each get their own verdict.
    command("exercise", "write-add-one")
    cases = [("slice-pitch", PASS), ("write-add-one", FAIL), ("slice-pitch", PASS)]
    with ThreadPoolExecutor(len(cases)) as pool:
        list(pool.map(lambda case: command("check", case[0], expect=case[1]), cases))

    source.write_text("this is not C")
    command("check", "slice-pitch", expect=FAIL)
    assert listing()[0]["slice-pitch"] == "any machine"
    assert not list(Path("my work").glob(".scratch*"))


@pytest.mark.slow
def test_the_next_is_the_first_that_is_not_done():
    states, closing = listing()
    first, second, *_ = states
    assert closing.endswith(f"Next: {first}")
    command("exercise", first)
    assert listing()[1].endswith(f"Next: {first}")
    Path("my work", first, ".done-opencl").touch()
    assert listing()[1].endswith(f"Next: {second}")


@pytest.mark.slow
def test_a_bug_that_does_not_show_here_is_never_called_fixed():
    run("03", "", "opencl")
    tool("patch")
    copy = checkout()
    patch = copy / "samples/03_pitched_3d/exercises/slice-pitch.patch"
    patch.write_text(patch.read_text().replace("5x3x2", "5x3x1"))  # one slice hides the bug
    main = copy / "samples/03_pitched_3d/harness/main.c"  # but not from the extra cases
    main.write_text(main.read_text().replace("check_extra_cases(device);", ""))

    inside(copy)("exercise", "slice-pitch")
    result = inside(copy)("check", "slice-pitch", expect=SKIP)
    assert "cannot be checked here" in result.out and "fixed" not in result.out


@pytest.mark.slow
def test_a_fault_of_the_checkout_is_never_the_learners():
    run("03", "", "opencl")
    copy = checkout()
    inside(copy)("exercise", "slice-pitch")
    shutil.copyfile(LESSON / "opencl.c", copy / "work/slice-pitch/opencl.c")
    inside(copy)("check", "slice-pitch")
    copy = copy.rename(copy.with_name("moved"))
    assert "slice-pitch: fixed" in inside(copy)("check", "slice-pitch").out

    for file, cause in [("sample/sample.c", "the harness"), ("CMakeLists.txt", "CMake could not")]:
        (copy / "harness" / file).write_text("nonsense(")
        result = inside(copy)("check", "slice-pitch", expect=REFUSED)
        assert result.out == "" and f"was not checked: {cause}" in result.last_line
