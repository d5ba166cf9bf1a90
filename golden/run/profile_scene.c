/* Loads a scene with the shading that a profile chooses. */
#include "golden/verify/profile.h"
#include "ref/scene/scene.h"

#include <goldenhour/golden.h>

gh_scene *gh_scene_load_for_profile(const char *path, const char *profile, gh_error *err)
{
    gh_arena arena = {0};
    gh_profile opened = {0};
    bool known = !profile || gh_profile_open(&arena, profile, &opened, err);
    gh_arena_free(&arena);
    return known ? gh_scene_load_shaded(path, gh_profile_shading(&opened), err) : NULL;
}
