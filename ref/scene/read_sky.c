/* The sky's day groups, with their keyframes and objects. */
#include "ref/scene/loader.h"

#include "ref/import/model/limits.h"
#include "ref/world/rules.h"

#include <string.h>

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
    if (fog.mode > GH_FOG_LINEAR && loader->scene->world.sky.rules->fixed_function)
        gh_node_fail(gh_member(node, "mode"), "the retail rules have only linear fog");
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

static const char *const amount_keys[GH_LOOK_AMOUNTS] = {"transparency", "luminosity", "max_brightness"};

static gh_sky_look read_look(const gh_loader *loader, gh_node node, gh_sky_look look)
{
    look.heading = gh_read_any(gh_member(node, "heading"), look.heading);
    for (int i = 0; i < GH_LOOK_AMOUNTS; i++)
        look.amount[i] =
            (i == GH_LUMINOSITY ? gh_read_amount : gh_read_share)(gh_member(node, amount_keys[i]), look.amount[i]);
    look.color = gh_read_color(loader, gh_member(node, "color"), look.color);
    return look;
}

#define LOOK_KEYS \
    "mesh", "up", "material", "materials", "heading", "transparency", "luminosity", "max_brightness", "color"

/* The direction of the centre of a model's area. */
static vec3s direction_of(const gh_scene *scene, const gh_model *model)
{
    vec3s sum = glms_vec3_zero();
    GH_EACH_PIECE (piece, scene, *model)
        GH_EACH (face, piece->mesh->faces) {
            vec3s p[3];
            for (int k = 0; k < 3; k++)
                p[k] = gh_transform_point(&model->shape, piece->mesh->positions.items[face->vertex[k]]);
            sum = gh_along(sum, glms_vec3_add(glms_vec3_add(p[0], p[1]), p[2]),
                           glms_vec3_norm(gh_face_normal(p[0], p[1], p[2])));
        }
    return gh_unit_or_zero(sum);
}

/* The keys that make a sun or a moon of an object. */
static void read_disc(gh_loader *loader, gh_node node, gh_sky_object *object, gh_sky_role *role)
{
    gh_node phases = gh_member(node, "phases");
    object->shines = gh_read_bool(gh_member(node, "shines"), false);
    if (gh_read_object(phases, GH_NAMES("days", "full_at", "disc"))) {
        object->phases.period = gh_read_number(gh_member(phases, "days"), 29.53, 0.01, 1e6);
        object->phases.full_at = gh_read_number(gh_member(phases, "full_at"), 0, -1e6, 1e6);
        role->disc = (float)gh_read_number(gh_member(phases, "disc"), 1, 0.01, 1);
    }
    if (gh_loader_failed(loader) || !(object->shines || phases.value))
        return;
    const gh_model *model = &loader->scene->sky_models.items[object->look.model];
    object->centre = direction_of(loader->scene, model);
    if (glms_vec3_eq(object->centre, 0))
        gh_node_fail(gh_member(node, "mesh"), "lies all around the camera; a sun or a moon must lie to one side");
    GH_EACH_PIECE (piece, loader->scene, *model)
        if (phases.value && !piece->mesh->uvs.count)
            gh_node_fail(phases, "needs a flat mesh with UVs, whose texture has the moon in its middle");
}

static void read_object(gh_loader *loader, gh_node node, gh_day_group *group)
{
    if (!gh_read_object(node, GH_NAMES("name", LOOK_KEYS, "begin", "end", "begin_angle", "end_angle", "scroll", "cloud",
                                       "follows_camera", "keeps_height", "weather", "hides_in_fog", "emitter", "shines",
                                       "phases")))
        return;
    /* A lit sky has no light of its own unless it is given some. */
    double luminosity = !loader->scene->world.sky.rules->fixed_function;
    gh_sky_object object = {
        .role = loader->scene->sky_roles.count,
        .look = {.model = add_model(loader, node, node), .amount = {0, luminosity, 1}, .color = {{1, 1, 1}}}};
    object.look = read_look(loader, node, object.look);
    object.begin = gh_read_time(gh_member(node, "begin"), 0);
    object.end = gh_read_time(gh_member(node, "end"), 0);
    object.begin_angle = gh_read_any(gh_member(node, "begin_angle"), 0);
    object.end_angle = gh_read_any(gh_member(node, "end_angle"), 0);
    gh_read_numbers(gh_member(node, "scroll"), 2, -1e6, 1e6, object.scroll);

    gh_sky_role role = {.name = gh_read_name(loader, node, "sky.objects")};
    role.follows_viewer = gh_read_bool(gh_member(node, "follows_camera"), false);
    role.keeps_height = gh_read_bool(gh_member(node, "keeps_height"), false);
    role.weather = gh_read_bool(gh_member(node, "weather"), false);
    role.hides_in_fog = gh_read_bool(gh_member(node, "hides_in_fog"), false);
    role.cloud = gh_read_bool(gh_member(node, "cloud"), false);
    gh_emitter *emitter = gh_member(node, "emitter").value ? GH_NEW(loader->arena, gh_emitter, 1) : NULL;
    if (emitter)
        *emitter = gh_read_emitter(loader, gh_member(node, "emitter"));
    role.emitter = emitter;
    read_disc(loader, node, &object, &role);
    GH_PUSH(loader->arena, group->objects, object);
    GH_PUSH(loader->arena, loader->scene->sky_roles, role);
}

