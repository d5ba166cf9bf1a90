#include "ref/scene/solids.h"

/* Past that depth, runs are simply halved, which bounds the recursion whatever the geometry. */
enum { LEAF_SIZE = 4, DEEPEST_SPATIAL_SPLIT = 48 };

static gh_box bounds_of(const gh_solid *solid)
{
    return gh_box_with(gh_box_with((gh_box){solid->corner[0], solid->corner[0]}, solid->corner[1]), solid->corner[2]);
}

static vec3s corner_sum(const gh_solid *solid)
{
    return glms_vec3_add(glms_vec3_add(solid->corner[0], solid->corner[1]), solid->corner[2]);
}

/* Splits at the middle of the longest side of the centres' bounds; returns how many are before the split. */
static uint32_t partition(gh_solid *run, uint32_t count)
{
    gh_box centres = gh_box_empty();
    for (uint32_t i = 0; i < count; i++)
        centres = gh_box_with(centres, corner_sum(&run[i]));
    vec3s size = glms_vec3_sub(centres.max, centres.min);
    int axis = size.y > size.x;
    axis = size.z > size.raw[axis] ? 2 : axis;
    float middle = centres.min.raw[axis] + size.raw[axis] / 2;
    uint32_t before = 0;
    for (uint32_t i = 0; i < count; i++) {
        if (corner_sum(&run[i]).raw[axis] < middle) {
            gh_solid moved = run[i];
            run[i] = run[before];
            run[before++] = moved;
        }
    }
    return before;
}

/* NOLINTNEXTLINE(misc-no-recursion): the depth is bounded */
static gh_box build(gh_arena *arena, gh_solids *solids, uint32_t first, uint32_t count, int depth)
{
    size_t index = solids->nodes.count;
    gh_solid_node node = {.bounds = gh_box_empty(), .first = first};
    if (!GH_PUSH(arena, solids->nodes, node))
        return node.bounds;
    if (count <= LEAF_SIZE) {
        for (; node.count < count; node.count++)
            node.bounds = gh_box_union(node.bounds, bounds_of(&solids->triangles.items[first + node.count]));
    } else {
        uint32_t before = depth < DEEPEST_SPATIAL_SPLIT ? partition(solids->triangles.items + first, count) : 0;
        if (before == 0 || before == count)
            before = count / 2;
        node.bounds = build(arena, solids, first, before, depth + 1);
        node.bounds = gh_box_union(node.bounds, build(arena, solids, first + before, count - before, depth + 1));
    }
    node.after = (uint32_t)solids->nodes.count;
    solids->nodes.items[index] = node;
    return node.bounds;
}

void gh_solids_index(gh_arena *arena, gh_solids *solids)
{
    if (solids->triangles.count)
        build(arena, solids, 0, (uint32_t)solids->triangles.count, 0);
}

const gh_solid *gh_solids_next(gh_solid_cursor *cursor)
{
    for (;;) {
        while (cursor->at < cursor->end) {
            const gh_solid *solid = &cursor->solids->triangles.items[cursor->at++];
            gh_box bounds = bounds_of(solid);
            if (gh_boxes_meet(&bounds, &cursor->box))
                return solid;
        }
        if (cursor->node >= cursor->solids->nodes.count)
            return NULL;
        const gh_solid_node *node = &cursor->solids->nodes.items[cursor->node];
        bool meets = gh_boxes_meet(&node->bounds, &cursor->box);
        cursor->node = meets ? cursor->node + 1 : node->after;
        cursor->at = node->first;
        cursor->end = node->first + (meets ? node->count : 0);
    }
}

float gh_solid_hit(const gh_solid *solid, vec3s origin, vec3s direction)
{
    const float seam = 1e-5f; /* so that no ray slips between two triangles */
    vec3s ab = glms_vec3_sub(solid->corner[1], solid->corner[0]),
          ac = glms_vec3_sub(solid->corner[2], solid->corner[0]);
    vec3s from_a = glms_vec3_sub(origin, solid->corner[0]);
    vec3s p = glms_vec3_cross(direction, ac), q = glms_vec3_cross(from_a, ab);
    float scale = 1 / glms_vec3_dot(ab, p);
    float u = glms_vec3_dot(from_a, p) * scale, v = glms_vec3_dot(direction, q) * scale;
    return u >= -seam && v >= -seam && u + v <= 1 + seam ? glms_vec3_dot(ac, q) * scale : -1;
}

static bool ray_meets(const gh_box *box, vec3s origin, vec3s inverse_direction)
{
    double enters = 0, leaves = INFINITY;
    for (int axis = 0; axis < 3; axis++) {
        double a = (box->min.raw[axis] - origin.raw[axis]) * inverse_direction.raw[axis];
        double b = (box->max.raw[axis] - origin.raw[axis]) * inverse_direction.raw[axis];
        enters = gh_max(gh_min(a, b), enters);
        leaves = gh_min(gh_max(a, b), leaves);
    }
    return enters <= leaves * 1.00001;
}

bool gh_solids_block(const gh_solids *solids, vec3s origin, vec3s direction)
{
    vec3s inverse_direction = glms_vec3_div(glms_vec3_one(), direction);
    for (uint32_t index = 0; index < solids->nodes.count;) {
        const gh_solid_node *node = &solids->nodes.items[index];
        bool meets = ray_meets(&node->bounds, origin, inverse_direction);
        for (uint32_t i = 0; meets && i < node->count; i++)
            if (gh_solid_hit(&solids->triangles.items[node->first + i], origin, direction) > 0)
                return true;
        index = meets ? index + 1 : node->after;
    }
    return false;
}
