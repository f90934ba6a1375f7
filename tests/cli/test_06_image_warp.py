import math
import os
import struct
from pathlib import Path

import pytest
from PIL import Image, ImageOps

from harness import catches, picture, refuses, run
from photos import chunk, jpeg, largest_difference, noise, png, refuses_file, warped
from programs import shows

SMALL = [
    "--size 37x21 --rotate 20 --scale 0.7 --address mirror",
    "--size 19x35 --filter point --kernel plain --address clamp",
    "--size 37x21 --filter cubic --scale 1.6",
    "--size 19x35 --filter cubic --kernel plain --scale 0.4 --address wrap",
]
CLEAR = (0, 0, 0, 0)


def warp_of(image, options, api):
    image.save("in.png")
    return warped("in.png", options, api)


@pytest.mark.slow
def test_the_whole_program_shows_the_checked_warp(api):
    # It starts at 20 degrees, and turns by 12 a second: frame 16 comes after a quarter of one.
    expected = picture("06", "--rotate 23 --scale 0.5 --address mirror --kernel plain", api)
    assert largest_difference(shows("06", api, frames=16), expected) == 0


def test_with_no_options_the_output_is_the_input(api):
    for size in ((23, 14), (1, 1), (8191, 3), (3, 8191)):
        assert largest_difference(warp_of(noise(size=size), "", api), noise(size=size)) == 0


def test_quarter_turns_are_exact_and_counter_clockwise(api):
    for degrees, size in ((90, "14x23"), (-180, "23x14"), (630, "14x23")):
        found = warp_of(noise(), f"--rotate {degrees} --size {size}", api)
        assert largest_difference(found, noise().rotate(degrees, expand=True)) == 0


def test_a_slanted_turn_agrees_with_pillow(api):
    image = noise("RGB", (60, 41))
    found = warp_of(image, "--rotate 25", api)
    expected = image.rotate(25, Image.Resampling.BILINEAR)
    inside = (18, 10, 42, 31)
    # 3/256 of the range for the weights, and a level for Pillow's truncation.
    assert largest_difference(found.crop(inside), expected.crop(inside)) <= 4
    assert found.getpixel((0, 0)) == CLEAR


def test_scale_enlarges_and_size_crops_about_the_centre(api):
    found = warp_of(noise(), "--scale 3 --size 63x30 --filter point", api)
    expected = noise().resize((69, 42), Image.Resampling.NEAREST).crop((3, 6, 66, 36))
    assert largest_difference(found, expected) == 0


def test_each_address_mode_has_its_own_outside(api):
    row = Image.frombytes("L", (3, 1), bytes([10, 20, 30]))
    for address, expected in [
        ("clamp", [10, 10, 10, 20, 30, 30, 30]),
        ("border", [0, 0, 10, 20, 30, 0, 0]),
        ("wrap", [20, 30, 10, 20, 30, 10, 20]),
        ("mirror", [20, 10, 10, 20, 30, 30, 20]),
    ]:
        found = warp_of(row, f"--size 7x1 --address {address}", api)
        assert list(found.getchannel("R").tobytes()) == expected


def test_cubic_spreads_a_dot_as_a_b_spline(api):
    dot = Image.new("L", (3, 3))
    dot.putpixel((1, 1), 252)
    expected = [7, 28, 7, 28, 112, 28, 7, 28, 7]  # 252 times (1, 4, 1) / 6 in each direction
    for kernel, tolerance in (("plain", 0), ("tuned", 3)):  # 3/256 of 252
        found = warp_of(dot, f"--filter cubic --kernel {kernel}", api).getchannel("R").tobytes()
        assert max(abs(a - b) for a, b in zip(found, expected)) <= tolerance


def test_far_and_near_coordinates_pass(api):
    for options in (
        "--size 8001x9 --scale 0.02 --address wrap --filter cubic",
        "--size 8001x9 --scale 0.02 --address mirror --filter point",
        "--size 9x8001 --scale 0.37 --address wrap --rotate 1",
        "--size 41x600 --scale 1000 --filter cubic",
    ):
        run("06", options, api)


