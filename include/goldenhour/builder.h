/* Building a frame from a program's own arrays. docs/api.md has an example.
 *
 * Zero is the default of every member of a description. The builder copies what it is given. Its first error sticks,
 * later calls do nothing, and gh_frame_end reports it, so only that call needs checking. */
#ifndef GOLDENHOUR_BUILDER_H
#define GOLDENHOUR_BUILDER_H

#include <goldenhour/frame.h>

#ifdef __cplusplus
extern "C" {
#endif

typedef struct gh_frame_builder gh_frame_builder;
typedef struct gh_mesh gh_mesh;

/* Both are right-handed, in metres. */
typedef enum gh_axes { GH_Y_UP = 0, GH_Z_UP = 1 } gh_axes;

/* Matrices are column-major. Where one is given, it takes the place of the members above it. */
typedef struct gh_camera_desc {
    float position[3];
    float look_at[3]; /* if it is the position, the camera looks along -Z with Y up, and along +Y with Z up */
    float up[3];      /* the default is the axis that is up */
    float view[16];   /* from the world to X right, Y up, looking along -Z */

    float fov;                   /* vertical, in degrees; the default is 60 */
    float near_plane, far_plane; /* the defaults are 0.1 and 4000 */
    float projection[16];        /* a symmetric perspective one, with depth from -1 to 1 as in OpenGL */
    long long reserved[8];
} gh_camera_desc;

typedef struct gh_fog_desc {
    gh_fog_mode mode;
    float color[3];
    float start, end; /* of linear fog */
    float density;    /* of the others */
    long long reserved[4];
} gh_fog_desc;

/* A shadow that the engine draws with maps of its own. Its lengths are in metres, and each may be left at zero for
 * the profile to choose. */
typedef struct gh_shadow_desc {
    bool enabled;
    float texel;                       /* the side of a map's texel; for a point light or a spotlight, at 1 m from it */
    float depth_offset, normal_offset; /* the most that its biases move a point */
    float distance; /* from the camera, beyond which the engine may leave shadows out; the default is no limit */
    int reserved[3];
} gh_shadow_desc;

/* Colours are linear light if `linear`, and otherwise display values. */
typedef struct gh_frame_desc {
    int width, height;
    int samples; /* the default is 1 */
    gh_axes axes;
    bool linear;
    gh_tone_curve curve;   /* this and the next two apply only if linear */
    float exposure, white; /* the defaults are 1 and 4 */
    float background[3];
    gh_camera_desc camera;
    float sun_direction[3]; /* towards the sun; the default is up */
    float sun_color[3];     /* a white surface that faces the sun has this colour */
    float ambient_color[3];
    gh_fog_desc fog;
    gh_shadow_desc sun_shadow;
    float gamma;        /* the power that encodes linear light, such as 2.2; the default is sRGB */
    gh_shading shading; /* of the materials that do not say */
    long long reserved[32];
} gh_frame_desc;

/* One attribute of each vertex. */
typedef struct gh_floats {
    const float *data; /* NULL for none */
    size_t stride;     /* in bytes; the default is tightly packed */
} gh_floats;

typedef struct gh_mesh_desc {
    size_t vertex_count;
    gh_floats positions; /* x, y, z */
    gh_floats normals;   /* faces are flat without them */
    gh_floats uvs;       /* u, v; a v of 0 is the first row of a texture's pixels */
    gh_floats colors;    /* red, green, blue, alpha */
    gh_floats second_uvs;
    gh_floats tangents;  /* as in glTF; without them, a normal texture follows the directions of its UVs */
    const void *indices; /* three to a triangle; NULL takes the vertices in order */
    size_t index_count;
    int index_size; /* 1, 2 or 4 bytes; the default is 4 */
    bool clockwise; /* its front faces are clockwise as seen */
    long long reserved[16];
} gh_mesh_desc;

typedef struct gh_texture_desc {
    gh_image_desc image; /* of 8 or 16 bits */
    gh_filter filter;
    gh_wrap wrap_u, wrap_v;
    bool srgb;                 /* its colours are decoded before they are filtered */
    gh_filters filters;        /* unless it is all zero, it takes the place of `filter` */
    const gh_texture *view_of; /* in place of all of the above: another texture, whose memory this one shares */
    int uv_set;                /* these three are as in gh_texture_info; all zero is the identity, and a gamma of 1 */
    float uv_transform[6];
    float gamma;
    long long reserved[8];
} gh_texture_desc;

typedef struct gh_light_desc {
    const char *name;
    gh_light_kind kind;
    float position[3];
    float color[3];       /* all zero is white */
    float intensity;      /* the default is 1 */
    float range;          /* the default is 10 */
    float falloff;        /* it fades as the distance to this power; the default is 2, and a negative one is none */
    float attenuation[3]; /* constant, linear and quadratic; unless all zero, it takes the place of `falloff` */
    gh_fade fade;
    float direction[3]; /* the way that it shines; down is the default of a directional or hemispheric light */
    float inner_angle, outer_angle; /* from the direction, in degrees; an outer angle makes a spotlight */
    float ground_color[3];          /* of a hemispheric light; the intensity multiplies it too */
    gh_shadow_desc shadow;
    long long reserved[16];
} gh_light_desc;

/* The light from all directions. docs/shading.md shows how its image is laid out. */
typedef struct gh_environment_map_desc {
    gh_image_desc image;   /* a panorama, or a cube's six faces one under another; floats are taken as they are */
    int size;              /* of the cube that an engine makes of a panorama; the default follows the profile */
    bool unfiltered;       /* rough surfaces read plain mip levels, as in an engine that does not prefilter it */
    float color[3];        /* all zero is white */
    float intensity;       /* the default is 1 */
    float transform[16];   /* from the image's axes, which have Y up; all zero stands it upright */
    float heading;         /* then it is turned by these degrees, clockwise from above */
    float blur;            /* of a skybox: a roughness */
    bool reflections_only; /* of an environment light: as in gh_cube_info */
    long long reserved[16];
} gh_environment_map_desc;

/* Opaque draws come first, then the sky behind them, then blended draws in the order that they were added. */
typedef struct gh_draw_desc {
    const char *name;  /* by which a verdict calls it */
    const char *layer; /* as in gh_draw_info; the default is "world". The "sky" is unlit and moves with the camera. */
    const gh_mesh *mesh;
    float transform[16]; /* all zero is the identity */
    gh_material_desc material;
    bool casts_shadows;
    long long reserved[7];
} gh_draw_desc;

/* NULL when out of memory, which the other functions take as their error. */
GH_API gh_frame_builder *gh_frame_begin(const gh_frame_desc *desc);

/* What these return belongs to this builder's frame, and is NULL after an error. */
GH_API const gh_mesh *gh_frame_add_mesh(gh_frame_builder *builder, const gh_mesh_desc *desc);
GH_API const gh_texture *gh_frame_add_texture(gh_frame_builder *builder, const gh_texture_desc *desc);

GH_API void gh_frame_set_environment(gh_frame_builder *builder, const gh_environment_map_desc *desc);

/* It is drawn before the rest of the sky. Without pixels, it shows the image of the environment light. */
GH_API void gh_frame_set_skybox(gh_frame_builder *builder, const gh_environment_map_desc *desc);

GH_API void gh_frame_add_light(gh_frame_builder *builder, const gh_light_desc *desc);
GH_API void gh_frame_add_draw(gh_frame_builder *builder, const gh_draw_desc *desc);

/* Frees the builder. Free the frame with gh_frame_free. */
GH_API gh_frame *gh_frame_end(gh_frame_builder *builder, gh_error *err);

#ifdef __cplusplus
}
#endif
#endif
