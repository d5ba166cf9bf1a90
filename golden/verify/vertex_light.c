/* Lighting as a fixed-function pipeline does it: at the vertices, and no brighter than 1 before the texture. Each lit
 * instance becomes an unlit mesh of its own, with the light in its vertex colours. */
#include "golden/verify/variant.h"

#include "base/maths.h"
#include "raster/reach.h"

static double cone_share(const gh_light *light, double cosine, gh_cone cone)
{
    if (!(light->cos_inner > light->cos_outer))
        return 1;
    double t = gh_ramp(light->cos_outer, cone == GH_CONE_RIM ? 1 : light->cos_inner, cosine);
    return cone == GH_CONE_SQUARED ? t * t : cone == GH_CONE_SMOOTH ? gh_smoothstep(0, 1, t) : t;
}

static double falloff_of(const gh_light *light, const gh_shading_conventions *conventions, double distance)
{
    gh_fade fade = gh_fade_of(light, conventions);
    double reach = distance / light->range, d = gh_max(distance, 0.01), window = 1 - reach * reach * reach * reach;
    if (reach >= 1 && fade != GH_FADE_NONE)
        return 0;
    if (fade == GH_FADE_SMOOTH)
        window *= window;
    else if (fade != GH_FADE_GLTF)
        window = fade == GH_FADE_RAMP ? gh_pow(1 - reach, light->falloff) : 1;
    if (!glms_vec3_eq(light->attenuation, 0))
        return window / glms_vec3_dot(light->attenuation, gh_vec3(1, d, d * d));
    return fade == GH_FADE_RAMP ? window
                                : window * gh_min(gh_pow(d, -light->falloff), conventions->caps_gain ? 100 : INFINITY);
}

static vec3s light_from(const gh_light *light, const gh_shading_conventions *conventions, vec3s position, vec3s normal)
{
    double facing = -glms_vec3_dot(light->direction, normal);
    if (light->kind == GH_LIGHT_HEMISPHERIC)
        return glms_vec3_lerp(light->ground_color, light->color, (float)(0.5 + 0.5 * facing));
    if (light->kind == GH_LIGHT_DIRECTIONAL)
        return gh_scaled(light->color, gh_max(facing, 0));
    vec3s offset = glms_vec3_sub(light->position, position);
    double distance = gh_max(glms_vec3_norm(offset), 1e-10);
    double cone = cone_share(light, -glms_vec3_dot(light->direction, offset) / distance, conventions->cone);
    return gh_scaled(light->color, gh_max(glms_vec3_dot(normal, offset) / distance, 0) *
                                       falloff_of(light, conventions, distance) * cone);
}

typedef struct {
    const gh_frame *frame;
    const gh_draw *draw;

    gh_region window;
    vec3s to_sun;
    bool fixed_function;
} lighter;

/* Direct3D 9 adds it to the lit colour, which then stops at 1. A texture of its own needs a stage of its own. */
static bool glows_at_vertices(const lighter *self)
{
    return self->fixed_function && !self->draw->surface.emission_texture;
}

static vec3s light_at(const lighter *self, vec3s position, vec3s normal)
{
    const gh_lighting *lighting = &self->frame->lighting;
    vec3s sum = gh_along(gh_scaled(lighting->ambient_color, lighting->ambient_brightness), lighting->sun_color,
                         lighting->sun_brightness * gh_max(glms_vec3_dot(normal, self->to_sun), 0));
    GH_EACH (light, self->frame->lights)
        if (!(self->draw->surface.actor ? light->stage_only : light->actors_only))
            sum = glms_vec3_add(sum, light_from(light, &self->frame->conventions, position, normal));
    return sum;
}

