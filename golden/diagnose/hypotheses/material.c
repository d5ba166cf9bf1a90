/* Faults in PBR materials and in the environment light. */
#include "golden/diagnose/hypotheses/hypothesis.h"

static float scale_of(const gh_injection *m)
{
    return (float)gh_max(1 + m->parameter[0], 0);
}

/* These faults are of every material, or of one object's. */
static bool alter_materials(const gh_injection *m, gh_draw_alteration *alter)
{
    return (m->subject->scope == GH_SCOPE_ALL || m->subject->scope == GH_SCOPE_OBJECT) && gh_alter_draws(m, alter);
}

static bool say_scaled(const gh_injection *m, const char *what)
{
    return scale_of(m) < 0.03 ? gh_say(m, "material", "the %s of @ is missing", what)
                              : gh_say(m, "material", "the %s of @ is about %.0f %% of ours", what, 100 * scale_of(m));
}

static bool scale_roughness(const gh_injection *m, gh_surface *surface)
{
    surface->roughness = (float)gh_min(surface->roughness * scale_of(m), 1);
    return gh_is_pbr(surface);
}

static bool roughness(gh_injection *m)
{
    return alter_materials(m, scale_roughness) && say_scaled(m, "roughness");
}

static bool raise_roughness(const gh_injection *m, gh_surface *surface)
{
    if (surface->roughness > 0)
        surface->roughness = (float)gh_pow(surface->roughness, gh_exp(m->parameter[0]));
    return gh_is_pbr(surface);
}

static bool roughness_power(gh_injection *m)
{
    return gh_alter_draws(m, raise_roughness) &&
           gh_say(m, "material", "roughness is raised to a power of about %.2f; check where it is squared",
                  gh_exp(m->parameter[0]));
}

static bool scale_metal(const gh_injection *m, gh_surface *surface)
{
    bool has_metal = gh_is_pbr(surface) && surface->metallic > 0;
    surface->metallic = (float)gh_min(surface->metallic * scale_of(m), 1);
    return has_metal;
}

static bool metal(gh_injection *m)
{
    return alter_materials(m, scale_metal) && say_scaled(m, "metalness");
}

static bool scale_specular(const gh_injection *m, gh_surface *surface)
{
    surface->specular = (float)gh_min(surface->specular * scale_of(m), 1);
    return gh_is_pbr(surface);
}

static bool specular(gh_injection *m)
{
    return gh_alter_draws(m, scale_specular) && say_scaled(m, "specular factor");
}

static bool scale_normals(const gh_injection *m, gh_surface *surface)
{
    surface->normal_scale *= scale_of(m);
    return gh_is_pbr(surface) && surface->normal_texture;
}

static bool normal_strength(gh_injection *m)
{
    return alter_materials(m, scale_normals) && say_scaled(m, "normal mapping");
}

static bool scale_occlusion(const gh_injection *m, gh_surface *surface)
{
    surface->occlusion_strength = (float)gh_min(surface->occlusion_strength * scale_of(m), 1);
    return gh_is_pbr(surface) && surface->occlusion_texture;
}

static bool occlusion(gh_injection *m)
{
    return alter_materials(m, scale_occlusion) && say_scaled(m, "occlusion");
}

enum { GREEN = 1, RED };

static bool flip_channel(const gh_injection *m, gh_surface *surface)
{
    surface->flips_green = !surface->flips_green;
    surface->normal_scale *= m->parameter[0] == RED ? -1 : 1;
    return gh_is_pbr(surface) && surface->normal_texture;
}

static bool normals_flipped(gh_injection *m)
{
    return alter_materials(m, flip_channel) &&
           gh_say(m, "material", "the normal map of @ has its %s flipped", m->parameter[0] == RED ? "red" : "green");
}

enum { NORMAL_MAP = 1, ROUGHNESS_MAP };

/* A power of 2.2 after filtering is near enough to sRGB before it. */
static bool decode_map(const gh_injection *m, gh_surface *surface)
{
    const gh_texture **map =
        m->parameter[0] == NORMAL_MAP ? &surface->normal_texture : &surface->metallic_roughness_texture;
    if (!gh_is_pbr(surface) || !*map)
        return false;
    gh_texture_view view = (*map)->view;
    view.gamma = 2.2f;
    const gh_texture *decoded = gh_texture_viewed(&m->variant->scratch, *map, view);
    *map = decoded ? decoded : *map;
    return decoded;
}

static bool data_as_srgb(gh_injection *m)
{
    return gh_alter_draws(m, decode_map) && gh_say(m, "material", "%s maps are decoded as sRGB",
                                                   m->parameter[0] == NORMAL_MAP ? "normal" : "metallic-roughness");
}

enum { METALLIC_ROUGHNESS = 1, SPECULAR, IOR };

