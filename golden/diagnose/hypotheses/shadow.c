/* Faults in shadows. No kind of cause is for their bias, but it must be known, or it would pass for lost shadows or
 * for a dim sun. */
#include "golden/diagnose/hypotheses/hypothesis.h"

#include <string.h>

/* The variant has a bit for the sun's, and one for the lights'. */
static bool no_shadows(gh_injection *m)
{
    static const char *const whose[] = {"", "the sun's shadows", "the lights' shadows", "shadows"};
    unsigned wanted = (unsigned)m->parameter[0], lost = wanted & (m->frame->sun_shadow != 0);
    if (lost)
        m->frame->sun_shadow = 0;
    for (size_t i = 0; i < m->frame->lights.count && wanted & 2; i++) {
        lost |= m->frame->lights.items[i].shadow ? 2 : 0;
        m->frame->lights.items[i].shadow = 0;
    }
    return lost == wanted && m->frame->shadows && gh_say(m, "missing", "%s are missing", whose[lost]);
}

/* Copies to alter, which share the maps' depths; NULL if there are none. */
static gh_shadows *own_shadows(const gh_injection *m)
{
    const gh_shadows *shared = m->frame->shadows;
    if (!shared || !shared->list.count)
        return NULL;
    gh_shadows *copy = GH_NEW(&m->variant->scratch, gh_shadows, 1);
    gh_shadow *items = GH_NEW(&m->variant->scratch, gh_shadow, shared->list.count);
    if (!copy || !items)
        return NULL;
    *copy = *shared;
    copy->list.items = memcpy(items, shared->list.items, shared->list.count * sizeof *items);
    return m->frame->shadows = copy;
}

static bool bias_too_large(gh_injection *m)
{
    gh_shadows *own = own_shadows(m);
    double factor = gh_exp(gh_clamp(m->parameter[0], 0, 7));
    if (!own)
        return false;
    GH_EACH (shadow, own->list)
        shadow->depth_bias *= (float)factor;
    return gh_say(m, "unknown", "shadows part from their casters, as with about %.*f times our depth bias", factor < 10,
                  factor);
}

static bool bias_too_small(gh_injection *m)
{
    gh_shadows *own = own_shadows(m);
    float share = (float)gh_clamp(1 - m->parameter[0], 0, 1);
    if (!own)
        return false;
    GH_EACH (shadow, own->list) {
        shadow->depth_bias *= share;
        shadow->normal_bias *= share;
    }
    return gh_say(m, "unknown", "surfaces shadow themselves, as with about %.0f %% of our bias", 100 * share);
}

const gh_cause_hypothesis gh_shadow_hypotheses[] = {
    {.make = no_shadows, .traits = GH_OF_SCENERY | GH_PATCHY, .starts = {1, 2, 3}},
    {.make = bias_too_large,
     .traits = GH_OF_SCENERY | GH_ROUGH,
     .parameter_count = 1,
     .step = 0.4,
     .starts = {1.5, 2.5, 3.5, 4.5}},
    {.make = bias_too_small, .traits = GH_OF_SCENERY, .parameter_count = 1, .step = -0.1, .starts = {0.6, 0.8, 1}},
    {0},
};
