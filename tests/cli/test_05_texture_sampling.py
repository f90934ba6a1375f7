import math
import re

import pytest

from harness import SKIP, Skip, catches, picture, preloading, refuses, run
from programs import prints

SMALL = [
    "--texels 1,7,3,9,2,5 --width 3 --at 0.3,1.1 --at -0.2,0.4 --normalized --address mirror",
    "--texels 4,1,8 --filter point --address border",
    "--texels 1,2,3,9 --width 2 --at 0.8,1.1 --filter gather",
]


def values(options, api, **more):
    return run("05", f"{options} --json", api, **more).json["values"]


@pytest.mark.slow
def test_the_whole_program_prints_each_address_mode(api):
    (_, *places), *rows = (line.split() for line in prints("05", api).splitlines())
    assert [row[0] for row in rows] == ["clamp", "border", "wrap", "mirror"]
    at = " ".join(f"--at {x}" for x in places)
    for address, *found in rows:
        assert list(map(float, found)) == values(f"--normalized --address {address} {at}", api)


def test_texel_centres_are_at_a_half(api):
    found = values("--texels 0.2,1.5 --at 1.0 --at 1.5", api)
    assert math.isclose(found[0], 0.85, rel_tol=1e-6) and found[1] == 1.5


def test_each_address_mode_has_its_own_outside(api):
    for address, expected in [
        ("clamp", [40, 10]),
        ("border", [0, 0]),
        ("wrap", [10, 30]),
        ("mirror", [40, 20]),
    ]:
        options = f"--filter point --normalized --address {address} --at 1.125 --at -0.375"
        assert values(options, api) == expected


def test_wrap_without_normalized_coordinates(api):
    options = "--texels 10,20,30,40 --filter point --at 4.5 --address"
    if api == "cuda":
        result = run("05", f"{options} wrap --json", api)
        assert result.json["values"] == [40] and "needs --normalized" in result.err
    else:
        for address in ("wrap", "mirror"):
            refuses("05", f"{options} {address}", address, "--normalized", api=api)


def test_the_table_names_texels_and_weights_in_2d(api):
    out = run("05", "--texels 1,2,4,8,16,32 --width 3 --at 1.75,1 --at 2.5,0.5", api).out
    rows = [line.split(maxsplit=4) for line in out.splitlines()[2:]]
    assert rows == [
        ["1.75,1", *["11.25"] * 3, "0.375 t[1,0] + 0.125 t[2,0] + 0.375 t[1,1] + 0.125 t[2,1]"],
        ["2.5,0.5", "4", "4", "4", "t[2,0]"],
    ]


def test_the_model_rounds_weights_as_nvidia_does(api):
    report = run("05", "--texels 0,256 --at 0.503 --json", api).json
    assert report["model_values"] == [1] and abs(report["exact_values"][0] - 0.768) < 1e-4
    if "NVIDIA" in report["device"]:
        assert (report["values"], report["weight_steps"]) == ([1], 256)
    else:
        assert abs(report["values"][0] - 0.768) <= 1 and report["weight_steps"] >= 256


def test_a_normalized_edge_may_fall_either_way(api):
    report = run("05", "--texels 1,2,3,4,5 --filter point --normalized --at 0.4 --json", api).json
    assert (report["exact_values"], report["model_values"]) == ([3], [2])
    assert report["values"] == [2] if api == "cuda" else report["values"] in ([2], [3])


def test_the_sweep_says_whether_the_model_holds(api):
    report = run("05", "--json", api).json
    assert report["model_matches"] == (report["model_error"] <= 1e-6)
    assert report["values"][:4] == [10, 15, 17.5, 20]
    if "NVIDIA" in report["device"]:
        assert report["model_matches"] and report["exact_error"] > 1e-3
    if report["device_type"] == "cpu":
        assert not report["model_matches"] and report["exact_error"] < 1e-5


def test_pitched_memory_uses_and_prints_the_real_pitch(api):
    options = "--texels 1,2,3,4,5,6 --width 3 --at 2.5,1.5 --at 0.5,1 --memory pitched"
    result = run("05", options, api, expect=None)
    if result.code == SKIP:
        assert api == "opencl" and "cl_khr_image2d_from_buffer" in result.last_line
        raise Skip(result.last_line)
    pitch = int(re.search(r"row pitch (\d+) bytes, of which 12 ", result.out)[1])
    report = run("05", f"{options} --json", api).json
    assert report["values"] == [6, 2.5] and report["pitch_bytes"] == pitch >= 12


def test_without_at_every_half_texel_is_read(api):
    assert values("--texels 2,4 --address border", api) == [0, 0, 1, 2, 3, 4, 2, 0, 0]


