/* Pixels that an edge has crossed. Each says which way the edge has moved, and at least how far. */
#ifndef GH_VERIFY_COVERAGE_CHANGES_H
#define GH_VERIFY_COVERAGE_CHANGES_H

#include "golden/verify/movement.h"
#include "golden/verify/verify.h"

#include <stdlib.h>

/* A pixel that is off by more levels than this has the wrong thing in it, and not just the wrong shade. */
enum { GH_COVERAGE_LEVELS = 8 };

typedef struct {
    int channel, levels;
} gh_widest_gap;

static inline gh_widest_gap gh_farthest_apart(const uint8_t *pixel, const uint8_t *other)
{
    gh_widest_gap gap = {0};
    for (int c = 0; c < 3; c++)
        if (abs(pixel[c] - other[c]) > gap.levels)
            gap = (gh_widest_gap){c, abs(pixel[c] - other[c])};
    return gap;
}

/* The farthest from a sample that an edge is looked for, in pixels. */
#define GH_EDGE_REACH 0.5

enum { GH_MOST_COVERAGE_CHANGES = 128, GH_MOST_HOLDS = 96 };

typedef struct {
    size_t pixel;
    uint32_t item, edge; /* the second is a hash of its ends, and the same from either side */
    gh_landmark at;
    vec2s way;        /* across the edge, towards the sample */
    double distance;  /* of the sample, in pixels */
    bool by_snapping; /* the coarsest grid that GPUs may have would move the edge so */
} gh_coverage_change;

typedef struct {
    gh_coverage_change items[GH_MOST_COVERAGE_CHANGES];
    size_t count;
    gh_coverage_change holds[GH_MOST_HOLDS]; /* the opposite: samples that an edge has not reached */
    size_t hold_count;
} gh_coverage_changes;

/* Takes a sample of them: some that fail, and others from all over the picture. */
void gh_find_coverage_changes(gh_coverage_changes *out, const gh_verification *verification);

/* Adds some holds: pixels that a predicted picture changes, and the actual one does not. */
void gh_find_holds(gh_coverage_changes *changes, const gh_verification *verification, const gh_image *predicted);

/* A movement, and how far it goes. */
typedef struct {
    gh_movement movement;
    bool (*moves)(const void *context, uint32_t item); /* NULL if everything does */
    const void *context;
    double parameter[GH_MOVEMENT_PARAMETERS];
} gh_fitted_movement;

/* Whether the movement takes the edge most of the way to its sample. */
bool gh_carries(const gh_fitted_movement *fit, const gh_coverage_change *change, const gh_eye *eye);

/* Sets a movement's parameters so that it carries the edges over their samples, and little farther. Returns the odds
 * that this is no chance, after a price for each parameter. */
double gh_fit_movement(gh_fitted_movement *motion, const gh_coverage_changes *changes, const gh_eye *eye);

#endif
