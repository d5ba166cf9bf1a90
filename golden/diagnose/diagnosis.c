/* Causes are peeled off one at a time. The image is verified again with each one taken for granted, and what still
 * fails is explained in turn. A fault is fitted badly while another is at work, so the first is then sought again with
 * the later ones taken for granted. */
#include "golden/compare/readback.h"
#include "golden/diagnose/approved_frame.h"
#include "golden/diagnose/hypotheses/movement.h"
#include "golden/diagnose/one_cause.h"
#include "golden/diagnose/residual.h"
#include "golden/diagnose/retrial.h"

#include <stdio.h>
#include <string.h>

enum { MOST_FAULTS = 3 };

/* Fewer failing pixels than this say too little for a search. */
enum { FEWEST_PIXELS = 16 };

/* Together, the causes may leave this share of the error that either would leave without the other. */
#define LEFT_BY_ALL 0.3

typedef struct {
    gh_diagnosis diagnosis;
    gh_fault faults[MOST_FAULTS]; /* those of its causes that can be made again */
    size_t fault_count;
} peeled_causes;

void gh_add_cause(gh_diagnosis *out, const char *kind, const char *detail)
{
    if (out->count == GH_MOST_CAUSES)
        return;
    gh_cause *cause = &out->causes[out->count++];
    cause->kind = kind;
    snprintf(cause->detail, sizeof cause->detail, "%s", detail);
}

void gh_extend_cause(gh_cause *cause, const char *more)
{
    size_t length = strlen(cause->detail), added = strlen(more) + 1;
    if (length + added <= sizeof cause->detail)
        memcpy(cause->detail + length, more, added);
}

void gh_offer_alternative(gh_cause *cause, const char *other)
{
    char words[sizeof cause->detail + sizeof "; or "];
    snprintf(words, sizeof words, "; or %s", other);
    gh_extend_cause(cause, words);
}

static void add_causes(gh_diagnosis *out, const gh_diagnosis *more)
{
    for (size_t i = 0; i < more->count; i++)
        gh_add_cause(out, more->causes[i].kind, more->causes[i].detail);
}

static size_t failing_pixels(const gh_verification *verification)
{
    return verification->comparison.marked[GH_MARK_FAILING];
}

static double total_error(const gh_verification *verification)
{
    return gh_mean_failure(&verification->comparison) * (double)failing_pixels(verification);
}

static void note_unexplained(gh_diagnosis *out, const gh_verification *with_causes)
{
    out->knows_unexplained = true;
    out->unexplained = failing_pixels(with_causes);
}

/* A fit may fall a little short, and what it leaves then looks like the same fault again. */
static bool is_refit(const gh_fault *fault, const gh_fault *later)
{
    const gh_subject *a = &fault->subject, *b = &later->subject;
    if (gh_moves_the_view(fault->estimate.hypothesis) && gh_moves_the_view(later->estimate.hypothesis))
        return true;
    return fault->estimate.hypothesis == later->estimate.hypothesis && fault->estimate.hypothesis->parameter_count &&
           a->scope == b->scope && a->pass == b->pass && (a->scope < GH_SCOPE_BLEND || a->draw == b->draw) &&
           (a->scope < GH_SCOPE_OBJECT || a->instance == b->instance);
}

/* The causes are the first one, as it is found again, and then `rest`. `out` stays as it is if they do not hold up. */
static bool join_with_first(peeled_causes *out, const gh_assumption *with_rest, const peeled_causes *rest,
                            const gh_explanation *first, double error_with_first, gh_error *err)
{
    const gh_verification *verification = &with_rest->verification;
    if (!failing_pixels(verification)) {
        *out = *rest;
        note_unexplained(&out->diagnosis, verification);
        return true;
    }
    gh_explanation again = *first;
    /* A frame with a fault in it has no clock to turn, so a wrong time could not be found again. */
    bool is_a_clock = first->lead.estimate.hypothesis->traits & GH_RESHOOTS;
    if (!(is_a_clock && first->confirmed) && !gh_find_one_cause(&again, &with_rest->input, verification, false, err))
        return false;
    if (!again.confirmed || !again.has_lead || is_refit(&again.lead, rest->faults))
        return true;
    gh_assumption with_all;
    bool done = gh_assume(&with_all, &with_rest->input, verification, &again.lead, err);
    double least_alone = gh_min(error_with_first, total_error(verification));
    if (done && total_error(&with_all.verification) <= LEFT_BY_ALL * least_alone) {
        *out =
            (peeled_causes){.diagnosis = again.diagnosis, .faults = {again.lead}, .fault_count = rest->fault_count + 1};
        memcpy(out->faults + 1, rest->faults, rest->fault_count * sizeof *rest->faults);
        add_causes(&out->diagnosis, &rest->diagnosis);
        note_unexplained(&out->diagnosis, &with_all.verification);
    }
    gh_assumption_close(&with_all);
    return done;
}

