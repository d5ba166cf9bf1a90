/* A mirror's picture into its two maps: sharp for puddles, and in streaks for a wet road. */
#include "base/simd.h"
#include "ref/shade/mirror_maps.h"

#define LONG_SHARE 0.6f

/* Lamps are many times brighter than a frame holds them, and it is that surplus which makes their streaks. */
#define SURPLUS_FROM 0.25f
#define SURPLUS_GAIN 3.5f

enum { ROW = 4 * GH_STRIP }; /* floats */

/* As gh_map_light, for a row of a strip. */
static void store_light(const float *light, int count, uint64_t *texels)
{
    _Alignas(vi) uint32_t channels[ROW];
    for (int at = 0; at < ROW; at += LANES) {
        vf root = vf_sqrt(vf_max(vf_load(light + at), vf_splat(0)) * (1 / GH_MAP_BRIGHTEST));
        vi_store(channels + at, vf_truncate(vf_clamp(root, 0, 1) * 65535 + 0.5f));
    }
    for (int i = 0, at = 0; i < count; i++, at += 4)
        texels[i] = channels[at] | channels[at + 1] << 16 | (uint64_t)channels[at + 2] << 32;
}

/* Blurs a row a little, and gives its lamps their surplus. `row` has a pixel more on each side. */
static void soften(const float *row, bool linear, float *out)
{
    for (int at = 0; at < ROW; at += LANES)
        vf_store(out + at, 0.4f * vf_load(row + at) + 0.3f * (vf_load(row + at - 4) + vf_load(row + at + 4)));
    for (float *pixel = out; pixel < out + ROW; pixel += 4) {
        float peak = pixel[0] > pixel[1] ? pixel[0] : pixel[1];
        peak = peak > pixel[2] ? peak : pixel[2];
        peak = linear ? peak : peak * peak * peak * 0.6f;
        for (int c = 0; c < 3 && peak > SURPLUS_FROM; c++)
            pixel[c] *= 1 + SURPLUS_GAIN * (float)gh_ramp(SURPLUS_FROM, 1.2, peak);
    }
}

static void blend_into(float *rows, const float *others, size_t count, float weight)
{
    for (size_t at = 0; at < count; at += LANES)
        vf_store(rows + at, vf_mix(vf_load(rows + at), vf_load(others + at), vf_splat(weight)));
}

/* Down and then up, which spreads each row evenly both ways. */
static void smear(float *rows, size_t count, float kept)
{
    blend_into(rows + ROW, rows, (count - 1) * ROW, kept);
    for (size_t row = count - 1; row-- > 0;)
        blend_into(rows + row * ROW, rows + (row + 1) * ROW, ROW, kept);
}

static void fill_strip(const gh_streak_job *job, int left, float *scratch)
{
    int width = job->maps->width, height = job->maps->height, columns = gh_min_int(GH_STRIP, width - left);
    size_t floats = (size_t)height * ROW;
    float *brief = scratch, *trailing = scratch + floats;
    for (int y = 0; y < height; y++) {
        float row[GH_STRIP + 2][4];
        const float(*pixels)[4] = gh_image_at(job->image, 0, height - 1 - y);
        for (int i = 0; i < GH_STRIP + 2; i++)
            memcpy(row[i], pixels[gh_min_int(gh_max_int(left + i - 1, 0), width - 1)], sizeof *row);
        store_light((const float *)row + 4, columns, &job->maps[0].texels[y * width + left]);
        soften((const float *)row + 4, job->linear, brief + (size_t)y * ROW);
    }
    memcpy(trailing, brief, floats * sizeof *brief);
    smear(brief, (size_t)height, job->kept[0]);
    smear(trailing, (size_t)height, job->kept[1]);
    blend_into(brief, trailing, floats, LONG_SHARE);
    for (int y = 0; y < height; y++)
        store_light(brief + (size_t)y * ROW, columns, &job->maps[1].texels[y * width + left]);
}

extern const gh_streak_kernel_type KERNEL(gh_streak_kernel);
const gh_streak_kernel_type KERNEL(gh_streak_kernel) = {fill_strip};
