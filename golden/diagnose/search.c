#include "golden/diagnose/search.h"

#include "golden/diagnose/habits.h"
#include "golden/diagnose/hypotheses/leads.h"
#include "golden/diagnose/patches.h"
#include "golden/diagnose/sky_heading.h"

/* In the order of their cost. */
typedef enum { OF_THE_FRAME, OF_SUBJECTS, THAT_MOVE, THAT_RESHOOT, ROUNDS } search_round;

/* The renders that may have been spent by the end of each. */
static const double budgets[ROUNDS] = {8, 13, 18, 23};
#define HABITS_BUDGET 4

/* Of the best guesses. */
enum { LEADS_FOLLOWED = 4 };

/* The share of the pattern that a guess may leave, if the search is to stop. */
#define SETTLED 0.015
/* The same for a move, which little else resembles; and if the dear conventions need not be tried. */
#define NEARLY_SETTLED 0.05

static search_round round_of(const gh_theory *theory)
{
    return theory->traits & GH_RESHOOTS                       ? THAT_RESHOOT
           : theory->traits & (GH_MOVES | GH_DEAR | GH_ROUGH) ? THAT_MOVE
           : theory->traits & GH_OF_SUBJECT                   ? OF_SUBJECTS
                                                              : OF_THE_FRAME;
}

static void screen(gh_search *search, const gh_theory *theory, gh_guess *passed, size_t *count)
{
    const gh_suspects *suspects = &search->close.sketch->replay->suspects;
    if ((theory->traits & GH_OF_LIT && suspects->lit < 0.5) ||
        (theory->traits & GH_OF_SCENERY && suspects->scenery < 0.3))
        return;
    bool of_subject = theory->traits & GH_OF_SUBJECT;
    for (size_t i = 0; i < (of_subject ? suspects->count : 1); i++) {
        const gh_subject *subject = of_subject ? &suspects->subjects[i] : NULL;
        if (subject && subject->local && !(theory->traits & GH_MAY_REPEAT))
            continue;
        for (int k = 0; k == 0 || (!theory->knobs && k < GH_MOST_STARTS && theory->starts[k] != 0); k++) {
            gh_guess guess = {.theory = theory, .subject = subject, .knob = {theory->knobs ? 0 : theory->starts[k]}};
            if (gh_fit(&search->close, &guess))
                gh_rank_guess(passed, count, GH_MOST_GUESSES, guess);
        }
    }
}

static void take_stock(gh_search *search)
{
    gh_fitter *whole = &search->whole;
    const gh_guess *best =
        search->count && search->guesses->score < search->habits.score ? search->guesses : &search->habits;
    whole->sketch->budget = INFINITY;
    if (best->score >= whole->unexplained || !gh_try(whole, best))
        return;
    double loss = gh_loss_of(whole, whole->trial, best->extent);
    /* Moved edges leave errors that have no pattern to begin with. */
    search->pattern_share = search->pattern > 0.05 * whole->unexplained ? gh_pattern_left(whole) / search->pattern
                                                                        : loss / whole->unexplained;
    unsigned traits = best->theory->traits;
    /* What looks missing may be inside out, or not lit yet at another time. */
    search->settled =
        search->pattern_share < (traits & GH_MOVES ? NEARLY_SETTLED : SETTLED) && !(traits & GH_MAY_REPEAT);
}

static double best_score(const gh_search *search)
{
    return search->count ? search->guesses->score : search->whole.unexplained;
}

static void play_round(gh_search *search, search_round which)
{
    /* The first cost nothing, and must not find the budget spent. */
    const gh_theory *const families[] = {gh_picture_theories,
                                         gh_habit_theories,
                                         gh_fog_theories,
                                         gh_light_theories,
                                         gh_draw_theories,
                                         gh_texture_theories,
                                         gh_texel_theories,
                                         gh_sky_theories,
                                         gh_geometry_theories,
                                         gh_shadow_theories,
                                         gh_weather_theories,
                                         gh_view_theories,
                                         NULL};
    gh_sketch *sketch = search->whole.sketch;
    gh_guess passed[GH_MOST_GUESSES + 1];
    size_t count = 0;
    sketch->budget = gh_mix(sketch->spent, budgets[which], 0.65);
    for (size_t i = 0; families[i]; i++)
        for (const gh_theory *theory = families[i]; theory->make; theory++)
            if (round_of(theory) == which)
                screen(search, theory, passed, &count);
    sketch->budget = budgets[which];
    double bar = gh_mix(search->close.best, search->close.unexplained, 0.3), before = best_score(search);
    for (size_t i = 0; i < count && passed[i].score <= bar; i++)
        if (gh_fit(&search->whole, &passed[i]))
            gh_rank_guess(search->guesses, &search->count, GH_MOST_GUESSES, passed[i]);
    if (best_score(search) < before)
        take_stock(search);
}

