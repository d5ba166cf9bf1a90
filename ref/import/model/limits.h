/* The most that one scene may hold, with all that it includes. docs/limits.md gives them to users. */
#ifndef GH_IMPORT_MODEL_LIMITS_H
#define GH_IMPORT_MODEL_LIMITS_H

#include "ref/frame/builder.h"

enum {

    GH_MOST_OBJECTS = 4000000, /* counting each node of a model, each time that it is placed */
    GH_MOST_WINDOWS = 4000000,

    GH_MOST_TEXELS = 1 << 30,
    GH_MOST_SCENE_PARTICLES = 10000000, /* alive at once */
    GH_MOST_SKY_ITEMS = 4096,           /* keyframes, or objects, in a day group */
    GH_MOST_UNSTORED = 1 << 24,         /* elements of an accessor that is zeros, or sparse over them */
    GH_MOST_INCLUDES = 1000,
    GH_DEEPEST_INCLUDE = 32,
    GH_DEEPEST_NODE = 1024
};

#endif
