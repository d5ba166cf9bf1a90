#include "ref/world/emitter.h"

const char *const gh_preset_names[] = {"rain",   "near_rain", "downpour", "drizzle", "near_drizzle",
                                       "snow",   "near_snow", "hail",     "sand",    "motes",
                                       "embers", "spores",    "sheets",   NULL};

/* clang-format off */
#define V(x, y, z) {{(float)(x), (float)(y), (float)(z)}}
#define AROUND(radius, bottom, top) .offset_min = V(-(radius), -(radius), bottom), .offset_max = V(radius, radius, top)
#define FALLING .follows_camera = true, .precipitation = true

static const gh_emitter presets[GH_PRESETS] = {
    [GH_PRESET_RAIN] = {
        FALLING, .interval = 1.0 / 500, .cap = 5000, .lifespan = 1.2, .position = V(0, 0, 50), AROUND(25, -50, 0),
        .velocity = {V(0, 0, -50), 0.05}, .drift = {V(0, 2, 0), 0}, .wind = 1, .streak = 0.04,
        .size = {0.02, 0.02}, .transparency = {0.6, 0.6}, .color = V(0.72, 0.79, 0.9)},
    [GH_PRESET_NEAR_RAIN] = {
        FALLING, .interval = 1.0 / 36000, .cap = 20000, .lifespan = 0.55, AROUND(14, 2, 11),
        .velocity = {V(0, 0, -20), 0.2}, .wind = 1, .streak = 0.032,
        .size = {0.01, 0.01}, .transparency = {0.5, 0.5}, .color = V(0.72, 0.79, 0.9)},
    [GH_PRESET_DOWNPOUR] = {
        FALLING, .interval = 1.0 / 380, .cap = 380, .lifespan = 1, AROUND(7, 5, 7),
        .velocity = {V(0, 0, -9), 1.0 / 9}, .streak = 0.08,
        .size = {0.016, 0.016}, .transparency = {0.68, 0.68}, .color = V(0.63, 0.7, 0.82)},
    [GH_PRESET_DRIZZLE] = {
        FALLING, .interval = 1.2 / 160, .cap = 160, .lifespan = 1.2, AROUND(6, 5, 6),
        .velocity = {V(0, 0, -7), 1.0 / 7}, .wind = 0.5, .streak = 0.04,
        .size = {0.012, 0.012}, .transparency = {0.78, 0.78}, .color = V(0.7, 0.76, 0.85)},
    [GH_PRESET_NEAR_DRIZZLE] = {
        FALLING, .interval = 1.0 / 12000, .cap = 15000, .lifespan = 1.2, AROUND(11, 3, 8),
        .velocity = {V(0, 0, -7), 1.0 / 7}, .wind = 0.5, .streak = 0.03,
        .size = {0.008, 0.008}, .transparency = {0.6, 0.6}, .color = V(0.74, 0.8, 0.88)},
    [GH_PRESET_SNOW] = {
        FALLING, .interval = 1.0 / 100, .cap = 2000, .lifespan = 6, .position = V(-3, 0, 0), AROUND(7, 3, 7),
        .velocity = {V(0, 0, -2), 0.5}, .drift = {V(1, 0, 0), 0.3}, .tumble = {V(0, 1, 0), 0.5}, .wind = 1,
        .size = {0.05, 0.05}, .transparency = {0, 0.3}, .color = V(1, 1, 1)},
    [GH_PRESET_NEAR_SNOW] = {
        FALLING, .interval = 1.0 / 2400, .cap = 15000, .lifespan = 6, .position = V(-3, 0, 0), AROUND(19, 2, 13),
        .velocity = {V(0, 0, -2), 0.5}, .drift = {V(1, 0, 0), 0.3}, .tumble = {V(0, 1, 0), 0.5}, .wind = 1,
        .size = {0.05, 0.05}, .transparency = {0, 0.3}, .color = V(1, 1, 1)},
    [GH_PRESET_HAIL] = {
        FALLING, .interval = 1.0 / 12000, .cap = 8000, .lifespan = 0.6, AROUND(10, 4, 9),
        .velocity = {V(0, 0, -18), 0.25}, .wind = 0.5, .streak = 0.005,
        .size = {0.025, 0.025}, .transparency = {0.1, 0.1}, .color = V(0.93, 0.96, 1)},
    [GH_PRESET_SAND] = {
        FALLING, .interval = 1.0 / 6000, .cap = 12000, .lifespan = 1.5, .lifespan_jitter = 0.3,
        .position = V(-6, 0, 0), AROUND(12, -3, 0.3),
        .velocity = {V(8, 0, 0), 0.4}, .drift = {V(0, 0, 0.2), 1}, .tumble = {V(0, 0.8, 0), 1}, .wind = 1,
        .streak = 0.03, .size = {0.015, 0.03}, .transparency = {0.45, 1}, .color = V(0.85, 0.72, 0.5)},
    [GH_PRESET_MOTES] = {
        .follows_camera = true, .interval = 1.0 / 100, .cap = 1000, .lifespan = 8, .lifespan_jitter = 0.25,
        AROUND(9, -3, 2), .velocity = {V(0, 0, 0.35), 0.6}, .tumble = {V(0.5, 0, 0), 0.8},
        .size = {0.05, 0.03}, .transparency = {0.15, 1}, .color = V(1, 1, 1)},
    [GH_PRESET_EMBERS] = {
        .follows_camera = true, .interval = 1.0 / 40, .cap = 300, .lifespan = 5, .lifespan_jitter = 0.4,
        AROUND(8, -2, 0), .velocity = {V(0, 0, 0.8), 0.5}, .tumble = {V(0.8, 0, 0), 0.8}, .wind = 0.5, .glows = true,
        .size = {0.06, 0.02}, .transparency = {0, 0.8}, .color = V(1, 0.22, 0.08),
        .accent_color = V(1, 0.65, 0.2), .accent_share = 0.25},
    [GH_PRESET_SPORES] = {
        .interval = 1.0 / 15, .cap = 120, .lifespan = 6, .lifespan_jitter = 0.3, AROUND(0.8, 0, 0.5),
        .velocity = {V(0, 0, 0.25), 0.6}, .drift = {V(0.1, 0, 0), 1}, .tumble = {V(0.35, 0, 0), 0.8}, .wind = 0.3,
        .glows = true, .size = {0.05, 0.07}, .transparency = {0.1, 1}, .color = V(1, 0.55, 0.78)},
    [GH_PRESET_SHEETS] = {
        FALLING, .interval = 1.0 / 26000, .cap = 16000, .lifespan = 0.6, AROUND(16, 2, 12),
        .velocity = {V(0, 0, -22), 0.15}, .wind = 1, .streak = 0.06,
        .size = {0.022, 0.022}, .transparency = {0.66, 0.66}, .color = V(0.76, 0.82, 0.9)},
};
/* clang-format on */

gh_emitter gh_emitter_preset(gh_preset preset)
{
    gh_emitter emitter = presets[preset];
    emitter.intensity = 1;
    emitter.seed = preset;
    return emitter;
}
