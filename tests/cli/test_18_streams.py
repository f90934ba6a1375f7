import json
import math
import re
from pathlib import Path

import pytest

from harness import EMULATOR, Skip, catches, execute, refuses, run
from programs import command_of, compile_in, copy_alone, folder_of, prints

SMALL = ["--size 21x13 --frames 5"]
STAGES = ["upload", "kernel", "download"]


def test_the_whole_program_gives_the_same_pixel_both_ways(api):
    pixel = 8 * 640 * 360 - 1
    for _ in range(4):
        pixel = ((pixel ^ pixel >> 15) * 2654435761 + 1) % 2**32
    out = prints("18", api)
    assert re.findall(r"(?m)^([a-z ]+): .* is (\w+)$", out) == [
        (plan, f"{pixel:08x}") for plan in ("in turn", "overlapped")
    ]
    assert re.findall(r"(?m)^  (\w+) +\|[ 0-7]{72}\|$", out) == 2 * STAGES


def test_each_stage_starts_after_the_one_that_it_waits_for(api):
    """The kernel is slow, so a stage that did not wait would start far too early."""
    for plan, slots in (("plain", 1), ("frames", 4)):
        options = f"--size 9x5 --frames 7 --rounds 20000 --kernel {plan} --json"
        pieces = run("18", options, api).json["timeline"]
        assert len(pieces) == 7
        for n, piece in enumerate(pieces):
            freed = pieces[n - slots]["download"][1] if n >= slots else 0
            times = [freed, *(time for stage in STAGES for time in piece[stage])]
            assert all(a <= b + 0.01 for a, b in zip(times, times[1:])), (n, times)  # two clocks


def test_the_tuned_plan_cuts_large_frames_only(api):
    for options, pieces in [("--size 4097x1024 --frames 2", 3), ("--size 1 --frames 256", 256)]:
        assert len(run("18", f"{options} --rounds 1 --json", api).json["timeline"]) == pieces


def test_the_picture_is_the_measured_timeline(api):
    from PIL import Image

    options = "--size 9x5 --frames 3 --rounds 20000 --kernel plain --output out.png --json"
    report = run("18", options, api).json
    pieces = report["timeline"]
    if "llvmpipe" in report["device"] and pieces[0] == pieces[-1]:
        raise Skip("this rusticl gives every event the same times")
    total = pieces[-1]["download"][1]
    with Image.open("out.png") as image:
        for piece, colour in zip(pieces, [(37, 99, 235), (234, 88, 12), (22, 163, 74)]):
            drawn = [x - 120 for x in range(image.width) if image.getpixel((x, 96))[:3] == colour]
            start, end = (667 * time / total for time in piece["kernel"])
            assert start - 2 <= drawn[0] <= start + 2 and end - 2 <= drawn[-1] <= end + 2


def test_the_check_fails_on_a_write_past_a_piece():
    report = catches("18", "--size 256x2", "i >= count", "i > count")
    assert "pixel 263, outside a piece" in report["reason"]


def test_bad_values_are_refused():
    for options in ("--frames 0", "--frames 257", "--rounds 0", "--rounds 1000001"):
        refuses("18", options, options.split()[0])


def test_bench_counts_the_bytes_both_ways(api):
    report = run("18", "--bench --size 64 --frames 5 --json", api).json
    assert [row["name"] for row in report["bench"]] == [
        "film plain (in turn)",
        "film (whole frames, pageable)",
        "film (whole frames)",
        "film tuned",
        "film ceiling (both copies at once)",
    ]
    for row in report["bench"]:
        assert math.isclose(row["rate"] * row["median_ms"], 8 * 5 * 64**2 / 1e6, rel_tol=1e-6)


@pytest.mark.slow
def test_the_page_has_the_emulators_count():
    folder = copy_alone(folder_of("18"))
    compile_in(folder, command_of(folder / "cuda.cu") + " --profile", EMULATOR)
    execute([folder / "a.out"], env={"CPUCC_PROFILE_JSON": "counts.json"})
    [sectors] = {launch["load_sectors"] for launch in json.loads(Path("counts.json").read_text())}
    assert f"counts {sectors:,} sectors" in (folder / "README.md").read_text("utf-8")
