/* The cubes of an environment map. Each rough level is its light under a GGX lobe, with the view along the normal: the
 * first half of Karis's split sum. Engines agree on that integral, and differ in the levels that they keep of it. */
#include "ref/frame/environment/convolve.h"

#include "base/cpu.h"

GH_SIMD_TABLE(gh_convolve_kernels);

enum {
    ROUGHEST_SIZE = 8,    /* the side of the last rough level, except in Babylon's cubes */
    INTEGRATED_SIZE = 16, /* the side of the level that wide lobes are integrated over */
    MOST_LOBE_SAMPLES = 512
};

/* A wider lobe is integrated and not sampled. */
#define WIDEST_SAMPLED 0.13

/* Babylon.js leaves what is brighter than this out of its irradiance. */
#define BRIGHTEST_IN_HARMONICS 4096

typedef struct {
    const gh_environment_map *map;
    gh_engine engine;
    gh_pool *pool;
    const gh_convolve_kernels_type *kernels;
    gh_arena arena, scratch;
} filtering;

static int log2_of(int size)
{
    return 31 - __builtin_clz((unsigned)size);
}

int gh_map_size(const gh_environment_map *map, gh_engine engine, gh_cube_kind kind)
{
    int natural = gh_max_int(map->panorama ? map->width / 4 : map->width, 1), size = map->options.size;
    if (kind == GH_CUBE_SHARP || engine == GH_AS_BABYLON) {
        bool as_high = map->panorama && engine != GH_AS_BABYLON;
        return gh_min_int(size ? size : as_high ? map->height : natural, GH_LARGEST_CUBE);
    }
    size = 1 << log2_of(size ? size : natural);
    return engine == GH_AS_THREE ? (int)gh_clamp(size, 256, GH_LARGEST_CUBE) : (int)gh_clamp(size, 64, 256);
}

int gh_map_level_count(const gh_environment_map *map, gh_engine engine, gh_cube_kind kind)
{
    /* Engines give a sky of floats no mip levels. Babylon's skybox reads only the first of any. */
    if (kind == GH_CUBE_SHARP && (map->format == GH_PIXELS_FLOAT || engine == GH_AS_BABYLON))
        return 1;
    int levels = log2_of(gh_map_size(map, engine, kind)) + 1;
    return kind == GH_CUBE_SHARP || engine == GH_AS_BABYLON ? levels : levels - log2_of(ROUGHEST_SIZE);
}

/* The reverse of how the engine picks a level. */
static double alpha_of_level(gh_engine engine, int size, int level, int level_count)
{
    if (engine == GH_AS_BABYLON)
        return gh_pow(2, level / 0.8) / size;
    double roughness = 1 - sqrt(1 - level / (level_count - 1.0));
    return roughness * roughness;
}

typedef struct {
    gh_row_kernel *kernel;
    gh_convolution job;
} rows;

static void fill_row(void *context, size_t row, int worker)
{
    const rows *self = context;
    (void)worker;
    self->kernel(&self->job, (int)row / self->job.to->size, (int)row % self->job.to->size);
}

static bool add_level(filtering *self, gh_arena *arena, gh_cube *cube, int size, rows work)
{
    gh_cube_level *level = &cube->levels[cube->level_count];
    if (!gh_cube_level_allocate(arena, size, level))
        return false;
    work.job.to = level;
    gh_pool_run(self->pool, fill_row, &work, (size_t)size * GH_CUBE_FACES);
    gh_cube_fill_borders(level);
    cube->level_count++;
    return true;
}

static rows first_level(const filtering *self, gh_cube_kind kind, int size)
{
    const gh_environment_map *map = self->map;
    if (self->engine == GH_AS_BABYLON && map->panorama)
        return (rows){self->kernels->resample_as_babylon, {.map = map}};
    int taps = map->panorama ? 2 : 1;
    if (self->engine == GH_AS_OURS)
        taps = gh_max_int((map->panorama ? map->width / 2 : map->width) / size, 1);
    return (rows){self->kernels->resample, {.map = map, .taps = kind == GH_CUBE_SHARP ? 1 : taps}};
}

static bool add_mips(filtering *self, gh_arena *arena, gh_cube *cube, int level_count)
{
    while (cube->level_count < level_count)
        if (!add_level(self, arena, cube, cube->levels->size >> cube->level_count,
                       (rows){self->kernels->halve, {.source = cube}}))
            return false;
    return true;
}

/* Filtered importance sampling (Colbert and Krivanek, 2007): a sample reads the mip level whose texels are as large as
 * its share of the lobe. With 256 samples, these are three.js's own. Babylon.js takes 4096, and so blurs less. */
