/* The fast kernel. ./run 17 runs it; the main in cuda.cu runs the other three. */
#include "cuda.cu"
#include "tuned.h"

/* One step's part of A and B, in shared memory. A's is turned over, so that a thread can read four
 * rows as one float4. Its padding keeps the stores that turn it over in different banks. */
typedef struct {
    float4 a[STEP][TILE_H / 4 + 1], b[STEP][TILE_W / 4];
} Tiles;

/* A thread's share of those, on its way from global memory. Together, the threads take a float4
 * each from A_ROWS rows of A, or from B_ROWS rows of B, and then go on to the next rows. */
enum { A_ROWS = 4 * THREADS / STEP, B_ROWS = 4 * THREADS / TILE_W };
enum { A_SHARE = TILE_H / A_ROWS, B_SHARE = STEP / B_ROWS };
static_assert(TILE_H % A_ROWS == 0 && STEP % B_ROWS == 0, "the threads must have equal shares");
typedef struct {
    float4 a[A_SHARE], b[B_SHARE];
} Share;

/* What a thread multiplies for one k. */
typedef struct {
    float4 a[ROWS / 4], b[COLUMNS / 4];
} Factors;

/* `whole` promises that the four floats are inside the matrix, and aligned. */
__device__ static float4 four_at(const float *m, int x, int y, int w, int h, bool whole)
{
    if (whole)
        return *(const float4 *)&m[(size_t)y * w + x];
    return make_float4(element(m, x, y, w, h), element(m, x + 1, y, w, h),
                       element(m, x + 2, y, w, h), element(m, x + 3, y, w, h));
}

__device__ __forceinline__ static Share load_share(Product p, int start, bool whole)
{
    const int at = 4 * threadIdx.x;
    const int x = blockIdx.x * TILE_W + at % TILE_W, y = blockIdx.y * TILE_H + at / STEP;
    Share share;
#pragma unroll
    for (int i = 0; i < A_SHARE; i++)
        share.a[i] = four_at(p.a, start + at % STEP, y + i * A_ROWS, p.depth, p.height, whole);
#pragma unroll
    for (int i = 0; i < B_SHARE; i++)
        share.b[i] = four_at(p.b, x, start + at / TILE_W + i * B_ROWS, p.width, p.depth, whole);
    return share;
}

__device__ __forceinline__ static void store_share(Tiles *tiles, const Share *share)
{
    const int at = 4 * threadIdx.x;
#pragma unroll
    for (int i = 0; i < A_SHARE; i++) {
        const int k = at % STEP, row = at / STEP + i * A_ROWS;
        ((float *)tiles->a[k])[row] = share->a[i].x;
        ((float *)tiles->a[k + 1])[row] = share->a[i].y;
        ((float *)tiles->a[k + 2])[row] = share->a[i].z;
        ((float *)tiles->a[k + 3])[row] = share->a[i].w;
    }
#pragma unroll
    for (int i = 0; i < B_SHARE; i++)
        tiles->b[at / TILE_W + i * B_ROWS][at % TILE_W / 4] = share->b[i];
}

__device__ __forceinline__ static Factors read_factors(const Tiles *tiles, int k, int2 place)
{
    Factors factors;
#pragma unroll
    for (int i = 0; i < ROWS / 4; i++)
        factors.a[i] = tiles->a[k][place.y + i * DOWN];
#pragma unroll
    for (int j = 0; j < COLUMNS / 4; j++)
        factors.b[j] = tiles->b[k][place.x + j * ACROSS];
    return factors;
}

/* Every other row goes backwards, so each product shares a factor with the one before. The GPU
 * keeps that factor at hand, and reads one register fewer. */
__device__ __forceinline__ static void add_products(float sums[ROWS][COLUMNS], Factors factors)
{
#pragma unroll
    for (int i = 0; i < ROWS; i++)
#pragma unroll
        for (int n = 0; n < COLUMNS; n++) {
            const int j = i % 2 ? COLUMNS - 1 - n : n;
            sums[i][j] += ((const float *)factors.a)[i] * ((const float *)factors.b)[j];
        }
}

__device__ static void store_four(Product p, int x, int y, const float *sum, bool whole)
{
    if (whole)
        *(float4 *)&p.c[(size_t)y * p.width + x] = make_float4(sum[0], sum[1], sum[2], sum[3]);
    for (int n = 0; n < 4; n++)
        if (!whole && x + n < p.width && y < p.height)
            p.c[(size_t)y * p.width + x + n] = sum[n];
}

/* Everything is asked for before it is needed: the next step's share while this step is worked on,
 * and the next k's factors while this k's are multiplied. Two sets of tiles take turns. */
__global__ void __launch_bounds__(THREADS, BLOCKS) multiply_tuned(Product p)
{
    __shared__ Tiles tiles[2];
    /* Threads zigzag over two rows, so that near neighbours want the same float4. */
    const int thread = threadIdx.x;
    const int2 place = make_int2(thread / 2 % ACROSS, thread / (2 * ACROSS) * 2 + thread % 2);
    const bool whole = p.width % 4 == 0 && p.depth % 4 == 0 && (int)blockIdx.x < p.width / TILE_W &&
                       (int)blockIdx.y < p.height / TILE_H;
    const int whole_depth = whole ? p.depth - p.depth % STEP : 0;
    float sums[ROWS][COLUMNS] = {{0}};
    Factors factors = {}; /* the first products are of zeros, and add nothing */
    Share share = load_share(p, 0, whole_depth > 0);

    store_share(&tiles[0], &share);
    for (int next = STEP, turn = 0; next - STEP < p.depth; next += STEP, turn ^= 1) {
        share = next < whole_depth ? load_share(p, next, true) : load_share(p, next, false);
        __syncthreads();
#pragma unroll
        for (int k = 0; k < STEP; k++) {
            const Factors ready = factors;
            factors = read_factors(&tiles[turn], k, place);
            add_products(sums, ready);
        }
        store_share(&tiles[turn ^ 1], &share); /* last read before this turn's barrier */
    }
    add_products(sums, factors);

    /* A thread's results are squares of 4x4, spread evenly over the block's tile. */
    const int x = blockIdx.x * TILE_W + 4 * place.x, y = blockIdx.y * TILE_H + 4 * place.y;
#pragma unroll
    for (int i = 0; i < ROWS; i++)
#pragma unroll
        for (int j = 0; j < COLUMNS; j += 4)
            store_four(p, x + j * ACROSS, y + i / 4 * 4 * DOWN + i % 4, &sums[i][j], whole);
}

EXTERN_C int cuda_multiply_tuned(const Product *p)
{
    const dim3 grid(divide_up(p->width, TILE_W), divide_up(p->height, TILE_H));
    cudaError_t status;

    multiply_tuned<<<grid, THREADS>>>(*p);
    cuda(GetLastError());
Error:
    return status;
}
