/* What varies across a face, set up only once it is known to show in a tile. */
#ifndef GH_SHADE_KERNEL_ATTRIBUTES_H
#define GH_SHADE_KERNEL_ATTRIBUTES_H

#include "base/simd.h"
#include "ref/shade/job.h"

typedef float four_floats __attribute__((vector_size(16)));
typedef double four_doubles __attribute__((vector_size(32)));

/* Values at the first corner, and how much more they are at the other two. */
typedef struct {
    four_floats first, to_second, to_third;
} gh_attribute;

typedef struct {
    gh_attribute uv, color, normal; /* the first only if textured, and the last if it needs normals */
    gh_point corners[3];
    gh_tile_plane inverse_w, weight[2];
    bool colors_vary, normals_vary;
} gh_attributes;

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

GH_INLINE bool gh_is_textured(const gh_surface *surface)
{
    return surface->texture || surface->emission_texture;
}

void KERNEL(gh_find_item_terms)(const gh_item *item, gh_item_terms *out);

/* The planes count pixels from (x, y). */
void KERNEL(gh_find_attributes)(const gh_item_terms *terms, uint32_t face, double x, double y, gh_attributes *out);

#endif
