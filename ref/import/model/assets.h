/* The files that scenes and models name: finding them, reading them, and the textures made of them. */
#ifndef GH_IMPORT_MODEL_ASSETS_H
#define GH_IMPORT_MODEL_ASSETS_H

#include "base/folder.h"
#include "base/table.h"
#include "raster/texture.h"
#include "ref/frame/environment/map.h"

/* A path that begins so names a file in the library itself. */
#define GH_BUILTIN "builtin:"
bool gh_is_builtin(const char *path);

typedef GH_LIST(const char *) gh_warnings;

typedef struct {
    gh_arena *arena; /* for all that is kept */
    bool linear;
    gh_shading shading; /* of the materials that do not say */
    bool reads_pbr;     /* models keep what only PBR shading uses; true if that is the shading, or may yet be */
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
    bool is_data;     /* it is not sRGB, even in linear light */
    gh_texture_view view;
} gh_texture_recipe;

/* One recipe gives one texture, however often it is asked for. */
const gh_texture *gh_asset_texture(gh_assets *assets, gh_texture_recipe recipe, gh_error *err);

/* From one image, or from a cube's six. */
const gh_environment_map *gh_asset_environment_map(gh_assets *assets, const char *const *paths, size_t count,
                                                   gh_map_options options, gh_error *err);

/* NULL when out of memory. */
const gh_texture *gh_white_texture(gh_assets *assets);

#endif
