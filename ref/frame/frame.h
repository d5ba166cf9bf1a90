/* Everything needed to draw one image, as plain data. All simulation and selection has happened by now, so any back
 * end that can draw textured triangles can draw a frame. */
#ifndef GH_FRAME_FRAME_H
#define GH_FRAME_FRAME_H

#include "base/pool.h"
#include "ref/frame/shadow.h"
#include "ref/scene/scene.h"

#include <goldenhour/frame.h>

typedef struct {
    vec3s position, right, up, forward;
    double focal_length; /* in pixels */
    double near, far;
    vec4s floor; /* unless zero, it sees only the points v from itself that have floor . (v, 1) > 0 */
} gh_eye;

typedef struct {
    mat4s transform;
    vec4s tint; /* multiplies the surface's colour and opacity */
    const char *name;
} gh_instance;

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

typedef struct gh_description gh_description;

/* It borrows meshes, textures and names from its scene. */
struct gh_frame {
    gh_arena arena;
    const char *const *files; /* all that it was read from, and then NULL; may be NULL */
    gh_target target;
    bool linear;
    gh_tone_map tone_map;
    gh_eye eye;
    gh_lighting lighting;
    gh_height_fog height_fog; /* in the colour of the lighting's fog */
    float flash;
    vec3s background;
    double sky_far;
    bool sky_fogged;
    GH_LIST(gh_light) lights;
    gh_shadows *shadows;              /* NULL for none, whatever the lights' numbers say */
    size_t sun_shadow;                /* as a light's */
    struct gh_weathering *weathering; /* NULL for none, whatever the surfaces say */
    gh_pass passes[GH_PASSES];
    const gh_description *description; /* only in a frame that the public API has handed out */
};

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

#define GH_SKY_NEAR 0.1
#define GH_FLASH_COLOR gh_vec3(1.5, 1.5, 1.8)

/* Call gh_frame_free even if this fails. */
bool gh_frame_build(gh_frame *frame, const gh_shot *shot, gh_error *err);

/* The same frame, on the threads of a pool and with one build of the kernels. */
bool gh_frame_build_with(gh_pool *pool, int simd, gh_frame *frame, const gh_shot *shot, gh_error *err);

#endif
