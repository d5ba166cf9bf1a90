/* Every hypothesis is fitted on a sample set. The best few are drawn in full, and the first that then explains the
 * failing pixels, without spoiling others, is the cause. */
#include "golden/diagnose/one_cause.h"

#include "golden/diagnose/conventions.h"
#include "golden/diagnose/search.h"
#include "golden/diagnose/subpixel_shift.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { MOST_DRAWN = 3 };

static bool explains(const gh_search *search, const gh_estimate *estimate, const gh_residual *sum)
{
    const gh_comparison *c = &search->whole.sample_set->verification->comparison;
    double left = gh_left_over(sum);

    if (estimate->hypothesis->traits & GH_MOVES && estimate->hypothesis->parameter_count)
        return gh_moved_into_place(sum);
    /* An engine's own shading answers a fault only roughly as ours does. */
    if (search->whole.sample_set->input->baseline)
        return left <= GH_LEFT_OVER_ROUGHLY;
    /* Near the noise, the errors that are left say less than whether they still have a pattern. Much would nearly fit a
     * faint change of everything. */
    if (search->pattern_share > 0.14 && 10 * c->marked[GH_MARK_FAILING] > gh_comparison_size(c) && gh_is_faint(c))
        return false;
    return left <=
           (search->pattern_share < 0.1 && estimate == search->estimates && estimate->hypothesis->parameter_count
                ? 0.6
                : GH_LEFT_OVER);
}

typedef enum { REFUTED, IN_PART, IN_FULL } finding;

static void take_as_lead(gh_explanation *out, const gh_search *search, const gh_estimate *estimate, double gain)
{
    out->has_lead = !estimate->in_places;
    out->lead = gh_fault_of(estimate, &search->whole.sample_set->replay->candidates);
    out->lead_gain = gain;
}

/* One of two faults may explain a good share of the error everywhere, or nearly all of it in a place of its own. */
static bool may_be_one_of_several(const gh_residual *sum)
{
    return gh_left_over(sum) < 0.8 || (sum->own.after < GH_LEFT_OVER * sum->own.before && gh_left_over(sum) < 0.99);
}

/* False if the estimate cannot be drawn. */
static bool measure(gh_replay *replay, const gh_estimate *estimate, gh_cause *cause, gh_residual *out)
{
    gh_image *image = gh_replay_draw(replay, estimate, cause);
    if (image)
        *out = gh_residual_of(replay->input, replay->verification, image, estimate->extent);
    gh_image_free(image);
    return image;
}

/* An object that is lost or moved usually takes its shadow with it, but not if the fault is in the main pass alone. */
static void try_with_shadow(gh_replay *replay, gh_estimate *estimate, gh_residual *sum)
{
    const gh_frame *frame = replay->input->frame;
    if (!(estimate->hypothesis->traits & GH_RECASTS) || !frame->shadows ||
        !gh_subject_draw(estimate->subject, frame)->surface.casts)
        return;
    gh_estimate other = *estimate;
    other.with_shadow = true;
    gh_residual its_sum;
    if (measure(replay, &other, NULL, &its_sum) && its_sum.gain > sum->gain) {
        *estimate = other;
        *sum = its_sum;
    }
}

static finding confirm(const gh_search *search, const gh_estimate *fitted, gh_cause *cause, gh_rival *rival,
                       gh_explanation *out)
{
    gh_sample_set *sample_set = search->whole.sample_set;
    gh_estimate drawn = *fitted, *estimate = &drawn;
    gh_residual sum;
    if (!measure(sample_set->replay, estimate, cause, &sum))
        return REFUTED;
    try_with_shadow(sample_set->replay, estimate, &sum);
    /* Moving a large face under the lights is a way of tinting it. */
    if (estimate->subject && estimate->hypothesis->traits & GH_MOVES && estimate->hypothesis->parameter_count &&
        search->pattern_share > 0.1 && gh_is_faint(&sample_set->verification->comparison))
        return REFUTED;
    if (estimate->extent != 1) {
        char words[48];
        snprintf(words, sizeof words, ", to about %.0f %% of that effect", 100 * estimate->extent);
        gh_extend_cause(cause, words);
    }
    if (explains(search, fitted, &sum)) {
        *rival = (gh_rival){.gain = sum.fine_gain, .is_sound = strcmp(cause->kind, "unknown") != 0};
        take_as_lead(out, search, estimate, sum.gain);
        return IN_FULL;
    }
    if (estimate->hypothesis->traits & GH_PATCHY && estimate->extent == 1 &&
        sum.failing.after < GH_LEFT_OVER * sum.failing.before) {
        gh_extend_cause(cause, ", in places");
        out->has_lead = false;
        return IN_FULL;
    }
    if (!estimate->in_places && sum.gain > out->lead_gain && may_be_one_of_several(&sum))
        take_as_lead(out, search, estimate, sum.gain);
    gh_extend_cause(cause, "; more is wrong elsewhere");
    bool explains_own = sum.own.after < GH_LEFT_OVER / 2 * sum.own.before && gh_left_over(&sum) < 0.99;
    return explains_own && estimate->hypothesis->traits & GH_MAY_REPEAT && estimate->extent == 1 ? IN_PART : REFUTED;
}

