#include "ref/frame/atlas.h"

#include <string.h>

enum { ROW_TEXELS = 2048 };

_Static_assert(sizeof(gh_weathering_numbers) == sizeof((gh_weathering_info){0}.numbers) &&
                   GH_MAPS == GH_COUNT((gh_weathering_info){0}.maps),
               "the public block is the inner one");

const gh_texture *gh_pack_weathering(gh_arena *arena, const gh_weathering *weathering, gh_weathering_info *info)
{
    memcpy(info->numbers, &weathering->numbers, sizeof info->numbers);
    int count = 0, widest = 0;
    for (int k = 0; k < GH_MAPS; k++) {
        const gh_map *map = &weathering->maps[k];
        memcpy(info->maps[k], (int32_t[4]){count, map->width, map->height}, sizeof info->maps[k]);
        count += map->width * map->height;
        widest = gh_max_int(widest, map->width);
    }
    /* A look-up on a map's last row also fetches the one after, with no weight. */
    gh_image *image = gh_image_create(2 * ROW_TEXELS, (count + widest + 1) / ROW_TEXELS + 1, GH_PIXELS_8, NULL);
    arena->exhausted |= !image;
    if (!image)
        return NULL;
    uint8_t *out = gh_image_at(image, 0, 0);
    for (const gh_map *map = weathering->maps; map < weathering->maps + GH_MAPS; map++) {
        for (int at = 0; at < map->width * map->height; at++, out += 8) {
            for (int c = 0; c < 4; c++) {
                out[c] = (uint8_t)(map->texels[at] >> (16 * c + 8));
                out[4 + c] = (uint8_t)(map->texels[at] >> 16 * c);
            }
        }
    }
    const gh_texture *atlas = gh_texture_create(
        arena, image,
        (gh_sampling){.filter = gh_filters_of(GH_FILTER_NEAREST), .wrap_u = GH_WRAP_CLAMP, .wrap_v = GH_WRAP_CLAMP});
    gh_image_free(image);
    return atlas;
}

const char *gh_unpack_weathering(gh_arena *arena, const gh_weathering_info *info, const gh_texture *atlas,
                                 gh_weathering *out)
{
    const uint64_t high_bytes = 0xff00ff00ff00ff00u;
    if (atlas->levels->width != 2 * ROW_TEXELS || atlas->sampling.decode_srgb)
        return "its texture must be 4096 pixels wide, and not sRGB";
    *out = (gh_weathering){.mirrors_drawn = true};
    memcpy(&out->numbers, info->numbers, sizeof info->numbers);
    for (int k = 0; k < GH_MAPS; k++) {
        int64_t first = info->maps[k][0], count = (int64_t)info->maps[k][1] * info->maps[k][2];
        if (first + count > (int64_t)ROW_TEXELS * atlas->levels->height)
            return "a map runs past the end of its texture";
        if (!count || !gh_map_allocate(arena, &out->maps[k], info->maps[k][1], info->maps[k][2]))
            continue;
        for (int64_t at = first; at < first + count; at++) {
            const uint64_t *pair = gh_texel(atlas->levels, (int)(at % ROW_TEXELS * 2), (int)(at / ROW_TEXELS));
            out->maps[k].texels[at - first] = (pair[0] & high_bytes) | (pair[1] & ~high_bytes);
        }
    }
    bool paired = !out->maps[GH_MAP_PATTERN].texels == !out->maps[GH_MAP_DETAIL].texels;
    for (int k = GH_MAP_MIRRORS; k < GH_MAPS; k += 2)
        paired &= !out->maps[k].texels == !out->maps[k + 1].texels;
    if (!paired)
        return "the two tiles, and each mirror's two pictures, must come together";
    if (out->maps[GH_MAP_AIR].texels && out->numbers.air_rows * GH_AIR_SLICES != (float)out->maps[GH_MAP_AIR].height)
        return "the air's map must be 32 slices high";
    return NULL;
}
