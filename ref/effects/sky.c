/* The scene's own sky objects. */
#include "ref/effects/composer.h"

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
            p[k] = gh_transform_point(transform, mesh->positions.items[face->corner[k]]);
        for (int k = 0; k < 3; k++) {
            uint32_t index = face->corner[k];
            vec3s normal =
                mesh->normals.count ? glms_mat4_mulv3(*transform, mesh->normals.items[index], 0) : glms_vec3_zero();
            if (glms_vec3_eq(normal, 0))
                normal = glms_vec3_cross(glms_vec3_sub(p[1], p[0]), glms_vec3_sub(p[2], p[0]));
            vec4s light = glms_vec4(gh_retail_sky_light(lighting, to_sun, look, glms_vec3_normalize(normal)), 1);
            gh_mesh_add_vertex(composer->arena, &lit, p[k], mesh->uvs.count ? mesh->uvs.items[index] : gh_vec2(0, 0),
                               mesh->colors.count ? glms_vec4_mul(light, mesh->colors.items[index]) : light);
        }
        gh_mesh_add_fan(composer->arena, &lit, 3);
    }
    return lit;
}

/* From the eye. */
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
    mat4s turn = glms_mat4_mul(gh_turn(GH_AXIS_Y, -pose.angle), gh_turn(GH_AXIS_Z, -pose.look.heading));
    turn.col[3] = glms_vec4(sky_origin(composer, role), 1);
    gh_instance instance = {glms_mat4_mul(turn, model->shape), glms_vec4_one(), role->name};
    for (size_t i = 0; i < model->piece_count; i++) {
        const gh_piece *piece = &scene->pieces.items[model->first_piece + i];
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
        if (scene->world.sky.rules->fixed_function)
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
