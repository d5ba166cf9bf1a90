#include "ref/import/model/polygon.h"

#include <string.h>

/* Ear clipping is cubic at worst, so longer outlines are taken to be convex. */
enum { LONGEST_CONCAVE = 512 };

typedef struct {
    const vec3s *positions;
    uint32_t *vertices;
    size_t count;
    vec3s normal;
} outline;

static vec3s vertex_at(const outline *self, size_t i)
{
    return self->positions[self->vertices[i % self->count]];
}

static float turn(const outline *self, vec3s a, vec3s b, vec3s c)
{
    return glms_vec3_dot(gh_face_normal(a, b, c), self->normal);
}

static bool is_ear(const outline *self, size_t tip)
{
    vec3s a = vertex_at(self, tip - 1), b = vertex_at(self, tip), c = vertex_at(self, tip + 1);
    if (!(turn(self, a, b, c) > 0))
        return false;
    for (size_t i = 0; i + 3 < self->count; i++) {
        vec3s p = vertex_at(self, tip + 2 + i);
        bool repeated = glms_vec3_eqv(p, a) || glms_vec3_eqv(p, b) || glms_vec3_eqv(p, c);
        if (!repeated && turn(self, a, b, p) >= 0 && turn(self, b, c, p) >= 0 && turn(self, c, a, p) >= 0)
            return false;
    }
    return true;
}

void gh_triangulate(gh_arena *arena, gh_mesh *mesh, uint32_t *vertices, size_t count)
{
    outline self = {mesh->positions.items, vertices, count, glms_vec3_zero()};
    for (size_t i = 2; i < count; i++)
        self.normal = glms_vec3_add(self.normal,
                                    gh_face_normal(vertex_at(&self, 0), vertex_at(&self, i - 1), vertex_at(&self, i)));
    for (size_t tip = 1; self.count > 3 && self.count <= LONGEST_CONCAVE && tip < self.count;) {
        if (!is_ear(&self, tip)) {
            tip++;
            continue;
        }
        GH_PUSH(arena, mesh->faces, (gh_face){{vertices[tip - 1], vertices[tip], vertices[(tip + 1) % self.count]}});
        memmove(vertices + tip, vertices + tip + 1, (--self.count - tip) * sizeof *vertices);
        tip = 1;
    }
    for (size_t i = 2; i < self.count; i++)
        GH_PUSH(arena, mesh->faces, (gh_face){{vertices[0], vertices[i - 1], vertices[i]}});
}