static bool find_first_again(peeled_causes *out, const gh_verify_input *input, const gh_verification *verification,
                             const peeled_causes *rest, const gh_explanation *first, double error_with_first,
                             gh_error *err)
{
    gh_assumption chain[MOST_FAULTS];
    size_t count = 0;
    bool done = true;
    for (; done && count < rest->fault_count; count++) {
        done = gh_assume(&chain[count], input, verification, &rest->faults[count], err);
        input = &chain[count].input;
        verification = &chain[count].verification;
    }
    done = done && count && join_with_first(out, &chain[count - 1], rest, first, error_with_first, err);
    while (count)
        gh_assumption_close(&chain[--count]);
    return done;
}

/* No fit is exact. A few faint pixels that a confirmed one leaves would be explained by any slight change at all. */
static bool is_misfit(const gh_explanation *first, const gh_verification *before, const gh_verification *after)
{
    return first->confirmed && first->lead.estimate.hypothesis->parameter_count &&
           100 * failing_pixels(after) < failing_pixels(before) && gh_is_faint(&after->comparison);
}

static bool is_worth_explaining(const gh_explanation *first, const gh_verification *before,
                                const gh_verification *after)
{
    return failing_pixels(after) >= FEWEST_PIXELS && total_error(after) < total_error(before) &&
           !is_misfit(first, before, after);
}

/* NOLINTNEXTLINE(misc-no-recursion): `room` falls with each call. */
static bool peel(peeled_causes *out, const gh_verify_input *input, const gh_verification *verification, int room,
                 const gh_fault *likely, gh_error *err)
{
    gh_explanation first = {0};
    if (likely && !gh_find_cause_like(&first, input, verification, likely, err))
        return false;
    if (!first.confirmed && !gh_find_one_cause(&first, input, verification, room == MOST_FAULTS, err))
        return false;
    *out = (peeled_causes){
        .diagnosis = first.diagnosis, .faults = {first.lead}, .fault_count = first.confirmed && first.has_lead};
    if (!first.has_lead || room == 1)
        return true;
    gh_assumption with_first;
    peeled_causes rest = {0};
    bool done = gh_assume(&with_first, input, verification, &first.lead, err);
    if (done && first.confirmed)
        note_unexplained(&out->diagnosis, &with_first.verification);
    if (done && is_worth_explaining(&first, verification, &with_first.verification))
        done = peel(&rest, &with_first.input, &with_first.verification, room - 1, NULL, err);
    double error_with_first = done && rest.fault_count ? total_error(&with_first.verification) : 0;
    gh_assumption_close(&with_first);
    if (!done || !rest.fault_count)
        return done;
    if (rest.fault_count > 1 || !is_refit(&first.lead, rest.faults))
        return find_first_again(out, input, verification, &rest, &first, error_with_first, err);
    if (first.confirmed && rest.diagnosis.knows_unexplained)
        out->diagnosis.unexplained = rest.diagnosis.unexplained;
    return true;
}

/* The last diagnosis holds if the image passes by the profile that it found. */
static bool try_last_profile(gh_diagnosis *out, const gh_verify_input *input, const gh_verification *verification,
                             const gh_last_cause *last, gh_error *err)
{
    gh_retrial retrial;
    gh_retrial_open(&retrial, input, verification, err);
    if (gh_verify_again(&retrial, &last->diagnosis.profile, NULL).passes) {
        *out = last->diagnosis;
        out->shipped = NULL;
    }
    return gh_retrial_close(&retrial);
}

