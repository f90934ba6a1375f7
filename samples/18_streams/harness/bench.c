/* --bench: each plan, checked and then timed by the host's clock. A pixel counts as 4 bytes up and
 * 4 bytes down. */
#include "harness.h"

#include <math.h>

/* Other users of the link can slow any copy down, and the shortest was disturbed least. */
static double shortest_ms(const Timeline *timeline, int stage)
{
    double ms = INFINITY;
    for (int n = 0; n < timeline->pieces; n++)
        ms = fmin(ms, timeline->end_ms[n][stage] - timeline->start_ms[n][stage]);
    return ms;
}

/* A kernel also has a cost that does not grow with its rounds, so this takes a few tries. */
void balance_rounds(Job job)
{
    job.plan = (Plan){1, job.film->frame_pixels};
    progress("making the kernel as long as an upload");
    for (int attempt = 0; attempt < 5; attempt++) {
        must(process(&job));
        const Timeline *timeline = read_times(job);
        const double share = shortest_ms(timeline, KERNEL) / shortest_ms(timeline, UPLOAD);
        if (attempt > 0 && share > 0) /* the first is a warm-up, and some drivers keep no time */
            job.film->rounds = (int)fmin(MOST_ROUNDS, fmax(1, round(job.film->rounds / share)));
    }
}

static void time_row(Job job, Role role, const char *detail, Work work)
{
    BenchRow row = bytes_row("film", role, detail, 2 * film_pixels(job.film) * sizeof(unsigned));
    row.host_clock = true;
    bench_time(job.device, row, work, &job);
}

static void time_plan(Job job, Plan plan, Role role, const char *detail)
{
    job.plan = plan;
    run_and_check(job);
    time_row(job, role, detail, process);
}

static struct {
    Film *film;
    unsigned *in, *out;
} pinned;

/* The lesson releases the pinned memory by these two fields, however the run ends. */
static void restore_pinned(void *unused)
{
    (void)unused;
    pinned.film->in = pinned.in;
    pinned.film->out = pinned.out;
}

static void time_pageable(Job job, Plan plan)
{
    Film *film = job.film;
    pinned.film = film, pinned.in = film->in, pinned.out = film->out;
    at_end(restore_pinned, NULL);
    film->in = job.pageable;
    film->out = job.pageable + film_pixels(film);
    reference_input(film);
    time_plan(job, plan, ROLE_OTHER, "whole frames, pageable");
    restore_pinned(NULL);
}

static int copy_both_ways(void *job)
{
    const Job *j = job;
    return BY_API(j->device, cuda_copy_both_ways(j->film), opencl_copy_both_ways(j->film));
}

void bench(Job job)
{
    const Plan overlapped = {SLOTS, job.film->frame_pixels};
    time_plan(job, (Plan){1, job.film->frame_pixels}, ROLE_PLAIN, "in turn");
    time_pageable(job, overlapped);
    time_plan(job, overlapped, ROLE_OTHER, "whole frames");
    time_plan(job, tuned_plan(job.film), ROLE_TUNED, NULL);
    time_row(job, ROLE_CEILING, "both copies at once", copy_both_ways);
}
