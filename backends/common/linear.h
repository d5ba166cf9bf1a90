/* Vectors and matrices, laid out as shaders have them. */
#ifndef BACKENDS_LINEAR_H
#define BACKENDS_LINEAR_H

#include "backends/common/support.h"

#define CGLM_ALL_UNALIGNED
#define CGLM_USE_ANONYMOUS_STRUCT 1
#include <cglm/struct.h>

static inline vec3s vec3_at(const float *values, size_t index)
{
    return (vec3s){{values[3 * index], values[3 * index + 1], values[3 * index + 2]}};
}

static inline vec4s vec4_at(const float *values, size_t index)
{
    return (vec4s){{values[4 * index], values[4 * index + 1], values[4 * index + 2], values[4 * index + 3]}};
}

#endif
