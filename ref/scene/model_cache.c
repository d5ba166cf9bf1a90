#include "ref/scene/model_cache.h"

#include "base/text.h"

#include <stdio.h>
#include <string.h>

enum { MOST_FINDINGS = 1000 };

/* A node may also be known by its materials, and is parked if its parent is. */
static gh_role_set roles_of_node(const gh_loader *loader, const gh_cached_model *model, const gh_model_node *node)
{
    const gh_model_file *file = &model->file;
    gh_role_set roles = gh_roles_of(&loader->roles, node->name), shared = ~0u, any = 0;
    for (size_t i = 0; i < node->part_count; i++) {
        gh_role_set worn = model->material_roles[file->parts.items[node->first_part + i].material];
        shared &= worn;
        any |= worn;
    }
    if (node->part_count && !(shared & GH_ROLE_BIT(GH_ROLE_BULB)))
        roles |= shared & GH_ROLE_BIT(GH_ROLE_LAMP);
    if (any & ~shared & GH_ROLE_BIT(GH_ROLE_HEADLIGHT))
        roles |= GH_ROLE_BIT(GH_ROLE_CAR);
    gh_role_set above = node->parent == GH_NO_PARENT ? model->own_roles : model->node_roles[node->parent];
    return roles | (above & GH_ROLE_BIT(GH_ROLE_PARKED));
}

static bool find_roles(gh_loader *loader, gh_cached_model *model)
{
    const gh_model_file *file = &model->file;
    model->name = gh_path_stem(loader->arena, file->path);
    model->material_roles = GH_NEW(&loader->scratch, gh_role_set, file->materials.count);
    model->node_roles = GH_NEW(&loader->scratch, gh_role_set, file->nodes.count);
    model->guises = gh_arena_alloc(&loader->scratch, file->materials.count, sizeof *model->guises);
    model->mirrored = GH_NEW(&loader->scratch, const gh_mesh *, file->parts.count);
    if (!model->name || loader->scratch.exhausted)
        return false;
    /* A bare OBJ in a scene is only a shape, whatever it is called. */
    if (file->is_gltf || file->names_materials || loader->lone_model)
        model->own_roles = gh_roles_of(&loader->roles, model->name);
    for (size_t i = 0; i < file->materials.count; i++)
        model->material_roles[i] = gh_roles_of(&loader->roles, file->materials.items[i].material.name);
    for (size_t i = 0; i < file->nodes.count; i++) {
        const gh_model_node *node = &file->nodes.items[i];
        bool repeats = i && node->name == node[-1].name && node->parent == node[-1].parent &&
                       node->first_part == node[-1].first_part && node->part_count == node[-1].part_count;
        model->node_roles[i] = repeats ? model->node_roles[i - 1] : roles_of_node(loader, model, node);
    }
    return true;
}

static void note(gh_loader *loader, const char *kind, const char *name)
{
    char key[256];
    snprintf(key, sizeof key, "%s %s", kind, name);
    if (loader->scene->findings.count == MOST_FINDINGS || gh_table_find(loader->noted, key))
        return;
    gh_table_add(loader->arena, loader->noted, key, name);
    GH_PUSH(loader->arena, loader->scene->findings, (gh_finding){kind, name});
}

void gh_note_role(gh_loader *loader, gh_role role, const char *name)
{
    note(loader, gh_role_names[role], name);
}

gh_cached_model *gh_open_model(gh_loader *loader, const char *path, const gh_model_options *options, gh_error *err)
{
    gh_arena scratch = {0};
    const char *key = gh_arena_format(&scratch, "%d%d%d%d %zu %a %s\n%s", options->finds_origin, options->z_up,
                                      options->bare, options->posed, options->animation_index, options->seconds,
                                      options->animation ? options->animation : "", path);
    gh_cached_model *model = gh_table_find(loader->models, key);
    if (!model) {
        model = GH_NEW(&loader->scratch, gh_cached_model, 1);
        bool read =
            key && model ? gh_model_read(&loader->assets, path, options, &model->file, err) : gh_fail_memory(err);
        if (read && (find_roles(loader, model) || gh_fail_memory(err))) {
            gh_table_add(loader->arena, loader->models, key, model);
            GH_EACH (each, model->file.materials)
                gh_choose_shading(&each->material.surface, loader->assets.shading);
            GH_EACH (animation, model->file.animations)
                note(loader, "", *animation);
        } else {
            model = NULL;
        }
    }
    gh_arena_free(&scratch);
    return model;
}

void gh_read_animation(gh_node node, gh_model_options *options)
{
    options->animation = json_string_value(node.value);
    options->animation_index = options->animation ? 0 : (size_t)gh_read_whole(node, 0, 0, UINT32_MAX);
}

gh_cached_model *gh_read_model_file(gh_loader *loader, gh_node holder, gh_model_options options)
{
    gh_node mesh = gh_member(holder, "mesh"), pose = gh_member(holder, "pose");
    options.z_up = gh_read_z_up(holder);
    options.posed = gh_read_object(pose, GH_NAMES("animation", "seconds"));
    options.seconds = gh_read_amount(gh_member(pose, "seconds"), 0);
    gh_read_animation(gh_member(pose, "animation"), &options);
    const char *path = gh_read_path(mesh);
    gh_error cause;
    gh_cached_model *model = path ? gh_open_model(loader, path, &options, &cause) : NULL;
    if (path && !model)
        gh_node_fail_with(mesh, &cause);
    return model;
}

