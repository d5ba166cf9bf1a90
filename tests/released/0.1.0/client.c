/* A program written for this release. It calls every function, and reads the last member of every struct. */
#include <goldenhour/goldenhour.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#define EXPECT(condition) ((condition) ? (void)0 : give_up(__LINE__, #condition))

static _Noreturn void give_up(int line, const char *condition)
{
    fprintf(stderr, "client.c:%d: expected %s\n", line, condition);
    exit(1);
}

static bool is(const char *text, const char *expected)
{
    return text && strcmp(text, expected) == 0;
}

static bool has(char *owned, const char *part)
{
    bool found = owned && strstr(owned, part);
    free(owned);
    return found;
}

static double number(gh_fields *owned, const char *name)
{
    EXPECT(owned && gh_fields_at(owned, 0) && gh_fields_find(owned, name));
    double found = gh_fields_find(owned, name)->number;
    gh_fields_free(owned);
    return found;
}

static double read_clock(void *user)
{
    return *(double *)user;
}

static void use_errors(void)
{
    struct {
        gh_error err;
        int after;
    } held = {.after = 7};
    EXPECT(!gh_scene_load("client.c", &held.err) && held.after == 7);
    EXPECT(held.err.code == GH_ERROR_INPUT && is(held.err.file, "client.c") && held.err.line == 2 && *held.err.message);
    EXPECT(!gh_import_dat("none.dat", "dereth", NULL, NULL, &held.err) && held.err.code == GH_ERROR_SYSTEM);
    EXPECT(*gh_version() && gh_arithmetic_revision() >= GH_ARITHMETIC_REVISION);
}

static void use_images(void)
{
    gh_pixel_format format;
    EXPECT(gh_image_format_for("a.hdr", &format, NULL) && format == GH_PIXELS_FLOAT);
    gh_image *made = gh_image_create(3, 2, GH_PIXELS_16, NULL);
    EXPECT(made && gh_image_set_text(made, "API", "none", NULL));
    ((uint16_t *)gh_image_pixels(made))[23] = 40000;
    EXPECT(gh_image_save(made, "made.png", NULL));
    gh_image *read = gh_image_load("made.png", NULL);
    EXPECT(read && gh_image_width(read) == 3 && gh_image_height(read) == 2 && gh_image_format(read) == GH_PIXELS_16);
    EXPECT(((uint16_t *)gh_image_pixels(read))[23] == 40000 && is(gh_image_text(read, "API"), "none"));
    gh_animation *animation = gh_animation_create(24, NULL);
    EXPECT(animation && gh_animation_add(animation, read, NULL) && gh_animation_save(animation, "moving.png", NULL));
    gh_animation_free(animation);
    gh_image_free(read);
    gh_image_free(made);
}

static void use_the_world(void)
{
    double now = 0;
    gh_world *world = gh_world_create(NULL);
    EXPECT(world && gh_world_set_figure(world, "zero_year", 20, NULL));
    EXPECT(number(gh_world_dates(world, "0", NULL, NULL), "year") == 20);
    gh_environment *running = gh_environment_create(world, read_clock, &now, NULL);
    EXPECT(running && gh_environment_synchronize(running, 5000, NULL));
    now = 10;
    EXPECT(number(gh_environment_snapshot(running, NULL), "ticks") == 5010);
    EXPECT(gh_environment_refresh_day_group(running) && !gh_environment_refresh_day_group(running));
    EXPECT(!gh_environment_apply_code(running, 1) &&
           number(gh_environment_snapshot(running, NULL), "override.code") == 1);
    gh_environment_reset(running);
    EXPECT(gh_environment_set(running, "time", "12:00", NULL) && !gh_environment_next_turn(running, NULL));
    EXPECT(gh_environment_sight(running, (const float[3]){0}, NULL, 0) == 1);
    gh_environment_free(running);
    gh_world_free(world);
}

static bool on_event(gh_transit *transit, gh_transit_event event, gh_reveal reveal, void *user)
{
    EXPECT(transit && reveal.generation);
    if (event == GH_EVENT_BEGIN)
        *(double *)user = reveal.cell;
    return true;
}

