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
    FIELD(bool, ignores_depth, false, GH_AS_BOOL, .feature = "depth_state", .format_2 = true)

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

static inline bool gh_fades_to_black(const gh_surface *surface)
{
    return surface->fog == GH_FOG_BY_BLEND ? surface->blend == GH_BLEND_ADD : surface->fog == GH_FOG_TO_BLACK;
}

#endif
