/* The results of shards, made one. They come from other machines, so nothing in them is taken on trust. */
#include "golden/run/run.h"

#include "base/json.h"
#include "golden/report/approval.h"
#include "golden/report/folder.h"
#include "golden/set/manifest.h"

#include <stdio.h>
#include <string.h>

typedef struct {
    gh_run *run;
    gh_arena arena;
    const char *first_file; /* the others must agree with it */
    int shard_count;
    const char **files; /* of each shard so far */
    json_t *errors;     /* those recorded: every shard reports a scene that it cannot read */
} merging;

static const char *read_hash(gh_node node)
{
    const char *id = gh_read_text(node, NULL);
    if (id && !gh_is_digest(id, ""))
        gh_node_fail(node, "is not the name of a report's image");
    return id;
}

static bool copy_images(gh_run *run, const char *folder, const char *pack, json_t **merged, bool *found, gh_error *err)
{
    if (pack)
        return gh_report_copy_pack(run->options.report, folder, pack, found, err);
    gh_pool *pool = gh_run_pool(run, err);
    return pool && gh_report_pack_loose_images(run->options.report, folder, pool, merged, found, err);
}

static void take_images(const merging *self, gh_node result, const char *folder, json_t **merged)
{
    gh_node images = gh_member(result, "images");
    bool wanted = gh_read_object(images, gh_report_image_names) && self->run->options.report, found = false;
    for (const char *const *name = gh_report_image_names; *name; name++)
        read_hash(gh_member(images, *name));
    const char *pack = read_hash(gh_member(result, "pack"));
    gh_error cause;
    if (wanted && !result.document->failed && !copy_images(self->run, folder, pack, merged, &found, &cause))
        gh_node_fail_with(images, &cause);
    if (found)
        return;
    if (wanted)
        gh_result_add(merged, "warnings", "its images are not beside %s", result.document->path);
    json_object_del(*merged, "images");
    json_object_del(*merged, "pack");
}

/* A capture that a shard's report keeps for approval moves with its result, and the command follows it. */
static void take_capture(merging *self, gh_node result, const char *folder, json_t **merged)
{
    json_t *approval = json_object_get(*merged, "approval");
    const char *shot = gh_result_text(approval, "shot"), *report = self->run->options.report;
    if (!gh_is_captures_folder(gh_result_text(approval, "from")) || !gh_is_golden_name(shot))
        return;
    const char *path = gh_report_capture_path(&self->arena, folder, shot);
    if (path && !gh_path_exists(path))
        return;
    gh_error cause;
    if (report && !gh_report_keep_capture(report, shot, path, &cause))
        gh_node_fail_with(result, &cause);
    gh_result_move_approval(merged, gh_report_captures_folder(&self->arena, report ? report : folder), &self->arena);
    if (self->arena.exhausted)
        gh_node_fail_memory(result);
}

static void check_lines(gh_node lines)
{
    for (size_t i = 0; i < gh_read_list(lines); i++)
        gh_read_text(gh_element(lines, i), "");
}

static void take_result(merging *self, gh_node result, const char *folder)
{
    gh_read_object(result, NULL);
    const char *name = gh_read_text(gh_required(result, "name"), ""),
               *summary = gh_read_text(gh_required(result, "summary"), "");
    gh_status status = (gh_status)gh_read_choice(gh_required(result, "status"), gh_status_names, 0);
    check_lines(gh_member(result, "details"));
    check_lines(gh_member(result, "warnings"));
    check_lines(gh_member(result, "output"));
    if (result.document->failed || (status == GH_STATUS_ERROR && json_object_get(self->errors, summary)))
        return;
    if (status == GH_STATUS_ERROR)
        gh_json_set(&self->errors, summary, json_true());

    json_t *merged = gh_result_make(name, status, "%s", summary), *value;
    const char *key;
    json_object_foreach (result.value, key, value)
        if (!json_is_null(value) && (!json_object_get(merged, key) || json_is_array(value)))
            gh_json_set(&merged, key, json_incref(value));
    take_images(self, result, folder, &merged);
    take_capture(self, result, folder, &merged);
    if (result.document->failed)
        json_decref(merged);
    else
        result.document->failed = !gh_run_record(self->run, merged, result.document->err);
}

