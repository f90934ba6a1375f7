/* Heat spreads through a pitched volume, in OpenCL.
 * A cell's next value needs its neighbours' old ones, so no step can work in place. There are two
 * volumes, which take turns, and the data stays on the device from the first step to the last. */
#include "lesson.h"

#include <chErrorCL.h>
#include <sys/param.h>

static const size_t zero[3] = {0, 0, 0};

int opencl_allocate(const OpenCL *ocl, Field *field, Size3 size)
{
    cl_int status;
    cl_uint align_bits;

    cl(GetDeviceInfo(ocl->device, CL_DEVICE_MEM_BASE_ADDR_ALIGN, sizeof align_bits, &align_bits,
                     NULL));
    field->size = size;
    field->pitch_bytes = round_up(size.w * sizeof(float), align_bits / 8);
    field->slice_bytes = field->pitch_bytes * size.h;
    for (int i = 0; i < 2; i++)
        cl_assign(field->buffer[i], CreateBuffer(ocl->context, CL_MEM_READ_WRITE,
                                                 field->slice_bytes * size.d, NULL, &status));
Error:
    return status;
}

int opencl_upload(const OpenCL *ocl, const Field *field, float *cells)
{
    const cl_uint poison = POISON_BYTE * 0x01010101u;
    const size_t bytes = field->slice_bytes * field->size.d;
    const size_t region[3] = {field->size.w * sizeof(float), field->size.h, field->size.d};
    cl_int status;

    /* So that a kernel which misses a cell, or takes padding for one, cannot pass. */
    for (int i = 0; i < 2; i++) {
        cl(EnqueueFillBuffer(ocl->queue, field->buffer[i], &poison, sizeof poison, 0,
                             MIN(FILL_PIECE_BYTES, bytes), 0, NULL, NULL));
        for (size_t at = FILL_PIECE_BYTES; at < bytes; at += FILL_PIECE_BYTES) /* a huge field */
            cl(EnqueueCopyBuffer(ocl->queue, field->buffer[i], field->buffer[i], 0, at,
                                 MIN(FILL_PIECE_BYTES, bytes - at), 0, NULL, NULL));
    }

    cl(EnqueueWriteBufferRect(ocl->queue, field->buffer[0], CL_TRUE, zero, zero, region,
                              field->pitch_bytes, field->slice_bytes, 0, 0, cells, 0, NULL, NULL));
Error:
    return status;
}

static cl_int opencl_launch(const OpenCL *ocl, const Field *field, Kernel kernel)
{
    const bool plain = kernel == KERNEL_PLAIN;
    const cl_long pitch = (cl_long)(field->pitch_bytes / sizeof(float));
    const cl_long slice = (cl_long)(field->slice_bytes / sizeof(float));
    const cl_int4 size = {{field->size.w, field->size.h, field->size.d}};
    const size_t group[3] = {32, 8, 1}; /* step_tuned requires it */
    const size_t global[3] = {round_up(divide_up(field->size.w, plain ? 1 : 4), group[0]),
                              round_up(field->size.h, group[1]),
                              divide_up(field->size.d, plain ? 1 : COLUMN)};
    cl_int status;
    cl_kernel step = NULL;

    cl_assign(step, CreateKernel(ocl->program, plain ? "step_plain" : "step_tuned", &status));
    cl(SetKernelArg(step, 0, sizeof(cl_mem), &field->buffer[0]));
    cl(SetKernelArg(step, 1, sizeof(cl_mem), &field->buffer[1]));
    cl(SetKernelArg(step, 2, sizeof pitch, &pitch));
    cl(SetKernelArg(step, 3, sizeof slice, &slice));
    cl(SetKernelArg(step, 4, sizeof size, &size));
    cl(EnqueueNDRangeKernel(ocl->queue, step, 3, NULL, global, group, 0, NULL, NULL));
Error:
    if (step)
        clReleaseKernel(step);
    return status;
}

/* Nothing waits here: an in-order queue starts a kernel only when the one before it has ended. */
int opencl_step(const OpenCL *ocl, Field *field, Kernel kernel)
{
    cl_mem written = field->buffer[1];
    cl_int status;

    CL_CHECK(opencl_launch(ocl, field, kernel));

    /* The launch has copied its arguments, so they may be swapped while it runs. */
    field->buffer[1] = field->buffer[0];
    field->buffer[0] = written;
Error:
    return status;
}

int opencl_download(const OpenCL *ocl, const Field *field, int first_slice, int slices,
                    float *cells)
{
    const size_t origin[3] = {0, 0, first_slice};
    const size_t region[3] = {field->size.w * sizeof(float), field->size.h, slices};
    cl_int status;

    cl(EnqueueReadBufferRect(ocl->queue, field->buffer[0], CL_TRUE, origin, zero, region,
                             field->pitch_bytes, field->slice_bytes, 0, 0, cells, 0, NULL, NULL));
Error:
    return status;
}

int opencl_release(const OpenCL *ocl, Field *field)
{
    clFinish(ocl->queue);
    if (field->buffer[1])
        clReleaseMemObject(field->buffer[1]);
    return field->buffer[0] ? clReleaseMemObject(field->buffer[0]) : CL_SUCCESS;
}
