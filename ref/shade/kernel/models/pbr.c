/* glTF's metallic-roughness model. docs/shading.md has the formulas, and says where three.js and Babylon.js depart from
 * them. */
#include "ref/shade/kernel/models/model.h"

#include "ref/shade/kernel/brdf.h"
#include "ref/shade/kernel/cubes.h"
#include "ref/shade/kernel/normals.h"
#include "ref/shade/kernel/weathering.h"

/* A perfect mirror would show no highlight of a point. Babylon.js adds to alpha for that. */
#define LEAST_ROUGHNESS 0.045f
#define BABYLON_ALPHA 0.0005f

/* Of an engine's table of reflectance. Babylon's has 8 bits. */
static const float table_errors[GH_ENGINES] = {0.001f, 0.002f, 0.004f};

/* A vector of fragments. */
typedef struct {
    real metallic, roughness, occlusion, specular;
    real3 dielectric; /* the reflectance head on of what is not metal */
    real3 head_on;    /* and of the whole */
    real grazing;
    real3 view;
    real facing;      /* N . V */
    real normal_step; /* only for Babylon.js: how far the normal turns from one pixel to the next */
    real alpha_squared, view_root;
    real3 diffuse_share; /* what the coat lets through head on */
    lobe_albedo albedo;
    real3 diffuse, reflected; /* the first is still to be multiplied by the diffuse colour */
} fragment;

typedef struct {
    gh_tile_work *work;
    const gh_surface *surface;
    gh_engine engine;
    int count;
    const real3 *normals;
    fragment at[BATCH];
    gh_quads quads; /* only for engines that take derivatives */
} shader;

static void read_material(shader *self)
{
    const gh_surface *surface = self->surface;
    float root = (surface->ior - 1) / (surface->ior + 1);
    real3 dielectric = real3_constant(gh_scaled(surface->specular_color, root * root));
    gh_texel_values texels[BATCH];
    const gh_texture *texture = surface->metallic_roughness_texture;
    if (texture)
        STAGE(gh_read_map)(self->work, texture, texels);
    for (int i = 0; i < self->count; i++) {
        fragment *f = &self->at[i];
        f->metallic = texture ? real_times(texels[i].color.c[2], surface->metallic) : real_constant(surface->metallic);
        f->roughness =
            texture ? real_times(texels[i].color.c[1], surface->roughness) : real_constant(surface->roughness);
        f->specular = real_constant(surface->specular);
        f->dielectric = dielectric;
    }
    if (surface->occlusion_texture && surface->occlusion_texture != texture)
        STAGE(gh_read_map)(self->work, surface->occlusion_texture, texels);
    for (int i = 0; i < self->count; i++)
        self->at[i].occlusion =
            surface->occlusion_texture
                ? real_plus(real_times(real_plus(texels[i].color.c[0], -1), surface->occlusion_strength), 1)
                : real_constant(1);
    if (surface->specular_texture)
        STAGE(gh_read_map)(self->work, surface->specular_texture, texels);
    for (int i = 0; i < self->count && surface->specular_texture; i++)
        self->at[i].specular = real_mul(self->at[i].specular, texels[i].alpha);
    if (surface->specular_color_texture)
        STAGE(gh_read_map)(self->work, surface->specular_color_texture, texels);
    for (int i = 0; i < self->count && surface->specular_color_texture; i++)
        self->at[i].dielectric = real3_mul(dielectric, texels[i].color);
}

/* Water smooths a surface, and snow is neither smooth nor metal. Both fill the normal map's hollows. */
static void apply_weather(shader *self, const gh_water *water, real3 *mapped)
{
    for (int i = 0; i < self->count; i++) {
        fragment *f = &self->at[i];
        real wet = real_min(f->roughness, real_constant(0.3f));
        f->roughness = real_mix(f->roughness, wet, real_clamp(water[i].film, 0, 1));
        f->roughness = real_mix(f->roughness, real_constant(0.08f), water[i].puddle);
        f->roughness = real_mix(f->roughness, real_constant(0.8f), water[i].snow);
        f->metallic = real_mul(f->metallic, real_one_minus(water[i].snow));
        if (self->surface->normal_texture)
            mapped[i] =
                real3_unit(real3_mix(mapped[i], self->work->batch.normal[i], real_max(water[i].puddle, water[i].snow)));
    }
}

