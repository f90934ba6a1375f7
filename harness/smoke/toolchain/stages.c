/* Every row compiles, then every row links, then every row runs. A row ends at its first failure.
 */
#include "toolchain.h"

#include "text.h"

#include <fnmatch.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

static const char *const stage_names[] = {"compile", "link", "run"};

typedef struct {
    Run *run;
    Stage stage;
    char **folders; /* for each row */
} Work;

static bool opens_window(const Row *row)
{
    return strstr(text_at(row->result, "command"), " -lglut") != NULL;
}

/* A program uses CUDA's first device. With none, nvcc builds for its own default. */
static const char *architecture_option(const Run *run)
{
    const json_t *devices = json_object_get(run->doctor.result, "devices");
    for (size_t i = 0; i < json_array_size(devices); i++)
        if (*text_at(json_array_get(devices, i), "architecture"))
            return text_format("-arch=%s", text_at(json_array_get(devices, i), "architecture"));
    return NULL;
}

/* What a word of the one-step command becomes in the compile or the link; NULL drops it. */
static const char *word_in_stage(const char *word, Stage stage)
{
    if (strcmp(word, "-arch=native") == 0) /* architecture_option stands in for it */
        return NULL;
    if (stage == STAGE_COMPILE)
        return text_starts(word, "-l") ? NULL : word;
    if (fnmatch("*.c", word, 0) != 0 && fnmatch("*.cu", word, 0) != 0)
        return word;
    const char *name = basename(word);
    return text_format("%.*s.o", (int)(strrchr(name, '.') - name), name);
}

static void add_build_words(const Work *work, const Row *row, const char **words)
{
    const char **const end = words + MAX_ARGUMENTS - 1;
    for (const char *const *word = compiler_for(row->api)->words; *word; word++)
        *words++ = *word;
    if (strcmp(row->api, "cuda") == 0 && (*words = architecture_option(work->run)))
        words++;
    if (work->stage == STAGE_COMPILE)
        *words++ = "-c";

    const char *rest = strchr(text_at(row->result, "command"), ' ');
    while (*(rest += strspn(rest, " ")) && words < end) {
        const int length = (int)strcspn(rest, " ");
        if ((*words = word_in_stage(text_format("%.*s", length, rest), work->stage)))
            words++;
        rest += length;
    }
}

/* What this machine lacks to run the program, or NULL. A CUDA program has no fallback for sharing.
 */
static const json_t *missing_to_run(const Run *run, const Row *row)
{
    const json_t *no_device = finding_no_device(run, row->api);
    const json_t *window = finding_named(run, "opengl", "window");
    const json_t *sharing = finding_named(run, "sharing", "cuda window");
    const json_t *vulkan = finding_named(run, "vulkan", "device");
    if (strstr(text_at(row->result, "command"), " -lvulkan") && text_is(vulkan, "status", "absent"))
        return vulkan;
    if (no_device || !opens_window(row))
        return no_device;
    if (text_is(window, "status", "absent"))
        return window;
    return strcmp(row->api, "cuda") == 0 && text_is(sharing, "status", "absent") ? sharing : NULL;
}

static void skip_run(Row *row, const char *why, const char *hint)
{
    row_settle(row, STATUS_SKIP,
               (Cause){text_format("it compiled and linked, and was not run: %s", why), hint});
}

static void prepare(Work *work, Row *row)
{
    text_set(row->result, "stage", stage_names[work->stage]);
    if (work->stage == STAGE_COMPILE) {
        const char *folder = toolchain_folder_make(work->run, row);
        if (folder)
            work->folders[row - work->run->rows] = or_stop(strdup(folder));
        else
            row_settle(row, STATUS_FAIL,
                       (Cause){problem_take().reason, "set TMPDIR to a folder that you can write"});
    } else if (work->stage == STAGE_RUN) {
        const json_t *missing = missing_to_run(work->run, row);
        if (missing && !text_is(missing, "layer", "opengl"))
            skip_run(row, text_at(missing, "detail"), text_at(missing, "hint"));
        else if (opens_window(row) && !have_display())
            skip_run(row, "there is no display", "run under xvfb-run -a");
        else if (missing)
            skip_run(row, text_at(missing, "detail"), "");
    }
}

