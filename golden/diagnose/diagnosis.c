/* Every theory is fitted on a sketch. The best few are drawn in full, and the first that then explains the failing
 * pixels, without spoiling others, is the cause. */
#include "golden/diagnose/diagnosis.h"

#include "golden/diagnose/capture_point.h"
#include "golden/diagnose/habits.h"
#include "golden/diagnose/nudge.h"
#include "golden/diagnose/search.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { MOST_DRAWN = 3 };

void gh_add_cause(gh_diagnosis *out, const char *kind, const char *detail)
{
    if (out->count == GH_MOST_CAUSES)
        return;
    gh_cause *cause = &out->causes[out->count++];
    cause->kind = kind;
    snprintf(cause->detail, sizeof cause->detail, "%s", detail);
}

static void append(gh_cause *cause, const char *more)
{
    size_t length = strlen(cause->detail);
    snprintf(cause->detail + length, sizeof cause->detail - length, "%s", more);
}

static double mean_failure(const gh_comparison *c)
{
    uint64_t sum = 0;
    for (size_t i = 0; i < gh_comparison_size(c); i++)
        sum += c->marks[i] == GH_MARK_FAILING ? c->difference[i] : 0;
    return (double)sum / (double)c->marked[GH_MARK_FAILING];
}

static bool explains(const gh_search *search, const gh_guess *guess, const gh_account *sum)
{
    const gh_comparison *c = &search->whole.sketch->ruling->comparison;
    double left = gh_left_over(sum);

    bool faint = mean_failure(c) < 5;
    if (guess->theory->traits & GH_MOVES && guess->theory->knobs)
        return gh_moved_into_place(sum);
    /* An engine's own shading answers a mistake only roughly as ours does. */
    if (search->whole.sketch->the_case->baseline)
        return left <= GH_LEFT_OVER_ROUGHLY;
    /* Near the noise, the errors that are left say less than whether they still have a pattern. Much would nearly fit a
     * faint change of everything. */
    if (search->pattern_share > 0.14 && 10 * c->marked[GH_MARK_FAILING] > gh_comparison_size(c) && faint)
        return false;
    return left <=
           (search->pattern_share < 0.1 && guess == search->guesses && guess->theory->knobs ? 0.6 : GH_LEFT_OVER);
}

typedef enum { REFUTED, IN_PART, IN_FULL } finding;

static finding confirm(const gh_search *search, const gh_guess *guess, gh_cause *cause)
{
    gh_sketch *sketch = search->whole.sketch;
    gh_image *image = gh_replay_draw(sketch->replay, guess, cause);
    if (!image)
        return REFUTED;
    gh_account sum = gh_account_for(sketch->ruling, image, guess->extent);
    gh_image_free(image);

    /* Moving a large face under the lights is a way of tinting it. */
    if (guess->subject && guess->theory->traits & GH_MOVES && guess->theory->knobs && search->pattern_share > 0.1 &&
        mean_failure(&sketch->ruling->comparison) < 5)
        return REFUTED;
    if (guess->extent != 1) {
        char words[48];
        snprintf(words, sizeof words, ", to about %.0f %% of that effect", 100 * guess->extent);
        append(cause, words);
    }
    if (explains(search, guess, &sum))
        return IN_FULL;
    if (guess->theory->traits & GH_PATCHY && guess->extent == 1 &&
        sum.failing.after < GH_LEFT_OVER * sum.failing.before) {
        append(cause, ", in places");
        return IN_FULL;
    }
    append(cause, "; more is wrong elsewhere");
    bool explains_own = sum.own.after < GH_LEFT_OVER / 2 * sum.own.before && gh_left_over(&sum) < 0.99;
    return explains_own && guess->theory->traits & GH_MAY_REPEAT && guess->extent == 1 ? IN_PART : REFUTED;
}

/* Two mistakes can give one picture: a sheet whose front is culled is simply gone. */
static void mention_twin(const gh_search *search, const gh_guess *guess, gh_cause *cause)
{
    const gh_guess *end = search->guesses + search->count;
    for (const gh_guess *twin = guess + 1; twin < end && twin->score == guess->score; twin++) {
        gh_cause other;
        if (twin->extent != 1 || twin->in_places || !gh_put_in_words(search->whole.sketch->replay, twin, &other) ||
            strcmp(other.kind, cause->kind) == 0)
            continue;
        if (strlen(cause->detail) + strlen("; or ") + strlen(other.detail) < sizeof cause->detail) {
            append(cause, "; or ");
            append(cause, other.detail);
        }
        return;
    }
}

static finding confirm_best(const gh_search *search, double bar, gh_cause *cause)
{
    finding found = REFUTED;
    const gh_guess *guess = search->guesses, *end = guess + search->count;
    for (int drawn = 0; guess < end && drawn < MOST_DRAWN && found == REFUTED && guess->score <= bar; guess++) {
        /* Subjects that overlap give the same picture twice. */
        if (guess > search->guesses && guess->theory == guess[-1].theory && guess->score == guess[-1].score)
            continue;
        found = confirm(search, guess, cause);
        if (found == IN_FULL)
            mention_twin(search, guess, cause);
        drawn++;
    }
    return found;
}

