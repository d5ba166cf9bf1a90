/* A summary for a CI job's page or a pull request. */
#include "golden/report/escape.h"
#include "golden/report/results.h"

/* Such pages cut long text off. */
enum { MOST_ROWS = 100 };

static void add_row(const gh_kept_result *record, gh_buffer *table, gh_buffer *commands)
{
    json_t *result = gh_kept_result_open(record, table);
    gh_buffer_format(table, "| %s | ", gh_status_names[record->status]);
    gh_escape_markdown(table, gh_result_text(result, "name"));
    gh_buffer_text(table, " | ");
    gh_escape_markdown(table, gh_result_text(result, "summary"));
    json_t *causes = json_object_get(result, "causes");
    for (size_t i = 0; i < json_array_size(causes); i++) {
        gh_buffer_text(table, "; ");
        gh_escape_markdown(table, gh_result_text(json_array_get(causes, i), "detail"));
    }
    gh_buffer_text(table, " |\n");
    /* Indented, since no text on one line can end such a block. */
    const char *command = gh_result_text(result, "approve");
    if (*command) {
        gh_buffer_text(commands, "    ");
        gh_escape_terminal(commands, command);
        gh_buffer_text(commands, "\n");
    }
    json_decref(result);
}

void gh_write_markdown(const gh_results *results, gh_buffer *out)
{
    gh_buffer_format(out, "### goldenhour %s: %s\n", results->command, results->summary);
    if (results->shard.count)
        gh_buffer_format(out, "\nShard %d of %d.\n", results->shard.index, results->shard.count);
    size_t notable = 0;
    gh_buffer commands = {.arena = out->arena};
    GH_EACH (record, results->records) {
        if (record->status == GH_STATUS_PASSED || record->status == GH_STATUS_UNCHANGED)
            continue;
        if (notable == 0)
            gh_buffer_text(out, "\n| Result | Image | What happened |\n|---|---|---|\n");
        if (notable++ < MOST_ROWS)
            add_row(record, out, &commands);
    }
    if (notable > MOST_ROWS)
        gh_buffer_format(out, "\nThe report has %zu more.\n", notable - MOST_ROWS);
    if (commands.bytes.count)
        gh_buffer_format(out, "\nIf these changes are intended:\n\n%s", gh_buffer_string(&commands));
}
