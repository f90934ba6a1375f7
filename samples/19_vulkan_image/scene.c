/* What Vulkan draws, and saving the picture. */
#include "lesson.h"

#include <stdio.h>
#include <stdlib.h>

/* Falls from `most` to 0 and rises again as t goes through 512. */
static int bounce(int t, int most)
{
    return abs(t % 512 - 256) * most / 256;
}

VkRect2D square_at(int index, int tick, Size2 size, Rgba *color)
{
    const int side = 1 + (size.w < size.h ? size.w : size.h) / 12, t = tick % 512;
    *color = (Rgba){255, (uint8_t)(255 - 30 * index), (uint8_t)(40 * index), 255};
    return (VkRect2D){{bounce((2 + index % 3) * t + 73 * index, size.w - side),
                       bounce((3 + index % 4) * t + 151 * index, size.h - side)},
                      {side, side}};
}

/* A PPM file is one line of text, and then red, green and blue for each pixel. */
int save_picture(const char *path, const Rgba *pixels, Size2 size)
{
    FILE *file = fopen(path, "wb");
    bool failed = !file || fprintf(file, "P6 %d %d 255\n", size.w, size.h) < 0;
    for (size_t i = 0; i < count2(size) && !failed; i++)
        failed = fwrite(&pixels[i], 3, 1, file) != 1;
    if ((file && fclose(file) != 0) || failed) {
        perror(path);
        return 1;
    }
    printf("Saved %s\n", path);
    return 0;
}
