/* Why an image failed: the hypotheses whose pictures explain it. docs/causes.md lists them. */
#ifndef GH_DIAGNOSE_DIAGNOSIS_H
#define GH_DIAGNOSE_DIAGNOSIS_H

#include "golden/diagnose/assumption.h"

#include <string.h>

enum { GH_MOST_CAUSES = 8 };

typedef struct {
    gh_cause
        causes[GH_MOST_CAUSES]; /* the likeliest or largest first; for a failure at least one, which may be "unknown" */
    size_t count;
    bool has_profile; /* the image passes by `profile`, so it differs only in its conventions */
    gh_profile profile;
    const char *shipped; /* a shipped profile by which it passes too, or NULL */
    bool knows_unexplained;
    size_t unexplained; /* the pixels that still fail when the causes are taken for granted */
} gh_diagnosis;

static inline bool gh_is_unknown(const gh_diagnosis *diagnosis)
{
    return diagnosis->count && strcmp(diagnosis->causes->kind, "unknown") == 0;
}

/* What the last search of a run found. One bug often fails every shot, so a cause that has been found twice in a row is
 * tried first. Zero is none. */
typedef struct {
    gh_diagnosis diagnosis;
    gh_fault fault; /* its hypothesis is NULL unless it was confirmed */
    bool has_repeated;
} gh_last_cause;

/* A verification that passes gets no cause. */
bool gh_diagnose(gh_diagnosis *out, const gh_verify_input *input, const gh_verification *verification,
                 gh_last_cause *last, gh_error *err);

void gh_add_cause(gh_diagnosis *out, const char *kind, const char *detail);

/* Adds words to a cause, unless they would not fit whole. */
void gh_extend_cause(gh_cause *cause, const char *more);

/* Names another fault that would give the same picture. */
void gh_offer_alternative(gh_cause *cause, const char *other);

#endif
