/* The sun, ambient light and placed lights. */
#include "golden/diagnose/hypotheses/hypothesis.h"

static double percent(double parameter)
{
    return 100 * gh_max(1 + parameter, 0);
}

static bool sun_direction(gh_injection *m)
{
    gh_lighting *now = &m->frame->lighting, was = *now;
    now->sun_heading += m->parameter[0];
    now->sun_pitch += m->parameter[1];
    if (!m->cause)
        return was.sun_brightness > 0;
    vec3s from = gh_direction(was.sun_heading, was.sun_pitch), to = gh_direction(now->sun_heading, now->sun_pitch);
    double off = gh_heading_of(glms_vec3_norm(glms_vec3_cross(from, to)), glms_vec3_dot(from, to));
    return gh_say(m, "sun", "the sun is about %.*f° off: heading %.0f° and pitch %.0f°, expected %.0f° and %.0f°",
                  off < 5, off, 360 * gh_fraction(now->sun_heading / 360), now->sun_pitch, was.sun_heading,
                  was.sun_pitch);
}

static bool sun_reversed(gh_injection *m)
{
    static const char *const ways[] = {"", "reversed", "mirrored east to west", "mirrored north to south",
                                       "below the horizon"};
    gh_lighting *now = &m->frame->lighting;
    int way = (int)m->parameter[0];
    now->sun_heading = way == 1   ? now->sun_heading + 180
                       : way == 2 ? -now->sun_heading
                       : way == 3 ? 180 - now->sun_heading
                                  : now->sun_heading;
    now->sun_pitch *= way == 1 || way == 4 ? -1 : 1;
    return now->sun_brightness > 0 && gh_say(m, "sun", "the sun's direction is %s", ways[way]);
}

static bool sun_brightness(gh_injection *m)
{
    double *now = &m->frame->lighting.sun_brightness, was = *now;
    *now *= percent(m->parameter[0]) / 100;
    return was > 0 && gh_say(m, "sun", "the sun has about %.0f %% of its brightness", percent(m->parameter[0]));
}

static bool recolor(gh_injection *m, const char *kind, vec3s *now, double *brightness)
{
    vec3s was = gh_scaled(*now, *brightness);
    *now = gh_turned_color(was, m->parameter);
    *brightness = 1;
    return gh_say(m, kind, "the %s light is about %.3f %.3f %.3f, expected %.3f %.3f %.3f", kind, now->x, now->y,
                  now->z, was.x, was.y, was.z);
}

static bool sun_color(gh_injection *m)
{
    return recolor(m, "sun", &m->frame->lighting.sun_color, &m->frame->lighting.sun_brightness);
}

static bool ambient_brightness(gh_injection *m)
{
    m->frame->lighting.ambient_brightness *= percent(m->parameter[0]) / 100;
    return gh_say(m, "ambient", "the ambient light has about %.0f %% of its brightness", percent(m->parameter[0]));
}

static bool ambient_color(gh_injection *m)
{
    return recolor(m, "ambient", &m->frame->lighting.ambient_color, &m->frame->lighting.ambient_brightness);
}

/* As when the block's padding is wrong. */
static bool both_colors(gh_injection *m)
{
    gh_lighting *now = &m->frame->lighting, was = *now;
    now->sun_color = gh_turned_color(was.sun_color, m->parameter);
    now->ambient_color = gh_turned_color(was.ambient_color, m->parameter + 3);
    /* The sun falls on a face at a slant, so it counts for half. */
    bool sun = glms_vec3_distance(now->sun_color, was.sun_color) * was.sun_brightness >
               2 * glms_vec3_distance(now->ambient_color, was.ambient_color) * was.ambient_brightness;
    return gh_say(m, sun ? "sun" : "ambient",
                  "both the sun's and the ambient colour are wrong; check the block's layout");
}

