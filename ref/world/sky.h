/* A sky: day groups of keyframed light and fog, and the objects that cross them. Meshes appear here only as numbers.
 * How these are evaluated is for rules.h. */
#ifndef GH_WORLD_SKY_H
#define GH_WORLD_SKY_H

#include "base/arena.h"
#include "base/lighting.h"

extern const char *const gh_fog_mode_names[];

/* The amounts of a look that blend between keyframes. */
enum { GH_TRANSPARENCY, GH_LUMINOSITY, GH_MAX_BRIGHTNESS, GH_LOOK_AMOUNTS };

/* How a sky object is drawn. A keyframe can replace any of it. */
typedef struct {
    size_t model;
    double heading, amount[GH_LOOK_AMOUNTS];
    vec3s color;
} gh_sky_look;

/* A moon's cycle, in days. */
typedef struct {
    double period; /* 0 for an object without phases */
    double full_at;
} gh_phases;

typedef struct {
    size_t role; /* the scene's number for what else it knows of the object */
    double begin, end, begin_angle, end_angle, scroll[2];
    gh_sky_look look;
    bool shines;  /* the distant light comes from it while it is up */
    vec3s centre; /* the direction of its mesh, before it is turned */
    gh_phases phases;
} gh_sky_object;

typedef struct {
    size_t object;
    gh_sky_look look; /* the object's own where nothing replaces it */
    bool sets_mesh, sets[GH_LOOK_AMOUNTS];
} gh_replacement;

typedef struct {
    double begin;
    gh_lighting lighting;
    GH_LIST(gh_replacement) replacements;
} gh_keyframe;

typedef struct {
    const char *name;
    double weight; /* with the region's bias */
    double cloud_cover;
    GH_LIST(gh_keyframe) keyframes; /* at least one, sorted by begin */
    GH_LIST(gh_sky_object) objects;
} gh_day_group;

typedef struct {
    const struct gh_sky_rules *rules;
    const struct gh_atmosphere *atmosphere; /* with one the sky is physical, and its keyframes light nothing */
    double distance_scale;                  /* how many metres of air a metre of the scene stands for */
    GH_LIST(gh_day_group) groups;           /* at least one, and with some weight among them */
} gh_sky;

typedef struct {
    bool visible;
    double angle;
    gh_sky_look look;
} gh_sky_pose;

/* NULL when the keyframe leaves that object alone. */
const gh_replacement *gh_replacement_of(const gh_keyframe *keyframe, size_t object);

/* Angles take the shorter arc, and a tie turns by -180. The fog's mode is the first one's. */
gh_lighting gh_lighting_between(const gh_lighting *a, const gh_lighting *b, double weight);

#endif
