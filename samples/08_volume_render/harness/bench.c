/* --bench: a whole frame, and the ray marcher's fetches beside a loop that does nothing else. */
#include "draw.h"
#include "harness.h"

static int frame(void *app)
{
    return render_frame(app) || gl_finish();
}

static int fetch_only(void *state)
{
    const App *app = state;
    return BY_API(
        app->device, cuda_fetch_only(&app->volume, app->rays, app->bridge.surface),
        opencl_fetch_only(&app->device->opencl, &app->volume, app->rays, app->bridge.mem));
}

void bench(App *app)
{
    /* The reference counted the volume's fetches along these very rays. A ray that misses the
     * volume or has stopped takes none, and the transfer function's are left out. */
    const double taken = 1e-6 * (double)app->fetches;
    const double bare = 1e-6 * BARE_FETCHES * (double)count2(app->rays.picture);
    const Device *device = app->device;

    bench_time(device, bench_frame_row("frame", ROLE_OTHER, NULL), frame, app);
    must(bridge_begin(&app->bridge));
    bench_time(device, (BenchRow){"samples", ROLE_OTHER, "ray march", taken, "Mfetch/s", false},
               render, app);
    bench_time(device,
               (BenchRow){"samples", ROLE_CEILING, "fetches alone", bare, "Mfetch/s", false},
               fetch_only, app);
    must(bridge_end(&app->bridge));
    json_object_set_new(report(), "fetches_per_frame", json_integer((json_int_t)app->fetches));
}