/* The variants are the lights that give the worst place most, in order. */
static gh_light *candidate_light(const gh_injection *m, int rank)
{
    gh_light *chosen = NULL;
    for (double ceiling = INFINITY; rank > 0; rank--) {
        double most = 0;
        chosen = NULL;
        GH_EACH (light, m->frame->lights) {
            double reach = glms_vec3_distance(light->position, m->candidates->place) / light->range;
            reach = light->kind == GH_LIGHT_POINT ? reach : 0;
            double part = glms_vec3_max(light->color) / (0.1 + reach * reach * reach * reach);
            chosen = part > most && part < ceiling ? light : chosen;
            most = chosen == light ? part : most;
        }
        ceiling = most;
    }
    return chosen;
}

static bool light_lost(gh_injection *m)
{
    gh_light *light = candidate_light(m, (int)m->parameter[0]);
    if (!light)
        return false;
    light->color = glms_vec3_zero();
    return gh_say(m, "light", "the light %.80s is missing", light->name && *light->name ? light->name : "there");
}

/* As when a shader's array has a fixed length. The parameter is the share that is lost. */
static bool lights_capped(gh_injection *m)
{
    size_t count = m->frame->lights.count, kept = (size_t)((double)count * gh_clamp(1 - m->parameter[0], 0, 1) + 0.5);
    for (size_t i = kept; i < count; i++)
        m->frame->lights.items[i].color = glms_vec3_zero();
    return count > 3 && kept && gh_say(m, "light", "only about the first %zu of the %zu lights shine", kept, count);
}

static bool lights_brightness(gh_injection *m)
{
    GH_EACH (light, m->frame->lights)
        light->color = gh_scaled(light->color, percent(m->parameter[0]) / 100);
    return m->frame->lights.count &&
           (percent(m->parameter[0]) < 3
                ? gh_say(m, "light", "the lights are missing")
                : gh_say(m, "light", "the lights have about %.0f %% of their brightness", percent(m->parameter[0])));
}

static bool lights_range(gh_injection *m)
{
    GH_EACH (light, m->frame->lights)
        light->range *= (float)gh_exp(m->parameter[0]);
    return m->frame->lights.count &&
           gh_say(m, "light", "the lights have about %.0f %% of their range", 100 * gh_exp(m->parameter[0]));
}

static bool lights_falloff(gh_injection *m)
{
    GH_EACH (light, m->frame->lights)
        light->falloff = (float)gh_clamp(light->falloff + m->parameter[0], 0, 8);
    return m->frame->lights.count && gh_say(m, "light", "the power by which lights fall off is about %.2f too %s",
                                            fabs(m->parameter[0]), m->parameter[0] > 0 ? "high" : "low");
}

static bool lights_moved(gh_injection *m)
{
    GH_EACH (light, m->frame->lights)
        light->position = glms_vec3_add(light->position, gh_vec3(m->parameter[0], m->parameter[1], m->parameter[2]));
    return m->frame->lights.count && gh_say(m, "light", "the lights are moved by about %.2f %.2f %.2f m",
                                            m->parameter[0], m->parameter[1], m->parameter[2]);
}

static bool no_cones(gh_injection *m)
{
    bool any = false;
    GH_EACH (light, m->frame->lights) {
        any |= light->cos_inner > light->cos_outer;
        light->cos_inner = light->cos_outer;
    }
    return any && gh_say(m, "light", "spotlights shine all round");
}

static bool no_receiver_masks(gh_injection *m)
{
    bool any = false;
    GH_EACH (light, m->frame->lights) {
        any |= light->actors_only || light->stage_only;
        light->actors_only = light->stage_only = false;
    }
    return any && gh_say(m, "light", "lights for actors or for the stage alone light both");
}

static bool no_flash(gh_injection *m)
{
    m->frame->flash = 0;
    return m->original->flash > 0 && gh_say(m, "light", "the lightning's flash is missing");
}

static bool add_sun(const gh_injection *m, gh_surface *surface)
{
    const gh_lighting *lighting = &m->frame->lighting;
    if (surface->catcher)
        surface->color = glms_vec3_mul(surface->color, gh_along(glms_vec3_one(), lighting->sun_color,
                                                                gh_max(m->parameter[0], 0) * lighting->sun_brightness));
    return surface->catcher;
}

