#include "golden/run/survey.h"

#include "base/loose_path.h"
#include "base/text.h"
#include "golden/run/capture.h"

#include <string.h>

/* A scene comes before the exports that are in a folder of its name. */
static int compare_sources(const void *left, const void *right)
{
    const gh_shot_source *a = left, *b = right;
    int order = strcmp(a->group, b->group);
    return order ? order : strcmp(a->shot ? a->shot : "", b->shot ? b->shot : "");
}

static bool check_source(gh_survey *survey, const gh_shot_source *source, gh_error *err)
{
    const gh_options *options = &survey->run->options;
    const char *sample = gh_arena_format(&survey->arena, "%s/%s", source->group, source->shot ? source->shot : "shot");
    if (!sample)
        return gh_fail_memory(err);
    if (!gh_is_golden_name(sample))
        return gh_fail_in(err, source->path,
                          "cannot name goldens; use UTF-8 with no backslash, control character or leading dot");
    if (source->shot && options->settings.count)
        return gh_fail_in(err, source->path, "is an export, which --%s cannot change", options->settings.items->key);
    return true;
}

/* Sorted, so that shards agree however a shell orders the arguments. */
static bool list_sources(gh_survey *survey, const char *const *paths, size_t count, gh_error *err)
{
    gh_shot_sources listed;
    if (!gh_list_shot_sources(&survey->arena, paths, count, &listed, err))
        return false;
    GH_SORT(listed, compare_sources);
    size_t kept = 0;
    for (size_t i = 0; i < listed.count; i++) {
        const gh_shot_source *source = &listed.items[i];
        if (!check_source(survey, source, err))
            return false;
        const gh_shot_source *last = kept ? &listed.items[kept - 1] : NULL;
        if (!last || strcmp(last->group, source->group) != 0 || (last->shot && compare_sources(last, source) != 0))
            listed.items[kept++] = *source;
        else if (strcmp(last->file, source->file) != 0 && !gh_paths_are_same(last->file, source->file))
            return gh_fail_in(err, source->path, "has the same name as %s, so they would share their goldens",
                              last->path);
    }
    listed.count = kept;
    survey->sources = listed;
    return true;
}

static void meet(gh_survey *survey, const char *name)
{
    size_t left = 0;
    GH_EACH (wanted, survey->unmet)
        if (!gh_run_names(survey->run, *wanted, name))
            survey->unmet.items[left++] = *wanted;
    survey->unmet.count = left;
}

bool gh_survey_takes(gh_survey *survey, const char *name)
{
    meet(survey, name);
    return gh_run_takes(survey->run, name);
}

bool gh_survey_cannot_read(gh_survey *survey, const char *name, const gh_error *cause, gh_error *err)
{
    if (!survey->store.writing)
        return survey->dry_run || gh_run_record_error(survey->run, name, cause, err);
    if (err)
        *err = *cause;
    return false;
}

gh_image *gh_draw_surveyed(gh_run *run, const gh_surveyed_shot *shot, gh_error *err)
{
    gh_renderer *renderer = gh_run_renderer(run, err);
    if (!renderer)
        return NULL;
    return shot->shot ? gh_render(renderer, shot->shot, GH_PIXELS_8, err)
                      : gh_render_frame(renderer, shot->frame, GH_PIXELS_8, err);
}

/* The images of one folder of exports need not be in a folder of that name. */
static const char *image_name(const gh_survey *survey, const gh_surveyed_shot *shot, gh_arena *scratch)
{
    const gh_shot_source *first = survey->sources.items, *last = first + survey->sources.count - 1;
    if (!shot->source->shot || strcmp(first->group, last->group) != 0)
        return shot->name;
    const char *folder = gh_path_join_existing(scratch, survey->run->options.against, first->group);
    return folder && !gh_path_is_folder(folder) ? shot->source->shot : shot->name;
}

