/* Labels in stb_easy_font, so that a picture needs no font of the system's. */
#ifndef GH_GOLDEN_LETTERING_H
#define GH_GOLDEN_LETTERING_H

#include "image/image.h"

/* In the font's own pixels. */
enum { GH_CAPITAL_HEIGHT = 7 };

typedef struct {
    int scale; /* the side of one of the font's pixels, unless the text must shrink to fit */
    uint8_t color[3];
} gh_pen;

/* Writes UTF-8 into an 8-bit image, from the left end of the baseline, and returns its width. The text shrinks until it
 * is no wider than `room`, and is cut off if that is not enough. Latin letters lose their accents, and other scripts
 * are shown as question marks. */
int gh_letter(gh_image *image, int x, int baseline, int room, const char *text, gh_pen pen);

#endif
