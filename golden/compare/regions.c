/* Groups failing pixels into the places that a person would point at: runs of touching cells. */
#include "golden/compare/compare.h"

#include "base/maths.h"

#include <string.h>

enum { CELL = 8 };

typedef struct {
    int columns, rows;
    uint8_t *failing; /* how many pixels in each cell; zeroed once the cell is taken */
    uint32_t *stack;
} grid;

static gh_region joined(gh_region a, gh_region b)
{
    if (!a.pixels)
        return b;
    int x = gh_min_int(a.x, b.x), y = gh_min_int(a.y, b.y);
    return (gh_region){x, y, gh_max_int(a.x + a.width, b.x + b.width) - x,
                       gh_max_int(a.y + a.height, b.y + b.height) - y, a.pixels + b.pixels};
}

static gh_region region_of_cell(const gh_comparison *self, int column, int row, size_t pixels)
{
    if (pixels == (size_t)CELL * CELL)
        return (gh_region){column * CELL, row * CELL, CELL, CELL, pixels};
    unsigned xs = 0, ys = 0;
    for (int y = 0; y < CELL && row * CELL + y < self->height; y++) {
        const uint8_t *marks = self->marks + gh_comparison_index(self, column * CELL, row * CELL + y);
        unsigned in_row = 0;
        for (int x = 0; x < CELL && column * CELL + x < self->width; x++)
            in_row |= (unsigned)(marks[x] == GH_MARK_FAILING) << x;
        xs |= in_row;
        ys |= (unsigned)(in_row != 0) << y;
    }
    int left = __builtin_ctz(xs), top = __builtin_ctz(ys);
    return (gh_region){column * CELL + left, row * CELL + top, 32 - __builtin_clz(xs) - left,
                       32 - __builtin_clz(ys) - top, pixels};
}

static gh_region flood(const gh_comparison *self, grid *cells, int start)
{
    gh_region region = {0};
    size_t waiting = 0;
    for (int at = start;; at = (int)cells->stack[--waiting]) {
        int column = at % cells->columns, row = at / cells->columns;
        for (int y = gh_max_int(row - 1, 0); y <= gh_min_int(row + 1, cells->rows - 1); y++) {
            for (int x = gh_max_int(column - 1, 0); x <= gh_min_int(column + 1, cells->columns - 1); x++) {
                int next = y * cells->columns + x;
                if (cells->failing[next]) {
                    region = joined(region, region_of_cell(self, x, y, cells->failing[next]));
                    cells->failing[next] = 0;
                    cells->stack[waiting++] = (uint32_t)next;
                }
            }
        }
        if (!waiting)
            return region;
    }
}

static void keep_if_large(gh_comparison *self, gh_region region)
{
    self->bounds = joined(self->bounds, region);
    self->region_count++;
    for (size_t i = 0; i < GH_MOST_REGIONS; i++) {
        if (region.pixels > self->regions[i].pixels) {
            memmove(&self->regions[i + 1], &self->regions[i], (GH_MOST_REGIONS - 1 - i) * sizeof region);
            self->regions[i] = region;
            return;
        }
    }
}

void gh_find_regions(gh_comparison *comparison)
{
    grid cells = {.columns = (comparison->width + CELL - 1) / CELL, .rows = (comparison->height + CELL - 1) / CELL};
    size_t count = (size_t)cells.columns * (size_t)cells.rows;
    cells.failing = GH_NEW(&comparison->arena, uint8_t, count);
    cells.stack = GH_NEW(&comparison->arena, uint32_t, count);
    if (!cells.failing || !cells.stack)
        return;
    for (int row = 0, width = comparison->width; row < cells.rows; row++) {
        uint8_t in_column[GH_MAX_IMAGE_SIDE];
        memset(in_column, 0, (size_t)width);
        for (int y = row * CELL; y < gh_min_int((row + 1) * CELL, comparison->height); y++) {
            const uint8_t *marks = comparison->marks + gh_comparison_index(comparison, 0, y);
            for (int x = 0; x < width; x++)
                in_column[x] = (uint8_t)(in_column[x] + (marks[x] == GH_MARK_FAILING));
        }
        for (int x = 0; x < width; x++)
            cells.failing[row * cells.columns + x / CELL] += in_column[x];
    }
    for (size_t cell = 0; cell < count; cell++)
        if (cells.failing[cell])
            keep_if_large(comparison, flood(comparison, &cells, (int)cell));
}
