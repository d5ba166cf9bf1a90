/* The scenes and exports that a command is given, and the names that their pictures go by. */
#ifndef GH_GOLDEN_SOURCES_H
#define GH_GOLDEN_SOURCES_H

#include "base/arena.h"
#include "base/error.h"

/* A picture's name is "group/shot". Both parts have composed accents. */
typedef struct {
    const char *path;  /* as a command takes it */
    const char *file;  /* the scene's, or the export's JSON */
    const char *group; /* a scene file's stem, or the name of the folder that an export is in */
    const char *shot;  /* an export's own name; NULL for a scene, which names its shots itself */
} gh_shot_source;

typedef GH_LIST(gh_shot_source) gh_shot_sources;

/* Takes a file that is a scene or an export's JSON, and need not exist. Running out of memory shows in the arena. */
gh_shot_source gh_shot_source_at(gh_arena *arena, const char *file);

/* In the order given. A folder stands for all the exports in it and below it. */
bool gh_list_shot_sources(gh_arena *arena, const char *const *paths, size_t count, gh_shot_sources *out, gh_error *err);

#endif
