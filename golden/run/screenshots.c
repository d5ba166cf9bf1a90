/* With no scene, the shots are the images in a folder, and the goldens that the set has from an engine. */
#include "golden/run/approval.h"

#include "base/text.h"
#include "image/image_load.h"

#include <string.h>

typedef struct {
    const char *name;
    const char *file; /* from the folder; NULL in the line that stands for a golden */
} screenshot;

typedef GH_LIST(screenshot) screenshot_list;

/* A name's golden comes after its files. */
static int compare_screenshots(const void *left, const void *right)
{
    const screenshot *a = left, *b = right;
    int order = strcmp(a->name, b->name);
    if (order || !a->file || !b->file)
        return order ? order : GH_ORDER(!a->file, !b->file);
    return strcmp(a->file, b->file);
}

/* The way to an existing path that is inside the folder, or NULL. */
static const char *way_inside(gh_arena *arena, const char *folder, const char *path)
{
    const char *way = path ? gh_path_from(arena, folder, path) : NULL;
    return way && strncmp(way, "../", 3) != 0 ? way : NULL;
}

static bool is_at_or_below(const char *file, const char *way)
{
    size_t length = way ? strlen(way) : 0;
    return way && strncmp(file, way, length) == 0 && (file[length] == '/' || !file[length]);
}

/* A report keeps its images as "images/HASH.png". */
static bool is_of_a_report(const char *file)
{
    const char *name = gh_path_name(file);
    size_t length = strlen("images/");
    return (size_t)(name - file) >= length && strncmp(name - length, "images/", length) == 0 &&
           gh_is_digest(name, gh_path_extension(name));
}

/* The set, the masks and a report may be kept inside the folder, and their images are no screenshots. */
static bool list_screenshots(gh_survey *survey, screenshot_list *out, gh_error *err)
{
    gh_arena *arena = &survey->arena;
    const gh_options *options = &survey->run->options;
    const char *set = way_inside(arena, options->against, survey->folder);
    const char *masks = way_inside(arena, options->against, options->mask);
    gh_path_list files;
    if (!gh_folder_list(arena, options->against, &files, err))
        return false;
    GH_EACH (file, files) {
        if (!gh_is_image_name(*file) || is_at_or_below(*file, set) || is_at_or_below(*file, masks) ||
            is_of_a_report(*file))
            continue;
        const char *stem = gh_arena_text(arena, *file, (size_t)(gh_path_extension(*file) - *file));
        GH_PUSH(arena, *out, (screenshot){.name = gh_composed(arena, stem), .file = *file});
    }
    return !arena->exhausted || gh_fail_memory(err);
}

/* `same` are all the lines of one name. */
static bool check_name(const screenshot *same, size_t count, const char *path, gh_error *err)
{
    if (count > 1 && same[1].file)
        return gh_fail_in(err, path, "and %s are both images of %s; remove the stale one", gh_path_name(same[1].file),
                          same->name);
    return gh_is_golden_name(same->name) ||
           gh_fail_in(err, path, "cannot name a golden; use UTF-8 with no backslash, control character or leading dot");
}

static bool visit_screenshot(gh_survey *survey, const screenshot *same, size_t count, gh_arena *scratch, gh_error *err)
{
    gh_surveyed_shot shot = {.name = same->name, .entries = gh_manifest_find(&survey->store.manifest, same->name)};
    /* check fails a golden that has no screenshot, since the engine may have failed to take it. */
    if (!same->file && survey->store.writing) {
        if (!gh_approval_conflict(survey, &shot, true, scratch))
            gh_survey_note_stale(survey, shot.name);
        return true;
    }
    if (!gh_survey_takes(survey, shot.name))
        return true;
    const char *file = same->file ? same->file : gh_arena_format(scratch, "%s.png", shot.name);
    shot.image_path = file ? gh_path_join(scratch, survey->run->options.against, file) : NULL;
    if (!shot.image_path)
        return gh_fail_memory(err);
    gh_error cause;
    if (!check_name(same, count, shot.image_path, &cause))
        return gh_survey_cannot_read(survey, shot.name, &cause, err);
    return survey->visit(survey, &shot, err);
}

bool gh_survey_screenshots(gh_survey *survey, gh_error *err)
{
    screenshot_list all = {0};
    if (!list_screenshots(survey, &all, err))
        return false;
    /* Otherwise a wrong path and --prune would empty the set. */
    if (!all.count && survey->store.writing)
        return gh_fail_in(err, survey->run->options.against, "has no images, so there is nothing to approve");
    GH_EACH (entry, survey->store.manifest)
        if (gh_is_baseline(entry) && !GH_PUSH(&survey->arena, all, (screenshot){.name = entry->name}))
            return gh_fail_memory(err);
    GH_SORT(all, compare_screenshots);
    for (size_t first = 0, end = 0; first < all.count; first = end) {
        while (end < all.count && strcmp(all.items[end].name, all.items[first].name) == 0)
            end++;
        gh_run_progress(survey->run, first, all.count, all.items[first].name);
        gh_arena scratch = {0};
        bool done = visit_screenshot(survey, &all.items[first], end - first, &scratch, err);
        gh_scratch_free(&scratch, &survey->arena);
        if (!done)
            return false;
    }
    return true;
}

/* Whether the path is the folder, or lies or would lie inside it. */
static bool is_within(const char *folder, const char *path)
{
    gh_arena arena = {0};
    const char *existing = path;
    while (existing && *existing && !gh_path_exists(existing))
        existing = gh_path_folder(&arena, gh_arena_text(&arena, existing, strlen(existing) - 1));
    existing = existing && !*existing ? "." : existing;
    bool within = existing && (gh_paths_are_same(folder, existing) || way_inside(&arena, folder, existing));
    gh_arena_free(&arena);
    return within;
}

bool gh_begin_without_scene(gh_run *run, gh_error *err)
{
    gh_options *options = &run->options;
    if (options->command.count)
        return gh_fail(err, "--run needs scenes or exports, which say what shots to take");
    if (!options->against)
        return gh_fail(err, "give scenes or exports, or a folder of screenshots with --%s",
                       strcmp(run->results.command, "approve") == 0 ? "from" : "against");
    if (options->settings.count)
        return gh_fail(err, "--%s changes a scene's shots, and no scene was given", options->settings.items->key);
    if (options->profile.name || gh_named_layers(run))
        return gh_fail(err, "profiles and layers describe how an engine draws a scene, and no scene was given");
    if (gh_paths_are_same(options->against, options->golden))
        return gh_fail_in(err, options->golden, "cannot be both the golden set and the folder of screenshots");
    if (options->output && is_within(options->against, options->output))
        return gh_fail_in(err, options->output,
                          "is in the folder of screenshots, so its pictures would be taken for more; choose another");
    run->has_no_scene = true;
    options->baseline = options->golden;
    gh_path_list_add(&run->arena, &run->inputs, options->golden);
    gh_path_list_add(&run->arena, &run->inputs, options->against);
    return true;
}
