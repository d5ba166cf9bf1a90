#include "golden/diagnose/sketch.h"

enum { WIDE_PIXELS = 3000, LEAST_STRIDE = 4, CELL = 16 };

/* The window of whole cells in which the failing pixels differ most. */
static gh_region worst_place(const gh_comparison *c, int width, int height, gh_arena *arena)
{
    int columns = (c->width + CELL - 1) / CELL, rows = (c->height + CELL - 1) / CELL;
    gh_region best = {0, 0, gh_min_int(width, c->width), gh_min_int(height, c->height), 0};
    uint32_t *sums = GH_NEW(arena, uint32_t, (size_t)columns * (size_t)rows), most = 0;
    for (int y = c->bounds.y; sums && y < c->bounds.y + c->bounds.height; y++)
        for (int x = c->bounds.x; x < c->bounds.x + c->bounds.width; x++)
            if (c->marks[gh_comparison_index(c, x, y)] == GH_MARK_FAILING)
                sums[y / CELL * columns + x / CELL] += c->difference[gh_comparison_index(c, x, y)];
    for (int cell = 0; sums && cell < columns * rows; cell++) {
        int column = cell % columns, row = cell / columns;
        uint32_t sum = sums[cell];
        for (int y = gh_max_int(row - 1, 0); y <= gh_min_int(row + 1, rows - 1); y++)
            for (int x = gh_max_int(column - 1, 0); x <= gh_min_int(column + 1, columns - 1); x++)
                sum += sums[y * columns + x] / 2;
        if (sum <= most)
            continue;
        most = sum;
        best.x = (int)gh_clamp(column * CELL + (CELL - best.width) / 2.0, 0, c->width - best.width);
        best.y = (int)gh_clamp(row * CELL + (CELL - best.height) / 2.0, 0, c->height - best.height);
    }
    for (int y = best.y; y < best.y + best.height; y++)
        for (int x = best.x; x < best.x + best.width; x++)
            best.pixels += c->marks[gh_comparison_index(c, x, y)] == GH_MARK_FAILING;
    return best;
}

static void lay_out(gh_sketch *sketch)
{
    const gh_comparison *c = &sketch->ruling->comparison;
    int stride = gh_max_int((int)sqrt((double)gh_comparison_size(c) / WIDE_PIXELS), LEAST_STRIDE);
    int x = gh_min_int(stride, c->width) / 2, y = gh_min_int(stride, c->height) / 2;
    gh_region worst = sketch->worst =
        worst_place(c, GH_TILE_WIDTH, GH_TILE_HEIGHT * (stride > 16 ? 2 : 1), &sketch->arena);
    sketch->views[GH_WIDE_VIEW].lattice = (gh_lattice){
        x, y, stride, {.width = (c->width - x + stride - 1) / stride, .height = (c->height - y + stride - 1) / stride}};
    sketch->views[GH_CLOSE_VIEW].lattice =
        (gh_lattice){worst.x, worst.y, 1, {.width = worst.width, .height = worst.height}};
    for (gh_sketch_view *view = sketch->views; view < sketch->views + GH_SKETCH_VIEWS; view++) {
        view->first = sketch->count;
        sketch->count += 3 * (size_t)view->lattice.target.width * (size_t)view->lattice.target.height;
    }
}

/* A lattice's samples would be spread over its stride, so it has one. */
static bool set_stage(gh_sketch *sketch, gh_stage *stage, gh_take take, const gh_sketch_view *view)
{
    gh_target whole = take.lattice.target;
    take.lattice = view->lattice;
    take.lattice.target.samples = view->lattice.stride == 1 ? whole.samples : 1;
    take.lattice.target.pattern = whole.pattern;
    return gh_stage_set(sketch->the_case->renderer, stage, &take, sketch->err);
}

static void draw_view(gh_sketch *sketch, gh_stage *stage, const gh_sketch_view *view, float *values)
{
    gh_stage_draw(sketch->the_case->renderer, stage, view->image);
    const uint16_t *from = view->image->pixels;
    for (size_t i = 0, count = gh_image_pixel_count(view->image); i < count; i++)
        for (size_t c = 0; c < 3; c++)
            values[view->first + 3 * i + c] = (float)from[4 * i + c] / 257;
}

typedef struct {
    gh_sketch *sketch;
    const gh_sketch_view *view;
    gh_allowance allowance;
    gh_tile_bounds *bounds; /* for each worker */
} weighing;

