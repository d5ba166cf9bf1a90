/* The one particle model. A particle is a closed form of (seed, number, seconds): any instant is in steady state. */
#ifndef GH_WORLD_EMITTER_H
#define GH_WORLD_EMITTER_H

#include "base/linear.h"

#include <stdint.h>

enum { GH_MAX_PARTICLES = 1000000 }; /* in one emitter */

/* Each particle scales the vector by 1 +- jitter. */
typedef struct {
    vec3s vector;
    double jitter;
} gh_motion;

typedef struct {
    double interval, lifespan, lifespan_jitter; /* seconds, seconds, and a share of the lifespan */
    uint32_t cap;                               /* births slow down to keep within it */
    vec3s position;                             /* from the camera, if it follows that */
    bool follows_camera;
    vec3s offset_min, offset_max;
    gh_motion velocity, drift;       /* metres a second */
    gh_motion tumble;                /* the peak velocity of a circling about the path */
    double wind;                     /* the share of the wind that carries them */
    double size[2], transparency[2]; /* at birth and at death */
    double streak;                   /* seconds of travel that a streak shows; 0 for a round particle */
    vec3s color, accent_color;
    double accent_share;
    bool soft;          /* a streak has the rounded ends of a flake */
    bool glows;         /* adds its own light, where others are lit by the sky */
    bool precipitation; /* belongs to that layer */
    double intensity;   /* the share of the births that happen */
    uint32_t seed;
} gh_emitter;

typedef enum {
    GH_PRESET_RAIN,
    GH_PRESET_NEAR_RAIN,
    GH_PRESET_DOWNPOUR,
    GH_PRESET_DRIZZLE,
    GH_PRESET_NEAR_DRIZZLE,
    GH_PRESET_SNOW,
    GH_PRESET_NEAR_SNOW,
    GH_PRESET_HAIL,
    GH_PRESET_SAND,
    GH_PRESET_MOTES,
    GH_PRESET_EMBERS,
    GH_PRESET_SPORES,
    GH_PRESET_SHEETS,
    GH_PRESETS
} gh_preset;
extern const char *const gh_preset_names[GH_PRESETS + 1];

/* Its colours are sRGB. */
gh_emitter gh_emitter_preset(gh_preset preset);

/* The numbers, inclusive, of the particles that may be alive. */
typedef struct {
    int64_t first, last;
} gh_births;

gh_births gh_emitter_births(const gh_emitter *emitter, double seconds);

typedef struct {
    vec3s position, velocity; /* the position is from the camera, if the emitter follows that */
    double size, opacity;
    bool accent;
} gh_particle;

/* False when that particle is not alive. */
bool gh_particle_at(const gh_emitter *emitter, int64_t number, double seconds, vec3s wind, gh_particle *out);

#endif
