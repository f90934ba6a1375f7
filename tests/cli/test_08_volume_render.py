import bz2
import gzip
import importlib.util
import lzma
import math
import os
import shlex
import struct
import subprocess
import sys
from pathlib import Path

import pytest

from harness import REFUSED, Skip, catches, execute, picture, preloading, refuses, run
from programs import build, shows
from windows import wait_for, window, window_of

SMALL = ["--size 37x21 --volume 19x13x11"]
PLAIN_VIEW = "--size 64x48 --volume 48"
FILE_VIEW = "--size 48x48 --volume 12x10x8 --view 0,0"


def corner_block():
    """Values from 0 to 15 in a 12x10x8 volume: a block at high x and high y, and a faint speck."""
    values = [15 * (x >= 8 and y >= 7) for z in range(8) for y in range(10) for x in range(12)]
    values[5] = 3
    return values


def save(name, code, values, order="<"):
    Path(name).write_bytes(struct.pack(f"{order}{len(values)}{code}", *values))
    return name


def bright_box(image):
    return image.convert("L").point(lambda level: 255 * (level > 100)).getbbox()


@pytest.mark.slow
def test_the_whole_program_shows_the_knot(api):
    shown = shows("08", api, frames=2)
    expected = picture("08", "--size 320x240 --volume 64 --frames 2", api).convert("RGB")
    # The two builds may fuse different multiplications and additions.
    assert shown.size == expected.size
    assert max(abs(a - b) for a, b in zip(shown.tobytes(), expected.tobytes())) <= 1


@pytest.mark.slow
def test_space_stops_and_starts_the_whole_program(api):
    def is_still():
        """Whether its last two frames are the same. None before it has drawn two."""
        *whole, _ = Path("window.out").read_bytes().split(b"P6 320 240 255\n")[1:] or [b""]
        return whole[-1] == whole[-2] if len(whole) >= 2 else None

    with window_of(["./a.out", "--output", "-"], "space", build("08", api)) as shown:
        wait_for(lambda: is_still() is False, "it to turn")
        shown.key("space")
        wait_for(is_still, "it to stop")
        shown.key("space")
        wait_for(lambda: not is_still(), "it to turn again")


def test_the_knot_is_gold_in_a_blue_veil(api):
    colors = [color for _, color in picture("08", PLAIN_VIEW, api).getcolors(64 * 48)]
    assert any(r > 200 and g > 140 and b < 130 for r, g, b, _ in colors)
    assert any(r < 60 and b > 120 for r, _, b, _ in colors)


def test_it_turns_with_the_frame_number():
    turned = picture("08", f"{SMALL[0]} --view 10,30 --frames 2").tobytes()
    assert turned == picture("08", f"{SMALL[0]} --view 10.25,30").tobytes()
    assert turned != picture("08", f"{SMALL[0]} --view 10,30").tobytes()


def test_every_type_and_range_gives_the_same_picture(api):
    values = corner_block()
    files = {
        "u8": save("a scan.raw", "B", [17 * v for v in values]),
        "u16": save("12-bit.raw", "H", [273 * v for v in values]),
        "f32": save("floats.raw", "f", [math.nan, math.inf, *(v / 4 - 1000 for v in values[2:])]),
    }
    images = [picture("08", f"{FILE_VIEW} --input '{f}' --type {t}", api) for t, f in files.items()]
    assert images[0].tobytes() == images[1].tobytes() == images[2].tobytes()
    left, _, _, bottom = bright_box(images[0])
    assert left > 24 and bottom < 24  # x runs to the right, and y up


def test_signed_wide_and_big_endian_values_give_it_too():
    def seen(options, code, step, low, order="<"):
        save("v.raw", code, [low + step * v for v in corner_block()], order)
        return picture("08", f"{FILE_VIEW} --input v.raw {options}").tobytes()

    expected = seen("--type uint8", "B", 17, 0)
    assert seen("--type 'signed char'", "b", 17, -128) == expected
    assert seen("--type int16_t", "h", 150, -1000) == expected
    assert seen("--type SHORT --endian big", "h", 150, -1000, ">") == expected
    assert seen("--type float --endian big", "f", 0.25, -1, ">") == expected
    assert seen("--type double", "d", 2.0**1020, -(2.0**1023)) == expected  # nothing overflows


