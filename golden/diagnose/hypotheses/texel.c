/* Faults in loading textures. */
#include "golden/diagnose/hypotheses/hypothesis.h"

typedef enum { OTHER_SPACE = 1, PREMULTIPLIED } loading;

enum { CURVE_STEPS = 1024 };

typedef struct {
    const gh_texture *from;
    gh_texture *to;
} conversion;

static uint64_t converted_texel(uint64_t texel, loading how, const uint16_t curve[CURVE_STEPS])
{
    uint64_t alpha = texel >> 48, out = alpha << 48;
    for (int c = 0; c < 3; c++) {
        uint64_t value = texel >> (16 * c) & 0xffff;
        out |= (how == OTHER_SPACE ? curve[value >> 6] : value * curve[alpha >> 6] >> 16) << (16 * c);
    }
    return out;
}

static gh_texture *converted(gh_arena *arena, const gh_texture *from, loading how, const uint16_t curve[CURVE_STEPS])
{
    gh_texture *to = GH_NEW(arena, gh_texture, 1);
    if (to)
        *to = *from;
    for (int i = 0; to && i < from->level_count; i++) {
        size_t count = (size_t)(from->levels[i].width + 2) * (size_t)(from->levels[i].height + 2) + 1;
        uint64_t *texels = to->levels[i].texels = GH_NEW(arena, uint64_t, count);
        if (!texels)
            return NULL;
        for (size_t k = 0; k < count; k++)
            texels[k] = converted_texel(from->levels[i].texels[k], how, curve);
    }
    return to;
}

/* For the colour, or for the alpha that multiplies it while it is still encoded. */
static void fill_curve(loading how, bool linear, uint16_t curve[CURVE_STEPS])
{
    for (int i = 0; i < CURVE_STEPS; i++) {
        double x = i / (CURVE_STEPS - 1.0);
        x = how == OTHER_SPACE && linear ? gh_srgb_encode(x) : how == OTHER_SPACE || linear ? gh_srgb_decode(x) : x;
        curve[i] = (uint16_t)(65535 * gh_clamp(x, 0, 1));
    }
}

static bool load_wrongly(const gh_injection *m, loading how)
{
    gh_arena *arena = &m->variant->scratch;
    GH_LIST(conversion) done = {0};
    uint16_t curve[CURVE_STEPS];
    fill_curve(how, m->original->linear, curve);
    for (gh_pass_kind pass = 0; pass < GH_PASSES; pass++) {
        GH_EACH (draw, m->frame->passes[pass].draws) {
            conversion found = {draw->surface.texture, NULL};
            if (!found.from || found.from->sampling.decode_srgb != m->original->linear ||
                (how == PREMULTIPLIED && draw->surface.blend == GH_BLEND_OPAQUE))
                continue;
            GH_EACH (earlier, done)
                found.to = earlier->from == found.from ? earlier->to : found.to;
            if (!found.to) {
                found.to = converted(arena, found.from, how, curve);
                GH_PUSH(arena, done, found);
            }
            draw->surface.texture = found.to;
        }
    }
    return done.count;
}

static bool other_space(gh_injection *m)
{
    return load_wrongly(m, OTHER_SPACE) &&
           gh_say(m, "gamma", "textures are %s", m->original->linear ? "not decoded from sRGB" : "decoded from sRGB");
}

static bool premultiplied(gh_injection *m)
{
    return load_wrongly(m, PREMULTIPLIED) &&
           gh_say(m, "premultiplied", "textures are premultiplied by alpha, and blended as if they were not");
}

const gh_cause_hypothesis gh_texel_hypotheses[] = {
    {.make = other_space, .traits = GH_DEAR},
    {.make = premultiplied, .traits = GH_DEAR},
    {0},
};
