/* A finished tile into the image. */
#include "ref/shade/kernel/fragments.h"

#include "ref/shade/kernel/target.h"

GH_INLINE vi quantised(real x, float levels)
{
    return vf_truncate(vf_clamp(x.value, 0, 1) * levels + 0.5f);
}

static void store_8(const gh_tile *tile, const real3 *colors, int width, int height, gh_image *image)
{
    const int first_byte = __BYTE_ORDER__ == __ORDER_LITTLE_ENDIAN__ ? 0 : 24;
    uint32_t pixels[TILE_VECTORS * LANES];
    for (size_t v = 0; v < TILE_VECTORS; v++) {
        /* The image is rarely in cache, so each block asks for as much of it as it fills. */
        int block = (int)v / BLOCK_VECTORS, x = block * BLOCK_SIDE * BLOCK_SIDE % GH_TILE_WIDTH,
            y = block * BLOCK_SIDE * BLOCK_SIDE / GH_TILE_WIDTH;
        if (x < width && y < height)
            __builtin_prefetch((uint32_t *)gh_image_at(image, tile->x, tile->y + y) + x, 1);
        vu packed = (vu)vi_splat(255) << (24 ^ first_byte);
        for (int c = 0; c < 3; c++)
            packed |= (vu)quantised(colors[v].c[c], 255) << (8 * c ^ first_byte);
        memcpy(pixels + v * LANES, &packed, sizeof packed);
    }
    for (int y = 0; y < height; y++) {
        uint32_t *row = gh_image_at(image, tile->x, tile->y + y);
        const uint32_t *from = pixels + gh_slot_of(0, y);
        int x = 0;
        for (; x + BLOCK_SIDE <= width; x += BLOCK_SIDE, from += (size_t)BLOCK_SIDE * BLOCK_SIDE)
            memcpy(row + x, from, BLOCK_SIDE * sizeof *row);
        for (; x < width; x++)
            row[x] = *from++;
    }
}

static void store_deep(const gh_tile *tile, const real3 *colors, int width, int height, gh_image *image)
{
    bool whole = image->format == GH_PIXELS_16;
    for (int c = 0; c < 4; c++) {
        float plane[TILE_VECTORS * LANES];
        for (size_t v = 0; v < TILE_VECTORS; v++) {
            real value = c < 3 ? real_at_least(colors[v].c[c], 0) : real_constant(1);
            vf_store(plane + v * LANES, whole ? vi_to_float(quantised(value, 65535)) : value.value);
        }
        for (int y = 0; y < height; y++) {
            void *row = gh_image_at(image, tile->x, tile->y + y);
            const float *from = plane + gh_slot_of(0, y);
            for (int x = 0; x < width && whole; x++)
                ((uint16_t *)row)[4 * x + c] = (uint16_t)from[gh_slot_of(x, 0)];
            for (int x = 0; x < width && !whole; x++)
                ((float *)row)[4 * x + c] = from[gh_slot_of(x, 0)];
        }
    }
}

void KERNEL(gh_store_tile)(gh_tile_work *work)
{
    const gh_frame *frame = work->job->frame;
    gh_image *image = work->job->image;
    real3 *colors = work->canvas.color[0];
    for (int v = 0; v < TILE_VECTORS && work->tile.target.samples > 1; v++)
        if (work->canvas.split[v])
            STAGE(gh_average_samples)(&work->canvas, v);
    /* Mesa and SwiftShader both cut small floats off. */
    float steps = frame->conventions.target == GH_TARGET_R11G11B10 ? -0.5f : 0;
    for (int v = 0; v < TILE_VECTORS && has_coarse_target(frame); v++)
        for (int c = 0; c < 3; c++)
            colors[v].c[c].value = stored_in(frame->conventions.target, c, colors[v].c[c].value, steps);
    if (frame->linear && image->format != GH_PIXELS_FLOAT)
        STAGE(gh_tone_map)(colors, TILE_VECTORS, frame->tone_map);
    for (int v = 0; v < TILE_VECTORS && !frame->linear && image->format == GH_PIXELS_FLOAT; v++)
        for (int c = 0; c < 3; c++)
            colors[v].c[c] = srgb_decode(real_clamp(colors[v].c[c], 0, 1));

    int width = gh_min_int(image->width - work->tile.x, GH_TILE_WIDTH),
        height = gh_min_int(image->height - work->tile.y, GH_TILE_HEIGHT);
    (image->format == GH_PIXELS_8 ? store_8 : store_deep)(&work->tile, colors, width, height, image);
}

void KERNEL(gh_tone_map_pixels)(const float *rgba, size_t count, gh_tone_map map, uint8_t *out)
{
    for (size_t first = 0; first < count; first += LANES) {
        size_t lanes = count - first < LANES ? count - first : LANES;
        real3 color = {0};
        for (size_t i = 0; i < 3 * lanes; i++)
            color.c[i % 3].value[i / 3] = rgba[4 * (first + i / 3) + i % 3];
        STAGE(gh_tone_map)(&color, 1, map);
        for (size_t i = 0; i < 4 * lanes; i++)
            out[4 * first + i] = (uint8_t)(i % 4 == 3 ? 255 : quantised(color.c[i % 4], 255)[i / 4]);
    }
}
