/* The snow that a mover carries: a cushion on its upward faces, with a pattern that is fixed to its own shape. */
#include "ref/effects/weather/weather.h"

/* Faces hold snow above these cosines. A driver keeps the windows clear, and since a model's glass is often only paint
 * in a texture, that goes for all that slopes like a windscreen. */
#define UPWARD 0.5f
#define NEARLY_LEVEL 0.94f

#define WELD 2048.0f /* vertices are one when they round alike at this many to a metre */
#define PATTERN_REPEATS 0.8
#define CLEAR_OF_SURFACE 0.004

/* Even a full load leaves some of an actor's shoulders showing. */
#define FULL_ON_SKIN 0.04

typedef struct {
    vec3s key;
    vec3s own, world;
    uint32_t slot; /* three to a face */
} face_vertex;

typedef struct {
    vec3s own, world, normal, inward;
    float shortest; /* of the rim's edges here */
} welded_vertex;

typedef struct {
    uint32_t from, to;
} edge;

typedef struct {
    gh_arena scratch;
    gh_bvh body; /* in its own shape */
    GH_LIST(face_vertex) vertices;
    GH_LIST(welded_vertex) welded;
    GH_LIST(edge) edges;
    uint32_t *welded_of; /* by slot */
} cushion;

static vec3s normal_of(const vec3s p[3])
{
    return gh_unit_or_zero(gh_face_normal(p[0], p[1], p[2]));
}

static void add_to_body(cushion *self, const gh_mesh *own, const mat4s *to_own)
{
    GH_EACH (face, own->faces) {
        gh_bvh_triangle triangle = {0};
        for (int k = 0; k < 3; k++)
            triangle.vertex[k] = gh_transform_point(to_own, own->positions.items[face->vertex[k]]);
        if (normal_of(triangle.vertex).z > 0)
            GH_PUSH(&self->scratch, self->body.triangles, triangle);
    }
}

static bool sees_sky(const cushion *self, const vec3s at[3])
{
    vec3s middle = gh_scaled(glms_vec3_add(glms_vec3_add(at[0], at[1]), at[2]), 1.0 / 3), up = gh_vec3(0, 0, 1);
    for (int k = 0; k < 3; k++)
        if (!gh_bvh_blocks(&self->body, gh_along(gh_between(middle, at[k], 0.7), up, CLEAR_OF_SURFACE), up))
            return true;
    return false;
}

/* Faces are chosen in the mover's own shape, so the same ones have snow however it moves. */
static void add_piece(cushion *self, const gh_mesh *own, const mat4s *to_own, const gh_mesh *posed,
                      const mat4s *to_world, float steepest)
{
    GH_EACH (face, own->faces) {
        vec3s at[3], world[3];
        for (int k = 0; k < 3; k++) {
            at[k] = gh_transform_point(to_own, own->positions.items[face->vertex[k]]);
            world[k] = gh_transform_point(to_world, posed->positions.items[face->vertex[k]]);
        }
        if (!(normal_of(at).z > steepest && normal_of(world).z > 0 && sees_sky(self, at)))
            continue;
        for (int k = 0; k < 3; k++) {
            vec3s key =
                gh_vec3(floorf(at[k].x * WELD + 0.37f), floorf(at[k].y * WELD + 0.37f), floorf(at[k].z * WELD + 0.37f));
            face_vertex next = {.key = key, .own = at[k], .world = world[k], .slot = (uint32_t)self->vertices.count};
            GH_PUSH(&self->scratch, self->vertices, next);
        }
    }
}

static int compare_vertices(const void *left, const void *right)
{
    const face_vertex *a = left, *b = right;
    for (int axis = 0; axis < 3; axis++)
        if (a->key.raw[axis] != b->key.raw[axis])
            return GH_ORDER(a->key.raw[axis], b->key.raw[axis]);
    return 0;
}

static int compare_edges(const void *left, const void *right)
{
    const edge *a = left, *b = right;
    return a->from != b->from ? GH_ORDER(a->from, b->from) : GH_ORDER(a->to, b->to);
}

static bool is_rim(const cushion *self, edge side)
{
    return side.from != side.to &&
           !bsearch(&(edge){side.to, side.from}, self->edges.items, self->edges.count, sizeof side, compare_edges);
}

