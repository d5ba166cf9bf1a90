/* The functions of goldenhour/frame.h that read a frame's description. */
#include "ref/frame/description.h"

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
