/* A gallery's folder: every album is planned, then drawn, and the pages come last. */
#include "golden/gallery/gallery.h"

#include "base/file.h"
#include "base/float_mode.h"
#include "base/overwrite.h"
#include "base/text.h"

#include <string.h>

/* An album's name becomes a folder's, on file systems that ignore case too. */
static bool add_album(gh_arena *arena, gh_albums *albums, const char *path, gh_error *err)
{
    gh_album album = {.path = path, .name = gh_path_stem(arena, path)};
    const char *folded = gh_case_folded(arena, album.name);
    if (!folded)
        return gh_fail_memory(err);
    if (*album.name == '.')
        return gh_fail_in(err, path, "its name starts with a dot, which would hide its pictures");
    GH_EACH (earlier, *albums) {
        const char *other = gh_case_folded(arena, earlier->name);
        if (!other)
            return gh_fail_memory(err);
        if (strcmp(other, folded) == 0)
            return gh_fail_in(err, path, "has the same name as %s, so their images would overwrite each other",
                              earlier->path);
    }
    return GH_PUSH(arena, *albums, album) || gh_fail_memory(err);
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
            gh_scene *scene = gh_scene_load(album->path, err);
            bool done = scene && (drawing ? gh_album_draw(arena, gallery, renderer, scene, album, folder, err)
                                          : gh_album_plan(arena, gallery, scene, album, err));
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
    bool done = count > 0 || gh_fail(err, "a gallery needs at least one scene");
    for (size_t i = 0; i < count && done; i++)
        done = add_album(&arena, &albums, scenes[i], err);
    done = done && write_site(&arena, gallery, renderer, &albums, folder, err);
    gh_arena_free(&arena);
    gh_float_mode_leave(&callers);
    return done;
}
