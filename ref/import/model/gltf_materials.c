/* glTF's materials, as near as our surfaces come to them. */
#include "ref/import/model/gltf.h"

#include "base/text.h"

/* Clear glass still shows this much of its colour. */
#define LEAST_OPACITY 0.3

/* What stands in for a roughness texture. */
#define USUAL_ROUGHNESS 0.7

static gh_wrap read_wrap(gh_node node)
{
    double code = gh_read_whole(node, GLTF_REPEAT, 0, 1e9);
    if (code != GLTF_REPEAT && code != GLTF_CLAMP && code != GLTF_MIRROR)
        gh_node_fail(node, "is %.0f; expected %d, %d or %d", code, GLTF_REPEAT, GLTF_CLAMP, GLTF_MIRROR);
    return code == GLTF_CLAMP ? GH_WRAP_CLAMP : code == GLTF_MIRROR ? GH_WRAP_MIRROR : GH_WRAP_REPEAT;
}

static gh_sampling read_sampler(gh_node sampler)
{
    double closer = gh_read_whole(gh_member(sampler, "magFilter"), GLTF_LINEAR, 0, 1e9);
    double farther = gh_read_whole(gh_member(sampler, "minFilter"), 0, 0, 1e9);
    bool one_texel =
        farther == GLTF_NEAREST || farther == GLTF_NEAREST_MIPMAP_NEAREST || farther == GLTF_NEAREST_MIPMAP_LINEAR;
    gh_sampling sampling = {.filter = {.mag = closer == GLTF_NEAREST ? GH_TEXEL_NEAREST : GH_TEXEL_LINEAR,
                                       .min = one_texel ? GH_TEXEL_NEAREST : GH_TEXEL_LINEAR}};
    if (farther == GLTF_NEAREST || farther == GLTF_LINEAR)
        sampling.filter.mip = GH_MIP_NONE;
    if (farther == GLTF_NEAREST_MIPMAP_NEAREST || farther == GLTF_LINEAR_MIPMAP_NEAREST)
        sampling.filter.mip = GH_MIP_NEAREST;
    sampling.wrap_u = read_wrap(gh_member(sampler, "wrapS"));
    sampling.wrap_v = read_wrap(gh_member(sampler, "wrapT"));
    return sampling;
}

static gh_gltf_mapping read_mapping(gh_node use)
{
    gh_node moved = gh_gltf_extension(use, "KHR_texture_transform");
    double offset[2] = {0, 0}, scale[2] = {1, 1};
    gh_read_numbers(gh_member(moved, "offset"), 2, -1e9, 1e9, offset);
    gh_read_numbers(gh_member(moved, "scale"), 2, -1e9, 1e9, scale);
    double degrees = gh_read_number(gh_member(moved, "rotation"), 0, -1e6, 1e6) * (180 / GH_PI);
    double set = gh_read_whole(gh_member(use, "texCoord"), 0, 0, 255), c = gh_cos(degrees), s = gh_sin(degrees);
    return (gh_gltf_mapping){(unsigned)gh_read_whole(gh_member(moved, "texCoord"), set, 0, 255),
                             {c * scale[0], s * scale[1], offset[0]},
                             {-s * scale[0], c * scale[1], offset[1]}};
}

static bool same_mapping(const gh_gltf_mapping *a, const gh_gltf_mapping *b)
{
    bool same = a->set == b->set;
    for (int i = 0; i < 3; i++)
        same = same && a->u[i] == b->u[i] && a->v[i] == b->v[i];
    return same;
}

const gh_texture *gh_gltf_texture(gh_gltf *self, gh_node index, gh_texture_recipe recipe, bool needed)
{
    gh_node texture = gh_gltf_item(self, "textures", index);
    gh_node holder = gh_member(texture, "source").value ? texture : gh_gltf_extension(texture, GH_GLTF_WEBP);
    gh_node image = gh_gltf_item(self, "images", gh_member(holder, "source"));
    if (!image.value) {
        gh_warn(self->assets, self->file->path, "textures with no PNG, JPEG or WebP image are left out");
        return NULL;
    }
    gh_arena scratch = {0};
    recipe.color = gh_gltf_image(self, &scratch, image);
    recipe.sampling = read_sampler(gh_gltf_item(self, "samplers", gh_member(texture, "sampler")));
    gh_error cause;
    const gh_texture *made = NULL;
    if (recipe.color.path && !(made = gh_asset_texture(self->assets, recipe, &cause)) && needed)
        gh_node_fail_with(image, &cause);
    else if (recipe.color.path && !made)
        gh_warn(self->assets, self->file->path, "a texture is left out: %s", cause.message);
    gh_arena_free(&scratch);
    return made;
}

