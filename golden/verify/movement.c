#include "golden/verify/movement.h"

static void turn_towards(vec3s *axis, vec3s *towards, double degrees)
{
    vec3s was = *axis;
    *axis = gh_along(gh_scaled(was, gh_cos(degrees)), *towards, gh_sin(degrees));
    *towards = gh_along(gh_scaled(*towards, gh_cos(degrees)), was, -gh_sin(degrees));
}

void gh_move_view(gh_frame_variant *variant, gh_movement movement, const double *parameter)
{
    gh_eye *eye = &variant->frame.eye;
    switch (movement) {
    case GH_SHIFT:
        variant->shift[0] += parameter[0];
        variant->shift[1] += parameter[1];
        break;
    case GH_ZOOM:
    case GH_SQUEEZE:
        variant->stretch[0] += parameter[0];
        variant->stretch[1] += parameter[movement == GH_SQUEEZE];
        break;
    case GH_ROLL:
        turn_towards(&eye->up, &eye->right, parameter[0]);
        break;
    case GH_TURN:
        turn_towards(&eye->up, &eye->right, parameter[0]);
        turn_towards(&eye->forward, &eye->right, parameter[1]);
        turn_towards(&eye->forward, &eye->up, parameter[2]);
        break;
    case GH_RISE:
        eye->position.z += (float)parameter[0];
        break;
    default:
        eye->position = glms_vec3_add(eye->position, gh_vec3(parameter[0], parameter[1], parameter[2]));
    }
}

/* The flow of a point at a view depth of 1 that is moved so in the world. */
static vec2s flow_by(vec3s moved, const gh_landmark *at, const gh_eye *eye)
{
    double ahead = glms_vec3_dot(moved, eye->forward);
    return gh_vec2(eye->focal_length * glms_vec3_dot(moved, eye->right) - at->x * ahead,
                   -eye->focal_length * glms_vec3_dot(moved, eye->up) - at->y * ahead);
}

vec2s gh_flow_of(gh_movement movement, int parameter, const gh_landmark *at, const gh_eye *eye)
{
    double x = at->x, y = at->y, f = eye->focal_length, radian = GH_PI / 180;
    vec3s ray = gh_along(gh_along(eye->forward, eye->right, x / f), eye->up, -y / f),
          axis = gh_vec3(parameter == 0, parameter == 1, parameter == 2);
    switch (movement) {
    case GH_SHIFT:
        return gh_vec2(axis.x, axis.y);
    case GH_ZOOM:
        return gh_vec2(x, y);
    case GH_SQUEEZE:
        return gh_vec2(x * axis.x, y * axis.y);
    case GH_ROLL:
    case GH_TURN:
        return glms_vec2_scale(parameter == 0   ? gh_vec2(y, -x)
                               : parameter == 1 ? gh_vec2(-f - x * x / f, -x * y / f)
                                                : gh_vec2(x * y / f, f + y * y / f),
                               (float)radian);
    case GH_RISE:
        return flow_by(gh_vec3(0, 0, -at->depth), at, eye);
    case GH_STEP:
        return flow_by(gh_scaled(axis, -at->depth), at, eye);
    case GH_SKY_TURN:
        return flow_by(gh_vec3(radian * ray.y, -radian * ray.x, 0), at, eye);
    case GH_SLIDE:
        return flow_by(gh_scaled(axis, at->depth), at, eye);
    default:
        return flow_by(gh_scaled(glms_vec3_sub(eye->position, at->origin), at->depth), at, eye);
    }
}
