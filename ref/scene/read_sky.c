/* The sky's keyframes and objects, and the scene's own figures for the weathers. */
#include "ref/scene/loader.h"

#include "base/names.h"

#include <string.h>

/* What a scene without a sky is lit by. */
static gh_lighting plain_daylight(const gh_loader *loader)
{
    return (gh_lighting){.sun_heading = 150,
                         .sun_pitch = 50,
                         .sun_brightness = 0.7,
                         .ambient_brightness = 0.35,
                         .sun_color = glms_vec3_one(),
                         .ambient_color = glms_vec3_one(),
                         .fog = {.color = gh_working_color(gh_vec3(0.62, 0.74, 0.88), loader->linear)}};
}

static gh_fog read_fog(const gh_loader *loader, gh_node node)
{
    gh_fog fog = {0};
    if (!gh_read_object(node, GH_NAMES("mode", "start", "end", "density", "color")))
        return fog;
    fog.mode = (gh_fog_mode)gh_read_choice(gh_member(node, "mode"), gh_fog_mode_names, GH_FOG_NONE);
    fog.start = gh_read_any(gh_member(node, "start"), 0);
    fog.end = gh_read_any(gh_member(node, "end"), 0);
    fog.density = gh_read_amount(gh_member(node, "density"), 0);
    fog.color = gh_read_color(loader, gh_member(node, "color"), glms_vec3_zero());
    if (fog.mode == GH_FOG_LINEAR && fog.end <= fog.start)
        gh_node_fail(node, "linear fog ends at %.10g; expected more than its start, %.10g", fog.end, fog.start);
    return fog;
}

static gh_lighting read_lighting(const gh_loader *loader, gh_node keyframe)
{
    gh_node sun = gh_member(keyframe, "sun"), ambient = gh_member(keyframe, "ambient");
    gh_lighting lighting;
    bool has_sun = gh_read_object(sun, GH_NAMES("heading", "pitch", "color", "brightness"));
    lighting.sun_heading = gh_read_any(gh_member(sun, "heading"), 0);
    lighting.sun_pitch = gh_read_any(gh_member(sun, "pitch"), 0);
    lighting.sun_color = gh_read_color(loader, gh_member(sun, "color"), glms_vec3_one());
    lighting.sun_brightness = gh_read_amount(gh_member(sun, "brightness"), has_sun);
    bool has_ambient = gh_read_object(ambient, GH_NAMES("color", "brightness"));
    lighting.ambient_color = gh_read_color(loader, gh_member(ambient, "color"), glms_vec3_one());
    lighting.ambient_brightness = gh_read_amount(gh_member(ambient, "brightness"), has_ambient);
    lighting.fog = read_fog(loader, gh_member(keyframe, "fog"));
    return lighting;
}

static size_t add_model(gh_loader *loader, gh_node mesh_holder, gh_node material_holder)
{
    size_t index = loader->scene->sky_models.count;
    GH_PUSH(loader->arena, loader->scene->sky_models, gh_read_model(loader, mesh_holder, material_holder));
    return index;
}

static gh_sky_look read_look(const gh_loader *loader, gh_node node, gh_sky_look look)
{
    look.heading = gh_read_any(gh_member(node, "heading"), look.heading);
    look.transparency = gh_read_share(gh_member(node, "transparency"), look.transparency);
    look.luminosity = gh_read_amount(gh_member(node, "luminosity"), look.luminosity);
    look.max_brightness = gh_read_share(gh_member(node, "max_brightness"), look.max_brightness);
    look.color = gh_read_color(loader, gh_member(node, "color"), look.color);
    return look;
}

#define LOOK_KEYS \
    "mesh", "up", "material", "materials", "heading", "transparency", "luminosity", "max_brightness", "color"

static void read_object(gh_loader *loader, gh_node node)
{
    if (!gh_read_object(node, GH_NAMES("name", LOOK_KEYS, "begin", "end", "begin_angle", "end_angle", "scroll", "cloud",
                                       "emitter")))
        return;
    gh_sky_object object = {
        .look = {.model = add_model(loader, node, node), .luminosity = 1, .max_brightness = 1, .color = {{1, 1, 1}}}};
    object.look = read_look(loader, node, object.look);
    object.begin = gh_read_time(gh_member(node, "begin"), 0);
    object.end = gh_read_time(gh_member(node, "end"), 0);
    object.begin_angle = gh_read_any(gh_member(node, "begin_angle"), 0);
    object.end_angle = gh_read_any(gh_member(node, "end_angle"), 0);
    gh_read_numbers(gh_member(node, "scroll"), 2, -1e6, 1e6, object.scroll);
    GH_PUSH(loader->arena, loader->scene->world.sky.objects, object);

    gh_sky_role role = {.name = gh_read_name(loader, node, "sky.objects")};
    role.cloud = gh_read_bool(gh_member(node, "cloud"), false);
    gh_emitter *emitter = gh_member(node, "emitter").value ? GH_NEW(loader->arena, gh_emitter, 1) : NULL;
    if (emitter)
        *emitter = gh_read_emitter(loader, gh_member(node, "emitter"));
    role.emitter = emitter;
    GH_PUSH(loader->arena, loader->scene->sky_roles, role);
}

