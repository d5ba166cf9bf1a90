/* frame.json. */
#include "ref/import/export/export.h"
#include "ref/import/export/placed_map.h"

#include "base/json_write.h"

#include <stdio.h>

static json_t *index_json(size_t index)
{
    return json_integer((json_int_t)index);
}

static json_t *camera_json(const gh_frame *frame)
{
    const gh_description *described = frame->description;
    json_t *camera = gh_struct_to_json(frame, gh_camera_fields, frame, NULL);
    gh_json_set(&camera, "fov", gh_json_float((float)gh_field_of_view(frame)));
    gh_json_set(&camera, "sky_near", json_real(GH_SKY_NEAR));
    gh_json_set(&camera, "view", gh_json_floats(described->info.view, 16));
    gh_json_set(&camera, "projection", gh_json_floats(described->passes[GH_PASS_OPAQUE].projection, 16));
    return camera;
}

static json_t *lighting_json(const gh_frame *frame)
{
    char block[2 * GH_LIGHTING_BLOCK_SIZE + 1];
    for (size_t i = 0; i < GH_LIGHTING_BLOCK_SIZE; i++)
        snprintf(block + 2 * i, 3, "%02x", frame->description->info.lighting[i]);
    vec3s to_sun = gh_direction(frame->lighting.sun_heading, frame->lighting.sun_pitch);
    json_t *lighting = gh_struct_to_json(frame, gh_lighting_fields, frame, NULL);
    gh_json_set(&lighting, "sun_direction", gh_json_floats(to_sun.raw, 3));
    gh_json_set(&lighting, "block", json_string(block));
    return lighting;
}

static json_t *draw_json(const gh_frame *frame, gh_pass_kind kind, size_t index)
{
    const gh_pass *pass = &frame->passes[kind];
    const gh_draw *draw = &pass->draws.items[index];
    const gh_draw_info *info = gh_frame_draw_at(frame, frame->description->passes[kind].first_draw + index);
    json_t *json = gh_struct_to_json(frame, gh_draw_fields, draw, &(gh_draw){.surface = gh_plain_surface()}),
           *instances = json_array();
    for (size_t i = 0; i < draw->instance_count; i++) {
        json_t *instance =
            gh_struct_to_json(frame, gh_instance_fields, &pass->instances.items[draw->first_instance + i], NULL);
        gh_json_set(&instance, "node", index_json(GH_FIRST_INSTANCE_NODE + info->first_instance + i));
        gh_json_append(&instances, instance);
    }
    gh_json_set(&json, "pass", json_string(gh_pass_names[kind]));
    gh_json_set(&json, "mesh", index_json(frame->description->passes[kind].first_draw + index));

    gh_json_set(&json, "instances", instances);
    return json;
}

static json_t *shadows_json(const gh_frame *frame)
{
    json_t *shadows = json_array();
    for (size_t i = 0; i < frame->description->shadows.count; i++) {
        const gh_shadow *shadow = &frame->shadows->list.items[i];
        json_t *json = gh_struct_to_json(frame, gh_shadow_fields, shadow, &(gh_shadow){0}), *maps = json_array();
        for (size_t k = 0; k < shadow->map_count; k++)
            gh_json_append(&maps,
                           gh_struct_to_json(frame, gh_shadow_map_fields, &shadow->maps[k], &(gh_shadow_map){0}));
        gh_json_set(&json, "maps", maps);
        gh_json_append(&shadows, json);
    }
    return shadows;
}

static void add_lists(json_t **root, const gh_frame *frame)
{
    json_t *features = json_array(), *lights = json_array(), *textures = json_array(), *draws = json_array();
    GH_EACH (feature, frame->description->features)
        gh_json_append(&features, json_string(*feature));
    const gh_light plain_light = gh_plain_light();
    GH_EACH (light, frame->lights)
        gh_json_append(&lights, gh_struct_to_json(frame, gh_light_fields, light, &plain_light));
    GH_EACH (texture, frame->description->texture_sources) {
        json_t *json = gh_struct_to_json(frame, gh_texture_view_fields, &(*texture)->view, &(gh_texture_view){0});
        gh_json_set(&json, "srgb", json_boolean((*texture)->sampling.decode_srgb));
        gh_json_append(&textures, json);
    }
    for (gh_pass_kind kind = 0; kind < GH_PASSES; kind++)
        for (size_t i = 0; i < frame->passes[kind].draws.count; i++)
            gh_json_append(&draws, draw_json(frame, kind, i));
    gh_json_set(root, "features", features);
    gh_json_set(root, "lights", lights);
    gh_json_set(root, "shadows", shadows_json(frame));
    gh_json_set(root, "weathering", gh_weathering_json(frame));
    gh_json_set(root, "textures", textures);
    gh_json_set(root, "draws", draws);
}

void gh_write_frame_json(const gh_frame *frame, unsigned images, const char *const maps[2], gh_buffer *out)
{
    json_t *root = gh_struct_to_json(frame, gh_frame_fields, frame, NULL);
    gh_json_set(&root, "format", json_integer(frame->description->format));
    gh_json_set(&root, "gltf", json_string(GH_EXPORT_MODEL));
    gh_json_set(&root, "size", json_pack("[ii]", frame->target.width, frame->target.height));
    gh_json_set(&root, "samples", json_integer(frame->target.samples));
    gh_json_set(&root, "color_space", json_string(gh_color_space_names[frame->linear]));
    gh_json_set(&root, "tone_map", gh_struct_to_json(frame, gh_tone_fields, frame, &(gh_frame){0}));
    gh_json_set(&root, "camera", camera_json(frame));
    gh_json_set(&root, "lighting", lighting_json(frame));
    gh_json_set(&root, "environment", gh_placed_map_json(frame, &frame->environment, maps[GH_CUBE_ENVIRONMENT]));
    gh_json_set(&root, "skybox", gh_placed_map_json(frame, &frame->skybox, maps[GH_CUBE_SKYBOX]));
    add_lists(&root, frame);
    if (images)
        gh_json_set(&root, "images",
                    json_pack("{ss?ss?}", "depth", images & GH_EXPORT_DEPTH ? GH_EXPORT_DEPTH_FILE : NULL, "ids",
                              images & GH_EXPORT_IDS ? GH_EXPORT_IDS_FILE : NULL));
    gh_json_add_exactly(out, root, 2);
    gh_buffer_text(out, "\n");
    json_decref(root);
}
