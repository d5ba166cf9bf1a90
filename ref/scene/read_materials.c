#include "ref/scene/loader.h"

#include "base/names.h"

#define GLASS_GLOSS 0.3

static const gh_texture *load_texture(gh_loader *loader, gh_node node, gh_sampling sampling)
{
    const char *path = gh_read_path(node);
    if (!path)
        return NULL;
    const char *key =
        gh_arena_format(&node.document->arena, "%d%d%s", (int)sampling.filter, (int)sampling.wrap_u, path);
    if (!key) {
        gh_node_fail_memory(node);
        return NULL;
    }
    const gh_texture *texture = gh_table_find(loader->textures, key);
    if (texture)
        return texture;
    gh_error cause;
    gh_image *image = gh_image_load(path, &cause);
    if (!image) {
        gh_node_fail_with(node, &cause);
        return NULL;
    }
    texture = gh_texture_create(loader->arena, image, sampling);
    gh_image_free(image);
    gh_table_add(loader, loader->textures, key, texture);
    return texture;
}

static gh_sampling read_sampling(const gh_loader *loader, gh_node node)
{
    gh_wrap wrap = (gh_wrap)gh_read_choice(gh_member(node, "wrap"), GH_NAMES("repeat", "clamp", "mirror"), 0);
    int filter = gh_read_choice(gh_member(node, "filter"), GH_NAMES("trilinear", "bilinear", "nearest"), 0);
    return (gh_sampling){(gh_filter)filter, wrap, wrap, loader->linear};
}

static const gh_material *read_definition(gh_loader *loader, gh_node node)
{
    if (!gh_read_object(node, GH_NAMES("color", "opacity", "texture", "filter", "wrap", "unlit", "blend",
                                       "double_sided", "glass", "gloss", "glow", "glow_energy")))
        return loader->plain_material;
    gh_material *material = GH_NEW(loader->arena, gh_material, 1);
    if (!material)
        return loader->plain_material;
    material->glass = (gh_glass)gh_read_choice(gh_member(node, "glass"), GH_NAMES("none", "home", "shop", "dark"), 0);
    material->glow = gh_read_color(loader, gh_member(node, "glow"), glms_vec3_zero());
    material->glow = gh_scaled(material->glow, gh_read_amount(gh_member(node, "glow_energy"), 1));

    gh_surface *surface = &material->surface;
    *surface = gh_plain_surface();
    surface->color = gh_read_color(loader, gh_member(node, "color"), surface->color);
    surface->opacity = (float)gh_read_share(gh_member(node, "opacity"), 1);
    surface->gloss = (float)gh_read_share(gh_member(node, "gloss"), material->glass ? GLASS_GLOSS : 0);
    surface->blend = (gh_blend)gh_read_choice(gh_member(node, "blend"), GH_NAMES("opaque", "alpha", "add"), 0);
    surface->unlit = gh_read_bool(gh_member(node, "unlit"), false);
    surface->double_sided = gh_read_bool(gh_member(node, "double_sided"), false);
    surface->texture = load_texture(loader, gh_member(node, "texture"), read_sampling(loader, node));
    return material;
}

void gh_read_materials(gh_loader *loader, gh_node materials)
{
    if (!gh_read_object(materials, NULL))
        return;
    const char *name;
    json_t *value;
    json_object_foreach (materials.value, name, value)
        gh_table_add(loader, loader->materials, name, read_definition(loader, gh_member(materials, name)));
}

const gh_material *gh_read_material(gh_loader *loader, gh_node node)
{
    if (json_is_object(node.value))
        return read_definition(loader, node);
    const char *name = gh_read_text(node, NULL);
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
