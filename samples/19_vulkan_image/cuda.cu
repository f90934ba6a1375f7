/* A kernel changes a Vulkan image, in CUDA. Build it in this folder:
 *
 *     nvcc -arch=native -I../../chLib -I../../common cuda.cu vulkan_setup.c vulkan_frame.c scene.c -lvulkan
 */
#include "lesson.h"

#include <chError.h>
#include <string.h>
#include <unistd.h>

/* One thread for each texel. It moves that texel a sixteenth of the way to the sky's colour. */
__global__ void fade_texels(cudaSurfaceObject_t surface, Size2 size)
{
    const int x = blockIdx.x * blockDim.x + threadIdx.x;
    const int y = blockIdx.y * blockDim.y + threadIdx.y;
    if (x >= size.w || y >= size.h)
        return;

    const int4 sky = make_int4(160 * x / size.w, 32, 64 + 160 * y / size.h, 255);
    const uchar4 old = surf2Dread<uchar4>(surface, x * sizeof(uchar4), y);
    const uchar4 texel = make_uchar4((15 * old.x + sky.x) / 16, (15 * old.y + sky.y) / 16,
                                     (15 * old.z + sky.z) / 16, sky.w);
    surf2Dwrite(texel, surface, x * sizeof(uchar4), y);
}

int cuda_get_uuid(Uuid *uuid)
{
    cudaError_t status;
    int device;
    struct cudaDeviceProp properties;

    cuda(GetDevice(&device));
    cuda(GetDeviceProperties(&properties, device));
    memcpy(uuid->bytes, properties.uuid.bytes, sizeof uuid->bytes);
Error:
    return status;
}

static int import_image(Shared *shared, const Vulkan *vulkan)
{
    /* The size is the allocation's, and the flag says that it holds one image and nothing else. */
    struct cudaExternalMemoryHandleDesc memory = {.type = cudaExternalMemoryHandleTypeOpaqueFd,
                                                  .size = vulkan->image_memory_bytes,
                                                  .flags = cudaExternalMemoryDedicated};
    /* Only memory crosses over, so describe the image again, exactly as Vulkan made it. */
    const struct cudaExternalMemoryMipmappedArrayDesc image = {
        .formatDesc = cudaCreateChannelDesc<uchar4>(),
        .extent = make_cudaExtent(vulkan->size.w, vulkan->size.h, 0),
        .flags = cudaArraySurfaceLoadStore | cudaArrayColorAttachment,
        .numLevels = 1};
    cudaError_t status;

    if (vulkan_export_memory(vulkan, &memory.handle.fd))
        return 1;
    cuda(ImportExternalMemory(&shared->memory, &memory));
    cuda(ExternalMemoryGetMappedMipmappedArray(&shared->levels, shared->memory, &image));
    cuda(GetMipmappedArrayLevel(&shared->array, shared->levels, 0));
Error:
    if (!shared->memory) /* an import that works takes the descriptor; one that fails does not */
        close(memory.handle.fd);
    return status;
}

static int import_semaphore(cudaExternalSemaphore_t *ours, const Vulkan *vulkan, VkSemaphore theirs)
{
    struct cudaExternalSemaphoreHandleDesc from = {.type = cudaExternalSemaphoreHandleTypeOpaqueFd};
    cudaError_t status;

    if (vulkan_export_semaphore(vulkan, theirs, &from.handle.fd))
        return 1;
    cuda(ImportExternalSemaphore(ours, &from));
Error:
    if (status != cudaSuccess)
        close(from.handle.fd);
    return status;
}

/* Imports Vulkan's objects, once. The fallback makes an array of its own. */
int cuda_prepare(Shared *shared, const Vulkan *vulkan)
{
    const struct cudaChannelFormatDesc format = cudaCreateChannelDesc<uchar4>();
    struct cudaResourceDesc texels = {.resType = cudaResourceTypeArray};
    cudaError_t status;

    if (!vulkan->can_share)
        cuda(MallocArray(&shared->array, &format, vulkan->size.w, vulkan->size.h,
                         cudaArraySurfaceLoadStore));
    else if (import_image(shared, vulkan) ||
             import_semaphore(&shared->cuda_drawn, vulkan, vulkan->drawn) ||
             import_semaphore(&shared->cuda_faded, vulkan, vulkan->faded))
        return 1;
    texels.res.array.array = shared->array;
    cuda(CreateSurfaceObject(&shared->surface, &texels));
Error:
    return status;
}

