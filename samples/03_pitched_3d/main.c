/* Pitched 3D memory: copy a box of floats in, add 1 to each, and copy it back. */
#include "embedded.h"
#include "lesson.h"
#include "sample.h"

#include <stdlib.h>
#include <sys/param.h>

enum { MOST_PRINTED = 1000 };

static const Option options[] = {
    {"size", "WxHxD", "the box, in floats (3x3x3)"},
    {"alloc", "WxHxD", "the allocation (10x10x10, or as much as the box needs)"},
    {"offset", "X,Y,Z", "where the box starts in the allocation (0,0,0)"},
    {"print", "all", "print the values even when there are over 1000"},
    {"layout", NULL, "draw rows, padding and slices, in place of the values"},
    {0},
};

static const About about = {
    .name = SAMPLE_NAME,
    .summary = "pitched 3D allocations, 3D copies and addressing",
    .home = API_CUDA,
    .features = HAS_KERNELS | HAS_BENCH,
    .options = options,
};

typedef struct {
    Device *device;
    Box box;
    Volume volume;
} App;

static Box read_box(Size3 unset)
{
    int at[3] = {0, 0, 0};
    option_ints("offset", at, 3, 0, MAX_SIDE);
    return (Box){at[0], at[1], at[2], option_size3("size", unset)};
}

static Size3 read_allocation(Box box)
{
    const Size3 needed = {box.x + box.size.w, box.y + box.size.h, box.z + box.size.d};
    const Size3 size =
        option_size3("alloc", (Size3){MAX(10, needed.w), MAX(10, needed.h), MAX(10, needed.d)});
    if (size.w < needed.w || size.h < needed.h || size.d < needed.d)
        refuse("the box (--size and --offset) needs %dx%dx%d, and --alloc is %dx%dx%d", needed.w,
               needed.h, needed.d, size.w, size.h, size.d);
    return size;
}

static Size3 bench_size(const Device *device)
{
    int side = 1000;
    while (sizeof(float) * side * side * side > bench_bytes(device, (size_t)4 << 30))
        side -= 100;
    return (Size3){side, side, side};
}

static void require_room(const Device *device, Size3 box, Size3 size)
{
    const char *what = "the allocation (--size, --offset, --alloc)";
    const size_t pitch_bytes = round_up(size.w * sizeof(float), device->pitch_alignment_bytes);
    const double bytes = (double)pitch_bytes * size.h * size.d;
    const double box_bytes = (double)sizeof(float) * box.w * box.h * box.d;

    if (pitch_bytes > INT32_MAX)
        refuse("%s needs rows of %zu bytes, and the limit is %d", what, pitch_bytes, INT32_MAX);
    require_memory(device, what,
                   (MemoryNeed){.host_bytes = bytes + box_bytes,
                                .device_bytes = bytes + (settings()->bench ? 2 * box_bytes : 0),
                                .largest_buffer_bytes = bytes});
}

static void release(void *state)
{
    App *app = state;
    (void)ON_DEVICE(app->device, release, &app->volume);
}

static void run_and_check(const App *app, Kernel kernel, float *values)
{
    const size_t count = count3(app->box.size);
    float *all = host_alloc(app->volume.size.d, app->volume.slice_bytes);

    progress("checking %zu values", count);
#pragma omp parallel for
    for (size_t i = 0; i < count; i++)
        values[i] = reference_input(i);

    must(ON_DEVICE(app->device, add_one, &app->volume, app->box, values, kernel));
    check_box(app->box, values);

    must(ON_DEVICE(app->device, read_all, &app->volume, all));
    check_volume(&app->volume, app->box, all);
    free(all);
}

static void print_values(const float *values, size_t count, bool all)
{
    if (count > MOST_PRINTED && !all)
        note("%zu values are not printed without --print all", count);
    else
        for (size_t i = 0; i < count; i++)
            print("%.9g\n", values[i]);
}

int main(int argc, const char **argv)
{
    sample_begin(&about, argc, argv);
    const bool print_all = option_choice("print", -1, "all") == 0;
    App app = {.box = read_box((Size3){3, 3, 3})};
    Size3 size = read_allocation(app.box);

    app.device = sample_choose_device();
    if (settings()->bench) {
        app.box = read_box(bench_size(app.device));
        size = read_allocation(app.box);
    }
    require_room(app.device, app.box.size, size);
    sample_open_device(app.device, kernel_cl, NULL);

    at_end(release, &app);
    must(ON_DEVICE(app.device, allocate, &app.volume, size));
    float *values = host_alloc(count3(app.box.size), sizeof(float));

    if (settings()->bench) {
        run_and_check(&app, KERNEL_PLAIN, values);
        run_and_check(&app, KERNEL_TUNED, values);
        bench(app.device, &app.volume, app.box);
    } else {
        run_and_check(&app, settings()->kernel, values);
    }

    if (option_given("layout"))
        print_layout(&app.volume, app.box);
    else if (!settings()->bench)
        print_values(values, count3(app.box.size), print_all);
    free(values);
    return sample_end();
}
