#include "vulkan_trial.h"

#include "diagnose.h"

#include <chErrorVK.h>
#include <dlfcn.h>
#include <string.h>
#include <unistd.h>

#define CORE(name) ((PFN_##name)(intptr_t)dlsym(RTLD_DEFAULT, #name))
#define EXTENSION(name) ((PFN_##name)CORE(vkGetDeviceProcAddr)(t->device, #name))
#define TRY(name, ...) CH_VK_CHECK(CORE(name)(__VA_ARGS__), #name)
#define MEMORY_FD VK_EXTERNAL_MEMORY_HANDLE_TYPE_OPAQUE_FD_BIT
#define SEMAPHORE_FD VK_EXTERNAL_SEMAPHORE_HANDLE_TYPE_OPAQUE_FD_BIT

static const uint32_t pattern = 0x19a5c3e7;

typedef struct {
    const Device *importer; /* or NULL */
    uint8_t uuid[VK_UUID_SIZE];
    VkInstance instance;
    VkPhysicalDevice gpu;
    uint32_t family;
    VkDevice device;
    VkBuffer buffer;
    VkDeviceMemory memory;
    VkSemaphore semaphore;
    VkCommandPool pool;
    Exported exported;
} Trial;

static void consider(Trial *t, VkPhysicalDevice gpu, VulkanFacts *facts)
{
    VkPhysicalDeviceIDProperties id = {.sType = VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_ID_PROPERTIES};
    VkPhysicalDeviceProperties2 all = {VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_PROPERTIES_2, &id, {0}};
    const VkPhysicalDeviceProperties *about = &all.properties;
    VkQueueFamilyProperties families[16];
    uint32_t count = 16;

    CORE(vkGetPhysicalDeviceProperties2)(gpu, &all);
    CORE(vkGetPhysicalDeviceQueueFamilyProperties)(gpu, &count, families);
    for (t->family = 0; t->family < count; t->family++)
        if (families[t->family].queueFlags & VK_QUEUE_GRAPHICS_BIT)
            break;
    if (t->family == count || about->apiVersion < VK_API_VERSION_1_3 ||
        (t->importer && memcmp(id.deviceUUID, t->uuid, VK_UUID_SIZE) != 0))
        return;
    t->gpu = gpu;
    facts->is_software = about->deviceType == VK_PHYSICAL_DEVICE_TYPE_CPU;
    facts->max_side = (int)about->limits.maxFramebufferHeight;
    snprintf(facts->name, sizeof facts->name, "%s", about->deviceName);
    snprintf(facts->version, sizeof facts->version, "%u.%u",
             VK_API_VERSION_MAJOR(about->apiVersion), VK_API_VERSION_MINOR(about->apiVersion));
}

/* Finding none is no failure. The loader answers in two ways that no driver has a device. */
static int find_gpu(Trial *t, VulkanFacts *facts)
{
    const VkApplicationInfo app = {.sType = VK_STRUCTURE_TYPE_APPLICATION_INFO,
                                   .apiVersion = VK_API_VERSION_1_3};
    const VkInstanceCreateInfo instance = {.sType = VK_STRUCTURE_TYPE_INSTANCE_CREATE_INFO,
                                           .pApplicationInfo = &app};
    VkPhysicalDevice gpus[MAX_DEVICES] = {NULL};
    uint32_t count = MAX_DEVICES;

    VkResult status = CORE(vkCreateInstance)(&instance, NULL, &t->instance);
    if (status == VK_SUCCESS)
        status = CORE(vkEnumeratePhysicalDevices)(t->instance, &count, gpus);
    if (status == VK_ERROR_INCOMPATIBLE_DRIVER || status == VK_ERROR_INITIALIZATION_FAILED)
        return 0;
    CH_VK_CHECK(status, "vkCreateInstance");
    for (uint32_t i = 0; i < count && !t->gpu; i++)
        consider(t, gpus[i], facts);
Error:
    return status < VK_SUCCESS;
}