static bool visit(gh_survey *survey, gh_surveyed_shot shot, gh_arena *scratch, gh_error *err)
{
    const char *against = survey->run->options.against;
    gh_error cause;
    if (against && !(shot.image_path = gh_find_image(scratch, against, image_name(survey, &shot, scratch), &cause)))
        return gh_survey_cannot_read(survey, shot.name, &cause, err);
    shot.entries = gh_manifest_find(&survey->store.manifest, shot.name);
    gh_image *image = survey->draws ? gh_draw_surveyed(survey->run, &shot, err) : NULL;
    shot.image = image;
    bool done = (image || !survey->draws) && survey->visit(survey, &shot, err);
    gh_image_free(image);
    return done;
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

static bool visit_shot(gh_survey *survey, const gh_shot_source *source, const gh_shot *listed, const char *name,
                       gh_error *err)
{
    gh_shot *shot = open_shot(survey->run, listed->scene, listed->name, err);
    if (!shot)
        return false;
    gh_arena scratch = {0};
    bool done = visit(survey, (gh_surveyed_shot){.name = name, .source = source, .shot = shot, .target = shot->target},
                      &scratch, err);
    gh_arena_free(&scratch);
    gh_shot_free(shot);
    return done;
}

static bool pass_on_warnings(const gh_survey *survey, const gh_scene *scene, const char *name, gh_error *err)
{
    GH_EACH (warning, scene->warnings)
        if (!gh_run_hold_warning(survey->run, name, *warning, err))
            return false;
    return true;
}

static bool visit_shots(gh_survey *survey, const gh_shot_source *source, const gh_scene *scene, gh_arena *scratch,
                        gh_error *err)
{
    gh_path_list names = {0};
    GH_EACH (shot, scene->shots)
        GH_PUSH(scratch, names, gh_composed(scratch, gh_arena_format(scratch, "%s/%s", source->group, shot->name)));
    if (scratch->exhausted)
        return gh_fail_memory(err);
    bool warned = survey->dry_run; /* a scene's warnings go with its first shot */
    for (size_t i = 0; i < names.count; i++) {
        const char *name = names.items[i];
        if (!gh_survey_takes(survey, name))
            continue;
        gh_run_progress(survey->run, i, names.count, name);
        if (!warned && !pass_on_warnings(survey, scene, name, err))
            return false;
        warned = true;
        if (!visit_shot(survey, source, &scene->shots.items[i], name, err))
            return false;
    }
    gh_survey_find_lost_shots(survey, source->group, &names);
    return true;
}

static bool visit_scene(gh_survey *survey, const gh_shot_source *source, gh_arena *scratch, gh_error *err)
{
    gh_error cause;
    gh_scene *scene = gh_scene_load_shaded(source->path, gh_profile_shading(&survey->run->options.profile), &cause);
    if (!scene) {
        survey->unmet.count = 0; /* it may have had any of them */
        return gh_survey_cannot_read(survey, source->group, &cause, err);
    }
    gh_run_add_inputs(survey->run, scene->files);
    bool done = visit_shots(survey, source, scene, scratch, err);
    gh_scene_free(scene);
    return done;
}

static bool visit_export(gh_survey *survey, const gh_shot_source *source, gh_arena *scratch, gh_error *err)
{
    const char *name = gh_arena_format(scratch, "%s/%s", source->group, source->shot);
    if (!name)
        return gh_fail_memory(err);
    if (!gh_survey_takes(survey, name))
        return true;
    gh_run_progress(survey->run, (size_t)(source - survey->sources.items), survey->sources.count, name);
    gh_error cause;
    gh_frame *frame = gh_frame_load(source->file, &cause);
    if (!frame)
        return gh_survey_cannot_read(survey, name, &cause, err);
    gh_run_add_inputs(survey->run, gh_frame_files(frame));
    bool done =
        visit(survey, (gh_surveyed_shot){.name = name, .source = source, .frame = frame, .target = frame->target},
              scratch, err);
    gh_frame_free(frame);
    return done;
}

static bool visit_sources(gh_survey *survey, gh_error *err)
{
    GH_EACH (source, survey->sources) {
        gh_arena scratch = {0};
        bool done = (source->shot ? visit_export : visit_scene)(survey, source, &scratch, err);
        gh_arena_free(&scratch);
        if (!done)
            return false;
    }
    gh_survey_find_lost_sources(survey);
    return true;
}

bool gh_survey_run(gh_survey *survey, const char *const *scenes, size_t count, bool writing, gh_error *err)
{
    gh_run *run = survey->run;
    gh_results before = run->results;
    if (!list_sources(survey, scenes, count, err) ||
        (survey->folder && !gh_store_open(&survey->store, survey->folder, writing, err)))
        return false;
    GH_EACH (name, run->options.shots)
        GH_PUSH(&survey->arena, survey->unmet, *name);
    if (!(run->has_no_scene ? gh_survey_screenshots(survey, err) : visit_sources(survey, err)))
        return false;
    if (survey->arena.exhausted)
        return gh_fail_memory(err);
    GH_EACH (name, survey->stale)
        meet(survey, *name);
    /* gh_run_finish fails a run that took no shot at all. */
    if (survey->unmet.count && (run->results.total > before.total || survey->stale.count))
        return gh_fail(err, "nothing that was given has a shot named \"%s\"", survey->unmet.items[0]);
    if (survey->dry_run) {
        run->results.total = before.total;
        run->results.work = before.work;
    }
    /* Only the first shard reports these, so that a merge lists them once. */
    if (run->results.shard.index > 1)
        survey->stale.count = 0;
    GH_SORT(survey->stale, gh_compare_paths);
    return true;
}

void gh_survey_close(gh_survey *survey)
{
    gh_store_close(&survey->store);
    gh_arena_free(&survey->arena);
}
