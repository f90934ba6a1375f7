#include "leaks.h"

#include <cuda_runtime.h>

#define CREATES(name, parameters, arguments) \
    WRAP(name, parameters, arguments, cudaError_t, result == cudaSuccess)
#define RELEASES(type, name) WRAP(name, (type a), (a), cudaError_t, -(a && result == cudaSuccess))

typedef const struct cudaChannelFormatDesc *Channels;
typedef const struct cudaResourceDesc *Resource;

/* From cuda_gl_interop.h, which needs OpenGL's headers. */
cudaError_t cudaGraphicsGLRegisterImage(cudaGraphicsResource_t *, unsigned, unsigned, unsigned);
cudaError_t cudaGraphicsGLRegisterBuffer(cudaGraphicsResource_t *, unsigned, unsigned);

/* clang-format off */
CREATES(cudaMalloc, (void **a, size_t b), (a, b))
CREATES(cudaMallocPitch, (void **a, size_t *b, size_t c, size_t d), (a, b, c, d))
CREATES(cudaMalloc3D, (struct cudaPitchedPtr *a, struct cudaExtent b), (a, b))
CREATES(cudaMallocArray,
        (cudaArray_t *a, Channels b, size_t c, size_t d, unsigned e), (a, b, c, d, e))
CREATES(cudaMalloc3DArray,
        (cudaArray_t *a, Channels b, struct cudaExtent c, unsigned d), (a, b, c, d))
CREATES(cudaMallocMipmappedArray,
        (cudaMipmappedArray_t *a, Channels b, struct cudaExtent c, unsigned d, unsigned e),
        (a, b, c, d, e))
CREATES(cudaHostAlloc, (void **a, size_t b, unsigned c), (a, b, c))
CREATES(cudaEventCreate, (cudaEvent_t *a), (a))
CREATES(cudaStreamCreate, (cudaStream_t *a), (a))
CREATES(cudaCreateSurfaceObject, (cudaSurfaceObject_t *a, Resource b), (a, b))
CREATES(cudaCreateTextureObject,
        (cudaTextureObject_t *a, Resource b, const struct cudaTextureDesc *c,
         const struct cudaResourceViewDesc *d), (a, b, c, d))
CREATES(cudaGraphicsGLRegisterImage,
        (cudaGraphicsResource_t *a, unsigned b, unsigned c, unsigned d), (a, b, c, d))
CREATES(cudaGraphicsGLRegisterBuffer,
        (cudaGraphicsResource_t *a, unsigned b, unsigned c), (a, b, c))
CREATES(cudaImportExternalMemory,
        (cudaExternalMemory_t *a, const struct cudaExternalMemoryHandleDesc *b), (a, b))
CREATES(cudaExternalMemoryGetMappedBuffer,
        (void **a, cudaExternalMemory_t b, const struct cudaExternalMemoryBufferDesc *c), (a, b, c))
CREATES(cudaExternalMemoryGetMappedMipmappedArray,
        (cudaMipmappedArray_t *a, cudaExternalMemory_t b,
         const struct cudaExternalMemoryMipmappedArrayDesc *c), (a, b, c))
CREATES(cudaImportExternalSemaphore,
        (cudaExternalSemaphore_t *a, const struct cudaExternalSemaphoreHandleDesc *b), (a, b))

RELEASES(cudaExternalMemory_t, cudaDestroyExternalMemory)
RELEASES(cudaExternalSemaphore_t, cudaDestroyExternalSemaphore)
RELEASES(void *, cudaFree)
RELEASES(void *, cudaFreeHost)
RELEASES(cudaArray_t, cudaFreeArray)
RELEASES(cudaMipmappedArray_t, cudaFreeMipmappedArray)
RELEASES(cudaEvent_t, cudaEventDestroy)
RELEASES(cudaStream_t, cudaStreamDestroy)
RELEASES(cudaSurfaceObject_t, cudaDestroySurfaceObject)
RELEASES(cudaTextureObject_t, cudaDestroyTextureObject)
RELEASES(cudaGraphicsResource_t, cudaGraphicsUnregisterResource)