/* Two faults can give one picture: a sheet whose front is culled is simply gone. */
static void mention_twin(const gh_search *search, const gh_estimate *estimate, gh_cause *cause)
{
    const gh_estimate *end = search->estimates + search->count;
    for (const gh_estimate *twin = estimate + 1; twin < end && twin->score == estimate->score; twin++) {
        gh_cause other;
        if (twin->extent != 1 || twin->in_places || !gh_put_in_words(search->whole.sample_set->replay, twin, &other) ||
            strcmp(other.kind, cause->kind) == 0)
            continue;
        gh_offer_alternative(cause, other.detail);
        return;
    }
}

static finding confirm_best(const gh_search *search, double bar, gh_cause *cause, gh_rival *rival, gh_explanation *out)
{
    finding found = REFUTED;
    const gh_estimate *estimate = search->estimates, *end = estimate + search->count;
    for (int drawn = 0; estimate < end && drawn < MOST_DRAWN && found == REFUTED && estimate->score <= bar;
         estimate++) {
        /* Subjects that overlap give the same picture twice. */
        if (estimate > search->estimates && estimate->hypothesis == estimate[-1].hypothesis &&
            estimate->score == estimate[-1].score)
            continue;
        found = confirm(search, estimate, cause, rival, out);
        if (found == IN_FULL)
            mention_twin(search, estimate, cause);
        drawn++;
    }
    return found;
}

/* The sample set is drawn with our shadows, so it cannot find an object whose lost shadow is most of the failure. It
 * can rule out those that are plainly there. */
static bool confirm_lost_caster(gh_search *search, gh_cause *cause, gh_rival *rival, gh_explanation *out)
{
    gh_fitter *fitter = &search->whole;
    const gh_candidates *candidates = &fitter->sample_set->replay->candidates;
    for (size_t i = 0, drawn = 0; i < candidates->caster_count && drawn < MOST_DRAWN; i++) {
        gh_estimate estimate = {&gh_lost_caster, &candidates->casters[i], .extent = 1};
        if (!gh_try(fitter, &estimate) || gh_loss_of(fitter, fitter->trial, 1) > fitter->unexplained)
            continue;
        estimate.with_shadow = true;
        drawn++;
        gh_cause words;
        if (confirm(search, &estimate, &words, rival, out) == IN_FULL) {
            *cause = words;
            return true;
        }
    }
    return false;
}

/* Plainly wrong over much of the sky, and nowhere in the scenery that is there to see. */
static bool is_only_the_sky(const gh_sample_set *sample_set)
{
    const gh_comparison *c = &sample_set->verification->comparison;
    size_t failing = c->marked[GH_MARK_FAILING], size = gh_comparison_size(c);
    double scenery = 0;
    for (int i = 0; i < 25; i++)
        scenery += gh_depth_at(sample_set->verification->binned, (2 * (i % 5) + 1) * c->width / 10,
                               (2 * (i / 5) + 1) * c->height / 10) > 0;
    return sample_set->replay->candidates.scenery < 0.1 && scenery >= 4 && failing > size / 35 && !gh_is_faint(c) &&
           (size_t)c->bounds.width * (size_t)c->bounds.height > size / 8;
}

/* For a failure that neither a hypothesis nor a profile explains. */
static gh_cause describe_unexplained(const gh_search *tried, double best)
{
    const gh_sample_set *sample_set = tried->whole.sample_set;
    if (tried->late.score > 0.7 * tried->whole.unexplained && is_only_the_sky(sample_set))
        return (gh_cause){"sky", "only the sky is wrong; no hypothesis says how"};
    gh_cause cause = {"unknown", "no hypothesis explains it"};
    if (tried->late.effect && tried->late.score <= gh_mix(best, tried->whole.unexplained, 0.1))
        snprintf(cause.detail, sizeof cause.detail,
                 sample_set->input->baseline
                     ? "beside the baseline, it looks %s"
                     : "it looks post-processed (%s): capture it before anti-aliasing passes, bloom, grading and UI",
                 tried->late.effect);
    return cause;
}

static bool rules_out_profiles(const gh_search *tried, finding found, double best)
{
    /* Trying profiles costs many renders, and none could do better than what explains nearly all of a plain fault. */
    if (!gh_is_faint(&tried->whole.sample_set->verification->comparison) &&
        (tried->is_late || (found == IN_FULL && tried->settled)))
        return true;
    /* No setting of a GPU darkens the corners, though a lenient one would let a faint vignette pass. */
    gh_post_process late = tried->late;
    return late.effect && late.is_vignette && late.score == best && late.score < 0.6 * tried->whole.unexplained;
}