static bool sunlit_catchers(gh_injection *m)
{
    return gh_alter_draws(m, add_sun) &&
           gh_say(m, "sun",
                  "about %.0f %% of the sun's light is added to baked surfaces that should only catch its shadows",
                  100 * m->parameter[0]);
}

static bool light_it(const gh_injection *m, gh_surface *surface)
{
    (void)m;
    bool relit = surface->unlit && surface->blend == GH_BLEND_OPAQUE;
    surface->unlit &= !relit;
    surface->catcher &= !relit;
    return relit;
}

static bool relit(gh_injection *m)
{
    bool solid = m->subject->pass == GH_PASS_OPAQUE && m->subject->scope != GH_SCOPE_ALL;
    return (solid || m->subject->scope == GH_SCOPE_SCENERY) && gh_alter_draws(m, light_it) &&
           gh_say(m, "light", "light falls on @, whose light is already baked in");
}

static bool dim_emission(const gh_injection *m, gh_surface *surface)
{
    bool glows = glms_vec3_max(surface->emission) > 0;
    surface->emission = gh_scaled(surface->emission, percent(m->parameter[0]) / 100);
    return glows;
}

static bool emission(gh_injection *m)
{
    return gh_alter_draws(m, dim_emission) &&
           gh_say(m, "light", "emission has about %.0f %% of its brightness", percent(m->parameter[0]));
}

const gh_cause_hypothesis gh_light_hypotheses[] = {
    {.make = sun_brightness, .traits = GH_OF_LIT, .parameter_count = 1, .step = 0.1},
    {.make = ambient_brightness, .traits = GH_OF_LIT, .parameter_count = 1, .step = 0.1},
    {.make = sun_direction, .traits = GH_OF_LIT, .parameter_count = 2, .step = 4, .starts = {90, 180, -90}},
    {.make = sun_reversed, .traits = GH_OF_LIT | GH_ALL_OR_NONE, .starts = {1, 2, 3, 4}},
    {.make = sun_color, .traits = GH_OF_LIT, .parameter_count = 3, .step = 0.1},
    {.make = ambient_color, .traits = GH_OF_LIT, .parameter_count = 3, .step = 0.1},
    {.make = both_colors, .traits = GH_OF_LIT, .parameter_count = 6, .step = 0.1},
    {.make = light_lost, .traits = GH_OF_SCENERY | GH_MAY_REPEAT, .starts = {1, 2, 3, 4}},
    {.make = lights_capped,
     .traits = GH_OF_SCENERY | GH_ROUGH,
     .parameter_count = 1,
     .step = 0.125,
     .starts = {0.5, 0.75}},
    {.make = lights_brightness, .traits = GH_OF_SCENERY, .parameter_count = 1, .step = 0.1},
    {.make = lights_range, .traits = GH_OF_SCENERY, .parameter_count = 1, .step = 0.1, .starts = {-0.5, 0.5}},
    {.make = lights_falloff, .traits = GH_OF_SCENERY, .parameter_count = 1, .step = 0.1},
    {.make = lights_moved, .traits = GH_OF_SCENERY, .parameter_count = 3, .step = 0.1},
    {.make = lights_moved, .traits = GH_OF_SCENERY | GH_ROUGH, .parameter_count = 3, .step = 1},
    {.make = no_cones, .traits = GH_OF_SCENERY},
    {.make = no_receiver_masks, .traits = GH_OF_SCENERY},
    {.make = no_flash, .traits = GH_OF_LIT},
    {.make = sunlit_catchers, .traits = GH_OF_SCENERY, .parameter_count = 1, .step = 0.1},
    {.make = relit, .traits = GH_OF_SUBJECT},
    {.make = emission, .traits = GH_OF_SCENERY, .parameter_count = 1, .step = 0.1},
    {0},
};
