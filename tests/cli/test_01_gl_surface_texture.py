import pytest

from harness import catches, picture, refuses, run
from programs import shows
from windows import wait_for, window

SMALL = ["--size 37x21 --pattern plasma"]


def test_the_whole_program_shows_the_plasma(api):
    expected = picture("01", "--pattern plasma --frames 3", api).convert("RGB")
    assert shows("01", api, frames=3).tobytes() == expected.tobytes()


def test_the_default_is_500_squared_of_cyan(api):
    image = picture("01", "", api)
    assert image.size == (500, 500) and image.getcolors() == [(250000, (0, 255, 255, 255))]


def test_the_colour_keeps_its_alpha(api):
    assert picture("01", "--size 1 --color '10, 20, 30, 40'", api).getpixel((0, 0)) == (
        10,
        20,
        30,
        40,
    )


def test_coords_has_row_0_on_top(api):
    image = picture("01", "--size 601X303 --pattern coords", api)
    expected = [
        (x & 255, y & 255, (x >> 8) + 16 * (y >> 8), 255) for y in range(303) for x in range(601)
    ]
    assert image.tobytes() == bytes(channel for texel in expected for channel in texel)


def test_one_row_or_one_column(api):
    assert picture("01", "--size 4099x1 --pattern coords", api).getpixel((4098, 0)) == (
        2,
        0,
        16,
        255,
    )
    assert picture("01", "--size 1x300 --pattern coords", api).getpixel((0, 299)) == (
        0,
        43,
        16,
        255,
    )


def test_plasma_moves_with_the_frame_number(api):
    first, again, later = (
        picture("01", f"--size 64 --pattern plasma --frames {n}", api).tobytes() for n in (1, 1, 9)
    )
    assert first == again != later


@pytest.mark.slow
def test_the_check_fails_on_a_flip_under_a_solid_colour():
    flipped = "(int2)(x, size.y - 1 - y)"
    report = catches("01", "--size 40x30", "(int2)(x, y)", flipped)
    assert "(0, 0): expected (0, 0, 0, 255), found (0, 29, 0, 255)" in report["reason"]


@pytest.mark.slow
def test_the_check_fails_on_a_missed_column():
    report = catches("01", "--size 40x30", "x >= size.x", "x >= 39")
    assert "(39, 0)" in report["reason"]


def test_the_check_fails_on_swapped_channels():
    catches("01", "--size 8", "convert_int4(color)", "convert_int4(color.zyxw)")


@pytest.mark.slow
def test_a_default_run_checks_the_other_patterns_and_the_fence():
    assert "the plasma pattern" in catches("01", "--size 8", "sum + 110", "sum + 111")["reason"]
    report = catches("01", "--size 16", "y >= size.y", "y > size.y")
    assert "(0, 259), outside the texture" in report["reason"]


def test_bad_values_are_refused():
    for color in ("1,2,3", "0,0,0,256", "-1,0,0,0", "0.5,0,0,1", "red"):
        refuses("01", ["--color", color], "--color")
    refuses("01", "--pattern stripes", "--pattern", "solid|coords|plasma")


def test_the_window_cycles_resizes_and_closes(api):
    cyan, black = (0, 255, 255), (0, 0, 0)
    with window("01", "--size 200x100", api) as shown:
        wait_for(lambda: shown.grab().getcolors() == [(20000, cyan)], "cyan")

        shown.key("space")
        wait_for(
            lambda: shown.grab().getpixel((150, 20)) == (150, 20, 0), "coords, the right way up"
        )

        shown.key("space")
        wait_for(lambda: shown.grab().getpixel((150, 20)) != (150, 20, 0), "plasma")
        before = shown.grab().tobytes()
        wait_for(lambda: shown.grab().tobytes() != before, "the plasma to move")

        shown.key("space")
        shown.resize(400, 400)

        def has_bars():
            image = shown.grab()
            column = [image.getpixel((200, y)) for y in (99, 100, 299, 300)]
            return column == [black, cyan, cyan, black]

        wait_for(has_bars, "the aspect to be kept")
        shown.key("Escape")
        shown.passes()


def test_the_window_sleeps_when_nothing_moves():
    with window("01", "--size 64 --window --json") as shown:
        for width in (100, 150, 200):
            shown.resize(width, 90)
        shown.key("x", "q")
        assert shown.passes().json["frames"] == 1


def test_bench_sets_the_transfers_beside_the_kernel(api):
    report = run("01", "--bench --size 256 --json", api).json
    tuned = ["frame tuned (shared)"] if report["transfer"] == "shared" else []
    assert [row["name"] for row in report["bench"]] == [
        "frame plain (copy)",
        *tuned,
        "frame ceiling (kernel alone)",
        "drawn " + (tuned[0] if tuned else "frame plain (copy)"),
        "drawn frame ceiling (draw alone)",
    ]
