"""How ./run installs packages, with an apt that only keeps a list."""

from pathlib import Path

import pytest

from harness import FAIL, PASS, ROOT, execute, tool
from machines import fake_tools, holds, write

FAKES = {
    "apt-get": """[ "$1" = install ] || exit 0
        shift 4
        for name; do ! grep -qx "$name" lacking || exit 100; done
        printf '%s\\n' "$@" >>installed""",
    "dpkg-query": """shift 3
        for name; do grep -qx "$name" installed && printf " $name=installed" || code=1; done
        exit ${code:-0}""",
    "sudo": '[ "$1" = -n ] || exec "$@"',
}


def install(lacking, installed="", mode="", expect=PASS):
    """Returns the packages that are installed afterwards, and what was said."""
    env = {**fake_tools(FAKES), "install": mode}
    write("lacking", "\n".join(lacking))
    write("installed", installed)
    script = '. "$0"; install_packages "${build_packages[@]}"'
    command = [tool("bash"), "-euo", "pipefail", "-c", script, ROOT / "scripts/packages.sh"]
    said = execute(command, expect, env).err
    return set(Path("installed").read_text().split()), said


@pytest.mark.parametrize(
    "lacking, other", [("libglut-dev", "freeglut3-dev"), ("freeglut3-dev", "libglut-dev")]
)
def test_either_name_of_freeglut_will_do(lacking, other):
    installed, said = install([lacking])
    assert {other, "cmake", "libgl1-mesa-dri"} <= installed and "could not" not in said
    assert install([lacking], "\n".join(installed)) == (installed, "")


def test_a_package_that_apt_lacks_stops_only_ci():
    everything, _ = install([])
    installed, said = install(["libexif-dev", "pocl-opencl-icd"])
    assert everything - installed == {"libexif-dev", "pocl-opencl-icd"}
    holds(said, "could not install these: libexif-dev pocl-opencl-icd\n", "going on")
    install(["libexif-dev"], mode="all", expect=FAIL)
