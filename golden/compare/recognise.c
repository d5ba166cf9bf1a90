/* The usual accidents of capturing a picture, tried in turn. */
#include "golden/compare/hypothesis.h"

#include "base/maths.h"
#include "golden/compare/readback.h"

#include <stdio.h>
#include <stdlib.h>

enum { FARTHEST_OFFSET = 16 };

static void try_layouts(gh_trial *trial)
{
    static const char *const orders[] = {"GRBA", "RBGA", "GBRA", "BRGA", "ARGB", "ABGR", "GBAR"};
    gh_trial_try(trial, (gh_image_hypothesis){.flip_y = true}, "flipped",
                 "it matches upside down (flipped vertically)");
    gh_trial_try(trial, (gh_image_hypothesis){.flip_x = true}, "flipped",
                 "it matches mirrored (flipped left to right)");
    gh_trial_try(trial, (gh_image_hypothesis){.flip_x = true, .flip_y = true}, "flipped",
                 "it matches rotated by 180 degrees (flipped both ways)");
    gh_trial_try(trial, (gh_image_hypothesis){.channels = "BGRA"}, "channels",
                 "the red and blue channels are swapped (BGRA for RGBA)");
    for (size_t i = 0; i < GH_COUNT(orders); i++)
        gh_trial_try(trial, (gh_image_hypothesis){.channels = orders[i]}, "channels",
                     "the channels are swapped: %s for RGBA", orders[i]);
    gh_trial_try(trial, (gh_image_hypothesis){.flip_y = true, .channels = "BGRA"}, "flipped",
                 "it matches upside down, with the red and blue channels swapped");
    gh_trial_try(trial, (gh_image_hypothesis){.alpha_form = GH_ALPHA_ACTUAL_PREMULTIPLIED}, "premultiplied",
                 "its colours are premultiplied by alpha");
    gh_trial_try(trial, (gh_image_hypothesis){.alpha_form = GH_ALPHA_EXPECTED_PREMULTIPLIED}, "premultiplied",
                 "the expected image is premultiplied by alpha, and this one is not");
}

/* Each channel's best constant, factor and power, from the samples that neither end of the range has clipped. */
typedef struct {
    double shift[3], gain, power;
} tone_fit;

static tone_fit fit_tones(const gh_trial *trial)
{
    const gh_comparison *self = trial->comparison;
    double shift[3] = {0}, count[3] = {0}, ab = 0, aa = 0, log_ab = 0, log_aa = 0, logs[256] = {0};
    for (int level = 1; level < 256; level++)
        logs[level] = gh_log(level / 255.0);
    for (size_t i = 0; i < trial->samples[GH_SAMPLE_DIFFERING].count; i++) {
        gh_spot spot = trial->samples[GH_SAMPLE_DIFFERING].spots[i];
        size_t index = gh_comparison_index(self, spot.x, spot.y);
        gh_pixel expected = gh_pixel_at(self->expected, index), actual = gh_pixel_at(self->actual, index);
        for (int c = 0; c < 3; c++) {
            int a = expected.c[c], b = actual.c[c];
            if (b == 0 || b == 255)
                continue;
            shift[c] += b - a;
            count[c]++;
            ab += a * b;
            aa += a * a;
            /* Weighted by how little a rounding moves the logarithms. */
            double weight = gh_min_int(a, b) * gh_min_int(a, b);
            log_ab += weight * logs[a] * logs[b];
            log_aa += weight * logs[a] * logs[a];
        }
    }
    tone_fit fit = {.gain = aa > 0 ? ab / aa : 1, .power = log_aa > 0 ? log_ab / log_aa : 1};
    for (int c = 0; c < 3; c++)
        fit.shift[c] = floor(shift[c] / gh_max(count[c], 1) + 0.5) + 0;
    return fit;
}

typedef enum { CURVE_SHIFT, CURVE_ENCODE, CURVE_DECODE, CURVE_POWER, CURVE_GAIN } curve_kind;

static gh_image_hypothesis with_curve(curve_kind kind, const tone_fit *fit, uint8_t curves[3 * 256])
{
    for (int i = 0; i < 3 * 256; i++) {
        double x = i % 256 / 255.0;
        double y = kind == CURVE_SHIFT    ? x + fit->shift[i / 256] / 255
                   : kind == CURVE_ENCODE ? gh_srgb_encode(x)
                   : kind == CURVE_DECODE ? gh_srgb_decode(x)
                   : kind == CURVE_POWER  ? gh_pow(x, fit->power)
                                          : x * fit->gain;
        curves[i] = (uint8_t)(255 * gh_clamp(y, 0, 1) + 0.5);
    }
    return (gh_image_hypothesis){.curves = curves};
}

