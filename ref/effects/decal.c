/* Light on the ground. The ground's own triangles are cut to the sprite, so it follows every slope and kerb. */
#include "ref/effects/weather/hooks.h"

#include <string.h>

enum { MOST_VERTICES = 16 };

/* Clear of the ground by more than a 24-bit depth buffer can confuse at the distances where fog leaves it visible. */
#define LIFT 0.02f

/* A point of the ground, and where it is in the decal: each coordinate is from -1 to 1 inside. */
typedef struct {
    vec3s position, within;
} vertex;

static int cut(vertex *polygon, int count, int axis, float side)
{
    int inside = 0;
    for (int i = 0; i < count; i++)
        inside += polygon[i].within.raw[axis] * side <= 1;
    if (inside == 0 || inside == count)
        return inside;
    vertex kept[MOST_VERTICES];
    int kept_count = 0;
    for (int i = 0; i < count && kept_count + 2 <= MOST_VERTICES; i++) {
        vertex a = polygon[i], b = polygon[i + 1 < count ? i + 1 : 0];
        bool a_inside = a.within.raw[axis] * side <= 1, b_inside = b.within.raw[axis] * side <= 1;
        if (a_inside)
            kept[kept_count++] = a;
        if (a_inside == b_inside)
            continue;
        /* From the inner end, so that neighbours cut their shared edge alike. */
        vertex in = a_inside ? a : b, out = a_inside ? b : a;
        double t = (side - in.within.raw[axis]) / (out.within.raw[axis] - in.within.raw[axis]);
        kept[kept_count++] = (vertex){gh_between(in.position, out.position, t), gh_between(in.within, out.within, t)};
    }
    memcpy(polygon, kept, (size_t)kept_count * sizeof *kept);
    return kept_count;
}

/* Pale ground throws back more than dark, which keeps kerbs and markings readable; but even black shows the light. */
static vec4s reflectance(vec3s albedo, bool linear)
{
    float least = linear ? 0.05f : 0.25f, gain = linear ? 1.6f : 0.95f;
    return glms_vec4(glms_vec3_adds(gh_scaled(albedo, gain), least), 1);
}

static void add_ground(gh_composer *composer, const gh_decal *decal, const gh_bvh_triangle *ground, gh_mesh *mesh)
{
    vec3s right = gh_vec3(decal->forward.y, -decal->forward.x, 0);
    vertex polygon[MOST_VERTICES];
    int count = 3;
    for (int k = 0; k < count; k++) {
        vec3s offset = glms_vec3_sub(ground->vertex[k], decal->centre);
        polygon[k] =
            (vertex){ground->vertex[k],
                     gh_vec3(glms_vec3_dot(offset, right) / decal->half_width,
                             glms_vec3_dot(offset, decal->forward) / decal->half_length,
                             2 * (ground->vertex[k].z - decal->lowest) / (decal->highest - decal->lowest) - 1)};
    }
    for (int plane = 0; plane < 6; plane++)
        count = cut(polygon, count, plane / 2, plane % 2 ? 1 : -1);
    if (count < 3)
        return;
    float lift = LIFT + gh_snow_overhead(composer);
    vec4s color = reflectance(gh_under_snow(composer, ground->albedo), composer->frame->linear);
    for (int k = 0; k < count; k++) {
        polygon[k].position.z += lift;
        gh_mesh_add_vertex(composer->arena, mesh, polygon[k].position,
                           gh_vec2((1 + polygon[k].within.x) / 2, (1 - polygon[k].within.y) / 2), color);
    }
    gh_mesh_add_fan(composer->arena, mesh, (size_t)count);
}

static bool is_behind(const gh_eye *eye, gh_box box)
{
    vec3s to_centre = glms_vec3_sub(glms_vec3_center(box.min, box.max), eye->position);
    return glms_vec3_dot(to_centre, eye->forward) < -glms_vec3_distance(box.min, box.max) / 2;
}

void gh_add_decal(gh_composer *composer, gh_layer layer, const gh_decal *decal)
{
    double x = fabsf(decal->forward.x) * decal->half_length + fabsf(decal->forward.y) * decal->half_width;
    double y = fabsf(decal->forward.y) * decal->half_length + fabsf(decal->forward.x) * decal->half_width;
    gh_bvh_cursor cursor = {.bvh = &composer->scene->bvh,
                            .box = {gh_vec3(decal->centre.x - x, decal->centre.y - y, decal->lowest),
                                    gh_vec3(decal->centre.x + x, decal->centre.y + y, decal->highest)}};
    if (!gh_shows(composer, layer) || is_behind(&composer->frame->eye, cursor.box))
        return;
    gh_mesh mesh = {0};
    for (const gh_bvh_triangle *triangle; (triangle = gh_bvh_next(&cursor));)
        if (triangle->ground)
            add_ground(composer, decal, triangle, &mesh);
    gh_surface surface = gh_sprite_surface(composer, decal->sprite, GH_BLEND_ADD);
    surface.color = decal->color;
    if (decal->darkness > 0) {
        surface.blend = GH_BLEND_ALPHA;
        surface.opacity = (float)decal->darkness;
    }
    gh_add_mesh(composer, GH_PASS_BLENDED, layer, mesh, &surface, decal->name);
}
