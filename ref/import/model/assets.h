/* The files that scenes and models name: finding them, reading them, and the textures made of them. */
#ifndef GH_IMPORT_MODEL_ASSETS_H
#define GH_IMPORT_MODEL_ASSETS_H

#include "base/folder.h"
#include "base/table.h"
#include "raster/texture.h"

/* A path that begins so names a file in the library itself. */
#define GH_BUILTIN "builtin:"

typedef GH_LIST(const char *) gh_warnings;

typedef struct {
    gh_arena *arena; /* for all that is kept */
    bool linear;
    gh_warnings *warnings;
    gh_path_list files; /* those that have been read */
    json_t *textures, *warned;
    size_t texels;
    const gh_texture *white;
} gh_assets;

gh_assets gh_assets_open(gh_arena *arena, gh_warnings *warnings);
void gh_assets_close(gh_assets *assets);

/* Says what was left out of a file, once however often it happens. */
GH_PRINTF(3) void gh_warn(gh_assets *assets, const char *path, const char *format, ...);

/* The file that `holder` means by `named`, even if that was written on another machine. NULL when out of memory. */
const char *gh_asset_path(gh_arena *scratch, const char *holder, const char *named);

/* Like gh_file_read and gh_text_read, but also for built-in files, and never for a device or a pipe. */
bool gh_asset_read(gh_assets *assets, gh_arena *scratch, const char *path, gh_bytes *out, gh_error *err);
bool gh_asset_text(gh_assets *assets, gh_arena *scratch, const char *path, char **text, gh_error *err);

typedef struct {
    const char *path; /* for an image inside a model, any name that is its own */
    gh_bytes bytes;   /* empty to read the path */
} gh_image_source;

typedef struct {
    gh_image_source color; /* white, if its path is NULL */
    gh_image_source alpha; /* may be absent likewise; its alpha, or its grey if it is opaque, replaces the colour's */
    gh_sampling sampling;
    float alpha_step; /* above 0, alpha becomes 0 below this and 1 from it */
} gh_texture_recipe;

/* One recipe gives one texture, however often it is asked for. */
const gh_texture *gh_asset_texture(gh_assets *assets, gh_texture_recipe recipe, gh_error *err);

/* NULL when out of memory. */
const gh_texture *gh_white_texture(gh_assets *assets);

#endif
