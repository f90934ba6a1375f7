/* Vulkan's set-up. The parts that only sharing needs test can_share. */
#include "lesson.h"

#include <chErrorVK.h>
#include <string.h>

/* Memory and semaphores leave Vulkan as file descriptors. Each needs an extension for that. */
static const char *const extensions[] = {"VK_KHR_external_memory_fd",
                                         "VK_KHR_external_semaphore_fd"};
#define MEMORY_FD VK_EXTERNAL_MEMORY_HANDLE_TYPE_OPAQUE_FD_BIT
#define SEMAPHORE_FD VK_EXTERNAL_SEMAPHORE_HANDLE_TYPE_OPAQUE_FD_BIT

static bool has_extensions(VkPhysicalDevice gpu)
{
    static VkExtensionProperties all[1024];
    uint32_t count = 1024, found = 0;
    if (vkEnumerateDeviceExtensionProperties(gpu, NULL, &count, all) < 0)
        return false;
    for (uint32_t i = 0; i < count; i++)
        for (int e = 0; e < 2; e++)
            found += strcmp(all[i].extensionName, extensions[e]) == 0;
    return found == 2;
}

/* Takes this GPU if it can draw, and is the one that was asked for or the first. */
static void consider(Vulkan *v, VkPhysicalDevice gpu, Uuid wanted)
{
    VkPhysicalDeviceIDProperties id = {.sType = VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_ID_PROPERTIES};
    VkPhysicalDeviceProperties2 about = {.sType = VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_PROPERTIES_2,
                                         .pNext = &id};
    VkQueueFamilyProperties families[16];
    uint32_t count = 16, family = 0;

    vkGetPhysicalDeviceProperties2(gpu, &about);
    vkGetPhysicalDeviceQueueFamilyProperties(gpu, &count, families);
    while (family < count && !(families[family].queueFlags & VK_QUEUE_GRAPHICS_BIT))
        family++;
    const bool can_draw = family < count && about.properties.apiVersion >= VK_API_VERSION_1_3;
    const bool is_wanted = memcmp(id.deviceUUID, wanted.bytes, VK_UUID_SIZE) == 0;
    if (can_draw && (is_wanted || !v->gpu)) {
        v->gpu = gpu;
        v->about_gpu = about.properties;
        v->family = family;
        v->can_share = is_wanted && has_extensions(gpu);
    }
}

static int choose_gpu(Vulkan *v, Uuid wanted)
{
    const VkApplicationInfo app = {.sType = VK_STRUCTURE_TYPE_APPLICATION_INFO,
                                   .apiVersion = VK_API_VERSION_1_3};
    const VkInstanceCreateInfo instance = {.sType = VK_STRUCTURE_TYPE_INSTANCE_CREATE_INFO,
                                           .pApplicationInfo = &app};
    VkResult status;
    VkPhysicalDevice gpus[64];
    uint32_t count = 64;

    vk(CreateInstance(&instance, NULL, &v->instance));
    vk(EnumeratePhysicalDevices(v->instance, &count, gpus));
    for (uint32_t i = 0; i < count && !v->can_share; i++)
        consider(v, gpus[i], wanted);
Error:
    if (!v->gpu)
        fprintf(stderr,
                "No Vulkan 1.3 device. Install your GPU's driver, or mesa-vulkan-drivers.\n");
    return !v->gpu;
}

static int make_device(Vulkan *v)
{
    const VkDeviceQueueCreateInfo queue = {.sType = VK_STRUCTURE_TYPE_DEVICE_QUEUE_CREATE_INFO,
                                           .queueFamilyIndex = v->family,
                                           .queueCount = 1,
                                           .pQueuePriorities = (const float[]){1}};
    const VkPhysicalDeviceVulkan13Features features = {
        .sType = VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_VULKAN_1_3_FEATURES, .dynamicRendering = true};
    const VkDeviceCreateInfo device = {.sType = VK_STRUCTURE_TYPE_DEVICE_CREATE_INFO,
                                       .pNext = &features,
                                       .queueCreateInfoCount = 1,
                                       .pQueueCreateInfos = &queue,
                                       .enabledExtensionCount = v->can_share ? 2 : 0,
                                       .ppEnabledExtensionNames = extensions};
    const VkCommandPoolCreateInfo pool = {.sType = VK_STRUCTURE_TYPE_COMMAND_POOL_CREATE_INFO,
                                          .flags = VK_COMMAND_POOL_CREATE_RESET_COMMAND_BUFFER_BIT,
                                          .queueFamilyIndex = v->family};
    VkCommandBufferAllocateInfo commands = {.sType = VK_STRUCTURE_TYPE_COMMAND_BUFFER_ALLOCATE_INFO,
                                            .commandBufferCount = RING};
    const VkFenceCreateInfo fence = {.sType = VK_STRUCTURE_TYPE_FENCE_CREATE_INFO,
                                     .flags = VK_FENCE_CREATE_SIGNALED_BIT};
    VkResult status;

    vk(CreateDevice(v->gpu, &device, NULL, &v->device));
    vkGetDeviceQueue(v->device, v->family, 0, &v->queue);
    vk(CreateCommandPool(v->device, &pool, NULL, &v->pool));
    commands.commandPool = v->pool;
    vk(AllocateCommandBuffers(v->device, &commands, v->commands));
    for (int i = 0; i < RING; i++)
        vk(CreateFence(v->device, &fence, NULL, &v->done[i]));
Error:
    return status;
}

