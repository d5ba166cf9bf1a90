/* Lights and draws from their descriptions. */
#include "ref/frame/desc/desc.h"

#include "base/float_mode.h"
#include "base/names.h"
#include "ref/frame/fields.h"

static const char *kept_name(gh_frame_builder *self, const char *name)
{
    return name ? gh_arena_text(&self->frame.arena, name, strlen(name)) : "";
}

bool gh_builder_add_shadow(gh_frame_builder *self, const gh_shadow_desc *desc, size_t *number)
{
    gh_shadow shadow = {.casters = GH_EVERY_CASTER,
                        .own = true,
                        .texel = desc->texel,
                        .depth_offset = desc->depth_offset,
                        .normal_offset = desc->normal_offset,
                        .distance = desc->distance};
    *number = desc->enabled ? gh_frame_add_shadow(&self->frame.arena, &self->frame, &shadow) : 0;
    return gh_check_fields(gh_shadow_fields, &shadow, &self->error);
}

static bool add_light(gh_frame_builder *self, const gh_light_desc *desc)
{
    gh_light light = gh_plain_light();
    light.name = kept_name(self, desc->name);
    light.position = gh_builder_vector(self, gh_vec3_at(desc->position));
    light.color = gh_scaled(gh_is_zero(desc->color, 3) ? light.color : gh_vec3_at(desc->color),
                            gh_or_default(desc->intensity, 1));
    light.range = gh_or_default(desc->range, light.range);
    light.falloff = desc->falloff < 0 ? 0 : gh_or_default(desc->falloff, light.falloff);
    light.kind = desc->kind;
    light.fade = desc->fade;
    light.attenuation = gh_vec3_at(desc->attenuation);
    light.ground_color = gh_scaled(gh_vec3_at(desc->ground_color), gh_or_default(desc->intensity, 1));
    if (desc->kind != GH_LIGHT_POINT)
        light.direction = gh_is_zero(desc->direction, 3)
                              ? gh_vec3(0, 0, -1)
                              : gh_unit_or_zero(gh_builder_vector(self, gh_vec3_at(desc->direction)));
    else if (desc->outer_angle != 0 && !gh_aim_spotlight(&light, gh_builder_vector(self, gh_vec3_at(desc->direction)),
                                                         desc->inner_angle, desc->outer_angle, &self->error))
        return false;
    if (self->frame.lights.count == GH_MOST_LIGHTS)
        return gh_fail(&self->error, "is past the limit of %d lights", GH_MOST_LIGHTS);
    if (!gh_check_fields(gh_light_fields, &light, &self->error) ||
        !gh_builder_add_shadow(self, &desc->shadow, &light.shadow))
        return false;
    GH_PUSH(&self->frame.arena, self->frame.lights, light);
    return true;
}

void gh_frame_add_light(gh_frame_builder *builder, const gh_light_desc *desc)
{
    fenv_t callers = gh_float_mode_enter();
    if (gh_builder_is_sound(builder) && !add_light(builder, desc))
        gh_builder_place_error(builder, "light", builder->frame.lights.count, desc->name);
    gh_float_mode_leave(&callers);
}

static gh_surface surface_of(const gh_material_desc *from, gh_shading usual)
{
    static const gh_material_desc zero;
    gh_surface surface = gh_plain_surface(), *to = &surface;
#define COPY_UNLESS_ZERO(type, name, ...)                   \
    if (memcmp(&from->name, &zero.name, sizeof(type)) != 0) \
        memcpy(&to->name, &from->name, sizeof(type));
    GH_MATERIAL_FIELDS(COPY_UNLESS_ZERO) /* NOLINT(bugprone-suspicious-memory-comparison) */
    if (!gh_is_zero(from->color, 4)) {
        surface.color = gh_vec3_at(from->color);
        surface.opacity = from->color[3];
    }
    surface.shading = from->shading || from->unlit ? from->shading : usual;
    surface.specular = from->specular < 0 ? 0 : surface.specular;
    if (surface.shading == GH_SHADING_PBR)
        surface.roughness = from->roughness;
    return surface;
}

bool gh_builder_transform(gh_frame_builder *self, const float given[16], mat4s *out)
{
    if (gh_is_zero(given, 16))
        return true;
    memcpy(out->raw, given, sizeof *out);
    for (int i = 0; i < 4; i++) {
        vec4s *column = &out->col[i];
        if (column->w != (float)(i == 3))
            return gh_fail(&self->error,
                           "the transform's last row is not 0, 0, 0, 1; expected the columns, one after another");
        *column = glms_vec4(gh_builder_vector(self, glms_vec3(*column)), column->w);
    }
    return true;
}

static bool make_instance(gh_frame_builder *self, const gh_draw_desc *desc, gh_instance *out)
{
    *out = gh_plain_instance();
    out->name = kept_name(self, desc->name);
    if (self->axes == GH_Y_UP)
        out->transform = (mat4s)GH_Y_UP_TO_Z_UP;
    return gh_builder_transform(self, desc->transform, &out->transform) &&
           gh_check_fields(gh_instance_fields, out, &self->error);
}

static bool add_draw(gh_frame_builder *self, const gh_draw_desc *desc)
{
    int layer = GH_LAYER_WORLD;
    if (desc->layer && !gh_name_choose(desc->layer, gh_layer_names, &layer, &self->error))
        return false;
    if (layer == GH_LAYER_FOG)
        return gh_fail(&self->error, "is in the layer fog, which has no draws");
    if (!desc->mesh)
        return gh_fail(&self->error, "has no mesh");
    self->triangles += (double)desc->mesh->faces.count;
    if (self->triangles > GH_MOST_TRIANGLES)
        return gh_fail(&self->error, "takes the frame past the limit of %d triangles", GH_MOST_TRIANGLES);
    gh_draw draw = {.layer = (gh_layer)layer,
                    .surface = surface_of(&desc->material, layer == GH_LAYER_SKY ? GH_SHADING_DEFAULT : self->shading)};
    draw.surface.unlit |= layer == GH_LAYER_SKY || draw.surface.shading == GH_SHADING_SKYBOX;
    draw.surface.casts = desc->casts_shadows ? GH_EVERY_CASTER : 0;
    gh_instance instance;
    if (!gh_check_fields(gh_draw_fields, &draw, &self->error) || !make_instance(self, desc, &instance))
        return false;
    gh_frame_place(&self->frame, draw.layer, desc->mesh, &draw.surface, instance);
    self->draws++;
    return true;
}

void gh_frame_add_draw(gh_frame_builder *builder, const gh_draw_desc *desc)
{
    fenv_t callers = gh_float_mode_enter();
    if (gh_builder_is_sound(builder) && !add_draw(builder, desc))
        gh_builder_place_error(builder, "draw", builder->draws, desc->name);
    gh_float_mode_leave(&callers);
}
