#include "golden/diagnose/subpixel_shift.h"

#include "golden/diagnose/hypotheses/movement.h"

enum { MOST_SUBJECTS = 3, MOST_CANDIDATES = GH_VIEW_MOVEMENTS + 2 * MOST_SUBJECTS, MOST_DRAWN = 4 };

/* A parameter must earn this share of the gain, and a mended pixel. */
#define GAIN_PER_PARAMETER 0.08

typedef struct {
    gh_replay *replay;
    const gh_verification *verification;
    gh_coverage_changes changes;
    gh_subject subjects[MOST_SUBJECTS];
    size_t subject_count;
    gh_estimate estimates[MOST_CANDIDATES + 1], drawn[MOST_DRAWN]; /* a score is the inverse of the odds */
    size_t count, drawn_count;
} shift_search;

static bool fails(const shift_search *self, const gh_coverage_change *change)
{
    return self->verification->comparison.marks[change->pixel] == GH_MARK_FAILING;
}

typedef struct {
    const gh_verification *verification;
    const gh_subject *subject;
} moved_part;

static bool is_in_part(const void *context, uint32_t item)
{
    const moved_part *part = context;
    gh_subject own = gh_subject_of_item(part->verification, item);
    return gh_subject_has(part->subject, &part->verification->variant.frame, own.pass, own.draw, own.instance);
}

/* The objects, or the sky, of the first edges that fail. */
static void find_subjects(shift_search *self)
{
    for (size_t i = 0; i < self->changes.count && self->subject_count < MOST_SUBJECTS; i++) {
        gh_subject own = gh_subject_of_item(self->verification, self->changes.items[i].item);
        bool known = false;
        for (size_t k = 0; k < self->subject_count; k++)
            known |= gh_subject_has(&self->subjects[k], &self->verification->variant.frame, own.pass, own.draw,
                                    own.instance);
        own.scope = own.pass == GH_PASS_SKY ? GH_SCOPE_LAYER : GH_SCOPE_OBJECT;
        if (!known && fails(self, &self->changes.items[i]))
            self->subjects[self->subject_count++] = own;
    }
}

static void open_search(shift_search *self, gh_replay *replay)
{
    self->replay = replay;
    self->verification = replay->verification;
    self->subject_count = self->count = self->drawn_count = 0;
    const gh_comparison *c = &self->verification->comparison;
    self->changes.count = 0;
    /* No slight move fails so many; and a baseline's edges are not ours. */
    if (c->marked[GH_MARK_FAILING] <= gh_comparison_size(c) / 25 && !replay->input->baseline)
        gh_find_coverage_changes(&self->changes, self->verification);
    /* The verifier's own evidence of a moved view says nothing about any one object. */
    if (!self->verification->view_has_moved)
        find_subjects(self);
}

/* It must carry half of the edges that fail; or if none does, of all. */
static bool is_to_the_point(const shift_search *self, const gh_fitted_movement *fit)
{
    int balance = 0;
    for (size_t i = 0; i < self->changes.count; i++)
        if (!self->subject_count || fails(self, &self->changes.items[i]))
            balance += gh_carries(fit, &self->changes.items[i], &self->verification->variant.frame.eye) ? 1 : -1;
    return balance >= 0;
}

static bool was_drawn(const shift_search *self, const gh_estimate *estimate)
{
    bool found = false;
    for (const gh_estimate *old = self->drawn; old < self->drawn + self->drawn_count; old++)
        found |= old->hypothesis == estimate->hypothesis && old->subject == estimate->subject &&
                 old->parameter[0] == estimate->parameter[0];
    return found;
}

static void propose(shift_search *self, gh_movement movement, const gh_subject *subject)
{
    gh_estimate estimate = {.hypothesis = &gh_movement_hypotheses[movement], .subject = subject, .extent = 1};
    gh_fitted_movement fit = {.movement = movement,
                              .moves = subject ? is_in_part : NULL,
                              .context = &(moved_part){self->verification, subject}};
    estimate.score = 1 / gh_fit_movement(&fit, &self->changes, &self->verification->variant.frame.eye);
    memcpy(estimate.parameter, fit.parameter, sizeof fit.parameter);
    /* One object has few edges to show for itself. */
    if (estimate.score < (subject ? 100 : 0.01) && is_to_the_point(self, &fit) && !was_drawn(self, &estimate))
        gh_rank_estimate(self->estimates, &self->count, MOST_CANDIDATES, estimate);
}

/* Fits every movement to what is known so far, and returns the likeliest that has not been drawn; or NULL. */
static const gh_estimate *likeliest(shift_search *self)
{
    self->count = 0;
    for (gh_movement movement = 0; movement < GH_VIEW_MOVEMENTS && self->changes.count > 1; movement++)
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
static gh_image *draw_best(shift_search *self, gh_subpixel_shift *out)
{
    gh_image *best = NULL;
    double worth = 0;
    for (const gh_estimate *estimate; self->drawn_count < MOST_DRAWN && (estimate = likeliest(self));) {
        gh_subpixel_shift next = {.of_view = !estimate->subject};
        gh_image *image = gh_replay_draw(self->replay, estimate, &next.cause);
        self->drawn[self->drawn_count++] = *estimate;
        if (!image)
            continue;
        next.residual = gh_residual_of(self->replay->input, self->verification, image, 1);
        gh_find_holds(&self->changes, self->verification, image);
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
    shift_search self;
    gh_subpixel_shift subpixel_shift = {0};
    open_search(&self, replay);
    gh_image_free(draw_best(&self, &subpixel_shift));
    const gh_residual *sum = &subpixel_shift.residual;
    bool explains = gh_moved_into_place(sum) || (gh_left_over(sum) < 0.75 && sum->mended > 2 * sum->broken + 50);
    subpixel_shift.found = sum->gain > 0 && (explains || replay->verification->view_has_moved);
    return subpixel_shift;
}
