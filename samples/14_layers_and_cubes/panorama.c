/* The built-in panorama: a sunset, hills, a tiled floor, and letters for north, east, south and
 * west. Angles are in radians. `yaw` is clockwise from north, and `pitch` up from the horizon. */
#include "lesson.h"

#include <math.h>

static const double pi = 3.141592653589793;
static const char *const letters[5] = {"#...# ##### .#### #...#", /* N, E, S and W. */
                                       "##..# #.... #.... #...#", /* Each is 5 squares wide, */
                                       "#.#.# ####. .###. #.#.#", /* and 5 high. */
                                       "#..## #.... ....# ##.##", /* A square is 0.03 radians. */
                                       "#...# ##### ####. #...#"};

/* Gives `under` where `cover` is 0 or less, `over` where it is 1 or more, and a mix between. */
static Rgba paint(Rgba under, Rgba over, double cover)
{
    const double a = fmax(0, fmin(1, cover)), b = 1 - a;
    return (Rgba){(uint8_t)(a * over.r + b * under.r), (uint8_t)(a * over.g + b * under.g),
                  (uint8_t)(a * over.b + b * under.b), 255};
}

Rgba panorama_pixel(int x, int y, Size2 size)
{
    const double yaw = 2 * pi * (x + 0.5) / size.w - pi, pitch = pi / 2 - pi * (y + 0.5) / size.h;
    const Rgba haze = {245, 165, 150, 255};
    if (pitch < 0) {                         /* the floor, which fades into the haze */
        const double away = 2 / tan(-pitch); /* in tiles */
        const double light = sin(pi * away * sin(yaw)) * sin(pi * away * cos(yaw));
        const Rgba tile =
            paint((Rgba){15, 70, 95, 255}, (Rgba){245, 230, 205, 255}, 0.5 + 150 * light / away);
        return paint(tile, haze, 1.15 * exp(5 * pitch));
    }

    /* The nearest letter is `quarters` quarter turns from north. */
    const int quarters = (int)lround(yaw / (pi / 2)), row = (int)floor((0.34 - pitch) / 0.03);
    const int column = (int)floor((yaw - quarters * pi / 2) / 0.03 + 2.5);
    if (row >= 0 && row < 5 && column >= 0 && column < 5 &&
        letters[row][(quarters + 4) % 4 * 6 + column] == '#')
        return (Rgba){255, 250, 240, 255};

    const double hills = 0.07 + 0.03 * sin(5 * yaw + 2) + 0.012 * sin(13 * yaw); /* their top */
    const double from_sun = hypot(yaw + 2.05, pitch - 0.33);
    Rgba color = paint((Rgba){25, 70, 160, 255}, haze, 1.3 * exp(-3 * pitch));
    color = paint(color, (Rgba){255, 240, 180, 255}, 1.8 * exp(-8 * from_sun));
    return paint(color, (Rgba){65, 45, 100, 255}, (hills - pitch) * size.h / pi);
}
