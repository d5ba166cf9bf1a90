/* Users' text, made to stay text. */
#ifndef GH_GOLDEN_ESCAPE_H
#define GH_GOLDEN_ESCAPE_H

#include "base/buffer.h"

/* These three take UTF-8. Characters that the format cannot hold become U+FFFD. */
void gh_escape_xml(gh_buffer *out, const char *text);
void gh_escape_markdown(gh_buffer *out, const char *text); /* on one line, fit for a table */
void gh_escape_terminal(gh_buffer *out, const char *text); /* on one line, with no control sequences */

/* One word for a POSIX shell; or, on Windows, for that system's shells. */
void gh_escape_shell(gh_buffer *out, const char *text);

#endif
