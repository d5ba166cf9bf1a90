/* Whether an image fails only by its engine's conventions. */
#ifndef GH_DIAGNOSE_CONVENTIONS_H
#define GH_DIAGNOSE_CONVENTIONS_H

#include "golden/diagnose/diagnosis.h"
#include "golden/diagnose/fit.h"
#include "golden/diagnose/settings.h"

/* The conventions that explain a sample set best: the cheap ones, or else the dear ones on top of those that are
 * `known`. The estimate's parameter is their choices as one number, 0 for none. */
gh_estimate gh_estimate_conventions(gh_fitter *close, gh_fitter *fitter, double known, bool dear_ones);

/* Verifies the image again by those conventions, which may be NULL, and by what its pixels show of the target, with
 * scattered layers judged by statistics if need be. If that settles the cause, it fills in the diagnosis. */
void gh_try_conventions(gh_fitter *fitter, gh_retrial *retrial, const gh_estimate *conventions, bool may_scatter,
                        gh_diagnosis *out);

/* The same with the engine's settings, on top of those conventions. */
void gh_try_settings(gh_fitter *fitter, gh_retrial *retrial, const gh_estimate *conventions, gh_rival rival,
                     gh_diagnosis *out);

/* Each convention alone, for the image that has other faults too. */
extern const gh_cause_hypothesis gh_convention_hypotheses[];

#endif
