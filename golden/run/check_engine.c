/* An engine's pictures of every shot, before the oracle. */
#include "golden/run/capture.h"
#include "golden/run/judge.h"

#include "ref/effects/compose.h"

/* The one run of a command that takes a list. */
typedef struct {
    gh_capture files;
    gh_buffer list;
    size_t count;
    gh_process_end end;
    bool blamed; /* a shot has told of its failure */
} batch;

/* *passed is set if there is nothing to look at. */
static bool judge_file(const gh_survey *survey, const gh_surveyed_shot *shot, const char *path, gh_arena *arena,
                       bool *passed, gh_error *err)
{
    gh_run *run = survey->run;
    const char *folder = gh_run_output_folder(run, err);
    if (!folder)
        return false;
    const char *from = run->options.against ? run->options.against : gh_path_join(arena, folder, "actual");
    if (!from)
        return gh_fail_memory(err);
    if (shot->golden_path && !gh_path_exists(shot->golden_path)) {
        json_t *result =
            gh_result_make(shot->name, GH_STATUS_MISSING, "there is no baseline; approve --from stores one");
        gh_result_add_path(&result, "baseline", shot->golden_path);
        gh_result_add_path(&result, "actual", path);
        gh_suggest_approval(survey, shot, from, &result);
        return gh_run_record(run, result, err);
    }
    gh_error cause;
    gh_image *image = gh_image_load_still(path, &cause);
    gh_capture_to_judge capture = {.name = shot->name,
                                   .shot = shot->shot,
                                   .target = shot->shot->target,
                                   .image = image,
                                   .image_path = path,
                                   .picture_path = gh_arena_format(arena, "%s/difference/%s.png", folder, shot->name),
                                   .baseline_path = shot->golden_path,
                                   .baseline_entry = shot->entry,
                                   .one_of_many = true};
    json_t *result = image ? gh_judge(run, &capture, &cause) : NULL;
    gh_image_free(image);
    *passed = json_is_true(json_object_get(result, "pass"));
    if (!result)
        return gh_run_record_error(run, shot->name, &cause, err);
    if (!*passed && shot->golden_path)
        gh_suggest_approval(survey, shot, from, &result);
    return gh_run_record(run, result, err);
}

static bool judge_stored(const gh_survey *survey, const gh_surveyed_shot *shot, gh_arena *arena, gh_error *err)
{
    gh_run *run = survey->run;
    bool passed;
    gh_error cause;
    const char *path = gh_find_image(arena, run->options.against, shot->name, &cause);
    if (!path)
        return gh_run_record_error(run, shot->name, &cause, err);
    if (gh_path_exists(path))
        return judge_file(survey, shot, path, arena, &passed, err);
    json_t *result = gh_result_make(shot->name, GH_STATUS_MISSING, "there is no image of this shot");
    gh_result_add_path(&result, "actual", path);
    return gh_run_record(run, result, err);
}

static bool judge_captured(const gh_survey *survey, const gh_surveyed_shot *shot, gh_arena *arena, gh_error *err)
{
    gh_run *run = survey->run;
    batch *all = survey->context;
    gh_capture files;
    gh_process_end end = all ? all->end : (gh_process_end){0};
    if (!gh_capture_name(run, shot->name, arena, &files, err) ||
        !(all || (gh_capture_prepare(run, shot, &files, err) && gh_capture_run(run, shot, &files, 1, &end, err))))
        return false;
    if (!gh_path_exists(files.image) || (!all && end.ending != GH_ENDED_WELL)) {
        if (all)
            all->blamed = true;
        return gh_run_record(run, gh_capture_failure(shot->name, end, all ? &all->files : &files), err);
    }
    bool passed = false, done = judge_file(survey, shot, files.image, arena, &passed, err);
    if (passed)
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
    if (!gh_capture_name(survey->run, shot->name, all->list.arena, &files, err) ||
        !gh_capture_prepare(survey->run, shot, &files, err))
        return false;
    gh_capture_list(shot, &files, &all->list);
    all->count++;
    return true;
}

static bool run_batch(gh_run *run, const char *const *scenes, size_t count, batch *all, gh_error *err)
{
    gh_survey survey = {
        .run = run, .folder = run->options.baseline, .visit = list_shot, .context = all, .rehearsal = true};
    bool done = gh_survey_run(&survey, scenes, count, false, err);
    gh_survey_close(&survey);
    return done && gh_capture_name(run, NULL, all->list.arena, &all->files, err) &&
           (!all->count || (gh_run_may_write(run, all->files.image, GH_FILE_SHOT_LIST, err) &&
                            gh_file_write_buffer(all->files.image, &all->list, GH_WRITE_QUICK, err) &&
                            gh_capture_run(run, NULL, &all->files, all->count, &all->end, err)));
}

static bool options_agree(const gh_options *options, gh_error *err)
{
    const gh_limits *limits = &options->limits;
    if (options->against && options->command.count)
        return gh_fail(err, "give --against or --run, not both");
    if (limits->tolerance_given || limits->flip || limits->max_difference >= 0 || limits->max_pixels >= 0 ||
        limits->max_percent >= 0 || limits->max_flip >= 0)
        return gh_fail(err, "the oracle takes no tolerances; diff compares images by them");
    if (options->baseline && !gh_path_is_folder(options->baseline))
        return gh_fail_in(err, options->baseline, "is not a folder; expected the golden set that approve --from wrote");
    return true;
}

static unsigned named_layers(const gh_run *run)
{
    return run->options.excused.ignored | run->options.excused.statistical;
}

static bool look_for_layers(gh_survey *survey, const gh_surveyed_shot *shot, gh_error *err)
{
    if (survey->run->layers_met & named_layers(survey->run))
        return true;
    gh_frame frame;
    bool done = gh_compose_frame(&frame, shot->shot, err);
    survey->run->layers_met |= done ? gh_frame_layers(&frame) : 0;
    gh_frame_free(&frame);
    return done;
}

/* One shot need not have the layers that the options name, but some shot of some shard must have one. */
static bool require_named_layers(gh_run *run, const char *const *scenes, size_t count, gh_error *err)
{
    if (!named_layers(run) || run->layers_met & named_layers(run) || !run->results.total)
        return true;
    gh_shard shard = run->results.shard;
    gh_survey survey = {.run = run, .visit = look_for_layers, .rehearsal = true};
    run->results.shard = (gh_shard){0};
    bool done = gh_survey_run(&survey, scenes, count, false, err);
    run->results.shard = shard;
    gh_survey_close(&survey);
    if (!done || run->layers_met & named_layers(run))
        return done;
    return gh_run_record(run,
                         gh_result_make("(layers)", GH_STATUS_FAILED,
                                        "the options name the layer %s, which is in none of the frames",
                                        gh_layer_names[__builtin_ctz(named_layers(run))]),
                         err);
}

bool gh_check_engine(gh_run *run, const char *const *scenes, size_t count, gh_error *err)
{
    gh_arena arena = {0};
    batch all = {.list = {.arena = &arena}};
    bool listed = gh_command_has(&run->options.command, "{list}");
    gh_survey survey = {
        .run = run, .folder = run->options.baseline, .visit = judge_shot, .context = listed ? &all : NULL};
    bool done = options_agree(&run->options, err) && (!listed || run_batch(run, scenes, count, &all, err));
    if (done) {
        done = gh_survey_run(&survey, scenes, count, false, err) && gh_survey_record_stale(&survey, err) &&
               require_named_layers(run, scenes, count, err);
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
