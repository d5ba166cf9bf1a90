/* The scene's own sky objects. */
#include "ref/effects/composer.h"

#include "ref/effects/moon.h"
#include "ref/world/discs.h"

static gh_surface sky_surface(const gh_composer *composer, gh_surface surface, const gh_sky_object *object,
                              gh_sky_look look)
{
    double cap = look.amount[GH_MAX_BRIGHTNESS];
    bool self_lit = !composer->scene->world.sky.rules->fixed_function;
    surface.unlit = surface.double_sided = true;
    surface.color = glms_vec3_mul(surface.color, gh_scaled(look.color, self_lit ? look.amount[GH_LUMINOSITY] : 1));
    if (self_lit && cap < 1)
        surface.ceiling = (float)(composer->frame->linear ? gh_srgb_decode(cap) : cap);
    if (surface.blend == GH_BLEND_OPAQUE && look.amount[GH_TRANSPARENCY] > 0) {
        surface.blend = GH_BLEND_ALPHA;
        surface.opacity = 1;
    }
    surface.opacity *= (float)(1 - look.amount[GH_TRANSPARENCY]);
    gh_scroll(composer, &surface, object->scroll);
    return surface;
}

/* A copy of the mesh in its place, with the light in its vertex colours. */
static gh_mesh lit_at_vertices(gh_composer *composer, const gh_mesh *mesh, const mat4s *transform,
                               const gh_sky_look *look)
{
    const gh_lighting *lighting = &composer->state.lighting;
    vec3s to_sun = gh_direction(lighting->sun_heading, lighting->sun_pitch);
    gh_mesh lit = {0};
    GH_EACH (face, mesh->faces) {
        vec3s p[3];
        for (int k = 0; k < 3; k++)
            p[k] = gh_transform_point(transform, mesh->positions.items[face->vertex[k]]);
        for (int k = 0; k < 3; k++) {
            uint32_t index = face->vertex[k];
            vec3s normal =
                mesh->normals.count ? glms_mat4_mulv3(*transform, mesh->normals.items[index], 0) : glms_vec3_zero();
            if (glms_vec3_eq(normal, 0))
                normal = gh_face_normal(p[0], p[1], p[2]);
            vec4s light = glms_vec4(gh_retail_sky_light(lighting, to_sun, look, glms_vec3_normalize(normal)), 1);
            gh_mesh_add_vertex(composer->arena, &lit, p[k], mesh->uvs.count ? mesh->uvs.items[index] : gh_vec2(0, 0),
                               mesh->colors.count ? glms_vec4_mul(light, mesh->colors.items[index]) : light);
        }
        gh_mesh_add_fan(composer->arena, &lit, 3);
    }
    return lit;
}

/* The point that a sky object stands around, from the eye. */
static vec3s sky_origin(const gh_composer *composer, const gh_sky_role *role)
{
    double block = composer->scene->world.sky.rules->block_size;
    vec3s eye = composer->frame->eye.position;
    if (role->keeps_height)
        return gh_vec3(0, 0, -eye.z);
    if (block == 0 || role->follows_viewer)
        return glms_vec3_zero();
    return gh_vec3(block * floor(eye.x / block) - eye.x, block * floor(eye.y / block) - eye.y, -eye.z);
}

