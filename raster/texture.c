#include "raster/texture.h"

#include <string.h>

static unsigned channel_of(uint64_t texel, int channel)
{
    return (unsigned)(texel >> (16 * channel)) & 0xffff;
}

static bool allocate_level(gh_arena *arena, gh_texture_level *level, int width, int height)
{
    /* One more, since a lookup of the last texel loads its neighbour too. */
    *level = (gh_texture_level){width, height, GH_NEW(arena, uint64_t, (size_t)(width + 2) * (size_t)(height + 2) + 1)};
    return level->texels;
}

static unsigned decoded(unsigned sample)
{
    return (unsigned)(gh_srgb_decode(sample / 65535.0) * 65535 + 0.5);
}

static void fill_base(gh_texture *texture, const gh_image *image)
{
    bool decode = texture->sampling.decode_srgb;
    uint16_t from_8[256];
    for (unsigned i = 0; i < 256; i++)
        from_8[i] = (uint16_t)(decode ? decoded(i * 257) : i * 257);
    uint64_t sum[3] = {0};
    for (int y = 0; y < image->height; y++) {
        uint64_t *row = gh_texel(texture->levels, 0, y);
        const uint8_t *narrow = gh_image_at(image, 0, y);
        const uint16_t *wide = gh_image_at(image, 0, y);
        for (int x = 0; x < image->width; x++) {
            uint64_t texel = image->format == GH_PIXELS_8 ? narrow[4 * x + 3] * 257u : wide[4 * x + 3];
            for (int c = 2; c >= 0; c--) {
                unsigned sample = image->format == GH_PIXELS_8 ? from_8[narrow[4 * x + c]]
                                  : decode                     ? decoded(wide[4 * x + c])
                                                               : wide[4 * x + c];
                texel = texel << 16 | sample;
                sum[c] += sample;
            }
            row[x] = texel;
        }
    }
    double scale = 65535.0 * (double)gh_image_pixel_count(image);
    texture->mean = gh_vec3((double)sum[0] / scale, (double)sum[1] / scale, (double)sum[2] / scale);
}

/* How much of source texel `from` lies under texel `to` of the halved axis; the weights add up to `from_size`. */
static uint64_t overlap(int from, int from_size, int to, int to_size)
{
    return (uint64_t)(gh_min_int((from + 1) * to_size, (to + 1) * from_size) -
                      gh_max_int(from * to_size, to * from_size));
}

static uint64_t box_filtered(const gh_texture_level *from, const gh_texture_level *to, int x, int y)
{
    uint64_t sum[4] = {0}, texel = 0;
    for (int j = 2 * y; j * to->height < (y + 1) * from->height; j++) {
        for (int i = 2 * x; i * to->width < (x + 1) * from->width; i++) {
            uint64_t weight = overlap(i, from->width, x, to->width) * overlap(j, from->height, y, to->height);
            for (int channel = 0; channel < 4; channel++)
                sum[channel] += weight * channel_of(*gh_texel(from, i, j), channel);
        }
    }
    uint64_t total = (uint64_t)from->width * (uint64_t)from->height;
    for (int channel = 0; channel < 4; channel++)
        texel |= (sum[channel] + total / 2) / total << (16 * channel);
    return texel;
}

/* What box_filtered gives where both sides halve exactly, two channels at a time. */
static uint64_t mean_of_four(const uint64_t *upper, const uint64_t *lower)
{
    const uint64_t pair = 0x0000ffff0000ffff, halves = 0x0000000200000002;
    uint64_t mean = 0;
    for (int shift = 0; shift <= 16; shift += 16) {
        uint64_t sum = (upper[0] >> shift & pair) + (upper[1] >> shift & pair) + (lower[0] >> shift & pair) +
                       (lower[1] >> shift & pair);
        mean |= ((sum + halves) >> 2 & pair) << shift;
    }
    return mean;
}

void gh_texture_halve(const gh_texture_level *from, const gh_texture_level *to)
{
    bool even = from->width % 2 == 0 && from->height % 2 == 0;
    for (int y = 0; y < to->height; y++)
        for (int x = 0; x < to->width; x++)
            *gh_texel(to, x, y) = even ? mean_of_four(gh_texel(from, 2 * x, 2 * y), gh_texel(from, 2 * x, 2 * y + 1))
                                       : box_filtered(from, to, x, y);
}

