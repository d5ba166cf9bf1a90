/* Looking through JSON text without parsing it. */
#include "base/json.h"

#include <string.h>

size_t gh_json_string_length(const char *quote)
{
    const char *c = quote + 1;
    while (*c && *c != '"')
        c += *c == '\\' && c[1] ? 2 : 1;
    return (size_t)(c - quote) + (*c != 0);
}

size_t gh_json_comment_length(const char *text)
{
    if (text[0] == '/' && text[1] == '/')
        return strcspn(text, "\n");
    const char *end = text[0] == '/' && text[1] == '*' ? strstr(text + 2, "*/") : NULL;
    return end ? (size_t)(end + 2 - text) : 0;
}

static bool names_a_file(const char *start, const char *end)
{
    char ending[8] = "";
    const char *dot = end;
    while (dot > start && *dot != '.' && end - dot + 1 < (ptrdiff_t)sizeof ending)
        dot--;
    memcpy(ending, dot, (size_t)(end - dot));
    return gh_name_index(ending, GH_NAMES(".json", ".obj", ".gltf", ".glb", ".png", ".jpg", ".jpeg", ".tga", ".bmp",
                                          ".ppm")) >= 0;
}

void gh_json_mend_paths(char *text)
{
    if (!strchr(text, '\\'))
        return;
    for (size_t length; *text; text += length ? length : 1) {
        length = *text == '"' ? gh_json_string_length(text) : gh_json_comment_length(text);
        if (*text != '"' || !names_a_file(text, text + length - 1))
            continue;
        for (char *c = text; (c = memchr(c, '\\', (size_t)(text + length - 1 - c))); c++) {
            bool unicode = c[1] == 'u' && strspn(c + 2, "0123456789abcdefABCDEF") >= 4;
            if (unicode || strchr("\\/\"", c[1]))
                c++;
            else
                *c = '/';
        }
    }
}
