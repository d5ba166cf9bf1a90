#include "golden/run/words.h"

#include "base/buffer.h"
#include "base/os/system.h"

#include <string.h>

#define SPACES " \t\r\n"

static bool is_guard(const char *text)
{
    if (*text != '\\' || !text[1])
        return false;
    return gh_os_is_windows() ? text[strspn(text, "\\")] == '"' : strchr(" \"'\\", text[1]) != NULL;
}

bool gh_split_words(gh_arena *arena, const char *text, gh_path_list *out, gh_error *err)
{
    *out = (gh_path_list){0};
    while (*(text += strspn(text, SPACES))) {
        gh_buffer word = {.arena = arena};
        char quote = 0;
        for (; *text && (quote || !strchr(SPACES, *text)); text++) {
            if (*text == quote)
                quote = 0;
            else if (!quote && (*text == '"' || *text == '\''))
                quote = *text;
            else if (quote != '\'' && is_guard(text))
                gh_buffer_format(&word, "%c", *++text);
            else
                gh_buffer_format(&word, "%c", *text);
        }
        if (quote)
            return gh_fail(err, "has a %c that is never closed", quote);
        GH_PUSH(arena, *out, gh_buffer_string(&word));
    }
    return !arena->exhausted || gh_fail_memory(err);
}

const char *gh_as_operand(gh_arena *arena, const char *path)
{
    return path && *path == '-' ? gh_arena_format(arena, "./%s", path) : path;
}
