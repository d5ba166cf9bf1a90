/* Floating-point images are compared as 16-bit sRGB ones, under an exposure for each pixel that lets nothing clip. */
#include "golden/run/diff.h"

#include "base/maths.h"

#include <float.h>

static bool is_light(float value)
{
    return value >= 0 && value <= FLT_MAX;
}

static double peak_of(const float *pixel)
{
    return gh_clamp(gh_max(gh_max(pixel[0], pixel[1]), pixel[2]), 0, FLT_MAX);
}

/* The brighter of two pixels is dimmed to white, and the other with it, so differences above 1 are relative. Dimming
 * stops at a half, which is already 67 levels from white: a lamp's edge that has moved then still trades colours with
 * its surroundings, as the "gpu" tolerance asks. */
static void expose(const float *pixel, const float *other, uint16_t *out)
{
    double own = peak_of(pixel), brightest = gh_max(gh_max(own, peak_of(other)), 1);
    double exposure = gh_max(1 / brightest, 0.5 / gh_max(own, 0.5));
    for (int c = 0; c < 3; c++)
        out[c] = (uint16_t)(65535 * gh_srgb_encode(gh_clamp(pixel[c] * exposure, 0, 1)) + 0.5);
    out[3] = 65535;
}

/* No difference may be lost. One that rounding has hidden counts as a level. One that involves NaN, infinity or a
 * negative value counts as half the range. */
static void keep_apart(const float *expected, const float *actual, const uint16_t *shown_expected, uint16_t *shown)
{
    for (int c = 0; c < 3; c++) {
        if (expected[c] == actual[c] || (isnan(expected[c]) && isnan(actual[c])))
            continue;
        if (!is_light(expected[c]) || !is_light(actual[c]))
            shown[c] = shown_expected[c] ^ 0x8000;
        else if (shown[c] == shown_expected[c])
            shown[c] ^= 1;
    }
}

static gh_image *exposed(const gh_image *image, const gh_image *other, gh_error *err)
{
    gh_image *shown = gh_image_allocate(image->width, image->height, GH_PIXELS_16, err);
    for (size_t i = 0; shown && i < 4 * gh_image_pixel_count(image); i += 4)
        expose((const float *)image->pixels + i, (const float *)other->pixels + i, (uint16_t *)shown->pixels + i);
    return shown;
}

static void tell_worst_values(const gh_pair *pair, json_t **result)
{
    int x, y;
    if (!gh_result_fails(*result) || json_unpack(*result, "{s[ii]}", "max_at", &x, &y) != 0)
        return;
    const float *a = gh_image_at(pair->expected, x, y), *b = gh_image_at(pair->actual, x, y);
    gh_result_add(result, "details", "stored: (%d, %d) is RGB %.9g %.9g %.9g, expected %.9g %.9g %.9g", x, y, b[0],
                  b[1], b[2], a[0], a[1], a[2]);
}

json_t *gh_diff_hdr(gh_run *run, const gh_pair *pair, gh_error *err)
{
    const gh_image *a = pair->expected, *b = pair->actual;
    bool same_size = a && b && a->width == b->width && a->height == b->height;
    gh_image *expected = a ? exposed(a, same_size ? b : a, err) : NULL;
    gh_image *actual = b ? exposed(b, same_size ? a : b, err) : NULL;
    json_t *result = NULL;
    if ((expected || !a) && (actual || !b)) {
        for (size_t i = 0; same_size && i < 4 * gh_image_pixel_count(a); i += 4)
            keep_apart((const float *)a->pixels + i, (const float *)b->pixels + i, (uint16_t *)expected->pixels + i,
                       (uint16_t *)actual->pixels + i);
        gh_pair shown = *pair;
        shown.expected = expected;
        shown.actual = actual;
        result = gh_diff_images(run, &shown, err);
    }
    gh_image_free(expected);
    gh_image_free(actual);
    if (!result)
        return NULL;
    if (same_size)
        tell_worst_values(pair, &result);
    return gh_result_if(true, result, err);
}
