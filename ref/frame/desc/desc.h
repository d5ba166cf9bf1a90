/* The inside of the public builder, which turns descriptions into a frame. */
#ifndef GH_FRAME_DESC_DESC_H
#define GH_FRAME_DESC_DESC_H

#include "ref/frame/builder.h"
#include "ref/frame/shadow_aim.h"

#include <goldenhour/builder.h>

struct gh_frame_builder {
    gh_frame frame;
    gh_axes axes;
    gh_shading shading;
    gh_error error; /* the first */
    size_t meshes, textures, draws;
    double triangles;
};

static inline bool gh_builder_is_sound(const gh_frame_builder *self)
{
    return self && !self->error.code && !self->frame.arena.exhausted;
}

/* Puts a prefix such as "draw 3 (crate): " before the builder's error. `name` may be NULL. */
void gh_builder_place_error(gh_frame_builder *self, const char *what, size_t index, const char *name);

/* Gives the shadow's number, or 0 if it is not enabled. */
bool gh_builder_add_shadow(gh_frame_builder *self, const gh_shadow_desc *desc, size_t *number);

static inline bool gh_is_zero(const float *values, size_t count)
{
    for (size_t i = 0; i < count; i++)
        if (values[i] != 0)
            return false;
    return true;
}

static inline float gh_or_default(float value, double fallback)
{
    return value != 0 ? value : (float)fallback;
}

static inline vec3s gh_vec3_at(const float *values)
{
    return (vec3s){{values[0], values[1], values[2]}};
}

/* From the caller's axes to ours. */
static inline vec3s gh_builder_vector(const gh_frame_builder *self, vec3s v)
{
    return self->axes == GH_Y_UP ? gh_from_y_up(v) : v;
}

/* The same for a transform into the world. A matrix of zeros leaves `out` as it is. */
bool gh_builder_transform(gh_frame_builder *self, const float given[16], mat4s *out);

#endif
