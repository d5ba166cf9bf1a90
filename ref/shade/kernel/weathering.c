/* backends/shaders/weathering.glsl is the same, function for function. */
#include "ref/shade/kernel/weathering.h"

#include "ref/shade/kernel/maps.h"

/* This much snow hides even the barest patch. */
#define WHOLE_SNOW 0.9999f

GH_INLINE real line(real x, float slope, float offset)
{
    return real_plus(real_times(x, slope), offset);
}

/* 0 at `from` and 1 at `to`. */
GH_INLINE real ramp(real x, float from, float to)
{
    return real_clamp(real_times(real_plus(x, -from), 1 / (to - from)), 0, 1);
}

GH_INLINE real along(real3 v, vec3s axis)
{
    return real3_dot(v, real3_constant(axis));
}

/* 1 inside a square map, falling to 0 over its outer texels. */
GH_INLINE real inside(real x, real y, int size)
{
    float half = (float)(size - 1) / 2;
    return ramp(real_max(real_abs(real_plus(x, -half)), real_abs(real_plus(y, -half))), half - 4, half - 12);
}

static real clear_of_rays(const gh_tile_work *work, real3 position, real3 normal)
{
    const gh_weathering *weathering = work->job->frame->weathering;
    vf clear = {0};
    for (int lane = 0; lane < LANES; lane++) {
        vec3s from = work->job->frame->eye.position;
        for (int axis = 0; axis < 3; axis++)
            from.raw[axis] += real_low(position.c[axis])[lane] + 0.005f * real_low(normal.c[axis])[lane];
        clear[lane] = !weathering->blocks(weathering->exact, from, weathering->numbers.rise);
    }
    return real_of(clear);
}

/* Each cascade takes what the finer ones have left, and one that is skipped would have added exactly 0. */
GH_INLINE real clear_of_roofs(const gh_weathering *weathering, real3 position, real3 normal)
{
    const gh_weathering_numbers *n = &weathering->numbers;
    real east = real_sub(position.c[0], real_times(position.c[2], n->lean.x)),
         north = real_sub(position.c[1], real_times(position.c[2], n->lean.y));
    /* A step along the normal that clears the surface's own texels, however steep it is. */
    real3 lift = real3_scale(normal, real_times(real_add(real_abs(normal.c[0]), real_abs(normal.c[1])), 1.1f));
    real lift_east = real_sub(lift.c[0], real_times(lift.c[2], n->lean.x)),
         lift_north = real_sub(lift.c[1], real_times(lift.c[2], n->lean.y));
    real clear = real_constant(0), left = real_constant(1);
    float per_metre = 65535 / n->shelter_span;
#pragma GCC unroll 3
    for (int k = 0; k < GH_CASCADES; k++) {
        real x = line(east, n->cascades[k].scale, n->cascades[k].origin.x),
             y = line(north, n->cascades[k].scale, n->cascades[k].origin.y);
        real within = inside(x, y, GH_SHELTER_SIZE), share = real_mul(within, left);
        left = real_mul(left, real_one_minus(within));
        if (!real_any_positive(share))
            continue;
        real z = real_add(position.c[2], real_times(lift.c[2], n->cascades[k].texel));
        map_reals tap = map_read((map_reader){&weathering->maps[GH_MAP_SHELTER], TAP_CLEAR, k}, real_add(x, lift_east),
                                 real_add(y, lift_north), real_times(real_plus(z, -n->shelter_low), per_metre));
        clear = real_add(clear, real_mul(share, tap.c[0]));
    }
    return real_known_within(real_add(clear, left), 0, 1);
}

typedef struct {
    real on; /* whether the fragment is the map's own surface */
    real snow, drips, hollow;
} ground_sample;

GH_INLINE ground_sample ground_at(const gh_weathering *weathering, real3 position, real3 normal)
{
    const gh_weathering_numbers *n = &weathering->numbers;
    const gh_map *map = &weathering->maps[GH_MAP_GROUND];
    real none = real_constant(0);
    if (!map->texels)
        return (ground_sample){none, none, none, none};
    /* A wall takes the drips that land at its foot. */
    real x = line(real_add(position.c[0], real_times(normal.c[0], 0.1f)), n->ground_scale, n->ground_origin.x),
         y = line(real_add(position.c[1], real_times(normal.c[1], 0.1f)), n->ground_scale, n->ground_origin.y);
    real within = inside(x, y, map->width);
    if (!real_any_positive(within))
        return (ground_sample){none, none, none, none};
    map_reals texel = map_read((map_reader){map, TAP_CLAMPED, 0}, x, y, none);
    real apart = real_abs(real_sub(position.c[2], line(texel.c[0], n->ground_span, n->ground_low)));
    real on = real_mul(ramp(apart, 0.4f, 0.2f), within);
    return (ground_sample){on, texel.c[1], real_mul(texel.c[2], within), real_mul(texel.c[3], on)};
}

