/* The fast sum and scan. ./run 16 runs them; the main in cuda.cu runs the plain ones. */
#include "cuda.cu"

/* The numbers to tune. A block's tile is LOADS fours of numbers for each of its THREADS. BLOCKS
 * tiles of the scan fill a multiprocessor's registers, so that some load while others wait. */
enum { THREADS = 128, LOADS = 24, BLOCKS = 4, WARPS = THREADS / 32, TILE = 4 * LOADS * THREADS };

/* A warp takes one piece of the tile, 128 numbers at a time. This is where a lane's kth four is. */
__device__ static int place_of(int tile, int k)
{
    return tile * TILE + 128 * (threadIdx.x / 32 * LOADS + k) + 4 * (threadIdx.x % 32);
}

/* The test stands outside the loop, so that all the loads are on their way before one is used. */
__device__ static void load_fours(Array values, int tile, uint4 *fours)
{
    if ((tile + 1) * TILE <= values.count)
        for (int k = 0; k < LOADS; k++)
            fours[k] = *(const uint4 *)&values.pointer[place_of(tile, k)];
    else
        for (int k = 0, i = place_of(tile, 0); k < LOADS; k++, i += 128)
            fours[k] = make_uint4(value_at(values, i), value_at(values, i + 1),
                                  value_at(values, i + 2), value_at(values, i + 3));
}

__global__ void __launch_bounds__(THREADS) sum_tuned(Array values, unsigned *total)
{
    uint4 fours[LOADS];
    unsigned sum = 0;

    load_fours(values, blockIdx.x, fours);
    for (int k = 0; k < LOADS; k++)
        sum += fours[k].x + fours[k].y + fours[k].z + fours[k].w;
    sum = block_sum(sum);
    if (threadIdx.x == 0)
        atomicAdd(total, sum);
}

/* A tile's note starts as 0. Later it holds the total of the tile, and at last that of all tiles up
 * to there. The kind and the number are one word, so no block can see one without the other. */
typedef unsigned long long Note;
static const Note OWN_TOTAL = 1ull << 32, ALL_SO_FAR = 2ull << 32;

/* A warp reads 32 notes at a time, back to the nearest ALL_SO_FAR. Lane 0 gets their total. */
__device__ static unsigned look_back(Note *notes, int tile)
{
    const int lane = threadIdx.x % 32;
    unsigned sum = 0, final_lanes = 0;

    for (int other = tile - 1 - lane; final_lanes == 0; other -= 32) {
        Note note = other < 0 ? ALL_SO_FAR : 0;
        while (note == 0)
            note = atomicAdd(&notes[other], 0); /* a plain load might go on giving an old copy */
        final_lanes = __ballot_sync(ALL_LANES, note >= ALL_SO_FAR);
        if ((final_lanes & ((1u << lane) - 1)) == 0) /* no nearer note has counted this tile */
            sum += (unsigned)note;
    }
    return warp_sum(sum);
}

/* Scans a warp's piece of the tile, in its registers. Every lane gets the piece's total. */
__device__ static unsigned scan_fours(uint4 *fours)
{
    unsigned so_far = 0;
#pragma unroll
    for (int k = 0; k < LOADS; k++) {
        const uint4 f = fours[k];
        unsigned sum = f.x + f.y + f.z + f.w;
        for (unsigned gap = 1; gap < 32; gap *= 2) {
            const unsigned earlier = __shfl_up_sync(ALL_LANES, sum, gap);
            sum += threadIdx.x % 32 >= gap ? earlier : 0;
        }
        const unsigned last = so_far + sum;
        fours[k] = make_uint4(last - f.w - f.z - f.y, last - f.w - f.z, last - f.w, last);
        so_far += __shfl_sync(ALL_LANES, sum, 31);
    }
    return so_far;
}

/* Blocks may start in any order, so each takes the next tile from a counter. Then it waits only for
 * blocks that are already running, and each of those writes a note before it waits itself. */
__global__ void __launch_bounds__(THREADS, BLOCKS)
    scan_tuned(Array values, Note *counter, Note *notes)
{
    __shared__ unsigned of_warps[WARPS], before_tile;
    __shared__ int tile;
    const int t = threadIdx.x;
    uint4 fours[LOADS];

    if (t == 0)
        tile = (int)atomicAdd(counter, 1);
    __syncthreads();
    load_fours(values, tile, fours);
    const unsigned of_warp = scan_fours(fours);
    if (t % 32 == 0)
        of_warps[t / 32] = of_warp;
    __syncthreads();

    if (t < 32) {
        const unsigned own = warp_sum(t < WARPS ? of_warps[t] : 0);
        if (t == 0)
            atomicExch(&notes[tile], OWN_TOTAL | own);
        const unsigned earlier = look_back(notes, tile);
        if (t == 0) {
            atomicExch(&notes[tile], ALL_SO_FAR | (earlier + own));
            before_tile = earlier;
        }
    }
    __syncthreads();

    unsigned before = before_tile;
    for (int warp = 0; warp < t / 32; warp++)
        before += of_warps[warp];
#pragma unroll
    for (int k = 0, i = place_of(tile, 0); k < LOADS; k++, i += 128) {
        const uint4 f = fours[k];
        const unsigned sums[4] = {before + f.x, before + f.y, before + f.z, before + f.w};
        if (i + 4 <= values.count)
            *(uint4 *)&values.pointer[i] = make_uint4(sums[0], sums[1], sums[2], sums[3]);
        else
            for (int j = 0; j < 3 && i + j < values.count; j++)
                values.pointer[i + j] = sums[j];
    }
}

EXTERN_C int cuda_sum_tuned(Array values, Array total)
{
    cudaError_t status;
    cuda(Memset(total.pointer, 0, sizeof(unsigned)));
    sum_tuned<<<divide_up(values.count, TILE), THREADS>>>(values, total.pointer);
    cuda(GetLastError());
Error:
    return status;
}

/* `scratch` holds the counter, and then a note for each tile. */
EXTERN_C int cuda_scan_tuned(Array values, Array scratch)
{
    const int tiles = divide_up(values.count, TILE);
    Note *counter = (Note *)scratch.pointer;
    cudaError_t status;

    cuda(Memset(counter, 0, (1 + tiles) * sizeof(Note)));
    scan_tuned<<<tiles, THREADS>>>(values, counter, counter + 1);
    cuda(GetLastError());
Error:
    return status;
}
