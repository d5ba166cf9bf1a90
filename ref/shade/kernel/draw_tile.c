/* One tile from start to finish: visibility first, then each visible pixel shaded once, then the sky where it shows
 * and the blended triangles, all while the tile is in cache. */
#include "ref/shade/kernel/fragments.h"

enum { MOST_CONTENDERS = 1024 };

/* An opaque triangle that was the nearest somewhere when it was drawn. */
typedef struct {
    const gh_triangle *triangle;
    gh_block_set written;
} contender;

typedef struct {
    _Alignas(64) gh_tile_work work;
    gh_packet packets[TILE_VECTORS + 1];
    contender contenders[MOST_CONTENDERS];
} scratch;

static void draw_at_once(scratch *self, const gh_triangle *triangle)
{
    int packets = KERNEL(gh_tile_test)(&self->work.tile, self->packets);
    if (packets)
        STAGE(gh_add_fragments)(&self->work, triangle, self->packets, packets);
}

/* Returns false for a triangle that needs nothing special. */
static bool draw_unusual(scratch *self, const gh_triangle *triangle)
{
    const gh_source *source = gh_source_of(self->work.job, triangle->item);
    if (gh_is_hidden(source))
        return true;
    if (source->pass == GH_PASS_BLENDED && source->draw->surface.ignores_depth) {
        gh_tile_bring_forward(&self->work.tile);
        draw_at_once(self, triangle);
        return true;
    }
    if (gh_claims_late(source))
        draw_at_once(self, triangle);
    return gh_claims_late(source);
}

/* Shading would wait for each of these in turn. */
static void prefetch_face(const gh_draw_job *job, const gh_triangle *triangle)
{
    const gh_item *item = &job->bins->items[triangle->item];
    const gh_mesh *mesh = item->mesh;
    uint32_t vertex = mesh->faces.items[triangle->face].vertex[1];
    __builtin_prefetch(item->owner);
    __builtin_prefetch(item->transform);
    __builtin_prefetch(item->transform + 1);
    __builtin_prefetch(&mesh->positions.items[vertex]);
    if (mesh->colors.count)
        __builtin_prefetch(&mesh->colors.items[vertex]);
}

/* Returns the first triangle that is not opaque. When the contenders overflow, those so far are shaded early: an
 * opaque colour is simply replaced if something nearer comes. */
static const gh_triangle *draw_opaque(scratch *self)
{
    gh_tile *tile = &self->work.tile;
    size_t opaque_items = self->work.job->opaque_items;
    bool plain = self->work.job->plain;
    const gh_triangle *triangle = gh_tile_next(tile);
    for (int32_t first_tag = 1; triangle && triangle->item < opaque_items; first_tag += MOST_CONTENDERS) {
        int count = 0;
        for (; triangle && triangle->item < opaque_items && count < MOST_CONTENDERS; triangle = gh_tile_next(tile)) {
            if (!plain && draw_unusual(self, triangle))
                continue;
            self->contenders[count].triangle = triangle;
            count += KERNEL(gh_tile_occlude)(tile, first_tag + count, &self->contenders[count].written);
        }
        for (int i = 0; i < count; i++)
            prefetch_face(self->work.job, self->contenders[i].triangle);
        for (int i = 0; i < count; i++) {
            int packets = KERNEL(gh_tile_owned)(tile, first_tag + i, &self->contenders[i].written, self->packets);
            if (packets)
                STAGE(gh_add_fragments)(&self->work, self->contenders[i].triangle, self->packets, packets);
        }
    }
    return triangle;
}

static void draw_tile(const gh_draw_job *job, size_t tile, gh_workspace workspace)
{
    scratch *self = workspace.scratch;
    gh_tile_work *work = &self->work;
    KERNEL(gh_tile_begin)(&work->tile, job->bins, tile, job->plain);
    STAGE(gh_begin_work)(work, job, workspace.lights);
    real3 background = real3_constant(job->frame->background);
    for (int v = 0; v < TILE_VECTORS; v++)
        work->canvas.color[0][v] = background;

    for (const gh_triangle *triangle = draw_opaque(self); triangle; triangle = gh_tile_next(&work->tile))
        if (job->plain || !draw_unusual(self, triangle))
            draw_at_once(self, triangle);
    STAGE(gh_flush)(work);
    KERNEL(gh_store_tile)(work);
}

extern const gh_kernels_type KERNEL(gh_kernels);
const gh_kernels_type KERNEL(gh_kernels) = {sizeof(scratch), draw_tile, KERNEL(gh_tone_map_pixels)};
