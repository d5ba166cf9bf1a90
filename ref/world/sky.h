/* A sky over the day: keyframed light and fog, and the objects that cross it. Meshes appear here only as numbers. */
#ifndef GH_WORLD_SKY_H
#define GH_WORLD_SKY_H

#include "base/arena.h"
#include "base/linear.h"

typedef enum { GH_FOG_NONE, GH_FOG_LINEAR, GH_FOG_EXP, GH_FOG_EXP2 } gh_fog_mode;
extern const char *const gh_fog_mode_names[];

typedef struct {
    gh_fog_mode mode;
    double start, end, density;
    vec3s color;
} gh_fog;

/* Colours exclude brightness. */
typedef struct {
    double sun_heading, sun_pitch, sun_brightness, ambient_brightness;
    vec3s sun_color, ambient_color;
    gh_fog fog;
} gh_lighting;

/* How a sky object is drawn. A keyframe can replace any of it. */
typedef struct {
    size_t model;
    double heading, transparency, luminosity, max_brightness;
    vec3s color;
} gh_sky_look;

typedef struct {
    double begin, end, begin_angle, end_angle, scroll[2];
    gh_sky_look look;
} gh_sky_object;

typedef struct {
    size_t object;
    gh_sky_look look;
} gh_replacement;

typedef struct {
    double begin;
    gh_lighting lighting;
    GH_LIST(gh_replacement) replacements;
} gh_keyframe;

typedef struct {
    GH_LIST(gh_keyframe) keyframes; /* at least one, sorted by begin */
    GH_LIST(gh_sky_object) objects;
} gh_sky;

gh_lighting gh_sky_lighting(const gh_sky *sky, double time);

typedef struct {
    bool visible;
    double angle;
    gh_sky_look look;
} gh_sky_pose;

gh_sky_pose gh_sky_pose_at(const gh_sky *sky, size_t object, double time);

#endif