/* Checks that the file is one more shard of the same work. */
static void take_header(merging *self, gh_node root)
{
    static const char *const commands[] = {"diff", "check", "approve", "judge", "state", NULL};
    gh_results *results = &self->run->results;
    gh_node shard = gh_member(root, "shard");
    gh_required(root, "format");
    gh_document_check_format(root.document, GH_RESULTS_FORMAT);
    const char *command = commands[gh_read_choice(gh_required(root, "command"), commands, 0)];
    size_t total = (size_t)gh_read_whole(gh_required(root, "total"), 0, 0, 1e15);
    int count = (int)gh_read_whole(gh_member(shard, "count"), 1, 1, 1e6),
        index = (int)gh_read_whole(gh_member(shard, "index"), 1, 1, count);
    gh_digest work = gh_digest_text(gh_read_text(gh_member(shard, "work"), ""));
    if (!self->first_file) {
        self->first_file = root.document->path;
        self->shard_count = count;
        self->files = GH_NEW(&self->arena, const char *, (size_t)count);
        results->command = command;
        results->total = total;
        results->work = work;
    }
    if (!self->files)
        gh_node_fail_memory(root);
    else if (count != self->shard_count)
        gh_node_fail(root, "is one of %d shards, but %s is one of %d", count, self->first_file, self->shard_count);
    else if (command != results->command || total != results->total || strcmp(work.hex, results->work.hex) != 0)
        gh_node_fail(root, "is a shard of other work than %s: their scenes, images or filters differ",
                     self->first_file);
    else if (self->files[index - 1])
        gh_node_fail(root, "is shard %d/%d again, after %s", index, count, self->files[index - 1]);
    else
        self->files[index - 1] = root.document->path;
}

static bool take_file(merging *self, const char *path, gh_error *err)
{
    const char *folder = path ? gh_path_folder(&self->arena, path) : NULL;
    if (!folder)
        return gh_fail_memory(err);
    gh_document document;
    if (gh_document_open(&document, path, err)) {
        gh_node root = gh_document_root(&document);
        take_header(self, root);
        gh_node results = gh_required(root, "results");
        for (size_t i = 0; i < gh_read_list(results); i++)
            take_result(self, gh_element(results, i), folder);
    }
    gh_document_close(&document);
    return !document.failed;
}

/* The shards' files anywhere below a folder; or, where there are none, a whole run's. */
static bool take_folder(merging *self, const char *folder, gh_error *err)
{
    gh_path_list files;
    if (!gh_folder_list(&self->arena, folder, &files, err))
        return false;
    size_t taken = 0;
    for (int of_shard = 1; of_shard >= 0 && !taken; of_shard--) {
        GH_EACH (file, files) {
            if (!gh_is_results_file(gh_path_name(*file), of_shard))
                continue;
            if (!take_file(self, gh_path_join(&self->arena, folder, *file), err))
                return false;
            taken++;
        }
    }
    return true;
}

static bool record_absences(const merging *self, gh_error *err)
{
    const size_t *counts = self->run->results.counts;
    bool complete = true;
    for (int i = 0; i < self->shard_count; i++) {
        char name[48];
        snprintf(name, sizeof name, "shard %d/%d", i + 1, self->shard_count);
        complete = complete && self->files[i];
        if (!self->files[i] &&
            !gh_run_record(self->run, gh_result_make(name, GH_STATUS_MISSING, "its results are absent"), err))
            return false;
    }
    size_t present = self->run->results.records.count - counts[GH_STATUS_STALE] - counts[GH_STATUS_PRUNED],
           total = self->run->results.total;
    if (complete && present < total && !counts[GH_STATUS_ERROR])
        return gh_run_record(self->run,
                             gh_result_make("(shards)", GH_STATUS_MISSING,
                                            "they hold results for only %zu of %zu images", present, total),
                             err);
    return true;
}

bool gh_run_merge(gh_run *run, const char *const *shards, size_t count, gh_error *err)
{
    merging self = {.run = run, .errors = json_object()};
    bool done = gh_run_begin(run, shards, count, err);
    for (size_t i = 0; done && i < count; i++) {
        /* A job that died leaves nothing, or an empty folder. The report should still come out, and say so. */
        if (!gh_path_exists(shards[i]))
            done = gh_run_record(run, gh_result_make(shards[i], GH_STATUS_MISSING, "this shard's results are absent"),
                                 err);
        else
            done = gh_path_is_folder(shards[i]) ? take_folder(&self, shards[i], err) : take_file(&self, shards[i], err);
    }
    done = done && record_absences(&self, err);
    json_decref(self.errors);
    gh_arena_free(&self.arena);
    return done;
}
