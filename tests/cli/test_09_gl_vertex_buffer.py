import pytest

from frames import catches_in_gl, catches_in_shader, catches_stale
from harness import catches, picture, refuses, run, slow_if_emulated
from programs import shows
from windows import wait_for, window

SMALL = ["--size 61x35 --mesh 37"]
BACKGROUND = (9, 11, 26, 255)


@pytest.mark.slow
def test_the_whole_program_shows_the_water(api):
    """A window may be rasterized the other way up, which changes roundings and a few edges."""
    from PIL import ImageChops

    def share_unlike(frames):
        expected = picture("09", f"--frames {frames}", api).convert("RGB")
        difference = ImageChops.difference(shown, expected).tobytes()
        return sum(level > 1 for level in difference) / len(difference)

    shown = shows("09", api, frames=3)
    assert share_unlike(3) < 0.001 and share_unlike(2) > 0.1


def test_the_picture_is_lit_water_on_a_dark_ground(api):
    image = picture("09", "", api)
    assert image.size == (960, 540) and image.getpixel((0, 0)) == BACKGROUND
    colors = image.getcolors(960 * 540)
    teal = sum(count for count, (r, g, b, a) in colors if r < 60 and g > 90 and b > 110)
    gold = sum(count for count, (r, g, b, a) in colors if r > 200 and b < 150)
    assert teal > 20000 and gold > 10000 and {color[3] for _, color in colors} == {255}


def test_the_normals_point_up(api):
    image = picture("09", "--size 96x54 --mesh 65 --shade normals", api)
    greens = [g for r, g, b, a in image.getdata() if (r, g, b, a) != BACKGROUND]
    assert len(greens) > 96 * 54 / 2 and min(greens) > 128 and max(greens) == 255


@slow_if_emulated
def test_any_mesh_fits_any_picture(api):
    for size, mesh in (("1", 2), ("301x203", 2), ("4099x3", 33), ("3x700", 9), ("33x19", 513)):
        width, _, height = size.partition("x")
        pixels = int(width) * int(height or width)
        report = run("09", f"--size {size} --mesh {mesh} --json", api).json
        assert report["checked"] == 2 * 6 * mesh * mesh + 2 * pixels


def test_it_moves_with_the_frame_number(api):
    first, again, later = (picture("09", f"{SMALL[0]} --frames {n}", api) for n in (3, 3, 4))
    assert first.tobytes() == again.tobytes() != later.tobytes()


@pytest.mark.slow
def test_the_check_fails_on_a_missed_column():
    report = catches("09", SMALL[0], "column >= waves.side", "column >= 36")
    assert "position x of vertex (36, 0)" in report["reason"]


@pytest.mark.slow
def test_the_check_fails_on_a_slope_that_is_a_little_off():
    assert "normal" in catches("09", SMALL[0], "12 * r * height", "11 * r * height")["reason"]


def test_the_check_fails_on_a_stale_buffer():
    assert "position y" in catches_stale("09", SMALL[0], "clEnqueueNDRangeKernel", 2)

    # The last of five frames alone is stale, and by a sixtieth of a second.
    assert "position y" in catches_stale(
        "09", f"{SMALL[0]} --frames 5", "clEnqueueNDRangeKernel", 6
    )


def test_the_check_fails_on_a_frame_that_does_not_show_the_buffer():
    right, options = "to_clip * vec4(position, 1.0)", "--size 160x90 --mesh 37"
    reason = catches_in_shader("09", options, right, "vec4(0.0, 0.0, 0.0, 1.0)")
    assert "has the background" in reason
    reason = catches_in_shader("09", options, right, "to_clip*vec4(point.zyx, 1.0)")
    assert "the picture of the normals" in reason


@pytest.mark.parametrize("what", ["first-strip", "last-strip", "depth-test"])
@pytest.mark.slow
def test_a_default_run_fails_when_the_draw_lacks(what):
    assert "a coarse mesh" in catches_in_gl("09", what, None)


def test_a_default_run_fails_on_black_water():
    reason = catches_in_shader("09", "", "pool * pool * water()", "0.0 * water()")
    assert "the picture of the water" in reason


def test_a_default_run_fails_on_a_write_past_the_buffer():
    report = catches("09", "--size 8", "row >= waves.side", "row > waves.side")
    assert "of the vertex buffer" in report["reason"]


def test_bad_values_are_refused():
    for mesh in ("1", "8193", "64x64", "2.5"):
        refuses("09", ["--mesh", mesh], "--mesh", "from 2 to 8192")
    refuses("09", "--shade flat", "--shade", "lit|normals")


def test_the_window_moves_orbits_and_shows_the_normals(api):
    def is_surface(x, y):
        return shown.grab().getpixel((x, y))[1] > 128

    with window("09", "--size 160x160 --mesh 48", api) as shown:
        before = shown.grab().tobytes()
        wait_for(lambda: shown.grab().tobytes() != before, "the waves to move")
        shown.key("space")
        wait_for(lambda: all(is_surface(x, 80) for x in range(40, 120, 16)), "the normals")
        assert not is_surface(80, 12)
        shown.drag((80, 20), (80, 150))
        wait_for(lambda: is_surface(80, 12), "the view from above")
        shown.key("q")
        shown.passes()


def test_bench_sets_the_transfers_beside_the_kernel(api):
    report = run("09", "--bench --mesh 64 --size 64 --json", api).json
    roles = ["plain (copy)", *(["tuned (shared)"] if report["transfer"] == "shared" else [])]
    rows = [f"fill {role}" for role in (*roles, "ceiling (kernel alone)")]
    if not report["gl_software"]:
        rows += [f"frame {role}" for role in (*roles, "ceiling (draw alone)")]
    assert [row["name"] for row in report["bench"]] == rows
