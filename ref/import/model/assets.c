#include "ref/import/model/assets.h"

#include "base/loose_path.h"
#include "base/names.h"
#include "base/text.h"

#include <stdarg.h>
#include <stdio.h>
#include <string.h>

enum { MOST_WARNINGS = 100, LONGEST_PATH = 4096 };

/* scenes/build.mk makes a row of each file in scenes/art/sky. Strings compile far faster than lists of bytes. */
#pragma GCC diagnostic ignored "-Woverlength-strings"
static const struct {
    const char *name;
    size_t size;
    const unsigned char *data;
} builtins[] = {
#include "builtin_files.inc"
};

gh_assets gh_assets_open(gh_arena *arena, gh_warnings *warnings)
{
    return (gh_assets){.arena = arena, .warnings = warnings, .textures = json_object(), .warned = json_object()};
}

void gh_assets_close(gh_assets *assets)
{
    json_decref(assets->textures);
    json_decref(assets->warned);
}

void gh_warn(gh_assets *assets, const char *path, const char *format, ...)
{
    char text[2048];
    int used = snprintf(text, sizeof text, "%.1000s: ", path);
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(text + used, sizeof text - (size_t)used, format, arguments);
    va_end(arguments);
    if (assets->warnings->count > MOST_WARNINGS || gh_table_find(assets->warned, text))
        return;
    const char *kept = assets->warnings->count == MOST_WARNINGS ? "further warnings are left out"
                                                                : gh_arena_text(assets->arena, text, strlen(text));
    gh_table_add(assets->arena, assets->warned, kept, kept);
    if (kept)
        GH_PUSH(assets->arena, *assets->warnings, kept);
}

bool gh_is_builtin(const char *path)
{
    return strncmp(path, GH_BUILTIN, strlen(GH_BUILTIN)) == 0;
}

static bool is_absolute(const char *named)
{
    return *named == '/' || *named == '\\' || (*named && named[1] == ':');
}

const char *gh_asset_path(gh_arena *scratch, const char *holder, const char *named)
{
    if (gh_is_builtin(named) || gh_is_builtin(holder))
        return gh_arena_format(scratch, "%s%s", gh_is_builtin(named) ? "" : GH_BUILTIN, named);
    const char *written = gh_path_beside(scratch, holder, named);
    if (!written || strlen(written) > LONGEST_PATH)
        return written;
    const char *found = gh_path_find_loosely(scratch, written);
    /* The end of a path on the author's machine often leads from the holder's folder. */
    for (const char *end = named; !found && is_absolute(named) && (end = strpbrk(end, "/\\"));) {
        const char *beside = gh_path_beside(scratch, holder, end += strspn(end, "/\\"));
        found = beside && *end ? gh_path_find_loosely(scratch, beside) : NULL;
    }
    return found ? found : written;
}

static bool read_builtin(gh_arena *scratch, const char *path, gh_bytes *out, gh_error *err)
{
    gh_suggestion suggestion = {.wrong = path + strlen(GH_BUILTIN)};
    for (size_t i = 0; i < GH_COUNT(builtins); i++) {
        if (strcmp(builtins[i].name, suggestion.wrong) == 0) {
            char *copy = gh_arena_text(scratch, (const char *)builtins[i].data, builtins[i].size);
            *out = (gh_bytes){(uint8_t *)copy, builtins[i].size};
            return copy || gh_fail_memory(err);
        }
        gh_suggestion_offer(&suggestion, builtins[i].name);
    }
    gh_suggestion_report(&suggestion, "built-in file", err);
    return false;
}

bool gh_asset_read(gh_assets *assets, gh_arena *scratch, const char *path, gh_bytes *out, gh_error *err)
{
    static const char lfs[] = "version https://git-lfs";
    gh_os_status status;
    if (gh_is_builtin(path))
        return read_builtin(scratch, path, out, err);
    if (gh_os_status_of(path, &status) && status.kind == GH_OS_DEVICE)
        return gh_fail_in(err, path, "is a device or a pipe; expected a file");
    gh_path_list_add(assets->arena, &assets->files, path);
    if (!gh_file_read(scratch, path, out, err))
        return false;
    return strncmp((const char *)out->data, lfs, sizeof lfs - 1) != 0 ||
           gh_fail_in(err, path, "is a Git LFS pointer, not the file itself; fetch it with \"git lfs pull\"");
}

bool gh_asset_text(gh_assets *assets, gh_arena *scratch, const char *path, char **text, gh_error *err)
{
    gh_bytes bytes;
    return gh_asset_read(assets, scratch, path, &bytes, err) && gh_text_from_bytes(path, bytes, text, err);
}
