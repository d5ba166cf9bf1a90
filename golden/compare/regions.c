/* Groups failing pixels into the places that a person would point at: runs of touching cells. */
#include "golden/compare/bands.h"

static gh_region joined(gh_region a, gh_region b)
{
    if (!a.pixels)
        return b;
    int x = gh_min_int(a.x, b.x), y = gh_min_int(a.y, b.y);
    return (gh_region){.x = x,
                       .y = y,
                       .width = gh_max_int(a.x + a.width, b.x + b.width) - x,
                       .height = gh_max_int(a.y + a.height, b.y + b.height) - y,
                       .pixels = a.pixels + b.pixels};
}

void gh_map_failures(const gh_comparison *comparison, gh_band *band)
{
    for (int x = 0; x < comparison->width; x += 2 * GH_CELL) {
        uint64_t left = 0, right = 0;
        for (int y = band->bottom; y-- > band->top;) {
            unsigned bits = gh_marked_bits(comparison, x, y, GH_MARK_FAILING);
            left = left << GH_CELL | (bits & 255);
            right = right << GH_CELL | bits >> GH_CELL;
        }
        band->failing[x / GH_CELL] = left;
        if (right)
            band->failing[x / GH_CELL + 1] = right;
    }
}

static gh_region region_of_cell(int column, int row, uint64_t failing)
{
    uint64_t folded = failing | failing >> 32;
    folded |= folded >> 16;
    unsigned xs = (folded | folded >> 8) & 255;
    int left = __builtin_ctz(xs), top = __builtin_ctzll(failing) / GH_CELL;
    return (gh_region){.x = column * GH_CELL + left,
                       .y = row * GH_CELL + top,
                       .width = 32 - __builtin_clz(xs) - left,
                       .height = GH_CELL - __builtin_clzll(failing) / GH_CELL - top,
                       .pixels = (size_t)__builtin_popcountll(failing)};
}

typedef struct {
    uint16_t column, row;
} cell;

/* Clears the cells that it takes. */
static gh_region flood(const gh_bands *bands, cell *stack, cell start)
{
    gh_region region = {0};
    size_t waiting = 0;
    int last_column = (int)bands->cells_across - 1, last_row = (int)bands->count - 1;
    for (cell at = start;; at = stack[--waiting]) {
        for (int y = gh_max_int(at.row - 1, 0); y <= gh_min_int(at.row + 1, last_row); y++) {
            uint64_t *failing = bands->items[y].failing;
            for (int x = gh_max_int(at.column - 1, 0); x <= gh_min_int(at.column + 1, last_column); x++) {
                if (failing[x]) {
                    region = joined(region, region_of_cell(x, y, failing[x]));
                    failing[x] = 0;
                    stack[waiting++] = (cell){(uint16_t)x, (uint16_t)y};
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

void gh_find_regions(const gh_bands *bands)
{
    cell *stack = GH_NEW(&bands->comparison->arena, cell, bands->count * bands->cells_across);
    for (size_t row = 0; stack && row < bands->count; row++)
        for (size_t column = 0; bands->items[row].marked[GH_MARK_FAILING] && column < bands->cells_across; column++)
            if (bands->items[row].failing[column])
                keep_if_large(bands->comparison, flood(bands, stack, (cell){(uint16_t)column, (uint16_t)row}));
}