static void try_tones(gh_trial *trial)
{
    tone_fit fit = fit_tones(trial);
    uint8_t curves[3 * 256];
    const double *shift = fit.shift;
    if (shift[0] == shift[1] && shift[1] == shift[2])
        gh_trial_try(trial, with_curve(CURVE_SHIFT, &fit, curves), "brightness", "it is %.0f level%s %s everywhere",
                     fabs(shift[0]), fabs(shift[0]) == 1 ? "" : "s", shift[0] > 0 ? "brighter" : "darker");
    else
        gh_trial_try(trial, with_curve(CURVE_SHIFT, &fit, curves), "tint",
                     "it is tinted everywhere: red %+.0f, green %+.0f, blue %+.0f levels", shift[0], shift[1],
                     shift[2]);
    gh_trial_try(trial, with_curve(CURVE_ENCODE, &fit, curves), "gamma",
                 "its gamma is shifted: it is sRGB-encoded once too often");
    gh_trial_try(trial, with_curve(CURVE_DECODE, &fit, curves), "gamma",
                 "its gamma is shifted: it is linear, or sRGB-decoded once too often");
    gh_trial_try(trial, with_curve(CURVE_POWER, &fit, curves), "gamma",
                 "its gamma is shifted: values are raised to the power %.2f", fit.power);
    gh_trial_try(trial, with_curve(CURVE_GAIN, &fit, curves), "brightness", "it is %.0f %% %s everywhere",
                 100 * fabs(fit.gain - 1), fit.gain > 1 ? "brighter" : "darker");
}

static void try_offset(gh_trial *trial, int dx, int dy)
{
    const char *across = dx > 0 ? "right" : "left", *down = dy > 0 ? "down" : "up";
    gh_image_hypothesis moved = {.dx = dx, .dy = dy};
    if (dx && dy)
        gh_trial_try(trial, moved, "offset", "it is offset by %d px %s and %d px %s", abs(dx), across, abs(dy), down);
    else
        gh_trial_try(trial, moved, "offset", "it is offset by %d px %s", abs(dx + dy), dx ? across : down);
}

static void try_offsets(gh_trial *trial)
{
    int reach_x = gh_min_int(FARTHEST_OFFSET, trial->comparison->width / 4),
        reach_y = gh_min_int(FARTHEST_OFFSET, trial->comparison->height / 4);
    for (int steps = 1; steps <= reach_x + reach_y; steps++) {
        for (int dx = -gh_min_int(steps, reach_x); dx <= gh_min_int(steps, reach_x); dx++) {
            int dy = steps - abs(dx);
            if (dy <= reach_y)
                try_offset(trial, dx, dy);
            if (dy <= reach_y && dy)
                try_offset(trial, dx, -dy);
        }
    }
}

/* A fraction of a pixel, or a whole one under two drivers' noise, fits no hypothesis. The "gpu" tolerance sees both. */
static gh_cause slight_offset(gh_shift shift)
{
    const char *across = shift.right > 0 ? "right" : "left", *down = shift.down > 0 ? "down" : "up";
    gh_cause cause = {.kind = "offset"};
    if (shift.right && shift.down)
        snprintf(cause.detail, sizeof cause.detail, "it is offset by a pixel or so, %s and %s", across, down);
    else
        snprintf(cause.detail, sizeof cause.detail, "it is offset by a pixel or so, %s", shift.right ? across : down);
    return cause;
}

bool gh_recognise(const gh_comparison *comparison, gh_cause *cause)
{
    gh_trial trial;
    gh_trial_begin(&trial, comparison);
    try_layouts(&trial);
    try_tones(&trial);
    try_offsets(&trial);
    gh_readback readback;
    gh_cause misread[GH_MOST_READBACK_CAUSES];
    if (gh_trial_confirm(&trial))
        *cause = trial.cause;
    else if (gh_find_readback(comparison, &readback, misread))
        *cause = misread[0];
    else if (comparison->shift.right || comparison->shift.down)
        *cause = slight_offset(comparison->shift);
    else if (!comparison->color_differs)
        *cause = (gh_cause){"alpha", "only alpha differs"};
    else
        return false;
    return true;
}
