"""What CMake says and builds when a tool or a library is missing or unfit."""

import os
import re
from pathlib import Path

import pytest

from harness import PASS, ROOT, SKIP, Skip, cache_value, execute, needs, tool
from machines import holds, shell_script, write
from projects import command

pytestmark = pytest.mark.slow


def configure(*settings, expect=PASS, env=None):
    """Returns all that CMake printed, with its line breaks undone."""
    command = [tool("cmake"), "-S", ROOT, "-B", "build", "-DGPU_SAMPLES_TESTS=OFF", *settings]
    result = execute(command, expect, {"CUDAARCHS": None, "CUDAHOSTCXX": None, **(env or {})})
    return re.sub(r"\s+", " ", result.out + result.err)


def nvcc():
    needs("cuda")
    return f"-DCMAKE_CUDA_COMPILER={cache_value('CMAKE_CUDA_COMPILER')}"


def test_an_architecture_that_nvcc_rejects():
    said = configure(nvcc(), "-DCMAKE_CUDA_ARCHITECTURES=20", expect=1)
    holds(said, "cannot build for the GPU architecture '20'", "Set CMAKE_CUDA_ARCHITECTURES", " 90")


def test_a_c_library_that_is_too_new_for_nvcc():
    declares = 'extern "C" double rsqrt(double) noexcept(true);'  # as glibc 2.42 does
    header = write("glibc/math.h", f"#include_next <math.h>\n{declares}\n")
    result = execute(
        [nvcc().partition("=")[2], f"-I{header.parent}", "-c", write("empty.cu")], None
    )
    if result.code == 0:
        raise Skip("this toolkit agrees with such a C library")
    said = configure(nvcc(), f"-DCMAKE_CUDA_FLAGS=-I{header.parent}", expect=1)
    holds(said, "(glibc) is too new", '"rsqrt"', "GPU_SAMPLES_CUDA=OFF")
    assert len(said) < 1500


def test_a_host_compiler_that_nvcc_rejects():
    too_new = shell_script("g++-99", f'exec {tool("g++")} -U__GNUC__ -D__GNUC__=99 "$@"')
    said = configure(nvcc(), f"-DCMAKE_CUDA_HOST_COMPILER={too_new}", expect=1)
    holds(said, "rejects the host compiler", "CMAKE_CUDA_HOST_COMPILER", "unsupported GNU version")


def test_nvcc_is_found_off_the_path():
    if not Path("/usr/local/cuda/bin/nvcc").exists():
        raise Skip("there is no toolkit in /usr/local/cuda")
    folders = os.environ["PATH"].split(":")
    path = ":".join(folder for folder in folders if not Path(folder, "nvcc").exists())
    if not any(Path(folder, "cc").exists() for folder in path.split(":")):
        raise Skip("nvcc and the C compiler are in one folder")
    unset = dict.fromkeys(["CUDACXX", "CUDA_HOME", "CUDA_PATH", "CUDAToolkit_ROOT"])
    ignore = "-DCMAKE_IGNORE_PATH=/usr/local/bin"  # CMake looks there whatever PATH says
    holds(
        configure(ignore, "-DGPU_SAMPLES_OPENGL=OFF", env={"PATH": path, **unset}),
        "CUDA yes: toolkit",
    )
    found = re.search(
        r"^CMAKE_CUDA_COMPILER:\w+=(.*)", Path("build/CMakeCache.txt").read_text(), re.M
    )
    assert Path(found[1]).samefile("/usr/local/cuda/bin/nvcc"), found[1]


def test_an_old_toolkit_is_left_out_or_refused():
    old = shell_script("nvcc", "echo 'Cuda compilation tools, release 11.8, V11.8.89'")
    holds(configure(f"-DCMAKE_CUDA_COMPILER={old}"), "CUDA no: install", "12 or later", "is 11.8")
    holds(configure("-DGPU_SAMPLES_CUDA=ON", expect=1), "GPU_SAMPLES_CUDA is ON", "is 11.8")


@pytest.mark.parametrize("lacking", ["popt", "jansson", "PNG"])
def test_without_the_harnesss_libraries_the_whole_programs_build(lacking):
    needs("opencl")
    body = f'case "$*" in *{lacking}*) exit 1;; esac; exec pkg-config "$@"'
    hides = shell_script("pkg-config", body)
    hide = [f"-DPKG_CONFIG_EXECUTABLE={hides}", f"-DCMAKE_DISABLE_FIND_PACKAGE_{lacking}=ON"]
    said = configure(*hide, "-DGPU_SAMPLES_CUDA=OFF")
    package = f"lib{lacking.lower()}-dev"
    holds(said, f"harness no: install {package}")
    execute(["cmake", "--build", "build", "--target", "03_pitched_3d_opencl"])
    execute(["build/programs/03_pitched_3d_opencl"])

    result = command("03", expect=SKIP, env={"GPU_SAMPLES_BUILD_DIR": Path("build").resolve()})
    holds(result.err, package, "build/programs", "#without-root")


def test_without_glew_or_freeglut_the_console_samples_build():
    hide = [f"-DCMAKE_DISABLE_FIND_PACKAGE_{package}=ON" for package in ("GLEW", "GLUT")]
    said = configure(*hide, "-DGPU_SAMPLES_CUDA=OFF", "-DCMAKE_BUILD_TYPE=Debug")
    assert re.search(r"OpenGL no: install [\w -]*libglew-dev freeglut3-dev", said), said
    holds(said, "01_gl_surface_texture no: needs OpenGL", "03_pitched_3d yes", "00_doctor yes")

    execute(["cmake", "--build", "build", "-j2", "--target", "00_doctor", "03_pitched_3d"])
    result = execute(["build/bin/00_doctor", "--json"], expect=None)
    assert result.code in (PASS, SKIP)
    execute(["build/bin/03_pitched_3d"], expect=result.code)
    (opengl,) = (c for c in result.json["checks"] if "opengl" in (c["layer"], c["name"]))
    assert (opengl["layer"], opengl["status"]) == ("build", "absent")
    holds(opengl["hint"], "libglew-dev")


def test_no_word_of_a_build_command_is_dropped_silently():
    folder = Path("project/samples/42_roots")
    folder.mkdir(parents=True)
    (folder / "cpu.c").write_text(
        "/*\n *     cc cpu.c -DCODE=7 -lresolv -ffast-math\n */\n"
        "int ns_get16(const char *);\n"
        'int main(void) { return CODE + ns_get16("\\0\\2"); }\n'
    )
    Path("project/CMakeLists.txt").write_text(
        "cmake_minimum_required(VERSION 3.22)\nproject(roots C)\n"
        f'include("{ROOT}/harness/cmake/AddSample.cmake")\n'
        f'include("{ROOT}/harness/cmake/Programs.cmake")\n'
    )
    said = execute([tool("cmake"), "-S", "project", "-B", "build"]).err
    assert re.search(r"42_roots_cpu is built without .*cpu\.c:\s+-ffast-math\n", said, re.S)
    execute(["cmake", "--build", "build"])
    execute(["build/programs/42_roots_cpu"], 9)
