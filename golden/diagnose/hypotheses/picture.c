/* Faults on the way from light to the display. */
#include "golden/diagnose/hypotheses/hypothesis.h"

static double encoded_again(double value, double parameter)
{
    (void)parameter;
    return gh_srgb_encode(value);
}

static double not_encoded(double value, double parameter)
{
    (void)parameter;
    return gh_srgb_decode(value);
}

static double by_plain_power(double value, double parameter)
{
    (void)parameter;
    return gh_pow(gh_srgb_decode(value), 1 / 2.2);
}

static double raised(double value, double parameter)
{
    return gh_pow(value, gh_exp(parameter));
}

static bool transfer(gh_injection *m)
{
    static const char *const ways[] = {"", "sRGB-encoded once too often", "linear, or sRGB-decoded once too often",
                                       "encoded with a power of 2.2, not with sRGB's curve"};
    m->retouch = m->parameter[0] == 1 ? encoded_again : m->parameter[0] == 2 ? not_encoded : by_plain_power;
    return gh_say(m, "gamma", "it is %s", ways[(int)m->parameter[0]]);
}

static bool power(gh_injection *m)
{
    m->retouch = raised;
    return gh_say(m, "gamma", "its gamma is shifted: values are raised to the power %.2f", gh_exp(m->parameter[0]));
}

static double in_linear_bits(double value, double bits)
{
    double steps = (1 << (int)bits) - 1;
    return gh_srgb_encode(floor(gh_srgb_decode(value) * steps + 0.5) / steps);
}

static bool banding(gh_injection *m)
{
    m->retouch = in_linear_bits;
    return gh_say(m, "banding", "its darks are banded, as when linear light passes through a target of %.0f bits",
                  m->parameter[0]);
}

static bool exposure(gh_injection *m)
{
    float *now = &m->frame->tone_map.exposure, was = *now;
    *now *= (float)gh_exp(m->parameter[0]);
    return m->original->linear && gh_say(m, "gamma", "the exposure is about %.2f, expected %.2f", *now, was);
}

static bool white_point(gh_injection *m)
{
    gh_tone_map *now = &m->frame->tone_map, was = *now;
    now->white *= (float)gh_exp(m->parameter[0]);
    return m->original->linear && (was.curve == GH_TONE_REINHARD || was.curve == GH_TONE_FILMIC) &&
           gh_say(m, "gamma", "the white point is about %.2f, expected %.2f", now->white, was.white);
}

const gh_cause_hypothesis gh_picture_hypotheses[] = {
    {.make = transfer, .starts = {1, 2, 3}},
    {.make = power, .parameter_count = 1, .step = 0.05},
    {.make = exposure, .parameter_count = 1, .step = 0.1},
    {.make = white_point, .parameter_count = 1, .step = -0.2},
    {.make = banding, .traits = GH_ALL_OR_NONE, .starts = {8, 10}},
    {0},
};