GH_INLINE vf apart_along_axes(vf3 a, vf3 b, const vf3 *axes)
{
    vf3 step = vf3_sub(a, b);
    return vf3_largest((vf3){{vf3_dot(step, axes[0]), vf3_dot(step, axes[1]), vf3_dot(step, axes[2])}});
}

GH_INLINE vf apart(vf3 a, vf3 b, const vf3 *unused)
{
    (void)unused;
    return vf3_length(vf3_sub(a, b));
}

/* three.js adds to the roughness how far the mesh's own normal turns over a pixel, along any axis of the view. */
static void roughen_as_three(shader *self)
{
    const gh_eye *eye = &self->work->job->frame->eye;
    const vf3 axes[3] = {vf3_splat(eye->right), vf3_splat(eye->up), vf3_splat(eye->forward)};
    STAGE(gh_find_quads)(self->work, NULL, &self->quads);
    for (int i = 0; i < self->count; i++) {
        real step = real_max(gh_quad_difference(&self->quads, i, 0, apart_along_axes, axes),
                             gh_quad_difference(&self->quads, i, 1, apart_along_axes, axes));
        step = real_widened(step, real_high(step) * vf_min(real3_radius(self->work->batch.normal[i]) * 2, vf_splat(1)));
        self->at[i].roughness =
            real_min(real_add(real_at_least(self->at[i].roughness, LEAST_ROUGHNESS), step), real_constant(1));
    }
}

static void find_steps_as_babylon(shader *self)
{
    STAGE(gh_find_quads)(self->work, self->surface->normal_texture ? self->normals : NULL, &self->quads);
    for (int i = 0; i < self->count; i++) {
        real step = real_max(gh_quad_difference(&self->quads, i, 0, apart, NULL),
                             gh_quad_difference(&self->quads, i, 1, apart, NULL));
        vf error = real3_radius(self->normals[i]) *
                   (self->surface->normal_texture ? vf_splat(1) : vf_min(real_high(step) * 2, vf_splat(1)));
        self->at[i].normal_step = real_at_least(real_widened(step, error), 0);
    }
}

/* Of the highlights. */
GH_INLINE real alpha_of(const shader *self, const fragment *f)
{
    if (self->engine != GH_AS_BABYLON)
        return real_square(real_at_least(f->roughness, LEAST_ROUGHNESS));
    real least = real_pow(real_clamp(f->normal_step, 1e-9f, 1), 0.666f);
    return real_plus(real_square(real_max(f->roughness, least)), BABYLON_ALPHA);
}

static void prepare(shader *self)
{
    const gh_batch *batch = &self->work->batch;
    const real3 black = real3_constant(glms_vec3_zero());
    for (int i = 0; i < self->count; i++) {
        fragment *f = &self->at[i];
        f->view = real3_sub(black, real3_unit(batch->position[i]));
        real facing = real3_dot(self->normals[i], f->view);
        f->facing = real_clamp(self->engine == GH_AS_THREE ? facing : real_abs(facing), 0, 1);
        f->alpha_squared = real_min(real_square(alpha_of(self, f)), real_constant(1));
        f->view_root = smith_root(f->alpha_squared, f->facing);
        f->albedo = lobe_albedo_of(self->work->job->reflectance, f->roughness, f->facing, table_errors[self->engine]);
        f->dielectric = real3_scale(real3_clamp(f->dielectric, 0, 1), f->specular);
        f->head_on = real3_mix(f->dielectric, batch->color[i], f->metallic);
        f->grazing = self->engine == GH_AS_BABYLON ? f->specular : real_mix(f->specular, real_constant(1), f->metallic);
        f->diffuse_share =
            real3_sub(real3_constant(glms_vec3_one()),
                      self->engine == GH_AS_OURS ? real3_all(real3_largest(f->dielectric)) : f->dielectric);
        f->diffuse = f->reflected = black;
    }
}