static void follow_leads(gh_search *search)
{
    gh_sketch *sketch = search->whole.sketch;
    gh_guess leads[LEADS_FOLLOWED * GH_MOST_LEADS];
    size_t count = 0;
    for (size_t i = 0; i < search->count && i < LEADS_FOLLOWED; i++)
        count += gh_find_leads(&search->guesses[i], sketch->the_case, &sketch->replay->suspects, leads + count);
    sketch->budget = INFINITY;
    for (size_t i = 0; i < count; i++)
        if (gh_score(&search->whole, &leads[i]))
            gh_rank_guess(search->guesses, &search->count, GH_MOST_GUESSES, leads[i]);
    if (count)
        take_stock(search);
}

static void try_motions(gh_search *search)
{
    gh_sketch *sketch = search->whole.sketch;
    gh_guess motions[GH_MOST_MOTIONS];
    sketch->budget = INFINITY;
    for (size_t i = 0, count = gh_trace_motion(sketch->ruling, &sketch->arena, motions); i < count; i++)
        if (gh_score(&search->whole, &motions[i]))
            gh_rank_guess(search->guesses, &search->count, GH_MOST_GUESSES, motions[i]);
    take_stock(search);
    if (!search->count || search->settled || search->guesses->score > 0.9 * search->whole.unexplained ||
        sketch->the_case->baseline)
        return;
    gh_guess further = search->guesses[0];
    gh_image *image = gh_replay_draw(sketch->replay, &further, NULL);
    if (image)
        gh_trace_further(sketch->ruling, image, &sketch->arena, &further);
    gh_image_free(image);
    sketch->spent += 2;
    if (gh_score(&search->whole, &further))
        gh_rank_guess(search->guesses, &search->count, GH_MOST_GUESSES, further);
    take_stock(search);
}

static void try_sky_heading(gh_search *search)
{
    gh_sketch *sketch = search->whole.sketch;
    const gh_suspects *suspects = &sketch->replay->suspects;
    const gh_subject *sky = suspects->subjects, *end = sky + suspects->count;
    while (sky < end && (sky->pass != GH_PASS_SKY || sky->scope != GH_SCOPE_LAYER))
        sky++;
    if (sky == end || suspects->scenery > 0.5)
        return;
    gh_guess guess = {&gh_movement_theories[GH_SKY_TURN], sky, .knob = {gh_find_sky_heading(sketch->ruling)}};
    sketch->budget = INFINITY;
    if (guess.knob[0] == 0 || !gh_score(&search->whole, &guess))
        return;
    gh_rank_guess(search->guesses, &search->count, GH_MOST_GUESSES, guess);
    take_stock(search);
}

static void try_habits(gh_search *search, bool dear_ones)
{
    gh_sketch *sketch = search->whole.sketch;
    sketch->budget = sketch->spent + HABITS_BUDGET;
    gh_guess habits = gh_guess_habits(&search->close, &search->whole, search->habits.knob[0], dear_ones);
    if (habits.score >= search->habits.score)
        return;
    search->habits = habits;
    take_stock(search);
}

bool gh_search_theories(gh_search *search, gh_sketch *sketch)
{
    *search = (gh_search){.pattern_share = 1};
    if (!gh_fitter_open(&search->close, sketch, sketch->views[GH_WIDE_VIEW].first, sketch->err) ||
        !gh_fitter_open(&search->whole, sketch, sketch->count, sketch->err))
        return false;
    search->pattern = gh_pattern_left(&search->whole);
    search->habits.score = search->whole.unexplained;
    try_motions(search);
    try_sky_heading(search);
    play_round(search, OF_THE_FRAME);
    try_habits(search, false);
    /* The clock moves the sun, the fog and the sky at once, so a guess at one of them does not rule it out. */
    for (search_round which = OF_SUBJECTS; which < ROUNDS; which++)
        if (!search->settled || (which == THAT_RESHOOT && search->pattern_share > 0.005))
            play_round(search, which);
    follow_leads(search);
    if (search->pattern_share > NEARLY_SETTLED)
        try_habits(search, true);
    sketch->budget = INFINITY;
    return !sketch->replay->failed;
}
