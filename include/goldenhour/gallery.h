/* A site that shows how scenes should look. docs/gallery.md describes it, and its options. */
#ifndef GOLDENHOUR_GALLERY_H
#define GOLDENHOUR_GALLERY_H

#include <goldenhour/golden.h>

#ifdef __cplusplus
extern "C" {
#endif

typedef struct gh_gallery gh_gallery;

/* The handler may be NULL. */
GH_API gh_gallery *gh_gallery_create(gh_progress_handler *on_progress, void *user, gh_error *err);
GH_API void gh_gallery_free(gh_gallery *gallery);

/* Sets an option by its name on the command line, without "--": "times" to "06:00,noon". Any other key is a shot's,
 * and is checked against each scene by gh_gallery_write. */
GH_API bool gh_gallery_set(gh_gallery *gallery, const char *key, const char *value, gh_error *err);

/* Writes index.html, index.md and images/ into the folder. `scenes` may also have exports, and folders of them. A bad
 * scene or setting is found before any file changes. */
GH_API bool gh_gallery_write(const gh_gallery *gallery, gh_renderer *renderer, const char *const *scenes, size_t count,
                             const char *folder, gh_error *err);

#ifdef __cplusplus
}
#endif
#endif
