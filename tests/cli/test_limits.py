"""The far ends: memory, time in a window, and other people's locales."""

import itertools
import os
import re
import resource
import tempfile
from pathlib import Path

import pytest

from harness import REFUSED, Skip, execute, features, run, small_runs, tool, without_sanitizers
from machines import Machine
from windows import wait_for, window


def under_2_gib(name, options, **more):
    """On PoCL and Mesa alone: a GPU's driver needs far more address space than this."""
    machine = Machine(tempfile.mkdtemp(dir=".")).with_pocl()
    if "opengl" in features(name):
        machine.with_mesa()
    if "vulkan" in name:
        machine.with_lavapipe()

    def cap():
        resource.setrlimit(resource.RLIMIT_AS, (2 << 30, 2 << 30))

    # Every thread reserves address space too, so a machine with many cores needs fewer.
    env = dict.fromkeys(["POCL_MAX_PTHREAD_COUNT", "LP_NUM_THREADS", "OMP_NUM_THREADS"], "2")
    return machine.set(**env).run(name, options, "opencl", preexec_fn=cap, **more)


@pytest.mark.slow
def test_under_a_memory_cap_too_much_is_refused_with_the_amount(lesson):
    without_sanitizers()
    usage = run(lesson, "--help").out
    if "--size WxH" not in usage:
        assert under_2_gib(lesson, "").last_line.startswith("PASS")
        return
    larger = {"06": "8192x16384", "11": "16384", "15": "16384", "19": "16384x8192"}
    size = "800" if "--size WxHxD" in usage else larger.get(lesson[:2], "8192")
    more = ["--format", "rgba32f"] if lesson.startswith("02") else []
    result = under_2_gib(lesson, ["--size", size, *more], expect=REFUSED)
    needed, limit = re.search(
        r"needs ([\d.]+) GiB .* limit is ([\d.]+) GiB", result.last_line
    ).groups()
    assert float(limit) < min(2, float(needed))
    under_2_gib(lesson, small_runs(lesson)[0])


@pytest.mark.slow
def test_sizes_up_to_the_memory_cap_never_crash():
    without_sanitizers()
    codes = {
        under_2_gib("03", f"--size 1024x1024x{depth}", expect=None).code
        for depth in (16, 64, 90, 110, 160)
    }
    assert codes == {0, REFUSED}


@pytest.mark.slow
def test_a_window_does_not_grow_over_10000_frames(api):
    without_sanitizers()
    os.environ["__GL_SYNC_TO_VBLANK"] = "0"
    widths = itertools.cycle([80, 131, 97, 64])
    with window(
        "01", "--size 48 --pattern plasma --window --frames 2000000000 --json", api
    ) as shown:

        def frame():
            return int(re.search(r"frame (\d+)", shown.title())[1])

        def least_kib_in_1000_frames():
            """The least, since NVIDIA's driver maps and unmaps 1024 KiB as it draws."""
            goal, resident = frame() + 1000, []

            def resize_and_measure():
                shown.resize(next(widths), 64)
                status = Path(f"/proc/{shown.process.pid}/status").read_text()
                resident.append(int(re.search(r"VmRSS:\s+(\d+)", status)[1]))
                return frame() >= goal

            wait_for(resize_and_measure, f"frame {goal}")
            return min(resident)

        least = [least_kib_in_1000_frames() for _ in range(14)]
        shown.key("q")
        shown.passes()
    early, late = least[3], least[13]
    # Losing one OpenCL event or kernel object a frame, some 300 bytes, would come to 3000 KiB.
    assert late - early < 1024, (early, late)


@pytest.mark.slow
def test_decimal_commas_change_nothing():
    Path("locales").mkdir()
    if not Path("/usr/share/i18n/locales/de_DE").exists():
        raise Skip("the package locales is not installed")
    execute([tool("localedef"), "-i", "de_DE", "-f", "ISO-8859-1", "locales/de_DE"])
    german = {"LOCPATH": Path("locales").resolve(), "LC_ALL": "de_DE"}
    assert execute(["printf", "%.1f", "1"], env=german).out == "1,0"

    options = "--size 4 --value 0.5,1.5 --step 0.75,0.25"
    assert run("02", options, env=german).out == run("02", options).out
    assert run("02", options, env=german).out.startswith("(0.5, 1.5) ")
    assert run("03", "--bench --size 8 --json", env=german).json["bench"][0]["median_ms"] > 0
