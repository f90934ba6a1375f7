#include "vulkan_trial.h"

#include <chError.h>
#include <string.h>

int cuda_trial_uuid(uint8_t uuid[16])
{
    cudaError_t status;
    struct cudaDeviceProp properties;
    int device;

    cuda(GetDevice(&device));
    cuda(GetDeviceProperties(&properties, device));
    memcpy(uuid, properties.uuid.bytes, sizeof properties.uuid);
Error:
    return status;
}

int cuda_trial_import(Exported *exported, uint32_t words[TRIAL_WORDS])
{
    const struct cudaExternalMemoryHandleDesc from = {.type = cudaExternalMemoryHandleTypeOpaqueFd,
                                                      .handle.fd = exported->memory,
                                                      .size = exported->memory_bytes};
    const struct cudaExternalSemaphoreHandleDesc signal = {
        .type = cudaExternalSemaphoreHandleTypeOpaqueFd, .handle.fd = exported->semaphore};
    const struct cudaExternalMemoryBufferDesc part = {.size = TRIAL_WORDS * sizeof words[0]};
    const struct cudaExternalSemaphoreWaitParams plain = {0};
    cudaError_t status;
    cudaExternalMemory_t memory = NULL;
    cudaExternalSemaphore_t semaphore = NULL;
    void *buffer = NULL;

    cuda(ImportExternalMemory(&memory, &from));
    exported->memory = -1;
    cuda(ImportExternalSemaphore(&semaphore, &signal));
    exported->semaphore = -1;
    cuda(ExternalMemoryGetMappedBuffer(&buffer, memory, &part));
    cuda(WaitExternalSemaphoresAsync(&semaphore, &plain, 1, NULL));
    cuda(Memcpy(words, buffer, part.size, cudaMemcpyDeviceToHost));
Error:
    cudaDeviceSynchronize();
    cudaFree(buffer);
    if (semaphore)
        cudaDestroyExternalSemaphore(semaphore);
    if (memory)
        cudaDestroyExternalMemory(memory);
    cudaGetLastError(); /* or the next launch would take the blame for a refusal */
    return status;
}
