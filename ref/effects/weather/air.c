/* Fog as a volume that fills the view: how thick it is along each ray, and the lamplight that it scatters. */
#include "ref/effects/weather/weather.h"

enum { WIDEST = 256, SAMPLES = 40, SHADOW_SIDE = 96, MOST_SHADOWED = 10, MOST_LIGHTS = 48 };

#define NEARNESS 0.2 /* slices are evenly spaced out to 1 / this, and widen beyond */
#define FARTHEST 400.0
#define HOUSING 0.5f     /* what is this near to a light is its own lamp */
#define WISP_TEXELS 1.1f /* to a metre */

typedef struct {
    const gh_composer *composer;
    const gh_air_light *lights;
    size_t light_count;
    float *shadows; /* for each of the first lights, how far it reaches in every direction */
    const float *wisps;
    float distances[GH_AIR_SLICES], density, patchiness;
    vec2s blown;
    gh_map *map;
    int rows;
    vec4s *beyond; /* what the sky gets */
} volume;

/* The sphere of directions is an octahedron, unfolded into a square from its lower tip. */
static vec2s folded(float x, float y, bool upper)
{
    return upper ? gh_vec2((1 - fabsf(y)) * (x < 0 ? -1.0f : 1), (1 - fabsf(x)) * (y < 0 ? -1.0f : 1)) : gh_vec2(x, y);
}

static void cast_shadow_row(void *context, size_t job, int worker)
{
    (void)worker;
    const volume *self = context;
    const gh_air_light *light = &self->lights[job / SHADOW_SIDE];
    for (size_t i = 0; i < SHADOW_SIDE; i++) {
        float x = 2 * (float)i / (SHADOW_SIDE - 1) - 1, y = 2 * (float)(job % SHADOW_SIDE) / (SHADOW_SIDE - 1) - 1;
        float z = fabsf(x) + fabsf(y) - 1, reach = light->range;
        vec2s level = folded(x, y, z > 0);
        vec3s way = gh_unit_or_zero(gh_vec3(level.x, level.y, z));
        if (gh_air_light_gain(light, way) > 0)
            gh_bvh_cast(self->composer->bvh, gh_along(light->position, way, HOUSING), way, &reach);
        self->shadows[job * SHADOW_SIDE + i] = reach + HOUSING;
    }
}

static float unshadowed(const float *shadow, vec3s offset, float distance)
{
    float scale = 1 / (fabsf(offset.x) + fabsf(offset.y) + fabsf(offset.z) + 1e-9f), half = (SHADOW_SIDE - 1.001f) / 2;
    vec2s at = folded(offset.x * scale, offset.y * scale, offset.z > 0);
    float x = (at.x + 1) * half, y = (at.y + 1) * half, across = x - (float)(int)x, down = y - (float)(int)y;
    const float *near = shadow + (size_t)((int)y * SHADOW_SIDE + (int)x), *far = near + SHADOW_SIDE;
    return (1 - down) * ((near[0] > distance ? 1 - across : 0) + (near[1] > distance ? across : 0)) +
           down * ((far[0] > distance ? 1 - across : 0) + (far[1] > distance ? across : 0));
}

/* One ray through the volume. Each slice has what lies between the one before and itself. */
typedef struct {
    vec3s way;
    float thickness[GH_AIR_SLICES], clearness[GH_AIR_SLICES];
    vec3s light[GH_AIR_SLICES];
} column;

/* Its samples crowd together where the ray passes the light. */
static void scatter(const volume *self, size_t index, column *ray)
{
    const gh_air_light *light = &self->lights[index];
    vec3s from_light = glms_vec3_sub(self->composer->frame->eye.position, light->position);
    float nearest = -glms_vec3_dot(from_light, ray->way),
          miss_squared = glms_vec3_norm2(from_light) - nearest * nearest;
    float half_chord = sqrtf((float)gh_max(light->range * light->range - miss_squared, 0));
    float enters = (float)gh_max(-half_chord, -nearest),
          leaves = (float)gh_min(half_chord, self->distances[GH_AIR_SLICES - 1] - nearest);
    if (!(enters < leaves))
        return;
    float scale = sqrtf((float)gh_max(miss_squared, 0)) + 0.08f * light->range;
    float first = enters / (fabsf(enters) + scale), step = (leaves / (fabsf(leaves) + scale) - first) / SAMPLES;
    for (int n = 0, slice = 1; n < SAMPLES; n++) {
        float u = first + ((float)n + 0.5f) * step, stretch = 1 / (1 - fabsf(u)), past = scale * u * stretch;
        vec3s offset = gh_along(from_light, ray->way, nearest + past);
        float gain = gh_air_light_gain(light, offset);
        if (gain <= 0)
            continue;
        float distance = sqrtf(past * past + (float)gh_max(miss_squared, 1e-6)),
              onward = (float)gh_max(-past / distance, 0);
        if (index < MOST_SHADOWED)
            gain *= unshadowed(self->shadows + index * SHADOW_SIDE * SHADOW_SIDE, offset, distance);
        while (slice < GH_AIR_SLICES - 1 && self->distances[slice] < nearest + past)
            slice++;
        float within =
            (nearest + past - self->distances[slice - 1]) / (self->distances[slice] - self->distances[slice - 1]);
        float clear = ray->clearness[slice - 1] + (ray->clearness[slice] - ray->clearness[slice - 1]) * within;
        /* Droplets scatter mostly onwards. */
        gain *=
            (0.7f + 1.3f * onward * onward * onward) * ray->thickness[slice] * clear * scale * stretch * stretch * step;
        ray->light[slice] = gh_along(ray->light[slice], light->color, gain);
    }
}

