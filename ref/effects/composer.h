/* What the effects that compose a frame's layers share. Running out of memory shows in the frame's arena. */
#ifndef GH_EFFECTS_COMPOSER_H
#define GH_EFFECTS_COMPOSER_H

#include "ref/effects/compose.h"
#include "ref/effects/ground_patch.h"
#include "ref/frame/builder.h"
#include "ref/scene/stage.h"
#include "ref/world/rules.h"

typedef struct {
    const gh_mesh *from, *to;
} gh_mesh_pair;

/* A lamp, a headlight or a placed light, as it shines into the air. */
typedef struct {
    vec3s position, color, direction;
    float cos_outer, cos_inner;
    float spill; /* the share that it gives outside its cone */
    float range;
    gh_cache_slot *slot; /* keeps how far a light that never moves reaches; may be NULL */
    float distance;      /* from the eye; filled in as the light is added */
} gh_air_light;

typedef struct {
    gh_frame *frame;
    gh_arena *arena; /* the frame's */
    const gh_scene *scene;
    const gh_shot *shot;
    gh_state state;
    const gh_mesh *quad;        /* from -1 to 1 in X and Y, facing +Z */
    unsigned shadows;           /* a bit for each gh_caster that has a light */
    gh_mesh_pair whitened[256]; /* recent meshes, with the rig's bake mix */
    gh_pool *pool;              /* may be NULL */
    int simd;
    unsigned effects;
    const gh_bvh *bvh;                          /* NULL unless the weather or a light on the ground needs it */
    const struct gh_accumulation *accumulation; /* NULL unless an effect needs it */
    bool has_water;                             /* wet ground, or open water */
    GH_LIST(gh_air_light) new_air_lights;
    GH_LIST(gh_air_light) air_lights; /* the new lights once all are known, the nearest first */
} gh_composer;

/* These run steps on all threads, with the same result as running them in order. A step may add draws and lights, but
 * cannot read those that other steps added. Only one of the steps may add shadows. */
typedef void gh_step(gh_composer *composer);
typedef void gh_item_step(gh_composer *composer, const void *context, size_t item);
void gh_build_together(gh_composer *composer, gh_step *const *steps, size_t count);
void gh_build_each(gh_composer *composer, gh_item_step *step, const void *context, size_t count);

static inline bool gh_shows(const gh_composer *composer, gh_layer layer)
{
    return !(composer->shot->without >> layer & 1);
}

/* As gh_frame_add_instance, unless the shot leaves the layer out. */
void gh_add_instance(gh_composer *composer, gh_pass_kind pass, gh_layer layer, const gh_mesh *mesh,
                     const gh_surface *surface, gh_instance instance);

/* Finishes a mesh that was built for this frame, and draws it where it is. */
void gh_add_mesh(gh_composer *composer, gh_pass_kind pass, gh_layer layer, gh_mesh mesh, const gh_surface *surface,
                 const char *name);

/* Both are unlit and double-sided. */
gh_surface gh_unlit_surface(gh_blend blend);
gh_surface gh_sprite_surface(const gh_composer *composer, gh_sprite sprite, gh_blend blend);

/* A night light's colour, at the strength that the hour gives it and at `apparent` of its brightness. */
vec3s gh_night_color(const gh_composer *composer, vec3s color, double apparent);

/* How far the eye can see, in metres of a world of the usual size. */
static inline double gh_visibility(const gh_composer *composer)
{
    return gh_fog_reach(&composer->state.lighting.fog) / composer->scene->world.scale;
}

/* What falls around a toy is as small as the toy. Around a large model it keeps its size, since it is near the eye. */
static inline double gh_fall_scale(const gh_composer *composer)
{
    return gh_min(composer->scene->world.scale, 1);
}

/* Whether a flash is bright enough to be worth its lights and their shadows. */
bool gh_lightning_shines(const gh_state *state);

/* The light that a flash adds to the clouds in a direction. */
vec3s gh_flash_in_clouds(const gh_composer *composer, vec3s direction);

/* The share of a physical sky that its own fair-weather clouds cover; 0 under an authored sky. */
double gh_fair_cloud_cover(const gh_composer *composer);

