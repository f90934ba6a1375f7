"""The archive, on a machine that has nothing but the C and C++ libraries."""

import os
import re
import shutil
from pathlib import Path

import pytest

from harness import BUILD, FAIL, Skip, cache_value, execute, is_built, tool

NAMESPACES = ["unshare", "--pid", "--fork", "--kill-child", "--mount-proc=root/proc"]
RUNTIMES = r"/\S*/(?:ld-\S*|lib(?:c|m|dl|rt|pthread|stdc\+\+|gcc_s))\.so\S*"


@pytest.mark.slow
def test_the_archive_runs_as_nobody_in_a_bare_chroot():
    Path("root/proc").mkdir(parents=True)
    if os.geteuid() != 0 or execute([tool("unshare"), *NAMESPACES[1:], "true"], None).code != 0:
        raise Skip("it takes root, and the right to make namespaces")
    cpack = cache_value("CMAKE_CPACK_COMMAND")
    execute([cpack, "--config", BUILD / "CPackConfig.cmake", "-G", "TGZ"])
    tree = Path("root/opt")
    tree.mkdir()
    execute(["tar", "xf", *Path().glob("*.tar.gz"), "-C", tree, "--strip-components", "1"])
    assert (tree / "share/man/man1/gpu-smoke.1").exists()
    assert not re.search("libcuda|nvidia|libc\\.so|stdc", str(list(tree.glob("lib/**/*"))))

    # Here the system has the libraries that its drivers use, and the archive hides none of them.
    programs = [*tree.glob("bin/[0-9]*"), tree / "bin/gpu-smoke", *tree.glob("lib/cpucc/emulate/*")]
    linked = execute([tool("ldd"), *programs]).out
    assert "/opt/bin/../lib/gpu-samples/libjansson" in linked or os.environ.get("LD_LIBRARY_PATH")
    here = execute([tree / "bin/gpu-smoke", "--only", "03", "--json"], None)
    assert "/fallback/" not in linked + here.out

    for library in set(re.findall(RUNTIMES, linked)):
        name = Path(library).name
        place = Path("root", library[1:] if name.startswith("ld-") else f"lib/{name}")
        place.parent.mkdir(parents=True, exist_ok=True)
        shutil.copy(library, place)
    command = [*NAMESPACES, "env", "-i", tool("chroot"), "--userspec=65534:65534", "root"]
    report = execute([*command, "/opt/bin/gpu-smoke", "--toolchain", "--json"], FAIL).json
    assert report["reason"].startswith("at least one pass: no lesson passed")
    assert {row["status"] for row in [report["doctor"], *report["results"]]} == {"skip"}
    if is_built("emulator"):
        execute([*command, "/opt/bin/gpu-smoke", "--emulate", "--only", "03"])
    checks = [check for check in report["doctor"]["checks"] if check["layer"] != "build"]
    assert {check["layer"] for check in checks if check["status"] == "absent"} == {
        api
        for api in ("cuda", "opencl", "opengl", "vulkan")
        if cache_value(f"GPU_SAMPLES_HAVE_{api.upper()}") == "1"
    }
