/* --require: what must have been exercised, and have passed. */
#include "smoke.h"

#include "text.h"

#include <string.h>

/* A lesson's row meets one if it passed and has all that is set here. */
typedef struct {
    const char *name, *api;
    bool gpu, opengl, opengl_gpu, vulkan, shared;
    const char *failure;
} Requirement;

/* In the order of REQUIREMENTS. */
static const Requirement requirements[] = {
    {"cuda", "cuda", .failure = "nothing passed under CUDA"},
    {"opencl", "opencl", .failure = "nothing passed under OpenCL"},
    {"opengl", .opengl = true, .failure = "nothing passed with OpenGL"},
    {"gpu", .gpu = true, .failure = "nothing passed on a GPU"},
    {"opencl-gpu", "opencl", .gpu = true, .failure = "nothing passed on a GPU under OpenCL"},
    {"opengl-gpu", .opengl = true, .opengl_gpu = true,
     .failure = "nothing passed with OpenGL drawing on a GPU"},
    {"cuda-gl", "cuda", .shared = true, .failure = "nothing passed with CUDA and OpenGL sharing"},
    {"opencl-gl", "opencl", .shared = true,
     .failure =
         "nothing passed with OpenCL and OpenGL sharing; some drivers share only in a window"},
    {"vulkan", .vulkan = true, .failure = "nothing passed with Vulkan"},
    {"cuda-vulkan", "cuda", .vulkan = true, .shared = true,
     .failure = "nothing passed with CUDA and Vulkan sharing"},
    {"opencl-vulkan", "opencl", .vulkan = true, .shared = true,
     .failure = "nothing passed with OpenCL and Vulkan sharing"},
};

static bool meets(const Row *row, const Requirement *wanted)
{
    const json_t *result = row->result;
    const bool with_vulkan = *text_at(result, "vulkan_device");
    return row->status == STATUS_PASS && !row_is_toolchain(row) && !row->emulated &&
           (!wanted->api || text_is(result, "api", wanted->api)) &&
           (!wanted->gpu || text_is(result, "device_type", "gpu")) &&
           (!wanted->opengl || *text_at(result, "gl_renderer")) &&
           (!wanted->opengl_gpu || json_is_false(json_object_get(result, "gl_software"))) &&
           (!wanted->vulkan || with_vulkan) &&
           (!wanted->shared ||
            (text_is(result, "transfer", "shared") && with_vulkan == wanted->vulkan));
}

/* By a row of `sample`; or of any, if that is NULL. */
static bool is_met(const Run *run, const Requirement *wanted, const Sample *sample)
{
    for (const Row *row = run->rows; row < run->rows + run->row_count; row++)
        if ((!sample || row->sample == sample) && meets(row, wanted))
            return true;
    return false;
}

/* Where rows passed on the CPU or in software, only the doctor knows why. */
static Cause find_obstacle(const Run *run, const Requirement *wanted, const Sample *sample)
{
    const json_t *idle_gpu = finding_named(run, "opencl", "gpu");
    const json_t *context = finding_named(run, "opengl", "headless");
    if (wanted->gpu && idle_gpu)
        return finding_cause(idle_gpu);
    if (wanted->opengl && context &&
        (!text_is(context, "status", "ok") ||
         (wanted->opengl_gpu && strstr(text_at(context, "detail"), "in software"))))
        return finding_cause(context);
    if (run->request.emulate && (!wanted->api || strcmp(wanted->api, "cuda") == 0))
        return (Cause){"the emulator does not count", finding_why_emulated(run).hint};
    const json_t *no_vulkan = wanted->vulkan ? finding_against_vulkan(run, wanted->api) : NULL;
    return no_vulkan ? finding_cause(no_vulkan) : first_obstacle(run, wanted->api, sample);
}

/* Sharing must have worked for each lesson that draws: each shares in a way of its own. */
static void check(Run *run, const Requirement *wanted)
{
    const Sample *first = NULL;
    const char *names = "";
    for (const Sample *sample = run->samples; sample < run->samples + run->sample_count; sample++)
        if (wanted->shared && !wanted->vulkan && sample->has_opengl &&
            !is_met(run, wanted, sample)) {
            names = text_format("%s%s%s", names, first ? ", " : "", sample->name);
            first = first ? first : sample;
        }

    const bool any = is_met(run, wanted, NULL);
    add_condition(run, text_format("--require %s", wanted->name), any && !first,
                  any ? text_format("%s did not share", names) : wanted->failure,
                  find_obstacle(run, wanted, first));
}

/* A program that has nothing to run on can do no more than link. At least one must have run. */
static void check_toolchain(Run *run)
{
    const Row *unbuilt = NULL, *idle = NULL;
    bool any_ran = false;
    for (const Row *row = run->rows; row < run->rows + run->row_count; row++) {
        if (!row_is_toolchain(row) || text_is(row->result, "reason", VULKAN_NO_HEADERS))
            continue;
        any_ran |= row->status == STATUS_PASS;
        if (row->status == STATUS_SKIP && text_is(row->result, "stage", "run"))
            idle = idle ? idle : row;
        else if (row->status != STATUS_PASS)
            unbuilt = unbuilt ? unbuilt : row;
    }
    const Row *blamed = unbuilt ? unbuilt : idle;
    add_condition(run, "--require toolchain", any_ran && !unbuilt,
                  unbuilt ? "not every program passed" : "no program ran",
                  blamed ? (Cause){row_reason(blamed), text_at(blamed->result, "hint")}
                         : (Cause){"", ""});
}

void check_requirements(Run *run)
{
    for (size_t i = 0; i < sizeof requirements / sizeof requirements[0]; i++)
        if (run->request.required & 1u << i)
            check(run, &requirements[i]);
    if (run->request.required & REQUIRE_TOOLCHAIN)
        check_toolchain(run);
}
