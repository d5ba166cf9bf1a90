#include "golden/diagnose/retrial.h"

#include "golden/verify/baseline.h"
#include "golden/verify/unchecked.h"

#include <string.h>

enum { CELL = 16, SIDE = 128 };

/* An image that is smaller than this many excerpts is verified whole. */
enum { FEWEST_EXCERPTS = 8 };

/* Some of what a driver is forgiven shows only in the whole image, so a few pixels that still fail refute nothing. */
enum { FEWEST_PIXELS = 12, PLENTY_OF_PIXELS = 64 };

static size_t count_failing(const gh_comparison *c, gh_region area)
{
    size_t count = 0;
    for (int y = area.y; y < area.y + area.height; y++)
        for (int x = area.x; x < area.x + area.width; x++)
            count += c->marks[gh_comparison_index(c, x, y)] == GH_MARK_FAILING;
    return count;
}

gh_region gh_worst_place(const gh_verification *verification, int width, int height, gh_arena *arena)
{
    const gh_comparison *c = &verification->comparison;
    int columns = (c->width + CELL - 1) / CELL, rows = (c->height + CELL - 1) / CELL;
    gh_region best = {0, 0, gh_min_int(width, c->width), gh_min_int(height, c->height), 0};
    uint32_t *sums = GH_NEW(arena, uint32_t, (size_t)columns * (size_t)rows), most = 0;
    for (int y = c->bounds.y; sums && y < c->bounds.y + c->bounds.height; y++)
        for (int x = c->bounds.x; x < c->bounds.x + c->bounds.width; x++)
            if (c->marks[gh_comparison_index(c, x, y)] == GH_MARK_FAILING)
                sums[y / CELL * columns + x / CELL] +=
                    (uint32_t)((float)c->difference[gh_comparison_index(c, x, y)] *
                               gh_described_share(verification, gh_comparison_index(c, x, y)));
    for (int cell = 0; sums && cell < columns * rows; cell++) {
        int column = cell % columns, row = cell / columns;
        uint32_t sum = sums[cell];
        for (int y = gh_max_int(row - 1, 0); y <= gh_min_int(row + 1, rows - 1); y++)
            for (int x = gh_max_int(column - 1, 0); x <= gh_min_int(column + 1, columns - 1); x++)
                sum += sums[y * columns + x] / 2;
        if (sum <= most)
            continue;
        most = sum;
        best.x = (int)gh_clamp(column * CELL + (CELL - best.width) / 2.0, 0, c->width - best.width);
        best.y = (int)gh_clamp(row * CELL + (CELL - best.height) / 2.0, 0, c->height - best.height);
    }
    best.pixels = count_failing(c, best);
    return best;
}

static bool cut_excerpt(gh_retrial *self)
{
    const gh_comparison *c = &self->first->comparison;
    gh_region window = gh_worst_place(self->first, SIDE, SIDE, &self->arena);
    /* Its blocks and tiles must be those of the whole image. */
    window.x = (window.x + GH_TILE_WIDTH / 2) / GH_TILE_WIDTH * GH_TILE_WIDTH;
    window.y = (window.y + GH_TILE_HEIGHT / 2) / GH_TILE_HEIGHT * GH_TILE_HEIGHT;
    window.width = gh_min_int(window.width, c->width - window.x);
    window.height = gh_min_int(window.height, c->height - window.y);
    size_t width = (size_t)window.width;
    uint8_t *mask = self->input->mask ? GH_NEW(&self->arena, uint8_t, width * (size_t)window.height) : NULL;
    if (self->arena.exhausted)
        return gh_fail_memory(self->err);
    self->excerpt_image = gh_image_allocate(window.width, window.height, GH_PIXELS_8, self->err);
    if (!self->excerpt_image)
        return false;
    for (int y = 0; y < window.height; y++) {
        size_t first = gh_comparison_index(c, window.x, window.y + y);
        memcpy(gh_image_at(self->excerpt_image, 0, y), c->actual + 4 * first, 4 * width);
        if (mask)
            memcpy(mask + (size_t)y * width, self->input->mask + first, width);
    }
    self->excerpt.actual = self->excerpt_image;
    self->excerpt.mask = mask;
    self->excerpt.window = window;
    self->failing_in_excerpt = count_failing(c, window);
    return true;
}

void gh_retrial_open(gh_retrial *out, const gh_verify_input *input, const gh_verification *first, gh_error *err)
{
    *out = (gh_retrial){.input = input, .first = first, .err = err, .excerpt = *input};
    if (!input->baseline && gh_comparison_size(&first->comparison) >= (size_t)FEWEST_EXCERPTS * SIDE * SIDE)
        out->failed = !cut_excerpt(out);
}

bool gh_retrial_close(gh_retrial *retrial)
{
    gh_image_free(retrial->excerpt_image);
    gh_arena_free(&retrial->arena);
    return !retrial->failed;
}

bool gh_excerpt_refutes(gh_retrial *retrial, const gh_profile *profile)
{
    if (!retrial->excerpt_image || retrial->failed)
        return false;
    gh_verify_input input = retrial->excerpt;
    input.profile = profile;
    gh_verification verification;
    retrial->failed = !gh_verify(&verification, &input, retrial->err);
    size_t failing = verification.comparison.marked[GH_MARK_FAILING];
    /* The excerpt may hold the engine's largest raindrop, and none as large of ours. */
    bool refuted = verification.scattered ? 2 * failing > gh_image_pixel_count(input.actual)
                                          : failing >= PLENTY_OF_PIXELS ||
                                                (failing >= FEWEST_PIXELS && 4 * failing > retrial->failing_in_excerpt);
    gh_verification_free(&verification);
    return refuted;
}

/* A lenient profile may pass the excerpt of a widespread failure, and is the dearest to verify. So a sample of the
 * tiles comes next. Returns about how many pixels fail, or 0 if that refutes nothing. */
static size_t failing_by_sample(gh_retrial *retrial, gh_verify_input input)
{
    const gh_comparison *first = &retrial->first->comparison;
    if (!retrial->excerpt_image || 20 * first->marked[GH_MARK_FAILING] < gh_comparison_size(first))
        return 0;
    input.tiles_skipped = gh_tile_step(retrial->first->binned) - 1;
    gh_verification verification;
    retrial->failed = !gh_verify(&verification, &input, retrial->err);
    size_t failing = verification.comparison.marked[GH_MARK_FAILING];
    gh_verification_free(&verification);
    return failing < PLENTY_OF_PIXELS ? 0 : failing * (input.tiles_skipped + 1);
}

gh_outcome gh_verify_again(gh_retrial *retrial, const gh_profile *profile, uint64_t *leniency)
{
    const gh_comparison *first = &retrial->first->comparison;
    gh_outcome out = {.failing = first->marked[GH_MARK_FAILING]};
    if (gh_excerpt_refutes(retrial, profile) || retrial->failed)
        return out;
    gh_verify_input input = *retrial->input;
    input.profile = profile;
    out.failing = failing_by_sample(retrial, input);
    if (out.failing || retrial->failed)
        return out;
    gh_verification verification;
    retrial->failed = !gh_verify(&verification, &input, retrial->err);
    if (!retrial->failed)
        out = (gh_outcome){.passes = gh_verification_passes(&verification),
                           .failing = verification.comparison.marked[GH_MARK_FAILING],
                           .scatter = verification.scatter,
                           .scattered = verification.scattered};
    if (out.passes && leniency)
        retrial->failed = !gh_measure_leniency(leniency, &input, &verification, first, retrial->err);
    gh_verification_free(&verification);
    return out;
}
