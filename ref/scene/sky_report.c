/* A shot's physical sky in real units: as numbers, and as a panorama. */
#include "ref/scene/scene.h"

#include "base/float_mode.h"
#include "ref/world/fields.h"

#include <goldenhour/sky.h>

/* The heading at a panorama's left edge, as a scene's "environment" reads one. */
#define LEFT_EDGE 270.0

static bool find_sky(const gh_shot *shot, gh_clear_sky *out, gh_error *err)
{
    gh_script_step steps[GH_MOST_SCRIPT_STEPS];
    gh_state state = gh_state_of(shot, steps);
    *out = gh_clear_sky_of(state.daylight.sky.atmosphere, state.daylight.sky.heavens);
    if (state.slot.row)
        return gh_fail_in(err, shot->scene->path, "this shot is in a slot, which has no physical sky");
    return gh_has_physical_sky(&state) ||
           gh_fail_in(err, shot->scene->path, "has no physical sky; include \"" GH_BUILTIN "earth.json\" for one");
}

static bool check_looks(const double *looks, size_t count, gh_error *err)
{
    for (size_t i = 0; i < count; i++)
        if (!(fabs(looks[2 * i]) <= 720 && fabs(looks[2 * i + 1]) <= 90))
            return gh_fail(err,
                           "a look is %.10g,%.10g; expected a heading from -720 to 720, and a pitch from -90 to 90",
                           looks[2 * i], looks[2 * i + 1]);
    return true;
}

static void add_real(gh_fields *out, const char *name, double value)
{
    gh_fields_number(out, name, GH_FIELD_REAL, value);
}

static gh_fields *describe(const gh_shot *shot, const double *looks, size_t count, gh_error *err)
{
    gh_clear_sky sky;
    if (!find_sky(shot, &sky, err) || !check_looks(looks, count, err))
        return NULL;
    gh_fields *out = gh_fields_begin(err);
    if (!out)
        return NULL;
    add_real(out, "sun.heading", sky.heavens.sun.heading);
    add_real(out, "sun.pitch", sky.heavens.sun.pitch);
    add_real(out, "sun.illuminance", gh_luma(gh_sunlight_at(&sky, 0)));
    add_real(out, "moon.heading", sky.heavens.moon.heading);
    add_real(out, "moon.pitch", sky.heavens.moon.pitch);
    add_real(out, "moon.lit", sky.heavens.moon_lit);
    add_real(out, "moon.illuminance", gh_luma(gh_moonlight_at(&sky, 0)));
    add_real(out, "sky.illuminance", gh_luma(gh_skylight(&sky)));
    for (size_t i = 0; i < count; i++)
        add_real(out, gh_arena_format(&out->arena, "luminance.%zu", i),
                 gh_luma(gh_sky_luminance(&sky, looks[2 * i], looks[2 * i + 1])));
    return gh_fields_end(out, err);
}

gh_fields *gh_shot_sky(const gh_shot *shot, const double *looks, size_t look_count, gh_error *err)
{
    fenv_t callers = gh_float_mode_enter();
    gh_fields *fields = describe(shot, looks, look_count, err);
    gh_float_mode_leave(&callers);
    return fields;
}

static double pitch_of_row(const gh_image *image, double y)
{
    return 90 - 180 * y / image->height;
}

static void add_disc(gh_image *image, const gh_body *body, vec3s illuminance)
{
    int x = gh_min_int((int)(gh_fraction((body->heading - LEFT_EDGE) / 360) * image->width), image->width - 1);
    int y = (int)gh_clamp((90 - gh_max(body->pitch, 1e-6)) / 180 * image->height, 0, image->height - 1);
    double solid_angle =
        2 * GH_PI / image->width * (gh_sin(pitch_of_row(image, y)) - gh_sin(pitch_of_row(image, y + 1)));
    vec3s *pixel = gh_image_at(image, x, y);
    *pixel = gh_along(*pixel, illuminance, 1 / solid_angle);
}

static gh_image *paint(const gh_shot *shot, int width, int height, bool discs, gh_error *err)
{
    gh_clear_sky sky;
    gh_image *image = find_sky(shot, &sky, err) ? gh_image_create(width, height, GH_PIXELS_FLOAT, err) : NULL;
    if (!image)
        return NULL;
    for (int y = 0; y < height; y++) {
        gh_sky_row row = gh_sky_row_at(&sky, pitch_of_row(image, y + 0.5));
        vec4s *pixels = gh_image_at(image, 0, y);
        for (int x = 0; x < width; x++)
            pixels[x] = glms_vec4(gh_row_luminance(&row, LEFT_EDGE + 360 * (x + 0.5) / width), 1);
    }
    if (discs) {
        add_disc(image, &sky.heavens.sun, gh_sunlight_at(&sky, 0));
        add_disc(image, &sky.heavens.moon, gh_moonlight_at(&sky, 0));
    }
    return image;
}

gh_image *gh_shot_sky_panorama(const gh_shot *shot, int width, int height, bool discs, gh_error *err)
{
    fenv_t callers = gh_float_mode_enter();
    gh_image *image = paint(shot, width, height, discs, err);
    gh_float_mode_leave(&callers);
    return image;
}
