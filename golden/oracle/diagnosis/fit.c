#include "golden/oracle/diagnosis/fit.h"

#include <string.h>

/* Errors beyond this many levels count in proportion. */
#define KNEE 1.5f
/* A freedom must earn this share of what is explained. */
#define PRICE 0.012

enum { MOST_TURNS = 8, LANES = 8 };

bool gh_fitter_open(gh_fitter *fitter, gh_sketch *sketch, gh_error *err)
{
    gh_arena *arena = &sketch->arena;
    *fitter = (gh_fitter){sketch,
                          GH_NEW(arena, float, sketch->count),
                          GH_NEW(arena, float, sketch->count),
                          GH_NEW(arena, float, sketch->count),
                          {0},
                          0,
                          0};
    for (int k = 0; k < GH_MOST_KNOBS; k++)
        fitter->slopes[k] = GH_NEW(arena, float, sketch->count);
    if (arena->exhausted)
        return gh_fail_memory(err);
    fitter->best = fitter->unexplained = gh_loss_of(fitter, fitter->change, 0);
    return true;
}

/* Sums in a fixed number of lanes: the compiler may use vectors, and the result is the same without them. */
#define SUM_OVER(count, i, term)                                       \
    __extension__({                                                    \
        float lanes_[LANES] = {0};                                     \
        size_t first_ = 0;                                             \
        for (; first_ + LANES <= (count); first_ += LANES)             \
            for (size_t k_ = 0, (i) = first_; k_ < LANES; k_++, (i)++) \
                lanes_[k_] += (term);                                  \
        double sum_ = 0;                                               \
        for (size_t(i) = first_; (i) < (count); (i)++)                 \
            sum_ += (term);                                            \
        for (int k_ = 0; k_ < LANES; k_++)                             \
            sum_ += lanes_[k_];                                        \
        sum_;                                                          \
    })

/* For least squares that follow the loss. */
static inline float pull(float weight, float left)
{
    return weight * KNEE / (KNEE + fabsf(left));
}

double gh_loss_of(gh_fitter *fitter, const float *change, double extent)
{
    const gh_sketch *sketch = fitter->sketch;
    const float *weight = sketch->weight, *sag = sketch->sag, *wanted = sketch->wanted;
    float *restrict left = fitter->left, scale = (float)extent;
    size_t count = sketch->count;
    for (size_t i = 0; i < count; i++)
        left[i] = wanted[i] - scale * change[i];
    double along = SUM_OVER(count, i, pull(weight[i], left[i]) * sag[i] * left[i]),
           length = SUM_OVER(count, i, pull(weight[i], left[i]) * sag[i] * sag[i]);
    float bias = (float)gh_clamp(-along / gh_max(length, 1), 0, 0.7);
    for (size_t i = 0; i < count; i++)
        left[i] += bias * sag[i];
    return SUM_OVER(count, i, weight[i] * left[i] * left[i] / (KNEE + fabsf(left[i])));
}

double gh_fit_extent(gh_fitter *fitter, const float *change, double least, double most, double *extent)
{
    const float *weight = fitter->sketch->weight, *wanted = fitter->sketch->wanted, *left = fitter->left;
    size_t count = fitter->sketch->count;
    double length = SUM_OVER(count, i, weight[i] * change[i] * change[i]);
    *extent = gh_clamp(SUM_OVER(count, i, weight[i] * change[i] * wanted[i]) / gh_max(length, 1e-9), least, most);
    double loss = gh_loss_of(fitter, change, *extent);
    for (int turn = 0; turn < 2 && loss < fitter->unexplained && *extent != 0; turn++) {
        length = SUM_OVER(count, i, pull(weight[i], left[i]) * change[i] * change[i]);
        double along = SUM_OVER(count, i, pull(weight[i], left[i]) * change[i] * left[i]);
        *extent = gh_clamp(*extent + along / gh_max(length, 1e-9), least, most);
        loss = gh_loss_of(fitter, change, *extent);
    }
    return loss;
}

