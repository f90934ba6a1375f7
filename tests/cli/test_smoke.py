"""gpu-smoke, on the real samples and on scripts that misbehave beside a copy of it."""

import io
import os
import pty
import re
import signal
import socket
import subprocess
from pathlib import Path
from xml.etree import ElementTree

import pytest

from fakes import (
    BREED,
    HOSTILE,
    Page,
    assert_none_left,
    calls,
    doctor,
    fake,
    results,
    says,
    script,
    smoke,
)
from harness import FAIL, PASS, REFUSED, Skip, execute, features, not_emulated, program, tool
from windows import display, wait_for


@not_emulated
@pytest.mark.slow
def test_the_real_samples_pass_and_draw(api):
    from PIL import Image

    if execute([program("03"), "--api", api], expect=None).code == 77:
        raise Skip(f"there is no {api} device")
    with display() as where:
        command = [program("gpu-smoke"), "--api", api, "--require", api, "--json", "--report", "r"]
        report = execute(command, env=where).json
    assert (report["schema"], report["host"]) == (1, socket.gethostname())
    assert report["doctor"]["sample"] == "00_doctor"

    lessons = sorted(path.name for path in program("03").parent.glob("[0-9][0-9]_*"))
    has = {name: features(name) for name in lessons if name != "00_doctor"}
    wanted = {
        (name, context)
        for name in has
        for context in (["headless", "window"] if "opengl" in has[name] else [None])
    }
    rows = report["results"]
    assert {(row["sample"], row.get("context")) for row in rows if "api" in row} == wanted
    pictures = Page("r/index.html").pictures()
    passed = {row["sample"] for row in rows if row["status"] == "pass"}
    assert len(pictures) == sum("picture" in has[name] for name in passed)
    for picture in pictures:
        Image.open(io.BytesIO(picture)).load()
    for picture in pictures[:2]:  # neither flat nor grey, which would look like a fault
        colours = Image.open(io.BytesIO(picture)).convert("RGB").getcolors(1 << 24)
        assert len(colours) > 1 and any(len(set(colour)) > 1 for _, colour in colours)
    assert os.listdir("r") == ["index.html"]


def test_rows_get_one_cuda_queue_unless_they_are_timed_or_the_user_chose():
    name = "CUDA_DEVICE_MAX_CONNECTIONS"
    fake("90_queues", f'echo "${{{name}-unset}}" > queues; say pass')
    for options, given, seen in [("", None, "1"), ("", 4, "4"), ("--bench", None, "unset")]:
        results(f"--only 90 --api cuda {options}", env={name: given})
        assert Path("queues").read_text() == f"{seen}\n"


def test_it_links_no_gpu_library():
    libraries = execute([tool("ldd"), program("gpu-smoke")]).out
    assert "libjansson" in libraries
    assert not re.search(r"lib(OpenCL|OpenGL|GL|EGL|glut|X11|cuda)", libraries)


def test_each_sample_runs_in_each_way_that_it_offers():
    fake("90_console")
    fake("91_draws", has=["opengl", "picture"])
    Path("bin/92_notes").write_text("not a program")
    Path("bin/93_folder").mkdir()
    smoke("--api opencl")
    assert calls() == ["90_console --api opencl --json", "91_draws --api opencl --headless --json"]

    listed = smoke("--only 91 --list", env={"DISPLAY": ":any"}).out.splitlines()
    assert not Path("calls").exists()
    assert listed == [
        f"91_draws --api {api} {context}"
        for api in ("cuda", "opencl")
        for context in ("--headless", "--window --frames 2")
    ]
    smoke("--only 91", env={"DISPLAY": ":any"})
    assert calls() == [f"{line} --json" for line in listed]
    rows = smoke("--only 90 --list --json").json["rows"]
    assert [row["command"] for row in rows] == ["90_console --api cuda", "90_console --api opencl"]

    for only in ["--only 90,91", "--only ' 91, console,\r'", "--only 90_Console --only draws,00"]:
        assert len(results(only)) == 4
    assert len(smoke("--only 3,90 --json").json["results"]) == 4


