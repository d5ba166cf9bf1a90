/* The camera, the target and the clock. */
#include "golden/oracle/diagnosis/theory.h"

static bool shift(gh_mistake *m)
{
    const double *by = m->knob;
    m->draft->shift[0] += by[0];
    m->draft->shift[1] += by[1];
    return gh_say(m, "offset", "it is offset by about %.2f px %s and %.2f px %s", fabs(by[0]),
                  by[0] < 0 ? "left" : "right", fabs(by[1]), by[1] < 0 ? "up" : "down");
}

static double field_of_view(const gh_frame *frame, double zoom)
{
    double tangent = frame->target.height / (2 * frame->eye.focal_length * zoom), half = 0;
    for (int halvings = 0; halvings < 20; halvings++) {
        double next = half + 45.0 / (1 << halvings);
        half = gh_sin(next) <= tangent * gh_cos(next) ? next : half;
    }
    return 2 * half;
}

static bool zoom(gh_mistake *m)
{
    m->draft->stretch[0] = m->draft->stretch[1] = m->knob[0];
    return gh_say(m, "camera", "the field of view is about %.2f°, expected %.2f°",
                  field_of_view(m->frame, 1 + m->knob[0]), field_of_view(m->frame, 1));
}

static bool squeeze(gh_mistake *m)
{
    m->draft->stretch[0] = m->knob[0];
    m->draft->stretch[1] = m->knob[1];
    return gh_say(m, "camera", "the aspect ratio is wrong: the picture is about %.2f %% as wide and %.2f %% as high",
                  100 * (1 + m->knob[0]), 100 * (1 + m->knob[1]));
}

static void turn_towards(vec3s *axis, vec3s *towards, double degrees)
{
    vec3s was = *axis;
    *axis = gh_along(gh_scaled(was, gh_cos(degrees)), *towards, gh_sin(degrees));
    *towards = gh_along(gh_scaled(*towards, gh_cos(degrees)), was, -gh_sin(degrees));
}

static bool roll(gh_mistake *m)
{
    turn_towards(&m->frame->eye.up, &m->frame->eye.right, m->knob[0]);
    return gh_say(m, "camera", "the camera is rolled about %.2f° %s", fabs(m->knob[0]),
                  m->knob[0] < 0 ? "anticlockwise" : "clockwise");
}

static bool turn(gh_mistake *m)
{
    gh_eye *eye = &m->frame->eye;
    turn_towards(&eye->up, &eye->right, m->knob[0]);
    turn_towards(&eye->forward, &eye->right, m->knob[1]);
    turn_towards(&eye->forward, &eye->up, m->knob[2]);
    return gh_say(m, "camera", "the camera is turned about %.2f° %s and %.2f° %s", fabs(m->knob[1]),
                  m->knob[1] < 0 ? "left" : "right", fabs(m->knob[2]), m->knob[2] < 0 ? "down" : "up");
}

static bool rise(gh_mistake *m)
{
    m->frame->eye.position.z += (float)m->knob[0];
    return gh_say(m, "camera", "the camera is about %.3f m too %s", fabs(m->knob[0]), m->knob[0] < 0 ? "low" : "high");
}

static bool step(gh_mistake *m)
{
    m->frame->eye.position = glms_vec3_add(m->frame->eye.position, gh_vec3(m->knob[0], m->knob[1], m->knob[2]));
    return gh_say(m, "camera", "the camera is moved by about %.3f %.3f %.3f m", m->knob[0], m->knob[1], m->knob[2]);
}

const gh_theory gh_motion_theories[GH_MOVEMENTS] = {
    [GH_SHIFT] = {shift, GH_MOVES, 2, 0.25, {0}},      [GH_ZOOM] = {zoom, GH_MOVES, 1, 0.001, {0}},
    [GH_SQUEEZE] = {squeeze, GH_MOVES, 2, 0.001, {0}}, [GH_ROLL] = {roll, GH_MOVES, 1, 0.05, {0}},
    [GH_TURN] = {turn, GH_MOVES, 3, 0.05, {0}},        [GH_RISE] = {rise, GH_MOVES, 1, 0.01, {0}},
    [GH_STEP] = {step, GH_MOVES, 3, 0.01, {0}}};

static bool sample_count(gh_mistake *m)
{
    int expected = m->frame->target.samples, pattern = (int)m->knob[0] - 1;
    m->frame->target.samples = expected == 1 ? GH_MAX_SAMPLES : 1;
    m->frame->target.pattern = (gh_pattern)pattern;
    return (expected == 1 || !pattern) &&
           gh_say(m, "geometry", "it has %s a pixel, expected %d; if that is meant, give --samples %d",
                  expected == 1 ? "4 samples" : "1 sample", expected, m->frame->target.samples);
}

static bool far_plane(gh_mistake *m)
{
    m->frame->eye.far = m->suspects->nearest;
    return m->suspects->nearest > 2 * m->frame->eye.near &&
           gh_say(m, "camera", "the far plane is at about %.0f m, expected %.0f", m->frame->eye.far,
                  m->original->eye.far);
}

static bool near_plane(gh_mistake *m)
{
    m->frame->eye.near = m->suspects->farthest;
    return m->suspects->farthest > 0 && m->suspects->farthest < m->frame->eye.far / 4 &&
           gh_say(m, "camera", "the near plane is at about %.1f m, expected %.1f", m->frame->eye.near,
                  m->original->eye.near);
}

static bool time_of_day(gh_mistake *m)
{
    double minutes = gh_clamp(m->knob[0], -720, 720), late = fabs(minutes);
    m->shot->moment.skip += minutes / 60;
    return gh_say(m, "time", "the time of day is about %.*f minutes %s", late < 10, late,
                  minutes < 0 ? "early" : "late");
}

static bool animation_clock(gh_mistake *m)
{
    double *now = &m->shot->moment.seconds, was = *now;
    *now = gh_clamp(was + m->knob[0], 0, 2 * was + 1000);
    return gh_say(m, "time", "the animation clock is at about %.3f s, expected %.3f", *now, was);
}

static bool clock_stopped(gh_mistake *m)
{
    double was = m->shot->moment.seconds;
    m->shot->moment.seconds = 0;
    return was > 0 && gh_say(m, "time", "the animation clock is at 0 s, expected %.3f", was);
}

const gh_theory gh_view_theories[] = {{sample_count, GH_MOVES | GH_ALL_OR_NONE, 0, 0, {1, 2}},
                                      {far_plane, GH_MOVES | GH_OF_SCENERY | GH_ALL_OR_NONE, 0, 0, {0}},
                                      {near_plane, GH_MOVES | GH_OF_SCENERY | GH_ALL_OR_NONE, 0, 0, {0}},
                                      {time_of_day, GH_RESHOOTS, 1, 3, {60, -60, 20, -20}},
                                      {animation_clock, GH_RESHOOTS, 1, 0.25, {1.0 / 60, -1.0 / 60}},
                                      {clock_stopped, GH_RESHOOTS | GH_ALL_OR_NONE, 0, 0, {0}},
                                      {0}};
