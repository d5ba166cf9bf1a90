#include "golden/diagnose/residual.h"

#include "golden/verify/baseline.h"

#include <stdlib.h>
#include <string.h>

/* Sums are kept in whole fractions of a level. */
enum { LEVEL = 256 };

typedef struct {
    int64_t before, after;
} sums;

static void add(sums *to, int before, int after)
{
    to->before += before;
    to->after += after;
}

static gh_errors in_levels(sums of)
{
    return (gh_errors){(double)of.before / LEVEL, (double)of.after / LEVEL};
}

gh_residual gh_residual_of(const gh_verification *verification, const gh_image *predicted, double extent)
{
    const gh_comparison *c = &verification->comparison;
    const uint8_t *estimate = predicted->pixels, *reference = verification->reference->pixels;
    int moves[3][256];
    for (int i = 0; i < 3 * 256; i++)
        moves[i / 256][i % 256] =
            (int)(LEVEL * extent *
                  (c->expected == reference ? (float)(i % 256) : verification->response.level[i / 256][i % 256]));
    sums failing = {0}, others = {0}, own = {0}, capped = {0}, fine = {0};
    const int most = 2 * GH_COVERAGE_LEVELS * LEVEL;
    gh_residual out = {0};
    for (size_t i = 0, size = gh_comparison_size(c); i < size; i++) {
        bool fails = c->marks[i] == GH_MARK_FAILING;
        if (!fails && (c->marks[i] == GH_MARK_MASKED || memcmp(estimate + 4 * i, reference + 4 * i, 4) == 0))
            continue;
        int before = LEVEL * c->difference[i], after = 0, change = 0;
        for (size_t channel = 0, k = 4 * i; channel < 3; channel++, k++) {
            int moved = moves[channel][estimate[k]] - moves[channel][reference[k]];
            after = gh_max_int(after, abs(LEVEL * (c->actual[k] - c->expected[k]) - moved));
            change = gh_max_int(change, abs(moved));
        }
        int was = gh_max_int(before - LEVEL, 0), is = gh_max_int(after - LEVEL, 0);
        float described = gh_described_share(verification, i);
        was = (int)((float)was * described);
        is = (int)((float)is * described);
        add(fails ? &failing : &others, was, is);
        if (change > 3 * LEVEL)
            add(&own, was, is);
        add(&capped, gh_min_int(was, most), gh_min_int(is, most));
        add(&fine, gh_min_int(before, most), gh_min_int(after, most));
        out.mended += before > GH_COVERAGE_LEVELS * LEVEL && 2 * after < before;
        out.broken += after > GH_COVERAGE_LEVELS * LEVEL && 2 * before < after;
    }
    out.failing = in_levels(failing);
    out.others = in_levels(others);
    out.own = in_levels(own);
    out.gain = (double)(capped.before - capped.after) / LEVEL;
    out.fine_gain = (double)(fine.before - fine.after) / LEVEL;
    return out;
}
