/* Every theory is fitted on a sketch. The best few are drawn in full, and the first that then explains the failing
 * pixels, without spoiling others, is the cause. */
#include "golden/oracle/diagnosis/diagnosis.h"

#include "golden/oracle/diagnosis/capture_point.h"
#include "golden/oracle/diagnosis/habits.h"
#include "golden/oracle/diagnosis/motion.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { SHORTLIST = 3 };

/* The share of the error that a cause may leave. One that moves every edge cannot put each back to the subpixel. */
#define LEFT_OVER 0.25
#define LEFT_OVER_BY_MOTION 0.5

typedef struct {
    gh_guess guesses[SHORTLIST + 1];
    size_t count;
} shortlist;

static void offer(shortlist *list, gh_guess guess)
{
    size_t at = list->count;
    for (; at > 0 && list->guesses[at - 1].score > guess.score; at--)
        list->guesses[at] = list->guesses[at - 1];
    list->guesses[at] = guess;
    list->count += list->count < SHORTLIST;
}

static void try_theory(gh_fitter *fitter, const gh_theory *theory, shortlist *list)
{
    const gh_suspects *suspects = &fitter->sketch->suspects;
    if ((theory->traits & GH_OF_LIT && suspects->lit < 0.5) ||
        (theory->traits & GH_OF_SCENERY && suspects->scenery < 0.3))
        return;
    bool of_subject = theory->traits & GH_OF_SUBJECT;
    for (size_t i = 0; i < (of_subject ? suspects->count : 1); i++) {
        gh_guess guess = {.theory = theory, .subject = of_subject ? &suspects->subjects[i] : NULL};
        if (!(of_subject && guess.subject->local && !(theory->traits & GH_MAY_REPEAT)) && gh_fit(fitter, &guess))
            offer(list, guess);
    }
}

static void try_theories(gh_fitter *fitter, shortlist *list)
{
    const gh_theory *const families[] = {gh_habit_theories, gh_fog_theories,     gh_light_theories, gh_picture_theories,
                                         gh_draw_theories,  gh_texture_theories, gh_view_theories};
    gh_guess motions[GH_MOVEMENTS];
    for (size_t i = 0, count = gh_trace_motion(fitter->sketch->ruling, &fitter->sketch->arena, motions); i < count; i++)
        if (gh_score(fitter, &motions[i]))
            offer(list, motions[i]);
    /* The dear ones go last, when the cheap ones have set the bar. */
    for (int dear = 0; dear < 2; dear++)
        for (size_t i = 0; i < GH_COUNT(families); i++)
            for (const gh_theory *theory = families[i]; theory->make; theory++)
                if (dear == ((theory->traits & (GH_MOVES | GH_RESHOOTS)) != 0))
                    try_theory(fitter, theory, list);
}

/* Sums of errors, in levels, beyond the one that any GPU may have. */
typedef struct {
    double before, after;
} errors;

typedef struct {
    errors failing; /* `after` includes what is newly wrong elsewhere */
    errors own;     /* where the guess changes something */
} account;

static account account_for(const gh_ruling *ruling, const gh_image *image, double extent)
{
    const gh_comparison *c = &ruling->comparison;
    const uint8_t *guessed = image->pixels, *reference = ruling->reference->pixels;
    int scale = (int)(256 * extent + 0.5);
    account sum = {0};
    for (size_t i = 0; i < gh_comparison_size(c); i++) {
        bool fails = c->marks[i] == GH_MARK_FAILING;
        if (!fails && (c->marks[i] == GH_MARK_MASKED || memcmp(guessed + 4 * i, reference + 4 * i, 4) == 0))
            continue;
        int before = 0, after = 0, change = 0;
        for (size_t k = 4 * i; k < 4 * i + 3; k++) {
            int apart = 256 * (c->actual[k] - c->expected[k]), moved = scale * (guessed[k] - reference[k]);
            before = gh_max_int(before, abs(apart));
            after = gh_max_int(after, abs(apart - moved));
            change = gh_max_int(change, abs(moved));
        }
        double was = gh_max(before / 256.0 - 1, 0), is = gh_max(after / 256.0 - 1, 0);
        sum.failing.before += fails ? was : 0;
        sum.failing.after += fails ? is : gh_max(is - was - 1, 0);
        sum.own.before += change > 3 * 256 ? was : 0;
        sum.own.after += change > 3 * 256 ? is : 0;
    }
    return sum;
}

