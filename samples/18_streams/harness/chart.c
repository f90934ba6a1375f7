/* The timeline as a few numbers, and as a picture. */
#include "harness.h"

#include <math.h>

static const char *const names[STAGES] = {"upload", "kernel", "download"};

static double busy_ms(const Timeline *timeline, int stage)
{
    double ms = 0;
    for (int n = 0; n < timeline->pieces; n++)
        ms += timeline->end_ms[n][stage] - timeline->start_ms[n][stage];
    return ms;
}

void report_timeline(const Timeline *timeline)
{
    json_t *pieces = json_array();
    for (int n = 0; n < timeline->pieces; n++) {
        json_t *piece = json_object();
        for (int s = 0; s < STAGES; s++)
            json_object_set_new(
                piece, names[s],
                json_pack("[ff]", timeline->start_ms[n][s], timeline->end_ms[n][s]));
        json_array_append_new(pieces, piece);
    }
    json_object_set_new(report(), "timeline", pieces);

    for (int s = 0; s < STAGES; s++)
        print("%-8s busy for %.3f ms\n", names[s], busy_ms(timeline, s));
    print("the film took     %.3f ms\n", timeline_ms(timeline));
    if (IS_EMULATED)
        note("the emulator does one thing at a time, so nothing overlaps here");
}

enum { WIDTH = 800, LANE = 56, MARGIN = 12, LEFT = 120, DOT = 4, GAP = 8 };
enum { HEIGHT = STAGES * LANE + 2 * MARGIN, SPAN = WIDTH - LEFT - MARGIN };

static void fill(Rgba *pixels, int left, int top, int width, int height, Rgba color)
{
    for (int y = top; y < top + height; y++)
        for (int x = left; x < left + width; x++)
            pixels[y * WIDTH + x] = color;
}

static void draw_label(Rgba *pixels, int stage, int top)
{
    /* clang-format off */
    static const char *const labels[STAGES][5] = {
        {"# # ###",
         "# # # #",
         "# # ###",
         "# # #",
         "### #"},
        {"# # ### ##  #  # ### #",
         "# # #   # # ## # #   #",
         "##  ##  ##  # ## ##  #",
         "# # #   # # #  # #   #",
         "# # ### # # #  # ### ###"},
        {"##  ### #   # #  #",
         "# # # # #   # ## #",
         "# # # # # # # # ##",
         "# # # # # # # #  #",
         "##  ###  # #  #  #"}};
    /* clang-format on */
    for (int y = 0; y < 5; y++)
        for (int x = 0; labels[stage][y][x]; x++)
            if (labels[stage][y][x] == '#')
                fill(pixels, MARGIN + DOT * x, top + DOT * y, DOT, DOT, (Rgba){31, 41, 55, 255});
}

static int column_at(const Timeline *timeline, float ms)
{
    const float share = timeline_ms(timeline) > 0 ? ms / timeline_ms(timeline) : 0;
    return LEFT + (int)(fminf(1, fmaxf(0, share)) * (SPAN - 1));
}

/* A lane for each stage, with time running to the right. A piece keeps its colour in all three. */
void save_timeline(const Timeline *timeline, const char *path)
{
    static const Rgba colors[] = {{37, 99, 235, 255},
                                  {234, 88, 12, 255},
                                  {22, 163, 74, 255},
                                  {147, 51, 234, 255},
                                  {202, 138, 4, 255}};
    static Rgba pixels[WIDTH * HEIGHT];

    fill(pixels, 0, 0, WIDTH, HEIGHT, (Rgba){255, 255, 255, 255});
    for (int s = 0; s < STAGES; s++) {
        const int top = MARGIN + s * LANE + GAP, height = LANE - 2 * GAP;
        draw_label(pixels, s, top + (height - 5 * DOT) / 2);
        fill(pixels, LEFT, top, SPAN, height, (Rgba){229, 231, 235, 255});
        for (int n = 0; n < timeline->pieces; n++) {
            const int start = column_at(timeline, timeline->start_ms[n][s]);
            const int end = column_at(timeline, timeline->end_ms[n][s]);
            fill(pixels, start, top, end - start + 1, height, colors[n % 5]);
        }
    }
    picture_save(path, pixels, (Size2){WIDTH, HEIGHT});
}
