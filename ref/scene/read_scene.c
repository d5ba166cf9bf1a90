/* The top level of a scene file. */
#include "ref/scene/model_cache.h"

#include "base/json_write.h"
#include "base/text.h"
#include "ref/import/export/placed_map.h"
#include "ref/scene/read_history.h"
#include "ref/scene/stage.h"

#include <string.h>

static gh_tone_map read_tone_map(gh_node node, bool linear)
{
    gh_tone_map map = {.exposure = 1, .white = 4};
    gh_node curve = node;
    if (json_is_object(node.value) && gh_read_object(node, GH_NAMES("curve", "exposure", "white", "gamma"))) {
        map.gamma = (float)gh_read_number(gh_member(node, "gamma"), 0, 0.1, 10);
        curve = gh_member(node, "curve");
        map.exposure = (float)gh_read_amount(gh_member(node, "exposure"), map.exposure);
        map.white = (float)gh_read_number(gh_member(node, "white"), map.white, 0.01, 1e6);
    }
    map.curve = (gh_tone_curve)gh_read_choice(curve, gh_tone_curve_names, GH_TONE_NONE);
    if (!linear && (map.curve != GH_TONE_NONE || map.exposure != 1 || map.gamma != 0))
        gh_node_fail(node, "needs \"color_space\": \"linear\"");
    return map;
}

static gh_night_parameters read_night(gh_node node)
{
    gh_night_parameters night;
    gh_read_object(
        node, GH_NAMES("pool_radius", "beam_length", "room_width", "storey_height", "smallest_window", "halo_size"));
    night.pool_radius = gh_read_number(gh_member(node, "pool_radius"), 7.6, 0.1, 1000);
    night.beam_length = gh_read_number(gh_member(node, "beam_length"), 15, 0.1, 1000);
    night.room_width = gh_read_number(gh_member(node, "room_width"), 3.5, 0.1, 1000);
    night.storey_height = gh_read_number(gh_member(node, "storey_height"), 3.2, 0.1, 1000);
    night.smallest_window = gh_read_number(gh_member(node, "smallest_window"), 0.4, 0.01, 1000);
    night.halo_size = gh_read_number(gh_member(node, "halo_size"), 1, 0.01, 100);
    return night;
}

static void read_output(gh_loader *loader)
{
    gh_scene *scene = loader->scene;
    scene->target = (gh_target){.width = 1280, .height = 720, .samples = 1};
    gh_node tone_map = gh_member(loader->root, "tone_map");
    gh_shading shading = gh_read_shading(gh_top(loader, "shading"), GH_SHADING_DEFAULT);
    loader->linear = scene->reflects_sky = shading == GH_SHADING_PBR;
    loader->assets.shading = shading ? shading : loader->assets.shading;
    loader->assets.reads_pbr = loader->assets.shading == GH_SHADING_PBR;
    gh_choose_shading(&loader->plain_material->surface, loader->assets.shading);
    GH_EACH (source, loader->sources) {
        gh_read_target(*source, &scene->target);
        bool was_linear = loader->linear;
        loader->linear = gh_read_choice(gh_member(*source, "color_space"), gh_color_space_names, was_linear);
        /* Going back to display space drops an included curve. */
        if (gh_member(*source, "tone_map").value || (was_linear && !loader->linear))
            tone_map = gh_member(*source, "tone_map");
    }
    loader->assets.linear = loader->linear;
    scene->tone_map = read_tone_map(tone_map, loader->linear);
}

static void read_surroundings(gh_loader *loader)
{
    gh_scene *scene = loader->scene;
    scene->environment = gh_read_placed_map(&loader->assets, gh_top(loader, "environment"), false, NULL);
    scene->skybox = gh_read_placed_map(&loader->assets, gh_top(loader, "skybox"), false, &scene->environment);
}

