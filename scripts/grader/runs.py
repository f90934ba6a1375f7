"""Runs a built answer, on a device or under a checker, and reads what came of it."""

from __future__ import annotations

import ctypes
import json
import re
import signal
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from pathlib import Path

from processes import Ended, execute

# Oclgrind and llvmpipe may each load an LLVM of their own, and two in one process crash.
NO_LLVM = {"GALLIUM_DRIVER": "softpipe", "DRAW_USE_LLVM": "0"}
NO_FENCES = {"GPU_SAMPLES_NO_FENCES": "1"}  # a checker sees a stray read too, if it hits no fence
# The optimizer would remove some stray reads, and a variable that nothing has set would be 0.
OCLGRIND_BUILD = "-cl-opt-disable -ftrivial-auto-var-init=pattern -Wuninitialized"


@dataclass
class Run:
    outcome: str  # pass, fail, mistake, slow, timeout, skip, or broken if the device did not open
    reason: str
    device: str
    ended: Ended


def run(
    program: Path,
    options: Sequence[str],
    seconds: float,
    under: Sequence[str | Path] = (),
    env: dict[str, str] | None = None,
    cwd: Path | None = None,
    has_seen_enough: Callable[[], bool] = lambda: False,
) -> Run:
    mark = program.with_name("main-returned")  # see exercise_project/witness.c
    mark.unlink(missing_ok=True)
    env = {"OMP_WAIT_POLICY": "passive", "GPU_SAMPLES_WITNESS": str(mark), **(env or {})}
    env["CUDA_CACHE_DISABLE"] = "1"  # NVIDIA's OpenCL gives no warnings for a kernel in its cache
    no_window = ["env", "-u", "DISPLAY"]  # a window would wait to be closed
    ended = execute([*no_window, *under, program, *options], seconds, env, cwd, has_seen_enough)

    device = re.search(r"(?m)^device: \w+ \d+, (.*) \(\w+\)$", ended.err)
    last_line = ended.err.partition("\nMemory traffic of ")[0].rstrip().rpartition("\n")[2]
    line = re.match(rf"(PASS|FAIL|SKIP|REFUSED) {re.escape(program.name)}\b.*?: (.*)", last_line)
    word, reason = line.groups() if line else ("", "")
    if ended.code is None:
        outcome = "timeout"
        reason = f"it was stopped at the time limit of {seconds:g} seconds. Does a loop never end?"
    elif (ended.code, word) == (0, "PASS") and (
        mark.exists() or "GPU_SAMPLES_NO_EXTRA_CASES" in env
    ):
        outcome = "pass"
    elif (ended.code, word) == (77, "SKIP"):
        outcome = "skip"
    elif word in ("FAIL", "REFUSED"):
        outcome = "fail" if device else "broken"
    elif ended.code < 0:
        outcome, reason = "fail", f"it crashed: {signal.strsignal(-ended.code)}"
    else:
        outcome, reason = "fail", "it ended before the harness had checked its result"
    return Run(outcome, reason, device[1] if device else "", ended)


def under_emulator(program: Path, options: Sequence[str], seconds: float) -> Run:
    result = run(program, options, seconds, env={**NO_FENCES, "CUDA_VISIBLE_DEVICES": "0"})
    mistake = re.search(r"(?m)^.*: error: .*", result.ended.err)
    if mistake and result.outcome != "pass":
        result.outcome, result.reason = "mistake", mistake[0]
    return result


def under_profiler(program: Path, options: Sequence[str], seconds: float, most: str) -> Run:
    """Fails if the job's launches together pass a limit of `most`, which holds words KEY=NUMBER."""
    file = program.with_name("profile.json")
    env = {"CPUCC_PROFILE_JSON": str(file), "GPU_SAMPLES_NO_EXTRA_CASES": "1"}
    result = run(program, options, seconds, env={**env, "CUDA_VISIBLE_DEVICES": "0"})
    if result.outcome != "pass":
        return result

    launches, excess = json.loads(file.read_text()), []
    for key, limit in (word.split("=") for word in most.split()):
        if (count := sum(launch[key] for launch in launches)) > int(limit):
            excess.append(f"{count} {key.replace('_', ' ')} where {limit} would do")
    if excess:
        result.outcome, result.reason = "slow", f"it is right but slow: {', and '.join(excess)}"
    return result


def under_oclgrind(program: Path, options: Sequence[str], seconds: float, job_only: bool) -> Run:
    """Its exit code says nothing of what it found, and it goes on after a mistake."""
    log = program.with_name("oclgrind.log")
    log.write_text("")
    # Work-items that all write one value race too.
    words = ["oclgrind", "--data-races", "--uniform-writes", "--build-options", OCLGRIND_BUILD]
    words += ["--num-threads", "1", "--max-errors", "1", "--log", str(log)]

    def report() -> str:
        return log.read_text(errors="replace").strip()

    env = {**NO_LLVM, **NO_FENCES, **({"GPU_SAMPLES_NO_EXTRA_CASES": "1"} if job_only else {})}
    result = run(program, options, seconds, words, env, log.parent, lambda: bool(report()))
    if report():
        result.outcome, result.reason = "mistake", in_plain_words(report())
    return result


def in_plain_words(report: str) -> str:
    """Oclgrind's report, in the form of the emulator's."""
    what = report.splitlines()[0]
    kernel = re.search(r"Kernel: (\w+)", report)
    items = [f"work-item {place}" for place in re.findall(r"Global(\(.*?\))", report)]
    found = re.findall(r"At line (\d+).* of (.*):", report)
    lines = [f"{Path(file).name}:{line}" for line, file in found] or ["kernel.cl"]

    race = re.match(r"(\w+)-write data race at (\w+) memory", what)
    stray = re.match(r"Invalid (read|write) of size (\d+) at (\w+) memory address (\w+)", what)
    if race and len(items) == 2:
        what = f"a race in {race[2]} memory with {items[1]}, at {lines[-1]}: "
        what += "both write one place" if race[1] == "Write" else "one reads what the other writes"
        what += ", and either may come first on a GPU. Give each work-item a place of its own, or "
        what += "use an atomic or a barrier"
    elif stray:
        offset = ctypes.c_int32(int(stray[4], 16)).value  # the bits above number the buffer
        what = f"out of bounds: it {'read' if stray[1] == 'read' else 'wrote'} element "
        what += f"{offset // int(stray[2])} of an array or image in {stray[3]} memory, which is "
        what += "before the start" if offset < 0 else "past the end"
    who = ", ".join([f"in kernel {kernel[1]}" if kernel else "in Oclgrind", *items[:1]])
    return f"{lines[0]}: error: {who}: {what}"
