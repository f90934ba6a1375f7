#!/usr/bin/env python3
"""Measures the figures of docs/performance.md, and writes its tables and chart from them.

performance.py measure BIN_DIR [--cpu] > docs/performance/gpu.jsonl
performance.py draw [--check]
"""

from __future__ import annotations

import argparse
import json
import re
import subprocess
import sys
from dataclasses import dataclass, replace
from html import escape
from pathlib import Path
from typing import Any

import roofline

DOCS = Path(__file__).resolve().parents[1] / "docs"
Row = dict[str, Any]
API_NAMES = {"cuda": "CUDA", "opencl": "OpenCL"}


@dataclass(frozen=True)
class Figure:
    """The rows that one --bench prints for `work`, and the target of its best row."""

    label: str
    command: str  # the sample's number, then its options
    work: str
    api: str
    key: str = "of_ceiling"
    target: float | None = None
    machine: str = "gpu"
    tuned: str = ""  # what is in the brackets of its tuned row, if `work` has several
    has_tuned: bool = True  # False where the tuned row is the plain kernel again

    @property
    def run(self) -> str:
        return f"{self.command} --api {self.api}"


def both(label: str, command: str, work: str, key: str, target: float | None) -> list[Figure]:
    return [Figure(label, command, work, api, key, target) for api in API_NAMES]


def fills() -> list[Figure]:
    figures = []
    for name in ("r8", "r16", "rgba8", "r32f", "rg32f", "rgba32f"):
        command = "02" if name == "rg32f" else f"02 --format {name} --readout 256"
        for api in API_NAMES:
            target = 0.97 if api == "cuda" or name == "rgba32f" else None
            has_tuned = api == "cuda" or name in ("rg32f", "rgba32f")
            label = f"02 fill {name}"
            figures.append(Figure(label, command, "fill", api, target=target, has_tuned=has_tuned))
    return figures