void gh_solve(gh_equations equations, int count, double *out)
{
    double(*row)[GH_MOST_KNOBS + 1] = equations.row, largest = 1e-12;
    for (int k = 0; k < count; k++)
        largest = gh_max(largest, row[k][k]);
    /* A knob that does nothing stays where it is. */
    for (int k = 0; k < count; k++)
        row[k][k] += 1e-4 * row[k][k] + 1e-7 * largest;
    for (int k = 0; k < count; k++) {
        for (int other = 0; other < count; other++) {
            double factor = other == k ? 0 : row[other][k] / row[k][k];
            for (int column = 0; column <= count; column++)
                row[other][column] -= factor * row[k][column];
        }
    }
    for (int k = 0; k < count; k++)
        out[k] = row[k][count] / row[k][k];
}

double gh_priced(const gh_fitter *fitter, double loss, double freedoms)
{
    return loss + PRICE * freedoms * gh_max(fitter->unexplained - loss, 0);
}

static bool keep(gh_fitter *fitter, gh_guess *guess, double loss, int freedoms)
{
    fitter->best = gh_min(fitter->best, loss);
    guess->score = gh_priced(fitter, loss, freedoms + (guess->subject ? 0.25 : 0));
    return loss < 0.995 * fitter->unexplained;
}

bool gh_score(gh_fitter *fitter, gh_guess *guess)
{
    guess->extent = 1;
    return gh_sketch_change(fitter->sketch, guess, fitter->trial) &&
           keep(fitter, guess, gh_loss_of(fitter, fitter->trial, 1), guess->theory->knobs);
}

static bool choose_variant(gh_fitter *fitter, gh_guess *guess)
{
    const gh_theory *theory = guess->theory;
    bool found = false;
    for (int i = 0; i == 0 || (i < GH_MOST_STARTS && theory->starts[i] != 0); i++) {
        gh_guess variant = {theory, guess->subject, {theory->starts[i]}, 1, 0}, partly = variant;
        if (!gh_sketch_change(fitter->sketch, &variant, fitter->trial))
            continue;
        bool kept = keep(fitter, &variant, gh_loss_of(fitter, fitter->trial, 1), 0);
        if (!(theory->traits & GH_ALL_OR_NONE) &&
            keep(fitter, &partly, gh_fit_extent(fitter, fitter->trial, 0, 1.5, &partly.extent), 2) &&
            (!kept || partly.score < variant.score)) {
            variant = partly;
            kept = true;
        }
        if (kept && (!found || variant.score < guess->score))
            *guess = variant;
        found |= kept;
    }
    return found;
}

static void adopt_trial(gh_fitter *fitter)
{
    float *held = fitter->change;
    fitter->change = fitter->trial;
    fitter->trial = held;
}

/* The loss there, or a negative number if the mistake cannot be made. */
static double choose_start(gh_fitter *fitter, gh_guess *guess)
{
    if (!gh_sketch_change(fitter->sketch, guess, fitter->change))
        return -1;
    double loss = gh_loss_of(fitter, fitter->change, 1), at_zero = loss;
    /* They are for large mistakes, and none is needed where little is wrong or much is explained. */
    bool wanted = fitter->best > 0.25 * fitter->unexplained;
    for (int i = 0; wanted && i < GH_MOST_STARTS && guess->theory->starts[i] != 0; i++) {
        gh_guess start = {guess->theory, guess->subject, {guess->theory->starts[i]}, 1, 0};
        double there =
            gh_sketch_change(fitter->sketch, &start, fitter->trial) ? gh_loss_of(fitter, fitter->trial, 1) : loss;
        if (there < gh_min(loss, 0.95 * at_zero)) {
            loss = there;
            *guess = start;
            adopt_trial(fitter);
        }
    }
    return loss;
}

/* Each by a step of its knob. */
static bool measure_slopes(gh_fitter *fitter, const gh_guess *guess)
{
    for (int k = 0; k < guess->theory->knobs; k++) {
        gh_guess turned = *guess;
        turned.knob[k] += guess->theory->step;
        if (!gh_sketch_change(fitter->sketch, &turned, fitter->slopes[k]))
            return false;
        for (size_t i = 0; i < fitter->sketch->count; i++)
            fitter->slopes[k][i] -= fitter->change[i];
    }
    return true;
}

