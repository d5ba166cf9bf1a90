/* What a scene holds, as JSON. */
#include "ref/scene/scene.h"

#include "base/json_write.h"

#include <string.h>

/* A place of the scene, on the map. */
static json_t *place_json(const gh_scene *scene, vec3s v)
{
    const double *origin = scene->origin;
    return json_pack("[ooo]", gh_json_number(origin[0] + v.x), gh_json_number(origin[1] + v.y),
                     gh_json_number(origin[2] + v.z));
}

static gh_box measure_objects(const gh_scene *scene, size_t count, size_t *triangles)
{
    gh_box bounds = gh_box_empty();
    for (size_t index = 0; index < count; index++) {
        const gh_object *object = &scene->objects.items[index];
        GH_EACH_PIECE (piece, scene, object->model) {
            const gh_mesh *mesh = piece->mesh;
            *triangles += mesh->faces.count;
            GH_EACH (face, mesh->faces)
                for (int k = 0; k < 3; k++)
                    bounds = gh_box_with(
                        bounds, gh_transform_point(&object->transform, mesh->positions.items[face->vertex[k]]));
        }
    }
    GH_EACH (box, scene->undrawn)
        bounds = gh_box_union(bounds, *box);
    return *triangles || scene->undrawn.count ? bounds : (gh_box){0};
}

static json_t *found_as(const gh_scene *scene, const char *role)
{
    json_t *names = json_array();
    GH_EACH (finding, scene->findings)
        if (strcmp(finding->role, role) == 0)
            gh_json_append(&names, gh_json_string(finding->name));
    return names;
}

static json_t *roles_json(const gh_scene *scene)
{
    json_t *roles = json_object();
    GH_EACH (finding, scene->findings)
        if (*finding->role && !json_object_get(roles, finding->role))
            gh_json_set(&roles, finding->role, found_as(scene, finding->role));
    return roles;
}

char *gh_scene_info_json(const gh_scene *scene, gh_error *err)
{
    size_t triangles = 0, objects = scene->objects.count - scene->has_added_ground;
    gh_box bounds = measure_objects(scene, objects, &triangles);
    json_t *info = json_object(), *cameras = json_array(), *shots = json_array(), *warnings = json_array();
    GH_EACH (camera, scene->cameras)
        gh_json_append(&cameras, gh_json_string(camera->name));
    GH_EACH (shot, scene->shots)
        gh_json_append(&shots, gh_json_string(shot->name));
    GH_EACH (warning, scene->warnings)
        gh_json_append(&warnings, gh_json_string(*warning));
    gh_json_set(&info, "objects", json_integer((json_int_t)objects));
    gh_json_set(&info, "triangles", json_integer((json_int_t)triangles));
    gh_json_set(&info, "min", place_json(scene, bounds.min));
    gh_json_set(&info, "max", place_json(scene, bounds.max));
    gh_json_set(&info, "origin", place_json(scene, glms_vec3_zero()));
    gh_json_set(&info, "windows", json_integer((json_int_t)scene->windows.count));
    gh_json_set(&info, "lit_lamps", json_integer((json_int_t)scene->lamps.count));
    gh_json_set(&info, "lit_vehicles", json_integer((json_int_t)scene->vehicles.count));
    gh_json_set(&info, "lights", json_integer((json_int_t)scene->lights.count));
    gh_json_set(&info, "cameras", cameras);
    gh_json_set(&info, "shots", shots);
    gh_json_set(&info, "animations", found_as(scene, ""));
    gh_json_set(&info, "roles", roles_json(scene));
    gh_json_set(&info, "warnings", warnings);
    return gh_json_text(info, err);
}
