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

GH_INLINE void find_normals(const gh_item_terms *terms, const uint32_t vertex[3], bool front, gh_attributes *out)
{
    const gh_mesh *mesh = terms->item->mesh;
    out->normals_vary = mesh->normals.count;
    for (int k = 0; k < 3 && out->normals_vary; k++)
        out->normals_vary = !glms_vec3_eq(mesh->normals.items[vertex[k]], 0);
    if (out->normals_vary) {
        four_floats normals[3];
        for (int k = 0; k < 3; k++)
            normals[k] = world_normal(terms, widened(mesh->normals.items[vertex[k]].raw), front);
        out->normal = attribute_of(normals);
        return;
    }
    four_doubles p[3];
    for (int k = 0; k < 3; k++)
        p[k] = widened(mesh->positions.items[vertex[k]].raw);
    out->normal = (gh_attribute){.first = world_normal(terms, cross(p[1] - p[0], p[2] - p[0]), front)};
}

GH_INLINE void find_colors(const gh_mesh *mesh, const uint32_t vertex[3], const gh_source *source, gh_attributes *out)
{
    const gh_surface *surface = &source->draw->surface;
    four_floats overall = (four_floats){surface->color.r, surface->color.g, surface->color.b, surface->opacity} *
                          floats_of(&source->instance->tint),
                colors[3];
    for (int k = 0; k < 3; k++)
        colors[k] = mesh->colors.count ? overall * floats_of(&mesh->colors.items[vertex[k]]) : overall;
    out->color = attribute_of(colors);
    int32_t __attribute__((vector_size(sizeof(four_floats)))) differs =
        (colors[0] != colors[1]) | (colors[0] != colors[2]);
    uint64_t halves[2];
    memcpy(halves, &differs, sizeof halves);
    out->colors_vary = halves[0] | halves[1];
}

/* `given` may be NULL. */
GH_INLINE gh_attribute pairs_of(const vec2s *given, const uint32_t vertex[3])
{
    four_floats uvs[3] = {0};
    for (int k = 0; k < 3 && given; k++)
        uvs[k] = (four_floats){given[vertex[k]].x, given[vertex[k]].y};
    return attribute_of(uvs);
}

GH_INLINE gh_attribute uvs_of(const gh_mesh *mesh, const uint32_t vertex[3], const gh_source *source)
{
    gh_attribute uv = pairs_of(mesh->uvs.count ? mesh->uvs.items : NULL, vertex);
    vec2s offset = source->draw->surface.uv_offset;
    four_floats scale = {source->draw->surface.uv_scale.x, source->draw->surface.uv_scale.y};
    return (gh_attribute){uv.first * scale + (four_floats){offset.x, offset.y}, uv.to_second * scale,
                          uv.to_third * scale};
}

void KERNEL(gh_find_attributes)(const gh_item_terms *terms, uint32_t face, double x, double y, bool textured,
                                gh_attributes *out)
{
    const gh_mesh *mesh = terms->item->mesh;
    const gh_source *source = terms->item->owner;
    const uint32_t *vertex = mesh->faces.items[face].vertex;
    for (int k = 0; k < 3; k++) {
        const vec3s *p = &mesh->positions.items[vertex[k]];
        out->vertices[k] = gh_project(&terms->projection, p->x, p->y, p->z, 1);
    }
    gh_interpolation planes = gh_interpolation_of(out->vertices);
    out->inverse_w = gh_plane_from(planes.inverse_w, x, y);
    for (int k = 0; k < 2; k++)
        out->weight[k] = gh_plane_from(planes.weight[k], x, y);
    find_colors(mesh, vertex, source, out);
    if (textured)
        out->uv = uvs_of(mesh, vertex, source);
    out->normals_vary = false;
    out->front = !terms->item->double_sided || planes.front;
    if (gh_needs_normals(&source->draw->surface))
        find_normals(terms, vertex, out->front, out);
}

GH_INLINE four_floats vertex_of(const gh_attribute *a, int k)
{
    return k == 0 ? a->first : a->first + (k == 1 ? a->to_second : a->to_third);
}

GH_INLINE four_doubles in_world(const gh_item_terms *terms, four_doubles local)
{
    const mat4s *m = terms->item->transform;
    return widened(m->raw[0]) * local[0] + widened(m->raw[1]) * local[1] + widened(m->raw[2]) * local[2];
}

GH_INLINE double inverse_length(four_doubles v)
{
    return 1 / sqrt(gh_max(v[0] * v[0] + v[1] * v[1] + v[2] * v[2], DBL_MIN));
}

GH_INLINE four_floats narrowed(four_doubles v)
{
    return __builtin_convertvector(v, four_floats);
}

