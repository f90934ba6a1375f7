/* Reading the image through a sampler, into host memory that the kernel writes, in OpenCL. */
#include "lesson.h"

#include <chErrorCL.h>
#include <sys/param.h>

/* A sampler is a way to sample, apart from any image. */
int opencl_create_sampler(const OpenCL *ocl, cl_sampler *sampler, Readout readout)
{
    /* One mode serves both axes. Beware the names: CLAMP gives the border, not the edge. */
    const cl_addressing_mode address =
        readout.address[0] == ADDRESS_BORDER ? CL_ADDRESS_CLAMP : CL_ADDRESS_CLAMP_TO_EDGE;
    const cl_filter_mode filter =
        readout.filter == FILTER_LINEAR ? CL_FILTER_LINEAR : CL_FILTER_NEAREST;
    cl_int status;

    /* CL_FALSE: coordinates are in texels. */
    cl_assign(*sampler, CreateSampler(ocl->context, CL_FALSE, address, filter, &status));
Error:
    return status;
}

int opencl_launch_readout(const OpenCL *ocl, cl_mem image, cl_sampler sampler, Readout readout,
                          Kernel kernel, cl_mem rows, size_t pitch_bytes)
{
    const bool plain = kernel == KERNEL_PLAIN;
    const cl_ulong pitch = pitch_bytes;
    const size_t group[2] = {32, 8};
    const size_t global[2] = {round_up(readout.size.w, group[0]),
                              round_up(divide_up(readout.size.h, plain ? 1 : 2), group[1])};
    cl_int status;
    cl_kernel read_out = NULL;

    cl_assign(read_out,
              CreateKernel(ocl->program, plain ? "read_out_plain" : "read_out_tuned", &status));
    cl(SetKernelArg(read_out, 0, sizeof(cl_mem), &image));
    cl(SetKernelArg(read_out, 1, sizeof(cl_sampler), &sampler));
    cl(SetKernelArg(read_out, 2, sizeof readout.size, &readout.size));
    cl(SetKernelArg(read_out, 3, sizeof readout.base, readout.base));
    cl(SetKernelArg(read_out, 4, sizeof readout.step, readout.step));
    cl(SetKernelArg(read_out, 5, sizeof(cl_mem), &rows));
    cl(SetKernelArg(read_out, 6, sizeof pitch, &pitch));
    cl(EnqueueNDRangeKernel(ocl->queue, read_out, 2, NULL, global, group, 0, NULL, NULL));
Error:
    if (read_out)
        clReleaseKernel(read_out);
    return status;
}

int opencl_read_out(const OpenCL *ocl, const Array *a, Readout readout, Kernel kernel, Table *table)
{
    const size_t pitch_bytes = round_up(readout.size.w * sizeof(Sample), TABLE_ALIGNMENT);
    const size_t bytes = pitch_bytes * readout.size.h;
    const cl_uint ones = 0xffffffff;
    cl_int status;
    cl_sampler sampler = NULL;

    /* The flag asks for memory that the host can reach. All ones is NaN: never a right sample. */
    table->pitch_bytes = pitch_bytes;
    cl_assign(table->buffer, CreateBuffer(ocl->context, CL_MEM_WRITE_ONLY | CL_MEM_ALLOC_HOST_PTR,
                                          bytes, NULL, &status));
    cl(EnqueueFillBuffer(ocl->queue, table->buffer, &ones, sizeof ones, 0,
                         MIN(FILL_PIECE_BYTES, bytes), 0, NULL, NULL));
    for (size_t at = FILL_PIECE_BYTES; at < bytes; at += FILL_PIECE_BYTES) /* a huge table */
        cl(EnqueueCopyBuffer(ocl->queue, table->buffer, table->buffer, 0, at,
                             MIN(FILL_PIECE_BYTES, bytes - at), 0, NULL, NULL));

    CL_CHECK(opencl_create_sampler(ocl, &sampler, readout));
    CL_CHECK(
        opencl_launch_readout(ocl, a->image, sampler, readout, kernel, table->buffer, pitch_bytes));

    /* The host may look only while the buffer is mapped. CL_TRUE waits for the kernel. */
    cl_assign(table->rows, EnqueueMapBuffer(ocl->queue, table->buffer, CL_TRUE, CL_MAP_READ, 0,
                                            bytes, 0, NULL, NULL, &status));
Error:
    if (sampler) { /* PoCL frees it at once, even if a kernel has yet to use it */
        clFinish(ocl->queue);
        clReleaseSampler(sampler);
    }
    return status;
}

int opencl_release_table(const OpenCL *ocl, Table *table)
{
    if (table->rows)
        clEnqueueUnmapMemObject(ocl->queue, table->buffer, table->rows, 0, NULL, NULL);
    if (table->buffer)
        clReleaseMemObject(table->buffer);
    *table = (Table){0};
    return clFinish(ocl->queue);
}
