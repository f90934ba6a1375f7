import itertools
import math
import os
import pty
import subprocess

import pytest

from harness import Skip, catches, only_cuda, picture, program, refuses, run
from programs import shows

SMALL = ["--size 37x11x7 --steps 3", "--size 37x11x7 --steps 2 --kernel plain"]


@pytest.mark.slow
def test_the_whole_program_shows_the_checked_slice(api):
    film = picture("07", "--size 192x192x32 --steps 9", api)
    last = film.crop((3 * 196, 196, 3 * 196 + 192, 196 + 192)).convert("RGB")
    shown = shows("07", api, frames=9)
    assert shown.size == (3 * 192, 3 * 192)
    # The window's linear filter may be a level off at a texel's centre.
    for x, y in itertools.product(range(192), repeat=2):
        assert shown.getpixel((3 * x + 1, 3 * y + 1)) == pytest.approx(last.getpixel((x, y)), abs=1)


def test_the_sine_wave_decays_as_the_scheme_predicts(api):
    sine = run("07", "--size 50x41x30 --steps 20 --json", api).json["sine"]
    loss = sum(math.sin(math.pi * k / (2 * n + 2)) ** 2 for k, n in ((1, 50), (2, 41), (3, 30)))
    assert sine["steps"] == 20
    assert math.isclose(sine["predicted"], (1 - loss / 2) ** 20, rel_tol=1e-6)
    assert abs(sine["measured"] - sine["predicted"]) < 1e-5


def test_one_cell_keeps_a_quarter_of_its_heat(api):
    report = run("07", "--size 1 --steps 500 --json", api).json
    assert report["sine"]["measured"] == 0.25 and report["checked"] == 2


def test_rows_end_anywhere_in_a_four(api):
    for size in ("130x9x5", "131x1x2", "128x3x9"):
        run("07", f"--size {size} --steps 4", api)


@pytest.mark.slow
@only_cuda
def test_more_rows_or_slices_than_a_grid_holds(api):
    for options in ("2x524300x1", "2x1x262200", "2x1x65600 --kernel plain"):
        run("07", f"--steps 2 --size {options}", api)
    run("07", "--steps 2 --size 2x524300x2 --kernel plain", api)


