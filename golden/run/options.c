/* A run's options, from text. */
#include "golden/run/capture.h"

#include "base/cpu.h"
#include "base/json.h"
#include "base/names.h"
#include "base/text.h"
#include "golden/compare/flip.h"

#include <math.h>
#include <string.h>

enum { MOST_SHARDS = 10000 };

static bool parse_within(const char *text, double lowest, double highest, bool whole, double *out, gh_error *err)
{
    double value;
    if (!gh_parse_number(text, &value) || value < lowest || value > highest || (whole && value != floor(value)))
        return gh_fail(err, "is \"%.100s\"; expected a %snumber from %.10g to %.10g", text, whole ? "whole " : "",
                       lowest, highest);
    *out = value;
    return true;
}

/* Whole numbers with a separator between them. */
static bool parse_list(const char *text, char separator, int count, int *out)
{
    for (int i = 0; i < count; i++) {
        double value;
        if (!gh_scan_number(&text, &value) || value < 0 || value > 1e6 || value != floor(value) ||
            *text++ != (i + 1 < count ? separator : 0))
            return false;
        out[i] = (int)value;
    }
    return true;
}

static bool parse_switch(const char *text, bool *out, gh_error *err)
{
    int index;
    if (!gh_name_choose(text, GH_NAMES("false", "true"), &index, err))
        return false;
    *out = index;
    return true;
}

static bool set_tolerance(gh_run *run, const char *value, gh_error *err)
{
    int index;
    if (!gh_name_choose(value, GH_NAMES("exact", "gpu"), &index, err))
        return false;
    run->options.limits.tolerance_given = true;
    run->options.limits.gpu = index;
    return true;
}

static bool set_max_difference(gh_run *run, const char *value, gh_error *err)
{
    return parse_within(value, 0, 255, true, &run->options.limits.max_difference, err);
}

static bool set_max_pixels(gh_run *run, const char *value, gh_error *err)
{
    const char *end = value;
    double number = -1;
    bool percent = gh_scan_number(&end, &number) && strcmp(end, "%") == 0;
    if (number < 0 || (percent ? number > 100 : *end || number != floor(number)))
        return gh_fail(err, "is \"%.100s\"; expected a count, or a share such as 0.1%%", value);
    run->options.limits.max_pixels = percent ? -1 : number;
    run->options.limits.max_percent = percent ? number : -1;
    return true;
}

static bool set_max_flip(gh_run *run, const char *value, gh_error *err)
{
    return parse_within(value, 0, 1, false, &run->options.limits.max_flip, err);
}

static bool set_flip(gh_run *run, const char *value, gh_error *err)
{
    return parse_switch(value, &run->options.limits.flip, err);
}

static bool set_ppd(gh_run *run, const char *value, gh_error *err)
{
    return parse_within(value, GH_FLIP_LEAST_PPD, GH_FLIP_MOST_PPD, false, &run->options.limits.ppd, err);
}

static bool set_epsilon(gh_run *run, const char *value, gh_error *err)
{
    return parse_within(value, 0, 1, false, &run->options.epsilon, err);
}

static bool set_mask(gh_run *run, const char *value, gh_error *err)
{
    if (!gh_path_exists(value))
        return gh_fail_errno(err, value, "read");
    run->options.mask = value;
    return true;
}

static bool add_ignored(gh_run *run, const char *value, gh_error *err)
{
    int n[4];
    if (!parse_list(value, ',', 4, n) || n[2] == 0 || n[3] == 0)
        return gh_fail(err, "is \"%.100s\"; expected X,Y,WIDTH,HEIGHT in pixels", value);
    return GH_PUSH(&run->arena, run->options.ignored, (gh_region){n[0], n[1], n[2], n[3], 0}) || gh_fail_memory(err);
}

static bool add_filter(gh_run *run, const char *value, gh_error *err)
{
    return GH_PUSH(&run->arena, run->options.filters, value) || gh_fail_memory(err);
}

static bool add_shot(gh_run *run, const char *value, gh_error *err)
{
    return GH_PUSH(&run->arena, run->options.shots, value) || gh_fail_memory(err);
}

static bool set_shard(gh_run *run, const char *value, gh_error *err)
{
    int n[2];
    if (!parse_list(value, '/', 2, n) || n[0] < 1 || n[0] > n[1] || n[1] > MOST_SHARDS)
        return gh_fail(err, "is \"%.100s\"; expected I/N with I from 1 to N, such as 2/4, and N at most %d", value,
                       MOST_SHARDS);
    run->results.shard = (gh_shard){n[0], n[1]};
    return true;
}

static bool set_prune(gh_run *run, const char *value, gh_error *err)
{
    return parse_switch(value, &run->options.prune, err);
}

static bool set_report_all(gh_run *run, const char *value, gh_error *err)
{
    return parse_switch(value, &run->options.report_all, err);
}

static bool set_storage(gh_run *run, const char *value, gh_storage storage, gh_error *err)
{
    bool chosen;
    if (!parse_switch(value, &chosen, err))
        return false;
    run->options.storage = chosen ? storage : GH_STORE_AS_BEFORE;
    return true;
}

static bool set_hash_only(gh_run *run, const char *value, gh_error *err)
{
    return set_storage(run, value, GH_STORE_HASHES, err);
}

