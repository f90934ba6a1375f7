/* gpu-smoke finds the samples, plans a row for each way to run one, runs the rows and judges. */
#pragma once

#include "process.h"
#include "verdict.h"

#include <limits.h>
#include <stdio.h>

enum { MAX_SAMPLES = 256, MAX_CONDITIONS = 24 };

/* What the command line asks for. */
typedef struct {
    const char *api;   /* or NULL, for both */
    unsigned required; /* a bit for each of REQUIREMENTS */
    int expected_gpus, jobs;
    bool all_devices, bench, emulate, list, toolchain;
    double timeout_seconds, deadline_seconds; /* the deadline may be INFINITY */
    const char *junit, *report;               /* or NULL */
} Request;

#define REQUIREMENTS                                                                     \
    "cuda|opencl|opengl|gpu|opencl-gpu|opengl-gpu|cuda-gl|opencl-gl|vulkan|cuda-vulkan|" \
    "opencl-vulkan|toolchain"
enum { REQUIRE_TOOLCHAIN = 1 << 11 };

typedef struct {
    char name[NAME_MAX + 1], path[PATH_MAX];
    const char *absent; /* why there is no such program, or NULL */
    bool known, built;  /* the build knew of it; and made it, so that its absence is damage */
    bool has_bench, has_picture, has_opengl;
} Sample;

/* One process; or, in the context "toolchain", the building and running of a whole program. */
typedef struct {
    const Sample *sample;
    const char *api, *context; /* NULL where that does not apply */
    char device[24];           /* the value of --device, or empty */
    bool emulated;

    json_t *result; /* what is known beforehand, and then the program's own object */
    bool done, cut_short;
    Status status; /* never STATUS_REFUSED */
    double seconds;
    unsigned char *picture; /* a PNG file, or NULL */
    size_t picture_bytes;
} Row;

/* Why something went wrong, and what to do. Either may be empty. */
typedef struct {
    const char *text, *hint;
} Cause;

/* Something that the run as a whole must achieve. */
typedef struct {
    const char *name, *failure; /* `failure` is empty if it did */
    Cause cause;                /* what lies behind the failure */
} Condition;

typedef struct {
    Request request;
    const char *folder;                                 /* the one that holds gpu-smoke */
    Sample samples[MAX_SAMPLES], programs[MAX_SAMPLES]; /* to run, and to build from source */
    int sample_count, program_count;
    Row doctor, *rows;
    int row_count;
    double seconds;

    int passed, failed, skipped, emulated; /* rows; the last are among those that passed */
    int gpus_found, gpus_tested, gpus_passed;
    Condition conditions[MAX_CONDITIONS];
    int condition_count;
    bool ok;
    Cause cause;        /* the root of a failure, in words that fit any node that has it */
    const char *reason; /* that cause, and then all that failed */
} Run;

/* request.c: reads the command line. Returns the files of --summarize, or NULL if not given. */
const char *const *command_line_read(int argc, const char **argv);
Request request_read(void);
const char *request_path(const char *option); /* with %h filled in; or NULL */

/* fallback.c: lets the samples start where the system lacks a library that the archive holds. */
void offer_fallback_libraries(const Run *run);

/* samples.c: fills in the samples of --only and of --programs, and the doctor's row. */
void find_samples(Run *run);

/* plan.c */
bool plan_needs_devices(const Request *request);
bool have_display(void);
bool plan_has_api(const Request *request, const char *api);
Row *plan_add_row(Run *run, Row row, json_t *device); /* lasts until the next call */
void plan_rows(Run *run);
Command row_command(const Run *run, const Row *row);
void row_command_text(const Run *run, const Row *row, char *text, size_t size);

/* row.c: turns the way a process ended into its row's result. */
void row_judge(Row *row, const Ending *ending);
void row_settle(Row *row, Status status, Cause cause);
void row_settle_absent(Row *row); /* its sample has no program */
void row_cut_short(Row *row, const Ending *ending);
void row_add_seconds(Row *row, const Ending *ending);
bool row_is_toolchain(const Row *row);
const char *row_reason(const Row *row); /* why it did not pass, or why it copied, or "" */
void row_label(const Row *row, char *text, size_t size); /* "cuda, device 1, window" */

/* findings.c: what the doctor found. A check that is NULL is none. */
const json_t *finding_named(const Run *run, const char *layer, const char *name);
const json_t *finding_hung(const Run *run, const Row *row); /* the row would hang as it did */
const json_t *finding_no_device(const Run *run, const char *api);
const json_t *finding_against_vulkan(const Run *run, const char *api); /* NULL: with no sharing */
Cause finding_why_emulated(const Run *run); /* what CUDA lacks; empty if nothing */
Cause finding_cause(const json_t *check);
Cause findings_failure(const Run *run); /* why the doctor fails the run; empty if it does not */

/* conditions.c */
void add_condition(Run *run, const char *name, bool met, const char *failure, Cause cause);
Cause first_obstacle(const Run *run, const char *api, const Sample *sample); /* NULL: any */
const char *condition_failure(const Condition *condition);                   /* with its cause */

/* requirements.c */
void check_requirements(Run *run);

/* judge.c: judges the run as a whole. */
void judge_run(Run *run);
void run_summary(const Run *run, char *text, size_t size);

/* record.c: fills in the JSON object, and the verdict. */
void record_start(int argc, const char **argv);
void record_results(const Run *run);

/* pictures.c: has samples draw into a temporary folder inside the report's. */
void pictures_begin(const char *report_folder);
const char *picture_path(const Run *run, const Row *row); /* or NULL; lasts until the next call */
void picture_collect(const Run *run, Row *row);

/* bench.c: whether an entry of a result's `bench` list is worth a line in the summary. */
bool bench_is_headline(const json_t *list, const json_t *entry);
typedef struct {
    char rate[32], over_plain[32], of_ceiling[32];
} BenchFigures;
BenchFigures bench_figures(const json_t *entry);

/* table.c */
void table_begin(const Run *run);
void table_update(const Run *run);
void table_end(const Run *run);

/* junit.c and html.c: the writers are for file_output, and their state is the Run. */
void junit_check(const char *path); /* ends the run if it should not, or cannot, be written */
void junit_spoil(const char *path); /* makes an earlier run's file say that this one did not end */
bool write_junit(FILE *file, const void *state);
bool write_html(FILE *file, const void *state);
