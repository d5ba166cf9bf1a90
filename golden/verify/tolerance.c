#include "golden/verify/tolerance.h"

#define HALF_FLOAT_STEP (1.0f / 1024)
#define SMALL_FLOAT_STEP (1.0f / 32) /* blue's, with five bits of mantissa */
#define FIVE_BIT_STEP (255.0f / 31)

gh_verify_tolerance gh_verify_tolerance_for(const gh_profile *profile)
{
    gh_verify_tolerance out = {.limits = {.drift = 0.04f,
                                          .weight = 1.0f / 256,
                                          .lod = 0.5f,
                                          .clamped_lod = 0.5f,
                                          .filter = {1, 0.25f},
                                          .reduction = {1, 1},
                                          .rounding = 0.6f,
                                          .blend_floor = 1},
                               .mean = {.clamped_lod = 0.5f,
                                        .filter = {0.35f, 0},
                                        .reduction = {0.45f, 0.5f},
                                        .decoded_evenly = true,
                                        .rounding = 0.51f,
                                        .blend_floor = 0.25f},
                               .margin = 1,
                               .floor = 1};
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
    out.crossing.depth_widening = 31;
    return out;
}

gh_verify_tolerance gh_tolerance_with_skew(gh_verify_tolerance usual, double grid)
{
    usual.limits.grid = usual.mean.grid = usual.crossing.grid = (float)grid;
    return usual;
}