MEMORY = [
    *fills(),
    *both("02 readout", "02", "readout", "of_ceiling", 0.92),
    *both("03 1000³", "03", "add one", "of_ceiling", 0.97),
    *both(
        "03 odd width and offset",
        "03 --size 999x1000x1000 --offset 3,1,1",
        "add one",
        "of_ceiling",
        0.90,
    ),
    *both("06 linear, 8192²", "06", "linear", "of_ceiling", 0.8),
    *both("07 1024³", "07 --kernel fused", "step", "of_ceiling", 0.92),
    *both("11 noise", "11", "noise", "of_ceiling", 0.97),
    *both("11 flat", "11", "flat", "of_ceiling", 0.97),
    *both("11 smooth", "11", "smooth", "of_ceiling", 0.97),
    *both("13 a chain, 16384²", "13", "build", "of_ceiling", 0.85),
    *both("15 16384²", "15", "transpose", "of_ceiling", 0.95),
    *both("16 sum of 2²⁸", "16", "sum", "of_ceiling", None),
    *both("16 scan of 2²⁸", "16", "scan", "of_ceiling", None),
]
ARITHMETIC = [
    *both("04 seahorse, 4096²", "04", "seahorse", "over_plain", 3),
    *both("04 whole set, 4096²", "04", "whole set", "over_plain", 9),
    *both("04 800×600, double", "04", "800x600 double", "rate", 15600),
    Figure("04 seahorse, 512², on a CPU", "04", "seahorse", "opencl", "over_plain", 12, "cpu"),
    *both("06 cubic, 8192²", "06", "cubic", "over_plain", 2),
    Figure("07 fused, 1024³", "07 --kernel fused", "fused steps", "cuda", "rate", 850),
    Figure("07 fused, 1024³", "07 --kernel fused", "fused steps", "opencl", "rate", 750),
    *both("17 8192³", "17", "multiply", "over_plain", None),
]
UNTUNED = [
    *both("08 ray march, 1920×1080", "08 --window", "samples", "of_ceiling", 0.6),
    *both("14 panorama to cube", "14", "cube", "of_ceiling", None),
    *both("14 mirror ball", "14", "ball", "of_ceiling", None),
]
FRAMES = [
    Figure("01 frame, 3840×2160", "01 --window", "frame", "cuda", "median_ms", 0.37),
    Figure("01 frame, 3840×2160", "01 --window", "frame", "opencl", "median_ms", 0.58),
    *both("01 frame and draw", "01 --window", "drawn frame", "median_ms", None),
    *both("09 fill, 2048² vertices", "09 --window", "fill", "median_ms", None),
    *both("09 fill and draw", "09 --window", "frame", "median_ms", None),
    *both("10 edges, 3840×2160", "10 --window", "edges", "median_ms", None),
    *both("10 frame and draw", "10 --window", "drawn frame", "median_ms", None),
    *(
        Figure(f"12 NV12 by {route}", "12 --window", "drawn frame", api, "median_ms", tuned=route)
        for route in ("surface", "copy", "pbo")
        for api in API_NAMES
    ),
]
VULKAN = both("19 frame, 3840×2160", "19", "frame", "extra_ms", 0.5)
BESIDE_LIBRARIES = [
    *both("15 and `cublasSgeam`", "15", "transpose", "of_library", 1),
    *both("16 sum and CUB's", "16", "sum", "of_library", 0.97),
    Figure("16 scan and CUB's", "16", "scan", "cuda", "of_library", 0.85),
    Figure("16 scan and CUB's", "16", "scan", "opencl"),
    Figure("17 and `cublasSgemm`", "17", "multiply", "cuda", "of_library", 0.92),
    Figure("17 and `cublasSgemm`", "17", "multiply", "opencl", "of_library", 0.85),
]
STREAMS = [
    Figure("18 32 frames of 3840×2160", "18", "film", "cuda", target=0.90),
    Figure("18 32 frames of 3840×2160", "18", "film", "opencl", target=0.80),
]
FIGURES = MEMORY + ARITHMETIC + BESIDE_LIBRARIES + UNTUNED + FRAMES + VULKAN + STREAMS

# For each work, the row of its CUDA run that one of NVIDIA's libraries did.
LIBRARY_ROWS = {
    "transpose": "transpose (cublasSgeam)",
    "sum": "sum (CUB)",
    "scan": "scan (CUB)",
    "multiply": "ceiling",
}

# Each table stands under its heading. A column shows a role's row, or a ratio of the best row.
KERNELS = {"Plain": "plain", "Tuned": "tuned", "Ceiling": "ceiling"}
TABLES = {
    "Kernels that memory bounds": (MEMORY, {**KERNELS, "Of ceiling": "of_ceiling"}),
    "Kernels that arithmetic or fetches bound": (ARITHMETIC, {**KERNELS, "× plain": "over_plain"}),
    "Beside cuBLAS and CUB": (BESIDE_LIBRARIES, {"Library": "library", "× library": "of_library"}),
    "Kernels that are not tuned": (
        UNTUNED,
        {"Rate": "best", "Ceiling": "ceiling", "Of ceiling": "of_ceiling"},
    ),
    "Frames that reach OpenGL": (
        FRAMES,
        {"Copied": "plain", "Shared": "tuned", "With no transfer": "ceiling"},
    ),
    "Frames that reach Vulkan": (
        VULKAN,
        {
            "Copied": "plain",
            "Shared": "tuned",
            "Vulkan alone": "ceiling",
            "Kernel alone": "frame (kernel alone)",
            "Cost of sharing": "extra_ms",
        },
    ),
    "Copies that overlap a kernel": (STREAMS, {**KERNELS, "Of ceiling": "of_ceiling"}),
}


