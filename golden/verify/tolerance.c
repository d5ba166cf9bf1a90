#include "golden/verify/tolerance.h"

#define HALF_FLOAT_STEP (1.0f / 1024)
#define SMALL_FLOAT_STEP (1.0f / 32) /* blue's, with five bits of mantissa */
#define FIVE_BIT_STEP (255.0f / 31)

static const gh_precision limits = {
    .drift = 0.04f,       /* GH_SNAP_ERROR in pixels: attributes are interpolated between snapped vertices */
    .weight = 1.0f / 256, /* Direct3D requires 8 bits of a texel, and the other APIs' drivers have as many */
    .lod = 0.5f,          /* OpenGL lets a footprint's length be off by a factor of sqrt(2) */
    .clamped_lod = 0.5f,
    .filter = {1, 0.25f}, /* llvmpipe's 8-bit filter cuts off, and so loses up to a level at each stage */
    .reduction = {1, 1},  /* a driver that makes its own mip levels rounds each to 8 bits, either way */
    .rounding = 0.6f,     /* Direct3D's limit for turning a float into 8 bits */
    .blend_floor = 1};    /* a fixed-point blender may cut off its sum */

/* Over an area, a cut-off loses half a level on average, and less where neighbouring texels are equal. The figures are
 * fitted to the correct images of llvmpipe, softpipe, lavapipe and SwiftShader in the mutation suite. */
static const gh_precision mean = {.clamped_lod = 0.5f,
                                  .filter = {0.35f, 0},
                                  .reduction = {0.45f, 0.5f},
                                  .decoded_evenly = true,
                                  .rounding = 0.51f,
                                  .blend_floor = 0.25f};

/* The worst block of the suite's correct images from Mesa has 17 levels, at 1080p. Its thumbnails have no outlier at
 * all, since a small image has few blocks for chance to pick from. */
static float block_levels(gh_target target, const gh_driver *driver)
{
    const double most = 40, least = 8, pixels_per_level = 500;
    return (float)(driver->has_slivers ? most : gh_min(least + target.width * target.height / pixels_per_level, most));
}

gh_verify_tolerance gh_verify_tolerance_for(const gh_profile *profile, gh_target target)
{
    const gh_driver *driver = gh_driver_with(target.pattern);
    gh_verify_tolerance out = {.limits = limits,
                               .mean = mean,
                               .margin = 1,
                               .floor = 1,
                               .lone_levels = driver->lone_levels,
                               .block_levels = block_levels(target, driver)};
    gh_target_format target_format = (gh_target_format)profile->choice[GH_PRECISION];
    out.limits.float_step = out.mean.float_step =
        target_format == GH_TARGET_R11G11B10 ? SMALL_FLOAT_STEP : HALF_FLOAT_STEP;
    out.limits.any_layers = out.mean.any_layers = profile->ignored;
    float step = target_format == GH_TARGET_RGB565 ? FIVE_BIT_STEP : 1;
    if (target_format == GH_TARGET_RGB565) {
        out.limits.rounding = out.mean.rounding = step / 2 + 0.1f;
        out.margin = out.floor = step / 2 + 1;
    }
    if (profile->choice[GH_DITHERING]) {
        out.limits.rounding += step / 2;
        out.margin += step;
    }
    out.crossing = out.limits;
    /* Babylon.js shrinks each caster along its normals, which opens pinholes where two shadows or two faces meet. */
    out.crossing.shadows_leak = true;
    out.crossing.depth_widening = driver->crossing_error - 1;
    return out;
}

gh_verify_tolerance gh_tolerance_with_skew(gh_verify_tolerance usual, gh_snap_rule *snap)
{
    usual.limits.snap = usual.mean.snap = usual.crossing.snap = snap;
    return usual;
}
