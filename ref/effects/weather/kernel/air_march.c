#include "ref/effects/weather/air_march.h"

#include "ref/effects/weather/kernel/paired_tile.h"

/* Samples for each unit of the warped measure, of which a ray has up to two. Only shafts have sharp edges. */
#define SHAFT_SAMPLES 16.0f
#define PLAIN_SAMPLES 4.0f
#define SPILL_SAMPLES 3.0f /* for a ray that stays outside the cone */

/* Light from behind more fog than this would not show. */
#define LEAST_CLEARNESS 0.004f

/* A vector of rays. Each slice has what lies between the one before and itself. */
typedef struct {
    vf way[3];
    vf thickness[GH_AIR_SLICES], mean_thickness[GH_AIR_SLICES], clearness[GH_AIR_SLICES];
    vf light[GH_AIR_SLICES][3];
} bundle;

/* How the rays pass one light. A place on a ray is `past` metres beyond its nearest approach. */
typedef struct {
    const gh_air_light *light;
    const float *reaches; /* may be NULL */
    vf nearest, miss_squared;
    vf miss[3];                   /* from the light to the nearest approach */
    vf miss_on_axis, way_on_axis; /* along the light's direction */
    vf scale;                     /* samples crowd together within about this distance */
} passing;

GH_INLINE vf dot(const vf a[3], vec3s b)
{
    return a[0] * b.x + a[1] * b.y + a[2] * b.z;
}

GH_INLINE vf with_sign_of(vf magnitude, vf sign)
{
    return (vf)((vi)magnitude | ((vi)sign & INT32_MIN));
}

GH_INLINE vf unshadowed(const passing *by, const bundle *rays, vf past, vf distance)
{
    vf offset[3];
    for (int axis = 0; axis < 3; axis++)
        offset[axis] = by->miss[axis] + rays->way[axis] * past;
    vf per_sum = 1 / (vf_abs(offset[0]) + vf_abs(offset[1]) + vf_abs(offset[2]) + 1e-9f);
    vf x = offset[0] * per_sum, y = offset[1] * per_sum;
    vi upper = offset[2] > 0;
    const float half = (GH_REACH_SIDE - 1.001f) / 2;
    vf across = (vf_clamp(vf_select(upper, with_sign_of(vf_abs(1 - vf_abs(y)), x), x), -1, 1) + 1) * half;
    vf down = (vf_clamp(vf_select(upper, with_sign_of(vf_abs(1 - vf_abs(x)), y), y), -1, 1) + 1) * half;
    vi i = vf_truncate(across), j = vf_truncate(down), texels[4];
    gather_paired(by->reaches, GH_REACH_SIDE, i, j, texels);
    for (int k = 0; k < 4; k++)
        texels[k] = ((vf)texels[k] > distance) & (vi)vf_splat(1);
    return mix_paired(texels, across - vi_to_float(i), down - vi_to_float(j));
}

/* The share of the light's colour that is scattered towards the eye, as in gh_air_light_gain. */
GH_INLINE vf scattered(const passing *by, const bundle *rays, vf past)
{
    const gh_air_light *light = by->light;
    vf squared = past * past + by->miss_squared, distance = vf_sqrt(squared), per_distance = 1 / distance;
    vf window = vf_max(1 - squared * (1 / (light->range * light->range)), vf_splat(0));
    vf cosine = (by->miss_on_axis + by->way_on_axis * past) * per_distance;
    vf cone = vf_clamp((cosine - light->cos_outer) * (1 / (light->cos_inner - light->cos_outer)), 0, 1);
    vf gain = light->spill + (1 - light->spill) * (cone * cone * (3 - 2 * cone));
    if (by->reaches) {
        vi matters = gain > GH_FAINTEST_SHAFT;
        if (vi_signs(matters))
            gain = vf_select(matters, gain * unshadowed(by, rays, past, distance), gain);
    }
    /* Droplets scatter mostly onwards. */
    vf onward = vf_max(-past * per_distance, vf_splat(0));
    return gain * window * window * (0.7f + 1.3f * onward * onward * onward) / (squared + 0.3f);
}

