/* The order in which a frame's layers go together. */
#include "base/cpu.h"
#include "ref/effects/weather/hooks.h"

/* Not glms_vec3_normalize: newer releases of cglm make a very short vector zero. */
static vec3s unit(vec3s v)
{
    return glms_vec3_divs(v, glms_vec3_norm(v));
}

static gh_eye eye_of(const gh_camera *camera, gh_target target)
{
    bool too_narrow = camera->aspect > 0 && (double)target.width / target.height < camera->aspect;
    double height = too_narrow ? target.width / camera->aspect : target.height;
    gh_eye eye = {.position = camera->position,
                  .forward = unit(glms_vec3_sub(camera->look_at, camera->position)),
                  .focal_length = height / 2 * gh_cos(camera->fov / 2) / gh_sin(camera->fov / 2),
                  .near = camera->near,
                  .far = camera->far};
    /* Straight up or down, east is to the right. */
    vec3s right = glms_vec3_cross(eye.forward, gh_vec3(0, 0, 1));
    eye.right = glms_vec3_norm(right) > 1e-12f ? unit(right) : gh_vec3(1, 0, 0);
    eye.up = glms_vec3_cross(eye.right, eye.forward);
    return eye;
}

static void add_placed_light(gh_builder *builder, gh_light light)
{
    if (light.night_only)
        light.color = gh_scaled(light.color, builder->state.night_lights);
    if (glms_vec3_max(light.color) > 0)
        GH_PUSH(builder->arena, builder->frame->lights, light);
}

static void add_placed_lights(gh_builder *builder)
{
    GH_EACH (light, builder->scene->lights)
        add_placed_light(builder, *light);
    GH_EACH (list, builder->scene->stage_lists)
        for (size_t i = 0; i < list->lights.count && gh_list_applies(list, &builder->state); i++)
            add_placed_light(builder, list->lights.items[i]);
}

/* Shadows are aimed at the opaque draws. */
static void add_stage(gh_builder *builder)
{
    gh_build_opaque_objects(builder);
    gh_build_lying_snow(builder);
    gh_build_rig_lights(builder);
}

static void add_light_on_ground(gh_builder *builder)
{
    static gh_step *const steps[] = {gh_build_lamp_pools, gh_build_window_spills, gh_build_beams};
    if (builder->state.night_lights > 0)
        gh_build_together(builder, steps, GH_COUNT(steps));
}

static void add_light_in_air(gh_builder *builder)
{
    static gh_step *const steps[] = {gh_build_window_panes, gh_build_lamp_halos, gh_build_actor_lights,
                                     gh_build_vehicle_lamps};
    if (builder->state.night_lights > 0)
        gh_build_together(builder, steps, GH_COUNT(steps));
}

static void add_layers(gh_builder *builder)
{
    static gh_step *const scenery[] = {
        add_placed_lights,        gh_build_sky_bands,  gh_build_sky, gh_build_overcast, gh_build_lightning, add_stage,
        gh_build_blob_shadows,    add_light_on_ground, /* under whatever is blended */
        gh_build_blended_objects, add_light_in_air,
    };
    static gh_step *const weather[] = {gh_mark_surfaces, gh_build_particles};
    gh_build_together(builder, scenery, GH_COUNT(scenery));
    gh_expose_surfaces(builder);
    gh_finish_air_lights(builder);
    gh_build_together(builder, weather, GH_COUNT(weather));
    gh_build_air(builder);
}

bool gh_frame_build(gh_frame *frame, const gh_shot *shot, gh_error *err)
{
    int widest;
    gh_simd_choose(NULL, &widest, NULL);
    return gh_frame_build_with(NULL, widest, frame, shot, err);
}

bool gh_frame_build_with(gh_pool *pool, int simd, gh_frame *frame, const gh_shot *shot, gh_error *err)
{
    gh_script_step steps[GH_MOST_SCRIPT_STEPS];
    gh_camera camera = gh_camera_of(shot);
    const gh_scene *scene = shot->scene;
    gh_builder builder = {.frame = frame,
                          .arena = &frame->arena,
                          .scene = scene,
                          .shot = shot,
                          .state = gh_state_of(shot, steps),
                          .pool = pool,
                          .simd = simd};
    builder.shadows = gh_shadows_in_force(&builder);
    *frame = (gh_frame){.files = scene->files,
                        .target = shot->target,
                        .linear = scene->world.linear,
                        .tone_map = scene->tone_map,
                        .eye = eye_of(&camera, shot->target),
                        .lighting = builder.state.lighting,
                        .flash = (float)builder.state.flash,
                        .background = scene->world.sky.rules->fixed_function ? glms_vec3_zero()
                                                                             : builder.state.lighting.fog.color,
                        .sky_far = scene->world.sky.rules->far,
                        .sky_fogged = builder.state.fog_override > 0};
    if (!isnan(builder.state.rig_light.white))
        frame->tone_map.white = (float)builder.state.rig_light.white;
    if (gh_shows(&builder, GH_LAYER_FOG))
        frame->height_fog = builder.state.rig_light.height_fog;
    else
        frame->lighting.fog.mode = GH_FOG_NONE;

    gh_mesh *quad = GH_NEW(&frame->arena, gh_mesh, 1);
    if (!quad)
        return gh_fail_memory(err);
    gh_mesh_add_quad(&frame->arena, quad, glms_vec3_zero(), gh_vec3(1, 0, 0), gh_vec3(0, 1, 0), glms_vec4_one());
    quad->colors.count = 0;
    builder.quad = quad;
    gh_accumulation spare = {0};
    gh_begin_weather(&builder, &spare);
    if (gh_mesh_finish(&frame->arena, quad))
        add_layers(&builder);
    gh_arena_free(&spare.arena);
    return !frame->arena.exhausted || gh_fail_memory(err);
}

const char *const *gh_frame_files(const gh_frame *frame)
{
    static const char *const none[] = {NULL};
    return frame->files ? frame->files : none;
}

void gh_frame_free(gh_frame *frame)
{
    if (!frame)
        return;
    if (frame->shadows)
        gh_arena_free(&frame->shadows->arena);
    frame->shadows = NULL;
    /* A published frame lives in its own arena. */
    gh_arena arena = frame->arena;
    frame->arena = (gh_arena){0};
    gh_arena_free(&arena);
}
