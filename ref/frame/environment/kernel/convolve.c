/* Each lane works out one texel. */
#include "ref/frame/environment/convolve.h"

#include "raster/kernel/cube_sampler.h"

/* Towards the texels of a row from x on, at an offset within each. */
GH_INLINE vf3 direction_at(int face, int size, int x, float offset_x, float y)
{
    const vec3s *axes = gh_cube_axes[face];
    vf s = (vi_to_float(vi_lane_numbers() + x) + offset_x) * 2 / (float)size - 1;
    return vf3_along(vf3_splat(gh_along(axes[0], axes[2], y * 2 / (float)size - 1)), vf3_splat(axes[1]), s);
}

GH_INLINE vf3 centre_at(const gh_convolution *job, int face, int x, int y)
{
    return direction_at(face, job->to->size, x, 0.5f, (float)y + 0.5f);
}

GH_INLINE void store(const gh_cube_level *to, int face, int x, int y, vf3 light)
{
    vu bits[3];
    for (int c = 0; c < 3; c++)
        bits[c] =
            ((vu)vf_clamp(light.c[c], 0x1p-31f, 0x1.ffcp32f) - GH_CHANNEL_BIAS + (1u << (GH_CHANNEL_SHIFT - 1))) >>
            GH_CHANNEL_SHIFT;
    vu low = bits[0] | bits[1] << 16;
    uint64_t *row = gh_cube_texel(to, face, x, y);
    for (int lane = 0; lane < LANES && x + lane < to->size; lane++)
        row[lane] = (uint64_t)bits[2][lane] << 32 | low[lane];
}

/* atan2(y, x) as a share of a turn, within 1e-7. The series is in the tangent of a quarter of the angle. */
GH_INLINE vf turns_of(vf y, vf x)
{
    vf t = vf_min(vf_abs(x), vf_abs(y)) / vf_max(vf_max(vf_abs(x), vf_abs(y)), vf_splat(1e-30f));
    t /= 1 + vf_sqrt(1 + t * t);
    t /= 1 + vf_sqrt(1 + t * t);
    vf tt = t * t, turns = t * (1 - tt * (1 / 3.0f - tt * (1 / 5.0f - tt * (1 / 7.0f)))) * (float)(2 / GH_PI);
    turns = vf_select(vf_abs(y) > vf_abs(x), 0.25f - turns, turns);
    turns = vf_select(x < 0, 0.5f - turns, turns);
    return vf_select(y < 0, -turns, turns);
}

/* In texels from the panorama's top left corner. */
GH_INLINE void place_in_panorama(const gh_environment_map *map, vf3 way, vf *x, vf *y)
{
    *x = (0.5f + turns_of(way.c[2], way.c[0])) * (float)map->width;
    *y = (0.5f - 2 * turns_of(way.c[1], vf_sqrt(way.c[0] * way.c[0] + way.c[2] * way.c[2]))) * (float)map->height;
}

GH_INLINE vf3 read_panorama(const gh_environment_map *map, vf x, vf y)
{
    return gh_light_bilinear(map->panorama, map->width + 2, vi_splat(0), vf_clamp(x, 0, (float)map->width) + 0.5f,
                             vf_clamp(y, 0, (float)map->height) + 0.5f);
}

/* OpenGL's faces are pictures of a left-handed world, so a cube is read in a mirror. */
GH_INLINE vf3 read_map(const gh_environment_map *map, vf3 way)
{
    if (!map->panorama)
        return gh_cube_bilinear(&map->faces, gh_cube_point_at((vf3){{-way.c[0], way.c[1], way.c[2]}}));
    vf x, y;
    place_in_panorama(map, way, &x, &y);
    return read_panorama(map, x, y);
}

static void resample(const gh_convolution *job, int face, int y)
{
    float step = 1 / (float)job->taps;
    for (int x = 0; x < job->to->size; x += LANES) {
        vf3 sum = {0};
        for (int down = 0; down < job->taps; down++) {
            for (int across = 0; across < job->taps; across++) {
                vf3 way = direction_at(face, job->to->size, x, ((float)across + 0.5f) * step,
                                       (float)y + ((float)down + 0.5f) * step);
                sum = vf3_along(sum, read_map(job->map, way), vf_splat(step * step));
            }
        }
        store(job->to, face, x, y, sum);
    }
}

/* Babylon.js gives each texel the panorama's pixel that is nearest to its first corner. Its cube has X and Z swapped,
 * and its rounding counts rows from the bottom. */
static void resample_as_babylon(const gh_convolution *job, int face, int y)
{
    static const int their_faces[GH_CUBE_FACES] = {4, 5, 2, 3, 0, 1};
    const vec3s *axes = gh_cube_axes[their_faces[face]];
    vec3s back = gh_scaled(glms_vec3_add(axes[1], axes[2]), 1.0 / job->to->size);
    float width = (float)job->map->width, height = (float)job->map->height;
    for (int x = 0; x < job->to->size; x += LANES) {
        vf column, row;
        vf3 corner = vf3_sub(centre_at(job, face, x, y), vf3_splat(gh_vec3(back.z, back.y, back.x)));
        place_in_panorama(job->map, corner, &column, &row);
        column = vf_min(vf_round(column), vf_splat(width - 1));
        row = vf_max(height - 1 - vf_round(height - row), vf_splat(0));
        store(job->to, face, x, y, read_panorama(job->map, column + 0.5f, row + 0.5f));
    }
}

