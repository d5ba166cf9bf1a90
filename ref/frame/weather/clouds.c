/* A layer of cloud with depth, marched through for the part of the sky that the eye and its mirrors can see. */
#include "ref/frame/weather/weather.h"

enum { WIDEST = 400, STEPS = 24, STEPS_TO_A_LIGHT = 3, SEGMENTS = 24, RINGS = 12 };

/* Distances are in the height of the layer's base. */
#define THICKNESS 0.55f
#define BASE_METRES 900.0
#define SHAPE_TEXELS 22.0f
#define DETAIL_TEXELS 46.0f
#define EXTINCTION 42.0f
#define CURVE 0.1f /* the layer is a shallow bowl, which meets the horizon at 1 / this */

typedef struct {
    float *shape, *detail;
    vec2s blown;
    float bias; /* more of the sky is cloud as this grows */
    vec3s to_sun, sun, top, underside, horizon;
    double heading, spread, highest; /* of the part of the sky, in degrees */
    int width, height;
    vec4s *texels;
} layer;

/* `at.z` runs from 0 at the base to THICKNESS. Heaps have flat bottoms and taper upwards. */
static inline float density_at(const layer *self, vec3s at)
{
    float up = at.z / THICKNESS, x = at.x + self->blown.x, y = at.y + self->blown.y;
    float body = gh_tile_at(self->shape, SHAPE_TEXELS * (0.8f * x + 0.6f * y), SHAPE_TEXELS * (0.8f * y - 0.6f * x)) +
                 self->bias - 0.75f * up * up - 1.1f * (up < 0.3f ? (0.3f - up) * (0.3f - up) / 0.3f : 0);
    if (body < -0.2f || up > 1)
        return 0;
    body += gh_tile_at(self->detail, DETAIL_TEXELS * (x + 0.8f * at.z), DETAIL_TEXELS * (y - 0.5f * at.z));
    return body < 0 ? 0 : body > 0.3f ? 1 : body / 0.3f;
}

/* Close to exp(-x), and as smooth. */
static float fading(float x)
{
    return 1 / (1 + x * (1 + x * (0.5f + x / 6)));
}

static vec3s light_at(const layer *self, vec3s at, float density, float lining)
{
    float to_sun = 0.07f * density_at(self, gh_along(at, self->to_sun, 0.05)) +
                   0.2f * density_at(self, gh_along(at, self->to_sun, 0.2));
    float above = 0.4f * density + density_at(self, gh_vec3(at.x, at.y, at.z + 0.16)) +
                  density_at(self, gh_vec3(at.x, at.y, at.z + 0.33));
    return gh_along(gh_between(self->underside, self->top, fading(above)), self->sun, lining * fading(14 * to_sun));
}

