/* How a draw's triangles are shaded and blended. Colours are in the frame's working space. field.h explains the lists.
 */
#ifndef GH_FRAME_SURFACE_H
#define GH_FRAME_SURFACE_H

#include "raster/texture.h"
#include "ref/frame/field.h"

/* What water and snow make of a surface. */
typedef enum {
    GH_FINISH_HARD,
    GH_FINISH_LOOSE,
    GH_FINISH_SOFT,
    GH_FINISH_GLASS,
    GH_FINISH_WATER,
    GH_FINISH_NONE
} gh_finish;

/* clang-format off */

#define GH_OF_PBR .format_2 = true, .in_scenes = true

/* gh_material_desc has each of these too, and says what it means. */
#define GH_MATERIAL_FIELDS(FIELD) \
    FIELD(gh_blend, blend, GH_BLEND_OPAQUE, GH_AS_CHOICE, .choices = gh_blend_names) \
    FIELD(const gh_texture *, texture, NULL, GH_AS_TEXTURE) \
    FIELD(vec2s, uv_offset, GH_ZERO_VECTOR, GH_AS_FLOATS, GH_ANY) \
    FIELD(vec2s, uv_scale, GH_ONES_2, GH_AS_FLOATS, GH_ANY, .feature = "uv_scale", .format_2 = true) \
    FIELD(float, lod_bias, 0, GH_AS_FLOATS, .lowest = -16, .highest = 16, .feature = "lod_bias", .format_2 = true, \
          .in_scenes = true) \
    FIELD(vec3s, emission, GH_ZERO_VECTOR, GH_AS_FLOATS, GH_UP_TO(FLT_MAX)) \
    FIELD(const gh_texture *, emission_texture, NULL, GH_AS_TEXTURE, .feature = "emission_texture") \
    FIELD(float, gloss, 0, GH_AS_FLOATS, GH_UP_TO(GH_VAST)) \
    FIELD(float, ceiling, FLT_MAX, GH_AS_FLOATS, GH_UP_TO(FLT_MAX)) \
    FIELD(float, cutoff, 0, GH_AS_FLOATS, GH_UP_TO(GH_VAST), .feature = "cutoff") \
    FIELD(gh_fog_rule, fog, GH_FOG_BY_BLEND, GH_AS_CHOICE, .choices = gh_fog_rule_names, .feature = "fog_rule", \
          .format_2 = true) \
    FIELD(bool, unlit, false, GH_AS_BOOL) \
    FIELD(bool, double_sided, false, GH_AS_BOOL) \
    FIELD(bool, actor, false, GH_AS_BOOL) \
    FIELD(bool, ignores_shadows, false, GH_AS_BOOL, .feature = "ignores_shadows", .format_2 = true) \
    FIELD(bool, premultiplies, false, GH_AS_BOOL, .feature = "premultiplied_alpha", .format_2 = true) \
    FIELD(bool, blends_premultiplied, false, GH_AS_BOOL, .feature = "premultiplied_alpha", .format_2 = true) \
    FIELD(bool, writes_depth, false, GH_AS_BOOL, .feature = "depth_state", .format_2 = true) \
    FIELD(bool, ignores_depth, false, GH_AS_BOOL, .feature = "depth_state", .format_2 = true) \
    FIELD(gh_shading, shading, GH_SHADING_DEFAULT, GH_AS_CHOICE, .choices = gh_shading_names, .format_2 = true) \
    GH_PBR_FIELDS(FIELD)

/* These count only with PBR shading, whose feature covers them all. */
#define GH_PBR_FIELDS(FIELD) \
    FIELD(float, metallic, 0, GH_AS_FLOATS, GH_UP_TO(1), GH_OF_PBR) \
    FIELD(float, roughness, 1, GH_AS_FLOATS, GH_UP_TO(1), GH_OF_PBR) \
    FIELD(float, specular, 1, GH_AS_FLOATS, GH_UP_TO(1), GH_OF_PBR) \
    FIELD(vec3s, specular_color, GH_ONES_3, GH_AS_FLOATS, GH_UP_TO(1e6), GH_OF_PBR) \
    FIELD(float, ior, 1.5f, GH_AS_FLOATS, GH_UP_TO(1e6), GH_OF_PBR) \
    FIELD(float, normal_scale, 1, GH_AS_FLOATS, .lowest = -1e6, .highest = 1e6, GH_OF_PBR) \
    FIELD(float, occlusion_strength, 1, GH_AS_FLOATS, GH_UP_TO(1), GH_OF_PBR) \
    FIELD(const gh_texture *, normal_texture, NULL, GH_AS_TEXTURE, .is_data = true, GH_OF_PBR) \
    FIELD(const gh_texture *, metallic_roughness_texture, NULL, GH_AS_TEXTURE, .is_data = true, GH_OF_PBR) \
    FIELD(const gh_texture *, occlusion_texture, NULL, GH_AS_TEXTURE, .is_data = true, GH_OF_PBR) \
    FIELD(const gh_texture *, specular_texture, NULL, GH_AS_TEXTURE, .is_data = true, GH_OF_PBR) \
    FIELD(const gh_texture *, specular_color_texture, NULL, GH_AS_TEXTURE, GH_OF_PBR) \
    FIELD(bool, flips_green, false, GH_AS_BOOL, GH_OF_PBR) \
    FIELD(bool, specular_over_alpha, false, GH_AS_BOOL, GH_OF_PBR) \
    FIELD(bool, aliased_specular, false, GH_AS_BOOL, GH_OF_PBR)

