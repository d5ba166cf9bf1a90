#include "ref/shade/kernel/cubes.h"

#include "raster/kernel/cube_sampler.h"

/* As shares of the light. A GPU keeps its cubes in half floats. An engine makes its rough levels from other samples
 * than ours, which shows only where they vary: this much of the change over one of their texels. */
#define STORAGE_ERROR 0.002f
static const float filtering_texels[GH_ENGINES] = {[GH_AS_THREE] = 0.03f, [GH_AS_BABYLON] = 0.1f};

/* The filter that softens cubes also misplaces some of the lookups that their rough levels are made of. */
#define SOFT_CUBE_TEXELS 0.8f

/* Our blur only approximates that filter, least well near a face's edge. This was measured on llvmpipe. */
#define SOFT_SKY_TEXELS 0.1f

static float texels_aside_of(const gh_tile_work *work, const gh_placed_cube *cube)
{
    const gh_shading_conventions *conventions = &work->job->frame->conventions;
    if (!cube->rough)
        return work->precision->weight + (conventions->soft_cubes ? SOFT_SKY_TEXELS : 0);
    return work->precision->weight +
           (conventions->soft_cubes ? SOFT_CUBE_TEXELS : filtering_texels[conventions->environment]);
}

GH_INLINE vf3 tap(const gh_cube *cube, vf3 way, vf lod)
{
    return gh_cube_trilinear(cube, gh_cube_point_at(way), lod);
}

/* How far each channel may lie below and above its value in the middle. */
typedef struct {
    vf3 down, up;
} deviation;

GH_INLINE deviation between_taps(vf3 middle, vf3 a, vf3 b)
{
    deviation out;
    for (int c = 0; c < 3; c++) {
        out.down.c[c] = vf_max(middle.c[c] - vf_min(a.c[c], b.c[c]), vf_splat(0));
        out.up.c[c] = vf_max(vf_max(a.c[c], b.c[c]) - middle.c[c], vf_splat(0));
    }
    return out;
}

/* Over a disc, a slope comes to the root of the sum of its squares along two axes. */
GH_INLINE deviation within_disc(const gh_cube *cube, vf3 way, vf3 one, vf3 other, vf radius, vf lod, vf3 middle)
{
    deviation a =
        between_taps(middle, tap(cube, vf3_along(way, one, radius), lod), tap(cube, vf3_along(way, one, -radius), lod));
    deviation b = between_taps(middle, tap(cube, vf3_along(way, other, radius), lod),
                               tap(cube, vf3_along(way, other, -radius), lod));
    for (int c = 0; c < 3; c++) {
        a.down.c[c] = vf_sqrt(a.down.c[c] * a.down.c[c] + b.down.c[c] * b.down.c[c]);
        a.up.c[c] = vf_sqrt(a.up.c[c] * a.up.c[c] + b.up.c[c] * b.up.c[c]);
    }
    return a;
}

static real3 range_of(const gh_cube *cube, vf3 way, vf spread, real lod, float texels_aside)
{
    vf level = vf_clamp(real_middle(lod), 0, (float)(cube->level_count - 1));
    vf texel = vf_exp2(level) * (2 / (float)cube->levels->size),
       radius = vf_min(spread + texel * texels_aside, vf_splat(2));
    vf3 middle = tap(cube, way, level), one, other;
    vf3_basis(way, &one, &other);
    deviation aside = within_disc(cube, way, one, other, radius, level, middle), by_lod = {0};
    /* A wide disc has room for a light between those taps, so smaller ones follow, each turned by an eighth. */
    for (vf inner = radius; vf_above(inner, texel * 0.5f);) {
        vi wanted = inner > texel * 0.5f;
        vf3 turned = vf3_unit(vf3_sub(one, other));
        other = vf3_cross(way, turned);
        one = turned;
        inner *= 0.6f;
        deviation more = within_disc(cube, way, one, other, inner, level, middle);
        for (int c = 0; c < 3; c++) {
            aside.down.c[c] = vf_select(wanted, vf_max(aside.down.c[c], more.down.c[c]), aside.down.c[c]);
            aside.up.c[c] = vf_select(wanted, vf_max(aside.up.c[c], more.up.c[c]), aside.up.c[c]);
        }
    }
    if (vf_above(real_high(lod), real_low(lod)))
        by_lod = between_taps(middle, tap(cube, way, real_low(lod)), tap(cube, way, real_high(lod)));
    real3 range;
    for (int c = 0; c < 3; c++) {
        vf low = vf_max(middle.c[c] - aside.down.c[c] - by_lod.down.c[c], vf_splat(0)) * (1 - STORAGE_ERROR);
        vf high = (middle.c[c] + aside.up.c[c] + by_lod.up.c[c]) * (1 + STORAGE_ERROR);
        range.c[c] = real_hull(real_of(low), real_of(high));
    }
    return range;
}

