/* The top level of a scene file. */
#include "ref/scene/loader.h"

#include "base/float_mode.h"

#include <stdlib.h>
#include <string.h>

enum { NEWEST_FORMAT = 1 };

static gh_tone_map read_tone_map(gh_node node, bool linear)
{
    gh_tone_map map = {.exposure = 1, .white = 4};
    gh_node curve = node;
    if (json_is_object(node.value) && gh_read_object(node, GH_NAMES("curve", "exposure", "white"))) {
        curve = gh_member(node, "curve");
        map.exposure = (float)gh_read_amount(gh_member(node, "exposure"), map.exposure);
        map.white = (float)gh_read_number(gh_member(node, "white"), map.white, 0.01, 1e6);
    }
    map.curve = (gh_tone_curve)gh_read_choice(curve, GH_NAMES("none", "reinhard", "filmic", "aces"), GH_TONE_NONE);
    if (!linear && (map.curve != GH_TONE_NONE || map.exposure != 1))
        gh_node_fail(node, "needs \"color_space\": \"linear\"");
    return map;
}

static gh_night_figures read_night(gh_node node)
{
    gh_night_figures night;
    gh_read_object(node, GH_NAMES("pool_radius", "beam_length", "room_width", "storey_height", "smallest_window"));
    night.pool_radius = gh_read_number(gh_member(node, "pool_radius"), 7.6, 0.1, 1000);
    night.beam_length = gh_read_number(gh_member(node, "beam_length"), 15, 0.1, 1000);
    night.room_width = gh_read_number(gh_member(node, "room_width"), 3.5, 0.1, 1000);
    night.storey_height = gh_read_number(gh_member(node, "storey_height"), 3.2, 0.1, 1000);
    night.smallest_window = gh_read_number(gh_member(node, "smallest_window"), 0.4, 0.01, 1000);
    return night;
}

static void read_emitters(gh_loader *loader, gh_node emitters)
{
    for (size_t i = 0; i < gh_read_list(emitters); i++) {
        gh_named_emitter named = {.emitter = gh_read_emitter(loader, gh_element(emitters, i))};
        named.name = gh_read_name(loader, gh_element(emitters, i), "emitters");
        GH_PUSH(loader->arena, loader->scene->emitters, named);
    }
}

static void read_scene(gh_loader *loader, gh_node root)
{
    gh_scene *scene = loader->scene;
    gh_document_check_format(root.document, NEWEST_FORMAT);
    gh_read_object(root, GH_NAMES("$schema", "format", "size", "samples", "color_space", "tone_map", "world", "figures",
                                  "sky", "weathers", "climates", "night", "materials", "objects", "lights", "emitters",
                                  "cameras", "shots"));
    scene->target = (gh_target){1280, 720, 1};
    gh_read_target(root, &scene->target);
    loader->linear = gh_read_choice(gh_member(root, "color_space"), GH_NAMES("display", "linear"), 0);
    scene->tone_map = read_tone_map(gh_member(root, "tone_map"), loader->linear);

    scene->night = read_night(gh_member(root, "night"));
    gh_read_world_figures(loader, root);
    gh_read_materials(loader, gh_member(root, "materials"));
    gh_read_sky(loader, gh_member(root, "sky"));
    gh_read_world_defaults(loader, root);
    gh_read_objects(loader, gh_member(root, "objects"));
    gh_read_lights(loader, gh_member(root, "lights"));
    read_emitters(loader, gh_member(root, "emitters"));
    gh_read_cameras(loader, root);
    gh_read_shots(loader, gh_member(root, "shots"));
    if (!root.document->failed && !loader->arena->exhausted) {
        gh_find_windows(scene, gh_member(root, "objects"));
        gh_sprites_make(loader->arena, loader->linear, &scene->sprites);
    }
}

static bool load(gh_scene *scene, const char *path, gh_error *err)
{
    gh_material *plain = GH_NEW(&scene->arena, gh_material, 1);
    scene->path = gh_arena_text(&scene->arena, path, strlen(path));
    if (!plain || !scene->path)
        return gh_fail_memory(err);
    plain->surface = gh_plain_surface();
    gh_loader loader = {.scene = scene,
                        .arena = &scene->arena,
                        .materials = json_object(),
                        .textures = json_object(),
                        .mesh_files = json_object(),
                        .plain_material = plain};
    gh_document document;
    if (gh_document_open(&document, path, err))
        read_scene(&loader, gh_document_root(&document));
    gh_document_close(&document);
    json_decref(loader.materials);
    json_decref(loader.textures);
    json_decref(loader.mesh_files);
    return scene->arena.exhausted ? gh_fail_memory(err) : !document.failed;
}

gh_scene *gh_scene_load(const char *path, gh_error *err)
{
    fenv_t callers = gh_float_mode_enter();
    gh_scene *scene = calloc(1, sizeof *scene);
    bool done = scene ? load(scene, path, err) : gh_fail_memory(err);
    gh_float_mode_leave(&callers);
    if (done)
        return scene;
    gh_scene_free(scene);
    return NULL;
}

void gh_scene_free(gh_scene *scene)
{
    if (scene)
        gh_arena_free(&scene->arena);
    free(scene);
}

const gh_world *gh_scene_world(const gh_scene *scene)
{
    return &scene->world;
}

size_t gh_scene_shot_count(const gh_scene *scene)
{
    return scene->shots.count;
}

const char *gh_scene_shot_name(const gh_scene *scene, size_t index)
{
    return index < scene->shots.count ? scene->shots.items[index].name : NULL;
}