static vec4s march(const layer *self, vec3s way)
{
    float stretch = 1 / (way.z + CURVE * (1 - way.z)), step = THICKNESS / STEPS, clear = 1;
    float towards_sun = (float)gh_max(glms_vec3_dot(way, self->to_sun), 0);
    float lining = 0.75f + 1.2f * towards_sun * towards_sun * towards_sun * towards_sun;
    vec3s light = glms_vec3_zero(), own = light;
    for (int n = 0, lit_at = -STEPS; n < STEPS && clear > 0.02f; n++) {
        float z = ((float)n + 0.5f) * step;
        vec3s at = gh_vec3(way.x * stretch * (1 + z), way.y * stretch * (1 + z), z);
        float density = density_at(self, at);
        if (density <= 0)
            continue;
        if (n >= lit_at + STEPS_TO_A_LIGHT) {
            own = light_at(self, at, density, lining);
            lit_at = n;
        }
        float stopped = clear * (1 - fading(EXTINCTION * density * step * (float)gh_min(stretch, 2.5)));
        light = gh_along(light, own, stopped);
        clear -= stopped;
    }
    /* Far cloud sinks into the haze. */
    vec3s color = clear < 0.999f ? gh_scaled(light, 1 / (1 - clear)) : glms_vec3_add(self->top, self->sun);
    return glms_vec4(gh_between(self->horizon, color, gh_smoothstep(-0.03, 0.3, way.z)),
                     (1 - clear) * (float)gh_smoothstep(0, 0.12, way.z));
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
    for (int x = 0; x < self->width; x++) {
        self->texels[row * (size_t)self->width + (size_t)x] = march(self, gh_vec3(east, north, first.z));
        double turned = east * cosine + north * sine;
        north = north * cosine - east * sine;
        east = turned;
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

static void choose_light(const gh_builder *builder, layer *self)
{
    const gh_state *state = &builder->state;
    const gh_lighting *lighting = &state->lighting;
    bool linear = builder->frame->linear;
    double cloud = state->weather.cloud, gloom = state->weather.gloom;
    self->to_sun = gh_direction(lighting->sun_heading, gh_max(lighting->sun_pitch, 6));
    self->sun =
        gh_scaled(lighting->sun_color, (linear ? 0.42 : 0.5) * lighting->sun_brightness * (1 - 0.7 * state->darkness));
    self->horizon = lighting->fog.color;
    vec3s ambient = gh_between(lighting->fog.color, gh_scaled(lighting->ambient_color, lighting->ambient_brightness),
                               0.4 * (1 - cloud) * (1 - state->darkness));
    self->top = gh_along(gh_scaled(ambient, gh_apparent_gain(1.02 + 0.75 * gloom, linear)), gh_vec3(1.5, 1.5, 1.8),
                         3 * state->lightning.flash);
    self->underside = gh_along(gh_scaled(ambient, gh_apparent_gain(0.8 - 0.75 * gloom, linear)), gh_vec3(1.5, 1.5, 1.8),
                               0.4 * state->lightning.flash);
    self->bias = (float)(gh_mix(-0.1, 0.34, cloud) - 0.14 * state->weather.clearing);
}

static void add_dome(gh_builder *builder, const layer *self)
{
    float brightest = 1e-4f;
    for (int i = 0; i < self->width * self->height; i++)
        brightest = (float)gh_max(glms_vec3_max(glms_vec3(self->texels[i])), brightest);
    for (int i = 0; i < self->width * self->height; i++)
        self->texels[i] = glms_vec4(gh_scaled(glms_vec3(self->texels[i]), 1 / brightest), self->texels[i].a);
    gh_surface surface = gh_sprite_surface(builder, GH_SPRITE_CLOUD, GH_BLEND_ALPHA);
    surface.texture = gh_texture_of(builder, self->texels, self->width, self->height, GH_WRAP_CLAMP);
    surface.color = glms_vec3_broadcast(brightest);
    surface.opacity = (float)gh_smoothstep(40, 160, gh_fog_reach(&builder->state.lighting.fog));
    gh_mesh dome = {0};
    for (uint32_t ring = 0, at = 0; ring <= RINGS; ring++) {
        for (uint32_t i = 0; i <= SEGMENTS; i++, at++) {
            vec2s uv = gh_vec2((double)i / SEGMENTS, (double)ring / RINGS);
            gh_mesh_add_vertex(builder->arena, &dome, gh_scaled(way_at(self, uv.x, uv.y), 1000), uv, glms_vec4_one());
            if (ring && i) {
                GH_PUSH(builder->arena, dome.faces, (gh_face){{at, at - 1, at - SEGMENTS - 2}});
                GH_PUSH(builder->arena, dome.faces, (gh_face){{at, at - SEGMENTS - 2, at - SEGMENTS - 1}});
            }
        }
    }
    gh_add_mesh(builder, GH_PASS_SKY, GH_LAYER_SKY, dome, &surface, "cloud layer");
}

void gh_build_cloud_layer(gh_builder *builder)
{
    if (!gh_shows(builder, GH_LAYER_SKY) || gh_fog_reach(&builder->state.lighting.fog) <= 40)
        return;
    gh_arena scratch = {0};
    layer self = {.shape = GH_NEW(&scratch, float, (size_t)GH_TILE_SIZE *GH_TILE_SIZE)};
    self.detail = GH_NEW(&scratch, float, (size_t)GH_TILE_SIZE *GH_TILE_SIZE);
    find_part(builder->frame, &self);
    choose_light(builder, &self);
    self.texels = GH_NEW(&scratch, vec4s, (size_t)self.width * (size_t)self.height);
    if (!(builder->arena->exhausted |= scratch.exhausted)) {
        uint32_t seed = 60 + 8 * (builder->state.moment.seed % 256);
        for (uint32_t octave = 0; octave < 4; octave++) {
            gh_add_noise(self.shape, 8 << octave, seed + octave, 0.36f / (1 + 0.8f * (float)(octave * octave)));
            gh_add_noise(self.detail, 32 << octave, seed + 4 + octave, 0.11f / (1 + 0.6f * (float)octave));
        }
        /* Both tiles come round again within this many base heights. */
        const double period = 5 * GH_TILE_SIZE / 2.0;
        vec3s wind = builder->state.weather.wind, eye = builder->frame->eye.position;
        double seconds = builder->state.moment.seconds;
        self.blown = gh_vec2(fmod((eye.x - (2 * wind.x + 3) * seconds) / BASE_METRES, period),
                             fmod((eye.y - 2 * wind.y * seconds) / BASE_METRES, period));
        gh_pool_run(builder->pool, march_row, &self, (size_t)self.height);
        add_dome(builder, &self);
    }
    gh_arena_free(&scratch);
}
