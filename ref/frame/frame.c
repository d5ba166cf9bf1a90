#include "ref/frame/frame.h"

const char *const gh_layer_names[] = {"sky",           "world",     "lamps", "windows", "headlights",
                                      "precipitation", "particles", "fog",   "shadows", NULL};
const char *const gh_blend_names[] = {"opaque", "alpha", "add", NULL};
const char *const gh_tone_curve_names[] = {"none", "reinhard", "filmic", "aces", NULL};
const char *const gh_color_space_names[] = {"display", "linear", NULL};
const char *const gh_fog_rule_names[] = {"by_blend", "to_color", "to_black", "never", NULL};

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
