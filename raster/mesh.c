#include "raster/mesh.h"

static gh_box cluster_of(const gh_mesh *mesh, size_t first_face)
{
    gh_box bounds = gh_box_empty();
    for (size_t face = first_face; face < mesh->faces.count && face < first_face + GH_CLUSTER_TRIANGLES; face++)
        for (int k = 0; k < 3; k++)
            bounds = gh_box_with(bounds, mesh->positions.items[mesh->faces.items[face].vertex[k]]);
    return bounds;
}

bool gh_mesh_finish(gh_arena *arena, gh_mesh *mesh)
{
    mesh->bounds = gh_box_empty();
    for (size_t face = 0; face < mesh->faces.count && !arena->exhausted; face += GH_CLUSTER_TRIANGLES) {
        gh_box cluster = cluster_of(mesh, face);
        mesh->bounds = gh_box_union(mesh->bounds, cluster);
        GH_PUSH(arena, mesh->clusters, cluster);
    }
    return !arena->exhausted;
}

gh_mesh *gh_mesh_transformed(gh_arena *arena, const gh_mesh *mesh, const mat4s *transform)
{
    gh_mesh *copy = GH_NEW(arena, gh_mesh, 1);
    if (!copy)
        return NULL;
    copy->uvs = mesh->uvs;
    copy->second_uvs = mesh->second_uvs;
    copy->colors = mesh->colors;
    GH_EACH (position, mesh->positions)
        GH_PUSH(arena, copy->positions, gh_transform_point(transform, *position));
    GH_EACH (normal, mesh->normals)
        GH_PUSH(arena, copy->normals, gh_transform_normal(transform, *normal));
    int swap = gh_mirrors(transform);
    GH_EACH (tangent, mesh->tangents)
        GH_PUSH(arena, copy->tangents,
                glms_vec4(gh_unit_or_zero(glms_mat4_mulv3(*transform, glms_vec3(*tangent), 0)),
                          swap ? -tangent->w : tangent->w));
    GH_EACH (face, mesh->faces)
        GH_PUSH(arena, copy->faces, (gh_face){{face->vertex[0], face->vertex[1 + swap], face->vertex[2 - swap]}});
    return gh_mesh_finish(arena, copy) ? copy : NULL;
}

void gh_mesh_add_vertex(gh_arena *arena, gh_mesh *mesh, vec3s position, vec2s uv, vec4s color)
{
    GH_PUSH(arena, mesh->positions, position);
    GH_PUSH(arena, mesh->uvs, uv);
    GH_PUSH(arena, mesh->colors, color);
}

void gh_mesh_add_fan(gh_arena *arena, gh_mesh *mesh, size_t vertices)
{
    uint32_t first = (uint32_t)(mesh->positions.count - vertices);
    for (uint32_t i = 2; i < vertices; i++)
        GH_PUSH(arena, mesh->faces, (gh_face){{first, first + i - 1, first + i}});
}

void gh_mesh_add_quad(gh_arena *arena, gh_mesh *mesh, vec3s centre, vec3s right, vec3s up, vec4s color)
{
    vec3s bottom = glms_vec3_sub(centre, up), top = glms_vec3_add(centre, up);
    gh_mesh_add_vertex(arena, mesh, glms_vec3_sub(bottom, right), gh_vec2(0, 1), color);
    gh_mesh_add_vertex(arena, mesh, glms_vec3_add(bottom, right), gh_vec2(1, 1), color);
    gh_mesh_add_vertex(arena, mesh, glms_vec3_add(top, right), gh_vec2(1, 0), color);
    gh_mesh_add_vertex(arena, mesh, glms_vec3_sub(top, right), gh_vec2(0, 0), color);
    gh_mesh_add_fan(arena, mesh, 4);
}