static size_t sample_lobe(gh_engine engine, int size, double alpha, gh_lobe_sample *out)
{
    static const struct {
        uint32_t count;
        double bias;
    } plans[GH_ENGINES] = {{48, 0.5}, {256, 0.5}, {MOST_LOBE_SAMPLES, 0}};
    uint32_t count = plans[engine].count;
    size_t kept = 0;
    double total = 0;
    for (uint32_t i = 0; i < count; i++) {
        double share = (double)i / count, turn = 360 * gh_radical_inverse(i);
        double scale = 1 / (1 - share + alpha * alpha * share), cosine = (1 - share - alpha * alpha * share) * scale;
        if (cosine <= 0)
            continue;
        double sine = 2 * alpha * sqrt(share * (1 - share)) * scale, texels = size * alpha * scale * sqrt(6.0 / count);
        out[kept++] = (gh_lobe_sample){gh_vec3(sine * gh_cos(turn), sine * gh_sin(turn), cosine), (float)cosine,
                                       .lod = (float)(gh_log(texels) / gh_log(2) + plans[engine].bias)};
        total += cosine;
    }
    for (size_t i = 0; i < kept; i++)
        out[i].weight /= (float)total;
    return kept;
}

/* Its weight is in proportion to the solid angle that it covers. */
static gh_lobe_sample texel_as_sample(int face, int size, double x, double y, vec3s light)
{
    vec3s way = gh_cube_direction(face, size, x, y);
    double nearness = 1 / glms_vec3_norm(way);
    return (gh_lobe_sample){gh_scaled(way, nearness), (float)(nearness * nearness * nearness), .light = light};
}

static gh_convolution all_texels(gh_arena *arena, const gh_cube *source)
{
    const gh_cube_level *level = source->levels;
    while (level->size >= 2 * INTEGRATED_SIZE)
        level++;
    size_t count = 0;
    gh_lobe_sample *samples = GH_NEW(arena, gh_lobe_sample, (size_t)level->size * (size_t)level->size * GH_CUBE_FACES);
    for (int face = 0; face < GH_CUBE_FACES && samples; face++)
        for (int y = 0; y < level->size; y++)
            for (int x = 0; x < level->size; x++)
                samples[count++] = texel_as_sample(face, level->size, x + 0.5, y + 0.5,
                                                   gh_unpack_light(*gh_cube_texel(level, face, x, y)));
    return (gh_convolution){.samples = samples, .sample_count = count};
}

static bool add_rough_levels(filtering *self, gh_cube *cube, int level_count)
{
    int size = cube->levels->size;
    gh_cube source = *cube;
    if (!add_mips(self, &self->scratch, &source, log2_of(size) + 1))
        return false;
    gh_convolution whole = all_texels(&self->scratch, &source);
    gh_lobe_sample *lobe = GH_NEW(&self->scratch, gh_lobe_sample, MOST_LOBE_SAMPLES);
    for (int level = 1; level < level_count && !self->scratch.exhausted; level++) {
        double alpha = alpha_of_level(self->engine, size, level, level_count);
        whole.alpha = (float)alpha;
        rows work = {self->kernels->integrate, whole};
        /* Plain mip levels give no diffuse light, so the last of ours stays as it is. */
        if (self->map->options.unfiltered && level < level_count - 1)
            work = (rows){self->kernels->halve, {.source = cube}};
        else if (alpha < WIDEST_SAMPLED)
            work = (rows){
                self->kernels->follow_lobe,
                {.source = &source, .samples = lobe, .sample_count = sample_lobe(self->engine, size, alpha, lobe)}};
        if (!add_level(self, &self->arena, cube, size >> level, work))
            return false;
    }
    return !self->scratch.exhausted;
}

/* A square of texels, which is small enough to stand for one direction. */
static gh_lobe_sample block_as_sample(const gh_cube_level *level, int face, int left, int top, int side)
{
    int right = gh_min_int(left + side, level->size), bottom = gh_min_int(top + side, level->size);
    vec3s sum = glms_vec3_zero(), ceiling = glms_vec3_broadcast(BRIGHTEST_IN_HARMONICS);
    for (int y = top; y < bottom; y++)
        for (int x = left; x < right; x++)
            sum = glms_vec3_add(sum, glms_vec3_minv(gh_unpack_light(*gh_cube_texel(level, face, x, y)), ceiling));
    int count = (right - left) * (bottom - top);
    gh_lobe_sample sample =
        texel_as_sample(face, level->size, (left + right) / 2.0, (top + bottom) / 2.0, gh_scaled(sum, 1.0 / count));
    sample.weight *= (float)count;
    return sample;
}