static void fill_border(const gh_texture_level *level, gh_sampling sampling)
{
    int last_x = level->width - 1, last_y = level->height - 1;
    bool repeat_u = sampling.wrap_u == GH_WRAP_REPEAT, repeat_v = sampling.wrap_v == GH_WRAP_REPEAT;
    for (int y = 0; y <= last_y; y++) {
        *gh_texel(level, -1, y) = *gh_texel(level, repeat_u ? last_x : 0, y);
        *gh_texel(level, last_x + 1, y) = *gh_texel(level, repeat_u ? 0 : last_x, y);
    }
    for (int x = -1; x <= last_x + 1; x++) {
        *gh_texel(level, x, -1) = *gh_texel(level, x, repeat_v ? last_y : 0);
        *gh_texel(level, x, last_y + 1) = *gh_texel(level, x, repeat_v ? 0 : last_y);
    }
}

static gh_variation variation_of(const gh_texture_level *level)
{
    uint64_t first = *gh_texel(level, 0, 0), varying = 0;
    for (int y = 0; y < level->height; y++)
        for (const uint64_t *texel = gh_texel(level, 0, y), *end = texel + level->width; texel < end; texel++)
            varying |= *texel ^ first;
    return !(varying << 16) ? GH_VARIES_IN_ALPHA : !(varying >> 48) ? GH_VARIES_IN_COLOR : GH_VARIES_IN_BOTH;
}

gh_texture *gh_texture_like(gh_arena *arena, const gh_texture *other, int first)
{
    gh_texture *texture = GH_NEW(arena, gh_texture, 1);
    if (!texture)
        return NULL;
    *texture = *other;
    for (gh_texture_level *level = texture->levels + first; level < texture->levels + texture->level_count; level++)
        if (!allocate_level(arena, level, level->width, level->height))
            return NULL;
    return texture;
}

void gh_texture_finish(gh_texture *texture, int first)
{
    for (int level = first; level < texture->level_count; level++)
        fill_border(&texture->levels[level], texture->sampling);
    texture->varies = GH_VARIES_IN_BOTH;
}

/* Given the texels of the first level. False when out of memory. */
static bool make_levels(gh_arena *arena, gh_texture *texture)
{
    texture->level_count = 0;
    for (gh_texture_level *level = texture->levels;; level++) {
        fill_border(level, texture->sampling);
        texture->level_count++;
        if (!gh_has_mips(texture) || (level->width == 1 && level->height == 1))
            return true;
        gh_texture_level *next = level + 1;
        if (!allocate_level(arena, next, gh_max_int(level->width / 2, 1), gh_max_int(level->height / 2, 1)))
            return false;
        gh_texture_halve(level, next);
    }
}

gh_texture *gh_texture_create(gh_arena *arena, const gh_image *image, gh_sampling sampling)
{
    gh_texture *texture = GH_NEW(arena, gh_texture, 1);
    if (!texture || !allocate_level(arena, texture->levels, image->width, image->height))
        return NULL;
    texture->sampling = sampling;
    fill_base(texture, image);
    texture->varies = variation_of(texture->levels);
    return make_levels(arena, texture) ? texture : NULL;
}

gh_texture *gh_texture_resampled(gh_arena *arena, const gh_texture *other, gh_sampling sampling)
{
    const gh_texture_level *from = other->levels;
    gh_texture *texture = GH_NEW(arena, gh_texture, 1);
    if (!texture)
        return NULL;
    *texture = (gh_texture){.view = other->view, .sampling = sampling, .varies = other->varies, .mean = other->mean};
    if (!allocate_level(arena, texture->levels, from->width, from->height))
        return NULL;
    for (int y = 0; y < from->height; y++)
        memcpy(gh_texel(texture->levels, 0, y), gh_texel(from, 0, y), (size_t)from->width * sizeof *from->texels);
    return make_levels(arena, texture) ? texture : NULL;
}

const gh_texture *gh_texture_viewed(gh_arena *arena, const gh_texture *texture, gh_texture_view view)
{
    if (gh_same_uvs(&view, &(gh_texture_view){.uv_set = view.uv_set, .uv_transform = {1, 0, 0, 0, 1, 0}}))
        view = (gh_texture_view){.uv_set = view.uv_set, .gamma = view.gamma};
    view.gamma = view.gamma == 1 ? 0 : view.gamma;
    if (gh_same_uvs(&view, &texture->view) && view.gamma == texture->view.gamma)
        return texture;
    gh_texture *copy = GH_NEW(arena, gh_texture, 1);
    if (!copy)
        return NULL;
    *copy = *texture;
    copy->view = view;
    return copy;
}
