/* A frame: all that a back end needs to draw one shot, as plain data. docs/arithmetic.md says how it is shaded, and
 * backends/ draws it with OpenGL ES and Vulkan.
 *
 * Axes are right-handed with Z up, in metres. Matrices are column-major. Colours are in the working space: linear light
 * if `linear`, or else display values. Every pointer is owned by the frame, and later releases may add members at the
 * end of any struct here, so reach each one through its function. */
#ifndef GOLDENHOUR_FRAME_H
#define GOLDENHOUR_FRAME_H

#include <goldenhour/material.h>
#include <goldenhour/render.h>

#ifdef __cplusplus
extern "C" {
#endif

typedef struct gh_frame gh_frame;

/* The shot's scene must outlive it. */
GH_API gh_frame *gh_frame_create(const gh_shot *shot, gh_error *err);
GH_API void gh_frame_free(gh_frame *frame);

/* The same pixels as gh_render gives for the shot. A frame may be drawn by one thread at a time. */
GH_API gh_image *gh_render_frame(gh_renderer *renderer, const gh_frame *frame, gh_pixel_format format, gh_error *err);

enum { GH_EXPORT_DEPTH = 1, GH_EXPORT_IDS = 2 };

/* Writes the files that docs/export.md describes. The renderer may be NULL if `images` is 0. */
GH_API bool gh_frame_export(const gh_frame *frame, const char *folder, unsigned images, gh_renderer *renderer,
                            gh_error *err);

/* Reads an export, ours or another engine's, by its folder or its JSON file. */
GH_API gh_frame *gh_frame_load(const char *path, gh_error *err);

/* Every file that the frame was read from, and then NULL. */
GH_API const char *const *gh_frame_files(const gh_frame *frame);

/* Whether a path stands for an export and not a scene: a folder, "frame.json", or "NAME.frame.json". */
GH_API bool gh_is_export(const char *path);

/* What the frame needs beyond lit, fogged, textured and blended triangles, by name; NULL past the end. docs/export.md
 * lists the names. Whatever a later release adds to frames gets one, so that a back end never draws a frame that it
 * does not understand. */
GH_API const char *gh_frame_feature(const gh_frame *frame, size_t index);

/* Fails, naming each feature that the frame needs and the NULL-terminated list lacks. */
GH_API bool gh_frame_require(const gh_frame *frame, const char *const *supported, gh_error *err);

#define GH_NO_SHADOW ((size_t)-1)

typedef struct gh_frame_info {
    int width, height, samples;
    bool linear;
    gh_tone_curve curve; /* this and the next two apply only if linear */
    float exposure, white;
    float background[3];
    float eye[3];
    float view[16];                                 /* from the world to X right, Y up, looking along -Z */
    unsigned char lighting[GH_LIGHTING_BLOCK_SIZE]; /* the std140 block SceneLighting */
    float height_fog_level, height_fog_density;     /* a density of 0 is none */
    size_t sun_shadow;                              /* or GH_NO_SHADOW */
    float gamma;                                    /* the power that encodes linear light; 0 for sRGB */
} gh_frame_info;

typedef struct gh_light_info {
    const char *name;
    float position[3], color[3]; /* the colour includes the energy */
    float range, falloff;
    float direction[3], cos_outer, cos_inner; /* a spotlight has cos_inner > cos_outer */
    bool actors_only, stage_only;             /* it lights only the draws that are actors, or only the others */
    size_t shadow;                            /* or GH_NO_SHADOW */
    gh_light_kind kind;                       /* only a point light has a position and a range */
    gh_fade fade;
    float attenuation[3];  /* constant, linear and quadratic; unless all zero, it takes the place of `falloff` */
    float ground_color[3]; /* of a hemispheric light */
} gh_light_info;

typedef struct gh_shadow_info {
    unsigned casters; /* a bit: the opaque pass's draws that have it in `casts` are drawn into its maps */
    bool perspective;
    float normal_bias, depth_bias; /* in texels */
    size_t first_map, map_count;   /* the first that holds a point decides */
} gh_shadow_info;

/* A point at v from the origin is at the distance d = v . forward, and at center + scale * (v . right, v . down) in
 * texels from the top left. A perspective map divides the scale by d. */
typedef struct gh_shadow_map_info {
    int width, height;
    float origin[3], right[3], down[3], forward[3];
    float scale, center[2];
    float near_plane, far_plane;
    float fade_start, fade_end; /* the depths in the view between which it gives way to the next map; equal for none */
} gh_shadow_map_info;

/* Passes are drawn in order, and so are their draws, each draw's instances and each mesh's triangles. */
typedef struct gh_pass_info {
    const char *name;     /* "sky", "opaque" or "blended" */
    float projection[16]; /* to OpenGL's clip space: Y up, and depth from -1 at `near_plane` to 1 at `far_plane` */
    float near_plane, far_plane;
    bool around_eye; /* its transforms lead to positions from the eye, not in the world */
    bool tests_depth, writes_depth, fogged;
    size_t first_draw, draw_count;
} gh_pass_info;

#define GH_NO_TEXTURE ((size_t)-1)

typedef struct gh_draw_info {
    const char *layer; /* "sky", "world", "lamps", "windows", "headlights", "precipitation", "particles" or "shadows" */
    size_t mesh, first_instance, instance_count;
    size_t texture, emission_texture; /* or GH_NO_TEXTURE; without its own, emission is multiplied by `texture` */
    float color[4];                   /* the fourth is the opacity */
    float uv_offset[2], emission[3];
    float gloss;
    float ceiling; /* the most that a channel of the lit colour can be */
    float cutoff;  /* fragments whose alpha is below it are discarded */
    gh_blend blend;
    bool unlit;
    bool double_sided; /* otherwise only faces that are anticlockwise as seen are drawn */
    bool actor;        /* also receives the lights that are for actors only */
    bool catcher;      /* it is unlit, but darkened by shadows */
    unsigned casts;
    float weathering[4]; /* how far it darkens, shines, holds puddles and holds snow; all 0 if the weather leaves it
                            alone */
    const gh_material_desc *material; /* all of its material, with the defaults filled in */
} gh_draw_info;

typedef struct gh_instance_info {
    const char *name; /* never NULL; the pieces of one object share it */
    float transform[16];
    float tint[4]; /* multiplies the draw's colour */
} gh_instance_info;

/* Tightly packed arrays. All but the positions and the indices may be NULL. */
typedef struct gh_mesh_info {
    size_t vertex_count, triangle_count;
    const float *positions;  /* x, y, z */
    const float *uvs;        /* u, v; (0, 0) is the texture's top left corner */
    const float *normals;    /* a face is flat without them, or if one of its vertices has a zero normal */
    const float *colors;     /* red, green, blue, alpha */
    const uint32_t *indices; /* three to a triangle */
    float min[3], max[3];
    const float *second_uvs;
    const float *tangents; /* x, y, z, and the sign of the bitangent, as in glTF */
} gh_mesh_info;

typedef struct gh_texture_info {
    int width, height, level_count; /* each level is half the last, rounded down, and at least 1 */
    gh_filter filter; /* the nearest to `filters`, and the same unless the frame has the feature "filters" */
    gh_wrap wrap_u, wrap_v;
    bool srgb; /* its colours are decoded before they are filtered */
    gh_filters filters;
    int uv_set;            /* 1 for a mesh's second UVs, which a material neither scales nor offsets */
    float uv_transform[6]; /* two rows, which give the U and the V to read at from (u, v, 1) */
    float gamma;           /* its colours are raised to this power after they are filtered */
} gh_texture_info;

/* The light from all directions, as a cube map with the faces and axes of OpenGL's. */
typedef struct gh_cube_info {
    int size, level_count;
    float color[3];      /* multiplies its texels */
    float from_world[9]; /* turns a direction into the cube's axes */
    float lod; /* of a skybox: the level to read, or a negative number to choose it by the pixel's footprint */
    bool reflections_only; /* of an environment light: it gives no diffuse light, and ambient and hemispheric light are
                              not reflected */
} gh_cube_info;

/* An environment light's levels are filtered for ever rougher surfaces, as docs/shading.md describes. */
typedef enum gh_cube_use { GH_CUBE_ENVIRONMENT = 0, GH_CUBE_SKYBOX = 1 } gh_cube_use;

/* docs/surfaces.md says what these hold. The first two members are the std140 block Weathering. */
typedef struct gh_weathering_info {
    float numbers[18][4];
    int32_t maps[9][4]; /* each one's first texel in the texture, its width, its height, and 0 */
    size_t texture;
} gh_weathering_info;

GH_API const gh_frame_info *gh_frame_describe(const gh_frame *frame);

/* NULL unless the frame has the feature "weathering". */
GH_API const gh_weathering_info *gh_frame_weathering(const gh_frame *frame);

/* NULL unless the frame has the feature "environment", or "skybox". */
GH_API const gh_cube_info *gh_frame_cube(const gh_frame *frame, gh_cube_use use);

/* One level as a new image of floats, with the faces one under another: +X, -X, +Y, -Y, +Z, -Z. */
GH_API gh_image *gh_frame_cube_image(const gh_frame *frame, gh_cube_use use, int level, gh_error *err);

/* The table that PBR shading reads for the light from all directions, as a new image of floats. Its columns run from a
 * roughness of 0 to 1 and its rows from an N . V of 0 to 1. Red is the specular lobe's albedo, and green the same
 * weighted by Schlick's factor. */
GH_API gh_image *gh_reflectance_image(gh_error *err);

/* NULL past the end. Draws and instances are numbered through all the passes. */
GH_API const gh_light_info *gh_frame_light_at(const gh_frame *frame, size_t index);
GH_API const gh_shadow_info *gh_frame_shadow_at(const gh_frame *frame, size_t index);
GH_API const gh_shadow_map_info *gh_frame_shadow_map_at(const gh_frame *frame, size_t index);
GH_API const gh_pass_info *gh_frame_pass_at(const gh_frame *frame, size_t index);
GH_API const gh_draw_info *gh_frame_draw_at(const gh_frame *frame, size_t index);
GH_API const gh_instance_info *gh_frame_instance_at(const gh_frame *frame, size_t index);
GH_API const gh_mesh_info *gh_frame_mesh_at(const gh_frame *frame, size_t index);
GH_API const gh_texture_info *gh_frame_texture_at(const gh_frame *frame, size_t index);

/* The index of a texture that a material of the frame has, or GH_NO_TEXTURE for NULL. */
GH_API size_t gh_frame_texture_index(const gh_frame *frame, const gh_texture *texture);

/* One mip level as a new image of 8 or 16 bits, still encoded if the texture is `srgb`. */
GH_API gh_image *gh_frame_texture_image(const gh_frame *frame, size_t texture, int level, gh_pixel_format format,
                                        gh_error *err);

#ifdef __cplusplus
}
#endif
#endif
