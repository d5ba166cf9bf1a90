/* The depth of snow on the top surfaces of a grid. It is counted in whole units, so that moving it loses none. */
#ifndef GH_EFFECTS_ACCUMULATION_SNOWFIELD_H
#define GH_EFFECTS_ACCUMULATION_SNOWFIELD_H

#include "ref/effects/accumulation/shelter.h"

enum { GH_SNOW_SIZE = 512, GH_SNOW_UNITS = 100000 /* to a metre */ };

/* A cell in the open catches GH_OPEN parts of the fall. */
enum { GH_OPEN_BITS = 8, GH_OPEN = 1 << GH_OPEN_BITS };

/* The base of a cell that has no surface. */
#define GH_NO_GROUND ((int32_t)GH_VOID * GH_SNOW_UNITS)

#define GH_NEAR_SNOW_CELL (1.0 / 16)
#define GH_SNOW_SNAP 4.0
#define GH_DEEPEST_SNOW 10.0

/* This depth of snow hides what it lies on, and clings to any slope. */
#define GH_COATING_DEPTH 0.02

/* A cell that is too steep to hold snow. It sheds along both axes, by their shares of its slope, so that snow runs
 * straight down a hill and does not gather in the grid's rows. */
typedef struct {
    int32_t at, height;
    int32_t steps[2]; /* to the lower neighbour along X and along Y */
    int32_t x_share;  /* in 256ths */
    int32_t holds;    /* the depth that clings to it */
    bool runs_out[2]; /* that neighbour holds snow */
} gh_chute;

typedef struct {
    const struct gh_snow_kernel *kernel;
    gh_grid grid;
    GH_LIST(gh_chute) chutes; /* the highest first */
    int32_t *base, *depth;    /* each has a spare cell at its end */
    int32_t *unpressed;       /* the depth that it would have if nothing had trodden there; or 0 */
    int32_t *open;            /* how much of the fall reaches the cell */
    int64_t blown_in;         /* over the grid's sides, less what has blown out */
} gh_snowfield;

static inline bool gh_has_ground(const gh_snowfield *field, size_t at)
{
    return field->base[at] > GH_NO_GROUND;
}

/* gh_grid_cliff in snow units. */
static inline int32_t gh_snow_cliff(double cell)
{
    return (int32_t)(gh_grid_cliff(cell) * GH_SNOW_UNITS);
}

/* Moves the field, or places it for the first time. Cells that it had keep their snow; others take it from `outer`,
 * or where that is NULL have `depth` in the open. */
bool gh_snow_move(gh_snowfield *field, gh_arena *arena, gh_grid grid, const gh_shelter *shelter,
                  const gh_snowfield *outer, double depth, gh_pool *pool);

/* Gives the outer field the mean depths of the inner one, where they overlap. */
void gh_snow_hand_over(const gh_snowfield *inner, gh_snowfield *outer);

/* Takes note of a new roof map. The snow that lies stays as it is. */
void gh_snow_expose(gh_snowfield *field, const gh_shelter *shelter);

/* In metres, filtered over the samples that are on the surface at that height. Negative if there are none. */
double gh_snow_depth_at(const gh_snowfield *field, vec3s point);

/* Blurs a value for each cell over its own surface, the more as the cell is farther from the eye. A mesh of the field
 * is coarser there, and would turn any sharper shape into saw teeth. `spare` is as large as `values`. */
void gh_snow_blur(const gh_snowfield *field, vec3s eye, bool near_too, float *values, float *spare);

/* Both amounts are in metres. */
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

/* Presses the snow down to the shape's underside, but leaves at least a fifth. */
void gh_snow_press(gh_snowfield *field, gh_press press);

/* The same for the underside of a box, which also keeps off the metres that have just fallen. */
void gh_snow_cover_with(gh_snowfield *field, const mat4s *placement, gh_box box, double fallen);

#endif
