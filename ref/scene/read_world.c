/* A scene's changes to the world: its parameters, weathers, climates and areas, and the settings that its shots start
 * from. */
#include "ref/scene/loader.h"

#include "ref/world/rules.h"

#include <string.h>

enum { MOST_KEYS = 64, MOST_AREAS = 256 };

static void read_weather(gh_node node, gh_weather *weather)
{
    if (!gh_read_object(node, GH_NAMES("cloud", "clearing", "gloom", "fog_start", "fog_end", "mist", "rain", "drizzle",
                                       "hail", "sand", "snow", "downpour", "sheets", "wind", "lightning")))
        return;
    weather->cloud = gh_read_share(gh_member(node, "cloud"), weather->cloud);
    weather->clearing = gh_read_share(gh_member(node, "clearing"), weather->clearing);
    weather->gloom = gh_read_share(gh_member(node, "gloom"), weather->gloom);
    weather->rain = gh_read_share(gh_member(node, "rain"), weather->rain);
    weather->drizzle = gh_read_share(gh_member(node, "drizzle"), weather->drizzle);
    weather->hail = gh_read_share(gh_member(node, "hail"), weather->hail);
    weather->sand = gh_read_share(gh_member(node, "sand"), weather->sand);
    weather->downpour = gh_read_share(gh_member(node, "downpour"), weather->downpour);
    weather->sheets = gh_read_share(gh_member(node, "sheets"), weather->sheets);
    weather->mist = gh_read_share(gh_member(node, "mist"), weather->mist);
    weather->snow = gh_read_share(gh_member(node, "snow"), weather->snow);
    weather->wind = gh_read_vector(gh_member(node, "wind"), weather->wind);
    weather->lightning = gh_read_share(gh_member(node, "lightning"), weather->lightning);
    weather->fog_start = gh_read_amount(gh_member(node, "fog_start"), weather->fog_start);
    weather->fog_end = gh_read_amount(gh_member(node, "fog_end"), weather->fog_end);
    weather->fog = weather->fog_end > 0;
    if (weather->fog_end > 0 && weather->fog_end <= weather->fog_start)
        gh_node_fail(node, "its fog ends at %.10g; expected more than its start, %.10g", weather->fog_end,
                     weather->fog_start);
}

static void read_climate(gh_node node, gh_climate *climate)
{
    if (!gh_read_object(node,
                        GH_NAMES("clear", "overcast", "rain", "storm", "fog", "snow", "storms_bring", "temperature")))
        return;
    uint32_t total = 0;
    for (int i = 0; i < GH_FRONT_KINDS; i++)
        total += climate->odds[i] =
            (uint32_t)gh_read_whole(gh_member(node, gh_weather_names[GH_WEATHER_CLEAR + i]), climate->odds[i], 0, 1e6);
    if (!total)
        gh_node_fail(node, "all of its odds are 0; at least one kind of weather must be possible");
    climate->storm =
        (gh_weather_kind)gh_read_choice(gh_member(node, "storms_bring"), gh_weather_names, (int)climate->storm);
    climate->temperature = gh_read_number(gh_member(node, "temperature"), climate->temperature, -273, 1000);
}

static void read_parameters(gh_node node, gh_world_parameters *parameters)
{
    if (!gh_read_object(node, NULL))
        return;
    gh_error cause;
    GH_EACH_MEMBER (parameter, node)
        if (parameter.value && !gh_parameters_set(parameters, parameter.key, gh_read_any(parameter, 0), &cause))
            gh_node_fail_with(parameter, &cause);
    if (!gh_parameters_check(parameters, &cause))
        gh_node_fail_with(node, &cause);
}

void gh_read_world_parameters(gh_loader *loader)
{
    gh_world *world = &loader->scene->world;
    gh_node weathers = gh_top(loader, "weathers"), climates = gh_top(loader, "climates");
    gh_world_init(world);
    world->linear = loader->linear;
    world->parameters.lamp_reach = loader->scene->night.pool_radius;
    read_parameters(gh_top(loader, "figures"), &world->parameters);
    gh_read_object(weathers, gh_weather_names + GH_WEATHER_CLEAR);
    for (int kind = GH_WEATHER_CLEAR; kind < GH_WEATHER_KINDS; kind++)
        read_weather(gh_member(weathers, gh_weather_names[kind]), &world->weathers[kind]);
    gh_read_object(climates, gh_climate_names);
    for (int i = 0; i < GH_CLIMATES; i++)
        read_climate(gh_member(climates, gh_climate_names[i]), &world->climates[i]);
    if (gh_member(climates, gh_climate_names[GH_CLIMATE_NONE]).value)
        gh_node_fail(gh_member(climates, gh_climate_names[GH_CLIMATE_NONE]), "is always clear, and cannot be changed");
}