static void add_lone_model(gh_loader *loader)
{
    gh_document *document = loader->root.document;
    gh_cached_model *model =
        gh_open_model(loader, loader->scene->path, &(gh_model_options){.finds_origin = true}, document->err);
    if (!model) {
        gh_document_mark_failed(document);
        return;
    }
    memcpy(loader->scene->origin, model->file.origin, sizeof loader->scene->origin);
    gh_place_model(loader, loader->root, model, &(gh_overrides){.at = loader->root},
                   &(gh_object){.name = model->name, .placement = glms_mat4_identity(), .opacity = 1});
    if (!gh_loader_failed(loader))
        gh_add_standing_actors(loader, 0);
}

static void warn_of_idle_glass(gh_loader *loader)
{
    GH_EACH (finding, loader->scene->findings)
        if (!loader->scene->windows.count && finding->role == gh_role_names[GH_ROLE_WINDOW])
            gh_warn(&loader->assets, loader->scene->path,
                    "its glass makes no windows, which are upright rectangles that face outdoors and are no smaller "
                    "than night.smallest_window");
}

/* What the rigs need to know of the objects. */
static void survey_stage(gh_loader *loader)
{
    gh_scene *scene = loader->scene;
    if (gh_rigs_need_probes(&scene->world))
        gh_place_sun_probes(scene);
    gh_find_lanterns(scene);
    GH_EACH (piece, scene->pieces)
        scene->has_water |= piece->material->surface.finish == GH_FINISH_WATER;
    if (!scene->world.slots.exists)
        return;
    size_t first = 0;
    GH_EACH (origin, loader->origins) {
        gh_add_footprints(scene, first, origin->end);
        first = origin->end;
    }
}

static void read_walkable(gh_loader *loader, gh_node node)
{
    gh_name_list names = gh_read_names(loader, node);
    GH_EACH (name, names) {
        gh_suggestion suggestion = {.wrong = *name};
        if (gh_loader_failed(loader) || gh_mark_walkable(loader->scene, *name))
            continue;
        json_t *offered = json_object();
        GH_EACH (piece, loader->scene->pieces) {
            const char *known = piece->material->name;
            if (known && *known && !gh_table_find(offered, known)) {
                gh_suggestion_offer(&suggestion, known);
                gh_table_add(&loader->scratch, offered, known, known);
            }
        }
        json_decref(offered);
        gh_node_fail_unknown(gh_one_or_element(node, (size_t)(name - names.items)), "material", &suggestion);
    }
}

static void make_cache_slots(gh_scene *scene)
{
    gh_scene_cache *cache = scene->cache;
    cache->pools = GH_NEW(&scene->arena, gh_cache_slot, scene->lamps.count);
    cache->spills = GH_NEW(&scene->arena, gh_cache_slot, scene->windows.count);
    cache->beams = GH_NEW(&scene->arena, gh_cache_slot, GH_DECALS_OF_A_VEHICLE * scene->vehicles.count);
    cache->lamp_reaches = GH_NEW(&scene->arena, gh_cache_slot, scene->lamps.count);
    cache->light_reaches = GH_NEW(&scene->arena, gh_cache_slot, scene->lights.count);
}

