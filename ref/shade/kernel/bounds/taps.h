/* Bounding a lookup by other lookups around it. */
#ifndef GH_SHADE_KERNEL_BOUNDS_TAPS_H
#define GH_SHADE_KERNEL_BOUNDS_TAPS_H

#include "ref/shade/kernel/fragments.h"

/* How far each channel may lie below and above its exact value. */
typedef struct {
    gh_texels down[BATCH], up[BATCH];
} deviations;

static inline void clear(deviations *out, int count)
{
    memset(out->down, 0, (size_t)count * sizeof *out->down);
    memset(out->up, 0, (size_t)count * sizeof *out->up);
}

static inline void widen_by_tap(const gh_texture *texture, const gh_lookups *moved, const gh_texels *exact, int count,
                                deviations *out)
{
    gh_texels tapped[BATCH];
    KERNEL(gh_sample)(texture, moved, count, tapped);
    for (int i = 0; i < count; i++) {
        for (int c = 0; c < 4; c++) {
            vf change = tapped[i].channel[c] - exact[i].channel[c];
            out->down[i].channel[c] = vf_max(out->down[i].channel[c], -change);
            out->up[i].channel[c] = vf_max(out->up[i].channel[c], change);
        }
    }
}

/* Widens `out` by the anisotropic filters of every degree. */
void KERNEL(gh_tap_anisotropically)(const gh_tile_work *work, const gh_texture *texture, const gh_texels *exact,
                                    deviations *out);

#endif
