/* Objects, with the lamps and vehicles among them, and placed lights. */
#include "ref/scene/loader.h"

static vec3s read_scale(gh_node node)
{
    if (!json_is_array(node.value))
        return glms_vec3_broadcast((float)gh_read_number(node, 1, 0, FLT_MAX));
    double scale[3] = {1, 1, 1};
    gh_read_numbers(node, 3, 0, FLT_MAX, scale);
    return gh_vec3(scale[0], scale[1], scale[2]);
}

static mat4s read_placement(gh_node node)
{
    mat4s placement = gh_turn(GH_AXIS_Z, -gh_read_any(gh_member(node, "heading"), 0));
    placement = glms_mat4_mul(placement, gh_turn(GH_AXIS_X, gh_read_any(gh_member(node, "pitch"), 0)));
    placement = glms_mat4_mul(placement, gh_turn(GH_AXIS_Y, gh_read_any(gh_member(node, "roll"), 0)));
    placement = glms_scale(placement, read_scale(gh_member(node, "scale")));
    placement.col[3] = glms_vec4(gh_read_vector(gh_member(node, "position"), glms_vec3_zero()), 1);
    return placement;
}

static gh_box bounds_of(const gh_scene *scene, const gh_model *model)
{
    gh_box bounds = gh_box_empty();
    for (size_t i = 0; i < model->piece_count; i++)
        bounds = gh_box_union(bounds, scene->pieces.items[model->first_piece + i].mesh->bounds);
    if (!model->piece_count)
        return (gh_box){0};
    return (gh_box){gh_transform_point(&model->shape, bounds.min), gh_transform_point(&model->shape, bounds.max)};
}

static void read_lamp(gh_loader *loader, gh_node node, const gh_object *object)
{
    if (!gh_read_object(node, GH_NAMES("head", "color")))
        return;
    gh_box body = bounds_of(loader->scene, &object->model);
    vec3s top = glms_vec3_center(body.min, body.max);
    top.z = body.max.z;
    gh_lamp lamp = {.object = loader->scene->objects.count, .foot = object->placement.col[3].z};
    lamp.head = gh_transform_point(&object->placement, gh_read_vector(gh_member(node, "head"), top));
    lamp.color =
        gh_read_color(loader, gh_member(node, "color"), gh_working_color(gh_vec3(1, 0.78, 0.48), loader->linear));
    if (!object->loose)
        GH_PUSH(loader->arena, loader->scene->lamps, lamp);
}

static void read_vehicle(gh_loader *loader, gh_node node, const gh_object *object)
{
    static const int beams_by_kind[] = {2, 1, 0, 0};
    if (!gh_read_object(node, GH_NAMES("kind", "state", "player")))
        return;
    gh_vehicle vehicle = {.object = loader->scene->objects.count, .body = bounds_of(loader->scene, &object->model)};
    vehicle.beams =
        beams_by_kind[gh_read_choice(gh_member(node, "kind"), GH_NAMES("car", "two_wheeler", "bicycle", "trailer"), 0)];
    vehicle.player = gh_read_bool(gh_member(node, "player"), false);
    bool driven = gh_read_choice(gh_member(node, "state"), GH_NAMES("driven", "parked", "wreck"), 0) == 0;
    if (driven && vehicle.beams && !object->loose)
        GH_PUSH(loader->arena, loader->scene->vehicles, vehicle);
}

static void read_object(gh_loader *loader, gh_node node)
{
    if (!gh_read_object(node, GH_NAMES("name", "mesh", "up", "material", "materials", "position", "heading", "pitch",
                                       "roll", "scale", "order", "opacity", "actor", "loose", "lamp", "vehicle")))
        return;
    gh_object object = {.name = gh_read_name(loader, node, "objects")};
    object.model = gh_read_model(loader, node, node);
    object.placement = read_placement(node);
    object.transform = glms_mat4_mul(object.placement, object.model.shape);
    object.order = gh_read_any(gh_member(node, "order"), 0);
    object.opacity = (float)gh_read_share(gh_member(node, "opacity"), 1);
    object.actor = gh_read_bool(gh_member(node, "actor"), gh_member(node, "vehicle").value);
    object.loose = gh_read_bool(gh_member(node, "loose"), false);
    read_lamp(loader, gh_member(node, "lamp"), &object);
    read_vehicle(loader, gh_member(node, "vehicle"), &object);
    GH_PUSH(loader->arena, loader->scene->objects, object);
}

void gh_read_objects(gh_loader *loader, gh_node objects)
{
    for (size_t i = 0; i < gh_read_list(objects); i++)
        read_object(loader, gh_element(objects, i));
}

void gh_read_lights(gh_loader *loader, gh_node lights)
{
    for (size_t i = 0; i < gh_read_list(lights); i++) {
        gh_node node = gh_element(lights, i);
        gh_read_object(node, GH_NAMES("name", "position", "color", "energy", "range", "falloff", "night_only"));
        gh_light light = {.name = gh_read_name(loader, node, "lights")};
        light.position = gh_read_vector(gh_required(node, "position"), glms_vec3_zero());
        light.color = gh_read_color(loader, gh_member(node, "color"), glms_vec3_one());
        light.color = gh_scaled(light.color, gh_read_amount(gh_member(node, "energy"), 1));
        light.range = (float)gh_read_positive(gh_member(node, "range"), 10);
        light.falloff = (float)gh_read_number(gh_member(node, "falloff"), 2, 0, 10);
        light.night_only = gh_read_bool(gh_member(node, "night_only"), false);
        GH_PUSH(loader->arena, loader->scene->lights, light);
    }
}
