/* Adds 1 to a box inside a pitched allocation, in OpenCL.
 * OpenCL has no pitched allocator: you pad the rows of a buffer, and tell the copies the pitch. */
#include "lesson.h"

#include <chErrorCL.h>
#include <sys/param.h>

int opencl_allocate(const OpenCL *ocl, Volume *volume, Size3 size)
{
    const cl_uint poison = POISON_BYTE * 0x01010101u;
    cl_int status;
    cl_uint align_bits;
    size_t bytes;

    /* The alignment of a buffer's start suits a row's start too. It comes in bits. */
    cl(GetDeviceInfo(ocl->device, CL_DEVICE_MEM_BASE_ADDR_ALIGN, sizeof align_bits, &align_bits,
                     NULL));
    volume->size = size;
    volume->pitch_bytes = round_up(size.w * sizeof(float), align_bits / 8);
    volume->slice_bytes = volume->pitch_bytes * size.h;
    bytes = volume->slice_bytes * size.d;

    cl_assign(volume->buffer, CreateBuffer(ocl->context, CL_MEM_READ_WRITE, bytes, NULL, &status));
    cl(EnqueueFillBuffer(ocl->queue, volume->buffer, &poison, sizeof poison, 0,
                         MIN(FILL_PIECE_BYTES, bytes), 0, NULL, NULL));
    for (size_t at = FILL_PIECE_BYTES; at < bytes; at += FILL_PIECE_BYTES) /* a huge buffer */
        cl(EnqueueCopyBuffer(ocl->queue, volume->buffer, volume->buffer, 0, at,
                             MIN(FILL_PIECE_BYTES, bytes - at), 0, NULL, NULL));
Error:
    return status;
}

int opencl_launch(const OpenCL *ocl, const Volume *volume, Box box, Kernel kernel)
{
    const char *name = kernel == KERNEL_PLAIN ? "add_one_plain" : "add_one_tuned";
    const cl_ulong pitch_bytes = volume->pitch_bytes, slice_bytes = volume->slice_bytes;
    const cl_int4 start = {{box.x, box.y, box.z}};
    const cl_int4 end = {{box.x + box.size.w, box.y + box.size.h, box.z + box.size.d}};

    /* The global size counts work-items, not groups, and must be a multiple of the group's. */
    const size_t columns =
        kernel == KERNEL_PLAIN ? (size_t)box.size.w : divide_up(box.x % 4 + box.size.w, 4);
    const size_t group[3] = {256, 1, 1};
    const size_t global[3] = {round_up(columns, group[0]), round_up(box.size.h, group[1]),
                              box.size.d};
    cl_int status;
    cl_kernel add_one = NULL;

    cl_assign(add_one, CreateKernel(ocl->program, name, &status));
    cl(SetKernelArg(add_one, 0, sizeof(cl_mem), &volume->buffer));
    cl(SetKernelArg(add_one, 1, sizeof pitch_bytes, &pitch_bytes));
    cl(SetKernelArg(add_one, 2, sizeof slice_bytes, &slice_bytes));
    cl(SetKernelArg(add_one, 3, sizeof start, &start));
    cl(SetKernelArg(add_one, 4, sizeof end, &end));
    cl(EnqueueNDRangeKernel(ocl->queue, add_one, 3, NULL, global, group, 0, NULL, NULL));
Error:
    if (add_one)
        clReleaseKernel(add_one); /* the queue holds it until it has run */
    return status;
}

int opencl_add_one(const OpenCL *ocl, const Volume *volume, Box box, float *values, Kernel kernel)
{
    /* Origins and regions have x in bytes, and y and z in rows and slices. */
    const size_t origin[3] = {box.x * sizeof(float), box.y, box.z};
    const size_t host_origin[3] = {0, 0, 0};
    const size_t region[3] = {box.size.w * sizeof(float), box.size.h, box.size.d};
    cl_int status;

    /* The host's rows have no padding, which pitches of 0 say. */
    cl(EnqueueWriteBufferRect(ocl->queue, volume->buffer, CL_TRUE, origin, host_origin, region,
                              volume->pitch_bytes, volume->slice_bytes, 0, 0, values, 0, NULL,
                              NULL));

    CL_CHECK(opencl_launch(ocl, volume, box, kernel));

    /* The same copy, the other way. CL_TRUE waits for it, and so for the kernel. */
    cl(EnqueueReadBufferRect(ocl->queue, volume->buffer, CL_TRUE, origin, host_origin, region,
                             volume->pitch_bytes, volume->slice_bytes, 0, 0, values, 0, NULL,
                             NULL));
Error:
    return status;
}

int opencl_read_all(const OpenCL *ocl, const Volume *volume, void *bytes)
{
    const size_t count = volume->slice_bytes * volume->size.d;
    cl_int status;
    cl(EnqueueReadBuffer(ocl->queue, volume->buffer, CL_TRUE, 0, count, bytes, 0, NULL, NULL));
Error:
    return status;
}

int opencl_release(const OpenCL *ocl, Volume *volume)
{
    (void)ocl;
    return volume->buffer ? clReleaseMemObject(volume->buffer) : CL_SUCCESS;
}
