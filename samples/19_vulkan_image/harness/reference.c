/* The same job in plain C. */
#include "harness.h"

void reference_draw(Rgba *pixels, Size2 size, int tick)
{
    for (int i = 0; i < SQUARE_COUNT; i++) {
        Rgba color;
        const VkRect2D square = square_at(i, tick, size, &color);
        for (size_t y = 0; y < square.extent.height; y++)
            for (size_t x = 0; x < square.extent.width; x++)
                pixels[(square.offset.y + y) * size.w + square.offset.x + x] = color;
    }
}

static uint8_t toward(int old, int sky)
{
    return (uint8_t)((15 * old + sky) >> 4);
}

void reference_fade(Rgba *pixels, Size2 size)
{
#pragma omp parallel for
    for (int y = 0; y < size.h; y++)
        for (int x = 0; x < size.w; x++) {
            Rgba *p = &pixels[(size_t)y * size.w + x];
            *p = (Rgba){toward(p->r, 160 * x / size.w), toward(p->g, 32),
                        toward(p->b, 64 + 160 * y / size.h), 255};
        }
}
