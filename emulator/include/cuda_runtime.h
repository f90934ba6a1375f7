/* The CUDA runtime, as cpucc's emulator offers it. See docs/emulator.md. */
#pragma once

/* Other people's headers, such as helper_cuda.h, look for these. */
#define __CUDA_RUNTIME_H__
#define __CUDA_RUNTIME_API_H__
#define __DRIVER_TYPES_H__
#define CUDART_VERSION 13000
#define CUDARTAPI
#define CUDART_CB

#ifdef __CUDACC__ /* In a .cu file these stay, for rewrite.py to find. */
#define __global__ __global__
#define __device__ __device__
#define __host__ __host__
#define __shared__ __shared__
#define __constant__ __constant__
#define __managed__ __managed__
#else
#define __global__
#define __device__
#define __host__
#define __shared__
#define __constant__
#define __managed__
#define __launch_bounds__(...)
#endif
#define __grid_constant__
#define __forceinline__ inline
#define __align__(bytes) __attribute__((aligned(bytes)))
#define __builtin_align__(bytes) __align__(bytes)

#ifdef __cplusplus
#define CPUCC_C extern "C"
#define CPUCC_OR(value) = value
#else
#define CPUCC_C extern
#define CPUCC_OR(value)
#endif

#include "cpucc/calls.h"
#include "cpucc/external.h"
#ifdef __cplusplus
#include "cpucc/overloads.h"
#endif
#ifdef __CUDACC__
#include "cpucc/kernels.h"
#include "cpucc/maths.h"
#include "cpucc/bits.h"
#include "cpucc/atomics.h"
#include "cpucc/warps.h"
#include "cpucc/fetches.h"
#endif
