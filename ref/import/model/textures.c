/* Textures and environment maps from the images that scenes and models name. */
#include "ref/import/model/assets.h"

#include "image/image_load.h"
#include "ref/import/model/limits.h"

#include <stdio.h>

static gh_image *decode(gh_assets *assets, gh_image_source source, gh_error *err)
{
    gh_arena scratch = {0};
    gh_image *image = NULL;
    if (source.bytes.data || gh_asset_read(assets, &scratch, source.path, &source.bytes, err)) {
        image = gh_image_decode(source.bytes, err);
        if (!image && err->code != GH_ERROR_MEMORY)
            snprintf(err->file, sizeof err->file, "%s", source.path);
    }
    gh_arena_free(&scratch);
    return image;
}

static gh_image *load(gh_assets *assets, gh_image_source source, gh_error *err)
{
    gh_image *image = decode(assets, source, err);
    if (image && image->format == GH_PIXELS_FLOAT) {
        gh_image_free(image);
        gh_fail_in(err, source.path, "holds floating-point pixels; expected a texture of 8 or 16 bits");
        return NULL;
    }
    return image;
}

/* The first sample of the pixel of `from` that lies under a pixel of `to`. */
static size_t sample_under(const gh_image *from, const gh_image *to, size_t pixel)
{
    size_t x = pixel % (size_t)to->width * (size_t)from->width / (size_t)to->width;
    size_t y = pixel / (size_t)to->width * (size_t)from->height / (size_t)to->height;
    return 4 * (y * (size_t)from->width + x);
}

/* As large as the larger of the two. `color` may be NULL for white. */
static gh_image *with_mask(const gh_image *color, const gh_image *mask, gh_error *err)
{
    const gh_image *larger = color && gh_image_pixel_count(color) > gh_image_pixel_count(mask) ? color : mask;
    gh_image *both = gh_image_allocate(larger->width, larger->height, GH_PIXELS_16, err);
    size_t channel = gh_image_is_opaque(mask) ? 0 : 3;
    for (size_t pixel = 0; both && pixel < gh_image_pixel_count(both); pixel++) {
        for (size_t c = 0; c < 3; c++)
            gh_image_set_sample(both, 4 * pixel + c,
                                color ? gh_image_sample(color, sample_under(color, both, pixel) + c) : 65535);
        gh_image_set_sample(both, 4 * pixel + 3, gh_image_sample(mask, sample_under(mask, both, pixel) + channel));
    }
    return both;
}

static gh_image *image_for(gh_assets *assets, const gh_texture_recipe *recipe, gh_error *err)
{
    gh_image *image = recipe->color.path ? load(assets, recipe->color, err) : NULL;
    if (recipe->alpha.path && (image || !recipe->color.path)) {
        gh_image *color = image, *mask = load(assets, recipe->alpha, err);
        image = mask ? with_mask(color, mask, err) : NULL;
        gh_image_free(color);
        gh_image_free(mask);
    }
    for (size_t i = 3; image && recipe->alpha_step > 0 && i < 4 * gh_image_pixel_count(image); i += 4)
        gh_image_set_sample(image, i, gh_image_sample(image, i) >= 65535.0 * recipe->alpha_step ? 65535 : 0);
    return image;
}

static const gh_texture *create(gh_assets *assets, const gh_texture_recipe *recipe, gh_error *err)
{
    gh_image *image = image_for(assets, recipe, err);
    if (!image)
        return NULL;
    const gh_texture *texture = NULL;
    if ((assets->texels += gh_image_pixel_count(image)) > GH_MOST_TEXELS)
        gh_fail(err, "takes the scene past the limit of %d texels in all its textures", GH_MOST_TEXELS);
    else if (!(texture = gh_texture_create(assets->arena, image, recipe->sampling)))
        gh_fail_memory(err);
    gh_image_free(image);
    return texture;
}

