/* Comparing images and keeping goldens. docs/commands.md describes the options, and docs/ci.md the results.
 *
 * A run gathers results: create it, set options, call one of the working functions, then finish it. Those functions
 * return false only when the work could not be done. Images that differ, and single files that cannot be read, are
 * results, and show in the verdict. */
#ifndef GOLDENHOUR_GOLDEN_H
#define GOLDENHOUR_GOLDEN_H

#include <goldenhour/frame.h>

#ifdef __cplusplus
extern "C" {
#endif

typedef struct gh_run gh_run;

/* The values are the command's exit statuses. */
typedef enum gh_verdict { GH_VERDICT_PASS = 0, GH_VERDICT_FAIL = 1, GH_VERDICT_ERROR = 2 } gh_verdict;

/* Why an image failed. docs/oracle.md lists the kinds. */
typedef struct gh_cause_info {
    const char *kind;   /* such as "fog" */
    const char *detail; /* such as "fog end is about 120 m, expected 150" */
} gh_cause_info;

/* An object with failing pixels, and the worst of them. */
typedef struct gh_object_info {
    const char *name, *layer;
    size_t pixels;
    int x, y;
    const char *channel; /* "red", "green" or "blue" */
    int actual, allowed[2];
} gh_object_info;

/* One that is passed to a handler is valid only during the call. Later releases may add members at the end. */
typedef struct gh_result {
    const char *name;
    const char *status; /* "passed", "failed", "missing", "error", "stale", ... */
    gh_verdict verdict;
    const char *summary;  /* one line */
    const char *details;  /* whole lines, or "" */
    const char *warnings; /* likewise */
    const char *json;     /* all of the above, and the measurements */
    size_t failing_pixels;
    /* The likeliest cause and the largest object come first. Each list ends with NULL. */
    const gh_cause_info *const *causes;
    const gh_object_info *const *objects;
} gh_result;

/* Judges one image of a frame in one call. `options` is NULL, or keys and values for gh_run_set and then NULL. Floats
 * are linear light, and go through the frame's tone map. */
GH_API gh_result *gh_judge_pixels(const gh_frame *frame, const gh_image_desc *pixels, const char *const *options,
                                  gh_error *err);
GH_API void gh_result_free(gh_result *result);

/* A profile is a shipped one's name or a file, or NULL for none. The first is gh_scene_load, but if the profile chooses
 * PBR, models keep their maps and their metal. The second draws the reference that an image is judged by. */
GH_API gh_scene *gh_scene_load_for_profile(const char *path, const char *profile, gh_error *err);
GH_API gh_image *gh_render_for_profile(gh_renderer *renderer, const gh_frame *frame, const char *profile,
                                       gh_pixel_format format, gh_error *err);

typedef void gh_result_handler(const gh_result *result, void *user);

/* Called before each image. `total` counts those of the current scene or folder. */
typedef void gh_progress_handler(size_t done, size_t total, const char *name, void *user);

/* Either handler may be NULL. They are called on the calling thread. */
GH_API gh_run *gh_run_create(gh_result_handler *on_result, gh_progress_handler *on_progress, void *user, gh_error *err);
GH_API void gh_run_free(gh_run *run);

/* Sets an option by its name on the command line, without "--": "tolerance" to "gpu", or "flip" to "true". */
GH_API bool gh_run_set(gh_run *run, const char *key, const char *value, gh_error *err);

/* Clears what an earlier run left in this run's outputs, so that a run which stops early cannot pass for one that
 * finished. It fails if an output is a file of another kind, or one of `inputs`. The working functions call it, so a
 * program need do so only if it could fail before it reaches them. */
GH_API bool gh_run_begin(gh_run *run, const char *const *inputs, size_t count, gh_error *err);

/* Compares two 8- or 16-bit images in memory. It may be called many times in one run. */
GH_API bool gh_run_compare(gh_run *run, const char *name, const gh_image *expected, const gh_image *actual,
                           gh_error *err);

/* Asks the oracle whether a correct GPU could have drawn this image of a shot, or of a frame. Either may
 * be called many times in one run. */
GH_API bool gh_run_judge(gh_run *run, const char *name, const gh_shot *shot, const gh_image *image, gh_error *err);
GH_API bool gh_run_judge_frame(gh_run *run, const char *name, const gh_frame *frame, const gh_image *image,
                               gh_error *err);

/* Compares two image files, or two folders of them. */
GH_API bool gh_run_diff(gh_run *run, const char *expected, const char *actual, gh_error *err);

/* Draw the scenes' shots, and compare them with the golden set or store them in it. With "against" or "run", the first
 * judges an engine's images instead; with "from", the second stores them. `scenes` may also have exports, and folders
 * of them. With a count of 0, the shots are the screenshots in the folder that "against" or "from" names. */
GH_API bool gh_run_check(gh_run *run, const char *const *scenes, size_t count, gh_error *err);
GH_API bool gh_run_approve(gh_run *run, const char *const *scenes, size_t count, gh_error *err);

/* Compares an engine's own dump of its state, as CSV, JSON Lines or JSON, with the shot's at each time in it. */
GH_API bool gh_run_check_state(gh_run *run, const gh_shot *shot, const char *dump, gh_error *err);

/* Takes in the results of shards: report folders, or files of gh_run_json. */
GH_API bool gh_run_merge(gh_run *run, const char *const *shards, size_t count, gh_error *err);

/* Writes the report, the JUnit file and the Markdown summary that the options ask for. */
GH_API bool gh_run_finish(gh_run *run, gh_error *err);

/* The worst of the results. A run with nothing to compare fails. */
GH_API gh_verdict gh_run_verdict(const gh_run *run);

/* Such as "2 failed, 19 passed". Owned by the run, and valid once it is finished. */
GH_API const char *gh_run_summary(const gh_run *run);

/* Everything about a finished run. Release it with gh_text_free. */
GH_API char *gh_run_json(const gh_run *run, gh_error *err);

#ifdef __cplusplus
}
#endif
#endif
