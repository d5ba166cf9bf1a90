/* A model file into a scene's objects, with the windows, lamps and vehicles that its names show. */
#include "ref/scene/model_cache.h"

#include "ref/scene/fittings.h"

/* In metres. Anything larger is only named like a vehicle or a lamp, as "CarDealer" is. */
#define LARGEST_VEHICLE 30
#define WIDEST_LAMP 12

typedef enum { SCENERY, LAMP, VEHICLE } group_kind;

/* Nodes that make one thing. */
typedef struct {
    group_kind kind;
    size_t first, end;
    vec3s front;
    gh_vehicle vehicle;
} group;

typedef struct {
    gh_loader *loader;
    gh_node node;
    gh_cached_model *model;
    const gh_overrides *overrides;
    const gh_object *base;
    bool uses_roles;
} placing;

static bool is_glass(gh_role role)
{
    return role >= GH_ROLE_DARK_WINDOW && role <= GH_ROLE_WINDOW;
}

/* A material called "lamp" is the head when it is only a small part of the height. */
static bool is_lamp_head(const gh_model_file *file, const gh_model_node *node, const gh_model_part *part)
{
    enum { MOST_COMPARED = 64 };
    gh_box whole = part->mesh.bounds;
    for (size_t i = 0; i < node->part_count && i < MOST_COMPARED; i++)
        whole = gh_box_union(whole, file->parts.items[node->first_part + i].mesh.bounds);
    gh_box own = gh_transform_box(&node->transform, part->mesh.bounds);
    whole = gh_transform_box(&node->transform, whole);
    return own.min.z > gh_box_centre(whole).z || gh_box_size(own).z < 0.1 * gh_box_size(whole).z;
}

/* A node with one material lends that material its role, if the material's own name gives none. */
static gh_role role_of_part(const placing *self, const group *in, const gh_model_node *node, const gh_model_part *part,
                            const char **name)
{
    const gh_model_file *file = &self->model->file;
    const gh_model_material *material = &file->materials.items[part->material];
    gh_role_set own = self->model->material_roles[part->material],
                nodes = self->model->node_roles[node - file->nodes.items];
    gh_role role = gh_role_among(own, GH_ROLE_HEADLIGHT, GH_ROLE_ASPHALT);
    *name = material->material.name;
    if (in->kind == LAMP && (is_glass(role) || (glms_vec3_max(material->material.surface.emission) > 0 &&
                                                !material->material.surface.emission_texture)))
        return GH_ROLE_BULB;
    if (role == GH_ROLES && (own & GH_ROLE_BIT(GH_ROLE_LAMP)) && is_lamp_head(file, node, part))
        return GH_ROLE_BULB;
    if (role != GH_ROLES || node->part_count > 1 || ((own | nodes) & GH_ROLE_BIT(GH_ROLE_WALL)))
        return role;
    *name = node->name;
    return gh_role_among(nodes, GH_ROLE_HEADLIGHT, GH_ROLE_ASPHALT);
}

static const gh_material *material_of(const placing *self, const group *in, const gh_model_node *node,
                                      const gh_model_part *part)
{
    const gh_material *replaced = gh_override_of(self->loader, self->overrides, self->model, part->material);
    if (replaced)
        return replaced;
    const char *name = NULL;
    gh_role role = self->uses_roles ? role_of_part(self, in, node, part, &name) : GH_ROLES;
    int guise = role == GH_ROLES ? GH_AS_IT_IS : (int)role;
    if (in->kind == VEHICLE && is_glass(role))
        guise = GH_AS_IT_IS;
    else if (in->kind == VEHICLE && !in->vehicle.beams && role <= GH_ROLE_BULB)
        guise = GH_AS_SWITCHED_OFF;
    else if (role != GH_ROLES)
        gh_note_role(self->loader, role, name);
    return gh_material_in_guise(self->loader, self->model, part->material, guise);
}

