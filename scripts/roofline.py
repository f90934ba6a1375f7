"""Draws lesson 17's roofline from the measurements. performance.py calls it."""

from __future__ import annotations

from math import log10
from typing import Any

Runs = dict[str, dict[str, Any]]

# The rectangle of results that shares its loads. For each step along the depth, a kernel asks for
# w + h floats and makes w * h products.
TILES = {"plain": (1, 1), "tiles": (16, 16), "registers": (64, 64), "tuned": (128, 256)}
FLOPS_IN_A_STEP = 8  # of lesson 04: four instructions, each counted as a fused multiply-add
LEFT, RIGHT, TOP, BOTTOM = 80, 740, 40, 320


def rate(runs: Runs, run: str, words: str) -> float:
    """That of the first row with those words in its name, or 0 if it is not measured."""
    rows = runs.get(f"{run} --api cuda", {}).get("bench", [])
    return next((float(row["rate"]) for row in rows if words in row["name"]), 0)


def x_of(intensity: float) -> int:
    return round(LEFT + (RIGHT - LEFT) * (log10(intensity) + 1) / 3)  # from 0.1 to 100


def y_of(gflops: float) -> int:
    return round(BOTTOM - (BOTTOM - TOP) * (log10(gflops) - 2) / 3)  # from 100 to 100,000


def text(x: int, y: int, words: str, anchor: str = "middle") -> str:
    return f'<text x="{x}" y="{y}" text-anchor="{anchor}">{words}</text>'


def axes(device: str) -> list[str]:
    parts = [text(12, 22, f"GFLOP/s on an {device}", "start")]
    for intensity in (0.1, 1, 10, 100):
        parts.append(f'<path d="M{x_of(intensity)} {TOP}V{BOTTOM}" stroke="#e5e7eb"/>')
        parts.append(text(x_of(intensity), BOTTOM + 18, f"{intensity:g}"))
    for gflops in (100, 1000, 10000, 100000):
        parts.append(f'<path d="M{LEFT} {y_of(gflops)}H{RIGHT}" stroke="#e5e7eb"/>')
        parts.append(text(LEFT - 8, y_of(gflops) + 4, f"{gflops:,}", "end"))
    return [*parts, text((LEFT + RIGHT) // 2, BOTTOM + 40, "arithmetic intensity: FLOPs a byte")]


def draw(runs: Runs) -> str:
    memory = rate(runs, "03", "ceiling")
    arithmetic = FLOPS_IN_A_STEP * rate(runs, "04", "seahorse ceiling")
    roof = f"M{LEFT} {y_of(0.1 * memory)}L{x_of(arithmetic / memory)} {y_of(arithmetic)}H{RIGHT}"
    parts = [
        '<svg xmlns="http://www.w3.org/2000/svg" width="768" height="372" '
        'font-family="sans-serif" font-size="13" fill="#1f2937">',
        '<rect width="100%" height="100%" fill="white"/>',
        *axes(runs["03 --api cuda"]["device"]),
        f'<path d="{roof}" fill="none" stroke="#1f6fb5" stroke-width="3"/>',
        text(x_of(2), y_of(2 * memory) - 10, f"memory: {memory:,.0f} GB/s", "end"),
        text(RIGHT, y_of(arithmetic) - 8, f"arithmetic: {arithmetic:,.0f} GFLOP/s", "end"),
    ]
    for name, (w, h) in TILES.items():
        intensity = 2 * w * h / (4 * (w + h))
        x, top = x_of(intensity), y_of(min(arithmetic, memory * intensity))
        parts.append(f'<path d="M{x} {top}V{BOTTOM - 40}" stroke="#666" stroke-dasharray="4 3"/>')
        parts += [text(x, BOTTOM - 25, name), text(x, BOTTOM - 8, f"{intensity:.2g}")]
        if measured := rate(runs, "17", name):
            parts.append(f'<circle cx="{x}" cy="{y_of(measured)}" r="5" fill="#ea580c"/>')
            parts.append(text(x + 8, y_of(measured) + 16, f"{measured:,.0f}", "start"))
    return "\n".join([*parts, "</svg>\n"])
