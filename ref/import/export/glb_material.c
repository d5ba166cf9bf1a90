/* A draw's material, as near as glTF can say it. frame.json is exact. */
#include "ref/import/export/glb.h"

/* KHR_texture_transform cannot shear. */
static json_t *transform_of(const gh_material_desc *material, const gh_texture_info *texture)
{
    const float *m = texture->uv_transform, none[2] = {0, 0}, ones[2] = {1, 1};
    const float *offset = texture->uv_set ? none : material->uv_offset,
                *scale = texture->uv_set ? ones : material->uv_scale;
    vec2s across = gh_vec2(m[0] * scale[0], m[3] * scale[0]), down = gh_vec2(m[1] * scale[1], m[4] * scale[1]);
    vec2s moved = gh_vec2(m[0] * offset[0] + m[1] * offset[1] + m[2], m[3] * offset[0] + m[4] * offset[1] + m[5]);
    double turn = gh_heading_of(-across.y, across.x), c = gh_cos(turn), s = gh_sin(turn);
    vec2s scaled = gh_vec2(c * across.x - s * across.y, s * down.x + c * down.y);
    json_t *json = json_object();
    if (!glms_vec2_eq(moved, 0))
        gh_json_set(&json, "offset", gh_json_floats(moved.raw, 2));
    if (turn != 0)
        gh_json_set(&json, "rotation", gh_json_float((float)(turn * (GH_PI / 180))));
    if (!glms_vec2_eq(scaled, 1))
        gh_json_set(&json, "scale", gh_json_floats(scaled.raw, 2));
    return json;
}

static json_t *texture_use(gh_glb *self, const gh_draw_info *draw, const gh_texture *texture)
{
    size_t index = gh_frame_texture_index(self->frame, texture);
    const gh_texture_info *info = gh_frame_texture_at(self->frame, index);
    const gh_mesh_info *mesh = gh_frame_mesh_at(self->frame, draw->mesh);
    if (!info || !(info->uv_set ? mesh->second_uvs : mesh->uvs))
        return json_null();
    json_t *use = json_pack("{sI}", "index", (json_int_t)index), *transform = transform_of(draw->material, info);
    if (info->uv_set)
        gh_json_set(&use, "texCoord", json_integer(info->uv_set));
    if (json_object_size(transform))
        gh_json_set(&use, "extensions", gh_glb_extension(self, "KHR_texture_transform", json_incref(transform)));
    json_decref(transform);
    return use;
}

static json_t *use_with(gh_glb *self, const gh_draw_info *draw, const gh_texture *texture, const char *key, float value)
{
    json_t *use = texture_use(self, draw, texture);
    if (json_is_object(use))
        gh_json_set(&use, key, gh_json_float(value));
    return use;
}

static void extend(gh_glb *self, json_t **material, const char *name, json_t *value)
{
    json_t *added = gh_glb_extension(self, name, value);
    json_object_update(added, json_object_get(*material, "extensions"));
    gh_json_set(material, "extensions", added);
}

static void add_pbr(gh_glb *self, const gh_draw_info *draw, json_t **material)
{
    const gh_material_desc *own = draw->material;
    gh_json_set(material, "normalTexture", use_with(self, draw, own->normal_texture, "scale", own->normal_scale));
    gh_json_set(material, "occlusionTexture",
                use_with(self, draw, own->occlusion_texture, "strength", own->occlusion_strength));
    if (own->ior != 1.5f)
        extend(self, material, "KHR_materials_ior",
               json_pack("{so}", "ior", gh_json_float(own->ior > 0 && own->ior < 1 ? 1 / own->ior : own->ior)));
    bool tinted = own->specular_color[0] != 1 || own->specular_color[1] != 1 || own->specular_color[2] != 1;
    if (own->specular != 1 || tinted || own->specular_texture || own->specular_color_texture)
        extend(self, material, "KHR_materials_specular",
               json_pack("{sosososo}", "specularFactor", gh_json_float(own->specular), "specularColorFactor",
                         gh_json_floats(own->specular_color, 3), "specularTexture",
                         texture_use(self, draw, own->specular_texture), "specularColorTexture",
                         texture_use(self, draw, own->specular_color_texture)));
}

static float in_linear_light(const gh_frame *frame, float channel)
{
    return frame->linear ? channel : (float)gh_srgb_decode(gh_min(channel, 1));
}

static void add_emission(gh_glb *self, const gh_draw_info *draw, json_t **material)
{
    const gh_material_desc *own = draw->material;
    vec3s emission;
    for (int i = 0; i < 3; i++)
        emission.raw[i] = in_linear_light(self->frame, draw->emission[i]);
    if (glms_vec3_max(emission) == 0)
        return;
    float strength = (float)gh_max(glms_vec3_max(emission), 1);
    gh_json_set(material, "emissiveFactor", gh_json_floats(glms_vec3_divs(emission, strength).raw, 3));
    gh_json_set(material, "emissiveTexture",
                texture_use(self, draw, own->emission_texture ? own->emission_texture : own->texture));
    if (strength > 1 && !draw->unlit)
        extend(self, material, "KHR_materials_emissive_strength",
               json_pack("{so}", "emissiveStrength", gh_json_float(strength)));
}

json_t *gh_glb_material(gh_glb *self, const gh_draw_info *draw)
{
    const gh_material_desc *own = draw->material;
    vec4s color = {{[3] = draw->color[3]}};
    for (int i = 0; i < 3; i++)
        color.raw[i] = in_linear_light(self->frame, draw->color[i]);
    /* As a profile that chose PBR would have it. */
    bool by_gloss = own->shading != GH_SHADING_PBR && own->roughness == 1 && !own->metallic_roughness_texture;
    json_t *material =
        json_pack("{s{sososososo}sssb}", "pbrMetallicRoughness", "baseColorFactor",
                  gh_json_floats(glms_vec4_clamp(color, 0, 1).raw, 4), "baseColorTexture",
                  texture_use(self, draw, own->texture), "metallicFactor", gh_json_float(own->metallic),
                  "roughnessFactor", gh_json_float(by_gloss ? gh_roughness_of(draw->gloss) : own->roughness),
                  "metallicRoughnessTexture", texture_use(self, draw, own->metallic_roughness_texture), "alphaMode",
                  draw->blend != GH_BLEND_OPAQUE ? "BLEND"
                  : draw->cutoff > 0             ? "MASK"
                                                 : "OPAQUE",
                  "doubleSided", draw->double_sided);
    if (draw->blend == GH_BLEND_OPAQUE && draw->cutoff > 0)
        gh_json_set(&material, "alphaCutoff", gh_json_float(draw->cutoff));
    add_emission(self, draw, &material);
    if (draw->unlit)
        extend(self, &material, "KHR_materials_unlit", json_object());
    else
        add_pbr(self, draw, &material);
    return material;
}
