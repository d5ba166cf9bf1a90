#include "golden/diagnose/search.h"

#include "golden/diagnose/conventions.h"
#include "golden/diagnose/hypotheses/leads.h"
#include "golden/diagnose/patches.h"
#include "golden/diagnose/sky_heading.h"

/* The hypotheses are tried in rounds, the cheapest first. */
typedef enum { OF_THE_FRAME, OF_SUBJECTS, THAT_MOVE, THAT_RESHOOT, ROUNDS } search_round;

/* How many renders the search may have cost by the end of each round. */
static const double budgets[ROUNDS] = {8, 13, 18, 23};
#define CONVENTIONS_BUDGET 4

/* This many of the best estimates may each suggest related ones to try. */
enum { LEADS_FOLLOWED = 4 };

/* The share of the pattern that an estimate may leave, if the search is to stop. */
#define SETTLED 0.015
/* A movement may leave this much, since little else resembles one. Below it, the costly conventions are not tried. */
#define NEARLY_SETTLED 0.05

/* Post-processing that leaves less than this share of the error, and half of what any fault leaves, ends the search. */
#define LEFT_BY_POST_PROCESS 0.15

static search_round round_of(const gh_cause_hypothesis *hypothesis)
{
    return hypothesis->traits & GH_RESHOOTS                       ? THAT_RESHOOT
           : hypothesis->traits & (GH_MOVES | GH_DEAR | GH_ROUGH) ? THAT_MOVE
           : hypothesis->traits & GH_OF_SUBJECT                   ? OF_SUBJECTS
                                                                  : OF_THE_FRAME;
}

static void screen(gh_search *search, const gh_cause_hypothesis *hypothesis, gh_estimate *passed, size_t *count)
{
    const gh_candidates *candidates = &search->close.sample_set->replay->candidates;
    if ((hypothesis->traits & GH_OF_LIT && candidates->lit < 0.5) ||
        (hypothesis->traits & GH_OF_SCENERY && candidates->scenery < 0.3))
        return;
    bool of_subject = hypothesis->traits & GH_OF_SUBJECT;
    for (size_t i = 0; i < (of_subject ? candidates->count : 1); i++) {
        const gh_subject *subject = of_subject ? &candidates->subjects[i] : NULL;
        if (subject && subject->local && !(hypothesis->traits & GH_MAY_REPEAT))
            continue;
        for (int k = 0; k == 0 || (!hypothesis->parameter_count && k < GH_MOST_STARTS && hypothesis->starts[k] != 0);
             k++) {
            gh_estimate estimate = {.hypothesis = hypothesis,
                                    .subject = subject,
                                    .parameter = {hypothesis->parameter_count ? 0 : hypothesis->starts[k]}};
            if (gh_fit(&search->close, &estimate))
                gh_rank_estimate(passed, count, GH_MOST_ESTIMATES, estimate);
        }
    }
}

static void measure_best(gh_search *search)
{
    gh_fitter *whole = &search->whole;
    const gh_estimate *best = search->count && search->estimates->score < search->conventions.score
                                  ? search->estimates
                                  : &search->conventions;
    whole->sample_set->budget = INFINITY;
    if (best->score >= whole->unexplained || !gh_try(whole, best))
        return;
    double loss = gh_loss_of(whole, whole->trial, best->extent);
    /* Moved edges leave errors that have no pattern to begin with. */
    search->pattern_share = search->pattern > 0.05 * whole->unexplained ? gh_pattern_left(whole) / search->pattern
                                                                        : loss / whole->unexplained;
    unsigned traits = best->hypothesis->traits;
    /* What looks missing may be inside out, or not lit yet at another time. */
    search->settled =
        search->pattern_share < (traits & GH_MOVES ? NEARLY_SETTLED : SETTLED) && !(traits & GH_MAY_REPEAT);
}

static double best_score(const gh_search *search)
{
    return search->count ? search->estimates->score : search->whole.unexplained;
}

static void run_round(gh_search *search, search_round which)
{
    /* The first family costs nothing to try, so it comes before the budget can run out. */
    const gh_cause_hypothesis *const families[] = {gh_picture_hypotheses,  gh_convention_hypotheses,
                                                   gh_fog_hypotheses,      gh_light_hypotheses,
                                                   gh_material_hypotheses, gh_draw_hypotheses,
                                                   gh_texture_hypotheses,  gh_texel_hypotheses,
                                                   gh_sky_hypotheses,      gh_geometry_hypotheses,
                                                   gh_shadow_hypotheses,   gh_weather_hypotheses,
                                                   gh_view_hypotheses,     NULL};
    gh_sample_set *sample_set = search->whole.sample_set;
    gh_estimate passed[GH_MOST_ESTIMATES + 1];
    size_t count = 0;
    sample_set->budget = gh_mix(sample_set->spent, budgets[which], 0.65);
    for (size_t i = 0; families[i]; i++)
        for (const gh_cause_hypothesis *hypothesis = families[i]; hypothesis->make; hypothesis++)
            if (round_of(hypothesis) == which)
                screen(search, hypothesis, passed, &count);
    sample_set->budget = budgets[which];
    double bar = gh_mix(search->close.best, search->close.unexplained, 0.3), before = best_score(search);
    for (size_t i = 0; i < count && passed[i].score <= bar; i++)
        if (gh_fit(&search->whole, &passed[i]))
            gh_rank_estimate(search->estimates, &search->count, GH_MOST_ESTIMATES, passed[i]);
    if (best_score(search) < before)
        measure_best(search);
}

