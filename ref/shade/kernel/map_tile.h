/* What the two ways of drawing a shadow map's tile share. */
#ifndef GH_SHADE_KERNEL_MAP_TILE_H
#define GH_SHADE_KERNEL_MAP_TILE_H

#include "ref/shade/kernel/fragments.h"
#include "ref/shade/shadow_maps.h"

_Static_assert(GH_MAP_SIDE_STEP % BLOCK_SIDE == 0, "a map is made of whole blocks");

typedef struct {
    _Alignas(64) gh_tile_work work;
    gh_work_packet packets[TILE_VECTORS + 1];
} map_scratch;

GH_INLINE bool has_holes(const gh_map_job *job, const gh_triangle *triangle)
{
    return !job->draw.plain && gh_claims_late(gh_source_of(&job->draw, triangle->item));
}

/* From the tile's order of blocks into the map's rows. */
GH_INLINE void store_depths(const gh_shadow_map *map, gh_depth_kind kind, gh_rectangle texels, const vf *depths)
{
    for (int y = texels.top; y <= texels.bottom; y++) {
        float *row = map->depth[kind] + (ptrdiff_t)y * map->width;
        const float *from = (const float *)depths + gh_slot_of(0, y - texels.top);
        for (int x = texels.left; x <= texels.right; x += BLOCK_SIDE, from += (size_t)BLOCK_SIDE * BLOCK_SIDE)
            memcpy(row + x, from, BLOCK_SIDE * sizeof *from);
    }
}

#endif