def test_every_kind_of_png():
    grey, palette = noise("L"), noise("RGB").quantize(13)
    for image, options in [
        (grey, {}),
        (grey, {"transparency": grey.getpixel((2, 3))}),
        (grey.convert("1"), {}),
        (noise("LA"), {}),
        (noise("RGB"), {}),
        (palette, {"bits": 4, "transparency": bytes(range(0, 130, 10))}),
    ]:
        image.save("in.png", **options)
        assert largest_difference(warped("in.png"), Image.open("in.png")) == 0


def test_a_16_bit_png_looks_like_its_8_bit_twin_interlaced_or_not():
    whole = [(0, 0, 1, 1)]
    adam7 = [(0, 0, 8, 8), (4, 0, 8, 8), (0, 4, 4, 8), (2, 0, 4, 4), (0, 2, 2, 4), (1, 0, 2, 2)]
    adam7.append((0, 1, 1, 2))
    gamma = chunk(b"gAMA", struct.pack(">I", 100000))
    for mode, colour_type, passes in (("RGBA", 6, adam7), ("RGB", 2, whole), ("LA", 4, whole)):
        image = noise(mode)
        rows = [
            bytes(c for x in range(x0, 23, dx) for c in image.getpixel((x, y)) for _ in "hl")
            for x0, y0, dx, dy in passes
            for y in range(y0, 14, dy)
        ]
        Path("in.png").write_bytes(png(image.size, 16, colour_type, rows, passes is adam7, gamma))
        assert largest_difference(warped("in.png"), image) == 0


def test_every_kind_of_jpeg():
    for mode, options in (("RGB", {}), ("RGB", {"progressive": True}), ("L", {})):
        jpeg(noise(mode), **options)
        # Two conforming decoders may each be a level off in luma and in chroma.
        assert largest_difference(warped("made.jpg"), Image.open("made.jpg")) <= 3


def test_a_photo_is_turned_upright():
    for orientation, name in [*((n, "in.jpg") for n in range(1, 9)), (6, "in.png")]:
        exif = Image.Exif()
        exif[0x0112] = orientation
        noise("RGB").save(name, exif=exif)
        assert largest_difference(warped(name), ImageOps.exif_transpose(Image.open(name))) <= 3


def test_the_orientation_is_found_behind_other_metadata():
    exif = Image.Exif()
    exif[0x0112] = 6
    content = jpeg(noise("RGB"), exif=exif)
    expected = warped("made.jpg")
    assert expected.size == (14, 23)

    def segment(kind, data):
        return bytes([0xFF, kind]) + struct.pack(">H", len(data) + 2) + data

    for first in (
        segment(0xE1, b"http://ns.adobe.com/xap/1.0/\0<x/>"),
        segment(0xFE, b"a comment, with \xff\xda in it"),
        segment(0xDB, bytes([3] + 64 * [1])),  # a table that is not used
        segment(0xED, bytes(65000)) * 2 + b"\xff\xff",  # large ones, then fill bytes
    ):
        Path("in.jpg").write_bytes(content[:2] + first + content[2:])
        assert largest_difference(warped("in.jpg"), expected) == 0


def test_a_pngs_orientation_is_found_after_its_pixels():
    exif = Image.Exif()
    exif[0x0112] = 6
    noise().save("in.png")
    content = Path("in.png").read_bytes()
    for block in (exif.tobytes(), exif.tobytes().removeprefix(b"Exif\0\0")):
        Path("in.png").write_bytes(content[:-12] + chunk(b"eXIf", block) + content[-12:])
        assert largest_difference(warped("in.png"), noise().rotate(-90, expand=True)) == 0


def test_a_cameras_quirks_are_read_but_do_not_hide_a_truncation():
    clean = jpeg(noise("RGB", (64, 48)))
    quirky = clean.replace(b"\xff\xda", b"junk\xff\xda", 1)
    expected = warped("made.jpg")
    for content in (quirky, clean + b"a motion photo's video"):
        Path("in.jpg").write_bytes(content)
        assert largest_difference(warped("in.jpg"), expected) == 0
    refuses_file(quirky[:-300], "truncated")


