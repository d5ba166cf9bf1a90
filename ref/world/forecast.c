#include "ref/world/forecast.h"

#include "ref/world/state.h"

enum { HISTORY_STEPS = 144 };

static gh_forecast steady(const gh_world *world, const char *source, gh_weather_choice choice, gh_weather_kind recipe)
{
    return (gh_forecast){source, choice, 1, gh_weather_at_intensity(world->weathers[recipe], choice.intensity), false};
}

static gh_forecast chosen(const gh_world *world, const char *source, gh_weather_choice choice)
{
    return steady(world, source, choice, choice.kind);
}

/* From 0 to 1 over a time, which may be none at all. */
static double eased(double elapsed, double over)
{
    return elapsed >= over ? 1 : gh_smoothstep(0, over, elapsed);
}

static gh_forecast coming_in(gh_forecast next, const gh_forecast *before, double arrived)
{
    if (arrived < 1) {
        next.amounts = gh_weather_between(&before->amounts, &next.amounts, arrived);
        next.arrived = arrived;
    }
    return next;
}

int gh_climate_in_force(const gh_world *world, const gh_moment *moment)
{
    int climate = moment->plan.server_climate != GH_UNSET ? moment->plan.server_climate : moment->plan.climate;
    return climate != GH_UNSET && (moment->plan.off || !world->has_sky) ? GH_CLIMATE_NONE : climate;
}

static gh_forecast of_front(const gh_world *world, const gh_moment *moment, int64_t number)
{
    const gh_climate *climate = &world->climates[gh_climate_in_force(world, moment)];
    gh_weather_choice front = gh_front(&world->parameters, climate, moment->seed, number);
    return steady(world, "climate", front, gh_front_recipe(climate, front));
}

static gh_forecast of_day_group(const gh_world *world, const gh_moment *moment, int64_t day)
{
    double cover = world->sky.groups.items[gh_day_group_on(world, moment, (uint32_t)day)].cloud_cover;
    gh_weather_kind kind = cover < 0.4   ? GH_WEATHER_CLEAR
                           : cover < 0.7 ? GH_WEATHER_OVERCAST
                           : cover < 0.9 ? GH_WEATHER_RAIN
                                         : GH_WEATHER_STORM;
    /* The group's own clouds are the weather's, so clear weather does not thin them. */
    return chosen(world, "sky", (gh_weather_choice){kind, kind == GH_WEATHER_CLEAR ? 0 : cover});
}

static bool has_natural_weather(const gh_world *world, const gh_moment *moment)
{
    return !moment->plan.off &&
           (gh_climate_in_force(world, moment) != GH_UNSET || (moment->plan.from_sky && world->has_sky));
}

/* Fronts, or else one weather for each day's sky. */
static gh_forecast natural(const gh_world *world, const gh_moment *moment, double minutes)
{
    if (!has_natural_weather(world, moment))
        return chosen(world, "off", (gh_weather_choice){moment->plan.off ? GH_WEATHER_CLEAR : GH_WEATHER_NONE, 0});
    bool by_fronts = gh_climate_in_force(world, moment) != GH_UNSET;
    gh_forecast (*of_period)(const gh_world *, const gh_moment *, int64_t) = by_fronts ? of_front : of_day_group;
    double length = by_fronts ? world->parameters.front_minutes : GH_DAY_MINUTES, number = floor(minutes / length);
    double arrived = eased(minutes - number * length, gh_min(world->parameters.front_blend, length));
    gh_forecast now = of_period(world, moment, (int64_t)number);
    if (arrived >= 1)
        return now;
    gh_forecast before = of_period(world, moment, (int64_t)number - 1);
    return coming_in(now, &before, arrived);
}

static gh_forecast unscripted(const gh_world *world, const gh_moment *moment, double minutes)
{
    const gh_weather_plan *plan = &moment->plan;
    double since_end = minutes - world->parameters.start_weather_minutes;
    if (!plan->start.kind || (!plan->start_holds && since_end >= world->parameters.front_blend))
        return natural(world, moment, minutes);
    gh_forecast start = chosen(world, "start", plan->start);
    if (plan->start_holds || since_end < 0)
        return start;
    return coming_in(natural(world, moment, minutes), &start, eased(since_end, world->parameters.front_blend));
}

static double end_of(const gh_script_step *step)
{
    return step->at + step->over + step->hold;
}

/* A slot's look was made with its weather in mind, so that brings only what falls, and the slot's own clouds. */
static gh_forecast of_slot(const gh_world *world, const gh_slot *slot)
{
    gh_forecast forecast = chosen(world, "slot", slot->weather);
    forecast.amounts.cloud = slot->cloud;
    forecast.amounts.fog = 0;
    forecast.amounts.lightning = slot->lightning != GH_LIGHTNING_NONE;
    forecast.in_the_rig = true;
    return forecast;
}

