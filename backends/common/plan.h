/* A frame as an engine holds it: one pool of vertices, 8-bit textures, and a list of things to draw. Positions are
 * taken from the eye, so that floats stay precise far from the origin. */
#ifndef BACKENDS_PLAN_H
#define BACKENDS_PLAN_H

#include "backends/common/shadows.h"

enum { MOST_LEVELS = 15, CUBE_FACES = 6 };

/* A material's textures, in the order of the shaders' samplers. */
enum {
    COLOR_MAP,
    EMISSION_MAP,
    NORMAL_MAP,
    METALLIC_ROUGHNESS_MAP,
    OCCLUSION_MAP,
    SPECULAR_MAP,
    SPECULAR_COLOR_MAP,
    MAPS
};

/* The textures of half floats. The first two are in the order of gh_cube_use. */
enum { ENVIRONMENT_CUBE, SKYBOX_CUBE, REFLECTANCE_TABLE, LIGHT_TEXTURES };

typedef struct {
    vec3s position, normal;
    vec2s uv;
    vec4s color;
    vec2s second_uv;
    float tangent[4]; /* all zero for none */
} vertex;

/* The indices count from the start of the pool. */
typedef struct {
    uint32_t first_index, index_count;
    vec3s min, max;
} mesh;

typedef struct {
    gh_texture_info info;
    gh_image *levels[MOST_LEVELS];
    float anisotropy; /* 0 for none */
    bool half_floats; /* in images of 16 bits */
    bool cube;        /* each level's image has the faces one under another */
} texture;

/* The std140 block SceneLighting. */
typedef struct {
    vec3s sun_direction;
    float sun_brightness;
    vec3s sun_color;
    float ambient_brightness;
    vec3s ambient_color;
    float fog_start;
    vec3s fog_color;
    float fog_end;
    int32_t fog_mode;
    float lightning_flash, fog_density, padding;
} scene_lighting;

typedef struct {
    const char *name, *layer;
    size_t pass;
    mesh mesh;
    mat4s transform;
    vec4s color;
    gh_material_desc material; /* its colour is in `color` */
    vec4s weathering;
    float fog_tint;    /* 0 where fog hides the surface and does not tint it */
    size_t maps[MAPS]; /* or GH_NO_TEXTURE */
    gh_blend blend;
    bool tests_depth, writes_depth, culls, lit, fogged, actor, catcher;
    unsigned casts;
} item;

/* What a linear frame is drawn into, and any frame's depth buffer. Zero is half floats, and 24 bits or more. */
typedef struct {
    enum { FORMAT_HALF, FORMAT_SRGB8, FORMAT_RGB10A2, FORMAT_R11G11B10 } color;
    bool short_depth; /* it has 16 bits */
} target_formats;

typedef struct {
    gh_frame_info info;
    target_formats formats;
    scene_lighting lighting;
    mat4s view;              /* a rotation */
    LIST(mat4s) projections; /* one for each pass */
    LIST(gh_light_info) lights;
    shadow_atlas shadows;
    gh_weathering_info weathering; /* without it, the texture is GH_NO_TEXTURE */
    LIST(vertex) vertices;
    LIST(uint32_t) indices;
    LIST(texture) textures;
    gh_cube_info cubes[2];                  /* by gh_cube_use; a size of 0 is none */
    texture light_textures[LIGHT_TEXTURES]; /* one that the frame does without is a black texel */
    LIST(item) items;                       /* in drawing order */
} plan;

/* It borrows names from the frame. */
plan plan_frame(const gh_frame *frame);
void plan_free(plan *self);

/* One of the eight corners of an item's bounds. */
vec3s item_corner(const item *thing, int corner);

#endif
