/* The inside of a gh_run, and what its working functions share. */
#ifndef GH_GOLDEN_RUN_H
#define GH_GOLDEN_RUN_H

#include "base/folder.h"
#include "base/overwrite.h"
#include "base/pool.h"
#include "golden/compare/compare.h"
#include "golden/diagnose/diagnosis.h"
#include "golden/report/results.h"

/* A negative number is a limit that was not given. */
typedef struct {
    bool tolerance_given, gpu;
    double max_difference, max_pixels, max_percent, max_flip;
    bool flip;
    double ppd;
} gh_limits;

typedef struct {
    const char *key, *value;
} gh_shot_setting;

typedef enum { GH_STORE_AS_BEFORE, GH_STORE_HASHES, GH_STORE_IMAGES } gh_storage;

typedef struct {
    gh_limits limits;
    const char *mask;
    GH_LIST(gh_region) ignored;
    gh_path_list filters, shots;
    const char *golden, *output, *report, *junit, *markdown, *program, *simd;
    bool prune, replace, report_all, ignore_alpha, no_diagnosis, has_gpu_class;
    int gpu_class; /* in place of the profile's */
    gh_storage storage;
    int threads;
    double epsilon; /* for states */
    /* For judging an engine's images. */
    gh_profile profile, excused; /* the second has only layers */
    const char *baseline;        /* `golden` again, when that holds the engine's own images */
    const char *write_profile, *required_api, *required_device;
    const char *device;                /* that drew them; NULL to go by each image's notes */
    const char *against;               /* the folder of its images */
    gh_path_list command;              /* or the words of what draws them */
    double timeout;                    /* in seconds, for each shot */
    GH_LIST(gh_shot_setting) settings; /* for every shot */
    /* The other options that approve needs, to judge a baseline as check did. */
    GH_LIST(gh_shot_setting) verdict_settings;
} gh_options;

#define GH_DEFAULT_GOLDEN "golden/images"

struct gh_run {
    gh_arena arena;
    gh_options options;
    gh_results results;
    gh_pool *pool;         /* made when first needed */
    gh_renderer *renderer; /* likewise */
    gh_result_handler *on_result;
    gh_progress_handler *on_progress;
    void *user;
    json_t *held_warnings; /* lists of them, by the name of the result that is to carry them; may be NULL */
    gh_path_list inputs;   /* which no output may replace */
    gh_last_cause last_cause;
    bool begun;
    bool has_no_scene;        /* the shots are whatever screenshots a folder has */
    double last_recorded;     /* by gh_seconds_now */
    unsigned layers_met;      /* a bit for each layer that a judged frame has had */
    const char *spare_folder; /* for check's failures, when no other is given */
};

/* A run has one pool, which is its renderer's once it has a renderer. gh_run_pool_at_hand starts no threads, and so
 * may return NULL. */
gh_pool *gh_run_pool_at_hand(const gh_run *run);
gh_pool *gh_run_pool(gh_run *run, gh_error *err);
gh_renderer *gh_run_renderer(gh_run *run, gh_error *err);

/* Where the pictures of failures go: the folder asked for, or else a new temporary one. */
const char *gh_run_output_folder(gh_run *run, gh_error *err);

/* `paths` ends with NULL, or is NULL. */
void gh_run_add_inputs(gh_run *run, const char *const *paths);

/* gh_may_write, with the run's inputs. */
bool gh_run_may_write(const gh_run *run, const char *path, gh_file_kind kind, gh_error *err);

/* With the layers that the options excuse. */
gh_profile gh_run_profile(const gh_run *run);

/* A bit for each layer that --ignore-layers or --statistics names. */
static inline unsigned gh_named_layers(const gh_run *run)
{
    return run->options.excused.ignored | run->options.excused.statistical;
}

/* Whether a value of --shot stands for this name. */
bool gh_run_names(const gh_run *run, const char *shot, const char *name);

/* Whether the filters take this name. */
bool gh_run_wants(const gh_run *run, const char *name);

/* Counts an image into the run's work, and says whether it falls to this shard. */
bool gh_run_takes(gh_run *run, const char *name);

void gh_run_progress(const gh_run *run, size_t done, size_t total, const char *name);

/* A result is built as JSON; NULL means that memory ran out, which gh_run_record reports. */
GH_PRINTF(3) json_t *gh_result_make(const char *name, gh_status status, const char *summary, ...);
GH_PRINTF(3) void gh_result_add(json_t **result, const char *list, const char *format, ...);

/* Sets a field to a path. A failure also lists the path in its details. A NULL path does nothing. */
void gh_result_add_path(json_t **result, const char *key, const char *path);

/* The result if the work was done and memory held out; otherwise it is released. */
json_t *gh_result_if(bool done, json_t *result, gh_error *err);

/* A warning for the result of this name, which is yet to be recorded. */
bool gh_run_hold_warning(gh_run *run, const char *name, const char *warning, gh_error *err);
/* Takes over the result. */
bool gh_run_record(gh_run *run, json_t *result, gh_error *err);

/* Records that an image or a scene could not be read. Running out of memory ends the run instead. */
bool gh_run_record_error(gh_run *run, const char *name, const gh_error *cause, gh_error *err);

typedef struct {
    const char *name;
    const gh_image *expected, *actual;       /* one may be NULL for gh_with_images */
    const char *expected_path, *actual_path; /* NULL for an image that is only in memory */
    const char *picture_path;                /* for the differences; may be NULL */
    bool always_picture;                     /* even when the pair passes */
    const gh_limits *limits;                 /* NULL for the run's */
    const gh_image *const *others;           /* as for gh_compare_desc */
    size_t other_count;
} gh_pair;

/* Compares a pair, and writes its pictures. Returns the result, not yet recorded. */
json_t *gh_examine(gh_run *run, const gh_pair *pair, gh_error *err);

/* For a pair that cannot be compared: puts what images it has in the report. Takes over `result`; NULL on failure. */
json_t *gh_with_images(const gh_run *run, const gh_pair *pair, json_t *result, gh_error *err);

/* The pixels to ignore in an image of this name and size: *mask is NULL for none. */
bool gh_mask_for(const gh_run *run, const gh_pair *pair, gh_arena *arena, const uint8_t **mask, gh_error *err);

#endif
