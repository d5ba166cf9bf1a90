/* Each triangle of the ground is clipped to the area, and then the shadow volume of each occluder is cut away from it.
 * That is exact, so no light gets through a wall however thin the wall is. */
#include "ref/effects/ground_patch.h"

enum { MOST_VERTICES = 24, DEEPEST_SPLIT = 40 };

/* Volumes overlap by this many metres, so that no light slips between two triangles of one wall. */
#define OVERLAP 0.001f

/* A shadow begins this far behind its occluder. Ground gets more, so that gentle bumps do not shade their far sides. */
#define CLEARANCE 0.002f
#define GROUND_CLEARANCE 0.25f

/* In square metres. A piece smaller than the first is lit or dark as a whole. A piece that would lose less than the
 * second stays in one piece, which keeps wires and twigs from shredding the ground. */
#define SMALLEST_PIECE 0.004f
#define SMALLEST_SHADOW 0.008f

/* A point of the ground, and where it is in the area: each coordinate is from -1 to 1 inside. */
typedef struct {
    vec3s position, within;
} vertex;

typedef struct {
    int count;
    vertex at[MOST_VERTICES];
} polygon;

/* What a triangle hides is on the positive side of all four planes. They are measured from the source. */
typedef struct {
    vec4s planes[4];
    float solid_angle;
} shadow_volume;

typedef struct {
    gh_arena *arena, scratch;
    const gh_patch_area *area;
    GH_LIST(shadow_volume) volumes; /* the largest first */
    GH_LIST(uint32_t) stack;        /* for each polygon being split, the volumes that may touch it */
    vec3s albedo;
    gh_mesh mesh;
} cutter;

static void add_vertex(polygon *shape, vertex next)
{
    if (shape->count < MOST_VERTICES)
        shape->at[shape->count++] = next;
}

/* Parts a polygon where its vertices' distances change sign. Those of 0 or more are inside. */
static void split(const polygon *whole, const double *distances, polygon *inside, polygon *outside)
{
    inside->count = outside->count = 0;
    for (int i = 0; i < whole->count; i++) {
        int next = i + 1 < whole->count ? i + 1 : 0;
        add_vertex(distances[i] >= 0 ? inside : outside, whole->at[i]);
        if ((distances[i] >= 0) == (distances[next] >= 0))
            continue;
        /* From the inner end, so that neighbours cut their shared edge alike. */
        int in = distances[i] >= 0 ? i : next, out = i + next - in;
        double t = distances[in] / (distances[in] - distances[out]);
        vertex crossing = {gh_between(whole->at[in].position, whole->at[out].position, t),
                           gh_between(whole->at[in].within, whole->at[out].within, t)};
        add_vertex(inside, crossing);
        add_vertex(outside, crossing);
    }
}

static void clip_to_area(const gh_patch_area *area, const gh_bvh_triangle *ground, polygon *shape)
{
    vec3s right = gh_vec3(area->forward.y, -area->forward.x, 0);
    shape->count = 0;
    for (int k = 0; k < 3; k++) {
        vec3s offset = glms_vec3_sub(ground->vertex[k], area->centre);
        vec3s within = gh_vec3(glms_vec3_dot(offset, right) / area->half_width,
                               glms_vec3_dot(offset, area->forward) / area->half_length,
                               2 * (ground->vertex[k].z - area->lowest) / (area->highest - area->lowest) - 1);
        add_vertex(shape, (vertex){ground->vertex[k], within});
    }
    for (int side = 0; side < 6; side++) {
        double distances[MOST_VERTICES];
        bool crosses = false;
        for (int i = 0; i < shape->count; i++) {
            distances[i] = 1 + (side % 2 ? -1.0 : 1.0) * shape->at[i].within.raw[side / 2];
            crosses |= !(distances[i] >= 0);
        }
        if (!crosses)
            continue;
        polygon inside, outside;
        split(shape, distances, &inside, &outside);
        *shape = inside;
    }
}

static float area_of(const polygon *shape)
{
    float twice = 0;
    for (int i = 2; i < shape->count; i++)
        twice +=
            glms_vec3_norm(gh_face_normal(shape->at[0].position, shape->at[i - 1].position, shape->at[i].position));
    return twice / 2;
}

