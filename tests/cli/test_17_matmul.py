import importlib
import json
import math
import re
from pathlib import Path

import pytest

from harness import EMULATOR, ROOT, catches, needs, only_cuda, refuses, run
from programs import folder_of, prints
from projects import command

SMALL = ["--size 21x13 --depth 9 --kernel tiles"]  # the extra cases reach the other kernels
KERNELS = ["plain", "tiles", "registers", "tuned"]


def test_the_whole_program_prints_the_times_table(api):
    rows = [line.split() for line in prints("17", api).splitlines()]
    assert rows == [[name, "128", "256", "384", "...", "16384"] for name in KERNELS[:3]]


def test_thin_products_and_each_reason_for_single_loads(api):
    for size, depth in [("1x1", 1), ("259x1", 3), ("1x259", 300), ("130x256", 16)]:
        run("17", f"--size {size} --depth {depth}", api)
    for depth in (4, 16, 18):
        run("17", f"--size 128x256 --depth {depth}", api)


@pytest.mark.slow
@only_cuda
def test_a_height_past_the_grid_limit(api):
    run("17", "--size 2x1048577 --depth 3 --kernel plain", api)


@pytest.mark.slow
def test_a_device_with_small_groups_gets_small_tiles():
    result = run("17", "--json", "opencl", env={"POCL_MAX_WORK_GROUP_SIZE": 32})
    assert ('after "registers"' in result.err) == ("pthread" in result.json["device"])


@pytest.mark.slow
def test_a_default_run_sees_a_wrong_sum_in_a_kernel_that_it_did_not_ask_for():
    report = catches("17", "", "sum += a_tile", "sum -= a_tile")
    assert "the tiles kernel" in report["reason"]


def test_bad_values_are_refused():
    refuses("17", "--depth 0", "--depth")
    refuses("17", "--depth 1000001", "--depth", "1000000")
    refuses("17", "--size 900000x1 --depth 900000", "--depth", "limit", api="opencl")


def test_bench_counts_two_flops_for_each_product(api):
    rows = run("17", "--bench --size 40x30 --depth 20 --json", api).json["bench"]
    names = ["multiply plain", "multiply (tiles)", "multiply (registers)", "multiply tuned"]
    assert [row["name"] for row in rows] in (names, [*names, "multiply ceiling (cuBLAS)"])
    for row in rows:
        assert math.isclose(row["rate"] * row["median_ms"], 2 * 40 * 30 * 20 / 1e6, rel_tol=1e-6)


@pytest.mark.slow
def test_the_page_has_the_emulators_counts():
    needs(EMULATOR)
    page = (folder_of("17") / "README.md").read_text("utf-8")
    env = {"CPUCC_PROFILE_JSON": Path("counts.json").resolve(), "GPU_SAMPLES_NO_EXTRA_CASES": 1}
    for kernel in KERNELS:
        size = "128x256" if kernel == "tuned" else "128"
        table = command("17", "--profile", "--size", size, "--kernel", kernel, env=env).err
        [counts] = json.loads(Path("counts.json").read_text())
        shared = sum(map(int, re.findall(r"(?m)^ +(\d+) +\d+  [^\d\s].*\.cu:", table)))
        row = f"| `multiply_{kernel}` | {counts['load_requests']:,} | {counts['load_sectors']:,} |"
        if kernel == "tuned":
            assert f"loads {counts['load_sectors']:,} sectors" in page
            assert counts["bank_conflicts"] == 0
        else:
            assert f"{row} {shared:,} |" in page


def test_the_roofline_has_a_point_for_each_measured_kernel(monkeypatch):
    monkeypatch.syspath_prepend(ROOT / "scripts")
    roofline = importlib.import_module("roofline")
    runs = importlib.import_module("performance").runs_of("gpu")
    runs.pop("17 --api cuda", None)
    assert "<circle" not in roofline.draw(runs)
    runs["17 --api cuda"] = {"bench": [{"name": "multiply (tiles)", "rate": 1000}]}
    points = re.findall(r'<circle cx="(\d+)" cy="(\d+)"', roofline.draw(runs))
    assert points == [(str(roofline.x_of(4)), str(roofline.y_of(1000)))]
