#include "golden/diagnose/sample_set.h"

#include "golden/diagnose/retrial.h"
#include "golden/verify/baseline.h"

enum { WIDE_PIXELS = 3000, LEAST_STRIDE = 4 };

static void lay_out(gh_sample_set *sample_set)
{
    const gh_comparison *c = &sample_set->verification->comparison;
    int stride = gh_max_int((int)sqrt((double)gh_comparison_size(c) / WIDE_PIXELS), LEAST_STRIDE);
    int x = gh_min_int(stride, c->width) / 2, y = gh_min_int(stride, c->height) / 2;
    gh_region worst = sample_set->worst = gh_worst_place(sample_set->verification, GH_TILE_WIDTH,
                                                         GH_TILE_HEIGHT * (stride > 16 ? 2 : 1), &sample_set->arena);
    sample_set->views[GH_WIDE_VIEW].lattice = (gh_lattice){
        x, y, stride, {.width = (c->width - x + stride - 1) / stride, .height = (c->height - y + stride - 1) / stride}};
    sample_set->views[GH_CLOSE_VIEW].lattice =
        (gh_lattice){worst.x, worst.y, 1, {.width = worst.width, .height = worst.height}};
    for (gh_sample_view *view = sample_set->views; view < sample_set->views + GH_SAMPLE_VIEWS; view++) {
        view->first = sample_set->count;
        sample_set->count += 3 * (size_t)view->lattice.target.width * (size_t)view->lattice.target.height;
    }
}

/* A sparse lattice takes one sample a pixel, since four would be spread over its whole stride. */
static bool bin_view(gh_sample_set *sample_set, gh_binned_frame *binned, gh_render_params params,
                     const gh_sample_view *view)
{
    gh_target whole = params.lattice.target;
    params.lattice = view->lattice;
    params.lattice.target.samples = view->lattice.stride == 1 ? whole.samples : 1;
    params.lattice.target.pattern = whole.pattern;
    return gh_bin_frame(sample_set->input->renderer, binned, &params, sample_set->err);
}

static void draw_view(gh_sample_set *sample_set, gh_binned_frame *binned, const gh_sample_view *view, float *values)
{
    gh_draw_binned(sample_set->input->renderer, binned, view->image);
    const uint16_t *from = view->image->pixels;
    for (size_t i = 0, count = gh_image_pixel_count(view->image); i < count; i++)
        for (size_t c = 0; c < 3; c++)
            values[view->first + 3 * i + c] = (float)from[4 * i + c] / 257;
}

typedef struct {
    gh_sample_set *sample_set;
    const gh_sample_view *view;
    gh_verify_tolerance tolerance;
    gh_tile_bounds *bounds; /* for each worker */
} bounding_job;

static void bound_tile(void *context, size_t tile, int worker)
{
    const float telling_width = 8;
    const bounding_job *self = context;
    gh_sample_set *sample_set = self->sample_set;
    gh_rectangle area = gh_tile_rectangle(&sample_set->replay->binned->bins, tile);
    gh_tile_pixels all = gh_all_pixels(area);
    gh_tile_bounds *bounds = &self->bounds[worker];
    for (int for_mean = 0; for_mean < 2; for_mean++) {
        gh_bound_binned(sample_set->input->renderer, sample_set->replay->binned, tile, worker,
                        for_mean ? &self->tolerance.mean : &self->tolerance.limits, &all, bounds);
        for (int y = area.top; y <= area.bottom; y++) {
            for (int k = 3 * area.left; k < 3 * (area.right + 1); k++) {
                size_t i = self->view->first + 3 * (size_t)y * (size_t)self->view->image->width + (size_t)k;
                int slot = (y - area.top) * GH_TILE_WIDTH + k / 3 - area.left;
                float low = bounds->low[k % 3][slot], width = (bounds->high[k % 3][slot] - low) / telling_width;
                if (for_mean)
                    sample_set->sag[i] =
                        sample_set->input->baseline ? 0 : (float)gh_clamp(sample_set->rest[i] - low - 0.5, 0, 8);
                else
                    sample_set->weight[i] = 1 / (1 + width * width);
            }
        }
    }
}

