/* Making and looking at images. */
#include "tests/support/support.h"

static void release_image(void *image)
{
    gh_image_free(image);
}

gh_image *keep_image(gh_image *image)
{
    return keep(image, release_image);
}

int channel_at(const gh_image *image, int x, int y, int channel)
{
    assert_true(x >= 0 && y >= 0 && x < image->width && y < image->height);
    return ((const uint8_t *)gh_image_at(image, x, y))[channel];
}

void check_color(const gh_image *image, int x, int y, const double rgb[3], const char *file, int line)
{
    for (int c = 0; c < 3; c++)
        if (fabs(channel_at(image, x, y, c) - 255 * rgb[c]) > 0.53)
            check_near(channel_at(image, x, y, c), 255 * rgb[c], 0.53, text_of("channel %d of (%d, %d)", c, x, y), file,
                       line);
}

bool same_image(const gh_image *a, const gh_image *b)
{
    return a->width == b->width && a->height == b->height && a->format == b->format &&
           memcmp(a->pixels, b->pixels, gh_image_pixel_count(a) * gh_image_pixel_size(a)) == 0;
}

void fill_box(gh_image *image, int x, int y, int width, int height, uint32_t color)
{
    const uint8_t rgba[4] = {(uint8_t)(color >> 24), (uint8_t)(color >> 16), (uint8_t)(color >> 8), (uint8_t)color};
    for (int j = y; j < gh_min_int(y + height, image->height); j++)
        for (int i = x; i < gh_min_int(x + width, image->width); i++)
            memcpy(gh_image_at(image, i, j), rgba, 4);
}

gh_image *plain_image(int width, int height, uint32_t color)
{
    gh_image *image = keep_image(gh_image_create(width, height, GH_PIXELS_8, NULL));
    fill_box(image, 0, 0, width, height, color);
    return image;
}

gh_image *copy_of(const gh_image *image)
{
    gh_image *copy = keep_image(gh_image_create(image->width, image->height, image->format, NULL));
    memcpy(copy->pixels, image->pixels, gh_image_pixel_count(image) * gh_image_pixel_size(image));
    return copy;
}

gh_image *busy_image(int width, int height, uint32_t seed)
{
    gh_image *image = plain_image(width, height, 0);
    for (int y = 0; y < height; y++)
        for (int x = 0; x < width; x++)
            fill_box(image, x, y, 1, 1,
                     (uint32_t)(40 + 150 * x / width) << 24 | (uint32_t)(60 + 120 * y / height) << 16 | 0x30ff);
    for (int i = 0; i < 40; i++) {
        int x = (int)(gh_random(&seed) * width), y = (int)(gh_random(&seed) * height),
            side = 2 + (int)(gh_random(&seed) * width / 8);
        fill_box(image, x, y, side, side, ((seed & 0x7f7f7f00) + 0x30303000) | 0xff);
    }
    return image;
}

void save(const gh_image *image, const char *path)
{
    assert_true(gh_image_save(image, path, NULL));
}

gh_image *load_image(const char *path)
{
    gh_error err;
    gh_image *image = gh_image_load(path, &err);
    if (!image)
        fail_msg("%s: %s", err.file, err.message);
    return keep_image(image);
}
