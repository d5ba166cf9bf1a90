/* Scenes from other programs' data. */
#ifndef GOLDENHOUR_IMPORT_H
#define GOLDENHOUR_IMPORT_H

#include <goldenhour/error.h>
#include <stdbool.h>

#ifdef __cplusplus
extern "C" {
#endif

/* Told of something that was left out, as "file: what". The text lasts only for the call. */
typedef void gh_warning_handler(const char *warning, void *user);

/* Writes the sky of an Asheron's Call client_portal.dat into the folder, as scene.json with its meshes and textures.
 * A bad file is found before anything is written. The handler may be NULL. */
GH_API bool gh_import_dat(const char *path, const char *folder, gh_warning_handler *on_warning, void *user,
                          gh_error *err);

#ifdef __cplusplus
}
#endif
#endif
