/* Mistakes in reading pixels back from a GPU: the order of the rows or of the channels, and the pitch of a row.
 *
 * They are found by where the picture's edges lie and which way they run. So they are found even when something else is
 * wrong with the picture too. */
#ifndef GH_GOLDEN_READBACK_H
#define GH_GOLDEN_READBACK_H

#include "golden/compare/compare.h"

/* Zero changes nothing. */
typedef struct {
    bool flip_x, flip_y;
    int pixel_bytes;               /* 3 or 4; or 0 if the pitch is right */
    int written_pitch, read_pitch; /* in bytes */
    bool from_bottom;              /* the rows were turned the right way up after they were misread */
    int order;                     /* of the colour channels, as an index into a table; 0 is RGB */
} gh_readback;

enum { GH_MOST_READBACK_CAUSES = 2 };

/* Returns how many causes it has written: one for the rows, one for the channels, both or none. */
size_t gh_find_readback(const gh_comparison *comparison, gh_readback *out, gh_cause causes[GH_MOST_READBACK_CAUSES]);

/* The actual image as it should have been read. Pixels that were never read are taken from the expected one. */
gh_image *gh_undo_readback(const gh_comparison *comparison, const gh_readback *readback, gh_error *err);

#endif