/* The trial exports only a buffer, so ask about an image like the lesson's. */
static int ask_about_images(const Trial *t)
{
    const VkPhysicalDeviceExternalImageFormatInfo external = {
        VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_EXTERNAL_IMAGE_FORMAT_INFO, NULL, MEMORY_FD};
    const VkPhysicalDeviceImageFormatInfo2 image = {
        .sType = VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_IMAGE_FORMAT_INFO_2,
        .pNext = &external,
        .format = VK_FORMAT_R8G8B8A8_UNORM,
        .type = VK_IMAGE_TYPE_2D,
        .usage = VK_IMAGE_USAGE_COLOR_ATTACHMENT_BIT | VK_IMAGE_USAGE_STORAGE_BIT};
    VkExternalImageFormatProperties can = {.sType =
                                               VK_STRUCTURE_TYPE_EXTERNAL_IMAGE_FORMAT_PROPERTIES};
    VkImageFormatProperties2 answer = {.sType = VK_STRUCTURE_TYPE_IMAGE_FORMAT_PROPERTIES_2,
                                       .pNext = &can};
    VkResult status;

    TRY(vkGetPhysicalDeviceImageFormatProperties2, t->gpu, &image, &answer);
    if (!(can.externalMemoryProperties.externalMemoryFeatures &
          VK_EXTERNAL_MEMORY_FEATURE_EXPORTABLE_BIT))
        CH_VK_CHECK(VK_ERROR_FORMAT_NOT_SUPPORTED, "exporting an image");
Error:
    return status;
}

static int make_device(Trial *t)
{
    static const char *const extensions[] = {"VK_KHR_external_memory_fd",
                                             "VK_KHR_external_semaphore_fd"};
    const VkDeviceQueueCreateInfo queue = {.sType = VK_STRUCTURE_TYPE_DEVICE_QUEUE_CREATE_INFO,
                                           .queueFamilyIndex = t->family,
                                           .queueCount = 1,
                                           .pQueuePriorities = (const float[]){1}};
    const VkDeviceCreateInfo device = {.sType = VK_STRUCTURE_TYPE_DEVICE_CREATE_INFO,
                                       .queueCreateInfoCount = 1,
                                       .pQueueCreateInfos = &queue,
                                       .enabledExtensionCount = t->importer ? 2 : 0,
                                       .ppEnabledExtensionNames = extensions};
    const VkExportSemaphoreCreateInfo exported = {VK_STRUCTURE_TYPE_EXPORT_SEMAPHORE_CREATE_INFO,
                                                  NULL, SEMAPHORE_FD};
    const VkSemaphoreCreateInfo semaphore = {VK_STRUCTURE_TYPE_SEMAPHORE_CREATE_INFO,
                                             t->importer ? &exported : NULL, 0};
    const VkCommandPoolCreateInfo pool = {.sType = VK_STRUCTURE_TYPE_COMMAND_POOL_CREATE_INFO,
                                          .queueFamilyIndex = t->family};
    VkResult status;

    TRY(vkCreateDevice, t->gpu, &device, NULL, &t->device);
    TRY(vkCreateSemaphore, t->device, &semaphore, NULL, &t->semaphore);
    TRY(vkCreateCommandPool, t->device, &pool, NULL, &t->pool);
Error:
    return status;
}

static int make_buffer(Trial *t)
{
    const VkExternalMemoryBufferCreateInfo external = {
        VK_STRUCTURE_TYPE_EXTERNAL_MEMORY_BUFFER_CREATE_INFO, NULL, MEMORY_FD};
    const VkExportMemoryAllocateInfo exported = {VK_STRUCTURE_TYPE_EXPORT_MEMORY_ALLOCATE_INFO,
                                                 NULL, MEMORY_FD};
    const VkBufferCreateInfo buffer = {.sType = VK_STRUCTURE_TYPE_BUFFER_CREATE_INFO,
                                       .pNext = t->importer ? &external : NULL,
                                       .size = TRIAL_WORDS * sizeof pattern,
                                       .usage = VK_BUFFER_USAGE_TRANSFER_DST_BIT};
    VkMemoryAllocateInfo memory = {.sType = VK_STRUCTURE_TYPE_MEMORY_ALLOCATE_INFO,
                                   .pNext = t->importer ? &exported : NULL};
    const VkFlags needed =
        t->importer ? VK_MEMORY_PROPERTY_DEVICE_LOCAL_BIT : VK_MEMORY_PROPERTY_HOST_COHERENT_BIT;
    VkPhysicalDeviceMemoryProperties kinds;
    VkMemoryRequirements asked;
    VkResult status;

    TRY(vkCreateBuffer, t->device, &buffer, NULL, &t->buffer);
    CORE(vkGetBufferMemoryRequirements)(t->device, t->buffer, &asked);
    CORE(vkGetPhysicalDeviceMemoryProperties)(t->gpu, &kinds);
    for (uint32_t i = kinds.memoryTypeCount; i-- > 0;) /* the first that will do */
        if (asked.memoryTypeBits >> i & 1 && kinds.memoryTypes[i].propertyFlags & needed)
            memory.memoryTypeIndex = i;
    t->exported.memory_bytes = memory.allocationSize = asked.size;
    TRY(vkAllocateMemory, t->device, &memory, NULL, &t->memory);
    TRY(vkBindBufferMemory, t->device, t->buffer, t->memory, 0);
Error:
    return status;
}