static Command command_at(int index, void *state)
{
    Work *work = state;
    Row *row = &work->run->rows[index];
    if (row_is_toolchain(row) && !row->done && !processes_stopped())
        prepare(work, row);
    if (!row_is_toolchain(row) || row->done || processes_stopped())
        return (Command){0};

    Command command = {{NULL}, work->run->request.timeout_seconds, work->folders[index]};
    if (work->stage == STAGE_RUN) {
        command.argv[0] = "./a.out";
        command.argv[1] = opens_window(row) ? "--frames" : NULL;
        command.argv[2] = "2";
    } else {
        add_build_words(work, row, command.argv);
    }
    return command;
}

/* The doctor knows nothing of an API that it was built without. Then the program's word counts. */
static bool found_no_device(const Run *run, const Row *row, const char *output)
{
    const bool no_driver = access("/dev/nvidiactl", F_OK) != 0 && access("/dev/dxg", F_OK) != 0;
    return text_is(finding_named(run, "build", row->api), "status", "absent") &&
           (strstr(output, "No OpenCL device") || strstr(output, "cudaErrorNoDevice") ||
            (no_driver && strstr(output, "cudaErrorInsufficientDriver")));
}

static void fail(Row *row, Stage stage, const Ending *ending, const char *output)
{
    Diagnosis found = diagnose(stage, output);
    if (ending->timed_out)
        found.cause = (Cause){"it did not end in time, and was killed",
                              "if this machine is merely slow, raise --timeout"};
    else if (ending->signal)
        found.cause.text = text_format("it crashed with signal %d (%s)", ending->signal,
                                       strsignal(ending->signal));
    else if (ending->exit_code == 0)
        found.cause.text = stage == STAGE_RUN ? "it printed nothing" : "it made no program";

    const char *cause = text_format("the %s stage failed: %s", stage_names[stage],
                                    *found.cause.text ? found.cause.text
                                    : *found.line     ? found.line
                                                      : text_format("exit %d", ending->exit_code));
    const bool adds_line = *found.cause.text && *found.line;
    row_settle(
        row, STATUS_FAIL,
        (Cause){adds_line ? text_format("%s: %s", cause, found.line) : cause, found.cause.hint});
    text_set(row->result, "cause", cause);
    text_set(row->result, "stderr", output);
}

static void on_ending(int index, const Ending *ending, void *state)
{
    const Work *work = state;
    Row *row = &work->run->rows[index];
    if (ending->cut_short) {
        row_cut_short(row, ending);
        return;
    }
    row_add_seconds(row, ending);

    char program[PATH_MAX];
    snprintf(program, sizeof program, "%s/a.out", work->folders[index]);
    const bool has_result = work->stage == STAGE_LINK  ? access(program, F_OK) == 0
                            : work->stage == STAGE_RUN ? opens_window(row) || ending->out_bytes > 0
                                                       : true;
    const char *output =
        text_format("%s%.*s", ending->err,
                    (int)(ending->out_bytes < 2048 ? ending->out_bytes : 2048), ending->out);
    if (!ending->timed_out && !ending->signal && ending->exit_code == 0 && has_result) {
        if (work->stage == STAGE_RUN)
            row_settle(row, STATUS_PASS, (Cause){"", ""});
    } else if (work->stage == STAGE_RUN && found_no_device(work->run, row, output)) {
        skip_run(row, "it found no device", "");
    } else if (strstr(output, "vulkan/vulkan.h: No such") ||
               strstr(output, "vulkan/vulkan.h' file not")) {
        row_settle(row, STATUS_SKIP, (Cause){VULKAN_NO_HEADERS, "install libvulkan-dev"});
    } else {
        fail(row, work->stage, ending, output);
    }
    table_update(work->run);
}

void toolchain_run(Run *run)
{
    Work work = {run, STAGE_COMPILE, or_stop(calloc(run->row_count + 1, sizeof(char *)))};
    for (; run->request.toolchain && work.stage <= STAGE_RUN; work.stage++)
        processes_run(&(Batch){run->row_count, run->request.jobs, command_at, on_ending, &work});
    for (int i = 0; i < run->row_count; i++)
        free(work.folders[i]);
    free(work.folders);
}
