/* A loaded scene. Only its cache changes afterwards, so any number of threads may draw it. */
#ifndef GH_SCENE_SCENE_H
#define GH_SCENE_SCENE_H

#include "ref/frame/frame.h"
#include "ref/import/model/assets.h"
#include "ref/import/model/material.h"
#include "ref/scene/bvh.h"
#include "ref/scene/cache.h"
#include "ref/scene/history.h"
#include "ref/scene/sprites.h"
#include "ref/world/emitter.h"
#include "ref/world/state.h"

#include <goldenhour/render.h>

/* The part of a model that has one material. */
typedef struct {
    const gh_mesh *mesh;
    const gh_material *material;
    bool walkable;
} gh_piece;

typedef struct {
    size_t first_piece, piece_count;
    mat4s shape; /* applied to the meshes first: it sizes the box that all boxes share */
} gh_model;

typedef struct {
    const char *name;
    gh_model model;
    mat4s placement, transform; /* the second includes the model's shape */
    double order;
    float opacity;
    bool actor, prop, loose, shadowless;
    bool moves;          /* along a path */
    bool driven;         /* it is part of a vehicle whose lights work */
    bool joins_previous; /* it is one thing with the object before it, as a wheel is with its car */
} gh_object;

typedef struct {
    size_t object;
    vec3s head, color;
    float foot;     /* the height that it stands on */
    gh_box housing; /* triangles that lie wholly in it are the lamp itself, and cast no shadow */
} gh_lamp;

/* In metres: what is this near to a bulb is taken to be its lamp. */
#define GH_BULB_HOUSING 0.5f

/* A body's bounds, with room for rounding. */
static inline gh_box gh_housing_around(gh_box body)
{
    return (gh_box){glms_vec3_subs(body.min, 0.01f), glms_vec3_adds(body.max, 0.01f)};
}

/* Only those that show lights. */
typedef struct {
    size_t object;
    gh_box body;        /* before placement; its nose points along +Y */
    double lamp_height; /* above the bottom of that */
    int beams, wheel_tracks;
    bool player;
} gh_vehicle;

typedef struct {
    uint32_t object, index; /* the index counts within the object */
    gh_glass glass;
    vec3s centre, outward;
    float width, height;
    int floor;    /* 0 or 1 where there is ground to spill on; otherwise -1 */
    float ground; /* that ground's height */
} gh_window;

typedef struct {
    double pool_radius, beam_length, room_width, storey_height, smallest_window;
    double halo_size; /* multiplies the size of halos and of small glows on the ground */
} gh_night_parameters;

typedef struct {
    const char *name;
    bool follows_viewer;       /* even under rules that stand the sky on the ground */
    bool keeps_height;         /* it follows the viewer in X and Y alone, and stands on Z = 0 */
    bool weather;              /* the viewer's no_weather option hides it */
    bool hides_in_fog;         /* while a code forces one */
    bool cloud;                /* thins out in clear weather */
    float disc;                /* the share of its texture's width that a moon with phases fills */
    const gh_emitter *emitter; /* runs while the object is visible; may be NULL */
} gh_sky_role;

/* What a physical sky is drawn with. */
typedef struct {
    const gh_texture *moon, *cirrus;
    double disc_size; /* how many times their true size the sun and the moon appear */
} gh_sky_art;

typedef struct {
    const char *name;
    gh_emitter emitter;
} gh_named_emitter;

typedef GH_LIST(gh_named_emitter) gh_emitter_list;

/* The lights and effects of one stage, or the signature of one slot. */
typedef struct {
    const char *stage; /* its id; or NULL, and then ... */
    const char *row;   /* ... that slot's own key, to be compared by address */
    GH_LIST(gh_light) lights;
    gh_emitter_list emitters;
} gh_stage_list;

typedef struct {
    const char *name, *material;
    vec3s position;
} gh_lantern;

/* Where an actor's blob shadow goes. */
typedef struct {
    const char *name;
    gh_box body;
    float opacity;
} gh_footprint;

typedef struct {
    const char *name;
    vec3s position, look_at;
    double fov, near, far;
    double aspect; /* an image that is narrower than this keeps the width that this would show; 0 for none */
    gh_route path; /* may be empty */
} gh_camera;

