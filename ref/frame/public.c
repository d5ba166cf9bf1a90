/* The functions of goldenhour/frame.h that read a frame's description. */
#include "ref/frame/description.h"

#include "base/cpu.h"
#include "base/float_mode.h"

#define ITEM_AT(list, index) ((index) < (list).count ? &(list).items[index] : NULL)

const char *gh_frame_feature(const gh_frame *frame, size_t index)
{
    return index < frame->description->features.count ? frame->description->features.items[index] : NULL;
}

const gh_frame_info *gh_frame_describe(const gh_frame *frame)
{
    return &frame->description->info;
}

const gh_weathering_info *gh_frame_weathering(const gh_frame *frame)
{
    return frame->weathering ? &frame->description->weathering : NULL;
}

const gh_cube_info *gh_frame_cube(const gh_frame *frame, gh_cube_use use)
{
    return (unsigned)use <= GH_CUBE_SKYBOX && frame->description->cubes[use].size ? &frame->description->cubes[use]
                                                                                  : NULL;
}

gh_image *gh_frame_cube_image(const gh_frame *frame, gh_cube_use use, int level, gh_error *err)
{
    const gh_cube_info *info = gh_frame_cube(frame, use);
    if (!info || level < 0 || level >= info->level_count) {
        gh_fail(err, "the frame has no such cube with a level %d", level);
        return NULL;
    }
    const gh_placed_map *placed = use == GH_CUBE_SKYBOX ? &frame->skybox : &frame->environment;
    int widest;
    gh_simd_choose(NULL, &widest, NULL);
    fenv_t callers = gh_float_mode_enter();
    const gh_filtered_map *filtered =
        gh_filter_map(placed->map, GH_AS_OURS, info->lod < 0 ? GH_CUBE_SHARP : GH_CUBE_ROUGH, NULL, widest);
    gh_float_mode_leave(&callers);
    if (!filtered)
        gh_fail_memory(err);
    return filtered ? gh_cube_level_image(&filtered->cube.levels[level], err) : NULL;
}

const gh_light_info *gh_frame_light_at(const gh_frame *frame, size_t index)
{
    return ITEM_AT(frame->description->lights, index);
}

const gh_shadow_info *gh_frame_shadow_at(const gh_frame *frame, size_t index)
{
    return ITEM_AT(frame->description->shadows, index);
}

const gh_shadow_map_info *gh_frame_shadow_map_at(const gh_frame *frame, size_t index)
{
    return ITEM_AT(frame->description->shadow_maps, index);
}

const gh_pass_info *gh_frame_pass_at(const gh_frame *frame, size_t index)
{
    return index < GH_PASSES ? &frame->description->passes[index] : NULL;
}

const gh_draw_info *gh_frame_draw_at(const gh_frame *frame, size_t index)
{
    return ITEM_AT(frame->description->draws, index);
}

const gh_instance_info *gh_frame_instance_at(const gh_frame *frame, size_t index)
{
    return ITEM_AT(frame->description->instances, index);
}

const gh_mesh_info *gh_frame_mesh_at(const gh_frame *frame, size_t index)
{
    return ITEM_AT(frame->description->meshes, index);
}

const gh_texture_info *gh_frame_texture_at(const gh_frame *frame, size_t index)
{
    return ITEM_AT(frame->description->textures, index);
}

size_t gh_frame_texture_index(const gh_frame *frame, const gh_texture *texture)
{
    const gh_numbered *slot = gh_slot_for(frame->description->numbering, texture);
    return slot->resource ? slot->number : GH_NO_TEXTURE;
}
