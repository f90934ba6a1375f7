"""The doctor's report, and how it outlives the drivers that it tries."""

import os
import re
import signal
import subprocess
from pathlib import Path

import pytest

from harness import FAIL, PASS, ROOT, SKIP, Skip, environment, needs, program, refuses, run, support
from machines import Machine, doctor, holds, write
from windows import display, wait_for

LAYERS = ["build", "cuda", "opencl", "opengl", "vulkan", "sharing"]


def test_a_healthy_pocl_machine_passes():
    machine = Machine().with_pocl().with_mesa()
    with display() as where:
        findings = machine.set(**where).doctor(expect=PASS)
    for name in ("loader", "pocl.icd", "device 0", "kernel 0", "images 0"):
        findings.says(f"opencl {name}", "ok")
    for context in ("headless", "window"):
        findings.says(f"opengl {context}", "ok", "llvmpipe", "in software")
        findings.says(f"sharing opencl {context}", "absent", "cl_khr_gl_sharing", "--transfer copy")

    report = findings.report
    assert (report["schema"], report["sample"]) == (1, "00_doctor") and "reason" not in report
    assert (report["checked"], report["mismatches"]) == (64 + 3 * 32, 0)
    layers = [LAYERS.index(check["layer"]) for check in report["checks"]]
    assert layers == sorted(layers)
    for check in report["checks"]:
        assert check["detail"] and ("hint" in check) == (check["status"] != "ok")
        assert "00_doctor" not in check.get("hint", "") and "gpu" not in check["name"]


def test_the_table_has_a_hint_under_each_line_that_is_not_ok():
    result = Machine().without_pocl().without_mesa().run("00_doctor", expect=SKIP)
    lines = result.out.splitlines()
    for line, below in zip(lines, [*lines[1:], ""], strict=True):
        if not line.startswith(" "):
            status = re.fullmatch(r"\w+ +.+? +(ok|absent|broken) +\S.*", line)[1]
            assert below.lstrip().startswith("hint: ") == (status != "ok")
    assert len(lines) >= 4
    assert result.last_line.startswith("SKIP 00_doctor: there is no compute device")


def test_devices_are_numbered_as_the_samples_number_them():
    devices = doctor(env={"POCL_DEVICES": "basic pthread"}).report["devices"]
    if not devices:
        raise Skip("there is no compute device")
    for device in devices:
        options = f"--device {device['device_index']} --size 2 --json"
        report = run("03", options, device["api"], env={"POCL_DEVICES": "basic pthread"}).json
        assert device.pop("driver")
        device = {key: device[key] for key in device.keys() - {"uuid", "architecture"}}
        assert {key: report[key] for key in device} == device
        assert ("pci_bus_id" in report) == ("pci_bus_id" in device)


def test_options():
    assert run("00_doctor", "--version --json").json["features"] == []
    assert "--timeout" in run("00_doctor", "--help").out
    for value in ("0", "-1", "soon", "nan"):
        refuses("00_doctor", f"--timeout {value}", "--timeout")
    refuses("00_doctor", "--api cuda", "--api")


def test_a_full_stdout_is_a_failure():
    machine = Machine().with_pocl().without_mesa()
    for options in ("", "--json"):
        with open("/dev/full", "wb") as full:
            result = machine.run("00_doctor", options, expect=FAIL, stdout=full)
        holds(result.last_line, "cannot write to stdout: No space left")


def test_an_opencl_driver_that_dies_takes_only_its_own_line():
    for does, detail in [
        ("crash", "crashed: Segmentation fault"),
        ("exit", "ended the process, with exit code 0"),
        ("crash-at-exit", "crashed while shutting down"),
    ]:
        machine = Machine(does).with_pocl().without_mesa().opencl_driver(does)
        findings = machine.set(ASAN_OPTIONS=without_segv_handler()).doctor(expect=FAIL)
        assert findings.names("broken") == ["opencl mock.icd"]
        findings.says("opencl mock.icd", "broken", detail, "remove its vendor file")
        findings.says("opencl kernel 0 of pocl.icd", "ok")
        holds(findings.report["reason"], "mock.icd", detail)
        holds(findings.result.err, "mock driver starting")


def without_segv_handler():
    return f"{os.environ.get('ASAN_OPTIONS', '')}:handle_segv=0"


@pytest.mark.slow
def test_a_driver_that_hangs_takes_only_its_own_line():
    machine = Machine().with_pocl().without_mesa()
    machine.doctor(expect=PASS)  # fills PoCL's cache, so that only the mocks are slow
    findings = machine.opencl_driver("hang").cuda_driver("hang").doctor("--timeout 10", expect=FAIL)
    assert findings.names("broken") == ["cuda driver", "opencl mock.icd"]
    findings.says("cuda driver", "broken", "hung: no answer in 10 s", "--timeout")
    findings.says("opencl mock.icd", "broken", "hung")
    findings.says("opencl kernel 0 of pocl.icd", "ok")


