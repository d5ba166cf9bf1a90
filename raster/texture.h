/* An image made ready for sampling. */
#ifndef GH_RASTER_TEXTURE_H
#define GH_RASTER_TEXTURE_H

#include "base/arena.h"
#include "base/linear.h"
#include "image/image.h"

#include <goldenhour/modes.h>

typedef struct {
    gh_filter filter;
    gh_wrap wrap_u, wrap_v;
    bool decode_srgb;
} gh_sampling;

/* A texel is four 16-bit channels, red lowest: enough for linear light. Each level has a border, one texel wide, of
 * what wrapping would fetch, so the sampler reads two neighbours in one load and never wraps an index. */
typedef struct {
    int width, height; /* without the border */
    uint64_t *texels;  /* with it */
} gh_texture_level;

/* A channel that is the same everywhere needs no filtering. */
typedef enum { GH_VARIES_IN_BOTH, GH_VARIES_IN_COLOR, GH_VARIES_IN_ALPHA } gh_variation;

typedef struct gh_texture {
    gh_sampling sampling;
    gh_variation varies;
    int level_count;
    gh_texture_level levels[15];
    vec3s mean; /* the average colour */
} gh_texture;

/* From an 8- or 16-bit image. NULL when out of memory. */
gh_texture *gh_texture_create(gh_arena *arena, const gh_image *image, gh_sampling sampling);

static inline uint64_t *gh_texel(const gh_texture_level *level, int x, int y)
{
    return level->texels + (size_t)(y + 1) * (size_t)(level->width + 2) + (x + 1);
}

#endif
