#include "raster/texture.h"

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
    unsigned decoded_8[256];
    for (unsigned i = 0; decode && i < 256; i++)
        decoded_8[i] = decoded(i * 257);
    double sum[4] = {0};
    size_t index = 0;
    for (int y = 0; y < image->height; y++) {
        for (int x = 0; x < image->width; x++) {
            uint64_t texel = 0;
            for (int channel = 0; channel < 4; channel++) {
                unsigned sample = gh_image_sample(image, index++);
                if (decode && channel < 3)
                    sample = image->format == GH_PIXELS_8 ? decoded_8[sample >> 8] : decoded(sample);
                texel |= (uint64_t)sample << (16 * channel);
                sum[channel] += sample;
            }
            *gh_texel(texture->levels, x, y) = texel;
        }
    }
    double scale = 65535.0 * (double)gh_image_pixel_count(image);
    texture->mean = gh_vec3(sum[0] / scale, sum[1] / scale, sum[2] / scale);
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

gh_texture *gh_texture_create(gh_arena *arena, const gh_image *image, gh_sampling sampling)
{
    gh_texture *texture = GH_NEW(arena, gh_texture, 1);
    if (!texture || !allocate_level(arena, texture->levels, image->width, image->height))
        return NULL;
    texture->sampling = sampling;
    fill_base(texture, image);
    for (gh_texture_level *level = texture->levels;; level++) {
        fill_border(level, sampling);
        texture->level_count++;
        if (sampling.filter != GH_FILTER_TRILINEAR || (level->width == 1 && level->height == 1))
            return texture;
        gh_texture_level *next = level + 1;
        if (!allocate_level(arena, next, gh_max_int(level->width / 2, 1), gh_max_int(level->height / 2, 1)))
            return NULL;
        for (int y = 0; y < next->height; y++)
            for (int x = 0; x < next->width; x++)
                *gh_texel(next, x, y) = box_filtered(level, next, x, y);
    }
}
