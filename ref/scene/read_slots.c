/* A scene's table of slots, with the lists for each stage. */
#include "ref/scene/read_rig.h"

#include "base/number.h"
#include "ref/import/model/limits.h"

#include <string.h>

#define ROW_KEYS "name", "weather", "cloud", "lightning", "signature", "sky_top", "sky_horizon", GH_RIG_KEYS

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

static void read_row(gh_loader *loader, gh_node node, gh_slot *row)
{
    row->name = gh_kept_text(loader, gh_read_text(gh_member(node, "name"), NULL));
    row->time = read_hour(gh_member(node, "hour"), row->time);
    gh_read_weather_choice(gh_member(node, "weather"), &row->weather);
    row->cloud = gh_read_share(gh_member(node, "cloud"), 0);
    row->lightning = (gh_lightning_style)gh_read_choice(gh_member(node, "lightning"), gh_lightning_names, 0);
    gh_read_rig(loader, node, &row->rig);
    gh_stage_list signature = {.row = row->key};
    gh_read_emitters(loader, gh_member(node, "signature"), &signature.emitters);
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
    GH_EACH_MEMBER (node, rows) {
        gh_slot row = gh_plain_slot(&world->rig), *place = NULL;
        if (!is_key(node) || !gh_read_object(node, GH_NAMES("hour", ROW_KEYS)) ||
            !(row.key = gh_kept_text(loader, node.key)))
            continue;
        read_row(loader, node, &row);
        GH_EACH (earlier, world->slots.rows)
            place = gh_name_equal(earlier->key, row.key) ? earlier : place;
        if (place)
            *place = row;
        else
            GH_PUSH(loader->arena, world->slots.rows, row);
    }
}

static void read_stage_lists(gh_loader *loader, gh_node stages)
{
    GH_EACH_MEMBER (node, stages) {
        gh_node lights = gh_member(node, "lights");
        gh_stage_list list = {.stage = gh_kept_text(loader, node.key)};
        if (!is_key(node) || !gh_read_object(node, GH_NAMES("lights", "emitters")))
            continue;
        if (gh_read_list(lights) > GH_MOST_LIGHTS)
            gh_node_fail(lights, "is past the limit of %d lights", GH_MOST_LIGHTS);
        for (size_t i = 0; i < gh_read_list(lights); i++)
            GH_PUSH(loader->arena, list.lights, gh_read_light(loader, gh_element(lights, i)));
        gh_read_emitters(loader, gh_member(node, "emitters"), &list.emitters);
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
    row.key = gh_kept_text(loader, key);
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
        if (gh_read_object(gh_member(*source, "rig"), GH_NAMES(GH_RIG_KEYS)))
            gh_read_rig(loader, gh_member(*source, "rig"), &world->rig);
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