/* A waxing moon is lit from its right and a little below, as after a northern sunset. */
static gh_mesh in_phase(gh_composer *composer, const gh_mesh *card, const mat4s *transform, const gh_sky_object *object)
{
    const gh_state *state = &composer->state;
    gh_moon moon = {.disc = composer->scene->sky_roles.items[object->role].disc};
    if (!gh_moon_from_card(card, transform, &moon))
        return (gh_mesh){0};
    vec3s ahead = gh_unit_or_zero(moon.centre), level = gh_unit_or_zero(glms_vec3_cross(ahead, gh_vec3(0, 0, 1)));
    /* The card's own axes take over towards the zenith, where no side is its right. */
    vec3s right = gh_unit_or_zero(gh_along(gh_scaled(level, 1 - ahead.z * ahead.z), gh_unit_or_zero(moon.right), 0.1));
    double angle = gh_phase_angle(object->phases, state->clock.day + state->clock.time);
    vec3s aside =
        gh_along(gh_scaled(right, -0.92 * gh_sin(angle)), glms_vec3_cross(right, ahead), -0.39 * fabs(gh_sin(angle)));
    moon.to_sun = gh_along(aside, ahead, -gh_cos(angle));
    /* By night the dark side hides the stars, and has the sky's own tint. By day it does not show. */
    moon.unlit =
        glms_vec4(gh_working_color(gh_vec3(0.17, 0.2, 0.35), composer->frame->linear), (float)(0.8 * state->darkness));
    return gh_moon_mesh(composer->arena, &moon);
}

/* A group that is giving way keeps its opaque objects whole, for the next to be laid over. */
static void add_object(gh_composer *composer, const gh_day_group *group, size_t index, double presence, bool giving_way)
{
    const gh_scene *scene = composer->scene;
    const gh_sky_object *object = &group->objects.items[index];
    const gh_sky_role *role = &scene->sky_roles.items[object->role];
    gh_sky_pose pose = scene->world.sky.rules->pose(group, index, composer->state.sky_time);
    if (!pose.visible || (role->hides_in_fog && composer->state.fog_override > 0) ||
        (role->weather && composer->state.moment.viewer.no_weather))
        return;
    const gh_model *model = &scene->sky_models.items[pose.look.model];
    mat4s turn = gh_sky_turn(&pose);
    turn.col[3] = glms_vec4(sky_origin(composer, role), 1);
    gh_instance instance = {glms_mat4_mul(turn, model->shape), glms_vec4_one(), role->name};
    GH_EACH_PIECE (piece, scene, *model) {
        gh_sky_look look = pose.look;
        if (piece->material->luminosity > 0)
            look.amount[GH_LUMINOSITY] = piece->material->luminosity;
        double *transparency = &look.amount[GH_TRANSPARENCY];
        bool backdrop = giving_way && piece->material->surface.blend == GH_BLEND_OPAQUE;
        double kept = (backdrop ? 1 : presence) * (role->cloud ? 1 - composer->state.weather.clearing : 1);
        *transparency = gh_mix(*transparency, 1, 1 - kept);
        if (*transparency >= 1)
            continue;
        gh_surface surface = sky_surface(composer, piece->material->surface, object, look);
        if (object->phases.period > 0) {
            surface.blend = surface.blend == GH_BLEND_OPAQUE ? GH_BLEND_ALPHA : surface.blend;
            gh_add_mesh(composer, GH_PASS_SKY, GH_LAYER_SKY,
                        in_phase(composer, piece->mesh, &instance.transform, object), &surface, role->name);
        } else if (scene->world.sky.rules->fixed_function)
            gh_add_mesh(composer, GH_PASS_SKY, GH_LAYER_SKY,
                        lit_at_vertices(composer, piece->mesh, &instance.transform, &look), &surface, role->name);
        else
            gh_add_instance(composer, GH_PASS_SKY, GH_LAYER_SKY, piece->mesh, &surface, instance);
    }
}

void gh_build_sky(gh_composer *composer)
{
    const gh_state *state = &composer->state;
    const gh_day_group *groups = composer->scene->world.sky.groups.items;
    if (state->weather.cloud >= 1 || composer->scene->skybox.map)
        return; /* the overcast hides it all, and a skybox takes its place */
    for (size_t i = 0; state->group_weight < 1 && i < groups[state->previous_group].objects.count; i++)
        add_object(composer, &groups[state->previous_group], i, 1 - state->group_weight, true);
    for (size_t i = 0; i < groups[state->group].objects.count; i++)
        add_object(composer, &groups[state->group], i, state->group_weight, false);
}