/* Memory of the first kind that is `needed` and also `liked`; failing that, only `needed`. */
static VkResult allocate(const Vulkan *v, VkMemoryRequirements asked, VkFlags needed, VkFlags liked,
                         const void *more, VkDeviceMemory *memory)
{
    VkMemoryAllocateInfo allocation = {.sType = VK_STRUCTURE_TYPE_MEMORY_ALLOCATE_INFO,
                                       .pNext = more,
                                       .allocationSize = asked.size};
    VkPhysicalDeviceMemoryProperties kinds;

    vkGetPhysicalDeviceMemoryProperties(v->gpu, &kinds);
    for (int pass = 0; pass < 2; pass++, liked = 0)
        for (uint32_t i = 0; i < kinds.memoryTypeCount; i++) {
            const VkFlags lacks = (needed | liked) & ~kinds.memoryTypes[i].propertyFlags;
            allocation.memoryTypeIndex = i;
            if (asked.memoryTypeBits >> i & 1 && !lacks)
                return vkAllocateMemory(v->device, &allocation, NULL, memory);
        }
    return VK_ERROR_OUT_OF_DEVICE_MEMORY;
}

static int make_image(Vulkan *v)
{
    /* To share, both the image and its memory must be told so when they are made. */
    const VkExternalMemoryImageCreateInfo external = {
        .sType = VK_STRUCTURE_TYPE_EXTERNAL_MEMORY_IMAGE_CREATE_INFO, .handleTypes = MEMORY_FD};
    VkMemoryDedicatedAllocateInfo dedicated = {
        .sType = VK_STRUCTURE_TYPE_MEMORY_DEDICATED_ALLOCATE_INFO};
    const VkExportMemoryAllocateInfo exportable = {
        .sType = VK_STRUCTURE_TYPE_EXPORT_MEMORY_ALLOCATE_INFO,
        .pNext = &dedicated,
        .handleTypes = MEMORY_FD};
    const VkImageCreateInfo image = {
        .sType = VK_STRUCTURE_TYPE_IMAGE_CREATE_INFO,
        .pNext = v->can_share ? &external : NULL,
        .imageType = VK_IMAGE_TYPE_2D,
        .format = VK_FORMAT_R8G8B8A8_UNORM,
        .extent = {v->size.w, v->size.h, 1},
        .mipLevels = 1,
        .arrayLayers = 1,
        .samples = VK_SAMPLE_COUNT_1_BIT,
        .tiling = VK_IMAGE_TILING_OPTIMAL, /* the GPU's own order of texels, as in a CUDA array */
        .usage = VK_IMAGE_USAGE_COLOR_ATTACHMENT_BIT | VK_IMAGE_USAGE_STORAGE_BIT |
                 VK_IMAGE_USAGE_TRANSFER_SRC_BIT | VK_IMAGE_USAGE_TRANSFER_DST_BIT};
    VkImageViewCreateInfo view = {.sType = VK_STRUCTURE_TYPE_IMAGE_VIEW_CREATE_INFO,
                                  .viewType = VK_IMAGE_VIEW_TYPE_2D,
                                  .format = image.format,
                                  .subresourceRange = {VK_IMAGE_ASPECT_COLOR_BIT, 0, 1, 0, 1}};
    VkMemoryRequirements asked;
    VkResult status;

    vk(CreateImage(v->device, &image, NULL, &v->image));
    dedicated.image = view.image = v->image;
    vkGetImageMemoryRequirements(v->device, v->image, &asked);
    v->image_memory_bytes = asked.size; /* often more than width * height * 4 */
    VK_CHECK(allocate(v, asked, VK_MEMORY_PROPERTY_DEVICE_LOCAL_BIT, 0,
                      v->can_share ? &exportable : NULL, &v->image_memory));
    vk(BindImageMemory(v->device, v->image, v->image_memory, 0));
    vk(CreateImageView(v->device, &view, NULL, &v->view));
Error:
    return status;
}

