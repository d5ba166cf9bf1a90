#include "golden/diagnose/hypotheses/movement.h"

/* Decimals enough to show two figures of it, and at least `fewest`. */
static int decimals_for(double value, int fewest)
{
    int decimals = fewest;
    while (decimals < 5 && fabs(value) * gh_pow(10, decimals) < 9.5)
        decimals++;
    return decimals;
}

static int decimals_for_three(const double values[3])
{
    return decimals_for(gh_max(gh_max(fabs(values[0]), fabs(values[1])), fabs(values[2])), 2);
}

static bool shift(gh_injection *m)
{
    const double *by = m->parameter;
    gh_move_view(m->variant, GH_SHIFT, m->parameter);
    int n = decimals_for_three(by);
    return gh_say(m, "offset", "it is offset by about %.*f px %s and %.*f px %s", n, fabs(by[0]),
                  by[0] < 0 ? "left" : "right", n, fabs(by[1]), by[1] < 0 ? "up" : "down");
}

static double field_of_view(const gh_frame *frame, double zoom)
{
    return 2 * gh_heading_of(frame->target.height / 2.0, frame->eye.focal_length * zoom);
}

static bool zoom(gh_injection *m)
{
    gh_move_view(m->variant, GH_ZOOM, m->parameter);
    double now = field_of_view(m->frame, 1 + m->parameter[0]), was = field_of_view(m->frame, 1);
    int n = decimals_for(now - was, 1);
    return gh_say(m, "camera", "the field of view is about %.*f°, expected %.*f°", n, now, n, was);
}

static bool squeeze(gh_injection *m)
{
    gh_move_view(m->variant, GH_SQUEEZE, m->parameter);
    return gh_say(m, "camera", "the aspect ratio is wrong: the picture is about %.*f %% as wide and %.*f %% as high",
                  decimals_for_three(m->parameter) - 2, 100 * (1 + m->parameter[0]),
                  decimals_for_three(m->parameter) - 2, 100 * (1 + m->parameter[1]));
}

static bool roll(gh_injection *m)
{
    gh_move_view(m->variant, GH_ROLL, m->parameter);
    return gh_say(m, "camera", "the camera is rolled about %.*f° %s", decimals_for(m->parameter[0], 1),
                  fabs(m->parameter[0]), m->parameter[0] < 0 ? "anticlockwise" : "clockwise");
}

static bool turn(gh_injection *m)
{
    gh_move_view(m->variant, GH_TURN, m->parameter);
    int n = decimals_for_three(m->parameter);
    return gh_say(m, "camera", "the camera is turned about %.*f° %s and %.*f° %s, and rolled %.*f°", n,
                  fabs(m->parameter[1]), m->parameter[1] < 0 ? "left" : "right", n, fabs(m->parameter[2]),
                  m->parameter[2] < 0 ? "down" : "up", n, fabs(m->parameter[0]));
}

static bool rise(gh_injection *m)
{
    gh_move_view(m->variant, GH_RISE, m->parameter);
    return gh_say(m, "camera", "the camera is about %.*f m too %s", decimals_for(m->parameter[0], 2),
                  fabs(m->parameter[0]), m->parameter[0] < 0 ? "low" : "high");
}

static bool step(gh_injection *m)
{
    gh_move_view(m->variant, GH_STEP, m->parameter);
    int n = decimals_for_three(m->parameter);
    return gh_say(m, "camera", "the camera is moved by about %.*f %.*f %.*f m", n, m->parameter[0], n, m->parameter[1],
                  n, m->parameter[2]);
}

static bool turn_about_eye(const gh_injection *m, gh_instance *instance, bool *hidden)
{
    (void)hidden;
    instance->transform = glms_mat4_mul(gh_turn(GH_AXIS_Z, -m->parameter[0]), instance->transform);
    return true;
}

bool gh_turn_sky(gh_injection *m)
{
    if (m->subject->pass != GH_PASS_SKY || m->subject->scope != GH_SCOPE_LAYER)
        return false;
    m->frame->skybox.heading += (float)m->parameter[0];
    return gh_alter_instances(m, turn_about_eye) &&
           gh_say(m, "sky", "@ is turned by about %.*f°", decimals_for(m->parameter[0], 1), m->parameter[0]);
}

static bool displace(const gh_injection *m, gh_instance *instance, bool *hidden)
{
    (void)hidden;
    for (int axis = 0; axis < 3; axis++)
        instance->transform.col[3].raw[axis] += (float)m->parameter[axis];
    return true;
}

static bool is_object(const gh_injection *m)
{
    return m->subject->pass != GH_PASS_SKY && m->subject->scope >= GH_SCOPE_OBJECT &&
           !(GH_SCATTERED_LAYERS >> gh_subject_draw(m->subject, m->original)->layer & 1);
}

bool gh_slide_object(gh_injection *m)
{
    int n = m->cause ? decimals_for_three(m->parameter) : 0;
    return is_object(m) && gh_alter_instances(m, displace) &&
           gh_say(m, "geometry", "the place of @ is off by about %.*f %.*f %.*f m", n, m->parameter[0], n,
                  m->parameter[1], n, m->parameter[2]);
}

static bool enlarge(const gh_injection *m, gh_instance *instance, bool *hidden)
{
    (void)hidden;
    for (int axis = 0; axis < 3; axis++)
        instance->transform.col[axis] = glms_vec4_scale(instance->transform.col[axis], (float)gh_exp(m->parameter[0]));
    return true;
}

bool gh_grow_object(gh_injection *m)
{
    return is_object(m) && gh_subject_is_solid(m->subject, m->original) && gh_alter_instances(m, enlarge) &&
           gh_say(m, "geometry", "the size of @ is about %.*f %% of ours", decimals_for(100 * m->parameter[0], 0),
                  100 * gh_exp(m->parameter[0]));
}

const gh_cause_hypothesis gh_movement_hypotheses[GH_MOVEMENTS] = {
    [GH_SHIFT] = {shift, GH_MOVES, .parameter_count = 2},
    [GH_ZOOM] = {zoom, GH_MOVES, .parameter_count = 1},
    [GH_SQUEEZE] = {squeeze, GH_MOVES, .parameter_count = 2},
    [GH_ROLL] = {roll, GH_MOVES, .parameter_count = 1},
    [GH_TURN] = {turn, GH_MOVES, .parameter_count = 3},
    [GH_RISE] = {rise, GH_MOVES, .parameter_count = 1},
    [GH_STEP] = {step, GH_MOVES, .parameter_count = 3},
    [GH_SKY_TURN] = {gh_turn_sky, GH_MOVES, .parameter_count = 1},
    [GH_SLIDE] = {gh_slide_object, GH_MOVES | GH_RECASTS, .parameter_count = 3},
    [GH_GROW] = {gh_grow_object, GH_MOVES | GH_RECASTS, .parameter_count = 1}};
