"""Holds the emulator to what a real card printed for each program of tests/conformance.

scripts/record_gpu.py makes the records. To find where two hashes part, set EVERY_VALUE.
No test may run these programs on a card: docs/emulator.md says why.
"""

import re
import sys
from pathlib import Path

import pytest

from harness import FAIL, REFUSED, ROOT, SKIP, Skip, execute, needs, program, tool
from machines import fake_tools

PROGRAMS = ROOT / "tests/conformance"
RECORDED = PROGRAMS / "recorded"
NAMES = sorted(file.stem for file in PROGRAMS.glob("*.cu") if file.stem != "traffic")
SLOW_TO_BUILD = {"halves", "intrinsics", "maths", "surfaces", "warps"}


def build(source, *options):
    needs("emulator")
    execute([program("cpucc"), "--extended-lambda", source, *options])


def is_within_its_bound(line, recorded):
    """A label that ends "within N" lets each of its numbers be that far off."""
    label, _, numbers = recorded.partition(":")
    bound = re.search(r"within (\d+)$", label)
    if not bound or not line.startswith(label + ":"):
        return False
    found, wanted = line.partition(":")[2].split(), numbers.split()
    distances = [abs(float(a) - float(b)) for a, b in zip(found, wanted)]
    return len(found) == len(wanted) and all(each <= int(bound[1]) for each in distances)


def assert_as_recorded(name, text):
    lines, record = text.splitlines(), (RECORDED / f"{name}.txt").read_text().splitlines()
    wrong = [
        f"found    {line}\nrecorded {recorded}"
        for line, recorded in zip(lines, record)
        if line != recorded and not is_within_its_bound(line, recorded)
    ]
    assert not wrong, "\n".join([name, *wrong])
    assert len(lines) == len(record) > 0


def assert_emulator_agrees(name, *options):
    if name == "opengl":
        needs("opengl")
        options += ("-lEGL", "-lOpenGL")
    build(PROGRAMS / f"{name}.cu", *options)
    result = execute(["./a.out"], expect=None)
    if result.code == SKIP:
        raise Skip(result.last_line)
    assert_as_recorded(name, result.out)
    assert result.code == 0


@pytest.mark.parametrize(
    "name",
    [pytest.param(name, marks=[pytest.mark.slow] * (name in SLOW_TO_BUILD)) for name in NAMES],
)
def test_the_emulator_agrees_with_the_record(name):
    assert_emulator_agrees(name)


@pytest.mark.slow
@pytest.mark.parametrize("name", ["halves", "intrinsics", "maths"])
def test_its_arithmetic_agrees_under_clang_too(name):
    assert_emulator_agrees(name, "-ccbin", tool("clang++"))


def test_recording_runs_ncu_only_when_asked():
    tools = {
        "nvidia-smi": "echo Card, 1.0",
        "nvcc": '[ $1 = --version ] && echo ", V13.0" || ln -s /bin/pwd "$4"',
        "ncu": "touch profiled; exit 1",
    }
    env = fake_tools(tools)
    record = [sys.executable, ROOT / "scripts/record_gpu.py", "--into", "out"]
    execute(record, env=env)
    assert {file.stem for file in Path("out").iterdir()} == {"card", *NAMES}
    assert not Path("profiled").exists()
    assert "traffic" in execute([*record, "trafic"], REFUSED, env).last_line
    execute([*record, "traffic"], FAIL, env)
    assert Path("profiled").exists()


def test_managed_memory_is_shared_with_the_emulator():
    """It has no record, so the answers are worked out here."""
    Path("managed.cu").write_text(r"""
        #include <stdio.h>
        __managed__ int total = 5;
        __global__ void add(int *values) { atomicAdd(&total, values[threadIdx.x]++); }
        int main()
        {
            int *values, last;
            cudaPointerAttributes is;
            cudaMallocManaged(&values, 100 * sizeof *values);
            for (int i = 0; i < 100; i++)
                values[i] = i;
            cudaMemset(values, 0, 10 * sizeof *values);
            cudaMemPrefetchAsync(values, 100 * sizeof *values, {cudaMemLocationTypeDevice, 0}, 0);
            add<<<1, 100>>>(values);
            cudaMemcpy(&last, values + 99, sizeof last, cudaMemcpyDeviceToHost);
            cudaPointerGetAttributes(&is, values);
            printf("%d %d %d %d\n", total, values[3], last, is.type == cudaMemoryTypeManaged);
            cudaFree(values);
            return cudaGetLastError();
        }""")
    build("managed.cu")
    assert execute(["./a.out"]).out == f"{5 + sum(range(10, 100))} 1 100 1\n"


def test_an_anisotropic_filter_is_refused_by_name():
    Path("a.cu").write_text("""#include "images.h"
        __global__ void fetch(cudaTextureObject_t t) { tex2DGrad<float>(t, 0, 0, {1}, {0}); }
        int main(int count, char **)
        {
            cudaTextureDesc how = {.maxAnisotropy = 8};
            auto one = FLOAT.of(1);
            auto of = count > 1 ? mipmaps_of(one, {4, 4}, 2) : array_of(one, {4, 4});
            fetch<<<1, 1>>>(texture_of(of, how));
        }""")
    build("a.cu", "-I", PROGRAMS)
    for arguments in ([], ["mipmapped"]):
        assert "no anisotropic filter" in execute(["./a.out", *arguments], expect=FAIL).err
