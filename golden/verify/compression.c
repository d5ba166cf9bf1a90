/* Encoders differ, so none is imitated. Each family of formats has a few colours to a block, and the error follows from
 * how far the block's texels are from any such palette. The factors are measured on NVIDIA Texture Tools, etc1tool and
 * astcenc. */
#include "golden/verify/compression.h"

#include <string.h>

/* An ASTC block of up to 8x8 texels lies within this many more on each side of any 4x4 in it. */
enum {
    ASTC_MARGIN = 4,
    MOST_TEXELS = (GH_COMPRESSION_BLOCK + 2 * ASTC_MARGIN) * (GH_COMPRESSION_BLOCK + 2 * ASTC_MARGIN)
};

/* Texels are kept channel by channel and summed as whole levels, so that the loops can use vectors and stay exact. */
typedef struct {
    int16_t values[4][MOST_TEXELS];
    int count;
    vec4s mean, range;
} block;

static void gather(const gh_texture_level *level, int left, int top, int margin, block *out)
{
    int first = gh_max_int(left - margin, 0),
        width = gh_min_int(left + GH_COMPRESSION_BLOCK + margin, level->width) - first;
    int end = gh_min_int(top + GH_COMPRESSION_BLOCK + margin, level->height), count = 0;
    uint64_t texels[MOST_TEXELS];
    for (int y = gh_max_int(top - margin, 0); y < end; y++, count += width)
        memcpy(texels + count, gh_texel(level, first, y), (size_t)width * sizeof *texels);
    out->count = count;
    for (int c = 0; c < 4; c++) {
        int16_t *values = out->values[c], least = 255, most = 0;
        int sum = 0;
        for (int i = 0; i < count; i++)
            values[i] = (int16_t)((uint16_t)(texels[i] >> 16 * c) >> 8);
        for (int i = 0; i < count; i++) {
            least = values[i] < least ? values[i] : least;
            most = values[i] > most ? values[i] : most;
            sum += values[i];
        }
        out->mean.raw[c] = (float)sum / (float)count;
        out->range.raw[c] = (float)(most - least);
    }
}

/* The line through the mean that the colours lie nearest to, by a few steps of the power method. */
static vec3s principal_axis(const block *texels)
{
    vec3s covariance[3], axis = glms_vec3_zero();
    for (int a = 0; a < 3; a++) {
        for (int b = 0; b <= a; b++) {
            int sum = 0;
            for (int i = 0; i < texels->count; i++)
                sum += texels->values[a][i] * texels->values[b][i];
            covariance[a].raw[b] = covariance[b].raw[a] =
                (float)((double)sum / texels->count - (double)texels->mean.raw[a] * texels->mean.raw[b]);
        }
    }
    for (int a = 0; a < 3; a++)
        axis = glms_vec3_norm2(covariance[a]) > glms_vec3_norm2(axis) ? covariance[a] : axis;
    for (int step = 0; step < 3; step++)
        axis = gh_vec3(glms_vec3_dot(covariance[0], axis), glms_vec3_dot(covariance[1], axis),
                       glms_vec3_dot(covariance[2], axis));
    return gh_unit_or_zero(axis);
}

/* The most that any channel is off a line through the mean. */
static double distance_from(const block *texels, vec3s axis)
{
    enum { STEPS = 16 };
    int16_t most = 0;
    for (int i = 0; i < texels->count; i++) {
        float red = (float)texels->values[0][i] - texels->mean.x, green = (float)texels->values[1][i] - texels->mean.y,
              blue = (float)texels->values[2][i] - texels->mean.z;
        float along = red * axis.x + green * axis.y + blue * axis.z;
        const float off[3] = {red - along * axis.x, green - along * axis.y, blue - along * axis.z};
        for (int c = 0; c < 3; c++) {
            int16_t steps = (int16_t)(STEPS * fabsf(off[c]));
            most = steps > most ? steps : most;
        }
    }
    return (double)most / STEPS;
}

vec4s gh_block_error(gh_compression format, const gh_texture_level *level, int x, int y)
{
    /* BC1 has four colours on a line between two of 5, 6 and 5 bits. ETC1 has four brightnesses of a colour of 4 or 5
     * bits. ASTC has a line too, but its large blocks have fewer weights than texels, and so blur. */
    static const struct {
        double flat, of_range;
    } errors[] = {[GH_COMPRESSED_BC] = {4.5, 0.2}, [GH_COMPRESSED_ETC] = {7, 0.3}, [GH_COMPRESSED_ASTC] = {2, 0.4}};
    block texels;
    gather(level, x, y, format == GH_COMPRESSED_ASTC ? ASTC_MARGIN : 0, &texels);
    vec3s grey = glms_vec3_broadcast((float)sqrt(1.0 / 3));
    double aside = distance_from(&texels, format == GH_COMPRESSED_ETC ? grey : principal_axis(&texels));
    vec4s out;
    for (int c = 0; c < 3; c++)
        out.raw[c] = (float)(errors[format].flat + gh_min(errors[format].of_range * texels.range.raw[c] + aside,
                                                          glms_vec3_max(glms_vec3(texels.range))));
    /* Alpha has eight values of its own to a block, but in ASTC. */
    out.w = texels.range.w * (format == GH_COMPRESSED_ASTC ? 0.5f : 0.15f);
    return out;
}
