/* What each graphics API provides. One device may exist at a time, and any failure ends the program. */
#ifndef BACKENDS_DEVICE_H
#define BACKENDS_DEVICE_H

#include "backends/common/batches.h"

/* GLSL text for OpenGL ES, SPIR-V for Vulkan. */
typedef struct {
    const void *code;
    size_t size;
} shader;

typedef struct {
    shader vertex, fragment;
} shader_pair;

extern const shader_pair scene_shaders, depth_shaders, tone_shaders;

typedef struct device device;

/* With `validate`, anything that the API's debugging aids object to is a failure. */
device *device_create(bool validate);
void device_free(device *self);

const char *device_api(const device *self);
const char *device_name(const device *self);

/* As lines of "key: value". That of "samples" lists the counts that it can draw with. */
void device_print_limits(const device *self);

/* What the shaders give every device. */
#define SHADER_FEATURES                                                                                                \
    "uv_scale", "lod_bias", "fog_rule", "depth_state", "point_lights", "cutoff", "emission_texture", "height_fog",     \
        "stage_lights", "shadows", "shadow_fade", "shadow_catcher", "weathering", "filters", "ignores_shadows", "pbr", \
        "environment", "skybox", "texture_views", "distant_lights", "attenuation", "more_curves", "gamma",             \
        "sample_counts"

/* For gh_frame_require. */
const char *const *device_features(const device *self);

/* Uploads a frame in place of the last, and takes over its schedule. Pipelines are kept, so the shaders must outlive
 * the device. */
void device_load(device *self, const plan *source, batches *work, const shader_pair *shaders);

/* Draws what is loaded, and reads it back into an 8-bit image of its size. */
void device_draw(device *self, gh_image *image);

#endif
