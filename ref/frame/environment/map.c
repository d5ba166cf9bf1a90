/* Environment maps to and from images. */
#include "ref/frame/environment/map.h"

static uint64_t *texel_of(const gh_environment_map *map, int x, int y)
{
    if (map->panorama)
        return map->panorama + (size_t)(y + 1) * (size_t)(map->width + 2) + (size_t)(x + 1);
    return gh_cube_texel(&map->faces, y / map->width, x, y % map->width);
}

static float light_of(double sample, bool srgb)
{
    return (float)(srgb ? gh_srgb_decode(sample) : sample);
}

static void pack_image(const gh_environment_map *map, const gh_image *image)
{
    float from_8[256];
    for (int i = 0; i < 256 && image->format == GH_PIXELS_8; i++)
        from_8[i] = light_of(i / 255.0, map->options.srgb);
    for (int y = 0; y < image->height; y++) {
        uint64_t *row = texel_of(map, 0, y);
        for (int x = 0; x < image->width; x++) {
            const void *pixel = gh_image_at(image, x, y);
            vec3s light;
            for (int c = 0; c < 3; c++)
                light.raw[c] = image->format == GH_PIXELS_FLOAT ? ((const float *)pixel)[c]
                               : image->format == GH_PIXELS_8
                                   ? from_8[((const uint8_t *)pixel)[c]]
                                   : light_of(((const uint16_t *)pixel)[c] / 65535.0, map->options.srgb);
            row[x] = gh_pack_light(light);
        }
    }
}

/* A panorama goes round, and stops at the poles. */
static void fill_border(const gh_environment_map *map)
{
    for (int y = 0; y < map->height; y++) {
        *texel_of(map, -1, y) = *texel_of(map, map->width - 1, y);
        *texel_of(map, map->width, y) = *texel_of(map, 0, y);
    }
    for (int x = -1; x <= map->width; x++) {
        *texel_of(map, x, -1) = *texel_of(map, x, 0);
        *texel_of(map, x, map->height) = *texel_of(map, x, map->height - 1);
    }
}

static bool allocate(gh_arena *arena, gh_environment_map *map, bool is_cube)
{
    map->slots = gh_arena_alloc(arena, GH_ENGINES + 1, sizeof *map->slots);
    for (int engine = 0; engine <= GH_ENGINES && map->slots; engine++)
        for (int kind = 0; kind < GH_CUBE_KINDS; kind++)
            map->slots[engine][kind].memory = gh_arena_nested(arena);
    if (is_cube)
        gh_cube_level_allocate(arena, map->width, &map->faces);
    else
        map->panorama = GH_NEW(arena, uint64_t, (size_t)(map->width + 2) * (size_t)(map->height + 2));
    return !arena->exhausted;
}

const gh_environment_map *gh_environment_map_create(gh_arena *arena, const gh_image *image, gh_map_options options,
                                                    gh_error *err)
{
    bool is_cube = image->height == GH_CUBE_FACES * image->width;
    if (!is_cube && image->width < image->height) {
        gh_fail(err, "is %dx%d; expected a panorama, or six square faces one under another", image->width,
                image->height);
        return NULL;
    }
    gh_environment_map *map = GH_NEW(arena, gh_environment_map, 1);
    if (map)
        *map = (gh_environment_map){
            .options = options, .format = image->format, .width = image->width, .height = image->height};
    if (!map || !allocate(arena, map, is_cube)) {
        gh_fail_memory(err);
        return NULL;
    }
    pack_image(map, image);
    if (is_cube)
        gh_cube_fill_borders(&map->faces);
    else
        fill_border(map);
    return map;
}

gh_image *gh_environment_map_image(const gh_environment_map *map, gh_error *err)
{
    gh_image *image = gh_image_allocate(map->width, map->height, map->format, err);
    for (size_t pixel = 0; image && pixel < gh_image_pixel_count(image); pixel++) {
        uint64_t texel = *texel_of(map, (int)(pixel % (size_t)map->width), (int)(pixel / (size_t)map->width));
        vec4s light = glms_vec4(gh_unpack_light(texel), 1);
        for (size_t c = 0; c < 4; c++) {
            if (map->format == GH_PIXELS_FLOAT) {
                ((float *)image->pixels)[4 * pixel + c] = light.raw[c];
                continue;
            }
            double sample = map->options.srgb ? gh_srgb_encode(light.raw[c]) : light.raw[c];
            gh_image_set_sample(image, 4 * pixel + c, (unsigned)(sample * 65535 + 0.5));
        }
    }
    return image;
}

gh_image *gh_cube_level_image(const gh_cube_level *level, gh_error *err)
{
    gh_environment_map map = {
        .format = GH_PIXELS_FLOAT, .width = level->size, .height = GH_CUBE_FACES * level->size, .faces = *level};
    return gh_environment_map_image(&map, err);
}
