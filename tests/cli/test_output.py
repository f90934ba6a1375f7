"""--output, which one piece of code serves for every sample."""

import os
import resource
import signal
import subprocess
from pathlib import Path

from harness import FAIL, REFUSED, execute, preloading, program, refuses, run

PNG = b"\x89PNG"


def test_a_failed_write_leaves_the_old_file_whole():
    def limit_file_size():
        resource.setrlimit(resource.RLIMIT_FSIZE, (2 << 20, 2 << 20))  # PoCL's own files still fit

    Path("old.png").write_bytes(b"precious")
    Path("noise.ppm").write_bytes(
        b"P6 1000 1000 255\n" + os.urandom(3_000_000)
    )  # no PNG is smaller
    options = "--input noise.ppm --output old.png"
    result = run("06", options, expect=FAIL, preexec_fn=limit_file_size)
    assert "cannot write 'old.png': File too large" in result.last_line
    assert Path("old.png").read_bytes() == b"precious"
    assert sorted(os.listdir()) == ["noise.ppm", "old.png"]


def test_a_destination_that_cannot_be_written_is_named():
    for path, cause in [
        ("no/such.png", "No such file"),
        (".", "Is a directory"),
        ("/dev/full", "No space left"),
    ]:
        result = run("01", ["--size", "9", "--output", path], expect=FAIL)
        assert f"'{path}': {cause}" in result.last_line


def test_a_bad_destination_is_known_before_the_work():
    Path("loop.png").symlink_to("loop.png")
    Path("astray.png").symlink_to("no/such.png")
    Path("file").touch()
    for path in ("no/such.png", "no/", ".", "file/a.png", "loop.png", "astray.png", "x" * 300):
        result = run("01", ["--output", path], expect=FAIL)
        assert f"cannot write '{path}'" in result.last_line
        assert "device: " not in result.err


def test_a_stream_is_added_to_and_never_replaced():
    run("01", "--size 9 --output alone.png")
    picture, log = Path("alone.png").read_bytes(), Path("log")
    for path in ("/dev/stdout", "-", "log", "/dev/fd/{}"):
        log.write_bytes(b"precious")
        with log.open("ab") as stream:
            given = {"pass_fds": [stream.fileno()]} if "{}" in path else {"stdout": stream}
            run("01", ["--size", "9", "--output", path.format(stream.fileno())], **given)
        assert log.read_bytes() == b"precious" + picture, path
    assert sorted(os.listdir()) == ["alone.png", "log"]


def test_a_picture_has_stdout_to_itself():
    text = run("06", "--size 9 --output alone.png").out
    with open("piped.png", "wb") as stream:
        result = run("06", "--size 9 --output -", stdout=stream)
    assert Path("piped.png").read_bytes() == Path("alone.png").read_bytes()
    assert text and text in result.err


def test_stdout_is_refused_beside_json():
    for path in ("/dev/stdout", "-"):
        report = run("01", ["--json", "--output", path], expect=REFUSED).json
        assert "--output" in report["reason"] and "--json" in report["reason"]
    run("01", "--size 9 --json --output /dev/null", stdout=subprocess.DEVNULL)


def test_a_dangling_link_is_followed():
    Path("folder").mkdir()
    Path("folder/second.png").symlink_to("new.png")
    Path("first.png").symlink_to("folder/second.png")
    run("01", "--size 9 --output first.png")
    assert Path("first.png").is_symlink() and Path("folder/second.png").is_symlink()
    assert Path("folder/new.png").read_bytes().startswith(PNG)


def test_a_signal_leaves_the_old_file_and_no_other():
    run("01", "--size 9 --output old.png")
    old = Path("old.png").read_bytes()
    for how in (signal.SIGINT, signal.SIGTERM):
        env = {**preloading("libsignal_writer.so"), "SIGNAL_WRITER": int(how)}
        command = [program("01"), "--size", "20", "--output", "old.png"]
        execute(command, -how, env, preexec_fn=lambda: signal.signal(signal.SIGINT, signal.SIG_DFL))
        assert os.listdir() == ["old.png"] and Path("old.png").read_bytes() == old


def test_a_link_stays_a_link_and_the_file_keeps_its_mode():
    target, link = Path("my café.PNG"), Path("link.png")
    target.write_bytes(b"old")
    target.chmod(0o640)
    link.symlink_to(target)
    run("01", ["--size", "9", "--output", link])
    assert link.is_symlink() and target.read_bytes().startswith(PNG)
    assert target.stat().st_mode & 0o777 == 0o640


def test_a_name_that_promises_another_format_is_refused():
    refuses("01", "--output photo.JPG", "--output", "PNG")
    refuses("01", "--output ''", "--output")
    refuses("01", "--output --headless", "--output needs a value")
