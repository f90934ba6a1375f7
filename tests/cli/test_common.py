"""What docs/common.md promises of the window, and of reading and reloading kernels."""

import re
from pathlib import Path

import pytest

from harness import FAIL, REFUSED, ROOT, execute, preloading, run, slow_if_emulated, support
from programs import build
from windows import display, wait_for, window, window_of

BYTE_ORDER_MARK = "\ufeff"


def line_of(text, source):
    return source[: source.index(text)].count("\n") + 1


def events(shown):
    """Quits print_input, and returns what it printed but for its frames."""
    shown.key("q")
    assert shown.process.wait(timeout=120) == 0
    return [line for line in shown.out().splitlines() if not line.startswith("frame")]


def test_the_window_reports_buttons_the_wheel_and_keys():
    with window_of([support("print_input")], "print_input") as shown:
        wait_for(shown.out, "the first frame")
        expected = []
        for number, button in enumerate(["left", "middle", "right"], 1):
            shown.drag((10, 20), (50, 15), number)
            expected += [
                f"press {button} at 10,20",
                f"drag {button} to 50,15 by 40,-5",
                f"release {button} at 50,15",
            ]
        shown.wheel((7, 8), 1)
        shown.wheel((7, 8), -1)
        shown.key("a", "Left", "Up", "Right", "Down", "F1")
        expected += ["wheel 1 at 7,8", "wheel -1 at 7,8", "key a"]
        expected += [f"arrow {way}" for way in ("left", "up", "right", "down")]
        assert events(shown) == [*expected, "cleanup"]


def test_the_pointer_is_in_the_pictures_pixels():
    with window_of([support("print_input")], "print_input") as shown:
        shown.resize(600, 500)  # three times as large, below a bar of 100 rows
        wait_for(lambda: "frame 600x300" in shown.out(), "a larger frame")
        shown.drag((31, 161), (61, 1))
        assert events(shown) == [
            "press left at 10,20",
            "drag left to 20,-33.3333 by 10,-53.3333",
            "release left at 20,-33.3333",
            "cleanup",
        ]


@pytest.mark.parametrize("how", ["button", "destroyed"])
def test_closing_the_window_ends_a_whole_program(how):
    with window_of([support("print_input")], "print_input") as shown:
        wait_for(shown.out, "the first frame")
        shown.click_close() if how == "button" else shown.xdotool("windowclose", shown.id)
        assert shown.process.wait(timeout=120) == 0
        assert shown.out().count("cleanup") == 1 and shown.out().endswith("cleanup\n")


@slow_if_emulated
def test_destroying_the_window_ends_a_program_that_keeps_drawing(api):
    with window_of(["./a.out"], "pattern", build("01", api)) as shown:
        wait_for(lambda: len(shown.grab().getcolors(1 << 24)) > 100, "the plasma")
        shown.xdotool("windowclose", shown.id)
        assert shown.process.wait(timeout=120) == 0, shown.err()


def test_destroying_the_window_ends_a_sample(api):
    with window("01", "--size 64", api) as shown:
        shown.xdotool("windowclose", shown.id)
        shown.passes()


def test_frames_draws_that_many():
    with display() as where:
        result = execute([support("print_input"), "--frames", 3], env=where)
    assert result.out == "frame 200x100\n" * 3 + "cleanup\n"


def test_a_bad_command_line_is_refused_before_a_window_opens():
    bad = [["--frames", n] for n in ("0", "-1", "", "x", "3x", "2.5", "4294967297", "9" * 30)]
    bad += [["--output", name] for name in ("a.png", "ppm", "a.ppm/b", "", "--frames")]
    for arguments in [
        *bad,
        ["--output"],
        ["--frames"],
        ["3"],
        ["--frames", "3", "4"],
        ["--size", "3"],
    ]:
        result = execute([support("print_input"), *arguments], expect=REFUSED)
        assert "[--frames N]" in result.err and result.out == ""


@pytest.mark.slow
def test_saving_a_kernel_changes_the_picture():
    folder = build("01", "opencl")
    kernel, old = folder / "kernel.cl", "convert_int4(color)"
    source = kernel.read_text()

    with window_of(["./a.out"], "pattern", folder) as shown:

        def turns(color, at=(3, 4)):
            wait_for(lambda: shown.grab().getpixel(at) == color, color)

        shown.key("space")
        turns((0, 255, 255))
        kernel.write_text(source.replace(old, "(int4)(255, 0, 0, 255)"))
        turns((255, 0, 0))

        kernel.write_text(source.replace(old, "no_such_name"))
        wait_for(lambda: f"kernel.cl:{line_of(old, source)}:" in shown.err(), "the message")
        shown.key("space")  # the last good kernel still draws, and takes new arguments
        turns((3, 4, 0))
        kernel.unlink()  # as some editors do while they save
        shown.key("space", "space")
        turns((255, 0, 0))
        assert shown.err().count("clBuildProgram") == 1

        green = BYTE_ORDER_MARK + source.replace(old, "(int4)(0, 255, 0, 255)")
        kernel.write_bytes(green.replace("\n", "\r\n").encode())
        turns((0, 255, 0))
        shown.key("Escape")
        assert shown.process.wait(timeout=120) == 0


@pytest.mark.parametrize("folder", ["1_first_kernel", "03_pitched_3d"])
def test_a_kernel_file_that_is_odd_wrong_or_missing(folder):
    folder = build(folder, "opencl")
    kernel, old = folder / "kernel.cl", "get_global_id(0)"
    source, right = kernel.read_text(), execute(["./a.out"], cwd=folder).out

    kernel.write_bytes((BYTE_ORDER_MARK + source).replace("\n", "\r\n").encode())
    assert execute(["./a.out"], cwd=folder).out == right != ""

    kernel.write_text(source.replace(old, "no_such_name", 1))
    result = execute(["./a.out"], cwd=folder, expect=FAIL)
    place = rf"\bkernel\.cl:{line_of(old, source)}"
    if folder.name == "1_first_kernel":  # it prints the log as it comes, and its page says so
        place += f"|<kernel>:{line_of(old, source) + 1}"
    assert re.search(rf"({place}):.*no_such_name", result.err)

    kernel.unlink()
    result = execute(["./a.out"], cwd=folder, expect=FAIL)
    assert result.last_line.startswith("Cannot read kernel.cl") and result.out == ""


@pytest.mark.parametrize("file", ["kernel.cl", "tuned.cl"])
def test_a_samples_compile_error_names_the_file_and_line(file):
    source = Path(ROOT, "samples/03_pitched_3d", file).read_text()
    old = re.search(r"kernel void \w+", source)[0]
    env = {**preloading("libedit_kernel.so"), "EDIT_FROM": old, "EDIT_TO": f"no_such_name {old}"}
    result = run("03", "", "opencl", expect=FAIL, env=env)
    assert re.search(rf"\b{file}:{line_of(old, source)}:.*no_such_name", result.err)


def test_common_is_small_enough_to_read():
    assert sum(file.read_text().count("\n") for file in ROOT.glob("common/*.[ch]")) < 1100


def test_the_page_names_everything_in_the_headers():
    page = (ROOT / "docs/common.md").read_text("utf-8")
    headers = "".join(header.read_text() for header in ROOT.glob("common/*.h"))
    names = re.findall(r"^\w[^(\n]*?(\w+)\(|^} (\w+);|^typedef enum .* (\w+);", headers, re.M)
    assert len(names) > 40
    assert [name for name in map("".join, names) if not re.search(rf"\b{name}\b", page)] == []
