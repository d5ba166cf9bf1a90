/* Falling run-off, and the splashes of it and of the rain. Like particles, each is a closed form of the clock. */
#include "ref/effects/weather/weather.h"

#include "base/hash.h"

#define GRAVITY 9.81
#define WIND_DRAG 0.18     /* the share of the wind that a drip gains in a second */
#define DRIPS_A_METRE 18.0 /* a second, for each square metre of a downpour */
#define MOST_DRIPS 26.0    /* a second; more water than this is a stream */
#define SHUTTER 0.03
#define LONGEST_FALL 40.0

#define SPLASH_SECONDS 0.22
#define SPLASH_PATCH 0.3 /* metres; in a downpour each patch has one splash after another */
#define SPLASH_REACH 20.0

enum { STREAM_JOINTS = 10, SPLASH_DROPS = 5 };

typedef struct {
    gh_composer *composer;
    gh_mesh mesh;
    uint32_t drops_left;
} shower;

/* A drop that would be thinner than two pixels is drawn that wide, and as much fainter. */
static void add_drop(shower *self, vec3s centre, vec3s half_travel, double radius, double opacity)
{
    const gh_eye *eye = &self->composer->frame->eye;
    vec3s from_eye = glms_vec3_sub(centre, eye->position);
    double depth = glms_vec3_dot(from_eye, eye->forward), least = depth / eye->focal_length;
    if (!(depth > 0.3))
        return;
    half_travel = gh_along(half_travel, from_eye, -glms_vec3_dot(half_travel, eye->forward) / depth);
    double length = glms_vec3_norm(half_travel), half_width = gh_max(radius, least),
           half_length = gh_max(length + radius, least);
    vec3s along = length > 1e-6 ? gh_scaled(half_travel, 1 / length) : eye->up;
    gh_mesh_add_quad(
        self->composer->arena, &self->mesh, centre, gh_scaled(glms_vec3_cross(eye->forward, along), half_width),
        gh_scaled(along, half_length),
        glms_vec4(glms_vec3_one(), (float)(opacity * (radius / half_width) * ((length + radius) / half_length))));
}

/* A crown of droplets, `age` of the way through its life. Far off, one stands for them all. */
static void add_splash(shower *self, vec3s place, double age, double size, uint32_t stream)
{
    const gh_eye *eye = &self->composer->frame->eye;
    if (size * eye->focal_length < 3 * glms_vec3_distance(place, eye->position)) {
        add_drop(self, gh_along(place, gh_vec3(0, 0, 1), 0.4 * size), gh_scaled(eye->right, size * age), 0.15 * size,
                 0.5 * (1 - age));
        return;
    }
    for (int i = 0; i < SPLASH_DROPS; i++) {
        double x = gh_random_signed(&stream);
        double y = gh_random_signed(&stream);
        double lift = gh_mix(1.6, 3.4, gh_random(&stream));
        vec3s at = gh_along(place, gh_vec3(x * age, y * age, lift * age * (1 - 0.8 * age)), size);
        add_drop(self, at, gh_scaled(gh_vec3(x, y, lift * (1 - 1.6 * age)), 0.16 * size), 0.003, 0.6 * (1 - age * age));
    }
}

typedef struct {
    vec3s start, velocity, pull;
    double seconds;
} flight;

static flight flight_of(const gh_composer *composer, const gh_spout *spout)
{
    double seconds = sqrt(2 * gh_min(spout->lip.z - spout->floor, LONGEST_FALL) / GRAVITY);
    vec3s wind = composer->state.weather.wind, outward = gh_unit_or_zero(spout->outward);
    /* Water that the wind blows back at its own wall runs down that. */
    wind = gh_along(wind, outward, 0.7 * gh_max(-glms_vec3_dot(wind, outward), 0));
    return (flight){.start = gh_along(spout->lip, spout->outward, 0.5),
                    .velocity = gh_scaled(outward, 0.15),
                    .pull = gh_vec3(WIND_DRAG * wind.x, WIND_DRAG * wind.y, -GRAVITY),
                    .seconds = seconds};
}