/* A name that the file does not use is an error, since it is probably misspelt. */
static void swap(gh_overrides *overrides, const gh_model_file *file, gh_node node, const char *name,
                 const gh_material *material)
{
    bool used = false;
    for (size_t i = 0; name && *name && i < file->materials.count; i++) {
        if (strcmp(file->materials.items[i].material.name, name) == 0) {
            overrides->by_material[i] = material;
            used = true;
        }
    }
    if (used || !name)
        return;
    gh_suggestion suggestion = {.wrong = name};
    GH_EACH (own, file->materials)
        if (*own->material.name)
            gh_suggestion_offer(&suggestion, own->material.name);
    gh_node_fail_unknown(node, "material", &suggestion);
}

gh_overrides gh_read_overrides(gh_loader *loader, gh_node holder, const gh_cached_model *model,
                               const gh_material *overall)
{
    gh_overrides overrides = {.overall = overall, .at = gh_member(holder, "mesh")};
    gh_node swaps = gh_member(holder, "materials");
    if (!gh_read_object(swaps, NULL))
        return overrides;
    size_t count = model->file.materials.count;
    overrides.by_material = GH_NEW(&loader->scratch, const gh_material *, count);
    if (overrides.by_material)
        GH_EACH_MEMBER (node, swaps)
            swap(&overrides, &model->file, node, gh_composed(&loader->scratch, node.key),
                 gh_read_material(loader, node));
    return overrides;
}

const gh_material *gh_override_of(gh_loader *loader, const gh_overrides *overrides, const gh_cached_model *model,
                                  size_t material)
{
    if (overrides->by_material && overrides->by_material[material])
        return overrides->by_material[material];
    if (overrides->overall || model->file.is_gltf)
        return overrides->overall;
    const gh_model_material *own = &model->file.materials.items[material];
    const gh_material *named = gh_table_find(loader->materials, own->material.name);
    if (named || own->defined || !*own->material.name)
        return named;
    if (model->file.names_materials || loader->lone_model)
        gh_warn(&loader->assets, model->file.path, "materials that no library defines are drawn plain");
    else
        gh_node_fail(overrides->at,
                     "the file uses the material \"%.100s\"; define that, or give this object a \"material\"",
                     own->material.name);
    return NULL;
}

/* Its emission, or else this colour, comes on with the night lights. */
static void make_lens(const gh_loader *loader, gh_material *material, gh_lamp_part lens, vec3s color)
{
    gh_surface *surface = &material->surface;
    bool emits = glms_vec3_max(surface->emission) > 0;
    material->lens = lens;
    material->glow = emits ? surface->emission : gh_scaled(gh_working_color(color, loader->linear), 2);
    surface->emission = glms_vec3_zero();
}

static void dress(const gh_loader *loader, gh_material *material, int guise, bool defined)
{
    switch (guise) {
    case GH_ROLE_HEADLIGHT:
        make_lens(loader, material, GH_PART_HEAD, gh_vec3(1, 0.95, 0.8));
        break;
    case GH_ROLE_TAILLIGHT:
        make_lens(loader, material, GH_PART_TAIL, gh_vec3(1, 0.13, 0.08));
        break;
    case GH_ROLE_BULB:
        make_lens(loader, material, GH_PART_BULB, gh_vec3(1, 0.84, 0.6));
        break;
    case GH_ROLE_DARK_WINDOW:
        material->glass = GH_GLASS_DARK;
        break;
    case GH_ROLE_SHOP_WINDOW:
        material->glass = GH_GLASS_SHOP;
        break;
    case GH_ROLE_WINDOW:
        material->glass = GH_GLASS_HOME;
        break;
    case GH_ROLE_WATER:
        material->surface.finish = GH_FINISH_WATER;
        break;
    case GH_AS_SWITCHED_OFF:
        material->surface.emission = glms_vec3_zero();
        break;
    default:
        break;
    }
    if (material->glass) {
        material->surface.finish = GH_FINISH_GLASS;
        material->surface.gloss = (float)gh_max(material->surface.gloss, GH_GLASS_GLOSS);
        if (gh_is_pbr(&material->surface))
            material->surface.roughness = (float)gh_min(material->surface.roughness, gh_roughness_of(GH_GLASS_GLOSS));
    }
    if (!defined && (material->glass || guise == GH_ROLE_ASPHALT))
        material->surface.color =
            gh_working_color(material->glass ? gh_vec3(0.29, 0.39, 0.5) : gh_vec3(0.35, 0.35, 0.38), loader->linear);
}

const gh_material *gh_material_in_guise(gh_loader *loader, gh_cached_model *model, size_t material, int guise)
{
    const gh_model_material *own = &model->file.materials.items[material];
    if (guise == GH_AS_IT_IS)
        return &own->material;
    gh_material *made = model->guises[material][guise] ? NULL : GH_NEW(loader->arena, gh_material, 1);
    if (made) {
        *made = own->material;
        dress(loader, made, guise, own->defined);
        model->guises[material][guise] = made;
    }
    return model->guises[material][guise];
}

const gh_mesh *gh_mirrored_part(gh_loader *loader, gh_cached_model *model, size_t part)
{
    mat4s mirror = glms_scale_make(gh_vec3(-1, 1, 1));
    if (!model->mirrored[part])
        model->mirrored[part] = gh_mesh_transformed(loader->arena, &model->file.parts.items[part].mesh, &mirror);
    return model->mirrored[part];
}
