/* Faults in the order and the place of the sky's objects. */
#include "golden/diagnose/hypotheses/movement.h"

static bool sky_reversed(gh_injection *m)
{
    size_t first = (size_t)m->parameter[0] - 1;
    return m->candidates->scenery < 0.4 &&
           gh_variant_reverse(m->variant, GH_PASS_SKY, first, m->frame->passes[GH_PASS_SKY].draws.count) &&
           gh_say(m, "sky", "the sky's objects are drawn in reverse order");
}

static bool sky_swapped(gh_injection *m)
{
    size_t draw = m->subject->draw;
    return m->subject->pass == GH_PASS_SKY && m->subject->scope >= GH_SCOPE_DRAW &&
           gh_variant_reverse(m->variant, GH_PASS_SKY, draw, draw + 2) &&
           gh_say(m, "sky", "@ is drawn over what should follow it");
}

static bool turn(const gh_injection *m, gh_instance *instance, bool *hidden)
{
    (void)hidden;
    mat4s turning = glms_mat4_mul(gh_turn(GH_AXIS_X, m->parameter[1]), gh_turn(GH_AXIS_Y, m->parameter[2]));
    instance->transform =
        glms_mat4_mul(glms_mat4_mul(gh_turn(GH_AXIS_Z, -m->parameter[0]), turning), instance->transform);
    return true;
}

static bool is_sky(const gh_injection *m)
{
    return m->subject->pass == GH_PASS_SKY &&
           (m->subject->scope == GH_SCOPE_LAYER || m->subject->scope == GH_SCOPE_OBJECT);
}

static bool sky_turned(gh_injection *m)
{
    return is_sky(m) && m->subject->scope == GH_SCOPE_OBJECT && gh_alter_instances(m, turn) &&
           gh_say(m, "sky", "@ is about %.1f° out of place",
                  sqrt(m->parameter[0] * m->parameter[0] + m->parameter[1] * m->parameter[1] +
                       m->parameter[2] * m->parameter[2]));
}

static bool leave_behind(const gh_injection *m, gh_instance *instance, bool *hidden)
{
    (void)hidden;
    instance->transform.col[3] = glms_vec4_sub(instance->transform.col[3], glms_vec4(m->frame->eye.position, 0));
    return true;
}

static bool sky_left_behind(gh_injection *m)
{
    return is_sky(m) && m->subject->scope == GH_SCOPE_LAYER && gh_alter_instances(m, leave_behind) &&
           gh_say(m, "sky", "the sky does not follow the eye");
}

enum { ALL_AT_ITS_DEPTH = 1, OBJECTS_AT_THEIR_DEPTH, OBJECTS_OVER_ALL, ALL_OVER_ALL };

static bool draw_after_land(const gh_injection *m, gh_draw draw, bool tests_depth)
{
    /* A sky that ignores depth may as well be nearer, which keeps it inside the far plane. */
    float scale = tests_depth ? 1 : (float)gh_min(m->frame->eye.far / m->frame->sky_far, 1);
    mat4s around_eye = glms_scale_uni(glms_translate_make(m->frame->eye.position), scale);
    draw.surface.ignores_depth = !tests_depth;
    draw.surface.fog = m->frame->sky_fogged ? draw.surface.fog : GH_FOG_NEVER;
    for (size_t i = draw.first_instance; i < draw.first_instance + draw.instance_count; i++) {
        gh_instance instance = m->frame->passes[GH_PASS_SKY].instances.items[i];
        instance.transform = glms_mat4_mul(around_eye, instance.transform);
        m->variant->hidden[GH_PASS_SKY][i] = draw.surface.blend != GH_BLEND_OPAQUE;
        if (!gh_variant_draw_last(m->variant, draw, instance))
            return false;
    }
    return true;
}

/* The first of the sky's draws is its dome, and the others are such objects as the sun. */
static bool sky_over_land(gh_injection *m)
{
    int form = (int)m->parameter[0];
    bool all = form == ALL_AT_ITS_DEPTH || form == ALL_OVER_ALL, tests_depth = form <= OBJECTS_AT_THEIR_DEPTH;
    const gh_pass *sky = &m->frame->passes[GH_PASS_SKY];
    if (sky->draws.count <= !all)
        return false;
    for (size_t i = !all; i < sky->draws.count; i++)
        if (!draw_after_land(m, sky->draws.items[i], tests_depth))
            return false;
    return gh_say(m, "sky", "%s drawn over the land, %s",
                  all ? "the sky is" : "the sky's objects, such as the sun, are",
                  tests_depth ? "wherever that is farther away: the sky must not have a depth of its own"
                              : "as when the sky comes last with no depth test");
}

const gh_cause_hypothesis gh_sky_hypotheses[] = {
    {.make = sky_reversed, .traits = GH_MOVES, .starts = {1, 2}},
    {.make = sky_swapped, .traits = GH_OF_SUBJECT | GH_MOVES},
    {.make = gh_turn_sky,
     .traits = GH_OF_SUBJECT | GH_MOVES,
     .parameter_count = 1,
     .step = 0.3,
     .starts = {180, 90, -90, 15, -15}},
    {.make = sky_turned, .traits = GH_OF_SUBJECT | GH_MOVES, .parameter_count = 3, .step = 0.3},
    {.make = sky_left_behind, .traits = GH_OF_SUBJECT | GH_MOVES},
    {.make = sky_over_land,
     .traits = GH_MOVES | GH_OF_SCENERY | GH_ALL_OR_NONE,
     .starts = {ALL_AT_ITS_DEPTH, OBJECTS_AT_THEIR_DEPTH, OBJECTS_OVER_ALL, ALL_OVER_ALL}},
    {0},
};
