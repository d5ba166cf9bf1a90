#include "ref/scene/stage.h"

#include "base/names.h"

#include <string.h>

enum { PROBES_ACROSS = 5 };

/* The probes cover this much of the floor along each axis, which keeps them inside a round room. */
#define PROBED_SHARE 0.6
#define PROBE_HEIGHT 1.0f

bool gh_material_is(const gh_material *material, const char *name)
{
    const char *own = material->name ? material->name : "";
    size_t length = strlen(name);
    return (length && name[length - 1] == '*' ? strncmp(name, own, length - 1) : strcmp(name, own)) == 0;
}

bool gh_list_applies(const gh_stage_list *list, const gh_state *state)
{
    const gh_slot *row = state->slot.row;
    return row && (list->stage ? gh_name_equal(list->stage, state->moment.stage) : list->row == row->key);
}

bool gh_mark_walkable(gh_scene *scene, const char *material)
{
    bool any = false;
    GH_EACH (piece, scene->pieces)
        if (gh_material_is(piece->material, material))
            any = piece->walkable = true;
    return any;
}

bool gh_rigs_need_probes(const gh_world *world)
{
    return world->slots.exists || (world->rig.geometry_casts && !world->rig.shells_cast);
}

/* The highest walkable ground on an upright line or, on a stage without any, the lowest ground; NaN for none. */
static float floor_height(const gh_bvh *bvh, gh_box line, bool walkable_only)
{
    gh_bvh_cursor cursor = {.bvh = bvh, .box = line};
    float height = NAN;
    for (const gh_bvh_triangle *triangle; (triangle = gh_bvh_next(&cursor));) {
        float drop = gh_bvh_hit(triangle, line.max, gh_vec3(0, 0, -1)), here = line.max.z - drop;
        if (triangle->ground && drop >= 0 &&
            (walkable_only ? triangle->walkable && !(here < height) : !(here > height)))
            height = here;
    }
    return height;
}

void gh_place_sun_probes(gh_scene *scene)
{
    const gh_bvh *bvh = gh_scene_bvh(scene);
    if (!bvh) {
        scene->arena.exhausted = true;
        return;
    }
    gh_box whole = gh_box_empty(), walkable = gh_box_empty();
    GH_EACH (triangle, bvh->triangles) {
        for (int k = 0; k < 3; k++) {
            whole = gh_box_with(whole, triangle->vertex[k]);
            walkable = triangle->walkable ? gh_box_with(walkable, triangle->vertex[k]) : walkable;
        }
    }
    bool has_walkable = gh_box_has_points(walkable);
    gh_box area = has_walkable ? walkable : whole;
    for (int row = 0; row < PROBES_ACROSS && bvh->triangles.count; row++) {
        for (int column = 0; column < PROBES_ACROSS; column++) {
            double x = gh_mix(area.min.x, area.max.x, 0.5 + PROBED_SHARE * (column / (PROBES_ACROSS - 1.0) - 0.5));
            double y = gh_mix(area.min.y, area.max.y, 0.5 + PROBED_SHARE * (row / (PROBES_ACROSS - 1.0) - 0.5));
            gh_box line = {gh_vec3(x, y, area.min.z - 1), gh_vec3(x, y, area.max.z + 1)};
            float height = floor_height(bvh, line, has_walkable);
            /* A shell that is made as a solid has no ground but its roof. */
            if (!has_walkable && !(height < area.max.z))
                height = area.min.z;
            if (!isnan(height))
                GH_PUSH(&scene->arena, scene->sun_probes, gh_vec3(x, y, height + PROBE_HEIGHT));
        }
    }
}

/* With tolerance, since a mesh is often flat along an axis. */
static bool ray_meets_box(vec3s origin, vec3s direction, const gh_box *box)
{
    double enters = 0, leaves = INFINITY;
    for (int axis = 0; axis < 3; axis++) {
        double tolerance = 1e-5 * (1 + fabsf(box->min.raw[axis]) + fabsf(box->max.raw[axis]));
        double a = (box->min.raw[axis] - tolerance - origin.raw[axis]) / direction.raw[axis],
               b = (box->max.raw[axis] + tolerance - origin.raw[axis]) / direction.raw[axis];
        enters = gh_max(gh_min(a, b), enters);
        leaves = gh_min(gh_max(a, b), leaves);
    }
    return enters <= leaves;
}

static bool mesh_blocks(const gh_mesh *mesh, vec3s origin, vec3s direction)
{
    for (size_t cluster = 0; cluster < mesh->clusters.count; cluster++) {
        if (!ray_meets_box(origin, direction, &mesh->clusters.items[cluster]))
            continue;
        size_t face = cluster * GH_CLUSTER_TRIANGLES;
        for (size_t end = face + GH_CLUSTER_TRIANGLES; face < end && face < mesh->faces.count; face++) {
            gh_bvh_triangle triangle = {0};
            for (int k = 0; k < 3; k++)
                triangle.vertex[k] = mesh->positions.items[mesh->faces.items[face].vertex[k]];
            if (gh_bvh_hit(&triangle, origin, direction) >= 0)
                return true;
        }
    }
    return false;
}

bool gh_encloses(const gh_scene *scene, const gh_object *object, vec3s to_sun)
{
    mat4s into = glms_mat4_inv(object->transform);
    vec3s direction = glms_mat4_mulv3(into, to_sun, 0);
    GH_EACH (probe, scene->sun_probes) {
        bool blocked = false;
        GH_EACH_PIECE (piece, scene, object->model)
            blocked = blocked || (piece->material->surface.blend == GH_BLEND_OPAQUE &&
                                  mesh_blocks(piece->mesh, gh_transform_point(&into, *probe), direction));
        if (!blocked)
            return false;
    }
    return scene->sun_probes.count;
}

static bool plans_meet(gh_box a, gh_box b)
{
    a.min.z = a.max.z = b.min.z = b.max.z = 0;
    return gh_boxes_meet(&a, &b);
}

void gh_add_footprints(gh_scene *scene, size_t first, size_t end)
{
    gh_footprint *last = NULL;
    for (const gh_object *object = scene->objects.items + first; object < scene->objects.items + end; object++) {
        for (size_t i = 0; i < object->model.piece_count && object->actor && !object->shadowless; i++) {
            const gh_piece *piece = &scene->pieces.items[object->model.first_piece + i];
            if (!piece->mesh->faces.count || piece->material->surface.blend != GH_BLEND_OPAQUE)
                continue;
            gh_box body = gh_transform_box(&object->transform, piece->mesh->bounds);
            /* The parts of one body share a blob. */
            if (last && (i > 0 || plans_meet(last->body, body)))
                last->body = gh_box_union(last->body, body);
            else if (GH_PUSH(&scene->arena, scene->footprints, (gh_footprint){object->name, body, object->opacity}))
                last = &scene->footprints.items[scene->footprints.count - 1];
        }
    }
}
