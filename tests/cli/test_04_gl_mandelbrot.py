import math

import pytest

from frames import catches_in_gl
from harness import FAIL, catches, picture, preloading, refuses, run
from programs import shows
from windows import wait_for, window

SMALL = [
    "--size 37x21 --iterations 70",
    "--size 19x11 --iterations 40 --kernel plain --palette color",
    "--size 19x11 --iterations 70 --precision double --tuned-for gpu",
]


BENCH = "--size 5x3 --span 3 --iterations 9 --tuned-for gpu"


def kernels(api):
    return ["--kernel plain", "--tuned-for gpu"] + (["--tuned-for cpu"] if api == "opencl" else [])


def count(c, iterations):
    z, n = c, 0
    while n < iterations and z.real**2 + z.imag**2 <= 4:
        z, n = z * z + c, n + 1
    return n


@pytest.mark.slow
def test_the_whole_program_shows_the_set(api):
    expected = picture("04", "--size 800x600 --center -0.6,0 --span 3.4 --palette color", api)
    assert shows("04", api).tobytes() == expected.convert("RGB").tobytes()


def test_the_default_reds_sum_to_27_66_million(api):
    image = picture("04", "", api)
    assert image.size == (1024, 1024)
    assert math.isclose(sum(image.getchannel("R").tobytes()), 27.66e6, rel_tol=0.0005)


def test_an_off_axis_view_matches_the_definition(api):
    options = "--size 33x21 --center -0.5,0.5 --span 2 --iterations 20 --precision double"
    points = [
        complex(-0.5 + (x - 16) / 16, 0.5 + (10 - y) / 16) for y in range(21) for x in range(33)
    ]
    expected = bytes(math.floor(255 * count(c, 20) / 20 + 0.5) for c in points)
    assert picture("04", options, api).getchannel("G").tobytes() == expected


def test_a_single_column_is_the_centre(api):
    assert picture("04", "--size 1", api).getpixel((0, 0)) == (255, 255, 255, 255)
    assert picture("04", "--size 1 --center 1,0", api).getpixel((0, 0)) == (2, 2, 2, 255)


@pytest.mark.slow
def test_the_short_cuts_hold_where_they_are_nearest_to_failing(api):
    views = [
        "--center -0.7453,0.1127 --span 0.013 --iterations 2049 --palette color",
        "--center 0.25,0 --span 0.0001 --iterations 20000",  # the cardioid's cusp
        "--center -1.25,0 --span 0.001 --iterations 20000",  # the edge of the disc
        "--iterations 3",  # fewer than the first steps
        "--center -2,0 --span 0.00001",  # |c| is 2
    ]
    for kernel in kernels(api):
        for view in views:
            run("04", f"--size 67x33 {view} {kernel}", api)
        run("04", f"--size 67x33 {views[0]} {kernel} --precision double", api)


def test_a_zoom_past_the_precision_is_noted(api):
    deep = "--size 32 --center -0.7453,0.1127 --span 1e-9"
    assert "--precision double" in run("04", deep, api).err
    assert "outruns" not in run("04", f"{deep} --precision double", api).err


@pytest.mark.slow
def test_the_check_fails_on_a_flip_of_the_symmetric_view():
    catches("04", "--size 64", "fma(up, plane.z", "fma(-up, plane.z")


@pytest.mark.slow
def test_the_check_fails_on_flipped_texture_coordinates():
    assert (
        "pixel" in catches("04", "--size 64", "(i & 1, i >> 1)", "(i & 1, 1 - (i >> 1))")["reason"]
    )


@pytest.mark.slow
def test_the_check_fails_when_the_quad_is_not_written():
    catches("04", "--size 64", "positions[i] =", "if (i > 3) positions[i] =")


@pytest.mark.slow
def test_the_check_fails_on_a_count_that_the_pixel_hides():
    assert "count" in catches("04", "--size 64", "pixel.x] = n;", "pixel.x] = n ^ 1;")["reason"]