/* Adds a highlight, and returns Schlick's weight. `color` is what a white surface that faces the light would have. */
GH_INLINE real add_highlight(const shader *self, fragment *f, real3 normal, real3 to_light, real facing, real3 color)
{
    real3 half = real3_add(to_light, f->view);
    real length_squared = real_clamp(real3_length_squared(half), 1e-12f, 4);
    real sine_squared = real_div(real3_length_squared(real3_cross(normal, half)), length_squared);
    sine_squared = real_if_above(real3_dot(normal, half), 0, sine_squared, real_constant(1));
    real lobe = real_mul(ggx_distribution(f->alpha_squared, sine_squared),
                         REAL_RISING(facing, smith_visibility(f->alpha_squared, facing, f->facing, f->view_root)));
    real cosine = real_times(real_sqrt(length_squared), 0.5f);
    real fresnel = self->engine == GH_AS_THREE ? schlick_by_exp2(cosine) : schlick(cosine);
    f->reflected = real3_add(
        f->reflected, real3_mul(real3_scale(color, lobe), real3_mix(f->head_on, real3_all(f->grazing), fresnel)));
    return fresnel;
}

static void add_light(shader *self, const gh_light *light)
{
    gh_arrival arrival;
    STAGE(gh_find_arrival)(self->work, light, self->normals, &arrival);
    for (int i = 0; i < self->count; i++) {
        if (!real_any_positive(real_mul(arrival.strength[i], arrival.facing[i])))
            continue;
        fragment *f = &self->at[i];
        real3 color = real3_scale(real3_constant(light->color), arrival.strength[i]), share = f->diffuse_share;
        real fresnel = add_highlight(self, f, self->normals[i], arrival.to_light[i], arrival.facing[i], color);
        if (self->engine != GH_AS_BABYLON)
            share = real3_mix(share, real3_all(real_one_minus(self->engine == GH_AS_OURS ? f->specular : f->grazing)),
                              fresnel);
        f->diffuse = real3_add(f->diffuse, real3_mul(real3_scale(color, arrival.facing[i]), share));
    }
}

/* Babylon.js gives it a highlight, as of a directional light that wraps around. */
static void add_hemisphere_as_babylon(shader *self, const gh_light *light)
{
    real3 to_light = real3_constant(glms_vec3_negate(light->direction)),
          color = real3_constant(gh_scaled(light->color, 1 / GH_PI));
    for (int i = 0; i < self->count; i++) {
        fragment *f = &self->at[i];
        real facing = real_clamp(real_plus(real_times(real3_dot(self->normals[i], to_light), 0.5f), 0.5f), 0, 1);
        add_highlight(self, f, self->normals[i], to_light, facing, color);
        f->diffuse = real3_add(f->diffuse, real3_mul(hemisphere_light(light, self->normals[i]), f->diffuse_share));
    }
}

static void add_direct_light(shader *self)
{
    const gh_draw_job *job = self->work->job;
    const gh_lighting *lighting = &job->frame->lighting;
    const gh_light sun = {.kind = GH_LIGHT_DIRECTIONAL,
                          .color = gh_scaled(lighting->sun_color, lighting->sun_brightness),
                          .direction = glms_vec3_negate(job->to_sun),
                          .shadow = job->frame->sun_shadow};
    if (glms_vec3_max(sun.color) > 0)
        add_light(self, &sun);
    for (size_t k = 0; k < self->work->light_count; k++) {
        const gh_light *light = self->work->lights[k];
        if (!gh_light_falls_on(light, self->surface))
            continue;
        if (light->kind != GH_LIGHT_HEMISPHERIC)
            add_light(self, light);
        else if (self->engine == GH_AS_BABYLON)
            add_hemisphere_as_babylon(self, light);
    }
    for (int i = 0; i < self->count && self->engine != GH_AS_OURS; i++)
        for (int c = 0; c < 3; c++)
            self->at[i].reflected.c[c] =
                real_mul(self->at[i].reflected.c[c], energy_compensation(self->at[i].albedo, self->at[i].head_on.c[c]));
}

