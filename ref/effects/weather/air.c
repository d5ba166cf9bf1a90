/* Fog as a volume that fills the view: how thick it is along each ray, and the lamplight that it scatters. */
#include "ref/effects/weather/weather.h"

#include "base/cpu.h"
#include "ref/effects/weather/air_march.h"

GH_SIMD_TABLE(gh_air_kernel);

enum { WIDEST = 256, MOST_LIGHTS = 48 };

#define NEARNESS 0.2 /* slices are evenly spaced out to 1 / this, and widen beyond */
#define FARTHEST 400.0

typedef struct {
    const gh_composer *composer;
    gh_air_volume air;
    gh_arena arenas[GH_MOST_SHADOWED_IN_AIR]; /* for the reaches of lights that move */
    gh_map *map;
    int rows;
    vec4s *beyond; /* what the sky gets */
} volume;

typedef struct {
    const gh_bvh *bvh;
    const gh_air_light *light;
} reach_request;

/* The direction of a texel of a map of reaches. */
static vec3s unfolded(int i, int j)
{
    float x = 2 * (float)i / (GH_REACH_SIDE - 1) - 1, y = 2 * (float)j / (GH_REACH_SIDE - 1) - 1;
    float z = fabsf(x) + fabsf(y) - 1;
    if (z <= 0)
        return gh_unit_or_zero(gh_vec3(x, y, z));
    return gh_unit_or_zero(gh_vec3(copysignf(1 - fabsf(y), x), copysignf(1 - fabsf(x), y), z));
}

static const void *make_reaches(const void *context, gh_arena *arena)
{
    const reach_request *self = context;
    const gh_air_light *light = self->light;
    float reaches[GH_REACH_SIDE * GH_REACH_SIDE];
    /* The filter reads a little past the cone. */
    float widest = light->spill > GH_FAINTEST_SHAFT ? -2 : light->cos_outer - 0.03f;
    for (int at = 0; at < GH_REACH_SIDE * GH_REACH_SIDE; at++) {
        vec3s way = unfolded(at % GH_REACH_SIDE, at / GH_REACH_SIDE);
        float reach = light->range;
        if (glms_vec3_dot(way, light->direction) > widest)
            gh_bvh_cast(self->bvh, gh_along(light->position, way, GH_BULB_HOUSING), way, &reach);
        reaches[at] = reach + GH_BULB_HOUSING;
    }
    return gh_pair_rows(arena, reaches, GH_REACH_SIDE);
}

static void find_reaches(void *context, size_t index, int worker)
{
    (void)worker;
    volume *self = context;
    reach_request request = {.bvh = self->composer->bvh, .light = &self->air.lights[index]};
    if (request.light->slot)
        self->air.reaches[index] =
            gh_cached(&self->composer->scene->cache->entries, request.light->slot, make_reaches, &request);
    else
        self->air.reaches[index] = make_reaches(&request, &self->arenas[index]);
}

static const void *make_wisps(const void *context, gh_arena *arena)
{
    (void)context;
    float *tile = GH_NEW(arena, float, GH_TILE_TEXELS);
    if (!tile)
        return NULL;
    for (uint32_t octave = 0; octave < 3; octave++)
        gh_add_noise(tile, 16 << octave, 50 + octave, 1.3f - 0.3f * (float)octave);
    const float *pairs = gh_pair_rows(arena, tile, GH_TILE_SIZE);
    gh_arena_release(arena, tile);
    return pairs;
}

static void fill_row(void *context, size_t row, int worker)
{
    (void)worker;
    const volume *self = context;
    const gh_frame *frame = self->composer->frame;
    size_t width = (size_t)self->map->width;
    gh_air_rays rays = {
        .first = gh_view_ray(frame, -1, 1 - 2.0 * (double)row / (self->rows - 1)),
        .step = gh_scaled(frame->eye.right, frame->target.width / frame->eye.focal_length / (double)(width - 1)),
        .count = self->map->width,
        .texels = self->map->texels + row * width,
        .slice_texels = (size_t)self->rows * width,
        .beyond = self->beyond + row * width};
    gh_air_kernel_builds[self->composer->simd]->march(&self->air, &rays);
}

/* The sky has no depth to look the volume up by, so all of its light is laid over it as a picture. */
static void light_sky(gh_composer *composer, const volume *self)
{
    const gh_frame *frame = composer->frame;
    int width = self->map->width;
    float brightest = 0;
    for (int i = 0; i < width * self->rows; i++)
        brightest = (float)gh_clamp(glms_vec3_max(glms_vec3(self->beyond[i])), brightest, 2);
    if (brightest <= 0 || frame->sky_fogged)
        return;
    for (int i = 0; i < width * self->rows; i++)
        self->beyond[i] = glms_vec4(gh_scaled(glms_vec3(self->beyond[i]), 1 / brightest), 1);
    gh_surface surface = gh_unlit_surface(GH_BLEND_ADD);
    surface.texture = gh_texture_of(composer, self->beyond, width, self->rows, GH_WRAP_CLAMP);
    surface.color = glms_vec3_broadcast(brightest);
    /* The outer texels' centres are on the picture's edges. */
    vec3s corner = gh_view_ray(frame, width / (width - 1.0), self->rows / (self->rows - 1.0));
    gh_mesh sheet = {0};
    gh_mesh_add_quad(composer->arena, &sheet, gh_scaled(frame->eye.forward, 100),
                     gh_scaled(frame->eye.right, 100 * glms_vec3_dot(corner, frame->eye.right)),
                     gh_scaled(frame->eye.up, 100 * glms_vec3_dot(corner, frame->eye.up)), glms_vec4_one());
    gh_add_mesh(composer, GH_PASS_SKY, GH_LAYER_SKY, sheet, &surface, "shafts");
}

