/* Particles as quads that face the eye.
 *
 * A particle that would be too thin for the pixels is drawn wider and as much fainter, so it keeps its energy at any
 * size. */
#include "ref/effects/weather/hooks.h"

#include "base/hash.h"

/* Half-sizes in pixels. A streak's tent profile is sampled exactly at this width, a flake's bell nearly so. */
#define THINNEST_STREAK 1.0
#define SMALLEST_FLAKE 1.5

/* Nearer than this they fade out, before a single drop can fill the view. */
#define NEAREST_CLEAR 1.6

/* In metres a second: flakes begin to streak in the first wind, and streak fully in the second. */
#define STREAKING_WIND 2.0
#define BLIZZARD_WIND 7.0

/* Falling water and snow catch light from the whole sky, and stay just visible in the dark. */
vec3s gh_particle_light(const gh_composer *composer)
{
    const gh_lighting *lighting = &composer->state.lighting;
    vec3s light = gh_along(gh_scaled(lighting->ambient_color, lighting->ambient_brightness), lighting->sun_color,
                           0.5 * lighting->sun_brightness);
    light = glms_vec3_add(gh_scaled(light, 0.7), gh_scaled(lighting->fog.color, 0.9));
    double flash = composer->state.lightning.flash * (gh_lightning_shines(&composer->state) ? 0.4 : 1);
    light = glms_vec3_adds(light, (float)((composer->frame->linear ? 0.2 : 0.3) + flash));
    return glms_vec3_minv(light, glms_vec3_one());
}

static bool is_off_screen(const gh_frame *frame, vec3s from_eye, double depth, double radius)
{
    const gh_eye *eye = &frame->eye;
    double pixel = (depth + radius) / eye->focal_length;
    return fabsf(glms_vec3_dot(from_eye, eye->right)) > (frame->target.width / 2.0 + 4) * pixel + radius ||
           fabsf(glms_vec3_dot(from_eye, eye->up)) > (frame->target.height / 2.0 + 4) * pixel + radius;
}

static bool is_thin(const gh_emitter *emitter)
{
    return emitter->streak > 0 && !emitter->soft;
}

static void add_particle(gh_composer *composer, const gh_emitter *emitter, const gh_particle *particle, vec3s color,
                         gh_mesh *mesh)
{
    const gh_eye *eye = &composer->frame->eye;
    vec3s from_eye = emitter->follows_camera ? particle->position : glms_vec3_sub(particle->position, eye->position);
    vec3s travel = gh_scaled(particle->velocity, emitter->streak / 2);
    double depth = glms_vec3_dot(from_eye, eye->forward), radius = particle->size / 2;
    if (!(depth > NEAREST_CLEAR / 4) ||
        is_off_screen(composer->frame, from_eye, depth, radius + glms_vec3_norm(travel)))
        return;
    double scale = emitter->precipitation ? gh_fall_scale(composer) : 1;
    vec3s centre = gh_along(eye->position, from_eye, scale);
    if (emitter->precipitation && gh_is_sheltered(composer, gh_along(centre, travel, 0.5 * scale)))
        return;
    /* The travel as the eye sees it, in the plane of the screen. */
    travel = gh_along(travel, from_eye, -glms_vec3_dot(travel, eye->forward) / depth);
    double length = glms_vec3_norm(travel);
    vec3s along = length > 1e-6 ? gh_scaled(travel, 1 / length) : eye->up;

    double least = (is_thin(emitter) ? THINNEST_STREAK : SMALLEST_FLAKE) * depth / eye->focal_length;
    double half_width = gh_max(radius, least), half_length = gh_max(length + radius, least);
    double alpha = particle->opacity * (radius / half_width) * ((length + radius) / half_length) *
                   gh_smoothstep(NEAREST_CLEAR / 4, NEAREST_CLEAR, depth);
    /* A flake pales as it is drawn out, though by less than a camera would show, or a blizzard would vanish. */
    if (emitter->soft)
        alpha *= sqrt(sqrt(radius / (length + radius)));
    gh_mesh_add_quad(composer->arena, mesh, centre, gh_scaled(glms_vec3_cross(eye->forward, along), half_width * scale),
                     gh_scaled(along, half_length * scale), glms_vec4(color, (float)alpha));
}

typedef struct {
    gh_emitter emitter;
    const char *name;
} named_emitter;

typedef GH_LIST(named_emitter) emitter_list;

