/* Deep snow as triangles, in blocks that are coarser with distance. Where two strides meet, the finer block's border
 * vertices move onto the coarser one's, so that both have the same edges. */
#include "ref/effects/weather/weather.h"

#include "ref/effects/weather/snow_surface.h"

enum { BLOCK = 32, PADDED = BLOCK + 3 };

#define BLOCK_METRES (BLOCK * GH_NEAR_SNOW_CELL)

/* The mesh lies this far under its depth, so that thin snow sinks from sight and leaves the coating to show. */
#define SUNK ((float)GH_COATING_DEPTH + 0.002f)

typedef struct {
    gh_composer *composer;
    gh_snow_top top;
    gh_mesh mesh;
    vec3s sunward, dimmest;
} mesher;

typedef struct {
    int x, y, stride, cells; /* the first two are on the finest lattice */
    int coarsening[4];       /* of the borders: west, east, south and north */
    float cliff;
    gh_snow_sample samples[PADDED][PADDED];
    uint32_t vertices[3][BLOCK + 1][BLOCK + 1]; /* by stand-in; each is its number plus 1, or 0 */
} block;

/* Across a cliff, each side's sheet goes on to a stand-in for the other side's sample. */
typedef enum { ITSELF, FOR_LOWER_SHEET, FOR_UPPER_SHEET } stand_in;

static int stride_of(const mesher *self, int x, int y)
{
    const gh_accumulation *accumulation = self->top.accumulation;
    vec3s eye = self->composer->frame->eye.position;
    double east = x * GH_NEAR_SNOW_CELL + BLOCK_METRES / 2 - eye.x,
           north = y * GH_NEAR_SNOW_CELL + BLOCK_METRES / 2 - eye.y;
    double distance = sqrt(east * east + north * north);
    int i = x - accumulation->near.grid.x, j = y - accumulation->near.grid.y;
    if (gh_min_int(i, j) >= BLOCK && gh_max_int(i, j) < GH_SNOW_SIZE - BLOCK)
        return distance < 10 ? 1 : distance < 20 ? 2 : 4;
    return distance < 48 ? (int)(accumulation->ring.grid.cell / GH_NEAR_SNOW_CELL) : 8;
}

static const gh_snow_sample *sample_at(const block *part, int i, int j)
{
    return &part->samples[j + 1][i + 1];
}

/* A neighbour's height, or its own where a cliff lies between. */
static float height_beside(const block *part, int i, int j, int by_x, int by_y)
{
    const gh_snow_sample *own = sample_at(part, i, j), *other = sample_at(part, i + by_x, j + by_y);
    return fabsf(other->base - own->base) > part->cliff ? own->base + own->depth : other->base + other->depth;
}

/* The neighbour whose place a stand-in takes: the lowest or the highest. */
static void find_model(const block *part, stand_in kind, int *i, int *j)
{
    int best_i = *i, best_j = *j;
    for (int k = 0; k < 9; k++) {
        const gh_snow_sample *other = sample_at(part, *i + k % 3 - 1, *j + k / 3 - 1),
                             *best = sample_at(part, best_i, best_j);
        if (kind == FOR_UPPER_SHEET ? other->base > best->base
                                    : other->base > GH_VOID && other->base + other->depth < best->base + best->depth) {
            best_i = *i + k % 3 - 1;
            best_j = *j + k / 3 - 1;
        }
    }
    *i = best_i;
    *j = best_j;
}

