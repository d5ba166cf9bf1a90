#include "golden/diagnose/hypotheses/hypothesis.h"

static gh_fog *fog_of(const gh_injection *m)
{
    return &m->frame->lighting.fog;
}

static bool no_fog(gh_injection *m)
{
    fog_of(m)->mode = GH_FOG_NONE;
    m->frame->height_fog.density = 0;
    return gh_frame_has_fog(m->original) && gh_say(m, "fog", "there is no fog");
}

static bool end(gh_injection *m)
{
    gh_fog *fog = fog_of(m), was = *fog;
    fog->end = fog->start + (fog->end - fog->start) * gh_exp(m->parameter[0]);
    return fog->mode == GH_FOG_LINEAR && gh_say(m, "fog", "fog end is about %.0f m, expected %.0f", fog->end, was.end);
}

static bool start(gh_injection *m)
{
    gh_fog *fog = fog_of(m), was = *fog;
    fog->start = fog->end - (fog->end - fog->start) * gh_exp(-m->parameter[0]);
    return fog->mode == GH_FOG_LINEAR &&
           gh_say(m, "fog", "fog start is about %.0f m, expected %.0f", fog->start, was.start);
}

static bool range(gh_injection *m)
{
    gh_fog *fog = fog_of(m), was = *fog;
    fog->start += (was.end - was.start) * m->parameter[1];
    fog->end = fog->start + (was.end - was.start) * gh_exp(m->parameter[0]);
    return fog->mode == GH_FOG_LINEAR && gh_say(m, "fog", "fog runs from about %.0f to %.0f m, expected %.0f to %.0f",
                                                fog->start, fog->end, was.start, was.end);
}

static bool density(gh_injection *m)
{
    gh_fog *fog = fog_of(m), was = *fog;
    fog->density *= gh_exp(m->parameter[0]);
    return fog->mode >= GH_FOG_EXP &&
           gh_say(m, "fog", "fog density is about %.3g, expected %.3g", fog->density, was.density);
}

/* It starts as thick as ours at the distance where ours hides half. */
static bool with_mode(gh_injection *m, gh_fog_mode mode, double farther, double clear_share)
{
    const double half[] = {[GH_FOG_EXP] = 0.693, [GH_FOG_EXP2] = 0.833};
    gh_fog *fog = fog_of(m), was = *fog;
    if (was.mode == mode || (was.mode >= GH_FOG_EXP && !(was.density > 0)))
        return false;
    double middle = was.mode == GH_FOG_NONE     ? m->frame->eye.far
                    : was.mode == GH_FOG_LINEAR ? gh_max((was.start + was.end) / 2, 0.01)
                                                : half[was.mode] / was.density;
    middle *= gh_exp(farther);
    *fog = (gh_fog){mode, 2 * middle * clear_share, 2 * middle, half[mode] / middle, was.color};
    if (mode == GH_FOG_LINEAR)
        return gh_say(m, "fog", "fog is linear, from about %.0f to %.0f m, expected %s", fog->start, fog->end,
                      gh_fog_mode_names[was.mode]);
    return gh_say(m, "fog", "fog is %s, with a density of about %.3g, expected %s", gh_fog_mode_names[mode],
                  fog->density, gh_fog_mode_names[was.mode]);
}

static bool linear(gh_injection *m)
{
    return with_mode(m, GH_FOG_LINEAR, m->parameter[0], m->parameter[1]);
}

static bool exponential(gh_injection *m)
{
    return with_mode(m, GH_FOG_EXP, m->parameter[0], 0);
}

static bool squared(gh_injection *m)
{
    return with_mode(m, GH_FOG_EXP2, m->parameter[0], 0);
}

/* Any curve between ours and another. */
static bool curve(gh_injection *m)
{
    gh_fog_mode mode = m->parameter[0] == 1 ? GH_FOG_LINEAR : m->parameter[0] == 2 ? GH_FOG_EXP : GH_FOG_EXP2;
    const char *expected = gh_fog_mode_names[fog_of(m)->mode];
    return fog_of(m)->mode != GH_FOG_NONE && with_mode(m, mode, 0, 0) &&
           gh_say(m, "fog", "the fog's curve is like %s, expected %s", gh_fog_mode_names[mode], expected);
}

static bool color(gh_injection *m)
{
    vec3s *now = &fog_of(m)->color, was = *now;
    *now = gh_turned_color(was, m->parameter);
    return gh_frame_has_fog(m->frame) &&
           gh_say(m, "fog", "the fog's colour is about %.3f %.3f %.3f, expected %.3f %.3f %.3f", now->x, now->y, now->z,
                  was.x, was.y, was.z);
}

static bool on_sky(gh_injection *m)
{
    m->frame->sky_fogged = !m->frame->sky_fogged;
    return gh_frame_has_fog(m->frame) && gh_say(m, "fog", "the sky is %sfogged", m->frame->sky_fogged ? "" : "not ");
}

static bool skip_fog(const gh_injection *m, gh_surface *surface)
{
    (void)m;
    surface->fog = GH_FOG_NEVER;
    return true;
}

static bool unfogged(gh_injection *m)
{
    return gh_frame_has_fog(m->frame) && m->subject->pass != GH_PASS_SKY &&
           m->subject->scope > (m->subject->pass == GH_PASS_OPAQUE ? GH_SCOPE_LAYER : GH_SCOPE_SCENERY) &&
           gh_alter_draws(m, skip_fog) && gh_say(m, "fog", "there is no fog on @");
}

static bool height_level(gh_injection *m)
{
    gh_height_fog *fog = &m->frame->height_fog, was = *fog;
    if (was.density == 0)
        return false;
    fog->level += (float)(m->parameter[0] / fabs((double)was.density));
    return gh_say(m, "fog", "the height fog's level is about %.2f m, expected %.2f", fog->level, was.level);
}

static bool height_density(gh_injection *m)
{
    gh_height_fog *fog = &m->frame->height_fog, was = *fog;
    fog->density *= (float)(1 + m->parameter[0]);
    return was.density != 0 &&
           gh_say(m, "fog", "the height fog's density is about %.3g, expected %.3g", fog->density, was.density);
}

const gh_cause_hypothesis gh_fog_hypotheses[] = {
    {.make = no_fog, .traits = GH_OF_SCENERY | GH_ALL_OR_NONE},
    {.make = end, .traits = GH_OF_SCENERY, .parameter_count = 1, .step = 0.1},
    {.make = start, .traits = GH_OF_SCENERY, .parameter_count = 1, .step = 0.05},
    {.make = range, .traits = GH_OF_SCENERY, .parameter_count = 2, .step = 0.05},
    {.make = density, .traits = GH_OF_SCENERY, .parameter_count = 1, .step = 0.1},
    {.make = linear, .traits = GH_OF_SCENERY, .parameter_count = 2, .step = 0.05},
    {.make = exponential, .traits = GH_OF_SCENERY, .parameter_count = 1, .step = 0.1},
    {.make = squared, .traits = GH_OF_SCENERY, .parameter_count = 1, .step = 0.1},
    {.make = curve, .traits = GH_OF_SCENERY, .starts = {1, 2, 3}},
    {.make = color, .traits = GH_OF_SCENERY, .parameter_count = 3, .step = 0.1},
    {.make = on_sky},
    {.make = unfogged, .traits = GH_OF_SUBJECT},
    {.make = height_level, .traits = GH_OF_SCENERY, .parameter_count = 1, .step = 0.1},
    {.make = height_density, .traits = GH_OF_SCENERY, .parameter_count = 1, .step = 0.1},
    {0},
};
