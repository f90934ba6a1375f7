/* What the files of this lesson's harness offer each other. */
#pragma once

#include "lesson.h"
#include "sample.h"

typedef struct {
    const Device *device;
    Film *film;
    Plan plan;
    unsigned *pageable; /* for --bench: room for two films, from malloc */
} Job;

/* run.c. `create` keeps the job, to release its film at the end of the run. */
void create(Job *job);
int process(void *job);
void run_and_check(Job job);
const Timeline *read_times(Job job);

/* reference.c */
enum { MOST_ROUNDS = 1000000 };
void reference_input(const Film *film);
void reference_check(const Film *film);

/* extra_cases.c */
void check_extra_cases(const Device *device);

/* chart.c */
void report_timeline(const Timeline *timeline);
void save_timeline(const Timeline *timeline, const char *path);

/* bench.c, copies_cuda.c and copies_opencl.c */
void balance_rounds(Job job);
void bench(Job job);
int cuda_copy_both_ways(const Film *film);
int opencl_copy_both_ways(const Film *film);
