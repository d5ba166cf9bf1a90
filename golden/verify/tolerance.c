#include "golden/verify/tolerance.h"

#define FIVE_BIT_STEP (255.0f / 31)

enum { SINGLE_BITS = 23, HALF_BITS = 10, USUAL_DEPTH_BITS = 24 };

static const gh_precision_bits classes[GH_GPU_CLASSES] = {
    /* Direct3D 11 asks for 8 bits of each. SwiftShader has 4 subpixel bits, and is how most CI machines draw. The LOD
       is OpenGL's: a footprint's length may be off by a factor of sqrt(2). */
    [GH_GPU_DESKTOP] = {.subpixel = 4,
                        .subtexel = 8,
                        .mip_fraction = 8,
                        .depth = USUAL_DEPTH_BITS,
                        .arithmetic = SINGLE_BITS,
                        .coordinates = SINGLE_BITS,
                        .finer_lod = 0.5f,
                        .coarser_lod = 0.5f},
    /* Shaders are mediump, but for their coordinates. Vulkan before 1.4 asks for 4 bits of mip fraction, and dEQP wants
       7 subtexel bits. WebGPU's tests found Apple's LOD up to 0.09 coarser than the ideal. */
    [GH_GPU_MOBILE] = {.subpixel = 4,
                       .subtexel = 7,
                       .mip_fraction = 4,
                       .depth = USUAL_DEPTH_BITS,
                       .arithmetic = HALF_BITS,
                       .coordinates = SINGLE_BITS,
                       .finer_lod = 0.5f,
                       .coarser_lod = 0.6f},
    /* The least that Vulkan 1.0 and OpenGL ES 3.0 allow, for shaders whose coordinates are highp. */
    [GH_GPU_MINIMUM] = {.subpixel = 4,
                        .subtexel = 4,
                        .mip_fraction = 4,
                        .depth = 16,
                        .arithmetic = HALF_BITS,
                        .coordinates = SINGLE_BITS,
                        .finer_lod = 0.5f,
                        .coarser_lod = 1,
                        .truncates = true,
                        .decodes_late = true}};

gh_precision_bits gh_precision_bits_of(const gh_profile *profile)
{
    gh_precision_bits bits = classes[profile->choice[GH_GPU_CLASS]];
    if (profile->choice[GH_DEPTH_BITS])
        bits.depth = 16;
    if (profile->choice[GH_SHADER_PRECISION] >= GH_HALF_SHADING)
        bits.arithmetic = HALF_BITS;
    if (profile->choice[GH_SHADER_PRECISION] == GH_HALF_EVERYWHERE)
        bits.coordinates = HALF_BITS;
    return bits;
}

static float step_of(int bits)
{
    return 1 / (float)(1 << bits);
}

/* Single precision's errors are far below a level, and the kernels allow for them where they move an edge. */
static float float_step_of(int bits)
{
    return bits < SINGLE_BITS ? step_of(bits) : 0;
}

static gh_precision limits_of(gh_precision_bits bits)
{
    /* Half a step of the grid if it rounds, half of our own step, and some floating-point error. */
    int snapping = (GH_SUBPIXELS >> (bits.subpixel + !bits.truncates)) + 2;
    float lod = bits.finer_lod + step_of(bits.mip_fraction);
    return (gh_precision){
        .snapping = snapping,
        .drift = (float)snapping / GH_SUBPIXELS + 0.001f, /* attributes are interpolated between snapped vertices */
        .weight = step_of(bits.subtexel),
        .lod = lod,
        .clamped_lod = lod,
        .coarser_lod = bits.coarser_lod - bits.finer_lod,
        .filter = {1, 0.25f}, /* llvmpipe's 8-bit filter cuts off, and so loses up to a level at each stage */
        .reduction = {1, 1},  /* a driver that makes its own mip levels rounds each to 8 bits, either way */
        .compression = 1,
        .arithmetic = 8 * float_step_of(bits.arithmetic), /* about eight operations lie between a light and a pixel */
        .direction_error = 2 * float_step_of(bits.arithmetic), /* a vector is stored, and then normalised */
        .coordinate_error = float_step_of(bits.coordinates),
        .rounding = bits.truncates ? 1 : 0.6f, /* Vulkan allows either neighbour, and Direct3D 0.6 of a level */
        .blend_floor = 1,                      /* a fixed-point blender may cut off its sum */
        /* A whole step covers a buffer that rounds, and one that cuts off. */
        .depth_step = bits.depth < USUAL_DEPTH_BITS ? step_of(bits.depth) : 0};
}

/* Over an area, errors of place and LOD cancel. A cut-off loses half a level on average, and less where neighbouring
 * texels are equal. The figures are fitted to the correct images of llvmpipe, softpipe, lavapipe and SwiftShader in the
 * mutation suite. A flat area has one rounding error all over, so those of arithmetic stay. */
static gh_precision mean_of(gh_precision limits, gh_precision_bits bits)
{
    /* What is cut off leans one way all over. */
    if (bits.truncates)
        return limits;
    return (gh_precision){.snapping = limits.snapping,
                          .clamped_lod = limits.clamped_lod,
                          .filter = {0.35f, 0},
                          .reduction = {0.45f, 0.5f},
                          .decoded_evenly = true,
                          .compression = 0.4f,
                          .arithmetic = limits.arithmetic / 2,
                          .direction_error = limits.direction_error / 2,
                          .rounding = 0.51f,
                          .blend_floor = 0.25f,
                          .depth_step = limits.depth_step};
}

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
    gh_precision_bits bits = gh_precision_bits_of(profile);
    gh_verify_tolerance out = {.limits = limits_of(bits),
                               .mean = mean_of(limits_of(bits), bits),
                               .margin = 1,
                               .floor = 1,
                               .lone_levels = driver->lone_levels,
                               .block_levels = block_levels(target, driver)};
    gh_target_format target_format = (gh_target_format)profile->choice[GH_PRECISION];
    out.limits.centroid = profile->choice[GH_CENTROID];
    out.limits.acne = out.mean.acne = profile->choice[GH_SHADOW_ACNE];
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
    out.crossing.depth_widening = driver->crossing_error - 1;
    out.crossing.hidden_edges = true;
    return out;
}

gh_verify_tolerance gh_tolerance_with_skew(gh_verify_tolerance usual, gh_snap_rule *snap)
{
    usual.limits.snap = usual.mean.snap = usual.crossing.snap = snap;
    return usual;
}
