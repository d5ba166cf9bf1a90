/* The seam between the pipeline and the shading models. A model is one function in a file of this folder.
 *
 * It is given a batch whose colours are the base colour times its texture, and leaves in them the light that the
 * surface reflects. Emission, fog and blending follow, alike for every model. It is written in `real`, so the same code
 * draws and bounds. */
#ifndef GH_SHADE_KERNEL_MODELS_MODEL_H
#define GH_SHADE_KERNEL_MODELS_MODEL_H

#include "ref/shade/kernel/light.h"

typedef void gh_shading_model(gh_tile_work *work);

gh_shading_model STAGE(gh_shade_lambert), STAGE(gh_shade_pbr), STAGE(gh_shade_catcher), STAGE(gh_shade_skybox);

/* NULL for a surface whose colours stay as they are. */
GH_INLINE gh_shading_model *gh_model_of(const gh_surface *surface)
{
    if (surface->shading == GH_SHADING_SKYBOX)
        return STAGE(gh_shade_skybox);
    if (!surface->unlit)
        return gh_is_pbr(surface) ? STAGE(gh_shade_pbr) : STAGE(gh_shade_lambert);
    return surface->catcher ? STAGE(gh_shade_catcher) : NULL;
}

#endif
