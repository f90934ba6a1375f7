"""Sharing is absent only where the harness's own attempt is declined. Elsewhere it must work."""

import itertools
import shutil
from pathlib import Path

import pytest

from harness import (
    BUILD,
    FAIL,
    PASS,
    ROOT,
    Skip,
    cache_value,
    execute,
    needs,
    not_emulated,
    preloading,
    program,
    run,
    small_runs,
    support,
    tool,
)
from machines import doctor, holds, sharing_machine
from programs import folder_of
from projects import QUICKLY
from windows import display

OWN_OBJECTS = 2  # the harness's attempt shares a texture and a buffer


def one_frame(lesson, context="headless"):
    return [*small_runs(lesson)[0], f"--{context}", "--frames", "1", "--json"]


def contexts_that_share(findings, api):
    shared = findings.names("ok")
    return [context for context in ("headless", "window") if f"sharing {api} {context}" in shared]


def test_a_lesson_shares_if_it_can_and_fails_if_its_own_call_is_wrong(gl_lesson):
    machine = sharing_machine()
    assert machine.run(gl_lesson, one_frame(gl_lesson), "opencl").json["transfer"] == "shared"

    machine.set(MOCK_SHARING_WRONG_AFTER=OWN_OBJECTS)
    result = machine.run(gl_lesson, one_frame(gl_lesson), "opencl", expect=FAIL)
    holds(result.json["reason"], "clCreateFromGL", "CL_INVALID_GL_OBJECT")
    assert "copying" not in result.err and "mistake in the program" in result.json["hint"]


def test_sharing_is_absent_if_either_of_the_harnesss_objects_is_declined():
    machine = sharing_machine()
    for taken, call in enumerate(["clCreateFromGLTexture", "clCreateFromGLBuffer"]):
        report = (
            machine.set(MOCK_SHARING_WRONG_AFTER=taken).run("01", one_frame("01"), "opencl").json
        )
        assert report["transfer"] == "copy" and call in report["transfer_reason"]


REFUSALS = {
    "context": "clCreateContext",
    "queue": "clCreateCommandQueue",
    "acquire": "clEnqueueAcquireGLObjects",
}


@pytest.mark.parametrize("step", REFUSALS)
def test_the_harness_copies_if_the_driver_offers_to_share_and_refuses(step):
    machine = sharing_machine().set(MOCK_SHARING_REFUSES=step)
    machine.set(LD_PRELOAD=f"libmock_sharing.so {support('libmock_gpu.so').name}")
    with display() as where:
        result = machine.set(**where).run("01", one_frame("01", "window"), "opencl")
    assert result.json["transfer"] == "copy" and REFUSALS[step] in result.json["transfer_reason"]
    assert "offers to share and then refuses" in result.err and "PRIME" not in result.err
    findings = machine.set(DISPLAY=None).doctor(expect=PASS)
    findings.says("sharing opencl headless", "absent", REFUSALS[step], "then refuses")


def whole_program(lesson, machine, expect=PASS):
    """Returns what it says of sharing and of failed calls, and the frame that it shows."""
    preload = f"libmock_sharing.so {support('libsave_frame.so').name}"
    built = BUILD / "programs" / f"{folder_of(lesson).name}_opencl"
    Path("frame.ppm").write_bytes(b"")
    err = execute([built, "--frames", 1], expect, {**machine.env, "LD_PRELOAD": preload}).err
    said = [line for line in err.splitlines() if "share" in line or "failed" in line]
    return said, Path("frame.ppm").read_bytes()


@pytest.mark.slow
@pytest.mark.parametrize("lesson", ["01", "04", "08", "09", "10", "12", "13", "14"])
def test_a_whole_program_shares_and_shows_the_same_if_the_driver_refuses(lesson):
    with display() as where:
        machine = sharing_machine().set(**where)
        [line], shared = whole_program(lesson, machine)
        assert line.startswith("It shares")
        said, _ = whole_program(lesson, machine.set(MOCK_SHARING_WRONG_AFTER=0), expect=FAIL)
        holds(said[-1], "clCreateFromGL", "CL_INVALID_GL_OBJECT")  # so it did share
        for step in ["context", "queue"] if lesson == "01" else ["context"]:
            [call, line], copied = whole_program(lesson, machine.set(MOCK_SHARING_REFUSES=step))
            holds(call, REFUSALS[step], "CL_INVALID_OPERATION")
            holds(line, "It cannot share", "then refuses")
            assert copied == shared != b""


@pytest.mark.slow
def test_a_switch_forces_the_copy_for_a_driver_that_fails_later():
    with display() as where:
        machine = sharing_machine().set(MOCK_SHARING_WRONG_AFTER=0, **where)
        said, _ = whole_program("01", machine.set(GPU_SAMPLES_OPENCL_COPY=0), expect=FAIL)
        holds("\n".join(said), "GPU_SAMPLES_OPENCL_COPY=1", "clCreateFromGLTexture")
        [line], frame = whole_program("01", machine.set(GPU_SAMPLES_OPENCL_COPY=1))
    assert frame and line == "It cannot share with OpenGL: GPU_SAMPLES_OPENCL_COPY is set"
    result = machine.set(MOCK_SHARING_WRONG_AFTER=None).run("01", one_frame("01"), "opencl")
    assert result.json["transfer"] == "copy" and "unset GPU_SAMPLES_OPENCL_COPY" in result.err


