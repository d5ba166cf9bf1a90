/* An engine's approved pictures of one shot, and holding a new capture to them.
 *
 * A device that has a picture of its own is held to that within rounding. Any other is held to all the pictures that
 * are not outdated, with the "gpu" tolerance. */
#ifndef GH_GOLDEN_GOLDENS_H
#define GH_GOLDEN_GOLDENS_H

#include "golden/run/survey.h"

typedef enum {
    GH_GOLDENS_READY,
    GH_GOLDENS_NONE,    /* the shot has no picture yet */
    GH_GOLDENS_LOST,    /* the manifest lists one that is not there */
    GH_GOLDENS_CHANGED, /* or one that no longer has its pixels */
} gh_goldens_state;

typedef struct {
    gh_arena arena;
    const char *device;   /* that drew the capture, or "" */
    const char *producer; /* for its entry; NULL when out of memory */
    const gh_entry *own;  /* that device's picture, which may be outdated; or NULL */
    bool same_device;     /* the capture is held to that picture alone */
    gh_goldens_state state;
    const char *path;           /* of the first image; or where the picture that is amiss belongs */
    GH_LIST(gh_image *) images; /* the one nearest to the capture first; any others have the capture's size */
} gh_goldens;

/* Decides which pictures apply to the shot's image. Close the goldens after this. */
void gh_goldens_choose(gh_goldens *out, const gh_run *run, const gh_surveyed_shot *shot);
void gh_goldens_close(gh_goldens *goldens);

/* Reads them. It fails only on a file that is no image. */
bool gh_goldens_load(gh_goldens *goldens, const gh_run *run, const gh_store *store, const gh_surveyed_shot *shot,
                     gh_error *err);

/* In place of that, for one image that is in no set. */
bool gh_goldens_load_file(gh_goldens *goldens, const gh_run *run, const gh_surveyed_shot *shot, const char *path,
                          gh_error *err);

/* The result for the shot's image, not yet recorded. With NULL for the goldens, the oracle alone gives it. With NULL
 * for the path of the difference picture, only its verdict is wanted. */
json_t *gh_hold_capture(gh_run *run, const gh_surveyed_shot *shot, const gh_goldens *goldens, const char *picture_path,
                        gh_error *err);

/* Says in the result which device's picture the capture was held to. */
void gh_tell_device(const gh_goldens *goldens, json_t **result);

json_t *gh_changed_golden_failure(const char *name, const char *path);

#endif