static void remember(gh_last_cause *last, const peeled_causes *found)
{
    gh_fault fault = found->fault_count ? found->faults[0] : (gh_fault){0};
    const gh_cause_hypothesis *hypothesis = fault.estimate.hypothesis;
    bool has_same_profile = found->diagnosis.has_profile && last->diagnosis.has_profile &&
                            strcmp(found->diagnosis.causes->detail, last->diagnosis.causes->detail) == 0;
    bool has_repeated = has_same_profile || (hypothesis && hypothesis == last->fault.estimate.hypothesis);
    /* One shot that hardly shows the bug is no reason to forget it. */
    if (has_repeated || !last->has_repeated || hypothesis || found->diagnosis.has_profile)
        *last = (gh_last_cause){.diagnosis = found->diagnosis, .fault = fault, .has_repeated = has_repeated};
}

static bool explain_drawing(gh_diagnosis *out, const gh_verify_input *input, const gh_verification *verification,
                            gh_last_cause *last, gh_error *err)
{
    if (last->has_repeated && last->diagnosis.has_profile && !try_last_profile(out, input, verification, last, err))
        return false;
    if (out->count)
        return true;
    peeled_causes found;
    const gh_fault *likely = last->has_repeated && last->fault.estimate.hypothesis ? &last->fault : NULL;
    if (!peel(&found, input, verification, MOST_FAULTS, likely, err))
        return false;
    *out = found.diagnosis;
    remember(last, &found);
    return true;
}

/* An image that was read back wrongly hides every other fault, so that is put right first. */
static bool explain_pixels(gh_diagnosis *out, const gh_verify_input *input, const gh_verification *verification,
                           gh_last_cause *last, gh_error *err)
{
    gh_readback readback;
    out->count = gh_find_readback(&verification->comparison, &readback, out->causes);
    if (!out->count)
        return explain_drawing(out, input, verification, last, err);
    gh_assumption restored;
    gh_diagnosis rest = {0};
    bool done = gh_assume_image(&restored, input, gh_undo_readback(&verification->comparison, &readback, err), err);
    if (done)
        note_unexplained(out, &restored.verification);
    if (done && out->unexplained >= FEWEST_PIXELS)
        done = explain_drawing(&rest, &restored.input, &restored.verification, last, err);
    if (done && rest.count && !gh_is_unknown(&rest)) {
        add_causes(out, &rest);
        out->knows_unexplained = rest.knows_unexplained;
        out->unexplained = rest.unexplained;
    }
    gh_assumption_close(&restored);
    return done;
}

/* The engine's own account of what it changed comes first. Hypotheses are tried only if that leaves most unexplained.
 */
static bool explain_change(gh_diagnosis *out, const gh_verify_input *input, const gh_verification *verification,
                           gh_last_cause *last, gh_error *err)
{
    gh_frame_comparison frames = {0};
    if (input->baseline && !gh_compare_with_approved_frame(&frames, input, verification, err))
        return false;
    if (frames.diagnosis.count && 2 * frames.diagnosis.unexplained <= failing_pixels(verification)) {
        *out = frames.diagnosis;
        return true;
    }
    if (!explain_pixels(out, input, verification, last, err))
        return false;
    if (frames.diagnosis.count && gh_is_unknown(out))
        *out = frames.diagnosis;
    else if (frames.diagnosis.count)
        add_causes(out, &frames.diagnosis);
    else if (frames.has_record)
        gh_add_cause(out, "engine",
                     frames.change_count
                         ? "no change to the frame explains it, so look in the engine: a shader, a pass or the driver"
                         : "the frame is as it was approved, so look in the engine: a shader, a pass or the driver");
    return true;
}

bool gh_diagnose(gh_diagnosis *out, const gh_verify_input *input, const gh_verification *verification,
                 gh_last_cause *last, gh_error *err)
{
    *out = (gh_diagnosis){0};
    if (failing_pixels(verification) && !explain_change(out, input, verification, last, err))
        return false;
    if (*verification->scatter.complaint) {
        out->count = gh_is_unknown(out) ? 0 : out->count - (out->count == GH_MOST_CAUSES);
        gh_add_cause(out, "precipitation", verification->scatter.complaint);
    }
    return true;
}
