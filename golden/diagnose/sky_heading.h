/* A turn of the whole sky, found by sliding the expected sky along the actual one. Clouds match at one heading alone,
 * which a search by small steps would not reach. */
#ifndef GH_DIAGNOSE_SKY_HEADING_H
#define GH_DIAGNOSE_SKY_HEADING_H

#include "golden/verify/verify.h"

/* In degrees, as gh_turn_sky takes them. 0 if no turn that keeps some of the sky in view is plainly better than none.
 */
double gh_find_sky_heading(const gh_verification *verification);

#endif
