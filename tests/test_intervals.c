/* The bounds themselves: whatever is computed from inputs within their intervals lies within the result's. */
#define GH_BOUNDS
#include "tests/support/support.h"

#include "golden/verify/tolerance.h"
#include "ref/shade/kernel/fog.h"
#include "ref/shade/kernel/fragments.h"
#include "ref/shade/kernel/tone.h"

enum { TRIALS = 20000 };

typedef struct {
    real bounds;
    double value;
} drawn;

/* An interval of any width within a range, and a value in it, which is often one of its ends. */
static drawn draw_within(uint32_t *seed, double least, double most)
{
    double a = gh_mix(least, most, gh_random(seed)), b = gh_mix(least, most, gh_random(seed));
    b = gh_mix(a, b, pow(gh_random(seed), 4));
    float low = (float)gh_min(a, b), high = (float)gh_max(a, b);
    return (drawn){{vf_splat(low), vf_splat(high)}, gh_mix(low, high, gh_clamp(2 * gh_random(seed) - 0.5, 0, 1))};
}

static void check_inside(double value, real bounds, double rounding, const char *what)
{
    double margin = rounding * (1 + fabs(value));
    if (!(value >= bounds.low[0] - margin && value <= bounds.high[0] + margin))
        fail_msg("%s: %.9g is outside %.9g to %.9g", what, value, bounds.low[0], bounds.high[0]);
}

#define assert_inside(value, bounds) check_inside(value, bounds, 2e-5, #bounds)

TEST(each_operation_holds_its_result)
{
    uint32_t seed = 1;
    for (int i = 0; i < TRIALS; i++) {
        drawn a = draw_within(&seed, -4, 4), b = draw_within(&seed, -4, 4), c = draw_within(&seed, -4, 4);
        drawn positive = draw_within(&seed, 0.01, 9), unit = draw_within(&seed, 0, 1);
        double x = a.value, y = b.value, z = c.value, p = positive.value, t = unit.value;
        assert_inside(x + y, real_add(a.bounds, b.bounds));
        assert_inside(x - y, real_sub(a.bounds, b.bounds));
        assert_inside(x * y, real_mul(a.bounds, b.bounds));
        assert_inside(x / p, real_div(a.bounds, positive.bounds));
        assert_inside(x * x, real_square(a.bounds));
        assert_inside(fmin(x, y), real_min(a.bounds, b.bounds));
        assert_inside(fmax(x, y), real_max(a.bounds, b.bounds));
        assert_inside(i % 2 ? x : y, real_hull(a.bounds, b.bounds));
        assert_inside(x + (y - x) * t, real_mix(a.bounds, b.bounds, unit.bounds));
        assert_inside(sqrt(p), real_sqrt(positive.bounds));
        assert_inside(exp2(x), real_exp2(a.bounds));
        assert_inside(log2(p), real_log2(positive.bounds));
        assert_inside(pow(p, -1.7), real_pow(positive.bounds, -1.7f));
        assert_inside(fmin(fmax(x, -1), 2), real_clamp(a.bounds, -1, 2));
        assert_inside(t * t * (3 - 2 * t), real_smoothstep(unit.bounds));
        assert_inside(x > 0.5 ? y : z, real_if_above(a.bounds, 0.5f, b.bounds, c.bounds));
        assert_inside(t <= 0.0031308 ? 12.92 * t : 1.055 * pow(t, 1 / 2.4) - 0.055, srgb_encode(unit.bounds));
        real3 vector = {{a.bounds, b.bounds, c.bounds}};
        assert_inside(x * x + y * y + z * z, real3_length_squared(vector));
        assert_inside(y / sqrt(x * x + y * y + z * z), real3_unit(vector).c[1]);
    }
}

TEST(an_operation_on_single_values_stays_narrow)
{
    real x = real_constant(0.3f), y = real_constant(-2);
    real result = real3_unit((real3){{real_mix(x, y, x), real_div(y, x), real_pow(x, 2)}}).c[0];
    assert_near(result.high[0], result.low[0], 1e-6);
}

