#include "golden/diagnose/fit.h"

#include <string.h>

/* Errors beyond this many levels count in proportion. */
#define KNEE 1.5f
/* Each degree of freedom costs this share of what is explained, so that the simpler of two good fits wins. */
#define PRICE 0.012

enum { MOST_TURNS = 8, FREEDOM_OF_PLACES = 6, LANES = 8 };

bool gh_fitter_open(gh_fitter *fitter, gh_sample_set *sample_set, size_t count, gh_error *err)
{
    gh_arena *arena = &sample_set->arena;
    *fitter = (gh_fitter){.sample_set = sample_set,
                          .count = count,
                          .change = GH_NEW(arena, float, count),
                          .trial = GH_NEW(arena, float, count),
                          .left = GH_NEW(arena, float, count)};
    for (int k = 0; k < GH_MOST_PARAMETERS; k++)
        fitter->slopes[k] = GH_NEW(arena, float, count);
    if (arena->exhausted)
        return gh_fail_memory(err);
    fitter->best = fitter->unexplained = gh_loss_of(fitter, fitter->change, 0);
    return true;
}

bool gh_try(gh_fitter *fitter, const gh_estimate *estimate)
{
    return gh_sample_set_change(fitter->sample_set, estimate, fitter->count, fitter->trial);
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
    const gh_sample_set *sample_set = fitter->sample_set;
    const float *weight = sample_set->weight, *sag = sample_set->sag, *wanted = sample_set->wanted;
    float *restrict left = fitter->left, scale = (float)extent;
    size_t count = fitter->count;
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
    const float *weight = fitter->sample_set->weight, *wanted = fitter->sample_set->wanted, *left = fitter->left;
    size_t count = fitter->count;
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

double gh_pattern_left(const gh_fitter *fitter)
{
    const float *weight = fitter->sample_set->weight, *left = fitter->left;
    return SUM_OVER(fitter->count - 3, i,
                    (weight[i] < weight[i + 3] ? weight[i] : weight[i + 3]) * left[i] * left[i + 3] /
                        (KNEE + (fabsf(left[i]) + fabsf(left[i + 3])) / 2));
}

double gh_priced(const gh_fitter *fitter, double loss, double freedoms)
{
    return loss + PRICE * freedoms * gh_max(fitter->unexplained - loss, 0);
}

/* Of two subjects that explain as much, an object says more than all of the scenery does. */
static double freedom_of(const gh_subject *subject)
{
    return !subject ? 0 : subject->pass == GH_PASS_OPAQUE && subject->scope <= GH_SCOPE_LAYER ? 0.3 : 0.25;
}

static bool keep(gh_fitter *fitter, gh_estimate *estimate, double loss, int freedoms)
{
    /* What is made only where pixels fail can spoil nothing, so it is no standard for other estimates. */
    if (!estimate->in_places)
        fitter->best = gh_min(fitter->best, loss);
    estimate->score = gh_priced(fitter, loss, freedoms + freedom_of(estimate->subject));
    return loss < 0.995 * fitter->unexplained;
}

bool gh_score(gh_fitter *fitter, gh_estimate *estimate)
{
    estimate->extent = 1;
    return gh_try(fitter, estimate) &&
           keep(fitter, estimate, gh_loss_of(fitter, fitter->trial, 1), estimate->hypothesis->parameter_count);
}

/* A fault with no parameters is scored three ways: made in full, made to some extent, and made only where pixels fail.
 */
static bool score_variant(gh_fitter *fitter, gh_estimate *estimate)
{
    unsigned traits = estimate->hypothesis->traits;
    estimate->extent = 1;
    estimate->in_places = false;
    if (!gh_try(fitter, estimate))
        return false;
    gh_estimate partly = *estimate, locally = *estimate;
    bool kept = keep(fitter, estimate, gh_loss_of(fitter, fitter->trial, 1), 0);
    if (!(traits & GH_ALL_OR_NONE) &&
        keep(fitter, &partly, gh_fit_extent(fitter, fitter->trial, 0, 1.5, &partly.extent), 2)) {
        *estimate = partly.score < estimate->score ? partly : *estimate;
        kept = true;
    }
    locally.in_places = traits & GH_PATCHY;
    for (size_t i = 0; locally.in_places && i < fitter->count; i++)
        fitter->trial[i] *= fitter->sample_set->failing[i];
    if (locally.in_places && keep(fitter, &locally, gh_loss_of(fitter, fitter->trial, 1), FREEDOM_OF_PLACES)) {
        *estimate = locally.score < estimate->score ? locally : *estimate;
        kept = true;
    }
    return kept;
}

static void adopt_trial(gh_fitter *fitter)
{
    float *held = fitter->change;
    fitter->change = fitter->trial;
    fitter->trial = held;
}

static bool is_at_zero(const gh_estimate *estimate)
{
    for (int k = 0; k < estimate->hypothesis->parameter_count; k++)
        if (estimate->parameter[k] != 0)
            return false;
    return true;
}

/* Moves the estimate there if that is better. */
static bool try_parameters(gh_fitter *fitter, const gh_estimate *there, gh_estimate *estimate, double *loss)
{
    double its_loss = gh_try(fitter, there) ? gh_loss_of(fitter, fitter->trial, 1) : INFINITY;
    if (its_loss >= *loss)
        return false;
    *loss = its_loss;
    *estimate = *there;
    adopt_trial(fitter);
    return true;
}

/* The loss there, or infinity if the fault cannot be made. */
static double choose_start(gh_fitter *fitter, gh_estimate *estimate)
{
    const gh_cause_hypothesis *hypothesis = estimate->hypothesis;
    gh_estimate given = *estimate, start = {hypothesis, estimate->subject, .extent = 1};
    double loss = INFINITY;
    if (hypothesis->traits & (GH_MOVES | GH_RESHOOTS) && fitter->sample_set->spent <= fitter->sample_set->budget &&
        gh_can_attempt(fitter->sample_set->replay, &start)) {
        memset(fitter->change, 0, fitter->count * sizeof *fitter->change);
        loss = fitter->unexplained;
        *estimate = start;
    } else if (!try_parameters(fitter, &start, estimate, &loss)) {
        return loss;
    }
    if (!is_at_zero(&given)) {
        try_parameters(fitter, &given, estimate, &loss);
        return loss;
    }
    /* These are for large faults. Dear ones are not worth trying once most is explained. */
    bool worthwhile = !(hypothesis->traits & (GH_MOVES | GH_RESHOOTS)) || fitter->best > 0.25 * fitter->unexplained;
    for (int i = 0; worthwhile && i < GH_MOST_STARTS && hypothesis->starts[i] != 0; i++) {
        start.parameter[0] = hypothesis->starts[i];
        try_parameters(fitter, &start, estimate, &loss);
    }
    return loss;
}

/* Tries each parameter both ways, goes on while that helps, and takes shorter steps when nothing does. */
static double pattern_search(gh_fitter *fitter, gh_estimate *estimate, double loss)
{
    int tries = estimate->hypothesis->traits & GH_RESHOOTS ? 8 : 12 * estimate->hypothesis->parameter_count + 6;
    for (int halvings = 0; tries > 0; halvings++) {
        double step = estimate->hypothesis->step / (1 << halvings);
        for (int way = 0; way < 2 * estimate->hypothesis->parameter_count; way++) {
            int moves = 0;
            for (bool helps = true; helps && tries-- > 0; moves += helps) {
                gh_estimate next = *estimate;
                next.parameter[way / 2] += (way % 2 ? -step : step) * (moves < 2 ? 1 : 2);
                helps = try_parameters(fitter, &next, estimate, &loss);
            }
            way |= moves > 0; /* the way back is known */
        }
        if (loss > 0.97 * fitter->unexplained && halvings > 1)
            break;
    }
    return loss;
}

/* The slopes are finite differences, over one step of each parameter. */
static bool measure_slopes(gh_fitter *fitter, const gh_estimate *estimate)
{
    for (int k = 0; k < estimate->hypothesis->parameter_count; k++) {
        gh_estimate turned = *estimate;
        turned.parameter[k] += estimate->hypothesis->step;
        if (!gh_sample_set_change(fitter->sample_set, &turned, fitter->count, fitter->slopes[k]))
            return false;
        for (size_t i = 0; i < fitter->count; i++)
            fitter->slopes[k][i] -= fitter->change[i];
    }
    return true;
}

/* A Gauss-Newton step, in units of the hypothesis's step. Returns the loss that the linear model predicts. */
static double propose(gh_fitter *fitter, int parameter_count, double *steps)
{
    const float *weight = fitter->sample_set->weight;
    float *left = fitter->left, *pulls = fitter->trial;
    size_t count = fitter->count;
    double promised = gh_loss_of(fitter, fitter->change, 1);
    memset(steps, 0, (size_t)parameter_count * sizeof *steps);
    for (int round = 0; round < 2; round++) {
        for (size_t i = 0; i < count; i++)
            pulls[i] = pull(weight[i], left[i] * (round ? 1 : 0.25f));
        gh_equations equations = {0};
        for (int a = 0; a < parameter_count; a++) {
            const float *first = fitter->slopes[a];
            for (int b = 0; b <= a; b++) {
                const float *second = fitter->slopes[b];
                equations.row[a][b] = equations.row[b][a] = SUM_OVER(count, i, pulls[i] * first[i] * second[i]);
            }
            equations.row[a][parameter_count] = SUM_OVER(count, i, pulls[i] * first[i] * left[i]);
        }
        double more[GH_MOST_PARAMETERS];
        gh_solve(equations, parameter_count, more);
        for (int k = 0; k < parameter_count; k++) {
            steps[k] += more[k];
            for (size_t i = 0; i < count; i++)
                left[i] -= (float)more[k] * fitter->slopes[k][i];
        }
        promised = SUM_OVER(count, i, weight[i] * left[i] * left[i] / (KNEE + fabsf(left[i])));
    }
    return promised;
}

/* Broyden's update: the least change to the slopes with which they would have predicted the trial. */
static void learn(gh_fitter *fitter, int parameter_count, const double *steps)
{
    double length = 1e-12;
    for (int k = 0; k < parameter_count; k++)
        length += steps[k] * steps[k];
    float *restrict surprise = fitter->left;
    size_t count = fitter->count;
    for (size_t i = 0; i < count; i++)
        surprise[i] = fitter->trial[i] - fitter->change[i];
    for (int k = 0; k < parameter_count; k++)
        for (size_t i = 0; i < count; i++)
            surprise[i] -= (float)steps[k] * fitter->slopes[k][i];
    for (int k = 0; k < parameter_count; k++)
        for (size_t i = 0; i < count; i++)
            fitter->slopes[k][i] += (float)(steps[k] / length) * surprise[i];
}

/* One that has gained far less than the best so far is unlikely to catch up. */
static bool is_hopeful(const gh_fitter *fitter, double loss, int turn)
{
    double gain = fitter->unexplained - loss;
    return gain > 0.01 * fitter->unexplained && gain > (turn ? 0.7 : 0.5) * (fitter->unexplained - fitter->best);
}

bool gh_fit(gh_fitter *fitter, gh_estimate *estimate)
{
    const double farthest = 15; /* steps in one turn */
    const gh_cause_hypothesis *hypothesis = estimate->hypothesis;
    if (!hypothesis->parameter_count)
        return score_variant(fitter, estimate);
    estimate->extent = 1;
    double loss = choose_start(fitter, estimate);
    if (loss < INFINITY && hypothesis->traits & GH_ROUGH)
        return keep(fitter, estimate, pattern_search(fitter, estimate, loss), 2 * hypothesis->parameter_count);
    if (loss == INFINITY || !measure_slopes(fitter, estimate))
        return false;
    for (int turn = 0, misses = 0; turn < MOST_TURNS && misses < 2; turn++) {
        double steps[GH_MOST_PARAMETERS], promised = propose(fitter, hypothesis->parameter_count, steps),
                                          longest = farthest;
        if (!is_hopeful(fitter, promised, turn) || loss - promised < 0.003 * (fitter->unexplained - promised))
            break;
        for (int k = 0; k < hypothesis->parameter_count; k++)
            longest = gh_max(longest, fabs(steps[k]));
        gh_estimate next = *estimate;
        for (int k = 0; k < hypothesis->parameter_count; k++)
            next.parameter[k] += (steps[k] *= farthest / longest) * hypothesis->step;
        if (!gh_try(fitter, &next))
            break;
        learn(fitter, hypothesis->parameter_count, steps);
        double there = gh_loss_of(fitter, fitter->trial, 1);
        misses += there >= loss;
        if (there < loss) {
            loss = there;
            *estimate = next;
            adopt_trial(fitter);
        }
    }
    return keep(fitter, estimate, loss, hypothesis->parameter_count);
}