static void use_transit(void)
{
    double cell = 0;
    gh_transit *transit = gh_transit_create(NULL, on_event, read_clock, &cell, NULL);
    EXPECT(transit && gh_transit_login(transit, 3) && cell == 3);
    gh_reveal reveal = gh_transit_current_reveal(transit);
    EXPECT(gh_transit_ready(transit, reveal, GH_READY_ALL) && gh_transit_materialized(transit, reveal));
    EXPECT(gh_transit_visible(transit, reveal) && gh_transit_complete(transit, reveal) && !gh_transit_update(transit));
    EXPECT(gh_transit_notice(transit, 1) && gh_transit_destination(transit, 1, 4) && cell == 4);
    EXPECT(gh_transit_current_phase(transit) == GH_TRANSIT_LOADING);
    gh_transit_reset(transit);
    gh_transit_free(transit);
}

/* The figures are those of scenes/stage.json. */
static void use_a_frame(const gh_frame *frame)
{
    const gh_frame_info *info = gh_frame_describe(frame);
    EXPECT(info->width == 96 && info->height == 54 && info->curve == GH_TONE_FILMIC && info->eye[2] == 2.5f);
    const gh_shadow_info *shadow = gh_frame_shadow_at(frame, info->sun_shadow);
    EXPECT(shadow && !shadow->perspective && shadow->map_count);
    const gh_shadow_map_info *map = gh_frame_shadow_map_at(frame, shadow->first_map);
    EXPECT(map->width <= 256 && map->width && map->far_plane > map->near_plane);
    const gh_light_info *lantern = gh_frame_light_at(frame, 0);
    EXPECT(lantern->position[1] == 6 && gh_frame_shadow_at(frame, lantern->shadow)->perspective);
    const gh_pass_info *pass = gh_frame_pass_at(frame, 1);
    EXPECT(is(pass->name, "opaque") && pass->far_plane == 500 && pass->draw_count);
    const gh_draw_info *draw = gh_frame_draw_at(frame, pass->first_draw + pass->draw_count - 1);
    EXPECT(is(draw->layer, "world") && draw->cutoff == 0.5f && draw->blend == GH_BLEND_OPAQUE && !draw->weathering[3]);
    const gh_instance_info *instance = gh_frame_instance_at(frame, draw->first_instance);
    EXPECT(instance->transform[12] == 2 && instance->tint[3] == 1);
    const gh_mesh_info *mesh = gh_frame_mesh_at(frame, draw->mesh);
    EXPECT(mesh->triangle_count == 2 && mesh->indices[5] == 3 && mesh->max[1] == 1);
    const gh_texture_info *texture = gh_frame_texture_at(frame, draw->texture);
    EXPECT(texture->filter == GH_FILTER_NEAREST && texture->wrap_u == GH_WRAP_MIRROR && texture->srgb);
    gh_image *texels = gh_frame_texture_image(frame, draw->texture, 0, GH_PIXELS_8, NULL);
    EXPECT(texels && *(uint8_t *)gh_image_pixels(texels) == 120);
    gh_image_free(texels);

    /* A later release must not ask more of a back end for the same scene. */
    const char *const known[] = {"linear_light", "point_lights", "cutoff", "height_fog",
                                 "stage_lights", "shadows",      NULL};
    EXPECT(gh_frame_feature(frame, 0) && gh_frame_require(frame, known, NULL) &&
           !gh_frame_require(frame, known + 1, NULL));
    EXPECT(!gh_frame_weathering(frame));
}

static void on_result(const gh_result *result, void *user)
{
    EXPECT(result->verdict == GH_VERDICT_PASS && strstr(result->json, result->status));
    ++*(int *)user;
}

static void use_runs(const gh_shot *shot, const gh_frame *frame, const gh_image *image, const gh_image *again)
{
    int results = 0;
    const char *scene = "scenes/stage.json", *report = "report";
    gh_run *run = gh_run_create(on_result, NULL, &results, NULL);
    EXPECT(run && gh_run_set(run, "golden", "mine", NULL) && gh_run_set(run, "report", report, NULL));
    EXPECT(gh_run_compare(run, "same", image, again, NULL) && gh_run_diff(run, "mask.png", "mask.png", NULL));
    EXPECT(gh_run_judge(run, "shot", shot, image, NULL) && gh_run_judge_frame(run, "frame", frame, image, NULL));
    EXPECT(gh_run_approve(run, &scene, 1, NULL) && gh_run_check(run, &scene, 1, NULL));
    EXPECT(gh_run_finish(run, NULL) && results == 10 && has(gh_run_json(run, NULL), "\"pass\": true"));
    gh_run_free(run);

    run = gh_run_create(NULL, NULL, NULL, NULL);
    EXPECT(run && gh_run_merge(run, &report, 1, NULL) && gh_run_check_state(run, shot, "results/states.csv", NULL));
    EXPECT(gh_run_finish(run, NULL) && gh_run_verdict(run) == GH_VERDICT_FAIL &&
           strstr(gh_run_summary(run), "1 failed"));
    gh_run_free(run);
}

