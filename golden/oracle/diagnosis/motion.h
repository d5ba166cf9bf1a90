/* Mistakes that move the whole picture. A search by small turns would not find them, so patches are traced instead. */
#ifndef GH_DIAGNOSIS_MOTION_H
#define GH_DIAGNOSIS_MOTION_H

#include "golden/oracle/diagnosis/theory.h"

/* Lists the guesses that explain how the patches have moved, and returns how many. */
size_t gh_trace_motion(const gh_ruling *ruling, gh_arena *arena, gh_guess out[GH_MOVEMENTS]);

/* Corrects one of those by what still lies between its picture and the actual one. */
void gh_trace_further(const gh_ruling *ruling, const gh_image *guessed, gh_arena *arena, gh_guess *guess);

#endif
