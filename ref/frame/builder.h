/* How every producer puts a frame together: a scene's effects, the export loader, and the public builder. Running out
 * of memory shows in the frame's arena. */
#ifndef GH_FRAME_BUILDER_H
#define GH_FRAME_BUILDER_H

#include "ref/frame/frame.h"

/* The most that one frame may hold. docs/limits.md gives them to users. */
enum { GH_MOST_TRIANGLES = 100000000, GH_MOST_LIGHTS = 100000 };

/* A frame of one pixel with nothing in it, and every setting at its default. */
gh_frame gh_empty_frame(void);

/* In pixels, for a vertical field of view in degrees. */
static inline double gh_focal_length(double height, double fov)
{
    return height / 2 * gh_cos(fov / 2) / gh_sin(fov / 2);
}

/* Sets the eye's axes. If it looks along `up`, east is to the right. */
void gh_aim_eye(gh_eye *eye, vec3s forward, vec3s up);

/* Sets the sun's heading and pitch. */
void gh_set_sun_direction(gh_lighting *lighting, vec3s to_sun);

/* Gives a light a cone. The angles are from its axis, in degrees. */
bool gh_aim_spotlight(gh_light *light, vec3s direction, double inner, double outer, gh_error *err);

/* From axes with Y up, as glTF has them, to ours. */
static inline vec3s gh_from_y_up(vec3s v)
{
    return (vec3s){{v.x, -v.z, v.y}};
}

/* The pass for a draw that names none. */
gh_pass_kind gh_usual_pass(gh_layer layer, const gh_surface *surface);

/* Both extend the pass's last draw if only the instances differ. gh_pass_add_draw expects the draw's instances to be in
 * the pass already. */
void gh_pass_add_draw(gh_arena *arena, gh_pass *pass, const gh_draw *draw);
void gh_frame_add_instance(gh_frame *frame, gh_pass_kind pass, gh_layer layer, const gh_mesh *mesh,
                           const gh_surface *surface, gh_instance instance);

/* The same in the usual pass. As in glTF, a transform that mirrors the mesh does not turn it inside out. */
void gh_frame_place(gh_frame *frame, gh_layer layer, const gh_mesh *mesh, const gh_surface *surface,
                    gh_instance instance);

/* Puts a box around the eye before the rest of the sky, if the frame has a skybox that no draw shows yet. */
void gh_frame_show_skybox(gh_frame *frame);

#endif
