#include "golden/verify/allowance.h"

#define HALF_FLOAT_STEP (1.0f / 1024)
#define SMALL_FLOAT_STEP (1.0f / 32) /* blue's, with five bits of mantissa */
#define FIVE_BIT_STEP (255.0f / 31)

gh_allowance gh_allowance_for(const gh_profile *profile)
{
    gh_allowance out = {.limits = {.drift = 0.04f,
                                   .weight = 1.0f / 256,
                                   .detail = 0.5f,
                                   .clamped_detail = 0.5f,
                                   .filter = {1, 0.25f},
                                   .reduction = {1, 1},
                                   .rounding = 0.6f,
                                   .blend_floor = 1},
                        .trend = {.clamped_detail = 0.5f,
                                  .filter = {0.35f, 0},
                                  .reduction = {0.45f, 0.5f},
                                  .decoded_evenly = true,
                                  .rounding = 0.51f,
                                  .blend_floor = 0.25f},
                        .margin = 1,
                        .floor = 1};
    gh_precision precision = (gh_precision)profile->choice[GH_PRECISION];
    out.limits.float_step = out.trend.float_step =
        precision == GH_TARGET_R11G11B10 ? SMALL_FLOAT_STEP : HALF_FLOAT_STEP;
    out.limits.any_layers = out.trend.any_layers = profile->ignored;
    float step = precision == GH_TARGET_RGB565 ? FIVE_BIT_STEP : 1;
    if (precision == GH_TARGET_RGB565) {
        out.limits.rounding = out.trend.rounding = step / 2 + 0.1f;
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

gh_allowance gh_allowance_skewed(gh_allowance usual, double grid)
{
    usual.limits.grid = usual.trend.grid = usual.crossing.grid = (float)grid;
    return usual;
}
