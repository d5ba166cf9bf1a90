/* A builder's life, and the frame's own settings. */
#include "ref/frame/desc/desc.h"

#include "base/float_mode.h"
#include "ref/frame/description.h"
#include "ref/frame/fields.h"

#include <stdlib.h>

/* How far a matrix that was worked out in single precision may be from the form that it should have. */
#define MATRIX_ERROR 1e-3

void gh_builder_place_error(gh_frame_builder *self, const char *what, size_t index, const char *name)
{
    gh_error cause = self->error;
    gh_error_set(&self->error, cause.code, (gh_place){0}, "%s %zu%s%.100s%s: %.800s", what, index, name ? " (" : "",
                 name ? name : "", name ? ")" : "", cause.message);
}

static bool place_by_matrix(gh_frame_builder *self, const float view[16])
{
    gh_eye *eye = &self->frame.eye;
    vec3s rows[3], position = glms_vec3_zero();
    for (int row = 0; row < 3; row++) {
        rows[row] = gh_builder_vector(self, gh_vec3(view[row], view[4 + row], view[8 + row]));
        position = gh_along(position, rows[row], -view[12 + row]);
    }
    eye->position = position;
    gh_aim_eye(eye, glms_vec3_negate(rows[2]), rows[1]);
    if (!(glms_vec3_distance(eye->right, rows[0]) + glms_vec3_distance(eye->up, rows[1]) +
              glms_vec3_norm(glms_vec3_add(eye->forward, rows[2])) <
          MATRIX_ERROR))
        return gh_fail(&self->error,
                       "the camera's view matrix scales or mirrors; expected a rotation and a translation");
    return true;
}

static bool place_camera(gh_frame_builder *self, const gh_camera_desc *desc)
{
    if (!gh_is_zero(desc->view, 16))
        return place_by_matrix(self, desc->view);
    gh_eye *eye = &self->frame.eye;
    eye->position = gh_builder_vector(self, gh_vec3_at(desc->position));
    vec3s forward = glms_vec3_sub(gh_builder_vector(self, gh_vec3_at(desc->look_at)), eye->position);
    gh_aim_eye(eye, gh_is_zero(forward.raw, 3) ? gh_vec3(0, 1, 0) : forward,
               gh_is_zero(desc->up, 3) ? gh_vec3(0, 0, 1) : gh_builder_vector(self, gh_vec3_at(desc->up)));
    return true;
}

static bool set_lens(gh_frame_builder *self, const gh_camera_desc *desc)
{
    gh_eye *eye = &self->frame.eye;
    gh_target target = self->frame.target;
    const float *m = desc->projection;
    if (gh_is_zero(m, 16)) {
        if (!(desc->fov >= 0 && desc->fov < 180))
            return gh_fail(&self->error, "the camera's fov is %g; expected degrees, under 180", desc->fov);
        eye->focal_length = gh_focal_length(target.height, gh_or_default(desc->fov, 60));
        eye->near = gh_or_default(desc->near_plane, eye->near);
        eye->far = gh_or_default(desc->far_plane, eye->far);
        return true;
    }
    if (m[11] != -1 || m[15] != 0 || m[8] != 0 || m[9] != 0)
        return gh_fail(&self->error, "the camera's projection is not a symmetric perspective one");
    if (!(fabs((double)m[0] * target.width / (m[5] * (double)target.height) - 1) < MATRIX_ERROR))
        return gh_fail(&self->error, "the camera's projection has the aspect ratio %g, but the frame is %dx%d",
                       m[5] / m[0], target.width, target.height);
    eye->focal_length = m[5] * (target.height / 2.0);
    eye->near = m[14] / (m[10] - 1.0);
    eye->far = m[10] < -1 ? m[14] / (m[10] + 1.0) : GH_VAST;
    return true;
}

static void set_lighting(gh_frame_builder *self, const gh_frame_desc *desc)
{
    gh_lighting *lighting = &self->frame.lighting;
    if (!gh_is_zero(desc->sun_direction, 3))
        gh_set_sun_direction(lighting, gh_builder_vector(self, gh_vec3_at(desc->sun_direction)));
    lighting->sun_color = gh_vec3_at(desc->sun_color);
    lighting->ambient_color = gh_vec3_at(desc->ambient_color);
    lighting->sun_brightness = lighting->ambient_brightness = 1;
    lighting->fog = (gh_fog){.mode = desc->fog.mode,
                             .start = desc->fog.start,
                             .end = desc->fog.end,
                             .density = desc->fog.density,
                             .color = gh_vec3_at(desc->fog.color)};
}

static bool set_up(gh_frame_builder *self, const gh_frame_desc *desc)
{
    gh_frame *frame = &self->frame;
    gh_error *err = &self->error;
    frame->target =
        (gh_target){.width = desc->width, .height = desc->height, .samples = desc->samples ? desc->samples : 1};
    if (desc->width < 1 || desc->height < 1 || desc->width > GH_MAX_IMAGE_SIDE || desc->height > GH_MAX_IMAGE_SIDE)
        return gh_fail(err, "the frame is %dx%d; each side must be 1 to %d", desc->width, desc->height,
                       GH_MAX_IMAGE_SIDE);
    if (!gh_is_sample_count(frame->target.samples))
        return gh_fail(err, "the frame has %d samples; expected 1, 2, 4 or 8", desc->samples);
    frame->linear = desc->linear;
    frame->tone_map = (gh_tone_map){.curve = desc->curve,
                                    .exposure = gh_or_default(desc->exposure, frame->tone_map.exposure),
                                    .white = gh_or_default(desc->white, frame->tone_map.white),
                                    .gamma = desc->gamma};
    frame->background = gh_vec3_at(desc->background);
    set_lighting(self, desc);
    if (!place_camera(self, &desc->camera) || !set_lens(self, &desc->camera))
        return false;
    if (!(frame->eye.far > frame->eye.near))
        return gh_fail(err, "the camera's far plane must be beyond its near plane");
    return gh_check_fields(gh_frame_fields, frame, err) && gh_check_fields(gh_tone_fields, frame, err) &&
           gh_check_fields(gh_camera_fields, frame, err) && gh_check_fields(gh_lighting_fields, frame, err) &&
           gh_builder_add_shadow(self, &desc->sun_shadow, &frame->sun_shadow);
}

gh_frame_builder *gh_frame_begin(const gh_frame_desc *desc)
{
    gh_frame_builder *self = malloc(sizeof *self);
    if (!self)
        return NULL;
    fenv_t callers = gh_float_mode_enter();
    *self = (gh_frame_builder){.frame = gh_empty_frame(), .axes = desc->axes, .shading = desc->shading};
    set_up(self, desc);
    gh_float_mode_leave(&callers);
    return self;
}

gh_frame *gh_frame_end(gh_frame_builder *builder, gh_error *err)
{
    if (!builder) {
        gh_fail_memory(err);
        return NULL;
    }
    fenv_t callers = gh_float_mode_enter();
    gh_frame *frame = NULL;
    if (!builder->error.code && !builder->frame.skybox.map && gh_frame_has_shading(&builder->frame, GH_SHADING_SKYBOX))
        gh_fail(&builder->error, "a draw shows the skybox, but the frame has none");
    if (!builder->error.code && gh_aim_own_shadows(&builder->frame, &builder->error)) {
        gh_frame_show_skybox(&builder->frame);
        frame = gh_frame_publish(&builder->frame, err);
    } else {
        gh_frame_free(&builder->frame);
        if (err)
            *err = builder->error;
    }
    gh_float_mode_leave(&callers);
    free(builder);
    return frame;
}
