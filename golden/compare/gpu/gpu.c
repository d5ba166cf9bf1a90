#include "golden/compare/gpu/gpu.h"

#include "base/bulk.h"
#include "base/cpu.h"

GH_SIMD_TABLE(gh_gpu_kernel);

static int parts(int length, int side)
{
    return (length + side - 1) / side;
}

static void allocate(gh_gpu *self, gh_arena *arena)
{
    int width = self->comparison->width, height = self->comparison->height;
    for (int i = 0; i < GH_GPU_LEVELS; i++) {
        gh_gpu_level *level = &self->levels[i];
        *level = (gh_gpu_level){.columns = parts(width, GH_GPU_CELL << i), .rows = parts(height, GH_GPU_CELL << i)};
        size_t nodes = gh_gpu_node(level, 0, level->rows);
        level->sums = (void *)gh_bulk_alloc(arena, nodes * sizeof *level->sums);
        level->verdicts = gh_arena_alloc(arena, nodes, sizeof *level->verdicts);
    }
    size_t cells = gh_gpu_node(self->levels, 0, self->levels[0].rows);
    self->cells = GH_NEW(arena, gh_gpu_cell, cells);
    for (int side = 0; side < 2; side++)
        self->contrasts[side] = GH_NEW(arena, uint8_t, cells);
    self->tile_columns = parts(width, GH_GPU_TILE);
    self->tile_rows = parts(height, GH_GPU_TILE);
    size_t tiles = (size_t)self->tile_columns * (size_t)self->tile_rows;
    self->specks = gh_arena_alloc(arena, tiles, sizeof *self->specks);
    self->failing_by = gh_arena_alloc(arena, tiles, sizeof *self->failing_by);
    self->motion_columns = parts(width, GH_GPU_MOTION_SIDE);
    self->motion_rows = parts(height, GH_GPU_MOTION_SIDE);
    self->motions = GH_NEW(arena, gh_gpu_motion, (size_t)self->motion_columns * (size_t)self->motion_rows);
}

void gh_apply_gpu_tolerance(gh_gpu *self, gh_arena *scratch)
{
    allocate(self, scratch);
    if (scratch->exhausted)
        return;
    size_t tiles = (size_t)self->tile_columns * (size_t)self->tile_rows;
    gh_pool_run(self->desc->pool, gh_gpu_kernel_builds[self->simd]->measure_tile, self, tiles);
    gh_gpu_judge_squares(self);
    gh_gpu_judge_shift(self);
    gh_pool_run(self->desc->pool, gh_gpu_mark_tile, self, tiles);
    for (size_t tile = 0; tile < tiles; tile++)
        for (int rule = 0; rule < GH_GPU_RULES; rule++)
            self->comparison->failing_by[rule] += self->failing_by[tile][rule];
}