def test_a_cuda_driver_that_crashes_takes_only_its_own_line():
    machine = Machine().with_pocl().without_mesa().cuda_driver("crash")
    findings = machine.set(ASAN_OPTIONS=without_segv_handler()).doctor(expect=FAIL)
    assert findings.names("broken") == ["cuda driver"]
    findings.says("cuda driver", "broken", "crashed: Segmentation fault")
    findings.says("opencl kernel 0", "ok")


def test_a_driver_with_no_device_is_absent_and_kept_quiet():
    findings = Machine().with_pocl().without_mesa().opencl_driver("empty").doctor(expect=PASS)
    findings.says("opencl mock.icd", "absent", "finds no device")
    assert "mock driver starting" not in findings.result.err


def test_each_way_of_naming_a_driver_is_read_as_the_loader_reads_it():
    machine = Machine("a [machine]").with_pocl().without_mesa()
    library = (machine.vendors / "pocl.icd").read_text().strip()
    for vendors, folder, name in [
        (machine.vendors / "pocl.icd", None, "pocl.icd"),
        ("pocl.icd", machine.vendors, "pocl.icd"),
        ("", machine.vendors, "pocl.icd"),
        (library, None, "OCL_ICD_VENDORS"),
    ]:
        findings = machine.set(OCL_ICD_VENDORS=vendors, OPENCL_VENDOR_PATH=folder).doctor()
        findings.says(f"opencl {name}", "ok", "1 device")
        findings.says("opencl kernel 0", "ok")


def test_a_wrong_result_is_broken():
    machine = Machine().with_pocl().without_mesa().set(LD_PRELOAD=support("libedit_kernel.so").name)
    for old, new, name, detail, wrong in [
        ("] *= ", "] += ", "kernel 0", "value 0: expected 1000000, found 2000", 64),
        (
            "1.0f - ",
            "",
            "images 0",
            "texel (0, 0): expected 250,213,176,139, found 5,42,79,116",
            32,
        ),
        ("] *= ", "] ?= ", "kernel 0", "CL_BUILD_PROGRAM_FAILURE", 0),
    ]:
        findings = machine.set(EDIT_FROM=old, EDIT_TO=new).doctor(expect=FAIL)
        assert findings.names("broken") == [f"opencl {name}"]
        findings.says(f"opencl {name}", "broken", detail)
        assert findings.report["mismatches"] == wrong
    holds(findings.result.err, "error")  # the compiler's log


def test_names_that_are_not_text_stay_json():
    needs("opencl")
    machine = Machine().without_pocl().without_mesa()
    write(machine.vendors / 'a"\udcff.icd', "libgone.so\n")
    machine.doctor(expect=FAIL).says('opencl a"?.icd', "broken", "libgone.so")


def living(session):
    found = []
    for stat in Path("/proc").glob("[0-9]*/stat"):
        try:
            state, _, _, member_of = stat.read_text().rpartition(")")[2].split()[:4]
        except OSError:
            continue
        if int(member_of) == session and state != "Z":
            found.append(stat.parent.name)
    return found


def test_no_probe_outlives_the_doctor():
    needs("opencl")
    env = environment(Machine().without_pocl().without_mesa().opencl_driver("hang").env)
    for how in (signal.SIGINT, signal.SIGKILL):
        process = subprocess.Popen(
            [program("00_doctor")],
            env=env,
            start_new_session=True,
            preexec_fn=lambda: signal.signal(signal.SIGINT, signal.SIG_DFL),
        )
        wait_for(lambda pid=process.pid: len(living(pid)) >= 3, "the probes")
        process.send_signal(how)
        assert process.wait() == -how
        wait_for(lambda pid=process.pid: not living(pid), "the probes to end")


def test_a_crash_is_seen_by_a_caller_that_ignores_children():
    needs("opencl")
    machine = Machine().without_pocl().without_mesa().opencl_driver("crash-at-exit")
    findings = machine.doctor(preexec_fn=lambda: signal.signal(signal.SIGCHLD, signal.SIG_IGN))
    findings.says("opencl mock.icd", "broken", "crashed")


def test_every_hint_is_on_the_troubleshooting_page():
    """Each stands there as a quotation, word for word, so that a search for it finds its entry."""
    source = (ROOT / "harness/verdict/hints.c").read_text()
    entries = re.findall(r'\[HINT_\w+\] =((?:\s*"(?:[^"\\]|\\.)*")+)', source)
    hints = {"".join(re.findall(r'"((?:[^"\\]|\\.)*)"', entry)) for entry in entries}
    names = re.findall(r"HINT_\w+,", (ROOT / "harness/verdict/hints.h").read_text())
    assert len(hints) == len(names), "a hint has no text, or shares it with another"

    page = (ROOT / "docs/troubleshooting.md").read_text()
    quoted = set(re.findall(r"^> hint: `(.*)`$", page, re.MULTILINE))
    assert quoted == hints, f"missing: {hints - quoted}; out of date: {quoted - hints}"