/* The tiles have no mip levels, so they fade to their means as a pixel's footprint, in metres, outgrows them. */
GH_INLINE map_reals detail_at(const gh_weathering *weathering, real3 position, real3 normal, real footprint)
{
    const gh_weathering_numbers *n = &weathering->numbers;

    real sharp = ramp(footprint, 0.1f, 0.025f);
    map_reals detail = {{real_constant(0.5f), real_constant(0.5f), real_constant(0), real_constant(0.5f)}};
    if (!real_any_positive(sharp))
        return detail;
    real at[3];
    for (int axis = 0; axis < 3; axis++)
        at[axis] = line(position.c[axis], GH_DETAIL_SCALE, n->detail_origin.raw[axis]);
    real sideways = real_if_above(real_sub(real_abs(normal.c[0]), real_abs(normal.c[1])), 0.01f, at[1], at[0]);
    map_reals texel = map_read((map_reader){&weathering->maps[GH_MAP_DETAIL], TAP_TILED, 0},
                               real_if_above(normal.c[2], 0.6f, at[0], sideways),
                               real_if_above(normal.c[2], 0.6f, at[1], at[2]), real_constant(0));
    for (int c = 0; c < 4; c++)
        detail.c[c] = real_mix(detail.c[c], texel.c[c], sharp);
    return detail;
}

GH_INLINE map_reals pattern_at(const gh_weathering *weathering, real3 position, real footprint)
{
    vec2s origin = weathering->numbers.pattern_origin;
    map_reals pattern =
        map_read((map_reader){&weathering->maps[GH_MAP_PATTERN], TAP_TILED, 0},
                 real_add(line(position.c[0], GH_PATTERN_COS, origin.x), real_times(position.c[1], GH_PATTERN_SIN)),
                 real_add(line(position.c[1], GH_PATTERN_COS, origin.y), real_times(position.c[0], -GH_PATTERN_SIN)),
                 real_constant(0));
    real sharp = ramp(footprint, 1, 0.2f);
    for (int c = 1; c < 4; c++)
        pattern.c[c] = real_mix(real_constant(0.5f), pattern.c[c], sharp);
    return pattern;
}