/* The view that gives the UVs of `to` from those of `from`, if there is one. */
static bool leads_to(const gh_gltf_mapping *from, const gh_gltf_mapping *to, float transform[6])
{
    double determinant = from->u[0] * from->v[1] - from->u[1] * from->v[0];
    if (same_mapping(from, to))
        return true;
    if (from->set != to->set || !(fabs(determinant) > 1e-18))
        return false;
    for (int k = 0; k < 2; k++, transform += 3) {
        const double *row = k ? to->v : to->u;
        double by_u = (row[0] * from->v[1] - row[1] * from->v[0]) / determinant;
        double by_v = (row[1] * from->u[0] - row[0] * from->u[1]) / determinant;
        /* All zero would stand for no transform. */
        transform[0] = by_u == 0 && by_v == 0 ? FLT_MIN : (float)gh_clamp(by_u, -GH_VAST, GH_VAST);
        transform[1] = (float)gh_clamp(by_v, -GH_VAST, GH_VAST);
        transform[2] = (float)gh_clamp(row[2] - by_u * from->u[2] - by_v * from->v[2], -GH_VAST, GH_VAST);
    }
    return true;
}

static bool find_view(gh_gltf_material *material, gh_gltf_mapping mapping, gh_texture_view *out)
{
    for (out->uv_set = 0; out->uv_set < material->mapping_count; out->uv_set++)
        if (leads_to(&material->mappings[out->uv_set], &mapping, out->uv_transform))
            return true;
    if (material->mapping_count == (int)GH_COUNT(material->mappings))
        return false;
    material->mappings[material->mapping_count++] = mapping;
    return true;
}

static const gh_texture *read_texture(gh_gltf *self, gh_node use, gh_texture_recipe recipe, bool needed,
                                      gh_gltf_material *material)
{
    if (!gh_read_object(use, NULL) || self->options->bare)
        return NULL;
    if (find_view(material, read_mapping(use), &recipe.view))
        return gh_gltf_texture(self, gh_required(use, "index"), recipe, needed);
    gh_warn(self->assets, self->file->path, "textures on a material's third set of UVs are left out");
    return NULL;
}

static double read_share(gh_node holder, const char *key, double fallback)
{
    return gh_clamp(gh_read_number(gh_member(holder, key), fallback, -FLT_MAX, FLT_MAX), 0, 1);
}

static vec4s read_factor(gh_node node, size_t width, double fallback)
{
    double c[4] = {fallback, fallback, fallback, 1};
    gh_read_numbers(node, width, 0, 1e6, c);
    return glms_vec4(gh_vec3(c[0], c[1], c[2]), (float)gh_min(c[3], 1));
}

static void warn_of_maps(gh_gltf *self, gh_node json)
{
    bool any = gh_member(json, "normalTexture").value || gh_member(json, "occlusionTexture").value ||
               gh_member(gh_member(json, "pbrMetallicRoughness"), "metallicRoughnessTexture").value;
    if (any && !self->options->bare)
        gh_warn(self->assets, self->file->path,
                "normal, occlusion and metallic-roughness maps are drawn only with \"shading\": \"pbr\"");
}

/* Returns the step to put in the texture's alpha: only opaque surfaces have a cutoff. */
static float read_alpha(gh_node json, double transmission, gh_surface *surface)
{
    enum { OPAQUE, MASK, BLEND };
    int mode = gh_read_choice(gh_member(json, "alphaMode"), GH_NAMES("OPAQUE", "MASK", "BLEND"), OPAQUE);
    float cutoff = mode == MASK ? (float)gh_read_number(gh_member(json, "alphaCutoff"), 0.5, 0, 1e6) : 0;
    float alpha = surface->opacity;
    surface->blend = mode == BLEND || transmission > 0 ? GH_BLEND_ALPHA : GH_BLEND_OPAQUE;
    if (transmission == 0) {
        surface->cutoff = cutoff;
        return 0;
    }
    surface->opacity = (mode == BLEND ? alpha : alpha >= cutoff) * (float)gh_mix(1, LEAST_OPACITY, transmission);
    return mode == BLEND ? 0 : cutoff > 0 && alpha > 0 ? cutoff / alpha : FLT_MIN;
}

static size_t add_material(gh_gltf *self, const char *name, gh_surface surface)
{
    size_t index = self->file->materials.count;
    GH_PUSH(self->assets->arena, self->file->materials,
            (gh_model_material){.defined = true, .material = {.name = name, .surface = surface}});
    return index;
}

static void read_emission_map(gh_gltf *self, gh_node use, gh_surface *surface, gh_gltf_material *out)
{
    surface->emission_texture = read_texture(self, use, (gh_texture_recipe){0}, true, out);
    if (!surface->emission_texture && surface->texture)
        surface->emission_texture = gh_white_texture(self->assets);
}