static bool weld(cushion *self)
{
    self->welded_of = GH_NEW(&self->scratch, uint32_t, self->vertices.count);
    if (self->scratch.exhausted)
        return false;
    GH_SORT(self->vertices, compare_vertices);
    GH_EACH (each, self->vertices) {
        if (each == self->vertices.items || !glms_vec3_eqv(each->key, each[-1].key))
            GH_PUSH(&self->scratch, self->welded,
                    (welded_vertex){.own = each->own, .world = each->world, .shortest = FLT_MAX});
        self->welded_of[each->slot] = (uint32_t)self->welded.count - 1;
    }
    for (size_t slot = 0; slot < self->vertices.count && !self->scratch.exhausted; slot++) {
        const uint32_t *face = self->welded_of + slot - slot % 3;
        welded_vertex *welded = self->welded.items, *own = &welded[self->welded_of[slot]];
        own->normal = glms_vec3_add(
            own->normal, normal_of((vec3s[]){welded[face[0]].world, welded[face[1]].world, welded[face[2]].world}));
        GH_PUSH(&self->scratch, self->edges, (edge){face[slot % 3], face[(slot + 1) % 3]});
    }
    GH_SORT(self->edges, compare_edges);
    for (size_t i = 0; i < self->edges.count && !self->scratch.exhausted; i++) {
        edge side = self->edges.items[i];
        welded_vertex *ends[2] = {&self->welded.items[side.from], &self->welded.items[side.to]};
        vec3s along = glms_vec3_sub(ends[1]->world, ends[0]->world);
        for (int end = 0; end < 2 && is_rim(self, side); end++) {
            ends[end]->inward = gh_along(ends[end]->inward, gh_unit_or_zero(gh_vec3(-along.y, along.x, 0)), 0.5);
            ends[end]->shortest = (float)gh_min(ends[end]->shortest, glms_vec3_norm(along));
        }
    }
    return !self->scratch.exhausted && self->welded.count;
}

/* Each welded vertex becomes four in the mesh: one at the foot of the rim, two up its rounded side, and one on top. */
static gh_mesh mesh_of(gh_arena *arena, const cushion *self, double depth)
{
    enum { RINGS = 4, TOP = RINGS - 1 };
    static const double rise[RINGS] = {0, 0.45, 0.83, 1}, inset[RINGS] = {0, -0.06, 0.25, 0.9},
                        tilt[RINGS] = {9, 4, 1, 0.1};
    gh_mesh mesh = {0};
    GH_EACH (each, self->welded) {
        vec3s normal = gh_unit_or_zero(each->normal);
        double thickness = gh_min(depth * normal.z * normal.z, 0.7 * each->shortest),
               reach = gh_min(thickness, 0.3 * each->shortest);
        for (int ring = 0; ring < RINGS; ring++) {
            vec3s at = gh_along(gh_along(each->world, normal, CLEAR_OF_SURFACE), each->inward, inset[ring] * reach);
            at.z += (float)(rise[ring] * thickness);
            gh_mesh_add_vertex(arena, &mesh, at, gh_vec2(each->own.x * PATTERN_REPEATS, each->own.y * PATTERN_REPEATS),
                               glms_vec4_one());
            GH_PUSH(arena, mesh.normals,
                    gh_unit_or_zero(gh_along(normal, each->inward, -tilt[ring] * gh_min(depth / GH_COATING_DEPTH, 1))));
        }
    }
    for (const uint32_t *face = self->welded_of; face < self->welded_of + self->vertices.count; face += 3)
        GH_PUSH(arena, mesh.faces, (gh_face){{RINGS * face[0] + TOP, RINGS * face[1] + TOP, RINGS * face[2] + TOP}});
    GH_EACH (side, self->edges) {
        for (uint32_t ring = 0; ring < TOP && is_rim(self, *side); ring++) {
            uint32_t a = RINGS * side->from + ring, b = RINGS * side->to + ring;
            GH_PUSH(arena, mesh.faces, (gh_face){{a, b, b + 1}});
            GH_PUSH(arena, mesh.faces, (gh_face){{a, b + 1, a + 1}});
        }
    }
    return mesh;
}

