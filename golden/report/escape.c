#include "golden/report/escape.h"

#include "base/os/system.h"
#include "base/text.h"

#include <string.h>

#define REPLACEMENT "\xef\xbf\xbd"

/* Controls, both C0 and C1, and the two non-characters that XML forbids. */
static bool is_unprintable(const char *text)
{
    const unsigned char *c = (const unsigned char *)text;
    return c[0] < ' ' || c[0] == 0x7f || (c[0] == 0xc2 && c[1] < 0xa0) ||
           (c[0] == 0xef && c[1] == 0xbf && c[2] >= 0xbe);
}

/* Writes the ASCII characters of `as_number` as numeric references, and those of `slashed` after a backslash. */
static void escape(gh_buffer *out, const char *text, const char *as_number, const char *slashed)
{
    for (size_t length; *text; text += length ? length : 1) {
        length = gh_utf8_length(text);
        if (strchr(as_number, *text))
            gh_buffer_format(out, "&#%d;", *text);
        else if (strchr(slashed, *text))
            gh_buffer_format(out, "\\%c", *text);
        else if (!length || is_unprintable(text))
            gh_buffer_text(out, REPLACEMENT);
        else
            gh_buffer_add(out, text, length);
    }
}

void gh_escape_xml(gh_buffer *out, const char *text)
{
    escape(out, text, "<>&\"'\n\t", "");
}

void gh_escape_markdown(gh_buffer *out, const char *text)
{
    escape(out, text, "<>&|@", "\\`*_[]~$#!");
}

void gh_escape_terminal(gh_buffer *out, const char *text)
{
    escape(out, text, "", "");
}

void gh_escape_shell(gh_buffer *out, const char *text)
{
    static const char plain[] = "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789_-./:,+@%";
    if (*text && !text[strspn(text, plain)]) {
        gh_buffer_text(out, text);
        return;
    }
    /* On Windows, cmd.exe, PowerShell and Git Bash all take double quotes. Text that they would act on there is quoted
     * for PowerShell, which also takes the typographic quotes in U+2018 to U+201F for its own. */
    bool windows = gh_os_is_windows();
    if (windows && *text && !strpbrk(text, "\"$`%!\r\n") && !strstr(text, "\xe2\x80") &&
        text[strlen(text) - 1] != '\\') {
        gh_buffer_format(out, "\"%s\"", text);
        return;
    }
    gh_buffer_text(out, "'");
    for (; *text; text++) {
        if (windows && strncmp(text, "\xe2\x80", 2) == 0 && (text[2] & 0xfc) == 0x98)
            gh_buffer_add(out, text, 3);
        else if (*text == '\'')
            gh_buffer_text(out, windows ? "'" : "'\\'");
        gh_buffer_add(out, text, 1);
    }
    gh_buffer_text(out, "'");
}
