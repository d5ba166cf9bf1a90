/* An engine's deliberate departures from docs/arithmetic.md. docs/profiles.md describes the file. Zero departs from
 * nothing. */
#ifndef GH_VERIFY_PROFILE_H
#define GH_VERIFY_PROFILE_H

#include "base/json_write.h"
#include "golden/compare/compare.h"
#include "ref/shade/params.h"

/* Each has a few named choices, of which the first is ours. */
typedef enum {
    GH_SHADING_MODEL,
    GH_BRDF,
    GH_ENVIRONMENT_FILTER,
    GH_FOG_DISTANCE,

    GH_FOG_RAMP,
    GH_FOG_EXPONENTIAL,
    GH_FOG_ON_ADDED,
    GH_FOG_FACTOR,
    GH_LIGHT_RANGE,
    GH_GLTF_LIGHTS,
    GH_LIGHT_CAP,
    GH_SPOT_CONE,
    GH_LIGHTING_RATE,
    GH_GLOSS,
    GH_ENCODING,
    GH_BLEND_SPACE,
    GH_TONE_CURVE,
    GH_WHITE_POINT,
    GH_ACES_GAIN,
    GH_PIXEL_CENTRE,
    GH_PRECISION,
    GH_DITHERING,
    GH_OTHER_BLEND_SPACE,
    GH_ANISOTROPY,
    GH_SHADOW_MAPS,
    GH_SHADOW_ACNE,
    GH_MIP_AVERAGING,
    GH_COMPRESSION,
    GH_DEPTH_BITS,
    GH_SAMPLES,
    GH_CENTROID,
    GH_SHADER_PRECISION,
    GH_OWN_RAIN,
    GH_GPU_CLASS,
    GH_CONVENTIONS
} gh_convention;

enum { GH_MOST_CHOICES = 9 };

typedef struct {
    const char *key;
    const char *choices[GH_MOST_CHOICES + 1];
    const char *meanings[GH_MOST_CHOICES]; /* of each choice but ours, as a cause would put it */
    const char *kind;                      /* of that cause */
} gh_convention_info;
extern const gh_convention_info gh_conventions[GH_CONVENTIONS];

typedef enum { GH_LIGHT_PIXELS, GH_LIGHT_VERTICES, GH_LIGHT_FIXED_FUNCTION } gh_lighting_rate;
typedef enum { GH_SINGLE_PRECISION, GH_HALF_SHADING, GH_HALF_EVERYWHERE } gh_shader_precision;
typedef enum { GH_UNCOMPRESSED, GH_COMPRESSED_BC, GH_COMPRESSED_ETC, GH_COMPRESSED_ASTC } gh_compression;
typedef enum { GH_GPU_DESKTOP, GH_GPU_MOBILE, GH_GPU_MINIMUM, GH_GPU_CLASSES } gh_gpu_class;

typedef struct {
    const char *name; /* NULL for none */
    int choice[GH_CONVENTIONS];
    unsigned ignored, statistical; /* a bit for each gh_layer */
    bool ignore_alpha;             /* the engine leaves alpha that means nothing */
    const char *mask;
    GH_LIST(gh_region) boxes;    /* to ignore */
    double shift[2], stretch[2]; /* as in a gh_render_params. No file has them: a diagnosis takes them for granted. */
} gh_profile;

static inline gh_shading gh_profile_shading(const gh_profile *profile)
{
    return profile->choice[GH_SHADING_MODEL] ? GH_SHADING_PBR : GH_SHADING_DEFAULT;
}

/* NULL past the end. */
const gh_profile *gh_shipped_profile(size_t index);

/* A shipped one by its name, or else a file. */
bool gh_profile_open(gh_arena *arena, const char *name, gh_profile *out, gh_error *err);

/* `path`, which may be NULL, is where the file will be: masks are named from there. */
json_t *gh_profile_json(const gh_profile *profile, const char *path);

/* A profile that is already at the path keeps its keys. Any other file there is refused. */
bool gh_profile_save(const gh_profile *profile, const char *path, gh_error *err);

/* Adds a layer, by its name, to those that are ignored or to those that are judged by statistics. */
bool gh_profile_excuse(gh_profile *profile, const char *layer, bool by_statistics, gh_error *err);

/* The layers whose pieces another engine would put elsewhere. */
enum { GH_SCATTERED_LAYERS = 1 << GH_LAYER_PRECIPITATION | 1 << GH_LAYER_PARTICLES };

#endif
