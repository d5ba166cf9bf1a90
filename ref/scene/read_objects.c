/* Objects, with the lamps and vehicles among them, and placed lights. */
#include "ref/scene/model_cache.h"

#include "ref/frame/builder.h"

#include "ref/scene/fittings.h"
#include "ref/scene/read_history.h"

static vec3s read_scale(gh_node node)
{
    if (!json_is_array(node.value))
        return glms_vec3_broadcast((float)gh_read_number(node, 1, 0, FLT_MAX));
    return gh_read_vector_within(node, glms_vec3_one(), 0, FLT_MAX);
}

static mat4s read_placement(const gh_scene *scene, gh_node node)
{
    mat4s placement = gh_turn(GH_AXIS_Z, -gh_read_any(gh_member(node, "heading"), 0));
    placement = glms_mat4_mul(placement, gh_turn(GH_AXIS_X, gh_read_any(gh_member(node, "pitch"), 0)));
    placement = glms_mat4_mul(placement, gh_turn(GH_AXIS_Y, gh_read_any(gh_member(node, "roll"), 0)));
    placement = glms_scale(placement, read_scale(gh_member(node, "scale")));
    placement.col[3] = glms_vec4(gh_read_place(scene, gh_member(node, "position"), gh_map_origin(scene)), 1);
    return placement;
}

static gh_box bounds_of(const gh_scene *scene, const gh_model *model)
{
    gh_box bounds = gh_box_empty();
    GH_EACH_PIECE (piece, scene, *model)
        bounds = gh_box_union(bounds, piece->mesh->bounds);
    if (!model->piece_count)
        return (gh_box){0};
    return (gh_box){gh_transform_point(&model->shape, bounds.min), gh_transform_point(&model->shape, bounds.max)};
}

static void add_lamp(gh_loader *loader, gh_node node, size_t index, const mat4s *placement)
{
    gh_box body = bounds_of(loader->scene, &loader->scene->objects.items[index].model);
    vec3s top = gh_box_centre(body);
    top.z = body.max.z;
    gh_lamp lamp = {.object = index, .foot = placement->col[3].z};
    lamp.head = gh_transform_point(placement, gh_read_vector(gh_member(node, "head"), top));
    lamp.housing = gh_lamp_housing(
        gh_objects_bounds(loader->scene, index, loader->scene->objects.count - index, glms_mat4_identity()), lamp.head);
    lamp.color = gh_read_color(loader, gh_member(node, "color"), gh_usual_lamp_color(loader));
    if (!loader->scene->objects.items[index].loose)
        GH_PUSH(loader->arena, loader->scene->lamps, lamp);
}

gh_vehicle gh_read_vehicle(gh_node node)
{
    static const gh_vehicle kinds[] = {
        {.beams = 2, .wheel_tracks = 2}, {.beams = 1, .wheel_tracks = 1}, {.wheel_tracks = 1}, {.wheel_tracks = 2}};
    if (!gh_read_object(node, GH_NAMES("kind", "state", "player")))
        return (gh_vehicle){0};
    gh_vehicle vehicle =
        kinds[gh_read_choice(gh_member(node, "kind"), GH_NAMES("car", "two_wheeler", "bicycle", "trailer"), 0)];
    vehicle.player = gh_read_bool(gh_member(node, "player"), false);
    if (gh_read_choice(gh_member(node, "state"), GH_NAMES("driven", "parked", "wreck"), 0) != 0)
        vehicle.beams = 0;
    return vehicle;
}

static void add_vehicle(gh_loader *loader, gh_node node, size_t index)
{
    gh_object *object = &loader->scene->objects.items[index];
    gh_vehicle vehicle = gh_read_vehicle(node);
    vehicle.object = index;
    vehicle.body = bounds_of(loader->scene, &object->model);
    vehicle.lamp_height = gh_usual_lamp_height(vehicle.body);
    object->driven = vehicle.beams && !object->loose;
    if (object->driven)
        GH_PUSH(loader->arena, loader->scene->vehicles, vehicle);
}

/* These keys give places in the model's own space, which a new origin would move. */
static bool is_scenery(gh_node node)
{
    for (const char *const *key = GH_NAMES("lamp", "vehicle", "path", "gaits"); *key; key++)
        if (gh_member(node, *key).value)
            return false;
    return true;
}

/* Returns whether its lamp and vehicle have been found from its shape. */
static bool add_file(gh_loader *loader, gh_node node, gh_object object)
{
    const gh_material *overall = gh_read_material(loader, gh_member(node, "material"));
    gh_cached_model *model =
        gh_read_model_file(loader, node, (gh_model_options){.bare = overall, .finds_origin = is_scenery(node)});
    if (!model)
        return false;
    if (gh_has_own_origin(&model->file))
        object.placement.col[3] = glms_vec4(gh_place_far_model(loader, node, &object.placement, model->file.origin), 1);
    gh_overrides overrides = gh_read_overrides(loader, node, model, overall);
    gh_place_model(loader, node, model, &overrides, &object);
    return gh_has_fittings_to_find(model);
}

static void add_shape(gh_loader *loader, gh_node node, gh_object object)
{
    gh_refuse_keys(node, GH_NAMES("materials", "pose", "roles", "lights", "light_energy"),
                   "needs a model file as the mesh");
    object.model = gh_read_model(loader, node, node);
    object.transform = glms_mat4_mul(object.placement, object.model.shape);
    gh_add_object(loader, node, object);
}