static void add_face(const lighter *self, const gh_instance *instance, gh_face face, gh_arena *arena, gh_mesh *to)
{
    const gh_mesh *mesh = self->draw->mesh;
    vec3s axes[3], vertices[3];
    bool smooth = mesh->normals.count;
    for (int k = 0; k < 3; k++) {
        axes[k] = glms_vec3(instance->transform.col[k]);
        vertices[k] = gh_transform_point(&instance->transform, mesh->positions.items[face.vertex[k]]);
        smooth = smooth && !glms_vec3_eq(mesh->normals.items[face.vertex[k]], 0);
    }
    /* The cofactors turn normals as the inverse transpose does, but for a mirror's sign. */
    mat4s turn = gh_basis(glms_vec3_cross(axes[1], axes[2]), glms_vec3_cross(axes[2], axes[0]),
                          glms_vec3_cross(axes[0], axes[1]), glms_vec3_zero());
    double mirror = glms_vec3_dot(axes[0], glms_vec3(turn.col[0])) < 0 ? -1 : 1;
    vec3s flat = gh_scaled(
        glms_vec3_cross(glms_vec3_sub(vertices[1], vertices[0]), glms_vec3_sub(vertices[2], vertices[0])), mirror);
    bool from_behind =
        !self->fixed_function && glms_vec3_dot(flat, glms_vec3_sub(self->frame->eye.position, vertices[0])) < 0;
    vec3s base = glms_vec3_mul(self->draw->surface.color, glms_vec3(instance->tint));
    for (int k = 0; k < 3; k++) {
        uint32_t index = face.vertex[k];
        vec3s normal = smooth ? gh_scaled(gh_transform_point(&turn, mesh->normals.items[index]), mirror) : flat;
        vec4s own = mesh->colors.count ? mesh->colors.items[index] : glms_vec4_one();
        vec3s light = light_at(self, vertices[k], gh_scaled(gh_unit_or_zero(normal), from_behind ? -1 : 1));
        vec3s color = glms_vec3_mul(glms_vec3_mul(base, glms_vec3(own)), light);
        color = glms_vec3_minv(gh_along(color, self->draw->surface.emission, glows_at_vertices(self)), glms_vec3_one());
        gh_mesh_add_vertex(arena, to, mesh->positions.items[index],
                           mesh->uvs.count ? mesh->uvs.items[index] : gh_vec2(0, 0), glms_vec4(color, own.w));
    }
    gh_mesh_add_fan(arena, to, 3);
}

/* By a sphere about its bounds, with room for a slight move of the view. */
static bool may_show(const lighter *self, const gh_mesh *mesh, const mat4s *transform)
{
    const gh_eye *eye = &self->frame->eye;
    gh_target target = self->frame->target;
    gh_region part = self->window;
    double radius = 0;
    for (int axis = 0; axis < 3; axis++)
        radius += glms_vec3_norm(glms_vec3(transform->col[axis])) *
                  (mesh->bounds.max.raw[axis] - mesh->bounds.min.raw[axis]) / 2;
    vec3s offset = glms_vec3_sub(gh_transform_point(transform, gh_box_centre(mesh->bounds)), eye->position);
    double depth = glms_vec3_dot(offset, eye->forward), room = 1 + 0.01 * gh_max_int(target.width, target.height);
    double left = part.x - target.width / 2.0, top = part.y - target.height / 2.0;
    return depth - radius < eye->far && depth + radius > 0 &&
           gh_reaches_wedge(glms_vec3_dot(offset, eye->right), depth, radius, (left - room) / eye->focal_length,
                            (left + part.width + room) / eye->focal_length) &&
           gh_reaches_wedge(-glms_vec3_dot(offset, eye->up), depth, radius, (top - room) / eye->focal_length,
                            (top + part.height + room) / eye->focal_length);
}

static gh_draw lit_instance(const lighter *self, size_t index, gh_instance *instance, gh_arena *arena)
{
    gh_mesh *mesh = GH_NEW(arena, gh_mesh, 1);
    gh_draw draw = *self->draw;
    draw.first_instance = index;
    draw.instance_count = 1;
    if (!mesh || !may_show(self, draw.mesh, &instance->transform))
        return draw;
    GH_EACH (face, draw.mesh->faces)
        add_face(self, instance, *face, arena, mesh);
    gh_mesh_finish(arena, mesh);
    instance->tint = glms_vec4(glms_vec3_one(), instance->tint.w);
    draw.mesh = mesh;
    draw.surface.color = glms_vec3_one();
    draw.surface.unlit = true;
    if (glows_at_vertices(self))
        draw.surface.emission = glms_vec3_zero();
    return draw;
}

bool gh_light_at_vertices(gh_frame_variant *variant)
{
    const gh_frame *frame = &variant->frame;
    gh_arena *arena = &variant->scratch;
    lighter self = {.frame = frame,
                    .window = variant->window.width
                                  ? variant->window
                                  : (gh_region){.width = frame->target.width, .height = frame->target.height},
                    .to_sun = gh_direction(frame->lighting.sun_heading, frame->lighting.sun_pitch),
                    .fixed_function = variant->per_vertex == GH_LIGHT_FIXED_FUNCTION};
    variant->lit = *frame;
    for (int kind = 0; kind < GH_PASSES; kind++) {
        const gh_pass *from = &frame->passes[kind];
        gh_pass to = {0};

        GH_EACH (instance, from->instances)
            GH_PUSH(arena, to.instances, *instance);
        for (size_t d = 0; d < from->draws.count && !arena->exhausted; d++) {
            const gh_draw *draw = self.draw = &from->draws.items[d];

            size_t first = draw->first_instance, end = first + (draw->surface.unlit ? 1 : draw->instance_count);
            for (size_t i = first; i < end; i++) {
                GH_PUSH(arena, to.draws,
                        draw->surface.unlit ? *draw : lit_instance(&self, i, &to.instances.items[i], arena));
            }
        }
        variant->lit.passes[kind] = to;
    }
    return !arena->exhausted;
}
