/* What check and approve share: going through the shots of scenes, of exports or of a folder of screenshots, and
 * finding the goldens that no shot has. */
#ifndef GH_GOLDEN_SURVEY_H
#define GH_GOLDEN_SURVEY_H

#include "golden/export/sources.h"
#include "golden/run/run.h"
#include "golden/set/store.h"
#include "ref/frame/frame.h"
#include "ref/scene/scene.h"

typedef struct {
    const char *name;
    const gh_shot_source *source; /* NULL for a screenshot */
    const gh_shot *shot;          /* a scene's, or NULL */
    const gh_frame *frame;        /* an export's, or NULL */
    gh_target target;             /* of either */
    const gh_image *image;        /* our picture if the survey draws; otherwise the visitor's to set to the engine's */
    const char *image_path;       /* where the folder of an engine's images has this one, or would; or NULL */
    gh_entries entries;           /* its pictures in the manifest */
} gh_surveyed_shot;

typedef struct gh_survey gh_survey;

struct gh_survey {
    gh_run *run;
    const char *folder; /* of the golden set; NULL for none */
    bool draws;
    bool dry_run; /* the survey only visits; it counts and records nothing */
    gh_store store;
    gh_arena arena;
    bool (*visit)(gh_survey *survey, const gh_surveyed_shot *shot, gh_error *err);
    void *context;
    gh_shot_sources sources; /* sorted by name */
    bool has_moved;          /* none of the manifest's scene paths leads anywhere */
    gh_path_list unmet;      /* the shots that were asked for by name, and that nothing so far has had */
    gh_path_list stale;      /* sorted names, of those that the filters take */
};

/* Opens the set, and visits the shots that fall to this run one at a time. With no scene, they are the screenshots in
 * the options' folder. What cannot be read ends a writing survey, and is recorded by a reading one. Close the survey
 * even if this fails. */
bool gh_survey_run(gh_survey *survey, const char *const *scenes, size_t count, bool writing, gh_error *err);
void gh_survey_close(gh_survey *survey);

/* For a check or an approve that was given no scene. Fails on options that need one. */
bool gh_begin_without_scene(gh_run *run, gh_error *err);

/* Our picture of a scene's shot or of an export. */
gh_image *gh_draw_surveyed(gh_run *run, const gh_surveyed_shot *shot, gh_error *err);

/* Records each stale golden: as pruned if the run prunes, and otherwise as stale. */
bool gh_survey_record_stale(gh_survey *survey, gh_error *err);

/* The rest are for the survey's own parts. */
bool gh_survey_screenshots(gh_survey *survey, gh_error *err);
void gh_survey_find_lost_sources(gh_survey *survey);
void gh_survey_find_lost_shots(gh_survey *survey, const char *group, gh_path_list *names);
void gh_survey_note_stale(gh_survey *survey, const char *name);

/* Takes the name off the unmet ones, and then asks gh_run_takes. */
bool gh_survey_takes(gh_survey *survey, const char *name);

/* Fails a writing survey with the cause, and otherwise records it under this name. */
bool gh_survey_cannot_read(gh_survey *survey, const char *name, const gh_error *cause, gh_error *err);

/* The file of the scene or export that a golden is of, if it is there. */
const char *gh_survey_owner(const gh_survey *survey, const gh_entry *entry, gh_arena *arena);

#endif