def test_the_name_does_not_matter():
    for name in ("été à l'île.JPG", "no extension", "100%s.PNG"):
        noise().save(name, "PNG")
        assert largest_difference(warped(name), noise()) == 0


def test_other_files_are_refused_by_cause():
    refuses_file(b"", "empty")
    refuses_file(b"hello\n", "neither PNG nor JPEG")
    refuses_file(b"\0\0\0\x18ftypheic" + bytes(20), "HEIC")
    for name in ("GIF", "TIFF"):
        noise("RGB").save("other", name)
        refuses_file(Path("other").read_bytes(), name, "PNG or JPEG")
    refuses_file(jpeg(noise("CMYK")), "CMYK")
    refuses("06", "--input missing.png", "missing.png", "No such file")
    refuses("06", "--input .", "directory")


def test_damaged_files_are_refused():
    image = noise("RGB", (64, 48))
    image.save("in.png")
    whole = Path("in.png").read_bytes()
    for content in (whole, jpeg(image), jpeg(image, progressive=True)):
        for length in (6, 30, len(content) // 2, len(content) - 20):
            refuses_file(content[:length], "truncated")
    refuses_file(whole[:200] + bytes(8) + whole[208:], "damaged")


def test_a_header_past_the_limit_is_refused():
    for size in ((32769, 1), (1, 32769), (2**31 - 1, 2**31 - 1)):
        refuses_file(png(size, 8, 6, [b"x"]), f"{size[0]}x{size[1]}", "limit is 32768")
    content = jpeg(noise("RGB"))
    for side in (40000, 65535):
        sides = struct.pack(">HH", 14, 23), struct.pack(">HH", side, side)
        refuses_file(content.replace(*sides, 1), "limit")


def test_the_input_is_never_overwritten():
    noise().save("in.png")
    before = Path("in.png").read_bytes()
    os.symlink("in.png", "soft.png")
    os.link("in.png", "hard.png")
    for output in ("in.png", "./in.png", "soft.png", "hard.png"):
        refuses("06", f"--input in.png --rotate 10 --output {output}", "same file")
    refuses("06", "--input soft.png --output in.png", "same file")
    assert Path("in.png").read_bytes() == before


@pytest.mark.slow
def test_the_check_fails_on_a_tenth_of_a_texel():
    for options in ("", "--filter point", "--filter cubic", "--filter cubic --kernel plain"):
        catches("06", f"--size 64x48 {options}", "map->u[2]", "map->u[2] + 0.1f")


@pytest.mark.slow
def test_the_check_fails_on_a_row_left_out():
    report = catches("06", "--size 37x21", "step < size.y", "step < size.y - (size.y == 21)")
    assert report["mismatches"] == 37 and "pixel at (0, 20)" in report["reason"]


@pytest.mark.slow
def test_every_run_checks_the_other_kernels_and_the_fence():
    report = catches("06", "--size 8", "p.v.w[j + 1] / wv", "p.v.w[j] / wv")
    assert "the tuned kernel (cubic, border)" in report["reason"]
    report = catches("06", "--size 16", "&& y < size.y", "&& y <= size.y")
    assert "(0, 67), outside the result" in report["reason"]


def test_a_device_with_small_groups_runs_every_kernel():
    run("06", SMALL[0], "opencl", env={"POCL_MAX_WORK_GROUP_SIZE": 64})


@pytest.mark.slow
def test_a_wrong_result_is_not_timed():
    assert "bench" not in catches("06", "--bench --size 32", "map->u[2]", "map->u[2] + 0.1f")


def test_bad_values_are_refused():
    for options in ("--scale 0", "--scale -1", "--rotate nan", "--filter best", "--address x"):
        refuses("06", options, options.split()[0])


def test_bench_checks_and_times_both_filters(api):
    report = run("06", "--bench --size 96x64 --json", api).json
    assert report["checked"] == 4 * 96 * 64
    assert [row["name"] for row in report["bench"]] == [
        "linear plain",
        "linear tuned",
        "linear ceiling (device copy)",
        "cubic plain",
        "cubic tuned",
    ]
    for row in report["bench"]:
        assert math.isclose(row["rate"] * row["median_ms"], 8 * 96 * 64 / 1e6, rel_tol=1e-6)