static vec3s flown(const flight *path, double seconds)
{
    return gh_along(gh_along(path->start, path->velocity, seconds), path->pull, seconds * seconds / 2);
}

vec3s gh_spout_landing(const gh_composer *composer, const gh_spout *spout)
{
    flight path = flight_of(composer, spout);
    return flown(&path, path.seconds);
}

/* A ribbon that faces the eye, thins as it speeds up, and has swellings that travel down it. */
static void add_stream(shower *self, const flight *path, double strength, uint32_t seed)
{
    gh_composer *composer = self->composer;
    const gh_eye *eye = &composer->frame->eye;
    for (uint32_t joint = 0; joint <= STREAM_JOINTS; joint++) {
        double along = (double)joint / STREAM_JOINTS, age = path->seconds * along;
        double phase = 360 * (gh_hash_unit(seed) + 3.1 * (composer->state.moment.seconds - age));
        vec3s at = flown(path, age), from_eye = glms_vec3_sub(at, eye->position);
        vec3s side = gh_unit_or_zero(gh_vec3(from_eye.y, -from_eye.x, 0));
        double radius = 0.016 * sqrt(strength) * (1 - 0.5 * along) * (1 + 0.3 * gh_sin(2.3 * phase));
        double half_width = gh_max(radius, glms_vec3_norm(from_eye) / eye->focal_length);
        vec4s color = glms_vec4(glms_vec3_one(), (float)(0.75 * (1 - 0.6 * along) * radius / half_width));
        at = gh_along(at, side, 0.012 * along * gh_sin(phase));
        for (int edge = 0; edge < 2; edge++)
            gh_mesh_add_vertex(composer->arena, &self->mesh, gh_along(at, side, edge ? half_width : -half_width),
                               gh_vec2(edge, 0.5), color);
        uint32_t last = (uint32_t)self->mesh.positions.count - 1;
        for (uint32_t half = 0; half < 2 && joint; half++)
            GH_PUSH(composer->arena, self->mesh.faces, (gh_face){{last - 3 + half, last - 2 + half, last - 1 + half}});
    }
}

/* Drips have fixed slots in time, of which the flow fills a share; so one that is falling stays as the flow changes. */
static void add_spout(shower *self, const gh_spout *spout, double area)
{
    gh_composer *composer = self->composer;
    flight path = flight_of(composer, spout);
    if (!gh_is_in_view(composer->frame, flown(&path, 0.7 * path.seconds), (spout->lip.z - spout->floor) / 2 + 1))
        return;
    double rate = DRIPS_A_METRE * area * composer->accumulation->levels.flow, seconds = composer->state.moment.seconds;
    if (rate > MOST_DRIPS)
        add_stream(self, &path, gh_min(rate / MOST_DRIPS - 1, 6), spout->seed);
    int64_t first = (int64_t)floor((seconds - path.seconds - SPLASH_SECONDS) * MOST_DRIPS);
    for (int64_t slot = first; (double)slot <= seconds * MOST_DRIPS && self->drops_left; slot++) {
        uint32_t stream = gh_hash_with(spout->seed, (uint32_t)slot);
        if (gh_random(&stream) * MOST_DRIPS >= rate)
            continue;
        double age = seconds - ((double)slot + gh_random(&stream)) / MOST_DRIPS;
        flight own = path;
        own.velocity.x += (float)(0.06 * gh_random_signed(&stream));
        own.velocity.y += (float)(0.06 * gh_random_signed(&stream));
        self->drops_left--;
        if (age >= 0 && age < own.seconds)
            add_drop(self, flown(&own, age), gh_scaled(gh_along(own.velocity, own.pull, age), SHUTTER / 2), 0.008, 0.9);
        else if (age >= 0 && age < own.seconds + SPLASH_SECONDS)
            add_splash(self, flown(&own, own.seconds), (age - own.seconds) / SPLASH_SECONDS, 0.13, stream);
    }
}