static void halve(const gh_convolution *job, int face, int y)
{
    const gh_cube_level *from = &job->source->levels[job->source->level_count - 1];
    for (int x = 0; x < job->to->size; x += LANES)
        store(job->to, face, x, y, gh_cube_bilinear(from, gh_cube_point_at(centre_at(job, face, x, y))));
}

static void soften(const gh_convolution *job, int face, int y)
{
    for (int x = 0; x < job->to->size; x += LANES) {
        vf3 sum = {0};
        for (int corner = 0; corner < 4; corner++) {
            vf3 way = direction_at(face, job->to->size, x, 0.5f + (corner & 1 ? job->aside : -job->aside),
                                   (float)y + 0.5f + (corner & 2 ? job->aside : -job->aside));
            sum = vf3_along(sum, gh_cube_bilinear(job->sharp, gh_cube_point_at(way)), vf_splat(0.25f));
        }
        store(job->to, face, x, y, sum);
    }
}

static void follow_lobe(const gh_convolution *job, int face, int y)
{
    for (int x = 0; x < job->to->size; x += LANES) {
        vf3 normal = vf3_unit(centre_at(job, face, x, y)), tangent, bitangent, sum = {0};
        vf3_basis(normal, &tangent, &bitangent);
        for (const gh_lobe_sample *sample = job->samples; sample < job->samples + job->sample_count; sample++) {
            vf3 way = vf3_scale(normal, vf_splat(sample->way.z));
            way = vf3_along(vf3_along(way, tangent, vf_splat(sample->way.x)), bitangent, vf_splat(sample->way.y));
            vf3 light = gh_cube_trilinear(job->source, gh_cube_point_at(way), vf_splat(sample->lod));
            sum = vf3_along(sum, light, vf_splat(sample->weight));
        }
        store(job->to, face, x, y, sum);
    }
}

/* With the view along the normal, GGX times the cosine is in proportion to this function of the cosine alone. */
static void integrate(const gh_convolution *job, int face, int y)
{
    float alpha_squared = job->alpha * job->alpha;
    for (int x = 0; x < job->to->size; x += LANES) {
        vf3 normal = vf3_unit(centre_at(job, face, x, y)), sum = {0};
        vf total = {0};
        for (const gh_lobe_sample *sample = job->samples; sample < job->samples + job->sample_count; sample++) {
            vf cosine = vf3_dot(normal, vf3_splat(sample->way));
            if (!vf_above(cosine, vf_splat(0)))
                continue;
            vf spread = cosine * (alpha_squared - 1) + (1 + alpha_squared);
            vf weight = vf_max(cosine, vf_splat(0)) * sample->weight / (spread * spread);
            sum = vf3_along(sum, vf3_splat(sample->light), weight);
            total += weight;
        }
        store(job->to, face, x, y, vf3_scale(sum, 1 / total));
    }
}

GH_INLINE vf smith_root(vf alpha_squared, vf cosine)
{
    return vf_sqrt(vf_mix(cosine * cosine, vf_splat(1), alpha_squared));
}

/* It samples the visible normals by a spherical cap (Dupuy and Benyoub, 2023), so a sample's weight is only the share
 * of the visible facets that are lit too. The view is in the plane of X and Z. */
static void reflectance_row(gh_reflectance_table *table, int row, const vec2s *circle)
{
    float facing = (float)gh_max(((float)row + table->offset) / table->scale, 1e-3), sine = sqrtf(1 - facing * facing);
    for (int x = 0; x < table->size; x += LANES) {
        vf roughness = (vi_to_float(vi_lane_numbers() + x) + table->offset) / table->scale;
        vf alpha = vf_max(roughness * roughness, vf_splat(1e-4f)), albedo = {0}, grazing = {0};
        vf3 stretched = vf3_unit((vf3){{alpha * sine, vf_splat(0), vf_splat(facing)}});
        vf view_root = smith_root(alpha * alpha, vf_splat(facing));
        for (int i = 0; i < GH_REFLECTANCE_SAMPLES; i++) {
            vf above = (1 + stretched.c[2]) * (((float)i + 0.5f) / GH_REFLECTANCE_SAMPLES), z = above - stretched.c[2];
            vf radius = vf_sqrt(vf_max(1 - z * z, vf_splat(0)));
            vf3 half =
                vf3_unit((vf3){{(radius * circle[i].x + stretched.c[0]) * alpha, radius * circle[i].y * alpha, above}});
            vf cosine = half.c[0] * sine + half.c[2] * facing,
               lit = vf_max(2 * cosine * half.c[2] - facing, vf_splat(0));
            vf weight = lit * (facing + view_root) / (lit * view_root + facing * smith_root(alpha * alpha, lit));
            vf rest = 1 - cosine;
            albedo += weight;
            grazing += weight * (rest * rest) * (rest * rest) * rest;
        }
        for (int lane = 0; lane < LANES; lane++)
            table->entries[row][x + lane] =
                gh_vec2(albedo[lane] / GH_REFLECTANCE_SAMPLES, gh_max(grazing[lane], 0) / GH_REFLECTANCE_SAMPLES);
    }
}

extern const gh_convolve_kernels_type KERNEL(gh_convolve_kernels);
const gh_convolve_kernels_type KERNEL(gh_convolve_kernels) = {.resample = resample,
                                                              .resample_as_babylon = resample_as_babylon,
                                                              .halve = halve,
                                                              .soften = soften,
                                                              .follow_lobe = follow_lobe,
                                                              .integrate = integrate,
                                                              .reflectance_row = reflectance_row};
