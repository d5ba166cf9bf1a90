/* Materials, by name or written in place. */
#include "ref/scene/loader.h"

#include "ref/import/export/field_json.h"

#include "base/text.h"

/* Changes what the node gives. */
static gh_sampling read_sampling(gh_node node, gh_sampling sampling)
{
    gh_node both = gh_member(node, "wrap"), filter = gh_member(node, "filter");
    gh_wrap *wraps[2] = {&sampling.wrap_u, &sampling.wrap_v};
    if (json_is_array(both.value) && json_array_size(both.value) != 2)
        gh_node_fail(both, "expected a name, or a list of two: across and down");
    for (size_t axis = 0; axis < 2; axis++)
        *wraps[axis] = (gh_wrap)gh_read_choice(json_is_array(both.value) ? gh_element(both, axis) : both,
                                               GH_NAMES("repeat", "clamp", "mirror"), (int)*wraps[axis]);
    if (filter.value)
        sampling.filter =
            gh_filters_of((gh_filter)gh_read_choice(filter, GH_NAMES("trilinear", "bilinear", "nearest"), 0));
    return sampling;
}

typedef struct {
    gh_loader *loader;
    gh_sampling sampling; /* the material's */
} texture_reader;

/* A file's name, or an object that has one and says how to read it. */
static const gh_texture *load_texture(void *context, gh_node node, bool is_data)
{
    const texture_reader *self = context;
    gh_texture_recipe recipe = {.sampling = self->sampling, .is_data = is_data};
    gh_node file = node;
    if (json_is_object(node.value) &&
        gh_read_object(node, GH_NAMES("file", "filter", "wrap", "uv_set", "uv_transform", "gamma"))) {
        file = gh_required(node, "file");
        recipe.sampling = read_sampling(node, recipe.sampling);
        for (const gh_frame_field *field = gh_texture_view_fields; field->key; field++)
            if (gh_member(node, field->key).value)
                gh_member_from_json(&(gh_struct_reader){0}, gh_member(node, field->key), field,
                                    (char *)&recipe.view + field->offset);
        recipe.is_data |= recipe.view.gamma != 0;
    }
    recipe.color.path = gh_read_path(file);
    gh_error cause;
    const gh_texture *texture = recipe.color.path ? gh_asset_texture(&self->loader->assets, recipe, &cause) : NULL;
    if (recipe.color.path && !texture)
        gh_node_fail_with(file, &cause);
    return texture;
}

static void read_emission(texture_reader *textures, gh_node node, gh_surface *surface)
{
    surface->emission_texture = load_texture(textures, gh_member(node, "emission_texture"), false);
    bool only_texture = surface->emission_texture && !gh_member(node, "glow").value;
    surface->emission = gh_read_color(textures->loader, gh_member(node, "emission"), glms_vec3_broadcast(only_texture));
    surface->emission = gh_scaled(surface->emission, gh_read_amount(gh_member(node, "emission_energy"), 1));
}

/* A material that has a key of PBR's asks for that model. */
static void choose_shading(gh_loader *loader, gh_node node, gh_surface *surface)
{
#define HAS_KEY(type, name, ...) gh_member(node, #name).value ||
    bool has_pbr_key = GH_PBR_FIELDS(HAS_KEY) false;
    gh_shading shading = gh_read_shading(gh_member(node, "shading"), has_pbr_key ? GH_SHADING_PBR : GH_SHADING_DEFAULT);
    if (surface->metallic_roughness_texture && !gh_member(node, "metallic").value)
        surface->metallic = 1;
    if (gh_member(node, "roughness").value)
        surface->shading = shading;
    gh_choose_shading(surface, shading ? shading : loader->assets.shading);
    loader->scene->reflects_sky |= shading == GH_SHADING_PBR;
}

/* Checks the keys: those below, and those that the frame's fields bring. */
static bool is_material(gh_node node)
{
    const char *keys[96] = {"color",  "opacity",     "texture",      "filter",          "wrap",
                            "unlit",  "blend",       "double_sided", "glass",           "gloss",
                            "glow",   "glow_energy", "emission",     "emission_energy", "emission_texture",
                            "cutoff", "finish",      "luminosity",   "scroll",          "order",
                            "offset", "shading"};
    size_t count = 0;
    while (keys[count])
        count++;
    for (const gh_frame_field *field = gh_draw_fields; field->key; field++)
        if (field->in_scenes)
            keys[count++] = field->key;
    return gh_read_object(node, keys);
}

