/* Faults in what the weather does to surfaces and to the air. */
#include "golden/diagnose/hypotheses/hypothesis.h"

#include "ref/frame/weathering.h"

/* A copy to alter, which shares the maps; NULL if there is none. */
static gh_weathering *own_weathering(const gh_injection *m)
{
    gh_weathering *copy = m->frame->weathering ? GH_NEW(&m->variant->scratch, gh_weathering, 1) : NULL;
    if (copy) {
        *copy = *m->frame->weathering;
        m->frame->weathering = copy;
    }
    return copy;
}

static bool no_shafts(gh_injection *m)
{
    gh_weathering *own = own_weathering(m);
    if (!own)
        return false;
    gh_map *air = &own->maps[GH_MAP_AIR], was = *air;
    if (!was.texels || !gh_map_allocate(&m->variant->scratch, air, was.width, was.height))
        return false;
    for (size_t i = 0; i < (size_t)was.width * (size_t)was.height; i++)
        air->texels[i] = was.texels[i] & gh_map_channel(3, 1);
    return gh_say(m, "fog", "fog scatters no light");
}

static bool no_mirrors(gh_injection *m)
{
    gh_weathering *own = own_weathering(m);
    if (!own || !own->maps[GH_MAP_MIRRORS].texels)
        return false;
    own->maps[GH_MAP_MIRRORS].texels = NULL;
    return gh_say(m, "missing", "reflections in water are missing");
}

static bool without_effect(gh_injection *m)
{
    static const struct {
        unsigned effects;
        const char *kind, *words;
    } losses[] = {{GH_EFFECT_SHELTER | GH_EFFECT_EXACT_SHELTER, "precipitation", "roofs keep off no rain or snow"},
                  {GH_EFFECT_RUN_OFF, "precipitation", "no water runs off roofs"},
                  {GH_EFFECT_WET | GH_EFFECT_REFLECTIONS | GH_EFFECT_RUN_OFF, "missing", "nothing gets wet"},
                  {GH_EFFECT_SNOW | GH_EFFECT_DEEP_SNOW, "missing", "no snow lies"},
                  {GH_EFFECT_VOLUMETRIC_FOG, "fog", "fog is not volumetric"}};
    size_t which = (size_t)m->parameter[0] - 1;
    bool had = m->shot->effects & losses[which].effects;
    m->shot->effects &= ~losses[which].effects;
    return had && m->original->weathering && gh_say(m, losses[which].kind, "%s", losses[which].words);
}

const gh_cause_hypothesis gh_weather_hypotheses[] = {
    {.make = no_shafts},
    {.make = no_mirrors, .traits = GH_OF_LIT},
    {.make = without_effect, .traits = GH_RESHOOTS | GH_ALL_OR_NONE, .starts = {1, 2, 3, 4, 5}},
    {0},
};
