#include "ref/frame/environment/convolve.h"

#include "base/cpu.h"
#include "base/float_mode.h"

#include <goldenhour/frame.h>

GH_SIMD_TABLE(gh_convolve_kernels);

void gh_fill_reflectance(gh_reflectance_table *table, bool as_three, int simd)
{
    table->size = as_three ? 16 : GH_REFLECTANCE_SIDE;
    table->scale = (float)(as_three ? table->size : table->size - 1);
    table->offset = as_three ? 0.5f : 0;
    vec2s circle[GH_REFLECTANCE_SAMPLES];
    for (uint32_t i = 0; i < GH_REFLECTANCE_SAMPLES; i++) {
        /* The lobe is the same on both sides of the view, so half a turn will do. */
        double degrees = 180 * (gh_radical_inverse(i) + 0.5 / GH_REFLECTANCE_SAMPLES);
        circle[i] = gh_vec2(gh_cos(degrees), gh_sin(degrees));
    }
    for (int row = 0; row < table->size; row++)
        gh_convolve_kernels_builds[simd]->reflectance_row(table, row, circle);
}

gh_image *gh_reflectance_image(gh_error *err)
{
    gh_image *image = gh_image_allocate(GH_REFLECTANCE_SIDE, GH_REFLECTANCE_SIDE, GH_PIXELS_FLOAT, err);
    if (!image)
        return NULL;
    int widest;
    gh_simd_choose(NULL, &widest, NULL);
    gh_reflectance_table table = {0};
    fenv_t callers = gh_float_mode_enter();
    gh_fill_reflectance(&table, false, widest);
    gh_float_mode_leave(&callers);
    for (int y = 0; y < table.size; y++)
        for (int x = 0; x < table.size; x++)
            memcpy(gh_image_at(image, x, y), (float[4]){table.entries[y][x].x, table.entries[y][x].y, 0, 1},
                   sizeof(float[4]));
    return image;
}