static void weigh_tile(void *context, size_t tile, int worker)
{
    const float telling_width = 8;
    const weighing *self = context;
    gh_sketch *sketch = self->sketch;
    gh_rectangle area = gh_tile_rectangle(&sketch->replay->stage->bins, tile);
    gh_tile_pixels all = {0};
    for (int y = 0; y <= area.bottom - area.top; y++)
        all.row[y] = UINT64_MAX >> (GH_TILE_WIDTH - 1 - (area.right - area.left));
    gh_tile_bounds *bounds = &self->bounds[worker];
    for (int trend = 0; trend < 2; trend++) {
        gh_stage_bound(sketch->the_case->renderer, sketch->replay->stage, tile, worker,
                       trend ? &self->allowance.trend : &self->allowance.limits, &all, bounds);
        for (int y = area.top; y <= area.bottom; y++) {
            for (int k = 3 * area.left; k < 3 * (area.right + 1); k++) {
                size_t i = self->view->first + 3 * (size_t)y * (size_t)self->view->image->width + (size_t)k;
                int slot = (y - area.top) * GH_TILE_WIDTH + k / 3 - area.left;
                float low = bounds->low[k % 3][slot], width = (bounds->high[k % 3][slot] - low) / telling_width;
                if (trend)
                    sketch->sag[i] =
                        sketch->the_case->baseline ? 0 : (float)gh_clamp(sketch->rest[i] - low - 0.5, 0, 8);
                else
                    sketch->weight[i] = 1 / (1 + width * width);
            }
        }
    }
}

/* Where one sample does not give what four do, the lattice says nothing. */
static void read_evidence(gh_sketch *sketch, const gh_sketch_view *view)
{
    const gh_comparison *c = &sketch->ruling->comparison;
    const uint8_t *reference = sketch->ruling->reference->pixels;
    const gh_lattice *lattice = &view->lattice;
    for (size_t k = 0, i = view->first; k < gh_image_pixel_count(view->image); k++, i += 3) {
        size_t width = (size_t)lattice->target.width;
        size_t pixel = sketch->pixel[i / 3] = gh_comparison_index(c, lattice->x + (int)(k % width) * lattice->stride,
                                                                  lattice->y + (int)(k / width) * lattice->stride);
        bool telling = c->marks[pixel] != GH_MARK_MASKED, fails = c->marks[pixel] == GH_MARK_FAILING;
        for (size_t channel = 0; channel < 3; channel++)
            telling &= fabsf(sketch->rest[i + channel] - (float)reference[4 * pixel + channel]) < 1.5f;
        for (size_t channel = 0; channel < 3; channel++) {
            sketch->wanted[i + channel] = (float)(c->actual[4 * pixel + channel] - c->expected[4 * pixel + channel]);
            sketch->weight[i + channel] = !telling ? 0 : (float)gh_max(sketch->weight[i + channel], fails ? 0.3 : 0);

            sketch->failing[i + channel] = fails;
            /* Our own rounding is known, so it need not be noise. */
            if (telling && !sketch->the_case->baseline)
                sketch->wanted[i + channel] += (float)reference[4 * pixel + channel] - sketch->rest[i + channel];
        }
    }
}

static bool open_view(gh_sketch *sketch, gh_sketch_view *view, gh_take take, gh_tile_bounds *bounds)
{
    gh_target size = view->lattice.target;
    if (!(view->resting = gh_stage_create(sketch->err)) ||
        !(view->image = gh_image_allocate(size.width, size.height, GH_PIXELS_16, sketch->err)) ||
        !set_stage(sketch, view->resting, take, view))
        return false;
    draw_view(sketch, view->resting, view, sketch->rest);
    take.doubtful = true;
    if (!set_stage(sketch, sketch->replay->stage, take, view))
        return false;
    weighing job = {sketch, view, gh_allowance_for(sketch->the_case->profile), bounds};
    gh_pool_run(gh_renderer_pool(sketch->the_case->renderer), weigh_tile, &job,
                gh_bins_tile_count(&sketch->replay->stage->bins));
    read_evidence(sketch, view);
    return true;
}

/* The worst place is chosen for its errors, so a guess that suits it alone would outscore one that suits the picture.
 * If the lattice has enough failing pixels to speak for itself, the worst place counts for no more than they do. */
static void balance_views(gh_sketch *sketch)
{
    enum { ENOUGH_PIXELS = 60 };
    size_t first_wide = sketch->views[GH_WIDE_VIEW].first, failing_wide = 0;
    double errors[GH_SKETCH_VIEWS] = {0};
    for (size_t i = 0; i < sketch->count; i++) {
        errors[i < first_wide ? GH_CLOSE_VIEW : GH_WIDE_VIEW] +=
            sketch->failing[i] * sketch->weight[i] * fabsf(sketch->wanted[i]);
        failing_wide += i >= first_wide && sketch->failing[i] > 0;
    }
    if (failing_wide / 3 < ENOUGH_PIXELS || errors[GH_CLOSE_VIEW] <= errors[GH_WIDE_VIEW])
        return;
    for (size_t i = 0; i < first_wide; i++)
        sketch->weight[i] *= (float)(errors[GH_WIDE_VIEW] / errors[GH_CLOSE_VIEW]);
}

