import json
import os
import re
import subprocess
import time
from pathlib import Path

import pytest

from harness import (
    EMULATOR,
    FAIL,
    SKIP,
    Skip,
    api_options,
    catches,
    environment,
    execute,
    needs,
    not_emulated,
    picture,
    program,
    refuses,
    run,
    without_sanitizers,
)
from machines import NO_VULKAN_DRIVER, Machine, holds, sharing_with_vulkan, write
from programs import build, command_of, compile_in, copy_alone, folder_of
from projects import build_folders

SMALL = ["--size 37x21 --frames 3", "--size 1 --frames 2 --transfer copy"]
OWN_IMPORTS = 2  # the harness's trial imports a buffer and a semaphore


def saved_by_program(folder, env=None):
    from PIL import Image

    out = execute(["./a.out"], cwd=folder, env=env).out
    with Image.open(folder / "trails.ppm") as image:
        return out, image.tobytes()


def test_the_whole_program_saves_the_checked_picture(api):
    expected = picture("19", "", api).convert("RGB").tobytes()
    shares = run("19", f"{SMALL[0]} --json", api).json["transfer"] == "shared"
    out, saved = saved_by_program(build("19", api))
    assert saved == expected
    assert ("shares the image" if shares else "copying through the host") in out


@pytest.mark.slow
def test_the_whole_program_names_what_it_lacks(api):
    folder = build("19", api)
    assert "mesa-vulkan-drivers" in execute(["./a.out"], FAIL, NO_VULKAN_DRIVER, cwd=folder).err
    (folder / "trails.ppm").symlink_to("/dev/full")
    assert "trails.ppm: No space left" in execute(["./a.out"], FAIL, cwd=folder).err


def test_two_frames_of_one_pixel_by_hand():
    """The last square, (255, 75, 240), covers it. The sky there is (0, 32, 64)."""
    assert picture("19", "--size 1 --frames 2").getpixel((0, 0)) == (239, 72, 229, 255)


def test_auto_says_what_it_did_and_shared_never_copies(api):
    result = run("19", f"{SMALL[0]} --json", api)
    copied = result.json["transfer"] == "copy"
    assert result.json["vulkan_device"] and result.json["frames"] == 3
    assert copied == ("transfer_reason" in result.json) == ("copying through" in result.err)
    assert copied != result.last_line.endswith("shared with Vulkan")
    assert copied or api is not EMULATOR
    report = run("19", f"{SMALL[0]} --transfer shared --json", api, expect=SKIP * copied).json
    assert report.get("transfer") == (None if copied else "shared")


@not_emulated
def test_shares_at_odd_sizes(api):
    for size in ("1", "1x300", "300x1", "131x67", "1031x1033"):
        run("19", f"--size {size} --transfer shared", api, may_skip=True)


def test_no_driver_is_a_skip_that_names_the_package(api):
    run("03", "", api)
    report = run("19", "--json", api, expect=SKIP, env=NO_VULKAN_DRIVER).json
    assert "Vulkan" in report["reason"] and "mesa-vulkan-drivers" in report["hint"]


def test_the_check_fails_on_a_wrong_kernel():
    catches("19", SMALL[0], "160 * y / size.y", "160 * y / size.x")
    # The size is of whole groups, so the wrong bound writes only into the extra case's fence.
    report = catches("19", "--size 16 --frames 1", "x >= size.x ||", "x > size.x ||")
    assert "outside the image" in report["reason"]


def test_bad_values_are_refused():
    for options in ("--frames 0", "--transfer fast"):
        refuses("19", options, options.split()[0])


def test_bench_has_each_api_alone(api):
    report = run("19", "--bench --size 64x33 --json", api).json
    assert [row["name"] for row in report["bench"]] == [
        "frame plain (copy)",
        *["frame tuned (shared)"] * (report["transfer"] == "shared"),
        "frame ceiling (Vulkan alone)",
        "frame (kernel alone)",
    ]


