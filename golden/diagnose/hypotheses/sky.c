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
    {0},
};
