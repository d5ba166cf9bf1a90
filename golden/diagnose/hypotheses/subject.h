/* The parts of a frame that a hypothesis may blame, and which of them lie under the failing pixels. */
#ifndef GH_DIAGNOSE_HYPOTHESES_SUBJECT_H
#define GH_DIAGNOSE_HYPOTHESES_SUBJECT_H

#include "golden/verify/pick.h"
#include "golden/verify/verify.h"

typedef enum {
    GH_SCOPE_ALL,
    GH_SCOPE_SCENERY, /* all but the sky */
    GH_SCOPE_PASS,
    GH_SCOPE_BLEND, /* every draw with one blend mode */
    GH_SCOPE_LAYER,
    GH_SCOPE_TEXTURE, /* every draw with one texture */
    GH_SCOPE_DRAW,
    GH_SCOPE_OBJECT, /* one name in one layer */
    GH_SCOPE_NAME,   /* one name in every layer */
    GH_SCOPE_INSTANCE,
    GH_SCOPES
} gh_scope;

/* Whatever shares the scope with one instance. */
typedef struct {
    gh_scope scope;
    gh_pass_kind pass;
    size_t draw, instance;
    double share; /* of the failing pixels that it lies under */
    bool local;   /* that share is only of the worst place */
} gh_subject;

enum { GH_MOST_SUBJECTS = 14, GH_MOST_CASTERS = 6, GH_LONGEST_SUBJECT = 120 };

typedef struct {
    gh_subject subjects[GH_MOST_SUBJECTS];
    size_t count;
    gh_subject casters[GH_MOST_CASTERS]; /* objects under some of the failing pixels, whose shadows could be the rest */
    size_t caster_count;
    double lit, scenery;      /* shares of the failing pixels */
    double nearest, farthest; /* the view depths of the failing scenery; 0 for none */
    vec3s place;              /* of the scenery in the middle of the worst place; the eye if there is none */
} gh_candidates;

void gh_find_candidates(gh_candidates *out, const gh_verification *verification, gh_region worst);

/* The instance that an item of the verification's binned frame stands for. */
gh_subject gh_subject_of_item(const gh_verification *verification, size_t item);

/* That of its first instance. */
static inline const gh_draw *gh_subject_draw(const gh_subject *subject, const gh_frame *frame)
{
    return &frame->passes[subject->pass].draws.items[subject->draw];
}

/* An object of the world may have been found by a part that is blended. */
static inline bool gh_subject_is_solid(const gh_subject *subject, const gh_frame *frame)
{
    return subject->pass == GH_PASS_OPAQUE || gh_subject_draw(subject, frame)->layer == GH_LAYER_WORLD;
}

bool gh_subject_has_draw(const gh_subject *subject, const gh_frame *frame, gh_pass_kind pass, size_t draw);
bool gh_subject_has(const gh_subject *subject, const gh_frame *frame, gh_pass_kind pass, size_t draw, size_t instance);

/* Whether all of it is in its first instance's layer. */
bool gh_subject_keeps_to_layer(const gh_subject *subject, const gh_frame *frame);

/* Such as "the sky" or "windows of block-7". */
void gh_subject_name(const gh_subject *subject, const gh_frame *frame, char out[GH_LONGEST_SUBJECT]);

#endif
