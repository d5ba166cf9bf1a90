/* Rain or snow that an engine draws although the frame has none, so that only its look is known. */
#ifndef GH_VERIFY_OWN_RAIN_H
#define GH_VERIFY_OWN_RAIN_H

#include "base/arena.h"
#include "image/image.h"

typedef struct {
    bool found;   /* the image has narrow pieces over much of it */
    bool streaks; /* and they are upright, as rain is and noise is not */
} gh_own_rain;

/* Returns `mask`, which may be NULL, or if it finds such pieces a copy with them added. The images may be a part of a
 * picture. A lack of memory shows in the arena. */
const uint8_t *gh_mask_own_rain(gh_own_rain *out, const gh_image *reference, const gh_image *actual, int picture_height,
                                const uint8_t *mask, gh_arena *arena);

#endif
