/* The list of a golden set's images. Its file has one line of JSON for each, sorted, with blank lines between, so that
 * version control merges changes to neighbouring goldens without a conflict. */
#ifndef GH_GOLDEN_MANIFEST_H
#define GH_GOLDEN_MANIFEST_H

#include "base/buffer.h"
#include "golden/set/digest.h"

#define GH_MANIFEST_FILE "manifest.jsonl"

/* One picture. A shot has one, or one for each device. */
typedef struct {
    const char *name;   /* "scene/shot", or a screenshot's path without its extension; with composed accents */
    const char *device; /* "" where none is named */
    const char *file;   /* gh_golden_file of those two */
    gh_digest pixels;
    int width, height;
    bool hash_only;
    bool outdated;        /* a change has since been approved from another device */
    bool apart;           /* it was approved although it differs from the other devices' by more than GPUs should */
    const char *scene;    /* its file or its export's, from the set's folder; "" if unknown; NULL for a screenshot */
    const char *producer; /* the program and its version */
    int arithmetic;       /* that program's revision */
} gh_entry;

typedef GH_LIST(gh_entry) gh_manifest;

typedef struct {
    const gh_entry *items;
    size_t count;
} gh_entries;

/* A picture's path within the set, without ".png". A device's pictures are in a folder of their own. NULL when out of
 * memory. */
const char *gh_golden_file(gh_arena *arena, const char *name, const char *device);

/* The result is sorted by name, and then by device. */
bool gh_manifest_read(gh_arena *arena, const char *path, gh_manifest *out, gh_error *err);

/* Sorts it first. Running out of memory shows in the buffer's arena. */
void gh_manifest_format(gh_manifest *manifest, gh_buffer *out);

/* In a sorted manifest: all of a shot's pictures; and among those, one device's or NULL. */
gh_entries gh_manifest_find(const gh_manifest *manifest, const char *name);
const gh_entry *gh_entry_of_device(gh_entries entries, const char *device);

/* Fails on two files or folders that a file system which ignores case would take for one. */
bool gh_manifest_check_case(const gh_manifest *manifest, gh_error *err);

#define GH_ENGINE_PRODUCER "an engine"

/* Whether an engine drew it, and not goldenhour. */
bool gh_is_baseline(const gh_entry *entry);

/* Whether the image is not the one that was approved. The entry may be NULL. */
bool gh_has_changed(const gh_entry *entry, const gh_image *image);

/* UTF-8, in parts of which none could lead out of the set's folder or into its own files. */
bool gh_is_golden_name(const char *name);

#endif
