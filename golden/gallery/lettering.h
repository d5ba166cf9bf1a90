/* Labels in capitals, from a small font of pen strokes, so that a picture needs no font of the system's. */
#ifndef GH_GOLDEN_LETTERING_H
#define GH_GOLDEN_LETTERING_H

#include "image/image.h"

typedef struct {
    double height; /* of a capital, in pixels */
    uint8_t color[3];
} gh_pen;

/* The text is UTF-8. Latin letters lose their accents, and other scripts are shown as boxes. */
double gh_lettering_width(const char *text, double height);

/* Into an 8-bit image, from the text's top left corner. What falls outside is cut off. */
void gh_letter(gh_image *image, double x, double y, const char *text, gh_pen pen);

#endif
