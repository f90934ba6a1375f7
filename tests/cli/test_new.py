"""Programs of one's own: ./run new with --from and --to, and ./run NAME."""

import os
import signal
from concurrent.futures import ThreadPoolExecutor
from contextlib import nullcontext
from pathlib import Path

import pytest

from harness import (
    FAIL,
    REFUSED,
    ROOT,
    api_options,
    cache_value,
    execute,
    needs,
    not_emulated,
    program,
    run,
    slow_if_emulated,
)
from machines import fake_tools
from programs import FILES, command_of
from projects import build_folders, checkout, command, whole_program, with_nvcc
from windows import display

LAST_ROW = " 26 27 28 29 30\n"  # of what 03's whole programs print

SCENE_WITH_NO_CHECK = """
#include "viewer.h"

static int update(void *state, double seconds) { return 0; }
static int draw(void *state, Size2 viewport) { return 0; }

int main(int argc, const char **argv)
{
    static const Option options[] = {{0}};
    static const About about = {SAMPLE_NAME, "draws", API_OPENCL, HAS_OPENGL, options};
    sample_begin(&about, argc, argv);
    viewer_open(sample_choose_device(), (Size2){8, 8}, "kernel void nothing(void) {}", NULL);
    viewer_run(&(Scene){.update = update, .draw = draw});
    return sample_end();
}
"""


@slow_if_emulated
def test_a_toy_is_built_afresh_and_claims_no_pass(api):
    run("03", "", api)
    command("new", "My Toy", "--from=3")
    toy = Path("my work/my_toy")
    assert sorted(os.listdir(toy)) == ["cuda.cu", "kernel.cl", "lesson.h", "opencl.c"]
    source = toy / FILES[api]
    assert "SAMPLE_NAME" not in source.read_text()

    # As an editor on Windows saves it.
    text = source.read_text().replace("= (float)i;", "= (float)i + 100;")
    source.write_bytes(text.replace("\n", "\r\n").encode("utf-8-sig"))
    result = command("my-toy", *api_options(api))
    assert result.out.endswith("126127128129130\n") and "PASS" not in result.err

    source.write_text(text + "#error half done\n")
    result = command("my_toy", f"--api={api}", expect=FAIL)
    assert result.out == "" and "half done" in result.err


def test_a_toy_runs_in_cuda_if_that_can_run():
    run("03", "", "opencl")
    command("new", "toy", "--from", "pitched_3d")
    has_cuda = execute([program("03"), "--api", "cuda"], expect=None).code == 0
    result = command("toy")
    assert result.out.endswith(LAST_ROW)
    assert f"\nrun: {'nvcc' if has_cuda else 'cc'} " in f"\n{result.err}"
    assert "\nrun: cc " in "\n" + command("toy", env={"CUDA_VISIBLE_DEVICES": ""}).err
    assert command("toy", "--help").out.startswith("usage: ./run NAME")


def test_a_toy_has_its_own_name_and_the_maths_library():
    command("new", "sand", "--from", "03")
    command("new", "dune", "--from", "work/sand/")
    for name in ("sand", "dune"):
        for file in FILES.values():
            source = Path("my work", name, file)
            assert source.read_text().startswith(f"/* {name}, in ")
            assert command_of(source) == command_of(Path("my work/sand", file))
            assert command_of(source).split().count("-lm") == 1


@pytest.mark.parametrize("words", ["sand", "dune --from sand"], ids=["by_name", "from"])
def test_a_toy_becomes_a_project(words):
    command("new", "sand", "--from", "03")
    toy, project = Path("my work/sand"), Path("alone")
    (toy / "data").mkdir()
    for file in ("kernel.cl", "data/grains.txt", "opencl.out"):
        (toy / file).write_text("mine")
    (toy / "cuda.cu").unlink()
    (toy / "opencl.c").write_text((toy / "opencl.c").read_text().replace(" -lm", " -lm -ldl -O3"))

    result = command("new", *words.split(), "--to", project)
    assert "lacks these words of opencl.c's build command: -O3\n" in result.err
    name = words.split()[0]
    for file in ("kernel.cl", "data/grains.txt"):
        assert (project / file).read_text() == "mine"
    assert not (project / "opencl.out").exists()
    assert command_of(project / "opencl.c").startswith("cc -IchLib -Icommon opencl.c common/ocl.c ")
    lists = (project / "CMakeLists.txt").read_text()
    assert "OpenCL::OpenCL -ldl)" in lists and "CUDA" not in lists
    assert (project / "README.md").read_text().endswith(f"build/{name}_opencl\n")
    assert "/build/" in (project / ".gitignore").read_text()


