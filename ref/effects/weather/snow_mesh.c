/* Deep snow as triangles, in blocks that are coarser with distance. Where two strides meet, the finer block's border
 * vertices move onto the coarser one's, so that both have the same edges. */
#include "ref/effects/weather/weather.h"

#include "ref/effects/weather/snow_surface.h"

enum { BLOCK = 32, PADDED = BLOCK + 3, BANDS = 64 };

#define BLOCK_METRES (BLOCK * GH_NEAR_SNOW_CELL)

/* The mesh lies this far under its depth, so that thin snow sinks from sight and leaves the coating to show. */
#define SUNK ((float)GH_COATING_DEPTH + 0.002f)

typedef struct {
    const gh_frame *frame;
    const gh_snow_top *top;
    gh_arena arena;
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
    const gh_accumulation *accumulation = self->top->accumulation;
    vec3s eye = self->frame->eye.position;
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

/* A neighbour's height. Where a cliff lies between, the slope from the other side goes on. */
static float height_beside(const block *part, int i, int j, int by_x, int by_y)
{
    const gh_snow_sample *own = sample_at(part, i, j), *other = sample_at(part, i + by_x, j + by_y);
    if (fabsf(other->base - own->base) <= part->cliff)
        return other->base + other->depth;
    float rise = own->base - sample_at(part, i - by_x, j - by_y)->base;
    return own->base + own->depth + (fabsf(rise) <= part->cliff ? rise : 0);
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
    gh_arena *arena = &self->arena;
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
            const gh_snow_sample *sample = sample_at(part, i[k], j[k]);
            bool own = !cut || (sample->base > (lowest + highest) / 2) == upper;
            kinds[k] = own ? ITSELF : upper ? FOR_UPPER_SHEET : FOR_LOWER_SHEET;
            deepest = (float)gh_max(deepest, own ? sample->depth : 0);
        }
        if (deepest <= SUNK)
            continue;
        gh_face face;
        gh_box bounds = gh_box_empty();
        for (int k = 0; k < 3; k++) {
            face.vertex[k] = vertex_at(self, part, i[k], j[k], kinds[k]);
            if (!self->arena.exhausted)
                bounds = gh_box_with(bounds, self->mesh.positions.items[face.vertex[k]]);
        }
        /* Where three levels meet, a stand-in may belong to the third. */
        if (!cut || gh_box_size(bounds).z < 2 * part->cliff + deepest)
            GH_PUSH(&self->arena, self->mesh.faces, face);
    }
}

/* Nearly every cell lies inside its block, on one surface. */
static bool add_plain_cell(mesher *self, block *part, int column, int row)
{
    if (gh_min_int(column, row) == 0 || gh_max_int(column, row) == part->cells - 1)
        return false;
    const gh_snow_sample *first = sample_at(part, column, row);
    for (int k = 0; k < 4; k++) {
        const gh_snow_sample *sample = sample_at(part, column + k % 2, row + k / 2);
        if (sample->depth <= SUNK || fabsf(sample->base - first->base) > part->cliff)
            return false;
    }
    uint32_t around[4];
    for (int k = 0; k < 4; k++)
        around[k] = vertex_at(self, part, column + (k == 1 || k == 2), row + k / 2, ITSELF);
    GH_PUSH(&self->arena, self->mesh.faces, (gh_face){{around[0], around[1], around[2]}});
    GH_PUSH(&self->arena, self->mesh.faces, (gh_face){{around[0], around[2], around[3]}});
    return true;
}

static void add_cell(mesher *self, block *part, int column, int row)
{
    if (add_plain_cell(self, part, column, row))
        return;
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
    const gh_snowfield *ring = &self->top->accumulation->ring;
    int ratio = (int)(ring->grid.cell / GH_NEAR_SNOW_CELL), cells = BLOCK / ratio;
    int32_t low = INT32_MAX, high = INT32_MIN;
    for (int j = 0; j < cells; j++) {
        size_t first = gh_grid_index(&ring->grid, x / ratio - ring->grid.x, y / ratio - ring->grid.y + j);
        for (size_t at = first; at < first + (size_t)cells; at++) {
            if (!gh_has_ground(ring, at))
                continue;
            low = gh_min_int(ring->base[at], low);
            high = gh_max_int(ring->base[at] + ring->depth[at], high);
        }
    }
    if (low > high)
        return false;
    double half_height = (high - low) / 2.0 / GH_SNOW_UNITS;
    vec3s centre = gh_vec3(x * GH_NEAR_SNOW_CELL + BLOCK_METRES / 2, y * GH_NEAR_SNOW_CELL + BLOCK_METRES / 2,
                           (double)low / GH_SNOW_UNITS + half_height);
    return gh_is_in_view(self->frame, centre, 1.5 * BLOCK_METRES + half_height);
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
            part->samples[j + 1][i + 1] = gh_snow_top_at(self->top, x + i * part->stride, y + j * part->stride);
    for (int kind = 0; kind < 3; kind++)
        for (int j = 0; j <= part->cells; j++)
            for (int i = 0; i <= part->cells; i++)
                part->vertices[kind][j][i] = 0;
    for (int j = 0; j < part->cells; j++)
        for (int i = 0; i < part->cells; i++)
            add_cell(self, part, i, j);
}

