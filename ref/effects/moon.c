#include "ref/effects/moon.h"

enum { RINGS = 14, SEGMENTS = 64 };

/* Daylight rises between these cosines of the sun's angle. Moon dust is nearly as bright at a slant as square on. */
#define NIGHT_ENDS (-0.05)
#define DAY_BEGINS 0.22

/* The disc's rings go a little past its rim, so that the rim's soft edge has the disc's shade. */
#define RIM 1.03
#define HALO_BEGINS 1.12

typedef struct {
    gh_arena *arena;
    const gh_moon *moon;
    vec3s to_sun; /* to the right, up, and towards the eye */
    gh_mesh mesh;
} mesher;

/* The radius is in the disc's own. */
static void add_ring(mesher *self, double radius)
{
    const gh_moon *moon = self->moon;
    double on_sphere = gh_min(radius, 1), height = sqrt(1 - on_sphere * on_sphere);
    double lit_share = (1 + self->to_sun.z) / 2;
    for (int i = 0; i < SEGMENTS; i++) {
        double x = gh_cos(360.0 * i / SEGMENTS), y = gh_sin(360.0 * i / SEGMENTS);
        double facing = (x * self->to_sun.x + y * self->to_sun.y) * on_sphere + height * self->to_sun.z;
        /* A full moon has no dark rim. */
        double day = gh_smoothstep(NIGHT_ENDS, DAY_BEGINS, facing + 0.15 * gh_smoothstep(0.9, 1, self->to_sun.z));
        vec4s color = glms_vec4_lerp(moon->unlit, glms_vec4_one(), (float)day);
        if (radius > RIM)
            color = glms_vec4(glms_vec3_one(), (float)(lit_share * gh_mix(1, 0.5 + 0.5 * facing, 1 - lit_share)));
        x *= radius * moon->disc;
        y *= radius * moon->disc;
        gh_mesh_add_vertex(self->arena, &self->mesh, gh_along(gh_along(moon->centre, moon->right, x), moon->up, y),
                           gh_vec2(gh_clamp(0.5 + x / 2, 0, 1), gh_clamp(0.5 - y / 2, 0, 1)), color);
    }
}

gh_mesh gh_moon_mesh(gh_arena *arena, const gh_moon *moon)
{
    mesher self = {.arena = arena,
                   .moon = moon,
                   .to_sun = gh_vec3(glms_vec3_dot(moon->to_sun, gh_unit_or_zero(moon->right)),
                                     glms_vec3_dot(moon->to_sun, gh_unit_or_zero(moon->up)),
                                     -glms_vec3_dot(moon->to_sun, gh_unit_or_zero(moon->centre)))};
    /* Rings crowd towards the rim, where a crescent is. */
    for (int ring = 0; ring <= RINGS; ring++)
        add_ring(&self, gh_sin(90.0 * ring / RINGS));
    if (HALO_BEGINS * moon->disc < 1) {
        add_ring(&self, RIM);
        add_ring(&self, HALO_BEGINS);
        add_ring(&self, 1 / moon->disc);
    }
    for (uint32_t inner = 0; inner + SEGMENTS < self.mesh.positions.count; inner++) {
        uint32_t next = inner - inner % SEGMENTS + (inner + 1) % SEGMENTS;
        GH_PUSH(arena, self.mesh.faces, (gh_face){{inner, inner + SEGMENTS, next + SEGMENTS}});
        GH_PUSH(arena, self.mesh.faces, (gh_face){{inner, next + SEGMENTS, next}});
    }
    return self.mesh;
}

bool gh_moon_from_card(const gh_mesh *card, const mat4s *transform, gh_moon *moon)
{
    for (size_t face = 0; face < card->faces.count && card->uvs.count; face++) {
        const uint32_t *vertex = card->faces.items[face].vertex;
        vec3s first = gh_transform_point(transform, card->positions.items[vertex[0]]), sides[2];
        vec2s first_uv = card->uvs.items[vertex[0]], steps[2];
        for (int k = 0; k < 2; k++) {
            sides[k] = glms_vec3_sub(gh_transform_point(transform, card->positions.items[vertex[k + 1]]), first);
            steps[k] = glms_vec2_sub(card->uvs.items[vertex[k + 1]], first_uv);
        }
        double area = (double)steps[0].x * steps[1].y - (double)steps[0].y * steps[1].x;
        if (!(fabs(area) > 1e-9))
            continue;
        vec3s by_u = gh_along(gh_scaled(sides[0], steps[1].y / area), sides[1], -steps[0].y / area);
        vec3s by_v = gh_along(gh_scaled(sides[1], steps[0].x / area), sides[0], -steps[1].x / area);
        moon->centre = gh_along(gh_along(first, by_u, 0.5 - first_uv.x), by_v, 0.5 - first_uv.y);
        moon->right = gh_scaled(by_u, 0.5);
        moon->up = gh_scaled(by_v, -0.5);
        return true;
    }
    return false;
}
