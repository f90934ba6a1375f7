/* The command line: of a run on this node, or of a summary of many. */
#include "smoke.h"

#include "options.h"
#include "parse.h"
#include "text.h"

#include <math.h>
#include <sched.h>
#include <stdlib.h>
#include <string.h>
#include <sys/param.h>

static const Option node_options[] = {
    {"require", "LIST",
     "fail unless each was exercised and passed: cuda, opencl, opengl, gpu, opencl-gpu, "
     "opengl-gpu, cuda-gl, opencl-gl, vulkan, cuda-vulkan, opencl-vulkan, toolchain"},
    {"only", "02,04", "run these samples alone, by number or name"},
    {"api", "cuda|opencl", "run one API alone"},
    {"emulate", NULL, "run the CUDA rows on the emulator, which meets no --require"},
    {"all-devices", NULL, "run on every device, not only each API's best"},
    {"expect-gpus", "N", "run on every GPU, and fail unless N distinct ones pass"},
    {"toolchain", NULL, "also compile, link and run programs with this machine's compilers"},
    {"programs", "02,04|all", "the lessons that --toolchain builds (those of --only, or 01,03)"},
    {"bench", NULL, "time the samples too, one at a time, and collect the ratios"},
    {"timeout", "SECONDS", "fail a row that takes longer (60; with --bench, 300)"},
    {"deadline", "SECONDS", "stop the whole run after this long, and report it as a failure"},
    {"jobs", "N", "rows that run at once (one for each core, up to 8)"},
    {"list", NULL, "show each row's command, and run none"},
    {"junit", "FILE", "write the results as JUnit XML; %h is the host's name"},
    {0},
};

static const Option shared_options[] = {
    {"report", "DIR", "write the results as a page, DIR/index.html; %h is the host's name"},
    {0},
};

static const Option summary_options[] = {
    {"summarize", "FILE...", "run nothing, and sum up the --json output of many nodes; - is stdin"},
    {"expect-hosts", "FILE...", "with --summarize: name the hosts in these that never reported"},
    {"baseline", "FILE...",
     "with --summarize: fail on what is worse than in these earlier reports"},
    {"margin", "PERCENT", "with --summarize: how much slower counts as slow (20)"},
    {0},
};

static const Option *const tables[] = {node_options, shared_options, summary_options, NULL};

static bool takes_value(const char *word)
{
    for (const Option *const *table = tables; *table; table++)
        for (const Option *option = *table; option->name; option++)
            if (text_starts(word, "--") && strcmp(word + 2, option->name) == 0)
                return option->value != NULL;
    return false;
}

static void refuse_any(const Option *options, const char *why)
{
    for (const Option *option = options; option->name; option++)
        if (option_given(option->name))
            refuse("--%s %s", option->name, why);
}

/* A list adds up, and a wrapper's setting may be overridden. With two APIs or two JUnit files, the
 * first would seem to have passed. */
static void check_repeats(void)
{
    static const char *const names[] = {"api",      "junit", "report", "expect-gpus", "timeout",
                                        "deadline", "jobs",  "margin", NULL};
    for (int i = 0; names[i]; i++)
        for (const char *const *text = option_all(names[i]); *text; text++) {
            const char *last = option_text(names[i]);
            if (strcmp(*text, last) == 0)
                continue;
            if (i < 2) /* --api and --junit */
                refuse("--%s takes one value, and has both '%s' and '%s'", names[i], *text, last);
            note("--%s '%s' takes the place of '%s'", names[i], last, *text);
        }
}

static bool is_dashed(const char *word)
{
    return word[0] == '-' && word[1];
}

static bool is_option(const char *word, const char *option)
{
    return text_starts(word, option) && strchr("=", word[strlen(option)]);
}

/* popt gives an option one value, and a shell pattern gives many. So a loose word gets the name of
 * the list of files that it follows. If it follows none, it is a file of --summarize. */
