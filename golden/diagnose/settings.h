/* Whether an image fails only by the settings that its engine ships with. */
#ifndef GH_DIAGNOSE_SETTINGS_H
#define GH_DIAGNOSE_SETTINGS_H

#include "golden/diagnose/retrial.h"

/* The best explanation so far. */
typedef struct {
    double gain;   /* how much of the error it removes, in levels; 0 if there is none */
    bool is_sound; /* it rules out the settings that only widen the bounds */
} gh_rival;

/* Adds to the profile the fewest settings by which the image passes, and says whether there are such. `alternative`
 * gets the words for another setting that would do as well, or NULL. */
bool gh_find_settings(gh_retrial *retrial, gh_rival rival, gh_profile *profile, const char **alternative);

#endif
