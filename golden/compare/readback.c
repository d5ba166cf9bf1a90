#include "golden/compare/readback.h"

#include "base/hash.h"
#include "base/maths.h"

#include <stdio.h>
#include <stdlib.h>

/* Each probe is two pixels that lie this far apart, across or down. */
enum { PROBES = 2048, PROBE_SPAN = 3 };

/* Direct3D 12 and WebGPU align rows to 256 bytes. The larger steps stand for a texture whose width is a power of two.
 */
enum { LARGEST_ALIGNMENT = 16384 };

/* Another reading is right if it leaves a third as much of the edges unexplained. The order of the rows is also right
 * if its correlation is three times as high, since other faults may spoil many edges. Chance alone gives about 0.04. */
#define LEAST_IMPROVEMENT 3
#define LEAST_CORRELATION 0.3

/* The channel of the actual image that holds red, green and blue. */
static const struct {
    const char *name;
    int source[3];
} orders[] = {{"RGB", {0, 1, 2}}, {"BGR", {2, 1, 0}}, {"GRB", {1, 0, 2}},
              {"RBG", {0, 2, 1}}, {"GBR", {2, 0, 1}}, {"BRG", {1, 2, 0}}};

/* The value that belongs at a place, or -1 if that was never read. */
static int restored(const gh_comparison *c, const gh_readback *how, int x, int y, int channel)
{
    x = how->flip_x ? c->width - 1 - x : x;
    y = how->flip_y != how->from_bottom ? c->height - 1 - y : y;
    channel = orders[how->order].source[channel];
    if (how->pixel_bytes) {
        int64_t offset = (int64_t)y * how->written_pitch + (int64_t)x * how->pixel_bytes + channel;
        if (offset / how->read_pitch >= c->height || offset % how->read_pitch / how->pixel_bytes >= c->width)
            return -1;
        y = (int)(offset / how->read_pitch);
        x = (int)(offset % how->read_pitch / how->pixel_bytes);
        channel = (int)(offset % how->read_pitch % how->pixel_bytes);
    }
    size_t index = gh_comparison_index(c, x, how->from_bottom ? c->height - 1 - y : y);
    return channel == 3 ? -1 : c->actual[4 * index + (size_t)channel];
}

/* The square root keeps a few bright edges from deciding alone, and a wrong gamma from mattering. */
static double compressed(double step)
{
    return copysign(sqrt(fabs(step)), step);
}

typedef enum { OF_BRIGHTNESS, OF_HUE } edge_kind;

/* How well the steps between nearby pixels agree in the two images, from -1 to 1. */
static double correlation(const gh_comparison *c, const gh_readback *how, edge_kind kind)
{
    double products = 0, expected_squares = 0, actual_squares = 0;
    int read = 0;
    for (uint32_t i = 0; i < PROBES; i++) {
        int x = (int)(gh_hash_with(1, i) % (uint32_t)(c->width - PROBE_SPAN));
        int y = (int)(gh_hash_with(2, i) % (uint32_t)(c->height - PROBE_SPAN));
        int far_x = i % 2 ? x + PROBE_SPAN : x, far_y = i % 2 ? y : y + PROBE_SPAN;
        const uint8_t *first = c->expected + 4 * gh_comparison_index(c, x, y);
        const uint8_t *second = c->expected + 4 * gh_comparison_index(c, far_x, far_y);
        double expected[3], actual[3], expected_mean = 0, actual_mean = 0;
        bool known = true;
        for (int k = 0; k < 3; k++) {
            int from = restored(c, how, x, y, k), to = restored(c, how, far_x, far_y, k);
            known &= from >= 0 && to >= 0;
            expected[k] = second[k] - first[k];
            actual[k] = to - from;
            expected_mean += expected[k] / 3;
            actual_mean += actual[k] / 3;
        }
        read += known;
        for (int k = 0; known && k < (kind == OF_HUE ? 3 : 1); k++) {
            double a = kind == OF_HUE ? expected[k] - expected_mean : compressed(expected_mean);
            double b = kind == OF_HUE ? actual[k] - actual_mean : compressed(actual_mean);
            products += a * b;
            expected_squares += a * a;
            actual_squares += b * b;
        }
    }
    return 3 * read < PROBES ? 0 : products / sqrt(gh_max(expected_squares * actual_squares, 1));
}

/* How many probes have the colour that is expected. */
static int matches(const gh_comparison *c, const gh_readback *how)
{
    int count = 0;
    for (uint32_t i = 0; i < PROBES; i++) {
        int x = (int)(gh_hash_with(1, i) % (uint32_t)c->width), y = (int)(gh_hash_with(2, i) % (uint32_t)c->height);
        const uint8_t *expected = c->expected + 4 * gh_comparison_index(c, x, y);
        bool same = true;
        for (int k = 0; k < 3; k++)
            same &= abs(restored(c, how, x, y, k) - expected[k]) <= 2;
        count += same;
    }
    return count;
}

typedef struct {
    const gh_comparison *comparison;
    edge_kind kind;
    gh_readback best;
    double least; /* the correlation that another reading must beat */
    int fewest_matches;
} search;