def test_a_bad_name_or_place_is_refused_and_nothing_is_lost():
    command("new", "toy", "--from", "03")
    Path("my work/toy/kernel.cl").write_text("mine")
    for words, cause in [
        ("toy --from 01", "exists already"),
        ("test --from 01", "has a meaning"),
        ("4 --from 01", "has a meaning"),
        ("heat_3d --from 01", "has that name"),
        ("bricks --from 01", "an exercise has"),
        ("x --from 00", "no whole programs"),
        ("x --from 77", "no sample is called"),
        ("x --from", "needs a value"),
        ("x --to --from 01", "needs a value"),
        ("x y --from 01", "usage"),
        ("x --to .", "new or empty folder"),
        ("x --from work/heat", "has no cuda.cu or opencl.c"),
    ]:
        assert cause in command("new", *words.split(), expect=REFUSED).err
    assert "outside" in command("new", "toy", "--to", "my work/toy/in", expect=REFUSED).err
    assert os.listdir() == ["my work"] and os.listdir("my work") == ["toy"]
    assert Path("my work/toy/kernel.cl").read_text() == "mine"


@pytest.mark.slow
def test_every_lesson_can_be_started_from(lesson):
    draws = "window.c" in command_of(whole_program(lesson, "opencl"))
    run("03", "", "opencl")
    command("new", "toy", "--from", lesson[:2])
    with display() if draws else nullcontext({}) as env:
        result = command("toy", "--api", "opencl", *(["--frames", "1"] if draws else []), env=env)
    assert "warning" not in result.err and (draws or result.out)


@pytest.mark.slow
@pytest.mark.parametrize("source", ["01", "template"])
@not_emulated
def test_a_project_stands_alone(source, api):
    draws = source == "01"
    needs(api, *(["opengl"] if draws else []))
    command("new", "toy", "--to", "a place/first", *(["--from", source] if draws else []))
    project = Path("a place/first").rename("it & more").resolve()
    for file in project.rglob("*.*"):
        assert str(ROOT) not in file.read_text("utf-8")
    assert ("GLUT" in (project / "CMakeLists.txt").read_text()) == draws

    cmake = cache_value("CMAKE_COMMAND")
    no_cuda = [] if api == "cuda" else ["-DCMAKE_CUDA_COMPILER=NOTFOUND"]
    execute([cmake, "-S", project, "-B", "out", "-Werror=dev", *no_cuda], env=with_nvcc())
    execute([cmake, "--build", "out", "--target", f"toy_{api}"])
    execute(["sh", "-c", command_of(project / FILES[api])], cwd=project, env=with_nvcc())

    run("03", "", api)  # it is built even where the API has no device
    with display() if draws else nullcontext({}) as env:
        for built, folder in [(f"out/toy_{api}", "."), ("./a.out", project)]:
            result = execute([built, *(["--frames", "1"] if draws else [])], env=env, cwd=folder)
            assert draws or result.out == "4\n9\n16\n25\n"


@pytest.mark.slow
def test_a_scene_with_no_check_fails_and_says_so():
    run("01", "", "opencl")
    Path("mine").mkdir()
    Path("mine/CMakeLists.txt").write_text("add_sample(OPENGL)\n")
    Path("mine/main.c").write_text(SCENE_WITH_NO_CHECK)
    built = build_folders([Path("mine")], "opencl", "-DCMAKE_BUILD_TYPE=Debug")
    result = execute([built / "mine", "--headless"], FAIL)
    assert "the Scene has no check function" in result.last_line and "--from" in result.err


def test_a_toy_is_found_in_any_case():
    command("new", "MyDemo", "--from", "03")
    Path("my work/mydemo").rename("my work/MyDemo")
    Path("my work/MyDemo/mine.txt").touch()
    assert "exists already" in command("new", "mydemo", "--from", "01", expect=REFUSED).err
    for i, name in enumerate(["MyDemo", "mydemo", "work/MyDemo/"]):
        assert command(name, "--help").out.startswith("usage: ./run NAME")
        command("new", f"copy{i}", "--from", name)
        assert Path(f"my work/copy{i}/mine.txt").exists()
    command("new", "mydemo", "--to", "alone")
    assert Path("alone/mine.txt").exists()


@pytest.mark.parametrize("to", ["", "--to new", "--to empty"], ids=["work", "new", "empty"])
def test_of_two_at_once_one_is_made_whole(to):
    Path("empty").mkdir()
    lessons = ["03", "09"]

    def make(lesson):
        return command("new", "toy", "--from", lesson, *to.split(), expect=None).code

    with ThreadPoolExecutor(2) as pool:
        codes = list(pool.map(make, lessons))
    assert sorted(codes) == [0, REFUSED]
    made = Path(to.split()[1] if to else "my work/toy")
    [source] = ROOT.glob(f"samples/{lessons[codes.index(0)]}_*")
    assert (made / "kernel.cl").read_text() == (source / "kernel.cl").read_text()
    assert (made / "gl.c").exists() == (source / "gl.c").exists()


def test_an_interrupted_new_leaves_nothing():
    copy = checkout()
    env = fake_tools({"sed": '[ "$1" = -i ] || exit 9\nkill -TERM $PPID'})
    Path("my work").mkdir()
    before = set(Path().rglob("*"))
    for words in ("toy", "toy --from 03", "toy --to alone"):
        command("new", *words.split(), expect=-signal.SIGTERM, env=env, root=copy)
        assert set(Path().rglob("*")) == before
