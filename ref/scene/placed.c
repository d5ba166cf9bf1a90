/* What the objects come to once they are placed: their bounds, and their BVH. */
#include "ref/scene/scene.h"

#define STEEPEST_GROUND 0.5f /* the cosine of 60 degrees */

static vec3s average_albedo(const gh_piece *piece, const gh_face *face)
{
    const gh_surface *surface = &piece->material->surface;
    vec3s albedo = surface->texture ? glms_vec3_mul(surface->color, surface->texture->mean) : surface->color;
    if (!piece->mesh->colors.count)
        return albedo;
    vec3s sum = glms_vec3_zero();
    for (int k = 0; k < 3; k++)
        sum = glms_vec3_add(sum, glms_vec3(piece->mesh->colors.items[face->vertex[k]]));
    return glms_vec3_mul(albedo, gh_scaled(sum, 1.0 / 3));
}

static bool is_static(const gh_object *object, const gh_material *material)
{
    const gh_surface *surface = &material->surface;
    return !object->actor && !object->loose &&
           (surface->blend == GH_BLEND_OPAQUE || material->glass || surface->finish == GH_FINISH_WATER);
}

static void add_triangles(gh_arena *arena, gh_bvh *bvh, const gh_object *object, const gh_piece *piece)
{
    const gh_surface *surface = &piece->material->surface;
    bool opaque = surface->blend == GH_BLEND_OPAQUE;
    GH_EACH (face, piece->mesh->faces) {
        gh_bvh_triangle triangle = {.water = surface->finish == GH_FINISH_WATER,
                                    .albedo = average_albedo(piece, face),
                                    .walkable = piece->walkable,
                                    .opaque =
                                        opaque && object->opacity == 1 && surface->cutoff == 0 && !object->shadowless};
        vec3s *c = triangle.vertex;
        for (int k = 0; k < 3; k++)
            c[k] = gh_transform_point(&object->transform, piece->mesh->positions.items[face->vertex[k]]);
        vec3s normal = gh_face_normal(c[0], c[1], c[2]);
        float length = glms_vec3_norm(normal), up = surface->double_sided ? fabsf(normal.z) : normal.z;
        triangle.ground = opaque && object->opacity == 1 && up >= STEEPEST_GROUND * length;
        if (length > 0 && isfinite(length))
            GH_PUSH(arena, bvh->triangles, triangle);
    }
}

static const void *make_bvh(const void *context, gh_arena *arena)
{
    const gh_scene *scene = context;
    size_t most = 0;
    GH_EACH (object, scene->objects)
        GH_EACH_PIECE (piece, scene, object->model)
            most += is_static(object, piece->material) ? piece->mesh->faces.count : 0;
    gh_bvh *bvh = GH_NEW(arena, gh_bvh, 1);
    if (!bvh || !GH_RESERVE(arena, bvh->triangles, most))
        return NULL;
    GH_EACH (object, scene->objects)
        GH_EACH_PIECE (piece, scene, object->model)
            if (is_static(object, piece->material))
                add_triangles(arena, bvh, object, piece);
    gh_bvh_build(arena, bvh);
    return bvh;
}

const gh_bvh *gh_scene_bvh(const gh_scene *scene)
{
    return gh_cached(&scene->cache->entries, &scene->cache->bvh, make_bvh, scene);
}

gh_box gh_objects_bounds(const gh_scene *scene, size_t first, size_t count, mat4s from_world)
{
    gh_box bounds = gh_box_empty();
    for (size_t index = first; index < first + count; index++) {
        const gh_object *object = &scene->objects.items[index];
        mat4s transform = glms_mat4_mul(from_world, object->transform);
        GH_EACH_PIECE (piece, scene, object->model)
            bounds = gh_box_union(bounds, gh_transform_box(&transform, piece->mesh->bounds));
    }
    return bounds;
}
