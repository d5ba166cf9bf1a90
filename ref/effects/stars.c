/* The stars of a physical sky. The brightest are the real ones, and the rest are drawn by chance. */
#include "ref/effects/composer.h"

#include "base/hash.h"

enum { FAINT_STARS = 4000, STAR_STREAM = 77 };

/* Right ascension in hours and declination in degrees, for 2000. Warmth runs from -1 for blue to 1 for orange. */
typedef struct {
    float hours, degrees, magnitude, warmth;
} star;

/* clang-format off */
static const star bright_stars[] = {
    /* Sirius, Canopus, Alpha Centauri, Arcturus, Vega, Capella */
    {6.752f, -16.72f, -1.5f, -0.4f}, {6.399f, -52.70f, -0.7f, 0}, {14.660f, -60.84f, -0.3f, 0.3f},
    {14.261f, 19.18f, 0, 0.8f}, {18.616f, 38.78f, 0, -0.5f}, {5.278f, 46.00f, 0.1f, 0.4f},
    /* Procyon, Achernar, Hadar, Altair, Aldebaran, Antares */
    {7.655f, 5.22f, 0.3f, 0}, {1.629f, -57.24f, 0.5f, -0.8f}, {14.064f, -60.37f, 0.6f, -1},
    {19.846f, 8.87f, 0.8f, -0.2f}, {4.599f, 16.51f, 0.9f, 0.9f}, {16.490f, -26.43f, 1, 1},
    /* Spica, Pollux, Castor, Fomalhaut, Deneb, Regulus, Polaris */
    {13.420f, -11.16f, 1, -1}, {7.755f, 28.03f, 1.1f, 0.6f}, {7.577f, 31.89f, 1.6f, -0.4f},
    {22.961f, -29.62f, 1.2f, -0.3f}, {20.690f, 45.28f, 1.3f, -0.3f}, {10.140f, 11.97f, 1.4f, -0.7f},
    {2.530f, 89.26f, 2, 0.2f},
    /* Orion */
    {5.242f, -8.20f, 0.1f, -0.6f}, {5.920f, 7.41f, 0.5f, 1}, {5.419f, 6.35f, 1.6f, -1}, {5.796f, -9.67f, 2.1f, -0.9f},
    {5.533f, -0.30f, 2.2f, -1}, {5.604f, -1.20f, 1.7f, -0.9f}, {5.679f, -1.94f, 1.8f, -1},
    /* The Plough */
    {11.062f, 61.75f, 1.8f, 0.6f}, {11.031f, 56.38f, 2.4f, -0.4f}, {11.897f, 53.69f, 2.4f, -0.4f},
    {12.257f, 57.03f, 3.3f, -0.3f}, {12.900f, 55.96f, 1.8f, -0.4f}, {13.399f, 54.93f, 2.2f, -0.4f},
    {13.792f, 49.31f, 1.9f, -0.9f},
    /* Cassiopeia */
    {0.153f, 59.15f, 2.3f, 0}, {0.675f, 56.54f, 2.2f, 0.7f}, {0.945f, 60.72f, 2.4f, -0.8f},
    {1.430f, 60.24f, 2.7f, -0.2f}, {1.907f, 63.67f, 3.4f, -0.8f},
    /* The Southern Cross */
    {12.443f, -63.10f, 0.8f, -1}, {12.795f, -59.69f, 1.3f, -1}, {12.519f, -57.11f, 1.6f, 1},
    {12.252f, -58.75f, 2.8f, -1}};
/* clang-format on */

typedef struct {
    gh_composer *composer;
    vec3s moon;
    double moon_cosine; /* the moon hides what is nearer to it than this */
    double gain;        /* the value of a star of magnitude 0 */
    gh_mesh mesh;
} star_field;

static vec3s on_equator_axes(double hours, double degrees)
{
    return gh_direction(90 - 15 * hours, degrees);
}

/* A star is about two pixels wide in any picture. A magnitude counts for less than it should, as it does to the eye. */
static void add_star(star_field *self, vec3s fixed, double magnitude, double warmth)
{
    const gh_clear_sky *sky = &self->composer->state.daylight.sky;
    vec3s way = gh_transform_point(&sky->heavens.stars, fixed);
    if (way.z <= 0.02f || glms_vec3_dot(way, self->moon) > self->moon_cosine)
        return;
    vec3s tint = gh_vec3(0.85 + 0.15 * warmth, 0.85, 0.9 - 0.35 * warmth);
    double air = gh_luma(gh_direct_light(sky->atmosphere, 0, way.z));
    double value = self->gain * air * gh_exp(-0.85 * magnitude);
    if (value < 0.004)
        return;
    double pixels = 1.5 + 0.6 * gh_ramp(3, -1, magnitude);
    double radius = GH_DOME_RADIUS * gh_min(pixels / self->composer->frame->eye.focal_length, 0.006);
    vec3s right = gh_unit_or_zero(glms_vec3_cross(way, way.z < 0.9f ? gh_vec3(0, 0, 1) : gh_vec3(0, 1, 0)));
    gh_mesh_add_quad(self->composer->arena, &self->mesh, gh_scaled(way, GH_DOME_RADIUS), gh_scaled(right, radius),
                     gh_scaled(glms_vec3_cross(right, way), radius), glms_vec4(gh_scaled(tint, gh_min(value, 0.8)), 1));
}

/* Each magnitude has three times the stars of the last. A third of them crowd along the Milky Way. */
static void add_faint_stars(star_field *self)
{
    vec3s galactic_pole = on_equator_axes(12.857, 27.13);
    uint32_t chance = STAR_STREAM;
    for (int i = 0; i < FAINT_STARS; i++) {
        double z = gh_random_signed(&chance), around = 360 * gh_random(&chance), level = sqrt(1 - z * z);
        vec3s fixed = gh_vec3(level * gh_cos(around), level * gh_sin(around), z);
        if (i % 3 == 0)
            fixed = gh_unit_or_zero(gh_along(fixed, galactic_pole, -0.85 * glms_vec3_dot(fixed, galactic_pole)));
        double magnitude = 5.6 + gh_log((i + 100.0) / FAINT_STARS) / 1.1;
        add_star(self, fixed, magnitude, gh_random_signed(&chance));
    }
}

void gh_build_stars(gh_composer *composer)
{
    const gh_daylight *daylight = &composer->state.daylight;
    const gh_body *moon = &daylight->sky.heavens.moon;
    /* They come out with the exposure, which levels off here so that the darkest night does not blow them out. */
    star_field self = {.composer = composer,
                       .moon = gh_direction(moon->heading, moon->pitch),
                       .moon_cosine = gh_cos(moon->radius * composer->scene->sky_art.disc_size),
                       .gain = 6 * daylight->exposure / (daylight->exposure + 2.5)};
    /* A small picture has larger pixels, in which a star counts for less. */
    self.gain *= gh_min(composer->frame->eye.focal_length / 700, 1);
    if (self.gain < 0.004)
        return;
    for (const star *each = bright_stars; each < bright_stars + GH_COUNT(bright_stars); each++)
        add_star(&self, on_equator_axes(each->hours, each->degrees), each->magnitude, each->warmth);
    add_faint_stars(&self);
    gh_surface surface = gh_sprite_surface(composer, GH_SPRITE_FLAKE, GH_BLEND_ADD);
    surface.color = glms_vec3_broadcast(2);
    gh_add_mesh(composer, GH_PASS_SKY, GH_LAYER_SKY, self.mesh, &surface, "stars");
}
