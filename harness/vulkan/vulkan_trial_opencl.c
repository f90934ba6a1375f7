#undef CL_TARGET_OPENCL_VERSION
#define CL_TARGET_OPENCL_VERSION 300
#include "ocl.h"
#include "vulkan_trial.h"

#include <CL/cl_ext.h>
#include <dlfcn.h>

/* The doctor must start with a loader that is older than OpenCL 3.0. */
#define CORE(name) ((__typeof__(&(name)))(intptr_t)dlsym(RTLD_DEFAULT, #name))
#define EXTENSION(name) \
    ((name##_fn)(intptr_t)clGetExtensionFunctionAddressForPlatform(platform, #name))
#define TRY(name, ...) CH_CL_CHECK(status = EXTENSION(name)(__VA_ARGS__), #name)

const char *opencl_trial_lacks(const OpenCL *ocl)
{
    static const char *const needed[] = {"cl_khr_external_memory_opaque_fd",
                                         "cl_khr_external_semaphore_opaque_fd",
                                         "cl_khr_device_uuid"};
    for (int i = 0; i < 3; i++)
        if (!ocl_has_extension(ocl->device, needed[i]))
            return needed[i];
    return CORE(clCreateBufferWithProperties) ? NULL : "a libOpenCL.so.1 of version 3.0";
}

int opencl_trial_uuid(const OpenCL *ocl, uint8_t uuid[16])
{
    cl_int status;
    cl(GetDeviceInfo(ocl->device, CL_DEVICE_UUID_KHR, CL_UUID_SIZE_KHR, uuid, NULL));
Error:
    return status;
}

int opencl_trial_import(const OpenCL *ocl, Exported *exported, uint32_t words[TRIAL_WORDS])
{
    const cl_mem_properties from[] = {CL_EXTERNAL_MEMORY_HANDLE_OPAQUE_FD_KHR, exported->memory, 0};
    const cl_semaphore_properties_khr signal[] = {
        CL_SEMAPHORE_TYPE_KHR, CL_SEMAPHORE_TYPE_BINARY_KHR, CL_SEMAPHORE_HANDLE_OPAQUE_FD_KHR,
        exported->semaphore, 0};
    const size_t bytes = TRIAL_WORDS * sizeof words[0];
    cl_int status;
    cl_platform_id platform = NULL;
    cl_mem buffer = NULL;
    cl_semaphore_khr semaphore = NULL;
    bool acquired = false;

    cl(GetDeviceInfo(ocl->device, CL_DEVICE_PLATFORM, sizeof(cl_platform_id), &platform, NULL));
    CH_CL_CHECK(buffer = CORE(clCreateBufferWithProperties)(ocl->context, from, CL_MEM_READ_WRITE,
                                                            bytes, NULL, &status),
                "clCreateBufferWithProperties");
    exported->memory = -1;
    CH_CL_CHECK(semaphore =
                    EXTENSION(clCreateSemaphoreWithPropertiesKHR)(ocl->context, signal, &status),
                "clCreateSemaphoreWithPropertiesKHR");
    exported->semaphore = -1;
    TRY(clEnqueueWaitSemaphoresKHR, ocl->queue, 1, &semaphore, NULL, 0, NULL, NULL);
    TRY(clEnqueueAcquireExternalMemObjectsKHR, ocl->queue, 1, &buffer, 0, NULL, NULL);
    acquired = true;
    cl(EnqueueReadBuffer(ocl->queue, buffer, CL_TRUE, 0, bytes, words, 0, NULL, NULL));
    TRY(clEnqueueReleaseExternalMemObjectsKHR, ocl->queue, 1, &buffer, 0, NULL, NULL);
    acquired = false;
Error:
    if (acquired) /* a step failed */
        EXTENSION(clEnqueueReleaseExternalMemObjectsKHR)(ocl->queue, 1, &buffer, 0, NULL, NULL);
    clFinish(ocl->queue);
    if (semaphore)
        EXTENSION(clReleaseSemaphoreKHR)(semaphore);
    if (buffer)
        CORE(clReleaseMemObject)(buffer);
    return status;
}