@pytest.mark.slow
def test_a_default_run_checks_the_other_kernels_and_the_fence():
    for old, new, found in (
        ("if (pixel.x >= size.x || pixel.y >= size.y)\n        return;\n\n", "", "outside the"),
        ("n += 4 * try_run", "n += 3 * try_run", "the tuned kernel"),
    ):
        assert found in catches("04", "--size 16 --kernel plain", old, new)["reason"]


def test_a_default_run_fails_on_stale_mipmaps(api):
    assert "a picture drawn small" in catches_in_gl("04", "mipmaps", api)


@pytest.mark.slow
def test_launches_are_short_under_a_watchdog():
    """The edit plays the watchdog: a launch that could take over 2^32 steps stores no count."""
    mock, edit = preloading("libmock_gpu.so"), preloading("libedit_kernel.so")
    env = {
        **mock,
        "LD_PRELOAD": f"{mock['LD_PRELOAD']} {edit['LD_PRELOAD']}",
        "EDIT_FROM": "    if (counts)\n",
        "EDIT_TO": "if (counts && get_global_size(0) * get_global_size(1) * iterations <= 1L<<32)",
    }
    options = "--headless --size 301x37 --iterations 1e6 --center 1,0.5 --span 1 --precision double"
    run("04", options, "opencl", env={**env, "MOCK_GPU": "watchdog"})
    run("04", options, "opencl", env={**env, "MOCK_GPU": "rgba-only"}, expect=FAIL)


@pytest.mark.slow
def test_every_kernel_can_run_in_pieces():
    for kernel in kernels("opencl"):
        run("04", f"--size 301x37 --iterations 1e6 --center 1,0.5 --span 1 {kernel}", "opencl")


def test_bad_values_are_refused():
    for options in (
        "--span 0",
        "--span -1",
        "--span inf",
        "--center 1",
        "--center nan,0",
        "--iterations 0",
        "--iterations 1000001",
        "--palette red",
        "--precision half",
        "--tuned-for fpga",
    ):
        refuses("04", options, options.split()[0])


def printed_view(shown):
    """Presses p, and returns the options printed."""
    before = len(shown.out().splitlines())
    shown.key("p")
    wait_for(lambda: len(shown.out().splitlines()) > before, "the view's options")
    return shown.out().splitlines()[-1].split()


def center_and_span(options):
    x, y = options[options.index("--center") + 1].split(",")
    return complex(float(x), float(y)), float(options[options.index("--span") + 1])


def test_the_window_pans_zooms_and_prints_its_view(api):
    with window("04", "--size 201 --window --output last.png", api) as shown:
        shown.drag((100, 100), (125, 110))
        center, span = center_and_span(printed_view(shown))
        assert abs(center - complex(-0.5, 0.2)) < 1e-12 and span == 4

        under_pointer = center + complex(50, 20) * span / 200
        shown.wheel((150, 80), 2)
        center, span = center_and_span(printed_view(shown))
        assert span < 4 and abs(center + complex(50, 20) * span / 200 - under_pointer) < 1e-12

        shown.key("plus", "c")
        options = printed_view(shown)
        assert "--iterations 510 --palette color" in " ".join(options)
        again = picture("04", options, api).convert("RGB").tobytes()
        wait_for(lambda: shown.grab().tobytes() == again, "the view that the options reproduce")
        shown.key("q")
        shown.passes()


def test_a_small_window_uses_mipmaps(api):
    from PIL import ImageChops

    options = "--size 512 --center -0.7453,0.1127 --span 0.013 --palette color"
    averaged = picture("04", options, api).convert("RGB").reduce(8)

    def shows_the_average():
        # Each of the three halvings may round by one level.
        difference = ImageChops.difference(shown.grab(), averaged)
        return max(high for _, high in difference.getextrema()) <= 3

    with window("04", options, api) as shown:
        shown.resize(64, 64)
        wait_for(shows_the_average, "an average of each 8x8 block")


def test_bench_times_the_view_given(api):
    rows = run("04", "--bench --size 64 --span 3 --json", api).json["bench"]
    assert [row["name"].split(" (")[0] for row in rows] == [
        "view plain",
        "view tuned",
        "view ceiling",
    ]
