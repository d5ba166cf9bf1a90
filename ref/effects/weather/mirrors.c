/* Chooses the planes that reflections are drawn in: those of the gentle ground that fills most of the picture. */
#include "ref/effects/weather/weather.h"

enum { COLUMNS = 24, ROWS = 20, PROBES = COLUMNS * ROWS, FEWEST_PROBES = 4, WIDEST_MIRROR = 960 };

#define GENTLEST 0.95f
/* Shading takes a mirror's picture whole within the first of these, and not at all past the second. */
#define NEAR_PLANE 0.25f
#define OFF_PLANE 0.6f

typedef struct {
    vec3s point, normal; /* from the eye */
    bool wants;
} probe;

static probe probe_at(const gh_composer *composer, int column, int row)
{
    const gh_frame *frame = composer->frame;
    vec3s ray = gh_view_ray(frame, (2 * column + 1.0) / COLUMNS - 1, 1 - (2 * row + 1.0) / ROWS);
    float reach = (float)gh_min(frame->eye.far, 2 * gh_fog_reach(&frame->lighting.fog));
    const gh_bvh_triangle *triangle = gh_bvh_cast(composer->bvh, frame->eye.position, ray, &reach);
    if (!triangle)
        return (probe){0};
    vec3s normal = gh_unit_or_zero(gh_face_normal(triangle->vertex[0], triangle->vertex[1], triangle->vertex[2]));
    normal = glms_vec3_dot(normal, ray) > 0 ? glms_vec3_negate(normal) : normal;
    const gh_levels *levels = &composer->accumulation->levels;
    bool wet = triangle->water || levels->wetness > 0 || levels->puddles > 0;
    return (probe){.point = gh_scaled(ray, reach), .normal = normal, .wants = normal.z > GENTLEST && wet};
}

static float apart(const probe *plane, const probe *other)
{
    return glms_vec3_dot(plane->normal, other->normal) > 0.97f
               ? fabsf(glms_vec3_dot(glms_vec3_sub(other->point, plane->point), plane->normal))
               : INFINITY;
}

/* A road wins over the pavement beside it by having more of the picture exactly in its plane. */
static const probe *best_plane(const probe *probes)
{
    const probe *best = NULL;
    double most = FEWEST_PROBES;
    for (const probe *plane = probes; plane < probes + PROBES; plane++) {
        double score = 0;
        for (int i = 0; i < PROBES && plane->wants; i++)
            score += probes[i].wants ? gh_max(1 - apart(plane, &probes[i]) / NEAR_PLANE, 0) : 0;
        best = score > most ? plane : best;
        most = gh_max(score, most);
    }
    return best;
}

/* Finds the first and the last row of probes that need the plane. The probes that it serves well want no other. */
static int claim(probe *probes, const probe *plane, int *last_row)
{
    int first = ROWS;
    for (int i = 0; i < PROBES; i++) {
        if (probes[i].wants && apart(plane, &probes[i]) < OFF_PLANE) {
            first = gh_min_int(first, i / COLUMNS);
            *last_row = i / COLUMNS;
        }
        probes[i].wants &= apart(plane, &probes[i]) > NEAR_PLANE;
    }
    return first;
}

static void place_mirror(gh_composer *composer, gh_weathering *weathering, int k, probe *probes, probe plane)
{
    const gh_frame *frame = composer->frame;
    int width = frame->target.width, height = frame->target.height, last = 0, first = claim(probes, &plane, &last);
    /* With room for what the probes missed, and for streaks to come in from outside. */
    int stride = gh_max_int(1 + (gh_max_int(width, height) - 1) / WIDEST_MIRROR, 2),
        top = gh_max_int(first - 2, 0) * height / ROWS;
    int rows = ((last + 3) * height / ROWS - top) / stride + 1;
    weathering->windows[k] = (gh_mirror_window){.y = top, .stride = stride};
    for (int streaked = 0; streaked < 2; streaked++)
        gh_map_allocate(composer->arena, &weathering->maps[GH_MAP_MIRRORS + 2 * k + streaked], width / stride + 1,
                        rows);
    double scale = frame->eye.focal_length / stride;
    weathering->numbers.mirrors[k].normal = plane.normal;
    weathering->numbers.mirrors[k].offset = -glms_vec3_dot(plane.normal, plane.point);
    weathering->numbers.mirrors[k].origin = gh_vec2((width - 1) / 2.0 / stride, ((height - 1) / 2.0 - top) / stride);
    weathering->numbers.mirrors[k].scale = gh_vec2(scale, -scale);
}

void gh_place_mirrors(gh_composer *composer)
{
    if (!composer->has_water || !gh_has_effect(composer, GH_EFFECT_REFLECTIONS))
        return;
    probe probes[PROBES];
    for (int i = 0; i < PROBES; i++)
        probes[i] = probe_at(composer, i % COLUMNS, i / COLUMNS);
    const probe *plane;
    for (int k = 0; k < GH_MIRRORS && (plane = best_plane(probes)); k++)
        place_mirror(composer, composer->frame->weathering, k, probes, *plane);
}
