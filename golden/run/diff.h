/* How diff compares each kind of file. These return the result, not yet recorded, or NULL. */
#ifndef GH_GOLDEN_DIFF_H
#define GH_GOLDEN_DIFF_H

#include "golden/run/run.h"

/* 8- and 16-bit images, of which one may be missing. */
json_t *gh_diff_images(gh_run *run, const gh_pair *pair, gh_error *err);

/* Floating-point images, of which one may be missing. */
json_t *gh_diff_hdr(gh_run *run, const gh_pair *pair, gh_error *err);

/* The pair holds the default images of two files, of which at least one is animated. */
json_t *gh_diff_animations(gh_run *run, const gh_pair *pair, gh_error *err);

#endif