static float distance_from(vec4s plane, vec3s offset)
{
    return plane.x * offset.x + plane.y * offset.y + plane.z * offset.z + plane.w;
}

static bool may_touch(const shadow_volume *volume, const vec3s *offsets, int count)
{
    for (int side = 0; side < 4; side++) {
        int i = 0;
        while (i < count && distance_from(volume->planes[side], offsets[i]) <= 0)
            i++;
        if (i == count)
            return false;
    }
    return true;
}

static void add_volume(cutter *self, const gh_bvh_triangle *occluder, const vec3s lit_box[8])
{
    vec3s p[3];
    for (int k = 0; k < 3; k++)
        p[k] = glms_vec3_sub(occluder->vertex[k], self->area->source);
    vec3s normal = gh_face_normal(p[0], p[1], p[2]);
    float turn = glms_vec3_dot(normal, p[0]) < 0 ? -1 : 1;
    vec3s away = gh_scaled(gh_unit_or_zero(normal), turn);
    float distance = glms_vec3_dot(away, p[0]);
    if (!(distance > OVERLAP))
        return;
    shadow_volume volume = {.planes = {glms_vec4(away, -distance - (occluder->ground ? GROUND_CLEARANCE : CLEARANCE))}};
    for (int k = 0; k < 3; k++)
        volume.planes[k + 1] = glms_vec4(
            gh_scaled(gh_unit_or_zero(glms_vec3_cross(p[k], glms_vec3_sub(p[(k + 1) % 3], p[k]))), turn), OVERLAP);
    if (!may_touch(&volume, lit_box, 8))
        return;
    volume.solid_angle =
        glms_vec3_norm(gh_face_normal(gh_unit_or_zero(p[0]), gh_unit_or_zero(p[1]), gh_unit_or_zero(p[2])));
    GH_PUSH(&self->scratch, self->volumes, volume);
}

static int compare_volumes(const void *left, const void *right)
{
    const shadow_volume *a = left, *b = right;
    return GH_ORDER(b->solid_angle, a->solid_angle);
}

/* `lit` bounds the ground that is to be lit. */
static void gather_volumes(cutter *self, const gh_bvh *bvh, gh_box lit)
{
    vec3s lit_box[8];
    for (int i = 0; i < 8; i++)
        lit_box[i] = glms_vec3_sub(gh_box_corner(lit, i), self->area->source);
    gh_bvh_cursor cursor = {.bvh = bvh, .box = gh_box_with(lit, self->area->source)};
    for (const gh_bvh_triangle *triangle; (triangle = gh_bvh_next(&cursor));)
        if (triangle->opaque && !gh_box_holds_triangle(&self->area->housing, triangle))
            add_volume(self, triangle, lit_box);
    GH_SORT(self->volumes, compare_volumes);
    for (uint32_t i = 0; i < self->volumes.count; i++)
        GH_PUSH(&self->scratch, self->stack, i);
}

static void keep(cutter *self, const polygon *shape)
{
    for (int k = 0; k < shape->count; k++) {
        vec2s uv = gh_vec2((1 + shape->at[k].within.x) / 2, (1 - shape->at[k].within.y) / 2);
        gh_mesh_add_vertex(self->arena, &self->mesh, shape->at[k].position, uv, glms_vec4(self->albedo, 1));
    }
    gh_mesh_add_fan(self->arena, &self->mesh, (size_t)shape->count);
}

/* Cuts a volume's planes off a polygon, one after another. Returns whether any of the polygon is in the volume. */
static bool cut_around(const cutter *self, const polygon *shape, const shadow_volume *volume, polygon around[4],
                       polygon *hidden)
{
    *hidden = *shape;
    for (int side = 0; side < 4 && hidden->count >= 3; side++) {
        double distances[MOST_VERTICES];
        for (int i = 0; i < hidden->count; i++)
            distances[i] =
                distance_from(volume->planes[side], glms_vec3_sub(hidden->at[i].position, self->area->source));
        polygon inside;
        split(hidden, distances, &inside, &around[side]);
        *hidden = inside;
    }
    return hidden->count >= 3;
}