static int make_buffer(Vulkan *v)
{
    const VkBufferCreateInfo buffer = {.sType = VK_STRUCTURE_TYPE_BUFFER_CREATE_INFO,
                                       .size = count2(v->size) * sizeof(Rgba),
                                       .usage = VK_BUFFER_USAGE_TRANSFER_SRC_BIT |
                                                VK_BUFFER_USAGE_TRANSFER_DST_BIT};
    const VkFlags on_host =
        VK_MEMORY_PROPERTY_HOST_VISIBLE_BIT | VK_MEMORY_PROPERTY_HOST_COHERENT_BIT;
    VkMemoryRequirements asked;
    VkResult status;

    vk(CreateBuffer(v->device, &buffer, NULL, &v->buffer));
    vkGetBufferMemoryRequirements(v->device, v->buffer, &asked);
    VK_CHECK(
        allocate(v, asked, on_host, VK_MEMORY_PROPERTY_HOST_CACHED_BIT, NULL, &v->buffer_memory));
    vk(BindBufferMemory(v->device, v->buffer, v->buffer_memory, 0));
    vk(MapMemory(v->device, v->buffer_memory, 0, VK_WHOLE_SIZE, 0, (void **)&v->pixels));
Error:
    return status;
}

static int make_semaphores(Vulkan *v)
{
    const VkExportSemaphoreCreateInfo exported = {
        .sType = VK_STRUCTURE_TYPE_EXPORT_SEMAPHORE_CREATE_INFO, .handleTypes = SEMAPHORE_FD};
    const VkSemaphoreCreateInfo semaphore = {.sType = VK_STRUCTURE_TYPE_SEMAPHORE_CREATE_INFO,
                                             .pNext = &exported};
    VkResult status;

    vk(CreateSemaphore(v->device, &semaphore, NULL, &v->drawn));
    vk(CreateSemaphore(v->device, &semaphore, NULL, &v->faded));
Error:
    return status;
}

int vulkan_open(Vulkan *v, Size2 size, Uuid wanted)
{
    *v = (Vulkan){.size = size};
    return choose_gpu(v, wanted) || make_device(v) || make_image(v) || make_buffer(v) ||
           (v->can_share && make_semaphores(v));
}

/* Each call gives a new file descriptor, which is the caller's to import or to close. */
int vulkan_export_memory(const Vulkan *v, int *fd)
{
    /* An extension's function has to be looked up by name. */
    const PFN_vkGetMemoryFdKHR vkGetMemoryFd =
        (PFN_vkGetMemoryFdKHR)vkGetDeviceProcAddr(v->device, "vkGetMemoryFdKHR");
    const VkMemoryGetFdInfoKHR which = {.sType = VK_STRUCTURE_TYPE_MEMORY_GET_FD_INFO_KHR,
                                        .memory = v->image_memory,
                                        .handleType = MEMORY_FD};
    VkResult status;
    vk(GetMemoryFd(v->device, &which, fd));
Error:
    return status;
}

int vulkan_export_semaphore(const Vulkan *v, VkSemaphore semaphore, int *fd)
{
    const PFN_vkGetSemaphoreFdKHR vkGetSemaphoreFd =
        (PFN_vkGetSemaphoreFdKHR)vkGetDeviceProcAddr(v->device, "vkGetSemaphoreFdKHR");
    const VkSemaphoreGetFdInfoKHR which = {.sType = VK_STRUCTURE_TYPE_SEMAPHORE_GET_FD_INFO_KHR,
                                           .semaphore = semaphore,
                                           .handleType = SEMAPHORE_FD};
    VkResult status;
    vk(GetSemaphoreFd(v->device, &which, fd));
Error:
    return status;
}

void vulkan_close(Vulkan *v)
{
    if (v->done[RING - 1] && vulkan_wait(v, 1))
        return; /* nothing may be destroyed while the GPU still uses it */
    if (v->device) {
        vkDestroySemaphore(v->device, v->faded, NULL);
        vkDestroySemaphore(v->device, v->drawn, NULL);
        vkDestroyBuffer(v->device, v->buffer, NULL);
        vkFreeMemory(v->device, v->buffer_memory, NULL);
        vkDestroyImageView(v->device, v->view, NULL);
        vkDestroyImage(v->device, v->image, NULL);
        vkFreeMemory(v->device, v->image_memory, NULL);
        for (int i = 0; i < RING; i++)
            vkDestroyFence(v->device, v->done[i], NULL);
        vkDestroyCommandPool(v->device, v->pool, NULL);
        vkDestroyDevice(v->device, NULL);
    }
    vkDestroyInstance(v->instance, NULL);
}