/* Each band is a few rows of blocks, and has a mesh and an arena of its own. */
static void mesh_band(void *context, size_t band, int worker)
{
    (void)worker;
    mesher *self = (mesher *)context + band;
    const gh_grid *ring = &self->top->accumulation->ring.grid;
    int ratio = (int)(ring->cell / GH_NEAR_SNOW_CELL), side = ring->size * ratio, rows = side / BANDS;
    block *part = GH_NEW(&self->arena, block, 1);
    int first = ring->y * ratio + (int)band * rows;
    for (int y = first; part && y < first + rows; y += BLOCK)
        for (int x = ring->x * ratio; x < ring->x * ratio + side; x += BLOCK)
            if (may_show(self, x, y))
                add_block(self, part, x, y);
}

static gh_mesh joined(gh_arena *arena, const mesher *bands)
{
    size_t vertices = 0, faces = 0;
    for (int band = 0; band < BANDS; band++) {
        vertices += bands[band].mesh.positions.count;
        faces += bands[band].mesh.faces.count;
        arena->exhausted |= bands[band].arena.exhausted;
    }
    gh_mesh mesh = {0};
    if (arena->exhausted || !GH_RESERVE(arena, mesh.positions, vertices) ||
        !GH_RESERVE(arena, mesh.normals, vertices) || !GH_RESERVE(arena, mesh.colors, vertices) ||
        !GH_RESERVE(arena, mesh.faces, faces))
        return (gh_mesh){0};
    for (int band = 0; band < BANDS; band++) {
        const gh_mesh *own = &bands[band].mesh;
        uint32_t before = (uint32_t)mesh.positions.count;
        GH_EACH (face, own->faces)
            mesh.faces.items[mesh.faces.count++] =
                (gh_face){{face->vertex[0] + before, face->vertex[1] + before, face->vertex[2] + before}};
        for (size_t i = 0; i < own->positions.count; i++) {
            mesh.positions.items[mesh.positions.count++] = own->positions.items[i];
            mesh.normals.items[mesh.normals.count++] = own->normals.items[i];
            mesh.colors.items[mesh.colors.count++] = own->colors.items[i];
        }
    }
    return mesh;
}

static gh_mesh mesh_of(gh_composer *composer, const gh_snow_top *top)
{
    mesher bands[BANDS];
    for (int band = 0; band < BANDS; band++)
        bands[band] = (mesher){.frame = composer->frame,
                               .top = top,
                               .sunward = gh_direction(composer->state.lighting.sun_heading, 0),
                               .dimmest = gh_working_color(gh_vec3(0.7, 0.78, 0.91), composer->frame->linear)};
    gh_pool_run(composer->pool, mesh_band, bands, BANDS);
    gh_mesh mesh = joined(composer->arena, bands);
    for (int band = 0; band < BANDS; band++)
        gh_arena_free(&bands[band].arena);
    return mesh;
}

void gh_build_deep_snow(gh_composer *composer)
{
    const gh_accumulation *accumulation = composer->accumulation;
    if (!accumulation->ring.grid.size)
        return;
    gh_arena scratch = {0};
    gh_snow_top top = {
        .accumulation = accumulation, .eye = composer->frame->eye.position, .wind = accumulation->ripples};
    gh_mesh mesh = gh_snow_top_prepare(&top, &scratch, composer->pool) ? mesh_of(composer, &top) : (gh_mesh){0};
    gh_scratch_free(&scratch, composer->arena);
    gh_surface surface = gh_snow_surface(composer);
    gh_add_mesh(composer, GH_PASS_OPAQUE, GH_LAYER_WORLD, mesh, &surface, "deep snow");
}
