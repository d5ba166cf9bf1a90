/* What a scene holds, as JSON. */
#include "ref/scene/scene.h"

#include "base/json_write.h"

static json_t *vector_json(vec3s v)
{
    return json_pack("[ooo]", gh_json_number(v.x), gh_json_number(v.y), gh_json_number(v.z));
}

static gh_box measure_objects(const gh_scene *scene, size_t *triangles)
{
    gh_box bounds = gh_box_empty();
    GH_EACH (object, scene->objects) {
        for (size_t i = 0; i < object->model.piece_count; i++) {
            const gh_mesh *mesh = scene->pieces.items[object->model.first_piece + i].mesh;
            *triangles += mesh->faces.count;
            GH_EACH (face, mesh->faces)
                for (int k = 0; k < 3; k++)
                    bounds = gh_box_with(
                        bounds, gh_transform_point(&object->transform, mesh->positions.items[face->corner[k]]));
        }
    }
    return *triangles ? bounds : (gh_box){0};
}

char *gh_scene_info_json(const gh_scene *scene, gh_error *err)
{
    size_t triangles = 0;
    gh_box bounds = measure_objects(scene, &triangles);
    json_t *cameras = json_array(), *shots = json_array();
    GH_EACH (camera, scene->cameras)
        gh_json_append(&cameras, json_string(camera->name));
    GH_EACH (shot, scene->shots)
        gh_json_append(&shots, json_string(shot->name));
    return gh_json_text(json_pack("{sI sI so so sI sI sI so so}", "objects", (json_int_t)scene->objects.count,
                                  "triangles", (json_int_t)triangles, "min", vector_json(bounds.min), "max",
                                  vector_json(bounds.max), "windows", (json_int_t)scene->windows.count, "lit_lamps",
                                  (json_int_t)scene->lamps.count, "lit_vehicles", (json_int_t)scene->vehicles.count,
                                  "cameras", cameras, "shots", shots),
                        err);
}