/* Where one sample does not give what four do, the lattice says nothing. */
static void read_errors(gh_sample_set *sample_set, const gh_sample_view *view)
{
    const gh_comparison *c = &sample_set->verification->comparison;
    const uint8_t *reference = sample_set->verification->reference->pixels;
    const gh_lattice *lattice = &view->lattice;
    for (size_t k = 0, i = view->first; k < gh_image_pixel_count(view->image); k++, i += 3) {
        size_t width = (size_t)lattice->target.width;
        size_t pixel = sample_set->pixel[i / 3] = gh_comparison_index(
            c, lattice->x + (int)(k % width) * lattice->stride, lattice->y + (int)(k / width) * lattice->stride);
        bool telling = c->marks[pixel] != GH_MARK_MASKED, fails = c->marks[pixel] == GH_MARK_FAILING;
        for (size_t channel = 0; channel < 3; channel++)
            telling &= fabsf(sample_set->rest[i + channel] - (float)reference[4 * pixel + channel]) < 1.5f;
        for (size_t channel = 0; channel < 3; channel++) {
            sample_set->wanted[i + channel] =
                (float)(c->actual[4 * pixel + channel] - c->expected[4 * pixel + channel]);
            sample_set->weight[i + channel] =
                !telling ? 0 : (float)gh_max(sample_set->weight[i + channel], fails ? 0.3 : 0);
            sample_set->weight[i + channel] *= gh_described_share(sample_set->verification, pixel);

            sample_set->failing[i + channel] = fails;
            /* Our own rounding is known, so it need not be noise. */
            if (telling && !sample_set->input->baseline)
                sample_set->wanted[i + channel] +=
                    (float)reference[4 * pixel + channel] - sample_set->rest[i + channel];
        }
    }
}

static bool open_view(gh_sample_set *sample_set, gh_sample_view *view, gh_render_params params, gh_tile_bounds *bounds)
{
    gh_target size = view->lattice.target;
    view->resting = gh_binned_frame_create(sample_set->err);
    if (!view->resting)
        return false;
    view->image = gh_image_allocate(size.width, size.height, GH_PIXELS_16, sample_set->err);
    if (!view->image || !bin_view(sample_set, view->resting, params, view))
        return false;
    draw_view(sample_set, view->resting, view, sample_set->rest);
    params.conservative = true;
    if (!bin_view(sample_set, sample_set->replay->binned, params, view))
        return false;
    bounding_job job = {sample_set, view,
                        gh_verify_tolerance_for(sample_set->input->profile, sample_set->input->frame->target), bounds};
    gh_pool_run(gh_renderer_pool(sample_set->input->renderer), bound_tile, &job,
                gh_bins_tile_count(&sample_set->replay->binned->bins));
    read_errors(sample_set, view);
    return true;
}

/* The worst place is chosen for its errors, so an estimate that suits it alone would outscore one that suits the
 * picture. If the lattice has enough failing pixels to speak for itself, the worst place counts for no more than they
 * do. */
static void balance_views(gh_sample_set *sample_set)
{
    enum { ENOUGH_PIXELS = 60 };
    size_t first_wide = sample_set->views[GH_WIDE_VIEW].first, failing_wide = 0;
    double errors[GH_SAMPLE_VIEWS] = {0};
    for (size_t i = 0; i < sample_set->count; i++) {
        errors[i < first_wide ? GH_CLOSE_VIEW : GH_WIDE_VIEW] +=
            sample_set->failing[i] * sample_set->weight[i] * fabsf(sample_set->wanted[i]);
        failing_wide += i >= first_wide && sample_set->failing[i] > 0;
    }
    if (failing_wide / 3 < ENOUGH_PIXELS || errors[GH_CLOSE_VIEW] <= errors[GH_WIDE_VIEW])
        return;
    for (size_t i = 0; i < first_wide; i++)
        sample_set->weight[i] *= (float)(errors[GH_WIDE_VIEW] / errors[GH_CLOSE_VIEW]);
}

bool gh_sample_set_open(gh_sample_set *sample_set, gh_replay *replay)
{
    const gh_verify_input *input = replay->input;
    gh_error *err = replay->err;
    *sample_set = (gh_sample_set){.replay = replay, .input = input, .verification = replay->verification, .err = err};
    gh_arena *arena = &sample_set->arena;
    lay_out(sample_set);
    gh_find_candidates(&replay->candidates, replay->verification, sample_set->worst);
    float **arrays[] = {&sample_set->rest, &sample_set->wanted, &sample_set->weight, &sample_set->sag,
                        &sample_set->failing};
    for (size_t i = 0; i < GH_COUNT(arrays); i++)
        *arrays[i] = GH_NEW(arena, float, sample_set->count);
    sample_set->pixel = GH_NEW(arena, size_t, sample_set->count / 3);
    gh_tile_bounds *bounds = GH_NEW(arena, gh_tile_bounds, (size_t)gh_renderer_threads(input->renderer));
    if (arena->exhausted)
        return gh_fail_memory(err);
    gh_replay_rewind(replay);
    gh_render_params params;
    if (!gh_variant_params(&replay->variant, true, &params, err) ||
        !open_view(sample_set, &sample_set->views[0], params, bounds) ||
        !open_view(sample_set, &sample_set->views[1], params, bounds))
        return false;
    balance_views(sample_set);
    return true;
}

