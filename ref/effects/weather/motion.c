/* The scene as it stands at one instant: movers along their paths, actors in their poses, plants bent by the wind. */
#include "ref/effects/weather/weather.h"

#include "base/hash.h"

#include <string.h>

/* The share of its height by which a plant's top leans, for each metre a second of wind; and the most that it can. */
#define LEAN 0.009
#define MOST_LEAN 0.3

#define COPY_LIST(arena, list) ((list).items = copy_of(arena, (list).items, (list).count, sizeof *(list).items))

static void *copy_of(gh_arena *arena, const void *items, size_t count, size_t size)
{
    void *copy = gh_arena_alloc(arena, count, size);
    return copy && count ? memcpy(copy, items, count * size) : copy;
}

/* With positions of its own, to be changed before it is finished. */
static gh_mesh *open_copy(gh_arena *arena, const gh_mesh *mesh)
{
    gh_mesh *copy = copy_of(arena, mesh, 1, sizeof *mesh);
    if (!copy || !COPY_LIST(arena, copy->positions) || !COPY_LIST(arena, copy->normals))
        return NULL;
    memset(&copy->clusters, 0, sizeof copy->clusters);
    return copy;
}

static const gh_mesh *posed_mesh(gh_arena *arena, const gh_stance *stance, size_t piece)
{
    gh_mesh *mesh = open_copy(arena, stance->pose[0]->meshes[piece]);
    for (size_t i = 0; mesh && i < mesh->positions.count; i++) {
        vec3s position = glms_vec3_zero(), normal = glms_vec3_zero();
        for (int k = 0; k < 4; k++) {
            const gh_mesh *from = stance->pose[k]->meshes[piece];
            position = gh_along(position, from->positions.items[i], stance->weight[k]);
            normal = mesh->normals.count ? gh_along(normal, from->normals.items[i], stance->weight[k]) : normal;
        }
        mesh->positions.items[i] = position;
        if (mesh->normals.count)
            mesh->normals.items[i] = gh_unit_or_zero(normal);
    }
    return mesh && gh_mesh_finish(arena, mesh) ? mesh : stance->pose[0]->meshes[piece];
}

static void carry_fittings(gh_scene *scene, const gh_mover *mover, const mat4s *move)
{
    GH_EACH (lamp, scene->lamps) {
        if (lamp->object - mover->first_object < mover->object_count) {
            lamp->head = gh_transform_point(move, lamp->head);
            lamp->foot += move->col[3].z;
        }
    }
    GH_EACH (window, scene->windows) {
        if (window->object - mover->first_object < mover->object_count) {
            window->centre = gh_transform_point(move, window->centre);
            window->outward = glms_mat4_mulv3(*move, window->outward, 0);
            window->floor = -1;
        }
    }
}

static void move(gh_composer *composer, gh_scene *scene, const gh_mover *mover)
{
    double seconds = composer->state.moment.seconds;
    gh_route_point point = gh_route_at(&mover->path, seconds);
    mat4s placement = gh_route_placement(&point), shift = glms_mat4_mul(placement, mover->from_world);
    gh_stance stance = mover->skin ? gh_stance_at(mover, seconds) : (gh_stance){0};
    size_t piece = 0;
    for (size_t i = 0; i < mover->object_count; i++) {
        gh_object *object = &scene->objects.items[mover->first_object + i];
        object->placement = glms_mat4_mul(shift, object->placement);
        object->transform = mover->skin ? placement : glms_mat4_mul(shift, object->transform);
        for (size_t k = 0; k < object->model.piece_count && mover->skin; k++)
            scene->pieces.items[object->model.first_piece + k].mesh = posed_mesh(composer->arena, &stance, piece++);
    }
    carry_fittings(scene, mover, &shift);
}

/* A triangle wave with its corners rounded, from -1 to 1. */
static float wave(double cycles)
{
    return (float)(2 * gh_smoothstep(0, 0.5, fabs(gh_fraction(cycles) - 0.5)) - 1);
}

/* It bends as the square of the height, nods at a rate that suits its size, and its outer parts flutter. */
static void bend(gh_composer *composer, gh_scene *scene, const gh_plant *plant)
{
    vec3s wind = composer->state.wind, root = gh_box_centre(plant->bounds);
    double seconds = composer->state.moment.seconds, height = gh_box_size(plant->bounds).z,
           speed = glms_vec3_norm(wind);
    if (!(height > 0 && isfinite(height)) ||
        !gh_is_in_view(composer->frame, root, 2 * glms_vec3_norm(gh_box_size(plant->bounds))))
        return;
    double phase = gh_hash_unit(gh_hash((uint32_t)plant->first_object)),
           lean = gh_min(LEAN * plant->sway * speed, MOST_LEAN) * height;
    vec3s downwind = gh_scaled(gh_vec3(wind.x, wind.y, 0), 1 / speed);
    vec3s top = gh_scaled(downwind, lean * (1 + 0.3 * wave(seconds / sqrt(height) + phase)));
    for (size_t i = 0; i < plant->object_count; i++) {
        gh_object *object = &scene->objects.items[plant->first_object + i];
        for (size_t k = 0; k < object->model.piece_count; k++) {
            gh_piece *piece = &scene->pieces.items[object->model.first_piece + k];
            gh_mesh *mesh = gh_mesh_transformed(composer->arena, piece->mesh, &object->transform);
            if (!mesh)
                return;
            GH_EACH (p, mesh->positions) {
                double up = (p->z - plant->bounds.min.z) / height,
                       flutter = wave(1.3 * seconds + 0.31 * p->x + 0.43 * p->y + 0.23 * p->z);
                *p = gh_along(gh_along(*p, top, up * up), gh_vec3(-downwind.y, downwind.x, 0.5),
                              0.15 * lean * up * flutter);
            }
            mesh->clusters.count = 0;
            piece->mesh = gh_mesh_finish(composer->arena, mesh) ? mesh : piece->mesh;
        }
        object->transform = glms_mat4_identity();
    }
}

void gh_set_scene_in_motion(gh_composer *composer)
{
    const gh_history *history = &composer->scene->history;
    bool sways = gh_has_effect(composer, GH_EFFECT_SWAY) && history->plants.count &&
                 glms_vec3_norm(composer->state.wind) > 1e-3f;
    if (!sways && !history->has_paths)
        return;
    gh_arena *arena = composer->arena;
    gh_scene *scene = copy_of(arena, composer->scene, 1, sizeof *scene);
    if (!scene || !COPY_LIST(arena, scene->objects) || !COPY_LIST(arena, scene->pieces) ||
        !COPY_LIST(arena, scene->lamps) || !COPY_LIST(arena, scene->windows))
        return;
    GH_EACH (mover, history->movers)
        if (mover->scripted)
            move(composer, scene, mover);
    for (size_t i = 0; i < history->plants.count && sways; i++)
        bend(composer, scene, &history->plants.items[i]);
    composer->scene = scene;
}
