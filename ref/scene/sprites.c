#include "ref/scene/sprites.h"

#include "base/hash.h"

/* A brightness or an alpha from 0 to 1, at x to the right and y upwards, both from -1 to 1. */
typedef double painter(double x, double y);

static double square(double x)
{
    return x * x;
}

/* 1 at the centre and 0, with no crease, from a distance of 1. */
static double bell(double distance_squared)
{
    return square(gh_max(1 - distance_squared, 0));
}

static double paint_pool(double x, double y)
{
    double r2 = x * x + y * y;
    return gh_smoothstep(1, 0.35, sqrt(r2)) / (1 + 3.2 * r2);
}

static double paint_halo(double x, double y)
{
    double r2 = x * x + y * y;
    return gh_min(bell(r2) * (0.2 + 0.42 / (1 + 22 * r2) + 0.9 / square(1 + 110 * r2)), 1);
}

static double paint_beam(double x, double y)
{
    double along = (y + 1) / 2;
    return bell(square(x / gh_mix(0.13, 1, along))) * gh_smoothstep(0, 0.14, along) * gh_smoothstep(1, 0.1, along);
}

static double paint_spill(double x, double y)
{
    double along = (y + 1) / 2;
    return gh_smoothstep(gh_mix(0.62, 1, along), gh_mix(0.42, 0.2, along), fabs(x)) * gh_smoothstep(1, -0.25, along) *
           gh_smoothstep(-0.1, 0.12, along) * 1.2;
}

static double paint_bare_room(double x, double y)
{
    return 0.66 + 0.34 * bell((square(x - 0.2) + square(y - 0.55)) / 2.4);
}

static double paint_curtains(double x, double y)
{
    double opening = 0.24 + 0.42 * gh_smoothstep(1.1, -0.5, y), folds = 0.6 + 0.06 * gh_sin(1300 * x);
    return gh_mix(0.9 + 0.1 * y, folds, gh_smoothstep(opening - 0.05, opening + 0.05, fabs(x)));
}

static double paint_blind(double x, double y)
{
    return gh_mix(0.97 - 0.12 * square(x), 0.66 + 0.07 * gh_sin(2200 * y), gh_smoothstep(0, 0.06, y));
}

/* Shelves of goods under ceiling lights. */
static double paint_shop(double x, double y)
{
    double light = 0.74 + 0.16 * y + 0.14 * bell(square(fabs(x) - 0.5) * 7 + square(y - 0.9) * 4);
    double shelf = (y + 1) * 2.3, slot = (x + 1) * 8;
    if (shelf >= 3)
        return light;
    uint32_t goods = gh_hash3((uint32_t)shelf, (uint32_t)slot, 3);
    double height = gh_mix(0.1, 0.8, gh_random(&goods)), shade = gh_mix(0.55, 0.85, gh_random(&goods));
    if (gh_fraction(shelf) < 0.12)
        return light * 0.5;
    return gh_fraction(shelf) < height && gh_fraction(slot) > 0.2 ? light * shade : light;
}

/* Tents across and along, so that the samples of a streak two pixels wide add up alike wherever it falls. */
static double paint_streak(double x, double y)
{
    return (1 - fabs(x)) * (1 - fabs(y));
}

static double paint_flake(double x, double y)
{
    return bell(x * x + y * y);
}

/* Value noise that repeats every `cells`. */
static double noise(double x, double y, uint32_t cells)
{
    double column = floor(x * cells), row = floor(y * cells), corner[4];
    for (uint32_t k = 0; k < 4; k++) {
        uint32_t i = ((uint32_t)column + k % 2) % cells, j = ((uint32_t)row + k / 2) % cells;
        corner[k] = gh_hash_unit(gh_hash_with(cells << 20, j << 10 | i));
    }
    double across = gh_smoothstep(0, 1, x * cells - column), down = gh_smoothstep(0, 1, y * cells - row);
    return gh_mix(gh_mix(corner[0], corner[1], across), gh_mix(corner[2], corner[3], across), down);
}

static double paint_cloud(double x, double y)
{
    /* Each octave is sheared its own way, which hides the lattice and still repeats. */
    double u = x / 2 + 2, v = y / 2 + 2;
    double density = 0.46 * noise(u, v, 4) + 0.27 * noise(u + v, v - u + 2, 6) + 0.15 * noise(u, v, 19) +
                     0.08 * noise(u + v, v - u + 2, 29) + 0.04 * noise(u, v, 83);
    return gh_smoothstep(0.36, 0.72, density);
}

static const struct {
    painter *paint;
    int size;
    gh_filter filter;
} recipes[GH_SPRITES] = {
    [GH_SPRITE_POOL] = {paint_pool, 64, GH_FILTER_BILINEAR},
    [GH_SPRITE_HALO] = {paint_halo, 96, GH_FILTER_TRILINEAR},
    [GH_SPRITE_BEAM] = {paint_beam, 64, GH_FILTER_BILINEAR},
    [GH_SPRITE_SPILL] = {paint_spill, 32, GH_FILTER_BILINEAR},
    [GH_SPRITE_ROOM_BARE] = {paint_bare_room, 16, GH_FILTER_TRILINEAR},
    [GH_SPRITE_ROOM_CURTAINS] = {paint_curtains, 32, GH_FILTER_TRILINEAR},
    [GH_SPRITE_ROOM_BLIND] = {paint_blind, 32, GH_FILTER_TRILINEAR},
    [GH_SPRITE_SHOP] = {paint_shop, 64, GH_FILTER_TRILINEAR},
    [GH_SPRITE_STREAK] = {paint_streak, 33, GH_FILTER_BILINEAR},
    [GH_SPRITE_FLAKE] = {paint_flake, 33, GH_FILTER_BILINEAR},
    [GH_SPRITE_CLOUD] = {paint_cloud, 256, GH_FILTER_TRILINEAR},
};

static void paint(gh_sprite sprite, gh_image *image)
{
    /* A sprite's outer texels lie on its very edge, so that one which fades out reaches 0. A tile's must not. */
    int size = image->width;
    double step = 2.0 / (size - (sprite != GH_SPRITE_CLOUD));
    bool in_alpha = sprite >= GH_SPRITE_STREAK;
    for (int y = 0; y < size; y++) {
        for (int x = 0; x < size; x++) {
            uint8_t *pixel = gh_image_at(image, x, y);
            uint8_t value = (uint8_t)(255 * gh_clamp(recipes[sprite].paint(x * step - 1, 1 - y * step), 0, 1) + 0.5);
            pixel[0] = pixel[1] = pixel[2] = in_alpha ? 255 : value;
            pixel[3] = in_alpha ? value : 255;
        }
    }
}

void gh_sprites_make(gh_arena *arena, bool linear, gh_sprites *sprites)
{
    for (gh_sprite sprite = 0; sprite < GH_SPRITES; sprite++) {
        gh_image *image = gh_image_allocate(recipes[sprite].size, recipes[sprite].size, GH_PIXELS_8, NULL);
        if (!image) {
            arena->exhausted = true;
            return;
        }
        paint(sprite, image);
        gh_wrap wrap = sprite == GH_SPRITE_CLOUD ? GH_WRAP_REPEAT : GH_WRAP_CLAMP;
        sprites->texture[sprite] =
            gh_texture_create(arena, image, (gh_sampling){recipes[sprite].filter, wrap, wrap, linear});
        gh_image_free(image);
    }
}