def test_the_name_gives_what_the_options_do_not():
    Path("2x2x2_f64").mkdir()
    for name, options in [
        ("2x2x2_f64/ct_12x10x8_int16.raw", ""),
        ("short scan12X10X8_0.5x1x4-Int16.RAW", ""),
        ("ct_10x10x10_uint16.raw", "--volume 12x10x8 --type i16"),
    ]:
        save(name, "h", [v - 5 for v in corner_block()])
        report = run("08", f"--size 8 --json --input '{name}' {options}").json
        assert report["input_range"] == [-5, 10]
    save("ct_12x10x8_unsigned_short.raw", "H", corner_block())
    refuses("08", "--input ct_12x10x8_unsigned_short.raw", "needs --type,")
    refuses("08", "--input ct_10x10x10_uint16.raw", "holds 1920 bytes", "needs 2000")


def test_a_range_leaves_out_padding_and_wild_values():
    def seen(values, options=""):
        options = f"{FILE_VIEW} --type f32 --input {save('v.raw', 'f', values)} {options}"
        result = run("08", f"{options} --output v.png --json")
        return result, Path("v.png").read_bytes()

    scan = [100 * v - 1000 for v in corner_block()]
    result, expected = seen(scan)
    assert result.json["range"] == [-1000, 500] and "sliver" not in result.err

    padded, wild = [-3024, *scan[1:]], [*scan[:-1], 1e9]
    assert "from -1000 to -1000, and get only a sliver" in seen(padded)[0].err
    assert "from -1000 to 500, and get only a sliver" in seen(wild)[0].err
    result, found = seen([-3024, *wild[1:]], "--range -1000,500")
    assert found == expected and "sliver" not in result.err
    assert "the range used is -1000 to 500" in result.err
    assert (result.json["range"], result.json["input_range"]) == ([-1000, 500], [-3024, 1e9])


@pytest.mark.slow
def test_the_wrong_byte_order_gets_a_note():
    whole = [100 * v + i % 7 for i, v in enumerate(corner_block())]
    fractions = [math.sqrt(v) for v in whole]
    for kind, code, values in [
        ("u16", "H", whole),
        ("i16", "h", [v - 1000 for v in whole]),
        *(
            (kind, code, v)
            for kind, code in (("f32", "f"), ("f64", "d"))
            for v in (whole, fractions)
        ),
    ]:
        options = f"--size 4 --volume 12x10x8 --type {kind} --input v.raw"
        save("v.raw", code, values, ">")
        assert "try --endian big" in run("08", options).err
        assert "try --endian" not in run("08", f"{options} --endian big").err
    save("v.raw", "d", whole)
    assert "try --endian little" in run("08", f"{options} --endian big").err


def test_other_formats_are_named():
    values = bytes(corner_block())
    for name, start, fix in [
        ("NRRD", b"NRRD0004\n", "--spacing"),
        ("NIfTI", bytes(344) + b"n+1\0", "SimpleITK"),
        ("MetaImage", b"ObjectType = Image\n", "SimpleITK"),
        ("DICOM", bytes(128) + b"DICM", "FOLDER"),
        ("TIFF", b"II*\0", "SimpleITK"),
        ("NumPy", b"\x93NUMPY", "numpy.load"),
        ("HDF5", b"\x89HDF\r\n\x1a\n", "h5py"),
        ("bzip2", bz2.compress(values), "bunzip2"),
        ("xz", lzma.compress(values), "unxz"),
    ]:
        Path("v").write_bytes(start + values)
        refuses("08", "--input v", name, fix)
        refuses("08", "--input v --volume 12x10x8 --type u8", name, fix)

    Path("v_12x10x8_u8.gz").write_bytes(gzip.compress(b"NRRD000" + values[7:]))
    line = refuses("08", "--input v_12x10x8_u8.gz", "gzip").last_line
    execute(line.partition("run: ")[2].replace("FILE", "v_12x10x8_u8.gz").split())
    run("08", "--size 8 --input v_12x10x8_u8")  # the right length, so it is raw