/* Gauss and Newton's, in steps. Returns the loss that it promises. */
static double propose(gh_fitter *fitter, int knobs, double *steps)
{
    const float *weight = fitter->sketch->weight;
    float *left = fitter->left, *pulls = fitter->trial;
    size_t count = fitter->sketch->count;
    double promised = gh_loss_of(fitter, fitter->change, 1);
    memset(steps, 0, (size_t)knobs * sizeof *steps);
    for (int round = 0; round < 2; round++) {
        for (size_t i = 0; i < count; i++)
            pulls[i] = pull(weight[i], left[i] * (round ? 1 : 0.25f));
        gh_equations equations = {0};
        for (int a = 0; a < knobs; a++) {
            const float *first = fitter->slopes[a];
            for (int b = 0; b <= a; b++) {
                const float *second = fitter->slopes[b];
                equations.row[a][b] = equations.row[b][a] = SUM_OVER(count, i, pulls[i] * first[i] * second[i]);
            }
            equations.row[a][knobs] = SUM_OVER(count, i, pulls[i] * first[i] * left[i]);
        }
        double more[GH_MOST_KNOBS];
        gh_solve(equations, knobs, more);
        for (int k = 0; k < knobs; k++) {
            steps[k] += more[k];
            for (size_t i = 0; i < count; i++)
                left[i] -= (float)more[k] * fitter->slopes[k][i];
        }
        promised = SUM_OVER(count, i, weight[i] * left[i] * left[i] / (KNEE + fabsf(left[i])));
    }
    return promised;
}

/* Broyden's: the least change to the slopes by which they would have foretold the trial. */
static void learn(gh_fitter *fitter, int knobs, const double *steps)
{
    double length = 1e-12;
    for (int k = 0; k < knobs; k++)
        length += steps[k] * steps[k];
    float *restrict surprise = fitter->left;
    size_t count = fitter->sketch->count;
    for (size_t i = 0; i < count; i++)
        surprise[i] = fitter->trial[i] - fitter->change[i];
    for (int k = 0; k < knobs; k++)
        for (size_t i = 0; i < count; i++)
            surprise[i] -= (float)steps[k] * fitter->slopes[k][i];
    for (int k = 0; k < knobs; k++)
        for (size_t i = 0; i < count; i++)
            fitter->slopes[k][i] += (float)(steps[k] / length) * surprise[i];
}

/* One that has gained far less than the best so far is unlikely to catch up. */
static bool is_hopeful(const gh_fitter *fitter, double loss, int turn)
{
    double gain = fitter->unexplained - loss;
    return gain > 0.01 * fitter->unexplained && gain > (turn ? 0.7 : 0.5) * (fitter->unexplained - fitter->best);
}

bool gh_fit(gh_fitter *fitter, gh_guess *guess)
{
    const double farthest = 15; /* steps in one turn */
    const gh_theory *theory = guess->theory;
    if (!theory->knobs)
        return choose_variant(fitter, guess);
    guess->extent = 1;
    double loss = choose_start(fitter, guess);
    if (loss < 0 || !measure_slopes(fitter, guess))
        return false;
    for (int turn = 0, misses = 0; turn < MOST_TURNS && misses < 2; turn++) {
        double steps[GH_MOST_KNOBS], promised = propose(fitter, theory->knobs, steps), longest = farthest;
        if (!is_hopeful(fitter, promised, turn) || loss - promised < 0.003 * (fitter->unexplained - promised))
            break;
        for (int k = 0; k < theory->knobs; k++)
            longest = gh_max(longest, fabs(steps[k]));
        gh_guess next = *guess;
        for (int k = 0; k < theory->knobs; k++)
            next.knob[k] += (steps[k] *= farthest / longest) * theory->step;
        if (!gh_sketch_change(fitter->sketch, &next, fitter->trial))
            break;
        learn(fitter, theory->knobs, steps);
        double there = gh_loss_of(fitter, fitter->trial, 1);
        misses += there >= loss;
        if (there < loss) {
            loss = there;
            *guess = next;
            adopt_trial(fitter);
        }
    }
    return keep(fitter, guess, loss, theory->knobs);
}
