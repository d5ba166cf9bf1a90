/* The choices that a scene makes for its surfaces and its picture, and that a frame hands on to a back end. */
#ifndef GOLDENHOUR_MODES_H
#define GOLDENHOUR_MODES_H

typedef enum gh_filter { GH_FILTER_TRILINEAR = 0, GH_FILTER_BILINEAR = 1, GH_FILTER_NEAREST = 2 } gh_filter;

typedef enum gh_texel_filter { GH_TEXEL_LINEAR = 0, GH_TEXEL_NEAREST = 1 } gh_texel_filter;
typedef enum gh_mip_filter { GH_MIP_LINEAR = 0, GH_MIP_NEAREST = 1, GH_MIP_NONE = 2 } gh_mip_filter;

/* Any of glTF's twelve pairs of filters. Zero is trilinear. */
typedef struct gh_filters {
    gh_texel_filter mag, min; /* within a level, when the texture is magnified and when it is minified */
    gh_mip_filter mip;        /* between levels */
} gh_filters;

typedef enum gh_wrap { GH_WRAP_REPEAT = 0, GH_WRAP_CLAMP = 1, GH_WRAP_MIRROR = 2 } gh_wrap;

typedef enum gh_blend { GH_BLEND_OPAQUE = 0, GH_BLEND_ALPHA = 1, GH_BLEND_ADD = 2 } gh_blend;

typedef enum gh_fog_mode { GH_FOG_NONE = 0, GH_FOG_LINEAR = 1, GH_FOG_EXP = 2, GH_FOG_EXP2 = 3 } gh_fog_mode;

/* What fog does to a surface. */
typedef enum gh_fog_rule {
    GH_FOG_BY_BLEND = 0, /* added light fades to black, and all else to the fog's colour */
    GH_FOG_TO_COLOR = 1,
    GH_FOG_TO_BLACK = 2,
    GH_FOG_NEVER = 3
} gh_fog_rule;

typedef enum gh_tone_curve {
    GH_TONE_NONE = 0,
    GH_TONE_REINHARD = 1,
    GH_TONE_FILMIC = 2,
    GH_TONE_ACES = 3,
    GH_TONE_AGX = 4,
    GH_TONE_NEUTRAL = 5, /* Khronos PBR Neutral */
    GH_TONE_CINEON = 6,
    GH_TONE_EXPONENTIAL = 7
} gh_tone_curve;

/* How a surface turns light into colour. docs/shading.md has the formulas. */
typedef enum gh_shading {
    GH_SHADING_DEFAULT = 0, /* Lambert, unless a profile chooses */
    GH_SHADING_LAMBERT = 1,
    GH_SHADING_PBR = 2,   /* glTF's metallic-roughness model */
    GH_SHADING_SKYBOX = 3 /* it shows the frame's skybox, as seen from the eye */
} gh_shading;

typedef enum gh_light_kind {
    GH_LIGHT_POINT = 0, /* or, with a cone, a spotlight */
    GH_LIGHT_DIRECTIONAL = 1,
    GH_LIGHT_HEMISPHERIC = 2 /* its colour fills the half of the sky that it shines from, and the ground's the other */
} gh_light_kind;

/* How a point light ends at its range, where x is the distance over the range. */
typedef enum gh_fade {
    GH_FADE_DEFAULT = 0, /* smooth, unless a profile chooses */
    GH_FADE_SMOOTH = 1,  /* (1 - x^4)^2, as in Godot 4 and three.js */
    GH_FADE_GLTF = 2,    /* 1 - x^4 */
    GH_FADE_HARD = 3,    /* it stops there */
    GH_FADE_RAMP = 4,    /* (1 - x)^falloff in place of the power of the distance, as in Godot 3 */
    GH_FADE_NONE = 5     /* it has no range */
} gh_fade;

#endif
