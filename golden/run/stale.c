/* The goldens that no shot has any more. */
#include "golden/run/survey.h"

#include "base/loose_path.h"

#include <stdlib.h>
#include <string.h>

/* A shot's pictures are neighbours in the manifest, so its name can only repeat the last. */
void gh_survey_note_stale(gh_survey *survey, const char *name)
{
    gh_path_list *stale = &survey->stale;
    bool repeated = stale->count && strcmp(stale->items[stale->count - 1], name) == 0;
    if (!repeated && gh_run_wants(survey->run, name))
        GH_PUSH(&survey->arena, *stale, name);
}

static bool is_in_group(const gh_entry *entry, const char *group)
{
    size_t length = strlen(group);
    return strncmp(entry->name, group, length) == 0 && entry->name[length] == '/';
}

const char *gh_survey_owner(const gh_survey *survey, const gh_entry *entry, gh_arena *arena)
{
    const char *path =
        entry->scene && *entry->scene ? gh_path_join_existing(arena, survey->store.folder, entry->scene) : NULL;
    return path && gh_path_exists(path) ? path : NULL;
}

void gh_survey_find_lost_shots(gh_survey *survey, const char *group, gh_path_list *names)
{
    GH_SORT(*names, gh_compare_paths);
    GH_EACH (entry, survey->store.manifest) {
        if (!entry->scene || !is_in_group(entry, group))
            continue;
        /* An export in a folder of the scene's name is none of the scene's shots. */
        if (gh_is_export(entry->scene) && gh_survey_owner(survey, entry, &survey->arena))
            continue;
        if (!names->count || !bsearch(&entry->name, names->items, names->count, sizeof *names->items, gh_compare_paths))
            gh_survey_note_stale(survey, entry->name);
    }
}

/* The folder that holds a scene's file or an export. */
static const char *home_of(gh_arena *arena, const char *file)
{
    const char *path = gh_shot_source_at(arena, file).path;
    return path ? gh_path_beside(arena, path, ".") : NULL;
}

/* A scene that is gone from a folder where a given one lies has been renamed or removed. */
static bool is_beside_a_given_source(const gh_survey *survey, const gh_entry *entry, gh_arena *scratch)
{
    const char *home = gh_path_join_existing(scratch, survey->store.folder, home_of(scratch, entry->scene));
    GH_EACH (source, survey->sources) {
        const char *other = home_of(scratch, source->file);
        if (home && other && gh_paths_are_same(home, other))
            return true;
    }
    return false;
}

static bool was_given(const gh_survey *survey, const gh_entry *entry)
{
    GH_EACH (source, survey->sources)
        if (is_in_group(entry, source->group) &&
            (!source->shot || strcmp(source->shot, gh_path_name(entry->name)) == 0))
            return true;
    return false;
}

/* The goldens of a scene that was not given are stale only if its file is gone. If no path in the manifest leads to a
 * scene or to a scene's folder, it is the set that has moved, and nothing is stale. */
void gh_survey_find_lost_sources(gh_survey *survey)
{
    size_t stale_before = survey->stale.count;
    bool any_found = false;
    GH_EACH (entry, survey->store.manifest) {
        if (!entry->scene || !*entry->scene)
            continue;
        gh_arena scratch = {0};
        bool found = gh_survey_owner(survey, entry, &scratch);
        any_found = any_found || found || is_beside_a_given_source(survey, entry, &scratch);
        if (!found && !was_given(survey, entry))
            gh_survey_note_stale(survey, entry->name);
        gh_scratch_free(&scratch, &survey->arena);
    }
    survey->has_moved = !any_found;
    if (survey->has_moved)
        survey->stale.count = stale_before;
}

bool gh_survey_record_stale(gh_survey *survey, gh_error *err)
{
    bool pruned = survey->store.writing && survey->run->options.prune;
    const char *what = survey->run->has_no_scene ? "screenshot" : "shot";
    GH_EACH (name, survey->stale) {
        json_t *result = gh_result_make(*name, pruned ? GH_STATUS_PRUNED : GH_STATUS_STALE, "no %s has this golden%s",
                                        what, pruned ? "" : "; approve --prune removes it");
        if (!gh_run_record(survey->run, result, err))
            return false;
    }
    return true;
}
