#include "ref/effects/accumulation/accumulation.h"

#include "base/cpu.h"
#include "ref/effects/accumulation/snow_kernel.h"

GH_SIMD_TABLE(gh_snow_kernel);

/* The snowfields take what has fallen, and move it, this often. */
enum { FIELD_SECONDS = 2, FIELD_STEPS = FIELD_SECONDS * GH_STEPS_A_SECOND };

#define DEPTH_OF_FULL_COVER 0.12 /* where no history says */
#define FOCUS_AHEAD 10.0

#define PUDDLE_SLOWNESS 3.0 /* against wetting and drying */
#define FILLING_SECONDS 2.0 /* how fast run-off follows the rain */
#define DRAINING_SECONDS 12.0
#define MELT_OF_A_DOWNPOUR 0.01 /* metres of snow a second that give as much water */

/* Diffusion, in square metres: for each metre that falls, and for each square metre that drifts past. */
#define SETTLING_BY_FALL 0.012
#define SETTLING_BY_DRIFT 0.02
enum { FIRST_SETTLING_PASSES = 6 };

#define RIPPLING_DRIFT 0.6 /* square metres of it that leave ripples */

static int64_t steps_until(const gh_replay_inputs *replay, double seconds)
{
    bool changes = replay->scripted || replay->history->has_paths || replay->eye_path;
    return changes ? (int64_t)floor(gh_clamp(seconds, 0, replay->history->length) * GH_STEPS_A_SECOND) : 0;
}

static gh_weather weather_at(const gh_replay_inputs *replay, double seconds)
{
    if (!replay->scripted)
        return replay->weather;
    gh_moment moment = gh_default_moment();
    moment.plan.script = replay->history->weather;
    moment.plan.script_length = replay->history->weather_steps;
    return gh_forecast_at(replay->world, &moment, seconds).amounts;
}

/* As of the last time that the grids could move. */
static void find_eye(const gh_accumulation *accumulation, vec3s *eye, vec3s *ahead)
{
    const gh_replay_inputs *replay = &accumulation->replay;
    gh_route_point point = {.position = replay->eye.position, .look_at = replay->eye.look_at};
    if (replay->eye_path)
        point = gh_route_at(replay->eye_path,
                            (double)(accumulation->steps - accumulation->steps % FIELD_STEPS) * GH_STEP_SECONDS);
    *eye = point.position;
    *ahead = glms_vec3_sub(point.look_at, point.position);
    *ahead = gh_scaled(gh_vec3(ahead->x, ahead->y, 0), 1 / gh_max(glms_vec3_norm(*ahead), 1e-15));
}

vec3s gh_accumulation_focus(const gh_accumulation *accumulation)
{
    vec3s eye, ahead;
    find_eye(accumulation, &eye, &ahead);
    return gh_along(eye, ahead, FOCUS_AHEAD);
}

static bool map_shelter(gh_accumulation *accumulation, gh_pool *pool)
{
    vec3s eye, ahead;
    find_eye(accumulation, &eye, &ahead);
    if (accumulation->replay.effects & GH_EFFECT_SHELTER)
        return gh_shelter_map(&accumulation->shelter, &accumulation->arena, accumulation->lean, eye, ahead, pool);
    accumulation->shelter.lean = accumulation->lean;
    return true;
}

/* Job 0 is the near field, and job 1 the ring. */
static gh_snowfield *field_of(gh_accumulation *accumulation, size_t job)
{
    return job ? &accumulation->ring : &accumulation->near;
}

static size_t field_count(const gh_accumulation *accumulation)
{
    return accumulation->replay.effects & GH_EFFECT_DEEP_SNOW ? 2 : 1;
}

static void expose_field(void *context, size_t job, int worker)
{
    (void)worker;
    gh_accumulation *accumulation = context;
    gh_snow_expose(field_of(accumulation, job), &accumulation->shelter);
}

/* New ground has `depth`, unless the ring knows better. */
static bool move_fields(gh_accumulation *accumulation, gh_grid near, double depth, gh_pool *pool)
{
    gh_arena *arena = &accumulation->arena;
    const gh_shelter *shelter = &accumulation->shelter;
    if (!(accumulation->replay.effects & GH_EFFECT_DEEP_SNOW))
        return gh_snow_move(&accumulation->near, arena, near, shelter, NULL, depth, pool);
    vec3s focus = gh_accumulation_focus(accumulation);
    gh_grid ring =
        gh_grid_around(focus.x, focus.y, GH_SNOW_SIZE, accumulation->replay.history->ring / GH_SNOW_SIZE, GH_SNOW_SNAP);
    if (accumulation->near.grid.size)
        gh_snow_hand_over(&accumulation->near, &accumulation->ring);
    if (!gh_snow_move(&accumulation->ring, arena, ring, shelter, NULL, depth, pool))
        return false;
    if (!gh_snow_move(&accumulation->near, arena, near, shelter, &accumulation->ring, depth, pool))
        return false;
    gh_snow_find_chutes(&accumulation->ring, arena);
    gh_snow_find_chutes(&accumulation->near, arena);
    return !arena->exhausted;
}

