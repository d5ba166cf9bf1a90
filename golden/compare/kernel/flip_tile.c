/* FLIP over one tile. Rows go through a ring just tall enough for the filters, which keeps them in cache.
 *
 * Both images take the very same steps, so where they are equal the error is exactly 0. The opponent channels are kept
 * as y, x - y and y - z: FLIP's scales and offsets pass through a linear filter and are undone again. */
#include "golden/compare/kernel/flip_tile.h"

#include "base/maths.h"
#include "base/simd.h"

enum {
    VECTORS = GH_FLIP_TILE_WIDTH / LANES,
    PADDED_WIDTH = GH_FLIP_TILE_WIDTH + 2 * GH_FLIP_MOST_RADIUS + 16,
    RING = 2 * GH_FLIP_MOST_RADIUS + 1
};

#define GREATEST_DISTANCE 41.276098f /* between green and blue */

typedef struct {
    vf planes[VECTORS][GH_FLIP_PLANES];
} filtered_row;

typedef struct {
    _Alignas(64) filtered_row ring[RING][2];
} scratch;

typedef struct {
    vf c[3];
} triple;

typedef struct {
    triple lab;
    vf edge, point;
} percept;

GH_INLINE triple by_rows(const float m[3][3], triple v)
{
    triple out;
    for (int i = 0; i < 3; i++)
        out.c[i] = m[i][0] * v.c[0] + m[i][1] * v.c[1] + m[i][2] * v.c[2];
    return out;
}

#define WHITE_X 0.950428545
#define WHITE_Z 1.088900371

/* XYZ over that of white. */
GH_INLINE triple xyz_of(triple rgb)
{
    static const float m[3][3] = {
        {(float)(10135552 / 24577794.0 / WHITE_X), (float)(8788810 / 24577794.0 / WHITE_X),
         (float)(4435075 / 24577794.0 / WHITE_X)},
        {(float)(2613072 / 12288897.0), (float)(8788810 / 12288897.0), (float)(887015 / 12288897.0)},
        {(float)(1425312 / 73733382.0 / WHITE_Z), (float)(8788810 / 73733382.0 / WHITE_Z),
         (float)(70074185 / 73733382.0 / WHITE_Z)}};
    return by_rows(m, rgb);
}

GH_INLINE triple rgb_of(triple xyz)
{
    static const float m[3][3] = {{(float)(3.241003275 * WHITE_X), -1.537398934f, (float)(-0.498615861 * WHITE_Z)},
                                  {(float)(-0.969224334 * WHITE_X), 1.875930071f, (float)(0.041554224 * WHITE_Z)},
                                  {(float)(0.055639423 * WHITE_X), -0.204011202f, (float)(1.057148933 * WHITE_Z)}};
    return by_rows(m, xyz);
}

static void decode_row(const gh_flip_job *job, const uint8_t *image, int left, int y, float out[3][PADDED_WIDTH])
{
    const uint8_t *row = image + 4 * (size_t)gh_min_int(gh_max_int(y, 0), job->height - 1) * (size_t)job->width;
    int count = (GH_FLIP_TILE_WIDTH + 2 * job->radius + LANES - 1) / LANES * LANES;
    for (int i = 0; i < count; i++) {
        const uint8_t *pixel = row + 4 * (size_t)gh_min_int(gh_max_int(left - job->radius + i, 0), job->width - 1);
        for (int c = 0; c < 3; c++)
            out[c][i] = job->linear[pixel[c]];
    }
    for (int i = 0; i < count; i += LANES) {
        triple xyz = xyz_of((triple){{vf_load(out[0] + i), vf_load(out[1] + i), vf_load(out[2] + i)}});
        vf_store(out[0] + i, xyz.c[1]);
        vf_store(out[1] + i, xyz.c[0] - xyz.c[1]);
        vf_store(out[2] + i, xyz.c[1] - xyz.c[2]);
    }
}

