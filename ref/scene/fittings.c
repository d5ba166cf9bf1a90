#include "ref/scene/fittings.h"

#include <stdio.h>

/* Glowing faces within about this many metres of each other are one bulb. */
#define BULB_SPACING 1.0

/* The share of a post's height, at each end, that shows where its foot and its head are. */
#define POST_END 0.15

/* In metres, on the ground plan. With its arms, a post may be twice as long. */
#define WIDEST_POST 2.2

vec3s gh_usual_lamp_color(const gh_loader *loader)
{
    return gh_working_color(gh_vec3(1, 0.78, 0.48), loader->linear);
}

gh_box gh_lamp_housing(gh_box objects, vec3s head)
{
    gh_box bulb = {glms_vec3_subs(head, GH_BULB_HOUSING), glms_vec3_adds(head, GH_BULB_HOUSING)};
    vec3s size = gh_box_size(objects);
    return gh_min(size.x, size.y) <= WIDEST_POST && gh_max(size.x, size.y) <= 2 * WIDEST_POST
               ? gh_box_union(gh_housing_around(objects), bulb)
               : bulb;
}

typedef struct {
    const mat4s *into; /* from the world; NULL to stay in it */
    gh_lamp_part lens; /* none takes every piece */
    float lowest, highest;
} selection;

#define ANY_HEIGHT .lowest = -FLT_MAX, .highest = FLT_MAX

static gh_box measure(const gh_scene *scene, size_t first, selection chosen)
{
    gh_box bounds = gh_box_empty();
    for (const gh_object *object = &scene->objects.items[first]; object < scene->objects.items + scene->objects.count;
         object++) {
        mat4s transform = chosen.into ? glms_mat4_mul(*chosen.into, object->transform) : object->transform;
        GH_EACH_PIECE (piece, scene, object->model) {
            if (chosen.lens && piece->material->lens != chosen.lens)
                continue;
            GH_EACH (position, piece->mesh->positions) {
                vec3s point = gh_transform_point(&transform, *position);
                if (point.z >= chosen.lowest && point.z <= chosen.highest)
                    bounds = gh_box_with(bounds, point);
            }
        }
    }
    return bounds;
}

static bool is_usable(gh_box box)
{
    return gh_is_finite(gh_box_size(box)) && gh_box_has_points(box);
}

typedef struct {
    gh_arena scratch;
    json_t *by_cell;
    GH_LIST(gh_box *) all;
    gh_box *latest;
} bulbs;

static const char *cell_key(char key[64], vec3s point, int neighbour)
{
    const int step[3] = {neighbour % 3 - 1, neighbour / 3 % 3 - 1, neighbour / 9 - 1};
    long cell[3];
    for (int c = 0; c < 3; c++)
        cell[c] = (long)floor(gh_clamp(point.raw[c] / BULB_SPACING, -1e9, 1e9)) + step[c];
    snprintf(key, 64, "%ld %ld %ld", cell[0], cell[1], cell[2]);
    return key;
}

static bool is_near(const gh_box *bulb, vec3s point)
{
    return bulb && glms_vec3_distance(gh_box_centre(*bulb), point) <= BULB_SPACING;
}

static void add_to_bulb(bulbs *self, vec3s point)
{
    enum { OWN_CELL = 13, CELLS = 27 };
    char key[64];
    gh_box *bulb = self->latest;
    for (int i = 0; i < CELLS && !is_near(bulb, point); i++)
        bulb = gh_table_find(self->by_cell, cell_key(key, point, i));
    if (!is_near(bulb, point))
        bulb = gh_table_find(self->by_cell, cell_key(key, point, OWN_CELL));
    if (!bulb) {
        bulb = GH_NEW(&self->scratch, gh_box, 1);
        if (!bulb)
            return;
        *bulb = gh_box_empty();
        gh_table_add(&self->scratch, self->by_cell, key, bulb);
        GH_PUSH(&self->scratch, self->all, bulb);
    }
    *bulb = gh_box_with(*bulb, point);
    self->latest = bulb;
}

static void add_lamp(gh_loader *loader, size_t object, gh_box whole, vec3s head, vec3s color)
{
    gh_lamp lamp = {
        .object = object, .head = head, .color = color, .foot = whole.min.z, .housing = gh_lamp_housing(whole, head)};
    GH_PUSH(loader->arena, loader->scene->lamps, lamp);
}

