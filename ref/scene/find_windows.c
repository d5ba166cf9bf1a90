/* Turns panes of glass into windows: those that face outdoors, cut into rooms and storeys. */
#include "ref/scene/loader.h"

#include "ref/import/model/limits.h"
#include "ref/scene/panes.h"

/* A pane faces outdoors if any ray reaches the sky. The rays start all over the pane, since a mullion may cross it. */
static bool faces_outdoors(const gh_bvh *bvh, const gh_pane *pane, gh_blockers *recent)
{
    static const float sideways[] = {0.1f, -0.9f, 1.1f, -3.1f, 2.9f, -11, 13},
                       upward[] = {1.3f, 0.35f, 4.5f, 0.03f, 17};
    vec3s right = gh_pane_right(pane->normal);
    int ray = 0;
    for (size_t i = 0; i < GH_COUNT(sideways); i++) {
        for (size_t j = 0; j < GH_COUNT(upward); j++, ray++) {
            vec3s origin = gh_along(pane->centre, right, pane->width * 0.8 * (gh_fraction(0.31 + 0.618 * ray) - 0.5));
            origin.z += (float)(pane->height * 0.8 * (gh_fraction(0.17 + 0.755 * ray) - 0.5));
            vec3s direction = gh_along(pane->normal, right, sideways[i]);
            direction.z = upward[j];
            if (!gh_bvh_blocks_again(bvh, gh_along(origin, pane->normal, 0.01), direction, recent))
                return true;
        }
    }
    return false;
}

/* Looks for the lowest ground within two storeys, a step out from the wall: higher ones are sills and awnings. */
static void find_floor(const gh_scene *scene, gh_window *window)
{
    float storey = (float)scene->night.storey_height, drop = -1;
    vec3s from = gh_along(window->centre, window->outward, 1), down = gh_vec3(0, 0, -1);
    from.z -= window->height / 2 - 0.25f; /* on a slope, the pavement can be above a shop front's foot */
    gh_bvh_cursor cursor = {.bvh = gh_scene_bvh(scene), .box = {gh_along(from, down, 2 * storey), from}};
    for (const gh_bvh_triangle *triangle; (triangle = gh_bvh_next(&cursor));) {
        float distance = triangle->ground ? gh_bvh_hit(triangle, from, down) : -1;
        if (distance > drop && distance < 2 * storey)
            drop = distance;
    }
    window->floor = drop < 0 ? -1 : drop >= storey;
    window->ground = from.z - drop;
}

/* Returns false when there would be too many. */
static bool add_windows(gh_scene *scene, const gh_pane *pane, gh_blockers *recent, gh_window *next)
{
    if (gh_min(pane->width, pane->height) < scene->night.smallest_window)
        return true;
    double columns = gh_max(floor(pane->width / scene->night.room_width + 0.5), 1);
    double rows = gh_max(floor(pane->height / scene->night.storey_height + 0.5), 1);
    if (!((double)scene->windows.count + columns * rows <= GH_MOST_WINDOWS))
        return false;
    if (!faces_outdoors(gh_scene_bvh(scene), pane, recent))
        return true;
    next->outward = pane->normal;
    next->width = (float)(pane->width / columns);
    next->height = (float)(pane->height / rows);
    for (int row = 0; row < (int)rows; row++) {
        for (int column = 0; column < (int)columns; column++, next->index++) {
            next->centre =
                gh_along(pane->centre, gh_pane_right(pane->normal), (column - (columns - 1) / 2) * next->width);
            next->centre.z += (float)((row - (rows - 1) / 2) * next->height);
            find_floor(scene, next);
            GH_PUSH(&scene->arena, scene->windows, *next);
        }
    }
    return true;
}

static bool add_glass(gh_scene *scene, const gh_object *object, const gh_piece *piece, gh_window *next)
{
    gh_arena scratch = {0};
    gh_pane_list panes = gh_find_panes(&scratch, piece->mesh, &object->transform);
    gh_blockers recent = {0};
    bool fits = true;
    next->glass = piece->material->glass;
    GH_EACH (pane, panes) {
        gh_pane back = {pane->centre, glms_vec3_negate(pane->normal), pane->width, pane->height};
        fits = fits && add_windows(scene, pane, &recent, next) &&
               (!piece->material->surface.double_sided || add_windows(scene, &back, &recent, next));
    }
    gh_scratch_free(&scratch, &scene->arena);
    return fits;
}

static gh_node origin_of(const gh_loader *loader, size_t object)
{
    GH_EACH (origin, loader->origins)
        if (object < origin->end)
            return origin->node;
    return loader->root;
}

void gh_find_windows(gh_loader *loader)
{
    gh_scene *scene = loader->scene;
    bool has_glass = false;
    GH_EACH (piece, scene->pieces)
        has_glass |= piece->material->glass != GH_GLASS_NONE;
    if (!has_glass)
        return;
    if (!gh_scene_bvh(scene)) {
        scene->arena.exhausted = true;
        return;
    }

    for (size_t index = 0; index < scene->objects.count && !gh_loader_failed(loader); index++) {
        const gh_object *object = &scene->objects.items[index];
        gh_window next = {.object = (uint32_t)index};
        GH_EACH_PIECE (piece, scene, object->model) {
            if (piece->material->glass && !add_glass(scene, object, piece, &next))
                gh_node_fail(origin_of(loader, index), "its glass takes the scene past the limit of %d windows",
                             GH_MOST_WINDOWS);
        }
    }
}
