/* The extra cases: each kernel on an awkward product, inside fences. */
#include "extra_case.h"
#include "fence.h"
#include "harness.h"

enum { MOST = 132 * 259 };

static void check_case(const Device *device, Way way, int width, int height, int depth)
{
    static float a[MOST], b[MOST], c[MOST];
    Fence *in_a = fence_open(device, matrix_bytes(depth, height));
    Fence *in_b = fence_open(device, matrix_bytes(width, depth));
    Fence *out = fence_open_array(device, (size_t)width * height, sizeof(float));
    const Memory ma = in_a->inside, mb = in_b->inside, mc = out->inside;
    const Product p = {width,      height,    depth,     ma.pointer, mb.pointer,
                       mc.pointer, ma.buffer, mb.buffer, mc.buffer};

    extra_case_begin("the %s kernel", way_name(way));
    reference_inputs(&p, a, b);
    memory_write(device, ma, a);
    memory_write(device, mb, b);
    must(launch(&(Job){device, p, way}));
    fence_read(out, "C", c);
    reference_check(&p, c);
    extra_case_end();
    fence_close(out);
    fence_close(in_b);
    fence_close(in_a);
}

/* Each is more than one block wide and high, and ends inside a tile in all three directions. The
 * tuned kernel's first block can move float4s, and its other three cannot. */
void check_extra_cases(const Device *device, Way best)
{
    static const int sizes[][3] = {{21, 19, 5}, {21, 19, 35}, {83, 67, 19}, {132, 259, 20}};
    for (Way way = WAY_PLAIN; way <= best; way++)
        check_case(device, way, sizes[way][0], sizes[way][1], sizes[way][2]);
}