/* A catcher is unlit, but darkens in shadows. `casts` has a bit for each gh_caster. `weathering` is how far the surface
 * darkens, shines, holds puddles and holds snow. */
#define GH_SURFACE_FIELDS(FIELD) \
    FIELD(vec3s, color, GH_ONES_3, GH_AS_FLOATS, GH_UP_TO(FLT_MAX)) \
    FIELD(float, opacity, 1, GH_AS_FLOATS, GH_UP_TO(GH_VAST)) \
    GH_MATERIAL_FIELDS(FIELD) \
    FIELD(bool, catcher, false, GH_AS_BOOL, .feature = "shadow_catcher") \
    FIELD(unsigned, casts, 0, GH_AS_INT, GH_UP_TO(255), .is_mask = true) \
    FIELD(vec4s, weathering, GH_ZERO_VECTOR, GH_AS_FLOATS, GH_UP_TO(2))

/* clang-format on */

typedef struct {
    GH_SURFACE_FIELDS(GH_FIELD_MEMBER)
    gh_finish finish; /* effects turn it into `weathering`, and nothing that draws reads it */
} gh_surface;

static inline gh_surface gh_plain_surface(void)
{
    return (gh_surface){GH_SURFACE_FIELDS(GH_FIELD_DEFAULT)};
}

/* Bit for bit, so that it costs a few word comparisons. */
static inline bool gh_same_surface(const gh_surface *a, const gh_surface *b)
{
#define GH_FIELD_SAME(type, name, ...) memcmp(&a->name, &b->name, sizeof(type)) == 0 &&
    return GH_SURFACE_FIELDS(GH_FIELD_SAME) a->finish == b->finish; /* NOLINT(bugprone-suspicious-memory-comparison) */
#undef GH_FIELD_SAME
}

/* Only what decides where a surface has holes, for drawing its depth. */
static inline gh_surface gh_surface_outline(const gh_surface *surface)
{
    gh_surface outline = gh_plain_surface();
    outline.texture = surface->texture;
    outline.opacity = surface->opacity;
    outline.uv_offset = surface->uv_offset;
    outline.uv_scale = surface->uv_scale;
    outline.lod_bias = surface->lod_bias;
    outline.cutoff = surface->cutoff;
    outline.unlit = true;
    return outline;
}

static inline bool gh_is_pbr(const gh_surface *surface)
{
    return surface->shading == GH_SHADING_PBR && !surface->unlit;
}

/* Our gloss for a physical roughness from 0 to 1. */
static inline float gh_gloss_of(double roughness)
{
    return (float)(0.5 * (1 - roughness) * (1 - roughness) * (1 - roughness));
}

static inline float gh_roughness_of(double gloss)
{
    return (float)(1 - gh_pow(gh_min(2 * gloss, 1), 1.0 / 3));
}

/* Gives a model to a lit surface that has none. One that has only a gloss takes its roughness from that. */
static inline void gh_choose_shading(gh_surface *surface, gh_shading shading)
{
    if (surface->shading != GH_SHADING_DEFAULT || surface->unlit)
        return;
    surface->shading = shading;
    if (shading == GH_SHADING_PBR && surface->roughness == 1 && !surface->metallic_roughness_texture)
        surface->roughness = gh_roughness_of(surface->gloss);
}

static inline bool gh_fades_to_black(const gh_surface *surface)
{
    return surface->fog == GH_FOG_BY_BLEND ? surface->blend == GH_BLEND_ADD : surface->fog == GH_FOG_TO_BLACK;
}

#endif
