/* What the files of this lesson's harness offer each other. */
#pragma once

#include "lesson.h"
#include "sample.h"

/* reference.c. Each changes `pixels` in place. */
void reference_draw(Rgba *pixels, Size2 size, int tick);
void reference_fade(Rgba *pixels, Size2 size);

/* extra_cases.c */
void check_extra_cases(const Device *device);
