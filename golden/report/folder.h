/* A report's folder: index.html, the results as JSON, and images/.
 *
 * A result's images are in one pack, which is named by its hash and has a thumbnail beside it. So equal packs are kept
 * once, and shards can share a folder. */
#ifndef GH_GOLDEN_REPORT_FOLDER_H
#define GH_GOLDEN_REPORT_FOLDER_H

#include "golden/report/pack.h"
#include "golden/report/results.h"

/* Sets the result's "pack" and "images". The pool may be NULL. */
bool gh_report_add_pack(const char *folder, const gh_pack_contents *contents, gh_pool *pool, json_t **result,
                        gh_error *err);

/* Copies a pack from another report. *found says whether it was there. */
bool gh_report_copy_pack(const char *folder, const char *from, const char *id, bool *found, gh_error *err);

/* A capture that waits for approval would otherwise be only in a temporary folder, so the report keeps a copy for
 * "approve --from". `name` must be a golden's name. The first two are NULL when out of memory. */
const char *gh_report_captures_folder(gh_arena *arena, const char *folder);
const char *gh_report_capture_path(gh_arena *arena, const char *folder, const char *name);
bool gh_is_captures_folder(const char *path);
bool gh_report_keep_capture(const char *folder, const char *name, const char *path, gh_error *err);

/* The keys of a result's "images", and then NULL. */
extern const char *const gh_report_image_names[5];

/* Makes a pack for a result from a 0.1.0 report, which has a PNG file for each of its "images". */
bool gh_report_pack_loose_images(const char *folder, const char *from, gh_pool *pool, json_t **result, bool *found,
                                 gh_error *err);

/* NULL when out of memory. */
const char *gh_report_results_path(gh_arena *arena, const char *folder, gh_shard shard);

bool gh_report_write(const char *folder, const gh_results *results, gh_error *err);

/* Whether a file's name is one that gh_report_write gives to results, and if so whether to a shard's. */
bool gh_is_results_file(const char *name, bool of_shard);

#endif
