/* What varies across a face, set up only once it is known to show in a tile. */
#ifndef GH_SHADE_KERNEL_ATTRIBUTES_H
#define GH_SHADE_KERNEL_ATTRIBUTES_H

#include "base/simd.h"
#include "ref/shade/job.h"

typedef float four_floats __attribute__((vector_size(16)));
typedef double four_doubles __attribute__((vector_size(32)));

/* Values at the first vertex, and how much more they are at the other two. */
typedef struct {
    four_floats first, to_second, to_third;
} gh_attribute;

typedef struct {
    gh_attribute uv, color, normal; /* the first only if textured, and the last if it needs normals */
    gh_point vertices[3];
    gh_tile_plane inverse_w, weight[2];
    bool colors_vary, normals_vary, front;
} gh_attributes;

/* What only some surfaces need of their faces. */
enum {
    GH_NEEDS_UVS = 1,        /* with their slopes, for maps that are not read as the first is */
    GH_NEEDS_SECOND_UVS = 2, /* the same */
    GH_NEEDS_TANGENTS = 4,
    GH_NEEDS_NORMAL_SLOPES = 8,
    GH_NEEDS_IRRADIANCE = 16 /* of the environment, at the vertices */
};

typedef struct {
    gh_attribute second_uv, irradiance;
    /* The axes of a normal map. Without tangents there are two, the same all over, to be crossed with the normal. */
    gh_attribute axes[3];
    bool has_tangents;
} gh_details;

/* What the faces of one item share. */
typedef struct {
    four_doubles cofactors[3]; /* of its transform: they keep normals right under uneven scale */
    gh_projection projection;
    const gh_item *item;
} gh_item_terms;

GH_INLINE bool gh_needs_normals(const gh_surface *surface)
{
    return !surface->unlit || surface->catcher;
}

enum { GH_MAPS_OF_SURFACE = 7 };

/* The textures that are read for it, some of them NULL. Returns how many. */
GH_INLINE int gh_list_maps(const gh_surface *surface, const gh_texture *out[GH_MAPS_OF_SURFACE])
{
    out[0] = surface->texture;
    out[1] = surface->emission_texture;
    if (!gh_is_pbr(surface))
        return 2;
    out[2] = surface->metallic_roughness_texture;
    out[3] = surface->normal_texture;
    out[4] = surface->occlusion_texture;
    out[5] = surface->specular_texture;
    out[6] = surface->specular_color_texture;
    return GH_MAPS_OF_SURFACE;
}

void KERNEL(gh_find_item_terms)(const gh_item *item, gh_item_terms *out);

/* The planes count pixels from (x, y). */
void KERNEL(gh_find_attributes)(const gh_item_terms *terms, uint32_t face, double x, double y, bool textured,
                                gh_attributes *out);

void KERNEL(gh_find_details)(const gh_draw_job *job, const gh_item_terms *terms, uint32_t face,
                             const gh_attributes *usual, unsigned needs, gh_details *out);

#endif
