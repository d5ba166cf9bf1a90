#include "golden/diagnose/subpixel_shift.h"

#include "golden/diagnose/coverage_changes.h"

enum { MOST_SUBJECTS = 3, MOST_CANDIDATES = GH_VIEW_MOVEMENTS + 2 * MOST_SUBJECTS, MOST_DRAWN = 4 };

/* A parameter must earn this many times the odds; and this share of the gain, and a flipped pixel. */
#define ODDS_PER_PARAMETER 4.0
#define GAIN_PER_PARAMETER 0.08

typedef struct {
    gh_replay *replay;
    const gh_verification *verification;
    gh_coverage_changes flips;
    gh_subject subjects[MOST_SUBJECTS];
    size_t subject_count;
    gh_estimate estimates[MOST_CANDIDATES + 1], drawn[MOST_DRAWN]; /* a score is the inverse of the odds */
    size_t count, drawn_count;
} inquiry;

static bool fails(const inquiry *self, const gh_flip *flip)
{
    return self->verification->comparison.marks[flip->pixel] == GH_MARK_FAILING;
}

static bool carries(const inquiry *self, const gh_estimate *estimate, const gh_flip *flip)
{
    return gh_carried(flip, estimate, self->verification) > 0.7 * flip->distance;
}

/* The objects, or the sky, of the first edges that fail. */
static void find_subjects(inquiry *self)
{
    for (size_t i = 0; i < self->flips.count && self->subject_count < MOST_SUBJECTS; i++) {
        gh_subject own = gh_subject_of_item(self->verification, self->flips.items[i].item);
        bool known = false;
        for (size_t k = 0; k < self->subject_count; k++)
            known |= gh_subject_has(&self->subjects[k], &self->verification->variant.frame, own.pass, own.draw,
                                    own.instance);
        own.scope = own.pass == GH_PASS_SKY ? GH_SCOPE_LAYER : GH_SCOPE_OBJECT;
        if (!known && fails(self, &self->flips.items[i]))
            self->subjects[self->subject_count++] = own;
    }
}

static void open_inquiry(inquiry *self, gh_replay *replay)
{
    self->replay = replay;
    self->verification = replay->verification;
    self->subject_count = self->count = self->drawn_count = 0;
    const gh_comparison *c = &self->verification->comparison;
    self->flips.count = 0;
    /* No slight move fails so many; and a baseline's edges are not ours. */
    if (c->marked[GH_MARK_FAILING] <= gh_comparison_size(c) / 25 && !replay->input->baseline)
        gh_find_coverage_changes(&self->flips, self->verification);
    find_subjects(self);
}

/* It must carry half of the edges that fail; or if none does, of all. */
static bool is_to_the_point(const inquiry *self, const gh_estimate *estimate)
{
    int balance = 0;
    for (size_t i = 0; i < self->flips.count; i++)
        if (!self->subject_count || fails(self, &self->flips.items[i]))
            balance += carries(self, estimate, &self->flips.items[i]) ? 1 : -1;
    return balance >= 0;
}

static bool was_drawn(const inquiry *self, const gh_estimate *estimate)
{
    bool found = false;
    for (const gh_estimate *old = self->drawn; old < self->drawn + self->drawn_count; old++)
        found |= old->hypothesis == estimate->hypothesis && old->subject == estimate->subject &&
                 old->parameter[0] == estimate->parameter[0];
    return found;
}

static void propose(inquiry *self, gh_movement movement, const gh_subject *subject)
{
    gh_estimate estimate = {.hypothesis = &gh_movement_hypotheses[movement], .subject = subject, .extent = 1};
    estimate.score = 1 / gh_fit_coverage_changes(&estimate, &self->flips, self->verification);
    for (int k = 0; k < estimate.hypothesis->parameter_count && !(subject && estimate.score >= 1); k++)
        estimate.score *= ODDS_PER_PARAMETER;
    /* One object has few edges to show for itself. */
    if (estimate.score < (subject ? 100 : 0.01) && is_to_the_point(self, &estimate) && !was_drawn(self, &estimate))
        gh_rank_estimate(self->estimates, &self->count, MOST_CANDIDATES, estimate);
}

/* Fits every movement to what is known so far, and returns the likeliest that has not been drawn; or NULL. */
static const gh_estimate *likeliest(inquiry *self)
{
    self->count = 0;
    for (gh_movement movement = 0; movement < GH_VIEW_MOVEMENTS && self->flips.count > 1; movement++)
        propose(self, movement, NULL);
    for (const gh_subject *subject = self->subjects; subject < self->subjects + self->subject_count; subject++) {
        propose(self, subject->pass == GH_PASS_SKY ? GH_SKY_TURN : GH_SLIDE, subject);
        if (subject->pass == GH_PASS_OPAQUE)
            propose(self, GH_GROW, subject);
    }
    return self->count ? self->estimates : NULL;
}

static double worth_of(const gh_estimate *estimate, const gh_residual *residual)
{
    return residual->gain -
           (estimate->hypothesis->parameter_count - 1) * (GAIN_PER_PARAMETER * residual->gain + GH_COVERAGE_LEVELS);
}

