/* The two repeating maps: broad patterns, and the fine detail that moves with the rain. */
#include "ref/effects/weather/weather.h"

#include "ref/effects/accumulation/noise.h"

#include <string.h>

enum { SIDE = GH_TILE_SIZE, TEXELS = SIDE * SIDE, RINGS = 130, TRAILS = 44 };

#define RING_SECONDS 0.8
#define RING_TEXELS 13.0   /* the radius at which one dies */
#define RIVULET_SPEED 45.0 /* texels a second */

void gh_add_noise(float *tile, int cells, uint32_t seed, float weight)
{
    float rows[2][SIDE], eased[SIDE];
    int span = SIDE / cells, shift_x = (int)(gh_hash(seed) % SIDE), shift_y = (int)(gh_hash(~seed) % SIDE);
    for (int i = 0; i < span; i++)
        eased[i] = (float)gh_smoothstep(0, span, i);
    for (int row = 0; row <= cells; row++) {
        float *next = rows[row % 2], *last = rows[!(row % 2)], from = 0;
        for (int column = 0; column <= cells; column++) {
            uint32_t hash = gh_hash_with(seed << 20, (uint32_t)(row % cells * SIDE + column % cells));
            float to = weight * (float)(2 * gh_hash_unit(hash) - 1);
            for (int i = 0; i < span && column; i++)
                next[((column - 1) * span + i + shift_x) % SIDE] = from + (to - from) * eased[i];
            from = to;
        }
        for (int j = 0; j < span && row; j++) {
            float *out = tile + (size_t)(((row - 1) * span + j + shift_y) % SIDE) * SIDE;
            for (int i = 0; i < SIDE; i++)
                out[i] += last[i] + (next[i] - last[i]) * eased[j];
        }
    }
}

const float *gh_pair_rows(gh_arena *arena, const float *tile, size_t side)
{
    float *pairs = GH_NEW(arena, float, 2 * side * (side + 1)), *next = pairs;
    for (size_t y = 0; pairs && y < side; y++) {
        const float *row = tile + y * side, *below = y + 1 < side ? row + side : tile;
        for (size_t x = 0; x <= side; x++) {
            *next++ = row[x < side ? x : 0];
            *next++ = below[x < side ? x : 0];
        }
    }
    return pairs;
}

static float *texel_at(float *tile, int x, int y)
{
    return &tile[(y & (SIDE - 1)) * SIDE + (x & (SIDE - 1))];
}

/* A short train of waves that spreads and fades, as its two slopes. */
static void add_ring(float *slopes, uint32_t number, double seconds)
{
    enum { STEPS = 4, PROFILE = STEPS * 20 };
    double cycles = seconds / RING_SECONDS + gh_hash_unit(gh_hash(number)), age = gh_fraction(cycles);
    uint32_t stream = gh_hash3(number, (uint32_t)(int64_t)floor(cycles), 3);
    int x = (int)(SIDE * gh_random(&stream));
    int y = (int)(SIDE * gh_random(&stream));
    double front = RING_TEXELS * gh_mix(0.6, 1, gh_random(&stream)) * (0.1 + 0.9 * age);
    float profile[PROFILE];
    for (int i = 0; i < PROFILE; i++) {
        double behind = front - (double)i / STEPS,
               envelope = gh_smoothstep(-2, 0, behind) * gh_smoothstep(8, 0, behind);
        profile[i] = envelope > 0 ? (float)(0.55 * (1 - age) * envelope * gh_sin(90 * behind)) : 0;
    }
    for (int reach = (int)front + 2, j = -reach; j <= reach; j++) {
        for (int i = -reach; i <= reach; i++) {
            float radius = sqrtf((float)(i * i + j * j) + 0.01f);
            float slope = profile[gh_min_int((int)(radius * STEPS), PROFILE - 1)] / radius;
            *texel_at(slopes, x + i, y + j) += slope * (float)i;
            *texel_at(slopes + TEXELS, x + i, y + j) += slope * (float)j;
        }
    }
}

/* A wandering trail with beads that run down it. The higher its values, the less flow it takes to show. */
static void add_trail(float *tile, uint32_t number, double seconds)
{
    uint32_t stream = gh_hash3(number, 0, 4);
    double home = (number + gh_random(&stream)) * SIDE / TRAILS;
    double rank = gh_mix(0.45, 1, gh_random(&stream));
    double run = gh_fraction(seconds * RIVULET_SPEED * gh_mix(0.6, 1.4, gh_random(&stream)) / SIDE) * SIDE;
    for (int y = 0; y < SIDE; y++) {
        double x = home + 5 * gh_noise(y / 32.0, 0, number, SIDE / 32) + 1.5 * gh_noise(y / 8.0, 1, number, SIDE / 8);
        double swell = gh_mix(0.55, 1.1, gh_noise((y + run) / 16, 2, number, SIDE / 16));
        for (int i = (int)x - 2; i <= (int)x + 3; i++) {
            float *texel = texel_at(tile, i, y);
            *texel = (float)gh_max(*texel, gh_min(rank * swell, 1) * (1 - (i - x) * (i - x) / 5));
        }
    }
}

