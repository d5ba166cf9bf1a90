/* Three vectors as a direction, a point or a colour in each lane. */
#ifndef GH_BASE_SIMD_VECTOR_H
#define GH_BASE_SIMD_VECTOR_H

#include "base/linear.h"
#include "base/simd.h"

typedef struct {
    vf c[3];
} vf3;

GH_INLINE vf3 vf3_splat(vec3s v)
{
    return (vf3){{vf_splat(v.x), vf_splat(v.y), vf_splat(v.z)}};
}

GH_INLINE vf3 vf3_sub(vf3 a, vf3 b)
{
    return (vf3){{a.c[0] - b.c[0], a.c[1] - b.c[1], a.c[2] - b.c[2]}};
}

GH_INLINE vf3 vf3_scale(vf3 v, vf factor)
{
    return (vf3){{v.c[0] * factor, v.c[1] * factor, v.c[2] * factor}};
}

GH_INLINE vf3 vf3_along(vf3 from, vf3 way, vf distance)
{
    return (vf3){{from.c[0] + way.c[0] * distance, from.c[1] + way.c[1] * distance, from.c[2] + way.c[2] * distance}};
}

GH_INLINE vf3 vf3_select(vi mask, vf3 a, vf3 b)
{
    return (vf3){{vf_select(mask, a.c[0], b.c[0]), vf_select(mask, a.c[1], b.c[1]), vf_select(mask, a.c[2], b.c[2])}};
}

GH_INLINE vf vf3_dot(vf3 a, vf3 b)
{
    return a.c[0] * b.c[0] + a.c[1] * b.c[1] + a.c[2] * b.c[2];
}

GH_INLINE vf3 vf3_cross(vf3 a, vf3 b)
{
    return (vf3){
        {a.c[1] * b.c[2] - a.c[2] * b.c[1], a.c[2] * b.c[0] - a.c[0] * b.c[2], a.c[0] * b.c[1] - a.c[1] * b.c[0]}};
}

GH_INLINE vf vf3_length(vf3 v)
{
    return vf_sqrt(vf3_dot(v, v));
}

/* The largest magnitude of its three parts. */
GH_INLINE vf vf3_largest(vf3 v)
{
    return vf_max(vf_max(vf_abs(v.c[0]), vf_abs(v.c[1])), vf_abs(v.c[2]));
}

/* It is finite even for zero. */
GH_INLINE vf vf3_inverse_length(vf3 v)
{
    return 1 / vf_sqrt(vf_max(vf3_dot(v, v), vf_splat(1e-30f)));
}

GH_INLINE vf3 vf3_unit(vf3 v)
{
    return vf3_scale(v, vf3_inverse_length(v));
}

GH_INLINE vf3 vf3_by_matrix(const mat3s *m, vf3 v)
{
    return vf3_along(vf3_along(vf3_scale(vf3_splat(m->col[0]), v.c[0]), vf3_splat(m->col[1]), v.c[1]),
                     vf3_splat(m->col[2]), v.c[2]);
}

/* Two unit vectors that are square to a unit one, and to each other. */
GH_INLINE void vf3_basis(vf3 normal, vf3 *tangent, vf3 *bitangent)
{
    vf3 up = vf3_select(vf_abs(normal.c[2]) < 0.999f, vf3_splat(gh_vec3(0, 0, 1)), vf3_splat(gh_vec3(1, 0, 0)));
    *tangent = vf3_unit(vf3_cross(up, normal));
    *bitangent = vf3_cross(normal, *tangent);
}

#endif
