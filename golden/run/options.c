/* A run's options, from text. */
#include "golden/run/capture.h"

#include "base/cpu.h"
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
    gh_region box = {.x = n[0], .y = n[1], .width = n[2], .height = n[3]};
    return GH_PUSH(&run->arena, run->options.ignored, box) || gh_fail_memory(err);
}

static bool set_shard(gh_run *run, const char *value, gh_error *err)
{
    int n[2];
    if (!parse_list(value, '/', 2, n) || n[0] < 1 || n[0] > n[1] || n[1] > MOST_SHARDS)
        return gh_fail(err, "is \"%.100s\"; expected I/N with I from 1 to N, such as 2/4, and N at most %d", value,
                       MOST_SHARDS);
    run->results.shard = (gh_shard){.index = n[0], .count = n[1]};
    return true;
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

static bool set_gpu_class(gh_run *run, const char *value, gh_error *err)
{
    run->options.has_gpu_class = true;
    return gh_name_choose(value, gh_conventions[GH_GPU_CLASS].choices, &run->options.gpu_class, err);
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

static bool set_device(gh_run *run, const char *value, gh_error *err)
{
    for (const char *c = value; *c; c += gh_utf8_length(c))
        if (!gh_utf8_length(c))
            return gh_fail(err, "is not UTF-8");
    run->options.device = gh_composed(&run->arena, value);
    return run->options.device || gh_fail_memory(err);
}

static bool set_command(gh_run *run, const char *value, gh_error *err)
{
    return gh_command_read(&run->arena, value, &run->options.command, err);
}

/* An option takes its value in one of these ways. */
typedef struct {
    const char *key;
    bool (*set)(gh_run *run, const char *value, gh_error *err);
    const char **text;
    gh_path_list *list;
    bool *flag;
    double *number, lowest, highest;
    bool whole;
    bool for_every_shot, sways_verdict;
} option;

static bool take(gh_run *run, const option *chosen, const char *given, gh_error *err)
{
    const char *value = gh_arena_text(&run->arena, given, strlen(given));
    if (!value || run->arena.exhausted)
        return gh_fail_memory(err);
    if (!*value)
        return gh_fail(err, "is empty");
    if (chosen->sways_verdict)
        GH_PUSH(&run->arena, run->options.verdict_settings,
                (gh_shot_setting){chosen->key, chosen->flag ? NULL : value});
    if (chosen->set)
        return chosen->set(run, value, err);
    if (chosen->flag)
        return parse_switch(value, chosen->flag, err);
    if (chosen->number)
        return parse_within(value, chosen->lowest, chosen->highest, chosen->whole, chosen->number, err);
    if (chosen->text)
        *chosen->text = value;
    if (chosen->list)
        GH_PUSH(&run->arena, *chosen->list, gh_composed(&run->arena, value));
    if (chosen->for_every_shot)
        GH_PUSH(&run->arena, run->options.settings, (gh_shot_setting){chosen->key, value});
    return !run->arena.exhausted || gh_fail_memory(err);
}

bool gh_run_set(gh_run *run, const char *key, const char *value, gh_error *err)
{
    gh_options *options = &run->options;
    gh_limits *limits = &options->limits;
    const option table[] = {
        {"tolerance", .set = set_tolerance, .sways_verdict = true},
        {"max-difference", .number = &limits->max_difference, .highest = 255, .whole = true, .sways_verdict = true},
        {"max-pixels", .set = set_max_pixels, .sways_verdict = true},
        {"max-flip", .number = &limits->max_flip, .highest = 1, .sways_verdict = true},
        {"flip", .flag = &limits->flip},
        {"ppd", .number = &limits->ppd, .lowest = GH_FLIP_LEAST_PPD, .highest = GH_FLIP_MOST_PPD,
         .sways_verdict = true},
        {"epsilon", .number = &options->epsilon, .highest = 1},
        {"mask", .set = set_mask, .sways_verdict = true},
        {"ignore", .set = add_ignored, .sways_verdict = true},
        {"filter", .list = &options->filters},
        {"shot", .list = &options->shots},
        {"shard", .set = set_shard},
        {"prune", .flag = &options->prune},
        {"replace", .flag = &options->replace},
        {"ignore-alpha", .flag = &options->ignore_alpha, .sways_verdict = true},
        {"hash-only", .set = set_hash_only},
        {"with-images", .set = set_with_images},
        {"report-all", .flag = &options->report_all},
        {"no-diagnosis", .flag = &options->no_diagnosis},
        {"threads", .set = set_threads},
        {"simd", .set = set_simd},
        {"profile", .set = set_profile, .sways_verdict = true},
        {"gpu-class", .set = set_gpu_class, .sways_verdict = true},
        {"ignore-layers", .set = add_ignored_layers, .sways_verdict = true},
        {"statistics", .set = add_statistics},
        {"baseline", .set = set_baseline},
        {"against", .set = set_against},
        {"from", .set = set_against},
        {"run", .set = set_command},
        {"timeout", .number = &options->timeout, .lowest = 0.01, .highest = 86400},
        {"size", .for_every_shot = true},
        {"samples", .for_every_shot = true},
        {"without", .for_every_shot = true},
        {"write-profile", .text = &options->write_profile},
        {"require-api", .text = &options->required_api},
        {"require-device", .text = &options->required_device},
        {"device", .set = set_device, .sways_verdict = true},
        {"golden", .set = set_golden},
        {"output", .text = &options->output},
        {"report", .text = &options->report},
        {"junit", .text = &options->junit},
        {"markdown", .text = &options->markdown},
        {"program", .text = &options->program}};
    gh_suggestion suggestion = {.wrong = key};
    for (size_t i = 0; i < GH_COUNT(table); i++) {
        if (gh_name_equal(table[i].key, key))
            return take(run, &table[i], value, err);
        gh_suggestion_offer(&suggestion, table[i].key);
    }
    gh_suggestion_report(&suggestion, "option", err);
    return false;
}