/* The weathers that no clock changes, the strongest first. Without one, the source is NULL. */
static gh_forecast pinned(const gh_world *world, const gh_moment *moment)
{
    const gh_weather_plan *plan = &moment->plan;
    gh_slot_match slot = gh_find_slot(&world->slots, moment->stage);
    if (slot.indoor)
        return chosen(world, "indoors", (gh_weather_choice){0});
    if (plan->forced.kind)
        return chosen(world, "forced", plan->forced);
    if (moment->viewer.local_weather && plan->local.kind)
        return chosen(world, "local", plan->local);
    if (plan->quest.kind)
        return chosen(world, "quest", plan->quest);
    return slot.row ? of_slot(world, slot.row) : (gh_forecast){0};
}

gh_forecast gh_forecast_at(const gh_world *world, const gh_moment *moment, double minutes)
{
    const gh_weather_plan *plan = &moment->plan;
    gh_forecast unchanging = pinned(world, moment);
    if (unchanging.source)
        return unchanging;
    gh_forecast under = unscripted(world, moment, minutes), out = under;
    /* A step that has come in whole leaves nothing of those before it. */
    size_t first = 0, end = 0;
    for (; end < plan->script_length && plan->script[end].at <= minutes; end++)
        first = minutes >= plan->script[end].at + plan->script[end].over ? end : first;
    for (size_t i = first; i < end; i++) {
        const gh_script_step *step = &plan->script[i];
        gh_forecast scripted = chosen(world, "script", step->weather);
        if (minutes >= end_of(step))
            scripted = coming_in(under, &scripted, eased(minutes - end_of(step), world->parameters.front_blend));
        out = coming_in(scripted, &out, eased(minutes - step->at, step->over));
    }
    return out;
}

double gh_built_up(double level, double fall, double minutes, double building, double losing)
{
    return gh_clamp(level + minutes * (gh_min(2 * fall, 1) / building - gh_max(1 - 10 * fall, 0) / losing), 0, 1);
}

static gh_ground after(gh_ground ground, const gh_weather *weather, double minutes, const gh_world_parameters *f)
{
    return (gh_ground){
        gh_built_up(ground.wetness, gh_soaking_fall(weather), minutes, f->wetting_minutes, f->drying_minutes),
        gh_built_up(ground.snow_cover, weather->snow, minutes, f->settling_minutes, f->melting_minutes)};
}

gh_ground gh_ground_at(const gh_world *world, const gh_moment *moment, double minutes)
{
    const gh_world_parameters *parameters = &world->parameters;
    gh_ground ground = {0};
    if (pinned(world, moment).source ||
        !(has_natural_weather(world, moment) || moment->plan.start.kind || moment->plan.script_length)) {
        gh_weather unchanging = gh_forecast_at(world, moment, minutes).amounts;
        return after(ground, &unchanging, parameters->history_minutes, parameters);
    }
    /* The steps lie on a fixed grid and only the two at the ends are cut, which keeps the result continuous. */
    double step = parameters->history_minutes / HISTORY_STEPS, from = minutes - parameters->history_minutes,
           first = floor(from / step);
    gh_forecast forecast = {0};
    double steady_until = -INFINITY;
    for (int i = 0; i <= HISTORY_STEPS; i++) {
        double begin = (first + i) * step, length = gh_min(begin + step, minutes) - gh_max(begin, from);
        if (begin >= steady_until) {
            forecast = gh_forecast_at(world, moment, begin);
            steady_until = forecast.arrived >= 1 ? gh_next_possible_turn(world, moment, begin) : begin;
        }
        ground = after(ground, &forecast.amounts, gh_max(length, 0), parameters);
    }
    return ground;
}

static double sooner(double best, double candidate, double after_minute)
{
    return candidate > after_minute ? gh_min(best, candidate) : best;
}

double gh_next_possible_turn(const gh_world *world, const gh_moment *moment, double minutes)
{
    double length = world->parameters.front_minutes, front = floor(minutes / length);
    double next = (floor(minutes / GH_DAY_MINUTES) + 1) * GH_DAY_MINUTES;
    next = sooner(sooner(next, (front + 2) * length, minutes), (front + 1) * length, minutes);
    next = sooner(next, world->parameters.start_weather_minutes, minutes);
    for (size_t i = 0; i < moment->plan.script_length; i++)
        next = sooner(sooner(next, moment->plan.script[i].at, minutes), end_of(&moment->plan.script[i]), minutes);
    return next;
}
