/* What a binned frame has at the centre of one pixel. */
#ifndef GH_VERIFY_PICK_H
#define GH_VERIFY_PICK_H

#include "ref/shade/binned_frame.h"

/* Over the triangles of the pixel's tile. */
gh_bin_cursor gh_cursor_at(const gh_binned_frame *binned, int x, int y);

/* Or comes within `reach` pixels of it. */
bool gh_covers(const gh_triangle *t, int x, int y, double reach);
double gh_depth_of(const gh_triangle *t, int x, int y);

/* Of the nearest opaque face: 1 / its view depth, or 0 for none. */
double gh_depth_at(const gh_binned_frame *binned, int x, int y);

#endif
