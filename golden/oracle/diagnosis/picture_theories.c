/* Mistakes on the way from light to the display. */
#include "golden/oracle/diagnosis/theory.h"

static double encoded_again(double value, double knob)
{
    (void)knob;
    return gh_srgb_encode(value);
}

static double not_encoded(double value, double knob)
{
    (void)knob;
    return gh_srgb_decode(value);
}

static double by_plain_power(double value, double knob)
{
    (void)knob;
    return gh_pow(gh_srgb_decode(value), 1 / 2.2);
}

static double raised(double value, double knob)
{
    return gh_pow(value, gh_exp(knob));
}

static bool transfer(gh_mistake *m)
{
    static const char *const ways[] = {"", "sRGB-encoded once too often", "linear, or sRGB-decoded once too often",
                                       "encoded with a power of 2.2, not with sRGB's curve"};
    m->retouch = m->knob[0] == 1 ? encoded_again : m->knob[0] == 2 ? not_encoded : by_plain_power;
    return gh_say(m, "gamma", "it is %s", ways[(int)m->knob[0]]);
}

static bool power(gh_mistake *m)
{
    m->retouch = raised;
    return gh_say(m, "gamma", "its gamma is shifted: values are raised to the power %.2f", gh_exp(m->knob[0]));
}

static bool exposure(gh_mistake *m)
{
    float *now = &m->frame->tone_map.exposure, was = *now;
    *now *= (float)gh_exp(m->knob[0]);
    return m->original->linear && gh_say(m, "gamma", "the exposure is about %.2f, expected %.2f", *now, was);
}

static bool white_point(gh_mistake *m)
{
    gh_tone_map *now = &m->frame->tone_map, was = *now;
    now->white *= (float)gh_exp(m->knob[0]);
    return m->original->linear && (was.curve == GH_TONE_REINHARD || was.curve == GH_TONE_FILMIC) &&
           gh_say(m, "gamma", "the white point is about %.2f, expected %.2f", now->white, was.white);
}

/* Textures that are decoded where they should not be, or the other way about. Each is converted once. */
typedef struct {
    const gh_texture *from;
    gh_texture *to;
} conversion;

static gh_texture *converted(gh_arena *arena, const gh_texture *from)
{
    uint16_t curve[1024];
    for (int i = 0; i < 1024; i++)
        curve[i] = (uint16_t)(65535 * (from->sampling.decode_srgb ? gh_srgb_encode : gh_srgb_decode)(i / 1023.0));
    gh_texture *to = GH_NEW(arena, gh_texture, 1);
    if (to)
        *to = *from;
    for (int i = 0; to && i < from->level_count; i++) {
        size_t count = (size_t)(from->levels[i].width + 2) * (size_t)(from->levels[i].height + 2) + 1;
        uint64_t *texels = to->levels[i].texels = GH_NEW(arena, uint64_t, count);
        if (!texels)
            return NULL;
        for (size_t k = 0; k < count; k++) {
            uint64_t texel = from->levels[i].texels[k];
            texels[k] = texel >> 48 << 48;
            for (int c = 0; c < 3; c++)
                texels[k] |= (uint64_t)curve[texel >> (16 * c + 6) & 1023] << (16 * c);
        }
    }
    return to;
}

static bool texture_space(gh_mistake *m)
{
    gh_arena *arena = &m->draft->scratch;
    GH_LIST(conversion) done = {0};
    for (gh_pass_kind pass = 0; pass < GH_PASSES; pass++) {
        GH_EACH (draw, m->frame->passes[pass].draws) {
            conversion found = {draw->surface.texture, NULL};
            if (!found.from || found.from->sampling.decode_srgb != m->original->linear)
                continue;
            GH_EACH (earlier, done)
                found.to = earlier->from == found.from ? earlier->to : found.to;
            if (!found.to && (found.to = converted(arena, found.from)))
                GH_PUSH(arena, done, found);
            draw->surface.texture = found.to;
        }
    }
    return done.count &&
           gh_say(m, "gamma", "textures are %s", m->original->linear ? "not decoded from sRGB" : "decoded from sRGB");
}

const gh_theory gh_picture_theories[] = {{transfer, 0, 0, 0, {1, 2, 3}}, {power, 0, 1, 0.05, {0}},
                                         {exposure, 0, 1, 0.1, {0}},     {white_point, 0, 1, -0.2, {0}},
                                         {texture_space, 0, 0, 0, {0}},  {0}};