GH_INLINE vf3 reflection_of(vf3 view, vf3 normal)
{
    return vf3_sub(vf3_scale(normal, 2 * vf3_dot(normal, view)), view);
}

GH_INLINE real babylon_alpha_of(const fragment *f)
{
    return real_add(real_plus(real_square(f->roughness), BABYLON_ALPHA), real_times(f->normal_step, 0.75f));
}

/* The middle of the specular lobe, which leans towards the normal as it widens. */
GH_INLINE gh_cube_lookup lobe_of(const shader *self, int i)
{
    const fragment *f = &self->at[i];
    vf3 normal = real3_middle(self->normals[i]);
    normal = BOUNDING ? vf3_unit(normal) : normal;
    vf3 mirrored = reflection_of(real3_middle(f->view), normal), to_normal = vf3_sub(normal, mirrored);
    real lean = self->engine == GH_AS_BABYLON ? real_constant(0) : real_square(real_square(f->roughness));
    vf3 way = vf3_along(mirrored, to_normal, real_middle(lean));
    vf scale = vf3_inverse_length(way), spread = {0};
    if (BOUNDING)
        spread = real3_radius(self->normals[i]) * (2 - real_low(lean)) + real3_radius(f->view) +
                 real_radius(lean) * vf3_length(to_normal);
    return (gh_cube_lookup){.way = vf3_scale(way, scale), .spread = spread * scale};
}

/* `context` has the view and the way to the sky. */
GH_INLINE vf reflections_apart(vf3 a, vf3 b, const vf3 *context)
{
    return vf3_dot(vf3_sub(reflection_of(context[0], a), reflection_of(context[0], b)), context[1]);
}

/* The share of a lobe that is above the horizon, where its middle is at the sine of a height. three.js also spreads
 * that middle over half a pixel each way. */
GH_INLINE real share_of_sky(real height, real alpha, real half_pixel)
{
    real width = real_sub(real_constant(2), real_div(real_constant(2), real_plus(alpha, 1)));
    real across = real_mul(real_square(width), real_one_minus(real_square(height)));
    real upper = real_sqrt(real_add(real_square(real_add(real_abs(height), half_pixel)), across));
    real lower = real_sqrt(real_add(real_square(real_sub(real_abs(height), half_pixel)), across));
    return real_clamp(real_plus(real_div(height, real_at_least(real_add(upper, lower), 2e-4f)), 0.5f), 0, 1);
}

static void reflect_hemisphere(const shader *self, const gh_light *light, const gh_cube_lookup *lobes, real3 *radiance)
{
    for (int i = 0; i < self->count; i++) {
        const fragment *f = &self->at[i];
        const vf3 context[2] = {real3_middle(f->view), vf3_splat(glms_vec3_negate(light->direction))};
        real half_pixel = real_constant(0);
        for (int axis = 0; axis < 2 && self->engine == GH_AS_THREE; axis++)
            half_pixel = real_add(half_pixel,
                                  real_square(gh_quad_difference(&self->quads, i, axis, reflections_apart, context)));
        if (self->engine == GH_AS_THREE)
            half_pixel =
                real_at_least(real_widened(real_times(real_sqrt(half_pixel), 0.5f),
                                           lobes[i].spread + (float)(0.5 / self->work->job->frame->eye.focal_length)),
                              0);
        real height = real_clamp(real_around(vf3_dot(lobes[i].way, context[1]), lobes[i].spread), -1, 1);
        real alpha = real_square(real_at_least(f->roughness, LEAST_ROUGHNESS));
        real skyward = REAL_RISING(height, share_of_sky(height, alpha, half_pixel));
        radiance[i] = real3_add(radiance[i],
                                real3_mix(real3_constant(light->ground_color), real3_constant(light->color), skyward));
    }
}

