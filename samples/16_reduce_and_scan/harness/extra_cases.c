/* The extra cases: each kernel on numbers of all 32 bits, in a fence. */
#include "extra_case.h"
#include "fence.h"
#include "harness.h"

static void check_extra_case(const Device *device, Size2 size, Way way)
{
    extra_case_begin("noise of %dx%d", size.w, size.h);
    Job job = *prepare(device, size);
    Fence *pixels = fence_open_array(device, count2(size), sizeof(unsigned));
    Fence *table = fence_open_array(device, count2(size), sizeof(unsigned));
    job.picture.tiers[0] = (Array){size.w * size.h, pixels->inside.pointer, pixels->inside.buffer};
    job.picture.table = (Array){size.w * size.h, table->inside.pointer, table->inside.buffer};
    extra_case_noise((Rgba *)job.source, count2(size));

    job.radius = 6;
    check_all(&job, way);
    fence_read(pixels, "the picture", job.found);
    fence_read(table, "the table", job.found);
    extra_case_end();
}

/* Each takes several blocks. 179x69 ends with three numbers that make no whole four. */
void check_extra_cases(const Device *device)
{
    check_extra_case(device, (Size2){37, 21}, WAY_PLAIN);
    check_extra_case(device, (Size2){179, 69}, WAY_TUNED);
    if (device->api == API_OPENCL)
        check_extra_case(device, (Size2){179, 69}, WAY_FOR_CPU);
}
