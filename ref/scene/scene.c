/* Loading and freeing a scene, and its public accessors. */
#include "ref/scene/loader.h"

#include "base/float_mode.h"

#include <stdlib.h>

gh_scene *gh_scene_load(const char *path, gh_error *err)
{
    return gh_scene_load_shaded(path, GH_SHADING_DEFAULT, err);
}

gh_scene *gh_scene_load_shaded(const char *path, gh_shading shading, gh_error *err)
{
    gh_error unwanted;
    err = err ? err : &unwanted;
    fenv_t callers = gh_float_mode_enter();
    gh_scene *scene = calloc(1, sizeof *scene);
    bool done = scene ? gh_read_scene(scene, path, shading, err) : gh_fail_memory(err);
    gh_float_mode_leave(&callers);
    if (done)
        return scene;
    gh_scene_free(scene);
    return NULL;
}

void gh_scene_free(gh_scene *scene)
{
    if (!scene)
        return;
    if (scene->cache)
        gh_cache_free(&scene->cache->entries);
    gh_arena_free(&scene->arena);
    free(scene);
}

const char *gh_scene_warning(const gh_scene *scene, size_t index)
{
    return index < scene->warnings.count ? scene->warnings.items[index] : NULL;
}

const char *const *gh_scene_files(const gh_scene *scene)
{
    return scene->files;
}

const gh_world *gh_scene_world(const gh_scene *scene)
{
    return &scene->world;
}

size_t gh_scene_shot_count(const gh_scene *scene)
{
    return scene->shots.count;
}

const char *gh_scene_shot_name(const gh_scene *scene, size_t index)
{
    return index < scene->shots.count ? scene->shots.items[index].name : NULL;
}