static bool ignore_part(const gh_injection *m, gh_surface *surface)
{
    const gh_surface was = *surface, plain = gh_plain_surface();
    switch (gh_is_pbr(surface) ? (int)m->parameter[0] : 0) {
    case METALLIC_ROUGHNESS:
        surface->metallic_roughness_texture = NULL;
        return was.metallic_roughness_texture;
    case SPECULAR:
        surface->specular = plain.specular;
        surface->specular_color = plain.specular_color;
        surface->specular_texture = surface->specular_color_texture = NULL;
        return was.specular != 1 || !glms_vec3_eq(was.specular_color, 1) || was.specular_texture ||
               was.specular_color_texture;
    case IOR:
        surface->ior = plain.ior;
        return was.ior != plain.ior;
    default:
        return false;
    }
}

static bool part_ignored(gh_injection *m)
{
    static const char *const parts[] = {"", "metallic-roughness maps are", "KHR_materials_specular is",
                                        "the index of refraction is"};
    return gh_alter_draws(m, ignore_part) && gh_say(m, "material", "%s ignored", parts[(int)m->parameter[0]]);
}

static bool environment_brightness(gh_injection *m)
{
    gh_placed_map *environment = &m->frame->environment;
    environment->color = gh_scaled(environment->color, scale_of(m));
    if (!environment->map)
        return false;
    if (scale_of(m) < 0.03)
        return gh_say(m, "environment", "the environment light is missing");
    return gh_say(m, "environment", "the environment light has about %.0f %% of its brightness", 100 * scale_of(m));
}

static bool environment_turned(gh_injection *m)
{
    m->frame->environment.heading += (float)m->parameter[0];
    return m->frame->environment.map &&
           gh_say(m, "environment", "the environment light is turned by about %.3g°", m->parameter[0]);
}

static bool skybox_turned(gh_injection *m)
{
    m->frame->skybox.heading += (float)m->parameter[0];
    return m->frame->environment.map && m->frame->skybox.map &&
           gh_say(m, "sky", "the skybox is turned by about %.3g°, and its light is not", m->parameter[0]);
}

/* Engines keep one rotation for both more often than two. */
static bool surroundings_turned(gh_injection *m)
{
    m->frame->environment.heading += (float)m->parameter[0];
    m->frame->skybox.heading += (float)m->parameter[0];
    return m->frame->environment.map && m->frame->skybox.map &&
           gh_say(m, "environment", "the environment light and the skybox are turned by about %.3g°", m->parameter[0]);
}

static bool surroundings_brightness(gh_injection *m)
{
    m->frame->environment.color = gh_scaled(m->frame->environment.color, scale_of(m));
    m->frame->skybox.color = gh_scaled(m->frame->skybox.color, scale_of(m));
    return m->frame->environment.map && m->frame->skybox.map &&
           gh_say(m, "environment", "the environment light and the skybox have about %.0f %% of their brightness",
                  100 * scale_of(m));
}

const gh_cause_hypothesis gh_material_hypotheses[] = {
    {.make = environment_brightness, .traits = GH_OF_LIT, .parameter_count = 1, .step = -0.1},
    {.make = surroundings_brightness, .parameter_count = 1, .step = -0.1},
    {.make = environment_turned, .traits = GH_OF_LIT, .parameter_count = 1, .step = 4, .starts = {90, 180, -90}},
    {.make = surroundings_turned, .parameter_count = 1, .step = 1, .starts = {90, 180, -90}},
    {.make = skybox_turned, .parameter_count = 1, .step = 1, .starts = {90, 180, -90}},
    {.make = roughness, .traits = GH_OF_LIT, .parameter_count = 1, .step = -0.1},
    {.make = roughness_power, .traits = GH_OF_LIT, .parameter_count = 1, .step = 0.1, .starts = {-0.7, 0.7}},
    {.make = metal, .traits = GH_OF_LIT, .parameter_count = 1, .step = -0.1, .starts = {-1}},
    {.make = specular, .traits = GH_OF_LIT, .parameter_count = 1, .step = -0.2},
    {.make = normal_strength, .traits = GH_OF_LIT, .parameter_count = 1, .step = -0.2, .starts = {-1}},
    {.make = occlusion, .traits = GH_OF_LIT, .parameter_count = 1, .step = -0.2},
    {.make = normals_flipped, .traits = GH_OF_LIT | GH_PATCHY, .starts = {GREEN, RED}},
    {.make = data_as_srgb, .traits = GH_OF_LIT, .starts = {NORMAL_MAP, ROUGHNESS_MAP}},
    {.make = part_ignored, .traits = GH_OF_LIT, .starts = {METALLIC_ROUGHNESS, SPECULAR, IOR}},
    {.make = roughness, .traits = GH_OF_LIT | GH_OF_SUBJECT, .parameter_count = 1, .step = -0.1},
    {.make = metal, .traits = GH_OF_LIT | GH_OF_SUBJECT, .parameter_count = 1, .step = -0.1},
    {.make = normal_strength, .traits = GH_OF_LIT | GH_OF_SUBJECT, .parameter_count = 1, .step = -0.2},
    {.make = occlusion, .traits = GH_OF_LIT | GH_OF_SUBJECT, .parameter_count = 1, .step = -0.2},
    {.make = normals_flipped, .traits = GH_OF_LIT | GH_OF_SUBJECT, .starts = {GREEN, RED}},
    {0},
};