static uint32_t vertex_at(mesher *self, block *part, int i, int j, stand_in kind)
{
    uint32_t *number = &part->vertices[kind][j][i];
    if (*number)
        return *number - 1;
    vec3s position =
        gh_vec3((part->x + i * part->stride) * GH_NEAR_SNOW_CELL, (part->y + j * part->stride) * GH_NEAR_SNOW_CELL, 0);
    if (kind != ITSELF)
        find_model(part, kind, &i, &j);
    const gh_snow_sample *own = sample_at(part, i, j);
    position.z = own->base + (kind == FOR_UPPER_SHEET ? 0 : own->depth) - SUNK;
    i = gh_min_int(gh_max_int(i, 0), part->cells);
    j = gh_min_int(gh_max_int(j, 0), part->cells);
    float west = height_beside(part, i, j, -1, 0), east = height_beside(part, i, j, 1, 0),
          south = height_beside(part, i, j, 0, -1), north = height_beside(part, i, j, 0, 1);
    vec3s normal = gh_unit_or_zero(gh_vec3(west - east, south - north, 2 * part->stride * GH_NEAR_SNOW_CELL));
    /* Ambient light would show no shapes. A print sees little of the sky, and a slope that is turned from the sun sees
     * its dim side. */
    double dim = 0.8 * own->trodden + 0.1 + 0.8 * (1 - normal.z) - 1.1 * glms_vec3_dot(normal, self->sunward);
    vec3s tint = gh_between(glms_vec3_one(), self->dimmest, gh_clamp(dim, 0, 1) * gh_min(own->depth / 0.03, 1));
    gh_arena *arena = self->composer->arena;
    GH_PUSH(arena, self->mesh.normals, normal);
    GH_PUSH(arena, self->mesh.colors, glms_vec4(tint, 1));
    GH_PUSH(arena, self->mesh.positions, position);
    *number = (uint32_t)self->mesh.positions.count;
    return *number - 1;
}

static void add_triangle(mesher *self, block *part, const int i[3], const int j[3])
{
    float lowest = FLT_MAX, highest = -FLT_MAX;
    for (int k = 0; k < 3; k++) {
        if (i[k] == i[(k + 1) % 3] && j[k] == j[(k + 1) % 3])
            return;
        lowest = (float)gh_min(lowest, sample_at(part, i[k], j[k])->base);
        highest = (float)gh_max(highest, sample_at(part, i[k], j[k])->base);
    }
    bool cut = highest - lowest > 2 * part->cliff;
    for (int upper = 0; upper <= cut; upper++) {
        stand_in kinds[3];
        float deepest = 0;
        for (int k = 0; k < 3; k++) {
            const gh_snow_sample *vertex = sample_at(part, i[k], j[k]);
            bool own = !cut || (vertex->base > (lowest + highest) / 2) == upper;
            kinds[k] = own ? ITSELF : upper ? FOR_UPPER_SHEET : FOR_LOWER_SHEET;
            deepest = (float)gh_max(deepest, own ? vertex->depth : 0);
        }
        if (deepest <= SUNK)
            continue;
        gh_face face;
        gh_box bounds = gh_box_empty();
        for (int k = 0; k < 3; k++) {
            face.corner[k] = vertex_at(self, part, i[k], j[k], kinds[k]);
            if (!self->composer->arena->exhausted)
                bounds = gh_box_with(bounds, self->mesh.positions.items[face.corner[k]]);
        }
        /* Where three levels meet, a stand-in may belong to the third. */
        if (!cut || gh_box_size(bounds).z < 2 * part->cliff + deepest)
            GH_PUSH(self->composer->arena, self->mesh.faces, face);
    }
}

static void add_cell(mesher *self, block *part, int column, int row)
{
    int i[4], j[4];
    for (int k = 0; k < 4; k++) {
        int x = column + (k == 1 || k == 2), y = row + k / 2;
        i[k] = y == 0 || y == part->cells ? x - x % part->coarsening[y ? 3 : 2] : x;
        j[k] = x == 0 || x == part->cells ? y - y % part->coarsening[x ? 1 : 0] : y;
    }
    /* Along this diagonal, no triangle folds over as borders move back. */
    add_triangle(self, part, i, j);
    add_triangle(self, part, (const int[]){i[0], i[2], i[3]}, (const int[]){j[0], j[2], j[3]});
}

