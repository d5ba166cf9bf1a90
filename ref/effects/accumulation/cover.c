#include "ref/effects/accumulation/cover.h"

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
static void find_eye(const gh_cover *cover, vec3s *eye, vec3s *ahead)
{
    const gh_replay_inputs *replay = &cover->replay;
    gh_route_point point = {.position = replay->eye.position, .look_at = replay->eye.look_at};
    if (replay->eye_path)
        point = gh_route_at(replay->eye_path, (double)(cover->steps - cover->steps % FIELD_STEPS) * GH_STEP_SECONDS);
    *eye = point.position;
    *ahead = glms_vec3_sub(point.look_at, point.position);
    *ahead = gh_scaled(gh_vec3(ahead->x, ahead->y, 0), 1 / gh_max(glms_vec3_norm(*ahead), 1e-15));
}

vec3s gh_cover_focus(const gh_cover *cover)
{
    vec3s eye, ahead;
    find_eye(cover, &eye, &ahead);
    return gh_along(eye, ahead, FOCUS_AHEAD);
}

static bool map_shelter(gh_cover *cover, gh_pool *pool)
{
    vec3s eye, ahead;
    find_eye(cover, &eye, &ahead);
    if (cover->replay.effects & GH_EFFECT_SHELTER)
        return gh_shelter_map(&cover->shelter, &cover->arena, cover->lean, eye, ahead, pool);
    cover->shelter.lean = cover->lean;
    return true;
}

/* Snow swirls, so the fields read the filtered map even in the exact mode. */
static gh_shelter filtered_shelter(const gh_cover *cover)
{
    gh_shelter shelter = cover->shelter;
    shelter.exact = false;
    return shelter;
}

/* Brings the fields to where the eye is. New ground has `depth`. */
static bool place_fields(gh_cover *cover, double depth, gh_pool *pool)
{
    bool deep = cover->replay.effects & GH_EFFECT_DEEP_SNOW, tilted = !glms_vec2_eqv(cover->lean, cover->shelter.lean);
    vec3s focus = gh_cover_focus(cover);
    gh_grid near = gh_grid_around(focus.x, focus.y, GH_SNOW_SIZE, GH_NEAR_SNOW_CELL, GH_SNOW_SNAP),
            ring = gh_grid_around(focus.x, focus.y, GH_SNOW_SIZE, cover->replay.history->ring / GH_SNOW_SIZE,
                                  GH_SNOW_SNAP);
    bool first = !cover->near.grid.size, moved = first || near.x != cover->near.grid.x || near.y != cover->near.grid.y;
    if (!moved && !tilted)
        return true;
    if (!map_shelter(cover, pool))
        return false;
    gh_shelter shelter = filtered_shelter(cover);
    if (!moved) {
        gh_snow_expose(&cover->near, &shelter);
        gh_snow_expose(&cover->ring, &shelter);
        return true;
    }
    if (deep && !first)
        gh_snow_hand_over(&cover->near, &cover->ring);
    return (!deep || gh_snow_move(&cover->ring, &cover->arena, ring, &shelter, NULL, depth)) &&
           gh_snow_move(&cover->near, &cover->arena, near, &shelter, deep && !first ? &cover->ring : NULL, depth);
}

typedef struct {
    gh_cover *cover;
    vec3s wind;
} transport;

static void transport_field(void *context, size_t job, int worker)
{
    (void)worker;
    const transport *self = context;
    gh_snowfield *field = job ? &self->cover->ring : &self->cover->near;
    double drifting = gh_drift_capacity(self->wind) * FIELD_SECONDS;
    gh_snow_drift(field, self->wind, FIELD_SECONDS);
    if (self->cover->fallen > 0 || drifting > 0)
        gh_snow_slide(field, SETTLING_BY_FALL * self->cover->fallen + SETTLING_BY_DRIFT * drifting);
}

static bool step_fields(gh_cover *cover, const gh_weather *weather, gh_pool *pool)
{
    double before = gh_max(cover->levels.snow_depth - cover->fallen + cover->melted, 0);
    if (!(cover->replay.effects & GH_EFFECT_SNOW) || (!cover->near.grid.size && cover->levels.snow_depth <= 0))
        return true;
    if (!place_fields(cover, before, pool))
        return false;
    gh_snow_fall(&cover->near, cover->fallen, cover->melted);
    gh_snow_fall(&cover->ring, cover->fallen, cover->melted);
    if (cover->replay.scripted && (cover->replay.effects & GH_EFFECT_DEEP_SNOW))
        gh_pool_run(pool, transport_field, &(transport){cover, weather->wind}, 2);
    double drifted = gh_min(gh_drift_capacity(weather->wind) * FIELD_SECONDS / RIPPLING_DRIFT, 1);
    if (cover->replay.scripted && drifted > 0)
        cover->ripples = glms_vec2_lerp(cover->ripples, glms_vec2_normalize(gh_vec2(weather->wind.x, weather->wind.y)),
                                        (float)drifted);
    if (cover->fallen > 0)
        gh_movers_keep_off(cover, (double)cover->steps * GH_STEP_SECONDS - FIELD_SECONDS / 2.0, cover->fallen);
    return true;
}

