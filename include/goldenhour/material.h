/* How a draw is shaded and blended. Zero is the default of every member: an opaque, white, lit surface. */
#ifndef GOLDENHOUR_MATERIAL_H
#define GOLDENHOUR_MATERIAL_H

#include <goldenhour/modes.h>
#include <stdbool.h>

typedef struct gh_texture gh_texture;

enum { GH_MATERIAL_NUMBERS = 40 };

typedef struct gh_material_desc {
    /* The numbers come first, laid out as a std140 struct, so that a back end can upload them as they are. */
    float color[4];     /* the fourth is the opacity; all zero is opaque white */
    float emission[3];  /* added to the lit colour, times its texture */
    float gloss;        /* the strength of a reflection of the horizon and the sun */
    float uv_offset[2]; /* added after the scale */
    float uv_scale[2];  /* all zero is 1, 1 */
    float ceiling;      /* the most that a channel of the lit colour can be; 0 is no limit */
    float cutoff;       /* an opaque surface has holes where its alpha is below this */
    float lod_bias;     /* in mip levels */

    /* These count only with PBR shading, and mean what they do in glTF. */
    float metallic;
    float specular_color[3];  /* all zero is white */
    float specular;           /* the default is 1, and a negative one is none */
    float roughness;          /* 0 is a mirror */
    float ior;                /* the default is 1.5 */
    float normal_scale;       /* the default is 1 */
    float occlusion_strength; /* the default is 1 */
    float reserved_numbers[16];

    const gh_texture *texture;
    const gh_texture *emission_texture;           /* without it, `texture` serves */
    const gh_texture *normal_texture;             /* green points towards the texture's first row */
    const gh_texture *metallic_roughness_texture; /* blue and green */
    const gh_texture *occlusion_texture;          /* red */
    const gh_texture *specular_texture;           /* alpha */
    const gh_texture *specular_color_texture;
    gh_shading shading;
    gh_blend blend;
    gh_fog_rule fog;
    bool unlit;
    bool double_sided;         /* otherwise only faces that are anticlockwise as seen are drawn */
    bool actor;                /* it receives the lights that are for actors only */
    bool premultiplies;        /* the shader multiplies its colour by its alpha */
    bool blends_premultiplied; /* the blend's source factor is 1, and not the alpha */
    bool writes_depth;         /* though it is blended */
    bool ignores_depth;        /* it is drawn over all that came before, after the opaque draws */
    bool ignores_shadows;      /* no shadow falls on it */
    bool flips_green;          /* its normal texture's green points towards the last row, as DirectX's tools write it */
    bool specular_over_alpha;  /* where it is blended, what it reflects makes it more opaque */
    bool aliased_specular;     /* under a profile, it does without Babylon.js's specular anti-aliasing */
    long long reserved[16];    /* for later members; zero */
} gh_material_desc;

#endif
