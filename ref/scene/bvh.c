#include "ref/scene/bvh.h"

/* Past DEEPEST_SPATIAL_SPLIT, runs are simply halved, which bounds the recursion whatever the geometry. */
enum { LEAF_SIZE = 4, DEEPEST_SPATIAL_SPLIT = 48 };

static gh_box bounds_of(const gh_bvh_triangle *triangle)
{
    return gh_box_with(gh_box_with((gh_box){triangle->vertex[0], triangle->vertex[0]}, triangle->vertex[1]),
                       triangle->vertex[2]);
}

/* The build sorts these in place of the triangles, which are over three times as large. */
typedef struct {
    vec3s vertex_sum;
    uint32_t triangle;
} key;

/* Splits at the middle of the longest side of the centres' bounds; returns how many are before the split. */
static uint32_t partition(key *run, uint32_t count)
{
    gh_box centres = gh_box_empty();
    for (uint32_t i = 0; i < count; i++)
        centres = gh_box_with(centres, run[i].vertex_sum);
    vec3s size = gh_box_size(centres);
    int axis = size.y > size.x;
    axis = size.z > size.raw[axis] ? 2 : axis;
    float middle = centres.min.raw[axis] + size.raw[axis] / 2;
    uint32_t before = 0;
    for (uint32_t i = 0; i < count; i++) {
        if (run[i].vertex_sum.raw[axis] < middle) {
            key moved = run[i];
            run[i] = run[before];
            run[before++] = moved;
        }
    }
    return before;
}

/* NOLINTNEXTLINE(misc-no-recursion): the depth is bounded */
static gh_box build(gh_arena *arena, gh_bvh *bvh, key *keys, uint32_t first, uint32_t count, int depth)
{
    size_t index = bvh->nodes.count;
    gh_bvh_node node = {.bounds = gh_box_empty(), .first = first};
    if (!GH_PUSH(arena, bvh->nodes, node))
        return node.bounds;
    if (count <= LEAF_SIZE) {
        for (; node.count < count; node.count++)
            node.bounds =
                gh_box_union(node.bounds, bounds_of(&bvh->triangles.items[keys[first + node.count].triangle]));
    } else {
        uint32_t before = depth < DEEPEST_SPATIAL_SPLIT ? partition(keys + first, count) : 0;
        if (before == 0 || before == count)
            before = count / 2;
        node.bounds = build(arena, bvh, keys, first, before, depth + 1);
        node.bounds = gh_box_union(node.bounds, build(arena, bvh, keys, first + before, count - before, depth + 1));
    }
    node.after = (uint32_t)bvh->nodes.count;
    bvh->nodes.items[index] = node;
    return node.bounds;
}

/* Moves each triangle to where its key is, a cycle at a time. The keys shrink to bare numbers, to stay in the cache. */
static void follow_keys(gh_bvh_triangle *triangles, const key *keys, uint32_t *sources, uint32_t count)
{
    for (uint32_t i = 0; i < count; i++)
        sources[i] = keys[i].triangle;
    for (uint32_t start = 0; start < count; start++) {
        gh_bvh_triangle displaced = triangles[start];
        for (uint32_t at = start, from; (from = sources[at]) != at; at = from) {
            triangles[at] = from == start ? displaced : triangles[from];
            sources[at] = at;
        }
    }
}

void gh_bvh_build(gh_arena *arena, gh_bvh *bvh)
{
    gh_arena scratch = {0};
    uint32_t count = (uint32_t)bvh->triangles.count;
    key *keys = GH_NEW(&scratch, key, count);
    uint32_t *sources = GH_NEW(&scratch, uint32_t, count);
    bvh->water = gh_box_empty();
    if (keys && sources && count && GH_RESERVE(arena, bvh->nodes, count)) {
        for (uint32_t i = 0; i < count; i++) {
            const vec3s *vertex = bvh->triangles.items[i].vertex;
            if (bvh->triangles.items[i].water)
                bvh->water = gh_box_union(bvh->water, bounds_of(&bvh->triangles.items[i]));
            keys[i] = (key){glms_vec3_add(glms_vec3_add(vertex[0], vertex[1]), vertex[2]), i};
        }
        build(arena, bvh, keys, 0, count, 0);
        follow_keys(bvh->triangles.items, keys, sources, count);
    }
    gh_scratch_free(&scratch, arena);
}

const gh_bvh_triangle *gh_bvh_next(gh_bvh_cursor *cursor)
{
    for (;;) {
        while (cursor->at < cursor->end) {
            const gh_bvh_triangle *triangle = &cursor->bvh->triangles.items[cursor->at++];
            gh_box bounds = bounds_of(triangle);
            if (gh_boxes_meet(&bounds, &cursor->box))
                return triangle;
        }
        if (cursor->node >= cursor->bvh->nodes.count)
            return NULL;
        const gh_bvh_node *node = &cursor->bvh->nodes.items[cursor->node];
        bool meets = gh_boxes_meet(&node->bounds, &cursor->box);
        cursor->node = meets ? cursor->node + 1 : node->after;
        cursor->at = node->first;
        cursor->end = node->first + (meets ? node->count : 0);
    }
}