/* Chooses among the estimates and, unless `retrial` is NULL, the profiles. */
static void conclude(gh_search *tried, gh_retrial *retrial, gh_explanation *explanation)
{
    gh_diagnosis *out = &explanation->diagnosis;
    gh_fitter *fitter = &tried->whole;
    const gh_estimate *conventions = &tried->conventions;
    double best = gh_min(tried->count ? tried->estimates[0].score : fitter->unexplained, tried->late.score);
    if (retrial && conventions->parameter[0] != 0 && conventions->score <= gh_mix(best, fitter->unexplained, 0.002))
        gh_try_conventions(fitter, retrial, conventions, false, out);
    if (out->count)
        return;

    /* An estimate that is much worse than the best is not what happened, however much it explains. */
    double bar = gh_min(gh_mix(best, fitter->unexplained, 0.1), tried->late.score);
    gh_cause cause;
    gh_rival rival = {0};
    finding found = confirm_best(tried, bar, &cause, &rival, explanation);
    if ((found != IN_FULL || !explanation->has_lead) && !tried->is_late &&
        confirm_lost_caster(tried, &cause, &rival, explanation))
        found = IN_FULL;
    if (retrial && !fitter->sample_set->replay->failed && !rules_out_profiles(tried, found, best)) {
        const gh_estimate *likely =
            conventions->score < 0.8 * fitter->unexplained && conventions->score <= bar ? conventions : NULL;
        if (found != IN_FULL)
            gh_try_conventions(fitter, retrial, likely, true, out);
        if (!out->count && !retrial->input->baseline)
            gh_try_settings(fitter, retrial, likely, rival, out);
    }
    explanation->confirmed = !out->count && found == IN_FULL;
    explanation->has_lead &= !out->count && !tried->is_late;
    if (!out->count)
        out->causes[out->count++] = found == REFUTED ? describe_unexplained(tried, best) : cause;
}

static bool search(gh_sample_set *sample_set, bool tries_profiles, gh_explanation *out)
{
    gh_search tried;
    if (!gh_search_hypotheses(&tried, sample_set, tries_profiles))
        return false;
    gh_retrial retrial = {0};
    if (tries_profiles)
        gh_retrial_open(&retrial, sample_set->input, sample_set->verification, sample_set->err);
    conclude(&tried, tries_profiles ? &retrial : NULL, out);
    return gh_retrial_close(&retrial) && !sample_set->replay->failed &&
           (!sample_set->arena.exhausted || gh_fail_memory(sample_set->err));
}

/* The accidents of reading a framebuffer need no scene. */
static bool is_misread(const gh_comparison *comparison, gh_cause *cause)
{
    return gh_recognise(comparison, cause) &&
           (strcmp(cause->kind, "flipped") == 0 || strcmp(cause->kind, "channels") == 0);
}

static bool explain(gh_replay *replay, bool tries_profiles, gh_explanation *out)
{
    gh_diagnosis *diagnosis = &out->diagnosis;
    diagnosis->count = is_misread(&replay->verification->comparison, diagnosis->causes);
    if (diagnosis->count)
        return true;
    gh_subpixel_shift subpixel_shift = gh_find_subpixel_shift(replay);
    bool done = true;
    /* Much else can look like a slight move of one thing. */
    if (!subpixel_shift.found || !subpixel_shift.of_view) {
        gh_sample_set sample_set;
        done = gh_sample_set_open(&sample_set, replay) && search(&sample_set, tries_profiles, out);
        gh_sample_set_close(&sample_set);
    }
    if (subpixel_shift.found && (!diagnosis->count || gh_is_unknown(diagnosis)))
        *out = (gh_explanation){.diagnosis = {.causes = {subpixel_shift.cause}, .count = 1}, .confirmed = true};
    return done;
}

bool gh_find_one_cause(gh_explanation *out, const gh_verify_input *input, const gh_verification *verification,
                       bool tries_profiles, gh_error *err)
{
    *out = (gh_explanation){0};
    gh_replay replay;
    bool done =
        gh_replay_open(&replay, input, verification, err) && explain(&replay, tries_profiles, out) && !replay.failed;
    gh_replay_close(&replay);
    return done;
}

static bool search_like(gh_replay *replay, const gh_fault *fault, gh_explanation *out)
{
    gh_estimate like = fault->estimate;
    like.subject = like.subject ? &fault->subject : NULL;
    gh_sample_set sample_set;
    gh_search tried;
    bool done = gh_sample_set_open(&sample_set, replay) && gh_search_like(&tried, &sample_set, &like);
    if (done && tried.settled) {
        gh_rival rival;
        out->confirmed = confirm_best(&tried, INFINITY, out->diagnosis.causes, &rival, out) == IN_FULL;
        out->diagnosis.count = out->confirmed;
    }
    gh_sample_set_close(&sample_set);
    return done;
}

bool gh_find_cause_like(gh_explanation *out, const gh_verify_input *input, const gh_verification *verification,
                        const gh_fault *fault, gh_error *err)
{
    *out = (gh_explanation){0};
    gh_replay replay;
    bool done = gh_replay_open(&replay, input, verification, err) && search_like(&replay, fault, out) && !replay.failed;
    gh_replay_close(&replay);
    return done;
}