static void read_pbr(gh_gltf *self, gh_node json, gh_surface *surface, gh_gltf_material *out)
{
    const gh_texture_recipe data = {.is_data = true};
    bool needed = self->assets->shading == GH_SHADING_PBR;
    gh_node normal = gh_member(json, "normalTexture"), occlusion = gh_member(json, "occlusionTexture");
    surface->normal_texture = read_texture(self, normal, data, needed, out);
    surface->normal_scale = (float)gh_read_number(gh_member(normal, "scale"), 1, -1e6, 1e6);
    out->needs_tangents = surface->normal_texture;
    surface->occlusion_texture = read_texture(self, occlusion, data, needed, out);
    surface->occlusion_strength = (float)read_share(occlusion, "strength", 1);
    if (gh_gltf_extension(json, "KHR_materials_pbrSpecularGlossiness").value)
        return;
    gh_node pbr = gh_member(json, "pbrMetallicRoughness"), specular = gh_gltf_extension(json, "KHR_materials_specular");
    surface->metallic = (float)read_share(pbr, "metallicFactor", 1);
    surface->metallic_roughness_texture =
        read_texture(self, gh_member(pbr, "metallicRoughnessTexture"), data, needed, out);
    surface->roughness = (float)read_share(pbr, "roughnessFactor", 1);
    surface->ior = (float)gh_read_number(gh_member(gh_gltf_extension(json, "KHR_materials_ior"), "ior"), 1.5, 0, 1e6);
    surface->specular = (float)read_share(specular, "specularFactor", 1);
    surface->specular_color = glms_vec3(read_factor(gh_member(specular, "specularColorFactor"), 3, 1));
    surface->specular_texture = read_texture(self, gh_member(specular, "specularTexture"), data, needed, out);
    surface->specular_color_texture =
        read_texture(self, gh_member(specular, "specularColorTexture"), (gh_texture_recipe){0}, needed, out);
}

static void read_material(gh_gltf *self, gh_node json, gh_gltf_material *out)
{
    gh_node pbr = gh_member(json, "pbrMetallicRoughness");
    gh_node older = gh_gltf_extension(json, "KHR_materials_pbrSpecularGlossiness");
    gh_node map = older.value ? gh_member(older, "diffuseTexture") : gh_member(pbr, "baseColorTexture");
    gh_read_object(pbr, NULL);
    vec4s base = read_factor(older.value ? gh_member(older, "diffuseFactor") : gh_member(pbr, "baseColorFactor"), 4, 1);
    double roughness =
        older.value ? 1 - read_share(older, "glossinessFactor", 1) : read_share(pbr, "roughnessFactor", 1);
    if (gh_member(pbr, "metallicRoughnessTexture").value || gh_member(older, "specularGlossinessTexture").value)
        roughness = older.value ? gh_max(roughness, USUAL_ROUGHNESS) : roughness * USUAL_ROUGHNESS;

    gh_surface surface = gh_plain_surface();
    surface.color = gh_from_linear(self->assets, glms_vec3(base));
    surface.opacity = base.w;
    surface.gloss = gh_gloss_of(roughness);
    surface.double_sided = gh_read_bool(gh_member(json, "doubleSided"), false);
    surface.unlit = gh_gltf_extension(json, "KHR_materials_unlit").value;
    gh_node strength = gh_member(gh_gltf_extension(json, "KHR_materials_emissive_strength"), "emissiveStrength");
    vec3s emission = glms_vec3(read_factor(gh_member(json, "emissiveFactor"), 3, 0));
    emission = gh_scaled(emission, surface.unlit ? 0 : gh_read_number(strength, 1, 0, 1e9));
    surface.emission = gh_from_linear(self->assets, emission);

    /* A lens that glows stays opaque, since blending would dim it. */
    bool glows = glms_vec3_max(emission) > 0;
    double transmission = read_share(gh_gltf_extension(json, "KHR_materials_transmission"), "transmissionFactor", 0);
    float alpha_step = read_alpha(json, glows ? 0 : transmission, &surface);
    out->mappings[0] = read_mapping(map);
    surface.texture = read_texture(self, map, (gh_texture_recipe){.alpha_step = alpha_step}, true, out);
    if (glows)
        read_emission_map(self, gh_member(json, "emissiveTexture"), &surface, out);
    if (!surface.unlit && self->assets->reads_pbr)
        read_pbr(self, json, &surface, out);
    else if (!surface.unlit)
        warn_of_maps(self, json);
    /* Glass reflects as much however clear it is. */
    surface.specular_over_alpha = self->assets->shading == GH_SHADING_PBR && transmission > 0;
    gh_choose_shading(&surface, self->assets->shading);
    const char *name = gh_composed(self->assets->arena, gh_gltf_name(self, json, NULL));
    out->index = add_material(self, name ? name : "", surface);
    out->read = true;
}

const gh_gltf_material *gh_gltf_material_at(gh_gltf *self, gh_node index)
{
    gh_node json = gh_gltf_item(self, "materials", index);
    size_t count = json_array_size(gh_member(self->root, "materials").value);
    gh_gltf_material *material = &self->materials[json.value ? json.index : count];
    if (!material->read)
        read_material(self, json, material);
    return gh_gltf_failed(self) ? NULL : material;
}
