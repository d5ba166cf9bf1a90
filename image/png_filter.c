#include "image/png_filter.h"

#include "base/byte_vector.h"

enum { FILTER_NONE, FILTER_SUB, FILTER_UP, FILTER_AVERAGE, FILTER_PAETH };

/* Paeth's choice, without leaving 8 bits: the neighbour that is at least twice as far from the corner as the other
 * is, or else the corner. A corner that is not between them is at no distance from the nearer. */
static inline vb paeth(vb left, vb up, vb corner)
{
    vb spread = vb_excess(left, up), low = left - spread, high = up + spread;
    vb to_low = vb_excess(corner, low), to_high = vb_excess(high, corner);
    vb takes_low = (vb)(vb_excess(to_high, vb_excess(to_low, to_high)) == 0);
    vb takes_high = (vb)(vb_excess(to_low, vb_excess(to_high, to_low)) == 0);
    return corner - (takes_low & (corner - low)) + (takes_high & (high - corner));
}

/* A row as the file orders its samples. It has a margin on each side, of which the left one stays zero. */
static size_t packed_row_room(const gh_image *image)
{
    return sizeof(vb) + gh_image_pixel_size(image) * (size_t)image->width + sizeof(vb);
}

size_t gh_png_filter_room(const gh_image *image)
{
    return 2 * packed_row_room(image);
}

static void pack_row(const gh_image *image, size_t channels, int y, uint8_t *to)
{
    size_t width = (size_t)image->width;
    if (y < 0) {
        memset(to, 0, gh_image_pixel_size(image) * width);
    } else if (image->format == GH_PIXELS_8) {
        const uint8_t *from = gh_image_at(image, 0, y);
#pragma GCC unroll 4
        for (size_t x = 0; x < width; x++)
            memcpy(to + channels * x, from + 4 * x, 4);
    } else {
        const uint16_t *from = gh_image_at(image, 0, y);
        for (size_t x = 0; x < width; x++) {
            for (size_t c = 0; c < channels; c++) {
                *to++ = (uint8_t)(from[4 * x + c] >> 8);
                *to++ = (uint8_t)from[4 * x + c];
            }
        }
    }
}

void gh_png_filter(const gh_image *image, size_t channels, int top, int count, uint8_t *room, uint8_t *to)
{
    size_t pixel = channels << image->format, size = gh_png_row_size(image, channels) - 1;
    uint8_t *packed[2] = {room + sizeof(vb), room + packed_row_room(image) + sizeof(vb)};
    pack_row(image, channels, top - 1, packed[1]);
    for (int i = 0; i < count; i++, to += size) {
        uint8_t *row = packed[i % 2], *above = packed[1 - i % 2];
        pack_row(image, channels, top + i, row);
        *to++ = FILTER_PAETH;
        for (size_t at = 0; at < size; at += sizeof(vb))
            vb_store(to + at, vb_load(row + at) -
                                  paeth(vb_load(row + at - pixel), vb_load(above + at), vb_load(above + at - pixel)));
    }
}

/* A pixel waits for the one on its left, so a row cannot be undone a vector at a time. Four rows can, with a lane for
 * each, if each lags one pixel behind the row above. */
enum { WAVE = 4 };

typedef struct {
    const uint8_t *from[WAVE], *above; /* `above` is NULL at the top of the image */
    uint8_t *to[WAVE];
    size_t rows, width, channels;
    /* Paeth's predictor gives the simpler ones when it is shown only zeros for the neighbours that they ignore. */
    vb sees_left, sees_up, sees_corner, averages;
    vb opaque;
    vb left, corner;
} wave;

/* Does pixel x - i of row i. Near the edges, some lanes have no pixel. */
static inline __attribute__((always_inline)) void advance(wave *self, size_t x, bool near_edge, bool any_average)
{
    bool has[WAVE];
    uint32_t stored[WAVE];
#pragma GCC unroll 4
    for (size_t i = 0; i < WAVE; i++) {
        has[i] = !near_edge || (i < self->rows && x - i < self->width);
        stored[i] = has[i] ? vb_pixel_at(self->from[i] + self->channels * (x - i)) : 0;
    }
    uint32_t above = has[0] && self->above ? vb_pixel_at(self->above + 4 * x) : 0;
    vb left = self->left;
    vb up = (vb)(__builtin_shufflevector((vb_pixels)left, (vb_pixels){0}, 4, 0, 1, 2) | (vb_pixels){above});
    vb predicted = paeth(left & self->sees_left, up & self->sees_up, self->corner & self->sees_corner);
    if (any_average)
        predicted |= self->averages & ((left & up) + ((left ^ up) >> 1));
    self->corner = up;
    self->left = (vb)(vb_pixels){stored[0], stored[1], stored[2], stored[3]} + predicted;
    vb_pixels pixels = (vb_pixels)(self->left | self->opaque);
#pragma GCC unroll 4
    for (size_t i = 0; i < WAVE; i++)
        if (has[i])
            memcpy(self->to[i] + 4 * (x - i), &(uint32_t){pixels[i]}, 4);
}

static void sweep(wave self)
{
    size_t x = 0, middle_end = self.rows == WAVE ? self.width : 0;
    for (; x < WAVE - 1; x++)
        advance(&self, x, true, true);
    if (!vb_bits(self.averages))
        for (; x < middle_end; x++)
            advance(&self, x, false, false);
    for (; x < middle_end; x++)
        advance(&self, x, false, true);
    for (; x < self.width + WAVE - 1; x++)
        advance(&self, x, true, true);
}

uint8_t *gh_png_rows_within(const gh_image *image, size_t channels)
{
    size_t end = 4 * gh_image_pixel_count(image) + gh_image_spare_bytes(image) - GH_PNG_FILTER_SLACK;
    return (uint8_t *)image->pixels + end - gh_png_row_size(image, channels) * (size_t)image->height;
}

bool gh_png_unfilter(gh_image *image, size_t channels)
{
    const uint8_t *row = gh_png_rows_within(image, channels);
    for (int y = 0; y < image->height;) {
        wave next = {.above = y ? gh_image_at(image, 0, y - 1) : NULL,
                     .width = (size_t)image->width,
                     .channels = channels,
                     .opaque = channels == 3 ? VB_ALPHAS : (vb){0}};
        vb_pixels filters = {0};
        for (; next.rows < WAVE && y < image->height; next.rows++, y++, row += gh_png_row_size(image, channels)) {
            if (*row > FILTER_PAETH)
                return false;
            filters[next.rows] = *row;
            next.from[next.rows] = row + 1;
            next.to[next.rows] = gh_image_at(image, 0, y);
        }
        next.sees_corner = (vb)(filters == FILTER_PAETH);
        next.sees_left = (vb)(filters == FILTER_SUB) | next.sees_corner;
        next.sees_up = (vb)(filters == FILTER_UP) | next.sees_corner;
        next.averages = (vb)(filters == FILTER_AVERAGE);
        sweep(next);
    }
    return true;
}
