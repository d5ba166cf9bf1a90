/* How far a correct GPU may stray at each place where uncertainty enters a picture, and the bounds that follow. */
#ifndef GH_SHADE_PRECISION_H
#define GH_SHADE_PRECISION_H

#include "raster/skew.h"

/* Transforming in single precision moves a point by about this share of its distance from the origin. */
#define GH_FLOAT_ERROR 2.4e-7

/* Of a stored value, in 8-bit levels. */
typedef struct {
    float down, up;
} gh_error_range;

typedef struct {
    float drift;              /* pixels, along each axis, by which attributes may be displaced */
    gh_snap_rule *snap;       /* unless NULL, it skews the faces that reach behind the eye */
    float weight;             /* texels by which a lookup may be displaced */
    float lod;                /* mip levels, either way */
    float clamped_lod;        /* the same beyond a clamped edge, where a whole area errs alike */
    gh_error_range filter;    /* for each binned frame of interpolation between texels */
    gh_error_range reduction; /* for each mip level made from the one before */
    bool decoded_evenly;      /* sRGB texels are not filtered in 8 bits, so they hardly lean */
    float rounding;           /* the farthest that a value moves on its way to 8 bits, in levels */
    float blend_floor;        /* levels that mixing in fixed point may lose */
    float depth_widening;     /* depths may be off by 1 + this times the usual */
    bool shadows_leak;        /* an engine's own shadow maps may let light through anywhere */
    float float_step;         /* of a floating-point target, as a share of the value */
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

#endif
