/* Whether a correct GPU could have drawn an image, and where not. docs/oracle.md explains the method. */
#ifndef GH_ORACLE_RULING_H
#define GH_ORACLE_RULING_H

#include "golden/verify/draft.h"
#include "golden/verify/scatter.h"
#include "golden/verify/weigh.h"

/* The images are opaque, of 8 bits and of the frame's size. */
typedef struct {
    gh_renderer *renderer;
    const gh_frame *frame;
    const gh_shot *shot; /* NULL for a frame that came from a file */
    const gh_profile *profile;
    const gh_image *actual;
    const gh_image *baseline; /* may be NULL */
    const uint8_t *mask;      /* may be NULL */
} gh_case;

/* It must not move. */
typedef struct {
    gh_draft draft;
    gh_stage *stage;      /* doubtful, of the draft */
    gh_image *reference;  /* the draft as we draw it */
    unsigned scattered;   /* the layers that it lacks, since the engine scatters them its own way */
    gh_scatter scatter;   /* of those */
    gh_response response; /* the baseline's, if there is one */
    gh_comparison comparison;
    gh_offence *offences; /* by pixel, where it fails */
} gh_ruling;

/* Free the ruling even if this fails. */
bool gh_rule(gh_ruling *ruling, const gh_case *the_case, gh_error *err);
void gh_ruling_free(gh_ruling *ruling);

/* After more pixels have been marked as failing. */
void gh_ruling_recount(gh_ruling *ruling);

static inline bool gh_ruling_passes(const gh_ruling *ruling)
{
    return !ruling->comparison.marked[GH_MARK_FAILING] && !*ruling->scatter.complaint;
}

/* The draft as it now is, by way of a stage. Given `like`, it first takes on that image's pattern of samples. */
gh_image *gh_draft_draw(gh_draft *draft, gh_renderer *renderer, gh_stage *stage, const gh_image *like, gh_error *err);

#endif