static void use_a_shot(gh_renderer *renderer)
{
    gh_scene *scene = gh_scene_load("scenes/stage.json", NULL);
    EXPECT(scene && !gh_scene_warning(scene, 0) && has(gh_scene_info_json(scene, NULL), "\"triangles\""));
    EXPECT(gh_scene_shot_count(scene) == 3 && is(gh_scene_shot_name(scene, 0), "pass"));
    gh_shot *shot = gh_shot_create(scene, "pass", NULL);
    gh_frame *frame = shot ? gh_frame_create(shot, NULL) : NULL;
    EXPECT(frame && gh_frame_export(frame, "exported", GH_EXPORT_DEPTH | GH_EXPORT_IDS, renderer, NULL));
    use_a_frame(frame);
    gh_frame *loaded = gh_is_export("exported") ? gh_frame_load("exported", NULL) : NULL;
    gh_image *image = gh_render(renderer, shot, GH_PIXELS_8, NULL);
    gh_image *again = loaded ? gh_render_frame(renderer, loaded, GH_PIXELS_8, NULL) : NULL;
    EXPECT(image && again);
    use_runs(shot, frame, image, again);
    gh_image_free(again);
    gh_image_free(image);
    gh_frame_free(loaded);
    gh_frame_free(frame);
    gh_shot_free(shot);
    gh_scene_free(scene);
}

static void use_passing_time(void)
{
    double now = 0;
    gh_scene *scene = gh_scene_load("scenes/yard.json", NULL);
    gh_shot *shot = scene ? gh_shot_create(scene, "wet", NULL) : NULL;
    EXPECT(shot && gh_shot_set(shot, "size", "16x9", NULL) && gh_shot_advance(shot, 0.25, 0, NULL));
    EXPECT(gh_shot_carry(shot, NULL, NULL) && number(gh_shot_state(shot, NULL), "seconds") == 1.75);
    gh_frame *frame = gh_frame_create(shot, NULL);
    EXPECT(frame && gh_frame_weathering(frame) && gh_frame_texture_at(frame, gh_frame_weathering(frame)->texture));
    gh_frame_free(frame);

    gh_environment *running = gh_environment_create(gh_scene_world(scene), read_clock, &now, NULL);
    EXPECT(running && gh_environment_set(running, "time", "06:00", NULL) && gh_shot_follow(shot, running, NULL));
    gh_fields *state = gh_shot_state(shot, NULL);
    unsigned char block[GH_LIGHTING_BLOCK_SIZE];
    float fog_end;
    EXPECT(state && is(gh_fields_find(state, "clock")->text, "minutes"));
    gh_lighting_block(state, block);
    memcpy(&fog_end, block + 60, sizeof fog_end);
    EXPECT(fog_end == (float)number(state, "fog.end") && number(gh_shot_state(shot, NULL), "time") == 0.25);
    gh_environment_free(running);
    gh_shot_free(shot);
    gh_scene_free(scene);
}

static void on_progress(size_t done, size_t total, const char *name, void *user)
{
    *(bool *)user = done < total && *name;
}

static void use_a_gallery(gh_renderer *renderer)
{
    bool told = false;
    const char *scene = "scenes/street.json";
    gh_gallery *gallery = gh_gallery_create(on_progress, &told, NULL);
    EXPECT(gallery && gh_gallery_set(gallery, "size", "16x9", NULL) && gh_gallery_set(gallery, "step", "720", NULL));
    EXPECT(gh_gallery_set(gallery, "weathers", "fog", NULL));
    EXPECT(gh_gallery_write(gallery, renderer, &scene, 1, "gallery", NULL) && told);
    gh_gallery_free(gallery);
}

int main(void)
{
    gh_renderer *renderer = gh_renderer_create(2, "scalar", NULL);
    EXPECT(renderer && gh_renderer_threads(renderer) == 2 && is(gh_renderer_simd(renderer), "scalar"));
    use_errors();
    use_images();
    use_the_world();
    use_transit();
    use_a_shot(renderer);
    use_passing_time();
    use_a_gallery(renderer);
    gh_renderer_free(renderer);
    return 0;
}
