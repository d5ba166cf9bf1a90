/* The order in which a frame's layers go together. */
#include "base/cpu.h"
#include "ref/effects/accumulation/shot_accumulation.h"
#include "ref/effects/weather/hooks.h"
#include "ref/shade/sky_reflections.h"

static gh_eye eye_of(const gh_camera *camera, gh_target target)
{
    bool too_narrow = camera->aspect > 0 && (double)target.width / target.height < camera->aspect;
    double height = too_narrow ? target.width / camera->aspect : target.height;
    gh_eye eye = {.position = camera->position,
                  .focal_length = gh_focal_length(height, camera->fov),
                  .near = camera->near,
                  .far = camera->far};
    gh_aim_eye(&eye, glms_vec3_sub(camera->look_at, camera->position), gh_vec3(0, 0, 1));
    return eye;
}

static void add_placed_light(gh_composer *composer, gh_light light)
{
    double share = light.night_only ? composer->state.night_lights : 1;
    light.color = gh_scaled(light.color, share);
    light.ground_color = gh_scaled(light.ground_color, share);
    if (glms_vec3_max(glms_vec3_add(light.color, light.ground_color)) > 0)
        GH_PUSH(composer->arena, composer->frame->lights, light);
}

static void add_placed_lights(gh_composer *composer)
{
    GH_EACH (light, composer->scene->lights)
        add_placed_light(composer, *light);
    GH_EACH (list, composer->scene->stage_lists)
        for (size_t i = 0; i < list->lights.count && gh_list_applies(list, &composer->state); i++)
            add_placed_light(composer, list->lights.items[i]);
}

/* Every light that casts a shadow is added here, since its maps are aimed at the opaque draws. */
static void add_stage(gh_composer *composer)
{
    gh_build_opaque_objects(composer);
    gh_build_lying_snow(composer);
    gh_build_rig_lights(composer);
    gh_build_lightning_lights(composer);
    if (composer->state.night_lights <= 0)
        return;
    gh_build_actor_lights(composer);
    gh_build_spotlights(composer);
}

static void add_light_on_ground(gh_composer *composer)
{
    static gh_step *const steps[] = {gh_build_lamp_pools, gh_build_window_spills, gh_build_beams};
    if (composer->state.night_lights > 0)
        gh_build_together(composer, steps, GH_COUNT(steps));
}

static void add_light_in_air(gh_composer *composer)
{
    static gh_step *const steps[] = {gh_build_window_panes, gh_build_lamp_halos, gh_build_vehicle_lamps};
    if (composer->state.night_lights > 0)
        gh_build_together(composer, steps, GH_COUNT(steps));
}

static void add_layers(gh_composer *composer)
{
    static gh_step *const scenery[] = {
        add_placed_lights,
        gh_build_skylight,
        gh_build_sky_bands,
        gh_build_physical_sky,
        gh_build_sky,
        gh_build_overcast,
        gh_build_haze,
        gh_build_bolt,
        add_stage,
        gh_build_blob_shadows,
        add_light_on_ground, /* under whatever is blended */
        gh_build_blended_objects,
        add_light_in_air,
    };
    static gh_step *const weather[] = {gh_mark_surfaces, gh_build_particles};
    gh_build_together(composer, scenery, GH_COUNT(scenery));
    gh_expose_surfaces(composer);
    gh_finish_air_lights(composer);
    gh_build_together(composer, weather, GH_COUNT(weather));
    gh_build_air(composer);
}

/* A scene builds its BVH at the first shot that needs one, which a dry day does not. */
static bool needs_bvh(const gh_composer *composer)
{
    const gh_scene *scene = composer->scene;
    bool has_night_lights = scene->lamps.count || scene->vehicles.count || scene->windows.count;
    return composer->effects & (GH_ACCUMULATING | GH_EFFECT_VOLUMETRIC_FOG) || scene->footprints.count ||
           (has_night_lights && composer->state.night_lights > 0);
}

/* NULL when out of memory. */
static const gh_mesh *make_quad(gh_arena *arena)
{
    gh_mesh *quad = GH_NEW(arena, gh_mesh, 1);
    if (!quad)
        return NULL;
    gh_mesh_add_quad(arena, quad, glms_vec3_zero(), gh_vec3(1, 0, 0), gh_vec3(0, 1, 0), glms_vec4_one());
    quad->colors.count = 0;
    return gh_mesh_finish(arena, quad) ? quad : NULL;
}

/* False when out of memory. */
static bool compose(gh_composer *composer)
{
    composer->quad = make_quad(composer->arena);
    if (!composer->quad)
        return false;
    if (needs_bvh(composer)) {
        composer->bvh = gh_scene_bvh(composer->scene);
        if (!composer->bvh)
            return false;
    }
    gh_accumulation spare = {0};
    bool begun = gh_begin_weather(composer, &spare);
    if (begun)
        add_layers(composer);
    gh_arena_free(&spare.arena);
    return begun && !composer->arena->exhausted;
}

bool gh_compose_frame(gh_frame *frame, const gh_shot *shot, gh_error *err)
{
    int widest;
    gh_simd_choose(NULL, &widest, NULL);
    return gh_compose_frame_with(NULL, widest, frame, shot, err);
}

bool gh_compose_frame_with(gh_pool *pool, int simd, gh_frame *frame, const gh_shot *shot, gh_error *err)
{
    gh_script_step steps[GH_MOST_SCRIPT_STEPS];
    gh_camera camera = gh_camera_of(shot);
    const gh_scene *scene = shot->scene;
    gh_composer composer = {.frame = frame,
                            .arena = &frame->arena,
                            .scene = scene,
                            .shot = shot,
                            .state = gh_state_of(shot, steps),
                            .pool = pool,
                            .simd = simd};
    composer.effects = gh_effects_in_force(shot, &composer.state);
    composer.shadows = gh_shadows_in_force(&composer);
    *frame = (gh_frame){.files = scene->files,
                        .target = shot->target,
                        .linear = scene->world.linear,
                        .tone_map = scene->tone_map,
                        .eye = eye_of(&camera, shot->target),
                        .lighting = composer.state.lighting,
                        .flash = (float)composer.state.flash,
                        .background = scene->world.sky.rules->fixed_function ? glms_vec3_zero()
                                                                             : composer.state.lighting.fog.color,
                        .environment = scene->environment,
                        .skybox = shot->without >> GH_LAYER_SKY & 1 ? (gh_placed_map){0} : scene->skybox,
                        .sky_far = scene->world.sky.rules->far,
                        .sky_fogged = composer.state.fog_override > 0};
    if (!isnan(composer.state.rig_light.white))
        frame->tone_map.white = (float)composer.state.rig_light.white;
    if (gh_shows(&composer, GH_LAYER_FOG))
        frame->height_fog = composer.state.rig_light.height_fog;
    else
        frame->lighting.fog.mode = GH_FOG_NONE;

    if (!compose(&composer))
        return gh_fail_memory(err);
    gh_frame_show_skybox(frame);
    if (scene->reflects_sky && !gh_reflect_sky(frame, simd, err))
        return false;
    return !frame->arena.exhausted || gh_fail_memory(err);
}
