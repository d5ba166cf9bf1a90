#include "golden/report/approval.h"

#include "golden/report/escape.h"
#include "golden/report/results.h"

#include <string.h>

void gh_begin_approve_command(gh_buffer *command, const char *program)
{
    /* The npm package's name for itself is two words. */
    if (strcmp(program, "npx goldenhour") == 0)
        gh_buffer_text(command, program);
    else
        gh_escape_shell(command, program);
    gh_buffer_text(command, " approve");
}

/* `value` is NULL for a switch. */
static void add_option(gh_buffer *command, const char *name, const char *value)
{
    gh_buffer_text(command, " --");
    gh_escape_shell(command, name);
    if (!value)
        return;
    gh_buffer_text(command, *value == '-' ? "=" : " ");
    gh_escape_shell(command, value);
}

void gh_add_shell_options(gh_buffer *command, const json_t *options)
{
    for (size_t i = 0; i < json_array_size(options); i++) {
        const json_t *option = json_array_get(options, i);
        add_option(command, gh_result_text(option, "name"), json_string_value(json_object_get(option, "value")));
    }
}

/* page/approval.js writes the same for several. */
static const char *command_of(const json_t *approval, gh_arena *arena)
{
    gh_buffer command = {.arena = arena};
    gh_begin_approve_command(&command, gh_result_text(approval, "program"));
    if (*gh_result_text(approval, "scene")) {
        gh_buffer_text(&command, " ");
        gh_escape_shell(&command, gh_result_text(approval, "scene"));
    }
    if (*gh_result_text(approval, "from"))
        add_option(&command, "from", gh_result_text(approval, "from"));
    gh_add_shell_options(&command, json_object_get(approval, "options"));
    add_option(&command, "shot", gh_result_text(approval, "shot"));
    return gh_buffer_string(&command);
}

const char *gh_result_set_approval(json_t **result, json_t *approval, gh_arena *arena)
{
    const char *command = approval ? command_of(approval, arena) : "";
    gh_json_set(result, "approve", gh_json_string(command));
    gh_json_set(result, "approval", approval);
    return command;
}

void gh_result_move_approval(json_t **result, const char *from, gh_arena *arena)
{
    json_t *old = json_incref(json_object_get(*result, "approve"));
    json_t *approval = json_incref(json_object_get(*result, "approval"));
    gh_json_set(&approval, "from", gh_json_string(from));
    const char *command = gh_result_set_approval(result, approval, arena);
    json_t *details = json_object_get(*result, "details");
    for (size_t i = 0; json_is_string(old) && i < json_array_size(details); i++) {
        const char *line = json_string_value(json_array_get(details, i)), *told = line ? strstr(line, ": ") : NULL;
        if (told && strcmp(told + 2, json_string_value(old)) == 0)
            arena->exhausted |=
                json_string_set(json_array_get(details, i),
                                gh_arena_format(arena, "%.*s: %s", (int)(told - line), line, command)) != 0;
    }
    json_decref(old);
}
