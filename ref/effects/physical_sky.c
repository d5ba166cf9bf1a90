/* A physical sky as plain draws and lights: a dome with colours at its vertices, the two discs, and high cloud. */
#include "ref/effects/weather/hooks.h"

#include "ref/effects/moon.h"

enum { RINGS = 56, SEGMENTS = 88, DISC_SEGMENTS = 32, CIRRUS_SEGMENTS = 48 };

/* In the frame's values. The true sun would flicker in reflections, and the true moon would be a white blot. */
#define BRIGHTEST_SUN 24.0
#define BRIGHTEST_MOON 1.25

/* The share of its picture's width that the built-in moon fills. */
#define MOON_IN_PICTURE 0.4

#define CIRRUS_KM 9.0
#define KM_IN_A_DEGREE 111.0

/* The albedo of the ground that lights things from below. */
#define BOUNCE 0.2

/* Vertex colours stay within 1, as glTF asks, and the surface's colour carries their scale. */
static void add_bright_mesh(gh_composer *composer, gh_mesh mesh, gh_surface surface, const char *name)
{
    float brightest = 1e-6f;
    GH_EACH (color, mesh.colors)
        brightest = (float)gh_max(glms_vec3_max(glms_vec3(*color)), brightest);
    GH_EACH (color, mesh.colors)
        *color = glms_vec4(glms_vec3_divs(glms_vec3(*color), brightest), color->a);
    surface.color = glms_vec3_broadcast(brightest);
    gh_add_mesh(composer, GH_PASS_SKY, GH_LAYER_SKY, mesh, &surface, name);
}

/* Rings crowd towards the horizon, and segments towards the aureole. Below the horizon there is only the fog. */
static void add_dome(gh_composer *composer)
{
    static const double pitches_below[] = {-90, -1.5};
    const gh_clear_sky *sky = &composer->state.daylight.sky;
    const gh_body *brighter = sky->heavens.sun.pitch > -12 ? &sky->heavens.sun : &sky->heavens.moon;
    double headings[SEGMENTS];
    vec3s level[SEGMENTS];
    for (int i = 0; i < SEGMENTS; i++) {
        double aside = 2.0 * i / SEGMENTS - 1;
        headings[i] = brighter->heading + 180 * aside * gh_mix(0.3, 1, fabs(aside));
        level[i] = gh_direction(headings[i], 0);
    }
    gh_mesh dome = {0};
    for (int ring = -(int)GH_COUNT(pitches_below); ring <= RINGS; ring++) {
        double up = (double)ring / RINGS;
        double pitch = ring < 0 ? pitches_below[ring + (int)GH_COUNT(pitches_below)] : 90 * up * gh_mix(0.15, 1, up);
        double sine = gh_sin(pitch), cosine = gh_cos(pitch);
        gh_sky_row row = gh_sky_row_at(sky, pitch);
        for (int i = 0; i < SEGMENTS; i++) {
            vec3s color =
                ring < 0 ? composer->state.lighting.fog.color : gh_rolled_off(gh_row_luminance(&row, headings[i]));
            vec3s way = gh_vec3(level[i].x * cosine, level[i].y * cosine, sine);
            gh_mesh_add_vertex(composer->arena, &dome, gh_scaled(way, GH_DOME_RADIUS), gh_vec2(0, 0),
                               glms_vec4(color, 1));
        }
    }
    dome.uvs.count = 0;
    gh_join_rings(composer->arena, &dome, SEGMENTS);
    add_bright_mesh(composer, dome, gh_unlit_surface(GH_BLEND_OPAQUE), "atmosphere");
}

/* A disc's centre on the dome, and the vectors from there to its rim. */
typedef struct {
    vec3s centre, right, up;
} disc;

static disc disc_of(const gh_composer *composer, const gh_body *body)
{
    double radius = GH_DOME_RADIUS * gh_sin(body->radius * composer->scene->sky_art.disc_size);
    return (disc){.centre = gh_scaled(gh_direction(body->heading, body->pitch), GH_DOME_RADIUS),
                  .right = gh_scaled(gh_direction(body->heading + 90, 0), radius),
                  .up = gh_scaled(gh_direction(body->heading, body->pitch + 90), radius)};
}

/* The colour of a disc that is seen through the air, dimmed smoothly so that it stays below `most`. */
static vec3s disc_color(const gh_clear_sky *sky, const gh_body *body, vec3s light, double most)
{
    vec3s through = gh_direct_light(sky->atmosphere, 0, gh_sin(gh_max(body->pitch, body->radius)));
    vec3s color = gh_scaled(glms_vec3_mul(light, through), 1 / gh_solid_angle(body));
    return gh_scaled(color, most / (most + glms_vec3_max(color)));
}

/* The horizon hides a disc even where the scene has no ground to do so. */
static void cut_at_horizon(gh_mesh *mesh)
{
    GH_EACH (position, mesh->positions)
        position->z = position->z > 0 ? position->z : 0;
}