static void add_emitter(gh_composer *composer, const void *emitters, size_t which)
{
    const named_emitter *named = (const named_emitter *)emitters + which;
    gh_emitter emitter = named->emitter;
    gh_layer layer = emitter.precipitation ? GH_LAYER_PRECIPITATION : GH_LAYER_PARTICLES;
    if (!gh_shows(composer, layer) || emitter.intensity <= 0 ||
        (emitter.precipitation && (composer->state.moment.viewer.no_weather || composer->state.slot.indoor)))
        return;
    emitter.seed = gh_hash_with(composer->state.moment.seed, emitter.seed);
    emitter.cap = emitter.cap < composer->state.particle_cap ? emitter.cap : composer->state.particle_cap;
    double seconds = composer->state.moment.seconds;
    gh_births births = gh_emitter_births(&emitter, seconds);
    vec3s wind = gh_wind_on(composer, &emitter);
    gh_mesh mesh = {0};
    for (int64_t number = births.first; number <= births.last; number++) {
        gh_particle particle;
        if (gh_particle_at(&emitter, number, seconds, wind, &particle))
            add_particle(composer, &emitter, &particle, particle.accent ? emitter.accent_color : emitter.color, &mesh);
    }
    gh_surface surface = gh_sprite_surface(composer, is_thin(&emitter) ? GH_SPRITE_STREAK : GH_SPRITE_FLAKE,
                                           emitter.glows ? GH_BLEND_ADD : GH_BLEND_ALPHA);
    if (!emitter.glows)
        surface.color = gh_particle_light(composer);
    if (emitter.precipitation)
        gh_light_drops(composer, &mesh, surface.color);
    gh_add_mesh(composer, GH_PASS_BLENDED, layer, mesh, &surface, named->name);
}

/* Flakes streak in a strong wind. */
static void blow_flakes(const gh_composer *composer, gh_emitter *emitter)
{
    double blizzard = gh_smoothstep(STREAKING_WIND, BLIZZARD_WIND, glms_vec3_norm(composer->state.weather.wind));
    emitter->streak = blizzard * composer->scene->world.parameters.flake_streak;
    emitter->soft = true;
}

static void list_precipitation(gh_composer *composer, emitter_list *list)
{
    const gh_weather *weather = &composer->state.weather;
    const struct {
        gh_preset preset;
        double intensity;
    } kinds[] = {{GH_PRESET_RAIN, weather->rain},         {GH_PRESET_NEAR_RAIN, weather->rain},
                 {GH_PRESET_DOWNPOUR, weather->downpour}, {GH_PRESET_SHEETS, weather->sheets},
                 {GH_PRESET_DRIZZLE, weather->drizzle},   {GH_PRESET_NEAR_DRIZZLE, weather->drizzle},
                 {GH_PRESET_HAIL, weather->hail},         {GH_PRESET_SAND, weather->sand},
                 {GH_PRESET_NEAR_SNOW, weather->snow},    {GH_PRESET_SNOW, weather->snow}};
    for (size_t i = 0; i < GH_COUNT(kinds); i++) {
        gh_emitter emitter = gh_emitter_preset(kinds[i].preset);
        emitter.color = gh_working_color(emitter.color, composer->frame->linear);
        emitter.intensity = kinds[i].intensity;
        if (kinds[i].preset == GH_PRESET_SNOW || kinds[i].preset == GH_PRESET_NEAR_SNOW)
            blow_flakes(composer, &emitter);
        if (emitter.intensity > 0)
            GH_PUSH(composer->arena, *list, (named_emitter){emitter, gh_preset_names[kinds[i].preset]});
    }
}

void gh_build_particles(gh_composer *composer)
{
    const gh_scene *scene = composer->scene;
    emitter_list all = {0};
    const gh_day_group *group = &scene->world.sky.groups.items[composer->state.group];
    for (size_t i = 0; i < group->objects.count; i++) {
        const gh_sky_role *role = &scene->sky_roles.items[group->objects.items[i].role];
        if (!role->emitter || (role->weather && composer->state.moment.viewer.no_weather))
            continue;
        gh_sky_pose pose = scene->world.sky.rules->pose(group, i, composer->state.sky_time);
        gh_emitter emitter = *role->emitter;
        emitter.intensity *= pose.visible ? composer->state.group_weight * (1 - pose.look.amount[GH_TRANSPARENCY]) : 0;
        GH_PUSH(composer->arena, all, (named_emitter){emitter, role->name});
    }
    GH_EACH (placed, scene->emitters)
        GH_PUSH(composer->arena, all, (named_emitter){placed->emitter, placed->name});
    GH_EACH (list, scene->stage_lists)
        for (size_t i = 0; i < list->emitters.count && gh_list_applies(list, &composer->state); i++)
            GH_PUSH(composer->arena, all,
                    (named_emitter){list->emitters.items[i].emitter, list->emitters.items[i].name});
    list_precipitation(composer, &all);
    gh_build_each(composer, add_emitter, all.items, all.count);
}