def test_it_finds_the_samples_through_a_link_and_names_those_missing():
    fake("90_good")
    Path("link").symlink_to("bin/gpu-smoke")
    Path("bin/03_pitched_3d").unlink()
    rows = {row["sample"]: row for row in execute(["./link", "--json"], FAIL).json["results"]}
    assert rows["90_good"]["status"] == "pass"
    assert rows["03_pitched_3d"]["status"] == "fail"
    assert "not beside gpu-smoke" in rows["03_pitched_3d"]["reason"]

    Path("bin/03_pitched_3d").write_text("unpacked without its mode")
    assert "cannot be started: Permission denied" in smoke(expect=FAIL).out


def test_bad_usage_is_refused():
    fake("90_good")
    for options, mention in [
        ("--require cuda,metal", "opencl-gl"),
        ("--require ''", "--require"),
        ("--only 90,77", "'77'"),
        ("--only ,", "at least one"),
        ("--only 00", "at least one"),
        ("--api metal", "cuda|opencl"),
        ("--timeout 0", "--timeout"),
        ("--expect-gpus 0", "--expect-gpus"),
        ("--bench --jobs 2", "one row at a time"),
        ("--report ''", "--report"),
        ("--junit --list", "needs a value"),
        ("90", "'90'"),
        ("--deadline 0", "--deadline"),
        ("--programs 77", "--programs: no sample is called '77'"),
        ("--baseline old.jsonl", "needs --summarize"),
    ]:
        result = smoke(options, REFUSED)
        assert mention in result.last_line and result.out == ""
    assert smoke("--api metal --json", REFUSED).json["status"] == "refused"
    assert not Path("calls").exists()


def test_a_row_that_misbehaves_fails_alone():
    loader = 'echo "$0: error while loading shared libraries: libX.so" >&2; exit 127'
    cases = [
        ("ulimit -c 0; say pass; kill -SEGV $$", "crashed with signal 11"),
        ("say pass; exit 1", "it said 'pass', but its exit code was 1"),
        ("say pass; exit 3", "its exit code was 3"),
        ("say skip; exit 3", "its exit code was 3"),
        ("say fail", "it said 'fail', but its exit code was 0"),
        ("say skip", "it said 'skip', but its exit code was 0"),
        ("true", "exit 0, and no result"),
        ("exit 77", "exit 77, and no result"),
        ("echo '[1]'", "unreadable output"),
        ("echo noise; say pass", "unreadable output"),
        ("say pass; say pass", "unreadable output"),
        ("say pass | head -c 30", "unreadable output"),
        ("""say pass "$(printf '"device": "\\377"')" """, "unreadable output"),
        ("yes | head -c 3000000; yes | head -c 3000000 >&2; echo end >&2", "output: end"),
        (r"printf 'a\377\000b\n' >&2; exit 1", "no result: a? b"),
        (loader, "no result: error while loading shared libraries: libX.so"),
        ("""echo '{"status": "pass", "api": "opencl"}'""", "checked nothing"),
        (says(mismatches=1), "found mismatches"),
        ("api=cuda; say pass", "used another API"),
        (says("refused", reason="too large") + "; exit 2", "too large"),
        (says("fail", reason="wrong texel") + "; exit 1", "wrong texel"),
        ("say fail; exit 1", "no reason"),
    ]
    for number, (body, _) in enumerate(cases):
        fake(f"90_case{number:02}", body)
    fake("91_wrong_context", "context=window; say pass", has=["opengl"])
    script("92_mute", "#!/bin/sh\nexit 127\n")
    fake("99_good", "cat; say pass")

    *bad, good = results("--api opencl", FAIL)
    reasons = [reason for _, reason in cases] + ["used another context", "exit 127"]
    assert len(bad) == len(reasons) and good["status"] == "pass"
    for row, reason in zip(bad, reasons):
        assert row["status"] == "fail" and reason in row["reason"], (row, reason)
        assert len(row["stderr"]) <= 4096


@pytest.mark.slow
def test_a_hang_is_killed_with_all_that_it_started():
    fake("90_hangs", f"trap '' TERM INT\n{BREED}say pass; exec sleep 600")
    fake("91_floods", "exec yes")
    fake("92_leaves_children", f"{BREED}say pass")
    rows = results("--api cuda --timeout 4 --jobs 3", FAIL)
    assert [row["status"] for row in rows] == ["fail", "fail", "pass"]
    assert "in time" in rows[0]["reason"] and "--timeout" in rows[0]["hint"]
    assert_none_left(8)