/* By index or by name. */
static const gh_sky_object *find_object(const gh_scene *scene, const gh_day_group *group, gh_node node)
{
    if (scene->arena.exhausted)
        return NULL;
    if (!json_is_string(node.value)) {
        size_t index = (size_t)gh_read_whole(node, 0, 0, UINT32_MAX);
        if (index >= group->objects.count)
            gh_node_fail(node, "is %zu, but the sky has %zu objects, counted from 0", index, group->objects.count);
        return node.document->failed ? NULL : &group->objects.items[index];
    }
    gh_suggestion suggestion = {.wrong = json_string_value(node.value)};
    GH_EACH (object, group->objects) {
        const char *name = scene->sky_roles.items[object->role].name;
        if (strcmp(name, suggestion.wrong) == 0)
            return object;
        gh_suggestion_offer(&suggestion, name);
    }
    gh_node_fail_unknown(node, "sky object", &suggestion);
    return NULL;
}

static void read_replacement(gh_loader *loader, gh_node node, gh_node objects, const gh_day_group *group,
                             gh_keyframe *keyframe)
{
    if (!gh_read_object(node, GH_NAMES("object", LOOK_KEYS)))
        return;
    const gh_sky_object *object = find_object(loader->scene, group, gh_required(node, "object"));
    if (!object)
        return;
    size_t index = (size_t)(object - group->objects.items);
    GH_EACH (earlier, keyframe->replacements)
        if (earlier->object == index)
            gh_node_fail(node, "this keyframe already replaces that object");
    gh_sky_look look = read_look(loader, node, object->look);
    gh_node original = gh_element(objects, index);
    gh_read_z_up(node);
    bool new_mesh = gh_member(node, "mesh").value;
    bool new_material = gh_member(node, "material").value || gh_member(node, "materials").value;
    if (new_mesh || new_material)
        look.model = add_model(loader, new_mesh ? node : original, new_material ? node : original);
    gh_replacement replacement = {.object = index, .look = look, .sets_mesh = new_mesh};
    for (int i = 0; i < GH_LOOK_AMOUNTS; i++)
        replacement.sets[i] = gh_member(node, amount_keys[i]).value;
    GH_PUSH(loader->arena, keyframe->replacements, replacement);
}

static void read_keyframe(gh_loader *loader, gh_node node, gh_node objects, gh_day_group *group)
{
    if (!gh_read_object(node, GH_NAMES("begin", "sun", "ambient", "fog", "replace")))
        return;
    gh_keyframe keyframe = {.begin = gh_read_time(gh_member(node, "begin"), 0)};
    keyframe.lighting = read_lighting(loader, node);
    gh_node replacements = gh_member(node, "replace");
    for (size_t i = 0; i < gh_read_list(replacements); i++)
        read_replacement(loader, gh_element(replacements, i), objects, group, &keyframe);
    GH_PUSH(loader->arena, group->keyframes, keyframe);
}

static int earliest_first(const void *left, const void *right)
{
    const gh_keyframe *a = left, *b = right;
    return GH_ORDER(a->begin, b->begin);
}

static void read_group(gh_loader *loader, gh_node node, gh_day_group group)
{
    gh_node objects = gh_member(node, "objects"), keyframes = gh_member(node, "keyframes");
    if (gh_read_list(objects) > GH_MOST_SKY_ITEMS || gh_read_list(keyframes) > GH_MOST_SKY_ITEMS)
        gh_node_fail(node, "is past the limit of %d objects and as many keyframes", GH_MOST_SKY_ITEMS);
    for (size_t i = 0; i < gh_read_list(objects); i++)
        read_object(loader, gh_element(objects, i), &group);
    for (size_t i = 0; i < gh_read_list(keyframes) && !loader->arena->exhausted; i++)
        read_keyframe(loader, gh_element(keyframes, i), objects, &group);
    GH_SORT(group.keyframes, earliest_first);
    if (!keyframes.value)
        gh_add_plain_day(loader->arena, &loader->scene->world, &group);
    else if (gh_read_list(keyframes) == 0)
        gh_node_fail(keyframes, "is empty; a sky needs at least one keyframe");
    group.cloud_cover = gh_read_share(gh_member(node, "cloud_cover"), 0);
    GH_PUSH(loader->arena, loader->scene->world.sky.groups, group);
}

