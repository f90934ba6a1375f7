#include "target.h"

#include "draw.h"
#include "poison.h"

#include <stdlib.h>

static int object_count(const Target *target)
{
    int count = 0;
    while (count < MOST_TARGET_OBJECTS &&
           (target->copies[count].texture || target->copies[count].buffer))
        count++;
    return count;
}

static void open_copies(Target *target)
{
    for (int i = 0; i < object_count(target); i++)
        must(bridge_open(&target->copies[i], target->device, false));
}

static void close_copies(void *state)
{
    Target *target = state;
    for (int i = 0; i < object_count(target); i++)
        bridge_close(&target->copies[i]);
}

void target_open(Target *target, const Device *device)
{
    target->device = device;
    at_end(close_copies, target);
    target->is_shared = viewer_try_sharing(target->share, target->state);
    if (!target->is_shared)
        open_copies(target);
}

static int each_copy(Target *target, int (*step)(Bridge *))
{
    for (int i = 0; i < object_count(target); i++)
        if (step(&target->copies[i]) != 0)
            return 1;
    return 0;
}

/* Reading an object back waits for the draws into it, so the copy needs no other wait. */
int target_update(Target *target)
{
    if (target->is_shared)
        return target->run_shared(target->state);
    return each_copy(target, bridge_begin) || target->run_on_copies(target->state) ||
           each_copy(target, bridge_end);
}

static int update_and_finish(void *target)
{
    return target_update(target) || gl_finish();
}

void target_bench(Target *target, const char *work, void (*check)(const Scene *),
                  const Scene *scene)
{
    const Device *device = target->device;
    const bool shares = target->is_shared;

    target->is_shared = false;
    if (shares) {
        open_copies(target);
        check(scene);
    }
    bench_time(device, bench_frame_row(work, ROLE_PLAIN, "copy"), update_and_finish, target);

    target->is_shared = shares;
    if (shares)
        bench_time(device, bench_frame_row(work, ROLE_TUNED, "shared"), update_and_finish, target);
    else
        note("there is no tuned row, because that is the shared transfer");
    bench_time(device, bench_frame_row(work, ROLE_CEILING, "kernel alone"), target->run_on_copies,
               target->state);
}

void poison_texture(GLuint texture, Size2 size, const Rgba *right)
{
    Rgba *poison = host_alloc(count2(size), sizeof(Rgba));
    if (right)
        poison_pixels(poison, right, size);
    else
        poison_fill(poison, count2(size));
    const int status = gl_upload_texture(texture, size, poison);
    free(poison);
    must(status);
}
