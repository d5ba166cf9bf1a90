/* What the rig and a material's own settings make of one piece of an object. */
#include "ref/effects/composer.h"

#include "base/hash.h"

#include <string.h>

static bool acts(const gh_rig *rig, const gh_object *object)
{
    return object->actor || (object->prop && rig->lit_props);
}

/* A bare * leaves blended materials as they were authored. */
static bool is_listed(const gh_rig *rig, const gh_material *material)
{
    GH_EACH (name, rig->lit_surfaces)
        if (gh_material_is(material, *name) && (material->surface.blend == GH_BLEND_OPAQUE || strcmp(*name, "*") != 0))
            return true;
    return false;
}

unsigned gh_casts_of(const gh_composer *composer, const gh_object *object)
{
    const gh_rig *rig = composer->state.rig;
    unsigned casts = object->shadowless ? 0 : composer->shadows;
    if (!casts)
        return 0;
    /* Lamps and headlights are stopped only by what stands still, as their pools and beams are. */
    if (object->actor || object->loose)
        casts &= ~(unsigned)GH_CASTS_NIGHT_LIGHTS;
    if (acts(rig, object))
        return casts;
    /* Whatever the rig says, light must not get through walls. */
    if (!rig->geometry_casts)
        return casts & (GH_CASTS_LIGHTNING | GH_CASTS_NIGHT_LIGHTS);
    const gh_lighting *lighting = &composer->state.lighting;
    if (casts & GH_CASTS_SUN && !rig->shells_cast &&
        gh_encloses(composer->scene, object, gh_direction(lighting->sun_heading, lighting->sun_pitch)))
        casts &= ~(unsigned)GH_CASTS_SUN;
    return casts;
}

gh_surface gh_stage_surface(const gh_composer *composer, const gh_object *object, const gh_piece *piece, unsigned casts)
{
    const gh_material *material = piece->material;
    const gh_rig *rig = composer->state.rig;
    gh_surface surface = material->surface;
    surface.actor = acts(rig, object);
    if (surface.actor && !object->actor)
        surface.unlit &= surface.blend != GH_BLEND_OPAQUE;
    else if (!surface.actor && rig->keeps_bake)
        surface.unlit = !is_listed(rig, material);
    surface.catcher = composer->shadows && rig->catcher && piece->walkable && surface.unlit;
    /* A lantern hangs inside its own post. */
    bool is_post = casts && rig->post_lights && gh_material_is(material, rig->post_lights);
    surface.casts = is_post ? casts & ~(unsigned)GH_CASTS_LANTERNS : casts;
    if (material->scroll[0] != 0 || material->scroll[1] != 0)
        gh_scroll(composer, &surface, material->scroll);
    return surface;
}

/* A copy that shares all its lists with the original, until one is replaced. */
static gh_mesh *copy_of(gh_composer *composer, const gh_mesh *mesh)
{
    gh_mesh *copy = GH_NEW(composer->arena, gh_mesh, 1);
    if (copy)
        *copy = *mesh;
    return copy;
}

static const gh_mesh *whitened(gh_composer *composer, const gh_mesh *mesh)
{
    /* Objects that share a mesh go on sharing it. */
    gh_mesh_pair *known = &composer->whitened[gh_hash((uint32_t)mesh->positions.count) % GH_COUNT(composer->whitened)];
    if (known->from == mesh)
        return known->to;
    gh_mesh *copy = copy_of(composer, mesh);
    vec4s *colors = GH_NEW(composer->arena, vec4s, mesh->colors.count);
    if (!copy || !colors)
        return mesh;
    for (size_t i = 0; i < mesh->colors.count; i++) {
        vec4s baked = mesh->colors.items[i];
        colors[i] = glms_vec4(gh_between(glms_vec3(baked), glms_vec3_one(), composer->state.rig->bake_mix), baked.w);
    }
    copy->colors.items = colors;
    *known = (gh_mesh_pair){mesh, copy};
    return copy;
}

/* Moves each vertex along the mean normal of its faces, by a distance in the world. */
static const gh_mesh *lifted(gh_composer *composer, const gh_mesh *mesh, const mat4s *transform, float metres)
{
    gh_mesh *copy = copy_of(composer, mesh);
    vec3s *moved = GH_NEW(composer->arena, vec3s, mesh->positions.count);
    if (!copy || !moved)
        return mesh;
    GH_EACH (face, mesh->faces) {
        vec3s p[3];
        for (int k = 0; k < 3; k++)
            p[k] = gh_transform_point(transform, mesh->positions.items[face->vertex[k]]);
        vec3s normal = gh_face_normal(p[0], p[1], p[2]);
        for (int k = 0; k < 3; k++)
            moved[face->vertex[k]] = glms_vec3_add(moved[face->vertex[k]], normal);
    }
    mat4s back = glms_mat4_inv(*transform);
    for (size_t i = 0; i < mesh->positions.count; i++) {
        vec3s step = glms_mat4_mulv3(back, gh_scaled(moved[i], metres / glms_vec3_norm(moved[i])), 0);
        moved[i] = glms_vec3_add(mesh->positions.items[i], isfinite(glms_vec3_norm2(step)) ? step : glms_vec3_zero());
    }
    copy->positions.items = moved;
    memset(&copy->clusters, 0, sizeof copy->clusters);
    return gh_mesh_finish(composer->arena, copy) ? copy : mesh;
}

const gh_mesh *gh_stage_mesh(gh_composer *composer, const gh_piece *piece, const gh_surface *surface,
                             const mat4s *transform)
{
    const gh_mesh *mesh = piece->mesh;
    if (composer->state.rig->bake_mix > 0 && mesh->colors.count && !surface->unlit && !surface->actor &&
        surface->blend == GH_BLEND_OPAQUE)
        mesh = whitened(composer, mesh);
    return piece->material->offset != 0 ? lifted(composer, mesh, transform, piece->material->offset) : mesh;
}
