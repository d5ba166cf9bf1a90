/* Faults in the fog, the sun, the ambient light, the clock and the point lights. */
#include "backends/faults/fault.h"

#include <goldenhour/sequence.h>

static void fog_end(const victim *self)
{
    self->plan->lighting.fog_end *= 1 + 0.5f * self->strength;
}

static void fog_start(const victim *self)
{
    scene_lighting *lighting = &self->plan->lighting;
    lighting->fog_start += 0.4f * self->strength * (lighting->fog_end - lighting->fog_start);
}

static void fog_density(const victim *self)
{
    self->plan->lighting.fog_density *= 1 + self->strength;
}

static vec3s raised(vec3s color, float power)
{
    return (vec3s){{powf(color.r, power), powf(color.g, power), powf(color.b, power)}};
}

static void fog_color(const victim *self)
{
    self->plan->lighting.fog_color = raised(self->plan->lighting.fog_color, powf(2.2f, -self->strength));
}

static void fog_tints_added_light(const victim *self)
{
    EACH (thing, self->plan->items)
        thing->fog_tint = glm_max(thing->fog_tint, self->strength);
}

static bool is_fogged_blend(const item *thing)
{
    return thing->fogged && thing->blend != GH_BLEND_OPAQUE;
}

static void unfog(item *thing)
{
    thing->fogged = false;
}

static void fog_skips_blended(const victim *self)
{
    change_share(self, is_fogged_blend, unfog);
}

static void turn_sun(const victim *self, float degrees, vec3s axis)
{
    self->plan->lighting.sun_direction = glms_vec3_rotate(self->plan->lighting.sun_direction, glm_rad(degrees), axis);
}

static void sun_heading(const victim *self)
{
    turn_sun(self, 40 * self->strength, GLMS_ZUP);
}

static void sun_pitch(const victim *self)
{
    turn_sun(self, 25 * self->strength, glms_vec3_cross(self->plan->lighting.sun_direction, GLMS_ZUP));
}

static void advance(gh_shot *shot, double seconds, double hours)
{
    gh_error err;
    if (!gh_shot_advance(shot, seconds, hours, &err))
        fail_with(&err);
}

static double heading_of(const gh_shot *shot)
{
    gh_error err;
    gh_fields *state = gh_shot_state(shot, &err);
    if (!state)
        fail_with(&err);
    double heading = gh_fields_find(state, "sun.heading")->number;
    gh_fields_free(state);
    return heading;
}

/* The keyframes on either side are where the heading changes its pace. The long way is a whole turn more between them.
 */
static void heading_the_long_way(const victim *self)
{
    enum { STEPS = 720 };
    if (!self->shot)
        return;
    double pace[STEPS], heading = heading_of(self->shot);
    for (int i = 0; i < STEPS; i++) {
        advance(self->shot, 0, 24.0 / STEPS);
        double next = heading_of(self->shot);
        pace[i] = remainder(next - heading, 360);
        heading = next;
    }
    int ahead = 0, behind = 0;
    while (ahead < STEPS && fabs(pace[ahead] - pace[0]) < 1e-6)
        ahead++;
    while (ahead + behind < STEPS && fabs(pace[STEPS - 1 - behind] - pace[0]) < 1e-6)
        behind++;
    float turn = (float)remainder(copysign(360.0 * behind / (ahead + behind), pace[0]), 360);
    turn_sun(self, pace[0] != 0 ? turn * self->strength : 0, GLMS_ZUP);
}

static void sun_brightness(const victim *self)
{
    self->plan->lighting.sun_brightness *= powf(GLM_PIf, -self->strength);
}

static void sun_color(const victim *self)
{
    vec3s *color = &self->plan->lighting.sun_color;
    *color = glms_vec3_lerp(*color, (vec3s){{color->b, color->g, color->r}}, self->strength);
}

static void ambient_brightness(const victim *self)
{
    self->plan->lighting.ambient_brightness *= 1 - 0.6f * self->strength;
}

static void ambient_color(const victim *self)
{
    vec3s *color = &self->plan->lighting.ambient_color;
    *color = glms_vec3_lerp(*color, glms_vec3_broadcast((color->r + color->g + color->b) / 3), self->strength);
}

static void std140_padding(const victim *self)
{
    float *after_sun_color = &self->plan->lighting.ambient_brightness;
    *after_sun_color = glm_lerp(*after_sun_color, 1, self->strength);
}

