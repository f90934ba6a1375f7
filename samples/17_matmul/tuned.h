/* The numbers to tune, for both tuned.cu and tuned.cl. */
#pragma once

enum {
    ACROSS = 16, /* a block's threads, across and down its tile of C; DOWN must be even */
    DOWN = 16,
    COLUMNS = 8, /* a thread's results; multiples of 4 */
    ROWS = 16,
    STEP = 8,   /* how far along the depth a block goes between two barriers; a multiple of 4 */
    BLOCKS = 1, /* in CUDA, those that must fit a multiprocessor, which limits the registers */

    THREADS = ACROSS * DOWN,
    TILE_W = ACROSS * COLUMNS,
    TILE_H = DOWN * ROWS,
};
