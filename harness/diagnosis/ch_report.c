#include "ch_report.h"

#include "diagnose.h"

#include <ctype.h>
#include <string.h>

static Problem *catcher;

Problem *catch_failed_calls(Problem *into)
{
    Problem *before = catcher;
    catcher = into;
    return before;
}

static Problem diagnose_call(const char *api, int code, const char *name, const char *failure)
{
#if GPU_SAMPLES_HAVE_CUDA
    if (strcmp(api, "CUDA") == 0)
        return diagnose_cuda_error(code, failure);
#endif
    (void)code;
    Hint hint = HINT_DOCTOR;
    if (strcmp(api, "GLSL") == 0 || strcmp(name, "CL_BUILD_PROGRAM_FAILURE") == 0)
        hint = HINT_BUILD_LOG;
    else if (strcmp(api, "GLEW") == 0)
        hint = HINT_GL_NO_DRIVER;
    else if (strstr(name, "MEMORY") || strstr(name, "ALLOCATION"))
        hint = HINT_SMALLER;
    return problem_make(STATUS_FAIL, hint, "%s", failure);
}

static Hint likely_mistake(const char *api, int code, const char *failure)
{
    if (strcmp(api, "CUDA") == 0)
        return (Hint)IF_CUDA(cuda_mistake(code));
    if (strcmp(api, "OpenCL") == 0)
        return (Hint)IF_OPENCL(opencl_mistake(code, failure));
    if (strstr(failure, "VK_TIMEOUT"))
        return HINT_VULKAN_STUCK;
    return strstr(failure, "GL_INVALID_") ? HINT_PROGRAM_CALL : HINT_DOCTOR;
}

/* Where the function's name starts, past any brackets and a cast: "((cudaError_t)count(n))". */
static const char *name_in(const char *call)
{
    const char *first = call + strspn(call, "( ");
    const char *end = first + strcspn(first, "()");
    const char *next = end + strspn(end, ") ");
    return *end == ')' && isalpha((unsigned char)*next) ? next : first;
}

void call_failed(const char *api, const char *file, int line, const char *call, int code,
                 const char *name)
{
    const char *slash = strrchr(file, '/'), *function = name_in(call);
    char failure[512];
    snprintf(failure, sizeof failure, "%.*s failed with %s (%d) at %s:%d",
             (int)strcspn(function, "()"), function, name, code, slash ? slash + 1 : file, line);

    Problem found = diagnose_call(api, code, name, failure);
    if (catcher) { /* a probe's calls are known to be right */
        *catcher = problem_or(*catcher, found);
        return;
    }
    if (found.hint == HINT_DOCTOR)
        found.hint = likely_mistake(api, code, failure);
    problem_record(found);
}