/* `takes` is how far the surface darkens, shines, holds puddles and holds snow. */
GH_INLINE gh_water weather_fragment(const gh_weathering *weathering, vec4s takes, real3 position, real3 normal,
                                    real open, real3 *albedo)
{
    const gh_weathering_numbers *n = &weathering->numbers;
    ground_sample ground = ground_at(weathering, position, normal);
    real upward = ramp(normal.c[2], 0.15f, 0.5f);
    real lying = real_mul(real_mix(real_times(open, n->snow), ground.snow, ground.on), real_times(upward, takes.w));
    /* Where no water is, and the snow is none or whole, the tiles can change nothing. */
    real water_near = real_add(real_add(real_times(open, n->wetness + n->flow), ground.drips), ground.hollow);
    vi patchy = (real_high(lying) > 0) & (real_low(lying) <= WHOLE_SNOW);
    if (takes.z <= 1 && !real_any_positive(water_near) && !vi_signs(patchy)) {
        real none = real_constant(0);
        real whole = real_if_above(lying, WHOLE_SNOW, real_constant(1), none);
        *albedo = real3_mix(*albedo, real3_constant(n->snow_color), whole);
        return (gh_water){.film = none, .puddle = none, .rivulet = none, .snow = whole, .slope = {none, none}};
    }
    real facing = real_at_least(real_abs(real3_dot(position, normal)), 1e-6f);
    real footprint = real_times(real_div(real3_length_squared(position), facing), n->pixel);
    map_reals detail = detail_at(weathering, position, normal, footprint),
              pattern = pattern_at(weathering, position, footprint);
    real steep = ramp(normal.c[2], 0.6f, 0.4f);
    real patches = real_add(real_times(pattern.c[1], 0.7f), real_times(detail.c[3], 0.3f));

    real drips = real_mul(ground.drips, ground.on);
    real wet = real_clamp(
        real_sub(real_times(real_max(real_times(open, n->wetness), drips), 1.8f), real_times(patches, 0.8f)), 0, 1);
    real running = real_mul(real_mul(steep, ramp(normal.c[2], -0.3f, -0.1f)),
                            real_max(real_times(open, 0.55f * n->flow), real_times(ground.drips, 0.65f)));
    gh_water water = {.rivulet = ramp(real_add(detail.c[2], running), 1, 1.25f)};
    real low = real_add(real_add(pattern.c[0], real_times(detail.c[3], 0.05f)),
                        real_add(real_times(ground.hollow, 3), real_times(drips, 0.1f)));
    real pooled = real_mul(ramp(real_plus(low, 0.42f * n->puddles * (float)gh_min(takes.z, 1)), 0.98f, 1.05f),
                           real_mul(ramp(normal.c[2], 0.994f, 0.998f), real_max(wet, ramp(ground.hollow, 0, 0.1f))));
    water.puddle = takes.z > 1 ? upward : real_times(pooled, takes.z > 0 && n->puddles > 0);

    real snow =
        real_if_above(lying, WHOLE_SNOW, real_constant(1), ramp(real_sub(lying, real_times(patches, 0.8f)), 0, 0.2f));
    real bare = real_one_minus(snow);
    real soaked = real_max(real_mul(wet, line(upward, 0.4f, 0.6f)), water.rivulet);
    *albedo = real3_scale(*albedo, real_mul(line(soaked, -takes.x, 1), line(water.puddle, -0.6f * takes.x, 1)));
    *albedo = real3_mix(*albedo, real3_constant(n->snow_color), snow);

    water.film = real_mul(real_mul(wet, bare), line(patches, -0.9f * takes.y, 1.15f * takes.y));
    water.puddle = real_mul(water.puddle, bare);
    water.snow = snow;
    water.rivulet = real_mul(water.rivulet, real_times(bare, takes.y));
    real ringing = real_times(real_max(open, drips), 2), rough = line(water.puddle, -0.85f, 1);
    for (int axis = 0; axis < 2; axis++)
        water.slope[axis] = real_add(real_mul(real_plus(detail.c[axis], -0.5f), ringing),
                                     real_mul(real_plus(pattern.c[2 + axis], -0.5f), rough));
    water.slope[1] = real_add(water.slope[1], real_mul(real_plus(detail.c[3], -0.5f), rough));
    return water;
}

void STAGE(gh_weather_albedo)(gh_tile_work *work, gh_water *water)
{
    const gh_weathering *weathering = work->job->frame->weathering;
    gh_batch *batch = &work->batch;
    real open[BATCH];
    for (int i = 0, count = batch->count; i < count; i++) {
        open[i] = ramp(along(batch->normal[i], weathering->numbers.rise), 0.02f, 0.2f);
        if (!real_any_positive(open[i]))
            continue;
        if (weathering->exact)
            open[i] = real_mul(open[i], clear_of_rays(work, batch->position[i], batch->normal[i]));
        else if (weathering->maps[GH_MAP_SHELTER].texels)
            open[i] = real_mul(open[i], clear_of_roofs(weathering, batch->position[i], batch->normal[i]));
    }
    for (int i = 0, count = batch->count; i < count; i++)
        water[i] = weather_fragment(weathering, batch->surface->weathering, batch->position[i], batch->normal[i],
                                    open[i], &batch->color[i]);
}

/* Where a fragment is on the view's tangent plane. */
GH_INLINE void on_screen(const gh_tile_work *work, int i, real out[2])
{
    const gh_weathering_numbers *n = &work->job->frame->weathering->numbers;
    unsigned vector = work->batch.packets[i].vector;
    vf x = vi_to_float(gh_lane_x() + gh_vector_x(vector)), y = vi_to_float(gh_lane_y() + gh_vector_y(vector));
    real3 ray;
    for (int axis = 0; axis < 3; axis++)
        ray.c[axis] = real_of(gh_plane_at(work->ray[axis], x, y));
    vf error = BOUNDING ? work->batch.position_error[i] * (1.5f * n->pixel) : vf_splat(0);
    out[0] = real_around(real_low(along(ray, glms_vec3(n->right))), error);
    out[1] = real_around(real_low(along(ray, glms_vec3(n->up))), error);
}