int cuda_fade(const Shared *shared, Size2 size)
{
    const dim3 block(16, 16);
    const dim3 grid(divide_up(size.w, block.x), divide_up(size.h, block.y));
    cudaError_t status;

    fade_texels<<<grid, block>>>(shared->surface, size);
    cuda(GetLastError());
Error:
    return status;
}

/* All three only join the stream. It is the GPU that waits, and not the host. */
static int fade_shared(const Shared *shared, Size2 size)
{
    const cudaStream_t stream = 0; /* the default stream, which the kernel uses too */
    const struct cudaExternalSemaphoreWaitParams plain_wait = {};
    const struct cudaExternalSemaphoreSignalParams plain_signal = {};
    cudaError_t status;

    cuda(WaitExternalSemaphoresAsync(&shared->cuda_drawn, &plain_wait, 1, stream));
    CUDART_CHECK(cuda_fade(shared, size));
    cuda(SignalExternalSemaphoresAsync(&shared->cuda_faded, &plain_signal, 1, stream));
Error:
    return status;
}

static int fade_by_copy(const Shared *shared, Size2 size, Rgba *pixels)
{
    const size_t row_bytes = size.w * sizeof(Rgba);
    cudaError_t status;

    cuda(Memcpy2DToArray(shared->array, 0, 0, pixels, row_bytes, row_bytes, size.h,
                         cudaMemcpyHostToDevice));
    CUDART_CHECK(cuda_fade(shared, size));
    cuda(Memcpy2DFromArray(pixels, row_bytes, shared->array, 0, 0, row_bytes, size.h,
                           cudaMemcpyDeviceToHost));
Error:
    return status;
}

int cuda_frame(const Shared *shared, Vulkan *vulkan, int tick)
{
    if (vulkan->can_share)
        return vulkan_draw(vulkan, tick) || vulkan_lend(vulkan) ||
               fade_shared(shared, vulkan->size) || vulkan_take_back(vulkan);
    return vulkan_draw(vulkan, tick) || vulkan_read(vulkan) ||
           fade_by_copy(shared, vulkan->size, vulkan->pixels) || vulkan_write(vulkan);
}

/* Call this before vulkan_close. Nothing may be destroyed while the GPU still uses it. */
int cuda_release(Shared *shared)
{
    const cudaError_t status = cudaDeviceSynchronize();
    if (shared->surface)
        cudaDestroySurfaceObject(shared->surface);
    if (shared->cuda_faded)
        cudaDestroyExternalSemaphore(shared->cuda_faded);
    if (shared->cuda_drawn)
        cudaDestroyExternalSemaphore(shared->cuda_drawn);
    if (shared->levels) /* destroying the memory does not free what was mapped onto it */
        cudaFreeMipmappedArray(shared->levels);
    else
        cudaFreeArray(shared->array);
    if (shared->memory)
        cudaDestroyExternalMemory(shared->memory);
    return status;
}

#ifndef SAMPLE_NAME /* ./run defines this, and brings a main of its own */
int main(void)
{
    const Size2 size = {640, 360};
    Vulkan vulkan = {};
    Shared shared = {};
    Uuid uuid;

    int failed =
        cuda_get_uuid(&uuid) || vulkan_open(&vulkan, size, uuid) || cuda_prepare(&shared, &vulkan);
    if (!failed)
        printf("Vulkan draws on %s, and %s\n", vulkan.about_gpu.deviceName,
               vulkan.can_share ? "shares the image" : "cannot share: copying through the host");
    for (int tick = 0; tick < 60 && !failed; tick++)
        failed = cuda_frame(&shared, &vulkan, tick);
    failed = failed || vulkan_read(&vulkan) || save_picture("trails.ppm", vulkan.pixels, size);

    cuda_release(&shared);
    vulkan_close(&vulkan);
    return failed;
}
#endif
