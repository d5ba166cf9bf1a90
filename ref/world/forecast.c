#include "ref/world/forecast.h"

#include "ref/world/state.h"

/* A frost can keep snow for longer than the usual history, which then grows up to this many times. */
enum { HISTORY_STEPS = 144, LONGEST_FROST = 64 };

#define DAILY_SWING 4.0 /* degrees Celsius either way, the warmest at 15:00 */

static gh_forecast steady(const gh_world *world, const char *source, gh_weather_choice choice, gh_weather_kind recipe)
{
    return (gh_forecast){.source = source,
                         .current = choice,
                         .arrived = 1,
                         .amounts = gh_weather_at_intensity(world->weathers[recipe], choice.intensity)};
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

/* The climate that a level or an area really gets when it asks for one. */
static int granted_climate(const gh_world *world, const gh_moment *moment, int asked)
{
    int climate = moment->plan.server_climate != GH_UNSET ? moment->plan.server_climate : asked;
    return climate != GH_UNSET && (moment->plan.off || !world->has_sky) ? GH_CLIMATE_NONE : climate;
}

int gh_climate_in_force(const gh_world *world, const gh_moment *moment)
{
    int asked = moment->plan.climate;
    GH_EACH (area, world->areas)
        if (area->climate != GH_UNSET && gh_area_weight(area, moment->viewpoint) >= 0.5)
            asked = area->climate;
    return granted_climate(world, moment, asked);
}

static double mean_temperature(const gh_world *world, const gh_moment *moment)
{
    double mean = world->climates[gh_max_int(granted_climate(world, moment, moment->plan.climate), 0)].temperature;
    GH_EACH (area, world->areas)
        if (area->climate != GH_UNSET)
            mean = gh_mix(mean, world->climates[granted_climate(world, moment, area->climate)].temperature,
                          gh_area_weight(area, moment->viewpoint));
    return mean;
}

double gh_fair_temperature(const gh_world *world, const gh_moment *moment, double time)
{
    return mean_temperature(world, moment) + DAILY_SWING * gh_cos(360 * (time - 15.0 / 24));
}

double gh_temperature_under(const gh_weather *weather, double fair)
{
    double mild = fair - GH_COOLING_BY_GLOOM * weather->gloom;
    return gh_mix(mild, gh_min(mild, -2), gh_min(2 * weather->snow, 1));
}

static gh_forecast of_front(const gh_world *world, const gh_moment *moment, const gh_climate *climate, int64_t number)
{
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

static bool has_natural_weather(const gh_world *world, const gh_moment *moment, int climate)
{
    return !moment->plan.off && (climate != GH_UNSET || (moment->plan.from_sky && world->has_sky));
}

/* A period is a front or, with no climate, a day. */
static gh_forecast of_period(const gh_world *world, const gh_moment *moment, int climate, int64_t number)
{
    if (climate == GH_UNSET)
        return of_day_group(world, moment, number);
    return of_front(world, moment, &world->climates[climate], number);
}

static gh_forecast of_climate(const gh_world *world, const gh_moment *moment, int asked, double minutes)
{
    int climate = granted_climate(world, moment, asked);
    if (!has_natural_weather(world, moment, climate))
        return chosen(world, "off", (gh_weather_choice){moment->plan.off ? GH_WEATHER_CLEAR : GH_WEATHER_NONE, 0});
    double length = climate != GH_UNSET ? world->parameters.front_minutes : GH_DAY_MINUTES;
    double number = floor(minutes / length);
    double arrived = eased(minutes - number * length, gh_min(world->parameters.front_blend, length));
    gh_forecast now = of_period(world, moment, climate, (int64_t)number);
    if (arrived >= 1)
        return now;
    gh_forecast before = of_period(world, moment, climate, (int64_t)number - 1);
    return coming_in(now, &before, arrived);
}

/* The level's own weather, with that of each area laid over it. */
static gh_forecast natural(const gh_world *world, const gh_moment *moment, double minutes)
{
    gh_forecast outside = of_climate(world, moment, moment->plan.climate, minutes);
    GH_EACH (area, world->areas) {
        double weight = gh_area_weight(area, moment->viewpoint);
        if (weight <= 0 || moment->plan.off || (!area->weather.kind && area->climate == GH_UNSET))
            continue;
        gh_forecast inside = area->weather.kind ? chosen(world, "area", area->weather)
                                                : of_climate(world, moment, area->climate, minutes);
        gh_forecast mixed = weight >= 0.5 ? inside : outside;
        if (weight < 1) {
            mixed.amounts = gh_weather_between(&outside.amounts, &inside.amounts, weight);
            mixed.arrived = gh_min(outside.arrived, inside.arrived);
        }
        outside = mixed;
    }
    return outside;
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

/* A slot's rig already has its weather's light and fog, so the weather adds only precipitation and clouds. */
static gh_forecast of_slot(const gh_world *world, const gh_slot *slot)
{
    gh_forecast forecast = chosen(world, "slot", slot->weather);
    forecast.amounts.cloud = slot->cloud;
    forecast.amounts.fog = 0;
    forecast.amounts.lightning = slot->lightning != GH_LIGHTNING_NONE;
    forecast.in_the_rig = true;
    return forecast;
}

/* The weather that no clock changes, by order of priority. If there is none, the result's source is NULL. */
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

static gh_ground after(gh_ground ground, const gh_weather *weather, double thaw, double minutes,
                       const gh_world_parameters *parameters)
{
    double snow = gh_built_up(ground.snow_cover, weather->snow, minutes, parameters->settling_minutes,
                              thaw > 0 ? parameters->melting_minutes / thaw : INFINITY);
    double melt_water = 0;
    if (snow < ground.snow_cover)
        melt_water = parameters->thaw_wetting * (ground.snow_cover - snow) * parameters->melting_minutes / minutes;
    double wetness = gh_built_up(ground.wetness, gh_soaking_fall(weather) + melt_water, minutes,
                                 parameters->wetting_minutes, parameters->drying_minutes);
    return (gh_ground){.wetness = wetness, .snow_cover = snow};
}

/* The ground at the end of a history, if it began bare and if it began under snow. */
typedef struct {
    gh_ground from_bare, from_snow;
    bool froze;
} outcome;

/* The steps lie on a fixed grid and only the two at the ends are cut, which keeps the result continuous. */
static outcome run_history(const gh_world *world, const gh_moment *moment, double minutes, int histories)
{
    const gh_world_parameters *parameters = &world->parameters;
    double step = parameters->history_minutes / HISTORY_STEPS, from = minutes - histories * parameters->history_minutes;
    double first = floor(from / step), steady_until = -INFINITY;
    double coldest = mean_temperature(world, moment) - DAILY_SWING;
    outcome out = {.from_snow = {.snow_cover = 1}};
    gh_forecast forecast = {0};
    for (int i = 0; i <= histories * HISTORY_STEPS; i++) {
        double begin = (first + i) * step, length = gh_max(gh_min(begin + step, minutes) - gh_max(begin, from), 0);
        if (begin >= steady_until) {
            forecast = gh_forecast_at(world, moment, begin);
            steady_until = forecast.arrived >= 1 ? gh_next_possible_turn(world, moment, begin) : begin;
        }
        double thaw = gh_thaw(parameters, gh_temperature_under(&forecast.amounts, coldest));
        if (thaw < 1) {
            double fair = gh_fair_temperature(world, moment, gh_fraction(begin / GH_DAY_MINUTES));
            thaw = gh_thaw(parameters, gh_temperature_under(&forecast.amounts, fair));
        }
        out.froze |= thaw < 1;
        out.from_bare = after(out.from_bare, &forecast.amounts, thaw, length, parameters);
        out.from_snow = after(out.from_snow, &forecast.amounts, thaw, length, parameters);
    }
    return out;
}

static bool depends_on_start(const outcome *end)
{
    return end->from_bare.snow_cover != end->from_snow.snow_cover || end->from_bare.wetness != end->from_snow.wetness;
}

static bool weather_can_change(const gh_world *world, const gh_moment *moment)
{
    if (pinned(world, moment).source)
        return false;
    return moment->plan.start.kind || moment->plan.script_length || world->areas.count ||
           has_natural_weather(world, moment, gh_climate_in_force(world, moment));
}

gh_ground gh_ground_at(const gh_world *world, const gh_moment *moment, double minutes)
{
    if (!weather_can_change(world, moment)) {
        gh_weather unchanging = gh_forecast_at(world, moment, minutes).amounts;
        return after((gh_ground){0}, &unchanging, 1, world->parameters.history_minutes, &world->parameters);
    }
    outcome end = run_history(world, moment, minutes, 1);
    for (int histories = 4; histories <= LONGEST_FROST && end.froze && depends_on_start(&end); histories *= 4)
        end = run_history(world, moment, minutes, histories);
    return end.from_bare;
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