static const gh_texture *random_texture(uint32_t *seed)
{
    static const int sides[] = {1, 4, 16, 64, 48, 75};
    int width = sides[(int)(6 * gh_random(seed))], height = sides[(int)(6 * gh_random(seed))];
    gh_image *image = plain_image(width, height, 0);
    bool two_tones = gh_random(seed) < 0.5;
    for (int i = 0; i < 4 * width * height; i++)
        ((uint8_t *)image->pixels)[i] = (uint8_t)(two_tones ? 255 * (gh_random(seed) < 0.5) : 256 * gh_random(seed));
    return gh_texture_create(
        test_arena(), image,
        (gh_sampling){.filter = {(gh_texel_filter)(2 * gh_random(seed)), (gh_texel_filter)(2 * gh_random(seed)),
                                 (gh_mip_filter)(3 * gh_random(seed))},
                      .wrap_u = (gh_wrap)(3 * gh_random(seed)),
                      .wrap_v = (gh_wrap)(3 * gh_random(seed)),
                      .decode_srgb = gh_random(seed) < 0.3});
}

/* A pixel's lookup, with the drift that moving it by the precision's share of a pixel gives. */
static void choose_lookup(gh_tile_work *work, const gh_texture *texture, uint32_t *seed)
{
    gh_batch *batch = &work->batch;
    float texels = (float)exp2(10 * gh_random(seed) - 4), drift = work->precision->drift * texels;
    batch->count = 1;
    batch->packets[0].pixels = 1;
    batch->lookups.u[0][0] = (float)(1.5 * gh_random_signed(seed));
    batch->lookups.v[0][0] = (float)(1.5 * gh_random_signed(seed));
    batch->lookups.footprint[0][0] = texels * texels;
    batch->uv_drift[0][0][0] = drift * (float)gh_random(seed) / (float)texture->levels->width;
    batch->uv_drift[1][0][0] = drift * (float)gh_random(seed) / (float)texture->levels->height;
}

TEST(a_lookup_that_is_displaced_and_at_another_lod_is_within_the_texture_bounds)
{
    gh_tile_work *work = GH_NEW(test_arena(), gh_tile_work, 1);
    gh_precision precision = gh_verify_tolerance_for(&(gh_profile){0}, (gh_target){0}).limits;
    work->precision = &precision;
    const gh_draw_job job = {.frame = &(gh_frame){.linear = false}};
    work->job = &job;
    uint32_t seed = 2;
    double width = 0;
    const gh_texture *texture = NULL;
    for (int i = 0; i < TRIALS; i++) {
        texture = i % 200 ? texture : random_texture(&seed);
        choose_lookup(work, texture, &seed);
        gh_texel_values bounds;
        STAGE(gh_read_texture)(work, texture, &bounds);
        width += (bounds.alpha.high[0] - bounds.alpha.low[0]) / TRIALS;
        for (int k = 0; k < 8; k++) {
            gh_lookups moved;
            moved.u[0] = work->batch.lookups.u[0] + work->batch.uv_drift[0][0] * (float)gh_random_signed(&seed);
            moved.v[0] = work->batch.lookups.v[0] + work->batch.uv_drift[1][0] * (float)gh_random_signed(&seed);
            moved.footprint[0] =
                work->batch.lookups.footprint[0] * (float)exp2(2 * precision.lod * gh_random_signed(&seed));
            gh_texels texel;
            KERNEL(gh_sample)(texture, &moved, 1, &texel);
            for (int c = 0; c < 4; c++)
                check_inside(texel.channel[c][0], c < 3 ? bounds.color.c[c] : bounds.alpha, 2e-5, "a texel");
        }
    }
    /* Bounds from 0 to 1 would hold everything too. */
    assert_true(width < 0.2);
}
