"""--output in common's window, and ./run NAME with no display."""

import io
import os
import resource
import signal
from pathlib import Path

import pytest
from PIL import Image, ImageChops

from harness import (
    FAIL,
    REFUSED,
    api_options,
    cache_value,
    execute,
    needs,
    picture,
    support,
    tool,
)
from machines import driver_that_starts_with, fake_tools, holds, write
from projects import command
from windows import display, wait_for, window_of

NO_DISPLAY = {"DISPLAY": None}
BLACK_FRAME = b"P6 200 100 255\n" + bytes(200 * 100 * 3)  # print_input's


def make_toy(api):
    """Lesson 01 as a program of one's own. Returns its third frame, as the harness checked it."""
    for name in ("Xvfb", "xauth", "pnmtopng"):
        tool(name)
    expected = picture("01", "--pattern plasma --frames 3", api).convert("RGB")
    os.remove("picture.png")
    command("new", "toy", "--from", "01")
    return expected


def is_picture(file, expected, kind="PNG"):
    with Image.open(file) as found:
        assert (found.format, found.size) == (kind, expected.size)
        return ImageChops.difference(found.convert("RGB"), expected).getbbox() is None


def test_the_last_frame_is_saved_when_the_window_closes():
    with window_of([support("print_input"), "--output", "a.ppm"], "print_input") as shown:
        shown.resize(603, 500)  # rows that are no multiple of four bytes, between black bars
        wait_for(lambda: "frame 603x302" in shown.out(), "a larger frame")
        assert not Path("a.ppm").exists()
        shown.click_close()
        assert shown.process.wait(timeout=120) == 0
    assert is_picture("a.ppm", Image.new("RGB", (603, 302)), "PPM")


def test_a_failed_write_is_an_error_and_spares_the_old_file():
    def fill_the_disk():
        signal.signal(signal.SIGXFSZ, signal.SIG_IGN)
        resource.setrlimit(resource.RLIMIT_FSIZE, (len(BLACK_FRAME) - 1,) * 2)

    old = write("a.ppm", "old")
    draw = [support("print_input"), "--frames", 2, "--output"]
    with display() as where:
        result = execute([*draw, "a.ppm"], FAIL, where, preexec_fn=fill_the_disk)
        assert result.last_line == "a.ppm: File too large"
        assert old.read_text() == "old" and os.listdir() == ["a.ppm"]
        assert "No such file" in execute([*draw, "gone/a.ppm"], FAIL, where).last_line
        execute([*draw, "a.ppm"], env=where)
        assert old.read_bytes() == BLACK_FRAME and os.listdir() == ["a.ppm"]
        with open("film", "wb") as film:
            result = execute([*draw, "-"], FAIL, where, stdout=film, preexec_fn=fill_the_disk)
        assert result.last_line == "-: File too large"


@pytest.mark.slow
def test_run_saves_a_png_in_the_callers_folder_with_no_display(api):
    expected = make_toy(api)
    write("my pictures/a b.PNG", "old").chmod(0o640)
    options = [*api_options(api), "--frames=3", "--output", "my pictures/a b.PNG"]
    result = command("toy", *options, env=NO_DISPLAY)
    assert result.last_line == f"run: saved {Path('my pictures/a b.PNG').resolve()}"
    [saved] = Path("my pictures").iterdir()
    assert is_picture(saved, expected) and saved.stat().st_mode & 0o777 == 0o640
    assert os.listdir("my work") == ["toy"]


@pytest.mark.slow
def test_run_streams_every_frame_or_saves_one_unasked():
    expected = make_toy("opencl")
    with open("film", "wb") as film:
        words = ["toy", "--api", "opencl", "--frames", 3, "--output", "-"]
        command(*words, env=NO_DISPLAY, stdout=film)
    film = Path("film").read_bytes()
    size = len(b"P6 500 500 255\n") + 500 * 500 * 3
    first, second, third = (film[at : at + size] for at in range(0, len(film), size))
    assert first != second != third and is_picture(io.BytesIO(third), expected, "PPM")

    with display() as where:  # it has no such screen, so the display does not open
        result = command("toy", "--api", "opencl", env={"DISPLAY": where["DISPLAY"] + ".7"})
    saved = Path("my work/toy/opencl.png").resolve()
    assert result.last_line == f"run: saved {saved}"
    assert is_picture(saved, Image.open(io.BytesIO(first)))


@pytest.mark.slow
def test_run_spares_the_old_file_whatever_fails():
    make_toy("opencl")
    old = write("out/a.png", "old")
    draw = ["toy", "--api", "opencl", "--frames", 1, "--output"]
    for name, code, cause in [
        ("a.jpg", REFUSED, "takes FILE.png"),
        ("", REFUSED, "takes FILE.png"),
        ("gone/a.png", FAIL, "there is no folder"),
    ]:
        result = command(*draw, name, expect=code)
        assert cause in result.last_line and "run: cc " not in result.err

    env = {**NO_DISPLAY, **fake_tools({"pnmtopng": "echo half; exit 1"})}
    assert "cannot write" in command(*draw, old, expect=FAIL, env=env).last_line
    write("my work/toy/kernel.cl", "kernel void another_name(void) {}")
    holds(command(*draw, old, expect=FAIL, env=NO_DISPLAY).err, "CL_INVALID_KERNEL_NAME")
    assert old.read_text() == "old" and os.listdir("out") == ["a.png"]


@pytest.mark.slow
def test_the_emulator_draws_where_the_gpu_cannot_share():
    needs("emulator")
    tool(cache_value("CMAKE_CUDA_COMPILER") or "nvcc")
    expected = make_toy("opencl")
    env = {**driver_that_starts_with(0), **NO_DISPLAY}  # it starts, and no more
    result = command("toy", "--api", "cuda", "--frames", 3, "--output", "a.png", env=env)
    holds(result.err, "the GPU cannot share", "run: cpucc ")
    assert is_picture("a.png", expected)
