/* Our own renders against a golden set, which this never changes. */
#include "golden/run/approval.h"
#include "golden/run/findings.h"
#include "golden/run/judge.h"

#include <goldenhour/version.h>
#include <string.h>

/* A shot, and the one golden that our own picture of it has. */
typedef struct {
    const gh_surveyed_shot *shot;
    const gh_entry *entry; /* NULL when the manifest has none */
    const char *golden_path;
} drawn_shot;

static bool save_actual(gh_run *run, gh_pair *pair, gh_arena *arena, gh_error *err)
{
    const char *folder = gh_run_output_folder(run, err);
    if (!folder)
        return false;
    pair->actual_path = gh_arena_format(arena, "%s/actual/%s.png", folder, pair->name);
    pair->picture_path = gh_arena_format(arena, "%s/difference/%s.png", folder, pair->name);
    if (!pair->actual_path || !pair->picture_path)
        return gh_fail_memory(err);
    return gh_run_may_write(run, pair->actual_path, GH_FILE_IMAGE, err) &&
           gh_image_save(pair->actual, pair->actual_path, err);
}

/* The result where there is no golden image to compare with. */
static json_t *without_image(const gh_run *run, const drawn_shot *drawn, const gh_pair *pair, gh_error *err)
{
    const gh_surveyed_shot *shot = drawn->shot;
    const gh_entry *entry = drawn->entry;
    const gh_image *image = shot->image;
    json_t *result;
    if (!entry || !entry->hash_only) {
        result = gh_result_make(shot->name, GH_STATUS_MISSING,
                                entry ? "the golden is in the manifest, but its image is missing"
                                      : "there is no golden yet");
        if (!entry)
            gh_json_set(&result, "change", json_string("new"));
        gh_result_add_path(&result, "expected", drawn->golden_path);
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

static void add_history(const drawn_shot *drawn, const gh_image *golden, bool failed, json_t **result)
{
    const gh_entry *entry = drawn->entry;
    if (golden && !entry)
        gh_result_add(result, "warnings", "%s is not in the manifest; approve adds it", drawn->golden_path);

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

static bool check_against(gh_survey *survey, const drawn_shot *drawn, const gh_image *golden, gh_arena *arena,
                          gh_error *err)
{
    gh_run *run = survey->run;
    const gh_surveyed_shot *shot = drawn->shot;
    gh_pair pair = {.name = shot->name, .expected = golden, .actual = shot->image, .expected_path = drawn->golden_path};
    bool hash_matches = drawn->entry && drawn->entry->hash_only &&
                        strcmp(gh_digest_pixels(shot->image).hex, drawn->entry->pixels.hex) == 0;
    /* A matching hash stands for an image that is the very one just drawn. */
    if (hash_matches)
        pair = (gh_pair){.name = shot->name, .expected = shot->image, .actual = shot->image};
    else if (!(golden && same_pixels(golden, shot->image)) && !save_actual(run, &pair, arena, err))
        return false;
    json_t *result;
    if (golden && gh_has_changed(drawn->entry, golden))
        result = gh_with_images(run, &pair, gh_changed_golden_failure(shot->name, drawn->golden_path), err);
    else
        result = hash_matches || golden ? gh_examine(run, &pair, err) : without_image(run, drawn, &pair, err);
    if (!result)
        return false;
    bool failed = gh_result_fails(result);
    add_history(drawn, golden, failed, &result);
    if (failed)
        gh_suggest_approval(survey, shot, NULL, &result);
    return gh_run_record(run, result, err) && (!arena->exhausted || gh_fail_memory(err));
}

static bool check_drawn(gh_survey *survey, const drawn_shot *drawn, gh_arena *arena, gh_error *err)
{
    if ((drawn->entry && drawn->entry->hash_only) || !gh_path_exists(drawn->golden_path))
        return check_against(survey, drawn, NULL, arena, err);
    gh_error cause;
    gh_image *golden = gh_image_load_still(drawn->golden_path, &cause);
    if (!golden)
        return gh_run_record_error(survey->run, drawn->shot->name, &cause, err);
    bool done = check_against(survey, drawn, golden, arena, err);
    gh_image_free(golden);
    return done;
}

static bool check_shot(gh_survey *survey, const gh_surveyed_shot *shot, gh_error *err)
{
    gh_arena arena = {0};
    drawn_shot drawn = {.shot = shot,
                        .entry = gh_entry_of_device(shot->entries, ""),
                        .golden_path = gh_store_image_path(&survey->store, &arena, shot->name)};
    bool done = drawn.golden_path ? check_drawn(survey, &drawn, &arena, err) : gh_fail_memory(err);
    gh_arena_free(&arena);
    return done;
}

bool gh_run_check(gh_run *run, const char *const *scenes, size_t count, gh_error *err)
{
    run->results.command = "check";
    const gh_options *options = &run->options;
    if (!gh_run_begin(run, scenes, count, err) || (!count && !gh_begin_without_scene(run, err)))
        return false;
    if (options->against || options->command.count)
        return gh_check_engine(run, scenes, count, err);
    if (options->baseline || options->profile.name || gh_named_layers(run) || options->required_api ||
        options->required_device || options->device || options->has_gpu_class)
        return gh_fail(err, "profiles, classes, baselines, devices and requirements are for an engine's images; give "
                            "--against or --run");
    gh_path_list_add(&run->arena, &run->inputs, options->golden);
    gh_survey survey = {.run = run, .folder = options->golden, .draws = true, .visit = check_shot};
    bool done = gh_survey_run(&survey, scenes, count, false, err) && gh_survey_record_stale(&survey, err);
    gh_survey_close(&survey);
    return done;
}
