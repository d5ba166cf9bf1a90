/* The scene's own sky objects. */
#include "ref/frame/builder.h"

/* Two whole repeats change nothing, mirrored or not; dropping them keeps precision however long the clock has run. */
static float scrolled(double offset, gh_wrap wrap)
{
    return (float)(wrap == GH_WRAP_CLAMP ? offset : fmod(offset, 2));
}

static gh_surface sky_surface(const gh_builder *builder, gh_surface surface, const gh_sky_object *object,
                              gh_sky_look look)
{
    double seconds = builder->state.moment.seconds;
    surface.unlit = surface.double_sided = true;
    surface.color = glms_vec3_mul(surface.color, gh_scaled(look.color, look.luminosity));
    if (look.max_brightness < 1)
        surface.ceiling = (float)(builder->frame->linear ? gh_srgb_decode(look.max_brightness) : look.max_brightness);
    if (surface.blend == GH_BLEND_OPAQUE && look.transparency > 0) {
        surface.blend = GH_BLEND_ALPHA;
        surface.opacity = 1;
    }
    surface.opacity *= (float)(1 - look.transparency);
    if (surface.texture)
        surface.uv_offset = gh_vec2(scrolled(object->scroll[0] * seconds, surface.texture->sampling.wrap_u),
                                    scrolled(object->scroll[1] * seconds, surface.texture->sampling.wrap_v));
    return surface;
}

void gh_build_sky(gh_builder *builder)
{
    const gh_scene *scene = builder->scene;
    const gh_sky *sky = &scene->world.sky;
    if (builder->state.weather.cloud >= 1)
        return; /* the overcast hides it all */
    for (size_t index = 0; index < sky->objects.count; index++) {
        gh_sky_pose pose = gh_sky_pose_at(sky, index, builder->state.moment.time);
        const gh_sky_role *role = &scene->sky_roles.items[index];
        if (role->cloud)
            pose.look.transparency = gh_mix(pose.look.transparency, 1, builder->state.weather.clearing);
        if (!pose.visible || pose.look.transparency >= 1)
            continue;
        const gh_model *model = &scene->sky_models.items[pose.look.model];
        mat4s turn = glms_mat4_mul(gh_turn(GH_AXIS_Y, -pose.angle), gh_turn(GH_AXIS_Z, -pose.look.heading));
        gh_instance instance = {glms_mat4_mul(turn, model->shape), glms_vec4_one(), role->name};
        for (size_t i = 0; i < model->piece_count; i++) {
            const gh_piece *piece = &scene->pieces.items[model->first_piece + i];
            gh_surface surface = sky_surface(builder, piece->material->surface, &sky->objects.items[index], pose.look);
            gh_add_instance(builder, GH_PASS_SKY, GH_LAYER_SKY, piece->mesh, &surface, instance);
        }
    }
}
