/* How far block compression may move a texel. */
#ifndef GH_VERIFY_COMPRESSION_H
#define GH_VERIFY_COMPRESSION_H

#include "golden/verify/profile.h"

enum { GH_COMPRESSION_BLOCK = 4 };

/* Of the block whose first texel is at (x, y) in a level of stored values: for each channel, in 8-bit levels. */
vec4s gh_block_error(gh_compression format, const gh_texture_level *level, int x, int y);

#endif