@pytest.mark.parametrize("launch", ["1", "30"])
def test_the_harness_ends_after_a_fault_without_closing_its_window(launch):
    """The first launch comes before the window's loop, and the other inside it."""
    env = {**preloading("libmock_stuck_context.so"), "MOCK_FAULT_AT": launch}
    with display() as where:
        options = "--size 9 --window --frames 99 --json"
        result = run("01", options, "opencl", expect=FAIL, env={**env, **where})
    holds(result.json["reason"], "clEnqueueNDRangeKernel", "CL_OUT_OF_RESOURCES")


@pytest.mark.slow
def test_the_harness_gives_its_verdict_if_the_clean_up_after_a_fault_is_stuck():
    env = {**preloading("libmock_stuck_context.so"), "MOCK_FAULT_AT": 1, "MOCK_STUCK_RELEASE": 1}
    result = run("01", one_frame("01"), "opencl", expect=FAIL, env=env, timeout=100)
    assert result.json["reason"] in result.last_line and "clEnqueueNDRange" in result.last_line


def test_a_whole_program_ends_after_a_fault_in_its_init():
    """Lesson 14 launches a kernel there."""
    env = {**preloading("libmock_stuck_context.so"), "MOCK_FAULT_AT": 1}
    with display() as where:
        built = BUILD / "programs/14_layers_and_cubes_opencl"
        holds(execute([built], FAIL, {**env, **where}).err, "CL_OUT_OF_RESOURCES")


def test_the_doctor_makes_the_round_trip():
    machine = sharing_machine()
    with display() as where:
        findings = machine.set(**where).doctor(expect=PASS)
    assert contexts_that_share(findings, "opencl") == ["headless", "window"]
    findings = machine.set(DISPLAY=None, MOCK_SHARING_OTHER_GPU=1).doctor(expect=PASS)
    findings.says("sharing opencl headless", "absent", "CL_INVALID_GL_SHAREGROUP_REFERENCE_KHR")


def test_the_window_outlives_a_thread_that_the_driver_leaves_behind():
    preload = f"{support('libmock_late_thread.so').name} libmock_sharing.so"
    with display() as where:
        machine = sharing_machine().set(LD_PRELOAD=preload, **where)
        result = machine.run("01", one_frame("01", "window"), "opencl")
    assert result.json["transfer"] == "shared" and "the late thread has ended" in result.err


# The rest use this machine's own drivers.


@pytest.mark.slow
@not_emulated
def test_every_lesson_shares_where_the_doctor_does(api):
    lessons = (BUILD / "tests/cli/gl_lesson.txt").read_text().replace(";", " ").split()
    with display() as where:
        contexts = contexts_that_share(doctor(env=where), api)
        if not contexts:
            raise Skip(f"{api} does not share with OpenGL here")
        assert lessons
        for context in contexts:
            for lesson in lessons:
                report = run(lesson, one_frame(lesson, context), api, env=where).json
                assert (report["context"], report["transfer"]) == (context, "shared"), lesson


def tree_with_wrong_names():
    """A copy of the source, in which 01 and the canvas each share a texture that is not there."""
    tree = Path("broken").resolve()
    for part in ("chLib", "common", "emulator", "harness", "samples", "scripts"):
        shutil.copytree(ROOT / part, tree / part)
    for file, old in [
        ("samples/01_gl_surface_texture/cuda.cu", "texture, GL_TEXTURE_2D,"),
        ("samples/01_gl_surface_texture/opencl.c", "texture, &status"),
        ("common/canvas.h", "texture, GL_TEXTURE_2D,"),
        ("common/canvas.h", "texture, &status"),
    ]:
        text = (tree / file).read_text()
        assert text.count(old) == 1
        (tree / file).write_text(text.replace(old, old.replace("texture,", "texture + 77,")))
    return tree


@pytest.mark.slow
def test_a_wrong_name_in_a_lesson_or_in_the_canvas_fails():
    """In each API and context that shares, or else on the emulator and through the mock."""
    needs("opengl")
    calls = {"cuda": "cudaGraphicsGLRegisterImage", "opencl": "clCreateFromGLTexture"}
    lessons = [program(number).name for number in ("01", "08", "14")]
    tree = tree_with_wrong_names()
    with display() as where:
        findings = doctor(env=where)
        cases = [
            (api, c, "bin", where) for api in calls for c in contexts_that_share(findings, api)
        ]
        on_gpu = bool(contexts_that_share(findings, "cuda"))
        emulated = not on_gpu and cache_value("GPU_SAMPLES_HAVE_EMULATOR") == "1"
        if emulated:
            cases.append(("cuda", "headless", "lib/cpucc/emulate", {}))
        if not contexts_that_share(findings, "opencl"):
            cases.append(("opencl", "headless", "bin", sharing_machine().env))

        nvcc = cache_value("CMAKE_CUDA_COMPILER")
        settings = [
            "-DFOLDERS=" + ";".join(str(tree / "samples" / lesson) for lesson in lessons),
            f"-DCMAKE_CUDA_COMPILER={nvcc}" if on_gpu else "-DGPU_SAMPLES_CUDA=OFF",
            f"-DGPU_SAMPLES_EMULATOR={'ON' if emulated else 'OFF'}",
            *QUICKLY,
        ]
        execute([tool("cmake"), "-S", tree / "scripts/exercise_project", "-B", "build", *settings])
        execute(["cmake", "--build", "build", "-j4"])
        for (api, context, folder, env), lesson in itertools.product(cases, lessons):
            command = [f"build/{folder}/{lesson}", "--api", api, *one_frame(lesson, context)]
            holds(execute(command, FAIL, env).json["reason"], f"{calls[api]} failed")
