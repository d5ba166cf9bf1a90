/* Everything needed to draw one image, as plain data. All simulation and selection has happened by now, so any back
 * end that can draw textured triangles can draw a frame. */
#ifndef GH_FRAME_FRAME_H
#define GH_FRAME_FRAME_H

#include "base/lighting.h"
#include "raster/triangle.h"
#include "ref/frame/environment/map.h"
#include "ref/frame/shadow.h"
#include "ref/frame/surface.h"

#include <goldenhour/frame.h>

typedef enum {
    GH_LAYER_SKY,
    GH_LAYER_WORLD,
    GH_LAYER_LAMPS,
    GH_LAYER_WINDOWS,
    GH_LAYER_HEADLIGHTS,
    GH_LAYER_PRECIPITATION,
    GH_LAYER_PARTICLES,
    GH_LAYER_FOG,     /* has no draws, but can be left out like the rest */
    GH_LAYER_SHADOWS, /* real ones, and the blobs that stand in for them */
    GH_LAYERS
} gh_layer;
/* As scenes and exports spell them, each list ending in NULL. A colour space's index is whether it is linear. */
extern const char *const gh_layer_names[GH_LAYERS + 1];
extern const char *const gh_blend_names[];
extern const char *const gh_fog_rule_names[];
extern const char *const gh_tone_curve_names[];
extern const char *const gh_color_space_names[];
extern const char *const gh_shading_names[];
extern const char *const gh_light_kind_names[];
extern const char *const gh_fade_names[];

typedef struct {
    gh_tone_curve curve;
    float exposure, white;
    float gamma;       /* 0 encodes as sRGB */
    bool scales_white; /* Reinhard's plain curve is scaled to reach 1 at `white`, as in Godot before 4.4 */
} gh_tone_map;

typedef struct {
    vec3s position, right, up, forward;
    double focal_length; /* in pixels */
    double near, far;
    vec4s floor; /* unless zero, it sees only the points v from itself that have floor . (v, 1) > 0 */
} gh_eye;

/* gh_instance_info and gh_light_info have each of these too, and say what it means. */
/* clang-format off */
#define GH_INSTANCE_FIELDS(FIELD) \
    FIELD(mat4s, transform, GH_IDENTITY, GH_AS_MATRIX, GH_ANY) \
    FIELD(vec4s, tint, GH_ONES_4, GH_AS_FLOATS, GH_UP_TO(FLT_MAX)) \
    FIELD(const char *, name, "", GH_AS_TEXT)

#define GH_LIGHT_FIELDS(FIELD) \
    FIELD(const char *, name, "", GH_AS_TEXT) \
    FIELD(vec3s, position, GH_ZERO_VECTOR, GH_AS_VECTOR, GH_ANY) \
    FIELD(vec3s, color, GH_ONES_3, GH_AS_FLOATS, GH_UP_TO(FLT_MAX)) \
    FIELD(float, range, 10, GH_AS_FLOATS, GH_POSITIVE) \
    FIELD(float, falloff, 2, GH_AS_FLOATS, GH_UP_TO(16)) \
    FIELD(vec3s, direction, GH_ZERO_VECTOR, GH_AS_VECTOR, GH_ANY) \
    FIELD(float, cos_outer, 0, GH_AS_FLOATS, .lowest = -1, .highest = 2) \
    FIELD(float, cos_inner, 0, GH_AS_FLOATS, .lowest = -1, .highest = 2) \
    FIELD(bool, actors_only, false, GH_AS_BOOL) \
    FIELD(bool, stage_only, false, GH_AS_BOOL, .feature = "stage_lights") \
    FIELD(gh_light_kind, kind, GH_LIGHT_POINT, GH_AS_CHOICE, .choices = gh_light_kind_names, \
          .feature = "distant_lights", .format_2 = true) \
    FIELD(vec3s, ground_color, GH_ZERO_VECTOR, GH_AS_FLOATS, GH_UP_TO(GH_VAST), .format_2 = true) \
    FIELD(gh_fade, fade, GH_FADE_DEFAULT, GH_AS_CHOICE, .choices = gh_fade_names, .feature = "attenuation", \
          .format_2 = true) \
    FIELD(vec3s, attenuation, GH_ZERO_VECTOR, GH_AS_FLOATS, GH_UP_TO(GH_VAST), .feature = "attenuation", \
          .format_2 = true)

