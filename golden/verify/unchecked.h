/* How much of an image a verification could not have failed. */
#ifndef GH_VERIFY_UNCHECKED_H
#define GH_VERIFY_UNCHECKED_H

#include "golden/verify/verify.h"

/* Shares of the image, which do not overlap. */
typedef struct {
    double masked;
    double ignored; /* an excused layer lies there, or may */
    double loose;   /* the limits are too wide to say anything */
} gh_unchecked;

/* An image of which this share went unchecked has not passed. */
#define GH_NEARLY_ALL 0.99

/* The last two shares are estimated from a sample of the pixels, unless the total comes near GH_NEARLY_ALL. */
bool gh_measure_unchecked(gh_unchecked *out, const gh_verify_input *input, const gh_verification *verification,
                          gh_error *err);

/* How wide the limits are, both all over and where another comparison failed, in a unit that serves only to compare two
 * profiles on one image. */
bool gh_measure_leniency(uint64_t *out, const gh_verify_input *input, const gh_verification *verification,
                         const gh_comparison *failed, gh_error *err);

static inline double gh_unchecked_total(gh_unchecked shares)
{
    return shares.masked + shares.ignored + shares.loose;
}

#endif