bool gh_sketch_open(gh_sketch *sketch, gh_replay *replay)
{
    const gh_case *the_case = replay->the_case;
    gh_error *err = replay->err;
    *sketch = (gh_sketch){.replay = replay, .the_case = the_case, .ruling = replay->ruling, .err = err};
    gh_arena *arena = &sketch->arena;
    lay_out(sketch);
    gh_find_suspects(&replay->suspects, replay->ruling, sketch->worst);
    float **arrays[] = {&sketch->rest, &sketch->wanted, &sketch->weight, &sketch->sag, &sketch->failing};
    for (size_t i = 0; i < GH_COUNT(arrays); i++)
        *arrays[i] = GH_NEW(arena, float, sketch->count);
    sketch->pixel = GH_NEW(arena, size_t, sketch->count / 3);
    gh_tile_bounds *bounds = GH_NEW(arena, gh_tile_bounds, (size_t)gh_renderer_threads(the_case->renderer));
    if (arena->exhausted)
        return gh_fail_memory(err);
    gh_replay_rewind(replay);
    gh_take take;
    if (!gh_draft_take(&replay->draft, true, &take, err) || !open_view(sketch, &sketch->views[0], take, bounds) ||
        !open_view(sketch, &sketch->views[1], take, bounds))
        return false;
    balance_views(sketch);
    return true;
}

void gh_sketch_close(gh_sketch *sketch)
{
    for (int i = 0; i < GH_SKETCH_VIEWS; i++) {
        gh_stage_free(sketch->views[i].resting);
        gh_image_free(sketch->views[i].image);
    }

    gh_arena_free(&sketch->arena);
}

/* In pixels' worth. */
static double work_of(const gh_stage *stage, bool with_binning)
{
    const double per_triangle = 6, per_binned_triangle = 4, per_item = 8;
    const gh_bins *bins = &stage->bins;
    double triangles = 0;
    for (size_t i = 0; i < bins->slice_count; i++)
        triangles += (double)bins->slices[i].by_tile.count;
    return (double)gh_bins_tile_count(bins) * GH_TILE_PIXELS + triangles * per_triangle +
           with_binning * (triangles * per_binned_triangle + (double)stage->item_count * per_item);
}

static void charge(gh_sketch *sketch, const gh_stage *stage, bool with_binning)
{
    const double least = 320 * 240; /* a smaller picture is no reason to look less */
    /* Binning goes through every instance, however few are drawn, and a small view keeps few threads busy. */
    const double per_instance = 20;
    double work = work_of(stage, with_binning);
    for (gh_pass_kind pass = 0; with_binning && pass < GH_PASSES; pass++)
        work += per_instance * (double)sketch->the_case->frame->passes[pass].instances.count;
    sketch->spent += work / gh_max(work_of(sketch->ruling->stage, true), least);
}

static bool draw_attempt(gh_sketch *sketch, const gh_attempt *self, const gh_guess *guess, size_t count, float *values)
{
    if (self->retouches) {
        const float *curve = self->curve;
        for (size_t i = 0; i < count; i++) {
            int level = (int)sketch->rest[i];
            values[i] = (float)gh_mix(curve[level], curve[level + 1], sketch->rest[i] - (float)level);
        }
        return true;
    }
    gh_take take;
    const gh_draft *draft = self->draft;
    bool moves = guess->theory->traits & (GH_MOVES | GH_RESHOOTS) || draft->per_vertex ||
                 draft->shift[0] != sketch->ruling->draft.shift[0];
    if (!gh_draft_take(self->draft, !moves, &take, sketch->err))
        return false;
    for (const gh_sketch_view *view = sketch->views; view < sketch->views + GH_SKETCH_VIEWS && view->first < count;
         view++) {
        if (moves && !set_stage(sketch, sketch->replay->stage, take, view))
            return false;
        charge(sketch, moves ? sketch->replay->stage : view->resting, moves);
        draw_view(sketch, moves ? sketch->replay->stage : view->resting, view, values);
    }
    sketch->spent += (draft->per_vertex ? 1.5 : 0) + (guess->theory->traits & (GH_RESHOOTS | GH_DEAR) ? 0.5 : 0);
    return true;
}

bool gh_sketch_change(gh_sketch *sketch, const gh_guess *guess, size_t count, float *change)
{
    gh_attempt self;
    if (sketch->spent > sketch->budget)
        return false;
    bool made = gh_attempt_begin(&self, sketch->replay, guess, NULL);
    if (made && !draw_attempt(sketch, &self, guess, count, change))
        sketch->replay->failed = true;
    gh_attempt_end(&self);
    const gh_response *response = &sketch->ruling->response;
    for (size_t i = 0; made && !sketch->the_case->baseline && i < count; i++)
        change[i] -= sketch->rest[i];
    for (size_t i = 0; made && sketch->the_case->baseline && i < count; i++)
        change[i] = gh_respond(response, i % 3, change[i]) - gh_respond(response, i % 3, sketch->rest[i]);
    for (size_t i = 0; made && guess->in_places && i < count; i++)
        change[i] *= sketch->failing[i];
    return made && !sketch->replay->failed;
}
