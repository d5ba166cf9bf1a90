/* The bounds of one tile: which triangles could show in each sample, then the hull of what each could leave there. */
#define GH_BOUNDS
#include "ref/shade/kernel/fragments.h"

#include "ref/shade/kernel/target.h"

typedef struct {
    _Alignas(64) gh_tile_work work;
    gh_conservative_packet packets[TILE_VECTORS + 1];
    uint16_t vectors[TILE_VECTORS]; /* those with a wanted pixel */
    int vector_count;
    real3 finished[TILE_VECTORS];
} scratch;

static void add_triangle(scratch *self, const gh_triangle *triangle, gh_depth_rule rule)
{
    KERNEL(gh_bound_triangle)(&self->work, triangle, rule, self->packets);
}

static void begin(scratch *self, const gh_draw_job *job, size_t tile, const gh_tile_pixels *wanted)
{
    gh_tile_work *work = &self->work;
    gh_raster_error error = {
        .snapping = work->precision->snapping,
        .depth = job->depth_noise * (1 + work->precision->depth_widening) +
                 work->precision->depth_step / (float)job->frame->eye.near,
        .widening = work->precision->depth_widening,
        .snap = work->precision->snap,
        .farthest = (float)(1 / job->frame->eye.far),
        .sway = (float)(GH_FLOAT_ERROR * glms_vec3_norm(job->frame->eye.position) * job->lens.focal_length[0])};
    KERNEL(gh_conservative_begin)(&work->tile, job->bins, tile, error, wanted->row);
    real3 background = real3_constant(job->frame->background);
    for (int c = 0; c < 3 && has_coarse_target(job->frame); c++)
        background.c[c] =
            maybe_stored_in(job->frame->conventions.target, c, background.c[c], work->precision->rounding);
    if (work->precision->any_layers >> GH_LAYER_SKY & 1)
        for (int c = 0; c < 3; c++)
            background.c[c] = (real){vf_splat(0), vf_splat(job->frame->linear ? 1e6f : 1)};
    self->vector_count = 0;
    for (unsigned v = 0; v < TILE_VECTORS; v++) {
        if (!vi_signs(work->tile.min_depth[0][v] == 0))
            continue;
        self->vectors[self->vector_count++] = (uint16_t)v;
        work->canvas.color[0][v] = background;
        work->owner[v] = vi_splat(GH_NO_OWNER);
        work->owners_part[v] = vf_splat(0);
    }
}

/* Where something opaque surely covers the sky, the hull starts from nothing. */
static void forget_covered_sky(scratch *self)
{
    gh_canvas *canvas = &self->work.canvas;
    const gh_conservative_tile *tile = &self->work.tile;
    for (int i = 0; i < self->vector_count; i++) {
        unsigned v = self->vectors[i];
        for (int sample = 1; sample < tile->target.samples; sample++)
            if (vi_signs((tile->min_depth[sample][v] > 0) ^ (tile->min_depth[0][v] > 0)))
                gh_split_samples(canvas, v);
        for (int sample = 0; sample < (canvas->split[v] ? canvas->samples : 1); sample++)
            for (int c = 0; c < 3; c++)
                canvas->color[sample][v].c[c] =
                    real_select(tile->min_depth[sample][v] > 0, real_empty(), canvas->color[sample][v].c[c]);
    }
}

/* An sRGB target's samples may be averaged as they are stored, which is darker. The mean is stored in turn. */
static void resolve_coarsely(gh_tile_work *work, unsigned vector)
{
    gh_target_format format = work->job->frame->conventions.target;
    gh_canvas *canvas = &work->canvas;
    vf encoded[3] = {0};
    for (int sample = 0; sample < canvas->samples && format == GH_TARGET_SRGB8; sample++)
        for (int c = 0; c < 3; c++)
            encoded[c] += srgb_encode(real_of(vf_clamp(canvas->color[sample][vector].c[c].low, 0, 1))).low /
                          (float)canvas->samples;
    STAGE(gh_average_samples)(canvas, (int)vector);
    for (int c = 0; c < 3; c++) {
        real *mean = &canvas->color[0][vector].c[c];
        if (format == GH_TARGET_SRGB8)
            mean->low = vf_min(mean->low, srgb_decode(real_of(encoded[c])).low);
        *mean = maybe_stored_in(format, c, *mean, work->precision->rounding);
    }
}