static void add_sun(gh_composer *composer)
{
    /* The limb darkens. Beyond it is the glare that a lens or an eye adds. */
    static const struct {
        double radius, share;
    } rings[] = {{0, 1},      {0.7, 0.85}, {0.96, 0.5}, {1.06, 0.09}, {1.5, 0.045},
                 {2.4, 0.02}, {4, 0.008},  {7, 0.002},  {11, 0}};
    const gh_clear_sky *sky = &composer->state.daylight.sky;
    const gh_body *sun = &sky->heavens.sun;
    double reach = sun->radius * composer->scene->sky_art.disc_size;
    if (sun->pitch < -reach)
        return;
    disc place = disc_of(composer, sun);
    vec3s color = disc_color(sky, sun, sky->sunlight, BRIGHTEST_SUN * gh_mix(0.4, 1, gh_ramp(0, 10, sun->pitch)));
    /* Even a red sun is so bright that it shows as yellow. */
    color = gh_along(color, gh_vec3(0, 0.3, 0.06), color.r - color.g);
    double glare = gh_smoothstep(-reach, reach, sun->pitch);
    gh_mesh mesh = {0};
    for (size_t ring = 0; ring < GH_COUNT(rings); ring++) {
        vec4s shade = glms_vec4(gh_scaled(color, rings[ring].share * (rings[ring].radius > 1 ? glare : 1)), 1);
        for (int i = 0; i < DISC_SEGMENTS; i++) {
            double angle = 360.0 * i / DISC_SEGMENTS;
            vec3s aside = gh_along(gh_scaled(place.right, gh_cos(angle)), place.up, gh_sin(angle));
            gh_mesh_add_vertex(composer->arena, &mesh, gh_along(place.centre, aside, rings[ring].radius), gh_vec2(0, 0),
                               shade);
        }
    }
    mesh.uvs.count = 0;
    cut_at_horizon(&mesh);
    gh_join_rings(composer->arena, &mesh, DISC_SEGMENTS);
    add_bright_mesh(composer, mesh, gh_unlit_surface(GH_BLEND_ADD), "sun");
}

/* The air is in front of the moon, so the moon only adds light. Its dark side has a little from the Earth. */
static void add_moon(gh_composer *composer)
{
    const gh_daylight *daylight = &composer->state.daylight;
    const gh_heavens *heavens = &daylight->sky.heavens;
    if (heavens->moon.pitch < -heavens->moon.radius * composer->scene->sky_art.disc_size)
        return;
    disc place = disc_of(composer, &heavens->moon);
    double earthshine = 0.03 * (1 - heavens->moon_lit) * composer->state.darkness;
    gh_moon moon = {.centre = place.centre,
                    .right = gh_scaled(place.right, 1 / MOON_IN_PICTURE),
                    .up = gh_scaled(place.up, 1 / MOON_IN_PICTURE),
                    .disc = MOON_IN_PICTURE,
                    .to_sun = heavens->moon_to_sun,
                    .unlit = glms_vec4(glms_vec3_broadcast((float)earthshine), 1)};
    gh_mesh mesh = gh_moon_mesh(composer->arena, &moon);
    cut_at_horizon(&mesh);
    gh_surface surface = gh_unlit_surface(GH_BLEND_ADD);
    surface.texture = composer->scene->sky_art.moon;
    /* The disc is bright enough for the eye to see its own colour, which is that of sunlight. */
    vec3s light = gh_scaled(daylight->sky.sunlight,
                            heavens->moon.illuminance / heavens->sun.illuminance / gh_max(heavens->moon_lit, 0.01));
    surface.color = disc_color(&daylight->sky, &heavens->moon, light, BRIGHTEST_MOON);
    gh_add_mesh(composer, GH_PASS_SKY, GH_LAYER_SKY, mesh, &surface, "moon");
}

/* Ice scatters mostly forwards. */
static double ice_gain(const gh_body *body, vec3s way)
{
    return 0.08 + 0.035 / (1.12 - glms_vec3_dot(way, gh_direction(body->heading, body->pitch)));
}

/* A cloud towards the sun stands where the sun is higher, and so stays lit for longer. */
static vec3s light_on_cirrus(const gh_daylight *daylight, vec3s way, double km)
{
    const gh_heavens *here = &daylight->sky.heavens;
    gh_clear_sky there = daylight->sky;
    there.heavens.sun.pitch += km / KM_IN_A_DEGREE * glms_vec3_dot(way, gh_direction(here->sun.heading, 0));
    there.heavens.moon.pitch += km / KM_IN_A_DEGREE * glms_vec3_dot(way, gh_direction(here->moon.heading, 0));
    vec3s sum = gh_scaled(daylight->skylight, 1.2);
    sum = gh_along(sum, gh_sunlight_at(&there, CIRRUS_KM), ice_gain(&here->sun, way));
    sum = gh_along(sum, gh_moonlight_at(&there, CIRRUS_KM), ice_gain(&here->moon, way));
    return gh_scaled(gh_rolled_off(gh_scaled(sum, 0.7)), 1 / 0.7);
}