def test_a_signal_leaves_nothing_behind():
    fake("90_hangs", f"trap '' TERM INT HUP\n{BREED}exec sleep 600", has=["picture"])
    for number in (signal.SIGINT, signal.SIGTERM, signal.SIGHUP):
        Path("pids").touch()
        process = subprocess.Popen(
            ["bin/gpu-smoke", "--jobs", "2", "--report", "r"],
            preexec_fn=lambda number=number: signal.signal(number, signal.SIG_DFL),
        )
        wait_for(lambda: len(Path("pids").read_text().split()) == 8, "both rows to start")
        process.send_signal(number)
        assert process.wait(timeout=120) == -number
        assert_none_left(8)
        assert os.listdir("r") == (["index.html"] if number == signal.SIGTERM else [])
        Path("r/index.html").unlink(missing_ok=True)


def test_rows_appear_while_later_ones_run():
    fake("90_quick")
    fake("91_waits", "while [ ! -e go ]; do sleep 0.05; done; say pass")
    with open("out", "w") as out:
        process = subprocess.Popen(["bin/gpu-smoke", "--api", "cuda"], stdout=out)
    wait_for(lambda: "90_quick" in Path("out").read_text(), "the first row")
    Path("go").touch()
    assert process.wait(timeout=120) == 0


def test_a_shared_reason_is_given_once_and_a_run_of_skips_fails():
    for name in ("90_a", "91_b"):
        fake(name, says("skip", reason="no driver here", hint="get one") + "; exit 77")
    result = smoke("--only 90,91", FAIL)
    assert result.out.count("no driver here") == result.out.count("get one") == 1
    number = re.search(r"^(\[\d\]) no driver here$", result.out, re.M)[1]
    assert len(re.findall(rf"SKIP .* {re.escape(number)}$", result.out, re.M)) == 4
    assert "PASS" not in result.out and "no lesson passed" in result.last_line


def test_colour_is_for_terminals():
    fake("90_good")
    assert "\x1b" not in smoke().out
    for no_colour, coloured in [(None, True), ("1", False)]:
        ours, theirs = pty.openpty()
        smoke("--only 90", stdout=theirs, env={"NO_COLOR": no_colour})
        shown = b""
        while b" passed" not in shown:
            shown += os.read(ours, 4096)
        assert (b"\x1b[32mPASS" in shown) == coloured


def test_a_requirement_needs_a_row_that_exercised_it():
    names = {"cuda", "opencl", "opengl", "gpu", "opencl-gpu", "opengl-gpu", "cuda-gl", "opencl-gl"}
    software = {"gl_renderer": "llvmpipe", "gl_software": True, "transfer": "copy"}
    shared = {"device_type": "gpu", "gl_renderer": "G", "gl_software": False, "transfer": "shared"}
    on_gpu = {"opengl", "gpu", "opengl-gpu"}
    for api, body, met in [
        ("opencl", says(device_type="cpu"), {"opencl"}),
        ("opencl", says(device_type="cpu", **software), {"opencl", "opengl"}),
        ("cuda", says(device_type="gpu", **software), {"cuda", "gpu", "opengl"}),
        ("cuda", says(**shared), {"cuda", "cuda-gl", *on_gpu}),
        ("opencl", says(**shared), {"opencl", "opencl-gpu", "opencl-gl", *on_gpu}),
        ("cuda", says("skip", **shared) + "; exit 77", set()),
        ("cuda", says("fail", **shared) + "; exit 1", set()),
    ]:
        fake("90_x", body)
        first, *rest = sorted(names)
        result = smoke(["--api", api, "--require", first, "--require", ", ".join(rest)], FAIL)
        assert set(re.findall(r"--require ([a-z-]+):", result.last_line)) == names - met
        if met:
            smoke(["--api", api, "--require", ",".join(met)])


