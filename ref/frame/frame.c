#include "ref/frame/frame.h"

const char *const gh_layer_names[] = {"sky",           "world",     "lamps", "windows", "headlights",
                                      "precipitation", "particles", "fog",   "shadows", NULL};
const char *const gh_blend_names[] = {"opaque", "alpha", "add", NULL};
const char *const gh_tone_curve_names[] = {"none",    "reinhard", "filmic",      "aces", "agx",
                                           "neutral", "cineon",   "exponential", NULL};
const char *const gh_color_space_names[] = {"display", "linear", NULL};
const char *const gh_fog_rule_names[] = {"by_blend", "to_color", "to_black", "never", NULL};
const char *const gh_shading_names[] = {"default", "lambert", "pbr", "skybox", NULL};
const char *const gh_light_kind_names[] = {"point", "directional", "hemispheric", NULL};
const char *const gh_fade_names[] = {"default", "smooth", "gltf", "hard", "ramp", "none", NULL};

/* A map is only ever turned or mirrored, so the transpose undoes its transform. */
mat3s gh_into_map(const gh_placed_map *placed)
{
    mat4s placing = glms_mat4_mul(gh_turn(GH_AXIS_Z, -placed->heading), placed->transform);
    for (int axis = 0; axis < 3; axis++)
        placing.col[axis] = glms_vec4(gh_unit_or_zero(glms_vec3(placing.col[axis])), 0);
    return glms_mat4_pick3t(placing);
}

bool gh_frame_has_shading(const gh_frame *frame, gh_shading shading)
{
    for (int kind = 0; kind < GH_PASSES; kind++)
        GH_EACH (draw, frame->passes[kind].draws)
            if (draw->surface.shading == shading)
                return true;
    return false;
}

const char *const *gh_frame_files(const gh_frame *frame)
{
    static const char *const none[] = {NULL};
    return frame->files ? frame->files : none;
}

void gh_frame_free(gh_frame *frame)
{
    if (!frame)
        return;
    if (frame->shadows)
        gh_arena_free(&frame->shadows->arena);
    frame->shadows = NULL;
    /* A published frame lives in its own arena. */
    gh_arena arena = frame->arena;
    frame->arena = (gh_arena){0};
    gh_arena_free(&arena);
}
