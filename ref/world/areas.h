/* Areas of the map that have their own weather, climate or odds of day groups. */
#ifndef GH_WORLD_AREAS_H
#define GH_WORLD_AREAS_H

#include "ref/world/weather.h"

typedef struct {
    const char *name;
    double min[2], max[2];     /* a rectangle on the ground plan */
    double blend;              /* metres outside the rectangle over which the area fades out */
    gh_weather_choice weather; /* GH_WEATHER_NONE leaves the weather to the climate */
    int climate;               /* or GH_UNSET */
    const double *bias;        /* multiplies each day group's weight; may be NULL */
} gh_area;

/* Where areas overlap, the later one is laid over the earlier. */
typedef GH_LIST(gh_area) gh_area_list;

/* 1 inside the area, easing to 0 outside it. A viewpoint that is NaN is in no area. */
static inline double gh_area_weight(const gh_area *area, const double viewpoint[3])
{
    if (isnan(viewpoint[0]))
        return 0;
    double east = gh_max(gh_max(area->min[0] - viewpoint[0], viewpoint[0] - area->max[0]), 0);
    double north = gh_max(gh_max(area->min[1] - viewpoint[1], viewpoint[1] - area->max[1]), 0);
    double distance = sqrt(east * east + north * north);
    return distance > 0 ? 1 - gh_smoothstep(0, area->blend, distance) : 1;
}

#endif
