/* Comparing images in memory, through the public API. */
#ifndef GH_TESTS_COMPARING_H
#define GH_TESTS_COMPARING_H

#include "tests/support/support.h"

/* With options such as "tolerance=gpu flip=true". */
static inline gh_run *run_with(const char *options)
{
    gh_error err = {0};
    gh_run *run = gh_run_create(NULL, NULL, NULL, &err);
    char *rest, *words = text_of("%s", options);
    for (char *key = strtok_r(words, "= ", &rest); key; key = strtok_r(NULL, "= ", &rest))
        if (!gh_run_set(run, key, strtok_r(NULL, " ", &rest), &err))
            fail_msg("%s", err.message);
    return run;
}

/* Finishes the run, and frees it. */
static inline json_t *only_result(gh_run *run, bool done, gh_error *err)
{
    char *json = done && gh_run_finish(run, err) ? gh_run_json(run, err) : NULL;
    gh_run_free(run);
    if (!json)
        fail_msg("%s", err->message);
    return field(parse_json(keep(json, free)), "results.0");
}

static inline json_t *compare(const gh_image *expected, const gh_image *actual, const char *options)
{
    gh_run *run = run_with(options);
    gh_error err = {0};
    return only_result(run, gh_run_compare(run, "pair", expected, actual, &err), &err);
}

static inline bool passes(const gh_image *expected, const gh_image *actual, const char *options)
{
    return json_is_true(field(compare(expected, actual, options), "pass"));
}

#endif