/* Babylon.js makes the axes in the mesh's space, and lets the transform stretch all three. */
static void find_tangents(const gh_item_terms *terms, const uint32_t vertex[3], const gh_attributes *usual,
                          bool stretched, gh_details *out)
{
    const gh_mesh *mesh = terms->item->mesh;
    four_floats axes[3][3];
    for (int k = 0; k < 3; k++) {
        const vec4s *given = &mesh->tangents.items[vertex[k]];
        four_doubles tangent = widened(given->raw), normal = widened(mesh->normals.items[vertex[k]].raw), bitangent;
        double side = usual->front ? 1 : -1, hand = given->w < 0 ? -1 : 1;
        if (stretched) {
            tangent *= inverse_length(tangent);
            normal *= inverse_length(normal) * side;
            bitangent = in_world(terms, cross(normal, tangent) * hand);
            tangent = in_world(terms, tangent * side);
            normal = in_world(terms, normal);
        } else {
            normal = __builtin_convertvector(vertex_of(&usual->normal, k), four_doubles);
            tangent = in_world(terms, tangent);
            bitangent = cross(normal, tangent) * hand;
            bitangent *= inverse_length(bitangent);
            tangent *= inverse_length(tangent) * side;
        }
        axes[0][k] = narrowed(tangent);
        axes[1][k] = narrowed(bitangent);
        axes[2][k] = narrowed(normal);
    }
    for (int axis = 0; axis < 3; axis++)
        out->axes[axis] = attribute_of(axes[axis]);
}

/* The gradients of the normal map's U and V, as in Schueler's cotangent frame. Green points against the second. */
static void find_gradients(const gh_item_terms *terms, const uint32_t vertex[3], const gh_attribute *uv,
                           const float *transform, gh_details *out)
{
    const vec3s *positions = terms->item->mesh->positions.items;
    four_doubles first = widened(positions[vertex[0]].raw), gradients[2];
    four_doubles to_second = in_world(terms, widened(positions[vertex[1]].raw) - first);
    four_doubles to_third = in_world(terms, widened(positions[vertex[2]].raw) - first);
    for (int k = 0; k < 2; k++, transform += 3) {
        double second = (double)transform[0] * uv->to_second[0] + (double)transform[1] * uv->to_second[1];
        double third = (double)transform[0] * uv->to_third[0] + (double)transform[1] * uv->to_third[1];
        gradients[k] = to_third * second - to_second * third;
    }
    double scale = gh_min(inverse_length(gradients[0]), inverse_length(gradients[1]));
    out->axes[0].first = narrowed(gradients[0] * scale);
    out->axes[1].first = narrowed(gradients[1] * -scale);
}

static gh_attribute irradiance_at_vertices(const gh_placed_cube *cube, const gh_attribute *normal)
{
    four_floats light[3];
    for (int k = 0; k < 3; k++) {
        four_floats world = vertex_of(normal, k);
        vec3s n = glms_mat3_mulv(cube->from_world, (vec3s){{world[0], world[1], world[2]}}), sum = glms_vec3_zero();
        const float powers[9] = {n.x, n.y, n.z, n.x * n.x, n.y * n.y, n.z * n.z, n.x * n.y, n.y * n.z, n.z * n.x};
        for (int term = 0; term < 9; term++)
            sum = gh_along(sum, cube->filtered->irradiance.terms[term], powers[term]);
        light[k] = (four_floats){sum.r * cube->color.r, sum.g * cube->color.g, sum.b * cube->color.b};
    }
    return attribute_of(light);
}

void KERNEL(gh_find_details)(const gh_draw_job *job, const gh_item_terms *terms, uint32_t face,
                             const gh_attributes *usual, unsigned needs, gh_details *out)
{
    const gh_mesh *mesh = terms->item->mesh;
    const gh_source *source = terms->item->owner;
    const uint32_t *vertex = mesh->faces.items[face].vertex;
    if (needs & GH_NEEDS_SECOND_UVS)
        out->second_uv = pairs_of(mesh->second_uvs.count ? mesh->second_uvs.items : NULL, vertex);
    if (needs & GH_NEEDS_IRRADIANCE)
        out->irradiance = irradiance_at_vertices(&job->environment, &usual->normal);
    if (!(needs & GH_NEEDS_TANGENTS))
        return;
    const gh_texture_view *view = &source->draw->surface.normal_texture->view;
    out->has_tangents = mesh->tangents.count && usual->normals_vary;
    if (out->has_tangents)
        find_tangents(terms, vertex, usual, job->frame->conventions.brdf == GH_AS_BABYLON, out);
    else
        find_gradients(terms, vertex, view->uv_set ? &out->second_uv : &usual->uv, gh_uv_transform_of(view), out);
}