/* Each picture shows samples that the edges have not reached, which sharpens the next fit. Returns the best one's. */
static gh_image *draw_best(inquiry *self, gh_subpixel_shift *out)
{
    gh_image *best = NULL;
    double worth = 0;
    for (const gh_estimate *estimate; self->drawn_count < MOST_DRAWN && (estimate = likeliest(self));) {
        gh_subpixel_shift next = {.of_view = !estimate->subject};
        gh_image *image = gh_replay_draw(self->replay, estimate, &next.cause);
        self->drawn[self->drawn_count++] = *estimate;
        if (!image)
            continue;
        next.residual = gh_residual_of(self->verification, image, 1);
        gh_find_holds(&self->flips, self->verification, image);
        bool better = worth_of(estimate, &next.residual) > worth;
        gh_image_free(better ? best : image);
        if (!better)
            continue;
        best = image;
        worth = worth_of(estimate, &next.residual);
        *out = next;
        if (next.residual.mended > 10 * next.residual.broken && gh_left_over(&next.residual) < 0.1 &&
            estimate->hypothesis->parameter_count < 3)
            break;
    }
    return best;
}

gh_subpixel_shift gh_find_subpixel_shift(gh_replay *replay)
{
    inquiry self;
    gh_subpixel_shift subpixel_shift = {0};
    open_inquiry(&self, replay);
    gh_image_free(draw_best(&self, &subpixel_shift));
    const gh_residual *sum = &subpixel_shift.residual;
    subpixel_shift.found =
        sum->gain > 0 && (gh_moved_into_place(sum) || (gh_left_over(sum) < 0.75 && sum->mended > 2 * sum->broken + 50));
    return subpixel_shift;
}

/* Single precision puts an eye that is far from the origin a little aside, and all that it sees with it. */
static bool is_float_error(const gh_flip *flip, const gh_eye *eye)
{
    return flip->distance < GH_FLOAT_ERROR * glms_vec3_norm(eye->position) * eye->focal_length * flip->at.depth;
}

/* The flips of one edge are one piece of evidence. */
static bool is_first_of_edge(const gh_coverage_changes *flips, size_t index)
{
    for (size_t i = 0; i < index; i++)
        if (flips->items[i].edge == flips->items[index].edge)
            return false;
    return true;
}

/* Snapping moves as many edges one way as the other. If it happens not to, as in a pattern whose corners all lie alike,
 * it is still the coarsest grid's doing. */
static bool is_significant(const gh_coverage_changes *flips, const bool *agrees, const gh_eye *eye)
{
    enum { FEWEST = 6, FEWEST_UNSNAPPED = 3 };
    int agreeing = 0, against = 0, unsnapped = 0;
    for (size_t i = 0; i < flips->count; i++) {
        const gh_flip *flip = &flips->items[i];
        if (flip->distance * GH_SUBPIXELS > GH_SNAP_ERROR || !is_first_of_edge(flips, i))
            continue;
        agreeing += agrees[i];
        against += !agrees[i];
        unsnapped += agrees[i] && !flip->by_snapping && !is_float_error(flip, eye);
    }
    return agreeing >= FEWEST + 2 * against && unsnapped >= FEWEST_UNSNAPPED && unsnapped >= agreeing / 8;
}

static bool is_mended(const gh_comparison *c, const gh_image *predicted, size_t pixel)
{
    const uint8_t *estimate = predicted->pixels;
    return 2 * gh_farthest_apart(estimate + 4 * pixel, c->actual + 4 * pixel).levels < c->difference[pixel];
}

static void mark_violation(gh_verification *verification, const gh_flip *flip)
{
    gh_comparison *c = &verification->comparison;
    const uint8_t *expected = c->expected + 4 * flip->pixel;
    int channel = gh_farthest_apart(expected, c->actual + 4 * flip->pixel).channel;
    c->marks[flip->pixel] = GH_MARK_FAILING;
    verification->violations[flip->pixel] =
        (gh_violation){(int32_t)flip->item, (uint8_t)channel, expected[channel], expected[channel], .on_average = true};
}

gh_subpixel_shift gh_detect_subpixel_shift(gh_replay *replay, gh_verification *verification)
{
    inquiry self;
    const gh_coverage_changes *flips = &self.flips;
    const gh_eye *eye = &verification->variant.frame.eye;
    gh_subpixel_shift subpixel_shift = {0};
    bool agrees[GH_MOST_COVERAGE_CHANGES];
    open_inquiry(&self, replay);
    const gh_estimate *first = likeliest(&self);
    for (size_t i = 0; first && i < flips->count; i++)
        agrees[i] = carries(&self, first, &flips->items[i]);
    if (!first || !is_significant(flips, agrees, eye))
        return subpixel_shift;

    gh_image *predicted = draw_best(&self, &subpixel_shift);
    for (size_t i = 0; i < flips->count; i++)
        agrees[i] = predicted && is_mended(&verification->comparison, predicted, flips->items[i].pixel);
    gh_image_free(predicted);
    subpixel_shift.found =
        subpixel_shift.residual.mended >= 2 * subpixel_shift.residual.broken && is_significant(flips, agrees, eye);
    for (size_t i = 0; subpixel_shift.found && i < flips->count; i++)
        if (agrees[i])
            mark_violation(verification, &flips->items[i]);
    if (subpixel_shift.found)
        gh_verification_recount(verification);
    return subpixel_shift;
}