/* A name in a model file, and the role that it was taken to have; an animation's has the role "". */
typedef struct {
    const char *role, *name;
} gh_finding;

struct gh_shot {
    const gh_scene *scene;
    const char *name;
    const gh_camera *camera;
    gh_moment moment;
    gh_arena arena; /* for the script of a shot that a program has made */
    bool has_spot;
    vec3s spot; /* where someone stands, to be seen or not */
    gh_target target;
    unsigned without;                     /* a bit for each gh_layer */
    unsigned effects;                     /* and for each gh_effect */
    struct gh_accumulation *accumulation; /* its history, replayed ahead of drawing; may be NULL */
};

enum { GH_DECALS_OF_A_VEHICLE = 3 };

typedef struct {
    gh_cache entries;
    gh_cache_slot bvh;
    gh_cache_slot pattern, grain, cloud_noise, wisps; /* tiles of noise */
    gh_cache_slot *pools, *spills, *beams;            /* the ground that each lamp, window and vehicle lights */
    gh_cache_slot *lamp_reaches, *light_reaches;      /* how far each shines into fog */
} gh_scene_cache;

struct gh_scene {
    gh_arena arena;
    const char *path;
    const char *const *files; /* all that it was read from, and then NULL */
    gh_target target;
    gh_tone_map tone_map;
    gh_placed_map environment, skybox;
    bool reflects_sky; /* it has PBR surfaces and no environment, so each frame makes one of its own sky */
    gh_world world;
    GH_LIST(gh_sky_role) sky_roles; /* by the sky objects' roles */
    GH_LIST(gh_model) sky_models;
    gh_sky_art sky_art;
    GH_LIST(gh_piece) pieces;
    GH_LIST(gh_object) objects;
    GH_LIST(gh_light) lights;
    GH_LIST(gh_lamp) lamps; /* only those that stand */
    GH_LIST(gh_vehicle) vehicles;
    GH_LIST(gh_window) windows;
    gh_emitter_list emitters;
    GH_LIST(gh_stage_list) stage_lists;
    GH_LIST(gh_lantern) lanterns;
    GH_LIST(gh_footprint) footprints;
    GH_LIST(vec3s) sun_probes;  /* over the floor; they tell a shell from a wall */
    GH_LIST(gh_camera) cameras; /* at least one */
    GH_LIST(gh_shot) shots;     /* at least one */
    gh_night_parameters night;
    gh_history history;
    gh_scene_cache *cache;
    double origin[3]; /* the place on the map that every position here is measured from */
    bool has_water;   /* some material is open water */
    gh_sprites sprites;
    GH_LIST(gh_finding) findings;
    gh_warnings warnings;
    GH_LIST(gh_box) undrawn; /* around points and lines, which count towards the bounds */
    bool has_added_ground;   /* the last object is ours, under a model that came without a scene */
};

/* Visits each piece of a gh_model by pointer. */
#define GH_EACH_PIECE(piece, scene, model)                                                                   \
    for (const gh_piece *(piece) = (model).piece_count ? (scene)->pieces.items + (model).first_piece : NULL; \
         (piece) && (piece) < (scene)->pieces.items + (model).first_piece + (model).piece_count; (piece)++)

/* gh_scene_load, where a profile chooses the shading of the materials that do not say. */
gh_scene *gh_scene_load_shaded(const char *path, gh_shading shading, gh_error *err);

/* Around the boxes of some objects' meshes, in the space that `from_world` leads to. */
gh_box gh_objects_bounds(const gh_scene *scene, size_t first, size_t count, mat4s from_world);

/* The BVH of the triangles that never move. The first call builds it. NULL when out of memory. */
const gh_bvh *gh_scene_bvh(const gh_scene *scene);

/* The world at a shot's instant, with its history's weather. The script of that is kept in `steps`. */
gh_state gh_state_of(const gh_shot *shot, gh_script_step steps[GH_MOST_SCRIPT_STEPS]);

/* A shot's camera, where its path has taken it. */
gh_camera gh_camera_of(const gh_shot *shot);

/* A shot from the first camera at noon. */
gh_shot gh_default_shot(const gh_scene *scene);

#endif
