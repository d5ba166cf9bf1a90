#include "backends/faults/settings.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

const option setting_options[] = {
    {"anisotropy", "N", "filter textures anisotropically, to a degree of up to 16"},
    {"target", "FORMAT", "for a linear frame: half, srgb8, rgb10a2 or r11g11b10"},
    {"short-depth", NULL, "a depth buffer of 16 bits"},
    {"centroid", NULL, "centroid interpolation"},
    {"mediump", "shading|all", "half precision in the fragment shader, without or with its inputs"},
    {"textures", "DIR", "take each level from DIR/<texture>-<level>.png, and first write any that is missing"},
    {"sample-at", "X,Y", "put a pixel's one sample there, in sixteenths from its top left corner"},
    {0}};

/* The index of an option's value, or 0 without it. */
static int choice_of(const arguments *args, const char *name, const char *const *choices)
{
    const char *value = option_value(args, name);
    for (int i = 0; value && choices[i]; i++)
        if (strcmp(value, choices[i]) == 0)
            return i;
    if (value)
        fail("--%s: is \"%s\"; --help has the choices", name, value);
    return 0;
}

/* A level goes through a file, so that any encoder or mip generator can change it between two runs. */
static void exchange_level(const char *folder, size_t number, int level, gh_image **image)
{
    char path[4096];
    if (snprintf(path, sizeof path, "%s/%zu-%d.png", folder, number, level) >= (int)sizeof path)
        fail("%s: the path is too long", folder);
    gh_error err;
    FILE *there = fopen(path, "rb");
    if (there)
        fclose(there);
    else if (!gh_image_save(*image, path, &err))
        fail_with(&err);
    gh_image *loaded = gh_image_load(path, &err);
    if (!loaded)
        fail_with(&err);
    if (gh_image_width(loaded) != gh_image_width(*image) || gh_image_height(loaded) != gh_image_height(*image) ||
        gh_image_format(loaded) != GH_PIXELS_8)
        fail("%s: expected %dx%d pixels of 8 bits", path, gh_image_width(*image), gh_image_height(*image));
    gh_image_free(*image);
    *image = loaded;
}

/* Software drivers have only 1 and 4 samples. The mean of such pictures is a picture with any others. */
static void move_sample(const char *place, plan *source)
{
    char *end;
    float x = strtof(place, &end), y = *end == ',' ? strtof(end + 1, &end) : -1;
    if (*end || !(x >= 0 && x <= 16 && y >= 0 && y <= 16))
        fail("--sample-at: is \"%s\"; expected X,Y from 0 to 16", place);
    EACH (projection, source->projections) {
        projection->raw[2][0] += (x - 8) / 8 / (float)source->info.width;
        projection->raw[2][1] -= (y - 8) / 8 / (float)source->info.height;
    }
}

void apply_settings(const arguments *args, plan *source)
{
    int anisotropy = 0;
    if (!option_number(args, "anisotropy", 1, 16, &anisotropy))
        _Exit(EXIT_BAD_INPUT);
    const char *folder = option_value(args, "textures");
    EACH (each, source->textures) {
        size_t number = (size_t)(each - source->textures.items);
        each->anisotropy = each->info.filters.mag == GH_TEXEL_LINEAR ? (float)anisotropy : 0;
        for (int level = 0; folder && number != source->weathering.texture && level < each->info.level_count; level++)
            exchange_level(folder, number, level, &each->levels[level]);
    }
    source->formats = (target_formats){
        .color = (unsigned)choice_of(args, "target", (const char *[]){"half", "srgb8", "rgb10a2", "r11g11b10", NULL}),
        .short_depth = option_value(args, "short-depth")};
    if (option_value(args, "sample-at"))
        move_sample(option_value(args, "sample-at"), source);
}

shader_settings shader_settings_of(const arguments *args)
{
    int mediump = choice_of(args, "mediump", (const char *[]){"none", "shading", "all", NULL});
    return (shader_settings){
        .centroid = option_value(args, "centroid"), .half_shading = mediump >= 1, .half_inputs = mediump == 2};
}
