/* A run's life, its threads, and its share of the work. */
#include "golden/run/run.h"

#include "base/os/wildcards.h"
#include "golden/compare/flip.h"
#include "ref/shade/renderer.h"

#include <stdlib.h>
#include <string.h>

gh_run *gh_run_create(gh_result_handler *on_result, gh_progress_handler *on_progress, void *user, gh_error *err)
{
    gh_run *run = malloc(sizeof *run);
    if (!run) {
        gh_fail_memory(err);
        return NULL;
    }
    gh_limits none = {
        .max_difference = -1, .max_pixels = -1, .max_percent = -1, .max_flip = -1, .ppd = GH_FLIP_DEFAULT_PPD};
    *run = (gh_run){.options = {.limits = none,
                                .golden = GH_DEFAULT_GOLDEN,
                                .program = "goldenhour",
                                .epsilon = 1e-4,
                                .timeout = 60},
                    .results = {.command = "diff"},
                    .on_result = on_result,
                    .on_progress = on_progress,
                    .user = user};
    return run;
}

void gh_run_free(gh_run *run)
{
    if (!run)
        return;
    json_decref(run->held_warnings);
    gh_pool_free(run->pool);
    gh_renderer_free(run->renderer);
    gh_arena_free(&run->results.arena);
    gh_arena_free(&run->arena);
    free(run);
}

gh_pool *gh_run_pool_at_hand(const gh_run *run)
{
    return run->renderer ? gh_renderer_pool(run->renderer) : run->pool;
}

gh_pool *gh_run_pool(gh_run *run, gh_error *err)
{
    if (!gh_run_pool_at_hand(run))
        run->pool = gh_pool_create(run->options.threads, err);
    return gh_run_pool_at_hand(run);
}

gh_renderer *gh_run_renderer(gh_run *run, gh_error *err)
{
    if (run->renderer)
        return run->renderer;
    gh_pool_free(run->pool);
    run->pool = NULL;
    return run->renderer = gh_renderer_create(run->options.threads, run->options.simd, err);
}

const char *gh_run_output_folder(gh_run *run, gh_error *err)
{
    if (run->options.output || run->spare_folder)
        return run->options.output ? run->options.output : run->spare_folder;
    char *temporary = gh_os_temporary_folder();
    char *folder = temporary ? gh_path_join(&run->arena, temporary, "goldenhour-XXXXXX") : NULL;
    free(temporary);
    if (!folder)
        gh_fail_memory(err);
    else if (!gh_os_make_unique_folder(folder))
        gh_fail_errno(err, folder, "make the folder");
    else
        run->spare_folder = folder;
    return run->spare_folder;
}

gh_profile gh_run_profile(const gh_run *run)
{
    gh_profile profile = run->options.profile;
    profile.ignored |= run->options.excused.ignored;
    profile.statistical |= run->options.excused.statistical;
    if (run->options.has_gpu_class)
        profile.choice[GH_GPU_CLASS] = run->options.gpu_class;
    profile.ignore_alpha |= run->options.ignore_alpha;
    return profile;
}

/* A pattern may match the whole name, its last part, or a folder that it is in. */
static bool matches(const char *pattern, const char *name)
{
    if (strcmp(pattern, name) == 0 || gh_wildcard_match(pattern, name) ||
        gh_wildcard_match(pattern, gh_path_name(name)))
        return true;
    size_t length = strlen(pattern);
    return strncmp(pattern, name, length) == 0 && (name[length] == '/' || pattern[length - 1] == '/');
}

bool gh_run_names(const gh_run *run, const char *shot, const char *name)
{
    /* With no scene, "menu" and "old/menu" may both be whole names, and approving one must not approve the other. */
    return strcmp(shot, name) == 0 || (!run->has_no_scene && strcmp(shot, gh_path_name(name)) == 0);
}

bool gh_run_wants(const gh_run *run, const char *name)
{
    bool by_filter = !run->options.filters.count, by_shot = !run->options.shots.count;
    GH_EACH (pattern, run->options.filters)
        by_filter = by_filter || matches(*pattern, name);
    GH_EACH (shot, run->options.shots)
        by_shot = by_shot || gh_run_names(run, *shot, name);
    return by_filter && by_shot;
}

bool gh_run_takes(gh_run *run, const char *name)
{
    gh_results *results = &run->results;
    if (!gh_run_wants(run, name))
        return false;
    results->work = gh_digest_after(results->work, name);
    size_t number = results->total++;
    return !results->shard.count || number % (size_t)results->shard.count == (size_t)results->shard.index - 1;
}

void gh_run_progress(const gh_run *run, size_t done, size_t total, const char *name)
{
    if (run->on_progress)
        run->on_progress(done, total, name, run->user);
}

gh_verdict gh_run_verdict(const gh_run *run)
{
    return gh_results_verdict(&run->results);
}

const char *gh_run_summary(const gh_run *run)
{
    return run->results.summary;
}

char *gh_run_json(const gh_run *run, gh_error *err)
{
    gh_arena arena = {0};
    gh_buffer json = {.arena = &arena};
    gh_write_json(&run->results, &json);
    char *text = arena.exhausted ? NULL : malloc(json.bytes.count + 1);
    if (text)
        memcpy(text, gh_buffer_string(&json), json.bytes.count + 1);
    gh_arena_free(&arena);
    if (!text)
        gh_fail_memory(err);
    return text;
}
