/* A batch's shadows, exactly. */
#include "ref/shade/kernel/shadow.h"

real STAGE(gh_shadowed)(const gh_tile_work *work, const gh_shadow *shadow, int i, unsigned wanted)
{
    const gh_batch *batch = &work->batch;
    vf shade = {0};
    for (const gh_shadow_map *map = shadow->maps; wanted && map < shadow->maps + shadow->map_count; map++) {
        map_point at = place_in_map(shadow, map, work->job->frame->eye.position, batch->position[i], batch->normal[i]);
        vf x = at.x.value, y = at.y.value;
        unsigned held = wanted & vi_signs(map_holds(shadow, map, x, x, y, y, at.distance.value));
        if (held)
            shade = vf_select(vi_mask(held), blocked_share(map, GH_DEPTH_EXACT, x, y, at.depth.value), shade);
        wanted &= ~held;
    }
    return real_of(shade);
}