static gh_surface surface_from_fields(texture_reader *textures, gh_node node)
{
    const gh_struct_reader reader = {.load_texture = load_texture, .context = textures};
    gh_draw draw = {.surface = gh_plain_surface()};
    for (const gh_frame_field *field = gh_draw_fields; field->key; field++)
        if (field->in_scenes && gh_member(node, field->key).value)
            gh_member_from_json(&reader, gh_member(node, field->key), field, (char *)&draw + field->offset);
    return draw.surface;
}

static const gh_material *read_definition(gh_loader *loader, gh_node node, const char *name)
{
    if (!is_material(node))
        return loader->plain_material;
    gh_material *material = GH_NEW(loader->arena, gh_material, 1);
    if (!material)
        return loader->plain_material;
    material->name = *name ? gh_kept_text(loader, name) : "";
    material->glass = (gh_glass)gh_read_choice(gh_member(node, "glass"), GH_NAMES("none", "home", "shop", "dark"), 0);
    material->glow = gh_read_color(loader, gh_member(node, "glow"), glms_vec3_zero());
    material->glow = gh_scaled(material->glow, gh_read_amount(gh_member(node, "glow_energy"), 1));

    material->luminosity = (float)gh_read_amount(gh_member(node, "luminosity"), 0);
    gh_read_numbers(gh_member(node, "scroll"), 2, -1e6, 1e6, material->scroll);
    material->order = gh_read_any(gh_member(node, "order"), 0);
    material->offset = (float)gh_read_number(gh_member(node, "offset"), 0, -1000, 1000);

    gh_surface *surface = &material->surface;
    texture_reader textures = {loader, read_sampling(node, (gh_sampling){.decode_srgb = false})};
    *surface = surface_from_fields(&textures, node);
    surface->color = gh_read_color(loader, gh_member(node, "color"), surface->color);
    surface->opacity = (float)gh_read_share(gh_member(node, "opacity"), 1);
    surface->gloss = (float)gh_read_share(gh_member(node, "gloss"), material->glass ? GH_GLASS_GLOSS : 0);
    surface->blend = (gh_blend)gh_read_choice(gh_member(node, "blend"), gh_blend_names, 0);
    surface->unlit = gh_read_bool(gh_member(node, "unlit"), false);
    surface->double_sided = gh_read_bool(gh_member(node, "double_sided"), false);
    surface->cutoff = (float)gh_read_share(gh_member(node, "cutoff"), 0);
    surface->texture = load_texture(&textures, gh_member(node, "texture"), false);
    surface->finish = (gh_finish)gh_read_choice(gh_member(node, "finish"),
                                                GH_NAMES("hard", "loose", "soft", "glass", "water", "none"),
                                                material->glass ? GH_FINISH_GLASS : GH_FINISH_HARD);
    read_emission(&textures, node, surface);
    choose_shading(loader, node, surface);
    return material;
}

void gh_read_materials(gh_loader *loader, gh_node materials)
{
    GH_EACH_MEMBER (node, materials) {
        const char *name = gh_composed(&loader->scratch, node.key);
        if (name)
            gh_table_add(loader->arena, loader->materials, name, read_definition(loader, node, name));
    }
}

const gh_material *gh_read_material(gh_loader *loader, gh_node node)
{
    if (json_is_object(node.value))
        return read_definition(loader, node, "");
    const char *name = gh_composed(&loader->scratch, gh_read_text(node, NULL));
    if (!name)
        return NULL;
    const gh_material *material = gh_table_find(loader->materials, name);
    if (material)
        return material;
    gh_suggestion suggestion = {.wrong = name};
    const char *known;
    json_t *value;
    json_object_foreach (loader->materials, known, value)
        gh_suggestion_offer(&suggestion, known);
    gh_node_fail_unknown(node, "material", &suggestion);
    return NULL;
}