def test_sharing_is_required_of_every_lesson_that_draws():
    shares, copies = says(transfer="shared"), says(transfer="copy", transfer_reason="it declined")
    fake("90_shares", shares, has=["opengl"])
    fake("91_console")
    fake("92_in_a_window", f"[ $context = window ] && {shares} && exit; {copies}", has=["opengl"])
    for api in ("cuda", "opencl"):
        result = smoke(f"--require {api}-gl", FAIL)
        assert "92_in_a_window did not share: it declined" in result.last_line
        smoke(f"--require {api}-gl", env={"DISPLAY": ":any"})

    fake("92_in_a_window", says("skip", reason="no images") + "; exit 77", has=["opengl"])
    assert "92_in_a_window did not share: no images" in smoke("--require cuda-gl", FAIL).last_line
    doctor(checks=[{"layer": "sharing", "name": "cuda headless", "status": "ok"}])
    smoke("--require cuda-gl --only 91", FAIL)


def test_gpus_are_counted_by_address():
    def device(api, index, address=None):
        keys = {"device_type": "gpu", "pci_bus_id": address} if address else {"device_type": "cpu"}
        return {"api": api, "device_index": index, "device": "Twin", **keys}

    def sample(first="true"):
        fake(
            "90_x",
            f"{first}\ncase $api$device in\n"
            f"cuda0 | opencl2) {says(device_type='gpu', pci_bus_id='a')} ;;\n"
            f"cuda1 | opencl1) {says(device_type='gpu', pci_bus_id='b')} ;;\n"
            f"*) {says(device_type='cpu')} ;;\nesac",
        )

    cuda = [device("cuda", 0, "a"), device("cuda", 1, "b")]
    doctor([*cuda, device("opencl", 0), device("opencl", 1, "b"), device("opencl", 2, "a")])
    sample()
    assert "1 of 2 GPUs tested" in smoke().out
    assert "2 of 2 GPUs tested" in smoke("--all-devices").out
    assert len(results("--all-devices")) == 5
    rows = results("--expect-gpus 2")
    assert [row["device_index"] for row in rows] == [0, 1, 1, 2]
    assert "--expect-gpus 3: 2 passed" in smoke("--expect-gpus 3", FAIL).last_line

    sample("[ $api$device = cuda1 ] && kill -KILL $$")
    report = smoke("--expect-gpus 2 --only 90 --json", FAIL).json
    assert report["gpus"] == {"found": 2, "tested": 2, "passed": 1}
    assert [row["pci_bus_id"] for row in report["results"] if row["status"] == "fail"] == ["b"]
    sample("device=0")
    assert "used another device" in smoke("--all-devices", FAIL).out

    sample()
    Path("bin/00_doctor").unlink()
    assert "the doctor gave none" in smoke("--all-devices", FAIL).last_line


def test_a_broken_layer_fails_the_run_unless_its_api_is_left_out():
    fake("90_good")
    check = {"layer": "cuda", "name": "driver", "status": "broken", "detail": "old", "hint": "fix"}
    doctor(checks=[check], status="fail")
    assert "broken: cuda driver: old\n    hint: fix\n" in smoke(expect=FAIL).out
    smoke("--api cuda", FAIL)
    assert smoke("--api opencl --json").json["doctor"]["checks"] == [check]
    doctor(checks=[{**check, "layer": "sharing", "name": "cuda window"}], status="fail")
    smoke("--api cuda", FAIL)
    smoke("--api opencl")
    script("00_doctor", '#!/bin/sh\necho "$*" > told; exec sleep 600\n')
    assert "in time" in smoke("--only 90 --timeout 1 --json", FAIL).json["doctor"]["reason"]
    assert Path("told").read_text() == "--timeout 0.5 --json\n"
    script("00_doctor", "#!/bin/sh\nkill -KILL $$\n")
    assert "signal 9" in smoke("--api opencl --json", FAIL).json["doctor"]["reason"]


