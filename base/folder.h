/* Looking through folders. */
#ifndef GH_BASE_FOLDER_H
#define GH_BASE_FOLDER_H

#include "base/file.h"

typedef GH_LIST(const char *) gh_path_list;

/* Appends a copy of a path, unless that is NULL, and keeps a NULL after the last. */
void gh_path_list_add(gh_arena *arena, gh_path_list *list, const char *path);

/* The files in a folder and in those below it, by paths from it, sorted bytewise. It passes over hidden folders, the
 * "._" files that macOS leaves beside real ones, and links to a folder that is already being read. */
bool gh_folder_list(gh_arena *arena, const char *folder, gh_path_list *files, gh_error *err);

/* Removes the files directly in a folder, and then the folder if that empties it. Failures are ignored. */
void gh_folder_remove(const char *folder);

/* How to reach an existing file from an existing folder, or NULL. The way is absolute between drives. */
char *gh_path_from(gh_arena *arena, const char *folder, const char *file);

/* Bytewise, for sorting or searching a gh_path_list. */
int gh_compare_paths(const void *a, const void *b);

#endif
