/* Tries each layer of the stack, bottom up, and names the one at fault. */
#include "doctor.h"
#include "options.h"
#include "verdict.h"

static const Option options[] = {
    {"timeout", "SECONDS", "how long a probe may take before it counts as hung (30)"},
    {"emulate", NULL, "refused: the doctor examines the real drivers"},
    {0},
};

static void report_part(const char *name, bool built, Hint hint, const char *detail)
{
    Problem part = {.status = built ? STATUS_PASS : STATUS_SKIP, .hint = hint};
    snprintf(part.reason, sizeof part.reason, "%s", built ? detail : "was not built");
    findings_add("build", name, &part);
}

static void report_build(void)
{
    report_part("compiler", true, HINT_DOCTOR,
                BUILD_C_COMPILER ", for gpu-samples " GPU_SAMPLES_VERSION);
    report_part("cuda", GPU_SAMPLES_HAVE_CUDA, HINT_CUDA_NOT_BUILT,
                "toolkit " BUILD_CUDA_TOOLKIT ", architectures " BUILD_CUDA_ARCHITECTURES);
    report_part("opencl", GPU_SAMPLES_HAVE_OPENCL, HINT_OPENCL_NOT_BUILT, "the 1.2 API");
    report_part("opengl", GPU_SAMPLES_HAVE_OPENGL, HINT_GL_NOT_BUILT,
                "3.3 core, through EGL and freeglut");
    report_part("vulkan", GPU_SAMPLES_HAVE_VULKAN, HINT_VULKAN_NOT_BUILT, "the 1.3 API");
}

int main(int argc, const char **argv)
{
    static Working working[2];

    json_object_set_new(report(), "features", json_array());
    options_read(SAMPLE_NAME, "tries each layer of the GPU stack, and says what to do about it",
                 (const Option *const[]){options, NULL}, argc, argv);
    if (option_given("emulate"))
        refuse("--emulate: the doctor examines this machine's drivers, and the emulator uses none. "
               "gpu-smoke --emulate tries the emulator");
    probe_set_timeout(option_number("timeout", 30, 0.1, 86400));
    findings_begin();
    report_build();

    /* The first probe of a layer needs no other, and makes no compute context: all run at once. */
    if (GPU_SAMPLES_HAVE_CUDA)
        start_cuda();
    if (GPU_SAMPLES_HAVE_OPENCL)
        start_opencl();
    if (GPU_SAMPLES_HAVE_OPENGL)
        start_opengl();
    if (GPU_SAMPLES_HAVE_VULKAN)
        start_vulkan();

    if (GPU_SAMPLES_HAVE_CUDA)
        examine_cuda(&working[API_CUDA]);
    if (GPU_SAMPLES_HAVE_OPENCL)
        examine_opencl(&working[API_OPENCL]);
    if (GPU_SAMPLES_HAVE_OPENGL)
        examine_opengl();
    if (GPU_SAMPLES_HAVE_VULKAN)
        examine_vulkan();
    examine_sharing(&working[API_CUDA]);
    examine_sharing(&working[API_OPENCL]);
    return findings_verdict(working[API_CUDA].count + working[API_OPENCL].count);
}
