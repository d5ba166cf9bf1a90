/* The guard in front of every output: no command replaces one of its own inputs, or a file of another kind. */
#ifndef GH_BASE_OVERWRITE_H
#define GH_BASE_OVERWRITE_H

#include "base/error.h"

typedef enum {
    GH_FILE_IMAGE,
    GH_FILE_PLOT,
    GH_FILE_JUNIT,
    GH_FILE_SUMMARY,
    GH_FILE_RESULTS,
    GH_FILE_REPORT_PAGE,
    GH_FILE_GALLERY_PAGE,
    GH_FILE_GALLERY_MARKDOWN,
    GH_FILE_SHOT_LIST,
    GH_FILE_EXPORT_INDEX,
    GH_FILE_EXPORT_MODEL,
    GH_FILE_IMPORTED_SCENE,
    GH_FILE_ANY /* the caller checks the kind */
} gh_file_kind;

/* Fails unless a file of this kind may be written at the path. `inputs` ends with NULL, or is NULL. A folder among them
 * protects the images within it. A NULL path is reported as a lack of memory. */
bool gh_may_write(const char *path, gh_file_kind kind, const char *const *inputs, gh_error *err);

#endif