static int name_loose_words(int argc, const char **argv, const char **words, bool *summarize)
{
    const char *list = NULL;
    int count = 0, reports = 0, loose = 0;
    for (int i = 0; i < argc; i++) {
        const char *word = argv[i];
        if (i == 0 || takes_value(words[count - 1])) {
            words[count++] = word;
        } else if (is_dashed(word)) {
            *summarize |= is_option(word, "--summarize");
            reports += text_starts(word, "--summarize=");
            list = is_option(word, "--baseline") ? "--baseline" : NULL;
            if (is_option(word, "--expect-hosts") && (reports > 0 || !*summarize))
                list = "--expect-hosts";
            if (strcmp(word, "--summarize") != 0)
                words[count++] = word;
        } else {
            /* --summarize --baseline OLD NEW can mean only one thing. */
            if (*summarize && reports == 0 && loose++ == 0 &&
                (i + 1 == argc || is_dashed(argv[i + 1])))
                list = NULL;
            reports += !list;
            if (list || *summarize)
                words[count++] = list ? list : "--summarize";
            words[count++] = word;
        }
    }
    return count;
}

const char *const *command_line_read(int argc, const char **argv)
{
    static const char **words;
    words = or_stop(calloc(2 * (size_t)argc + 1, sizeof *words));
    bool summarize = false;
    options_read("gpu-smoke", "runs every sample under each API, and says what works", tables,
                 name_loose_words(argc, argv, words, &summarize), words);
    if (summarize)
        refuse_any(node_options, "is for a run on one node, and not for --summarize");
    else
        refuse_any(summary_options, "needs --summarize");
    if (summarize && !option_given("summarize"))
        refuse("--summarize takes the files that hold the nodes' --json output, or - for stdin: "
               "put them right after it");
    check_repeats();
    return summarize ? option_all("summarize") : NULL;
}

static unsigned read_requirements(void)
{
    unsigned required = 0;
    for (const char *const *list = option_all("require"); *list; list++) {
        int chosen[64];
        const int count = parse_choices(*list, REQUIREMENTS, chosen, 64);
        if (count == 0)
            refuse("--require takes some of %s, between commas, not '%s'", REQUIREMENTS, *list);
        for (int i = 0; i < count; i++)
            required |= 1u << chosen[i];
    }
    return required;
}

const char *request_path(const char *option)
{
    static char paths[2][PATH_MAX];
    const char *given = option_text(option), *host = text_at(report(), "host");
    if (!given)
        return NULL;
    if (!*given)
        refuse("--%s takes a path, not ''", option);

    char *path = paths[strcmp(option, "junit") == 0], *end = path;
    for (const char *c = given; *c; c++) {
        if (end + strlen(host) + 1 >= path + PATH_MAX)
            refuse("the path of --%s is too long", option);
        if (text_starts(c, "%h")) {
            end = stpcpy(end, host);
            c++;
        } else {
            *end++ = *c;
        }
    }
    *end = '\0';
    return path;
}

Request request_read(void)
{
    static const char *const apis[] = {"cuda", "opencl", NULL};
    const bool bench = option_given("bench");
    const unsigned required = read_requirements();
    cpu_set_t cores;
    const int core_count = sched_getaffinity(0, sizeof cores, &cores) == 0 ? CPU_COUNT(&cores) : 4;
    const Request request = {
        .api = apis[option_choice("api", 2, "cuda|opencl")],
        .required = required,
        .expected_gpus = option_int("expect-gpus", 0, 1, 1024),
        .jobs = option_int("jobs", bench ? 1 : MIN(core_count, 8), 1, MAX_JOBS),
        .all_devices = option_given("all-devices"),
        .bench = bench,
        .emulate = option_given("emulate"),
        .list = option_given("list"),
        .toolchain =
            option_given("toolchain") || option_given("programs") || required & REQUIRE_TOOLCHAIN,
        .timeout_seconds = option_number("timeout", bench ? 300 : 60, 0.1, 86400),
        .deadline_seconds = option_number("deadline", INFINITY, 0.1, 86400),
        .junit = request_path("junit"),
        .report = request_path("report"),
    };
    if (bench && request.jobs > 1)
        refuse("--bench runs one row at a time, so --jobs can only be 1");
    if (request.emulate && !plan_has_api(&request, "cuda"))
        refuse("--emulate runs CUDA, so it cannot go with --api opencl");
    return request;
}