/* A second of history is a game minute of the world model's wetting and drying. */
static void step_levels(gh_cover *cover, const gh_weather *weather, double fallen, double melted)
{
    const gh_figures *figures = &cover->replay.world->figures;
    gh_levels *levels = &cover->levels;
    double thaw = gh_min(melted, levels->snow_depth) / GH_STEP_SECONDS / MELT_OF_A_DOWNPOUR;
    double water = gh_soaking_fall(weather) + thaw;
    levels->snow_depth = gh_clamp(levels->snow_depth + fallen - melted, 0, GH_DEEPEST_SNOW);
    levels->wetness = gh_built_up(levels->wetness, water + 3 * thaw, GH_STEP_SECONDS, figures->wetting_minutes,
                                  figures->drying_minutes);
    levels->puddles = gh_built_up(levels->puddles, water, GH_STEP_SECONDS, PUDDLE_SLOWNESS * figures->wetting_minutes,
                                  PUDDLE_SLOWNESS * figures->drying_minutes);
    double feed = gh_min(gh_wet_fall(weather) + thaw, 1) * gh_smoothstep(0.1, 0.5, levels->wetness);
    levels->flow +=
        (feed - levels->flow) * GH_STEP_SECONDS / (feed > levels->flow ? FILLING_SECONDS : DRAINING_SECONDS);
}

static bool step(gh_cover *cover, gh_pool *pool)
{
    const gh_replay_inputs *replay = &cover->replay;
    double seconds = (double)++cover->steps * GH_STEP_SECONDS, fallen = 0, melted = 0;
    gh_weather weather = weather_at(replay, seconds);
    if (replay->scripted) {
        fallen = GH_STEP_SECONDS * replay->history->snowfall * weather.snow;
        melted = GH_STEP_SECONDS * replay->history->melting * gh_max(1 - 10 * weather.snow, 0) *
                 (1 + 4 * gh_wet_fall(&weather));
        step_levels(cover, &weather, fallen, melted);
        /* What has stopped falling leaves its shadow where it was. */
        if (weather.snow + gh_wet_fall(&weather) > 0.05 && gh_lean_has_moved(cover->lean, gh_lean_of(&weather)))
            cover->lean = gh_lean_of(&weather);
    }
    cover->fallen += fallen;
    cover->melted += melted;
    if (replay->effects & GH_EFFECT_SNOW) {
        gh_movers_gather(cover, seconds, fallen, melted);
        gh_movers_tread(cover, seconds);
    }
    if (cover->steps % FIELD_STEPS)
        return true;
    bool done = step_fields(cover, &weather, pool);
    cover->fallen = cover->melted = 0;
    return done;
}

static bool begin(gh_cover *cover, const gh_replay_inputs *replay, gh_pool *pool)
{
    gh_arena_free(&cover->arena);
    gh_weather weather = weather_at(replay, 0);
    *cover = (gh_cover){.replay = *replay,
                        .lean = gh_lean_of(&weather),
                        .shelter = {.solids = replay->solids, .exact = replay->effects & GH_EFFECT_EXACT_SHELTER}};
    if (!replay->scripted) {
        double wetness = replay->ground.wetness;
        cover->levels = (gh_levels){wetness, wetness * wetness * gh_mix(0.7, 1, gh_wet_fall(&weather)),
                                    gh_max(gh_wet_fall(&weather), 0.02 * wetness * wetness) * wetness,
                                    DEPTH_OF_FULL_COVER * replay->ground.snow_cover};
    }
    if (replay->history->snow_depth >= 0)
        cover->levels.snow_depth = replay->history->snow_depth;
    cover->loads = GH_NEW(&cover->arena, double, replay->history->movers.count);
    if (!cover->loads || !(replay->effects & GH_EFFECT_SNOW) || cover->levels.snow_depth <= 0)
        return cover->loads;
    if (!place_fields(cover, cover->levels.snow_depth, pool))
        return false;
    for (int pass = 0; pass < FIRST_SETTLING_PASSES && (replay->effects & GH_EFFECT_DEEP_SNOW); pass++) {
        gh_snow_slide(&cover->near, 1);
        gh_snow_slide(&cover->ring, GH_NEAR_SNOW_CELL * GH_NEAR_SNOW_CELL);
    }
    gh_movers_keep_off(cover, -1, GH_DEEPEST_SNOW);
    gh_movers_gather(cover, -1, cover->levels.snow_depth, 0);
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

bool gh_cover_is_at(const gh_cover *cover, const gh_replay_inputs *replay, double seconds)
{
    return same_replay(&cover->replay, replay) && cover->steps == steps_until(replay, seconds);
}

bool gh_cover_replay(gh_cover *cover, const gh_replay_inputs *replay, double seconds, gh_pool *pool)
{
    int64_t steps = steps_until(replay, seconds);
    bool done = (same_replay(&cover->replay, replay) && cover->steps <= steps) || begin(cover, replay, pool);
    while (done && cover->steps < steps)
        done = step(cover, pool);
    /* Once there are snowfields, the map changes only with them; so stopping here cannot change what comes later. */
    done = done && (cover->near.grid.size || map_shelter(cover, pool));
    if (!done)
        cover->replay.history = NULL;
    return done;
}
