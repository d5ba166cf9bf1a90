/* One tile from start to finish: visibility first, then each visible pixel shaded once, then the sky where it shows
 * and the blended triangles, all while the tile is in cache. */
#include "ref/shade/kernel/fragments.h"

enum { MOST_CONTENDERS = 1024 };

/* An opaque triangle that was the nearest somewhere when it was drawn. */
typedef struct {
    const gh_triangle *triangle;
    gh_blocks written;
} contender;

typedef struct {
    _Alignas(64) gh_tile_work work;
    gh_packet packets[TILE_VECTORS + 1];
    contender contenders[MOST_CONTENDERS];
} scratch;

static void aim_rays(gh_tile_work *work)
{
    const gh_frame *frame = work->job->frame;
    const gh_eye *eye = &frame->eye;
    for (int axis = 0; axis < 3; axis++) {
        gh_plane ray = {eye->right.raw[axis] / eye->focal_length, -eye->up.raw[axis] / eye->focal_length,
                        eye->forward.raw[axis]};
        work->ray[axis] = gh_plane_from(ray, work->tile.x + 0.5 - frame->target.width / 2.0,
                                        work->tile.y + 0.5 - frame->target.height / 2.0);
    }
}

/* Whether a sphere reaches between two planes through the eye, whose slopes across the view are `from` and `to`. */
static bool reaches_wedge(double across, double depth, double radius, double from, double to)
{
    return across - from * depth > -radius * sqrt(1 + from * from) && to * depth - across > -radius * sqrt(1 + to * to);
}

static void cull_lights(gh_tile_work *work)
{
    const gh_frame *frame = work->job->frame;
    const gh_eye *eye = &frame->eye;
    double left = (work->tile.x - frame->target.width / 2.0) / eye->focal_length;
    double top = (work->tile.y - frame->target.height / 2.0) / eye->focal_length;
    work->light_count = 0;
    GH_EACH (light, frame->lights) {
        vec3s offset = glms_vec3_sub(light->position, eye->position);
        double depth = glms_vec3_dot(offset, eye->forward);
        if (depth > -light->range &&
            reaches_wedge(glms_vec3_dot(offset, eye->right), depth, light->range, left,
                          left + GH_TILE_WIDTH / eye->focal_length) &&
            reaches_wedge(-glms_vec3_dot(offset, eye->up), depth, light->range, top,
                          top + GH_TILE_HEIGHT / eye->focal_length))
            work->lights[work->light_count++] = light;
    }
}

static void clear_canvas(gh_tile_work *work)
{
    real3 background = real3_constant(work->job->frame->background);
    for (int v = 0; v < TILE_VECTORS; v++)
        work->canvas.color[0][v] = background;
    memset(work->canvas.split, 0, sizeof work->canvas.split);
}

/* Returns the first triangle that is not opaque. When the contenders overflow, those so far are shaded early: an
 * opaque colour is simply replaced if something nearer comes. */
static const gh_triangle *draw_opaque(scratch *self, gh_bin_cursor *cursor)
{
    gh_tile *tile = &self->work.tile;
    size_t opaque_items = self->work.job->opaque_items;
    const gh_triangle *triangle = gh_bin_next(cursor);
    for (int32_t first_tag = 1; triangle && triangle->item < opaque_items; first_tag += MOST_CONTENDERS) {
        int count = 0;
        for (; triangle && triangle->item < opaque_items && count < MOST_CONTENDERS; triangle = gh_bin_next(cursor)) {
            self->contenders[count].triangle = triangle;
            count += KERNEL(gh_tile_occlude)(tile, triangle, first_tag + count, &self->contenders[count].written);
        }
        for (int i = 0; i < count; i++) {
            int packets = KERNEL(gh_tile_owned)(tile, first_tag + i, &self->contenders[i].written, self->packets);
            if (packets)
                KERNEL(gh_add_fragments)(&self->work, self->contenders[i].triangle, self->packets, packets);
        }
    }
    return triangle;
}

static void draw_tile(const gh_draw_job *job, size_t tile, void *memory, const gh_light **lights)
{
    scratch *self = memory;
    gh_tile_work *work = &self->work;
    size_t columns = (size_t)job->bins->columns;
    KERNEL(gh_tile_begin)
    (&work->tile, job->frame->target, (int)(tile % columns) * GH_TILE_WIDTH, (int)(tile / columns) * GH_TILE_HEIGHT);
    work->job = job;
    work->lights = lights;
    work->batch.surface = NULL;
    work->batch.count = 0;
    aim_rays(work);
    cull_lights(work);
    clear_canvas(work);

    gh_bin_cursor cursor = {.bins = job->bins, .tile = tile};
    for (const gh_triangle *triangle = draw_opaque(self, &cursor); triangle; triangle = gh_bin_next(&cursor)) {
        int packets = KERNEL(gh_tile_test)(&work->tile, triangle, self->packets);
        if (packets)
            KERNEL(gh_add_fragments)(work, triangle, self->packets, packets);
    }
    KERNEL(gh_flush)(work);
    KERNEL(gh_resolve)(work);
}

extern const gh_kernels_type KERNEL(gh_kernels);
const gh_kernels_type KERNEL(gh_kernels) = {sizeof(scratch), draw_tile};
