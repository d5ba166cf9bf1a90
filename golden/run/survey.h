/* What check and approve share: going through the scenes' shots, and finding the goldens that no shot has. */
#ifndef GH_GOLDEN_SURVEY_H
#define GH_GOLDEN_SURVEY_H

#include "golden/run/run.h"
#include "golden/set/store.h"
#include "ref/scene/scene.h"

#include <goldenhour/render.h>

typedef struct {
    const char *name; /* "scene/shot" */
    const char *scene_path;
    const gh_shot *shot;
    const gh_image *image;   /* NULL unless the survey draws */
    const gh_entry *entry;   /* NULL when the manifest has none */
    const char *golden_path; /* NULL without a set */
} gh_surveyed_shot;

typedef struct gh_survey gh_survey;

struct gh_survey {
    gh_run *run;
    const char *folder; /* of the golden set; NULL for none */
    bool draws;
    bool rehearsal; /* it counts and records nothing, for another will follow */
    gh_store store;
    gh_arena arena;
    bool (*visit)(gh_survey *survey, const gh_surveyed_shot *shot, gh_error *err);
    void *context;
    bool has_moved;     /* none of the manifest's scene paths leads anywhere */
    gh_path_list unmet; /* the shots that were asked for by name, and that no scene so far has had */
    gh_path_list stale; /* sorted names, of those that the filters take */
};

/* Opens the set, and visits the shots that fall to this run one at a time. A scene that cannot be read
 * ends a writing survey, and is recorded by a reading one. Close the survey even if this fails. */
bool gh_survey_run(gh_survey *survey, const char *const *scenes, size_t count, bool writing, gh_error *err);
void gh_survey_close(gh_survey *survey);

/* Why approving this shot would destroy goldens that are not its own, or NULL. */
const char *gh_approval_conflict(const gh_survey *survey, const gh_surveyed_shot *shot, bool from_engine,
                                 gh_arena *arena);

/* Adds the command that approves a failed shot, or says why there is none. `from` is the folder of an engine's images,
 * or NULL for our own. */
void gh_suggest_approval(const gh_survey *survey, const gh_surveyed_shot *shot, const char *from, json_t **result);

json_t *gh_changed_golden_failure(const char *name, const char *path);

/* As stale, or as pruned where the run prunes. */
bool gh_survey_record_stale(gh_survey *survey, gh_error *err);

#endif
