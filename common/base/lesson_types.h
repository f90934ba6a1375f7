/* The plain types that a lesson's files share. No code stands behind this header. */
#pragma once

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

/* For what kernel.cu, which is C++, offers to C. */
#ifdef __cplusplus
#define EXTERN_C extern "C"
#else
#define EXTERN_C
#endif

typedef struct {
    int w, h;
} Size2;

typedef struct {
    int w, h, d;
} Size3;

typedef struct {
    uint8_t r, g, b, a;
} Rgba;

typedef enum { KERNEL_PLAIN, KERNEL_TUNED } Kernel;
typedef enum { FILTER_POINT, FILTER_LINEAR } Filter;
typedef enum { ADDRESS_CLAMP, ADDRESS_BORDER, ADDRESS_WRAP, ADDRESS_MIRROR } Address;

/* The APIs' handles, declared as their own headers declare them, so that main.c can hold one
 * where that API is not installed. */
typedef struct cudaArray *cudaArray_t;
typedef struct cudaGraphicsResource *cudaGraphicsResource_t;
typedef unsigned long long cudaSurfaceObject_t;
typedef unsigned long long cudaTextureObject_t;
typedef struct _cl_mem *cl_mem;
typedef struct _cl_sampler *cl_sampler;
typedef unsigned int GLuint;

/* For main.c and its helpers; a lesson's API calls never need one. */
typedef struct Device Device;

/* CUDA keeps a current device and stream for you. In OpenCL you pass these around. */
typedef struct {
    struct _cl_device_id *device;
    struct _cl_context *context;
    struct _cl_command_queue *queue;
    struct _cl_program *program;
} OpenCL;

/* On NVIDIA's driver a clEnqueueFillBuffer of over 4 GiB never ends, and one that starts 8 GiB into
 * a buffer faults. Copies have neither limit, so fill one piece and copy it over the rest. */
enum { FILL_PIECE_BYTES = 1 << 30 };

static inline size_t count2(Size2 size)
{
    return (size_t)size.w * size.h;
}

static inline size_t count3(Size3 size)
{
    return (size_t)size.w * size.h * size.d;
}

/* How many groups of `group` it takes to cover `count`. */
static inline size_t divide_up(size_t count, size_t group)
{
    return (count + group - 1) / group;
}

static inline size_t round_up(size_t count, size_t multiple)
{
    return divide_up(count, multiple) * multiple;
}