static void add_environment(shader *self, gh_cube_lookup *lobes, real3 *irradiance, real3 *radiance)
{
    const gh_draw_job *job = self->work->job;
    const gh_cube *cube = &job->environment.filtered->cube;
    bool by_alpha = job->frame->conventions.environment == GH_AS_BABYLON,
         diffuses = !job->frame->environment.reflections_only;
    for (int i = 0; i < self->count; i++)
        lobes[i].lod = by_alpha ? gh_lod_for_alpha(cube, babylon_alpha_of(&self->at[i]))
                                : gh_lod_for_roughness(cube, self->at[i].roughness);
    real3 sharp[BATCH], soft[BATCH];
    STAGE(gh_read_cube)(self->work, &job->environment, lobes, sharp);
    if (diffuses)
        STAGE(gh_read_irradiance)(self->work, self->normals, soft);
    for (int i = 0; i < self->count; i++) {
        /* Babylon.js lets the radiance give way to the irradiance as the lobe widens. */
        radiance[i] =
            real3_add(radiance[i],
                      by_alpha && diffuses ? real3_mix(sharp[i], soft[i], babylon_alpha_of(&self->at[i])) : sharp[i]);
        if (diffuses)
            irradiance[i] = real3_add(irradiance[i], soft[i]);
    }
}

/* What comes from all around, to the diffuse layer and along the specular lobe. */
static void gather_surroundings(shader *self, real3 *irradiance, real3 *radiance)
{
    const gh_frame *frame = self->work->job->frame;
    bool has_map = self->work->job->environment.filtered;
    bool reflects_ambient = self->engine != GH_AS_BABYLON && !(has_map && frame->environment.reflections_only);
    gh_cube_lookup lobes[BATCH];
    for (int i = 0; i < self->count; i++) {
        irradiance[i] = real3_constant(ambient_light(&frame->lighting));
        radiance[i] = reflects_ambient ? irradiance[i] : real3_constant(glms_vec3_zero());
        lobes[i] = lobe_of(self, i);
    }
    if (has_map)
        add_environment(self, lobes, irradiance, radiance);
    bool lacks_quads = self->engine == GH_AS_THREE && self->surface->normal_texture;
    for (size_t k = 0; k < self->work->light_count && self->engine != GH_AS_BABYLON; k++) {
        const gh_light *light = self->work->lights[k];
        if (light->kind != GH_LIGHT_HEMISPHERIC || !gh_light_falls_on(light, self->surface))
            continue;
        for (int i = 0; i < self->count; i++)
            irradiance[i] = real3_add(irradiance[i], hemisphere_light(light, self->normals[i]));
        if (!reflects_ambient)
            continue;
        if (lacks_quads)
            STAGE(gh_find_quads)(self->work, self->normals, &self->quads);
        lacks_quads = false;
        reflect_hemisphere(self, light, lobes, radiance);
    }
}

/* These two turn what comes from all around into what the diffuse layer takes in, and what is reflected. */
static void respond(const shader *self, int i, real3 *irradiance, real3 *radiance)
{
    const fragment *f = &self->at[i];
    real3 base = self->work->batch.color[i], coat;
    bool bounces = self->engine == GH_AS_THREE && self->surface->occlusion_texture;
    real open = f->occlusion, open_lobe = bounces ? specular_visibility(open, f->facing, f->roughness) : open;
    for (int c = 0; c < 3; c++)
        coat.c[c] =
            multiple_scattering(f->albedo, f->dielectric.c[c], self->engine == GH_AS_OURS ? f->specular : f->grazing);
    for (int c = 0; c < 3; c++) {
        real metal =
            multiple_scattering(f->albedo, base.c[c], self->engine == GH_AS_OURS ? real_constant(1) : f->grazing);
        real through = real_one_minus(self->engine == GH_AS_OURS ? real3_largest(coat) : coat.c[c]);
        real albedo = real_mul(base.c[c], real_one_minus(f->metallic));
        irradiance->c[c] = real_mul(real_mul(irradiance->c[c], through),
                                    bounces ? REAL_RISING(open, bounced_visibility(open, albedo)) : open);
        radiance->c[c] =
            real_mul(real_mul(radiance->c[c], real_mix(coat.c[c], metal, f->metallic)),
                     bounces ? REAL_RISING(open_lobe, bounced_visibility(open_lobe, f->head_on.c[c])) : open_lobe);
    }
}

