#include "golden/compare/hypothesis.h"

#include "base/hash.h"
#include "base/maths.h"

#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

/* A hypothesis explains the image when it leaves at most this share of the error. */
#define LEFT_OVER 0.15

static gh_pixel premultiplied(gh_pixel p)
{
    for (int c = 0; c < 3; c++)
        p.c[c] = (p.c[c] * p.c[3] + 127) / 255;
    return p;
}

static gh_pixel predict(const gh_comparison *self, const gh_image_hypothesis *h, size_t from)
{
    const uint8_t *stored = self->expected + 4 * from;
    gh_pixel p = {{stored[0], stored[1], stored[2], stored[3]}};
    for (int c = 0; c < 4 && h->channels; c++)
        p.c[c] = stored[h->channels[c] == 'R' ? 0 : h->channels[c] == 'G' ? 1 : h->channels[c] == 'B' ? 2 : 3];
    for (int c = 0; c < 3 && h->curves; c++)
        p.c[c] = h->curves[256 * c + p.c[c]];
    if (h->alpha_form == GH_ALPHA_ACTUAL_PREMULTIPLIED)
        p = premultiplied(p);
    return p.c[3] ? p : (gh_pixel){{0}};
}

static int distance(gh_pixel a, gh_pixel b)
{
    return gh_max_int(gh_max_int(abs(a.c[0] - b.c[0]), abs(a.c[1] - b.c[1])),
                      gh_max_int(abs(a.c[2] - b.c[2]), abs(a.c[3] - b.c[3])));
}

static int error_at(const gh_comparison *self, const gh_image_hypothesis *h, int x, int y)
{
    size_t index = gh_comparison_index(self, x, y);
    gh_pixel actual = gh_pixel_at(self->actual, index);
    if (h->alpha_form == GH_ALPHA_EXPECTED_PREMULTIPLIED)
        actual = premultiplied(actual);
    int from_x = (h->flip_x ? self->width - 1 - x : x) - h->dx, from_y = (h->flip_y ? self->height - 1 - y : y) - h->dy;
    if (from_x < 0 || from_y < 0 || from_x >= self->width || from_y >= self->height)
        return -1; /* a shift brings in pixels that could be anything */
    size_t from = gh_comparison_index(self, from_x, from_y);
    if (self->marks[index] == GH_MARK_MASKED || self->marks[from] == GH_MARK_MASKED)
        return -1;
    return distance(predict(self, h, from), actual);
}

static size_t count_of_kind(const uint8_t *difference, size_t count, int which)
{
    uint8_t equal = 0;
    for (size_t i = 0; i < count; i++)
        equal = (uint8_t)(equal + (difference[i] == 0));
    return which == GH_SAMPLE_EQUAL ? equal : count - equal;
}

/* One pixel at random from each of a number of equal runs of its kind, and in random order. */
static void take_samples(gh_trial *trial, int which, size_t population)
{
    enum { SPAN = 128 };
    const gh_comparison *self = trial->comparison;
    gh_spot *spots = trial->samples[which].spots;
    size_t size = gh_comparison_size(self), stride = population / GH_MOST_SPOTS + 1, wanted = 0, passed = 0, count = 0;
    for (size_t start = 0; start < size && wanted < population; start += SPAN) {
        size_t at = passed;
        passed += count_of_kind(self->difference + start, size - start < SPAN ? size - start : SPAN, which);
        for (size_t i = start; wanted < passed && count < GH_MOST_SPOTS; i++) {
            if ((self->difference[i] == 0) != which || at++ != wanted)
                continue;
            size_t slot = gh_hash_with(1, (uint32_t)count) % (count + 1);
            spots[count++] = spots[slot];
            spots[slot] = (gh_spot){(int)(i % (size_t)self->width), (int)(i / (size_t)self->width)};
            wanted = count * stride + gh_hash((uint32_t)count) % stride;
        }
    }
    trial->samples[which].count = count;
    trial->samples[which].weight = count ? (double)population / (double)count : 0;
}

/* Most hypotheses are no better than none, and a few pixels show that. */
static bool is_hopeless(const gh_trial *trial, const gh_image_hypothesis *h)
{
    enum { GLANCE = 24 };
    const gh_comparison *self = trial->comparison;
    int with = 0, without = 0;
    for (size_t i = 0; i < GLANCE && i < trial->samples[GH_SAMPLE_DIFFERING].count; i++) {
        gh_spot spot = trial->samples[GH_SAMPLE_DIFFERING].spots[i];
        with += gh_max_int(error_at(self, h, spot.x, spot.y), 0);
        without += self->difference[gh_comparison_index(self, spot.x, spot.y)];
    }
    return 3 * with > 2 * without;
}

/* The error that a hypothesis leaves, summed until it passes the limit. It is infinite if the hypothesis cannot predict
 * most of the differing pixels. */
static double estimate(const gh_trial *trial, const gh_image_hypothesis *h, double limit)
{
    double total = 0;
    size_t out_of_reach = 0;
    for (int which = 0; which < 2; which++) {
        for (size_t i = 0; i < trial->samples[which].count && total <= limit; i++) {
            int error =
                error_at(trial->comparison, h, trial->samples[which].spots[i].x, trial->samples[which].spots[i].y);
            total += gh_max_int(error, 0) * trial->samples[which].weight;
            out_of_reach += error < 0 && which == GH_SAMPLE_DIFFERING;
        }
    }
    return 2 * out_of_reach > trial->samples[GH_SAMPLE_DIFFERING].count ? INFINITY : total;
}

void gh_trial_begin(gh_trial *trial, const gh_comparison *comparison)
{
    *trial = (gh_trial){.comparison = comparison};
    take_samples(trial, GH_SAMPLE_DIFFERING, comparison->differing);
    take_samples(trial, GH_SAMPLE_EQUAL, gh_comparison_size(comparison) - comparison->differing);
    trial->unexplained = estimate(trial, &trial->best, INFINITY);
}

void gh_trial_try(gh_trial *trial, gh_image_hypothesis hypothesis, const char *kind, const char *format, ...)
{
    double limit = trial->cause.kind ? 0.7 * trial->best_error : LEFT_OVER * trial->unexplained;
    double error = limit > 0 && !is_hopeless(trial, &hypothesis) ? estimate(trial, &hypothesis, limit) : INFINITY;
    if (error >= limit)
        return;
    trial->best_error = error;
    trial->best = hypothesis;
    if (hypothesis.curves)
        trial->best.curves = memcpy(trial->best_curves, hypothesis.curves, sizeof trial->best_curves);
    trial->cause.kind = kind;
    va_list values;
    va_start(values, format);
    vsnprintf(trial->cause.detail, sizeof trial->cause.detail, format, values);
    va_end(values);
}

bool gh_trial_confirm(const gh_trial *trial)
{
    const gh_comparison *self = trial->comparison;
    if (!trial->cause.kind)
        return false;
    /* Where much differs, the sample has seen enough and a share of the rows will do. */
    int step = self->differing > 100000 ? 7 : 1;
    double total = 0, limit = 1.5 * LEFT_OVER * trial->unexplained / step;
    for (int y = step / 2; y < self->height && total <= limit; y += step)
        for (int x = 0; x < self->width; x++)
            total += gh_max_int(error_at(self, &trial->best, x, y), 0);
    return total <= limit;
}