def test_the_conversion_takes_the_first_volume_and_refuses_a_slice():
    if not importlib.util.find_spec("numpy"):
        raise Skip("python3-numpy is not installed")

    def convert(shape, **more):
        make = f"import numpy; numpy.save('FILE.npy', numpy.arange(48).reshape{shape})"
        execute([sys.executable, "-c", make])
        os.replace("FILE.npy", "FILE")
        command = shlex.split(refuses("08", "--input FILE", "python3 -m venv").last_line)
        return execute([sys.executable, *command[-2:]], **more)

    options = convert((2, 2, 3, 4)).out
    assert options == "--input volume_4x3x2_f32.raw\n"
    assert run("08", f"{options} --size 4 --json").json["input_range"] == [0, 23]
    assert convert((6, 8), expect=1).err == "not a volume\n"


def test_a_device_with_only_the_promised_images_draws_the_same():
    env = {**preloading("libmock_gpu.so"), "MOCK_GPU": "rgba-only,embedded"}
    expected = picture("08", SMALL[0], "opencl").tobytes()
    assert picture("08", SMALL[0], "opencl", env=env).tobytes() == expected


def test_spacing_and_zoom_scale_the_picture():
    options = f"{FILE_VIEW} --type u8 --input {save('v.raw', 'B', corner_block())}"
    _, top, right, _ = bright_box(picture("08", options))
    _, flat_top, flat_right, _ = bright_box(picture("08", f"{options} --spacing 1,0.5,1"))
    assert abs((24 - top) / 2 - (24 - flat_top)) <= 2 and abs(flat_right - right) <= 1
    _, _, far_right, _ = bright_box(picture("08", f"{options} --zoom 0.5"))
    assert abs((right - 24) / 2 - (far_right - 24)) <= 2


def test_a_ray_along_an_axis_and_extreme_shapes(api):
    run("08", "--size 1 --volume 1x1x2 --view 0,0", api)
    run("08", "--size 9x9 --volume 300x3x2 --view 90,90 --zoom 16 --spacing 1e-3,1,1", api)


def test_a_pipe_is_read_and_its_length_checked():
    save("v.raw", "H", [100 + v for v in corner_block()])

    def piped(count, **more):
        with subprocess.Popen(["head", "-c", count, "v.raw", "-q"], stdout=subprocess.PIPE) as head:
            options = f"{FILE_VIEW} --type u16 --input /dev/stdin --json"
            return run("08", options, stdin=head.stdout, **more).json

    assert piped("1920")["input_range"] == [100, 115]
    assert "holds 1000 bytes" in piped("1000", expect=REFUSED)["reason"]
    Path("v.raw").write_bytes(bytes(2000))
    assert "more than the 1920 bytes" in piped("2000", expect=REFUSED)["reason"]


def test_a_file_that_will_not_do_is_refused():
    save("v.raw", "B", corner_block())
    Path("v.gz").write_bytes(gzip.compress(Path("v.raw").read_bytes()))
    for options, *mentions in [
        ("--input v.raw --volume 12x10x8 --type u16", "holds 960 bytes", "needs 1920"),
        ("--input v.raw --volume 12x10x7 --type u8", "holds 960 bytes", "needs 840"),
        ("--input v.raw --volume 1000000000 --type f32", "holds 960 bytes"),
        ("--input v.gz --volume 12x10x8 --type u8", "no compression"),
        ("--input absent.raw --volume 4 --type u8", "absent.raw", "No such file"),
        ("--input . --volume 4 --type u8", "directory"),
        ("--input v.raw --type u8", "--volume"),
        ("--input v.raw --volume 12x10x8", "--type"),
        ("--input v.raw --volume 12x10x8 --type i32", "u8|i8|u16|i16|f32|f64"),
        ("--input v.raw --volume 12x10x8 --type u8 --output ./v.raw", "overwrite"),
        ("--type u8", "--input"),
        ("--endian big", "--input"),
        ("--range 0,1", "--input"),
        ("--input v.raw --endian middle", "little|big"),
        ("--input v.raw --range 5,5", "LOW below HIGH"),
        ("--input v.raw --range 5", "LOW,HIGH"),
    ]:
        refuses("08", options, *mentions)
    assert Path("v.raw").read_bytes() == bytes(corner_block())
    flat = save("flat.raw", "B", [7] * 8)
    refuses("08", f"--size 8 --input {flat} --volume 2 --type u8", "nothing to see")


def test_bad_values_are_refused():
    for option in ("--zoom 0", "--view 10", "--spacing 1,0,1", "--spacing 1,1,2000", "--volume 0"):
        refuses("08", option, option.split()[0])
    refuses("08", "--volume 900000", "--volume", "limit")
    refuses("08", "--volume 8x8x1", "--volume", "depth", api="opencl")


