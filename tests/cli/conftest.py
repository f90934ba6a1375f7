"""What every test gets from pytest.

`def test_NAME(...)` in test_FILE.py is the CTest test FILE.NAME, with the labels FILE, its API and
`slow` if it has that mark. These parameters make one test for each value, FILE.NAME.VALUE:
    api        cuda, opencl; with no NVIDIA GPU, emulator in place of cuda: see harness.EMULATOR
    lesson     every sample built, but the doctor
    gl_lesson  those of them that use OpenGL
"""

import os
import shutil
import subprocess
import tempfile
from pathlib import Path

import pytest

HERE = Path(__file__).resolve().parent
BUILD = Path(os.environ.get("GPU_SAMPLES_BUILD_DIR", HERE.parents[1] / "build")).absolute()
os.environ["GPU_SAMPLES_BUILD_DIR"] = str(BUILD)

# cpucc and ./run start python3 often. A shim, such as pyenv's, adds a tenth of a second each time.
SHIMS = Path(shutil.which("python3") or "").parent
if SHIMS.name == "shims":
    ask = ["python3", "-c", "import os, sys; print(os.path.dirname(sys.executable), end='')"]
    real = subprocess.check_output(ask, text=True)
    os.environ["PATH"] = os.environ["PATH"].replace(str(SHIMS), f"{real}:{SHIMS}", 1)

# A failed assertion shows its values in the helper modules too.
pytest.register_assert_rewrite(
    *(file.stem for file in HERE.glob("*.py") if not file.stem.startswith(("test_", "conftest")))
)

from harness import CUDA, name_of  # noqa: E402 (it needs the lines above)


@pytest.fixture(autouse=True)
def empty_folder(monkeypatch):
    monkeypatch.delenv("DISPLAY", raising=False)  # a test that wants one starts its own
    before = dict(os.environ)
    # CUDA then makes one work queue, not eight, and a program starts in under half the time.
    os.environ.setdefault("CUDA_DEVICE_MAX_CONNECTIONS", "1")
    os.environ.setdefault("OMP_WAIT_POLICY", "passive")  # other tests can use the idle cores
    with tempfile.TemporaryDirectory() as folder:  # not tmp_path, which other users cannot enter
        monkeypatch.chdir(folder)
        yield
    os.environ.clear()
    os.environ.update(before)


def pytest_generate_tests(metafunc):
    given = set()  # by the test's own @pytest.mark.parametrize
    for mark in metafunc.definition.iter_markers("parametrize"):
        names = mark.args[0] if mark.args else mark.kwargs["argnames"]
        given.update(names.replace(",", " ").split() if isinstance(names, str) else names)
    for name in metafunc.fixturenames:
        if name == "api" and name not in given:
            metafunc.parametrize(name, [CUDA, "opencl"])
        elif name in ("lesson", "gl_lesson") and name not in given:
            values = (BUILD / f"tests/cli/{name}.txt").read_text()
            metafunc.parametrize(name, values.replace(";", " ").split())


def pytest_make_parametrize_id(val):
    return name_of(val) if val is CUDA else None
