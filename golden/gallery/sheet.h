/* A contact sheet: an album's grid as one labelled picture. */
#ifndef GH_GOLDEN_SHEET_H
#define GH_GOLDEN_SHEET_H

#include "golden/gallery/gallery.h"

/* It has its labels, and no pictures yet. */
gh_image *gh_sheet_create(const gh_gallery *gallery, const gh_album *album, gh_error *err);

/* Shrinks the picture of the grid's plate of that index into its place. */
void gh_sheet_place(gh_image *sheet, const gh_gallery *gallery, size_t index, const gh_image *picture);

#endif