def test_a_declined_trial_is_absent_and_a_failed_import_is_broken():
    machine = sharing_with_vulkan()
    assert machine.run("19", "--size 37x21 --bench --json", "opencl").json["transfer"] == "shared"
    machine.doctor().says("sharing opencl vulkan", "ok", "words went from Vulkan")

    for taken, call in enumerate(["clCreateBuffer", "clCreateSemaphore"]):
        machine.set(MOCK_VULKAN_IMPORTS=taken)
        report = machine.run("19", f"{SMALL[0]} --json", "opencl").json
        assert report["transfer"] == "copy" and call in report["transfer_reason"]
    machine.doctor().says("sharing opencl vulkan", "absent", "clCreateSemaphore")

    for taken, call in enumerate(["clCreateImage", "clCreateSemaphore"], OWN_IMPORTS):
        machine.set(MOCK_VULKAN_IMPORTS=taken)
        result = machine.run("19", f"{SMALL[0]} --json", "opencl", expect=FAIL)
        assert call in result.json["reason"] and "copying" not in result.err


@pytest.mark.slow
def test_the_whole_program_shares_with_the_mock():
    machine = sharing_with_vulkan()
    expected = picture("19", "", "opencl", env=machine.env).convert("RGB").tobytes()
    folder = copy_alone(folder_of("19"))
    compile_in(folder, command_of(folder / "opencl.c"), "opencl")
    out, saved = saved_by_program(folder, machine.env)
    assert "shares the image" in out and saved == expected


@pytest.mark.slow
def test_the_whole_program_ends_if_a_signal_never_comes():
    machine = sharing_with_vulkan()
    folder = copy_alone(folder_of("19"))
    source = folder / "opencl.c"
    source.write_text(source.read_text().replace("cl(EnqueueSignal", "if (0) cl(EnqueueSignal"))
    compile_in(folder, command_of(source), "opencl")
    assert "VK_TIMEOUT" in execute(["./a.out"], FAIL, machine.env, cwd=folder).err
    assert not (folder / "trails.ppm").exists()


def assert_each_fails(api, file, mistakes, env=None):
    copies = []
    for number, (old, new, _) in enumerate(mistakes):
        copies.append(Path(f"wrong{number}"))
        execute(["cp", "-R", folder_of("19"), copies[-1]])
        text = (copies[-1] / file).read_text("utf-8")
        assert old in text
        (copies[-1] / file).write_text(text.replace(old, new), "utf-8")
    programs = build_folders(copies, api, "-DGPU_SAMPLES_OPENGL=OFF")
    for copy, (_, _, reason) in zip(copies, mistakes):
        result = execute([programs / copy.name, "--api", api, "--json"], FAIL, env)
        assert reason in result.json["reason"] and "copying" not in result.err


@pytest.mark.slow
def test_a_wrong_sharing_call_fails_in_opencl():
    mistakes = [
        ("{CL_EXTERNAL_MEMORY_HANDLE_OPAQUE_FD_KHR", "{CL_SEMAPHORE_TYPE_KHR", "clCreateImage"),
        ("cl_khr_device_uuid", "cl_khr_device_id", "did not find it by its UUID"),
        ("1, &shared->opencl_drawn,", "1, &shared->opencl_faded,", "clEnqueueWaitSemaphores"),
        ("cl(EnqueueAcquire", "if (0) cl(EnqueueAcquire", "the pixel that Vulkan read"),
        ("cl(Flush(", "cl(RetainCommandQueue(", "VK_TIMEOUT"),
    ]
    assert_each_fails("opencl", "opencl.c", mistakes, sharing_with_vulkan().env)


@pytest.mark.slow
def test_a_wrong_sharing_call_fails_in_cuda():
    run("19", f"{SMALL[0]} --transfer shared", "cuda", may_skip=True)
    mistakes = [
        ("vulkan->image_memory_bytes", "4 * count2(vulkan->size)", "GetMappedMipmappedArray"),
        ("sizeof uuid->bytes", "4", "did not find it by its UUID"),
    ]
    assert_each_fails("cuda", "cuda.cu", mistakes)