/* Samples are evenly spaced in this measure, which runs from -1 to 1. */
GH_INLINE vf warped(const passing *by, vf past)
{
    return past / (vf_abs(past) + by->scale);
}

/* Each lane takes as many samples as its own stretch needs, and gathers exactly 0 while the others take theirs. */
GH_INLINE vf gather_slice(const gh_air_volume *volume, const passing *by, const bundle *rays, int slice, vf from, vf to,
                          vf samples)
{
    vf step = (to - from) / vf_max(samples, vf_splat(1)), sum = {0};
    vf front = volume->distances[slice - 1] - by->nearest;
    vf dimming = (rays->clearness[slice] - rays->clearness[slice - 1]) *
                 (1 / (volume->distances[slice] - volume->distances[slice - 1]));
    for (int n = 0; vi_signs(samples > (float)n); n++) {
        vi wanted = samples > (float)n;
        vf at = vf_select(wanted, from + ((float)n + 0.5f) * step, vf_splat(0));
        vf stretch = 1 / (1 - vf_abs(at)), past = by->scale * at * stretch;
        vf clear = rays->clearness[slice - 1] + dimming * (past - front);
        sum += vf_select(wanted, scattered(by, rays, past) * clear * stretch * stretch, vf_splat(0));
    }
    return vf_select(samples > 0, sum * step * by->scale * rays->thickness[slice], vf_splat(0));
}

/* The cosine to the light's axis peaks somewhere along the whole line, or else at one of its far ends. */
GH_INLINE vi may_meet_cone(const passing *by)
{
    vf towards = vf_max(by->miss_on_axis, vf_splat(0));
    vf peak = vf_sqrt(towards * towards / by->miss_squared + by->way_on_axis * by->way_on_axis);
    return peak >= by->light->cos_outer;
}

static void add_light(const gh_air_volume *volume, size_t index, bundle *rays)
{
    const gh_air_light *light = &volume->lights[index];
    vec3s from_light = glms_vec3_sub(volume->eye, light->position);
    passing by = {.light = light,
                  .reaches = index < GH_MOST_SHADOWED_IN_AIR ? volume->reaches[index] : NULL,
                  .nearest = -dot(rays->way, from_light)};
    by.miss_squared = vf_max(glms_vec3_norm2(from_light) - by.nearest * by.nearest, vf_splat(1e-6f));
    vf half_chord = vf_sqrt(vf_max(light->range * light->range - by.miss_squared, vf_splat(0)));
    vf enters = vf_max(-half_chord, -by.nearest),
       leaves = vf_min(half_chord, volume->distances[GH_AIR_SLICES - 1] - by.nearest);
    vi passes = enters < leaves;
    if (!vi_signs(passes))
        return;
    for (int axis = 0; axis < 3; axis++)
        by.miss[axis] = from_light.raw[axis] + rays->way[axis] * by.nearest;
    by.miss_on_axis = dot(by.miss, light->direction);
    by.way_on_axis = dot(rays->way, light->direction);
    by.scale = vf_sqrt(by.miss_squared) + 0.08f * light->range;
    vf from = warped(&by, enters);
    vf rate =
        vf_select(may_meet_cone(&by), vf_splat(by.reaches ? SHAFT_SAMPLES : PLAIN_SAMPLES), vf_splat(SPILL_SAMPLES));
    for (int slice = 1; slice < GH_AIR_SLICES && vi_signs(passes); slice++) {
        vf back = volume->distances[slice] - by.nearest;
        vi within = passes & (back > enters) & (rays->clearness[slice - 1] > LEAST_CLEARNESS);
        passes &= back < leaves;
        if (!vi_signs(within))
            continue;
        vf to = warped(&by, vf_min(back, leaves));
        vf samples = vf_select(within, vf_round(vf_clamp((to - from) * rate, 0, SHAFT_SAMPLES) + 0.501f), vf_splat(0));
        vf gain = gather_slice(volume, &by, rays, slice, from, to, samples);
        for (int c = 0; c < 3; c++)
            rays->light[slice][c] += gain * light->color.raw[c];
        from = vf_select(within, to, from);
    }
}

