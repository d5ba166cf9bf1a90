#include "golden/run/survey.h"

#include "ref/scene/scene.h"

#include <stdlib.h>
#include <string.h>

typedef struct {
    const char *stem, *path;
} named_scene;

typedef GH_LIST(named_scene) scene_list;

static int compare_scenes(const void *a, const void *b)
{
    return strcmp(((const named_scene *)a)->stem, ((const named_scene *)b)->stem);
}

/* Sorted, so that shards agree however a shell orders the arguments. */
static bool list_scenes(gh_arena *arena, const char *const *paths, size_t count, scene_list *out, gh_error *err)
{
    for (size_t i = 0; i < count; i++) {
        named_scene scene = {gh_path_stem(arena, paths[i]), paths[i]};
        const char *sample = scene.stem ? gh_arena_format(arena, "%s/shot", scene.stem) : NULL;
        if (!sample || !GH_PUSH(arena, *out, scene))
            return gh_fail_memory(err);
        if (gh_path_is_folder(scene.path))
            return gh_fail_in(err, scene.path, "is a folder; expected a scene file");
        if (!gh_is_golden_name(sample))
            return gh_fail_in(err, scene.path,
                              "cannot name goldens; use UTF-8 with no backslash, control character or leading dot");
    }
    GH_SORT(*out, compare_scenes);
    size_t kept = 0;
    GH_EACH (scene, *out) {
        const named_scene *last = kept ? &out->items[kept - 1] : NULL;
        if (!last || strcmp(last->stem, scene->stem) != 0)
            out->items[kept++] = *scene;
        else if (strcmp(last->path, scene->path) != 0 && !gh_paths_are_same(last->path, scene->path))
            return gh_fail_in(err, scene->path, "has the same name as %s, so they would share their goldens",
                              last->path);
    }
    out->count = kept;
    return true;
}

/* With the options' size and samples. */
static gh_shot *open_shot(const gh_run *run, const gh_scene *scene, const char *name, gh_error *err)
{
    gh_shot *shot = gh_shot_create(scene, name, err);
    GH_EACH (setting, run->options.settings) {
        gh_error cause;
        if (shot && !gh_shot_set(shot, setting->key, setting->value, &cause)) {
            gh_error_set(err, cause.code, (gh_place){0}, "--%s: %s", setting->key, cause.message);
            gh_shot_free(shot);
            return NULL;
        }
    }
    return shot;
}

static bool visit_shot(gh_survey *survey, const gh_shot *listed, const char *name, gh_arena *scratch, gh_error *err)
{
    gh_surveyed_shot found = {.name = name, .scene_path = listed->scene->path};
    if (survey->folder) {
        found.entry = gh_manifest_find(&survey->store.manifest, name);
        if (!(found.golden_path = gh_store_image_path(&survey->store, scratch, name)))
            return gh_fail_memory(err);
    }
    gh_shot *shot = open_shot(survey->run, listed->scene, listed->name, err);
    gh_renderer *renderer = shot && survey->draws ? gh_run_renderer(survey->run, err) : NULL;
    gh_image *image = renderer ? gh_render(renderer, shot, GH_PIXELS_8, err) : NULL;
    found.shot = shot;
    found.image = image;
    bool done = shot && (image || !survey->draws) && survey->visit(survey, &found, err);
    gh_image_free(image);
    gh_shot_free(shot);
    return done;
}

static void note_stale(gh_survey *survey, const char *name)
{
    if (name && gh_run_wants(survey->run, name))
        GH_PUSH(&survey->arena, survey->stale, gh_arena_text(&survey->arena, name, strlen(name)));
}

static bool has_shot(const gh_path_list *shots, const char *name)
{
    return shots->count && bsearch(&name, shots->items, shots->count, sizeof name, gh_compare_paths);
}

static bool find_stale_shots(gh_survey *survey, const gh_scene *scene, const char *stem, gh_arena *scratch,
                             gh_error *err)
{
    gh_path_list shots = {0};
    GH_EACH (shot, scene->shots)
        GH_PUSH(scratch, shots, shot->name);
    GH_SORT(shots, gh_compare_paths);
    if (scratch->exhausted)
        return gh_fail_memory(err);
    size_t length = strlen(stem);
    GH_EACH (entry, survey->store.manifest)
        if (strncmp(entry->name, stem, length) == 0 && entry->name[length] == '/' &&
            !has_shot(&shots, entry->name + length + 1))
            note_stale(survey, entry->name);
    return true;
}

static bool pass_on_warnings(const gh_survey *survey, const gh_scene *scene, const char *name, gh_error *err)
{
    GH_EACH (warning, scene->warnings)
        if (!gh_run_hold_warning(survey->run, name, *warning, err))
            return false;
    return true;
}

/* A scene that could not be read, and so is NULL, may have had any of them. */
static void meet_names(gh_survey *survey, const gh_scene *scene)
{
    size_t left = 0;
    GH_EACH (name, survey->unmet) {
        bool met = !scene;
        for (size_t i = 0; !met && i < scene->shots.count; i++)
            met = strcmp(*name, scene->shots.items[i].name) == 0;
        if (!met)
            survey->unmet.items[left++] = *name;
    }
    survey->unmet.count = left;
}

