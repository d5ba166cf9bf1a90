#include "ref/effects/accumulation/run_off.h"

#include "base/hash.h"

/* Heights within this are level. */
#define LEVEL 2e-4f

enum { WAYS = 8, NOWHERE = WAYS, OFF_THE_GRID };

/* The straight ones first, so that they win ties. Opposites differ in their lowest bit. */
static const int way_x[WAYS] = {1, -1, 0, 0, 1, -1, 1, -1}, way_y[WAYS] = {0, 0, 1, -1, 1, -1, -1, 1};

typedef struct {
    gh_drainage *out;
    const gh_shelter *shelter;
    const float *tops;
    int count, step[WAYS];
    uint8_t *way, *feeders;
    uint32_t *water;
    int *queue;
} network;

/* Finds the rain that each cell of a row catches, and the way that it leaves. */
static void survey_row(void *context, size_t row, int worker)
{
    (void)worker;
    const network *self = context;
    const gh_grid *grid = &self->out->grid;
    for (int i = 0, j = (int)row; i < grid->size; i++) {
        int at = j * grid->size + i, best = NOWHERE;
        double open =
            self->tops[at] > GH_VOID ? gh_openness(self->shelter, gh_grid_point(grid, i, j, self->tops[at]), 2) : 0;
        self->water[at] = (uint32_t)(open * GH_CELL_CATCH + 0.5);
        if (i == 0 || j == 0 || i == grid->size - 1 || j == grid->size - 1 || self->tops[at] <= GH_VOID) {
            self->way[at] = OFF_THE_GRID;
            continue;
        }
        float steepest = LEVEL;
        for (int way = 0; way < WAYS; way++) {
            float slope = (self->tops[at] - self->tops[at + self->step[way]]) * (way < 4 ? 1 : 0.70710678f);
            best = slope > steepest ? way : best;
            steepest = slope > steepest ? slope : steepest;
        }
        self->way[at] = (uint8_t)best;
    }
}

/* Breadth first from their rims, so that level ground drains to its nearest way out. */
static void drain_flats(network *self)
{
    int end = 0;
    for (int at = 0; at < self->count; at++)
        if (self->way[at] != NOWHERE)
            self->queue[end++] = at;
    for (int next = 0; next < end && end < self->count; next++) {
        int at = self->queue[next];
        for (int way = 0; way < 4; way++) {
            int other = at + self->step[way];
            if (other < 0 || other >= self->count || self->way[other] != NOWHERE ||
                fabsf(self->tops[other] - self->tops[at]) > LEVEL)
                continue;
            self->way[other] = (uint8_t)(way ^ 1);
            self->queue[end++] = other;
        }
    }
}

static void count_feeders(network *self)
{
    for (int at = 0; at < self->count; at++) {
        self->out->caught += self->water[at];
        if (self->way[at] < WAYS)
            self->feeders[at + self->step[self->way[at]]]++;
    }
}

/* Each cell passes its water on once all that feed it have. */
static void pass_down(network *self)
{
    enum { PASSED = UINT8_MAX };
    for (int start = 0; start < self->count; start++) {
        for (int at = start; self->feeders[at] == 0;) {
            self->feeders[at] = PASSED;
            if (self->way[at] >= WAYS) {
                *(self->way[at] == NOWHERE ? &self->out->pooled : &self->out->escaped) += self->water[at];
                break;
            }
            int next = at + self->step[self->way[at]];
            self->water[next] += self->water[at];
            self->feeders[next]--;
            at = next;
        }
    }
}

static bool spills(const network *self, int at)
{
    return self->way[at] < WAYS &&
           self->tops[at] - self->tops[at + self->step[self->way[at]]] > gh_grid_cliff(self->out->grid.cell);
}

static uint32_t seed_of(const gh_grid *grid, int at)
{
    return gh_hash3((uint32_t)(grid->x + at % grid->size), (uint32_t)(grid->y + at / grid->size), 9);
}