static void find_thickness(const gh_air_volume *volume, bundle *rays)
{
    vf sum = {0};
    rays->clearness[0] = vf_splat(1);
    for (int slice = 1; slice < GH_AIR_SLICES; slice++) {
        float length = volume->distances[slice] - volume->distances[slice - 1];
        float middle = (volume->distances[slice] - length / 2) * GH_WISP_TEXELS;
        vf x = rays->way[0] * middle, y = rays->way[1] * middle, z = rays->way[2] * middle;
        vf wisp = tile_at(volume->wisps, volume->blown.x + x + 2.3f * z, volume->blown.y + y - 1.7f * z);
        rays->thickness[slice] = vf_clamp(1 + volume->patchiness * wisp, 0, GH_AIR_THICKEST);
        sum += rays->thickness[slice] * length;
        rays->mean_thickness[slice] = sum * (1 / volume->distances[slice]);
        rays->clearness[slice] = rays->clearness[slice - 1] * fading(volume->density * length * rays->thickness[slice]);
    }
    rays->mean_thickness[0] = rays->mean_thickness[1];
}

GH_INLINE vi channel_of(vf value)
{
    return vf_truncate(vf_clamp(value, 0, 1) * 65535 + 0.5f);
}

static void store(const gh_air_volume *volume, const bundle *rays, const gh_air_rays *row, int first)
{
    int count = gh_min_int(row->count - first, LANES);
    vf light[3] = {0};
    for (int slice = 0; slice < GH_AIR_SLICES; slice++) {
        vu channels[4] = {[3] = (vu)channel_of(rays->mean_thickness[slice] * (1 / GH_AIR_THICKEST))};
        for (int c = 0; c < 3; c++) {
            light[c] += rays->light[slice][c] * volume->strength;
            channels[c] = (vu)channel_of(vf_sqrt(vf_max(light[c], vf_splat(0)) * (1 / GH_MAP_BRIGHTEST)));
        }
        vu low = channels[0] | channels[1] << 16, high = channels[2] | channels[3] << 16;
        uint64_t *texels = row->texels + (size_t)slice * row->slice_texels + first;
        for (int lane = 0; lane < count; lane++)
            texels[lane] = low[lane] | (uint64_t)high[lane] << 32;
    }
    for (int lane = 0; lane < count; lane++)
        row->beyond[first + lane] = (vec4s){{light[0][lane], light[1][lane], light[2][lane], 1}};
}

static void march(const gh_air_volume *volume, const gh_air_rays *row)
{
    for (int first = 0; first < row->count; first += LANES) {
        bundle rays;
        memset(rays.light, 0, sizeof rays.light);
        vf column = vi_to_float(vi_lane_numbers() + first);
        for (int axis = 0; axis < 3; axis++)
            rays.way[axis] = row->first.raw[axis] + column * row->step.raw[axis];
        vf per_length = 1 / vf_sqrt(rays.way[0] * rays.way[0] + rays.way[1] * rays.way[1] + rays.way[2] * rays.way[2]);
        for (int axis = 0; axis < 3; axis++)
            rays.way[axis] *= per_length;
        find_thickness(volume, &rays);
        for (size_t i = 0; i < volume->light_count && volume->strength > 0; i++)
            add_light(volume, i, &rays);
        store(volume, &rays, row, first);
    }
}

extern const gh_air_kernel_type KERNEL(gh_air_kernel);
const gh_air_kernel_type KERNEL(gh_air_kernel) = {march};
