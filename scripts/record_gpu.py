#!/usr/bin/env python3
"""Records what a real NVIDIA card makes of tests/conformance/, which the emulator is held to.

Writes each program's output, and the card's name. Only if `traffic` is named does it run ncu, to
count that program's loads and stores.

Use a card that nothing else needs: OpenGL may stop working on it. See docs/emulator.md.
"""

from __future__ import annotations

import argparse
import csv
import json
import subprocess
import sys
import tempfile
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

PROGRAMS = Path(__file__).resolve().parents[1] / "tests/conformance"
OPTIONS = {"maths": ["--extended-lambda"], "opengl": ["-lEGL", "-lOpenGL"]}
METRICS = {
    "load_requests": "l1tex__t_requests_pipe_lsu_mem_global_op_ld.sum",
    "load_sectors": "l1tex__t_sectors_pipe_lsu_mem_global_op_ld.sum",
    "store_requests": "l1tex__t_requests_pipe_lsu_mem_global_op_st.sum",
    "store_sectors": "l1tex__t_sectors_pipe_lsu_mem_global_op_st.sum",
}
# The card's own counter of bank conflicts also counts stalls, and so varies from run to run.
WAVEFRONTS, FEWEST_WAVEFRONTS = "memory_l1_wavefronts_shared", "memory_l1_wavefronts_shared_ideal"


def output(*command: str | Path) -> str:
    return subprocess.run(command, check=True, stdout=subprocess.PIPE, text=True).stdout


def traffic(program: Path) -> str:
    metrics = ",".join([*METRICS.values(), WAVEFRONTS, FEWEST_WAVEFRONTS])
    options = ["--csv", "--page=raw", "--print-units=base", "--clock-control=none"]
    lines = output("ncu", *options, "--metrics", metrics, program).splitlines()
    _units, *rows = csv.DictReader(line for line in lines if line.startswith('"'))

    def launch(row: dict[str, str]) -> str:
        def count(metric: str) -> int:
            return int(row[metric].replace(",", ""))

        counts = {key: count(metric) for key, metric in METRICS.items()}
        counts["bank_conflicts"] = count(WAVEFRONTS) - count(FEWEST_WAVEFRONTS)
        return json.dumps({"kernel": row["Kernel Name"].partition("(")[0], **counts})

    return "[\n" + ",\n".join(map(launch, rows)) + "\n]\n"


def card() -> str:
    gpu = output("nvidia-smi", "--id=0", "--query-gpu=name,driver_version", "--format=csv,noheader")
    name, driver = gpu.strip().split(", ")
    toolkit = output("nvcc", "--version").partition(", V")[2].split()[0]
    return f"{name}, driver {driver}, CUDA Toolkit {toolkit}\n"


def record(name: str, folder: Path) -> bool:
    """Says whether it worked. A program that fails leaves its old record."""
    source = PROGRAMS / f"{name}.cu"
    with tempfile.TemporaryDirectory() as scratch:
        program = Path(scratch, name)
        try:
            output("nvcc", "-arch=native", source, "-o", program, *OPTIONS.get(name, []))
            if name == "traffic":
                (folder / "traffic.json").write_text(traffic(program))
            else:
                (folder / f"{name}.txt").write_text(output(program))
        except subprocess.CalledProcessError as error:
            print(f"{error.stdout[-500:]}{name}: {error}", file=sys.stderr)
            return False
    return True


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--into", type=Path, default=PROGRAMS / "recorded", metavar="FOLDER")
    parser.add_argument("names", nargs="*", metavar="PROGRAM", help="default: all but traffic")
    arguments = parser.parse_args()
    known = {source.stem for source in PROGRAMS.glob("*.cu")}
    folder, names = arguments.into, set(arguments.names) or known - {"traffic"}
    if names - known:
        parser.error(f"the programs are {', '.join(sorted(known))}")
    folder.mkdir(parents=True, exist_ok=True)
    try:
        (folder / "card.txt").write_text(card())
    except (OSError, subprocess.CalledProcessError) as error:
        sys.exit(f"This needs an NVIDIA card and the CUDA Toolkit: {error}")
    with ThreadPoolExecutor() as pool:
        worked = list(pool.map(lambda name: record(name, folder), names - {"traffic"}))
    if "traffic" in names:  # last, and alone
        worked.append(record("traffic", folder))
    return 0 if all(worked) else 1


if __name__ == "__main__":
    sys.exit(main())
