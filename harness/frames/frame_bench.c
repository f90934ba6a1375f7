#include "frame_bench.h"

#include "draw.h"
#include "viewer_state.h"

static int draw_alone(void *state)
{
    const Scene *scene = state;
    const Framebuffer *framebuffer = &viewer_state()->framebuffer;
    return framebuffer_begin(framebuffer) || scene->draw(scene->state, framebuffer->size) ||
           gl_finish();
}

static int update_and_draw(void *state)
{
    const Scene *scene = state;
    return scene->update(scene->state, 0) || draw_alone(state);
}

void bench_drawn_work(const Scene *scene, const char *work, Role role, const char *detail)
{
    const BenchRow row = bench_frame_row(work, role, detail);
    bench_time(viewer_state()->device, row, role == ROLE_CEILING ? draw_alone : update_and_draw,
               (void *)scene);
}

void bench_drawn_row(const Scene *scene, Role role, const char *detail)
{
    bench_drawn_work(scene, "drawn frame", role, detail);
}

void bench_drawn_frame(const Scene *scene)
{
    const bool shared = viewer_state()->shared;
    bench_drawn_row(scene, shared ? ROLE_TUNED : ROLE_PLAIN, shared ? "shared" : "copy");
    bench_drawn_row(scene, ROLE_CEILING, "draw alone");
}
