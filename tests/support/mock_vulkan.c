/* For LD_PRELOAD. Any OpenCL driver shares with lavapipe, whose memory the host can map: acquiring
 * an object copies it from there, and releasing it copies it back. A wait with no signal before it
 * stops Vulkan's queue, as on a GPU. A call that would then never return aborts. So does closing
 * Vulkan while OpenCL still has its memory.
 *   MOCK_VULKAN_IMPORTS=N  it refuses all imports after the first N */
#define CL_TARGET_OPENCL_VERSION 300
#include <CL/cl_ext.h>
#include <dlfcn.h>
#include <fcntl.h>
#include <stdbool.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>
#include <vulkan/vulkan.h>

#define REAL(name) ((__typeof__(&(name)))(intptr_t)dlsym(RTLD_NEXT, #name))
#pragma GCC diagnostic ignored "-Wunused-parameter"
/* NOLINTBEGIN(misc-unused-parameters, readability-inconsistent-declaration-parameter-name) */

static const char semaphore_fd[] = "VK_KHR_external_semaphore_fd";

/* Of the device that was made last. */
static struct {
    VkDevice device;
    VkImage image;
    VkDeviceMemory memory;
    int memory_fd, semaphore_count;
    struct _cl_semaphore_khr {
        int fd;
        bool signalled, unflushed;
    } semaphores[2];
    size_t region[3];
    bool stuck, acquired;
} state;

static bool wait_for(cl_semaphore_khr semaphore)
{
    const bool ready = semaphore->signalled && !semaphore->unflushed;
    semaphore->signalled = false;
    return ready;
}

/* Vulkan's side. */

void vkGetPhysicalDeviceProperties2(VkPhysicalDevice gpu, VkPhysicalDeviceProperties2 *about)
{
    REAL(vkGetPhysicalDeviceProperties2)(gpu, about);
    memset(((VkPhysicalDeviceIDProperties *)about->pNext)->deviceUUID, 19, VK_UUID_SIZE);
}

VkResult vkEnumerateDeviceExtensionProperties(VkPhysicalDevice gpu, const char *layer,
                                              uint32_t *count, VkExtensionProperties *all)
{
    memcpy(all[0].extensionName, "VK_KHR_external_memory_fd", sizeof "VK_KHR_external_memory_fd");
    memcpy(all[1].extensionName, semaphore_fd, sizeof semaphore_fd);
    *count = 2;
    return VK_SUCCESS;
}

VkResult vkCreateDevice(VkPhysicalDevice gpu, const VkDeviceCreateInfo *asked,
                        const VkAllocationCallbacks *allocator, VkDevice *device)
{
    VkDeviceCreateInfo without = *asked;
    without.enabledExtensionCount = asked->enabledExtensionCount > 0;
    const VkResult result = REAL(vkCreateDevice)(gpu, &without, allocator, device);
    if (asked->enabledExtensionCount > 0)
        state = (__typeof__(state)){.device = *device};
    return result;
}

VkResult vkCreateSemaphore(VkDevice device, const VkSemaphoreCreateInfo *asked,
                           const VkAllocationCallbacks *allocator, VkSemaphore *semaphore)
{
    *semaphore = (VkSemaphore)&state.semaphores[state.semaphore_count++ % 2];
    return VK_SUCCESS;
}

void vkDestroySemaphore(VkDevice device, VkSemaphore semaphore, const VkAllocationCallbacks *unused)
{
}

VkResult vkBindImageMemory(VkDevice device, VkImage image, VkDeviceMemory memory, VkDeviceSize at)
{
    state.image = device == state.device ? image : state.image;
    return REAL(vkBindImageMemory)(device, image, memory, at);
}

