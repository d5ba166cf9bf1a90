/* The command that approves a result. A result has it twice: as "approve", a line for a shell, and as "approval", the
 * parts from which the page makes one command for several results. docs/ci.md lists those parts. */
#ifndef GH_GOLDEN_REPORT_APPROVAL_H
#define GH_GOLDEN_REPORT_APPROVAL_H

#include "base/json_write.h"

/* Begins a command: the program's name for a shell, and "approve". */
void gh_begin_approve_command(gh_buffer *command, const char *program);

/* Appends a list like an approval's "options", for a shell. */
void gh_add_shell_options(gh_buffer *command, const json_t *options);

/* Takes over the approval, and sets both fields. Returns the command, which is "" when out of memory. */
const char *gh_result_set_approval(json_t **result, json_t *approval, gh_arena *arena);

/* Changes the folder that it approves from, in both fields and in the details. */
void gh_result_move_approval(json_t **result, const char *from, gh_arena *arena);

#endif
