/* Faults in the finished image, effects that no cause describes, and looks. */
#include "backends/faults/fault.h"

#include <stdlib.h>
#include <string.h>

typedef struct {
    const uint8_t *pixels;
    int width, height;
    float strength;
} original;

static float at(const original *from, int x, int y, int channel)
{
    x = x < 0 ? 0 : x < from->width ? x : from->width - 1;
    y = y < 0 ? 0 : y < from->height ? y : from->height - 1;
    return from->pixels[((size_t)y * (size_t)from->width + (size_t)x) * 4 + (size_t)channel];
}

static void filter(gh_image *image, float strength, float (*value)(const original *, int x, int y, int channel))
{
    int width = gh_image_width(image), height = gh_image_height(image);
    size_t size = (size_t)width * (size_t)height * 4;
    uint8_t *pixel = gh_image_pixels(image), *copy = memcpy(allocate(size, 1), pixel, size);
    const original from = {copy, width, height, strength};
    for (int y = 0; y < height; y++)
        for (int x = 0; x < width; x++, pixel += 4)
            for (int channel = 0; channel < 3; channel++)
                pixel[channel] = (uint8_t)lrintf(glm_clamp(value(&from, x, y, channel), 0, 255));
    free(copy);
}

/* Defines `name` as a fault that gives each sample the value of an expression of `from`, `x`, `y` and `channel`. */
#define FILTER(name, ...)                                                      \
    static float name##_value(const original *from, int x, int y, int channel) \
    {                                                                          \
        return __VA_ARGS__;                                                    \
    }                                                                          \
    static void name(gh_image *image, float strength)                          \
    {                                                                          \
        filter(image, strength, name##_value);                                 \
    }

#define HERE at(from, x, y, channel)
#define TOWARDS(value) glm_lerp(HERE, value, from->strength)

static float encoded(float level)
{
    float x = level / 255;
    return 255 * (x <= 0.0031308f ? 12.92f * x : 1.055f * powf(x, 1 / 2.4f) - 0.055f);
}

static float decoded(float level)
{
    float x = level / 255;
    return 255 * (x <= 0.04045f ? x / 12.92f : powf((x + 0.055f) / 1.055f, 2.4f));
}

/* 0 in the middle, and 1 in the corners. */
static float off_centre(const original *from, int x, int y)
{
    float across = (float)x / (float)from->width - 0.5f, down = (float)y / (float)from->height - 0.5f;
    return 2 * (across * across + down * down);
}

static float glare(const original *from, int x, int y, int channel)
{
    float sum = 0;
    for (int j = -2; j <= 2; j++)
        for (int i = -2; i <= 2; i++)
            sum += glm_max(at(from, x + 3 * i, y + 3 * j, channel) - 128, 0);
    return sum / 25;
}

static float grey(const original *from, int x, int y)
{
    return 0.2126f * at(from, x, y, 0) + 0.7152f * at(from, x, y, 1) + 0.0722f * at(from, x, y, 2);
}

static float banded(float level, float step)
{
    return floorf(level / step + 0.5f) * step;
}

static bool in_panel(const original *from, int x, int y)
{
    return x >= 12 && x < 12 + from->width / 5 && y >= 10 && y < 10 + from->height / 8;
}

FILTER(upside_down, at(from, x, from->height - 1 - y, channel))
FILTER(mirrored, at(from, from->width - 1 - x, y, channel))
FILTER(bgr, at(from, x, y, 2 - channel))
FILTER(encoded_twice, TOWARDS(encoded(HERE)))
FILTER(not_encoded, TOWARDS(decoded(HERE)))
FILTER(display_gamma, 255 * powf(HERE / 255, 1 + from->strength * (2.2f / 1.8f - 1)))
FILTER(vignette, HERE *(1 - 0.7f * from->strength * off_centre(from, x, y)))
FILTER(bloom, HERE + 2 * from->strength * glare(from, x, y, channel))
FILTER(ghost, glm_lerp(HERE, at(from, x + 23, y + 9, channel), 0.4f * from->strength))
FILTER(desaturated, glm_lerp(HERE, grey(from, x, y), 0.7f * from->strength))
FILTER(banding, banded(HERE, 1 + 31 * from->strength))
FILTER(overlay, in_panel(from, x, y) ? TOWARDS(channel == 1 ? 220.0f : 30.0f) : HERE)
FILTER(stale_tiles, (x / 32 + 3 * (y / 32)) % 11 == 4 ? TOWARDS(at(from, x % 32, y % 32, channel)) : HERE)
FILTER(shoulder, 1.3f * HERE / (1 + 0.3f * HERE / 255))

static void another_curve(const victim *self)
{
    gh_frame_info *info = &self->plan->info;
    info->curve = info->curve == GH_TONE_REINHARD ? GH_TONE_ACES : GH_TONE_REINHARD;
}

const fault image_faults[] = {
    {"upside-down", "flipped", "rows are read back from the bottom", .in_image = upside_down, .one_size = true},
    {"mirrored", "flipped", "the image is mirrored", .in_image = mirrored, .one_size = true},
    {"bgr", "channels", "red and blue are swapped", .in_image = bgr, .one_size = true},
    {"srgb-twice", "gamma", "the image is encoded as sRGB twice", .in_image = encoded_twice},
    {"srgb-missing", "gamma", "the image is left in linear light", .in_image = not_encoded},
    {"display-gamma", "gamma", "the image is converted from gamma 2.2 to 1.8", .in_image = display_gamma},
    {"vignette", "unknown", "the corners are darkened", .in_image = vignette},
    {"bloom", "unknown", "bright things glare", .in_image = bloom},
    {"ghost", "unknown", "an earlier frame shows through", .in_image = ghost},
    {"desaturated", "unknown", "a colour grade removes saturation", .in_image = desaturated},
    {"banding", "unknown", "a buffer has 3 bits to a channel", .in_image = banding},
    {"overlay", "unknown", "a debugging panel is left on", .in_image = overlay},
    {"stale-tiles", "unknown", "some tiles hold another tile's pixels", .in_image = stale_tiles},
    {"rim-light", "unknown", "surfaces glow at grazing angles",
     .in_shader = {"albedo * light",
                   "albedo * light + 0.3 * STRENGTH * pow(saturate(1.0 + dot(n, normalize(position))), "
                   "3.0) * vec3(0.4, 1.0, 0.6)"}},
    {"cloud-shadows", "unknown", "patches of shade lie on the world",
     .in_shader = {"albedo * light", "albedo * light * (1.0 - 0.7 * STRENGTH * saturate(2.0 * sin(0.5 * position.x) * "
                                     "sin(0.4 * position.y + position.z)))"}},
    {"normals-bent", "unknown", "a stray normal map is bound",
     .in_shader = {"gl_FrontFacing ? normal : -normal",
                   "normalize(gl_FrontFacing ? normal : -normal) + 0.55 * STRENGTH * sin(1.3 * position.yzx)"}},
    {0}};

const fault looks[] = {
    {"toon", "", "light in three bands, and another tone curve", .in_plan = another_curve,
     .in_shader = {"max(dot(n, sunDirection), 0.0)", "floor(max(dot(n, sunDirection), 0.0) * 3.0 + 0.6) / 3.0"},
     .in_image = shoulder},
    {0}};