static int fill(const Trial *t)
{
    const VkCommandBufferAllocateInfo one = {VK_STRUCTURE_TYPE_COMMAND_BUFFER_ALLOCATE_INFO, NULL,
                                             t->pool, VK_COMMAND_BUFFER_LEVEL_PRIMARY, 1};
    const VkCommandBufferBeginInfo plain = {.sType = VK_STRUCTURE_TYPE_COMMAND_BUFFER_BEGIN_INFO};
    const VkBufferMemoryBarrier hand_over = {.sType = VK_STRUCTURE_TYPE_BUFFER_MEMORY_BARRIER,
                                             .srcAccessMask = VK_ACCESS_TRANSFER_WRITE_BIT,
                                             .dstAccessMask = VK_ACCESS_HOST_READ_BIT,
                                             .srcQueueFamilyIndex = t->family,
                                             .dstQueueFamilyIndex =
                                                 t->importer ? VK_QUEUE_FAMILY_EXTERNAL : t->family,
                                             .buffer = t->buffer,
                                             .size = VK_WHOLE_SIZE};
    VkCommandBuffer commands = NULL;
    const VkSubmitInfo work = {.sType = VK_STRUCTURE_TYPE_SUBMIT_INFO,
                               .commandBufferCount = 1,
                               .pCommandBuffers = &commands,
                               .signalSemaphoreCount = 1,
                               .pSignalSemaphores = &t->semaphore};
    VkQueue queue;
    VkResult status;

    CORE(vkGetDeviceQueue)(t->device, t->family, 0, &queue);
    TRY(vkAllocateCommandBuffers, t->device, &one, &commands);
    TRY(vkBeginCommandBuffer, commands, &plain);
    CORE(vkCmdFillBuffer)(commands, t->buffer, 0, VK_WHOLE_SIZE, pattern);
    CORE(vkCmdPipelineBarrier)
    (commands, VK_PIPELINE_STAGE_TRANSFER_BIT, VK_PIPELINE_STAGE_HOST_BIT, 0, 0, NULL, 1,
     &hand_over, 0, NULL);
    TRY(vkEndCommandBuffer, commands);
    TRY(vkQueueSubmit, queue, 1, &work, VK_NULL_HANDLE);
    TRY(vkDeviceWaitIdle, t->device); /* so that no signal is pending at the export */
Error:
    return status;
}

static int read_on_host(const Trial *t, uint32_t words[TRIAL_WORDS])
{
    VkResult status;
    void *mapped;

    TRY(vkMapMemory, t->device, t->memory, 0, VK_WHOLE_SIZE, 0, &mapped);
    memcpy(words, mapped, TRIAL_WORDS * sizeof words[0]);
Error:
    return status;
}

