import math
import re
import shutil

import pytest

from harness import EMULATOR, ROOT, catches, execute, only_cuda, picture, refuses, run
from programs import command_of, compile_in, copy_alone, folder_of, prints

SMALL = ["--size 37x21"]  # the extra cases reach the other kernels


def levels(options, api):
    return list(picture("16", options, api).convert("L").tobytes())


def test_the_whole_program_prints_the_sum_and_the_blur(api):
    lines = prints("16", api).splitlines()
    total = sum(levels("--size 64x14 --radius 0", api))
    names = ["divergent", "plain", *["shuffled"] * (api == "cuda")]
    assert lines[:-14] == [f"the {name} sum is {total}" for name in names]
    blurred = levels("--size 64x14 --radius 1", api)
    assert "".join(lines[-14:]) == "".join(" .:-=+*#"[level // 32] for level in blurred)


def test_the_page_has_the_emulators_counts():
    folder = copy_alone(folder_of("16"))
    compile_in(folder, command_of(folder / "cuda.cu") + " --profile", EMULATOR)
    counted = set()
    for table in execute([folder / "a.out"]).err.split("\nkernel ")[1:]:
        name, _, _, *rows = table.splitlines()
        shared, loads = (sum(int(row[at : at + 9].strip() or 0) for row in rows) for at in (60, 0))
        counted.add(f"| `{name}` | {shared} | {loads} |")
    page = (folder / "README.md").read_text()
    assert counted == set(re.findall(r"(?m)^\| `\w+` \| \d+ \| \d+ \|$", page))


def test_a_blur_is_the_average_of_its_box(api):
    w, h = 23, 11
    sharp = levels(f"--size {w}x{h} --radius 0", api)
    for radius in (3, 2047):
        boxes = [
            [v for j, v in enumerate(sharp) if max(abs(j % w - x), abs(j // w - y)) <= radius]
            for y in range(h)
            for x in range(w)
        ]
        averages = [(sum(box) + len(box) // 2) // len(box) for box in boxes]
        assert levels(f"--size {w}x{h} --radius {radius}", api) == averages


def test_one_pixel_whole_tiles_and_three_tiers(api):
    short_loops = "llvmpipe" in run("16", "--json", api).json["device"]  # at most 65,535 turns
    for size in ("1x1", "128x192", "65537x1" if short_loops else "1x65537"):
        for kernel in ("plain", "tuned"):
            run("16", f"--size {size} --kernel {kernel}", api)


@only_cuda
def test_a_look_back_goes_past_32_tiles(api):
    folder = copy_alone(folder_of("16"))
    shutil.copy(ROOT / "tests/support/look_back.cu", folder)
    compile_in(folder, command_of(folder / "cuda.cu").replace("cuda.cu", "look_back.cu"), api)
    before_each = [str(tile * (tile + 1) // 2) for tile in range(100)]
    assert execute([folder / "a.out"]).out.split() == 3 * before_each


@pytest.mark.slow
def test_a_device_with_small_groups():
    run("16", "--size 99 --kernel plain", "opencl", env={"POCL_MAX_WORK_GROUP_SIZE": 16})


@pytest.mark.slow
def test_the_check_fails_on_a_wrong_number_or_a_stray_one():
    for old, new, where in [
        ("t % (2 * gap) == 0", "t % (4 * gap) == 0", "of the divergent sum"),
        ("j < 3 && i + j < count", "j < 4 && i + j <= count", "past the end"),
    ]:
        assert where in catches("16", SMALL[0], old, new)["reason"]


def test_bad_values_are_refused():
    refuses("16", "--radius 2048", "--radius", "2047")
    refuses("16", "--size 32769x32768", "--size", "limit", api="opencl")


def test_bench_rows_agree_with_themselves(api):
    result = run("16", "--bench --size 301x77 --json", api)
    cub = [" (CUB)"] * (api == "cuda" and "CUB is not timed" not in result.err)
    kinds = [" plain", " tuned", *cub, " ceiling (device copy)"]
    steps = ["sum (divergent)", *["sum (shuffled)"] * (api == "cuda")]
    names = [work + kind for work in ("sum", "scan") for kind in kinds]
    rows = result.json["bench"]
    assert [row["name"] for row in rows] == [*steps, *names, "blur"]
    for row in rows:
        bytes_moved = (4 if row["name"].startswith("sum") else 8) * 301 * 77
        assert math.isclose(row["rate"] * row["median_ms"], bytes_moved / 1e6, rel_tol=1e-3)
