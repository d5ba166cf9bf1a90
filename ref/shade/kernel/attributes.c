#include "ref/shade/kernel/attributes.h"

GH_INLINE gh_attribute attribute_of(const four_floats at[3])
{
    return (gh_attribute){at[0], at[1] - at[0], at[2] - at[0]};
}

GH_INLINE four_floats floats_of(const vec4s *v)
{
    return (four_floats){v->x, v->y, v->z, v->w};
}

GH_INLINE four_doubles widened(const float v[3])
{
    return (four_doubles){v[0], v[1], v[2]};
}

GH_INLINE four_doubles cross(four_doubles a, four_doubles b)
{
    return (four_doubles){a[1], a[2], a[0]} * (four_doubles){b[2], b[0], b[1]} -
           (four_doubles){a[2], a[0], a[1]} * (four_doubles){b[1], b[2], b[0]};
}

void KERNEL(gh_find_item_terms)(const gh_item *item, gh_item_terms *out)
{
    out->item = item;
    out->projection = gh_item_projection(item);
    for (int k = 0; k < 3; k++)
        out->cofactors[k] =
            cross(widened(item->transform->raw[(k + 1) % 3]), widened(item->transform->raw[(k + 2) % 3]));
}

/* In doubles, as a face may be huge or tiny. */
GH_INLINE four_floats world_normal(const gh_item_terms *terms, four_doubles local, bool front)
{
    four_doubles n = terms->cofactors[0] * local[0] + terms->cofactors[1] * local[1] + terms->cofactors[2] * local[2];
    double scale = (front ? 1 : -1) / sqrt(gh_max(n[0] * n[0] + n[1] * n[1] + n[2] * n[2], DBL_MIN));
    return __builtin_convertvector(n * scale, four_floats);
}

GH_INLINE void find_normals(const gh_item_terms *terms, const uint32_t corner[3], bool front, gh_attributes *out)
{
    const gh_mesh *mesh = terms->item->mesh;
    out->normals_vary = mesh->normals.count;
    for (int k = 0; k < 3 && out->normals_vary; k++)
        out->normals_vary = !glms_vec3_eq(mesh->normals.items[corner[k]], 0);
    if (out->normals_vary) {
        four_floats normals[3];
        for (int k = 0; k < 3; k++)
            normals[k] = world_normal(terms, widened(mesh->normals.items[corner[k]].raw), front);
        out->normal = attribute_of(normals);
        return;
    }
    four_doubles p[3];
    for (int k = 0; k < 3; k++)
        p[k] = widened(mesh->positions.items[corner[k]].raw);
    out->normal = (gh_attribute){.first = world_normal(terms, cross(p[1] - p[0], p[2] - p[0]), front)};
}

GH_INLINE void find_colors(const gh_mesh *mesh, const uint32_t corner[3], const gh_source *source, gh_attributes *out)
{
    const gh_surface *surface = &source->draw->surface;
    four_floats overall = (four_floats){surface->color.r, surface->color.g, surface->color.b, surface->opacity} *
                          floats_of(&source->instance->tint),
                colors[3];
    for (int k = 0; k < 3; k++)
        colors[k] = mesh->colors.count ? overall * floats_of(&mesh->colors.items[corner[k]]) : overall;
    out->color = attribute_of(colors);
    int32_t __attribute__((vector_size(sizeof(four_floats)))) differs =
        (colors[0] != colors[1]) | (colors[0] != colors[2]);
    uint64_t halves[2];
    memcpy(halves, &differs, sizeof halves);
    out->colors_vary = halves[0] | halves[1];
}

GH_INLINE gh_attribute uvs_of(const gh_mesh *mesh, const uint32_t corner[3], const gh_source *source)
{
    four_floats uvs[3] = {0};
    for (int k = 0; k < 3 && mesh->uvs.count; k++)
        uvs[k] = (four_floats){mesh->uvs.items[corner[k]].x, mesh->uvs.items[corner[k]].y};
    gh_attribute uv = attribute_of(uvs);
    vec2s offset = source->draw->surface.uv_offset;
    four_floats scale = {source->draw->surface.uv_scale.x, source->draw->surface.uv_scale.y};
    return (gh_attribute){uv.first * scale + (four_floats){offset.x, offset.y}, uv.to_second * scale,
                          uv.to_third * scale};
}

void KERNEL(gh_find_attributes)(const gh_item_terms *terms, uint32_t face, double x, double y, gh_attributes *out)
{
    const gh_mesh *mesh = terms->item->mesh;
    const gh_source *source = terms->item->owner;
    const uint32_t *corner = mesh->faces.items[face].corner;
    for (int k = 0; k < 3; k++) {
        const vec3s *p = &mesh->positions.items[corner[k]];
        out->corners[k] = gh_project(&terms->projection, p->x, p->y, p->z, 1);
    }
    gh_interpolation planes = gh_interpolation_of(out->corners);
    out->inverse_w = gh_plane_from(planes.inverse_w, x, y);
    for (int k = 0; k < 2; k++)
        out->weight[k] = gh_plane_from(planes.weight[k], x, y);
    find_colors(mesh, corner, source, out);
    if (gh_is_textured(&source->draw->surface))
        out->uv = uvs_of(mesh, corner, source);
    out->normals_vary = false;
    if (gh_needs_normals(&source->draw->surface))
        find_normals(terms, corner, !terms->item->double_sided || planes.front, out);
}
