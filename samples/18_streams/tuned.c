/* The fast plan, for both APIs. The copies set the speed, so the kernel stays as it is. */
#include "lesson.h"

/* The number to tune. While the first piece goes up, and while the last comes down, nothing else
 * runs, so pieces should be small. But each one costs some calls, and a gap between two copies. */
enum { PIECE_BYTES = 16 << 20 };

Plan tuned_plan(const Film *film)
{
    const size_t wanted = PIECE_BYTES / sizeof(unsigned), most = film->frame_pixels;
    const size_t least = divide_up(film_pixels(film), MOST_PIECES);
    const size_t pixels = wanted > least ? wanted : least;
    const Plan plan = {SLOTS, (int)(pixels < most ? pixels : most)};
    return plan;
}
