/* A kernel changes a Vulkan image, in OpenCL. Build it in this folder:
 *
 *     cc -I../../chLib -I../../common opencl.c vulkan_setup.c vulkan_frame.c scene.c ../../common/ocl.c -lOpenCL -lvulkan
 */
#define CL_TARGET_OPENCL_VERSION 300 /* importing needs OpenCL 3.0; the fallback does not */
#include "lesson.h"
#include "ocl.h"

#include <CL/cl_ext.h>
#include <unistd.h>

/* An extension's functions have to be looked up by name. Their full names end in KHR. */
static clCreateSemaphoreWithPropertiesKHR_fn clCreateSemaphoreWithProperties;
static clEnqueueWaitSemaphoresKHR_fn clEnqueueWaitSemaphores;
static clEnqueueSignalSemaphoresKHR_fn clEnqueueSignalSemaphores;
static clReleaseSemaphoreKHR_fn clReleaseSemaphore;
static clEnqueueAcquireExternalMemObjectsKHR_fn clEnqueueAcquireExternalMemObjects;
static clEnqueueReleaseExternalMemObjectsKHR_fn clEnqueueReleaseExternalMemObjects;
#define LOOK_UP(name) \
    name = (name##KHR_fn)(intptr_t)clGetExtensionFunctionAddressForPlatform(platform, #name "KHR")

/* A device that cannot import gets all zeros, which no GPU has. */
int opencl_get_uuid(const OpenCL *ocl, Uuid *uuid)
{
    cl_int status = CL_SUCCESS;

    *uuid = (Uuid){0};
    if (ocl_has_extension(ocl->device, "cl_khr_device_uuid") &&
        ocl_has_extension(ocl->device, "cl_khr_external_memory_opaque_fd") &&
        ocl_has_extension(ocl->device, "cl_khr_external_semaphore_opaque_fd"))
        cl(GetDeviceInfo(ocl->device, CL_DEVICE_UUID_KHR, sizeof uuid->bytes, uuid->bytes, NULL));
Error:
    return status;
}

static int look_up_functions(const OpenCL *ocl)
{
    cl_int status;
    cl_platform_id platform;

    cl(GetDeviceInfo(ocl->device, CL_DEVICE_PLATFORM, sizeof(cl_platform_id), &platform, NULL));
    LOOK_UP(clCreateSemaphoreWithProperties);
    LOOK_UP(clEnqueueWaitSemaphores);
    LOOK_UP(clEnqueueSignalSemaphores);
    LOOK_UP(clReleaseSemaphore);
    LOOK_UP(clEnqueueAcquireExternalMemObjects);
    LOOK_UP(clEnqueueReleaseExternalMemObjects);
Error:
    return status;
}

static int import_image(const OpenCL *ocl, Shared *shared, const Vulkan *vulkan)
{
    /* Only memory crosses over, so describe the image again, exactly as Vulkan made it. */
    const cl_image_format format = {CL_RGBA, CL_UNORM_INT8};
    const cl_image_desc shape = {.image_type = CL_MEM_OBJECT_IMAGE2D,
                                 .image_width = vulkan->size.w,
                                 .image_height = vulkan->size.h};
    cl_int status;
    int fd;

    if (vulkan_export_memory(vulkan, &fd))
        return 1;
    const cl_mem_properties from[] = {CL_EXTERNAL_MEMORY_HANDLE_OPAQUE_FD_KHR, fd, 0};
    cl_assign(shared->image, CreateImageWithProperties(ocl->context, from, CL_MEM_READ_WRITE,
                                                       &format, &shape, NULL, &status));
Error:
    if (status != CL_SUCCESS) /* an import that works takes the descriptor */
        close(fd);
    return status;
}

static int import_semaphore(const OpenCL *ocl, cl_semaphore_khr *ours, const Vulkan *vulkan,
                            VkSemaphore theirs)
{
    cl_int status;
    int fd;

    if (vulkan_export_semaphore(vulkan, theirs, &fd))
        return 1;
    const cl_semaphore_properties_khr from[] = {CL_SEMAPHORE_TYPE_KHR, CL_SEMAPHORE_TYPE_BINARY_KHR,
                                                CL_SEMAPHORE_HANDLE_OPAQUE_FD_KHR, fd, 0};
    cl_assign(*ours, CreateSemaphoreWithProperties(ocl->context, from, &status));
Error:
    if (status != CL_SUCCESS)
        close(fd);
    return status;
}

/* Imports Vulkan's objects, once. The fallback makes an image of its own. */
int opencl_prepare(const OpenCL *ocl, Shared *shared, const Vulkan *vulkan)
{
    if (ocl_create_image(ocl, &shared->before, vulkan->size))
        return 1;
    if (!vulkan->can_share)
        return ocl_create_image(ocl, &shared->image, vulkan->size);
    return look_up_functions(ocl) || import_image(ocl, shared, vulkan) ||
           import_semaphore(ocl, &shared->opencl_drawn, vulkan, vulkan->drawn) ||
           import_semaphore(ocl, &shared->opencl_faded, vulkan, vulkan->faded);
}

int opencl_fade(const OpenCL *ocl, const Shared *shared, Size2 size)
{
    const size_t origin[3] = {0, 0, 0}, region[3] = {size.w, size.h, 1};
    size_t group[2] = {16, 16}, range[2] = {size.w, size.h};
    cl_int status;
    cl_kernel kernel = NULL;

    cl(EnqueueCopyImage(ocl->queue, shared->image, shared->before, origin, origin, region, 0, NULL,
                        NULL));
    cl_assign(kernel, CreateKernel(ocl->program, "fade_texels", &status));
    cl(SetKernelArg(kernel, 0, sizeof(cl_mem), &shared->before));
    cl(SetKernelArg(kernel, 1, sizeof(cl_mem), &shared->image));
    cl(SetKernelArg(kernel, 2, sizeof size, &size));
    CL_CHECK(ocl_fit(ocl, kernel, 2, group, range));
    cl(EnqueueNDRangeKernel(ocl->queue, kernel, 2, NULL, range, group, 0, NULL, NULL));
Error:
    if (kernel)
        clReleaseKernel(kernel);
    return status;
}

/* All of these only join the queue. It is the GPU that waits, and not the host. */
static int fade_shared(const OpenCL *ocl, const Shared *shared, Size2 size)
{
    cl_int status;
    bool acquired = false;

    cl(EnqueueWaitSemaphores(ocl->queue, 1, &shared->opencl_drawn, NULL, 0, NULL, NULL));
    cl(EnqueueAcquireExternalMemObjects(ocl->queue, 1, &shared->image, 0, NULL, NULL));
    acquired = true;
    CL_CHECK(opencl_fade(ocl, shared, size));
    cl(EnqueueReleaseExternalMemObjects(ocl->queue, 1, &shared->image, 0, NULL, NULL));
    acquired = false;
    cl(EnqueueSignalSemaphores(ocl->queue, 1, &shared->opencl_faded, NULL, 0, NULL, NULL));
    cl(Flush(ocl->queue)); /* or the signal could stay in the queue, and Vulkan wait for ever */
Error:
    if (acquired) /* a step failed */
        clEnqueueReleaseExternalMemObjects(ocl->queue, 1, &shared->image, 0, NULL, NULL);
    return status;
}

static int fade_by_copy(const OpenCL *ocl, const Shared *shared, Size2 size, Rgba *pixels)
{
    const size_t origin[3] = {0, 0, 0}, region[3] = {size.w, size.h, 1};
    cl_int status;

    cl(EnqueueWriteImage(ocl->queue, shared->image, CL_TRUE, origin, region, 0, 0, pixels, 0, NULL,
                         NULL));
    CL_CHECK(opencl_fade(ocl, shared, size));
    CL_CHECK(ocl_read_image(ocl, shared->image, size, pixels));
Error:
    return status;
}

int opencl_frame(const OpenCL *ocl, const Shared *shared, Vulkan *vulkan, int tick)
{
    if (vulkan->can_share)
        return vulkan_draw(vulkan, tick) || vulkan_lend(vulkan) ||
               fade_shared(ocl, shared, vulkan->size) || vulkan_take_back(vulkan);
    return vulkan_draw(vulkan, tick) || vulkan_read(vulkan) ||
           fade_by_copy(ocl, shared, vulkan->size, vulkan->pixels) || vulkan_write(vulkan);
}

/* Call this before vulkan_close. Nothing may be destroyed while the GPU still uses it. */
int opencl_release(const OpenCL *ocl, Shared *shared)
{
    const cl_int status = ocl->queue ? clFinish(ocl->queue) : CL_SUCCESS;
    if (shared->opencl_faded)
        clReleaseSemaphore(shared->opencl_faded);
    if (shared->opencl_drawn)
        clReleaseSemaphore(shared->opencl_drawn);
    if (shared->image)
        clReleaseMemObject(shared->image);
    if (shared->before)
        clReleaseMemObject(shared->before);
    return status;
}

#ifndef SAMPLE_NAME /* ./run defines this, and brings a main of its own */
int main(void)
{
    const Size2 size = {640, 360};
    OpenCL ocl = {0};
    Vulkan vulkan = {0};
    Shared shared = {0};
    Uuid uuid;

    int failed = ocl_open(&ocl, NULL) || ocl_build(&ocl, "kernel.cl", NULL) ||
                 opencl_get_uuid(&ocl, &uuid) || vulkan_open(&vulkan, size, uuid) ||
                 opencl_prepare(&ocl, &shared, &vulkan);
    if (!failed)
        printf("Vulkan draws on %s, and %s\n", vulkan.about_gpu.deviceName,
               vulkan.can_share ? "shares the image" : "cannot share: copying through the host");
    for (int tick = 0; tick < 60 && !failed; tick++)
        failed = opencl_frame(&ocl, &shared, &vulkan, tick);
    failed = failed || vulkan_read(&vulkan) || save_picture("trails.ppm", vulkan.pixels, size);

    opencl_release(&ocl, &shared);
    ocl_close(&ocl);
    vulkan_close(&vulkan);
    return failed;
}
#endif
