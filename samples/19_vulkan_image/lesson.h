/* What the CUDA and the OpenCL program have in common. Each step returns 0 on success. */
#pragma once

#include "basics.h"

#include <vulkan/vulkan.h>

enum { SQUARE_COUNT = 7, RING = 16 };

/* A number that names one GPU, in every API. All zeros names none. */
typedef struct {
    uint8_t bytes[VK_UUID_SIZE];
} Uuid;

/* All that Vulkan makes. */
typedef struct {
    Size2 size;
    bool can_share;      /* it runs on the GPU that was asked for, and can export */
    VkInstance instance; /* the program's connection to Vulkan */
    VkPhysicalDevice gpu;
    VkPhysicalDeviceProperties about_gpu;
    VkDevice device; /* that GPU, opened */
    uint32_t family; /* the kind of queue */
    VkQueue queue;
    VkCommandPool pool;             /* makes the command buffers */
    VkCommandBuffer commands[RING]; /* these take turns, round a ring */
    VkFence done[RING];             /* flags that the host can wait for: "that one is free" */
    int turn;

    VkImage image;
    VkImageView view; /* the handle on it that drawing uses */
    VkDeviceMemory image_memory, buffer_memory;
    size_t image_memory_bytes;
    VkSemaphore drawn, faded; /* "Vulkan has had its turn", and "the kernel has" */
    VkBuffer buffer;          /* carries the image to the host and back */
    Rgba *pixels;             /* that buffer, as the host sees it */
} Vulkan;

/* CUDA's or OpenCL's handles on Vulkan's objects. In the fallback, the image is its own. */
typedef struct {
    struct CUexternalMemory_st *memory; /* in CUDA */
    struct cudaMipmappedArray *levels;
    cudaArray_t array;
    cudaSurfaceObject_t surface;
    struct CUexternalSemaphore_st *cuda_drawn, *cuda_faded;
    cl_mem image, before; /* in OpenCL */
    struct _cl_semaphore_khr *opencl_drawn, *opencl_faded;
} Shared;

/* scene.c */
EXTERN_C VkRect2D square_at(int index, int tick, Size2 size, Rgba *color);
EXTERN_C int save_picture(const char *path, const Rgba *pixels, Size2 size);

/* vulkan_setup.c. Call vulkan_close even if vulkan_open fails. */
EXTERN_C int vulkan_open(Vulkan *vulkan, Size2 size, Uuid wanted);
EXTERN_C int vulkan_export_memory(const Vulkan *vulkan, int *fd);
EXTERN_C int vulkan_export_semaphore(const Vulkan *vulkan, VkSemaphore semaphore, int *fd);
EXTERN_C void vulkan_close(Vulkan *vulkan);

/* vulkan_frame.c. Only the last three wait for the work on Vulkan's queue. */
EXTERN_C int vulkan_draw(Vulkan *vulkan, int tick);
EXTERN_C int vulkan_lend(Vulkan *vulkan);
EXTERN_C int vulkan_take_back(Vulkan *vulkan);
EXTERN_C int vulkan_read(Vulkan *vulkan);  /* from the image to `pixels` */
EXTERN_C int vulkan_write(Vulkan *vulkan); /* and back */
EXTERN_C int vulkan_wait(const Vulkan *vulkan, int steps_ago);

EXTERN_C int cuda_get_uuid(Uuid *uuid);
EXTERN_C int cuda_prepare(Shared *shared, const Vulkan *vulkan);
EXTERN_C int cuda_fade(const Shared *shared, Size2 size);
EXTERN_C int cuda_frame(const Shared *shared, Vulkan *vulkan, int tick);
EXTERN_C int cuda_release(Shared *shared);

int opencl_get_uuid(const OpenCL *ocl, Uuid *uuid);
int opencl_prepare(const OpenCL *ocl, Shared *shared, const Vulkan *vulkan);
int opencl_fade(const OpenCL *ocl, const Shared *shared, Size2 size);
int opencl_frame(const OpenCL *ocl, const Shared *shared, Vulkan *vulkan, int tick);
int opencl_release(const OpenCL *ocl, Shared *shared);
