"""Stages a machine in the test's folder: its /dev and /sys, its drivers and their vendor files."""

import os
from pathlib import Path

from harness import (
    BUILD,
    FAIL,
    PASS,
    SKIP,
    Skip,
    execute,
    needs,
    program,
    run,
    support,
    words,
)

NVIDIA, AMD, INTEL, ASPEED = "0x10de", "0x1002", "0x8086", "0x1a03"
CODES = {"pass": PASS, "fail": FAIL, "skip": SKIP}
NVIDIA_NODES = ["dev/nvidiactl", "dev/nvidia0"]
NO_VULKAN_DRIVER = {"VK_DRIVER_FILES": "/nonexistent", "VK_ICD_FILENAMES": "/nonexistent"}


def write(path, text=""):
    path = Path(path).resolve()
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_text(text)
    return path


def shell_script(path, body):
    path = write(path, f"#!/bin/sh\n{body}\n")
    path.chmod(0o755)
    return path


def fake_tools(bodies):
    """Writes a shell script for each name, and returns an environment that finds them first."""
    for name, body in bodies.items():
        shell_script(f"bin/{name}", body)
    return {"PATH": f"{Path('bin').resolve()}:{os.environ['PATH']}"}


def installed(pattern):
    found = sorted(Path("/").glob(pattern))
    if not found:
        raise Skip(f"there is no /{pattern}")
    return found[0]


class Machine:
    """It starts with no GPU, no NVIDIA library, no Vulkan driver, PoCL and Mesa's OpenGL,
    whatever the real one has."""

    def __init__(self, name="machine", card=None, files=(), wsl=False):
        self.root = Path(name).resolve()
        for file in files:
            write(self.root / file)
        if card:
            write(self.root / "sys/bus/pci/devices/0000:01:00.0/class", "0x030200\n")
            write(self.root / "sys/bus/pci/devices/0000:01:00.0/vendor", f"{card}\n")
        if wsl:
            write(self.root / "proc/sys/kernel/osrelease", "5.15.167.4-microsoft-standard-WSL2\n")

        # An empty file does not load, and hides the real library behind it.
        for library in ("cuda.so.1", "nvidia-opencl.so.1", "EGL_nvidia.so.0", "GLX_nvidia.so.0"):
            write(self.root / f"lib/lib{library}")
        self.vendors = self.root / "vendors"
        self.vendors.mkdir()
        for pocl in Path("/etc/OpenCL/vendors").glob("pocl*.icd"):
            write(self.vendors / "pocl.icd", pocl.read_text())
        libraries = [self.root / "lib", BUILD / "support", os.environ.get("LD_LIBRARY_PATH")]
        self.env = {
            "GPU_SAMPLES_SYSROOT": self.root,
            "LD_LIBRARY_PATH": ":".join(map(str, filter(None, libraries))),
            "OCL_ICD_VENDORS": self.vendors,
            "OCL_ICD_FILENAMES": None,
            "CUDA_VISIBLE_DEVICES": None,
            "__EGL_VENDOR_LIBRARY_FILENAMES": "/usr/share/glvnd/egl_vendor.d/50_mesa.json",
            "__GLX_VENDOR_LIBRARY_NAME": "mesa",
            **NO_VULKAN_DRIVER,
        }

    def set(self, **variables):
        self.env.update(variables)
        return self

    def library(self, name, target=None):
        """Makes a library load."""
        (self.root / "lib" / name).unlink()
        (self.root / "lib" / name).symlink_to(target or support("libmock_icd.so"))
        return self

    def cuda_driver(self, does):
        needs("cuda")
        return self.library("libcuda.so.1", support("libmock_cuda.so")).set(MOCK_CUDA=does)

    def opencl_driver(self, does):
        write(self.vendors / "mock.icd", f"{support('libmock_icd.so')}\n")
        return self.set(MOCK_ICD=does)

    def with_pocl(self):
        needs("opencl")
        installed("etc/OpenCL/vendors/pocl*.icd")
        return self

    def without_pocl(self):
        (self.vendors / "pocl.icd").unlink(missing_ok=True)
        return self

    def with_mesa(self):
        needs("opengl")
        installed("usr/share/glvnd/egl_vendor.d/50_mesa.json")
        return self

    def with_lavapipe(self):
        needs("vulkan")
        driver = installed("usr/share/vulkan/icd.d/lvp_icd*.json")
        return self.set(VK_DRIVER_FILES=driver, VK_ICD_FILENAMES=driver)

    def without_mesa(self):
        return self.set(__EGL_VENDOR_LIBRARY_FILENAMES="")

    def run(self, name, options="", api=None, **more):
        return run(name, options, api, env=self.env, **more)

    def doctor(self, options="", **more):
        return doctor(options, env=self.env, **more)


def sharing_machine():
    """PoCL and Mesa, which share through a mock."""
    return Machine().with_pocl().with_mesa().set(LD_PRELOAD=support("libmock_sharing.so").name)


class Findings:
    """The doctor's JSON object. findings["cuda driver"] is one check."""

    def __init__(self, result):
        self.result, self.report = result, result.json
        self.checks = {f"{c['layer']} {c['name']}": c for c in self.report["checks"]}
        assert len(self.checks) == len(self.report["checks"]), "two checks have one name"

    def __getitem__(self, name):
        return self.checks[name]

    def names(self, status):
        return [name for name, check in self.checks.items() if check["status"] == status]

    def says(self, name, status, *mentions):
        """Asserts a check's status, and that its detail or hint holds each of `mentions`."""
        check = self[name]
        assert check["status"] == status, check
        holds(f"{check['detail']}\n{check.get('hint', '')}", *mentions)


def holds(text, *mentions):
    for mention in mentions:
        assert mention in text, f"no {mention!r} in: {text}"


def doctor(options="", expect=None, under=(), **more):
    """Runs the doctor, and asserts that its exit code follows from its checks."""
    result = execute([*under, program("00_doctor"), "--json", *words(options)], expect, **more)
    findings = Findings(result)
    computes = any(" kernel " in name for name in findings.names("ok"))
    status = "fail" if findings.names("broken") else "pass" if computes else "skip"
    assert (findings.report["status"], result.code) == (status, CODES[status])
    return findings


def sharing_with_vulkan():
    """PoCL and lavapipe, which share through a mock."""
    machine = Machine().with_pocl().with_lavapipe()
    return machine.set(LD_PRELOAD=support("libmock_vulkan.so").name)


def driver_that_starts_with(code):
    """The environment of a machine whose CUDA driver starts with that error, or with 0."""
    machine = Machine(f"machine {code}").library("libcuda.so.1", support("libmock_cuda.so"))
    return machine.set(MOCK_CUDA=code).env
