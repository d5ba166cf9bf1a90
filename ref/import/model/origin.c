/* Models at map coordinates. The readers take the origin out of node translations and OBJ vertices, which a file gives
 * more precisely than a float can hold. Vertices that are floats already are dealt with here. */
#include "ref/import/model/model.h"

#include <string.h>

bool gh_origin_near(const double point[3], double origin[3])
{
    bool far = gh_max(gh_max(fabs(point[0]), fabs(point[1])), fabs(point[2])) > GH_FAR_FROM_ORIGIN;
    for (int axis = 0; axis < 3; axis++)
        origin[axis] = far ? floor(point[axis] + 0.5) : 0;
    return far;
}

/* Gives the shift of a part that is far from its own origin, and small beside that distance. */
static bool find_shift(const gh_mesh *mesh, double shift[3])
{
    vec3s centre = gh_box_centre(mesh->bounds);
    bool small = glms_vec3_max(gh_box_size(mesh->bounds)) < glms_vec3_max(glms_vec3_abs(centre)) / 4;
    return small && gh_origin_near((const double[]){centre.x, centre.y, centre.z}, shift);
}

static void shift_part(gh_arena *arena, gh_mesh *mesh, const double shift[3])
{
    /* Parts may share their positions. */
    vec3s *moved = GH_NEW(arena, vec3s, mesh->positions.count);
    if (!moved)
        return;
    for (size_t i = 0; i < mesh->positions.count; i++)
        for (int axis = 0; axis < 3; axis++)
            moved[i].raw[axis] = (float)(mesh->positions.items[i].raw[axis] - shift[axis]);
    mesh->positions.items = moved;
    memset(&mesh->clusters, 0, sizeof mesh->clusters);
    gh_mesh_finish(arena, mesh);
}

/* Where a transform puts a point, measured from an origin. */
static void place_point(const mat4s *transform, const double point[3], const double origin[3], double out[3])
{
    for (int axis = 0; axis < 3; axis++) {
        out[axis] = transform->raw[3][axis] - origin[axis];
        for (int column = 0; column < 3; column++)
            out[axis] += transform->raw[column][axis] * point[column];
    }
}

static void move_origin(gh_model_file *file, const double by[3])
{
    vec3s back = gh_vec3(0 - by[0], 0 - by[1], 0 - by[2]);
    GH_EACH (camera, file->cameras)
        camera->transform.col[3] = glms_vec4_add(camera->transform.col[3], glms_vec4(back, 0));
    GH_EACH (light, file->lights)
        light->light.position = glms_vec3_add(light->light.position, back);
    if (gh_box_has_points(file->undrawn))
        file->undrawn = (gh_box){glms_vec3_add(file->undrawn.min, back), glms_vec3_add(file->undrawn.max, back)};
    for (int axis = 0; axis < 3; axis++)
        file->origin[axis] += by[axis];
}

void gh_centre_far_vertices(gh_arena *arena, gh_model_file *file)
{
    const double none[3] = {0};
    double shift[3], place[3], origin[3];
    const gh_model_node *first = NULL;
    GH_EACH (node, file->nodes)
        if (!first && node->part_count && find_shift(&file->parts.items[node->first_part].mesh, shift))
            first = node;
    /* The nodes of an OBJ or a shape have no places of their own. */
    bool *shifted = first && file->is_gltf ? GH_NEW(arena, bool, file->parts.count) : NULL;
    if (!shifted)
        return;
    place_point(&first->transform, shift, none, place);
    gh_origin_near(place, origin);
    GH_EACH (node, file->nodes) {
        size_t part = node->first_part;
        bool far = node->part_count && (shifted[part] || find_shift(&file->parts.items[part].mesh, place));
        for (; far && part < node->first_part + node->part_count && !shifted[part]; part++) {
            shift_part(arena, &file->parts.items[part].mesh, shift);
            shifted[part] = true;
        }
        place_point(&node->transform, far ? shift : none, origin, place);
        node->transform.col[3] = glms_vec4(gh_vec3(place[0], place[1], place[2]), 1);
    }
    move_origin(file, origin);
}

bool gh_origin_suits(const gh_model_file *file)
{
    if (!gh_has_own_origin(file))
        return true;
    gh_box bounds = gh_box_empty();
    GH_EACH (node, file->nodes)
        for (size_t i = node->first_part; i < node->first_part + node->part_count; i++)
            bounds = gh_box_union(bounds, gh_transform_box(&node->transform, file->parts.items[i].mesh.bounds));
    double distance = gh_max(gh_max(fabs(file->origin[0]), fabs(file->origin[1])), fabs(file->origin[2]));
    return glms_vec3_max(gh_box_size(bounds)) < distance / 2;
}