static void fill_row(void *context, size_t row, int worker)
{
    (void)worker;
    const volume *self = context;
    int width = self->map->width;
    float strength = self->density * (float)self->composer->scene->history.shafts;
    for (int x = 0; x < width; x++) {
        column ray = {.way = gh_unit_or_zero(gh_view_ray(self->composer->frame, 2.0 * x / (width - 1) - 1,
                                                         1 - 2.0 * (double)row / (self->rows - 1))),
                      .clearness = {1}};
        float mean[GH_AIR_SLICES], sum = 0;
        for (int slice = 1; slice < GH_AIR_SLICES; slice++) {
            float length = self->distances[slice] - self->distances[slice - 1];
            vec3s at = gh_scaled(ray.way, (self->distances[slice] - length / 2) * WISP_TEXELS);
            float wisp =
                gh_tile_at(self->wisps, self->blown.x + at.x + 2.3f * at.z, self->blown.y + at.y - 1.7f * at.z);
            ray.thickness[slice] = (float)gh_clamp(1 + self->patchiness * wisp, 0, GH_AIR_THICKEST);
            sum += ray.thickness[slice] * length;
            mean[slice] = sum / self->distances[slice];
            float depth = self->density * ray.thickness[slice] * length;
            ray.clearness[slice] = ray.clearness[slice - 1] / (1 + depth * (1 + depth * (0.5f + depth / 6)));
        }
        mean[0] = mean[1];
        for (size_t i = 0; i < self->light_count && strength > 0; i++)
            scatter(self, i, &ray);
        vec3s light = glms_vec3_zero();
        for (int slice = 0; slice < GH_AIR_SLICES; slice++) {
            light = gh_along(light, ray.light[slice], strength);
            self->map->texels[((size_t)slice * (size_t)self->rows + row) * (size_t)width + (size_t)x] =
                gh_map_light(light.raw) | gh_map_channel(3, mean[slice] / GH_AIR_THICKEST);
        }
        self->beyond[row * (size_t)width + (size_t)x] = glms_vec4(light, 1);
    }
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
    gh_surface surface = gh_sprite_surface(composer, GH_SPRITE_HALO, GH_BLEND_ADD);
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
    double octaves = gh_log(1 + NEARNESS * gh_clamp(4 / self->density, 1, FARTHEST)) / gh_log(2);
    for (int slice = 0; slice < GH_AIR_SLICES; slice++)
        self->distances[slice] = (float)((gh_pow(2, octaves * slice / (GH_AIR_SLICES - 1)) - 1) / NEARNESS);
    numbers->air_nearness = (float)NEARNESS;
    numbers->air_slicing = (float)((GH_AIR_SLICES - 1) / octaves);
    numbers->air_rows = (float)self->rows;
    numbers->air_origin = gh_vec2((width - 1) / 2.0, (self->rows - 1) / 2.0);
    numbers->air_scale = gh_vec2(frame->eye.focal_length * (width - 1) / frame->target.width,
                                 -frame->eye.focal_length * (self->rows - 1) / frame->target.height);
    vec3s eye = frame->eye.position, wind = composer->state.weather.wind;
    double seconds = composer->state.moment.seconds;
    self->blown = gh_vec2(fmod((eye.x + 2.3 * eye.z - (wind.x + 0.3) * seconds) * WISP_TEXELS, GH_TILE_SIZE),
                          fmod((eye.y - 1.7 * eye.z - wind.y * seconds) * WISP_TEXELS, GH_TILE_SIZE));
}

void gh_build_air(gh_composer *composer)
{
    gh_fog *fog = &composer->frame->lighting.fog;
    double reach = gh_fog_reach(fog);
    gh_weathering *weathering = gh_has_effect(composer, GH_EFFECT_VOLUMETRIC_FOG) && reach > 1e-3 && reach < 1e9
                                    ? gh_weathering_of(composer)
                                    : NULL;
    if (!weathering)
        return;
    *fog = (gh_fog){GH_FOG_EXP, .density = 3 / reach, .color = fog->color};
    gh_arena scratch = {0};
    volume self = {composer, composer->air_lights.items,
                   composer->air_lights.count < MOST_LIGHTS ? composer->air_lights.count : MOST_LIGHTS,
                   .density = (float)fog->density, .patchiness = (float)composer->scene->history.patchiness};
    size_t shadowed = self.light_count < MOST_SHADOWED ? self.light_count : MOST_SHADOWED;
    place_volume(composer, weathering, &self);
    float *wisps = GH_NEW(&scratch, float, (size_t)GH_TILE_SIZE *GH_TILE_SIZE);
    self.wisps = wisps;
    self.shadows = GH_NEW(&scratch, float, shadowed *SHADOW_SIDE *SHADOW_SIDE);
    self.beyond = GH_NEW(&scratch, vec4s, (size_t)self.map->width * (size_t)self.rows);
    if (!(composer->arena->exhausted |= scratch.exhausted)) {
        for (uint32_t octave = 0; octave < 3; octave++)
            gh_add_noise(wisps, 16 << octave, 50 + octave, 1.3f - 0.3f * (float)octave);
        gh_pool_run(composer->pool, cast_shadow_row, &self, shadowed * SHADOW_SIDE);
        gh_pool_run(composer->pool, fill_row, &self, (size_t)self.rows);
        light_sky(composer, &self);
    }
    gh_arena_free(&scratch);
}