static void append(gh_cause *cause, const char *more)
{
    size_t length = strlen(cause->detail);
    snprintf(cause->detail + length, sizeof cause->detail - length, "%s", more);
}

static bool confirm(gh_sketch *sketch, const gh_guess *guess, bool in_part, gh_cause *cause)
{
    bool repeats = guess->theory->traits & GH_MAY_REPEAT;
    gh_image *image = !in_part || repeats ? gh_sketch_in_full(sketch, guess, cause) : NULL;
    if (!image)
        return false;
    account sum = account_for(sketch->ruling, image, guess->extent);
    gh_image_free(image);
    if (guess->extent != 1) {
        char words[48];
        snprintf(words, sizeof words, ", to about %.0f %% of that effect", 100 * guess->extent);
        append(cause, words);
    }
    if (in_part) {
        append(cause, "; more is wrong elsewhere");
        return sum.own.after < LEFT_OVER / 2 * sum.own.before && sum.failing.after < sum.failing.before;
    }
    bool moves = guess->theory->traits & GH_MOVES && guess->theory->knobs;
    return sum.failing.after <= (moves ? LEFT_OVER_BY_MOTION : LEFT_OVER) * sum.failing.before;
}

static void confirm_any(gh_sketch *sketch, const shortlist *list, double bar, bool in_part, gh_diagnosis *out)
{
    for (size_t i = 0; i < list->count && !out->count && list->guesses[i].score <= bar; i++)
        out->count += confirm(sketch, &list->guesses[i], in_part, out->causes);
}

static bool search(gh_sketch *sketch, gh_diagnosis *out)
{
    gh_fitter fitter;
    if (!gh_fitter_open(&fitter, sketch, sketch->err))
        return false;
    shortlist list = {0};
    try_theories(&fitter, &list);
    gh_guess habits = gh_guess_habits(&fitter);
    gh_post_process late = gh_find_post_process(&fitter);
    double best = gh_min(list.count ? list.guesses[0].score : fitter.unexplained, late.score);
    /* A guess that is much worse than the best is not what happened, however much it explains. */
    double bar = gh_min(gh_mix(best, fitter.unexplained, 0.1), late.score);
    bool by_habit = habits.knob[0] != 0 && habits.score <= gh_mix(best, fitter.unexplained, 0.002);
    if (by_habit && !gh_try_habits(&fitter, &habits, false, out))
        return false;
    confirm_any(sketch, &list, bar, false, out);
    if (!out->count && !sketch->failed &&
        !gh_try_habits(&fitter, habits.score < 0.8 * fitter.unexplained && habits.score <= bar ? &habits : NULL, true,
                       out))
        return false;
    confirm_any(sketch, &list, bar, true, out);
    if (!out->count) {
        out->causes[out->count++] = (gh_cause){"unknown", "no hypothesis explains it"};
        if (late.effect && late.score <= gh_mix(best, fitter.unexplained, 0.1))
            snprintf(out->causes->detail, sizeof out->causes->detail,
                     "it looks post-processed (%s): capture it before anti-aliasing passes, bloom, grading and UI",
                     late.effect);
    }
    return !sketch->failed && (!sketch->arena.exhausted || gh_fail_memory(sketch->err));
}

/* The accidents of reading a framebuffer need no scene. */
static bool is_misread(const gh_comparison *comparison, gh_cause *cause)
{
    return gh_recognise(comparison, cause) &&
           (strcmp(cause->kind, "flipped") == 0 || strcmp(cause->kind, "channels") == 0);
}

bool gh_diagnose(gh_diagnosis *out, const gh_case *the_case, const gh_ruling *ruling, gh_error *err)
{
    *out = (gh_diagnosis){0};
    bool done = true;
    if (ruling->comparison.marked[GH_MARK_FAILING] && !(out->count = is_misread(&ruling->comparison, out->causes))) {
        gh_sketch sketch;
        done = gh_sketch_open(&sketch, the_case, ruling, err) && search(&sketch, out);
        gh_sketch_close(&sketch);
    }
    if (*ruling->scatter.complaint) {
        bool unknown = out->count && strcmp(out->causes->kind, "unknown") == 0;
        gh_cause *cause = &out->causes[unknown ? 0 : out->count < GH_MOST_CAUSES ? out->count++ : out->count - 1];
        cause->kind = "precipitation";
        snprintf(cause->detail, sizeof cause->detail, "%s", ruling->scatter.complaint);
    }
    return done;
}
