/* The transfer function: the colour and opacity of each density. It is all that decides what is
 * seen of a volume, so this is the file to play with. */
#include "lesson.h"

#include <stdlib.h>

/* Densities up to EMPTY, which is texel 16, must stay clear: the kernels skip them unseen. */
const Rgba *transfer_function(void)
{
    static Rgba table[TRANSFER_TEXELS]; /* a texel that is not set is clear */
    for (int i = 17; i <= 42; i++)      /* a blue veil, thickest at 30 */
        table[i] = (Rgba){30, 200, 255, (uint8_t)(40 - 3 * abs(i - 30))};
    for (int i = 60; i <= 124; i++) /* a pink glow, thickest at 92 */
        table[i] = (Rgba){255, 40, 170, (uint8_t)(36 - abs(i - 92))};
    for (int i = 125; i < TRANSFER_TEXELS; i++) /* gold, solid from 188 on */
        table[i] = (Rgba){255, 190, 60, (uint8_t)(i < 188 ? 4 * (i - 124) : 255)};
    return table;
}