def measure(programs: Path, machine: str, only: str) -> int:
    failed = 0
    for run in dict.fromkeys(f.run for f in FIGURES if f.machine == machine):
        if not re.search(only, run):
            continue
        number, *options = run.split()
        command = [str(next(programs.glob(f"{number}_*"))), "--bench", "--json", *options]
        done = subprocess.run(command, stdout=subprocess.PIPE, text=True)
        if done.returncode == 0:
            report = json.loads(done.stdout)
            print(
                json.dumps({"run": run, "device": report["device"], "bench": report["bench"]}),
                flush=True,
            )
        else:
            failed = 1
    return failed


def runs_of(machine: str) -> dict[str, Row]:
    lines = (DOCS / "performance" / f"{machine}.jsonl").read_text().splitlines()
    return {report["run"]: report for report in map(json.loads, lines)}


def rows_of(figure: Figure) -> dict[str, Row]:
    """By role, or else by name. "best" is the tuned row, or else the first."""
    rows: dict[str, Row] = {}
    for row in runs_of(figure.machine)[figure.run]["bench"]:
        match = re.fullmatch(rf"{figure.work}(?: (plain|tuned|ceiling))?( \(.*\))?", row["name"])
        if match and (match[1] != "tuned" or figure.tuned in row["name"]):
            rows[match[1] or row["name"]] = row
    if not figure.has_tuned:
        del rows["tuned"]
    if figure.work == "fused steps":  # 07's third kernel, which has no role in its own table
        rows["tuned"] = rows.pop(figure.work)
    rows["best"] = rows.get("tuned") or next(iter(rows.values()))
    if figure.key == "extra_ms":
        alone_ms = rows["ceiling"]["median_ms"] + rows["frame (kernel alone)"]["median_ms"]
        rows["best"]["extra_ms"] = rows["best"]["median_ms"] - alone_ms
    if name := LIBRARY_ROWS.get(figure.work):
        in_cuda = replace(figure, api="cuda")
        rows["library"] = rows.pop(name) if figure == in_cuda else rows_of(in_cuda)["library"]
        rows["best"]["of_library"] = rows["best"]["rate"] / rows["library"]["rate"]
    return rows


def amount(row: Row | None) -> str:
    if not row:
        return ""
    if row["unit"] == "frames/s":
        return f"{row['median_ms']:.3g} ms"
    return f"{row['rate']:.{0 if row['rate'] >= 100 else 2}f} {row['unit']}"


def cell(rows: dict[str, Row], column: str) -> str:
    if column in ("of_ceiling", "of_library", "over_plain"):
        ratio = rows["best"].get(column)
        return f"{ratio:.{2 if column == 'over_plain' else 3}f}" if ratio else ""
    if column == "extra_ms":
        return f"{rows['best'][column]:.2f} ms"
    return amount(rows.get(column))


def target(figure: Figure, best: Row) -> str:
    if figure.target is None:
        return ""
    less = figure.key.endswith("_ms")
    met = best[figure.key] <= figure.target if less else best[figure.key] >= figure.target
    unit = " ms" if less else {"over_plain": "×", "rate": f" {best['unit']}"}.get(figure.key, "")
    return f"{'≤' if less else '≥'} {figure.target:g}{unit}" + ("" if met else ", **missed**")


def markdown(head: list[str], lines: list[list[str]]) -> str:
    first, *rest = ("| " + " | ".join(cells) + " |" for cells in (head, *lines))
    return "\n".join([first, "|---" * len(head) + "|", *rest])


def table(figures: list[Figure], columns: dict[str, str]) -> str:
    lines = []
    for figure in figures:
        rows = rows_of(figure)
        cells = [cell(rows, column) for column in columns.values()]
        lines.append([figure.label, API_NAMES[figure.api], *cells, target(figure, rows["best"])])
    return markdown(["Work", "API", *columns, "Target"], lines)


