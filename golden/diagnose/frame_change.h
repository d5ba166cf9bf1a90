/* One way in which today's frame differs from the approved one: finding it, undoing it, and putting it into words. */
#ifndef GH_DIAGNOSE_FRAME_CHANGE_H
#define GH_DIAGNOSE_FRAME_CHANGE_H

#include "golden/compare/compare.h"
#include "golden/diagnose/frame_record.h"
#include "golden/verify/variant.h"

#include <string.h>

typedef struct {
    const gh_frame_part *part; /* today's; NULL if it is gone */
    gh_node was;               /* its approved values; it has no value if the part is new */
    const char *key;           /* the first value that differs; NULL for a part that is new or gone */
    bool has_other_mesh;
} gh_frame_change;

typedef GH_LIST(gh_frame_change) gh_frame_changes;

/* `approved` is the record's "parts". The list is in today's arena, which shows if memory runs out. */
gh_frame_changes gh_find_frame_changes(gh_frame_record *today, gh_node approved);

/* A record has no meshes or textures, so not every change can be undone. The others only show where they could matter.
 */
typedef enum {
    GH_UNDONE,   /* the variant is as the approved frame was */
    GH_LEFT_OUT, /* the variant lacks the thing that has changed */
    GH_ONLY_BOX  /* the variant is unaltered, and only the thing's box on the screen is known */
} gh_undoing;

/* A profile may alter a setting, so settings and the camera are undone in `original`. Reset the variant after those. */
gh_undoing gh_undo_change(gh_frame_variant *variant, gh_frame *original, const gh_frame_change *change);

/* Such as "lamp2: intensity is 0, was 60". */
gh_cause gh_change_in_words(const gh_frame *frame, const gh_frame_change *change);

/* Whether a change is one to a light. */
static inline bool gh_changes_a_light(const gh_frame_change *change)
{
    return change->part ? change->part->kind == GH_PART_LIGHT
                        : strncmp(change->was.key, "light/", strlen("light/")) == 0;
}

#endif
