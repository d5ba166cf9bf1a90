/* How well a change explains a sample set, and the values of a hypothesis's parameters that explain it best. */
#ifndef GH_DIAGNOSE_FIT_H
#define GH_DIAGNOSE_FIT_H

#include "base/solve.h"
#include "golden/diagnose/sample_set.h"

typedef struct {
    gh_sample_set *sample_set;
    size_t count; /* of the sample set's values that it heeds */
    float *change, *trial,
        *left; /* at the parameters so far; at those being tried; what the first leaves unexplained */
    float *slopes[GH_MOST_PARAMETERS];
    double unexplained; /* the loss of no change */
    double best;        /* the least loss yet */
} gh_fitter;

bool gh_fitter_open(gh_fitter *fitter, gh_sample_set *sample_set, size_t count, gh_error *err);

/* Large errors count in proportion and not squared, so that a few moved edges cannot outvote an area. The bias of the
 * GPU is fitted along the way. */
double gh_loss_of(gh_fitter *fitter, const float *change, double extent);

/* The extent, from `least` to `most`, at which a change explains most, and its loss there. */
double gh_fit_extent(gh_fitter *fitter, const float *change, double least, double most, double *extent);

/* Sets the estimate's parameters, from those that it has, and its extent and its score. False if it cannot be made, or
 * explains too little to keep. */
bool gh_fit(gh_fitter *fitter, gh_estimate *estimate);

/* The same, leaving the parameters as they are. */
bool gh_score(gh_fitter *fitter, gh_estimate *estimate);

/* What an estimate changes, into `trial`. */
bool gh_try(gh_fitter *fitter, const gh_estimate *estimate);

/* How far neighbours err alike in `left`, as the last loss left it. A GPU's noise hardly does. */
double gh_pattern_left(const gh_fitter *fitter);

/* A loss, and a price for each freedom that went into it. */
double gh_priced(const gh_fitter *fitter, double loss, double freedoms);

#endif
