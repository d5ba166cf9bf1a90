/* A texture's level as an image again. Making a texture of the first level's 16-bit image gives the same texels. */
#include "ref/frame/description.h"

#include "base/float_mode.h"

enum { TEXEL_VALUES = 65536, STEP_8 = 257 };

static int decoded(int sample)
{
    return (int)(gh_srgb_decode(sample / 65535.0) * 65535 + 0.5);
}

/* The multiple of `step` that decodes most nearly to the value. */
static int encoded(int value, int step)
{
    int low = 0, high = (TEXEL_VALUES - 1) / step;
    while (high - low > 1) {
        int middle = (low + high) / 2;
        *(decoded(middle * step) < value ? &low : &high) = middle;
    }
    return step * (value - decoded(low * step) <= decoded(high * step) - value ? low : high);
}

/* Many 16-bit samples decode alike; one that 8 bits can hold is preferred, so that an 8-bit source shows as such. */
static int sample_for(int value, gh_pixel_format format)
{
    int coarse = encoded(value, STEP_8);
    return format == GH_PIXELS_8 || decoded(coarse) == value ? coarse : encoded(value, 1);
}

/* `known` remembers each value's sample, plus 1. */
static void fill(const gh_texture_level *level, bool srgb, int *known, gh_image *image)
{
    size_t index = 0;
    for (int y = 0; y < level->height; y++) {
        for (int x = 0; x < level->width; x++) {
            for (int channel = 0; channel < 4; channel++, index++) {
                int sample = (int)(*gh_texel(level, x, y) >> (16 * channel) & 0xffff);
                if (srgb && channel < 3) {
                    if (!known[sample])
                        known[sample] = sample_for(sample, image->format) + 1;
                    sample = known[sample] - 1;
                }
                gh_image_set_sample(image, index, (unsigned)sample);
            }
        }
    }
}

gh_image *gh_frame_texture_image(const gh_frame *frame, size_t texture, int level, gh_pixel_format format,
                                 gh_error *err)
{
    const gh_texture_info *info = gh_frame_texture_at(frame, texture);
    if (!info || level < 0 || level >= info->level_count || format == GH_PIXELS_FLOAT) {
        gh_fail(err, "the frame has no texture %zu with a level %d in that pixel format", texture, level);
        return NULL;
    }
    const gh_texture_level *source = &frame->description->texture_sources.items[texture]->levels[level];
    gh_arena arena = {0};
    int *known = GH_NEW(&arena, int, info->srgb ? TEXEL_VALUES : 1);
    gh_image *image = known ? gh_image_allocate(source->width, source->height, format, err) : NULL;
    if (!known)
        gh_fail_memory(err);
    fenv_t callers = gh_float_mode_enter();
    if (image)
        fill(source, info->srgb, known, image);
    gh_float_mode_leave(&callers);
    gh_arena_free(&arena);
    return image;
}
