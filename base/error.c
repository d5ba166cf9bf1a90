#include "base/error.h"

#include "base/os/errors.h"

#include <stdarg.h>
#include <stdio.h>

void gh_error_set(gh_error *err, gh_error_code code, gh_place at, const char *format, ...)
{
    if (!err)
        return;
    /* Built aside, since the arguments may point into *err. */
    gh_error made = {.code = code, .line = at.line, .column = at.column};
    snprintf(made.file, sizeof made.file, "%s", at.file ? at.file : "");
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(made.message, sizeof made.message, format, arguments);
    va_end(arguments);
    *err = made;
}

void gh_error_set_errno(gh_error *err, const char *file, const char *action)
{
    gh_os_reason reason = gh_os_reason_for(errno);
    gh_error_set(err, GH_ERROR_SYSTEM, (gh_place){.file = file}, "cannot %s: %s", action, reason.text);
}

gh_error_line gh_error_spelled(const gh_error *err)
{
    gh_error_line out;
    if (err->line)
        snprintf(out.text, sizeof out.text, "%s:%d:%d: %s", err->file, err->line, err->column, err->message);
    else
        snprintf(out.text, sizeof out.text, "%s%s%s", err->file, *err->file ? ": " : "", err->message);
    return out;
}
