#include "backends/faults/settings.h"

#include <stdlib.h>

const option setting_options[] = {{"anisotropy", "N", "filter textures anisotropically, to a degree of up to 16"}, {0}};

void apply_settings(const arguments *args, plan *source)
{
    int anisotropy = 0;
    if (!option_number(args, "anisotropy", 1, 16, &anisotropy))
        _Exit(EXIT_BAD_INPUT);
    EACH (each, source->textures)
        each->anisotropy = each->info.filters.mag == GH_TEXEL_LINEAR ? (float)anisotropy : 0;
}
