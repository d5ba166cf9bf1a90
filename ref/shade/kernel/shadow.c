/* A batch's shadows, exactly. */
#include "ref/shade/kernel/shadow.h"

/* Some lanes of one vector of the batch. */
typedef struct {
    int vector;
    unsigned lanes;
} lanes_of;

/* Lists take the place of branches, which neither a shadow's edge nor a map's would let a processor predict. */
void STAGE(gh_unshadowed)(const gh_tile_work *work, const gh_shadow *shadow, const real *gain, real *out)
{
    const gh_batch *batch = &work->batch;
    const gh_eye *eye = &work->job->frame->eye;
    vf unclaimed[BATCH];
    lanes_of wanted[BATCH + 1], held[BATCH + 1];
    int wanted_count = 0;
    for (int i = 0, count = batch->count; i < count; i++) {
        out[i] = real_constant(1);
        unclaimed[i] = vf_splat(1);
        wanted[wanted_count] = (lanes_of){i, batch->packets[i].pixels & vf_above(gain[i].value, vf_splat(0))};
        wanted_count += wanted[wanted_count].lanes != 0 && !batch->surface->ignores_shadows;
    }
    for (const gh_shadow_map *map = shadow->maps; wanted_count && map < shadow->maps + shadow->map_count; map++) {
        map_point points[BATCH];
        vf claimed[BATCH];
        int held_count = 0, left_count = 0;
        for (int n = 0; n < wanted_count; n++) {
            lanes_of next = wanted[n];
            int i = next.vector;
            vf kept = kept_share(map, eye->forward, batch->position[i]).value;
            unsigned inside = next.lanes & vf_above(kept, vf_splat(0));
            if (inside) {
                map_point at = place_in_map(shadow, map, eye->position, batch->position[i], batch->normal[i]);
                inside &=
                    vi_signs(map_holds(shadow, map, at.x.value, at.x.value, at.y.value, at.y.value, at.distance.value));
                points[i] = at;
                claimed[i] = vf_select_lanes(inside, kept * unclaimed[i], vf_splat(0));
                unclaimed[i] -= claimed[i];
                next.lanes &= vf_above(unclaimed[i], vf_splat(0));
            }
            held[held_count] = (lanes_of){i, inside};
            held_count += inside != 0;
            wanted[left_count] = next;
            left_count += next.lanes != 0;
        }
        wanted_count = left_count;
        footprint footprints[BATCH];
        for (int n = 0; n < held_count; n++)
            find_footprint(map, points[held[n].vector].x.value, points[held[n].vector].y.value, &footprints[n]);
        for (int n = 0; n < held_count; n++) {
            int i = held[n].vector;
            vf blocked = blocked_weight(map, GH_DEPTH_EXACT, &footprints[n], points[i].depth.value);
            out[i].value = vf_max(out[i].value - claimed[i] * blocked, vf_splat(0));
        }
    }
}
