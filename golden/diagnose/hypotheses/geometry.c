/* Faults in an object's place, size and sides. */
#include "golden/diagnose/hypotheses/movement.h"

/* The parameters are in pixels at the worst place. */
static bool moved(gh_injection *m)
{
    double pixel =
        gh_max(glms_vec3_distance(m->candidates->place, m->frame->eye.position), 1) / m->frame->eye.focal_length;
    gh_injection own = *m;
    own.parameter = (const double[]){m->parameter[0] * pixel, m->parameter[1] * pixel, m->parameter[2] * pixel};
    return m->subject->scope == GH_SCOPE_OBJECT && gh_slide_object(&own);
}

static bool scaled(gh_injection *m)
{
    return m->subject->scope != GH_SCOPE_INSTANCE && gh_grow_object(m);
}

/* Flat faces whose normals stay as they were, whichever way they are then wound. */
static void keep_normals(gh_arena *arena, const gh_mesh *from, gh_mesh *to)
{
    *to = (gh_mesh){0};
    GH_EACH (face, from->faces) {
        const vec3s *at = from->positions.items;
        const uint32_t *vertex = face->vertex;
        vec3s normal = gh_face_normal(at[vertex[0]], at[vertex[1]], at[vertex[2]]);
        for (int k = 0; k < 3; k++) {
            gh_mesh_add_vertex(arena, to, at[vertex[k]], from->uvs.count ? from->uvs.items[vertex[k]] : gh_vec2(0, 0),
                               from->colors.count ? from->colors.items[vertex[k]] : glms_vec4_one());
            GH_PUSH(arena, to->normals, normal);
        }
        gh_mesh_add_fan(arena, to, 3);
    }
}

static const gh_mesh *turned_inside_out(gh_arena *arena, const gh_mesh *mesh, bool keeps_normals)
{
    gh_mesh *copy = GH_NEW(arena, gh_mesh, 1), from = *mesh;
    if (keeps_normals && !mesh->normals.count)
        keep_normals(arena, mesh, &from);
    if (!copy)
        return mesh;
    *copy = (gh_mesh){from.positions, from.uvs, from.normals, .colors = from.colors};
    if (from.positions.items == mesh->positions.items) {
        copy->second_uvs = mesh->second_uvs;
        copy->tangents = mesh->tangents;
    }
    GH_EACH (face, from.faces)
        GH_PUSH(arena, copy->faces, (gh_face){{face->vertex[0], face->vertex[2], face->vertex[1]}});
    return gh_mesh_finish(arena, copy) ? copy : mesh;
}

/* Gives the first run of the subject's instances in a draw that draw to itself. */
static bool isolate(const gh_injection *m, size_t draw)
{
    const gh_draw *own = &m->original->passes[GH_PASS_OPAQUE].draws.items[draw];
    size_t first = own->first_instance, last = first + own->instance_count;
    while (first < last && !gh_subject_has(m->subject, m->original, GH_PASS_OPAQUE, draw, first))
        first++;
    size_t end = first;
    while (end < last && gh_subject_has(m->subject, m->original, GH_PASS_OPAQUE, draw, end))
        end++;
    return first < end && gh_variant_isolate(m->variant, GH_PASS_OPAQUE, draw, first, end);
}

/* The variants light the inside by the outside's normals, and by its own. */
static bool winding(gh_injection *m)
{
    bool any = false;
    if (m->subject->pass != GH_PASS_OPAQUE ||
        (m->subject->scope != GH_SCOPE_OBJECT && m->subject->scope != GH_SCOPE_LAYER))
        return false;
    for (size_t i = 0; i < m->original->passes[GH_PASS_OPAQUE].draws.count; i++) {
        gh_draw *draw = &m->frame->passes[GH_PASS_OPAQUE].draws.items[i];
        if (!draw->surface.double_sided && isolate(m, i)) {
            draw->mesh = turned_inside_out(&m->variant->scratch, draw->mesh, m->parameter[0] == 1);
            any = true;
        }
    }
    return any && gh_say(m, "geometry", "the front faces of @ are culled, not the back ones");
}

static bool cull_backs(const gh_injection *m, gh_surface *surface)
{
    bool was = surface->double_sided;
    surface->double_sided = m->parameter[0] == 2;
    return was != surface->double_sided;
}

static bool culling(gh_injection *m)
{
    return gh_alter_draws(m, cull_backs) &&
           gh_say(m, "geometry", "back faces are %s",
                  m->parameter[0] == 2 ? "never culled" : "culled on two-sided draws too");
}

const gh_cause_hypothesis gh_geometry_hypotheses[] = {
    {.make = winding, .traits = GH_OF_SUBJECT | GH_MAY_REPEAT | GH_MOVES | GH_ALL_OR_NONE, .starts = {1, 2}},
    {.make = culling, .traits = GH_MOVES | GH_ALL_OR_NONE, .starts = {1, 2}},
    {.make = scaled,
     .traits = GH_OF_SUBJECT | GH_MOVES | GH_ROUGH | GH_MAY_REPEAT | GH_RECASTS,
     .parameter_count = 1,
     .step = 0.08},
    {.make = moved,
     .traits = GH_OF_SUBJECT | GH_MOVES | GH_ROUGH | GH_MAY_REPEAT | GH_RECASTS,
     .parameter_count = 3,
     .step = 2},
    {0},
};
