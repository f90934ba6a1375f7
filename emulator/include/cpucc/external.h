/* Importing another API's memory and semaphores. No GPU has the emulator's UUID, so a program that
 * looks for its device first never comes to these. Each returns cudaErrorNotSupported. */
#pragma once

#include "types.h"

typedef struct CUexternalMemory_st *cudaExternalMemory_t;
typedef struct CUexternalSemaphore_st *cudaExternalSemaphore_t;

enum { cudaExternalMemoryDedicated = 1, cudaArrayColorAttachment = 32 };
enum cudaExternalMemoryHandleType { cudaExternalMemoryHandleTypeOpaqueFd = 1 };
enum cudaExternalSemaphoreHandleType { cudaExternalSemaphoreHandleTypeOpaqueFd = 1 };

struct cudaExternalMemoryHandleDesc {
    enum cudaExternalMemoryHandleType type;
    union {
        int fd;
    } handle;
    unsigned long long size;
    unsigned flags;
};

struct cudaExternalMemoryBufferDesc {
    unsigned long long offset, size;
    unsigned flags;
};

struct cudaExternalMemoryMipmappedArrayDesc {
    unsigned long long offset;
    struct cudaChannelFormatDesc formatDesc;
    struct cudaExtent extent;
    unsigned flags, numLevels;
};

struct cudaExternalSemaphoreHandleDesc {
    enum cudaExternalSemaphoreHandleType type;
    union {
        int fd;
    } handle;
    unsigned flags;
};

struct cudaExternalSemaphoreWaitParams {
    unsigned flags;
};

struct cudaExternalSemaphoreSignalParams {
    unsigned flags;
};

#define CPUCC_EXTERNAL_CALLS(X)                                                                                \
    X(cudaImportExternalMemory, cudaExternalMemory_t *memory, const struct cudaExternalMemoryHandleDesc *from) \
    X(cudaExternalMemoryGetMappedBuffer, void **pointer, cudaExternalMemory_t memory,                          \
      const struct cudaExternalMemoryBufferDesc *part)                                                         \
    X(cudaExternalMemoryGetMappedMipmappedArray, cudaMipmappedArray_t *chain, cudaExternalMemory_t memory,     \
      const struct cudaExternalMemoryMipmappedArrayDesc *image)                                                \
    X(cudaDestroyExternalMemory, cudaExternalMemory_t memory)                                                  \
    X(cudaImportExternalSemaphore, cudaExternalSemaphore_t *semaphore,                                         \
      const struct cudaExternalSemaphoreHandleDesc *from)                                                      \
    X(cudaWaitExternalSemaphoresAsync, const cudaExternalSemaphore_t *semaphores,                              \
      const struct cudaExternalSemaphoreWaitParams *how, unsigned count, cudaStream_t stream CPUCC_OR(0))      \
    X(cudaSignalExternalSemaphoresAsync, const cudaExternalSemaphore_t *semaphores,                            \
      const struct cudaExternalSemaphoreSignalParams *how, unsigned count, cudaStream_t stream CPUCC_OR(0))    \
    X(cudaDestroyExternalSemaphore, cudaExternalSemaphore_t semaphore)

#define CPUCC_DECLARE(name, ...) CPUCC_C cudaError_t name(__VA_ARGS__);
CPUCC_EXTERNAL_CALLS(CPUCC_DECLARE)
