/* One pair of images, from pixels to a result with its pictures. */
#include "golden/run/findings.h"

#include "base/cpu.h"
#include "base/float_mode.h"
#include "golden/compare/pictures.h"
#include "golden/report/folder.h"

#include <string.h>

static bool add_to_report(const gh_run *run, gh_pack_contents contents, json_t **result, gh_error *err)
{
    if (!run->options.report || !(contents.expected || contents.actual))
        return true;
    return gh_report_add_pack(run->options.report, &contents, gh_run_pool_at_hand(run), result, err);
}

static bool keep_pair(const gh_run *run, const gh_pair *pair, json_t **result, gh_error *err)
{
    return add_to_report(run, (gh_pack_contents){.expected = pair->expected, .actual = pair->actual}, result, err);
}

json_t *gh_with_images(const gh_run *run, const gh_pair *pair, json_t *result, gh_error *err)
{
    bool done = keep_pair(run, pair, &result, err);
    return gh_result_if(done, result, err);
}

static bool save_picture(const gh_run *run, const gh_pair *pair, const gh_image *picture, json_t **result,
                         gh_error *err)
{
    gh_result_add_path(result, "difference", pair->picture_path);
    const char *const sources[] = {pair->actual_path, pair->expected_path, NULL};
    return gh_image_may_save(pair->picture_path, sources, err) &&
           gh_run_may_write(run, pair->picture_path, GH_FILE_IMAGE, err) &&
           gh_image_save(picture, pair->picture_path, err);
}

static void add_sources(const gh_pair *pair, json_t **result)
{
    const char *a = pair->expected->color_tag, *b = pair->actual->color_tag;
    if (strcmp(a, b) != 0)
        gh_result_add(result, "warnings",
                      "the colour tags differ (expected: %s; actual: %s); the stored samples were compared",
                      *a ? a : "none", *b ? b : "none");
    gh_result_add_path(result, "expected", pair->expected_path);
    gh_result_add_path(result, "actual", pair->actual_path);
}

static bool examine_sizes(const gh_run *run, const gh_pair *pair, json_t **result, gh_error *err)
{
    const gh_image *a = pair->expected, *b = pair->actual;
    *result = gh_size_failure(pair->name, a->width, a->height, b);
    add_sources(pair, result);
    gh_image *both = pair->picture_path ? gh_picture_side_by_side(a, b, err) : NULL;
    bool done = (!pair->picture_path || (both && save_picture(run, pair, both, result, err))) &&
                keep_pair(run, pair, result, err);
    gh_image_free(both);
    return done;
}

bool gh_report_shows(const gh_run *run, const gh_comparison *comparison, const json_t *result)
{
    return run->options.report && (gh_result_fails(result) || comparison->differing);
}

bool gh_draw_pictures(const gh_run *run, const gh_pair *pair, const gh_comparison *comparison,
                      const gh_flip_errors *flip, json_t **result, gh_error *err)
{
    if (pair->picture_path && (pair->always_picture || gh_result_fails(*result))) {
        gh_image *picture =
            flip ? gh_picture_of_flip(comparison, flip, err) : gh_picture_of_differences(comparison, err);
        bool saved = picture && save_picture(run, pair, picture, result, err);
        gh_image_free(picture);
        if (!saved)
            return false;
    }
    gh_pack_contents all = {.expected = pair->expected, .actual = pair->actual, .comparison = comparison, .flip = flip};
    if (gh_report_shows(run, comparison, *result))
        return add_to_report(run, all, result, err);
    return !run->options.report_all || add_to_report(run, (gh_pack_contents){.actual = pair->actual}, result, err);
}

static bool examine_pixels(gh_run *run, const gh_pair *pair, json_t **result, gh_error *err)
{
    const gh_limits *limits = pair->limits ? pair->limits : &run->options.limits;
    gh_arena arena = {0};
    gh_comparison comparison = {0};
    gh_compare_desc desc = {.expected = pair->expected,
                            .actual = pair->actual,
                            .others = pair->others,
                            .other_count = pair->other_count,
                            .tolerance = gh_tolerance_of(limits),
                            /* The page works out other ranges from the result's limits. */
                            .keep_ranges = run->options.report && limits->gpu,
                            .pool = gh_run_pool_at_hand(run),
                            .simd = run->options.simd};
    gh_flip_errors measured, *flip = gh_needs_flip(limits) ? &measured : NULL;
    int simd;
    bool done = gh_mask_for(run, pair, &arena, &desc.mask, err) && gh_compare_images(&comparison, &desc, err);
    if (done && flip) {
        gh_pool *pool = gh_run_pool(run, err);
        done = pool && gh_simd_choose(run->options.simd, &simd, err) &&
               gh_flip_measure(&comparison, limits->ppd, pool, simd, flip, err);
    }
    if (done) {
        *result = gh_findings(pair->name, &comparison, flip, limits);
        add_sources(pair, result);
        done = gh_draw_pictures(run, pair, &comparison, flip, result, err);
    }
    gh_comparison_free(&comparison);
    gh_arena_free(&arena);
    return done;
}

json_t *gh_examine(gh_run *run, const gh_pair *pair, gh_error *err)
{
    gh_image *opaque[2] = {0};
    gh_pair seen = *pair;
    if (run->options.ignore_alpha) {
        seen.expected = opaque[0] = gh_image_without_alpha(pair->expected, pair->expected->format, err);
        seen.actual = opaque[1] = opaque[0] ? gh_image_without_alpha(pair->actual, pair->actual->format, err) : NULL;
    }
    if (!seen.actual) {
        gh_image_free(opaque[0]);
        return NULL;
    }
    fenv_t callers = gh_float_mode_enter();
    json_t *result = NULL;
    bool same_size = seen.expected->width == seen.actual->width && seen.expected->height == seen.actual->height;
    bool done = same_size ? examine_pixels(run, &seen, &result, err) : examine_sizes(run, &seen, &result, err);
    gh_float_mode_leave(&callers);
    gh_image_free(opaque[0]);
    gh_image_free(opaque[1]);
    return gh_result_if(done, result, err);
}

bool gh_run_compare(gh_run *run, const char *name, const gh_image *expected, const gh_image *actual, gh_error *err)
{
    if (!gh_image_check_still(expected, name, err) || !gh_image_check_still(actual, name, err))
        return false;
    if (!gh_run_begin(run, NULL, 0, err))
        return false;
    if (!gh_run_takes(run, name))
        return true;
    json_t *result = gh_examine(run, &(gh_pair){.name = name, .expected = expected, .actual = actual}, err);
    return result && gh_run_record(run, result, err);
}
