/* One lantern for each cluster of a material's vertices on the ground plan. */
#include "ref/scene/stage.h"

#include <stdlib.h>
#include <string.h>

/* In metres. Vertices in one cell, or in cells that touch, are of one post. */
#define CELL 1.0
#define BELOW_TOP 1.2f

typedef struct {
    double column, row;
    gh_box bounds;
    bool taken;
} cell;

typedef GH_LIST(cell) cell_list;

static int compare_cells(const void *left, const void *right)
{
    const cell *a = left, *b = right;
    return a->row != b->row ? GH_ORDER(a->row, b->row) : GH_ORDER(a->column, b->column);
}

static void add_vertices(gh_arena *arena, const gh_mesh *mesh, const mat4s *transform, cell_list *cells)
{
    GH_EACH (face, mesh->faces) {
        for (int k = 0; k < 3; k++) {
            vec3s at = gh_transform_point(transform, mesh->positions.items[face->vertex[k]]);
            if (gh_is_finite(at))
                GH_PUSH(arena, *cells,
                        (cell){.column = floor(at.x / CELL), .row = floor(at.y / CELL), .bounds = {at, at}});
        }
    }
}

/* Sorted, with one entry for each cell that has a vertex. */
static cell_list occupied_cells(gh_arena *arena, const gh_scene *scene, const char *material)
{
    cell_list cells = {0};
    GH_EACH (object, scene->objects)
        GH_EACH_PIECE (piece, scene, object->model)
            if (!object->actor && gh_material_is(piece->material, material))
                add_vertices(arena, piece->mesh, &object->transform, &cells);
    GH_SORT(cells, compare_cells);
    size_t count = 0;
    GH_EACH (next, cells) {
        if (count && compare_cells(&cells.items[count - 1], next) == 0)
            cells.items[count - 1].bounds = gh_box_union(cells.items[count - 1].bounds, next->bounds);
        else
            cells.items[count++] = *next;
    }
    cells.count = count;
    return cells;
}

/* Takes every cell that is joined to the first. `stack` has room for them all. */
static gh_box take_cluster(cell_list cells, cell *first, size_t *stack)
{
    gh_box bounds = first->bounds;
    size_t depth = 1;
    stack[0] = (size_t)(first - cells.items);
    first->taken = true;
    while (depth) {
        const cell *here = &cells.items[stack[--depth]];
        bounds = gh_box_union(bounds, here->bounds);
        for (int down = -1; down <= 1; down++) {
            for (int across = -1; across <= 1; across++) {
                cell place = {.column = here->column + across, .row = here->row + down};
                cell *beside = bsearch(&place, cells.items, cells.count, sizeof place, compare_cells);
                if (beside && !beside->taken) {
                    beside->taken = true;
                    stack[depth++] = (size_t)(beside - cells.items);
                }
            }
        }
    }
    return bounds;
}

static void find_for(gh_scene *scene, const char *material)
{
    if (!material)
        return;
    GH_EACH (known, scene->lanterns)
        if (strcmp(known->material, material) == 0)
            return;
    gh_arena scratch = {0};
    cell_list cells = occupied_cells(&scratch, scene, material);
    size_t *stack = GH_NEW(&scratch, size_t, cells.count), number = 0;
    GH_EACH (next, cells) {
        if (next->taken || !stack)
            continue;
        gh_box post = take_cluster(cells, next, stack);
        gh_lantern lantern = {.name = gh_arena_format(&scene->arena, "%s[%zu]", material, number++),
                              .material = material,
                              .position = gh_box_centre(post)};
        lantern.position.z = post.max.z - BELOW_TOP;
        GH_PUSH(&scene->arena, scene->lanterns, lantern);
    }
    gh_scratch_free(&scratch, &scene->arena);
}

void gh_find_lanterns(gh_scene *scene)
{
    const gh_world *world = &scene->world;
    find_for(scene, world->rig.post_lights);
    find_for(scene, world->slots.fallback.rig.post_lights);
    find_for(scene, world->slots.city.rig.post_lights);
    GH_EACH (row, world->slots.rows)
        find_for(scene, row->rig.post_lights);
}
