#include "golden/diagnose/nudge.h"

#include "golden/diagnose/flips.h"

enum { MOST_SUBJECTS = 3, MOST_CANDIDATES = GH_VIEW_MOVEMENTS + 2 * MOST_SUBJECTS, MOST_DRAWN = 4 };

/* A knob must earn this many times the odds; and this share of the gain, and a flipped pixel. */
#define ODDS_OF_KNOB 4.0
#define GAIN_OF_KNOB 0.08

typedef struct {
    gh_replay *replay;
    const gh_ruling *ruling;
    gh_flips flips;
    gh_subject subjects[MOST_SUBJECTS];
    size_t subject_count;
    gh_guess guesses[MOST_CANDIDATES + 1], drawn[MOST_DRAWN]; /* a score is the inverse of the odds */
    size_t count, drawn_count;
} inquiry;

static bool fails(const inquiry *self, const gh_flip *flip)
{
    return self->ruling->comparison.marks[flip->pixel] == GH_MARK_FAILING;
}

static bool carries(const inquiry *self, const gh_guess *guess, const gh_flip *flip)
{
    return gh_carried(flip, guess, self->ruling) > 0.7 * flip->distance;
}

/* The objects, or the sky, of the first edges that fail. */
static void find_subjects(inquiry *self)
{
    for (size_t i = 0; i < self->flips.count && self->subject_count < MOST_SUBJECTS; i++) {
        gh_subject own = gh_subject_of_item(self->ruling, self->flips.items[i].item);
        bool known = false;
        for (size_t k = 0; k < self->subject_count; k++)
            known |= gh_subject_has(&self->subjects[k], &self->ruling->draft.frame, own.pass, own.draw, own.instance);
        own.scope = own.pass == GH_PASS_SKY ? GH_SCOPE_LAYER : GH_SCOPE_OBJECT;
        if (!known && fails(self, &self->flips.items[i]))
            self->subjects[self->subject_count++] = own;
    }
}

static void open_inquiry(inquiry *self, gh_replay *replay)
{
    self->replay = replay;
    self->ruling = replay->ruling;
    self->subject_count = self->count = self->drawn_count = 0;
    const gh_comparison *c = &self->ruling->comparison;
    self->flips.count = 0;
    /* No slight move fails so many; and a baseline's edges are not ours. */
    if (c->marked[GH_MARK_FAILING] <= gh_comparison_size(c) / 25 && !replay->the_case->baseline)
        gh_find_flips(&self->flips, self->ruling);
    find_subjects(self);
}

/* It must carry half of the edges that fail; or if none does, of all. */
static bool is_to_the_point(const inquiry *self, const gh_guess *guess)
{
    int balance = 0;
    for (size_t i = 0; i < self->flips.count; i++)
        if (!self->subject_count || fails(self, &self->flips.items[i]))
            balance += carries(self, guess, &self->flips.items[i]) ? 1 : -1;
    return balance >= 0;
}

static bool was_drawn(const inquiry *self, const gh_guess *guess)
{
    bool found = false;
    for (const gh_guess *old = self->drawn; old < self->drawn + self->drawn_count; old++)
        found |= old->theory == guess->theory && old->subject == guess->subject && old->knob[0] == guess->knob[0];
    return found;
}

static void propose(inquiry *self, gh_movement movement, const gh_subject *subject)
{
    gh_guess guess = {.theory = &gh_movement_theories[movement], .subject = subject, .extent = 1};
    guess.score = 1 / gh_fit_flips(&guess, &self->flips, self->ruling);
    for (int k = 0; k < guess.theory->knobs && !(subject && guess.score >= 1); k++)
        guess.score *= ODDS_OF_KNOB;
    /* One object has few edges to show for itself. */
    if (guess.score < (subject ? 100 : 0.01) && is_to_the_point(self, &guess) && !was_drawn(self, &guess))
        gh_rank_guess(self->guesses, &self->count, MOST_CANDIDATES, guess);
}

/* Fits every movement to what is known so far, and returns the likeliest that has not been drawn; or NULL. */
static const gh_guess *likeliest(inquiry *self)
{
    self->count = 0;
    for (gh_movement movement = 0; movement < GH_VIEW_MOVEMENTS && self->flips.count > 1; movement++)
        propose(self, movement, NULL);
    for (const gh_subject *subject = self->subjects; subject < self->subjects + self->subject_count; subject++) {
        propose(self, subject->pass == GH_PASS_SKY ? GH_SKY_TURN : GH_SLIDE, subject);
        if (subject->pass == GH_PASS_OPAQUE)
            propose(self, GH_GROW, subject);
    }
    return self->count ? self->guesses : NULL;
}

static double worth_of(const gh_guess *guess, const gh_account *account)
{
    return account->gain - (guess->theory->knobs - 1) * (GAIN_OF_KNOB * account->gain + GH_FLIPPED);
}