VkResult vkQueueSubmit(VkQueue queue, uint32_t count, const VkSubmitInfo *work, VkFence fence)
{
    VkSubmitInfo without = *work;
    without.waitSemaphoreCount = without.signalSemaphoreCount = 0;
    if (work->signalSemaphoreCount)
        ((cl_semaphore_khr)*work->pSignalSemaphores)->signalled = true;
    if (work->waitSemaphoreCount && !wait_for((cl_semaphore_khr)*work->pWaitSemaphores))
        state.stuck = true;
    return REAL(vkQueueSubmit)(queue, count, &without, fence);
}

static void abort_if_stuck(void)
{
    if (state.stuck)
        abort();
}

VkResult vkWaitForFences(VkDevice device, uint32_t count, const VkFence *fences, VkBool32 all,
                         uint64_t limit_ns)
{
    if (limit_ns == UINT64_MAX)
        abort_if_stuck();
    const VkResult result = REAL(vkWaitForFences)(device, count, fences, all, limit_ns);
    return state.stuck ? VK_TIMEOUT : result;
}

VkResult vkQueueWaitIdle(VkQueue queue)
{
    abort_if_stuck();
    return REAL(vkQueueWaitIdle)(queue);
}

VkResult vkDeviceWaitIdle(VkDevice device)
{
    abort_if_stuck();
    return REAL(vkDeviceWaitIdle)(device);
}

void vkDestroyDevice(VkDevice device, const VkAllocationCallbacks *allocator)
{
    if (state.stuck || state.acquired)
        abort();
    REAL(vkDestroyDevice)(device, allocator);
}

static VkResult export_memory(VkDevice device, const VkMemoryGetFdInfoKHR *which, int *fd)
{
    state.memory = which->memory;
    state.memory_fd = *fd = open("/dev/null", O_RDONLY | O_CLOEXEC);
    return VK_SUCCESS;
}

static VkResult export_semaphore(VkDevice device, const VkSemaphoreGetFdInfoKHR *which, int *fd)
{
    ((cl_semaphore_khr)which->semaphore)->fd = *fd = open("/dev/null", O_RDONLY | O_CLOEXEC);
    return VK_SUCCESS;
}

PFN_vkVoidFunction vkGetDeviceProcAddr(VkDevice device, const char *name)
{
    return strstr(name, "Memory") ? (PFN_vkVoidFunction)export_memory
                                  : (PFN_vkVoidFunction)export_semaphore;
}

/* OpenCL's side. */

cl_int clGetDeviceInfo(cl_device_id device, cl_device_info name, size_t room, void *value,
                       size_t *written)
{
    static const char more[] = " cl_khr_device_uuid cl_khr_external_memory_opaque_fd"
                               " cl_khr_external_semaphore_opaque_fd";
    if (name == CL_DEVICE_UUID_KHR)
        return !memset(value, 19, room);
    const cl_int status = REAL(clGetDeviceInfo)(device, name, room, value, written);
    if (name == CL_DEVICE_EXTENSIONS && value && strlen(value) + sizeof more <= room)
        memcpy(strchr(value, '\0'), more, sizeof more);
    return status;
}

static bool import(const cl_properties *from, cl_properties kind, int *fd, cl_int *status)
{
    static long imports;
    const char *most = getenv("MOCK_VULKAN_IMPORTS");
    *status = CL_INVALID_PROPERTY;
    if (from[0] != kind || (int)from[1] != *fd || (most && imports++ >= strtol(most, NULL, 10)))
        return false;
    *status = close(*fd);
    *fd = -1;
    return true;
}

cl_mem clCreateBufferWithProperties(cl_context context, const cl_mem_properties *from,
                                    cl_mem_flags flags, size_t bytes, void *host, cl_int *status)
{
    state.region[0] = bytes;
    return import(from, CL_EXTERNAL_MEMORY_HANDLE_OPAQUE_FD_KHR, &state.memory_fd, status)
               ? clCreateBuffer(context, flags, bytes, host, status)
               : NULL;
}

