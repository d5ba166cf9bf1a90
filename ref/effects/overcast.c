/* The weather's clouds, drawn over any sky: a veil in the fog's colour, and two textured decks that ride the wind. */
#include "ref/effects/weather/hooks.h"

static const double ring_pitches[] = {-90, 0, 3, 7, 12, 19, 28, 40, 60, 90};

typedef struct {
    const char *name;
    double repeats; /* of the texture, between the zenith and 45 degrees */
    double heading;
    double shade, opacity; /* the shade is against the fog's colour */
    double flash;          /* the share of a flash that it shows */
} deck;

/* Thick fog hides the clouds' shapes, as it does all else. */
static double shape_visibility(const gh_composer *composer)
{
    return gh_smoothstep(40, 160, gh_visibility(composer));
}

static vec3s shaded_fog(const gh_composer *composer, double shade)
{
    return gh_scaled(composer->state.lighting.fog.color, gh_apparent_gain(shade, composer->frame->linear));
}

static void add_veil(gh_composer *composer)
{
    const gh_weather *weather = &composer->state.weather;
    gh_mesh dome = {0};
    for (size_t ring = 0; ring < GH_COUNT(ring_pitches); ring++) {
        double height = gh_smoothstep(0, 40, ring_pitches[ring]);
        vec3s color = shaded_fog(composer, 1 - height * shape_visibility(composer) * (0.08 + 0.4 * weather->gloom));
        /* The horizon closes first, to meet the fog on the ground. */
        double alpha = gh_mix(gh_min(2 * weather->cloud, 1), weather->cloud * weather->cloud, height);
        gh_add_dome_ring(composer->arena, &dome, ring_pitches[ring], glms_vec4(color, (float)alpha));
    }
    gh_join_rings(composer->arena, &dome, GH_DOME_SEGMENTS);
    gh_surface surface = gh_unlit_surface(weather->cloud >= 1 ? GH_BLEND_OPAQUE : GH_BLEND_ALPHA);
    gh_add_mesh(composer, GH_PASS_SKY, GH_LAYER_SKY, dome, &surface, "overcast veil");
}

static void add_deck(gh_composer *composer, deck self)
{
    float opacity = (float)(self.opacity * gh_min(2 * composer->state.weather.cloud, 1) * shape_visibility(composer));
    if (!(opacity > 0))
        return;
    gh_mesh dome = {0};
    vec3s color = shaded_fog(composer, self.shade);
    for (size_t ring = 1; ring < GH_COUNT(ring_pitches); ring++) {
        /* A shallow bowl, so that clouds crowd together towards the horizon without turning into stripes. */
        double pitch = ring_pitches[ring], distance = 1 / (gh_sin(pitch) + 0.22);
        for (int i = 0; i < GH_DOME_SEGMENTS; i++) {
            vec3s direction = gh_direction(360.0 * i / GH_DOME_SEGMENTS, pitch);
            vec3s on_texture =
                gh_scaled(gh_direction(360.0 * i / GH_DOME_SEGMENTS + self.heading, pitch), distance * self.repeats);
            vec3s lit = gh_along(color, gh_flash_in_clouds(composer, direction), self.flash);
            gh_mesh_add_vertex(composer->arena, &dome, gh_scaled(direction, distance * GH_DOME_RADIUS),
                               gh_vec2(on_texture.x, on_texture.y), glms_vec4(lit, (float)gh_smoothstep(0, 22, pitch)));
        }
    }
    gh_join_rings(composer->arena, &dome, GH_DOME_SEGMENTS);
    gh_surface surface = gh_sprite_surface(composer, GH_SPRITE_CLOUD, GH_BLEND_ALPHA);
    surface.opacity = opacity;
    mat4s turn = gh_turn(GH_AXIS_Z, -self.heading);
    vec3s wind = gh_transform_point(&turn, composer->state.weather.wind);
    double blown = -composer->state.moment.seconds * self.repeats / 400;
    surface.uv_offset = gh_vec2(gh_fraction(wind.x * blown), gh_fraction(wind.y * blown));
    gh_add_mesh(composer, GH_PASS_SKY, GH_LAYER_SKY, dome, &surface, self.name);
}

void gh_build_overcast(gh_composer *composer)
{
    double gloom = composer->state.weather.gloom;
    if (composer->state.weather.cloud > 0)
        add_veil(composer);
    if (gh_has_effect(composer, GH_EFFECT_CLOUDS)) {
        gh_build_cloud_layer(composer);
        return;
    }
    if (composer->state.weather.cloud <= 0)
        return;
    add_deck(composer, (deck){.name = "high overcast",
                              .repeats = 0.55,
                              .heading = 20,
                              .shade = 1.08 + 0.35 * gloom,
                              .opacity = 0.85,
                              .flash = 1});
    add_deck(
        composer,
        (deck){.name = "low overcast", .repeats = 0.36, .heading = 130, .shade = 0.8 - 0.62 * gloom, .opacity = 0.85});
}