static void add_rain(const gh_composer *composer, float *detail)
{
    double seconds = composer->state.moment.seconds, rain = gh_wet_fall(&composer->state.weather);
    for (uint32_t i = 0; i < RINGS * gh_max(rain, 0.2 * composer->accumulation->levels.flow) - 0.5; i++)
        add_ring(detail, i, seconds);
    for (uint32_t i = 0; i < TRAILS && composer->frame->weathering->numbers.flow > 0; i++)
        add_trail(detail + (size_t)2 * TEXELS, i, seconds);
}

/* Packs a plane of values about `middle` into one channel. The map's last row and column repeat its first. */
static void pack(gh_map *map, int channel, const float *plane, float middle)
{
    for (size_t y = 0; y <= SIDE; y++) {
        uint64_t *row = map->texels + y * (SIDE + 1);
        for (size_t x = 0; x < SIDE; x++)
            row[x] |= gh_map_channel(channel, middle + plane[y % SIDE * SIDE + x]);
        row[SIDE] = row[0];
    }
}

typedef struct {
    int channel, cells;
    float weight;
    uint32_t seed;
} octave;

/* Each list ends with an octave of no cells. */
static const octave pattern_octaves[] = {{0, 8, 0.1f, 1},
                                         {0, 16, 0.17f, 2},
                                         {0, 32, 0.11f, 3},
                                         {0, 64, 0.05f, 4},
                                         {0, 128, 0.025f, 5},
                                         {1, 16, 0.14f, 6},
                                         {1, 64, 0.2f, 7},
                                         {1, 128, 0.16f, 8},
                                         {2, 64, 0.15f, 9},
                                         {2, 256, 0.3f, 10},
                                         {3, 64, 0.2f, 11},
                                         {3, 256, 0.3f, 12},
                                         {0}};
static const octave grain_octaves[] = {{3, 32, 0.16f, 13}, {3, 64, 0.16f, 14}, {3, 128, 0.18f, 15}, {0}};

/* A map of noise. Channels that have no octave stay at 0. */
static const void *make_noise_map(const void *octaves, gh_arena *arena)
{
    gh_map *map = GH_NEW(arena, gh_map, 1);
    float *plane = GH_NEW(arena, float, TEXELS);
    if (!map || !plane || !gh_map_allocate(arena, map, SIDE + 1, SIDE + 1))
        return NULL;
    for (const octave *next = octaves; next->cells; next++) {
        gh_add_noise(plane, next->cells, next->seed, next->weight);
        if (next[1].cells && next[1].channel == next->channel)
            continue;
        pack(map, next->channel, plane, 0.5f);
        memset(plane, 0, TEXELS * sizeof *plane);
    }
    gh_arena_release(arena, plane);
    return map;
}

/* The grain never changes, and the rain is added to a copy of it. */
static void map_detail(gh_composer *composer, const gh_map *grain)
{
    gh_map *map = &composer->frame->weathering->maps[GH_MAP_DETAIL];
    gh_arena scratch = {0};
    float *planes = GH_NEW(&scratch, float, (size_t)3 * TEXELS);
    if (planes && gh_map_allocate(composer->arena, map, grain->width, grain->height)) {
        memcpy(map->texels, grain->texels, (size_t)grain->width * (size_t)grain->height * sizeof *map->texels);
        add_rain(composer, planes);
        for (int channel = 0; channel < 3; channel++)
            pack(map, channel, planes + (size_t)channel * TEXELS, channel < 2 ? 0.5f : 0);
    }
    gh_scratch_free(&scratch, composer->arena);
}

void gh_map_tiles(gh_composer *composer)
{
    gh_weathering_numbers *numbers = &composer->frame->weathering->numbers;
    vec3s eye = composer->frame->eye.position;
    double east = eye.x, north = eye.y;
    numbers->pattern_origin = gh_vec2(fmod(east * GH_PATTERN_COS + north * GH_PATTERN_SIN, SIDE),
                                      fmod(north * GH_PATTERN_COS - east * GH_PATTERN_SIN, SIDE));
    for (int axis = 0; axis < 3; axis++)
        numbers->detail_origin.raw[axis] = (float)fmod((double)eye.raw[axis] * GH_DETAIL_SCALE, SIDE);
    gh_scene_cache *cache = composer->scene->cache;
    const gh_map *pattern = gh_cached(&cache->entries, &cache->pattern, make_noise_map, pattern_octaves);
    const gh_map *grain = gh_cached(&cache->entries, &cache->grain, make_noise_map, grain_octaves);
    if (!pattern || !grain) {
        composer->arena->exhausted = true;
        return;
    }
    composer->frame->weathering->maps[GH_MAP_PATTERN] = *pattern;
    map_detail(composer, grain);
}
