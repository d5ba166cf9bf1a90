/* A plan as draw calls and the buffers that they read. Items out of view are dropped, neighbours that can share a call
 * are joined, and each call gets only the lights that reach it. The order is kept, since it settles depth ties. */
#ifndef BACKENDS_BATCHES_H
#define BACKENDS_BATCHES_H

#include "backends/common/plan.h"

/* What a shader is specialised for; common.glsl has the same bits. */
enum {
    LIT = 1,
    GLOSSY = 2,
    TEXTURED = 4,
    EMISSION_TEXTURED = 8,
    FOGGED = 16,
    CUTOUT = 32,
    POINT_LIT = 64,
    SHADOWED = 128,
    CATCHER = 256,
    HEIGHT_FOGGED = 512,
    WEATHERED = 1024,
    IN_VOLUME = 2048,
    PBR = 1 << 12,
    SKYBOX = 1 << 13,
    ENVIRONMENT_DIFFUSE = 1 << 14,
    ENVIRONMENT_SPECULAR = 1 << 15,
    ANY_LIGHT = 1 << 16, /* some light is not a point with the usual falloff */
    VIEWED = 1 << 17,    /* some texture has UVs or a gamma of its own */
    OVER_ALPHA = 1 << 18,
    NORMAL_MAPPED = 1 << 19 /* and so on, for the maps after it */
};

/* The uniform blocks' binding points. The tone pass's block takes the place of Draw. */
enum { LIGHTING_BLOCK, DRAW_BLOCK, LIGHTS_BLOCK, RIG_BLOCK, WEATHERING_BLOCK, BLOCKS };

/* The size of the range that a device binds for each block. */
extern const uint32_t block_sizes[BLOCKS];

typedef struct {
    vec4s rows[3], color;
} instance;

typedef struct {
    bool per_instance;
    uint32_t floats, offset;
} attribute;

/* By location. */
enum { ATTRIBUTES = 10 };
extern const attribute attributes[ATTRIBUTES];

typedef struct {
    int variant;
    gh_blend blend;
    bool tests_depth, writes_depth, culls;
} pipeline_state;

typedef struct {
    pipeline_state state;
    size_t maps[MAPS];
    uint32_t block_offsets[BLOCKS];
    uint32_t first_index, index_count, first_instance, instance_count;
} batch;

typedef LIST(batch) batch_list;

/* The next calls of `caster_calls` go to this rectangle of the atlas. */
typedef struct {
    int x, y, width, height;
    size_t call_count;
} map_pass;

/* What a device keeps. */
typedef struct {
    batch_list calls, caster_calls;
    LIST(map_pass) map_passes;
    int atlas_width, atlas_height;
    uint32_t tone_offset;
    int32_t tone_curve;
    size_t weather_atlas; /* or GH_NO_TEXTURE */
} schedule;

typedef struct {
    schedule schedule;
    LIST(instance) instances;
    LIST(unsigned char) uniforms;
    uint32_t rig_offset, weathering_offset;
} batches;

batches batch_plan(const plan *source);
void batches_free(batches *self);
void schedule_free(schedule *self);

bool same_state(pipeline_state a, pipeline_state b);

#endif