static void clock_ahead(gh_shot *shot, float strength)
{
    advance(shot, 0, strength);
}

static void animation_ahead(gh_shot *shot, float strength)
{
    advance(shot, 2 * strength, 0);
}

static float prominence(const plan *source, const gh_light_info *light)
{
    vec3s seen =
        glms_mat4_mulv3(source->view, (vec3s){{light->position[0], light->position[1], light->position[2]}}, 1);
    bool in_view = -seen.z > glm_max(fabsf(seen.x), fabsf(seen.y)) && !light->actors_only;
    return in_view ? (light->color[0] + light->color[1] + light->color[2]) * light->range / glms_vec3_norm2(seen) : 0;
}

static void light_lost(const victim *self)
{
    gh_light_info *most = self->plan->lights.items;
    EACH (light, self->plan->lights)
        most = prominence(self->plan, light) > prominence(self->plan, most) ? light : most;
    if (most)
        glm_vec3_scale(most->color, 1 - self->strength, most->color);
}

static void lights_capped(const victim *self)
{
    self->plan->lights.count -= (size_t)ceil(0.75 * self->strength * (double)self->plan->lights.count);
}

static void light_range(const victim *self)
{
    EACH (light, self->plan->lights)
        light->range *= 1 - 0.5f * self->strength;
}

static void light_falloff(const victim *self)
{
    EACH (light, self->plan->lights)
        light->falloff += self->strength;
}

static void lights_displaced(const victim *self)
{
    EACH (light, self->plan->lights)
        light->position[0] += 2 * self->strength;
}

const fault lighting_faults[] = {
    {"fog-by-depth", "fog", "fog goes by view depth",
     .in_shader = {"length(position)", "mix(length(position), 1.0 / gl_FragCoord.w, STRENGTH)"}},
    {"fog-end", "fog", "linear fog ends half as far again", .in_plan = fog_end},
    {"fog-start", "fog", "linear fog starts 40 % of the way to its end", .in_plan = fog_start},
    {"fog-density", "fog", "exponential fog is twice as dense", .in_plan = fog_density},
    {"fog-mode", "fog", "the two exponential modes are swapped",
     .in_shader = {"depth, fogMode == 2)", "depth, abs(float(fogMode == 2) - STRENGTH))"}},
    {"fog-curve", "fog", "linear fog is a smoothstep",
     .in_shader = {"saturate((d - fogStart) / max(fogEnd - fogStart, 1e-20))",
                   "mix(saturate((d - fogStart) / max(fogEnd - fogStart, 1e-20)), smoothstep(fogStart, fogEnd, d), "
                   "STRENGTH)"}},
    {"fog-color", "fog", "the fog's colour is encoded once too often", .in_plan = fog_color},
    {"fog-tints-added-light", "fog", "added light takes the fog's colour", .in_plan = fog_tints_added_light},
    {"fog-skips-blended", "fog", "blended draws have no fog", .in_plan = fog_skips_blended},
    {"sun-heading", "sun", "the sun is turned by 40 degrees", .in_plan = sun_heading},
    {"sun-pitch", "sun", "the sun is 25 degrees too high", .in_plan = sun_pitch},
    {"sun-long-way", "sun", "the heading blends the long way round", .in_plan = heading_the_long_way},
    {"sun-brightness", "sun", "sunlight is divided by pi", .in_plan = sun_brightness},
    {"sun-color", "sun", "the sun's red and blue are swapped", .in_plan = sun_color},
    {"ambient-brightness", "ambient", "ambient light is 60 % weaker", .in_plan = ambient_brightness},
    {"ambient-color", "ambient", "ambient light is grey", .in_plan = ambient_color},
    {"std140-padding", "ambient", "a vec3 padded with 1 overwrites the ambient brightness", .in_plan = std140_padding},
    {"clock-ahead", "time", "the clock is an hour ahead", .in_shot = clock_ahead},
    {"animation-ahead", "time", "scrolling and particles are two seconds ahead", .in_shot = animation_ahead},
    {"light-lost", "light", "the most prominent light is out", .in_plan = light_lost},
    {"lights-capped", "light", "only the first quarter of the lights is uploaded", .in_plan = lights_capped},
    {"light-range", "light", "lights reach half as far", .in_plan = light_range},
    {"light-falloff", "light", "lights fall off by one more power", .in_plan = light_falloff},
    {"lights-displaced", "light", "lights are 2 m from their places", .in_plan = lights_displaced},
    {0}};
