/* The target, the clipping planes and the clock. */
#include "golden/diagnose/hypotheses/leads.h"

static bool sample_count(gh_injection *m)
{
    int expected = m->frame->target.samples, pattern = (int)m->parameter[0] - 1;
    m->frame->target.samples = expected == 1 ? 4 : 1;
    m->frame->target.pattern = gh_drivers[pattern / 2].patterns[pattern % 2];
    return (expected == 1 || !pattern) &&
           gh_say(m, "geometry", "it has %s a pixel, expected %d; if that is meant, give --samples %d",
                  expected == 1 ? "4 samples" : "1 sample", expected, m->frame->target.samples);
}

static bool far_plane(gh_injection *m)
{
    m->frame->eye.far = m->candidates->nearest;
    return m->candidates->nearest > 2 * m->frame->eye.near &&
           gh_say(m, "camera", "the far plane is at about %.0f m, expected %.0f", m->frame->eye.far,
                  m->original->eye.far);
}

static bool near_plane(gh_injection *m)
{
    m->frame->eye.near = m->candidates->farthest;
    return m->candidates->farthest > 0 && m->candidates->farthest < m->frame->eye.far / 4 &&
           gh_say(m, "camera", "the near plane is at about %.1f m, expected %.1f", m->frame->eye.near,
                  m->original->eye.near);
}

static bool time_of_day(gh_injection *m)
{
    double minutes = gh_clamp(m->parameter[0], -720, 720), late = fabs(minutes);
    m->shot->moment.skip += minutes / 60;
    return gh_say(m, "time", "the time of day is about %.*f minutes %s", late < 10, late,
                  minutes < 0 ? "early" : "late");
}

/* The sun and the moon have hard edges, which jump from pixel to pixel. */
static bool time_in_the_sky(gh_injection *m)
{
    return m->candidates->scenery < 0.3 && time_of_day(m);
}

static bool animation_clock(gh_injection *m)
{
    double *now = &m->shot->moment.seconds, was = *now;
    *now = gh_clamp(was + m->parameter[0], 0, 2 * was + 1000);
    return gh_say(m, "time", "the animation clock is at about %.3f s, expected %.3f", *now, was);
}

static bool clock_stopped(gh_injection *m)
{
    double was = m->shot->moment.seconds;
    m->shot->moment.seconds = 0;
    return was > 0 && gh_say(m, "time", "the animation clock is at 0 s, expected %.3f", was);
}

const gh_cause_hypothesis gh_animation_clock = {
    .make = animation_clock, .traits = GH_RESHOOTS, .parameter_count = 1, .step = 0.05};

const gh_cause_hypothesis gh_view_hypotheses[] = {
    {.make = sample_count, .traits = GH_MOVES | GH_ALL_OR_NONE, .starts = {1, 2}},
    {.make = far_plane, .traits = GH_MOVES | GH_OF_SCENERY | GH_ALL_OR_NONE},
    {.make = near_plane, .traits = GH_MOVES | GH_OF_SCENERY | GH_ALL_OR_NONE},
    {.make = time_of_day, .traits = GH_RESHOOTS, .parameter_count = 1, .step = 3, .starts = {60, -60, 20, -20}},
    {.make = time_in_the_sky, .traits = GH_RESHOOTS | GH_ROUGH, .parameter_count = 1, .step = 0.5},
    {.make = animation_clock, .traits = GH_RESHOOTS, .parameter_count = 1, .step = 0.25},
    {.make = animation_clock,
     .traits = GH_RESHOOTS,
     .parameter_count = 1,
     .step = 0.004,
     .starts = {1.0 / 60, -1.0 / 60}},
    {.make = clock_stopped, .traits = GH_RESHOOTS | GH_ALL_OR_NONE},
    {0},
};
