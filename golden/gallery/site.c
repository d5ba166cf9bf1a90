/* A gallery's folder: every album is planned, then drawn, and the pages come last. */
#include "golden/gallery/gallery.h"

#include "base/file.h"
#include "base/float_mode.h"
#include "base/overwrite.h"
#include "base/text.h"

#include <string.h>

static bool differ_only_in_case(gh_arena *arena, const char *a, const char *b)
{
    return strcmp(gh_or_empty(gh_case_folded(arena, a)), gh_or_empty(gh_case_folded(arena, b))) == 0;
}

static bool fail_as_twin(const gh_shot_source *source, const char *earlier, gh_error *err)
{
    return gh_fail_in(err, source->path, "has the same name as %s, so their images would overwrite each other",
                      earlier);
}

static bool add_export(gh_arena *arena, gh_album *album, const gh_shot_source *source, gh_error *err)
{
    GH_EACH (earlier, album->exports)
        if (differ_only_in_case(arena, earlier->shot, source->shot))
            return fail_as_twin(source, earlier->path, err);
    return GH_PUSH(arena, album->exports, *source) || gh_fail_memory(err);
}

/* An album's name becomes a folder's, on file systems that ignore case too. The exports of one folder share an album.
 */
static bool add_source(gh_arena *arena, gh_albums *albums, const gh_shot_source *source, gh_error *err)
{
    if (*source->group == '.' || !*source->group)
        return gh_fail_in(err, source->path, "its name starts with a dot, which would hide its pictures");
    GH_EACH (earlier, *albums) {
        if (source->shot && earlier->exports.count && strcmp(earlier->name, source->group) == 0)
            return add_export(arena, earlier, source, err);
        if (differ_only_in_case(arena, earlier->name, source->group))
            return fail_as_twin(source, earlier->path, err);
    }
    gh_album album = {.path = source->path, .name = source->group};
    if (source->shot) {
        const char *folder = gh_or_empty(gh_path_folder(arena, source->path));
        album.path = *folder ? folder : "./";
        GH_PUSH(arena, album.exports, *source);
    }
    return GH_PUSH(arena, *albums, album) || gh_fail_memory(err);
}

static bool list_albums(gh_arena *arena, const gh_gallery *gallery, const char *const *paths, size_t count,
                        gh_albums *out, gh_error *err)
{
    if (!count)
        return gh_fail(err, "a gallery needs at least one scene or export");
    gh_shot_sources sources;
    if (!gh_list_shot_sources(arena, paths, count, &sources, err))
        return false;
    bool any_scene = false;
    GH_EACH (source, sources) {
        if (!add_source(arena, out, source, err))
            return false;
        any_scene |= !source->shot;
    }
    if (!any_scene && (gallery->shot || gallery->settings.count))
        return gh_fail_in(err, sources.items->path, "is an export, which \"%s\" cannot change",
                          gallery->shot ? "shot" : gallery->settings.items->key);
    return !arena->exhausted || gh_fail_memory(err);
}

typedef void page_writer(const gh_gallery *gallery, const gh_albums *albums, gh_buffer *out);

static bool write_page(gh_arena *arena, const gh_gallery *gallery, const gh_albums *albums, page_writer *writer,
                       const char *path, gh_error *err)
{
    gh_buffer page = {.arena = arena};
    writer(gallery, albums, &page);
    return gh_file_write_buffer(path, &page, GH_WRITE_QUICK, err);
}

/* Each scene is loaded twice, so that only one is held at a time. */
static bool write_site(gh_arena *arena, const gh_gallery *gallery, gh_renderer *renderer, const gh_albums *albums,
                       const char *folder, gh_error *err)
{
    const char *markdown = gh_path_join(arena, folder, "index.md"), *page = gh_path_join(arena, folder, "index.html");
    if (!gh_may_write(markdown, GH_FILE_GALLERY_MARKDOWN, NULL, err) ||
        !gh_may_write(page, GH_FILE_GALLERY_PAGE, NULL, err))
        return false;
    for (int drawing = 0; drawing < 2; drawing++) {
        GH_EACH (album, *albums) {
            gh_scene *scene = album->exports.count ? NULL : gh_scene_load(album->path, err);
            if (!scene && !album->exports.count)
                return false;
            bool done = drawing ? gh_album_draw(arena, gallery, renderer, scene, album, folder, err)
                                : gh_album_plan(arena, gallery, scene, album, err);
            gh_scene_free(scene);
            if (!done)
                return false;
        }
    }
    return write_page(arena, gallery, albums, gh_write_gallery_markdown, markdown, err) &&
           write_page(arena, gallery, albums, gh_write_gallery_page, page, err);
}

bool gh_gallery_write(const gh_gallery *gallery, gh_renderer *renderer, const char *const *scenes, size_t count,
                      const char *folder, gh_error *err)
{
    fenv_t callers = gh_float_mode_enter();
    gh_arena arena = {0};
    gh_albums albums = {0};
    bool done = list_albums(&arena, gallery, scenes, count, &albums, err) &&
                write_site(&arena, gallery, renderer, &albums, folder, err);
    gh_arena_free(&arena);
    gh_float_mode_leave(&callers);
    return done;
}