static const gh_texture *make_patches(gh_composer *composer)
{
    float *noise = GH_NEW(composer->arena, float, GH_TILE_TEXELS);
    vec4s *texels = GH_NEW(composer->arena, vec4s, GH_TILE_TEXELS);
    if (!noise || !texels)
        return NULL;
    for (uint32_t octave = 0; octave < 4; octave++)
        gh_add_noise(noise, 8 << octave, 40 + octave, 0.2f - 0.03f * (float)octave);
    for (int i = 0; i < GH_TILE_TEXELS; i++)
        texels[i] = glms_vec4(glms_vec3_one(), 0.5f + noise[i]);
    return gh_texture_of(composer, texels, GH_TILE_SIZE, GH_TILE_SIZE, GH_WRAP_REPEAT);
}

static bool holds_snow(const gh_object *object, const gh_surface *surface)
{
    if (object->driven && surface->finish == GH_FINISH_GLASS)
        return false;
    return surface->blend == GH_BLEND_OPAQUE && surface->finish != GH_FINISH_NONE && object->opacity == 1;
}

/* Once for the body, and then once for its faces. */
static void visit_pieces(const gh_composer *composer, const gh_mover *mover, cushion *self, bool body)
{
    const gh_scene *now = composer->scene, *rest = composer->shot->scene;
    size_t number = 0;
    for (size_t index = mover->first_object; index < mover->first_object + mover->object_count; index++) {
        const gh_object *object = &now->objects.items[index];
        mat4s to_own =
            mover->skin ? glms_mat4_identity() : glms_mat4_mul(mover->from_world, rest->objects.items[index].transform);
        for (size_t i = object->model.first_piece; i < object->model.first_piece + object->model.piece_count;
             i++, number++) {
            const gh_surface *surface = &now->pieces.items[i].material->surface;
            const gh_mesh *own = mover->skin ? mover->skin->bind.meshes[number] : rest->pieces.items[i].mesh;
            if (body)
                add_to_body(self, own, &to_own);
            else if (holds_snow(object, surface))
                add_piece(self, own, &to_own, now->pieces.items[i].mesh, &object->transform,
                          object->driven ? NEARLY_LEVEL : UPWARD);
        }
    }
}

static gh_mesh cap_of(gh_composer *composer, const gh_mover *mover, double depth)
{
    cushion self = {0};
    visit_pieces(composer, mover, &self, true);
    gh_bvh_build(&self.scratch, &self.body);
    if (!self.scratch.exhausted)
        visit_pieces(composer, mover, &self, false);
    gh_mesh mesh = weld(&self) ? mesh_of(composer->arena, &self, depth) : (gh_mesh){0};
    gh_scratch_free(&self.scratch, composer->arena);
    return mesh;
}

/* What is just out of view keeps its cap, for its shadow. */
static bool may_show(const gh_composer *composer, const gh_mover *mover)
{
    gh_box bounds = gh_objects_bounds(composer->scene, mover->first_object, mover->object_count, glms_mat4_identity());
    return gh_is_in_view(composer->frame, gh_box_centre(bounds), 2 * glms_vec3_norm(gh_box_size(bounds)));
}

void gh_build_snow_caps(gh_composer *composer)
{
    const gh_history *history = &composer->scene->history;
    const gh_texture *patches = NULL;
    for (size_t i = 0; i < history->movers.count; i++) {
        const gh_mover *mover = &history->movers.items[i];
        double depth = composer->accumulation->loads[i],
               covered = depth / (mover->skin ? FULL_ON_SKIN : GH_COATING_DEPTH);
        if (depth <= 0 || !may_show(composer, mover))
            continue;
        gh_surface surface = gh_snow_surface(composer);
        surface.actor = true;
        if (covered < 1) {
            surface.texture = patches = patches ? patches : make_patches(composer);
            surface.cutoff = (float)gh_mix(0.85, 0.15, covered);
        }
        gh_add_mesh(
            composer, GH_PASS_OPAQUE, GH_LAYER_WORLD, cap_of(composer, mover, depth), &surface,
            gh_arena_format(composer->arena, "snow on %s", composer->scene->objects.items[mover->first_object].name));
    }
}