/* Adds one mirror's picture to what the film and the puddle show, and returns the share that it took. */
GH_INLINE real add_mirror(const gh_tile_work *work, int i, int k, const gh_water *water, real left, real3 *seen)
{
    const gh_weathering *weathering = work->job->frame->weathering;
    const __typeof__(*weathering->numbers.mirrors) *mirror = &weathering->numbers.mirrors[k];
    real apart = real_abs(real_plus(along(work->batch.position[i], mirror->normal), mirror->offset));
    real near = real_mul(ramp(apart, 0.6f, 0.25f), ramp(along(work->batch.normal[i], mirror->normal), 0.96f, 0.98f));
    real share = real_mul(near, left), at[2];
    if (!real_any_positive(share))
        return near;
    on_screen(work, i, at);
    real x = line(real_add(at[0], real_times(water->slope[0], 0.009f)), mirror->scale.x, mirror->origin.x),
         y = line(real_add(at[1], real_times(water->slope[1], 0.035f)), mirror->scale.y, mirror->origin.y);
    for (int streaked = 0; streaked < 2; streaked++) {
        real part = real_mul(share, streaked ? real_one_minus(water->puddle) : water->puddle);
        map_reader reader = {&weathering->maps[GH_MAP_MIRRORS + 2 * k + streaked], TAP_CLAMPED, 0};
        if (real_any_positive(part))
            *seen = real3_add(*seen, real3_scale(map_light(map_read(reader, x, y, real_constant(0))), part));
    }
    return near;
}

void STAGE(gh_reflect_in_water)(gh_tile_work *work, const gh_water *water)
{
    const gh_frame *frame = work->job->frame;
    gh_batch *batch = &work->batch;
    real3 horizon = real3_constant(frame->lighting.fog.color);
    for (int i = 0, count = batch->count; i < count; i++) {
        real wet = real_mix(water[i].film, real_constant(1), water[i].puddle);
        if (!real_any_positive(real_add(wet, water[i].rivulet)))
            continue;
        real3 seen = real3_constant(glms_vec3_zero());
        real left = real_constant(1);
        for (int k = 0; k < GH_MIRRORS && frame->weathering->maps[GH_MAP_MIRRORS + 2 * k].texels; k++)
            left = real_mul(left, real_one_minus(add_mirror(work, i, k, &water[i], left, &seen)));
        seen = real3_add(seen, real3_scale(horizon, left));
        real grazing = real_add(real3_dot(batch->normal[i], real3_unit(batch->position[i])),
                                real_mul(water[i].slope[1], real_times(water[i].puddle, 0.16f)));
        real fresnel = line(real_square(real_square(ramp(grazing, -1, 0))), 0.92f, 0.08f);
        real weight = real_clamp(real_add(real_mul(wet, fresnel), real_times(water[i].rivulet, 0.3f)), 0, 1);
        batch->color[i] = real3_mix(batch->color[i], seen, weight);
    }
}

/* `scattered` may be NULL. */
GH_INLINE void look_through_air(const gh_tile_work *work, real *thickness, real3 *scattered)
{
    const gh_weathering *weathering = work->job->frame->weathering;
    const gh_weathering_numbers *n = &weathering->numbers;
    map_reader reader = {&weathering->maps[GH_MAP_AIR], TAP_SLICED, (int)n->air_rows};
    for (int i = 0, count = work->batch.count; i < count; i++) {
        real at[2], distance = real_sqrt(real3_length_squared(work->batch.position[i]));
        on_screen(work, i, at);
        real slice = real_times(real_log2(line(distance, n->air_nearness, 1)), n->air_slicing);
        map_reals texel = map_read(reader, line(at[0], n->air_scale.x, n->air_origin.x),
                                   line(at[1], n->air_scale.y, n->air_origin.y), real_clamp(slice, 0, GH_AIR_SLICES));
        thickness[i] = real_times(texel.c[3], GH_AIR_THICKEST);
        if (scattered)
            scattered[i] = map_light(texel);
    }
}

/* A draw that adds light takes none from the fog, so its copy of the loop filters one channel in place of four. */
void STAGE(gh_look_through_air)(const gh_tile_work *work, real *thickness, real3 *scattered)
{
    if (gh_fades_to_black(work->batch.surface))
        look_through_air(work, thickness, NULL);
    else
        look_through_air(work, thickness, scattered);
}
