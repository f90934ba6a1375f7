/* One kernel fills a 3D image, and another sends rays through it, in OpenCL. Build it in this
 * folder:
 *
 *     cc -I../../chLib -I../../common opencl.c view.c transfer.c ../../common/ocl.c ../../common/window.c ../../common/draw.c -lOpenCL -lglut -lGLEW -lGL -lX11 -lm
 */
#include "canvas.h"
#include "lesson.h"
#include "ocl.h"
#include "window.h"

int opencl_create_volume(const OpenCL *ocl, Volume *volume, Size3 size)
{
    const cl_image_desc shape = {.image_type = CL_MEM_OBJECT_IMAGE3D,
                                 .image_width = size.w,
                                 .image_height = size.h,
                                 .image_depth = size.d};
    cl_image_format format = {CL_RGBA, CL_UNORM_INT16}, offered[512];
    cl_uint count;
    cl_int status;

    /* One channel is enough, but OpenCL promises only four. The kernels work with either. */
    cl(GetSupportedImageFormats(ocl->context, CL_MEM_READ_WRITE, shape.image_type, 512, offered,
                                &count));
    for (cl_uint i = 0; i < count && i < 512; i++)
        if (offered[i].image_channel_order == CL_R &&
            offered[i].image_channel_data_type == CL_UNORM_INT16)
            format = offered[i];

    /* How it is read is not settled here: the samplers are in kernel.cl. */
    volume->size = size;
    cl_assign(volume->image,
              CreateImage(ocl->context, CL_MEM_READ_WRITE, &format, &shape, NULL, &status));
Error:
    return status;
}

int opencl_create_transfer(const OpenCL *ocl, Volume *volume, const Rgba *table)
{
    const cl_image_format rgba8 = {CL_RGBA, CL_UNORM_INT8};
    const cl_image_desc shape = {.image_type = CL_MEM_OBJECT_IMAGE1D,
                                 .image_width = TRANSFER_TEXELS};
    cl_int status;

    cl_assign(volume->transfer_image,
              CreateImage(ocl->context, CL_MEM_READ_ONLY | CL_MEM_COPY_HOST_PTR, &rgba8, &shape,
                          (void *)table, &status));
Error:
    return status;
}

int opencl_fill(const OpenCL *ocl, const Volume *volume)
{
    const cl_int4 size = {{volume->size.w, volume->size.h, volume->size.d}};
    size_t group[3] = {16, 8, 1}, range[3] = {volume->size.w, volume->size.h, volume->size.d};
    cl_int status;
    cl_kernel kernel = NULL;

    cl_assign(kernel, CreateKernel(ocl->program, "fill_volume", &status));
    cl(SetKernelArg(kernel, 0, sizeof(cl_mem), &volume->image));
    cl(SetKernelArg(kernel, 1, sizeof size, &size));
    CL_CHECK(ocl_fit(ocl, kernel, 3, group, range));
    cl(EnqueueNDRangeKernel(ocl->queue, kernel, 3, NULL, range, group, 0, NULL, NULL));
Error:
    if (kernel)
        clReleaseKernel(kernel);
    return status;
}

int opencl_render(const OpenCL *ocl, const Volume *volume, Rays rays, cl_mem picture)
{
    size_t group[2] = {8, 16}; /* a small tile of pixels, whose rays share texels in the cache */
    size_t range[2] = {rays.picture.w, rays.picture.h};
    cl_int status;
    cl_kernel kernel = NULL;

    cl_assign(kernel, CreateKernel(ocl->program, "render", &status));
    cl(SetKernelArg(kernel, 0, sizeof(cl_mem), &volume->image));
    cl(SetKernelArg(kernel, 1, sizeof(cl_mem), &volume->transfer_image));
    cl(SetKernelArg(kernel, 2, sizeof rays, &rays));
    cl(SetKernelArg(kernel, 3, sizeof(cl_mem), &picture));
    CL_CHECK(ocl_fit(ocl, kernel, 2, group, range));
    cl(EnqueueNDRangeKernel(ocl->queue, kernel, 2, NULL, range, group, 0, NULL, NULL));
Error:
    if (kernel)
        clReleaseKernel(kernel);
    return status;
}

int opencl_release(Volume *volume)
{
    if (volume->transfer_image)
        clReleaseMemObject(volume->transfer_image);
    return volume->image ? clReleaseMemObject(volume->image) : CL_SUCCESS;
}

#ifndef SAMPLE_NAME                           /* ./run defines this, and brings a main of its own */
static const Size2 picture_size = {320, 240}; /* small enough for a CPU; on a GPU, try 800x600 */
static const Size3 volume_size = {64, 64, 64}; /* and 256 */

static View view = {.yaw_degrees = 12, .pitch_degrees = 62, .zoom = 1};
static double degrees_per_second = 15, last_seconds;
static OpenCL ocl;
static Volume volume;
static Canvas canvas;

static int init(void)
{
    if (ocl_open(&ocl, window_gl_properties()))
        return 1;
    if (!ocl_has_extension(ocl.device, "cl_khr_3d_image_writes")) {
        fprintf(stderr, "This device cannot write 3D images: it lacks cl_khr_3d_image_writes.\n");
        return 1;
    }
    return ocl_build(&ocl, "kernel.cl", NULL) || canvas_open(&canvas, &ocl, picture_size) ||
           opencl_create_volume(&ocl, &volume, volume_size) || opencl_fill(&ocl, &volume) ||
           opencl_create_transfer(&ocl, &volume, transfer_function());
}

static int frame(double seconds, Size2 viewport)
{
    /* Save kernel.cl, and see the change at once. The knot may be another, so fill again. */
    if (ocl_reload(&ocl) && opencl_fill(&ocl, &volume))
        return 1;
    view.yaw_degrees += degrees_per_second * (seconds - last_seconds);
    last_seconds = seconds;
    return canvas_begin(&canvas) ||
           opencl_render(&ocl, &volume, view_rays(view, volume_size, picture_size), canvas.image) ||
           canvas_end(&canvas) || gl_draw_texture(canvas.texture, viewport);
}

static void input(const Input *event)
{
    if (event->kind == INPUT_DRAG) {
        view.yaw_degrees -= event->dx;
        view.pitch_degrees += event->dy;
        degrees_per_second = 0;
    } else if (event->kind == INPUT_WHEEL) {
        view.zoom *= event->dy > 0 ? 1.25 : 0.8;
    } else if (event->key == ' ') {
        degrees_per_second = degrees_per_second > 0 ? 0 : 15;
    }
}

static void cleanup(void)
{
    opencl_release(&volume);
    canvas_close(&canvas);
    ocl_close(&ocl);
}

int main(int argc, char **argv)
{
    const WindowApp window = {
        .title = "Drag orbits, the wheel zooms, space stops or starts the turning",
        .size = picture_size,
        .init = init,
        .frame = frame,
        .input = input,
        .cleanup = cleanup,
    };
    return window_main(argc, argv, &window);
}
#endif