static search search_from(const gh_comparison *comparison, gh_readback start, edge_kind kind)
{
    double as_it_is = correlation(comparison, &start, kind), least = 1 - (1 - as_it_is) / LEAST_IMPROVEMENT;
    if (kind == OF_BRIGHTNESS)
        least = gh_min(least, LEAST_IMPROVEMENT * as_it_is);
    /* A picture that is nearly symmetric, or nearly grey, cannot tell. */
    least = as_it_is > 0.9 ? INFINITY : gh_max(least, kind == OF_HUE ? 2 * LEAST_CORRELATION : LEAST_CORRELATION);
    /* Where most of the picture is right already, a few strong edges may fit by chance. The reading must then mend
     * pixels too. */
    int right = matches(comparison, &start), fewest = 2 * right > PROBES ? right + (PROBES - right + 3) / 4 : 0;
    /* A wrong sky can have the hues of swapped channels, but swapping them back then spoils the land. */
    if (kind == OF_HUE)
        fewest = gh_max_int(fewest, right - PROBES / 20);
    return (search){.comparison = comparison, .kind = kind, .best = start, .least = least, .fewest_matches = fewest};
}

static void consider(search *self, gh_readback how)
{
    double found = self->least < 1 ? correlation(self->comparison, &how, self->kind) : 0;
    if (found > self->least && matches(self->comparison, &how) >= self->fewest_matches) {
        self->least = found;
        self->best = how;
    }
}

/* Padded rows may be read as if they were packed, or the reverse; and OpenGL's rows start at the bottom. */
static void consider_pitch(search *self, int pixel_bytes, int padded)
{
    int packed = self->comparison->width * pixel_bytes;
    for (int way = 0; way < 6 && padded != packed; way++)
        consider(self, (gh_readback){.pixel_bytes = pixel_bytes,
                                     .written_pitch = way % 2 ? packed : padded,
                                     .read_pitch = way % 2 ? padded : packed,
                                     .from_bottom = way / 2 == 1,
                                     .flip_y = way / 2 == 2});
}

static gh_readback find_rows(const gh_comparison *comparison)
{
    search self = search_from(comparison, (gh_readback){0}, OF_BRIGHTNESS);
    consider(&self, (gh_readback){.flip_y = true});
    consider(&self, (gh_readback){.flip_x = true});
    consider(&self, (gh_readback){.flip_x = true, .flip_y = true});
    for (int pixel_bytes = 4; pixel_bytes >= 3; pixel_bytes--) {
        int packed = comparison->width * pixel_bytes, last = packed + pixel_bytes;
        consider_pitch(&self, pixel_bytes, last);
        for (int alignment = 4; alignment <= LARGEST_ALIGNMENT; alignment *= 2) {
            int padded = (packed + alignment - 1) / alignment * alignment;
            if (padded != last)
                consider_pitch(&self, pixel_bytes, padded);
            last = padded;
        }
    }
    return self.best;
}

static gh_cause rows_in_words(gh_readback how)
{
    gh_cause cause = {.kind = how.pixel_bytes ? "pitch" : "flipped"};
    if (how.pixel_bytes)
        snprintf(cause.detail, sizeof cause.detail,
                 "it was read with the wrong row pitch: its rows are %d bytes apart, and were taken to be %d%s",
                 how.written_pitch, how.read_pitch, how.flip_y ? "; it is upside down too" : "");
    else
        snprintf(cause.detail, sizeof cause.detail, "it matches %s",
                 !how.flip_x   ? "upside down (flipped vertically)"
                 : !how.flip_y ? "mirrored (flipped left to right)"
                               : "rotated by 180 degrees (flipped both ways)");
    return cause;
}

static gh_cause order_in_words(int order)
{
    gh_cause cause = {"channels", "the red and blue channels are swapped (BGRA for RGBA)"};
    if (order != 1)
        snprintf(cause.detail, sizeof cause.detail, "the channels are swapped: %sA for RGBA", orders[order].name);
    return cause;
}

size_t gh_find_readback(const gh_comparison *comparison, gh_readback *out, gh_cause causes[GH_MOST_READBACK_CAUSES])
{
    *out = (gh_readback){0};
    if (comparison->width <= 2 * PROBE_SPAN || comparison->height <= 2 * PROBE_SPAN)
        return 0;
    size_t count = 0;
    *out = find_rows(comparison);
    if (out->flip_x || out->flip_y || out->pixel_bytes)
        causes[count++] = rows_in_words(*out);
    search self = search_from(comparison, *out, OF_HUE);
    for (gh_readback how = *out; ++how.order < (int)GH_COUNT(orders);)
        consider(&self, how);
    *out = self.best;
    if (out->order)
        causes[count++] = order_in_words(out->order);
    return count;
}

gh_image *gh_undo_readback(const gh_comparison *comparison, const gh_readback *readback, gh_error *err)
{
    gh_image *image = gh_image_allocate(comparison->width, comparison->height, GH_PIXELS_8, err);
    for (int y = 0; image && y < comparison->height; y++) {
        for (int x = 0; x < comparison->width; x++) {
            uint8_t *to = gh_image_at(image, x, y);
            const uint8_t *expected = comparison->expected + 4 * gh_comparison_index(comparison, x, y);
            for (int k = 0; k < 3; k++) {
                int value = restored(comparison, readback, x, y, k);
                to[k] = value < 0 ? expected[k] : (uint8_t)value;
            }
            to[3] = 255;
        }
    }
    return image;
}
