/* The results of a run, from which every kind of output is written.
 *
 * Each is kept as its line of JSON and nothing else of it stays in memory, so results from another process's file are
 * as good as our own. */
#ifndef GH_GOLDEN_RESULTS_H
#define GH_GOLDEN_RESULTS_H

#include "base/json_write.h"
#include "golden/set/digest.h"

#include <goldenhour/golden.h>

/* The worst first, which is the order of every list. */
typedef enum {
    GH_STATUS_ERROR,
    GH_STATUS_FAILED,
    GH_STATUS_MISSING,
    GH_STATUS_STALE,
    GH_STATUS_PASSED,
    GH_STATUS_ADDED,
    GH_STATUS_UPDATED,
    GH_STATUS_PRUNED,
    GH_STATUS_UNCHANGED,
    GH_STATUSES
} gh_status;
extern const char *const gh_status_names[GH_STATUSES + 1];

enum { GH_RESULTS_FORMAT = 1 };

typedef struct {
    gh_status status;
    const char *json; /* begins with the name, so it sorts by that */
    long long milliseconds;
} gh_kept_result;

/* Shard `index` of `count`, from 1; both are 0 for a whole run. */
typedef struct {
    int index, count;
} gh_shard;

typedef struct {
    gh_arena arena;
    const char *command;
    bool single; /* one pair of images */
    GH_LIST(gh_kept_result) records;
    size_t counts[GH_STATUSES];
    size_t compared; /* the images that were held against something */
    gh_shard shard;
    /* The images of all shards together, by which a merge knows that they split the same work. */
    size_t total;
    gh_digest work;
    char summary[256];
} gh_results;

static inline gh_verdict gh_status_verdict(gh_status status)
{
    return status == GH_STATUS_ERROR     ? GH_VERDICT_ERROR
           : status <= GH_STATUS_MISSING ? GH_VERDICT_FAIL
                                         : GH_VERDICT_PASS;
}

gh_verdict gh_results_verdict(const gh_results *results);

/* Sorts the records and sums them up. */
void gh_results_close(gh_results *results);

/* "" where the result has no such text. */
const char *gh_result_text(const json_t *result, const char *key);

/* Both are false for NULL. */
static inline bool gh_result_passes(const json_t *result)
{
    return json_is_true(json_object_get(result, "pass"));
}

static inline bool gh_result_fails(const json_t *result)
{
    return json_is_false(json_object_get(result, "pass"));
}

/* Appends a list of texts, a line each. */
void gh_result_lines(const json_t *result, const char *key, gh_buffer *out);

/* In these writers, running out of memory shows in the buffer's arena. */
void gh_write_json(const gh_results *results, gh_buffer *out);
void gh_write_junit(const gh_results *results, gh_buffer *out);
void gh_write_markdown(const gh_results *results, gh_buffer *out);
void gh_write_page(const gh_results *results, gh_buffer *out);

/* A record as a value to release, or NULL with the buffer's arena marked. */
json_t *gh_kept_result_open(const gh_kept_result *record, gh_buffer *out);

#endif