def test_hostile_text_stays_text():
    fake("90_passes", says(device=HOSTILE, gl_renderer=HOSTILE, transfer_reason=HOSTILE))
    noise = r"printf '<i>\033\377\n' >&2"
    fake("91_fails", f"{noise}; {says('fail', reason=HOSTILE + '?', hint=HOSTILE)}; exit 1")
    script(os.fsdecode(b"92_<u>\xff"), "#!/bin/sh\n")
    check = dict.fromkeys(["layer", "name", "status", "detail", "hint"], HOSTILE)
    doctor(checks=[check, {**check, "status": "broken"}], status="fail")

    table = smoke("--junit j.xml --report r", FAIL)
    assert not re.search("[\x00-\x09\x0b-\x1f\x7f-\x9f\ufffd]", table.out + table.err)
    line = smoke("--json --only 90", FAIL)
    assert line.out.count("\n") == 1 and line.json["results"][0]["device"] == HOSTILE

    cleaned = re.sub("[\x1b\x9b\x07\uffff]", " ", HOSTILE)
    cases = {case.get("classname"): case for case in ElementTree.parse("j.xml").iter("testcase")}
    assert cleaned in cases["90_passes"].findtext("system-out") and "92_<u>?" in cases
    assert cases["91_fails"].find("failure").get("message") == cleaned.replace("\n", " ") + "?"
    page = Page("r/index.html")
    assert not page.tags & {"script", "i", "u"} and cleaned in page.text and "<i>" in page.text


def test_junit_fails_exactly_when_the_run_does():
    fake("90_x", "[ $api = cuda ] && say skip && exit 77; say pass")
    for options, code in [("", PASS), ("--require cuda", FAIL), ("--api cuda", FAIL)]:
        smoke(f"--only 90 --junit j.xml {options}", code)
        suite = ElementTree.parse("j.xml").find("testsuite")
        for total, tag in [("tests", "testcase"), ("failures", "failure"), ("skipped", "skipped")]:
            assert int(suite.get(total)) == len(list(suite.iter(tag)))
        assert (suite.get("skipped"), suite.get("failures")) == ("1", str(code))


def test_the_report_holds_one_picture_of_each_outcome():
    draw = 'printf %s "${0##*/}$api" > "$output"\n'
    fake("90_a", f"{draw}say pass", has=["picture", "opengl"])
    fake("91_ab", f"{draw}[ $api = opencl ] && say fail && exit 1; say pass", has=["picture"])
    fake("92_none", '[ -z "$output" ] && say pass')
    result = smoke("--report 'new/a b'", FAIL, env={"DISPLAY": ":any"})
    assert f"report: {Path('new/a b/index.html').resolve()}\n" in result.out
    assert "7 passed, 1 failed" in result.out
    assert Page("new/a b/index.html").pictures() == [b"90_acuda", b"91_abcuda", b"91_abopencl"]
    assert os.listdir("new/a b") == ["index.html"]


def test_an_unwritable_output_fails():
    fake("90_good")
    Path("file").touch()
    assert "'file/r': Not a directory" in smoke("--report file/r", FAIL).last_line
    assert not Path("calls").exists()
    assert "'none/j.xml'" in smoke("--junit none/j.xml --json", FAIL).json["reason"]
    assert "'none/j.xml'" in smoke("--junit none/j.xml --require gpu", FAIL).err
    with open("/dev/full", "w") as full:
        for options in ["", "--json", "--list"]:
            assert "stdout" in smoke(options, FAIL, stdout=full).last_line


def test_bench_runs_one_row_at_a_time_and_collects_the_ratios():
    timings = [
        {"name": "fill plain", "rate": 1000, "unit": "GB/s", "over_plain": 1, "of_ceiling": 0.25},
        {
            "name": "fill tuned",
            "rate": 3880,
            "unit": "GB/s",
            "over_plain": 3.88,
            "of_ceiling": 0.97,
        },
        {"name": "fill ceiling", "rate": 4000, "unit": "GB/s", "over_plain": 4, "of_ceiling": 1},
    ]
    alone = "mkdir lock || exit 9; sleep 0.1; rmdir lock\n"
    fake("90_timed", alone + says(bench=timings), has=["bench", "picture"])
    fake("91_untimed", alone + "say pass")
    out = smoke("--bench --report r").out
    assert len(re.findall(r"fill tuned +3880 GB/s +3\.88 +0\.97\n", out)) == 2
    assert "fill plain" not in out and "3880 GB/s" in Page("r/index.html").text
    assert calls()[1:3] == ["90_timed --api opencl --bench --json", "91_untimed --api cuda --json"]
    assert results("--bench")[0]["bench"] == timings
