/* A report's folder: index.html, the results as JSON, and images/.
 *
 * An image is named by the hash of its pixels. So no name of a user's reaches the file system, equal images are kept
 * once, and shards can share a folder. */
#ifndef GH_GOLDEN_REPORT_FOLDER_H
#define GH_GOLDEN_REPORT_FOLDER_H

#include "golden/report/results.h"

/* A page opened from disk may show an image but not read its pixels. With `readable`, a copy goes into a script, which
 * it may load. */
bool gh_report_add_image(const char *folder, const gh_image *image, bool readable, gh_digest *id, gh_error *err);

/* Copies an image, and its script if it has one, from another report. *found says whether it was there. */
bool gh_report_copy_image(const char *folder, const char *from, const char *id, bool *found, gh_error *err);

/* NULL when out of memory. */
const char *gh_report_results_path(gh_arena *arena, const char *folder, gh_shard shard);

bool gh_report_write(const char *folder, const gh_results *results, gh_error *err);

/* Whether a file's name is one that gh_report_write gives to results, and if so whether to a shard's. */
bool gh_is_results_file(const char *name, bool of_shard);

#endif