static void add_cirrus(gh_composer *composer)
{
    static const double pitches[] = {1, 3, 5, 8, 11, 15, 20, 26, 34, 44, 56, 72, 90};
    const gh_state *state = &composer->state;
    double opacity = gh_min(3 * gh_fair_cloud_cover(composer), 1);
    if (opacity <= 0)
        return;
    gh_mesh dome = {0};
    for (size_t ring = 0; ring < GH_COUNT(pitches); ring++) {
        double distance = 1 / (gh_sin(pitches[ring]) + 0.12);
        for (int i = 0; i < CIRRUS_SEGMENTS; i++) {
            vec3s way = gh_direction(360.0 * i / CIRRUS_SEGMENTS, pitches[ring]), at = gh_scaled(way, distance);
            vec3s light = light_on_cirrus(&state->daylight, way, 2 * CIRRUS_KM * distance);
            gh_mesh_add_vertex(composer->arena, &dome, gh_scaled(at, GH_DOME_RADIUS),
                               gh_vec2(0.2 * at.x + 0.1 * at.y, 0.2 * at.y - 0.1 * at.x),
                               glms_vec4(light, (float)gh_smoothstep(1, 12, pitches[ring])));
        }
    }
    gh_join_rings(composer->arena, &dome, CIRRUS_SEGMENTS);
    gh_surface surface = gh_unlit_surface(GH_BLEND_ALPHA);
    surface.texture = composer->scene->sky_art.cirrus;
    surface.opacity = (float)opacity;
    gh_scroll(composer, &surface, (const double[]){0.0005, 0.0002});
    add_bright_mesh(composer, dome, surface, "cirrus");
}

double gh_fair_cloud_cover(const gh_composer *composer)
{
    const gh_state *state = &composer->state;
    if (!gh_has_physical_sky(state))
        return 0;
    return composer->scene->world.sky.groups.items[state->group].cloud_cover * (1 - state->weather.clearing);
}

void gh_build_physical_sky(gh_composer *composer)
{
    const gh_state *state = &composer->state;
    if (!gh_has_physical_sky(state) || !gh_shows(composer, GH_LAYER_SKY))
        return;
    if (state->weather.cloud >= 1 || composer->scene->skybox.map)
        return; /* the overcast hides it all, and a skybox takes its place */
    add_dome(composer);
    gh_build_stars(composer);
    add_moon(composer);
    add_sun(composer);
    add_cirrus(composer);
    /* With the clouds effect, gh_build_overcast draws this layer, over its veil. */
    if (!gh_has_effect(composer, GH_EFFECT_CLOUDS) && gh_fair_cloud_cover(composer) > 0)
        gh_build_cloud_layer(composer);
}

static void add_hemisphere(gh_composer *composer, const char *name, vec3s towards, vec3s color, vec3s opposite)
{
    gh_light light = gh_plain_light();
    light.name = name;
    light.kind = GH_LIGHT_HEMISPHERIC;
    light.direction = glms_vec3_negate(towards);
    light.color = glms_vec3_maxv(color, glms_vec3_zero());
    light.ground_color = glms_vec3_maxv(opposite, glms_vec3_zero());
    if (glms_vec3_max(glms_vec3_add(light.color, light.ground_color)) > 1e-3f)
        GH_PUSH(composer->arena, composer->frame->lights, light);
}

/* The ambient light is the same on every side. These add what a surface gains by facing the sky, the lit ground, or the
 * glow around the sun. */
void gh_build_skylight(gh_composer *composer)
{
    const gh_state *state = &composer->state;
    const gh_lighting *lighting = &state->lighting;
    if (!gh_has_physical_sky(state) ||
        (composer->scene->environment.map && !composer->scene->environment.reflections_only))
        return;
    vec3s ambient = gh_scaled(lighting->ambient_color, lighting->ambient_brightness);
    vec3s glow = gh_scaled(state->daylight.glow, 1 - state->weather.cloud);
    vec3s above = gh_along(gh_scaled(ambient, 1 / GH_AMBIENT_SHARE - 1), glow, -0.5);
    vec3s below =
        gh_scaled(lighting->sun_color, BOUNCE * lighting->sun_brightness * gh_max(gh_sin(lighting->sun_pitch), 0));
    add_hemisphere(composer, "skylight", gh_vec3(0, 0, 1), above, below);
    add_hemisphere(composer, "sky glow", gh_direction(state->daylight.sky.heavens.sun.heading, 0), glow,
                   glms_vec3_zero());
}
