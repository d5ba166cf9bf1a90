/* Comparing images in memory, through the public API. */
#ifndef GH_TESTS_COMPARING_H
#define GH_TESTS_COMPARING_H

#include "tests/support/support.h"

/* The pair's result under options such as "tolerance=gpu flip=true". */
static inline json_t *compare(const gh_image *expected, const gh_image *actual, const char *options)
{
    gh_error err = {0};
    gh_run *run = gh_run_create(NULL, NULL, NULL, &err);
    char *rest, *words = text_of("%s", options);
    bool done = true;
    for (char *key = strtok_r(words, "= ", &rest); key && done; key = strtok_r(NULL, "= ", &rest))
        done = gh_run_set(run, key, strtok_r(NULL, " ", &rest), &err);
    char *json = done && gh_run_compare(run, "pair", expected, actual, &err) && gh_run_finish(run, &err)
                     ? gh_run_json(run, &err)
                     : NULL;
    gh_run_free(run);
    if (!json)
        fail_msg("%s", err.message);
    return field(parse_json(keep(json, free)), "results.0");
}

static inline bool passes(const gh_image *expected, const gh_image *actual, const char *options)
{
    return json_is_true(field(compare(expected, actual, options), "pass"));
}

#endif