/* Water creeps along an edge to the places where it likes to hang, so that it falls in strands and not as a sheet. */
static int hanging_place(const network *self, int at)
{
    for (int from = -1; from != at;) {
        from = at;
        for (int way = 0; way < WAYS; way++) {
            int other = from + self->step[way];
            if (spills(self, other) && fabsf(self->tops[other] - self->tops[from]) < self->out->grid.cell &&
                seed_of(&self->out->grid, other) > seed_of(&self->out->grid, at))
                at = other;
        }
    }
    return at;
}

static void list_spouts(network *self, gh_arena *arena)
{
    const gh_grid *grid = &self->out->grid;
    int *gathered = self->queue;
    for (int at = 0; at < self->count; at++)
        gathered[at] = 0;
    for (int at = 0; at < self->count; at++)
        if (spills(self, at))
            gathered[hanging_place(self, at)] += (int)self->water[at];
    for (int at = 0; at < self->count; at++) {
        int way = self->way[at];
        if (gathered[at])
            GH_PUSH(arena, self->out->spouts,
                    (gh_spout){.lip = gh_grid_point(grid, at % grid->size, at / grid->size, self->tops[at]),
                               .outward = gh_vec3(way_x[way] * grid->cell, way_y[way] * grid->cell, 0),
                               .floor = self->tops[at + self->step[way]],
                               .water = (uint32_t)gathered[at],
                               .seed = seed_of(grid, at)});
    }
}

void gh_drain(gh_drainage *drainage, const gh_shelter *shelter, gh_arena *arena, gh_pool *pool)
{
    gh_arena scratch = {0};
    size_t count = gh_grid_count(&drainage->grid);
    network self = {.out = drainage, .shelter = shelter, .tops = drainage->tops, .count = (int)count};
    self.way = GH_NEW(&scratch, uint8_t, count);
    self.feeders = GH_NEW(&scratch, uint8_t, count);
    self.water = GH_NEW(&scratch, uint32_t, count);
    self.queue = GH_NEW(&scratch, int, count);
    for (int way = 0; way < WAYS; way++)
        self.step[way] = way_y[way] * drainage->grid.size + way_x[way];
    if (!scratch.exhausted) {
        gh_pool_run(pool, survey_row, &self, (size_t)drainage->grid.size);
        drain_flats(&self);
        count_feeders(&self);
        pass_down(&self);
        list_spouts(&self, arena);
    }
    gh_scratch_free(&scratch, arena);
}

/* Lowers each level to that of its neighbours behind, but not below the ground. */
static void let_out(const gh_grid *grid, const float *tops, float *levels, int by_x, int by_y)
{
    int size = grid->size;
    for (int row = 1; row < size - 1; row++) {
        int at = (by_y > 0 ? row : size - 1 - row) * size + (by_x > 0 ? 1 : size - 2);
        float behind = levels[at - by_x];
        for (int column = 1; column < size - 1; column++, at += by_x) {
            float beside = levels[at - by_y * size], level = beside < levels[at] ? beside : levels[at];
            level = behind < level ? behind : level;
            levels[at] = behind = level > tops[at] ? level : tops[at];
        }
    }
}

void gh_fill_hollows(const gh_grid *grid, const float *tops, float deepest, float *depths)
{
    for (int j = 0, at = 0; j < grid->size; j++)
        for (int i = 0; i < grid->size; i++, at++)
            depths[at] = tops[at] + (i && j && i < grid->size - 1 && j < grid->size - 1 ? deepest : 0);
    let_out(grid, tops, depths, 1, 1);
    let_out(grid, tops, depths, -1, -1);
    let_out(grid, tops, depths, 1, -1);
    let_out(grid, tops, depths, -1, 1);
    for (size_t at = 0, count = gh_grid_count(grid); at < count; at++)
        depths[at] = tops[at] > GH_VOID ? depths[at] - tops[at] : 0;
}
