#include "backends/common/light_textures.h"

#include <string.h>

/* Multiplying by 2^-112 gives a float the exponent's bias of a half float, denormal ones too. */
static uint16_t half_of(float x)
{
    float rebiased = glm_clamp(x, 0, LARGEST_HALF_FLOAT) * 0x1p-112f;
    uint32_t bits;
    memcpy(&bits, &rebiased, sizeof bits);
    return (uint16_t)((bits + 0x1000) >> 13);
}

/* It takes over the image, which is NULL after an error. */
static gh_image *in_half_floats(gh_image *floats, float scale, gh_error *err)
{
    gh_image *halves =
        floats ? gh_image_create(gh_image_width(floats), gh_image_height(floats), GH_PIXELS_16, err) : NULL;
    if (!halves)
        fail_with(err);
    const float *from = gh_image_pixels(floats);
    uint16_t *to = gh_image_pixels(halves);
    for (size_t i = 0; i < 4 * (size_t)gh_image_width(floats) * (size_t)gh_image_height(floats); i++)
        to[i] = half_of(from[i] * scale);
    gh_image_free(floats);
    return halves;
}

static texture blank(int side, int level_count, bool cube)
{
    return (texture){.info = {.width = side,
                              .height = side,
                              .level_count = level_count,
                              .wrap_u = GH_WRAP_CLAMP,
                              .wrap_v = GH_WRAP_CLAMP},
                     .half_floats = true,
                     .cube = cube};
}

/* A map may be in any unit, so its strength goes into its texels, where half floats can then hold it. */
static void add_cube(plan *self, const gh_frame *frame, gh_cube_use use)
{
    gh_error err;
    const gh_cube_info *given = gh_frame_cube(frame, use);
    texture *cube = &self->light_textures[use];
    *cube = blank(given ? given->size : 1, given ? given->level_count : 1, true);
    if (!given) {
        cube->levels[0] = in_half_floats(gh_image_create(1, CUBE_FACES, GH_PIXELS_FLOAT, &err), 0, &err);
        return;
    }
    gh_cube_info *info = &self->cubes[use];
    *info = *given;
    float strength = glm_max(glm_vec3_max(info->color), 1e-20f);
    glm_vec3_divs(info->color, strength, info->color);
    for (int level = 0; level < info->level_count; level++)
        cube->levels[level] = in_half_floats(gh_frame_cube_image(frame, use, level, &err), strength, &err);
}

void add_light_textures(plan *self, const gh_frame *frame)
{
    add_cube(self, frame, GH_CUBE_ENVIRONMENT);
    add_cube(self, frame, GH_CUBE_SKYBOX);
    bool has_pbr = false;
    for (size_t i = 0; gh_frame_feature(frame, i); i++)
        has_pbr |= strcmp(gh_frame_feature(frame, i), "pbr") == 0;
    gh_error err;
    gh_image *table =
        in_half_floats(has_pbr ? gh_reflectance_image(&err) : gh_image_create(1, 1, GH_PIXELS_FLOAT, &err), 1, &err);
    self->light_textures[REFLECTANCE_TABLE] = blank(gh_image_width(table), 1, false);
    self->light_textures[REFLECTANCE_TABLE].levels[0] = table;
}
