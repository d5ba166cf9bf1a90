/* A layer of cloud with depth, marched through for the part of the sky that the eye and its mirrors can see. */
#include "ref/effects/weather/weather.h"

#include "base/cpu.h"
#include "ref/effects/weather/cloud_march.h"

GH_SIMD_TABLE(gh_cloud_kernel);

enum { WIDEST = GH_CLOUD_ROW, SEGMENTS = 24, RINGS = 12 };

/* Fair-weather heaps are flatter than an overcast, and show the steps of the march sooner. */
enum { STEPS = 24, FAIR_STEPS = 32 };
#define THICKNESS 0.55f
#define FAIR_THICKNESS 0.24f

#define BASE_METRES 900.0
#define SUNLIT_KM 2.5

typedef struct {
    const gh_composer *composer;
    gh_cloud_layer cloud;
    vec3s horizon;
    double heading, spread, highest; /* of the part of the sky, in degrees */
    int width, height;
    vec4s *texels;
} layer;

/* The layer's two tiles, which depend only on the seed. */
typedef struct {
    const float *shape, *detail;
} cloud_noise;

static const void *make_noise(const void *shot_seed, gh_arena *arena)
{
    uint32_t seed = 60 + 8 * (*(const uint32_t *)shot_seed % 256);
    gh_arena scratch = {0};
    cloud_noise *noise = GH_NEW(arena, cloud_noise, 1);
    float *shape = GH_NEW(&scratch, float, GH_TILE_TEXELS), *detail = GH_NEW(&scratch, float, GH_TILE_TEXELS);
    if (noise && shape && detail) {
        for (uint32_t octave = 0; octave < 4; octave++) {
            gh_add_noise(shape, 8 << octave, seed + octave, 0.36f / (1 + 0.8f * (float)(octave * octave)));
            gh_add_noise(detail, 32 << octave, seed + 4 + octave, 0.11f / (1 + 0.6f * (float)octave));
        }
        *noise = (cloud_noise){gh_pair_rows(arena, shape, GH_TILE_SIZE), gh_pair_rows(arena, detail, GH_TILE_SIZE)};
    }
    gh_scratch_free(&scratch, arena);
    return arena->exhausted ? NULL : noise;
}

/* The scene keeps the tiles of its own seed. NULL when out of memory. */
static const cloud_noise *noise_of(const gh_composer *composer, gh_arena *scratch)
{
    const gh_scene *scene = composer->scene;
    const uint32_t *seed = &composer->state.moment.seed;
    if (*seed != scene->world.defaults.seed)
        return make_noise(seed, scratch);
    return gh_cached(&scene->cache->entries, &scene->cache->cloud_noise, make_noise, seed);
}

static vec3s way_at(const layer *self, double u, double v)
{
    return gh_direction(self->heading + (2 * u - 1) * self->spread, (1 - v) * self->highest);
}

static void march_row(void *context, size_t row, int worker)
{
    (void)worker;
    const layer *self = context;
    vec3s first = way_at(self, 0.5 / self->width, ((double)row + 0.5) / self->height);
    double east = first.x, north = first.y, sine = gh_sin(2 * self->spread / self->width),
           cosine = gh_cos(2 * self->spread / self->width);
    gh_cloud_rays rays = {.up = first.z};
    for (int x = 0; x < self->width; x++) {
        rays.east[x] = (float)east;
        rays.north[x] = (float)north;
        double turned = east * cosine + north * sine;
        north = north * cosine - east * sine;
        east = turned;
    }
    gh_cloud_kernel_builds[self->composer->simd]->march(&self->cloud, &rays, self->width);
    bool flashes = gh_lightning_shines(&self->composer->state);
    /* Far cloud sinks into the haze. */
    double shown = gh_smoothstep(-0.03, 0.3, first.z), opacity = gh_smoothstep(0, 0.12, first.z);
    for (int x = 0; x < self->width; x++) {
        vec3s light = {{rays.light[0][x], rays.light[1][x], rays.light[2][x]}};
        vec3s color = rays.clear[x] < 0.999f ? gh_scaled(light, 1 / (1 - rays.clear[x]))
                                             : glms_vec3_add(self->cloud.top, self->cloud.sun);
        if (flashes) {
            /* The flash is inside the cloud, and gets out where the sky's own light does. */
            double thinness = gh_ramp(gh_luma(self->cloud.underside), gh_luma(self->cloud.top), gh_luma(color));
            vec3s flash = gh_flash_in_clouds(self->composer, gh_vec3(rays.east[x], rays.north[x], rays.up));
            color = gh_along(color, flash, gh_mix(0.12, 1, thinness));
        }
        self->texels[row * (size_t)self->width + (size_t)x] =
            glms_vec4(gh_between(self->horizon, color, shown), (1 - rays.clear[x]) * (float)opacity);
    }
}

