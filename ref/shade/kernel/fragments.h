/* Fragments on their way to a tile's colours.
 *
 * They gather in a batch that shares one draw and stays in the first-level cache. Each stage is then a short
 * loop over the batch, so a feature costs one branch a batch when it is off, and a new effect is one more stage.
 */
#ifndef GH_SHADE_KERNEL_FRAGMENTS_H
#define GH_SHADE_KERNEL_FRAGMENTS_H

#include "raster/kernel/conservative.h"
#include "raster/kernel/sampler.h"
#include "ref/shade/kernel/attributes.h"
#include "ref/shade/kernel/real.h"

enum { BATCH = MAX_LOOKUPS, WHEN_BOUNDING = BOUNDING ? BATCH : 1 };

#ifdef GH_BOUNDS
typedef gh_conservative_tile gh_work_tile;
typedef gh_conservative_packet gh_work_packet;
#else
typedef gh_tile gh_work_tile;
typedef gh_packet gh_work_packet;
#endif

/* One set of UVs at a vector of fragments. */
typedef struct {
    vf at[2];
    vf step[2][2]; /* to the next pixel across, and to the next one down */
    vf drift[2];   /* only when bounding */
} gh_uvs;

typedef struct {
    const gh_surface *surface;
    const gh_source *source;     /* of its first fragment */
    const gh_triangle *claimant; /* the one triangle in it, if that writes depth once it is shaded */
    bool fogged, textured, has_footprints;
    unsigned needs;
    const gh_texture *first_map; /* the one that the lookups are aimed at as they are filled in; may be NULL */
    const gh_texture *aimed;     /* and the one that they are aimed at now */
    int count;
    gh_work_packet packets[BATCH];
    real3 position[BATCH]; /* from the eye; only with a normal, in fog, or of a skybox */
    real3 normal[BATCH];   /* only if lit, or a catcher */
    real sunlit[BATCH];    /* the share of the sun that is not shadowed; only if lit */
    real3 color[BATCH];
    real alpha[BATCH];
    gh_lookups lookups; /* only if textured */

    vf uv_drift[2][WHEN_BOUNDING];      /* how far those may be off */
    vf position_error[WHEN_BOUNDING];   /* pixels by which its position may be off */
    vf slant[WHEN_BOUNDING];            /* the share by which its depth changes from one pixel to the next */
    vf step_error[WHEN_BOUNDING];       /* the share by which its steps to the next pixels may be off */
    vf coordinate_error[WHEN_BOUNDING]; /* the share by which its position and UVs may be off */
    vec3s flat_normal[WHEN_BOUNDING];   /* of its face, on the side of the eye */
    bool from_behind[WHEN_BOUNDING];    /* the eye sees the back of its face */
                                        /* These are filled in as `needs` asks. */
    gh_uvs uvs[2][BATCH];
    vf3 map_axes[BATCH][3];
    vf3 normal_step[BATCH][2]; /* a neighbouring pixel's normal is along the sum of this and the fragment's own */
    real3 irradiance[BATCH];
} gh_batch;

typedef struct {
    real3 color;
    real alpha;
} gh_texel_values;

/* Most pixels have one colour for all their samples, kept in plane 0. A vector is split once an edge crosses it. */
typedef struct {
    real3 color[GH_MAX_SAMPLES][TILE_VECTORS];
    bool split[TILE_VECTORS];
    int samples;
} gh_canvas;

/* One thread's work on one tile. */
typedef struct {
    gh_work_tile tile;
    gh_canvas canvas;
    gh_batch batch;
    gh_item_terms terms; /* of the latest fragments */
    const gh_draw_job *job;
    gh_tile_plane ray[3];    /* towards each pixel's centre, to a view depth of 1 */
    const gh_light **lights; /* those that may reach this tile */
    size_t light_count;
    /* Only when bounding. */
    const gh_precision *precision;
    /* For vectors with seams: the colours if at least one of the item's fragments is there. */
    real3 if_covered[GH_MAX_SAMPLES][BOUNDING ? TILE_VECTORS : 1];
    bool has_if_covered[BOUNDING ? TILE_VECTORS : 1];
    const gh_item *seamed; /* the item whose seams are open, or NULL */
    vi owner[BOUNDING ? TILE_VECTORS : 1];
    vf owners_part[BOUNDING ? TILE_VECTORS : 1]; /* how much of the colour is the owner's */
} gh_tile_work;

/* Whether the lookups for one texture serve another. */
GH_INLINE bool gh_shares_lookups(const gh_texture *a, const gh_texture *b)
{
    return a == b || (a && a->levels->width == b->levels->width && a->levels->height == b->levels->height &&
                      gh_same_uvs(&a->view, &b->view));
}

GH_INLINE bool gh_is_anisotropic(const gh_tile_work *work, const gh_texture *texture)
{
    return work->job->frame->conventions.anisotropy && gh_takes_anisotropy(texture);
}

/* Readies all but the tile and the canvas. */
void STAGE(gh_begin_work)(gh_tile_work *work, const gh_draw_job *job, const gh_light **lights);

/* Interpolates a triangle's attributes into the batch, flushing that when it is full or the draw changes. */
void STAGE(gh_add_fragments)(gh_tile_work *work, const gh_triangle *triangle, const gh_work_packet *packets, int count);

/* Shades the batch, blends it into the canvas, and empties it. */
void STAGE(gh_flush)(gh_tile_work *work);

/* Averages one vector's samples into plane 0; and takes such colours from linear light to the display. */
void STAGE(gh_average_samples)(gh_canvas *canvas, int vector);
void STAGE(gh_tone_map)(real3 *colors, int count, gh_tone_map map);

/* Reads any of the surface's textures, by way of its view. */
void STAGE(gh_read_map)(gh_tile_work *work, const gh_texture *texture, gh_texel_values *out);

/* Textures are read, and the canvas written, differently in each build. */
void STAGE(gh_read_texture)(const gh_tile_work *work, const gh_texture *texture, gh_texel_values *out);
void STAGE(gh_blend_batch)(gh_tile_work *work);

GH_INLINE real gh_blended(real stored, real color, real alpha, gh_blend blend, real ceiling)
{
    if (blend == GH_BLEND_ALPHA)
        return real_mix(stored, color, alpha);
    return blend == GH_BLEND_ADD ? real_min(real_add(stored, real_mul(color, alpha)), ceiling) : color;
}

GH_INLINE void gh_split_samples(gh_canvas *canvas, unsigned vector)
{
    for (int sample = 1; sample < canvas->samples && !canvas->split[vector]; sample++)
        canvas->color[sample][vector] = canvas->color[0][vector];
    canvas->split[vector] = true;
}

#ifdef GH_BOUNDS
/* Tests a triangle and adds its fragments. `packets` has room for TILE_VECTORS and one more. */
void KERNEL(gh_bound_triangle)(gh_tile_work *work, const gh_triangle *triangle, gh_depth_rule rule,
                               gh_work_packet *packets);

/* Flushes the batch, and settles the samples that the last item surely covers. Call it before reading the tile. */
void KERNEL(gh_end_triangles)(gh_tile_work *work);
#endif

/* Stores the finished tile in the job's image. */
void KERNEL(gh_store_tile)(gh_tile_work *work);
void KERNEL(gh_tone_map_pixels)(const float *rgba, size_t count, gh_tone_map map, uint8_t *out);

#endif