def other_ways() -> str:
    """The rows that have no role."""
    lines = []
    for figure in MEMORY + ARITHMETIC + STREAMS:
        rows = rows_of(figure)
        for name in sorted(rows.keys() - {"best", "library", *KERNELS.values()}):
            way = name.partition("(")[2].rstrip(")")
            lines.append([figure.label, API_NAMES[figure.api], way, amount(rows[name])])
    return markdown(["Work", "API", "Way", "Rate"], lines)


def chart() -> str:
    """A bar for each kernel that memory bounds: its share of the ceiling."""
    left, scale, top, pitch = 250, 380, 44, 18
    bars = [(figure, rows_of(figure)) for figure in MEMORY if figure.target]
    most = max(rows["tuned"]["of_ceiling"] for _, rows in bars)
    width, bottom = left + round(scale * max(most, 1)) + 50, top + pitch * len(bars)
    parts = [
        f'<svg xmlns="http://www.w3.org/2000/svg" width="{width}" height="{bottom + 12}" '
        'font-family="sans-serif" font-size="12">',
        '<rect width="100%" height="100%" fill="white"/>',
    ]
    colors = {"plain": "#9aa7b3", "tuned": "#1f6fb5"}
    for i, (role, color) in enumerate(colors.items()):
        parts.append(f'<rect x="{left + 70 * i}" y="18" width="12" height="12" fill="{color}"/>')
        parts.append(f'<text x="{left + 70 * i + 17}" y="28">{role}</text>')
    for i, (figure, rows) in enumerate(bars):
        y, label = top + pitch * i, escape(f"{figure.label}, {API_NAMES[figure.api]}")
        parts.append(f'<text x="{left - 8}" y="{y + 11}" text-anchor="end">{label}</text>')
        for role, offset, height in (("tuned", 0, 9), ("plain", 9, 5)):
            size = f'width="{scale * rows[role]["of_ceiling"]:.1f}" height="{height}"'
            parts.append(f'<rect x="{left}" y="{y + offset}" {size} fill="{colors[role]}"/>')
        share = rows["tuned"]["of_ceiling"]
        parts.append(f'<text x="{width - 8}" y="{y + 11}" text-anchor="end">{share:.2f}</text>')
    parts.append(f'<path d="M{left + scale} 34V{bottom}" stroke="#222" stroke-dasharray="4 3"/>')
    parts.append(f'<text x="{left + scale}" y="28" text-anchor="middle">the ceiling</text>')
    return "\n".join([*parts, "</svg>\n"])


def draw(check: bool) -> int:
    page = DOCS / "performance.md"
    text = page.read_text("utf-8")
    tables = {heading: table(*contents) for heading, contents in TABLES.items()}
    for heading, new in {**tables, "Other ways, to compare with": other_ways()}.items():
        start = text.index("| Work | API |", text.index(f"### {heading}\n"))
        text = text[:start] + new + text[text.index("\n\n", start) :]
    stale = 0
    for path, content in (
        (page, text),
        (DOCS / "performance/chart.svg", chart()),
        (DOCS / "performance/roofline.svg", roofline.draw(runs_of("gpu"))),
    ):
        if not check:
            path.write_text(content, "utf-8")
        elif path.read_text("utf-8") != content:
            print(f"{path} is not what the measurements give", file=sys.stderr)
            stale = 1
    return stale


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    commands = parser.add_subparsers(dest="command", required=True)
    measuring = commands.add_parser("measure", help="run the benchmarks, and print JSON Lines")
    measuring.add_argument("programs", type=Path, help="the build's bin folder")
    measuring.add_argument(
        "--cpu", action="store_true", help="the figures for a machine with no GPU"
    )
    measuring.add_argument("--only", default="", help="a regular expression for the runs wanted")
    drawing = commands.add_parser("draw", help="write the tables and the chart")
    drawing.add_argument("--check", action="store_true", help="only say whether they are current")
    options = parser.parse_args()
    if options.command == "draw":
        return draw(options.check)
    return measure(options.programs, "cpu" if options.cpu else "gpu", options.only)


if __name__ == "__main__":
    sys.exit(main())
