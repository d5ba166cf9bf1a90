#include "ref/effects/accumulation/accumulation.h"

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

/* Snow swirls, so the fields read the filtered map even in the exact mode. */
static gh_shelter filtered_shelter(const gh_accumulation *accumulation)
{
    gh_shelter shelter = accumulation->shelter;
    shelter.exact = false;
    return shelter;
}

/* Brings the fields to where the eye is. New ground has `depth`. */
static bool place_fields(gh_accumulation *accumulation, double depth, gh_pool *pool)
{
    bool deep = accumulation->replay.effects & GH_EFFECT_DEEP_SNOW,
         tilted = !glms_vec2_eqv(accumulation->lean, accumulation->shelter.lean);
    vec3s focus = gh_accumulation_focus(accumulation);
    gh_grid near = gh_grid_around(focus.x, focus.y, GH_SNOW_SIZE, GH_NEAR_SNOW_CELL, GH_SNOW_SNAP),
            ring = gh_grid_around(focus.x, focus.y, GH_SNOW_SIZE, accumulation->replay.history->ring / GH_SNOW_SIZE,
                                  GH_SNOW_SNAP);
    bool first = !accumulation->near.grid.size,
         moved = first || near.x != accumulation->near.grid.x || near.y != accumulation->near.grid.y;
    if (!moved && !tilted)
        return true;
    if (!map_shelter(accumulation, pool))
        return false;
    gh_shelter shelter = filtered_shelter(accumulation);
    if (!moved) {
        gh_snow_expose(&accumulation->near, &shelter);
        gh_snow_expose(&accumulation->ring, &shelter);
        return true;
    }
    if (deep && !first)
        gh_snow_hand_over(&accumulation->near, &accumulation->ring);
    return (!deep || gh_snow_move(&accumulation->ring, &accumulation->arena, ring, &shelter, NULL, depth)) &&
           gh_snow_move(&accumulation->near, &accumulation->arena, near, &shelter,
                        deep && !first ? &accumulation->ring : NULL, depth);
}

typedef struct {
    gh_accumulation *accumulation;
    vec3s wind;
} transport;

static void transport_field(void *context, size_t job, int worker)
{
    (void)worker;
    const transport *self = context;
    gh_snowfield *field = job ? &self->accumulation->ring : &self->accumulation->near;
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
    gh_snow_fall(&accumulation->near, accumulation->fallen, accumulation->melted);
    gh_snow_fall(&accumulation->ring, accumulation->fallen, accumulation->melted);
    if (accumulation->replay.scripted && (accumulation->replay.effects & GH_EFFECT_DEEP_SNOW))
        gh_pool_run(pool, transport_field, &(transport){accumulation, weather->wind}, 2);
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
        melted = GH_STEP_SECONDS * replay->history->melting * gh_max(1 - 10 * weather.snow, 0) *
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

static bool begin(gh_accumulation *accumulation, const gh_replay_inputs *replay, gh_pool *pool)
{
    gh_arena_free(&accumulation->arena);
    gh_weather weather = weather_at(replay, 0);
    *accumulation =
        (gh_accumulation){.replay = *replay,
                          .lean = gh_lean_of(&weather),
                          .shelter = {.bvh = replay->bvh, .exact = replay->effects & GH_EFFECT_EXACT_SHELTER}};
    if (!replay->scripted) {
        double wetness = replay->ground.wetness;
        accumulation->levels = (gh_levels){wetness, wetness * wetness * gh_mix(0.7, 1, gh_wet_fall(&weather)),
                                           gh_max(gh_wet_fall(&weather), 0.02 * wetness * wetness) * wetness,
                                           DEPTH_OF_FULL_COVER * replay->ground.snow_cover};
    }
    if (replay->history->snow_depth >= 0)
        accumulation->levels.snow_depth = replay->history->snow_depth;
    accumulation->loads = GH_NEW(&accumulation->arena, double, replay->history->movers.count);
    if (!accumulation->loads || !(replay->effects & GH_EFFECT_SNOW) || accumulation->levels.snow_depth <= 0)
        return accumulation->loads;
    if (!place_fields(accumulation, accumulation->levels.snow_depth, pool))
        return false;
    for (int pass = 0; pass < FIRST_SETTLING_PASSES && (replay->effects & GH_EFFECT_DEEP_SNOW); pass++) {
        gh_snow_slide(&accumulation->near, 1);
        gh_snow_slide(&accumulation->ring, GH_NEAR_SNOW_CELL * GH_NEAR_SNOW_CELL);
    }
    gh_movers_keep_off(accumulation, -1, GH_DEEPEST_SNOW);
    gh_movers_gather(accumulation, -1, accumulation->levels.snow_depth, 0);
    return true;
}

static bool same_weather(const gh_replay_inputs *a, const gh_replay_inputs *b)
{
    if (a->scripted || b->scripted)
        return a->scripted == b->scripted;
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

bool gh_accumulation_replay(gh_accumulation *accumulation, const gh_replay_inputs *replay, double seconds,
                            gh_pool *pool)
{
    int64_t steps = steps_until(replay, seconds);
    bool done = (same_replay(&accumulation->replay, replay) && accumulation->steps <= steps) ||
                begin(accumulation, replay, pool);
    while (done && accumulation->steps < steps)
        done = step(accumulation, pool);
    /* Once there are snowfields, the map changes only with them; so stopping here cannot change what comes later. */
    done = done && (accumulation->near.grid.size || map_shelter(accumulation, pool));
    if (!done)
        accumulation->replay.history = NULL;
    return done;
}
