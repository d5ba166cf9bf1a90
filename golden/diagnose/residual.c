#include "golden/diagnose/residual.h"

#include "golden/verify/baseline.h"

#include <stdlib.h>
#include <string.h>

/* Sums are kept in whole fractions of a level. */
enum { LEVEL = 256 };

typedef struct {
    int64_t before, after;
} sums;

typedef struct {
    sums failing, others, own, capped, fine;
    size_t mended, broken;
} tally;

/* The image is shared out in so many strips. */
enum { STRIPS = 32 };

typedef struct {
    const gh_verification *verification;
    const uint8_t *estimate;
    int moves[3][256];
    tally strips[STRIPS];
} residual_job;

double gh_mean_failure(const gh_comparison *c)
{
    uint64_t sum = 0;
    for (size_t i = 0, size = gh_comparison_size(c); i < size; i++) {
        unsigned failure = (c->marks[i] == GH_MARK_FAILING) * (unsigned)c->difference[i];
        sum += failure;
    }
    return (double)sum / gh_max((double)c->marked[GH_MARK_FAILING], 1);
}

static void add(sums *to, int64_t before, int64_t after)
{
    to->before += before;
    to->after += after;
}

static void tally_strip(void *context, size_t strip, int worker)
{
    (void)worker;
    residual_job *job = context;
    const gh_verification *verification = job->verification;
    const gh_comparison *c = &verification->comparison;
    const uint8_t *estimate = job->estimate, *reference = verification->reference->pixels;
    const int most = 2 * GH_COVERAGE_LEVELS * LEVEL;
    size_t size = gh_comparison_size(c), share = size / STRIPS + 1;
    tally sum = {0};
    for (size_t i = strip * share; i < size && i < (strip + 1) * share; i++) {
        bool fails = c->marks[i] == GH_MARK_FAILING;
        if (!fails && (c->marks[i] == GH_MARK_MASKED || memcmp(estimate + 4 * i, reference + 4 * i, 4) == 0))
            continue;
        int before = LEVEL * c->difference[i], after = 0, change = 0;
        for (size_t channel = 0, k = 4 * i; channel < 3; channel++, k++) {
            int moved = job->moves[channel][estimate[k]] - job->moves[channel][reference[k]];
            after = gh_max_int(after, abs(LEVEL * (c->actual[k] - c->expected[k]) - moved));
            change = gh_max_int(change, abs(moved));
        }
        float described = gh_described_share(verification, i);
        int was = (int)((float)gh_max_int(before - LEVEL, 0) * described);
        int is = (int)((float)gh_max_int(after - LEVEL, 0) * described);
        add(fails ? &sum.failing : &sum.others, was, is);
        if (change > 3 * LEVEL)
            add(&sum.own, was, is);
        add(&sum.capped, gh_min_int(was, most), gh_min_int(is, most));
        add(&sum.fine, gh_min_int(before, most), gh_min_int(after, most));
        sum.mended += before > GH_COVERAGE_LEVELS * LEVEL && 2 * after < before;
        sum.broken += after > GH_COVERAGE_LEVELS * LEVEL && 2 * before < after;
    }
    job->strips[strip] = sum;
}

/* The sums are whole numbers of a power of two, so adding them as doubles is exact. */
static void add_in_levels(gh_errors *to, sums part)
{
    to->before += (double)part.before / LEVEL;
    to->after += (double)part.after / LEVEL;
}

gh_residual gh_residual_of(const gh_verify_input *input, const gh_verification *verification, const gh_image *predicted,
                           double extent)
{
    residual_job job = {.verification = verification, .estimate = predicted->pixels};
    for (int i = 0; i < 3 * 256; i++)
        job.moves[i / 256][i % 256] =
            (int)(LEVEL * extent *
                  (input->baseline ? verification->response.level[i / 256][i % 256] : (float)(i % 256)));
    gh_pool_run(gh_renderer_pool(input->renderer), tally_strip, &job, STRIPS);
    gh_residual out = {0};
    for (const tally *part = job.strips; part < job.strips + STRIPS; part++) {
        add_in_levels(&out.failing, part->failing);
        add_in_levels(&out.others, part->others);
        add_in_levels(&out.own, part->own);
        out.gain += (double)(part->capped.before - part->capped.after) / LEVEL;
        out.fine_gain += (double)(part->fine.before - part->fine.after) / LEVEL;
        out.mended += part->mended;
        out.broken += part->broken;
    }
    return out;
}
