/* Encoders differ, so none is imitated. Each family of formats has a few colours to a block, and the error follows from
 * how far the block's texels are from any such palette. The factors are measured on NVIDIA Texture Tools, etc1tool and
 * astcenc. */
#include "golden/verify/compression.h"

/* An ASTC block of up to 8x8 texels lies within this many more on each side of any 4x4 in it. */
enum {
    ASTC_MARGIN = 4,
    MOST_TEXELS = (GH_COMPRESSION_BLOCK + 2 * ASTC_MARGIN) * (GH_COMPRESSION_BLOCK + 2 * ASTC_MARGIN)
};

typedef struct {
    vec3s colors[MOST_TEXELS]; /* from their mean */
    int count;
    vec4s range;
} block;

static void gather(const gh_texture_level *level, int left, int top, int margin, block *out)
{
    vec4s least = glms_vec4_broadcast(255), most = glms_vec4_zero();
    vec3s sum = glms_vec3_zero();
    out->count = 0;
    for (int y = gh_max_int(top - margin, 0); y < gh_min_int(top + GH_COMPRESSION_BLOCK + margin, level->height); y++) {
        for (int x = gh_max_int(left - margin, 0); x < gh_min_int(left + GH_COMPRESSION_BLOCK + margin, level->width);
             x++) {
            vec4s texel;
            for (int c = 0; c < 4; c++) {
                texel.raw[c] = (float)(*gh_texel(level, x, y) >> 16 * c & 0xffff) / 257;
                least.raw[c] = (float)gh_min(least.raw[c], texel.raw[c]);
                most.raw[c] = (float)gh_max(most.raw[c], texel.raw[c]);
            }
            out->colors[out->count++] = glms_vec3(texel);
            sum = glms_vec3_add(sum, glms_vec3(texel));
        }
    }
    out->range = glms_vec4_sub(most, least);
    for (int i = 0; i < out->count; i++)
        out->colors[i] = gh_along(out->colors[i], sum, -1.0 / out->count);
}

/* The line through the mean that the colours lie nearest to, by a few steps of the power method. */
static vec3s principal_axis(const block *texels)
{
    vec3s axis = glms_vec3_zero();
    for (int i = 0; i < texels->count; i++)
        axis = glms_vec3_norm2(texels->colors[i]) > glms_vec3_norm2(axis) ? texels->colors[i] : axis;
    for (int step = 0; step < 3; step++) {
        vec3s next = glms_vec3_zero();
        for (int i = 0; i < texels->count; i++)
            next = gh_along(next, texels->colors[i], glms_vec3_dot(texels->colors[i], axis));
        axis = gh_scaled(next, 1 / gh_max(glms_vec3_norm(next), 1e-9));
    }
    return axis;
}

/* The most that any channel is off a line through the mean. */
static double distance_from(const block *texels, vec3s axis)
{
    double most = 0;
    for (int i = 0; i < texels->count; i++) {
        vec3s color = texels->colors[i];
        most = gh_max(most, glms_vec3_max(glms_vec3_abs(gh_along(color, axis, -glms_vec3_dot(color, axis)))));
    }
    return most;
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
