/* An image made ready for sampling. */
#ifndef GH_RASTER_TEXTURE_H
#define GH_RASTER_TEXTURE_H

#include "base/arena.h"
#include "base/linear.h"
#include "image/image.h"

#include <goldenhour/modes.h>

typedef struct {
    gh_filters filter;
    gh_wrap wrap_u, wrap_v;
    bool decode_srgb;
} gh_sampling;

static inline gh_filters gh_filters_of(gh_filter filter)
{
    gh_texel_filter texels = filter == GH_FILTER_NEAREST ? GH_TEXEL_NEAREST : GH_TEXEL_LINEAR;
    return (gh_filters){texels, texels, filter == GH_FILTER_TRILINEAR ? GH_MIP_LINEAR : GH_MIP_NONE};
}

static inline bool gh_filters_are(gh_filters filters, gh_filter named)
{
    gh_filters other = gh_filters_of(named);
    return filters.mag == other.mag && filters.min == other.min && filters.mip == other.mip;
}

/* A texel is four 16-bit channels, red lowest: enough for linear light. Each level has a border, one texel wide, of
 * what wrapping would fetch, so the sampler reads two neighbours in one load and never wraps an index. */
typedef struct {
    int width, height; /* without the border */
    uint64_t *texels;  /* with it */
} gh_texture_level;

/* A channel that is the same everywhere needs no filtering. */
typedef enum { GH_VARIES_IN_BOTH, GH_VARIES_IN_COLOR, GH_VARIES_IN_ALPHA } gh_variation;

/* How a material reads a texture, as gh_texture_info describes. Zero reads it plainly. */
typedef struct {
    int uv_set;
    float uv_transform[6];
    float gamma;
} gh_texture_view;

typedef struct gh_texture {
    gh_texture_view view;
    gh_sampling sampling;
    gh_variation varies;
    int level_count;
    gh_texture_level levels[15];
    vec3s mean; /* the average colour */
    /* For bounds; each may be NULL. How far compression may move each texel, and the texels before sRGB is decoded, if
     * a GPU may filter those. */
    const struct gh_texture *error, *undecoded;
} gh_texture;

static inline bool gh_has_mips(const gh_texture *texture)
{
    return texture->sampling.filter.mip != GH_MIP_NONE;
}

/* Whether a lookup depends on how large the pixel is in the texture. */
static inline bool gh_depends_on_lod(const gh_texture *texture)
{
    return gh_has_mips(texture) || texture->sampling.filter.mag != texture->sampling.filter.min;
}

/* APIs leave open what anisotropy does to a nearest filter, so engines do not ask for both. */
static inline bool gh_takes_anisotropy(const gh_texture *texture)
{
    return texture->sampling.filter.mag == GH_TEXEL_LINEAR;
}

/* From an 8- or 16-bit image. NULL when out of memory. */
gh_texture *gh_texture_create(gh_arena *arena, const gh_image *image, gh_sampling sampling);

/* The same texels under other filters and wraps. NULL when out of memory. */
gh_texture *gh_texture_resampled(gh_arena *arena, const gh_texture *other, gh_sampling sampling);

/* A copy of a texture with texels of its own, all 0, from the level `first` on. Fill those in, then finish it. NULL
 * when out of memory. */
gh_texture *gh_texture_like(gh_arena *arena, const gh_texture *other, int first);
void gh_texture_finish(gh_texture *texture, int first);

/* Fills a level with the box filter of the one before. */
void gh_texture_halve(const gh_texture_level *from, const gh_texture_level *to);

/* One that shares the texels of another, or that one itself if it has this view. NULL when out of memory. */
const gh_texture *gh_texture_viewed(gh_arena *arena, const gh_texture *texture, gh_texture_view view);

static inline bool gh_moves_uvs(const gh_texture_view *view)
{
    const float *m = view->uv_transform;
    return m[0] != 0 || m[1] != 0 || m[2] != 0 || m[3] != 0 || m[4] != 0 || m[5] != 0;
}

static inline bool gh_same_uvs(const gh_texture_view *a, const gh_texture_view *b)
{
    bool same = a->uv_set == b->uv_set;
    for (int i = 0; i < 6; i++)
        same &= a->uv_transform[i] == b->uv_transform[i];
    return same;
}

static inline const float *gh_uv_transform_of(const gh_texture_view *view)
{
    static const float identity[6] = {1, 0, 0, 0, 1, 0};
    return gh_moves_uvs(view) ? view->uv_transform : identity;
}

static inline uint64_t *gh_texel(const gh_texture_level *level, int x, int y)
{
    return level->texels + (size_t)(y + 1) * (size_t)(level->width + 2) + (x + 1);
}

#endif
