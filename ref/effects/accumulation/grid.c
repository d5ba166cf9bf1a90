#include "ref/effects/accumulation/grid.h"

/* Keeps cell numbers within an int. */
#define FARTHEST_CENTRE 1e6

/* In metres. Samples lie this far off the lattice, on which modellers put their edges. */
#define OFFSET_X 0.0011
#define OFFSET_Y 0.0007

/* Each band of rows costs a walk of the BVH. */
enum { BANDS = 16 };

gh_grid gh_grid_around(double x, double y, int size, double cell, double snap)
{
    int first[2], half = size / 2;
    for (int axis = 0; axis < 2; axis++) {
        double centre = gh_clamp(axis ? y : x, -FARTHEST_CENTRE, FARTHEST_CENTRE);
        first[axis] = (int)(floor(centre / snap + 0.5) * (snap / cell)) - half;
    }
    return (gh_grid){.size = size, .x = first[0], .y = first[1], .cell = cell};
}

typedef struct {
    double x, y, z; /* in samples, and the height */
} vertex;

typedef struct {
    const gh_bvh *bvh;
    double per_metre, x, y, lean_x, lean_y, last;
    double before_band, band_end; /* the traced rows are those with before_band < row <= band_end */
    int size, band_rows;
    float *heights;
} tracer;

static vertex vertex_of(const tracer *self, vec3s p)
{
    return (vertex){(p.x - self->lean_x * p.z) * self->per_metre - self->x,
                    (p.y - self->lean_y * p.z) * self->per_metre - self->y, p.z};
}

/* For x from -1 up. */
static int floor_of(double x)
{
    return (int)(x + 1) - 1;
}

static void order_by_row(vertex *a, vertex *b)
{
    if (b->y < a->y) {
        vertex lower = *b;
        *b = *a;
        *a = lower;
    }
}

/* From the lower end, so that two triangles cut their shared edge alike. */
static double edge_at(vertex from, vertex to, double y)
{
    return from.x + (to.x - from.x) * ((y - from.y) / (to.y - from.y));
}

static void trace_triangle(const tracer *self, const gh_bvh_triangle *triangle)
{
    vertex a = vertex_of(self, triangle->vertex[0]), b = vertex_of(self, triangle->vertex[1]),
           c = vertex_of(self, triangle->vertex[2]);
    int first = floor_of(gh_clamp(gh_min(gh_min(a.y, b.y), c.y), self->before_band, self->band_end)) + 1,
        last = floor_of(gh_clamp(gh_max(gh_max(a.y, b.y), c.y), self->before_band, self->band_end));
    if (first > last || floor_of(gh_clamp(gh_min(gh_min(a.x, b.x), c.x) - 1e-6, -1, self->last)) ==
                            floor_of(gh_clamp(gh_max(gh_max(a.x, b.x), c.x) + 1e-6, -1, self->last)))
        return;
    double area = (b.x - a.x) * (c.y - a.y) - (b.y - a.y) * (c.x - a.x);
    if (!(fabs(area) > 1e-9))
        return;
    double by_x = ((b.z - a.z) * (c.y - a.y) - (c.z - a.z) * (b.y - a.y)) / area,
           by_y = ((c.z - a.z) * (b.x - a.x) - (b.z - a.z) * (c.x - a.x)) / area;
    order_by_row(&a, &b);
    order_by_row(&b, &c);
    order_by_row(&a, &b);
    for (int j = first; j <= last; j++) {
        double one = edge_at(a, c, j), other = j <= b.y ? edge_at(a, b, j) : edge_at(b, c, j);
        int from = floor_of(gh_clamp(gh_min(one, other), -1, self->last)) + 1,
            to = floor_of(gh_clamp(gh_max(one, other), -1, self->last));
        float start = (float)(a.z + by_x * (from - a.x) + by_y * (j - a.y)), step = (float)by_x;
        float *row = self->heights + (size_t)j * (size_t)self->size + from;
        for (int i = 0; i <= to - from; i++) {
            float z = start + step * (float)i;
            row[i] = z > row[i] ? z : row[i];
        }
    }
}

static bool holds_a_sample(const tracer *self, const gh_box *box)
{
    bool east = self->lean_x > 0, north = self->lean_y > 0;
    double west_end = vertex_of(self, gh_vec3(box->min.x, 0, east ? box->max.z : box->min.z)).x,
           east_end = vertex_of(self, gh_vec3(box->max.x, 0, east ? box->min.z : box->max.z)).x,
           south_end = vertex_of(self, gh_vec3(0, box->min.y, north ? box->max.z : box->min.z)).y,
           north_end = vertex_of(self, gh_vec3(0, box->max.y, north ? box->min.z : box->max.z)).y;
    return floor_of(gh_clamp(west_end, -1, self->last)) < floor_of(gh_clamp(east_end, -1, self->last)) &&
           floor_of(gh_clamp(south_end, self->before_band, self->band_end)) <
               floor_of(gh_clamp(north_end, self->before_band, self->band_end));
}

static void trace_band(void *context, size_t band, int worker)
{
    (void)worker;
    tracer self = *(const tracer *)context;
    int first = (int)band * self.band_rows, end = gh_min_int(first + self.band_rows, self.size);
    self.before_band = first - 1;
    self.band_end = end - 1;
    for (int at = first * self.size; at < end * self.size; at++)
        self.heights[at] = GH_VOID;
    for (uint32_t index = 0; index < self.bvh->nodes.count;) {
        const gh_bvh_node *node = &self.bvh->nodes.items[index];
        bool wanted = holds_a_sample(&self, &node->bounds);
        for (uint32_t i = 0; wanted && i < node->count; i++)
            trace_triangle(&self, &self.bvh->triangles.items[node->first + i]);
        index = wanted ? index + 1 : node->after;
    }
}

void gh_trace_heights(const gh_bvh *bvh, const gh_grid *grid, vec2s lean, float *heights, gh_pool *pool)
{
    int bands = pool ? BANDS : 1;
    tracer self = {.bvh = bvh,
                   .per_metre = 1 / grid->cell,
                   .x = grid->x + OFFSET_X / grid->cell,
                   .y = grid->y + OFFSET_Y / grid->cell,
                   .lean_x = lean.x,
                   .lean_y = lean.y,
                   .last = grid->size - 1,
                   .size = grid->size,
                   .band_rows = (grid->size + bands - 1) / bands,
                   .heights = heights};
    gh_pool_run(pool, trace_band, &self, (size_t)bands);
}

bool gh_trace_tops(const gh_bvh *bvh, const gh_grid *grid, float *heights, gh_pool *pool)
{
    gh_arena scratch = {0};
    size_t count = gh_grid_count(grid), row = (size_t)grid->size;
    float *eroded = GH_NEW(&scratch, float, count), cliff = (float)gh_grid_cliff(grid->cell);
    if (!eroded)
        return false;
    gh_trace_heights(bvh, grid, gh_vec2(0, 0), heights, pool);
    /* A morphological opening by a square of two samples. */
    for (size_t at = 0; at + row + 1 < count; at++)
        eroded[at] = glm_min(glm_min(heights[at], heights[at + 1]), glm_min(heights[at + row], heights[at + row + 1]));
    for (size_t at = row + 1; at + row + 1 < count; at++) {
        float opened = glm_max(glm_max(eroded[at], eroded[at - 1]), glm_max(eroded[at - row], eroded[at - row - 1]));
        heights[at] = heights[at] - opened > cliff ? opened : heights[at];
    }
    gh_arena_free(&scratch);
    return true;
}