/* Plainly wrong over much of the sky, and nowhere in the scenery that is there to see. */
static bool is_only_the_sky(const gh_sketch *sketch)
{
    const gh_comparison *c = &sketch->ruling->comparison;
    size_t failing = c->marked[GH_MARK_FAILING], size = gh_comparison_size(c);
    double scenery = 0;
    for (int i = 0; i < 25; i++)
        scenery += gh_depth_at(sketch->ruling->stage, (2 * (i % 5) + 1) * c->width / 10,
                               (2 * (i / 5) + 1) * c->height / 10) > 0;
    return sketch->replay->suspects.scenery < 0.1 && scenery >= 4 && failing > size / 35 && mean_failure(c) > 5 &&
           (size_t)c->bounds.width * (size_t)c->bounds.height > size / 8;
}

static bool search(gh_sketch *sketch, gh_diagnosis *out)
{
    gh_search tried;
    if (!gh_search_theories(&tried, sketch))
        return false;
    gh_fitter fitter = tried.whole;
    gh_guess habits = tried.habits;
    gh_post_process late = gh_find_post_process(&fitter);
    double best = gh_min(tried.count ? tried.guesses[0].score : fitter.unexplained, late.score);
    /* A guess that is much worse than the best is not what happened, however much it explains. */
    double bar = gh_min(gh_mix(best, fitter.unexplained, 0.1), late.score);
    bool by_habit = habits.knob[0] != 0 && habits.score <= gh_mix(best, fitter.unexplained, 0.002);
    if (by_habit && !gh_try_habits(&fitter, &habits, false, out))
        return false;
    gh_cause cause;
    finding found = out->count ? REFUTED : confirm_best(&tried, bar, &cause);
    if (!out->count && found != IN_FULL && !sketch->replay->failed &&
        !gh_try_habits(&fitter, habits.score < 0.8 * fitter.unexplained && habits.score <= bar ? &habits : NULL, true,
                       out))
        return false;
    if (!out->count && found != REFUTED)
        out->causes[out->count++] = cause;
    if (!out->count && late.score > 0.7 * fitter.unexplained && is_only_the_sky(sketch))
        out->causes[out->count++] = (gh_cause){"sky", "only the sky is wrong; no hypothesis says how"};
    if (!out->count) {
        out->causes[out->count++] = (gh_cause){"unknown", "no hypothesis explains it"};
        if (late.effect && late.score <= gh_mix(best, fitter.unexplained, 0.1))
            snprintf(out->causes->detail, sizeof out->causes->detail,
                     "it looks post-processed (%s): capture it before anti-aliasing passes, bloom, grading and UI",
                     late.effect);
    }
    return !sketch->replay->failed && (!sketch->arena.exhausted || gh_fail_memory(sketch->err));
}

/* The accidents of reading a framebuffer need no scene. */
static bool is_misread(const gh_comparison *comparison, gh_cause *cause)
{
    return gh_recognise(comparison, cause) &&
           (strcmp(cause->kind, "flipped") == 0 || strcmp(cause->kind, "channels") == 0);
}

static bool is_unknown(const gh_diagnosis *diagnosis)
{
    return diagnosis->count && strcmp(diagnosis->causes->kind, "unknown") == 0;
}

static bool explain_pixels(gh_replay *replay, gh_diagnosis *out)
{
    if ((out->count = is_misread(&replay->ruling->comparison, out->causes)))
        return true;
    gh_nudge nudge = gh_find_nudge(replay);
    bool done = true;
    /* Much else can look like a slight move of one thing. */
    if (!nudge.found || !nudge.of_view) {
        gh_sketch sketch;
        done = gh_sketch_open(&sketch, replay) && search(&sketch, out);
        gh_sketch_close(&sketch);
    }
    if (nudge.found && (!out->count || is_unknown(out)))
        *out = (gh_diagnosis){.causes = {nudge.cause}, .count = 1};
    return done;
}

bool gh_diagnose(gh_diagnosis *out, const gh_case *the_case, gh_ruling *ruling, gh_error *err)
{
    *out = (gh_diagnosis){0};
    gh_replay replay;
    bool done = gh_replay_open(&replay, the_case, ruling, err);
    if (done && ruling->comparison.marked[GH_MARK_FAILING]) {
        done = explain_pixels(&replay, out);
    } else if (done) {
        gh_nudge nudge = gh_convict_of_nudge(&replay, ruling);
        *out = (gh_diagnosis){.causes = {nudge.cause}, .count = nudge.found};
    }
    done = done && !replay.failed;
    gh_replay_close(&replay);
    if (*ruling->scatter.complaint) {
        out->count = is_unknown(out) ? 0 : out->count - (out->count == GH_MOST_CAUSES);
        gh_add_cause(out, "precipitation", ruling->scatter.complaint);
    }
    return done;
}
