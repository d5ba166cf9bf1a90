/* A program's own pixels into an image. */
#include "image/image.h"

#include "base/maths.h"

#include <string.h>

static float from_half(uint16_t bits)
{
    int exponent = bits >> 10 & 31, fraction = bits & 1023;
    float size = exponent == 31 ? (fraction ? NAN : INFINITY)
                                : ldexpf((float)(exponent ? fraction + 1024 : fraction), gh_max_int(exponent, 1) - 25);
    return bits >> 15 ? -size : size;
}

static size_t sample_size(const gh_image_desc *desc)
{
    return desc->format == GH_PIXELS_FLOAT && desc->half ? 2 : (size_t)1 << desc->format;
}

/* `from` is NULL for the alpha that three channels lack. Rows need not be aligned, so samples are read by bytes. */
static void copy_sample(const gh_image_desc *desc, const uint8_t *from, gh_image *image, size_t index)
{
    uint16_t word = 65535;
    float value = 1;
    if (from && sample_size(desc) == 1)
        word = (uint16_t)(*from * 257);
    else if (from && sample_size(desc) == 2)
        memcpy(&word, from, sizeof word);
    else if (from)
        memcpy(&value, from, sizeof value);
    if (desc->format != GH_PIXELS_FLOAT) {
        gh_image_set_sample(image, index, word);
        return;
    }
    value = from && desc->half ? from_half(word) : value;
    if (desc->displayed)
        gh_image_set_sample(image, index, value > 0 ? (unsigned)(gh_min(value, 1) * 65535 + 0.5) : 0);
    else
        ((float *)image->pixels)[index] = value;
}

static bool check_desc(const gh_image_desc *desc, size_t channels, gh_error *err)
{
    if (!desc->pixels)
        return gh_fail(err, "the image has no pixels");
    if ((unsigned)desc->format > GH_PIXELS_FLOAT)
        return gh_fail(err, "the image's format is %d; expected a gh_pixel_format", (int)desc->format);
    if (channels != 3 && channels != 4)
        return gh_fail(err, "the image has %d channels; expected 3 or 4", desc->channels);
    size_t row = (size_t)gh_max_int(desc->width, 0) * channels * sample_size(desc);
    if (desc->row_pitch && desc->row_pitch < row)
        return gh_fail(err, "the image's row pitch is %zu bytes, but a row takes %zu", desc->row_pitch, row);
    return true;
}

gh_image *gh_image_copy(const gh_image_desc *desc, gh_error *err)
{
    size_t channels = desc->channels ? (size_t)desc->channels : 4;
    if (!check_desc(desc, channels, err))
        return NULL;
    bool displayed = desc->format == GH_PIXELS_FLOAT && desc->displayed;
    gh_image *image = gh_image_allocate(desc->width, desc->height, displayed ? GH_PIXELS_16 : desc->format, err);
    size_t width = (size_t)desc->width, size = sample_size(desc), index = 0;
    size_t pitch = desc->row_pitch ? desc->row_pitch : width * channels * size;
    for (int y = 0; image && y < desc->height; y++) {
        const uint8_t *pixel =
            (const uint8_t *)desc->pixels + pitch * (size_t)(desc->bottom_up ? desc->height - 1 - y : y);
        for (size_t x = 0; x < width; x++, pixel += channels * size)
            for (size_t c = 0; c < 4; c++)
                copy_sample(desc, c < channels ? pixel + size * (desc->bgr && c < 3 ? 2 - c : c) : NULL, image,
                            index++);
    }
    return image;
}