static void read_object(gh_loader *loader, gh_node node)
{
    if (!gh_read_object(node, GH_NAMES("name", "mesh", "up", "material", "materials", "position", "heading", "pitch",
                                       "roll", "scale", "order", "opacity", "actor", "loose", "lamp", "vehicle", "path",
                                       "gaits", "sway", "pose", "roles", "lights", "light_energy", "prop", "casts")))
        return;
    gh_node lamp = gh_member(node, "lamp"), vehicle = gh_member(node, "vehicle");
    gh_object object = {.name = gh_read_name(loader, node, "objects")};
    object.placement = read_placement(loader->scene, node);
    object.order = gh_read_any(gh_member(node, "order"), 0);
    object.opacity = (float)gh_read_share(gh_member(node, "opacity"), 1);
    object.actor = gh_read_bool(gh_member(node, "actor"), vehicle.value);
    object.prop = gh_read_bool(gh_member(node, "prop"), false);
    object.shadowless = !gh_read_bool(gh_member(node, "casts"), true);
    object.loose = gh_read_bool(gh_member(node, "loose"), false);
    /* These are checked even where the mesh turns out to be empty. */
    gh_read_object(lamp, GH_NAMES("head", "color"));
    gh_read_color(loader, gh_member(lamp, "color"), glms_vec3_zero());
    gh_read_vector(gh_member(lamp, "head"), glms_vec3_zero());
    size_t first = loader->scene->objects.count;
    bool fitted = false;
    if (json_is_string(gh_member(node, "mesh").value))
        fitted = add_file(loader, node, object);
    else
        add_shape(loader, node, object);
    gh_read_motion(loader, node, &object.placement, first);
    if (gh_loader_failed(loader) || loader->scene->objects.count == first)
        return;
    if (lamp.value && (!fitted || gh_member(lamp, "head").value))
        add_lamp(loader, lamp, first, &object.placement);
    if (vehicle.value && !fitted)
        add_vehicle(loader, vehicle, first);
    GH_PUSH(&loader->scratch, loader->origins, (gh_origin){node, loader->scene->objects.count});
}

void gh_read_objects(gh_loader *loader, gh_node objects)
{
    for (size_t i = 0; i < gh_read_list(objects) && !gh_loader_failed(loader); i++)
        read_object(loader, gh_element(objects, i));
}

static void read_cone(const gh_scene *scene, gh_node node, gh_light *light)
{
    gh_node direction = gh_member(node, "direction"), target = gh_member(node, "look_at");
    gh_node inner = gh_member(node, "inner_angle"), outer = gh_member(node, "outer_angle");
    if (!direction.value && !target.value && !inner.value && !outer.value)
        return;
    if (direction.value && target.value)
        gh_node_fail(node, "has both \"direction\" and \"look_at\"; give one");
    vec3s axis =
        gh_read_vector(direction, glms_vec3_sub(gh_read_place(scene, target, light->position), light->position));
    gh_error cause;
    if (!gh_aim_spotlight(light, axis, gh_read_number(inner, 0, 0, 180), gh_read_number(outer, 45, 0, 180), &cause))
        gh_node_fail_with(node, &cause);
}

static void read_direction(gh_node node, gh_light *light)
{
    gh_refuse_keys(
        node, GH_NAMES("position", "range", "falloff", "attenuation", "fade", "look_at", "inner_angle", "outer_angle"),
        "is only for a point light or a spotlight");
    light->direction = gh_unit_or_zero(gh_read_vector(gh_member(node, "direction"), gh_vec3(0, 0, -1)));
    if (glms_vec3_eq(light->direction, 0))
        gh_node_fail(gh_member(node, "direction"), "gives no direction");
}

gh_light gh_read_light(gh_loader *loader, gh_node node)
{
    enum { ALL, ACTORS, STAGE };
    gh_read_object(node, GH_NAMES("name", "position", "color", "energy", "range", "falloff", "night_only", "receivers",
                                  "direction", "look_at", "inner_angle", "outer_angle", "kind", "ground_color",
                                  "attenuation", "fade"));
    gh_light light = {.name = gh_read_name(loader, node, "lights")};
    light.kind = (gh_light_kind)gh_read_choice(gh_member(node, "kind"), gh_light_kind_names, GH_LIGHT_POINT);
    light.position = gh_read_place(
        loader->scene, (light.kind == GH_LIGHT_POINT ? gh_required : gh_member)(node, "position"), glms_vec3_zero());
    light.color = gh_read_color(loader, gh_member(node, "color"), glms_vec3_one());
    light.color = gh_scaled(light.color, gh_read_amount(gh_member(node, "energy"), 1));
    light.range = (float)gh_read_positive(gh_member(node, "range"), 10);
    light.falloff = (float)gh_read_number(gh_member(node, "falloff"), 2, 0, 10);
    light.ground_color = gh_scaled(gh_read_color(loader, gh_member(node, "ground_color"), glms_vec3_zero()),
                                   gh_read_amount(gh_member(node, "energy"), 1));
    light.attenuation = gh_read_vector_within(gh_member(node, "attenuation"), glms_vec3_zero(), 0, 1e9);
    light.fade = (gh_fade)gh_read_choice(gh_member(node, "fade"), gh_fade_names, GH_FADE_DEFAULT);
    light.night_only = gh_read_bool(gh_member(node, "night_only"), false);
    int receivers = gh_read_choice(gh_member(node, "receivers"), GH_NAMES("all", "actors", "stage"), ALL);
    light.actors_only = receivers == ACTORS;
    light.stage_only = receivers == STAGE;
    if (light.kind == GH_LIGHT_POINT)
        read_cone(loader->scene, node, &light);
    else
        read_direction(node, &light);
    return light;
}

void gh_read_lights(gh_loader *loader, gh_node lights)
{
    for (size_t i = 0; i < gh_read_list(lights); i++)
        gh_add_light(loader, gh_element(lights, i), gh_read_light(loader, gh_element(lights, i)));
}
