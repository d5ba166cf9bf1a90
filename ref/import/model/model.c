#include "ref/import/model/model.h"

#include "base/names.h"

#include <string.h>

bool gh_is_model_path(const char *path)
{
    return gh_name_index(gh_path_extension(path), GH_NAMES(".obj", ".gltf", ".glb")) >= 0;
}

/* NOLINTNEXTLINE(misc-no-recursion): it reads a file at most twice */
bool gh_model_read(gh_assets *assets, const char *path, const gh_model_options *options, gh_model_file *out,
                   gh_error *err)
{
    if (!gh_is_model_path(path))
        return gh_fail_in(err, path, "cannot read this kind of mesh; expected an .obj file, a .gltf or a .glb");
    *out = (gh_model_file){.path = gh_arena_text(assets->arena, path, strlen(path)),
                           .undrawn = gh_box_empty(),
                           .is_gltf = !gh_name_equal(gh_path_extension(path), ".obj")};
    bool done = out->path && (out->is_gltf ? gh_gltf_read : gh_obj_read)(assets, options, out, err);
    if (done && options->finds_origin && !assets->arena->exhausted) {
        gh_centre_far_vertices(assets->arena, out);
        gh_model_options plain = *options;
        plain.finds_origin = false;
        if (!gh_origin_suits(out))
            return gh_model_read(assets, path, &plain, out, err);
    }
    return assets->arena->exhausted ? gh_fail_memory(err) : done;
}

vec3s gh_from_linear(const gh_assets *assets, vec3s color)
{
    return assets->linear ? color : gh_vec3(gh_srgb_encode(color.x), gh_srgb_encode(color.y), gh_srgb_encode(color.z));
}
