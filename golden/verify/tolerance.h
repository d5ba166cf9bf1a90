/* How far correct GPUs may differ from the reference. tolerance.c gives the source of each figure. */
#ifndef GH_VERIFY_TOLERANCE_H
#define GH_VERIFY_TOLERANCE_H

#include "golden/verify/drivers.h"
#include "golden/verify/profile.h"
#include "ref/shade/precision.h"

/* What a GPU is asked to keep. Every bound follows from these. */
typedef struct {
    int subpixel;     /* bits of a vertex's place within a pixel */
    int subtexel;     /* of a lookup's place within a texel */
    int mip_fraction; /* of the weight between two mip levels */
    int depth;
    int arithmetic, coordinates;  /* bits of mantissa: for colours and directions, and for positions and UVs */
    float finer_lod, coarser_lod; /* mip levels */
    bool truncates;               /* vertices and 8-bit writes may be cut off, and not rounded */
    bool decodes_late;            /* sRGB may be decoded after filtering */
} gh_precision_bits;

/* Those of the profile's class of GPU, less what its settings give up. */
gh_precision_bits gh_precision_bits_of(const gh_profile *profile);

typedef struct {
    gh_precision limits;     /* for any one pixel */
    gh_precision mean;       /* for an area's mean, in which errors of place and LOD cancel but biases do not */
    gh_precision crossing;   /* `limits` for an outlier, which may lie on the line where two surfaces cross */
    float margin;            /* levels beyond `limits`, for the last rounding */
    float floor;             /* levels beyond `mean` */
    float lone_levels;       /* beyond `limits`, for one pixel alone */
    float block_levels;      /* beyond `limits`, for the pixels of a block together */
    uint8_t misread_columns; /* a bit for each column of a block in which lookups may have `mixed_levels` */
} gh_verify_tolerance;

/* The target's pattern of samples says which driver's conventions to allow. */
gh_verify_tolerance gh_verify_tolerance_for(const gh_profile *profile, gh_target target);

/* The same for a rasteriser that skews the faces which reach behind the eye. */
gh_verify_tolerance gh_tolerance_with_skew(gh_verify_tolerance usual, gh_snap_rule *snap);

#endif
