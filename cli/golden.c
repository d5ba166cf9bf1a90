/* diff, check, approve and merge. */
#include "cli/run.h"

#include <stdint.h>

typedef struct {
    bool (*call)(gh_run *run, const char *const *operands, size_t count, gh_error *err);
} operand_work;

static bool with_operands(gh_run *run, const arguments *args, const void *context, gh_error *err)
{
    return ((const operand_work *)context)->call(run, args->operands, args->operand_count, err);
}

static bool diff_operands(gh_run *run, const char *const *operands, size_t count, gh_error *err)
{
    (void)count;
    return gh_run_diff(run, operands[0], operands[1], err);
}

static int run_diff(const arguments *args)
{
    return run_work(args, with_operands, &(operand_work){diff_operands});
}

static int run_check(const arguments *args)
{
    return run_work(args, with_operands, &(operand_work){gh_run_check});
}

static const option limit_options[] = {
    {"tolerance", "exact|gpu", "gpu forgives what correct GPUs do differently; default: exact"},
    {"max-difference", "LEVELS", "forgive pixels that differ by no more, out of 255"},
    {"max-pixels", "N|P%", "let this many pixels fail"},
    {"max-flip", "MEAN", "limit the mean FLIP error, from 0 to 1"},
    {"flip", NULL, "measure FLIP, and draw its heat map"},
    {"ppd", "P", "FLIP's pixels per degree; default: 67.02"},
    {0}};

static int run_approve(const arguments *args)
{
    for (size_t i = 0; args->operand_count && i < args->setting_count; i++)
        if (is_in_group(args->settings[i].option, limit_options))
            return complain("approve takes --%s only for screenshots, with no scene", args->settings[i].option->name);
    if (option_value(args, "hash-only") && option_value(args, "with-images"))
        return complain("give --hash-only or --with-images, not both");
    return run_work(args, with_operands, &(operand_work){gh_run_approve});
}

static int run_merge(const arguments *args)
{
    return run_work(args, with_operands, &(operand_work){gh_run_merge});
}

static const option selection_options[] = {
    {"filter", "PATTERN", "only names that match, such as 'avenue/*'; may be repeated"},
    {"shard", "I/N", "only the Ith of N shares of the work, from 1"},
    {0}};

static const option set_options[] = {
    {"golden", "DIR", "the golden set; default: golden/images"},
    {"shot", "NAME", "only shots of this name, such as storm or avenue/storm; may be repeated"},
    {"device", "NAME", "that drew an engine's images; default: their Device note"},
    {0}};

static const option diff_options[] = {
    {"output", "FILE|DIR", "draw the differences; for folders, those of each failure"}, {0}};

static const option check_options[] = {{"output", "DIR", "for the images of failures; default: a new temporary folder"},
                                       {0}};

static const option engine_options[] = {
    {"against", "DIR", "an engine's images: DIR/SCENE/SHOT.png, or with no scene any screenshots"},
    {"run", "COMMAND", "or run it: {scene} {shot} {out} {export} {size} {samples}, or {list}"},
    {"timeout", "SECONDS", "for each shot of that command; default: 60"},
    {0}};

static const option every_shot_options[] = {{"size", "WxH", "for every shot"},
                                            {"samples", "1|2|4|8", "for every shot"},
                                            {"without", "LAYER,...", "for every shot"},
                                            {0}};

static const option approve_options[] = {
    {"from", "DIR", "store an engine's images: DIR/SCENE/SHOT.png, or with no scene any screenshots"},
    {"prune", NULL, "remove stale goldens and outdated pictures"},
    {"replace", NULL, "also replace a baseline that passes, and goldens of another scene or kind"},
    {"hash-only", NULL, "keep only hashes, and no images"},
    {"with-images", NULL, "keep images again"},
    {0}};

const command diff_command = {.name = "diff",
                              .usage = "EXPECTED ACTUAL [OPTION...]",
                              .summary = "Compare two images, or two folders of them",
                              .example = "goldens/ screenshots/ --tolerance gpu --report report",
                              .fewest_operands = 2,
                              .most_operands = 2,
                              .option_groups = {diff_options, limit_options, mask_options, selection_options,
                                                output_options, json_option, renderer_options},
                              .run = run_diff,
                              .prepare = clear_outputs};

const command check_command = {.name = "check",
                               .usage = "[SCENE|EXPORTS...] [OPTION...]",
                               .summary = "Compare every shot with its golden, or judge an engine's",
                               .example = "scenes/*.json --report report --junit results.xml",
                               .most_operands = SIZE_MAX,
                               .option_groups = {set_options, check_options, engine_options, profile_options,
                                                 oracle_options, every_shot_options, limit_options, mask_options,
                                                 selection_options, output_options, json_option, renderer_options},
                               .run = run_check,
                               .prepare = clear_outputs};

const command approve_command = {.name = "approve",
                                 .usage = "[SCENE|EXPORTS...] [OPTION...]",
                                 .summary = "Store the new and changed goldens",
                                 .example = "scenes/avenue.json --filter 'storm*'",
                                 .most_operands = SIZE_MAX,
                                 .option_groups = {set_options, approve_options, profile_options, limit_options,
                                                   mask_options, every_shot_options, selection_options, json_option,
                                                   renderer_options},
                                 .run = run_approve};

const command merge_command = {.name = "merge",
                               .usage = "SHARD... [OPTION...]",
                               .summary = "Join the shards' report folders or JSON into one result",
                               .example = "shards/ --report report --junit results.xml",
                               .fewest_operands = 1,
                               .most_operands = SIZE_MAX,
                               .option_groups = {output_options, json_option},
                               .run = run_merge,
                               .prepare = clear_outputs};
