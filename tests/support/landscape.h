/* Flat pictures to compare. */
#ifndef GH_TESTS_LANDSCAPE_H
#define GH_TESTS_LANDSCAPE_H

#include "tests/support/comparing.h"

#define SKY 0x82b4ebffu
#define GRASS 0x3c6e28ffu
#define GPU "tolerance=gpu"

static inline gh_image *landscape(int horizon)
{
    gh_image *image = plain_image(200, 160, GRASS);
    fill_box(image, 0, 0, 200, horizon, SKY);
    return image;
}

static inline gh_image *with_box(const gh_image *image, int x, int y, int width, int height, uint32_t color)
{
    gh_image *changed = copy_of(image);
    fill_box(changed, x, y, width, height, color);
    return changed;
}

#endif
