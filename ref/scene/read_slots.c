/* A scene's own rig, and its table of slots with the lists for each stage. */
#include "ref/scene/loader.h"

#include "base/number.h"
#include "ref/model/limits.h"

#include <string.h>

#define RIG_KEYS                                                                                                      \
    "ambient_energy", "ambient_color", "sun_energy", "sun_color", "sun_origin", "sun_heading", "sun_pitch",           \
        "moon_energy", "moon_color", "moon_heading", "moon_pitch", "white", "fog_density", "fog_color", "fog_height", \
        "fog_height_density", "sun_shadows", "moon_shadows", "geometry_casts", "shells_cast", "shadow_size",          \
        "shadow_distance", "bake_mix", "lit_surfaces", "catcher", "post_lights", "lit_props"
#define ROW_KEYS "name", "weather", "cloud", "lightning", "signature", "sky_top", "sky_horizon", RIG_KEYS

static const char *kept(gh_loader *loader, const char *text)
{
    return text ? gh_arena_text(loader->arena, text, strlen(text)) : NULL;
}

gh_name_list gh_read_names(gh_loader *loader, gh_node node)
{
    gh_name_list names = {0};
    bool one = json_is_string(node.value);
    for (size_t i = 0; i < (one ? 1 : gh_read_list(node)); i++) {
        gh_node element = one ? node : gh_element(node, i);
        const char *name = kept(loader, gh_read_text(element, ""));
        if (name && *name)
            GH_PUSH(loader->arena, names, name);
        else if (name)
            gh_node_fail(element, "is empty; expected a name");
    }
    return names;
}

/* A rig's pitch is that of the rays, as in a game's editor; ours is towards the light. */
static double read_pitch(gh_node node, double fallback)
{
    if (json_number_value(node.value) > 0)
        gh_node_fail(node, "is %.10g; expected 0 to -90, since it is the pitch of the rays: -60 is 60 degrees high",
                     json_number_value(node.value));
    return 0 - gh_read_number(node, -fallback, -90, 0);
}

static void read_light(gh_loader *loader, gh_node node, const char *const keys[4], gh_distant_light *light)
{
    light->brightness = gh_read_amount(gh_member(node, keys[0]), light->brightness);
    light->color = gh_read_color(loader, gh_member(node, keys[1]), light->color);
    light->heading = gh_read_any(gh_member(node, keys[2]), light->heading);
    light->pitch = read_pitch(gh_member(node, keys[3]), light->pitch);
}

static void read_colors_and_fog(gh_loader *loader, gh_node node, gh_rig *rig)
{
    gh_node origin = gh_member(node, "sun_origin");
    vec3s from = gh_read_vector(origin, gh_vec3(0, 0, 1));
    if (glms_vec3_eq(from, 0))
        gh_node_fail(origin, "is the origin itself, which gives the sun no direction");
    else if (origin.value)
        gh_aim_sun(rig, from);
    read_light(loader, node, GH_NAMES("sun_energy", "sun_color", "sun_heading", "sun_pitch"), &rig->sun);
    read_light(loader, node, GH_NAMES("moon_energy", "moon_color", "moon_heading", "moon_pitch"), &rig->moon);
    rig->ambient_brightness = gh_read_amount(gh_member(node, "ambient_energy"), rig->ambient_brightness);
    rig->ambient_color = gh_read_color(loader, gh_member(node, "ambient_color"), rig->ambient_color);
    rig->sky_top = gh_read_color(loader, gh_member(node, "sky_top"), rig->sky_top);
    rig->sky_horizon = gh_read_color(loader, gh_member(node, "sky_horizon"), rig->sky_horizon);
    rig->white = gh_read_number(gh_member(node, "white"), rig->white, 0.01, 1e6);
    rig->fog_density = gh_read_amount(gh_member(node, "fog_density"), rig->fog_density);
    rig->fog_color = gh_read_color(loader, gh_member(node, "fog_color"), rig->fog_color);
    gh_height_fog *fog = &rig->height_fog;
    fog->level = (float)gh_read_number(gh_member(node, "fog_height"), fog->level, -1e9, 1e9);
    fog->density = (float)gh_read_number(gh_member(node, "fog_height_density"), fog->density, -1e6, 1e6);
}