static void follow_leads(gh_search *search)
{
    gh_sample_set *sample_set = search->whole.sample_set;
    gh_estimate leads[LEADS_FOLLOWED * GH_MOST_LEADS];
    size_t count = 0;
    for (size_t i = 0; i < search->count && i < LEADS_FOLLOWED; i++)
        count +=
            gh_find_leads(&search->estimates[i], sample_set->input, &sample_set->replay->candidates, leads + count);
    sample_set->budget = INFINITY;
    for (size_t i = 0; i < count; i++)
        if (gh_score(&search->whole, &leads[i]))
            gh_rank_estimate(search->estimates, &search->count, GH_MOST_ESTIMATES, leads[i]);
    if (count)
        measure_best(search);
}

static void try_motions(gh_search *search)
{
    gh_sample_set *sample_set = search->whole.sample_set;
    gh_estimate motions[GH_MOST_MOTIONS];
    sample_set->budget = INFINITY;
    for (size_t i = 0, count = gh_trace_motion(sample_set->verification, &sample_set->arena, motions); i < count; i++)
        if (gh_score(&search->whole, &motions[i]))
            gh_rank_estimate(search->estimates, &search->count, GH_MOST_ESTIMATES, motions[i]);
    measure_best(search);
    if (!search->count || search->settled || search->estimates->score > 0.9 * search->whole.unexplained ||
        sample_set->input->baseline)
        return;
    gh_estimate further = search->estimates[0];
    gh_image *image = gh_replay_draw(sample_set->replay, &further, NULL);
    if (image)
        gh_trace_further(sample_set->verification, image, &sample_set->arena, &further);
    gh_image_free(image);
    sample_set->spent += 2;
    if (gh_score(&search->whole, &further))
        gh_rank_estimate(search->estimates, &search->count, GH_MOST_ESTIMATES, further);
    measure_best(search);
}

static void try_sky_heading(gh_search *search)
{
    gh_sample_set *sample_set = search->whole.sample_set;
    const gh_candidates *candidates = &sample_set->replay->candidates;
    const gh_subject *sky = candidates->subjects, *end = sky + candidates->count;
    while (sky < end && (sky->pass != GH_PASS_SKY || sky->scope != GH_SCOPE_LAYER))
        sky++;
    if (sky == end || candidates->scenery > 0.5)
        return;
    gh_estimate estimate = {&gh_movement_hypotheses[GH_SKY_TURN], sky,
                            .parameter = {gh_find_sky_heading(sample_set->verification)}};
    sample_set->budget = INFINITY;
    if (estimate.parameter[0] == 0 || !gh_score(&search->whole, &estimate))
        return;
    gh_rank_estimate(search->estimates, &search->count, GH_MOST_ESTIMATES, estimate);
    measure_best(search);
}

static void try_conventions(gh_search *search, bool dear_ones)
{
    gh_sample_set *sample_set = search->whole.sample_set;
    sample_set->budget = sample_set->spent + CONVENTIONS_BUDGET * (dear_ones ? 1.5 : 1);
    gh_estimate conventions =
        gh_estimate_conventions(&search->close, &search->whole, search->conventions.parameter[0], dear_ones);
    if (conventions.score >= search->conventions.score)
        return;
    search->conventions = conventions;
    measure_best(search);
}

static bool open_search(gh_search *search, gh_sample_set *sample_set)
{
    *search = (gh_search){.pattern_share = 1};
    if (!gh_fitter_open(&search->close, sample_set, sample_set->views[GH_WIDE_VIEW].first, sample_set->err) ||
        !gh_fitter_open(&search->whole, sample_set, sample_set->count, sample_set->err))
        return false;
    search->pattern = gh_pattern_left(&search->whole);
    search->conventions.score = search->whole.unexplained;
    return true;
}

bool gh_search_like(gh_search *search, gh_sample_set *sample_set, const gh_estimate *like)
{
    if (!open_search(search, sample_set))
        return false;
    const gh_candidates *candidates = &sample_set->replay->candidates;
    sample_set->budget = budgets[OF_THE_FRAME];
    for (size_t i = 0; i < (like->subject ? candidates->count : 1); i++) {
        gh_estimate estimate = *like;
        estimate.with_shadow = false;
        estimate.subject = like->subject ? &candidates->subjects[i] : NULL;
        if (like->subject &&
            (estimate.subject->scope != like->subject->scope || estimate.subject->pass != like->subject->pass))
            continue;
        if (gh_fit(&search->whole, &estimate))
            gh_rank_estimate(search->estimates, &search->count, GH_MOST_ESTIMATES, estimate);
    }
    measure_best(search);
    search->settled = search->pattern_share < NEARLY_SETTLED;
    return !sample_set->replay->failed;
}

bool gh_search_hypotheses(gh_search *search, gh_sample_set *sample_set, bool for_profile)
{
    if (!open_search(search, sample_set))
        return false;
    try_motions(search);
    try_sky_heading(search);
    run_round(search, OF_THE_FRAME);
    try_conventions(search, false);
    search->late = gh_find_post_process(&search->whole);
    search->is_late = search->late.effect && search->late.score < LEFT_BY_POST_PROCESS * search->whole.unexplained &&
                      search->late.score < gh_min(best_score(search), search->conventions.score) / 2;
    if (search->is_late) {
        sample_set->budget = INFINITY;
        return !sample_set->replay->failed;
    }
    /* The clock moves the sun, the fog and the sky at once, so an estimate at one of them does not rule it out. */
    for (search_round which = OF_SUBJECTS; which < ROUNDS; which++)
        if (!search->settled || (which == THAT_RESHOOT && search->pattern_share > 0.005))
            run_round(search, which);
    follow_leads(search);
    if (for_profile && search->pattern_share > NEARLY_SETTLED)
        try_conventions(search, true);
    sample_set->budget = INFINITY;
    return !sample_set->replay->failed;
}