static void finish(scratch *self, gh_tile_bounds *out)
{
    gh_tile_work *work = &self->work;
    for (int i = 0; i < self->vector_count; i++) {
        if (work->canvas.split[self->vectors[i]] && has_coarse_target(work->job->frame))
            resolve_coarsely(work, self->vectors[i]);
        else if (work->canvas.split[self->vectors[i]])
            STAGE(gh_average_samples)(&work->canvas, self->vectors[i]);
        self->finished[i] = work->canvas.color[0][self->vectors[i]];
    }
    if (work->job->frame->linear)
        STAGE(gh_tone_map)(self->finished, self->vector_count, work->job->frame->tone_map);
    enum { RUN = LANES < BLOCK_SIDE ? LANES : BLOCK_SIDE };
    for (int i = 0; i < self->vector_count; i++) {
        unsigned v = self->vectors[i];
        for (int lane = 0; lane < LANES; lane += RUN) {
            int at = (gh_vector_y(v) + lane / BLOCK_SIDE) * GH_TILE_WIDTH + gh_vector_x(v);
            for (int c = 0; c < 3; c++) {
                real levels = real_times(real_known_within(self->finished[i].c[c], 0, 1), 255);
                memcpy(&out->low[c][at], (const float *)&levels.low + lane, RUN * sizeof(float));
                memcpy(&out->high[c][at], (const float *)&levels.high + lane, RUN * sizeof(float));
            }
            memcpy(&out->owner[at], (const int32_t *)&work->owner[v] + lane, RUN * sizeof(int32_t));
        }
    }
}

static bool is_solid(const gh_draw_job *job, const gh_triangle *triangle)
{
    const gh_source *source = job->plain ? NULL : gh_source_of(job, triangle->item);
    return !source || !(gh_is_hidden(source) || gh_claims_late(source));
}

/* Returns the first triangle after the sky's. */
static const gh_triangle *draw_sky(scratch *self, gh_bin_cursor *cursor)
{
    const gh_draw_job *job = self->work.job;
    const gh_triangle *triangle;
    while ((triangle = gh_bin_next(cursor)) && triangle->item < job->opaque_items)
        if (is_solid(job, triangle))
            KERNEL(gh_conservative_occlude)(&self->work.tile, triangle);
    KERNEL(gh_conservative_close_seams)(&self->work.tile, true);
    for (; triangle && gh_source_of(job, triangle->item)->pass == GH_PASS_SKY; triangle = gh_bin_next(cursor))
        if (is_solid(job, triangle))
            add_triangle(self, triangle, GH_DEPTH_BACKDROP);
    KERNEL(gh_end_triangles)(&self->work);
    forget_covered_sky(self);
    return triangle;
}

static void draw_opaque(scratch *self, size_t tile)
{
    const gh_draw_job *job = self->work.job;
    /* Surfaces with holes go last: which of their samples are there is known only once they are shaded. */
    for (int holes = 0; holes <= !job->plain; holes++) {
        gh_bin_cursor cursor = {.bins = job->bins, .tile = tile};
        for (const gh_triangle *triangle; (triangle = gh_bin_next(&cursor)) && triangle->item < job->opaque_items;) {
            if (!holes && is_solid(job, triangle))
                add_triangle(self, triangle, GH_DEPTH_PREPASSED);
            if (holes && !is_solid(job, triangle) && !gh_is_hidden(gh_source_of(job, triangle->item)))
                add_triangle(self, triangle, GH_DEPTH_TESTED);
        }
    }
}

static void bound_tile(const gh_draw_job *job, size_t tile, gh_workspace workspace, const gh_precision *precision,
                       const gh_tile_pixels *wanted, gh_tile_bounds *out)
{
    scratch *self = workspace.scratch;
    self->work.precision = precision;
    begin(self, job, tile, wanted);
    STAGE(gh_begin_work)(&self->work, job, workspace.lights);
    gh_bin_cursor cursor = {.bins = job->bins, .tile = tile};
    const gh_triangle *triangle = draw_sky(self, &cursor);
    draw_opaque(self, tile);
    for (; triangle; triangle = gh_bin_next(&cursor)) {
        const gh_source *source = gh_source_of(job, triangle->item);
        if (!gh_is_hidden(source))
            add_triangle(self, triangle, source->draw->surface.ignores_depth ? GH_DEPTH_UNTESTED : GH_DEPTH_TESTED);
    }
    KERNEL(gh_end_triangles)(&self->work);
    finish(self, out);
}

extern const gh_bound_kernels_type KERNEL(gh_bound_kernels);
const gh_bound_kernels_type KERNEL(gh_bound_kernels) = {sizeof(scratch), bound_tile};