/* Brings the fields to where the eye is, and under the way that the snow falls. */
static bool place_fields(gh_accumulation *accumulation, double depth, gh_pool *pool)
{
    vec3s focus = gh_accumulation_focus(accumulation);
    gh_grid near = gh_grid_around(focus.x, focus.y, GH_SNOW_SIZE, GH_NEAR_SNOW_CELL, GH_SNOW_SNAP);
    const gh_grid *old = &accumulation->near.grid;
    bool moved = !old->size || near.x != old->x || near.y != old->y;
    bool tilted = !glms_vec2_eqv(accumulation->lean, accumulation->shelter.lean);
    if (!moved && !tilted)
        return true;
    if (!map_shelter(accumulation, pool))
        return false;
    if (moved)
        return move_fields(accumulation, near, depth, pool);
    gh_pool_run(pool, expose_field, accumulation, field_count(accumulation));
    return true;
}

typedef struct {
    gh_accumulation *accumulation;
    vec3s wind;
} transport;

static void transport_field(void *context, size_t job, int worker)
{
    (void)worker;
    const transport *self = context;
    const gh_replay_inputs *replay = &self->accumulation->replay;
    gh_snowfield *field = field_of(self->accumulation, job);
    gh_snow_fall(field, self->accumulation->fallen, self->accumulation->melted);
    if (!replay->scripted || !(replay->effects & GH_EFFECT_DEEP_SNOW))
        return;
    double drifting = gh_drift_capacity(self->wind) * FIELD_SECONDS;
    gh_snow_drift(field, self->wind, FIELD_SECONDS);
    if (self->accumulation->fallen > 0 || drifting > 0)
        gh_snow_slide(field, SETTLING_BY_FALL * self->accumulation->fallen + SETTLING_BY_DRIFT * drifting);
}

static bool step_fields(gh_accumulation *accumulation, const gh_weather *weather, gh_pool *pool)
{
    double before = gh_max(accumulation->levels.snow_depth - accumulation->fallen + accumulation->melted, 0);
    if (!(accumulation->replay.effects & GH_EFFECT_SNOW) ||
        (!accumulation->near.grid.size && accumulation->levels.snow_depth <= 0))
        return true;
    if (!place_fields(accumulation, before, pool))
        return false;
    gh_pool_run(pool, transport_field, &(transport){accumulation, weather->wind}, field_count(accumulation));
    double drifted = gh_min(gh_drift_capacity(weather->wind) * FIELD_SECONDS / RIPPLING_DRIFT, 1);
    if (accumulation->replay.scripted && drifted > 0)
        accumulation->ripples = glms_vec2_lerp(
            accumulation->ripples, glms_vec2_normalize(gh_vec2(weather->wind.x, weather->wind.y)), (float)drifted);
    if (accumulation->fallen > 0)
        gh_movers_keep_off(accumulation, (double)accumulation->steps * GH_STEP_SECONDS - FIELD_SECONDS / 2.0,
                           accumulation->fallen);
    return true;
}

/* A second of history is a game minute of the world model's wetting and drying. */
static void step_levels(gh_accumulation *accumulation, const gh_weather *weather, double fallen, double melted)
{
    const gh_world_parameters *parameters = &accumulation->replay.world->parameters;
    gh_levels *levels = &accumulation->levels;
    double thaw = gh_min(melted, levels->snow_depth) / GH_STEP_SECONDS / MELT_OF_A_DOWNPOUR;
    double water = gh_soaking_fall(weather) + thaw;
    levels->snow_depth = gh_clamp(levels->snow_depth + fallen - melted, 0, GH_DEEPEST_SNOW);
    levels->wetness = gh_built_up(levels->wetness, water + 3 * thaw, GH_STEP_SECONDS, parameters->wetting_minutes,
                                  parameters->drying_minutes);
    levels->puddles =
        gh_built_up(levels->puddles, water, GH_STEP_SECONDS, PUDDLE_SLOWNESS * parameters->wetting_minutes,
                    PUDDLE_SLOWNESS * parameters->drying_minutes);
    double feed = gh_min(gh_wet_fall(weather) + thaw, 1) * gh_smoothstep(0.1, 0.5, levels->wetness);
    levels->flow +=
        (feed - levels->flow) * GH_STEP_SECONDS / (feed > levels->flow ? FILLING_SECONDS : DRAINING_SECONDS);
}

