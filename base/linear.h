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
#pragma push_macro("__wasm_simd128__")
#undef __SSE__
#undef __SSE2__
#undef __SSE3__
#undef __SSE4_1__
#undef __SSE4_2__
#undef __AVX__
#undef __ARM_NEON
#undef __ARM_NEON__
#undef __ARM_NEON_FP
#undef __wasm_simd128__
#define CGLM_ALL_UNALIGNED
#define CGLM_USE_ANONYMOUS_STRUCT 1
#include <cglm/struct/affine.h>
#include <cglm/struct/mat3.h>
#include <cglm/struct/mat4.h>
#include <cglm/struct/vec2.h>
#include <cglm/struct/vec3.h>
#include <cglm/struct/vec4.h>
#pragma pop_macro("__SSE__")
#pragma pop_macro("__SSE2__")
#pragma pop_macro("__SSE3__")
#pragma pop_macro("__SSE4_1__")
#pragma pop_macro("__SSE4_2__")
#pragma pop_macro("__AVX__")
#pragma pop_macro("__ARM_NEON")
#pragma pop_macro("__ARM_NEON__")
#pragma pop_macro("__ARM_NEON_FP")
#pragma pop_macro("__wasm_simd128__")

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

static inline bool gh_is_finite(vec3s v)
{
    return isfinite(v.x) && isfinite(v.y) && isfinite(v.z);
}

/* Zero for a vector that has no direction, or is not finite. */
static inline vec3s gh_unit_or_zero(vec3s v)
{
    double length = sqrt((double)v.x * v.x + (double)v.y * v.y + (double)v.z * v.z);
    return length > 0 && isfinite(length) ? gh_vec3(v.x / length, v.y / length, v.z / length) : glms_vec3_zero();
}

/* Towards the side from which the vertices run anticlockwise, and as long as twice the area. */
static inline vec3s gh_face_normal(vec3s a, vec3s b, vec3s c)
{
    return glms_vec3_cross(glms_vec3_sub(b, a), glms_vec3_sub(c, a));
}

/* Whether it turns right hands into left ones. */
static inline bool gh_mirrors(const mat4s *m)
{
    return glms_vec3_dot(glms_vec3_cross(gh_unit_or_zero(glms_vec3(m->col[0])), gh_unit_or_zero(glms_vec3(m->col[1]))),
                         gh_unit_or_zero(glms_vec3(m->col[2]))) < 0;
}

/* By the cofactors, which keep it square to the surface and on the same side under any scale. */
static inline vec3s gh_transform_normal(const mat4s *transform, vec3s normal)
{
    vec3s sum = glms_vec3_zero();
    for (int c = 0; c < 3; c++)
        sum = gh_along(sum,
                       glms_vec3_cross(glms_vec3(transform->col[(c + 1) % 3]), glms_vec3(transform->col[(c + 2) % 3])),
                       normal.raw[c]);
    return gh_unit_or_zero(gh_mirrors(transform) ? glms_vec3_negate(sum) : sum);
}

/* The transform that takes the X, Y and Z axes and the origin to these. */
static inline mat4s gh_basis(vec3s x, vec3s y, vec3s z, vec3s origin)
{
    return (mat4s){.col = {glms_vec4(x, 0), glms_vec4(y, 0), glms_vec4(z, 0), glms_vec4(origin, 1)}};
}

/* From 16 numbers, column by column. The last row is taken to be 0 0 0 1. */
static inline mat4s gh_matrix_of(const double m[16])
{
    return gh_basis(gh_vec3(m[0], m[1], m[2]), gh_vec3(m[4], m[5], m[6]), gh_vec3(m[8], m[9], m[10]),
                    gh_vec3(m[12], m[13], m[14]));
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

static inline bool gh_box_has_points(gh_box box)
{
    return box.min.x <= box.max.x;
}

static inline gh_box gh_box_with(gh_box box, vec3s point)
{
    return (gh_box){glms_vec3_minv(box.min, point), glms_vec3_maxv(box.max, point)};
}

static inline gh_box gh_box_union(gh_box a, gh_box b)
{
    return (gh_box){glms_vec3_minv(a.min, b.min), glms_vec3_maxv(a.max, b.max)};
}

static inline vec3s gh_box_corner(gh_box box, int which)
{
    return gh_vec3(which & 1 ? box.max.x : box.min.x, which & 2 ? box.max.y : box.min.y,
                   which & 4 ? box.max.z : box.min.z);
}

/* The bounds of a box that is not empty, once transformed. */
static inline gh_box gh_transform_box(const mat4s *transform, gh_box box)
{
    gh_box bounds = gh_box_empty();
    for (int i = 0; i < 8; i++)
        bounds = gh_box_with(bounds, gh_transform_point(transform, gh_box_corner(box, i)));
    return bounds;
}

static inline vec3s gh_box_size(gh_box box)
{
    return glms_vec3_sub(box.max, box.min);
}

static inline vec3s gh_box_centre(gh_box box)
{
    return glms_vec3_center(box.min, box.max);
}

static inline bool gh_boxes_meet(const gh_box *a, const gh_box *b)
{
    return a->min.x <= b->max.x && b->min.x <= a->max.x && a->min.y <= b->max.y && b->min.y <= a->max.y &&
           a->min.z <= b->max.z && b->min.z <= a->max.z;
}

#endif