void STAGE(gh_read_cube)(const gh_tile_work *work, const gh_placed_cube *cube, const gh_cube_lookup *lookups,
                         real3 *out)
{
    const gh_cube *levels = &cube->filtered->cube;
    real3 color = real3_constant(cube->color);
    float texels_aside = BOUNDING ? texels_aside_of(work, cube) : 0;
    for (int i = 0, count = work->batch.count; i < count; i++) {
        vf3 way = vf3_by_matrix(&cube->from_world, lookups[i].way);
        /* Lanes that are not in use must not ask for levels or taps. */
        vi used = vi_mask(work->batch.packets[i].pixels);
        int first = __builtin_ctz(work->batch.packets[i].pixels | 1u << (LANES - 1));
        real lod = real_select(used, lookups[i].lod, real_constant(real_low(lookups[i].lod)[first]));
        real3 light = BOUNDING
                          ? range_of(levels, way, vf_select(used, lookups[i].spread, vf_splat(0)), lod, texels_aside)
                          : real3_of(tap(levels, way, real_low(lod)));
        out[i] = real3_mul(light, color);
    }
}

static real3 by_harmonics(const gh_placed_cube *cube, real3 normal)
{
    mat3s rows = glms_mat3_transpose(cube->from_world);
    real n[3];
    for (int axis = 0; axis < 3; axis++)
        n[axis] = real3_dot(real3_constant(rows.col[axis]), normal);
    /* The squares add up to 1, so the third need not widen the sum. */
    const vec3s *terms = cube->filtered->irradiance.terms;
    real3 sum = real3_constant(terms[5]);
    for (int axis = 0; axis < 3; axis++) {
        sum = real3_add(sum, real3_scale(real3_constant(terms[axis]), n[axis]));
        sum = real3_add(sum, real3_scale(real3_constant(terms[6 + axis]), real_mul(n[axis], n[(axis + 1) % 3])));
    }
    for (int axis = 0; axis < 2; axis++)
        sum =
            real3_add(sum, real3_scale(real3_constant(glms_vec3_sub(terms[3 + axis], terms[5])), real_square(n[axis])));
    return real3_mul(sum, real3_constant(cube->color));
}

/* The roughest lobe is a clamped cosine. */
void STAGE(gh_read_irradiance)(const gh_tile_work *work, const real3 *normals, real3 *out)
{
    const gh_batch *batch = &work->batch;
    const gh_placed_cube *cube = &work->job->environment;
    if (work->job->frame->conventions.environment == GH_AS_BABYLON) {
        for (int i = 0; i < batch->count; i++)
            out[i] = batch->needs & GH_NEEDS_IRRADIANCE ? batch->irradiance[i] : by_harmonics(cube, normals[i]);
        return;
    }
    gh_cube_lookup lookups[BATCH];
    for (int i = 0; i < batch->count; i++)
        lookups[i] = (gh_cube_lookup){real3_middle(normals[i]), real3_radius(normals[i]),
                                      real_constant((float)(cube->filtered->cube.level_count - 1))};
    STAGE(gh_read_cube)(work, cube, lookups, out);
}