/* The light on falling water and snow. */
vec3s gh_particle_light(const gh_composer *composer);

/* Whether any of a ball may be in the picture. */
bool gh_is_in_view(const gh_frame *frame, vec3s centre, double radius);

/* The direction, not of unit length, through a place in the picture that runs from -1 to 1, right and up. */
vec3s gh_view_ray(const gh_frame *frame, double x, double y);

/* A glow that faces the eye. */
typedef struct {
    vec3s centre, color;
    double radius;
    gh_box housing; /* triangles that lie wholly in it do not hide the light */
    const char *name;
} gh_halo;

void gh_add_halo(gh_composer *composer, gh_layer layer, gh_halo halo);

/* Moves a surface's texture on by so many UVs a second. */
void gh_scroll(const gh_composer *composer, gh_surface *surface, const double speed[2]);

enum { GH_DOME_SEGMENTS = 24 };
#define GH_DOME_RADIUS 1000.0

/* Adds GH_DOME_SEGMENTS vertices of one colour, at a pitch above the horizon. */
void gh_add_dome_ring(gh_arena *arena, gh_mesh *dome, double pitch, vec4s color);

/* Makes a dome of vertices that were added in rings, from the lowest up. */
void gh_join_rings(gh_arena *arena, gh_mesh *dome, uint32_t around);

/* The shadows that an object throws; how one of its materials is drawn; and the mesh to draw it on. */
unsigned gh_casts_of(const gh_composer *composer, const gh_object *object);
gh_surface gh_stage_surface(const gh_composer *composer, const gh_object *object, const gh_piece *piece,
                            unsigned casts);
const gh_mesh *gh_stage_mesh(gh_composer *composer, const gh_piece *piece, const gh_surface *surface,
                             const mat4s *transform);

unsigned gh_shadows_in_force(const gh_composer *composer);

/* Adds a point light with no falloff, so far off that it acts as a directional one, and its shadow if that is in force.
 * Shadows are aimed at the opaque draws, so those must be in the frame already. */
void gh_add_far_light(gh_composer *composer, const char *name, vec3s towards, vec3s color, gh_caster caster);

/* Returns the number of a lamp's or a headlight's shadow, or 0. Nothing within `housing` metres of the light casts. */
size_t gh_add_night_light_shadow(gh_composer *composer, const gh_light *light, float housing);

/* A sprite of light, laid over the ground from above. */
typedef struct {
    gh_sprite sprite;
    gh_patch_area area;
    bool (*lands)(const gh_bvh *bvh, const gh_patch_area *area); /* may refuse the place; may be NULL */
    gh_cache_slot *slot; /* keeps the ground of a decal that never moves; may be NULL */
    vec3s color;
    double darkness; /* above 0, it is a shadow of this opacity instead */
    const char *name;
} gh_decal;

void gh_add_decal(gh_composer *composer, gh_layer layer, const gh_decal *decal);

void gh_build_sky_bands(gh_composer *composer);
void gh_build_physical_sky(gh_composer *composer);
void gh_build_stars(gh_composer *composer);
void gh_build_skylight(gh_composer *composer);
void gh_build_sky(gh_composer *composer);
void gh_build_overcast(gh_composer *composer);
void gh_build_haze(gh_composer *composer);
void gh_build_bolt(gh_composer *composer);
void gh_build_lightning_lights(gh_composer *composer);
void gh_build_opaque_objects(gh_composer *composer);
void gh_build_rig_lights(gh_composer *composer);
void gh_build_blob_shadows(gh_composer *composer);
void gh_build_blended_objects(gh_composer *composer);
void gh_build_lamp_pools(gh_composer *composer);
void gh_build_lamp_halos(gh_composer *composer);
void gh_build_actor_lights(gh_composer *composer);
void gh_build_window_spills(gh_composer *composer);
void gh_build_window_panes(gh_composer *composer);
void gh_build_beams(gh_composer *composer);
void gh_build_spotlights(gh_composer *composer);
void gh_build_vehicle_lamps(gh_composer *composer);
void gh_build_particles(gh_composer *composer);

#endif