/* All that an OBJ has in one group is one object, since its nodes have no places of their own. */
static void add_nodes(const placing *self, const group *in)
{
    gh_loader *loader = self->loader;
    gh_scene *scene = loader->scene;
    const gh_model_file *file = &self->model->file;
    size_t first_object = scene->objects.count;
    for (const gh_model_node *node = &file->nodes.items[in->first];
         node < file->nodes.items + in->end && !gh_loader_failed(loader); node++) {
        if (!node->part_count)
            continue;
        gh_object object = *self->base;
        object.model = (gh_model){.first_piece = scene->pieces.count, .shape = glms_mat4_identity()};
        object.actor |= in->kind == VEHICLE && !gh_member(self->node, "actor").value;
        object.driven = in->kind == VEHICLE && in->vehicle.beams && !object.loose;
        object.joins_previous = in->kind == VEHICLE && scene->objects.count > first_object;
        bool mirrors = gh_mirrors(&node->transform), joins = !file->is_gltf && scene->objects.count > first_object;
        if (file->is_gltf)
            object.placement = glms_mat4_mul(object.placement, node->transform);
        if (mirrors)
            object.placement = glms_scale(object.placement, gh_vec3(-1, 1, 1));
        object.transform = glms_mat4_mul(object.placement, object.model.shape);
        if (*node->name && !joins &&
            (file->is_gltf ? file->nodes.count > 1 : in->kind != SCENERY && in->end - in->first < file->nodes.count))
            object.name =
                loader->lone_model ? node->name : gh_arena_format(loader->arena, "%s/%s", object.name, node->name);
        for (size_t i = node->first_part; i < node->first_part + node->part_count; i++)
            gh_add_piece(loader, self->node,
                         mirrors ? gh_mirrored_part(loader, self->model, i) : &file->parts.items[i].mesh,
                         material_of(self, in, node, &file->parts.items[i]));
        if (joins || gh_add_object(loader, self->node, object)) {
            gh_model *model = &scene->objects.items[scene->objects.count - 1].model;
            model->piece_count = scene->pieces.count - model->first_piece;
        }
    }
}

static void add_group(const placing *self, const group *in)
{
    gh_loader *loader = self->loader;
    size_t first = loader->scene->objects.count;
    if (in->first < in->end)
        add_nodes(self, in);
    if (gh_loader_failed(loader) || loader->scene->objects.count == first || self->base->loose)
        return;
    gh_node lamp = gh_member(self->node, "lamp");
    vec3s color = gh_read_color(loader, gh_member(lamp, "color"), gh_usual_lamp_color(loader));
    if (in->kind == VEHICLE && in->vehicle.beams)
        gh_fit_vehicle(loader, first, glms_mat4_mulv3(self->base->placement, in->front, 0), in->vehicle);
    else if (in->kind != VEHICLE && !gh_member(lamp, "head").value && !gh_fit_bulbs(loader, first, color) &&
             in->kind == LAMP)
        gh_fit_lamp(loader, first, color);
}

static vec3s size_of(const placing *self, const group *nodes)
{
    const gh_model_file *file = &self->model->file;
    gh_box bounds = gh_box_empty();
    for (size_t index = nodes->first; index < nodes->end; index++) {
        const gh_model_node *node = &file->nodes.items[index];
        mat4s transform = glms_mat4_mul(self->base->placement, node->transform);
        for (size_t i = 0; i < node->part_count; i++)
            bounds =
                gh_box_union(bounds, gh_transform_box(&transform, file->parts.items[node->first_part + i].mesh.bounds));
        if (glms_vec3_max(gh_box_size(bounds)) > LARGEST_VEHICLE)
            break;
    }
    return gh_box_size(bounds);
}

/* Sets the group's kind, if its roles and its size agree on one. */
static bool recognise(const placing *self, gh_role_set roles, const char *name, group *out)
{
    gh_role role = gh_role_among(roles, GH_ROLE_LAMP, GH_ROLE_CAR);
    if (role == GH_ROLES)
        return false;
    vec3s size = size_of(self, out);
    if (size.x < 0 || !(gh_max(size.x, size.y) <= (role == GH_ROLE_LAMP ? WIDEST_LAMP : LARGEST_VEHICLE)))
        return false;
    out->kind = role == GH_ROLE_LAMP ? LAMP : VEHICLE;
    bool parked = roles & GH_ROLE_BIT(GH_ROLE_PARKED);
    out->vehicle.beams = parked ? 0 : role == GH_ROLE_CAR ? 2 : role == GH_ROLE_TWO_WHEELER;
    gh_note_role(self->loader, parked && out->kind == VEHICLE ? GH_ROLE_PARKED : role, name);
    return true;
}

/* Whether one node with a role holds all the faces, and so knows better than the file's name which way they face. */
static bool has_one_group(const placing *self)
{
    const gh_model_file *file = &self->model->file;
    for (size_t i = 0; i < file->nodes.count; i++) {
        if (gh_role_among(self->model->node_roles[i], GH_ROLE_LAMP, GH_ROLE_CAR) != GH_ROLES)
            return file->nodes.items[i].end == file->nodes.count;
        if (file->nodes.items[i].part_count)
            return false;
    }
    return false;
}

