/* Vulkan draws, a kernel changes the image in place, and Vulkan reads it back. */
#include "embedded.h"
#include "harness.h"
#include "poison.h"
#include "vulkan_transfer.h"

static const Option options[] = {
    {"size", "WxH", "the image (640x360)"},
    {"frames", "N", "how many frames to make (60)"},
    {"transfer", "auto|shared|copy", "share with Vulkan, or copy through the host (auto)"},
    {0},
};

static const About about = {
    .name = SAMPLE_NAME,
    .summary = "a kernel changes a Vulkan image in place",
    .home = API_CUDA,
    .features = HAS_PICTURE | HAS_BENCH,
    .options = options,
};

typedef struct {
    const Device *device;
    Vulkan vulkan;
    Shared shared;
} App;

static void release(void *state)
{
    App *app = state;
    (void)ON_DEVICE(app->device, release, &app->shared);
    vulkan_close(&app->vulkan);
}

static void open_app(App *app, const Device *device, Size2 size, bool shares)
{
    Uuid uuid = {0};
    app->device = device;
    at_end(release, app);
    must((shares && ON_DEVICE(device, get_uuid, &uuid)) || vulkan_open(&app->vulkan, size, uuid));
    if (shares && !app->vulkan.can_share)
        must(problem(STATUS_FAIL, HINT_PROGRAM_CALL,
                     "%s can share with Vulkan, but the program did not find it by its UUID",
                     device->name));
    must(ON_DEVICE(device, prepare, &app->shared, &app->vulkan));
}

/* Each frame builds on the last. A wrong one still shows 32 frames later, and fades after that. */
static void check_frames(App *app, int frames)
{
    const Size2 size = app->vulkan.size;
    Rgba *expected = host_keep(count2(size), sizeof(Rgba));
    for (int start = 0, end; start < frames; start = end) {
        end = frames - start > 32 ? start + 32 : frames;
        for (int tick = start; tick < end; tick++)
            must(ON_DEVICE(app->device, frame, &app->shared, &app->vulkan, tick));
        for (int tick = start; tick < end; tick++) {
            reference_draw(expected, size, tick);
            reference_fade(expected, size);
        }
        poison_pixels(app->vulkan.pixels, expected, size);
        must(vulkan_read(&app->vulkan));
        check_pixels("the pixel that Vulkan read", expected, app->vulkan.pixels, size);
    }
}

static int whole_frame(void *state)
{
    App *app = state;
    return ON_DEVICE(app->device, frame, &app->shared, &app->vulkan, 1) ||
           vulkan_read(&app->vulkan);
}

static int vulkan_alone(void *vulkan)
{
    return vulkan_draw(vulkan, 1) || vulkan_read(vulkan);
}

static int kernel_alone(void *state)
{
    const App *app = state;
    return ON_DEVICE(app->device, fade, &app->shared, app->vulkan.size);
}

static void time_row(const App *app, Role role, const char *detail, Work work, void *state)
{
    bench_time(app->device, bench_frame_row("frame", role, detail), work, state);
}

static void bench(App *app)
{
    static App copying;
    open_app(&copying, app->device, app->vulkan.size, false);
    check_frames(&copying, 2);
    time_row(app, ROLE_PLAIN, "copy", whole_frame, &copying);
    if (app->vulkan.can_share)
        time_row(app, ROLE_TUNED, "shared", whole_frame, app);
    time_row(app, ROLE_CEILING, "Vulkan alone", vulkan_alone, &app->vulkan);
    time_row(app, ROLE_OTHER, "kernel alone", kernel_alone, &copying);
}

int main(int argc, const char **argv)
{
    static App app;
    sample_begin(&about, argc, argv);
    const bool timed = settings()->bench;
    const Size2 size = option_size2("size", timed ? (Size2){3840, 2160} : (Size2){640, 360});
    const int frames = settings()->frames ? settings()->frames : timed ? 4 : 60;
    const double bytes = (timed ? 8.0 : 4.0) * (double)count2(size);

    Device *device = sample_choose_device();
    require_image2(device, "--size", size);
    require_memory(device, "--size", (MemoryNeed){3 * bytes, 3 * bytes, bytes});
    sample_open_device(device, lesson_cl, NULL);
    open_app(&app, device, size, vulkan_choose_transfer(device, size));
    report_text("vulkan_device", app.vulkan.about_gpu.deviceName);
    json_object_set_new(report(), "frames", json_integer(frames));

    check_frames(&app, frames);
    if (settings()->output)
        picture_save(settings()->output, app.vulkan.pixels, size);
    check_extra_cases(device);
    if (timed)
        bench(&app);
    return sample_end();
}
