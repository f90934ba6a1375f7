"""Drives ./run, and builds copies of samples against this checkout."""

import os
import shutil
from pathlib import Path

from harness import EMULATOR, ROOT, Skip, cache_value, execute, needs, tool
from programs import FILES

PATCHES = sorted(
    [*ROOT.glob("course/*/exercises/*.patch"), *ROOT.glob("samples/[0-9][0-9]_*/exercises/*.patch")]
)
VARIATIONS = [patch for patch in PATCHES if patch.with_suffix(".answer").exists()]

# For a build that runs only small jobs. Make is slower than Ninja, and optimizing takes longer.
QUICKLY = ["-G", cache_value("CMAKE_GENERATOR"), "-DCMAKE_C_FLAGS_RELEASE=-O0"]


def command(*words, expect=0, env=None, root=ROOT, **more):
    """Runs ./run, with its copies in the test's own folder, `my work`."""
    env = {"GPU_SAMPLES_WORK_DIR": Path("my work").resolve(), **(env or {})}
    return execute([root / "run", "--no-install", *words], expect, env, **more)


def checkout():
    """Makes a copy of the checkout that holds one sample, 03."""
    copy = Path("a checkout").resolve()
    for part in (
        "chLib",
        "common",
        "emulator",
        "harness",
        "docs",
        "scripts",
        "tests",
        "samples/03_pitched_3d",
    ):
        shutil.copytree(ROOT / part, copy / part)
    for file in ROOT.iterdir():
        if file.is_file():
            shutil.copy(file, copy)
    return copy


def inside(copy):
    """`command`, for such a copy, which has its own build/ and work/."""
    env = {"GPU_SAMPLES_BUILD_DIR": None, "GPU_SAMPLES_WORK_DIR": None}
    return lambda *words, expect=0: command(*words, expect=expect, env=env, root=copy)


def fields(patch):
    header = patch.read_text("utf-8").partition("\n\n")[0]
    pairs = (line.partition(":") for line in header.splitlines())
    return {name: text.strip() for name, _, text in pairs}


def options_for(patch, api):
    """What ./run check passes to an exercise in that API, or None if it is for the other."""
    options = fields(patch)["Options"].split()
    if "--api" not in options:
        return ["--api", api, *options]
    return options if options[options.index("--api") + 1] == api else None


def answer_variation(patch, copy):
    """Writes the model answer, in both APIs, into a copy of that exercise."""
    execute([tool("patch"), "--batch", "-p1", "-d", copy, "-i", patch.with_suffix(".answer")])
    return copy


def build_folders(folders, api, *settings):
    """Builds each folder's add_sample, with one harness for all. Returns the programs' folder,
    which for the emulator is that of the twins."""
    needs(api)
    with_toolkit = api == "cuda" and api is not EMULATOR
    cmake = cache_value("CMAKE_COMMAND")
    settings = [
        "-DCMAKE_BUILD_TYPE=Release",
        f"-DFOLDERS={';'.join(str(folder.resolve()) for folder in folders)}",
        f"-DGPU_SAMPLES_CUDA={'ON' if with_toolkit else 'OFF'}",
        f"-DGPU_SAMPLES_EMULATOR={'ON' if api is EMULATOR else 'OFF'}",
        *settings,
    ]
    if with_toolkit:
        settings.append(f"-DCMAKE_CUDA_COMPILER={cache_value('CMAKE_CUDA_COMPILER')}")
    project, generator = ROOT / "scripts/exercise_project", cache_value("CMAKE_GENERATOR")
    execute([cmake, "-S", project, "-B", "out", "-G", generator, *settings])
    build = [cmake, "--build", "out", "--parallel", len(os.sched_getaffinity(0))]
    if api is EMULATOR:
        execute([*build, "--target", *(f"{folder.name}_emulate" for folder in folders)])
        return Path("out/lib/cpucc/emulate").resolve()
    execute(build)
    return Path("out/bin").resolve()


def is_shipped(lesson):
    """Whether it is one of the project's lessons. A user's own may be of any shape."""
    return f"samples/{lesson}/" in (ROOT / "README.md").read_text("utf-8")


def whole_program(lesson, api):
    """The path of its source."""
    source = ROOT / "samples" / lesson / FILES[api]
    if not is_shipped(lesson) and not (source.parent / "harness").exists():
        raise Skip(f"{lesson} is a sample with no whole programs")
    return source


def with_nvcc():
    """The environment in which `nvcc` is the one that the build uses."""
    nvcc = cache_value("CMAKE_CUDA_COMPILER")
    return {"PATH": f"{Path(nvcc).parent}:{os.environ['PATH']}"} if nvcc else {}