static bool visit_scene(gh_survey *survey, const named_scene *named, gh_error *err)
{
    gh_error cause;
    gh_scene *scene = gh_scene_load(named->path, survey->store.writing ? err : &cause);
    meet_names(survey, scene);
    if (!scene)
        return !survey->store.writing &&
               (survey->rehearsal || gh_run_record_error(survey->run, named->stem, &cause, err));
    gh_run_add_inputs(survey->run, scene->files);
    gh_arena scratch = {0};
    bool done = !survey->folder || find_stale_shots(survey, scene, named->stem, &scratch, err);
    bool warned = survey->rehearsal; /* the first shot speaks for its scene */
    for (size_t i = 0; done && i < scene->shots.count; i++) {
        gh_arena_free(&scratch);
        const char *name = gh_arena_format(&scratch, "%s/%s", named->stem, scene->shots.items[i].name);
        if (!name) {
            done = gh_fail_memory(err);
        } else if (gh_run_takes(survey->run, name)) {
            gh_run_progress(survey->run, i, scene->shots.count, name);
            done = (warned || pass_on_warnings(survey, scene, name, err)) &&
                   visit_shot(survey, &scene->shots.items[i], name, &scratch, err);
            warned = true;
        }
    }
    gh_arena_free(&scratch);
    gh_scene_free(scene);
    return done;
}

/* A scene that is gone from a folder where a given one lies has been renamed or removed. */
static bool is_beside_a_given_scene(const scene_list *given, const char *path, gh_arena *scratch)
{
    const char *folder = gh_path_beside(scratch, path, ".");
    GH_EACH (scene, *given) {
        const char *other = gh_path_beside(scratch, scene->path, ".");
        if (folder && other && gh_paths_are_same(folder, other))
            return true;
    }
    return false;
}

/* The goldens of a scene that was not given are stale only if its file is gone. If no path in the manifest leads to a
 * scene or to a scene's folder, it is the set that has moved, and nothing is stale. */
static void find_stale_scenes(gh_survey *survey, const scene_list *given)
{
    size_t stale_before = survey->stale.count;
    bool any_found = false;
    GH_EACH (entry, survey->store.manifest) {
        gh_arena scratch = {0};
        named_scene key = {gh_arena_text(&scratch, entry->name, strcspn(entry->name, "/")),
                           gh_path_join(&scratch, survey->store.folder, entry->scene)};
        bool known = key.stem && key.path && *entry->scene, found = known && gh_path_exists(key.path);
        any_found = any_found || found || (known && is_beside_a_given_scene(given, key.path, &scratch));
        if (known && !found && !(given->count && bsearch(&key, given->items, given->count, sizeof key, compare_scenes)))
            note_stale(survey, entry->name);
        gh_arena_free(&scratch);
    }
    survey->has_moved = !any_found;
    if (survey->has_moved)
        survey->stale.count = stale_before;
}

bool gh_survey_run(gh_survey *survey, const char *const *scenes, size_t count, bool writing, gh_error *err)
{
    gh_results *results = &survey->run->results, before = *results;
    scene_list given = {0};
    if (!list_scenes(&survey->arena, scenes, count, &given, err) ||
        (survey->folder && !gh_store_open(&survey->store, survey->folder, writing, err)))
        return false;
    GH_EACH (name, survey->run->options.shots)
        GH_PUSH(&survey->arena, survey->unmet, *name);
    bool done = true;
    for (size_t i = 0; done && i < given.count; i++)
        done = visit_scene(survey, &given.items[i], err);
    /* A run that took nothing at all fails by itself. */
    if (done && survey->unmet.count && results->total > before.total)
        done = gh_fail(err, "no scene that was given has a shot named \"%s\"", survey->unmet.items[0]);
    if (survey->rehearsal) {
        results->total = before.total;
        results->work = before.work;
    }
    find_stale_scenes(survey, &given);
    if (!done || survey->arena.exhausted)
        return done && gh_fail_memory(err);
    /* One shard speaks for all. */
    if (survey->run->results.shard.index > 1)
        survey->stale.count = 0;
    GH_SORT(survey->stale, gh_compare_paths);
    return true;
}

void gh_survey_close(gh_survey *survey)
{
    gh_store_close(&survey->store);
    gh_arena_free(&survey->arena);
}

bool gh_survey_record_stale(gh_survey *survey, gh_error *err)
{
    bool pruned = survey->store.writing && survey->run->options.prune;
    GH_EACH (name, survey->stale) {
        json_t *result =
            pruned ? gh_result_make(*name, GH_STATUS_PRUNED, "no shot has this golden")
                   : gh_result_make(*name, GH_STATUS_STALE, "no shot has this golden; approve --prune removes it");
        if (!gh_run_record(survey->run, result, err))
            return false;
    }
    return true;
}
