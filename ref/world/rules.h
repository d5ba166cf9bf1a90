/* Every difference between the two ways to draw a sky: "modern", as today's ports of Asheron's Call do, and "retail",
 * as its original client did. Nothing else asks which is in force. */
#ifndef GH_WORLD_RULES_H
#define GH_WORLD_RULES_H

#include "ref/world/parameters.h"
#include "ref/world/sky.h"

#include <stdint.h>

typedef struct gh_sky_rules {
    /* `bias` multiplies each group's weight, unless it is NULL. */
    size_t (*choose_group)(const gh_sky *sky, const gh_world_parameters *parameters, uint32_t day, uint32_t region,
                           const double *bias);
    gh_lighting (*lighting)(const gh_day_group *group, double time);
    gh_sky_pose (*pose)(const gh_day_group *group, size_t object, double time);
    /* How far a forced fog has come in, this many seconds after its code. */
    double (*override_weight)(const gh_world_parameters *parameters, double age);
    bool blends_groups;      /* over the first seconds of a day */
    bool refreshes_in_steps; /* under the calendar, fog and light change only at their tick sizes */
    bool fixed_function; /* display space and linear fog only; the sky is lit at its vertices, and drawn over black */
    double far;
    double block_size; /* the sky stands on the corner of the viewer's block of this size; 0 centres it on the viewer */
} gh_sky_rules;

extern const gh_sky_rules gh_modern_rules, gh_retail_rules;

size_t gh_retail_group(const gh_world_parameters *calendar, uint32_t day, size_t count);

/* The light on a vertex of a fixed-function sky, before its texture. */
vec3s gh_retail_sky_light(const gh_lighting *lighting, vec3s to_sun, const gh_sky_look *look, vec3s normal);

#endif