float gh_bvh_hit(const gh_bvh_triangle *triangle, vec3s origin, vec3s direction)
{
    const float seam = 1e-5f; /* so that no ray slips between two triangles */
    vec3s ab = glms_vec3_sub(triangle->vertex[1], triangle->vertex[0]),
          ac = glms_vec3_sub(triangle->vertex[2], triangle->vertex[0]);
    vec3s from_a = glms_vec3_sub(origin, triangle->vertex[0]);
    vec3s p = glms_vec3_cross(direction, ac), q = glms_vec3_cross(from_a, ab);
    float scale = 1 / glms_vec3_dot(ab, p);
    float u = glms_vec3_dot(from_a, p) * scale, v = glms_vec3_dot(direction, q) * scale;
    return u >= -seam && v >= -seam && u + v <= 1 + seam ? glms_vec3_dot(ac, q) * scale : -1;
}

static inline bool ray_meets(const gh_box *box, vec3s origin, vec3s inverse_direction, double reach)
{
    double enters = 0, leaves = reach;
    for (int axis = 0; axis < 3; axis++) {
        double a = (box->min.raw[axis] - origin.raw[axis]) * inverse_direction.raw[axis];
        double b = (box->max.raw[axis] - origin.raw[axis]) * inverse_direction.raw[axis];
        enters = gh_max(gh_min(a, b), enters);
        leaves = gh_min(gh_max(a, b), leaves);
    }
    return enters <= leaves * 1.00001;
}

const gh_bvh_triangle *gh_bvh_cast(const gh_bvh *bvh, vec3s origin, vec3s direction, float *reach)
{
    const gh_bvh_triangle *nearest = NULL;
    vec3s inverse_direction = glms_vec3_div(glms_vec3_one(), direction);
    for (uint32_t index = 0; index < bvh->nodes.count;) {
        const gh_bvh_node *node = &bvh->nodes.items[index];
        bool meets = ray_meets(&node->bounds, origin, inverse_direction, *reach);
        for (uint32_t i = 0; meets && i < node->count; i++) {
            const gh_bvh_triangle *triangle = &bvh->triangles.items[node->first + i];
            float distance = gh_bvh_hit(triangle, origin, direction);
            if (distance > 0 && distance < *reach) {
                *reach = distance;
                nearest = triangle;
            }
        }
        index = meets ? index + 1 : node->after;
    }
    return nearest;
}

bool gh_bvh_hides(const gh_bvh *bvh, vec3s from, vec3s to, const gh_box *ignored)
{
    vec3s direction = glms_vec3_sub(to, from), inverse_direction = glms_vec3_div(glms_vec3_one(), direction);
    for (uint32_t index = 0; index < bvh->nodes.count;) {
        const gh_bvh_node *node = &bvh->nodes.items[index];
        bool meets = ray_meets(&node->bounds, from, inverse_direction, 1);
        for (uint32_t i = 0; meets && i < node->count; i++) {
            const gh_bvh_triangle *triangle = &bvh->triangles.items[node->first + i];
            float distance = triangle->opaque ? gh_bvh_hit(triangle, from, direction) : -1;
            if (distance > 0 && distance < 1 && !(ignored && gh_box_holds_triangle(ignored, triangle)))
                return true;
        }
        index = meets ? index + 1 : node->after;
    }
    return false;
}

static bool leaf_blocks(const gh_bvh *bvh, const gh_bvh_node *leaf, vec3s origin, vec3s direction)
{
    for (uint32_t i = 0; i < leaf->count; i++)
        if (gh_bvh_hit(&bvh->triangles.items[leaf->first + i], origin, direction) > 0)
            return true;
    return false;
}

static const gh_bvh_node *find_blocker(const gh_bvh *bvh, vec3s origin, vec3s direction)
{
    vec3s inverse_direction = glms_vec3_div(glms_vec3_one(), direction);
    for (uint32_t index = 0; index < bvh->nodes.count;) {
        const gh_bvh_node *node = &bvh->nodes.items[index];
        bool meets = ray_meets(&node->bounds, origin, inverse_direction, INFINITY);
        if (meets && leaf_blocks(bvh, node, origin, direction))
            return node;
        index = meets ? index + 1 : node->after;
    }
    return NULL;
}

bool gh_bvh_blocks(const gh_bvh *bvh, vec3s origin, vec3s direction)
{
    return find_blocker(bvh, origin, direction);
}

bool gh_bvh_blocks_again(const gh_bvh *bvh, vec3s origin, vec3s direction, gh_blockers *recent)
{
    vec3s inverse_direction = glms_vec3_div(glms_vec3_one(), direction);
    const gh_bvh_node *found = NULL;
    size_t rank = 0;
    for (; rank + 1 < GH_RECENT_BLOCKERS && recent->leaves[rank]; rank++) {
        const gh_bvh_node *leaf = recent->leaves[rank];
        if (ray_meets(&leaf->bounds, origin, inverse_direction, INFINITY) &&
            leaf_blocks(bvh, leaf, origin, direction)) {
            found = leaf;
            break;
        }
    }
    if (!found)
        found = find_blocker(bvh, origin, direction);
    if (!found)
        return false;
    for (; rank > 0; rank--)
        recent->leaves[rank] = recent->leaves[rank - 1];
    recent->leaves[0] = found;
    return true;
}