static void finish(shower *self, const char *name)
{
    gh_surface surface = gh_sprite_surface(self->composer, GH_SPRITE_STREAK, GH_BLEND_ALPHA);
    surface.color = gh_scaled(gh_particle_light(self->composer), 1.25);
    gh_light_drops(self->composer, &self->mesh, surface.color);
    gh_add_mesh(self->composer, GH_PASS_BLENDED, GH_LAYER_PRECIPITATION, self->mesh, &surface, name);
}

typedef struct {
    const gh_spout *spout;
    float distance;
} near_spout;

static int compare_spouts(const void *left, const void *right)
{
    const near_spout *a = left, *b = right;
    return GH_ORDER(a->distance, b->distance);
}

void gh_build_drips(gh_composer *composer, const gh_drainage *drainage)
{
    shower self = {.composer = composer, .drops_left = composer->state.drip_cap};
    GH_LIST(near_spout) spouts = {0};
    GH_EACH (spout, drainage->spouts)
        GH_PUSH(composer->arena, spouts,
                (near_spout){spout, glms_vec3_distance2(spout->lip, composer->frame->eye.position)});
    /* The cap is spent on the nearest. */
    GH_SORT(spouts, compare_spouts);
    GH_EACH (next, spouts)
        if (self.drops_left)
            add_spout(&self, next->spout, gh_spout_area(drainage, next->spout));
    finish(&self, "run-off");
}

static bool find_landing(const gh_composer *composer, vec3s through, vec3s *out)
{
    const gh_shelter *shelter = &composer->accumulation->shelter;
    if (shelter->heights[0])
        return gh_landing(shelter, through, out);
    float reach = 2 * (float)SPLASH_REACH;
    bool found = gh_bvh_cast(composer->bvh, through, gh_vec3(0, 0, -1), &reach);
    *out = gh_vec3(through.x, through.y, through.z - reach);
    return found;
}

void gh_build_splashes(gh_composer *composer)
{
    const gh_eye *eye = &composer->frame->eye;
    shower self = {.composer = composer, .drops_left = composer->state.drip_cap};
    double rain = gh_wet_fall(&composer->state.weather);
    vec2s lean = composer->accumulation->shelter.heights[0] ? composer->accumulation->shelter.lean : gh_vec2(0, 0);
    gh_grid grid =
        gh_grid_around(eye->position.x - lean.x * eye->position.z, eye->position.y - lean.y * eye->position.z,
                       (int)(2 * SPLASH_REACH / SPLASH_PATCH), SPLASH_PATCH, SPLASH_PATCH);
    double share = rain * gh_min(composer->state.drip_cap / 4096.0, 1);
    for (int at = 0; at < grid.size * grid.size && share > 0; at++) {
        int i = at % grid.size, j = at / grid.size;
        vec3s through = gh_along(gh_grid_point(&grid, i, j, 0), gh_vec3(lean.x, lean.y, 1), eye->position.z), place;
        vec3s from_eye = glms_vec3_sub(through, eye->position);
        if (glms_vec3_dot(from_eye, eye->forward) < -2)
            continue;
        uint32_t stream = gh_hash3((uint32_t)(grid.x + i), (uint32_t)(grid.y + j), composer->state.moment.seed);
        double cycles = composer->state.moment.seconds / SPLASH_SECONDS + gh_hash_unit(stream);
        stream = gh_hash_with(stream, (uint32_t)(int64_t)floor(cycles));
        if (gh_random(&stream) >= share * gh_ramp(SPLASH_REACH, 2, glms_vec3_norm(from_eye)))
            continue;
        through.x += (float)(SPLASH_PATCH * gh_random(&stream));
        through.y += (float)(SPLASH_PATCH * gh_random(&stream));
        double size = gh_mix(0.04, 0.09, gh_random(&stream)) * gh_max(gh_fall_scale(composer), 0.3);
        if (find_landing(composer, through, &place) && gh_is_in_view(composer->frame, place, 0.2))
            add_splash(&self, place, gh_fraction(cycles), size, stream);
    }
    finish(&self, "splashes");
}