def test_the_picture_shows_the_slice_cooling(api):
    image = picture("07", "--size 48x24x8 --steps 60", api)
    assert image.size == (4 * 196 - 4, 2 * 100 - 4)
    corners = [(196 * (i % 4), 100 * (i // 4)) for i in range(8)]
    tiles = [image.crop((x, y, x + 192, y + 96)).convert("L") for x, y in corners]
    peaks = [tile.getextrema()[1] for tile in tiles]
    assert peaks == sorted(peaks, reverse=True) and peaks[0] > 200 and peaks[-1] < 60
    assert tiles[0].getpixel((174, 48)) > 200 > tiles[0].getpixel((8, 48))  # the thickest rod


@pytest.mark.slow
def test_physics_catches_a_wrong_rate():
    report = catches("07", SMALL[0], "0.25f * (centre) + 0.125f", "0.4f * (centre) + 0.1f")
    assert "the sine wave at" in report["reason"]


@pytest.mark.slow
def test_the_reference_catches_one_wrong_bit():
    report = catches("07", SMALL[0], "((below) + (above))", "(below) + (above)")
    assert "the cell at" in report["reason"]


@pytest.mark.slow
def test_the_check_fails_on_padding_taken_for_a_cell():
    report = catches(
        "07", "--size 37x11x7 --steps 1", "x + 1 < size.x ? centre.y : ROOM", "centre.y"
    )
    assert "(36, 0, 0)" in report["reason"]


@pytest.mark.slow
def test_the_check_fails_on_a_missed_row():
    report = catches("07", "--size 9x9x3 --steps 1 --kernel plain", "y >= size.y", "y >= 8")
    assert "(0, 8, 0)" in report["reason"]


@pytest.mark.slow
def test_every_run_checks_the_other_kernel_and_the_padding():
    report = catches("07", "--size 8 --steps 1", "int z = get_global_id(2)", "int z = 0")
    assert "the plain kernel at 129x11x7" in report["reason"]
    report = catches("07", "--size 8 --steps 1 --kernel plain", "x + 3 < size.x", "x + 2 < size.x")
    assert "the tuned kernel at 131x11x7" in report["reason"]
    report = catches("07", "--size 8 --steps 1", "x >= size.x", "x > size.x")
    assert "the padding at (129, 0, 0)" in report["reason"]


def test_a_device_with_small_groups_runs_both_kernels():
    run("07", SMALL[0], "opencl", env={"POCL_MAX_WORK_GROUP_SIZE": 64})


def test_fused_takes_any_size_and_any_number_of_steps(api):
    for size, steps in (("1", 4), ("56x64x3", 9), ("114x3x5", 14), ("3x113x1", 3), ("8x4x259", 7)):
        run("07", f"--kernel fused --size {size} --steps {steps}", api)


def test_fused_takes_more_tiles_in_y_than_a_grid_holds():
    """On a card alone: the emulator takes minutes."""
    run("07", "--kernel fused --steps 4 --size 1x4194400x1", "cuda")


@pytest.mark.slow
def test_fused_runs_when_it_is_asked_for_and_is_checked_when_it_is_not():
    bug = "z - STEPS >= bottom", "z - STEPS > bottom"
    assert "the sine wave at" in catches("07", "--size 40 --steps 4 --kernel fused", *bug)["reason"]
    assert "the fused kernel at" in catches("07", "--size 8 --steps 1", *bug)["reason"]


@pytest.mark.slow
@pytest.mark.parametrize("most", [64, 16, 8])
def test_fused_shrinks_its_tile_and_then_gives_way(most):
    env = {"POCL_MAX_WORK_GROUP_SIZE": most}
    result = run("07", "--kernel fused --size 50x27x5 --steps 5", "opencl", env=env)
    if "pthread" not in result.last_line and "cpu-" not in result.last_line:
        raise Skip("only PoCL can be told to have small groups")
    assert ("too small for the fused kernel" in result.err) == (most < 16)


def test_bench_counts_a_fused_pass_as_four_steps(api):
    rows = run("07", "--bench --kernel fused --size 32 --json", api).json["bench"]
    cells = {r["name"]: r["rate"] * r["median_ms"] * 1e6 for r in rows if r["unit"] == "Gcell/s"}
    assert cells == pytest.approx({"single step": 32**3, "fused steps": 4 * 32**3})
    refuses("07", "--bench --kernel fused --steps 3", "--steps")


def test_no_other_lesson_takes_fused():
    assert run("07", "--help").out.count("--kernel ") == 1
    refuses("03", "--kernel fused", "plain|tuned,")


@pytest.mark.slow
def test_bench_checks_both_kernels():
    for bug in ("NEXT(from[i],", "NEXT(centre,"):
        old = f"= {bug}"
        assert "bench" not in catches("07", "--bench --size 16", old, f"= 1 + {bug}")


def test_bench_sets_the_kernels_beside_a_copy(api):
    rows = run("07", "--bench --size 64 --json", api).json["bench"]
    assert [row["name"] for row in rows] == [
        "step plain",
        "step tuned",
        "step ceiling (device copy)",
    ]
    for row in rows:
        assert math.isclose(row["rate"] * row["median_ms"] * 1e6, 8 * 64**3, rel_tol=1e-6)


def test_a_terminal_shows_progress():
    ours, theirs = pty.openpty()
    command = [program("07"), "--size", "8", "--steps", "50"]
    code = subprocess.run(command, stderr=theirs, check=False).returncode
    if code == 77:
        raise Skip("there is no device")
    assert code == 0 and b"step 1 of 50" in os.read(ours, 4096)


def test_bad_steps_are_refused():
    for steps in ("0", "-1", "2.5", "many"):
        refuses("07", f"--steps {steps}", "--steps")
