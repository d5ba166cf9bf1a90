/* The weather's maps as one ordinary texture, for back ends and exports. Texels follow one another, each as two 8-bit
 * pixels: its high bytes, and then its low ones. */
#ifndef GH_FRAME_ATLAS_H
#define GH_FRAME_ATLAS_H

#include "raster/texture.h"
#include "ref/frame/weathering.h"

#include <goldenhour/frame.h>

/* Fills all of `info` but the texture's number. NULL when out of memory. */
const gh_texture *gh_pack_weathering(gh_arena *arena, const gh_weathering *weathering, gh_weathering_info *info);

/* The reverse. It returns what is wrong, or NULL. */
const char *gh_unpack_weathering(gh_arena *arena, const gh_weathering_info *info, const gh_texture *atlas,
                                 gh_weathering *out);

#endif
