#include "golden/report/results.h"

#include <goldenhour/version.h>
#include <stdio.h>
#include <string.h>

const char *const gh_status_names[] = {"error", "failed",  "missing", "stale",     "passed",
                                       "added", "updated", "pruned",  "unchanged", NULL};

gh_verdict gh_results_verdict(const gh_results *results)
{
    for (gh_status status = 0; status < GH_STATUSES; status++)
        if (results->counts[status] && gh_status_verdict(status) != GH_VERDICT_PASS)
            return gh_status_verdict(status);
    return results->total || results->counts[GH_STATUS_PRUNED] ? GH_VERDICT_PASS : GH_VERDICT_FAIL;
}

static int compare_records(const void *left, const void *right)
{
    const gh_kept_result *a = left, *b = right;
    return a->status != b->status ? GH_ORDER(a->status, b->status) : strcmp(a->json, b->json);
}

void gh_results_close(gh_results *results)
{
    GH_SORT(results->records, compare_records);
    char *text = results->summary;
    size_t used = 0, room = sizeof results->summary;
    for (gh_status status = 0; status < GH_STATUSES; status++) {
        size_t count = results->counts[status];
        if (count)
            used += (size_t)snprintf(text + used, room - used, "%s%zu %s%s", used ? ", " : "", count,
                                     gh_status_names[status], status == GH_STATUS_ERROR && count > 1 ? "s" : "");
    }
    if (!used)
        snprintf(text, room, "nothing in this shard; the others have all %zu images", results->total);
    else if (strcmp(results->command, "approve") != 0 && strcmp(results->command, "state") != 0)
        snprintf(text + used, room - used, "; %zu image%s compared", results->compared,
                 results->compared == 1 ? "" : "s");
}

const char *gh_result_text(const json_t *result, const char *key)
{
    const char *text = json_string_value(json_object_get(result, key));
    return text ? text : "";
}

void gh_result_lines(const json_t *result, const char *key, gh_buffer *out)
{
    const json_t *lines = json_object_get(result, key);
    for (size_t i = 0; i < json_array_size(lines); i++)
        if (json_is_string(json_array_get(lines, i)))
            gh_buffer_format(out, "%s\n", json_string_value(json_array_get(lines, i)));
}

json_t *gh_kept_result_open(const gh_kept_result *record, gh_buffer *out)
{
    json_t *result = json_loads(record->json, 0, NULL);
    out->arena->exhausted |= !result;
    return result;
}

/* For one pair, its fields also stand at the top, where a script looks first. */
static void add_single(const gh_kept_result *record, gh_buffer *out)
{
    json_t *result = gh_kept_result_open(record, out), *value;
    const char *key;
    json_object_foreach (result, key, value) {
        if (strcmp(key, "pass") != 0 && strcmp(key, "summary") != 0) {
            gh_buffer_format(out, "  \"%s\": ", key);
            gh_json_add_line(out, value);
            gh_buffer_text(out, ",\n");
        }
    }
    json_decref(result);
}

void gh_write_json(const gh_results *results, gh_buffer *out)
{
    gh_buffer_format(out,
                     "{\n  \"format\": %d,\n  \"version\": \"%s\",\n  \"command\": \"%s\",\n  \"pass\": %s,\n  "
                     "\"summary\": \"%s\",\n",
                     GH_RESULTS_FORMAT, GH_VERSION, results->command,
                     gh_results_verdict(results) == GH_VERDICT_PASS ? "true" : "false", results->summary);
    if (results->single && results->records.count == 1)
        add_single(results->records.items, out);
    if (results->shard.count)
        gh_buffer_format(out, "  \"shard\": {\"index\": %d, \"count\": %d, \"work\": \"%s\"},\n", results->shard.index,
                         results->shard.count, results->work.hex);
    gh_buffer_format(out, "  \"total\": %zu,\n  \"compared\": %zu,\n  \"counts\": {", results->total,
                     results->compared);
    for (gh_status status = 0; status < GH_STATUSES; status++)
        gh_buffer_format(out, "%s\"%s\": %zu", status ? ", " : "", gh_status_names[status], results->counts[status]);
    gh_buffer_text(out, "},\n  \"results\": [");
    GH_EACH (record, results->records)
        gh_buffer_format(out, "%s\n    %s", record == results->records.items ? "" : ",", record->json);
    gh_buffer_text(out, "\n  ]\n}\n");
}
