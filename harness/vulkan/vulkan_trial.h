/* The harness's own, known-good use of Vulkan. It loads Vulkan's loader by name, so a program that
 * only calls this starts without one. Nothing here records a problem. */
#pragma once

#include "device.h"
#include "problem_value.h"

enum { TRIAL_WORDS = 1024 };

typedef struct {
    char name[256], version[16];
    bool is_software;
    int max_side; /* of an image that is drawn into */
} VulkanFacts;

/* Vulkan fills a buffer, and the host reads it. No loader, driver or device is a skip. */
Problem vulkan_trial(VulkanFacts *facts);

/* Vulkan fills it on the same GPU as `device`, which is open. That device imports the memory and a
 * semaphore, waits, and reads it. If either side declines, sharing is absent, and that is a skip.
 * If this works, whatever fails later is broken. */
Problem vulkan_sharing_trial(const Device *device, VulkanFacts *facts);

/* Each API's half. An import sets the descriptors that it has taken to -1. */
typedef struct {
    int memory, semaphore;
    size_t memory_bytes;
} Exported;

int cuda_trial_uuid(uint8_t uuid[16]);
int cuda_trial_import(Exported *exported, uint32_t words[TRIAL_WORDS]);
int opencl_trial_uuid(const OpenCL *ocl, uint8_t uuid[16]);
int opencl_trial_import(const OpenCL *ocl, Exported *exported, uint32_t words[TRIAL_WORDS]);
const char *opencl_trial_lacks(const OpenCL *ocl); /* or NULL */
