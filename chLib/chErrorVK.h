/* Error checks for Vulkan, in C and C++. This header stands alone. MIT licence.
 *
 *     VkResult status;
 *     vk(QueueWaitIdle(queue));   // calls vkQueueWaitIdle; on failure reports and jumps
 * Error:
 *     return status;
 *
 * Only a negative result is a failure. VK_INCOMPLETE, VK_TIMEOUT and their like are left in
 * `status`. The convention is that of Nicholas Wilt's The CUDA Handbook. */
#ifndef CH_ERROR_VK_H
#define CH_ERROR_VK_H

#include <stdio.h>
#include <vulkan/vulkan.h>

/* Define any of these before the include to change them. */
#ifndef CH_STATUS
#define CH_STATUS status
#endif
#ifndef CH_ERROR_LABEL
#define CH_ERROR_LABEL Error
#endif
#ifndef CH_REPORT
#define CH_REPORT(api, file, line, call, code, name) \
    fprintf(stderr, "%s:%d: %s failed: %s (%s error %d)\n", file, line, call, name, api, code)
#endif
#ifndef CH_CALL /* a test may yield `failure` in place of making the call */
#define CH_CALL(call, failure) (call)
#endif

#define CH_VK_CHECK(call, text)                                           \
    do {                                                                  \
        CH_STATUS = (VkResult)CH_CALL(call, VK_ERROR_UNKNOWN);            \
        if (CH_STATUS < VK_SUCCESS) {                                     \
            CH_REPORT("Vulkan", __FILE__, __LINE__, text, (int)CH_STATUS, \
                      chErrorNameVK((VkResult)CH_STATUS));                \
            goto CH_ERROR_LABEL;                                          \
        }                                                                 \
    } while (0)

/* A call that returns a VkResult, less its prefix. */
#define vk(call) CH_VK_CHECK(vk##call, "vk" #call)

/* Any expression that yields one, such as a call to a function of your own. */
#define VK_CHECK(call) CH_VK_CHECK(call, #call)

/* Vulkan has no call that names an error. These are the errors of version 1.1, and of a window. */
static inline const char *chErrorNameVK(VkResult code)
{
    /* clang-format off */
    switch (code) {
    case VK_SUCCESS: return "VK_SUCCESS";
    case VK_ERROR_OUT_OF_HOST_MEMORY: return "VK_ERROR_OUT_OF_HOST_MEMORY";
    case VK_ERROR_OUT_OF_DEVICE_MEMORY: return "VK_ERROR_OUT_OF_DEVICE_MEMORY";
    case VK_ERROR_INITIALIZATION_FAILED: return "VK_ERROR_INITIALIZATION_FAILED";
    case VK_ERROR_DEVICE_LOST: return "VK_ERROR_DEVICE_LOST";
    case VK_ERROR_MEMORY_MAP_FAILED: return "VK_ERROR_MEMORY_MAP_FAILED";
    case VK_ERROR_LAYER_NOT_PRESENT: return "VK_ERROR_LAYER_NOT_PRESENT";
    case VK_ERROR_EXTENSION_NOT_PRESENT: return "VK_ERROR_EXTENSION_NOT_PRESENT";
    case VK_ERROR_FEATURE_NOT_PRESENT: return "VK_ERROR_FEATURE_NOT_PRESENT";
    case VK_ERROR_INCOMPATIBLE_DRIVER: return "VK_ERROR_INCOMPATIBLE_DRIVER";
    case VK_ERROR_TOO_MANY_OBJECTS: return "VK_ERROR_TOO_MANY_OBJECTS";
    case VK_ERROR_FORMAT_NOT_SUPPORTED: return "VK_ERROR_FORMAT_NOT_SUPPORTED";
    case VK_ERROR_FRAGMENTED_POOL: return "VK_ERROR_FRAGMENTED_POOL";
    case VK_ERROR_UNKNOWN: return "VK_ERROR_UNKNOWN";
    case VK_ERROR_OUT_OF_POOL_MEMORY: return "VK_ERROR_OUT_OF_POOL_MEMORY";
    case VK_ERROR_INVALID_EXTERNAL_HANDLE: return "VK_ERROR_INVALID_EXTERNAL_HANDLE";
    case VK_ERROR_SURFACE_LOST_KHR: return "VK_ERROR_SURFACE_LOST_KHR";
    case VK_ERROR_OUT_OF_DATE_KHR: return "VK_ERROR_OUT_OF_DATE_KHR";
    default: return "a newer result, or an extension's";
    }
    /* clang-format on */
}

#endif
