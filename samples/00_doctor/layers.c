/* Which probes each layer takes, and in what order. All of this runs in the doctor's own process.
 */
#include "doctor.h"

#include <signal.h>
#include <string.h>

#if !GPU_SAMPLES_HAVE_OPENGL /* gl.c is not built, and main calls nothing that would need it */
#define try_context NULL
#define try_sharing NULL
#endif
#if !GPU_SAMPLES_HAVE_VULKAN
#define try_vulkan NULL
#define try_vulkan_sharing NULL
#endif

static const bool in_window[2] = {false, true};
static const char *const context_names[2] = {"headless", "window"};

static Icd icds[MAX_ICDS];
static int icd_count;
static Probe *cuda_driver, *opencl_loader, *opencl_drivers[MAX_ICDS], *contexts[2], *vulkan;

void start_cuda(void)
{
    cuda_driver = probe_start("driver", try_cuda_driver, NULL);
}

void start_opencl(void)
{
    opencl_loader = probe_start("loader", try_opencl_loader, NULL);
    icd_count = icd_list(icds);
    for (int i = 0; i < icd_count; i++)
        opencl_drivers[i] = probe_start(basename(icds[i].listed_in), try_opencl_driver, &icds[i]);
}

void start_opengl(void)
{
    for (int i = 0; i < 2; i++)
        contexts[i] = probe_start(context_names[i], try_context, &in_window[i]);
}

void start_vulkan(void)
{
    vulkan = probe_start("device", try_vulkan, NULL);
}

static bool first_line_is_ok(const Probe *probe)
{
    return probe->lines[0].result.status == STATUS_PASS;
}

/* Tries the devices of a listing side by side. `icd` is the driver that made it alone, or NULL. */
static void try_devices(const Probe *listing, const Icd *icd, Working *working)
{
    Target targets[MAX_DEVICES];
    Probe *probes[MAX_DEVICES];
    const int count = listing->device_count;

    for (int i = 0; i < count; i++) {
        char name[64];
        targets[i] = (Target){.api = listing->devices[i].api, .index = i, .icd = icd};
        snprintf(targets[i].label, sizeof targets[i].label, "%d%s%s", i, icd ? " of " : "",
                 icd ? basename(icd->listed_in) : "");
        snprintf(name, sizeof name, "device %s", targets[i].label);
        probes[i] = probe_start(name, try_device, &targets[i]);
    }
    for (int i = 0; i < count; i++) {
        probe_wait(probes[i]);
        Problem *last = &probes[i]->lines[probes[i]->line_count - 1].result;
        if (probes[i]->signal == SIGABRT)
            *last = problem_or(diagnose_no_linker(&listing->devices[i]), *last);

        const Status worst = findings_add_probe(api_name(targets[i].api), probes[i]);
        if (worst != STATUS_FAIL && first_line_is_ok(probes[i]) && working->count < MAX_DEVICES) {
            working->devices[working->count] = listing->devices[i];
            working->targets[working->count++] = targets[i];
        }
    }
}

void examine_cuda(Working *working)
{
    const Status worst = findings_add_probe("cuda", probe_wait(cuda_driver));
    findings_add_devices(cuda_driver);
    if (worst == STATUS_PASS)
        try_devices(cuda_driver, NULL, working);
}

/* Returns whether any is broken. */
static bool examine_opencl_drivers(void)
{
    bool broken = false;
    for (int i = 0; i < icd_count; i++) {
        Problem *result = &probe_wait(opencl_drivers[i])->lines[0].result;
        if (result->status == STATUS_FAIL &&
            (result->hint == HINT_DRIVER_FAULT || result->hint == HINT_DOCTOR))
            result->hint = HINT_OPENCL_BAD_DRIVER; /* while listed, it harms every program */
        broken |= findings_add_probe("opencl", opencl_drivers[i]) == STATUS_FAIL;
    }
    return broken;
}

static void look_for_idle_gpu(const Probe *listing)
{
    if (listing->devices[device_best(listing->devices, listing->device_count)].type == DEVICE_GPU)
        return;
    const Probe *gpu = probe_wait(probe_start("gpu", try_opencl_gpu, NULL));
    if (!first_line_is_ok(gpu))
        findings_add_probe("opencl", gpu);
}

void examine_opencl(Working *working)
{
    const Line *loader = &probe_wait(opencl_loader)->lines[0], *together = loader + 1;
    findings_add("opencl", loader->name, &loader->result);
    const bool one_is_to_blame = examine_opencl_drivers();
    if (!first_line_is_ok(opencl_loader))
        return;

    if (together->result.status == STATUS_PASS) {
        findings_add_devices(opencl_loader);
        try_devices(opencl_loader, NULL, working);
        look_for_idle_gpu(opencl_loader);
        return;
    }
    if (!one_is_to_blame)
        findings_add("opencl", together->name, &together->result);

    /* No program can number the devices now, but each sound driver can still be tried alone. */
    for (int i = 0; i < icd_count; i++)
        if (first_line_is_ok(opencl_drivers[i]))
            try_devices(opencl_drivers[i], &icds[i], working);
}

void examine_opengl(void)
{
    for (int i = 0; i < 2; i++)
        findings_add_probe("opengl", probe_wait(contexts[i]));
}

void examine_vulkan(void)
{
    findings_add_probe("vulkan", probe_wait(vulkan));
}

/* On the device that a sample would choose, and one probe at a time: a GPU in exclusive mode serves
 * only one process. */
void examine_sharing(const Working *working)
{
    if (working->count == 0)
        return;
    const Target *best = &working->targets[device_best(working->devices, working->count)];
    char name[64];
    for (int i = 0; i < 2 && contexts[i]; i++) {
        const Pairing pairing = {*best, in_window[i]};
        snprintf(name, sizeof name, "%s %s", api_name(best->api), context_names[i]);
        if (first_line_is_ok(contexts[i]))
            findings_add_probe("sharing", probe_wait(probe_start(name, try_sharing, &pairing)));
    }
    snprintf(name, sizeof name, "%s vulkan", api_name(best->api));
    if (vulkan && first_line_is_ok(vulkan))
        findings_add_probe("sharing", probe_wait(probe_start(name, try_vulkan_sharing, best)));
}