static void read_parts(gh_loader *loader)
{
    gh_scene *scene = loader->scene;
    gh_open_sources(loader);
    read_output(loader);
    gh_choose_origin(loader);
    scene->night = read_night(gh_top(loader, "night"));
    gh_read_world_parameters(loader);
    gh_read_history(loader, gh_top(loader, "surfaces"));
    GH_EACH (source, loader->sources) {
        gh_read_role_patterns(gh_member(*source, "roles"), &loader->roles);
        gh_read_materials(loader, gh_member(*source, "materials"));
    }
    read_surroundings(loader);
    gh_read_sky(loader, gh_top(loader, "sky"));
    gh_read_areas(loader, gh_top(loader, "areas"));
    gh_read_slots(loader);
    gh_read_world_defaults(loader, gh_top(loader, "world"));
    GH_EACH (source, loader->sources) {
        gh_read_objects(loader, gh_member(*source, "objects"));
        gh_read_lights(loader, gh_member(*source, "lights"));
        gh_read_emitters(loader, gh_member(*source, "emitters"), &scene->emitters);
    }
    if (loader->lone_model && !gh_loader_failed(loader))
        add_lone_model(loader);
    GH_EACH (source, loader->sources)
        read_walkable(loader, gh_member(*source, "walkable"));
    gh_read_cameras(loader);
    gh_read_shots(loader, gh_top(loader, "shots"));
    gh_finish_history(loader, gh_top(loader, "surfaces"));
    if (loader->lone_model && !gh_loader_failed(loader))
        gh_set_up_lone_model(loader);
    if (gh_loader_failed(loader))
        return;
    scene->reflects_sky &= !gh_top(loader, "environment").value;
    gh_find_windows(loader);
    survey_stage(loader);
    warn_of_idle_glass(loader);
    make_cache_slots(scene);
    gh_sprites_make(loader->arena, loader->linear, &scene->sprites);
}

/* A model by itself is the one object of a scene that we supply. */
static bool open_root(gh_loader *loader, gh_document *document, gh_error *err)
{
    const char *path = loader->scene->path;
    char *text;
    if (loader->lone_model) {
        json_t *root = json_pack("{ss si}", "include", GH_BUILTIN "earth.json", "samples", 4);
        if (!gh_name_equal(gh_path_extension(path), ".obj")) {
            gh_json_set(&root, "shading", json_string("pbr"));
            gh_json_set(&root, "tone_map", json_string("neutral"));
        }
        *document = (gh_document){.path = path, .root = root, .err = err};
        return document->root || gh_fail_memory(err);
    }
    if (gh_name_index(gh_path_extension(path),
                      GH_NAMES(".fbx", ".blend", ".dae", ".3ds", ".stl", ".ply", ".usd", ".usdz")) >= 0)
        return gh_fail_in(err, path, "cannot read this kind of model; export it as glTF or OBJ");
    if (gh_is_builtin(path) ? !gh_asset_text(&loader->assets, &loader->scratch, path, &text, err)
                            : !gh_text_read(&loader->scratch, path, &text, err))
        return false;
    gh_json_mend_paths(text);
    return gh_document_parse(document, path, text, 0, err);
}

bool gh_read_scene(gh_scene *scene, const char *path, gh_shading shading, gh_error *err)
{
    gh_material *plain = GH_NEW(&scene->arena, gh_material, 1);
    scene->path = gh_arena_text(&scene->arena, path, strlen(path));
    scene->cache = GH_NEW(&scene->arena, gh_scene_cache, 1);
    if (!plain || !scene->path || !scene->cache)
        return gh_fail_memory(err);
    plain->name = "";
    plain->surface = gh_plain_surface();
    gh_loader loader = {.scene = scene,
                        .arena = &scene->arena,
                        .assets = gh_assets_open(&scene->arena, &scene->warnings),
                        .lone_model = gh_is_model_path(path),
                        .roles = gh_usual_role_patterns(),
                        .materials = json_object(),
                        .models = json_object(),
                        .noted = json_object(),
                        .plain_material = plain};
    loader.assets.shading = shading;
    gh_document document = {0};
    bool opened = open_root(&loader, &document, err);
    loader.root = gh_document_root(&document);
    if (opened)
        read_parts(&loader);
    gh_path_list_add(&scene->arena, &loader.assets.files, path);
    scene->files = loader.assets.files.items;
    bool exhausted = scene->arena.exhausted || loader.scratch.exhausted;
    gh_close_sources(&document);
    json_decref(loader.materials);
    json_decref(loader.models);
    json_decref(loader.noted);
    gh_assets_close(&loader.assets);
    gh_arena_free(&loader.scratch);
    return exhausted ? gh_fail_memory(err) : opened && !document.failed;
}
