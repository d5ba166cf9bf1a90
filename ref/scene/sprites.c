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
typedef struct {
    uint32_t cells;
    double weight;
    bool sheared; /* which hides the lattice, and still repeats */
} octave;

enum { CLOUD_SIZE = 256, MOST_CELLS = 83 };

static void add_octave(octave noise, double *density)
{
    float lattice[MOST_CELLS + 1][MOST_CELLS + 1];
    for (uint32_t j = 0; j <= noise.cells; j++)
        for (uint32_t i = 0; i <= noise.cells; i++)
            lattice[j][i] =
                (float)gh_hash_unit(gh_hash_with(noise.cells << 20, j % noise.cells << 10 | i % noise.cells));
    double eased[CLOUD_SIZE];
    for (int i = 0; i < CLOUD_SIZE; i++)
        eased[i] = gh_smoothstep(0, CLOUD_SIZE, i);
    for (uint32_t y = 0; y < CLOUD_SIZE; y++) {
        for (uint32_t x = 0; x < CLOUD_SIZE; x++) {
            uint32_t u = x + CLOUD_SIZE / 2, v = CLOUD_SIZE / 2 - y;
            uint32_t across = (noise.sheared ? u + v : u) % CLOUD_SIZE * noise.cells;
            uint32_t down = (noise.sheared ? v - u : v) % CLOUD_SIZE * noise.cells;
            const float *upper = &lattice[down / CLOUD_SIZE][across / CLOUD_SIZE];
            const float *lower = &lattice[down / CLOUD_SIZE + 1][across / CLOUD_SIZE];
            double weight = eased[across % CLOUD_SIZE];
            *density++ += noise.weight * gh_mix(gh_mix(upper[0], upper[1], weight), gh_mix(lower[0], lower[1], weight),
                                                eased[down % CLOUD_SIZE]);
        }
    }
}

/* It is a tile, and too large to paint a texel at a time. */
static void paint_cloud(double *values)
{
    static const octave octaves[] = {
        {4, 0.46, false}, {6, 0.27, true}, {19, 0.15, false}, {29, 0.08, true}, {MOST_CELLS, 0.04, false}};
    for (size_t i = 0; i < GH_COUNT(octaves); i++)
        add_octave(octaves[i], values);
    for (int i = 0; i < CLOUD_SIZE * CLOUD_SIZE; i++)
        values[i] = gh_smoothstep(0.36, 0.72, values[i]);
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
    [GH_SPRITE_CLOUD] = {NULL, CLOUD_SIZE, GH_FILTER_TRILINEAR},
};

static void paint(gh_sprite sprite, double *values, gh_image *image)
{
    /* A sprite's outer texels lie on its very edge, so that one which fades out reaches 0. */
    int size = image->width;
    double step = 2.0 / (size - 1);
    if (sprite == GH_SPRITE_CLOUD)
        paint_cloud(values);
    else
        for (int y = 0; y < size; y++)
            for (int x = 0; x < size; x++)
                values[y * size + x] = recipes[sprite].paint(x * step - 1, 1 - y * step);
    bool in_alpha = sprite >= GH_SPRITE_STREAK;
    uint8_t *pixel = image->pixels;
    for (int i = 0; i < size * size; i++, pixel += 4) {
        uint8_t value = (uint8_t)(255 * gh_clamp(values[i], 0, 1) + 0.5);
        pixel[0] = pixel[1] = pixel[2] = in_alpha ? 255 : value;
        pixel[3] = in_alpha ? value : 255;
    }
}

void gh_sprites_make(gh_arena *arena, bool linear, gh_sprites *sprites)
{
    for (gh_sprite sprite = 0; sprite < GH_SPRITES && !arena->exhausted; sprite++) {
        gh_arena scratch = {0};
        gh_image *image = gh_image_allocate(recipes[sprite].size, recipes[sprite].size, GH_PIXELS_8, NULL);
        double *values = image ? GH_NEW(&scratch, double, gh_image_pixel_count(image)) : NULL;
        arena->exhausted |= !values;
        if (values) {
            paint(sprite, values, image);
            gh_wrap wrap = sprite == GH_SPRITE_CLOUD ? GH_WRAP_REPEAT : GH_WRAP_CLAMP;
            sprites->texture[sprite] = gh_texture_create(arena, image,
                                                         (gh_sampling){.filter = gh_filters_of(recipes[sprite].filter),
                                                                       .wrap_u = wrap,
                                                                       .wrap_v = wrap,
                                                                       .decode_srgb = linear});
        }
        gh_image_free(image);
        gh_arena_free(&scratch);
    }
}
