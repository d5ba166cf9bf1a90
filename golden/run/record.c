/* Making results, keeping them, and telling the caller of each. */
#include "golden/run/run.h"

#include "base/maths.h"
#include "base/names.h"
#include "base/os/system.h"
#include "golden/run/typed_result.h"

#include <stdarg.h>
#include <stdio.h>

static json_t *formatted(const char *format, va_list values)
{
    char text[16384];
    vsnprintf(text, sizeof text, format, values);
    return gh_json_string(text);
}

json_t *gh_result_make(const char *name, gh_status status, const char *summary, ...)
{
    va_list values;
    va_start(values, summary);
    json_t *text = formatted(summary, values);
    va_end(values);
    return json_pack("{so ss sb so s[] s[]}", "name", gh_json_string(name), "status", gh_status_names[status], "pass",
                     gh_status_verdict(status) == GH_VERDICT_PASS, "summary", text, "details", "warnings");
}

void gh_result_add(json_t **result, const char *list, const char *format, ...)
{
    va_list values;
    va_start(values, format);
    json_t *line = formatted(format, values);
    va_end(values);
    if (json_array_append_new(json_object_get(*result, list), line) != 0) {
        json_decref(*result);
        *result = NULL;
    }
}

void gh_result_add_path(json_t **result, const char *key, const char *path)
{
    if (!path)
        return;
    gh_json_set(result, key, gh_json_string(path));
    if (gh_result_fails(*result))
        gh_result_add(result, "details", "%s: %s", key, path);
}

json_t *gh_result_if(bool done, json_t *result, gh_error *err)
{
    if (done && (result || gh_fail_memory(err)))
        return result;
    json_decref(result);
    return NULL;
}

bool gh_run_hold_warning(gh_run *run, const char *name, const char *warning, gh_error *err)
{
    if (!run->held_warnings)
        run->held_warnings = json_object();
    if (!json_object_get(run->held_warnings, name))
        gh_json_set(&run->held_warnings, name, json_array());
    return json_array_append_new(json_object_get(run->held_warnings, name), gh_json_string(warning)) == 0 ||
           gh_fail_memory(err);
}

static void add_held_warnings(gh_run *run, json_t **result)
{
    json_t *held = json_incref(json_object_get(run->held_warnings, gh_result_text(*result, "name")));
    json_object_del(run->held_warnings, gh_result_text(*result, "name"));
    for (size_t i = 0; i < json_array_size(held); i++)
        gh_result_add(result, "warnings", "%s", json_string_value(json_array_get(held, i)));
    json_decref(held);
}

bool gh_run_record(gh_run *run, json_t *result, gh_error *err)
{
    add_held_warnings(run, &result);
    /* A merged result may bring its own time. */
    double now = gh_seconds_now(), milliseconds = gh_max(json_number_value(json_object_get(result, "milliseconds")),
                                                         1000 * (now - run->last_recorded));
    run->last_recorded = now;
    if (!result)
        return gh_fail_memory(err);
    gh_results *results = &run->results;
    gh_arena scratch = {0};
    gh_buffer line = {.arena = &scratch};
    gh_json_add_line(&line, result);
    gh_kept_result record = {.status = (gh_status)gh_name_index(gh_result_text(result, "status"), gh_status_names),
                             .json = gh_arena_text(&results->arena, gh_buffer_string(&line), line.bytes.count),
                             .milliseconds = (long long)gh_min(milliseconds, 1e12)};
    gh_result told = gh_typed_result(&scratch, result, record.json);
    bool kept = !scratch.exhausted && record.json && GH_PUSH(&results->arena, results->records, record);
    results->counts[record.status] += kept;
    results->compared += kept && (record.status == GH_STATUS_PASSED || json_object_get(result, "size"));
    if (kept && run->on_result)
        run->on_result(&told, run->user);
    gh_arena_free(&scratch);
    json_decref(result);
    return kept || gh_fail_memory(err);
}

bool gh_run_record_error(gh_run *run, const char *name, const gh_error *cause, gh_error *err)
{
    if (cause->code == GH_ERROR_MEMORY)
        return gh_fail_memory(err);
    return gh_run_record(run, gh_result_make(name, GH_STATUS_ERROR, "%s", gh_error_spelled(cause).text), err);
}