bool gh_fit_bulbs(gh_loader *loader, size_t first, vec3s color)
{
    gh_scene *scene = loader->scene;
    bulbs found = {.by_cell = json_object()};
    for (size_t index = first; index < scene->objects.count; index++) {
        const gh_object *object = &scene->objects.items[index];
        GH_EACH_PIECE (piece, scene, object->model) {
            for (size_t k = 0; piece->material->lens == GH_PART_BULB && k < piece->mesh->positions.count; k++) {
                vec3s point = gh_transform_point(&object->transform, piece->mesh->positions.items[k]);
                if (gh_is_finite(point) && !found.scratch.exhausted)
                    add_to_bulb(&found, point);
            }
        }
    }
    gh_box whole = found.all.count ? measure(scene, first, (selection){ANY_HEIGHT}) : gh_box_empty();
    GH_EACH (bulb, found.all)
        add_lamp(loader, first, whole, gh_box_centre(**bulb), color);
    json_decref(found.by_cell);
    gh_scratch_free(&found.scratch, loader->arena);
    return found.all.count;
}

void gh_fit_lamp(gh_loader *loader, size_t first, vec3s color)
{
    gh_scene *scene = loader->scene;
    gh_box whole = measure(scene, first, (selection){ANY_HEIGHT});
    if (!is_usable(whole))
        return;
    float end = (float)(POST_END * gh_box_size(whole).z);
    gh_box top = measure(scene, first, (selection){.lowest = whole.max.z - end, .highest = FLT_MAX});
    gh_box foot = measure(scene, first, (selection){.lowest = -FLT_MAX, .highest = whole.min.z + end});
    /* The middle of an arm is half way from the post to the head. */
    vec3s head = gh_between(gh_box_centre(foot), gh_box_centre(top), 1.7);
    head = glms_vec3_minv(glms_vec3_maxv(head, top.min), top.max);
    head.z = gh_box_centre(top).z;
    if (gh_is_finite(head))
        add_lamp(loader, first, whole, head, color);
}

/* Upright, with +Y along `nose`. */
static mat4s frame_along(vec3s nose, vec3s origin)
{
    vec3s right = gh_unit_or_zero(glms_vec3_cross(nose, gh_vec3(0, 0, 1)));
    if (glms_vec3_eq(right, 0))
        return gh_basis(gh_vec3(-1, 0, 0), gh_vec3(0, -1, 0), gh_vec3(0, 0, 1), origin);
    nose = gh_unit_or_zero(nose);
    return gh_basis(right, nose, glms_vec3_cross(right, nose), origin);
}

static gh_box measure_in(const gh_scene *scene, size_t first, mat4s frame, gh_lamp_part lens)
{
    mat4s into = glms_mat4_transpose((mat4s){.col = {frame.col[0], frame.col[1], frame.col[2], {{0, 0, 0, 1}}}});
    into.col[3] = glms_vec4(glms_mat4_mulv3(into, glms_vec3_negate(glms_vec3(frame.col[3])), 0), 1);
    return measure(scene, first, (selection){&into, lens, ANY_HEIGHT});
}

static vec3s find_nose(const gh_scene *scene, size_t first, mat4s usual)
{
    gh_box body = measure_in(scene, first, usual, GH_PART_NONE);
    gh_box head = measure_in(scene, first, usual, GH_PART_HEAD), tail = measure_in(scene, first, usual, GH_PART_TAIL);
    vec3s way =
        glms_vec3_sub(gh_box_centre(is_usable(head) ? head : body), gh_box_centre(is_usable(tail) ? tail : body));
    way.z = 0;
    if (!(glms_vec3_norm(way) > 0.1 * glms_vec3_max(gh_box_size(body))))
        way = gh_box_size(body).x > 1.2 * gh_box_size(body).y ? gh_vec3(1, 0, 0) : gh_vec3(0, 1, 0);
    /* Lights that are a little off centre do not turn it. */
    way = gh_vec3(fabsf(way.x) < 0.1 * fabsf(way.y) ? 0 : way.x, fabsf(way.y) < 0.1 * fabsf(way.x) ? 0 : way.y, 0);
    return glms_mat4_mulv3(usual, way, 0);
}

double gh_usual_lamp_height(gh_box body)
{
    return gh_min(0.5 * (body.max.z - body.min.z), 0.72);
}

void gh_fit_vehicle(gh_loader *loader, size_t first, vec3s front, gh_vehicle vehicle)
{
    gh_scene *scene = loader->scene;
    vec3s origin = glms_vec3(scene->objects.items[first].placement.col[3]);
    mat4s frame = frame_along(find_nose(scene, first, frame_along(front, origin)), origin);
    gh_box head = measure_in(scene, first, frame, GH_PART_HEAD);
    vehicle.object = first;
    vehicle.body = measure_in(scene, first, frame, GH_PART_NONE);
    vehicle.lamp_height =
        is_usable(head) ? gh_box_centre(head).z - vehicle.body.min.z : gh_usual_lamp_height(vehicle.body);
    if (!is_usable(vehicle.body))
        return;
    scene->objects.items[first].placement = frame;
    GH_PUSH(loader->arena, scene->vehicles, vehicle);
}
