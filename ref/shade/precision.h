/* How far a correct GPU may stray at each place where uncertainty enters a picture, and the bounds that follow. */
#ifndef GH_SHADE_PRECISION_H
#define GH_SHADE_PRECISION_H

#include "raster/reach.h"
#include "raster/skew.h"

/* Transforming in single precision moves a point by about this share of its distance from the origin. */
#define GH_FLOAT_ERROR 2.4e-7

/* Of a stored value, in 8-bit levels. */
typedef struct {
    float down, up;
} gh_error_range;

typedef struct {
    int snapping;             /* subpixels, along each axis, by which a vertex may move */
    float drift;              /* pixels, along each axis, by which attributes may be displaced */
    gh_snap_rule *snap;       /* unless NULL, it skews the faces that reach behind the eye */
    bool centroid;            /* a pixel that is partly covered may be shaded at any of its samples */
    bool hidden_edges;        /* and so may any other, since clipping cuts a face into several */
    bool mixed_levels;        /* an anisotropic lookup may be scaled by the size of the next mip level, or the last */
    float weight;             /* texels by which a lookup may be displaced */
    float lod;                /* mip levels, either way */
    float coarser_lod;        /* and more towards the coarse end */
    float clamped_lod;        /* `lod` beyond a clamped edge, where a whole area errs alike */
    gh_error_range filter;    /* for each stage of interpolation between texels */
    gh_error_range reduction; /* for each mip level made from the one before */
    bool decoded_evenly;      /* sRGB texels are not filtered in 8 bits, so they hardly lean */
    float compression;        /* the share of a texture's `error` that is allowed */
    float arithmetic;         /* of a shader's result, as a share of it */
    float direction_error;    /* of each part of a unit vector */
    float coordinate_error;   /* of positions and UVs, as a share of them */
    float rounding;           /* the farthest that a value moves on its way to 8 bits, in levels */
    float blend_floor;        /* levels that mixing in fixed point may lose */
    float depth_step;         /* of a depth buffer that is coarser than 24 bits, as a share of its range */
    float depth_widening;     /* depths may be off by 1 + this times the usual */
    bool any_shade;           /* an engine's own shadow maps may give any shade */
    bool acne;                /* and may shade any surface that casts into them */
    unsigned any_layers;      /* a bit for each gh_layer that may be drawn in any colour */
} gh_precision;

enum { GH_TILE_PIXELS = GH_TILE_WIDTH * GH_TILE_HEIGHT, GH_NO_OWNER = -1 };

/* Of one tile, row by row. Only the pixels that were asked for are set. */
typedef struct {
    float low[3][GH_TILE_PIXELS], high[3][GH_TILE_PIXELS]; /* in levels */
    int32_t owner[GH_TILE_PIXELS];                         /* the item that shows most, or GH_NO_OWNER */
} gh_tile_bounds;

/* A bit for each pixel of a tile. */
typedef struct {
    uint64_t row[GH_TILE_HEIGHT];
} gh_tile_pixels;

/* `area` is the tile's part of the target. */
static inline gh_tile_pixels gh_all_pixels(gh_rectangle area)
{
    gh_tile_pixels all = {0};
    for (int y = 0; y <= area.bottom - area.top; y++)
        all.row[y] = UINT64_MAX >> (GH_TILE_WIDTH - 1 - (area.right - area.left));
    return all;
}

#endif