def wrong_pixel(old, new, options=PLAIN_VIEW):
    assert "the drawn pixel" in catches("08", options, old, new)["reason"]


@pytest.mark.slow
def test_the_check_fails_on_half_a_texel():
    wrong_pixel("trilinear, at", "trilinear, (float4)(0, 0.5f, 0, 0) + at")


@pytest.mark.slow
def test_the_check_fails_on_half_a_texel_of_a_fine_volume():
    options = "--size 32x24 --volume 160"
    wrong_pixel("trilinear, at", "trilinear, (float4)(0, 0.5f, 0, 0) + at", options)


@pytest.mark.slow
def test_the_check_fails_on_half_a_texel_of_the_table():
    """It shows where density is even. On a slope, the volume's own tolerance is the larger."""
    save("mist.raw", "B", [0, 255] + [19] * 958)
    options = f"{FILE_VIEW} --type u8 --input mist.raw"
    run("08", options, "opencl")
    wrong_pixel("255 * density + 0.5f", "255 * density", options)


@pytest.mark.slow
def test_the_check_fails_on_point_filtering():
    wrong_pixel("CLK_ADDRESS_CLAMP | CLK_FILTER_LINEAR", "CLK_ADDRESS_CLAMP | CLK_FILTER_NEAREST")


@pytest.mark.slow
def test_the_check_fails_on_a_flipped_axis():
    flip = "(float4)(0, 0, 48, 0) + (float4)(1, 1, -1, 0) * at"
    wrong_pixel("trilinear, at", f"trilinear, {flip}")


@pytest.mark.slow
def test_the_check_fails_on_a_missed_column():
    assert "(36, 0)" in catches("08", SMALL[0], "x >= rays.width", "x >= 36")["reason"]


@pytest.mark.slow
def test_the_check_fails_on_a_missed_texel_that_no_ray_would_show():
    report = catches("08", SMALL[0], "x >= size.x ||", "x + y + z == 0 || x >= size.x ||")
    assert "the texel at (0, 0, 0): expected 0" in report["reason"]


@pytest.mark.slow
def test_a_default_run_fails_on_rays_that_stop_too_soon():
    catches("08", "", "OPAQUE (1.0f / 512.0f)", "OPAQUE (1.0f / 64.0f)")


@pytest.mark.slow
def test_every_run_checks_the_faces_and_the_fences():
    options = "--size 8 --volume 32"
    assert "a solid block" in catches("08", options, "size + 0.5f", "size - 0.5f")["reason"]
    assert "outside the volume" in catches("08", options, "y >= size.y", "y > size.y")["reason"]


def test_the_window_orbits_and_zooms(api):
    options = "--size 120x90 --volume 12x10x8 --type u8 --input " + save("v", "B", corner_block())
    options += " --zoom 0.75"  # the block's top is then in the picture, however far it has turned
    with window("08", options, api) as shown:
        first = shown.grab().tobytes()
        wait_for(lambda: shown.grab().tobytes() != first, "it to turn")

        shown.drag((60, 60), (60, 29))  # 62 degrees: level with the volume
        wait_for(lambda: (bright_box(shown.grab()) or [90] * 4)[3] < 40, "the block to be above")
        level = bright_box(shown.grab())
        shown.wheel((60, 45), -4)  # half the size
        wait_for(lambda: abs(bright_box(shown.grab())[1] - (45 + level[1]) / 2) <= 2, "the zoom")
        shown.key("Escape")
        shown.passes()


def test_bench_counts_only_the_samples_taken(api):
    report = run("08", "--bench --size 32x24 --volume 16 --json", api).json
    frame, march, bare = report["bench"]
    assert (frame["name"], march["name"]) == ("frame", "samples (ray march)")
    assert math.isclose(
        march["rate"] * march["median_ms"] * 1e3, report["fetches_per_frame"], rel_tol=1e-6
    )
    assert math.isclose(bare["rate"] * bare["median_ms"] * 1e3, 32 * 24 * 256, rel_tol=1e-6)

    # One ray, square on to an empty cube: 96 steps, 3 a side for the border, 1 a side to spare.
    save("v.raw", "B", [1] + [0] * (16**3 - 1))
    options = "--bench --size 1 --view 0,0 --input v.raw --volume 16 --type u8 --json"
    assert run("08", options, api).json["fetches_per_frame"] == 104
