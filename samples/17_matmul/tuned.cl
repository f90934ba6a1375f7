/* The fast kernel. ./run 17 compiles it after kernel.cl, with the numbers of tuned.h. */
#ifdef ACROSS /* not on a device that is too small for it */

enum { THREADS = ACROSS * DOWN, TILE_W = ACROSS * COLUMNS, TILE_H = DOWN * ROWS };
#define INLINE static inline __attribute__((always_inline))

typedef struct {
    global const float *a, *b;
    global float *c;
    int width, height, depth;
} Product;

/* One step's part of A and B, in local memory. A's is turned over, so that a work-item can read
 * four rows as one float4. Its padding keeps the stores that turn it over in different banks. */
typedef struct {
    float4 a[STEP][TILE_H / 4 + 1], b[STEP][TILE_W / 4];
} Tiles;

/* A work-item's share of those, on its way from global memory. Together, the work-items take a
 * float4 each from A_ROWS rows of A, or from B_ROWS rows of B, and then go on to the next rows. */
enum { A_ROWS = 4 * THREADS / STEP, B_ROWS = 4 * THREADS / TILE_W };
enum { A_SHARE = TILE_H / A_ROWS, B_SHARE = STEP / B_ROWS };
typedef struct {
    float4 a[A_SHARE], b[B_SHARE];
} Share;

/* What a work-item multiplies for one k. */
typedef struct {
    float4 a[ROWS / 4], b[COLUMNS / 4];
} Factors;

/* `whole` promises that the four floats are inside the matrix, and aligned. */
static float4 four_at(global const float *m, int x, int y, int w, int h, bool whole)
{
    if (whole)
        return *(global const float4 *)&m[(size_t)y * w + x];
    return (float4)(element(m, x, y, w, h), element(m, x + 1, y, w, h), element(m, x + 2, y, w, h),
                    element(m, x + 3, y, w, h));
}

INLINE void load_share(Share *share, Product p, int2 corner, int item, int start, bool whole)
{
    const int at = 4 * item, x = corner.x + at % TILE_W, y = corner.y + at / STEP;
#pragma unroll
    for (int i = 0; i < A_SHARE; i++)
        share->a[i] = four_at(p.a, start + at % STEP, y + i * A_ROWS, p.depth, p.height, whole);
#pragma unroll
    for (int i = 0; i < B_SHARE; i++)
        share->b[i] = four_at(p.b, x, start + at / TILE_W + i * B_ROWS, p.width, p.depth, whole);
}

INLINE void store_share(local Tiles *tiles, const Share *share, int item)
{
    const int at = 4 * item;
#pragma unroll
    for (int i = 0; i < A_SHARE; i++) {
        const int k = at % STEP, row = at / STEP + i * A_ROWS;
        ((local float *)tiles->a[k])[row] = share->a[i].x;
        ((local float *)tiles->a[k + 1])[row] = share->a[i].y;
        ((local float *)tiles->a[k + 2])[row] = share->a[i].z;
        ((local float *)tiles->a[k + 3])[row] = share->a[i].w;
    }
#pragma unroll
    for (int i = 0; i < B_SHARE; i++)
        tiles->b[at / TILE_W + i * B_ROWS][at % TILE_W / 4] = share->b[i];
}

INLINE void read_factors(Factors *factors, local const Tiles *tiles, int k, int2 place)
{
#pragma unroll
    for (int i = 0; i < ROWS / 4; i++)
        factors->a[i] = tiles->a[k][place.y + i * DOWN];
#pragma unroll
    for (int j = 0; j < COLUMNS / 4; j++)
        factors->b[j] = tiles->b[k][place.x + j * ACROSS];
}

/* Every other row goes backwards, so each product shares a factor with the one before. */
INLINE void add_products(float sums[ROWS][COLUMNS], Factors factors)
{
#pragma unroll
    for (int i = 0; i < ROWS; i++)
#pragma unroll
        for (int n = 0; n < COLUMNS; n++) {
            const int j = i % 2 ? COLUMNS - 1 - n : n;
            sums[i][j] += ((const float *)factors.a)[i] * ((const float *)factors.b)[j];
        }
}

static void store_four(Product p, int x, int y, const float *sum, bool whole)
{
    if (whole)
        *(global float4 *)&p.c[(size_t)y * p.width + x] = (float4)(sum[0], sum[1], sum[2], sum[3]);
    for (int n = 0; n < 4; n++)
        if (!whole && x + n < p.width && y < p.height)
            p.c[(size_t)y * p.width + x + n] = sum[n];
}

/* Everything is asked for before it is needed: the next step's share while this step is worked on,
 * and the next k's factors while this k's are multiplied. Two sets of tiles take turns. */
#define TUNED_GROUP __attribute__((reqd_work_group_size(THREADS, 1, 1)))
TUNED_GROUP
kernel void multiply_tuned(global const float *a, global const float *b, global float *c, int width,
                           int height, int depth)
{
    local Tiles tiles[2];
    const Product p = {a, b, c, width, height, depth};
    /* Work-items zigzag over two rows, so that near neighbours want the same float4. */
    const int item = get_local_id(0);
    const int2 place = (int2)(item / 2 % ACROSS, item / (2 * ACROSS) * 2 + item % 2);
    const int2 corner = (int2)(get_group_id(0) * TILE_W, get_group_id(1) * TILE_H);
    const bool whole = width % 4 == 0 && depth % 4 == 0 && corner.x + TILE_W <= width &&
                       corner.y + TILE_H <= height;
    const int whole_depth = whole ? depth - depth % STEP : 0;
    float sums[ROWS][COLUMNS] = {{0}};
    Factors factors = {{0}}; /* the first products are of zeros, and add nothing */
    Share share;

    load_share(&share, p, corner, item, 0, whole_depth > 0);
    store_share(&tiles[0], &share, item);
    for (int next = STEP, turn = 0; next - STEP < depth; next += STEP, turn ^= 1) {
        if (next < whole_depth)
            load_share(&share, p, corner, item, next, true);
        else
            load_share(&share, p, corner, item, next, false);
        barrier(CLK_LOCAL_MEM_FENCE);
#pragma unroll
        for (int k = 0; k < STEP; k++) {
            const Factors ready = factors;
            read_factors(&factors, &tiles[turn], k, place);
            add_products(sums, ready);
        }
        store_share(&tiles[turn ^ 1], &share, item); /* last read before this turn's barrier */
    }
    add_products(sums, factors);

    /* A work-item's results are squares of 4x4, spread evenly over the group's tile. */
    const int x = corner.x + 4 * place.x, y = corner.y + 4 * place.y;
#pragma unroll
    for (int i = 0; i < ROWS; i++)
#pragma unroll
        for (int j = 0; j < COLUMNS; j += 4)
            store_four(p, x + j * ACROSS, y + i / 4 * 4 * DOWN + i % 4, &sums[i][j], whole);
}
#endif