/* gh_environment_map_desc says what these mean. The transform is from the map's axes, which have Y up. */
#define GH_ENVIRONMENT_FIELDS(FIELD) \
    FIELD(vec3s, color, GH_ONES_3, GH_AS_FLOATS, GH_UP_TO(GH_VAST)) \
    FIELD(mat4s, transform, GH_Y_UP_TO_Z_UP, GH_AS_MATRIX, GH_ANY) \
    FIELD(float, heading, 0, GH_AS_FLOATS, .lowest = -1e6, .highest = 1e6) \
    FIELD(float, blur, 0, GH_AS_FLOATS, GH_UP_TO(1)) \
    FIELD(bool, reflections_only, false, GH_AS_BOOL)
/* clang-format on */

typedef struct {
    GH_INSTANCE_FIELDS(GH_FIELD_MEMBER)
} gh_instance;

typedef struct {
    GH_LIGHT_FIELDS(GH_FIELD_MEMBER)
    size_t shadow;          /* its number among the frame's shadows, from 1; 0 for none */
    float engine_intensity; /* in the engine's own units, for reports alone; 0 if it has not said */
    bool night_only;        /* effects dim it by day, and nothing that draws reads this */
} gh_light;

/* An environment map in the world, as light or as a skybox. */
typedef struct {
    const gh_environment_map *map; /* NULL for none */
    GH_ENVIRONMENT_FIELDS(GH_FIELD_MEMBER)
} gh_placed_map;

static inline gh_placed_map gh_plain_placed_map(void)
{
    return (gh_placed_map){GH_ENVIRONMENT_FIELDS(GH_FIELD_DEFAULT)};
}

/* From a direction in the world to one in the map's cubes. */
mat3s gh_into_map(const gh_placed_map *placed);

/* The cube that a skybox shows. */
static inline gh_cube_kind gh_skybox_kind(const gh_placed_map *skybox)
{
    return skybox->blur > 0 ? GH_CUBE_ROUGH : GH_CUBE_SHARP;
}

static inline gh_instance gh_plain_instance(void)
{
    return (gh_instance){GH_INSTANCE_FIELDS(GH_FIELD_DEFAULT)};
}

static inline gh_light gh_plain_light(void)
{
    return (gh_light){GH_LIGHT_FIELDS(GH_FIELD_DEFAULT)};
}

typedef struct {
    gh_layer layer;
    const gh_mesh *mesh;
    gh_surface surface;
    size_t first_instance, instance_count;
} gh_draw;

/* In the order that they are drawn. */
typedef enum {
    GH_PASS_SKY,     /* around the eye, with no depth, and no fog unless a code forces one */
    GH_PASS_OPAQUE,  /* tests and writes depth */
    GH_PASS_BLENDED, /* tests depth */
    GH_PASSES
} gh_pass_kind;

typedef struct {
    GH_LIST(gh_draw) draws;
    GH_LIST(gh_instance) instances;
} gh_pass;

/* How a spotlight fades, where t runs from 0 at its outer cosine to 1 at its inner one. */
typedef enum {
    GH_CONE_SQUARED,
    GH_CONE_STRAIGHT,
    GH_CONE_SMOOTH,  /* smoothstep(t) */
    GH_CONE_RIM,     /* straight, from the outer cosine to 1 */
    GH_CONE_GAUSSIAN /* all round, and down to a hundredth at the outer cosine */
} gh_cone;

/* Where a fragment's linear light meets the tone curve and is encoded, in a frame that blends display values. */
typedef enum { GH_ENCODE_NEVER, GH_ENCODE_AFTER_FOG, GH_ENCODE_BEFORE_FOG } gh_encoding;

/* The usual one has 8 bits, or half floats in a linear frame. */
typedef enum {
    GH_TARGET_USUAL,
    GH_TARGET_RGB565,
    GH_TARGET_R11G11B10,
    GH_TARGET_SRGB8,
    GH_TARGET_RGB10A2
} gh_target_format;

/* The choices in which engines' shading differs by design. Zero is docs/arithmetic.md, and a profile sets the others.
 */
