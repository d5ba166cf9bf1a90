/* Vectors and matrices: the only way in to cglm.
 *
 * cglm's SIMD paths round differently from its scalar path and have no switch, so the macros that select them are
 * hidden while it is read. Its rotate, euler and perspective functions call libm: use gh_turn instead. */
#ifndef GH_BASE_LINEAR_H
#define GH_BASE_LINEAR_H

#include "base/maths.h"

#pragma push_macro("__SSE__")
#pragma push_macro("__SSE2__")
#pragma push_macro("__SSE3__")
#pragma push_macro("__SSE4_1__")
#pragma push_macro("__SSE4_2__")
#pragma push_macro("__AVX__")
#pragma push_macro("__ARM_NEON")
#pragma push_macro("__ARM_NEON__")
#pragma push_macro("__ARM_NEON_FP")
#undef __SSE__
#undef __SSE2__
#undef __SSE3__
#undef __SSE4_1__
#undef __SSE4_2__
#undef __AVX__
#undef __ARM_NEON
#undef __ARM_NEON__
#undef __ARM_NEON_FP
#define CGLM_ALL_UNALIGNED
#define CGLM_USE_ANONYMOUS_STRUCT 1
#include <cglm/struct.h>
#pragma pop_macro("__SSE__")
#pragma pop_macro("__SSE2__")
#pragma pop_macro("__SSE3__")
#pragma pop_macro("__SSE4_1__")
#pragma pop_macro("__SSE4_2__")
#pragma pop_macro("__AVX__")
#pragma pop_macro("__ARM_NEON")
#pragma pop_macro("__ARM_NEON__")
#pragma pop_macro("__ARM_NEON_FP")

#ifdef CGLM_SIMD
#error "cglm has chosen a SIMD path, which changes pixels"
#endif

typedef enum { GH_AXIS_X, GH_AXIS_Y, GH_AXIS_Z } gh_axis;

typedef struct {
    vec3s min, max;
} gh_box;

static inline vec2s gh_vec2(double x, double y)
{
    return (vec2s){{(float)x, (float)y}};
}

static inline vec3s gh_vec3(double x, double y, double z)
{
    return (vec3s){{(float)x, (float)y, (float)z}};
}

static inline vec3s gh_scaled(vec3s v, double factor)
{
    return glms_vec3_scale(v, (float)factor);
}

/* from + direction * distance */
static inline vec3s gh_along(vec3s from, vec3s direction, double distance)
{
    return glms_vec3_add(from, gh_scaled(direction, distance));
}

static inline vec3s gh_between(vec3s a, vec3s b, double weight)
{
    return gh_along(a, glms_vec3_sub(b, a), weight);
}

static inline vec3s gh_transform_point(const mat4s *transform, vec3s point)
{
    return glms_mat4_mulv3(*transform, point, 1);
}

/* The transform that takes the X, Y and Z axes and the origin to these. */
static inline mat4s gh_basis(vec3s x, vec3s y, vec3s z, vec3s origin)
{
    return (mat4s){.col = {glms_vec4(x, 0), glms_vec4(y, 0), glms_vec4(z, 0), glms_vec4(origin, 1)}};
}

/* A right-handed rotation. */
static inline mat4s gh_turn(gh_axis axis, double degrees)
{
    mat4s turn = glms_mat4_identity();
    unsigned a = (axis + 1u) % 3, b = (axis + 2u) % 3;
    turn.raw[a][a] = turn.raw[b][b] = (float)gh_cos(degrees);
    turn.raw[a][b] = (float)gh_sin(degrees);
    turn.raw[b][a] = -turn.raw[a][b];
    return turn;
}

/* The unit vector at a compass heading and a pitch above the horizon. */
static inline vec3s gh_direction(double heading, double pitch)
{
    return gh_vec3(gh_sin(heading) * gh_cos(pitch), gh_cos(heading) * gh_cos(pitch), gh_sin(pitch));
}

static inline gh_box gh_box_empty(void)
{
    return (gh_box){{{FLT_MAX, FLT_MAX, FLT_MAX}}, {{-FLT_MAX, -FLT_MAX, -FLT_MAX}}};
}

static inline gh_box gh_box_with(gh_box box, vec3s point)
{
    return (gh_box){glms_vec3_minv(box.min, point), glms_vec3_maxv(box.max, point)};
}

static inline gh_box gh_box_union(gh_box a, gh_box b)
{
    return (gh_box){glms_vec3_minv(a.min, b.min), glms_vec3_maxv(a.max, b.max)};
}

static inline bool gh_boxes_meet(const gh_box *a, const gh_box *b)
{
    return a->min.x <= b->max.x && b->min.x <= a->max.x && a->min.y <= b->max.y && b->min.y <= a->max.y &&
           a->min.z <= b->max.z && b->min.z <= a->max.z;
}

#endif