static void read_groups(gh_loader *loader, gh_node groups, gh_node bias)
{
    size_t count = gh_read_list(groups);
    const char **names = GH_NEW(&groups.document->arena, const char *, count + 1);
    if (!names) {
        gh_node_fail_memory(groups);
        return;
    }
    double total = 0;
    for (size_t i = 0; i < count; i++) {
        gh_node node = gh_element(groups, i);
        gh_read_object(node, GH_NAMES("name", "weight", "cloud_cover", "keyframes", "objects"));
        gh_day_group group = {.name = names[i] = gh_read_name(loader, node, "sky.groups")};
        group.weight = gh_read_amount(gh_member(node, "weight"), 1) * gh_read_amount(gh_member(bias, group.name), 1);
        total += group.weight;
        read_group(loader, node, group);
    }
    gh_read_object(bias, names);
    if (!count)
        gh_node_fail(groups, "is empty; a sky needs at least one day group");
    else if (total <= 0 && !loader->scene->world.sky.rules->fixed_function)
        gh_node_fail(groups, "every weight is 0%s; at least one day group must be possible",
                     bias.value ? " after the bias" : "");
}

static const gh_texture *builtin_texture(gh_loader *loader, gh_node node, const char *path, gh_wrap wrap)
{
    gh_error cause;
    gh_texture_recipe recipe = {
        .color = {.path = path},
        .sampling = {.filter = gh_filters_of(GH_FILTER_TRILINEAR), .wrap_u = wrap, .wrap_v = wrap}};
    const gh_texture *texture = gh_asset_texture(&loader->assets, recipe, &cause);
    if (!texture)
        gh_node_fail_with(node, &cause);
    return texture;
}

static void read_atmosphere(gh_loader *loader, gh_node sky)
{
    gh_node node = gh_member(sky, "atmosphere");
    if (!gh_read_object(node,
                        GH_NAMES("air", "aerosol_depth", "ozone", "ground_albedo", "distance_scale", "disc_size")))
        return;
    gh_scene *scene = loader->scene;
    gh_atmosphere_desc desc = gh_earth_atmosphere;
    desc.air = gh_read_number(gh_member(node, "air"), desc.air, 0, 4);
    desc.aerosol_depth = gh_read_number(gh_member(node, "aerosol_depth"), desc.aerosol_depth, 0, 1);
    desc.ozone = gh_read_number(gh_member(node, "ozone"), desc.ozone, 0, 2000);
    desc.ground_albedo = gh_read_share(gh_member(node, "ground_albedo"), desc.ground_albedo);
    scene->world.sky.distance_scale = gh_read_number(gh_member(node, "distance_scale"), 1, 0, 1e4);
    scene->sky_art.disc_size = gh_read_number(gh_member(node, "disc_size"), 3, 0.1, 20);
    if (!loader->linear)
        gh_node_fail(node, "needs \"color_space\": \"linear\"");
    if (gh_member(sky, "keyframes").value)
        gh_node_fail(gh_member(sky, "keyframes"), "cannot go with an atmosphere, which gives the light itself");
    if (gh_loader_failed(loader))
        return;
    scene->world.sky.atmosphere = gh_atmosphere_create(loader->arena, desc);
    scene->sky_art.moon = builtin_texture(loader, node, GH_BUILTIN "pale-moon.png", GH_WRAP_CLAMP);
    scene->sky_art.cirrus = builtin_texture(loader, node, GH_BUILTIN "cirrus.png", GH_WRAP_REPEAT);
}

void gh_read_sky(gh_loader *loader, gh_node sky)
{
    gh_world *world = &loader->scene->world;
    gh_node groups = gh_member(sky, "groups"), rules = gh_member(sky, "rules");
    world->has_sky = gh_read_object(
        sky, groups.value ? GH_NAMES("rules", "groups", "bias")
                          : GH_NAMES("rules", "groups", "cloud_cover", "keyframes", "objects", "atmosphere"));
    if (gh_read_choice(rules, GH_NAMES("modern", "retail"), 0))
        world->sky.rules = &gh_retail_rules;
    if (world->sky.rules->fixed_function && loader->linear)
        gh_node_fail(rules, "needs \"color_space\": \"display\"");
    read_atmosphere(loader, sky);
    if (groups.value)
        read_groups(loader, groups, gh_member(sky, "bias"));
    else
        read_group(loader, sky, (gh_day_group){.name = "", .weight = 1});
}
