"""Makes each checked call fail in turn. It needs a build with -DGPU_SAMPLES_FAULTS=ON."""

import os
import re
from concurrent.futures import ThreadPoolExecutor
from contextlib import nullcontext

from harness import FAIL, PASS, Skip, bench_run, cache_value, features, preloading, run, small_runs
from machines import sharing_with_vulkan
from windows import display

# Where the harness's own attempt to share makes its calls.
OWN_ATTEMPT = {"sharing_cuda.c", "bridge_cuda.c", "bridge_opencl.c", "ocl.c", "draw.c"}
OWN_ATTEMPT |= {"vulkan_trial.c", "vulkan_trial_cuda.c", "vulkan_trial_opencl.c"}


def needs_faults():
    if cache_value("GPU_SAMPLES_FAULTS") != "ON":
        raise Skip("this build has no GPU_SAMPLES_FAULTS")


def checked_calls(name, options, api, env):
    needs_faults()
    result = run(name, [*options, "--json"], api, env={**env, "FAULT_AT": "list"})
    assert "live objects: 0\n" in result.err
    calls = re.findall(r"^checked call: (.*)", result.err, re.M)
    assert calls
    return calls


def fail_each(name, options, api, env, faults):
    def fail(at):
        result = run(name, [*options, "--json"], api, expect=None, env={**env, "FAULT_AT": at})
        [site] = re.findall(r"^failing: (.*)", result.err, re.M)
        report = result.json
        assert "live objects: 0\n" in result.err, f"a leak after {site} failed"
        assert result.code in (PASS, FAIL), f"exit {result.code} after {site} failed"
        if result.code == PASS:  # only a refusal of the harness's own attempt may be survived
            assert site.partition(":")[0] in OWN_ATTEMPT, site
            assert report["transfer"] == "copy" and report["checked"] > 0
            assert re.search(rf"^note: .*{site}.*copying", result.err, re.M), site
        else:
            assert report["status"] == "fail" and site in report["reason"], site
            assert re.search(
                r"\w>? failed with (CL_OUT_OF_RESOURCES|cudaErrorUnknown|VK_ERROR_UNKNOWN)",
                report["reason"],
            )

    with ThreadPoolExecutor(min(os.cpu_count(), 4)) as pool:
        list(pool.map(fail, faults))


def first_and_last(calls):
    """The number of the first and of the last call from each place in the source."""
    numbered = [(site, number) for number, site in enumerate(calls, 1)]
    return sorted({*dict(numbered).values(), *dict(reversed(numbered)).values()})


def test_every_call(lesson, api):
    needs_faults()
    first, *others = small_runs(lesson)
    draws = "opengl" in features(lesson)
    with display() if draws and api == "opencl" else nullcontext({}) as env:
        shown = ["--window", "--frames", "1"] if env else []  # where OpenCL can share
        if (
            shown
            and run(lesson, [*first, *shown, "--json"], api, env=env).json["transfer"] == "copy"
        ):
            env = {**env, **preloading("libmock_sharing.so")}
        seen = checked_calls(lesson, first + shown, api, env)
        fail_each(lesson, first + shown, api, env, first_and_last(seen))

    # The other runs repeat most of those calls, so fail each new place in the source once.
    others += [[*first, "--transfer", "copy"]] if draws else []
    others += [bench_run(lesson)] if "bench" in features(lesson) else []
    for options in others:
        new = [
            site
            for site in dict.fromkeys(checked_calls(lesson, options, api, {}))
            if site not in seen
        ]
        fail_each(lesson, options, api, {}, new)
        seen += new


def test_every_call_of_sharing_with_vulkan_through_the_mock():
    needs_faults()
    options, env = small_runs("19_vulkan_image")[0], sharing_with_vulkan().env
    calls = checked_calls("19", [*options, "--transfer", "shared"], "opencl", env)
    sharing = [site for site in dict.fromkeys(calls) if "opencl.c" in site]
    fail_each("19", options, "opencl", env, sharing)


def test_every_call_of_the_doctor():
    """Each probe is a process that counts its own calls, so one run may fail several."""
    needs_faults()
    listed = run("00", "--json", env={"FAULT_AT": "list"}).err
    sites = dict.fromkeys(re.findall(r"^checked call: (.*)", listed, re.M))
    assert sites

    def fail(site):
        result = run("00", "--json", expect=None, env={"FAULT_AT": site})
        assert set(re.findall(r"live objects: (.*)", result.err)) == {"0"}, f"a leak after {site}"
        named = [check for check in result.json["checks"] if site in check["detail"]]
        assert named and all(check["status"] != "ok" for check in named), site
        refused_sharing = all(
            check["layer"] == "sharing" and check["status"] == "absent" for check in named
        )
        assert result.code == (PASS if refused_sharing else FAIL), site

    with ThreadPoolExecutor(min(os.cpu_count(), 4)) as pool:
        list(pool.map(fail, sites))
