#include "ref/world/codes.h"

#include "ref/world/weather.h"

typedef struct {
    uint32_t code, fog_color, ambient_color;
    double fog_end, ambient_brightness;
} forced_fog;

static const forced_fog *find_fog(uint32_t code)
{
    static const forced_fog fogs[] = {{1, 0x960000, 0x960000, 50, 0.4},   {2, 0x320096, 0x320096, 50, 0.3},
                                      {3, 0x646464, 0x646464, 30, 0.4},   {4, 0x1e6400, 0x1e6400, 50, 0.3},
                                      {5, 0x000000, 0x969696, 40, 0.8},   {6, 0x000000, 0x969696, 40, 0.8},
                                      {9999, 0x646464, 0x646464, 30, 0.4}};
    for (size_t i = 0; i < GH_COUNT(fogs); i++)
        if (fogs[i].code == code)
            return &fogs[i];
    return NULL;
}

bool gh_is_fog_code(uint32_t code)
{
    return code == 0 || find_fog(code);
}

const char *gh_code_cue(uint32_t code)
{
    static const char *const from_0x65[] = {
        "Roar",       "Bell",     "Chant1",     "Chant2",    "DarkWhispers1", "DarkWhispers2", "DarkLaugh", "DarkWind",
        "DarkSpeech", "Drums",    "GhostSpeak", "Breathing", "Howl",          "LostSouls",     NULL,        NULL,
        "Squeal",     "Thunder1", "Thunder2",   "Thunder3",  "Thunder4",      "Thunder5",      "Thunder6"};
    return code - 0x65 < GH_COUNT(from_0x65) ? from_0x65[code - 0x65] : NULL;
}

static vec3s color_of(uint32_t rgb, bool linear)
{
    return gh_working_color(gh_vec3((rgb >> 16) / 255.0, (rgb >> 8 & 255) / 255.0, (rgb & 255) / 255.0), linear);
}

gh_lighting gh_force_fog(gh_lighting lighting, uint32_t code, double weight, bool linear)
{
    const forced_fog *forced = find_fog(code);
    if (!forced || weight <= 0)
        return lighting;
    gh_fog *fog = &lighting.fog;
    /* A sky without linear fog has no distances to start from, so its fog thickens from none. */
    double end = fog->mode == GH_FOG_LINEAR ? gh_mix(fog->end, forced->fog_end, weight)
                                            : 1 / gh_mix(1 / gh_fog_reach(fog), 1 / forced->fog_end, weight);
    *fog = (gh_fog){.mode = GH_FOG_LINEAR,
                    .start = fog->mode == GH_FOG_LINEAR ? fog->start * (1 - weight) : 0,
                    .end = end,
                    .color = gh_between(fog->color, color_of(forced->fog_color, linear), weight)};
    lighting.ambient_color = gh_between(lighting.ambient_color, color_of(forced->ambient_color, linear), weight);
    lighting.ambient_brightness = gh_mix(lighting.ambient_brightness, forced->ambient_brightness, weight);
    return lighting;
}