static bool centre_is_hidden(const cutter *self, const polygon *shape, size_t first, size_t end)
{
    vec3s centre = glms_vec3_zero();
    for (int i = 0; i < shape->count; i++)
        centre = gh_along(centre, glms_vec3_sub(shape->at[i].position, self->area->source), 1.0 / shape->count);
    for (size_t i = first; i < end; i++)
        if (may_touch(&self->volumes.items[self->stack.items[i]], &centre, 1))
            return true;
    return false;
}

/* Pushes those volumes of a run of the stack that may touch the polygon. */
static void narrow_down(cutter *self, const polygon *shape, size_t first, size_t end)
{
    vec3s offsets[MOST_VERTICES];
    for (int i = 0; i < shape->count; i++)
        offsets[i] = glms_vec3_sub(shape->at[i].position, self->area->source);
    for (size_t i = first; i < end; i++) {
        uint32_t index = self->stack.items[i];
        if (may_touch(&self->volumes.items[index], offsets, shape->count))
            GH_PUSH(&self->scratch, self->stack, index);
    }
}

/* Keeps the part of a polygon that a run of the stack's volumes leaves lit. Returns the area that is dark. */
/* NOLINTNEXTLINE(misc-no-recursion): the depth is bounded */
static float keep_lit(cutter *self, const polygon *shape, size_t first, size_t end, int depth)
{
    if (shape->count < 3)
        return 0;
    float area = area_of(shape);
    if (area < SMALLEST_PIECE || depth == DEEPEST_SPLIT) {
        if (centre_is_hidden(self, shape, first, end))
            return area;
        keep(self, shape);
        return 0;
    }
    size_t own = self->stack.count, next = own;
    narrow_down(self, shape, first, end);
    size_t own_end = self->stack.count;
    polygon around[4], hidden;
    while (next < own_end && !cut_around(self, shape, &self->volumes.items[self->stack.items[next]], around, &hidden))
        next++;
    size_t vertices = self->mesh.positions.count, faces = self->mesh.faces.count;
    float dark = 0;
    if (next < own_end) {
        dark = area_of(&hidden);
        for (int side = 0; side < 4; side++)
            dark += keep_lit(self, &around[side], next + 1, own_end, depth + 1);
    }
    self->stack.count = own;
    if (dark < SMALLEST_SHADOW && dark < area / 8 && !self->arena->exhausted) {
        self->mesh.positions.count = self->mesh.uvs.count = self->mesh.colors.count = vertices;
        self->mesh.faces.count = faces;
        keep(self, shape);
    }
    return dark;
}

gh_box gh_patch_bounds(const gh_patch_area *area)
{
    double x = fabsf(area->forward.x) * area->half_length + fabsf(area->forward.y) * area->half_width;
    double y = fabsf(area->forward.y) * area->half_length + fabsf(area->forward.x) * area->half_width;
    return (gh_box){gh_vec3(area->centre.x - x, area->centre.y - y, area->lowest),
                    gh_vec3(area->centre.x + x, area->centre.y + y, area->highest)};
}

gh_mesh gh_cut_ground(gh_arena *arena, const gh_bvh *bvh, const gh_patch_area *area)
{
    cutter self = {.arena = arena, .area = area};
    GH_LIST(const gh_bvh_triangle *) grounds = {0};
    gh_box lit = gh_box_empty();
    polygon shape;
    gh_bvh_cursor cursor = {.bvh = bvh, .box = gh_patch_bounds(area)};
    for (const gh_bvh_triangle *triangle; (triangle = gh_bvh_next(&cursor));) {
        if (!triangle->ground)
            continue;
        clip_to_area(area, triangle, &shape);
        for (int i = 0; i < shape.count; i++)
            lit = gh_box_with(lit, shape.at[i].position);
        if (shape.count >= 3)
            GH_PUSH(&self.scratch, grounds, triangle);
    }
    if (area->occluded && grounds.count)
        gather_volumes(&self, bvh, lit);
    size_t volumes = self.stack.count;
    GH_EACH (ground, grounds) {
        clip_to_area(area, *ground, &shape);
        self.albedo = (*ground)->albedo;
        keep_lit(&self, &shape, 0, volumes, 0);
    }
    gh_scratch_free(&self.scratch, arena);
    return self.mesh;
}
