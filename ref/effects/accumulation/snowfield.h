/* The depth of snow on the top surfaces of a grid. It is counted in whole units, so that moving it loses none. */
#ifndef GH_EFFECTS_ACCUMULATION_SNOWFIELD_H
#define GH_EFFECTS_ACCUMULATION_SNOWFIELD_H

#include "ref/effects/accumulation/shelter.h"

enum { GH_SNOW_SIZE = 512, GH_SNOW_UNITS = 100000 /* to a metre */ };

#define GH_NEAR_SNOW_CELL (1.0 / 16)
#define GH_SNOW_SNAP 4.0
#define GH_DEEPEST_SNOW 10.0

/* This depth of snow hides what it lies on, and clings to any slope. */
#define GH_COATING_DEPTH 0.02

/* A cell that is too steep to hold snow, and the one that it sheds onto. */
typedef struct {
    uint32_t from, to;
    int32_t height;
} gh_chute;

typedef struct {
    gh_grid grid;
    GH_LIST(gh_chute) chutes; /* the highest first */
    int32_t *base, *depth;
    int32_t *unpressed; /* the depth that it would have if nothing had trodden there; or 0 */
    uint8_t *open;      /* how much of the fall reaches it, up to 255 */
    int64_t blown_in;   /* over the grid's sides, less what has blown out */
} gh_snowfield;

static inline bool gh_has_ground(const gh_snowfield *field, size_t at)
{
    return field->base[at] > (int32_t)GH_VOID * GH_SNOW_UNITS;
}

/* Moves the field, or places it for the first time. Cells that it had keep their snow; others take it from `outer`,
 * or where that is NULL have `depth` in the open. */
bool gh_snow_move(gh_snowfield *field, gh_arena *arena, gh_grid grid, const gh_shelter *shelter,
                  const gh_snowfield *outer, double depth);

/* Gives the outer field the mean depths of the inner one, where they overlap. */
void gh_snow_hand_over(const gh_snowfield *inner, gh_snowfield *outer);

/* Takes note of a new roof map. The snow that lies stays as it is. */
void gh_snow_expose(gh_snowfield *field, const gh_shelter *shelter);

/* In metres, filtered over the samples that are on the surface at that height. Negative if there are none. */
double gh_snow_depth_at(const gh_snowfield *field, vec3s point);

/* Both are in metres. */
void gh_snow_fall(gh_snowfield *field, double fallen, double melted);

/* The wind lifts snow from the open, and drops it beside whatever stands in its way. */
void gh_snow_drift(gh_snowfield *field, vec3s wind, double seconds);

/* Lists the chutes, once the base is known. */
void gh_snow_find_chutes(gh_snowfield *field, gh_arena *arena);

/* Snow leaves steep ground, and rounds off by a diffusion of `settling` square metres. */
void gh_snow_slide(gh_snowfield *field, double settling);

/* How much the wind carries, in square metres a second. */
double gh_drift_capacity(vec3s wind);

/* A rounded rod or, with `flat`, a sole between two points. */
typedef struct {
    vec3s from, to;
    double radius;
    bool flat;
} gh_press;

/* Presses the snow down to it, but leaves at least a fifth. */
void gh_snow_press(gh_snowfield *field, gh_press press);

/* The same for the underside of a box, which also keeps off the metres that have just fallen. */
void gh_snow_cover_with(gh_snowfield *field, const mat4s *placement, gh_box box, double fallen);

#endif
