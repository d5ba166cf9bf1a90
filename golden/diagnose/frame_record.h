/* A frame in brief, to keep with an approved picture. It has every setting of the frame as JSON, but only a hash of
 * each mesh and texture, so it is small. docs/causes.md describes it. */
#ifndef GH_DIAGNOSE_FRAME_RECORD_H
#define GH_DIAGNOSE_FRAME_RECORD_H

#include "base/json.h"
#include "ref/frame/fields.h"

/* The PNG note that holds it. */
#define GH_RECORD_NOTE "Frame"

enum { GH_RECORD_FORMAT = 1 };

typedef enum {
    GH_PART_CAMERA,
    GH_PART_SETTING, /* one field of the frame itself */
    GH_PART_ENVIRONMENT,
    GH_PART_SKYBOX,
    GH_PART_SHADOWS,
    GH_PART_WEATHERING,
    GH_PART_ENGINE, /* one thing in the export's engine_values */
    GH_PART_LIGHT,
    GH_PART_OBJECT /* the instances that share a name in one draw */
} gh_part_kind;

/* Something that can change by itself. */
typedef struct {
    gh_part_kind kind;
    const char *id;               /* the same in another frame that has it */
    const char *name;             /* for people */
    const gh_frame_field *fields; /* of its values that a frame's struct holds; the others are hashes and counts */
    json_t *values;               /* those that are not the defaults */
    size_t index;                 /* of the light, or of the draw */
    gh_pass_kind pass;
    size_t first_instance;
} gh_frame_part;

typedef struct {
    gh_arena arena;
    GH_LIST(gh_frame_part) parts;
    json_t *by_id; /* owns every part's values */
} gh_frame_record;

/* Close it even if this fails. */
bool gh_record_frame(gh_frame_record *out, const gh_frame *frame, gh_error *err);
void gh_frame_record_close(gh_frame_record *record);

/* Stores the record in the image's note, unless it is too long for one. */
bool gh_note_frame(gh_image *image, const gh_frame *frame, gh_error *err);

#endif