typedef struct {
    gh_cone cone;
    gh_encoding encoding;
    gh_engine brdf;        /* the details of PBR shading */
    gh_engine environment; /* how environment maps become cubes, and how those are read */
    bool soft_cubes;       /* Babylon's cubes were prefiltered through an anisotropic filter that blurs */
    gh_fade fade;          /* of the lights that do not say */
    bool smooth_gltf_fade; /* glTF's lights fade as smooth ones do */
    bool caps_gain;        /* nearness makes a light at most 100 times as bright */
    bool decodes_fog;      /* what the fog leaves is raised to the power 2.2 */
    bool smooth_fog;       /* linear fog's ramp goes through smoothstep */
    bool fog_by_depth;     /* and not by distance */
    /* Unless 0, the engine may filter any texture anisotropically, and we draw with this degree. */
    int anisotropy;
    gh_shadow_maps shadow_maps;
    gh_target_format target;
} gh_shading_conventions;

typedef struct gh_description gh_description;

/* A frame that was composed from a scene borrows the scene's meshes, textures and names. */
struct gh_frame {
    gh_arena arena;
    const char *const *files; /* all that it was read from, and then NULL; may be NULL */
    gh_target target;
    bool linear;
    gh_tone_map tone_map;
    gh_shading_conventions conventions;
    gh_eye eye;
    gh_lighting lighting;
    gh_height_fog height_fog; /* in the colour of the lighting's fog */
    float flash;
    vec3s background;
    double sky_far;
    bool sky_fogged;
    GH_LIST(gh_light) lights;
    gh_placed_map environment, skybox; /* the second shows only on draws that ask for it */
    gh_shadows *shadows;               /* NULL for none, whatever the lights' numbers say */
    size_t sun_shadow;                 /* as a light's */
    struct gh_weathering *weathering;  /* NULL for none, whatever the surfaces say */
    gh_pass passes[GH_PASSES];
    const char *engine_values;         /* an export's key of that name as JSON, for reports alone; may be NULL */
    const gh_description *description; /* only in a frame that the public API has handed out */
};

/* Never GH_FADE_DEFAULT. */
static inline gh_fade gh_fade_of(const gh_light *light, const gh_shading_conventions *conventions)
{
    gh_fade fade = light->fade ? light->fade : conventions->fade;
    return !fade || (fade == GH_FADE_GLTF && conventions->smooth_gltf_fade) ? GH_FADE_SMOOTH : fade;
}

/* In Babylon.js, a light that has a range has glTF's cone too. */
static inline gh_cone gh_cone_of(const gh_light *light, const gh_shading_conventions *conventions)
{
    bool has_range = light->fade != GH_FADE_DEFAULT && light->fade != GH_FADE_NONE;
    return conventions->cone == GH_CONE_GAUSSIAN && has_range ? GH_CONE_SQUARED : conventions->cone;
}

/* Whether any draw has this shading model. */
bool gh_frame_has_shading(const gh_frame *frame, gh_shading shading);

static inline bool gh_frame_has_fog(const gh_frame *frame)
{
    return frame->lighting.fog.mode != GH_FOG_NONE || frame->height_fog.density != 0;
}

/* A bit for each gh_layer that has something in the frame. */
static inline unsigned gh_frame_layers(const gh_frame *frame)
{
    /* The background counts as the sky. */
    unsigned layers = 1u << GH_LAYER_SKY | (frame->shadows ? 1u << GH_LAYER_SHADOWS : 0);
    for (int kind = 0; kind < GH_PASSES; kind++)
        GH_EACH (draw, frame->passes[kind].draws)
            layers |= 1u << draw->layer;
    return layers;
}

/* NULL for none. */
static inline const gh_shadow *gh_shadow_numbered(const gh_frame *frame, size_t number)
{
    return number && frame->shadows ? &frame->shadows->list.items[number - 1] : NULL;
}

static inline bool gh_target_stops_at_one(const gh_frame *frame)
{
    gh_target_format format = frame->conventions.target;
    return !frame->linear || format == GH_TARGET_SRGB8 || format == GH_TARGET_RGB10A2;
}

static inline bool gh_is_own_shadow(const gh_frame *frame, const gh_shadow *shadow)
{
    return shadow->own || frame->conventions.shadow_maps != GH_MAPS_OF_FRAME;
}

#define GH_SKY_NEAR 0.1
#define GH_FLASH_COLOR gh_vec3(1.5, 1.5, 1.8)

#endif