void gh_sample_set_close(gh_sample_set *sample_set)
{
    for (int i = 0; i < GH_SAMPLE_VIEWS; i++) {
        gh_binned_frame_free(sample_set->views[i].resting);
        gh_image_free(sample_set->views[i].image);
    }

    gh_arena_free(&sample_set->arena);
}

/* The cost of drawing, in units of one pixel. */
static double work_of(const gh_binned_frame *binned, bool with_binning)
{
    const double per_triangle = 6, per_binned_triangle = 4, per_item = 8;
    const gh_bins *bins = &binned->bins;
    double triangles = 0;
    for (size_t i = 0; i < bins->slice_count; i++)
        triangles += (double)bins->slices[i].by_tile.count;
    return (double)gh_bins_tile_count(bins) * GH_TILE_PIXELS + triangles * per_triangle +
           with_binning * (triangles * per_binned_triangle + (double)binned->item_count * per_item);
}

static void charge(gh_sample_set *sample_set, const gh_binned_frame *binned, bool with_binning)
{
    const double least = 320 * 240; /* a smaller picture is no reason to look less */
    /* Binning goes through every instance, however few are drawn, and a small view keeps few threads busy. */
    const double per_instance = 20;
    double work = work_of(binned, with_binning);
    for (gh_pass_kind pass = 0; with_binning && pass < GH_PASSES; pass++)
        work += per_instance * (double)sample_set->input->frame->passes[pass].instances.count;
    sample_set->spent += work / gh_max(work_of(sample_set->verification->binned, true), least);
}

static bool draw_attempt(gh_sample_set *sample_set, const gh_attempt *self, const gh_estimate *estimate, size_t count,
                         float *values)
{
    if (self->retouches) {
        const float *curve = self->curve;
        for (size_t i = 0; i < count; i++) {
            int level = (int)sample_set->rest[i];
            values[i] = (float)gh_mix(curve[level], curve[level + 1], sample_set->rest[i] - (float)level);
        }
        return true;
    }
    gh_render_params params;
    const gh_frame_variant *variant = self->variant;
    bool moves = estimate->hypothesis->traits & (GH_MOVES | GH_RESHOOTS) || variant->per_vertex ||
                 variant->shift[0] != sample_set->verification->variant.shift[0];
    /* Lighting per vertex skips what is outside the window. */
    self->variant->window = count <= sample_set->views[GH_WIDE_VIEW].first ? sample_set->worst : (gh_region){0};
    bool ready = gh_variant_params(self->variant, !moves, &params, sample_set->err);
    self->variant->window = (gh_region){0};
    if (!ready)
        return false;
    for (const gh_sample_view *view = sample_set->views;
         view < sample_set->views + GH_SAMPLE_VIEWS && view->first < count; view++) {
        if (moves && !bin_view(sample_set, sample_set->replay->binned, params, view))
            return false;
        charge(sample_set, moves ? sample_set->replay->binned : view->resting, moves);
        draw_view(sample_set, moves ? sample_set->replay->binned : view->resting, view, values);
    }
    sample_set->spent +=
        (variant->per_vertex ? 1.5 : 0) + (estimate->hypothesis->traits & (GH_RESHOOTS | GH_DEAR) ? 0.5 : 0);
    return true;
}

bool gh_sample_set_change(gh_sample_set *sample_set, const gh_estimate *estimate, size_t count, float *change)
{
    gh_attempt self;
    if (sample_set->spent > sample_set->budget)
        return false;
    bool made = gh_attempt_begin(&self, sample_set->replay, estimate, NULL);
    if (made && !draw_attempt(sample_set, &self, estimate, count, change))
        sample_set->replay->failed = true;
    gh_attempt_end(&self);
    const gh_response *response = &sample_set->verification->response;
    for (size_t i = 0; made && !sample_set->input->baseline && i < count; i++)
        change[i] -= sample_set->rest[i];
    for (size_t i = 0; made && sample_set->input->baseline && i < count; i++)
        change[i] = gh_respond(response, i % 3, change[i]) - gh_respond(response, i % 3, sample_set->rest[i]);
    for (size_t i = 0; made && estimate->in_places && i < count; i++)
        change[i] *= sample_set->failing[i];
    return made && !sample_set->replay->failed;
}
