/* A pack: all that a report stores of one result's images, without loss.
 *
 * A page opened from disk may show an image file but not read its pixels, and may load no other file than a script. So
 * a pack is a script, and page/pack.js unpacks it. It holds named layers, each of which is a few planes of bytes. */
#ifndef GH_GOLDEN_REPORT_PACK_H
#define GH_GOLDEN_REPORT_PACK_H

#include "base/json_write.h"
#include "golden/compare/flip.h"

/* Any may be NULL, but there must be an expected or an actual image. */
typedef struct {
    const gh_image *expected, *actual;
    const gh_comparison *comparison; /* for its marks, and its ranges if it has them */
    const gh_flip_errors *flip;      /* needs the comparison */
    /* The finished pictures that a 0.1.0 report has in place of those two. */
    const gh_image *difference_picture, *flip_picture;
} gh_pack_contents;

/* Appends the script, and returns the hashes of the images by their names. NULL when out of memory. */
json_t *gh_write_pack(const gh_pack_contents *contents, gh_pool *pool, gh_buffer *out);

#endif