/* By index or by name. */
static bool find_object(const gh_scene *scene, gh_node node, size_t *index)
{
    if (!json_is_string(node.value)) {
        *index = (size_t)gh_read_whole(node, 0, 0, UINT32_MAX);
        if (*index >= scene->sky_roles.count)
            gh_node_fail(node, "is %zu, but the sky has %zu objects, counted from 0", *index, scene->sky_roles.count);
        return !node.document->failed;
    }
    gh_suggestion suggestion = {.wrong = json_string_value(node.value)};
    for (*index = 0; *index < scene->sky_roles.count; ++*index) {
        if (strcmp(scene->sky_roles.items[*index].name, suggestion.wrong) == 0)
            return true;
        gh_suggestion_offer(&suggestion, scene->sky_roles.items[*index].name);
    }
    gh_error cause;
    gh_suggestion_report(&suggestion, "sky object", &cause);
    gh_node_fail_with(node, &cause);
    return false;
}

static void read_replacement(gh_loader *loader, gh_node node, gh_node objects, gh_keyframe *keyframe)
{
    size_t index;
    if (!gh_read_object(node, GH_NAMES("object", LOOK_KEYS)) ||
        !find_object(loader->scene, gh_required(node, "object"), &index))
        return;
    GH_EACH (earlier, keyframe->replacements)
        if (earlier->object == index)
            gh_node_fail(node, "this keyframe already replaces that object");
    gh_sky_look look = read_look(loader, node, loader->scene->world.sky.objects.items[index].look);
    gh_node original = gh_element(objects, index);
    bool new_mesh = gh_member(node, "mesh").value;
    bool new_material = gh_member(node, "material").value || gh_member(node, "materials").value;
    if (new_mesh || new_material)
        look.model = add_model(loader, new_mesh ? node : original, new_material ? node : original);
    GH_PUSH(loader->arena, keyframe->replacements, (gh_replacement){index, look});
}

static void read_keyframe(gh_loader *loader, gh_node node, gh_node objects)
{
    if (!gh_read_object(node, GH_NAMES("begin", "sun", "ambient", "fog", "replace")))
        return;
    gh_keyframe keyframe = {.begin = gh_read_time(gh_member(node, "begin"), 0)};
    keyframe.lighting = read_lighting(loader, node);
    gh_node replacements = gh_member(node, "replace");
    for (size_t i = 0; i < gh_read_list(replacements); i++)
        read_replacement(loader, gh_element(replacements, i), objects, &keyframe);
    /* An insertion keeps equal times in file order, which qsort would not promise. */
    gh_sky *sky = &loader->scene->world.sky;
    if (!GH_PUSH(loader->arena, sky->keyframes, keyframe))
        return;
    gh_keyframe *slot = &sky->keyframes.items[sky->keyframes.count - 1];
    for (; slot > sky->keyframes.items && slot[-1].begin > keyframe.begin; slot--)
        *slot = slot[-1];
    *slot = keyframe;
}

void gh_read_sky(gh_loader *loader, gh_node sky)
{
    gh_read_object(sky, GH_NAMES("keyframes", "objects"));
    gh_node objects = gh_member(sky, "objects"), keyframes = gh_member(sky, "keyframes");
    for (size_t i = 0; i < gh_read_list(objects); i++)
        read_object(loader, gh_element(objects, i));
    for (size_t i = 0; i < gh_read_list(keyframes) && !loader->arena->exhausted; i++)
        read_keyframe(loader, gh_element(keyframes, i), objects);
    if (!keyframes.value)
        GH_PUSH(loader->arena, loader->scene->world.sky.keyframes, (gh_keyframe){.lighting = plain_daylight(loader)});
    else if (gh_read_list(keyframes) == 0)
        gh_node_fail(keyframes, "is empty; a sky needs at least one keyframe");
}

static void read_weather(gh_node node, gh_weather *weather)
{
    if (!gh_read_object(
            node, GH_NAMES("cloud", "clearing", "gloom", "fog_start", "fog_end", "rain", "snow", "wind", "lightning")))
        return;
    weather->cloud = gh_read_share(gh_member(node, "cloud"), weather->cloud);
    weather->clearing = gh_read_share(gh_member(node, "clearing"), weather->clearing);
    weather->gloom = gh_read_share(gh_member(node, "gloom"), weather->gloom);
    weather->rain = gh_read_share(gh_member(node, "rain"), weather->rain);
    weather->snow = gh_read_share(gh_member(node, "snow"), weather->snow);
    weather->wind = gh_read_vector(gh_member(node, "wind"), weather->wind);
    weather->lightning = gh_read_bool(gh_member(node, "lightning"), weather->lightning);
    weather->fog_start = gh_read_amount(gh_member(node, "fog_start"), weather->fog_start);
    weather->fog_end = gh_read_amount(gh_member(node, "fog_end"), weather->fog_end);
    weather->fog = weather->fog_end > 0;
    if (weather->fog_end > 0 && weather->fog_end <= weather->fog_start)
        gh_node_fail(node, "its fog ends at %.10g; expected more than its start, %.10g", weather->fog_end,
                     weather->fog_start);
}

void gh_read_weathers(gh_loader *loader, gh_node weathers)
{
    gh_world *world = &loader->scene->world;
    memcpy(world->weathers, gh_default_weathers, sizeof world->weathers);
    gh_read_object(weathers, gh_weather_names + GH_WEATHER_CLEAR);
    for (int kind = GH_WEATHER_CLEAR; kind < GH_WEATHER_KINDS; kind++)
        read_weather(gh_member(weathers, gh_weather_names[kind]), &world->weathers[kind]);
}