/* One factor for each day group. NULL when the node is absent. */
static const double *read_bias(gh_loader *loader, gh_node node)
{
    const gh_sky *sky = &loader->scene->world.sky;
    if (!node.value)
        return NULL;
    const char **names = GH_NEW(&loader->scratch, const char *, sky->groups.count + 1);
    double *bias = GH_NEW(loader->arena, double, sky->groups.count), total = 0;
    if (!names || !bias)
        return NULL;
    for (size_t i = 0; i < sky->groups.count; i++) {
        names[i] = sky->groups.items[i].name;
        bias[i] = gh_read_amount(gh_member(node, names[i]), 1);
        total += bias[i] * sky->groups.items[i].weight;
    }
    gh_read_object(node, names);
    if (sky->rules->fixed_function)
        gh_node_fail(node, "needs the modern rules, since the retail ones give day groups no weights");
    if (total <= 0)
        gh_node_fail(node, "makes every weight 0; at least one day group must be possible");
    return bias;
}

static gh_area read_area(gh_loader *loader, gh_node node)
{
    gh_read_object(node, GH_NAMES("name", "min", "max", "blend", "weather", "climate", "bias"));
    gh_area area = {.name = gh_read_name(loader, node, "areas")};
    gh_read_numbers(gh_required(node, "min"), 2, -GH_FARTHEST_PLACE, GH_FARTHEST_PLACE, area.min);
    gh_read_numbers(gh_required(node, "max"), 2, -GH_FARTHEST_PLACE, GH_FARTHEST_PLACE, area.max);
    area.blend = gh_read_amount(gh_member(node, "blend"), 50);
    area.climate = gh_read_choice(gh_member(node, "climate"), gh_climate_names, GH_UNSET);
    area.bias = read_bias(loader, gh_member(node, "bias"));
    gh_read_weather_choice(gh_member(node, "weather"), &area.weather);
    if (area.max[0] < area.min[0] || area.max[1] < area.min[1])
        gh_node_fail(gh_member(node, "max"), "lies west or south of \"min\"");
    return area;
}

void gh_read_areas(gh_loader *loader, gh_node areas)
{
    if (gh_read_list(areas) > MOST_AREAS)
        gh_node_fail(areas, "is past the limit of %d areas", MOST_AREAS);
    for (size_t i = 0; i < gh_read_list(areas) && !gh_loader_failed(loader); i++)
        GH_PUSH(loader->arena, loader->scene->world.areas, read_area(loader, gh_element(areas, i)));
}

static void read_setting(gh_node node, const char *key, const gh_world *world, gh_arena *arena, gh_moment *moment)
{
    gh_setting value = {json_string_value(node.value), json_number_value(node.value)};
    gh_error cause;
    if (json_is_boolean(node.value))
        value.text = json_is_true(node.value) ? "true" : "false";
    if (!value.text && !json_is_number(node.value))
        gh_node_fail(node, "expected text, a number, true or false");
    else if (!gh_moment_set(moment, world, arena, key, value, &cause))
        gh_node_fail_with(node, &cause);
}

void gh_read_moment(gh_node node, const char *const *others, const gh_world *world, gh_arena *arena, gh_moment *moment)
{
    const char *keys[MOST_KEYS] = {0}, **next = keys;
    for (; *others; others++)
        *next++ = *others;
    for (const char *const *key = gh_moment_keys; *key; key++)
        *next++ = *key;
    if (!gh_read_object(node, keys))
        return;
    bool has_time = gh_member(node, "time").value || gh_member(node, "day").value;
    if (has_time + (gh_member(node, "minutes").value != NULL) + (gh_member(node, "ticks").value != NULL) > 1)
        gh_node_fail(node, "has more than one clock; give \"time\" and \"day\", or \"minutes\", or \"ticks\"");
    for (const char *const *key = gh_moment_keys; *key; key++) {
        gh_node member = gh_member(node, *key);
        bool is_list = strcmp(*key, "option") == 0 && json_is_array(member.value);
        for (size_t i = 0; is_list && i < gh_read_list(member); i++)
            read_setting(gh_element(member, i), *key, world, arena, moment);
        if (member.value && !is_list)
            read_setting(member, *key, world, arena, moment);
    }
}

void gh_read_world_defaults(gh_loader *loader, gh_node node)
{
    gh_world *world = &loader->scene->world;
    gh_refuse_keys(node, GH_NAMES("time", "day", "minutes", "ticks", "skip"), "belongs in a shot");
    gh_read_moment(node, (const char *const[]){NULL}, world, loader->arena, &world->defaults);
}