/* To the second order of the spherical harmonics, a clamped cosine c is (3/8 + 2 c + 15/8 c^2) / 4. */
static gh_harmonics harmonics_of(const gh_cube_level *level)
{
    double sums[9][3] = {0}, total = 0;
    int side = gh_max_int(level->size / 128, 1), blocks = (level->size + side - 1) / side;
    for (int i = 0; i < GH_CUBE_FACES * blocks * blocks; i++) {
        gh_lobe_sample block =
            block_as_sample(level, i / blocks / blocks, i % blocks * side, i / blocks % blocks * side, side);
        for (int axis = 0; axis < 3; axis++) {
            double own = block.way.raw[axis], next = block.way.raw[(axis + 1) % 3];
            const double terms[3] = {2 * own, 3.0 / 8 + 15.0 / 8 * own * own, 15.0 / 4 * own * next};
            for (int k = 0; k < 9; k++)
                sums[k / 3 * 3 + axis][k % 3] += terms[k / 3] * block.weight * block.light.raw[k % 3];
        }
        total += block.weight;
    }
    gh_harmonics harmonics;
    for (int i = 0; i < 9; i++)
        harmonics.terms[i] = gh_vec3(sums[i][0] / total, sums[i][1] / total, sums[i][2] / total);
    return harmonics;
}

static const gh_filtered_map *filter(filtering *self, gh_cube_kind kind)
{
    gh_filtered_map *made = GH_NEW(&self->arena, gh_filtered_map, 1);
    int size = gh_map_size(self->map, self->engine, kind),
        level_count = gh_map_level_count(self->map, self->engine, kind);
    if (!made || !add_level(self, &self->arena, &made->cube, size, first_level(self, kind, size)))
        return NULL;
    if (kind == GH_CUBE_SHARP)
        return add_mips(self, &self->arena, &made->cube, level_count) ? made : NULL;
    if (self->engine == GH_AS_BABYLON)
        made->irradiance = harmonics_of(made->cube.levels);
    return add_rough_levels(self, &made->cube, level_count) ? made : NULL;
}

/* An elliptical Gaussian reaches the neighbours of a texel that it copies, with a weight of 1 / e each. It adds less to
 * the rough levels, whose texels are larger than those that they are made from. */
static const gh_filtered_map *soften(filtering *self, const gh_filtered_map *sharp)
{
    gh_filtered_map *made = GH_NEW(&self->arena, gh_filtered_map, 1);
    if (!made || !sharp)
        return NULL;
    made->irradiance = sharp->irradiance;
    for (int i = 0; i < sharp->cube.level_count; i++) {
        const gh_cube_level *level = &sharp->cube.levels[i];
        rows work = {self->kernels->soften, {.sharp = level, .aside = i ? 0.22f : 0.424f}};
        if (!add_level(self, &self->arena, &made->cube, level->size, work))
            return NULL;
    }
    return made;
}

/* Two threads may filter the same map at once. Both return the cube of the first to finish. */
static const gh_filtered_map *keep(filtering *self, gh_map_slot *slot, const gh_filtered_map *made)
{
    const gh_filtered_map *none = NULL;
    if (made && atomic_compare_exchange_strong(&slot->made, &none, made))
        gh_arena_adopt(slot->memory, &self->arena);
    gh_arena_free(&self->arena);
    gh_arena_free(&self->scratch);
    return atomic_load(&slot->made);
}

const gh_filtered_map *gh_filter_map(const gh_environment_map *map, gh_engine engine, gh_cube_kind kind, gh_pool *pool,
                                     int simd)
{
    gh_map_slot *slot = &map->slots[engine][kind];
    const gh_filtered_map *known = atomic_load(&slot->made);
    filtering self = {.map = map, .engine = engine, .pool = pool, .kernels = gh_convolve_kernels_builds[simd]};
    return known ? known : keep(&self, slot, filter(&self, kind));
}

const gh_filtered_map *gh_soften_map(const gh_environment_map *map, gh_cube_kind kind, gh_pool *pool, int simd)
{
    gh_map_slot *slot = &map->slots[GH_ENGINES][kind];
    const gh_filtered_map *known = atomic_load(&slot->made);
    filtering self = {.map = map, .pool = pool, .kernels = gh_convolve_kernels_builds[simd]};
    return known ? known : keep(&self, slot, soften(&self, gh_filter_map(map, GH_AS_BABYLON, kind, pool, simd)));
}