/* Equal views are one texture, so that draws with them can be joined. */
static const gh_texture *viewed(gh_assets *assets, gh_arena *scratch, const gh_texture *plain, gh_texture_view view)
{
    const float *m = view.uv_transform;
    const char *key = gh_arena_format(scratch, "%p %d %a %a %a %a %a %a %a", (const void *)plain, view.uv_set, m[0],
                                      m[1], m[2], m[3], m[4], m[5], view.gamma);
    const gh_texture *texture = gh_table_find(assets->textures, key);
    if (!texture && (texture = gh_texture_viewed(assets->arena, plain, view)))
        gh_table_add(assets->arena, assets->textures, key, texture);
    return texture;
}

const gh_texture *gh_asset_texture(gh_assets *assets, gh_texture_recipe recipe, gh_error *err)
{
    gh_arena scratch = {0};
    recipe.sampling.decode_srgb = assets->linear && !recipe.is_data;
    gh_filters filter = recipe.sampling.filter;
    const char *key = gh_arena_format(
        &scratch, "%d%d%d%d%d%d %a %s\n%s", recipe.sampling.decode_srgb, (int)filter.mag, (int)filter.min,
        (int)filter.mip, (int)recipe.sampling.wrap_u, (int)recipe.sampling.wrap_v, recipe.alpha_step,
        recipe.color.path ? recipe.color.path : "", recipe.alpha.path ? recipe.alpha.path : "");
    const gh_texture *texture = gh_table_find(assets->textures, key);
    if (!texture && (texture = create(assets, &recipe, err)))
        gh_table_add(assets->arena, assets->textures, key, texture);
    if (texture && !(texture = viewed(assets, &scratch, texture, recipe.view)))
        gh_fail_memory(err);
    gh_arena_free(&scratch);
    return texture;
}

/* Takes over the face, and puts it under the others. */
static bool add_face(gh_image **strip, gh_image *face, size_t number, const char *path, gh_error *err)
{
    bool fits = face->width == face->height &&
                (!*strip || (face->width == (*strip)->width && face->format == (*strip)->format));
    if (!fits)
        gh_fail_in(err, path, "is %dx%d; a cube's faces must be square, and alike in size and format", face->width,
                   face->height);
    if (fits && !*strip)
        *strip = gh_image_allocate(face->width, GH_CUBE_FACES * face->width, face->format, err);
    if (fits && *strip)
        memcpy(gh_image_at(*strip, 0, (int)number * face->height), face->pixels,
               gh_image_pixel_count(face) * gh_image_pixel_size(face));
    gh_image_free(face);
    return fits && *strip;
}

static gh_image *load_faces(gh_assets *assets, const char *const *paths, gh_error *err)
{
    gh_image *strip = NULL;
    for (size_t i = 0; i < GH_CUBE_FACES; i++) {
        gh_image *face = decode(assets, (gh_image_source){.path = paths[i]}, err);
        if (!face || !add_face(&strip, face, i, paths[i], err)) {
            gh_image_free(strip);
            return NULL;
        }
    }
    return strip;
}

const gh_environment_map *gh_asset_environment_map(gh_assets *assets, const char *const *paths, size_t count,
                                                   gh_map_options options, gh_error *err)
{
    gh_image *image =
        count == 1 ? decode(assets, (gh_image_source){.path = *paths}, err) : load_faces(assets, paths, err);
    const gh_environment_map *map = image ? gh_environment_map_create(assets->arena, image, options, err) : NULL;
    if (image && !map && err->code != GH_ERROR_MEMORY)
        snprintf(err->file, sizeof err->file, "%s", *paths);
    gh_image_free(image);
    return map;
}

const gh_texture *gh_white_texture(gh_assets *assets)
{
    uint8_t pixel[4] = {255, 255, 255, 255};
    if (!assets->white)
        assets->white = gh_texture_create(assets->arena, &(gh_image){.width = 1, .height = 1, .pixels = pixel},
                                          (gh_sampling){.filter = gh_filters_of(GH_FILTER_NEAREST)});
    return assets->white;
}
