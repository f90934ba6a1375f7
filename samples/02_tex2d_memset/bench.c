/* --bench and --sweep, on the array that was checked. */
#include "job.h"

static int fill(void *state)
{
    const Timing *t = state;
    return ON_DEVICE(t->device, timed_fill, t);
}

static int fill_image(void *state)
{
    const Timing *t = state;
    return IF_OPENCL(opencl_timed_fill_image(&t->device->opencl, t));
}

static int read_out(void *state)
{
    const Timing *t = state;
    return ON_DEVICE(t->device, timed_readout, t);
}

static void release(void *state)
{
    Timing *t = state;
    (void)ON_DEVICE(t->device, timing_end, t);
}

static BenchRow row(const char *work, Role role, const char *detail, size_t bytes)
{
    return (BenchRow){work, role, detail, 1e-9 * (double)bytes, "GB/s", false};
}

static void time_fill(Timing *t)
{
    const size_t bytes = count2(t->job->size) * texel_bytes(t->job->format);

    for (t->kernel = KERNEL_PLAIN; t->kernel <= KERNEL_TUNED; t->kernel++) {
        t->block = (Size2){0, 0};
        bench_time(t->device, row("fill", (Role)t->kernel, NULL, bytes), fill, t);

        for (int width = 256; width >= 1 && option_given("sweep"); width /= 2) {
            char shape[32];
            t->block = (Size2){width, 256 / width};
            snprintf(shape, sizeof shape, "%dx%d blocks", t->block.w, t->block.h);
            bench_time(t->device, row("fill", (Role)t->kernel, shape, bytes), fill, t);
        }
    }
    if (t->device->api == API_CUDA)
        bench_memset_ceiling(t->device, "fill", bytes);
    else
        bench_time(t->device, row("fill", ROLE_CEILING, "clEnqueueFillImage", bytes), fill_image,
                   t);
}

static void time_readout(Timing *t)
{
    /* Each sample reads one texel and writes 16 bytes. */
    const size_t samples = count2(t->job->readout.size);
    const size_t bytes = samples * (texel_bytes(t->job->format) + sizeof(Sample));

    for (t->kernel = KERNEL_PLAIN; t->kernel <= KERNEL_TUNED; t->kernel++)
        bench_time(t->device, row("readout", (Role)t->kernel, NULL, bytes), read_out, t);
    t->kernel = KERNEL_TUNED;
    t->to_host = true;
    bench_time(t->device, row("readout", ROLE_OTHER, "to mapped host memory", bytes), read_out, t);
    bench_copy_ceiling(t->device, "readout", bytes);
}

void bench(const Device *device, const Job *job, const Array *array)
{
    static Timing timing; /* at_end holds it after this function returns */
    timing = (Timing){.device = device, .job = job, .array = array};
    timing.pitch_bytes = round_up(job->readout.size.w * sizeof(Sample), TABLE_ALIGNMENT);

    at_end(release, &timing);
    must(ON_DEVICE(device, timing_begin, &timing));
    time_fill(&timing);
    if (settings()->bench)
        time_readout(&timing);
}
