/* The frame once more, with an estimate's fault in it. */
#ifndef GH_DIAGNOSE_REPLAY_H
#define GH_DIAGNOSE_REPLAY_H

#include "golden/diagnose/hypotheses/hypothesis.h"

/* It must not move. */
typedef struct {
    const gh_verify_input *input;
    const gh_verification *verification;
    gh_error *err;
    bool failed;              /* sticks: later faults are refused */
    gh_candidates candidates; /* none, until the owner finds them */
    gh_frame_variant variant;
    gh_binned_frame *binned; /* for anyone's use between calls */
} gh_replay;

/* Close it even if this fails. */
bool gh_replay_open(gh_replay *replay, const gh_verify_input *input, const gh_verification *verification,
                    gh_error *err);
void gh_replay_close(gh_replay *replay);

/* Takes every fault out of the replay's variant. */
void gh_replay_rewind(gh_replay *replay);

/* A fault, made. It must not move. */
typedef struct {
    gh_frame_variant *variant;
    bool retouches;   /* then the variant is as it was, and the fault is in the curve */
    float curve[257]; /* by level; the last repeats */
    gh_frame reshot;
    gh_frame_variant revariant;
} gh_attempt;

/* False if the fault cannot be made here, or on failure. End it even then. `cause` may be NULL. */
bool gh_attempt_begin(gh_attempt *attempt, gh_replay *replay, const gh_estimate *estimate, gh_cause *cause);
void gh_attempt_end(gh_attempt *attempt);

/* The same answer, without building a frame. */
bool gh_can_attempt(gh_replay *replay, const gh_estimate *estimate);

/* False if it cannot be made. */
bool gh_put_in_words(gh_replay *replay, const gh_estimate *estimate, gh_cause *cause);

/* The whole picture that an estimate leads to, and its words. NULL if it cannot be made. */
gh_image *gh_replay_draw(gh_replay *replay, const gh_estimate *estimate, gh_cause *cause);

#endif
