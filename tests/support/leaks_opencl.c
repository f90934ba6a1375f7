#include "leaks.h"

#include <CL/cl.h>
#include <CL/cl_gl.h>

#define CREATES(type, name, parameters, arguments) \
    WRAP(name, parameters, arguments, type, result != NULL)
#define RELEASES(type, name) WRAP(name, (type a), (a), cl_int, -(result == CL_SUCCESS))

typedef void (*Callback)(const char *, const void *, size_t, void *);

/* From OpenCL 3.0, whose declarations the headers hide here. */
cl_mem clCreateImageWithProperties(cl_context, const cl_ulong *, cl_bitfield,
                                   const cl_image_format *, const cl_image_desc *, void *,
                                   cl_int *);

/* clang-format off */
CREATES(cl_context, clCreateContext,
        (const intptr_t *a, cl_uint b, const cl_device_id *c, Callback d, void *e, cl_int *f),
        (a, b, c, d, e, f))
CREATES(cl_command_queue, clCreateCommandQueue,
        (cl_context a, cl_device_id b, cl_bitfield c, cl_int *d), (a, b, c, d))
CREATES(cl_program, clCreateProgramWithSource,
        (cl_context a, cl_uint b, const char **c, const size_t *d, cl_int *e), (a, b, c, d, e))
CREATES(cl_kernel, clCreateKernel, (cl_program a, const char *b, cl_int *c), (a, b, c))
CREATES(cl_sampler, clCreateSampler,
        (cl_context a, cl_bool b, cl_uint c, cl_uint d, cl_int *e), (a, b, c, d, e))
CREATES(cl_mem, clCreateBuffer,
        (cl_context a, cl_bitfield b, size_t c, void *d, cl_int *e), (a, b, c, d, e))
CREATES(cl_mem, clCreateSubBuffer,
        (cl_mem a, cl_bitfield b, cl_uint c, const void *d, cl_int *e), (a, b, c, d, e))
CREATES(cl_mem, clCreateImage,
        (cl_context a, cl_bitfield b, const cl_image_format *c, const cl_image_desc *d, void *e,
         cl_int *f), (a, b, c, d, e, f))
CREATES(cl_mem, clCreateImageWithProperties,
        (cl_context a, const cl_ulong *b, cl_bitfield c, const cl_image_format *d,
         const cl_image_desc *e, void *f, cl_int *g), (a, b, c, d, e, f, g))
CREATES(cl_mem, clCreateFromGLBuffer,
        (cl_context a, cl_bitfield b, cl_GLuint c, cl_int *d), (a, b, c, d))
CREATES(cl_mem, clCreateFromGLTexture,
        (cl_context a, cl_bitfield b, cl_GLenum c, cl_GLint d, cl_GLuint e, cl_int *f),
        (a, b, c, d, e, f))
WRAP(clEnqueueMarkerWithWaitList, (cl_command_queue a, cl_uint b, const cl_event *c, cl_event *d),
     (a, b, c, d), cl_int, result == CL_SUCCESS && d)
WRAP(clEnqueueWriteBuffer,
     (cl_command_queue a, cl_mem b, cl_bool c, size_t d, size_t e, const void *f, cl_uint g,
      const cl_event *h, cl_event *i), (a, b, c, d, e, f, g, h, i), cl_int, result == CL_SUCCESS && i)
WRAP(clEnqueueReadBuffer,
     (cl_command_queue a, cl_mem b, cl_bool c, size_t d, size_t e, void *f, cl_uint g,
      const cl_event *h, cl_event *i), (a, b, c, d, e, f, g, h, i), cl_int, result == CL_SUCCESS && i)
WRAP(clEnqueueNDRangeKernel,
     (cl_command_queue a, cl_kernel b, cl_uint c, const size_t *d, const size_t *e, const size_t *f,
      cl_uint g, const cl_event *h, cl_event *i), (a, b, c, d, e, f, g, h, i), cl_int,
     result == CL_SUCCESS && i)

RELEASES(cl_context, clReleaseContext)
RELEASES(cl_command_queue, clReleaseCommandQueue)
RELEASES(cl_program, clReleaseProgram)
RELEASES(cl_kernel, clReleaseKernel)
RELEASES(cl_sampler, clReleaseSampler)
RELEASES(cl_mem, clReleaseMemObject)
RELEASES(cl_event, clReleaseEvent)