def test_the_validation_layers_are_silent(api):
    env = {
        "VK_INSTANCE_LAYERS": "VK_LAYER_KHRONOS_validation",
        "VK_LAYER_ENABLES": "VK_VALIDATION_FEATURE_ENABLE_SYNCHRONIZATION_VALIDATION_EXT",
        "VK_LOADER_DEBUG": "layer",
    }
    for options in ("--size 37x21 --frames 40", SMALL[1]):
        result = run("19", options, api, env=env)
        if not re.search(r"Insert\w* instance layer \W?VK_LAYER_KHRONOS_validation", result.err):
            raise Skip("vulkan-validationlayers is not installed")
        assert not re.search(r"Validation (Error|Warning|Perf)|VUID|SYNC-", result.out + result.err)


def most_held(frames, api, env):
    """The most descriptors that a run had open at any look, and its peak of memory in KiB."""
    command = [program("19"), *api_options(api), "--size", "33x17", "--frames", str(frames)]
    descriptors = kib = 0
    with subprocess.Popen(command, env=environment(env)) as process:
        while process.poll() is None:
            try:
                status = Path(f"/proc/{process.pid}/status").read_text()
                kib = int(re.search(r"VmHWM:\s+(\d+)", status)[1])
                descriptors = max(descriptors, len(os.listdir(f"/proc/{process.pid}/fd")))
            except (OSError, TypeError):  # it has just ended
                pass
            time.sleep(0.002)
    assert process.returncode == 0
    return descriptors, kib


def assert_no_leak(api, env):
    without_sanitizers()
    run("19", "--size 33x17", api, env=env)  # fills the driver's cache of kernels
    few, many = (most_held(frames, api, env) for frames in (2000, 12000))
    # A look may catch a file that a driver reads. Losing 200 bytes a frame would come to 1950 KiB.
    assert 0 < many[0] <= few[0] + 4 and 0 < many[1] < few[1] + 1950, (few, many)


@pytest.mark.slow
def test_10000_frames_leak_nothing(api):
    assert_no_leak(api, {})


@pytest.mark.slow
def test_10000_shared_frames_leak_nothing_with_the_mock():
    assert_no_leak("opencl", sharing_with_vulkan().env)


def smoke(options, expect, env):
    command = [program("gpu-smoke"), "--only", "03,19", "--api", "opencl", "--json"]
    return json.loads(execute([*command, *options.split()], expect, env).out)


def test_gpu_smoke_requires_vulkan_sharing_apart_from_opengl():
    machine = sharing_with_vulkan()
    smoke("--require vulkan,opencl-vulkan", 0, machine.env)
    for wanted in ("opencl-gl", "cuda-vulkan"):
        holds(smoke(f"--require {wanted}", FAIL, machine.env)["reason"], wanted)
    report = smoke("--require opencl-vulkan", FAIL, machine.set(LD_PRELOAD=None).env)
    holds(report["reason"], "OpenCL and Vulkan sharing", "cl_khr_external_memory_opaque_fd")


def test_a_machine_with_no_vulkan_driver_passes():
    machine = Machine().with_pocl()
    needs("vulkan")
    machine.doctor(expect=0).says("vulkan device", "absent", "mesa-vulkan-drivers")
    assert [row["status"] for row in smoke("", 0, machine.env)["results"]] == ["pass", "skip"]
    holds(smoke("--require vulkan", FAIL, machine.env)["hint"], "mesa-vulkan-drivers")


@pytest.mark.slow
def test_a_toolchain_with_no_vulkan_passes():
    machine = Machine().with_pocl()
    program("19")
    options = "--require toolchain --programs 03,19"
    holds(smoke(options, 0, machine.env)["results"][-1]["reason"], "linked", "Vulkan 1.3")
    write("hide/vulkan/vulkan.h", '#include "absent/vulkan/vulkan.h"\n')
    report = smoke(options, 0, machine.set(CPATH=Path("hide").resolve()).env)
    holds(report["results"][-1]["reason"], "Vulkan's headers")


def test_no_other_program_needs_the_loader():
    lesson = program("19")
    for file in lesson.parent.iterdir():
        linked = execute(["readelf", "-d", file], expect=None).out
        assert ("libvulkan" in linked) == (file == lesson)
    machine = Machine().with_pocl()
    write(machine.root / "lib/libvulkan.so.1")  # an empty file hides the real one
    machine.doctor(expect=0).says("vulkan device", "absent", "libvulkan.so.1", "libvulkan1")
    assert [row["status"] for row in smoke("", 0, machine.env)["results"]] == ["pass", "skip"]