static void place_volume(gh_composer *composer, gh_weathering *weathering, volume *self)
{
    gh_frame *frame = composer->frame;
    gh_weathering_numbers *numbers = &weathering->numbers;
    int longer = gh_max_int(frame->target.width, frame->target.height), texels = gh_min_int(longer / 4, WIDEST);
    int width = gh_max_int(frame->target.width * texels / longer, 2);
    self->rows = gh_max_int(frame->target.height * texels / longer, 2);
    self->map = &weathering->maps[GH_MAP_AIR];
    gh_map_allocate(composer->arena, self->map, width, self->rows * GH_AIR_SLICES);
    double octaves = gh_log(1 + NEARNESS * gh_clamp(4 / self->air.density, 1, FARTHEST)) / gh_log(2);
    for (int slice = 0; slice < GH_AIR_SLICES; slice++)
        self->air.distances[slice] = (float)((gh_pow(2, octaves * slice / (GH_AIR_SLICES - 1)) - 1) / NEARNESS);
    numbers->air_nearness = (float)NEARNESS;
    numbers->air_slicing = (float)((GH_AIR_SLICES - 1) / octaves);
    numbers->air_rows = (float)self->rows;
    numbers->air_origin = gh_vec2((width - 1) / 2.0, (self->rows - 1) / 2.0);
    numbers->air_scale = gh_vec2(frame->eye.focal_length * (width - 1) / frame->target.width,
                                 -frame->eye.focal_length * (self->rows - 1) / frame->target.height);
    vec3s eye = frame->eye.position, wind = composer->state.weather.wind;
    double seconds = composer->state.moment.seconds;
    self->air.blown = gh_vec2(fmod((eye.x + 2.3 * eye.z - (wind.x + 0.3) * seconds) * GH_WISP_TEXELS, GH_TILE_SIZE),
                              fmod((eye.y - 1.7 * eye.z - wind.y * seconds) * GH_WISP_TEXELS, GH_TILE_SIZE));
}

/* False when out of memory. */
static bool fill_volume(gh_composer *composer, volume *self, gh_arena *scratch)
{
    gh_scene_cache *cache = composer->scene->cache;
    self->air.wisps = gh_cached(&cache->entries, &cache->wisps, make_wisps, NULL);
    self->beyond = GH_NEW(scratch, vec4s, (size_t)self->map->width * (size_t)self->rows);
    if (!self->air.wisps || !self->beyond || !self->map->texels)
        return false;
    size_t shadowed = (size_t)gh_min((double)self->air.light_count, GH_MOST_SHADOWED_IN_AIR);
    gh_pool_run(composer->pool, find_reaches, self, shadowed);
    bool found = true;
    for (size_t i = 0; i < shadowed; i++) {
        gh_arena_adopt(scratch, &self->arenas[i]);
        found &= self->air.reaches[i] != NULL;
    }
    if (!found)
        return false;
    gh_pool_run(composer->pool, fill_row, self, (size_t)self->rows);
    light_sky(composer, self);
    return true;
}

void gh_build_air(gh_composer *composer)
{
    gh_fog *fog = &composer->frame->lighting.fog;
    double reach = gh_fog_reach(fog);
    if (!gh_has_effect(composer, GH_EFFECT_VOLUMETRIC_FOG) || !(reach > 1e-3 && reach < 1e9))
        return;
    gh_weathering *weathering = gh_weathering_of(composer);
    if (!weathering)
        return;
    *fog = (gh_fog){.mode = GH_FOG_EXP, .density = 3 / reach, .color = fog->color};
    const gh_history *history = &composer->scene->history;
    volume self = {.composer = composer,
                   .air = {.eye = composer->frame->eye.position,
                           .lights = composer->air_lights.items,
                           .light_count = (size_t)gh_min((double)composer->air_lights.count, MOST_LIGHTS),
                           .density = (float)fog->density,
                           .patchiness = (float)history->patchiness,
                           .strength = (float)fog->density * (float)history->shafts}};
    place_volume(composer, weathering, &self);
    gh_arena scratch = {0};
    composer->arena->exhausted |= !fill_volume(composer, &self, &scratch);
    gh_arena_free(&scratch);
}
