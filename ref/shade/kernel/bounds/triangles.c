/* Triangles into the bounds. An item may surely cover a sample, although no one of its triangles surely does. */
#define GH_BOUNDS
#include "ref/shade/kernel/fragments.h"

void KERNEL(gh_end_triangles)(gh_tile_work *work)
{
    const gh_seams *seams = &work->tile.seams;
    STAGE(gh_flush)(work);
    for (int i = 0; i < seams->open_count; i++) {
        unsigned vector = seams->open[i];
        work->has_if_covered[vector] = false;
        for (int sample = 0; sample < work->tile.target.samples; sample++) {
            vi covered = gh_seam_is_watertight(&seams->at[sample][vector]);
            real3 *color = &work->canvas.color[sample][vector];
            for (int c = 0; c < 3; c++)
                color->c[c] = real_select(covered, work->if_covered[sample][vector].c[c], color->c[c]);
        }
    }
    KERNEL(gh_conservative_close_seams)(&work->tile, work->seamed && gh_claims_late(work->seamed->owner));
    work->seamed = NULL;
}

void KERNEL(gh_bound_triangle)(gh_tile_work *work, const gh_triangle *triangle, gh_depth_rule rule,
                               gh_work_packet *packets)
{
    const gh_item *item = &work->job->bins->items[triangle->item];
    if (work->seamed && work->seamed != item)
        KERNEL(gh_end_triangles)(work);
    int count = KERNEL(gh_conservative_test)(&work->tile, triangle, rule, packets);
    if (work->tile.seams.open_count && !work->seamed) {
        /* The fragments that are waiting belong to other items, so they must not count towards these seams. */
        STAGE(gh_flush)(work);
        work->seamed = item;
    }
    if (count)
        STAGE(gh_add_fragments)(work, triangle, packets, count);
}