static void add_by_names(const placing *self, group whole)
{
    const gh_model_file *file = &self->model->file;
    if (!self->uses_roles ||
        (!has_one_group(self) && recognise(self, self->model->own_roles, self->model->name, &whole))) {
        add_group(self, &whole);
        return;
    }
    group scenery = {0};
    while (scenery.end < file->nodes.count) {
        const gh_model_node *node = &file->nodes.items[scenery.end];
        group next = {
            .first = scenery.end, .end = node->end, .front = glms_mat4_mulv3(node->transform, file->front, 0)};
        if (!recognise(self, self->model->node_roles[scenery.end], node->name, &next)) {
            scenery.end++;
            continue;
        }
        add_group(self, &scenery);
        add_group(self, &next);
        scenery.first = scenery.end = next.end;
    }
    add_group(self, &scenery);
}

static void add_lights(const placing *self)
{
    enum { LOCAL, ALL, NONE, SUN_DISTANCE = 100000 };
    gh_loader *loader = self->loader;
    const mat4s *placement = &self->base->placement;
    int wanted = gh_read_choice(gh_member(self->node, "lights"), GH_NAMES("local", "all", "none"), LOCAL);
    double energy = gh_read_amount(gh_member(self->node, "light_energy"), 1);
    for (size_t i = 0; wanted != NONE && !self->base->loose && i < self->model->file.lights.count; i++) {
        const gh_model_light *own = &self->model->file.lights.items[i];
        gh_light light = own->light;
        light.position = gh_transform_point(placement, light.position);
        light.direction = gh_unit_or_zero(glms_mat4_mulv3(*placement, light.direction, 0));
        light.color = gh_scaled(light.color, energy);
        if (own->directional && loader->assets.shading == GH_SHADING_PBR)
            light.kind = GH_LIGHT_DIRECTIONAL;
        else if (own->directional)
            light = (gh_light){.name = light.name,
                               .position = gh_along(light.position, light.direction, -SUN_DISTANCE),
                               .color = light.color,
                               .range = 100 * SUN_DISTANCE};
        if (own->directional && wanted == LOCAL)
            gh_warn(&loader->assets, self->model->file.path,
                    "directional lights are left out, since the sky has a sun; an object with \"lights\": \"all\" "
                    "keeps them");
        else if (gh_is_finite(light.position) && !(light.kind && glms_vec3_eq(light.direction, 0)))
            gh_add_light(loader, self->node, light);
    }
}

static void add_cameras(const placing *self)
{
    GH_EACH (own, self->model->file.cameras) {
        mat4s transform = glms_mat4_mul(self->base->placement, own->transform);
        gh_camera camera = {
            .name = own->name, .position = glms_vec3(transform.col[3]), .fov = own->fov, .aspect = own->aspect};
        camera.near = gh_max(own->near, 1e-4);
        camera.far = own->far > camera.near ? gh_min(own->far, 1e30) : gh_max(4000, 1e5 * camera.near);
        double reach = gh_max(10, glms_vec3_norm(camera.position) / 100);
        camera.look_at = gh_along(camera.position, gh_unit_or_zero(glms_vec3(transform.col[2])), -reach);
        float distance = glms_vec3_distance(camera.position, camera.look_at);
        if (!(distance > 1 && isfinite(distance)))
            continue;
        /* Ours stay level, and have east to the right when they look straight down. */
        vec3s right = gh_unit_or_zero(glms_vec3(transform.col[0]));
        if (fabsf(right.z) > 0.01f)
            gh_warn(&self->loader->assets, self->model->file.path, "cameras are kept level: their roll is left out");
        GH_PUSH(&self->loader->scratch, self->loader->model_cameras, camera);
    }
}

void gh_place_model(gh_loader *loader, gh_node node, gh_cached_model *model, const gh_overrides *overrides,
                    const gh_object *base)
{
    placing self = {.loader = loader,
                    .node = node,
                    .model = model,
                    .overrides = overrides,
                    .base = base,
                    .uses_roles = gh_read_bool(gh_member(node, "roles"), !overrides->overall)};
    gh_node vehicle = gh_member(node, "vehicle"), lamp = gh_member(node, "lamp");
    group whole = {.end = model->file.nodes.count,
                   .front = gh_vec3(0, vehicle.value && !model->file.is_gltf ? 1 : -1, 0)};
    if (gh_has_fittings_to_find(model) && (vehicle.value || lamp.value)) {
        whole.kind = vehicle.value ? VEHICLE : LAMP;
        whole.vehicle = gh_read_vehicle(vehicle);
    }
    if (vehicle.value || lamp.value)
        add_group(&self, &whole);
    else
        add_by_names(&self, whole);
    add_lights(&self);
    if (gh_box_has_points(model->file.undrawn))
        GH_PUSH(loader->arena, loader->scene->undrawn, gh_transform_box(&base->placement, model->file.undrawn));
    if (!model->placed)
        add_cameras(&self);
    model->placed = true;
}