def test_the_picture_shows_each_mode(api):
    image = picture("05", "--at 1", api)

    def third(column, row, x, y):
        left, top = 8 + 188 * column + 60 * x, 8 + 188 * row + 60 * y
        return image.crop((left + 2, top + 2, left + 58, top + 58))

    letter = third(0, 0, 1, 1)
    assert all(third(column, 0, 1, 1) == letter for column in range(4))
    assert len(third(0, 0, 0, 0).getcolors()) == 1
    assert third(1, 0, 2, 1).getcolors() == [(56 * 56, (0, 0, 0, 255))]
    assert third(2, 0, 0, 2) == letter
    assert third(3, 0, 2, 1) == letter.transpose(0) != letter  # 0: left to right
    assert len(third(0, 1, 1, 1).getcolors(4096)) > 10 * len(letter.getcolors())


@pytest.mark.slow
def test_the_check_fails_on_a_hundredth_of_a_texel():
    report = catches("05", "--at 1", "at[i])", "at[i] + (float2)(0.01f, 0))")
    assert "expected 15 within" in report["reason"] and "found 15.1" in report["reason"]


@pytest.mark.slow
def test_the_check_fails_when_nothing_is_written():
    assert catches("05", "--texels 0 --at 0", "i < count", "i < 0")["values"] == [None]


@pytest.mark.slow
def test_the_sweep_catches_what_the_tour_cannot():
    wrong_in_2d = "get_image_height(image) > 1 ? at[i].yx : at[i])"
    report = catches("05", "", "at[i])", wrong_in_2d)
    assert "13x7" in report["reason"] and "model_matches" not in report


def test_a_gather_returns_the_four_texels_of_a_blend(api):
    options = "--texels 1,2,4,8,16,32 --width 3 --filter gather"
    row = run("05", f"{options} --at 1.75,1", api).out.splitlines()[2].split()
    assert row == ["1.75,1", "16", "32", "4", "2", "t[1,1]", "t[2,1]", "t[2,0]", "t[1,0]"]
    assert values(f"{options} --at 0,0 --address border", api) == [0, 1, 0, 0]
    assert values(f"{options} --at 1,1 --address wrap --normalized", api) == [4, 1, 8, 32]
    assert values("--filter gather --at 2", api) == [20, 30, 30, 20]


@pytest.mark.slow
def test_every_run_checks_the_gather_and_the_bounds():
    assert "the gather kernel" in catches("05", "--at 1", "(0, 1)", "(1, 0)")["reason"]
    # The extra case fetches 250 values, so this overrun lands in its fence.
    overrun = "if (i == 250 && count == 250) values[i] = 0; if (i < count)"
    assert "of the values" in catches("05", "--at 1", "if (i < count)", overrun)["reason"]


def test_devices_that_lack_something():
    def mock(trait):
        return {**preloading("libmock_gpu.so"), "MOCK_GPU": trait}

    assert values("", "opencl", env=mock("rgba-only"))[:4] == [10, 15, 17.5, 20]
    assert "embedded" in run("05", "", "opencl", expect=SKIP, env=mock("embedded")).last_line


@pytest.mark.slow
def test_8_bit_blends_pass_only_on_a_device_that_is_seen_to_make_them():
    read = "read_imagef(image, sampler, at[i])"
    rounded = f"""(get_image_channel_data_type(image) == CLK_UNORM_INT8
        ? rint(255 * {read}) / 255 : {read})"""
    if not run("05", "--at 1 --json", "opencl").json["blends_in_8_bits"]:
        assert "8-bit" in catches("05", "", read, rounded)["reason"]

    start = "kernel void fetch_each"  # from here on, the probe's reads are rounded too
    everywhere = f"""float4 coarse(read_only image2d_t image, sampler_t sampler, float2 at)
        {{ return {rounded.replace("at[i]", "at")}; }}
        #undef read_imagef
        #define read_imagef coarse
        {start}"""
    env = {**preloading("libedit_kernel.so"), "EDIT_FROM": start, "EDIT_TO": everywhere}
    assert run("05", "--json", "opencl", env=env).json["blends_in_8_bits"]


def test_bad_values_are_refused():
    for options in (
        "--texels ''",
        "--texels 1,,2",
        "--texels 1,nan",
        "--texels 1e39",
        "--texels " + ",".join(["1"] * 1025),
        "--width 3",
        "--width 0",
        "--width 5",
        "--at 1,2",
        "--at 1 --width 2",
        "--at 1e9",
        "--at 101 --normalized",
        "--at 1 " * 257,
        "--filter cubic",
        "--filter gather --memory pitched",
        "--address repeat",
        "--memory linear",
    ):
        refuses("05", options, options.split()[0])
