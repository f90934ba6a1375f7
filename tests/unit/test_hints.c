/* The hint that each failed call leads to, for the errors that no mock driver can stage. */
#include "unit.h"

#include "diagnose.h"
#include "verdict.h"

#include <string.h>

static Problem after(const char *api, const char *call, int code, const char *name)
{
    call_failed(api, "a/lesson.c", 7, call, code, name);
    return problem_take();
}

TEST(a_mistake_in_the_program_is_not_blamed_on_the_machine)
{
    assert_int_equal(after("OpenGL", "glBindTexture()", 0x502, "GL_INVALID_OPERATION").hint,
                     HINT_PROGRAM_CALL);
#if GPU_SAMPLES_HAVE_OPENCL
    assert_int_equal(after("OpenCL", "clCreateImage()", -10, "").hint, HINT_IMAGE_FORMAT);
    assert_int_equal(after("OpenCL", "clCreateImage()", -59, "").hint, HINT_IMAGE_FORMAT);
    assert_int_equal(after("OpenCL", "clSetKernelArg()", -51, "").hint, HINT_PROGRAM_CALL);
    assert_int_equal(after("OpenCL", "clFinish()", -5, "").hint, HINT_DOCTOR);
#endif
#if GPU_SAMPLES_HAVE_CUDA
    assert_int_equal(after("CUDA", "cudaMemcpy2D()", 12, "").hint, HINT_PROGRAM_CALL);
    assert_int_equal(after("CUDA", "cudaMemcpy()", 700, "").hint, HINT_PROGRAM_KERNEL);
#endif
}

TEST(a_probe_keeps_its_first_failure_off_the_record)
{
    Problem found = NO_PROBLEM;
    assert_null(catch_failed_calls(&found));
    assert_false(is_problem(after("OpenGL", "glFirst()", 0x502, "GL_INVALID_OPERATION")));
    assert_false(is_problem(after("OpenGL", "glSecond()", 0x505, "GL_OUT_OF_MEMORY")));
    assert_ptr_equal(catch_failed_calls(NULL), &found);
    assert_string_equal(found.reason,
                        "glFirst failed with GL_INVALID_OPERATION (1282) at lesson.c:7");
    assert_int_equal(found.hint, HINT_DOCTOR);
}

TEST(a_cuda_error_is_read_with_its_call)
{
    if (!GPU_SAMPLES_HAVE_CUDA)
        skip();
    const Problem other = after("CUDA", "cudaGLGetDevices(&count)", 100, "cudaErrorNoDevice");
    assert_int_equal(other.hint, HINT_SHARING_OTHER_GPU);
    assert_non_null(strstr(other.reason, "OpenGL runs on another GPU"));
    assert_int_equal(after("CUDA", "cudaDeviceSynchronize()", 702, "").hint, HINT_GPU_WATCHDOG);
    assert_int_equal(after("CUDA", "cudaMalloc()", 2, "").hint, HINT_SMALLER);
    assert_int_equal(after("CUDA", "cudaMalloc()", 999, "").hint, HINT_DOCTOR);
}

TEST(a_call_is_named_behind_casts_and_brackets)
{
    static const char *const cases[][2] = {
        {"count((int)n)", "count failed with E (1) at lesson.c:7"},
        {"(cudaError_t)count(n)", "count failed with E (1) at lesson.c:7"},
        {"((GLenum) count(n))", "count failed with E (1) at lesson.c:7"},
        {"(cub::Count<4, 3>(n))", "cub::Count<4, 3> failed with E (1) at lesson.c:7"},
        {"((result))", "result failed with E (1) at lesson.c:7"},
        {"(*count)(n)", "*count failed with E (1) at lesson.c:7"},
    };
    for (size_t i = 0; i < sizeof cases / sizeof *cases; i++) {
        const Problem found = after("OpenGL", cases[i][0], 1, "E");
        assert_string_equal(found.reason, cases[i][1]);
    }
}

TEST(a_run_that_checks_nothing_is_told_so)
{
    verdict_begin("lesson", false);
    assert_int_equal(verdict(), STATUS_FAIL);
    assert_int_equal(problem_take().hint, HINT_NOTHING_CHECKED);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_mistake_in_the_program_is_not_blamed_on_the_machine),
        cmocka_unit_test(a_probe_keeps_its_first_failure_off_the_record),
        cmocka_unit_test(a_cuda_error_is_read_with_its_call),
        cmocka_unit_test(a_call_is_named_behind_casts_and_brackets),
        cmocka_unit_test(a_run_that_checks_nothing_is_told_so),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
