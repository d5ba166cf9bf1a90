/* Cube maps of any brightness, with the faces and axes of OpenGL's. */
#ifndef GH_RASTER_CUBE_H
#define GH_RASTER_CUBE_H

#include "base/arena.h"
#include "base/linear.h"

#include <stdint.h>
#include <string.h>

enum { GH_CUBE_FACES = 6, GH_LARGEST_CUBE = 2048, GH_MOST_CUBE_LEVELS = 12 };

/* A texel has three channels of 16 bits, red lowest. Each is a float with no sign, 6 bits of exponent and 10 of
 * mantissa, from 2^-31 to 2^33. So it holds any half float or Radiance pixel exactly, and becomes a float by one shift
 * and one sum. */
enum { GH_CHANNEL_SHIFT = 13, GH_CHANNEL_BIAS = (127 - 31) << 23 };

/* Its faces lie one under another. Each has a border, one texel wide, of its neighbours' texels, so filtering has no
 * seams and never leaves a face. */
typedef struct {
    int size; /* without the border */
    uint64_t *texels;
} gh_cube_level;

typedef struct {
    int level_count;
    gh_cube_level levels[GH_MOST_CUBE_LEVELS];
} gh_cube;

/* For each face: the direction of its centre, and those in which its columns and its rows count. */
extern const vec3s gh_cube_axes[GH_CUBE_FACES][3];

/* False when out of memory. */
bool gh_cube_level_allocate(gh_arena *arena, int size, gh_cube_level *level);

/* Call it once the faces are filled. */
void gh_cube_fill_borders(const gh_cube_level *level);

/* Towards a point of a face, in texels from its top left corner. It is not of unit length. */
vec3s gh_cube_direction(int face, int size, double x, double y);

static inline uint64_t *gh_cube_texel(const gh_cube_level *level, int face, int x, int y)
{
    size_t side = (size_t)level->size + 2;
    return level->texels + ((size_t)face * side + (size_t)(y + 1)) * side + (size_t)(x + 1);
}

/* Channels out of range take the nearest value, and NaN the least. */
static inline uint64_t gh_pack_light(vec3s light)
{
    uint64_t texel = 0;
    for (int c = 2; c >= 0; c--) {
        float value = (float)gh_clamp(light.raw[c], 0x1p-31, 0x1.ffcp32);
        uint32_t bits;
        memcpy(&bits, &value, sizeof bits);
        texel = texel << 16 | (bits - GH_CHANNEL_BIAS + (1u << (GH_CHANNEL_SHIFT - 1))) >> GH_CHANNEL_SHIFT;
    }
    return texel;
}

static inline vec3s gh_unpack_light(uint64_t texel)
{
    vec3s light;
    for (int c = 0; c < 3; c++) {
        uint32_t bits = ((uint32_t)(texel >> 16 * c & 0xffff) << GH_CHANNEL_SHIFT) + GH_CHANNEL_BIAS;
        memcpy(&light.raw[c], &bits, sizeof bits);
    }
    return light;
}

#endif