/* A mirror shows as far above the horizon as the eye looks below it. */
static void find_part(const gh_frame *frame, layer *self)
{
    self->heading = gh_heading_of(frame->eye.forward.x, frame->eye.forward.y);
    for (int k = 0; k < 9; k++) {
        vec3s ray = gh_view_ray(frame, k % 3 - 1, k < 3 ? -1 : k > 5);
        double aside = fabs(gh_heading_of(ray.x, ray.y) - self->heading);
        self->spread = gh_clamp(gh_min(aside, 360 - aside) + 6, self->spread, 180);
        self->highest = gh_clamp(gh_heading_of(fabsf(ray.z), sqrt((double)ray.x * ray.x + (double)ray.y * ray.y)) + 6,
                                 self->highest, 90);
    }
    if (self->spread > 90) {
        self->spread = 180;
        self->highest = 90;
    }
    double per_degree = gh_min(frame->eye.focal_length * GH_PI / 180 / 2.5, WIDEST / (2 * self->spread));
    self->width = gh_max_int((int)(2 * self->spread * per_degree), 8);
    self->height = gh_max_int(gh_min_int((int)(1.15 * self->highest * per_degree), WIDEST), 8);
}

static void choose_light(const gh_composer *composer, layer *self)
{
    const gh_state *state = &composer->state;
    const gh_lighting *lighting = &state->lighting;
    bool linear = composer->frame->linear;
    double cloud = state->weather.cloud, gloom = state->weather.gloom;
    self->cloud.to_sun = gh_direction(lighting->sun_heading, gh_max(lighting->sun_pitch, 6));
    self->cloud.sun =
        gh_scaled(lighting->sun_color, (linear ? 0.42 : 0.5) * lighting->sun_brightness * (1 - 0.7 * state->darkness));
    self->cloud.steps = STEPS;
    self->cloud.thickness = THICKNESS;
    self->horizon = lighting->fog.color;
    vec3s ambient = gh_between(lighting->fog.color, gh_scaled(lighting->ambient_color, lighting->ambient_brightness),
                               0.4 * (1 - cloud) * (1 - state->darkness));
    double flash = state->moment.lightning == GH_LIGHTNING_DIRECTIONAL ? 0 : state->lightning.flash;
    self->cloud.top =
        gh_along(gh_scaled(ambient, gh_apparent_gain(1.02 + 0.75 * gloom, linear)), GH_FLASH_COLOR, 3 * flash);
    self->cloud.underside =
        gh_along(gh_scaled(ambient, gh_apparent_gain(0.8 - 0.75 * gloom, linear)), GH_FLASH_COLOR, 0.4 * flash);
    self->cloud.bias = (float)(gh_mix(-0.1, 0.34, cloud) - 0.14 * state->weather.clearing);
}

