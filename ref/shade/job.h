/* What the renderer hands to the kernels, and what they offer it. Nothing here depends on the vector width. */
#ifndef GH_SHADE_JOB_H
#define GH_SHADE_JOB_H

#include "raster/bins.h"
#include "ref/frame/environment/reflectance.h"
#include "ref/shade/params.h"
#include "ref/shade/precision.h"

/* The owner of a gh_item. */
typedef struct {
    const gh_draw *draw;
    const gh_instance *instance;

    const bool *hidden; /* may be NULL */
    gh_pass_kind pass;
} gh_source;

/* Where the eye's axis meets the image, and its focal length across and down, in the image's pixels. */
typedef struct {
    double centre[2], focal_length[2];
} gh_lens;

/* A gh_placed_map, ready to be read. */
typedef struct {
    const gh_filtered_map *filtered; /* NULL for none */
    mat3s from_world;
    vec3s color;
    bool rough;
} gh_placed_cube;

/* The opaque pass's items come first in the bins, then the sky's and the blended ones. */
typedef struct {
    const gh_frame *frame;
    const gh_bins *bins;
    gh_lens lens;
    int stride, first_pixel[2]; /* of the lattice */
    size_t opaque_items;
    bool plain; /* no surface has holes or a depth state of its own, and nothing is hidden */
    vec3s to_sun;
    gh_placed_cube environment, skybox;
    const gh_reflectance_table *reflectance; /* only if some surface is PBR */
    float depth_noise;                       /* of a conventional depth buffer */
    gh_image *image;
} gh_draw_job;

static inline const gh_source *gh_source_of(const gh_draw_job *job, size_t item)
{
    return job->bins->items[item].owner;
}

static inline bool gh_is_hidden(const gh_source *source)
{
    return source->hidden && *source->hidden;
}

/* Whether its depth is written only as it is shaded. */
static inline bool gh_claims_late(const gh_source *source)
{
    return source->pass == GH_PASS_OPAQUE ? source->draw->surface.cutoff > 0
                                          : source->pass == GH_PASS_BLENDED && source->draw->surface.writes_depth;
}

/* One thread's memory. */
typedef struct {
    void *scratch;           /* aligned to 64 */
    const gh_light **lights; /* with room for all of the frame's */
} gh_workspace;

typedef struct {
    size_t scratch_size;
    void (*draw_tile)(const gh_draw_job *job, size_t tile, gh_workspace workspace);
    void (*tone_map_pixels)(const float *rgba, size_t count, gh_tone_map map, uint8_t *out);
} gh_kernels_type;

typedef struct {
    size_t scratch_size;
    void (*bound_tile)(const gh_draw_job *job, size_t tile, gh_workspace workspace, const gh_precision *precision,
                       const gh_tile_pixels *wanted, gh_tile_bounds *out);
} gh_bound_kernels_type;

#endif
