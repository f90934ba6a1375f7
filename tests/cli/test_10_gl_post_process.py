import pytest

from frames import catches_in_shader, catches_stale
from harness import catches, picture, refuses, run
from programs import shows
from windows import wait_for, window

SMALL = ["--size 74x21", "--size 37x35 --effect blur"]


def halves(image):
    width, height = image.width // 2, image.height
    return image.crop((0, 0, width, height)), image.crop((width, 0, 2 * width, height))


def convolve(image, across, down):
    """For each pixel and colour channel, a weighted sum of its neighbours, clamped."""
    pixels, reach = image.load(), len(across) // 2

    def at(x, y):
        return pixels[min(max(x, 0), image.width - 1), min(max(y, 0), image.height - 1)]

    return [
        sum(
            a * d * at(x + i - reach, y + j - reach)[channel]
            for i, a in enumerate(across)
            for j, d in enumerate(down)
        )
        for y in range(image.height)
        for x in range(image.width)
        for channel in range(3)
    ]


@pytest.mark.slow
def test_the_whole_program_shows_the_same_two_halves(api):
    shown, expected = shows("10", api, frames=3), picture("10", "--frames 3", api).convert("RGB")
    for image in (shown, expected):
        for left in (0, 480):  # the harness stamps the scene's first texel
            image.paste(0, (left, 0, left + 2, 2))
    assert shown.tobytes() == expected.tobytes()


def test_the_right_half_is_the_edges_of_the_left(api):
    scene, result = halves(picture("10", "--size 90x37 --frames 7", api))
    across, down = convolve(scene, (-1, 0, 1), (1, 2, 1)), convolve(scene, (1, 2, 1), (-1, 0, 1))
    expected = bytes(min((abs(a) + abs(d)) // 2, 255) for a, d in zip(across, down))
    assert result.convert("RGB").tobytes() == expected and max(expected) == 255


def test_the_right_half_is_the_blur_of_the_left(api):
    scene, result = halves(picture("10", "--size 70x33 --effect blur", api))
    tent = (1, 2, 3, 4, 3, 2, 1)
    expected = bytes((total + 128) // 256 for total in convolve(scene, tent, tent))
    assert result.convert("RGB").tobytes() == expected != scene.convert("RGB").tobytes()


def test_the_scene_is_a_knot_with_one_loop_on_top(api):
    scene, _ = halves(picture("10", "", api))
    bright = scene.convert("L").point(lambda value: value > 80)
    top, bottom = (bright.crop((0, y, 480, y + 120)).getbbox() for y in (0, 360))
    assert scene.size == (480, 480) and 100 < top[2] - top[0] < 260 < bottom[2] - bottom[0]


def test_any_size_will_do(api):
    for width, height in ((1, 1), (3, 2), (4099, 1), (2, 301)):
        report = run("10", f"--size {width}x{height} --json", api).json
        assert report["checked"] == 3 * (1 + width * height)


def test_it_moves_with_the_frame_number(api):
    first, again, later = (
        picture("10", f"--size 64x32 --frames {n}", api).crop((4, 4, 32, 32)) for n in (3, 3, 4)
    )
    assert first.tobytes() == again.tobytes() != later.tobytes()


@pytest.mark.slow
def test_the_check_fails_on_a_missed_row():
    report = catches("10", SMALL[0], "y >= size.y", "y >= 20")
    assert "the result at (0, 20)" in report["reason"]


@pytest.mark.slow
def test_the_check_fails_on_a_black_border():
    catches("10", SMALL[0], "CLK_ADDRESS_CLAMP_TO_EDGE", "CLK_ADDRESS_CLAMP")


@pytest.mark.slow
def test_the_check_fails_on_a_blur_that_rounds_down():
    catches("10", SMALL[1], "int4 sum = 128", "int4 sum = 0")


def test_the_check_fails_on_a_stale_scene():
    # Two uploads poison the copies, and the third brings the first scene.
    assert "the result" in catches_stale("10", SMALL[0], "clEnqueueWriteImage", 3)

    # The last of five frames alone is stale, and by a sixtieth of a second. The extra cases make
    # four uploads.
    assert "the result" in catches_stale("10", f"{SMALL[0]} --frames 5", "clEnqueueWriteImage", 12)


def test_the_check_fails_on_a_stale_result():
    assert "the result" in catches_stale("10", SMALL[0], "clEnqueueNDRangeKernel", 1)


def test_the_check_fails_on_a_picture_shown_upside_down():
    assert "the scene" in catches_in_shader("10", SMALL[0], "1 - 2 * uv.y", "2 * uv.y - 1")


@pytest.mark.slow
def test_a_default_run_fails_with_no_scene_drawn():
    for old, new in [
        ("vec4(corner, 0.0, 1.0)", "vec4(0.0)"),  # no backdrop
        ("vec4(fit * point.xy,", "vec4(0.0, 0.0,"),  # no knot
        ("-0.5 * point.z", "0.5 * point.z"),  # its far side in front
    ]:
        assert "the scene that OpenGL drew" in catches_in_shader("10", "", old, new)


@pytest.mark.slow
def test_a_default_run_checks_the_other_effect_and_the_fence():
    assert "the blur kernel" in catches("10", "", "sum = 128", "sum = 127")["reason"]
    assert "outside the result" in catches("10", "", "x >= size.x", "x > size.x")["reason"]


def test_bad_values_are_refused():
    refuses("10", "--effect sharpen", "--effect", "edges|blur")


def test_the_window_moves_and_changes_the_effect(api):
    def has_black():
        """The edges of the flat backdrop are near black, and no blur of it is."""
        return halves(shown.grab())[1].getextrema()[2][0] < 10

    with window("10", "--size 160x80", api) as shown:
        before = shown.grab().tobytes()
        wait_for(lambda: shown.grab().tobytes() != before, "the knot to turn")
        wait_for(has_black, "the edges")
        shown.key("space")
        wait_for(lambda: not has_black(), "the blur")
        shown.key("q")
        shown.passes()


def test_bench_sets_the_transfers_beside_the_kernel(api):
    report = run("10", "--bench --size 128x64 --json", api).json
    tuned = ["edges tuned (shared)"] if report["transfer"] == "shared" else []
    assert [row["name"] for row in report["bench"]] == [
        "edges plain (copy)",
        *tuned,
        "edges ceiling (kernel alone)",
        "drawn frame tuned (shared)" if tuned else "drawn frame plain (copy)",
        "drawn frame ceiling (draw alone)",
    ]
