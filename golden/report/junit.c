#include "golden/report/escape.h"
#include "golden/report/results.h"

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
    gh_buffer_text(out, "\">");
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
    gh_buffer_format(out, " tests=\"%zu\" failures=\"%zu\" errors=\"%zu\" skipped=\"%zu\">\n", results->records.count,
                     counts[GH_STATUS_FAILED] + counts[GH_STATUS_MISSING], counts[GH_STATUS_ERROR],
                     counts[GH_STATUS_STALE]);
}

void gh_write_junit(const gh_results *results, gh_buffer *out)
{
    gh_buffer_text(out, "<?xml version=\"1.0\" encoding=\"UTF-8\"?>\n<testsuites name=\"goldenhour\"");
    add_counts(results, out);
    gh_buffer_format(out, "  <testsuite name=\"goldenhour %s\"", results->command);
    add_counts(results, out);
    GH_EACH (record, results->records)
        add_case(results, record, out);
    gh_buffer_text(out, "  </testsuite>\n</testsuites>\n");
}
