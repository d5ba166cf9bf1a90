/* Every theory is fitted on a sketch. The best few are drawn in full, and the first that then explains the failing
 * pixels, without spoiling others, is the cause. */
#include "golden/oracle/diagnosis/diagnosis.h"

#include "golden/oracle/diagnosis/capture_point.h"
#include "golden/oracle/diagnosis/habits.h"
#include "golden/oracle/diagnosis/search.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

/* The share of the error that a cause may leave. One that moves every edge cannot put each back to the subpixel. */
#define LEFT_OVER 0.35
#define LEFT_OVER_BY_MOTION 0.55

/* Sums of errors, in levels, beyond the one that any GPU may have. */
typedef struct {
    double before, after;
} errors;

typedef struct {
    errors failing, others;
    errors own; /* where the guess changes something */
} account;

static account account_for(const gh_ruling *ruling, const gh_image *image, double extent)
{
    const gh_comparison *c = &ruling->comparison;
    const uint8_t *guessed = image->pixels, *reference = ruling->reference->pixels;
    int moves[3][256];
    for (int i = 0; i < 3 * 256; i++)
        moves[i / 256][i % 256] =
            (int)(256 * extent *
                  (c->expected == reference ? (float)(i % 256) : ruling->response.level[i / 256][i % 256]));
    account sum = {0};
    for (size_t i = 0; i < gh_comparison_size(c); i++) {
        bool fails = c->marks[i] == GH_MARK_FAILING;
        if (!fails && (c->marks[i] == GH_MARK_MASKED || memcmp(guessed + 4 * i, reference + 4 * i, 4) == 0))
            continue;
        int before = 0, after = 0, change = 0;
        for (size_t k = 4 * i; k < 4 * i + 3; k++) {
            int apart = 256 * (c->actual[k] - c->expected[k]),
                moved = moves[k % 4][guessed[k]] - moves[k % 4][reference[k]];
            before = gh_max_int(before, abs(apart));
            after = gh_max_int(after, abs(apart - moved));
            change = gh_max_int(change, abs(moved));
        }
        double was = gh_max(before / 256.0 - 1, 0), is = gh_max(after / 256.0 - 1, 0);
        errors *to = fails ? &sum.failing : &sum.others;
        to->before += was;
        to->after += is;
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

static double mean_failure(const gh_comparison *c)
{
    uint64_t sum = 0;
    for (size_t i = 0; i < gh_comparison_size(c); i++)
        sum += c->marks[i] == GH_MARK_FAILING ? c->difference[i] : 0;
    return (double)sum / (double)c->marked[GH_MARK_FAILING];
}

static bool explains(const gh_search *search, const gh_guess *guess, account sum)
{
    const gh_comparison *c = &search->whole.sketch->ruling->comparison;
    double left = sum.failing.after / sum.failing.before;
    /* Most of the edges that a slight move flips are in doubt anyway, but they are evidence all the same. */
    if (guess->theory->traits & GH_MOVES && guess->theory->knobs)
        return left <= LEFT_OVER_BY_MOTION ||
               (sum.own.after < LEFT_OVER * sum.own.before && sum.own.before > sum.failing.before / 2);
    /* An engine's own shading answers a mistake only roughly as ours does. */
    if (search->whole.sketch->the_case->baseline)
        return left <= LEFT_OVER_BY_MOTION;
    /* Near the noise, the errors that are left say less than whether they still have a pattern. Much would nearly fit a
     * faint change of everything. */
    if (search->pattern_share > 0.14 && 10 * c->marked[GH_MARK_FAILING] > gh_comparison_size(c) && mean_failure(c) < 5)
        return false;
    return left <= (search->pattern_share < 0.1 && guess == search->guesses && guess->theory->knobs ? 0.6 : LEFT_OVER);
}

typedef enum { REFUTED, IN_PART, IN_FULL } finding;

static finding confirm(const gh_search *search, const gh_guess *guess, gh_cause *cause)
{
    gh_sketch *sketch = search->whole.sketch;
    gh_image *image = gh_sketch_in_full(sketch, guess, cause);
    if (!image)
        return REFUTED;
    account sum = account_for(sketch->ruling, image, guess->extent);
    gh_image_free(image);
    sum.failing.after += gh_max(sum.others.after - sum.others.before, 0);
    if (guess->extent != 1) {
        char words[48];
        snprintf(words, sizeof words, ", to about %.0f %% of that effect", 100 * guess->extent);
        append(cause, words);
    }
    if (explains(search, guess, sum))
        return IN_FULL;
    append(cause, "; more is wrong elsewhere");
    bool explains_own = sum.own.after < LEFT_OVER / 2 * sum.own.before && sum.failing.after < sum.failing.before;
    return explains_own && guess->theory->traits & GH_MAY_REPEAT && guess->extent == 1 ? IN_PART : REFUTED;
}

static finding confirm_best(const gh_search *search, double bar, gh_cause *cause)
{
    finding found = REFUTED;
    for (size_t i = 0; i < search->count && i < 3 && found == REFUTED && search->guesses[i].score <= bar; i++)
        found = confirm(search, &search->guesses[i], cause);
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
    return sketch->suspects.scenery < 0.1 && scenery >= 4 && failing > size / 35 && mean_failure(c) > 5 &&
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
    if (!out->count && found != IN_FULL && !sketch->failed &&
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
