/* Our own renders against a golden set, which this never changes. */
#include "golden/run/judge.h"
#include "golden/run/survey.h"

#include "golden/report/escape.h"
#include "golden/run/findings.h"

#include <goldenhour/version.h>
#include <string.h>

static void add_option(gh_buffer *command, const char *name, const char *value)
{
    gh_buffer_format(command, " --%s%s", name, *value == '-' ? "=" : " ");
    gh_escape_shell(command, value);
}

static void add_approve_command(const gh_run *run, const gh_surveyed_shot *shot, gh_arena *arena, json_t **result)
{
    gh_buffer command = {.arena = arena};
    gh_escape_shell(&command, run->options.program);
    gh_buffer_text(&command, *shot->scene_path == '-' ? " approve ./" : " approve ");
    gh_escape_shell(&command, shot->scene_path);
    if (strcmp(run->options.golden, GH_DEFAULT_GOLDEN) != 0)
        add_option(&command, "golden", run->options.golden);
    GH_EACH (setting, run->options.settings)
        add_option(&command, setting->key, setting->value);
    add_option(&command, "shot", gh_path_name(shot->name));
    gh_result_add_path(result, "approve", gh_buffer_string(&command));
}

static bool save_actual(gh_run *run, gh_pair *pair, gh_arena *arena, gh_error *err)
{
    const char *folder = gh_run_output_folder(run, err);
    if (!folder)
        return false;
    pair->actual_path = gh_arena_format(arena, "%s/actual/%s.png", folder, pair->name);
    pair->picture_path = gh_arena_format(arena, "%s/difference/%s.png", folder, pair->name);
    if (!pair->actual_path || !pair->picture_path)
        return gh_fail_memory(err);
    if (gh_paths_are_same(pair->actual_path, pair->expected_path))
        return gh_fail_in(err, pair->actual_path, "is a golden; choose another output");
    return gh_image_save(pair->actual, pair->actual_path, err);
}

/* The result where there is no golden image to compare with. */
static json_t *without_image(const gh_run *run, const gh_surveyed_shot *shot, const gh_pair *pair, gh_error *err)
{
    const gh_entry *entry = shot->entry;
    const gh_image *image = shot->image;
    json_t *result;
    if (!entry || !entry->hash_only) {
        result = gh_result_make(shot->name, GH_STATUS_MISSING,
                                entry ? "the golden is in the manifest, but its image is missing"
                                      : "there is no golden yet");
        gh_result_add_path(&result, "expected", shot->golden_path);
    } else {
        if (entry->width != image->width || entry->height != image->height)
            result = gh_size_failure(shot->name, entry->width, entry->height, image);
        else
            result = gh_result_make(shot->name, GH_STATUS_FAILED, "the pixels differ from the golden's hash");
        if (entry->arithmetic == GH_ARITHMETIC_REVISION)
            gh_result_add(&result, "details",
                          "golden: only its hash is kept; to see it, render the scene as it was when approved");
        else
            gh_result_add(&result, "details",
                          "golden: only its hash is kept, and it cannot be drawn again by this version; use %s",
                          entry->producer);
    }
    gh_result_add_path(&result, "actual", pair->actual_path);
    return gh_with_images(run, pair, result, err);
}

static void add_history(const gh_surveyed_shot *shot, const gh_image *golden, bool failed, json_t **result)
{
    const gh_entry *entry = shot->entry;
    if (golden && !entry)
        gh_result_add(result, "warnings", "%s is not in the manifest; approve adds it", shot->golden_path);
    if (golden && entry && strcmp(gh_digest_pixels(golden).hex, entry->pixels.hex) != 0)
        gh_result_add(result, "warnings", "%s has changed since it was approved", shot->golden_path);
    if (failed && entry && entry->arithmetic != GH_ARITHMETIC_REVISION) {
        gh_json_set(result, "arithmetic",
                    json_pack("{si si}", "golden", entry->arithmetic, "current", GH_ARITHMETIC_REVISION));
        gh_result_add(result, "details",
                      "arithmetic: the golden is of revision %d (%s) and this is revision %d, so this may be a change "
                      "in goldenhour and no regression",
                      entry->arithmetic, entry->producer, GH_ARITHMETIC_REVISION);
    }
}

static bool same_pixels(const gh_image *a, const gh_image *b)
{
    return a->width == b->width && a->height == b->height && a->format == b->format &&
           memcmp(a->pixels, b->pixels, gh_image_pixel_count(a) * gh_image_pixel_size(a)) == 0;
}

static bool check_against(gh_run *run, const gh_surveyed_shot *shot, const gh_image *golden, gh_arena *arena,
                          gh_error *err)
{
    gh_pair pair = {.name = shot->name, .expected = golden, .actual = shot->image, .expected_path = shot->golden_path};
    bool hash_matches = shot->entry && shot->entry->hash_only &&
                        strcmp(gh_digest_pixels(shot->image).hex, shot->entry->pixels.hex) == 0;
    /* A matching hash stands for an image that is the very one just drawn. */
    if (hash_matches)
        pair = (gh_pair){.name = shot->name, .expected = shot->image, .actual = shot->image};
    else if (!(golden && same_pixels(golden, shot->image)) && !save_actual(run, &pair, arena, err))
        return false;
    json_t *result = hash_matches || golden ? gh_examine(run, &pair, err) : without_image(run, shot, &pair, err);
    if (!result)
        return false;
    bool failed = json_is_false(json_object_get(result, "pass"));
    add_history(shot, golden, failed, &result);
    if (failed)
        add_approve_command(run, shot, arena, &result);
    return gh_run_record(run, result, err) && (!arena->exhausted || gh_fail_memory(err));
}

static bool check_shot(gh_survey *survey, const gh_surveyed_shot *shot, gh_error *err)
{
    gh_error cause;
    gh_image *golden = NULL;
    if (!(shot->entry && shot->entry->hash_only) && gh_path_exists(shot->golden_path) &&
        !(golden = gh_image_load_still(shot->golden_path, &cause)))
        return gh_run_record_error(survey->run, shot->name, &cause, err);
    gh_arena arena = {0};
    bool done = check_against(survey->run, shot, golden, &arena, err);
    gh_arena_free(&arena);
    gh_image_free(golden);
    return done;
}

bool gh_run_check(gh_run *run, const char *const *scenes, size_t count, gh_error *err)
{
    run->results.command = "check";
    const gh_options *options = &run->options;
    if (options->against || options->command.count)
        return gh_check_engine(run, scenes, count, err);
    if (options->baseline || options->profile.name || options->excused.ignored || options->excused.statistical ||
        options->api || options->device)
        return gh_fail(err, "profiles, baselines and requirements are for an engine's images; give --against or --run");
    gh_survey survey = {.run = run, .folder = options->golden, .draws = true, .visit = check_shot};
    bool done = gh_survey_run(&survey, scenes, count, false, err) && gh_survey_record_stale(&survey, err);
    gh_survey_close(&survey);
    return done;
}
