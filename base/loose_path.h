/* Paths that were written on a system that ignores letter case, or that spells accents another way: as marks, or in
 * Windows-1252. */
#ifndef GH_BASE_LOOSE_PATH_H
#define GH_BASE_LOOSE_PATH_H

#include "base/arena.h"

/* The path itself if it exists, or else the only one that differs from it in those ways alone. Otherwise NULL. */
const char *gh_path_find_loosely(gh_arena *arena, const char *path);

/* gh_path_join, but where a file exists whose name has its accents composed or decomposed, that file. */
const char *gh_path_join_existing(gh_arena *arena, const char *folder, const char *name);

#endif