/* Clouds stand high enough to see the sun after it has set on the ground. */
static void choose_daylight(const gh_composer *composer, layer *self)
{
    const gh_state *state = &composer->state;
    double cloud = state->weather.cloud;
    gh_distant_light light = gh_light_aloft(&state->daylight, SUNLIT_KM);
    self->cloud.to_sun = gh_direction(light.heading, gh_max(light.pitch, 6));
    self->cloud.sun = gh_scaled(light.color, (1 - 0.85 * cloud) * light.brightness / (1 + light.brightness / 1.3));
    vec3s around = gh_along(state->daylight.skylight, state->daylight.glow, 0.25);
    vec3s within = gh_along(around, self->cloud.sun, 0.12 + 0.15 * gh_max(gh_sin(light.pitch), 0));
    self->cloud.steps = FAIR_STEPS;
    self->cloud.thickness = (float)gh_mix(FAIR_THICKNESS, THICKNESS, cloud);
    self->cloud.top = gh_between(within, self->cloud.top, cloud);
    self->cloud.underside = gh_between(gh_scaled(within, 0.6), self->cloud.underside, cloud);
    self->cloud.bias = (float)gh_mix(-0.45, 0.34, gh_mix(gh_fair_cloud_cover(composer), 1, cloud));
}

static void add_dome(gh_composer *composer, const layer *self)
{
    float brightest = 1e-4f;
    for (int i = 0; i < self->width * self->height; i++)
        brightest = (float)gh_max(glms_vec3_max(glms_vec3(self->texels[i])), brightest);
    for (int i = 0; i < self->width * self->height; i++)
        self->texels[i] = glms_vec4(gh_scaled(glms_vec3(self->texels[i]), 1 / brightest), self->texels[i].a);
    gh_surface surface = gh_unlit_surface(GH_BLEND_ALPHA);
    surface.texture = gh_texture_of(composer, self->texels, self->width, self->height, GH_WRAP_CLAMP);
    surface.color = glms_vec3_broadcast(brightest);
    surface.opacity = (float)gh_smoothstep(40, 160, gh_visibility(composer));
    gh_mesh dome = {0};
    for (uint32_t ring = 0, at = 0; ring <= RINGS; ring++) {
        for (uint32_t i = 0; i <= SEGMENTS; i++, at++) {
            vec2s uv = gh_vec2((double)i / SEGMENTS, (double)ring / RINGS);
            gh_mesh_add_vertex(composer->arena, &dome, gh_scaled(way_at(self, uv.x, uv.y), GH_DOME_RADIUS), uv,
                               glms_vec4_one());
            if (ring && i) {
                GH_PUSH(composer->arena, dome.faces, (gh_face){{at, at - 1, at - SEGMENTS - 2}});
                GH_PUSH(composer->arena, dome.faces, (gh_face){{at, at - SEGMENTS - 2, at - SEGMENTS - 1}});
            }
        }
    }
    gh_add_mesh(composer, GH_PASS_SKY, GH_LAYER_SKY, dome, &surface, "cloud layer");
}

void gh_build_cloud_layer(gh_composer *composer)
{
    if (!gh_shows(composer, GH_LAYER_SKY) || gh_visibility(composer) <= 40)
        return;
    gh_arena scratch = {0};
    const cloud_noise *noise = noise_of(composer, &scratch);
    layer self = {.composer = composer};
    find_part(composer->frame, &self);
    choose_light(composer, &self);
    if (gh_has_physical_sky(&composer->state))
        choose_daylight(composer, &self);
    self.texels = GH_NEW(&scratch, vec4s, (size_t)self.width * (size_t)self.height);
    composer->arena->exhausted |= !noise || !self.texels;
    if (noise && self.texels) {
        self.cloud.shape = noise->shape;
        self.cloud.detail = noise->detail;
        /* Both tiles come round again within this many base heights. */
        const double period = 5 * GH_TILE_SIZE / 2.0;
        vec3s wind = composer->state.weather.wind, eye = composer->frame->eye.position;
        double seconds = composer->state.moment.seconds;
        self.cloud.blown = gh_vec2(fmod((eye.x - (2 * wind.x + 3) * seconds) / BASE_METRES, period),
                                   fmod((eye.y - 2 * wind.y * seconds) / BASE_METRES, period));
        gh_pool_run(composer->pool, march_row, &self, (size_t)self.height);
        add_dome(composer, &self);
    }
    gh_arena_free(&scratch);
}
