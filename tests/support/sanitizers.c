/* With GPU_SAMPLES_SANITIZE, this is linked into every program, to keep the drivers quiet. */

const char *__asan_default_options(void);
const char *__lsan_default_options(void);
const char *__lsan_default_suppressions(void);
const char *__ubsan_default_options(void);
int dlclose(void *library);

/* An exit code that no sample uses, so that a test which expects a failure still notices.
 * The gap is memory that NVIDIA's driver maps. The tests preload libraries of their own. */
const char *__asan_default_options(void)
{
    return "exitcode=99:protect_shadow_gap=0:intercept_tls_get_addr=0:verify_asan_link_order=0:"
           "allocator_may_return_null=1";
}

const char *__lsan_default_options(void)
{
    return "exitcode=99:print_suppressions=0";
}

/* These hide leaked OpenCL objects too; leaks.h counts those. */
const char *__lsan_default_suppressions(void)
{
    return "leak:libLLVM\nleak:libpocl\nleak:swrast_dri.so\nleak:libgallium\nleak:libnvidia\nleak:"
           "libcuda\nleak:libVkLayer\n";
}

const char *__ubsan_default_options(void)
{
    return "exitcode=99:print_stacktrace=1";
}

/* A driver that stays loaded keeps its name in a leak's stack, so that it can be suppressed. */
int dlclose(void *library)
{
    (void)library;
    return 0;
}
