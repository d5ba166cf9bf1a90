/* An engine's pictures of every shot, held to the oracle or to the engine's own goldens. */
#include "golden/run/approval.h"
#include "golden/run/capture.h"
#include "golden/run/judge.h"

#include "ref/effects/compose.h"

/* The one run of a command that takes a list. */
typedef struct {
    gh_capture files;
    gh_buffer list;
    size_t count;
    gh_process_end end;
    bool blamed; /* the command's failure is already in some shot's result */
} batch;

/* The goldens are NULL for the oracle alone. */
static json_t *judge_image(gh_survey *survey, const gh_surveyed_shot *shot, gh_goldens *goldens,
                           const char *picture_path, gh_error *err)
{
    gh_run *run = survey->run;
    if (goldens && !gh_goldens_load(goldens, run, &survey->store, shot, err))
        return NULL;
    json_t *result = gh_hold_capture(run, shot, goldens, picture_path, err);
    if (!result || !goldens)
        return result;
    gh_tell_device(goldens, &result);
    if (gh_result_fails(result) || (goldens->own && goldens->own->outdated))
        gh_suggest_approval(survey, shot, goldens, &result);
    return gh_result_if(true, result, err);
}

/* The oracle tone-maps a floating-point capture. A golden set cannot store one, so a check against a set refuses it. */
static gh_image *load_capture(const gh_survey *survey, const char *path, gh_error *err)
{
    gh_image *image = gh_image_load(path, err);
    if (!image || (image->format == GH_PIXELS_FLOAT && !survey->folder) || gh_image_check_still(image, path, err))
        return image;
    gh_image_free(image);
    return NULL;
}

/* *disposable is set if there is nothing to look at or to approve. */
static bool judge_file(gh_survey *survey, gh_surveyed_shot shot, gh_arena *arena, bool *disposable, gh_error *err)
{
    gh_run *run = survey->run;
    const char *folder = gh_run_output_folder(run, err);
    if (!folder)
        return false;
    const char *picture_path = gh_arena_format(arena, "%s/difference/%s.png", folder, shot.name);
    if (!picture_path)
        return gh_fail_memory(err);
    gh_error cause;
    gh_image *image = load_capture(survey, shot.image_path, &cause);
    if (!image)
        return gh_run_record_error(run, shot.name, &cause, err);
    shot.image = image;
    gh_goldens goldens;
    gh_goldens_choose(&goldens, run, &shot);
    json_t *result = judge_image(survey, &shot, survey->folder ? &goldens : NULL, picture_path, &cause);
    gh_goldens_close(&goldens);
    gh_image_free(image);
    *disposable = gh_result_passes(result) && !json_object_get(result, "approve");
    return result ? gh_run_record(run, result, err) : gh_run_record_error(run, shot.name, &cause, err);
}

/* The report shows what the screenshot was like. */
static json_t *lost_screenshot(gh_survey *survey, const gh_surveyed_shot *shot, gh_arena *arena, gh_error *err)
{
    gh_run *run = survey->run;
    const gh_entry *entry = gh_entry_of_device(shot->entries, run->options.device ? run->options.device : "");
    const char *path = gh_store_image_path(&survey->store, arena, (entry ? entry : shot->entries.items)->file);
    json_t *result = gh_result_make(shot->name, GH_STATUS_MISSING, "there is no screenshot of this golden");
    gh_json_set(&result, "change", json_string("deleted"));
    gh_result_add_path(&result, "expected", path);
    gh_result_add_path(&result, "actual", shot->image_path);
    gh_suggest_approval(survey, shot, NULL, &result);
    gh_image *golden = path && run->options.report ? gh_image_load_still(path, NULL) : NULL;
    result = gh_with_images(run, &(gh_pair){.name = shot->name, .expected = golden}, result, err);
    gh_image_free(golden);
    return result;
}

static bool judge_stored(gh_survey *survey, const gh_surveyed_shot *shot, gh_arena *arena, gh_error *err)
{
    bool disposable;
    if (gh_path_exists(shot->image_path))
        return judge_file(survey, *shot, arena, &disposable, err);
    if (!shot->source && shot->entries.count) {
        json_t *lost = lost_screenshot(survey, shot, arena, err);
        return lost && gh_run_record(survey->run, lost, err);
    }
    json_t *result = gh_result_make(shot->name, GH_STATUS_MISSING, "there is no image of this shot");
    gh_json_set(&result, "change", json_string("deleted"));
    gh_result_add_path(&result, "actual", shot->image_path);
    return gh_run_record(survey->run, result, err);
}

static bool judge_captured(gh_survey *survey, const gh_surveyed_shot *shot, gh_arena *arena, gh_error *err)
{
    gh_run *run = survey->run;
    batch *all = survey->context;
    gh_capture files;
    gh_process_end end = all ? all->end : (gh_process_end){0};
    if (!gh_capture_name(run, shot, arena, &files, err))
        return false;
    if (!all && !(gh_capture_prepare(run, shot, &files, err) && gh_capture_run(run, shot, &files, 1, &end, err)))
        return false;
    if (!gh_path_exists(files.image) || (!all && end.ending != GH_ENDED_WELL)) {
        if (all)
            all->blamed = true;
        return gh_run_record(run, gh_capture_failure(shot->name, end, all ? &all->files : &files), err);
    }
    gh_surveyed_shot captured = *shot;
    captured.image_path = files.image;
    bool disposable = false, done = judge_file(survey, captured, arena, &disposable, err);
    if (disposable)
        gh_capture_discard(run, &files);
    return done;
}

