#include "golden/report/escape.h"
#include "golden/report/results.h"

/* Schemas allow three decimals, and a point in any locale. */
static void add_time(long long milliseconds, gh_buffer *out)
{
    gh_buffer_format(out, " time=\"%lld.%03lld\">", milliseconds / 1000, milliseconds % 1000);
}

static void add_case(const gh_results *results, const gh_kept_result *record, gh_buffer *out)
{
    static const char *const elements[GH_STATUSES] = {[GH_STATUS_ERROR] = "error",
                                                      [GH_STATUS_FAILED] = "failure",
                                                      [GH_STATUS_MISSING] = "failure",
                                                      [GH_STATUS_STALE] = "skipped"};
    const char *element = elements[record->status];
    json_t *result = gh_kept_result_open(record, out);
    gh_arena scratch = {0};
    gh_buffer details = {.arena = &scratch}, warnings = {.arena = &scratch};
    gh_result_lines(result, "details", &details);
    gh_result_lines(result, "warnings", &warnings);

    gh_buffer_format(out, "    <testcase classname=\"goldenhour.%s\" name=\"", results->command);
    gh_escape_xml(out, gh_result_text(result, "name"));
    gh_buffer_text(out, "\"");
    add_time(record->milliseconds, out);
    if (element) {
        gh_buffer_format(out, "<%s message=\"", element);
        gh_escape_xml(out, gh_result_text(result, "summary"));
        gh_buffer_text(out, "\">");
        gh_escape_xml(out, gh_buffer_string(&details));
        gh_buffer_format(out, "</%s>", element);
    }
    if (warnings.bytes.count) {
        gh_buffer_text(out, "<system-err>");
        gh_escape_xml(out, gh_buffer_string(&warnings));
        gh_buffer_text(out, "</system-err>");
    }
    gh_buffer_text(out, "</testcase>\n");
    gh_scratch_free(&scratch, out->arena);
    json_decref(result);
}

static void add_counts(const gh_results *results, gh_buffer *out)
{
    const size_t *counts = results->counts;
    long long milliseconds = 0;
    GH_EACH (record, results->records)
        milliseconds += record->milliseconds;
    gh_buffer_format(out, " tests=\"%zu\" failures=\"%zu\" errors=\"%zu\"", results->records.count,
                     counts[GH_STATUS_FAILED] + counts[GH_STATUS_MISSING], counts[GH_STATUS_ERROR]);
    add_time(milliseconds, out);
    gh_buffer_text(out, "\n");
}

void gh_write_junit(const gh_results *results, gh_buffer *out)
{
    gh_buffer_text(out, "<?xml version=\"1.0\" encoding=\"UTF-8\"?>\n<testsuites name=\"goldenhour\"");
    add_counts(results, out);
    /* The xUnit schema of Jenkins allows "skipped" here, and not on the element above. */
    gh_buffer_format(out, "  <testsuite name=\"goldenhour %s\" skipped=\"%zu\"", results->command,
                     results->counts[GH_STATUS_STALE]);
    add_counts(results, out);
    GH_EACH (record, results->records)
        add_case(results, record, out);
    gh_buffer_text(out, "  </testsuite>\n</testsuites>\n");
}
