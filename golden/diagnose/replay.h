/* The frame once more, with a guess's mistake in it. */
#ifndef GH_DIAGNOSIS_REPLAY_H
#define GH_DIAGNOSIS_REPLAY_H

#include "golden/diagnose/hypotheses/theory.h"

/* It must not move. */
typedef struct {
    const gh_case *the_case;
    const gh_ruling *ruling;
    gh_error *err;
    bool failed;          /* sticks: later mistakes are refused */
    gh_suspects suspects; /* none, until the owner finds them */
    gh_draft draft;
    gh_stage *stage; /* for anyone's use between calls */
} gh_replay;

/* Close it even if this fails. */
bool gh_replay_open(gh_replay *replay, const gh_case *the_case, const gh_ruling *ruling, gh_error *err);
void gh_replay_close(gh_replay *replay);

/* Takes every mistake out of the replay's draft. */
void gh_replay_rewind(gh_replay *replay);

/* A mistake, made. It must not move. */
typedef struct {
    gh_draft *draft;
    bool retouches;   /* then the draft is as it was, and the mistake is in the curve */
    float curve[257]; /* by level; the last repeats */
    gh_frame reshot;
    gh_draft redraft;
} gh_attempt;

/* False if the mistake cannot be made here, or on failure. End it even then. `cause` may be NULL. */
bool gh_attempt_begin(gh_attempt *attempt, gh_replay *replay, const gh_guess *guess, gh_cause *cause);
void gh_attempt_end(gh_attempt *attempt);

/* The same answer, without building a frame. */
bool gh_can_attempt(gh_replay *replay, const gh_guess *guess);

/* False if it cannot be made. */
bool gh_put_in_words(gh_replay *replay, const gh_guess *guess, gh_cause *cause);

/* The whole picture that a guess leads to, and its words. NULL if it cannot be made. */
gh_image *gh_replay_draw(gh_replay *replay, const gh_guess *guess, gh_cause *cause);

#endif
