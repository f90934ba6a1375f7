/* The calls that import another API's objects, which the emulator refuses. */
#include "call.h"

#pragma GCC diagnostic ignored "-Wunused-parameter"
#define REFUSE(name, ...)                       \
    cudaError_t name(__VA_ARGS__)               \
    {                                           \
        return emu_fail(cudaErrorNotSupported); \
    }
CPUCC_EXTERNAL_CALLS(REFUSE) /* NOLINT(misc-unused-parameters) */