static void read_rig(gh_loader *loader, gh_node node, gh_rig *rig)
{
    rig->exists = true;
    read_colors_and_fog(loader, node, rig);
    rig->sun_shadows = gh_read_bool(gh_member(node, "sun_shadows"), rig->sun_shadows);
    rig->moon_shadows = gh_read_bool(gh_member(node, "moon_shadows"), rig->moon_shadows);
    rig->geometry_casts = gh_read_bool(gh_member(node, "geometry_casts"), rig->geometry_casts);
    rig->shells_cast = gh_read_bool(gh_member(node, "shells_cast"), rig->shells_cast);
    rig->shadow_size = (int)gh_read_whole(gh_member(node, "shadow_size"), rig->shadow_size, 256, 4096);
    rig->shadow_distance = gh_read_number(gh_member(node, "shadow_distance"), rig->shadow_distance, 0.1, 1e6);
    rig->bake_mix = gh_read_share(gh_member(node, "bake_mix"), rig->bake_mix);
    rig->catcher = gh_read_bool(gh_member(node, "catcher"), rig->catcher);
    rig->lit_props = gh_read_bool(gh_member(node, "lit_props"), rig->lit_props);
    if (gh_member(node, "post_lights").value)
        rig->post_lights = kept(loader, gh_read_text(gh_member(node, "post_lights"), NULL));
    if (gh_member(node, "lit_surfaces").value) {
        rig->keeps_bake = true;
        rig->lit_surfaces = gh_read_names(loader, gh_member(node, "lit_surfaces"));
    } else if (rig->bake_mix > 0 && !rig->lit_surfaces.count) {
        /* A bake is mixed so that the rig can light it. */
        GH_PUSH(loader->arena, rig->lit_surfaces, "*");
    }
}

/* Hours from 0 to 24, or a time as text. */
static double read_hour(gh_node node, double fallback)
{
    if (json_is_number(node.value))
        return gh_fraction(gh_read_number(node, 0, 0, 24) / 24);
    const char *text = json_string_value(node.value);
    double number;
    if (text && gh_parse_number(text, &number))
        gh_node_fail(node, "\"%.100s\" is a number in quotes; expected hours from 0 to 24, or \"HH:MM\"", text);
    return gh_read_time(node, fallback);
}

static void read_emitters(gh_loader *loader, gh_node node, gh_stage_list *list)
{
    for (size_t i = 0; i < gh_read_list(node); i++)
        GH_PUSH(loader->arena, list->emitters, gh_read_named_emitter(loader, gh_element(node, i), node.key));
}

static void read_row(gh_loader *loader, gh_node node, gh_slot *row)
{
    row->name = kept(loader, gh_read_text(gh_member(node, "name"), NULL));
    row->time = read_hour(gh_member(node, "hour"), row->time);
    gh_error cause;
    if (!gh_weather_parse(gh_read_text(gh_member(node, "weather"), "none"), &row->weather, &cause))
        gh_node_fail_with(gh_member(node, "weather"), &cause);
    row->cloud = gh_read_share(gh_member(node, "cloud"), 0);
    row->lightning =
        (gh_lightning_style)gh_read_choice(gh_member(node, "lightning"), GH_NAMES("none", "pulse", "strobe"), 0);
    read_rig(loader, node, &row->rig);
    gh_stage_list signature = {.row = row->key};
    read_emitters(loader, gh_member(node, "signature"), &signature);
    if (signature.emitters.count)
        GH_PUSH(loader->arena, loader->scene->stage_lists, signature);
}

static bool is_key(gh_node node)
{
    if (!*node.key || strlen(node.key) >= GH_STAGE_ID_SIZE)
        gh_node_fail(node, "cannot name a stage; use 1 to %d bytes", GH_STAGE_ID_SIZE - 1);
    return !node.document->failed;
}