/* What is just out of view is kept, for its shadow and its reflection. */
static bool may_show(const mesher *self, int x, int y)
{
    const gh_snowfield *ring = &self->top.accumulation->ring;
    int ratio = (int)(ring->grid.cell / GH_NEAR_SNOW_CELL), cells = BLOCK / ratio;
    double low = INFINITY, high = -INFINITY;
    for (int k = 0; k < cells * cells; k++) {
        size_t at =
            gh_grid_index(&ring->grid, x / ratio - ring->grid.x + k % cells, y / ratio - ring->grid.y + k / cells);
        low = gh_has_ground(ring, at) ? gh_min(ring->base[at], low) : low;
        high = gh_has_ground(ring, at) ? gh_max(ring->base[at] + ring->depth[at], high) : high;
    }
    vec3s centre = gh_vec3(x * GH_NEAR_SNOW_CELL + BLOCK_METRES / 2, y * GH_NEAR_SNOW_CELL + BLOCK_METRES / 2,
                           (low + high) / 2 / GH_SNOW_UNITS);
    return low <= high &&
           gh_is_in_view(self->composer->frame, centre, 1.5 * BLOCK_METRES + (high - low) / 2 / GH_SNOW_UNITS);
}

static void add_block(mesher *self, block *part, int x, int y)
{
    part->x = x;
    part->y = y;
    part->stride = stride_of(self, x, y);
    part->cells = BLOCK / part->stride;
    part->cliff = (float)gh_grid_cliff(part->stride * GH_NEAR_SNOW_CELL) / 1.5f;
    for (int side = 0; side < 4; side++) {
        int step = side % 2 ? BLOCK : -BLOCK;
        part->coarsening[side] =
            gh_max_int(stride_of(self, x + (side < 2 ? step : 0), y + (side < 2 ? 0 : step)) / part->stride, 1);
    }
    for (int j = -1; j <= part->cells + 1; j++)
        for (int i = -1; i <= part->cells + 1; i++)
            part->samples[j + 1][i + 1] = gh_snow_top_at(&self->top, x + i * part->stride, y + j * part->stride);
    for (int kind = 0; kind < 3; kind++)
        for (int j = 0; j <= part->cells; j++)
            for (int i = 0; i <= part->cells; i++)
                part->vertices[kind][j][i] = 0;
    for (int j = 0; j < part->cells; j++)
        for (int i = 0; i < part->cells; i++)
            add_cell(self, part, i, j);
}

void gh_build_deep_snow(gh_composer *composer)
{
    const gh_accumulation *accumulation = composer->accumulation;
    const gh_grid *ring = &accumulation->ring.grid;
    if (!ring->size)
        return;
    gh_arena scratch = {0};
    mesher self = {composer,
                   .top = {accumulation, .eye = composer->frame->eye.position, .wind = accumulation->ripples}};
    self.sunward = gh_direction(composer->state.lighting.sun_heading, 0);
    self.dimmest = gh_working_color(gh_vec3(0.7, 0.78, 0.91), composer->frame->linear);
    block *part = GH_NEW(&scratch, block, 1);
    int ratio = (int)(ring->cell / GH_NEAR_SNOW_CELL), side = ring->size * ratio;
    if (part && gh_snow_top_prepare(&self.top, &scratch, composer->pool))
        for (int y = ring->y * ratio; y < ring->y * ratio + side; y += BLOCK)
            for (int x = ring->x * ratio; x < ring->x * ratio + side; x += BLOCK)
                if (may_show(&self, x, y))
                    add_block(&self, part, x, y);
    composer->arena->exhausted |= scratch.exhausted;
    gh_arena_free(&scratch);
    gh_surface surface = gh_snow_surface(composer);
    gh_add_mesh(composer, GH_PASS_OPAQUE, GH_LAYER_WORLD, self.mesh, &surface, "deep snow");
}