/* The point filter sums to 0, so it is taken against the centre: flat colour then gives exactly 0, and not noise for
 * the square roots to magnify. */
static void filter_along(const gh_flip_job *job, float in[3][PADDED_WIDTH], filtered_row *out)
{
    static const int channel_of[GH_FLIP_PLANES] = {[GH_FLIP_CX] = 1, [GH_FLIP_CZ_WIDE] = 2, [GH_FLIP_CZ_NARROW] = 2};
    for (int v = 0; v < VECTORS; v++) {
        int x = job->radius + v * LANES;
        vf sum[GH_FLIP_PLANES] = {0}, twice_centre = 2 * vf_load(in[0] + x);
        for (int p = 0; p <= GH_FLIP_SMOOTH; p++)
            sum[p] = job->taps[p][0] * vf_load(in[channel_of[p]] + x);
        for (int i = 1; i <= job->radius; i++) {
            vf pair[3];
            for (int c = 0; c < 3; c++)
                pair[c] = vf_load(in[c] + x + i) + vf_load(in[c] + x - i);
            for (int p = 0; p <= GH_FLIP_SMOOTH; p++)
                sum[p] += job->taps[p][i] * pair[channel_of[p]];
            sum[GH_FLIP_EDGE] += job->taps[GH_FLIP_EDGE][i] * (vf_load(in[0] + x + i) - vf_load(in[0] + x - i));
            sum[GH_FLIP_POINT] += job->taps[GH_FLIP_POINT][i] * (pair[0] - twice_centre);
        }
        memcpy(out->planes[v], sum, sizeof sum);
    }
}

/* For x > 0: a guess from the bits, then Newton's steps on the inverse root, which need no division. */
GH_INLINE vf cube_root(vf x)
{
    vf inverse = (vf)(0x54a21d2a - vf_truncate(vi_to_float((vi)x) * (1 / 3.0f))), third = x * (1 / 3.0f);
    for (int step = 0; step < 3; step++)
        inverse *= 4 / 3.0f - (third * inverse) * (inverse * inverse);
    return x * inverse * inverse;
}

GH_INLINE triple hunt_lab(triple xyz)
{
    const float knee = 216 / 24389.0f;
    triple rgb = rgb_of(xyz), f;
    for (int c = 0; c < 3; c++)
        rgb.c[c] = vf_clamp(rgb.c[c], 0, 1);
    xyz = xyz_of(rgb);
    for (int c = 0; c < 3; c++)
        f.c[c] = vf_select(xyz.c[c] > knee, cube_root(vf_max(xyz.c[c], vf_splat(knee))),
                           xyz.c[c] * (841 / 108.0f) + 4 / 29.0f);
    vf lightness = 116 * f.c[1] - 16;
    return (triple){{lightness, lightness * 5 * (f.c[0] - f.c[1]), lightness * 2 * (f.c[1] - f.c[2])}};
}