static bool judge_shot(gh_survey *survey, const gh_surveyed_shot *shot, gh_error *err)
{
    gh_run *run = survey->run;
    gh_arena arena = {0};
    bool done =
        run->options.against ? judge_stored(survey, shot, &arena, err) : judge_captured(survey, shot, &arena, err);
    gh_arena_free(&arena);
    return done;
}

static bool list_shot(gh_survey *survey, const gh_surveyed_shot *shot, gh_error *err)
{
    batch *all = survey->context;
    gh_capture files;
    if (!gh_capture_name(survey->run, shot, all->list.arena, &files, err) ||
        !gh_capture_prepare(survey->run, shot, &files, err))
        return false;
    gh_capture_list(shot, &files, &all->list);
    all->count++;
    return true;
}

static bool run_batch(gh_run *run, const char *const *scenes, size_t count, batch *all, gh_error *err)
{
    gh_survey survey = {
        .run = run, .folder = run->options.baseline, .visit = list_shot, .context = all, .dry_run = true};
    bool done = gh_survey_run(&survey, scenes, count, false, err);
    gh_survey_close(&survey);
    if (!done || !gh_capture_name(run, NULL, all->list.arena, &all->files, err))
        return false;
    if (!all->count)
        return true;
    return gh_run_may_write(run, all->files.image, GH_FILE_SHOT_LIST, err) &&
           gh_file_write_buffer(all->files.image, &all->list, GH_WRITE_QUICK, err) &&
           gh_capture_run(run, NULL, &all->files, all->count, &all->end, err);
}

static bool options_agree(const gh_run *run, gh_error *err)
{
    const gh_options *options = &run->options;
    const gh_limits *limits = &options->limits;
    if (run->has_no_scene)
        return true;
    if (options->against && options->command.count)
        return gh_fail(err, "give --against or --run, not both");
    if (limits->tolerance_given || limits->flip || limits->max_difference >= 0 || limits->max_pixels >= 0 ||
        limits->max_percent >= 0 || limits->max_flip >= 0)
        return gh_fail(err, "the oracle takes no tolerances; diff compares images by them");
    if (options->device && !options->baseline)
        return gh_fail(err, "--device chooses among a baseline's pictures, so it needs --baseline");
    if (options->baseline && !gh_path_is_folder(options->baseline))
        return gh_fail_in(err, options->baseline, "is not a folder; expected the golden set that approve --from wrote");
    return true;
}

static bool look_for_layers(gh_survey *survey, const gh_surveyed_shot *shot, gh_error *err)
{
    if (survey->run->layers_met & gh_named_layers(survey->run))
        return true;
    if (shot->frame) {
        survey->run->layers_met |= gh_frame_layers(shot->frame);
        return true;
    }
    gh_frame frame;
    bool done = gh_compose_frame(&frame, shot->shot, err);
    survey->run->layers_met |= done ? gh_frame_layers(&frame) : 0;
    gh_frame_free(&frame);
    return done;
}

/* One shot need not have the layers that the options name, but some shot of some shard must have one. */
static bool require_named_layers(gh_run *run, const char *const *scenes, size_t count, gh_error *err)
{
    if (!gh_named_layers(run) || run->layers_met & gh_named_layers(run) || !run->results.total)
        return true;
    gh_shard shard = run->results.shard;
    gh_survey survey = {.run = run, .visit = look_for_layers, .dry_run = true};
    run->results.shard = (gh_shard){0};
    bool done = gh_survey_run(&survey, scenes, count, false, err);
    run->results.shard = shard;
    gh_survey_close(&survey);
    if (!done || run->layers_met & gh_named_layers(run))
        return done;
    return gh_run_record(run,
                         gh_result_make("(layers)", GH_STATUS_FAILED,
                                        "the options name the layer %s, which is in none of the frames",
                                        gh_layer_names[__builtin_ctz(gh_named_layers(run))]),
                         err);
}

bool gh_check_engine(gh_run *run, const char *const *scenes, size_t count, gh_error *err)
{
    gh_arena arena = {0};
    batch all = {.list = {.arena = &arena}};
    bool listed = gh_command_has(&run->options.command, "{list}");
    gh_survey survey = {
        .run = run, .folder = run->options.baseline, .visit = judge_shot, .context = listed ? &all : NULL};
    bool done = options_agree(run, err) && (!listed || run_batch(run, scenes, count, &all, err));
    if (done) {
        done = gh_survey_run(&survey, scenes, count, false, err) && gh_survey_record_stale(&survey, err) &&
               gh_record_outdated_devices(&survey, scenes, count, err) && require_named_layers(run, scenes, count, err);
        gh_survey_close(&survey);
    }
    if (done && !all.blamed && all.end.ending != GH_ENDED_WELL)
        done = gh_run_record(run, gh_capture_failure("(command)", all.end, &all.files), err);
    else if (listed && all.files.log && !all.blamed)
        gh_capture_discard(run, &all.files);
    if (run->spare_folder && gh_os_remove_folder(run->spare_folder))
        run->spare_folder = NULL;
    gh_arena_free(&arena);
    return done;
}
