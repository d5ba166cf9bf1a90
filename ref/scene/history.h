/* What a scene scripts over time, and which of the weather's effects on surfaces a shot has. Times are seconds of the
 * animation clock. */
#ifndef GH_SCENE_HISTORY_H
#define GH_SCENE_HISTORY_H

#include "raster/mesh.h"
#include "ref/world/moment.h"

/* A bit each. */
typedef enum {
    GH_EFFECT_SHELTER = 1 << 0,
    GH_EFFECT_WET = 1 << 1,
    GH_EFFECT_REFLECTIONS = 1 << 2,
    GH_EFFECT_RUN_OFF = 1 << 3,
    GH_EFFECT_SNOW = 1 << 4,
    GH_EFFECT_DEEP_SNOW = 1 << 5,
    GH_EFFECT_VOLUMETRIC_FOG = 1 << 6,
    GH_EFFECT_CLOUDS = 1 << 7,
    GH_EFFECT_SWAY = 1 << 8,
    GH_EFFECT_EXACT_SHELTER = 1 << 9
} gh_effect;

enum { GH_USUAL_EFFECTS = GH_EFFECT_SHELTER | GH_EFFECT_WET | GH_EFFECT_REFLECTIONS | GH_EFFECT_SNOW };

typedef struct {
    double at;
    vec3s position;
    double heading;  /* unwound, so that keys mix along the shorter arc */
    vec3s look_at;   /* of a camera */
    double distance; /* along the path so far */
} gh_route_key;

/* What a scene calls a "path": its keys, in order of time. */
typedef GH_LIST(gh_route_key) gh_route;

enum { GH_CLIP_POSES = 24 };

/* In the mover's own space. */
typedef struct {
    const gh_mesh **meshes; /* one for each of its pieces */
    mat4s *joints;
} gh_pose;

/* An animation that loops, sampled evenly. */
typedef struct {
    gh_pose poses[GH_CLIP_POSES];
    double seconds;
    double stride; /* metres of the path to one loop; 0 for one that plays on the spot */
} gh_clip;

typedef struct {
    size_t parent; /* or its own index */
    bool tip;      /* it has no children */
    float radius;  /* of the flesh around it, in metres */
} gh_joint;

typedef struct {
    gh_pose bind;
    size_t piece_count, joint_count;
    const gh_joint *joints;
    const gh_clip *idle, *walk, *run; /* each may be NULL */
} gh_skin;

/* An object that is not part of the fixed world, whether or not it ever moves. Its own space is in metres, stands on
 * its position and turns with its heading. */
typedef struct {
    size_t first_object, object_count;
    gh_route path;    /* at least one key */
    mat4s from_world; /* as the scene places it, into its own space */
    gh_box body;
    bool scripted; /* otherwise it stays as the scene places it */
    int wheel_tracks;
    bool hugs_ground;    /* no snow falls under it, as under a crate or a car */
    const gh_skin *skin; /* may be NULL */
} gh_mover;

/* Objects that bend in the wind together. */
typedef struct {
    size_t first_object, object_count;
    gh_box bounds;
    double sway;
} gh_plant;

typedef struct {
    unsigned effects; /* of a shot that names none */
    const gh_script_step *weather;
    size_t weather_steps;
    gh_bolts bolts;
    double length;             /* nothing changes after this */
    double snow_depth;         /* at the start; negative to take it from the world's snow cover */
    double snowfall, melting;  /* metres a second */
    double ring;               /* the side of the deep snow's outer grid */
    double patchiness, shafts; /* of volumetric fog */
    bool has_paths;
    GH_LIST(gh_mover) movers;
    GH_LIST(gh_plant) plants;
} gh_history;

typedef struct {
    vec3s position, velocity, look_at;
    double heading, distance;
} gh_route_point;

/* Straight between keys, and at rest outside them. */
gh_route_point gh_route_at(const gh_route *path, double seconds);

/* From a mover's own space to the world. */
mat4s gh_route_placement(const gh_route_point *point);

/* Weights of the poses that make up a skin's shape at one instant. */
typedef struct {
    const gh_pose *pose[4];
    double weight[4];
} gh_stance;

gh_stance gh_stance_at(const gh_mover *mover, double seconds);

/* Whether the history decides this moment's weather, which it does unless the moment has its own. */
bool gh_history_rules(const gh_history *history, const gh_moment *moment);

/* The moment with the history's weather as its script, in `steps`, if that rules. */
gh_moment gh_history_moment(const gh_history *history, const gh_world *world, gh_moment moment,
                            gh_script_step steps[GH_MOST_SCRIPT_STEPS]);

#endif