static int export_both(Trial *t)
{
    const VkMemoryGetFdInfoKHR memory = {VK_STRUCTURE_TYPE_MEMORY_GET_FD_INFO_KHR, NULL, t->memory,
                                         MEMORY_FD};
    const VkSemaphoreGetFdInfoKHR semaphore = {VK_STRUCTURE_TYPE_SEMAPHORE_GET_FD_INFO_KHR, NULL,
                                               t->semaphore, SEMAPHORE_FD};
    VkResult status;

    CH_VK_CHECK(EXTENSION(vkGetMemoryFdKHR)(t->device, &memory, &t->exported.memory),
                "vkGetMemoryFdKHR");
    CH_VK_CHECK(EXTENSION(vkGetSemaphoreFdKHR)(t->device, &semaphore, &t->exported.semaphore),
                "vkGetSemaphoreFdKHR");
Error:
    return status;
}

static void release(const Trial *t)
{
    if (t->exported.memory >= 0)
        close(t->exported.memory);
    if (t->exported.semaphore >= 0)
        close(t->exported.semaphore);
    if (t->device) {
        CORE(vkDeviceWaitIdle)(t->device);
        CORE(vkDestroyCommandPool)(t->device, t->pool, NULL);
        CORE(vkDestroySemaphore)(t->device, t->semaphore, NULL);
        CORE(vkDestroyBuffer)(t->device, t->buffer, NULL);
        CORE(vkFreeMemory)(t->device, t->memory, NULL);
        CORE(vkDestroyDevice)(t->device, NULL);
    }
    CORE(vkDestroyInstance)(t->instance, NULL);
}

static int take_steps(Trial *t, VulkanFacts *facts, uint32_t words[TRIAL_WORDS])
{
    const Device *importer = t->importer;
    if (importer &&
        BY_API(importer, cuda_trial_uuid(t->uuid), opencl_trial_uuid(&importer->opencl, t->uuid)))
        return 1;
    if (find_gpu(t, facts) || !t->gpu || (importer && ask_about_images(t)) || make_device(t) ||
        make_buffer(t) || fill(t))
        return 1;
    if (!importer)
        return read_on_host(t, words);
    return export_both(t) || ON_DEVICE(importer, trial_import, &t->exported, words);
}

static Problem run_trial(const Device *importer, VulkanFacts *facts)
{
    Trial t = {.importer = importer, .exported = {.memory = -1, .semaphore = -1}};
    uint32_t words[TRIAL_WORDS] = {0};
    if (!dlopen("libvulkan.so.1", RTLD_NOW | RTLD_GLOBAL))
        return problem_make(STATUS_SKIP, HINT_VULKAN_NO_DRIVER, "%s", VULKAN_NO_LOADER);

    Problem failure = NO_PROBLEM, *outer = catch_failed_calls(&failure);
    const bool ended_early = take_steps(&t, facts, words) != 0;
    catch_failed_calls(outer);
    release(&t);

    if (is_problem(failure) && importer)
        return problem_make(STATUS_SKIP, HINT_VULKAN_SHARING, "%s", failure.reason);
    if (ended_early)
        return problem_or(failure, problem_make(STATUS_SKIP, HINT_VULKAN_NO_DRIVER, "%s",
                                                importer ? "no Vulkan 1.3 device has its UUID"
                                                         : "no driver has a Vulkan 1.3 device"));
    for (int i = 0; i < TRIAL_WORDS; i++)
        if (words[i] != pattern)
            return problem_make(STATUS_FAIL, HINT_DRIVER_FAULT,
                                "word %d of Vulkan's buffer: expected %#x, found %#x", i, pattern,
                                words[i]);
    return NO_PROBLEM;
}

Problem vulkan_trial(VulkanFacts *facts)
{
    return run_trial(NULL, facts);
}

Problem vulkan_sharing_trial(const Device *device, VulkanFacts *facts)
{
    const char *lacks = NULL;
#if GPU_SAMPLES_HAVE_OPENCL
    lacks = device->api == API_OPENCL ? opencl_trial_lacks(&device->opencl) : NULL;
#endif
    const Problem found =
        lacks ? problem_make(STATUS_SKIP, HINT_VULKAN_SHARING, "its driver lacks %s", lacks)
              : run_trial(device, facts);
    if (found.status != STATUS_SKIP)
        return found;
    return problem_make(STATUS_SKIP, device->type == DEVICE_GPU ? found.hint : HINT_VULKAN_SHARING,
                        "%s does not share with Vulkan: %s", device->name, found.reason);
}
