/* What the steps of a comparison share. They work on bands of rows, side by side; a band is a row of square cells. */
#ifndef GH_GOLDEN_BANDS_H
#define GH_GOLDEN_BANDS_H

#include "base/byte_vector.h"
#include "base/maths.h"
#include "golden/compare/compare.h"

enum { GH_CELL = 8 };

typedef struct {
    int difference, x, y;
} gh_worst_pixel;

typedef struct {
    int top, bottom; /* the last is exclusive */
    uint64_t sum;
    bool color_differs;
    gh_worst_pixel worst, worst_failing;
    size_t marked[GH_MARKS], invisible;
    uint64_t *failing; /* for each cell, bit 8 y + x is set where its pixel fails */
} gh_band;

typedef struct {
    gh_comparison *comparison;
    gh_pool *pool; /* may be NULL */
    gh_band *items;
    size_t count, cells_across;
} gh_bands;

/* Bit i is set where pixel x + i of a row has the mark, for up to 16 pixels. */
static inline unsigned gh_marked_bits(const gh_comparison *comparison, int x, int y, gh_mark mark)
{
    const uint8_t *marks = comparison->marks + gh_comparison_index(comparison, x, y);
    int count = comparison->width - x;
    if (count >= 16)
        return vb_bits((vb)(vb_load(marks) == (uint8_t)mark));
    unsigned bits = 0;
    for (int i = 0; i < count; i++)
        bits |= (unsigned)(marks[i] == mark) << i;
    return bits;
}

/* gh_map_failures fills a band's `failing`. gh_find_regions clusters those of all bands, and clears them. */
void gh_map_failures(const gh_comparison *comparison, gh_band *band);
void gh_find_regions(const gh_bands *bands);

#endif
