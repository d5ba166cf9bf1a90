/* A run's report, JUnit file and summary: clearing an earlier run's, and writing its own. */
#include "golden/run/run.h"

#include "base/os/system.h"
#include "golden/report/folder.h"

#include <errno.h>

void gh_run_add_inputs(gh_run *run, const char *const *paths)
{
    for (; paths && *paths; paths++)
        gh_path_list_add(&run->arena, &run->inputs, *paths);
}

bool gh_run_may_write(const gh_run *run, const char *path, gh_file_kind kind, gh_error *err)
{
    if (run->arena.exhausted)
        return gh_fail_memory(err);
    return gh_may_write(path, kind, run->inputs.items, err);
}

static bool is_input(const gh_run *run, const char *path)
{
    GH_EACH (input, run->inputs)
        if (gh_paths_are_same(*input, path))
            return true;
    return false;
}

/* A file that the user named is emptied and not removed, since it may be a link or belong to a CI job. */
static bool clear(const gh_run *run, const char *path, gh_file_kind kind, gh_error *err)
{
    if (!gh_run_may_write(run, path, kind, err))
        return false;
    if (!gh_path_is_file(path))
        return true;
    if (kind == GH_FILE_JUNIT || kind == GH_FILE_SUMMARY)
        return gh_file_write(path, "", 0, GH_WRITE_QUICK, err);
    return gh_os_remove(path) || errno == ENOENT || gh_fail_errno(err, path, "remove");
}

static bool clear_report(gh_run *run, const char *folder, gh_error *err)
{
    const char *own = gh_report_results_path(&run->arena, folder, run->results.shard);
    const char *whole = gh_report_results_path(&run->arena, folder, (gh_shard){0});
    if (!clear(run, gh_path_join(&run->arena, folder, "index.html"), GH_FILE_REPORT_PAGE, err))
        return false;
    /* A merge may write its report where the results that it reads are. */
    if (is_input(run, folder) && !run->results.shard.count)
        return gh_run_may_write(run, own, GH_FILE_RESULTS, err);
    return clear(run, own, GH_FILE_RESULTS, err) && clear(run, whole, GH_FILE_RESULTS, err);
}

bool gh_run_begin(gh_run *run, const char *const *inputs, size_t count, gh_error *err)
{
    const gh_options *options = &run->options;
    for (size_t i = 0; i < count; i++)
        gh_path_list_add(&run->arena, &run->inputs, inputs[i]);
    if (run->begun)
        return true;
    run->begun = true;
    run->last_recorded = gh_seconds_now();
    gh_path_list_add(&run->arena, &run->inputs, options->mask);
    gh_path_list_add(&run->arena, &run->inputs, options->profile.mask);
    gh_path_list_add(&run->arena, &run->inputs, options->baseline);
    /* One that is refused must not keep the others from being cleared. */
    bool cleared = !options->report || clear_report(run, options->report, err);
    cleared &= !options->markdown || clear(run, options->markdown, GH_FILE_SUMMARY, err);
    cleared &= !options->junit || clear(run, options->junit, GH_FILE_JUNIT, err);
    return cleared;
}

static bool write_text(const gh_run *run, const char *path, gh_file_kind kind,
                       void (*writer)(const gh_results *, gh_buffer *), gh_error *err)
{
    if (!path)
        return true;
    gh_arena arena = {0};
    gh_buffer text = {.arena = &arena};
    writer(&run->results, &text);
    bool done = gh_run_may_write(run, path, kind, err) && gh_file_write_buffer(path, &text, GH_WRITE_QUICK, err);
    gh_arena_free(&arena);
    return done;
}

bool gh_run_finish(gh_run *run, gh_error *err)
{
    const gh_options *options = &run->options;
    const size_t *counts = run->results.counts;
    if (!gh_run_begin(run, NULL, 0, err))
        return false;
    /* It is a result of its own, so that every output shows the failure. */
    if (gh_run_verdict(run) == GH_VERDICT_FAIL && !counts[GH_STATUS_FAILED] && !counts[GH_STATUS_MISSING]) {
        const char *reason =
            options->filters.count || options->shots.count ? "no image matches the filter" : "there are no images";
        if (!gh_run_record(run, gh_result_make("(nothing)", GH_STATUS_FAILED, "nothing was compared: %s", reason), err))
            return false;
    }
    gh_results_close(&run->results);
    return (!options->report || gh_report_write(options->report, &run->results, err)) &&
           write_text(run, options->junit, GH_FILE_JUNIT, gh_write_junit, err) &&
           write_text(run, options->markdown, GH_FILE_SUMMARY, gh_write_markdown, err);
}
