#include "base/os/command_line.h"

#include "base/os/files.h"
#include "base/os/paths.h"
#include "base/os/process.h"
#include "base/os/system.h"
#include "base/os/wildcards.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#define BATCH_START "cmd.exe /d /v:off /s /c \""

static char *add_word(char *out, const char *word, bool always_quoted)
{
    bool quoted = always_quoted || !*word || strpbrk(word, " \t\n\v\"");
    if (quoted)
        *out++ = '"';
    for (; *word; word++) {
        /* Backslashes are plain, except before a quote, which may be the closing one. */
        char after_backslashes = word[strspn(word, "\\")];
        if (after_backslashes == '"' || (quoted && !after_backslashes))
            *out++ = '\\';
        *out++ = *word;
    }
    if (quoted)
        *out++ = '"';
    return out;
}

static char *join(const char *first, const char *const *rest, bool for_batch)
{
    size_t room = sizeof BATCH_START + 2 * strlen(first) + 3;
    for (size_t i = 0; rest[i]; i++)
        room += 2 * strlen(rest[i]) + 3;
    char *line = malloc(room);
    if (!line)
        return NULL;
    char *out = add_word(line + snprintf(line, room, "%s", for_batch ? BATCH_START : ""), first, for_batch);
    for (; *rest; rest++) {
        *out++ = ' ';
        out = add_word(out, *rest, for_batch);
    }
    if (for_batch)
        *out++ = '"';
    *out = 0;
    return line;
}

char *gh_windows_quoted(const char *const *words)
{
    return join(*words, words + 1, false);
}

static bool is_batch(const char *path)
{
    return gh_wildcard_match("*.[bB][aA][tT]", path) || gh_wildcard_match("*.[cC][mM][dD]", path);
}

/* `length` is that of the folder, and may be 0. */
static char *find_in(const char *folder, size_t length, const char *name)
{
    static const char *const extensions[] = {"", ".com", ".exe", ".bat", ".cmd"};
    bool is_whole =
        is_batch(name) || gh_wildcard_match("*.[eE][xX][eE]", name) || gh_wildcard_match("*.[cC][oO][mM]", name);
    size_t room = length + strlen(name) + sizeof "\\.exe";
    char *path = malloc(room);
    for (size_t i = !is_whole; path && i < sizeof extensions / sizeof *extensions; i++) {
        snprintf(path, room, "%.*s%s%s%s", (int)length, folder, length ? "\\" : "", name, extensions[i]);
        gh_os_status status;
        if (gh_os_status_of(path, &status) && status.kind == GH_OS_FILE)
            return path;
    }
    free(path);
    return NULL;
}

static char *find_program(const char *name)
{
    char *found = find_in("", 0, name), *folders = gh_path_name(name) == name ? gh_os_environment("PATH") : NULL;
    for (const char *at = folders; at && !found && *(at += strspn(at, ";\"")); at += strcspn(at, ";\""))
        found = find_in(at, strcspn(at, ";\""), name);
    free(folders);
    if (!found)
        errno = ENOENT;
    /* cmd.exe would take a slash for the start of an option. */
    for (char *slash = found; slash && (slash = strchr(slash, '/'));)
        *slash = '\\';
    return found;
}

/* Between quotes, cmd.exe still acts on these. */
static bool is_safe_for_batch(const char *program, const char *const *arguments)
{
    static const char special[] = "\"%\r\n";
    bool safe = !strpbrk(program, special);
    for (; *arguments; arguments++)
        safe = safe && !strpbrk(*arguments, special);
    if (!safe)
        errno = GH_UNSAFE_FOR_BATCH;
    return safe;
}

bool gh_windows_command(const char *const *words, char **program, char **line)
{
    *line = NULL;
    *program = find_program(*words);
    if (!*program)
        return false;
    bool for_batch = is_batch(*program);
    if (for_batch && !is_safe_for_batch(*program, words + 1))
        return false;
    *line = join(*program, words + 1, for_batch);
    if (!*line || !for_batch)
        return *line;
    free(*program);
    *program = gh_os_environment("ComSpec");
    if (!*program)
        errno = ENOENT;
    return *program;
}