/* Each picture shows samples that the edges have not reached, which sharpens the next fit. Returns the best one's. */
static gh_image *draw_best(inquiry *self, gh_nudge *out)
{
    gh_image *best = NULL;
    double worth = 0;
    for (const gh_guess *guess; self->drawn_count < MOST_DRAWN && (guess = likeliest(self));) {
        gh_nudge next = {.of_view = !guess->subject};
        gh_image *image = gh_replay_draw(self->replay, guess, &next.cause);
        self->drawn[self->drawn_count++] = *guess;
        if (!image)
            continue;
        next.account = gh_account_for(self->ruling, image, 1);
        gh_find_holds(&self->flips, self->ruling, image);
        bool better = worth_of(guess, &next.account) > worth;
        gh_image_free(better ? best : image);
        if (!better)
            continue;
        best = image;
        worth = worth_of(guess, &next.account);
        *out = next;
        if (next.account.mended > 10 * next.account.broken && gh_left_over(&next.account) < 0.1 &&
            guess->theory->knobs < 3)
            break;
    }
    return best;
}

gh_nudge gh_find_nudge(gh_replay *replay)
{
    inquiry self;
    gh_nudge nudge = {0};
    open_inquiry(&self, replay);
    gh_image_free(draw_best(&self, &nudge));
    const gh_account *sum = &nudge.account;
    nudge.found =
        sum->gain > 0 && (gh_moved_into_place(sum) || (gh_left_over(sum) < 0.75 && sum->mended > 2 * sum->broken + 50));
    return nudge;
}

/* Single precision puts an eye that is far from the origin a little aside, and all that it sees with it. */
static bool is_float_error(const gh_flip *flip, const gh_eye *eye)
{
    return flip->distance < GH_FLOAT_ERROR * glms_vec3_norm(eye->position) * eye->focal_length * flip->at.depth;
}

/* The flips of one edge are one piece of evidence. */
static bool is_first_of_edge(const gh_flips *flips, size_t index)
{
    for (size_t i = 0; i < index; i++)
        if (flips->items[i].edge == flips->items[index].edge)
            return false;
    return true;
}

/* Snapping moves as many edges one way as the other. If it happens not to, as in a pattern whose corners all lie alike,
 * it is still the coarsest grid's doing. */
static bool is_beyond_doubt(const gh_flips *flips, const bool *agrees, const gh_eye *eye)
{
    enum { FEWEST = 6, FEWEST_UNSNAPPED = 3 };
    int agreeing = 0, against = 0, unsnapped = 0;
    for (size_t i = 0; i < flips->count; i++) {
        const gh_flip *flip = &flips->items[i];
        if (flip->distance * GH_SUBPIXELS > GH_SNAP_DOUBT || !is_first_of_edge(flips, i))
            continue;
        agreeing += agrees[i];
        against += !agrees[i];
        unsnapped += agrees[i] && !flip->by_snapping && !is_float_error(flip, eye);
    }
    return agreeing >= FEWEST + 2 * against && unsnapped >= FEWEST_UNSNAPPED && unsnapped >= agreeing / 8;
}

static bool is_mended(const gh_comparison *c, const gh_image *guessed, size_t pixel)
{
    const uint8_t *guess = guessed->pixels;
    return 2 * gh_farthest_apart(guess + 4 * pixel, c->actual + 4 * pixel).levels < c->difference[pixel];
}

static void accuse(gh_ruling *ruling, const gh_flip *flip)
{
    gh_comparison *c = &ruling->comparison;
    const uint8_t *expected = c->expected + 4 * flip->pixel;
    int channel = gh_farthest_apart(expected, c->actual + 4 * flip->pixel).channel;
    c->marks[flip->pixel] = GH_MARK_FAILING;
    ruling->offences[flip->pixel] =
        (gh_offence){(int32_t)flip->item, (uint8_t)channel, expected[channel], expected[channel], .on_average = true};
}

gh_nudge gh_convict_of_nudge(gh_replay *replay, gh_ruling *ruling)
{
    inquiry self;
    const gh_flips *flips = &self.flips;
    const gh_eye *eye = &ruling->draft.frame.eye;
    gh_nudge nudge = {0};
    bool agrees[GH_MOST_FLIPS];
    open_inquiry(&self, replay);
    const gh_guess *first = likeliest(&self);
    for (size_t i = 0; first && i < flips->count; i++)
        agrees[i] = carries(&self, first, &flips->items[i]);
    if (!first || !is_beyond_doubt(flips, agrees, eye))
        return nudge;

    gh_image *guessed = draw_best(&self, &nudge);
    for (size_t i = 0; i < flips->count; i++)
        agrees[i] = guessed && is_mended(&ruling->comparison, guessed, flips->items[i].pixel);
    gh_image_free(guessed);
    nudge.found = nudge.account.mended >= 2 * nudge.account.broken && is_beyond_doubt(flips, agrees, eye);
    for (size_t i = 0; nudge.found && i < flips->count; i++)
        if (agrees[i])
            accuse(ruling, &flips->items[i]);
    if (nudge.found)
        gh_ruling_recount(ruling);
    return nudge;
}
