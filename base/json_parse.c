/* Jansson parses. What people write beyond JSON is first overwritten in place, so that all else keeps its position. */
#include "base/json.h"

#include <errno.h>
#include <stdlib.h>
#include <string.h>

size_t gh_json_string_length(const char *quote)
{
    const char *c = quote + 1;
    while (*c && *c != '"')
        c += *c == '\\' && c[1] ? 2 : 1;
    return (size_t)(c - quote) + (*c != 0);
}

static size_t comment_length(const char *text)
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
        length = *text == '"' ? gh_json_string_length(text) : comment_length(text);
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

/* The last character before `c` that is not blank, or the text's first. */
static char *before_blanks(char *text, char *c)
{
    while (c > text && (*--c == ' ' || *c == '\n' || *c == '\t'))
        continue;
    return c;
}

static void blank_comments_and_trailing_commas(char *text)
{
    for (char *c = text; *c; c += *c == '"' ? gh_json_string_length(c) : 1) {
        for (size_t i = comment_length(c); i-- > 0;)
            c[i] = c[i] == '\n' ? '\n' : ' ';
        if (*c != ']' && *c != '}')
            continue;
        char *last = before_blanks(text, c);
        if (*last == ',' && !strchr("[{,", *before_blanks(text, last)))
            *last = ' ';
    }
}

/* Jansson 2.14 overruns its buffer for a token if that cannot grow, and growing takes three times the token's size. */
static bool has_room_to_parse(const char *text)
{
    void *volatile room = malloc(3 * strlen(text) + 1);
    bool found = room;
    free(room);
    return found;
}

static bool report(const gh_document *document, const json_error_t *problem)
{
    gh_place place = {document->path, document->lines_before + problem->line, problem->column ? problem->column : 1};
    if (json_error_code(problem) == json_error_invalid_utf8) {
        place.column = problem->column + 1;
        return gh_fail_at(document->err, place, "is not UTF-8; save it as UTF-8");
    }
    if (json_error_code(problem) == json_error_null_character)
        return gh_fail_at(document->err, place, "text cannot hold \\u0000");
    if (json_error_code(problem) == json_error_stack_overflow)
        return gh_fail_at(document->err, place, "is nested past the limit of %d lists and objects deep",
                          JSON_PARSER_MAX_DEPTH);
    /* Jansson asks for a closing bracket where a comma was forgotten. */
    bool lacks_comma = strncmp(problem->text, "'}'", 3) == 0 || strncmp(problem->text, "']'", 3) == 0;
    return gh_fail_at(document->err, place, "is not valid JSON: %s%s", lacks_comma ? "',' or " : "", problem->text);
}

static bool parse(gh_document *document, char *text, bool keys_may_repeat)
{
    blank_comments_and_trailing_commas(text);
    if (!text[strspn(text, " \t\n")])
        return gh_fail_in(document->err, document->path, "is empty; expected JSON");
    if (!has_room_to_parse(text))
        return gh_fail_memory(document->err);
    document->text = text;
    for (size_t flags = JSON_REJECT_DUPLICATES;;) {
        json_error_t problem = {0};
        errno = 0;
        document->root = json_loads(text, flags, &problem);
        document->failed = !document->root;
        if (document->root)
            return true;
        /* Jansson reports a failed allocation as a fault of the text, or not at all. */
        if (errno == ENOMEM || !*problem.text)
            return gh_fail_memory(document->err);
        if (json_error_code(&problem) == json_error_numeric_overflow && !(flags & JSON_DECODE_INT_AS_REAL)) {
            flags |= JSON_DECODE_INT_AS_REAL;
        } else if (json_error_code(&problem) == json_error_duplicate_key && keys_may_repeat) {
            flags &= ~(size_t)JSON_REJECT_DUPLICATES;
            document->repeats_keys = true;
        } else {
            return report(document, &problem);
        }
    }
}

bool gh_document_parse(gh_document *document, const char *path, char *text, int lines_before, gh_error *err)
{
    *document = (gh_document){.path = path, .lines_before = lines_before, .err = err, .failed = true};
    return parse(document, text, false);
}

bool gh_document_parse_gltf(gh_document *document, const char *path, char *text, gh_error *err)
{
    *document = (gh_document){.path = path, .err = err, .failed = true};
    /* A NUL would silently cut a name or a path short. */
    for (char *c = text; (c = strchr(c, '\\')) && c[1]; c += 2)
        if (strncmp(c, "\\u0000", 6) == 0)
            memcpy(c, "\\ufffd", 6); /* NOLINT(bugprone-not-null-terminated-result): the text goes on */
    return parse(document, text, true);
}
