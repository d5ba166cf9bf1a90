/* A frame as some engine would draw it: a copy that follows a profile, and that a hypothesis may then alter. It borrows
 * its meshes and textures. */
#ifndef GH_VERIFY_VARIANT_H
#define GH_VERIFY_VARIANT_H

#include "golden/verify/textures.h"

typedef struct {
    gh_arena arena;
    gh_arena scratch; /* for alterations; emptied by each reset */
    const gh_frame *original;
    const gh_profile *profile;
    gh_frame frame;

    bool *hidden[GH_PASSES];          /* by instance */
    double shift[2], stretch[2];      /* as in a gh_render_params */
    gh_region window;                 /* unless it is empty, the part of the picture to draw; a reset keeps it */
    const gh_sample_pattern *pattern; /* a reset keeps it */
    int anisotropy;                   /* the same: the degree to draw with, if the profile allows any */
    bool in_other_space;              /* it blends in the other space that its profile allows; a reset keeps it */
    bool soft_cubes;                  /* as in the conventions; a reset keeps it */
    bool instances_altered; /* set by whoever alters them, since there may be too many to copy at every reset */
    gh_lighting_rate per_vertex;
    gh_texture_maker textures;
    bool bounded;       /* its textures carry what only bounds need; a reset keeps it */
    gh_shadows redrawn; /* see gh_variant_redraw_shadows */
    gh_frame lit;       /* `frame`, lit at its vertices */
} gh_frame_variant;

/* Whether any is drawn with maps of the engine's own. */
static inline bool gh_has_own_shadows(const gh_frame *frame)
{
    for (size_t i = 0; frame->shadows && i < frame->shadows->list.count; i++)
        if (gh_is_own_shadow(frame, &frame->shadows->list.items[i]))
            return true;
    return false;
}

/* Close it even if this fails. */
bool gh_variant_open(gh_frame_variant *variant, const gh_frame *original, const gh_profile *profile, gh_error *err);
void gh_variant_close(gh_frame_variant *variant);

/* Undoes every alteration. Nothing moves in memory, so a binned frame that was set from the unaltered variant stays
 * valid. */
void gh_variant_reset(gh_frame_variant *variant);

/* Adopts one choice of a profile. */
void gh_variant_follow(gh_frame_variant *variant, gh_convention convention, int choice);

/* Hides the layers that have a bit, and returns those of them that had something to hide. */
unsigned gh_variant_hide(gh_frame_variant *variant, unsigned layers);

/* Reverses the order of the draws from `first` up to `end`. False if there are not two. */
bool gh_variant_reverse(gh_frame_variant *variant, gh_pass_kind kind, size_t first, size_t end);

/* Leaves a draw with only its instances from `first` up to `end`; the others get new draws. False if there is no room.
 */
bool gh_variant_isolate(gh_frame_variant *variant, gh_pass_kind kind, size_t draw, size_t first, size_t end);

/* Adds a draw of one instance to the end of the blended pass. False if there is no room. */
bool gh_variant_draw_last(gh_frame_variant *variant, gh_draw draw, gh_instance instance);

/* False if there is no room. */
bool gh_variant_add_light(gh_frame_variant *variant, gh_light light);

/* Until the next reset, the shadows follow the altered casters, and not the original's maps. */
void gh_variant_redraw_shadows(gh_frame_variant *variant);

/* The parameters for drawing the picture, or its window. If `alterable`, a binned frame that is set from it sees later
 * alterations that move nothing. */
bool gh_variant_params(gh_frame_variant *variant, bool alterable, gh_render_params *out, gh_error *err);

/* Fills in `lit`. Its instances are those of `frame`. */
bool gh_light_at_vertices(gh_frame_variant *variant);

#endif
