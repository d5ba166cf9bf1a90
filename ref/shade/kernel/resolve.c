/* A finished tile into the image. */
#include "ref/shade/kernel/fragments.h"

#include "ref/shade/kernel/tone.h"

/* Keeps the curves' squares finite. */
#define BRIGHTEST_EXPOSED 1e9f

/* In pairs, so that four equal samples give back that very value, split or not. */
static void average_samples(gh_canvas *canvas)
{
    for (int v = 0; v < TILE_VECTORS; v++)
        if (canvas->split[v])
            canvas->color[0][v] = real3_scale(real3_add(real3_add(canvas->color[0][v], canvas->color[1][v]),
                                                        real3_add(canvas->color[2][v], canvas->color[3][v])),
                                              real_constant(0.25f));
}

static void tone_map(real3 *colors, gh_tone_map map)
{
    for (int v = 0; v < TILE_VECTORS; v++) {
        real3 color = real3_clamp(real3_scale(colors[v], real_constant(map.exposure)), 0, BRIGHTEST_EXPOSED);
        for (int c = 0; c < 3 && map.curve == GH_TONE_REINHARD; c++)
            color.c[c] = tone_reinhard(color.c[c], map.white);
        for (int c = 0; c < 3 && map.curve == GH_TONE_FILMIC; c++)
            color.c[c] = tone_filmic(color.c[c], map.white);
        colors[v] = real3_clamp(map.curve == GH_TONE_ACES ? tone_aces(color) : color, 0, 1);
    }
    for (int v = 0; v < TILE_VECTORS; v++)
        for (int c = 0; c < 3; c++)
            colors[v].c[c] = srgb_encode(colors[v].c[c]);
}

GH_INLINE vi quantised(real x, float levels)
{
    return vf_truncate(vf_clamp(x.value, 0, 1) * levels + 0.5f);
}

/* Where a pixel is in the tile's order of blocks. */
GH_INLINE int slot_of(int x, int y)
{
    return ((y / BLOCK_SIDE * BLOCK_COLUMNS + x / BLOCK_SIDE) * BLOCK_SIDE + y % BLOCK_SIDE) * BLOCK_SIDE +
           x % BLOCK_SIDE;
}

static void store_8(const gh_tile *tile, const real3 *colors, int width, int height, gh_image *image)
{
    const int first_byte = __BYTE_ORDER__ == __ORDER_LITTLE_ENDIAN__ ? 0 : 24;
    uint32_t pixels[TILE_VECTORS * LANES];
    for (size_t v = 0; v < TILE_VECTORS; v++) {
        vu packed = (vu)vi_splat(255) << (24 ^ first_byte);
        for (int c = 0; c < 3; c++)
            packed |= (vu)quantised(colors[v].c[c], 255) << (8 * c ^ first_byte);
        memcpy(pixels + v * LANES, &packed, sizeof packed);
    }
    for (int y = 0; y < height; y++) {
        uint32_t *row = gh_image_at(image, tile->x, tile->y + y);
        const uint32_t *from = pixels + slot_of(0, y);
        int x = 0;
        for (; x + BLOCK_SIDE <= width; x += BLOCK_SIDE, from += (size_t)BLOCK_SIDE * BLOCK_SIDE)
            memcpy(row + x, from, BLOCK_SIDE * sizeof *row);
        for (; x < width; x++)
            row[x] = *from++;
    }
}

static void store_deep(const gh_tile *tile, const real3 *colors, int width, int height, gh_image *image)
{
    for (int y = 0; y < height; y++) {
        for (int x = 0; x < width; x++) {
            void *pixel = gh_image_at(image, tile->x + x, tile->y + y);
            int slot = slot_of(x, y);
            for (int c = 0; c < 4; c++) {
                real value = c < 3 ? real_at_least(colors[slot / LANES].c[c], 0) : real_constant(1);
                if (image->format == GH_PIXELS_16)
                    ((uint16_t *)pixel)[c] = (uint16_t)quantised(value, 65535)[slot % LANES];
                else
                    ((float *)pixel)[c] = value.value[slot % LANES];
            }
        }
    }
}

void KERNEL(gh_resolve)(gh_tile_work *work)
{
    const gh_frame *frame = work->job->frame;
    gh_image *image = work->job->image;
    real3 *colors = work->canvas.color[0];
    if (frame->target.samples > 1)
        average_samples(&work->canvas);
    if (frame->linear && image->format != GH_PIXELS_FLOAT)
        tone_map(colors, frame->tone_map);
    for (int v = 0; v < TILE_VECTORS && !frame->linear && image->format == GH_PIXELS_FLOAT; v++)
        for (int c = 0; c < 3; c++)
            colors[v].c[c] = srgb_decode(real_clamp(colors[v].c[c], 0, 1));

    int width = gh_min_int(image->width - work->tile.x, GH_TILE_WIDTH),
        height = gh_min_int(image->height - work->tile.y, GH_TILE_HEIGHT);
    (image->format == GH_PIXELS_8 ? store_8 : store_deep)(&work->tile, colors, width, height, image);
}