static bool step(gh_accumulation *accumulation, gh_pool *pool)
{
    const gh_replay_inputs *replay = &accumulation->replay;
    double seconds = (double)++accumulation->steps * GH_STEP_SECONDS, fallen = 0, melted = 0;
    gh_weather weather = weather_at(replay, seconds);
    if (replay->scripted) {
        fallen = GH_STEP_SECONDS * replay->history->snowfall * weather.snow;
        double thaw = gh_thaw(&replay->world->parameters, gh_temperature_under(&weather, replay->fair_temperature));
        melted = GH_STEP_SECONDS * replay->history->melting * thaw * gh_max(1 - 10 * weather.snow, 0) *
                 (1 + 4 * gh_wet_fall(&weather));
        step_levels(accumulation, &weather, fallen, melted);
        /* What has stopped falling leaves its shadow where it was. */
        if (weather.snow + gh_wet_fall(&weather) > 0.05 && gh_lean_has_moved(accumulation->lean, gh_lean_of(&weather)))
            accumulation->lean = gh_lean_of(&weather);
    }
    accumulation->fallen += fallen;
    accumulation->melted += melted;
    if (replay->effects & GH_EFFECT_SNOW) {
        gh_movers_gather(accumulation, seconds, fallen, melted);
        gh_movers_tread(accumulation, seconds);
    }
    if (accumulation->steps % FIELD_STEPS)
        return true;
    bool done = step_fields(accumulation, &weather, pool);
    accumulation->fallen = accumulation->melted = 0;
    return done;
}

/* Snow that was there from the start has had time to slide and settle. */
static void settle_field(void *context, size_t job, int worker)
{
    (void)worker;
    for (int pass = 0; pass < FIRST_SETTLING_PASSES; pass++)
        gh_snow_slide(field_of(context, job), job ? GH_NEAR_SNOW_CELL * GH_NEAR_SNOW_CELL : 1);
}

static bool begin(gh_accumulation *accumulation, const gh_replay_inputs *replay, gh_pool *pool, int simd)
{
    gh_arena_free(&accumulation->arena);
    gh_weather weather = weather_at(replay, 0);
    *accumulation =
        (gh_accumulation){.replay = *replay,
                          .lean = gh_lean_of(&weather),
                          .near = {.kernel = gh_snow_kernel_builds[simd]},
                          .ring = {.kernel = gh_snow_kernel_builds[simd]},
                          .shelter = {.bvh = replay->bvh, .exact = replay->effects & GH_EFFECT_EXACT_SHELTER}};
    if (!replay->scripted) {
        double wetness = replay->ground.wetness;
        accumulation->levels = (gh_levels){.wetness = wetness,
                                           .puddles = wetness * wetness * gh_mix(0.7, 1, gh_wet_fall(&weather)),
                                           .flow = gh_max(gh_wet_fall(&weather), 0.02 * wetness * wetness) * wetness,
                                           .snow_depth = DEPTH_OF_FULL_COVER * replay->ground.snow_cover};
    }
    if (replay->history->snow_depth >= 0)
        accumulation->levels.snow_depth = replay->history->snow_depth;
    accumulation->loads = GH_NEW(&accumulation->arena, double, replay->history->movers.count);
    if (!accumulation->loads || !(replay->effects & GH_EFFECT_SNOW) || accumulation->levels.snow_depth <= 0)
        return accumulation->loads;
    if (!place_fields(accumulation, accumulation->levels.snow_depth, pool))
        return false;
    if (replay->effects & GH_EFFECT_DEEP_SNOW)
        gh_pool_run(pool, settle_field, accumulation, 2);
    gh_movers_keep_off(accumulation, -1, GH_DEEPEST_SNOW);
    gh_movers_gather(accumulation, -1, accumulation->levels.snow_depth, 0);
    return true;
}

static bool same_weather(const gh_replay_inputs *a, const gh_replay_inputs *b)
{
    if (a->scripted || b->scripted)
        return a->scripted == b->scripted && a->fair_temperature == b->fair_temperature;
    return a->ground.wetness == b->ground.wetness && a->ground.snow_cover == b->ground.snow_cover &&
           gh_wet_fall(&a->weather) == gh_wet_fall(&b->weather) &&
           glms_vec2_eqv(gh_lean_of(&a->weather), gh_lean_of(&b->weather));
}

static bool same_replay(const gh_replay_inputs *a, const gh_replay_inputs *b)
{
    return a->history == b->history && a->effects == b->effects && a->eye_path == b->eye_path &&
           glms_vec3_eqv(a->eye.position, b->eye.position) && glms_vec3_eqv(a->eye.look_at, b->eye.look_at) &&
           same_weather(a, b);
}

bool gh_accumulation_is_at(const gh_accumulation *accumulation, const gh_replay_inputs *replay, double seconds)
{
    return same_replay(&accumulation->replay, replay) && accumulation->steps == steps_until(replay, seconds);
}

static bool replay_to(gh_accumulation *accumulation, const gh_replay_inputs *replay, int64_t steps, gh_pool *pool,
                      int simd)
{
    bool goes_on = same_replay(&accumulation->replay, replay) && accumulation->steps <= steps;
    if (!goes_on && !begin(accumulation, replay, pool, simd))
        return false;
    while (accumulation->steps < steps)
        if (!step(accumulation, pool))
            return false;
    /* Once there are snowfields, the map changes only with them; so stopping here cannot change what comes later. */
    return accumulation->near.grid.size || map_shelter(accumulation, pool);
}

bool gh_accumulation_replay(gh_accumulation *accumulation, const gh_replay_inputs *replay, double seconds,
                            gh_pool *pool, int simd)
{
    if (replay_to(accumulation, replay, steps_until(replay, seconds), pool, simd))
        return true;
    accumulation->replay.history = NULL;
    return false;
}