/* A later file's row takes the place of an earlier one's. */
static void read_rows(gh_loader *loader, gh_node rows)
{
    gh_world *world = &loader->scene->world;
    const char *key;
    json_t *value;
    json_object_foreach (gh_read_object(rows, NULL) ? rows.value : NULL, key, value) {
        gh_node node = gh_member(rows, key);
        gh_slot row = gh_plain_slot(&world->rig), *place = NULL;
        if (!is_key(node) || !gh_read_object(node, GH_NAMES("hour", ROW_KEYS)) || !(row.key = kept(loader, key)))
            continue;
        read_row(loader, node, &row);
        GH_EACH (earlier, world->slots.rows)
            place = gh_name_equal(earlier->key, key) ? earlier : place;
        if (place)
            *place = row;
        else
            GH_PUSH(loader->arena, world->slots.rows, row);
    }
}

static void read_stage_lists(gh_loader *loader, gh_node stages)
{
    const char *key;
    json_t *value;
    json_object_foreach (gh_read_object(stages, NULL) ? stages.value : NULL, key, value) {
        gh_node node = gh_member(stages, key), lights = gh_member(node, "lights");
        gh_stage_list list = {.stage = kept(loader, key)};
        if (!is_key(node) || !gh_read_object(node, GH_NAMES("lights", "emitters")))
            continue;
        if (gh_read_list(lights) > GH_MOST_LIGHTS)
            gh_node_fail(lights, "is past the limit of %d lights", GH_MOST_LIGHTS);
        for (size_t i = 0; i < gh_read_list(lights); i++)
            GH_PUSH(loader->arena, list.lights, gh_read_light(loader, gh_element(lights, i)));
        read_emitters(loader, gh_member(node, "emitters"), &list);
        GH_PUSH(loader->arena, loader->scene->stage_lists, list);
    }
}

static void add_names(gh_loader *loader, gh_node node, gh_name_list *list)
{
    gh_name_list more = gh_read_names(loader, node);
    GH_EACH (name, more)
        GH_PUSH(loader->arena, *list, *name);
}

/* Signatures go by the address of a row's key, so each reading needs its own. */
static gh_slot special_row(gh_loader *loader, gh_node node, const char *key, bool has_hour)
{
    gh_slot row = gh_plain_slot(&loader->scene->world.rig);
    row.key = kept(loader, key);
    if (gh_read_object(node, has_hour ? GH_NAMES("hour", ROW_KEYS) : GH_NAMES(ROW_KEYS)))
        read_row(loader, node, &row);
    return row;
}

void gh_read_slots(gh_loader *loader)
{
    gh_world *world = &loader->scene->world;
    gh_slot_table *table = &world->slots;
    gh_node fallback = gh_member(gh_member(loader->root, "slots"), "default"), city = fallback;
    city.value = NULL;
    GH_EACH (source, loader->sources)
        if (gh_read_object(gh_member(*source, "rig"), GH_NAMES(RIG_KEYS)))
            read_rig(loader, gh_member(*source, "rig"), &world->rig);
    GH_EACH (source, loader->sources) {
        gh_node node = gh_member(*source, "slots");
        if (!gh_read_object(node, GH_NAMES("rows", "default", "city", "city_stages", "indoor_stages", "stages")))
            continue;
        table->exists = true;
        read_rows(loader, gh_member(node, "rows"));
        add_names(loader, gh_member(node, "city_stages"), &table->city_stages);
        add_names(loader, gh_member(node, "indoor_stages"), &table->indoor_stages);
        read_stage_lists(loader, gh_member(node, "stages"));
        fallback = gh_member(node, "default").value ? gh_member(node, "default") : fallback;
        city = gh_member(node, "city").value ? gh_member(node, "city") : city;
    }
    table->fallback = special_row(loader, fallback, "default", true);
    table->city = special_row(loader, city, "city", false);
    table->city.time = 0.5;
}
