"""People lift this code: chLib alone, and a lesson's whole programs."""

import shutil
from pathlib import Path

import pytest

from harness import ROOT, cache_value, execute, needs, not_emulated, tool
from programs import command_of, complaints
from projects import whole_program, with_nvcc

STRICT = ["-Wall", "-Wextra", "-Wpedantic", "-Wshadow", "-Werror"]

# One program for all three headers. CALL(n) must fail if and only if n is not 0.
PROGRAM = """
#include "%(header)s"
static int calls;
static %(type)s %(prefix)sTry(int n) { calls++; return %(fail)s; }
static int attempt(int first, int n)
{
    %(type)s STATUS = (%(type)s)0;
    if (first)
        %(prefix)s(Try(n));
    else
        %(prefix)s(Try(0));
    puts("went on");
LABEL:
    return (int)STATUS;
}
int main(void) { return attempt(1, 0) || attempt(0, 1) || !attempt(1, 1) || calls != 3; }
"""


def check_header(header, error_name, compilers, **parts):
    shutil.copy(ROOT / "chLib" / header, ".")
    source = PROGRAM % {"header": header, **parts}
    renamed = "#define CH_STATUS result\n#define CH_ERROR_LABEL done\n"
    for (extension, compiler), (prefix, status, label) in zip(
        compilers, [("", "status", "Error"), (renamed, "result", "done")]
    ):
        name = f"user.{extension}"
        Path(name).write_text(
            prefix
            + source.replace(" STATUS", f" {status}")
            .replace(")STATUS", f"){status}")
            .replace("\nLABEL", f"\n{label}")
        )
        execute([compiler[0], name, "-DNDEBUG", *compiler[1:]])
        result = execute(["./a.out"])
        assert result.out == "went on\nwent on\n"
        assert result.err.startswith(f"{name}:") and result.err.count("\n") == 1
        assert f"{parts['prefix']}Try(n) failed: {error_name}" in result.err


def c_and_cpp(*flags):
    return [
        ("c", [tool("cc"), "-std=c99", *STRICT, *flags]),
        ("cpp", [tool("c++"), *STRICT, *flags]),
    ]


def test_the_cuda_header_stands_alone():
    needs("CUDA")
    nvcc = [cache_value("CMAKE_CUDA_COMPILER")]
    fail = "n ? cudaErrorInvalidValue : cudaSuccess"
    check_header(
        "chError.h",
        "cudaErrorInvalidValue",
        [("c", nvcc), ("cu", nvcc)],
        type="cudaError_t",
        prefix="cuda",
        fail=fail,
    )


def test_the_opencl_header_stands_alone():
    needs("OPENCL")
    fail = "n ? CL_INVALID_VALUE : CL_SUCCESS"
    check_header(
        "chErrorCL.h", "CL_INVALID_VALUE", c_and_cpp(), type="cl_int", prefix="cl", fail=fail
    )


def test_the_vulkan_header_stands_alone():
    needs("VULKAN")
    name = "VK_ERROR_DEVICE_LOST"
    fail = f"n ? {name} : VK_SUCCESS"
    check_header("chErrorVK.h", name, c_and_cpp(), type="VkResult", prefix="vk", fail=fail)


def test_the_opengl_header_stands_alone():
    needs("OPENGL")
    Path("error.h").write_text(
        "#include <GL/gl.h>\nstatic GLenum last;\n#define glGetError() last\n"
    )
    fail = "last = n ? GL_INVALID_ENUM : GL_NO_ERROR"
    check_header(
        "chErrorGL.h",
        "GL_INVALID_ENUM",
        c_and_cpp("-include", "error.h"),
        type="GLenum",
        prefix="gl",
        fail=fail,
    )


@pytest.mark.slow
@not_emulated
def test_a_lessons_top_level_needs_only_chlib_and_common(lesson, api):
    """It builds with no warning, by the command in its comment, with or without a device."""
    source = whole_program(lesson, api)
    needs(api)
    folder = Path("samples", lesson)
    shutil.copytree(source.parent, folder, ignore=shutil.ignore_patterns("harness", "tuned*"))
    for part in ("chLib", "common"):
        shutil.copytree(ROOT / part, part)
    strict = "-Werror all-warnings" if api == "cuda" else "-Wall -Wextra -Werror"
    command = ["sh", "-c", f"{command_of(source)} {strict}"]
    assert complaints(execute(command, cwd=folder, env=with_nvcc())) == ""
