/* Loading and drawing scenes. */
#include "tests/support/support.h"

static void release_scene(void *scene)
{
    gh_scene_free(scene);
}

static void release_shot(void *shot)
{
    gh_shot_free(shot);
}

static void release_frame(void *frame)
{
    gh_frame_free(frame);
}

gh_scene *load_file(const char *path)
{
    gh_error err;
    gh_scene *scene = gh_scene_load(path, &err);
    if (!scene)
        fail_msg("%s:%d:%d: %s", err.file, err.line, err.column, err.message);
    return keep(scene, release_scene);
}

gh_scene *load_scene(const char *json)
{
    write_json("scene.json", json);
    return load_file("scene.json");
}

const char *scene_error(const char *json)
{
    gh_error err = {0};
    write_json("scene.json", json);
    gh_scene *scene = gh_scene_load("scene.json", &err);
    gh_scene_free(scene);
    return scene ? "(accepted)" : text_of("%s:%d:%d: %s", err.file, err.line, err.column, err.message);
}

gh_shot *shot_of(const gh_scene *scene, const char *settings)
{
    gh_error err;
    gh_shot *shot = keep(gh_shot_create(scene, gh_scene_shot_name(scene, 0), &err), release_shot);
    char *rest, *words = text_of("%s", settings);
    for (char *key = strtok_r(words, "= ", &rest); key; key = strtok_r(NULL, "= ", &rest))
        if (!gh_shot_set(shot, key, replaced(strtok_r(NULL, " ", &rest), "~", " "), &err))
            fail_msg("%s: %s", key, err.message);
    return shot;
}

gh_image *draw_as(const gh_scene *scene, const char *settings, gh_pixel_format format)
{
    const gh_shot *shot = shot_of(scene, settings);
    gh_renderer *renderer = gh_renderer_create(2, NULL, NULL);
    assert_non_null(renderer);
    gh_image *image = gh_render(renderer, shot, format, NULL);
    gh_renderer_free(renderer);
    return keep_image(image);
}

gh_image *draw(const gh_scene *scene, const char *settings)
{
    return draw_as(scene, settings, GH_PIXELS_8);
}

gh_state state_of(const gh_scene *scene, const char *settings)
{
    return gh_state_of(shot_of(scene, settings), GH_NEW(test_arena(), gh_script_step, GH_MOST_SCRIPT_STEPS));
}

const gh_frame *frame_of(const gh_scene *scene, const char *settings)
{
    gh_frame *frame = keep(GH_NEW(test_arena(), gh_frame, 1), release_frame);
    assert_true(gh_compose_frame(frame, shot_of(scene, settings), NULL));
    return frame;
}

size_t count_instances(const gh_frame *frame, gh_layer layer)
{
    size_t count = 0;
    for (int pass = 0; pass < GH_PASSES; pass++)
        GH_EACH (each, frame->passes[pass].draws)
            count += each->layer == layer ? each->instance_count : 0;
    return count;
}