static void respond_as_babylon(const shader *self, int i, real3 *irradiance, real3 *radiance)
{
    const fragment *f = &self->at[i];
    real facing = real3_dot(self->normals[i], f->view);
    real open = real_clamp(real_add(real_square(real_add(facing, f->occlusion)), real_plus(f->occlusion, -1)), 0, 1);
    if (self->surface->normal_texture) {
        /* A normal map may turn the reflection below the surface. */
        gh_cube_lookup lobe = lobe_of(self, i);
        real3 flat = self->work->batch.normal[i];
        real height = real_around(vf3_dot(lobe.way, real3_middle(flat)), lobe.spread + real3_radius(flat));
        open = real_mul(open, real_square(real_clamp(real_plus(real_times(height, 1.1f), 1), 0, 1)));
    }
    *irradiance = real3_scale(real3_mul(*irradiance, f->diffuse_share), f->occlusion);
    for (int c = 0; c < 3; c++) {
        real reflectance = real_mul(single_scattering(f->albedo, f->head_on.c[c], f->grazing),
                                    energy_compensation(f->albedo, f->head_on.c[c]));
        radiance->c[c] = real_mul(real_mul(radiance->c[c], reflectance), open);
    }
}

GH_INLINE real luminance_of(real3 light)
{
    return real_clamp(real3_dot(light, real3_constant(gh_vec3(0.2126, 0.7152, 0.0722))), 0, 1);
}

static void finish(shader *self)
{
    gh_batch *batch = &self->work->batch;
    real3 irradiance[BATCH], radiance[BATCH];
    gather_surroundings(self, irradiance, radiance);
    for (int i = 0; i < self->count; i++) {
        const fragment *f = &self->at[i];
        if (self->engine == GH_AS_BABYLON)
            respond_as_babylon(self, i, &irradiance[i], &radiance[i]);
        else
            respond(self, i, &irradiance[i], &radiance[i]);
        real3 albedo = real3_scale(batch->color[i], real_one_minus(f->metallic));
        batch->color[i] =
            real3_add(real3_mul(albedo, real3_add(f->diffuse, irradiance[i])), real3_add(f->reflected, radiance[i]));
        if (self->surface->specular_over_alpha && self->surface->blend != GH_BLEND_OPAQUE) {
            real glare = real_add(luminance_of(f->reflected), luminance_of(radiance[i]));
            batch->alpha[i] = real_clamp(real_add(batch->alpha[i], real_square(glare)), 0, 1);
        }
    }
}

void STAGE(gh_shade_pbr)(gh_tile_work *work)
{
    const gh_frame *frame = work->job->frame;
    const gh_surface *surface = work->batch.surface;
    if (!work->job->reflectance)
        return;
    real3 mapped[BATCH];
    shader self; /* It is too large to clear. */
    self.work = work;
    self.surface = surface;
    self.engine = frame->conventions.brdf;
    self.count = work->batch.count;
    self.normals = surface->normal_texture ? mapped : work->batch.normal;
    read_material(&self);
    if (surface->normal_texture)
        STAGE(gh_map_normals)(work, mapped);
    gh_water water[BATCH];
    bool weathered = gh_is_weathered(frame, surface);
    if (weathered) {
        STAGE(gh_weather_albedo)(work, water);
        apply_weather(&self, water, mapped);
    }
    for (int i = 0; i < self.count; i++)
        self.at[i].normal_step = real_constant(0);
    if (self.engine == GH_AS_THREE)
        roughen_as_three(&self);
    if (self.engine == GH_AS_BABYLON && !surface->aliased_specular)
        find_steps_as_babylon(&self);
    prepare(&self);
    add_direct_light(&self);
    finish(&self);
    if (weathered)
        STAGE(gh_reflect_in_water)(work, water);
}