/* `rows` points at the centre row's pointer. */
static void filter_down(const gh_flip_job *job, const filtered_row *const *rows, percept out[VECTORS])
{
    triple blurred[VECTORS];
    for (int v = 0; v < VECTORS; v++) {
        const vf *centre = rows[0]->planes[v];
        vf sum[GH_FLIP_PLANES], edge_down = {0}, point_down = {0}, twice_centre = 2 * centre[GH_FLIP_SMOOTH];
        for (int p = 0; p < GH_FLIP_PLANES; p++)
            sum[p] = job->taps[gh_min_int(p, GH_FLIP_SMOOTH)][0] * centre[p];
        for (int i = 1; i <= job->radius; i++) {
            const vf *below = rows[i]->planes[v], *above = rows[-i]->planes[v];
            for (int p = 0; p < GH_FLIP_PLANES; p++)
                if (p != GH_FLIP_SMOOTH)
                    sum[p] += job->taps[gh_min_int(p, GH_FLIP_SMOOTH)][i] * (below[p] + above[p]);
            edge_down += job->taps[GH_FLIP_EDGE][i] * (below[GH_FLIP_SMOOTH] - above[GH_FLIP_SMOOTH]);
            point_down += job->taps[GH_FLIP_POINT][i] * (below[GH_FLIP_SMOOTH] + above[GH_FLIP_SMOOTH] - twice_centre);
        }
        vf y = sum[GH_FLIP_A];
        blurred[v] = (triple){{y + sum[GH_FLIP_CX], y, y - (sum[GH_FLIP_CZ_WIDE] + sum[GH_FLIP_CZ_NARROW])}};
        out[v].edge = vf_sqrt(sum[GH_FLIP_EDGE] * sum[GH_FLIP_EDGE] + edge_down * edge_down);
        out[v].point = vf_sqrt(sum[GH_FLIP_POINT] * sum[GH_FLIP_POINT] + point_down * point_down);
    }
    for (int v = 0; v < VECTORS; v++)
        out[v].lab = hunt_lab(blurred[v]);
}

GH_INLINE vf power(vf x, vf exponent)
{
    return (vf)((vi)vf_exp2(exponent * vf_log2(vf_max(x, vf_splat(1e-30f)))) & (x > 0));
}

static void compare_row(const percept a[VECTORS], const percept b[VECTORS], vf errors[VECTORS])
{
    const float knee = 0.4f * GREATEST_DISTANCE;
    for (int v = 0; v < VECTORS; v++) {
        vf da = a[v].lab.c[1] - b[v].lab.c[1], db = a[v].lab.c[2] - b[v].lab.c[2];
        vf d = power(vf_abs(a[v].lab.c[0] - b[v].lab.c[0]) + vf_sqrt(da * da + db * db), vf_splat(0.7f));
        errors[v] = vf_select(d < knee, d * (0.95f / knee), 0.95f + (d - knee) * (0.05f / (GREATEST_DISTANCE - knee)));
    }
    for (int v = 0; v < VECTORS; v++) {
        vf feature = vf_max(vf_abs(a[v].edge - b[v].edge), vf_abs(a[v].point - b[v].point));
        errors[v] = power(errors[v], 1 - vf_sqrt(feature * 0.707106781f));
    }
}

static void finish_row(const gh_flip_job *job, const scratch *self, int newest, int left, int y)
{
    int span = 2 * job->radius + 1;
    percept percepts[2][VECTORS];
    for (int image = 0; image < 2; image++) {
        const filtered_row *rows[RING];
        for (int i = 0, slot = newest; i < span; i++) {
            slot = slot + 1 == span ? 0 : slot + 1;
            rows[i] = &self->ring[slot][image];
        }
        filter_down(job, rows + job->radius, percepts[image]);
    }
    vf errors[VECTORS];
    compare_row(percepts[0], percepts[1], errors);
    memcpy(job->errors + (size_t)y * (size_t)job->width + left, errors,
           (size_t)gh_min_int(GH_FLIP_TILE_WIDTH, job->width - left) * sizeof(float));
}

static void measure_tile(const gh_flip_job *job, int left, int top, void *memory)
{
    scratch *self = memory;
    int span = 2 * job->radius + 1, rows = gh_min_int(GH_FLIP_TILE_HEIGHT, job->height - top) + span - 1;
    for (int i = 0; i < rows; i++) {
        for (int image = 0; image < 2; image++) {
            float decoded[3][PADDED_WIDTH];
            decode_row(job, job->images[image], left, top - job->radius + i, decoded);
            filter_along(job, decoded, &self->ring[i % span][image]);
        }
        if (i >= span - 1)
            finish_row(job, self, i % span, left, top + i - (span - 1));
    }
}

extern const gh_flip_kernel_type KERNEL(gh_flip_kernel);
const gh_flip_kernel_type KERNEL(gh_flip_kernel) = {sizeof(scratch), measure_tile};