static bool set_with_images(gh_run *run, const char *value, gh_error *err)
{
    return set_storage(run, value, GH_STORE_IMAGES, err);
}

static bool set_threads(gh_run *run, const char *value, gh_error *err)
{
    double threads;
    if (!parse_within(value, 1, GH_MAX_THREADS, true, &threads, err))
        return false;
    run->options.threads = (int)threads;
    return true;
}

static bool set_simd(gh_run *run, const char *value, gh_error *err)
{
    int index;
    if (!gh_simd_choose(value, &index, err))
        return false;
    run->options.simd = value;
    return true;
}

static bool set_profile(gh_run *run, const char *value, gh_error *err)
{
    return gh_profile_open(&run->arena, value, &run->options.profile, err);
}

static bool excuse_layers(gh_run *run, const char *names, bool by_statistics, gh_error *err)
{
    for (size_t length = 0;; names += length + 1) {
        names += strspn(names, " ");
        const char *name = gh_arena_text(&run->arena, names, length = strcspn(names, ","));
        if (!name)
            return gh_fail_memory(err);
        if (!gh_profile_excuse(&run->options.excused, name, by_statistics, err))
            return false;
        if (!names[length])
            return true;
    }
}

static bool add_ignored_layers(gh_run *run, const char *value, gh_error *err)
{
    return excuse_layers(run, value, false, err);
}

static bool add_statistics(gh_run *run, const char *value, gh_error *err)
{
    return excuse_layers(run, value, true, err);
}

static bool set_baseline(gh_run *run, const char *value, gh_error *err)
{
    bool wanted;
    if (!parse_switch(value, &wanted, err))
        return false;
    run->options.baseline = wanted ? run->options.golden : NULL;
    return true;
}

static bool set_golden(gh_run *run, const char *value, gh_error *err)
{
    (void)err;
    run->options.golden = value;
    run->options.baseline = run->options.baseline ? value : NULL;
    return true;
}

static bool set_against(gh_run *run, const char *value, gh_error *err)
{
    run->options.against = value;
    return gh_path_is_folder(value) || gh_fail_in(err, value, "is not a folder");
}

static bool set_command(gh_run *run, const char *value, gh_error *err)
{
    return gh_command_read(&run->arena, value, &run->options.command, err);
}

static bool set_timeout(gh_run *run, const char *value, gh_error *err)
{
    return parse_within(value, 0.01, 86400, false, &run->options.timeout, err);
}

bool gh_run_set(gh_run *run, const char *key, const char *value, gh_error *err)
{
    gh_options *options = &run->options;
    /* Each has a setter, or is text to keep as it is, or else is a setting for every shot. */
    const struct {
        const char *key;
        bool (*set)(gh_run *, const char *, gh_error *);
        const char **text;
    } table[] = {{"tolerance", set_tolerance, NULL},
                 {"max-difference", set_max_difference, NULL},
                 {"max-pixels", set_max_pixels, NULL},
                 {"max-flip", set_max_flip, NULL},
                 {"flip", set_flip, NULL},
                 {"ppd", set_ppd, NULL},
                 {"epsilon", set_epsilon, NULL},
                 {"mask", set_mask, NULL},
                 {"ignore", add_ignored, NULL},
                 {"filter", add_filter, NULL},
                 {"shot", add_shot, NULL},
                 {"shard", set_shard, NULL},
                 {"prune", set_prune, NULL},
                 {"hash-only", set_hash_only, NULL},
                 {"with-images", set_with_images, NULL},
                 {"report-all", set_report_all, NULL},
                 {"threads", set_threads, NULL},
                 {"simd", set_simd, NULL},
                 {"profile", set_profile, NULL},
                 {"ignore-layers", add_ignored_layers, NULL},
                 {"statistics", add_statistics, NULL},
                 {"baseline", set_baseline, NULL},
                 {"against", set_against, NULL},
                 {"from", set_against, NULL},
                 {"run", set_command, NULL},
                 {"timeout", set_timeout, NULL},
                 {"size", NULL, NULL},
                 {"samples", NULL, NULL},
                 {"without", NULL, NULL},
                 {"write-profile", NULL, &options->write_profile},
                 {"require-api", NULL, &options->api},
                 {"require-device", NULL, &options->device},
                 {"golden", set_golden, NULL},
                 {"output", NULL, &options->output},
                 {"report", NULL, &options->report},
                 {"junit", NULL, &options->junit},
                 {"markdown", NULL, &options->markdown},
                 {"program", NULL, &options->program}};
    gh_suggestion suggestion = {.wrong = key};
    for (size_t i = 0; i < GH_COUNT(table); i++) {
        gh_suggestion_offer(&suggestion, table[i].key);
        if (!gh_name_equal(table[i].key, key))
            continue;
        const char *kept = gh_arena_text(&run->arena, value, strlen(value));
        if (!kept)
            return gh_fail_memory(err);
        if (!*kept)
            return gh_fail(err, "is empty");
        if (table[i].set)
            return table[i].set(run, kept, err);
        if (!table[i].text)
            return GH_PUSH(&run->arena, options->settings, (gh_shot_setting){table[i].key, kept}) ||
                   gh_fail_memory(err);
        *table[i].text = kept;
        return true;
    }
    gh_suggestion_report(&suggestion, "option", err);
    return false;
}