cl_mem clCreateImageWithProperties(cl_context context, const cl_mem_properties *from,
                                   cl_mem_flags flags, const cl_image_format *format,
                                   const cl_image_desc *shape, void *host, cl_int *status)
{
    memcpy(state.region, (size_t[]){shape->image_width, shape->image_height, 1},
           sizeof state.region);
    return import(from, CL_EXTERNAL_MEMORY_HANDLE_OPAQUE_FD_KHR, &state.memory_fd, status)
               ? clCreateImage(context, flags, format, shape, host, status)
               : NULL;
}

static cl_semaphore_khr create_semaphore(cl_context context, const cl_properties *from,
                                         cl_int *status)
{
    cl_semaphore_khr found = &state.semaphores[state.semaphores[0].fd != (int)from[3]];
    return import(from + 2, CL_SEMAPHORE_HANDLE_OPAQUE_FD_KHR, &found->fd, status) ? found : NULL;
}

static cl_int enqueue_wait(cl_command_queue queue, cl_uint count, const cl_semaphore_khr *semaphore)
{
    return wait_for(*semaphore) ? REAL(vkDeviceWaitIdle)(state.device) : CL_INVALID_OPERATION;
}

static cl_int enqueue_signal(cl_command_queue queue, cl_uint count, const cl_semaphore_khr *which)
{
    (*which)->signalled = (*which)->unflushed = true;
    return CL_SUCCESS;
}

static cl_int release_semaphore(cl_semaphore_khr semaphore)
{
    return CL_SUCCESS;
}

cl_int clFlush(cl_command_queue queue)
{
    state.semaphores[0].unflushed = state.semaphores[1].unflushed = false;
    return REAL(clFlush)(queue);
}

static cl_int copy(cl_command_queue queue, cl_mem mem, bool to_vulkan)
{
    const VkImageSubresource first = {VK_IMAGE_ASPECT_COLOR_BIT, 0, 0};
    const size_t origin[3] = {0, 0, 0}, *region = state.region;
    VkSubresourceLayout layout;
    void *host;

    state.acquired = !to_vulkan;
    vkMapMemory(state.device, state.memory, 0, VK_WHOLE_SIZE, 0, &host);
    if (!state.image)
        return clEnqueueWriteBuffer(queue, mem, CL_TRUE, 0, region[0], host, 0, 0, 0);
    vkGetImageSubresourceLayout(state.device, state.image, &first, &layout);
    const size_t pitch = layout.rowPitch;
    return to_vulkan
               ? clEnqueueReadImage(queue, mem, CL_TRUE, origin, region, pitch, 0, host, 0, 0, 0)
               : clEnqueueWriteImage(queue, mem, CL_TRUE, origin, region, pitch, 0, host, 0, 0, 0);
}

static cl_int acquire(cl_command_queue queue, cl_uint count, const cl_mem *mem)
{
    return copy(queue, *mem, false);
}

static cl_int release(cl_command_queue queue, cl_uint count, const cl_mem *mem)
{
    return copy(queue, *mem, true);
}

void *clGetExtensionFunctionAddressForPlatform(cl_platform_id platform, const char *name)
{
    const struct {
        const char *name;
        intptr_t function;
    } all[] = {{"clCreateSemaphoreWithPropertiesKHR", (intptr_t)create_semaphore},
               {"clEnqueueWaitSemaphoresKHR", (intptr_t)enqueue_wait},
               {"clEnqueueSignalSemaphoresKHR", (intptr_t)enqueue_signal},
               {"clReleaseSemaphoreKHR", (intptr_t)release_semaphore},
               {"clEnqueueAcquireExternalMemObjectsKHR", (intptr_t)acquire},
               {"clEnqueueReleaseExternalMemObjectsKHR", (intptr_t)release}};
    for (size_t i = 0; i < sizeof all / sizeof all[0]; i++)
        if (strcmp(name, all[i].name) == 0)
            return (void *)all[i].function;
    return REAL(clGetExtensionFunctionAddressForPlatform)(platform, name);
}
/* NOLINTEND(misc-unused-parameters, readability-inconsistent-declaration-parameter-name) */
