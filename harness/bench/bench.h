/* Timing for --bench. Rows with the same `work` are set side by side. */
#pragma once

#include "device.h"

typedef enum {
    ROLE_PLAIN = KERNEL_PLAIN,
    ROLE_TUNED = KERNEL_TUNED,
    ROLE_CEILING, /* the most that the device can do of this kind of work */
    ROLE_OTHER,
} Role;

typedef struct {
    const char *work;
    Role role;
    const char *detail; /* or NULL */
    double amount;      /* done by one run, in the unit's numerator: gigabytes for "GB/s" */
    const char *unit;
    bool host_clock; /* wait after each run and use the host's clock, not device events */
} BenchRow;

/* The row of work that reads and writes `bytes` in all. */
static inline BenchRow bytes_row(const char *work, Role role, const char *detail, size_t bytes)
{
    return (BenchRow){work, role, detail, 1e-9 * (double)bytes, "GB/s", false};
}

/* A frame spans two APIs, which no device event does, so the host's clock times it. */
static inline BenchRow bench_frame_row(const char *work, Role role, const char *detail)
{
    return (BenchRow){work, role, detail, 1, "frames/s", true};
}

/* Gives the device one run of the work, and need not wait for it. Returns 0 on success. */
typedef int (*Work)(void *state);

/* Warms up, times several runs and adds the row. Returns its rate.
 * Ends the run if a check has failed: a wrong result has no speed. */
double bench_time(const Device *device, BenchRow row, Work work, void *state);

/* Adds the ceiling for `work` that reads and writes `bytes` in all: a copy that moves as many. */
void bench_copy_ceiling(const Device *device, const char *work, size_t bytes);

/* Adds the ceiling for CUDA `work` that only writes: a cudaMemset of `bytes`. */
void bench_memset_ceiling(const Device *device, const char *work, size_t bytes);

/* A size for the data: well past the caches, and at most `gpu_bytes`. A power of two. */
size_t bench_bytes(const Device *device, size_t gpu_bytes);

/* Default sizes, made smaller until they fit that: a picture of Rgba pixels, whose side is halved,
 * and a volume of floats, whose side loses `step` at a time. */
Size2 bench_square(const Device *device, int gpu_side, int other_side);
Size3 bench_cube(const Device *device, int side, int step);

/* Prints the rows and adds them to the JSON report. sample_end calls it. */
void bench_report(void);
