#include "golden/report/plane_coder.h"

#include "base/maths.h"

#include <stdlib.h>

/* Each row says how its samples are predicted. */
typedef enum { FROM_NEIGHBOURS, FROM_BASE, FROM_BOTH, PREDICTORS } predictor;

/* A context is the classes of three residuals. It has a node for each bit of a byte's Elias gamma code. */
enum { CLASSES = 9, CONTEXTS = CLASSES * CLASSES * CLASSES, LENGTH_NODES = 8, NODES = LENGTH_NODES + 512 };

/* A node has the chance of a 0 in its upper 16 bits, and below that how many bits it has seen, up to this many. */
enum { MOST_SEEN = 127, EVEN_CHANCE = 1 << 15 };

/* The range stays below 2^31, so that JavaScript can decode in integers. */
enum { LEAST_RANGE = 1 << 23 };

typedef struct {
    gh_buffer *out;
    uint64_t low;
    uint32_t range;
} encoder;

static void put_byte(encoder *self)
{
    uint8_t *bytes = (uint8_t *)self->out->bytes.items;
    bool carry = self->low >> 32;
    for (size_t i = self->out->bytes.count; carry && i > 0; i--)
        carry = ++bytes[i - 1] == 0;
    gh_buffer_add(self->out, &(uint8_t){(uint8_t)(self->low >> 24)}, 1);
    self->low = (self->low & 0xffffff) << 8;
}

static inline void put_bit(encoder *self, uint32_t *node, bool bit)
{
    uint32_t chance = *node >> 16, seen = *node & MOST_SEEN, bound = (self->range >> 15) * (chance >> 1 | 1);
    /* A node learns quickly at first, and then settles. */
    int shift = 32 - __builtin_clz(seen | 1);
    self->low += bit ? bound : 0;
    self->range = bit ? self->range - bound : bound;
    chance = bit ? chance - (chance >> shift) : chance + ((0xffff - chance) >> shift);
    *node = chance << 16 | (seen + (seen < MOST_SEEN));
    for (; self->range < LEAST_RANGE; self->range <<= 8)
        put_byte(self);
}

/* Residuals are numbered from 1 in the order 0, -1, 1, -2 and so on. */
static inline void put_residual(encoder *self, uint32_t *nodes, uint8_t residual)
{
    uint32_t number = residual < 128 ? 2u * residual + 1 : 2u * (256u - residual);
    int length = 31 - __builtin_clz(number);
    for (int i = 0; i <= length && i < LENGTH_NODES; i++)
        put_bit(self, &nodes[i], i < length);
    for (int i = length; i > 0; i--)
        put_bit(self, &nodes[LENGTH_NODES + (1u << length) + (number >> i)], number >> (i - 1) & 1);
}

static uint8_t class_of(int residual)
{
    int size = residual < 128 ? residual : 256 - residual, rank = size > 7 ? 4 : gh_min_int(size, 3);
    return (uint8_t)(residual < 128 ? 4 + rank : 4 - rank);
}

/* The gradient from the left and from above, kept between those two, as in LOCO-I. */
static inline int from_neighbours(const uint8_t *plane, size_t width, size_t x, size_t y)
{
    const uint8_t *at = plane + y * width + x;
    if (!x || !y)
        return x ? at[-1] : y ? *(at - width) : 0;
    int left = at[-1], up = *(at - width), corner = *(at - width - 1);
    return gh_min_int(gh_max_int(left + up - corner, gh_min_int(left, up)), gh_max_int(left, up));
}

/* Returns a rough cost. */
static size_t predict_row(const gh_plane *plane, predictor kind, size_t y, uint8_t *residuals)
{
    size_t cost = 0, width = plane->width;
    for (size_t x = 0, i = y * width; x < width; x++, i++) {
        int prediction = kind == FROM_BASE ? 0 : from_neighbours(plane->samples, width, x, y);
        if (kind != FROM_NEIGHBOURS)
            prediction += plane->base[i];
        if (kind == FROM_BOTH)
            prediction -= from_neighbours(plane->base, width, x, y);
        residuals[x] = (uint8_t)(plane->samples[i] - prediction);
        cost += (size_t)gh_min_int(abs((int8_t)residuals[x]), 8);
    }
    return cost;
}

/* `rows` has room for each predictor's residuals. */
static predictor best_predictor(const gh_plane *plane, size_t y, uint8_t *rows)
{
    predictor best = FROM_NEIGHBOURS;
    size_t least = predict_row(plane, best, y, rows);
    for (predictor kind = FROM_BASE; plane->base && least && kind < PREDICTORS; kind++) {
        size_t cost = predict_row(plane, kind, y, rows + kind * plane->width);
        if (cost < least) {
            best = kind;
            least = cost;
        }
    }
    return best;
}

static void put_rows(encoder *self, const gh_plane *plane, uint32_t *nodes, uint8_t *rows)
{
    uint8_t classes[256];
    for (int i = 0; i < 256; i++)
        classes[i] = class_of(i);
    for (size_t y = 0, width = plane->width; y < plane->height; y++) {
        predictor kind = best_predictor(plane, y, rows);
        put_residual(self, nodes + (size_t)CONTEXTS * NODES, (uint8_t)kind);
        uint8_t *at = plane->residuals + y * width, left = 0;
        for (size_t x = 0; x < width; x++, at++) {
            size_t context =
                ((size_t)classes[left] * CLASSES + classes[y ? *(at - width) : 0]) * CLASSES + classes[*at];
            *at = left = rows[kind * width + x];
            put_residual(self, nodes + context * NODES, left);
        }
    }
}

void gh_encode_plane(const gh_plane *plane, gh_buffer *out)
{
    gh_arena scratch = {0};
    /* The last context is for the rows' predictors. */
    size_t count = (size_t)(CONTEXTS + 1) * NODES;
    uint32_t *nodes = GH_NEW(&scratch, uint32_t, count);
    uint8_t *rows = GH_NEW(&scratch, uint8_t, PREDICTORS * plane->width);
    if (nodes && rows) {
        for (size_t i = 0; i < count; i++)
            nodes[i] = (uint32_t)EVEN_CHANCE << 16 | 2;
        encoder self = {.out = out, .range = INT32_MAX};
        put_rows(&self, plane, nodes, rows);
        for (int i = 0; i < 4; i++)
            put_byte(&self);
    }
    gh_scratch_free(&scratch, out->arena);
}
