/* Takes the lesson's steps, and checks what comes back. */
#include "fence.h"
#include "harness.h"

#include <string.h>

static void release(void *job)
{
    const Job *j = job;
    (void)ON_DEVICE(j->device, release, j->film);
}

void create(Job *job)
{
    at_end(release, job);
    must(ON_DEVICE(job->device, create, job->film));
    reference_input(job->film);
}

int process(void *job)
{
    const Job *j = job;
    return ON_DEVICE(j->device, process, j->film, j->plan);
}

/* The slots are poisoned too, or a copy that ran too early could find the last run's pixels. */
void run_and_check(Job job)
{
    const Film *film = job.film;
    const size_t slot_bytes = film->frame_pixels * sizeof(unsigned);

    progress("checking %d frames", film->frames);
    memset(film->out, FENCE_BYTE, film_pixels(film) * sizeof(unsigned));
    for (int i = 0; i < SLOTS; i++)
        memory_fill(job.device, (Memory){film->slots[i], film->slot_buffers[i], slot_bytes},
                    FENCE_BYTE);
    must(device_finish(job.device));
    must(process(&job));
    reference_check(film);
}

const Timeline *read_times(Job job)
{
    static Timeline timeline;
    must(BY_API(job.device, cuda_read_times(job.film, &timeline),
                opencl_read_times(job.film, &timeline)));
    return &timeline;
}
