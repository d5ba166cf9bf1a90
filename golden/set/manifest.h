/* The list of a golden set's images. Its file has one line of JSON for each, sorted, with blank lines between, so that
 * version control merges changes to neighbouring goldens without a conflict. */
#ifndef GH_GOLDEN_MANIFEST_H
#define GH_GOLDEN_MANIFEST_H

#include "base/buffer.h"
#include "golden/set/digest.h"

typedef struct {
    const char *name; /* "scene/shot" */
    gh_digest pixels;
    int width, height;
    bool hash_only;
    const char *scene;    /* its file, from the set's folder */
    const char *producer; /* the program and its version */
    int arithmetic;       /* that program's revision */
} gh_entry;

typedef GH_LIST(gh_entry) gh_manifest;

/* The result is sorted by name. */
bool gh_manifest_read(gh_arena *arena, const char *path, gh_manifest *out, gh_error *err);

/* Sorts it first. Running out of memory shows in the buffer's arena. */
void gh_manifest_format(gh_manifest *manifest, gh_buffer *out);

/* In a sorted manifest; NULL when it is not there. */
const gh_entry *gh_manifest_find(const gh_manifest *manifest, const char *name);

/* Fails on two names, or two scenes' folders, that a file system which ignores case would take for one. */
bool gh_manifest_check_case(const gh_manifest *manifest, gh_error *err);

#define GH_ENGINE_PRODUCER "an engine"

/* Whether an engine drew it, and not goldenhour. */
bool gh_is_baseline(const gh_entry *entry);

/* Whether the image is not the one that was approved. The entry may be NULL. */
bool gh_has_changed(const gh_entry *entry, const gh_image *image);

/* Two parts, neither of which could lead out of the set's folder or into its hidden files. */
bool gh_is_golden_name(const char *name);

#endif
