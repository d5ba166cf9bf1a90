/* diff, check, approve and merge: each sets up a gh_run and prints its results as they come. */
#include "cli/cli.h"

#include <stdint.h>
#include <stdlib.h>
#include <string.h>

typedef bool work(gh_run *run, const char *const *operands, size_t count, gh_error *err);

typedef struct {
    bool json;
    size_t results;
} printer;

static void print_lines(FILE *to, const char *before, const char *name, const char *lines)
{
    for (int length; *lines; lines += length) {
        length = (int)strcspn(lines, "\n") + 1;
        fprintf(to, "%s%s%s%.*s", before, name, *name ? ": " : "", length, lines);
    }
}

static void on_result(const gh_result *result, void *user)
{
    printer *self = user;
    self->results++;
    clear_progress();
    if (result->verdict == GH_VERDICT_ERROR) {
        complain("%s", result->summary);
    } else if (!self->json && strcmp(result->status, "unchanged") != 0) {
        printf("%-8s %s: %s\n", result->status, result->name, result->summary);
        print_lines(stdout, "         ", "", result->details);
    }
    fflush(stdout);
    print_lines(stderr, "goldenhour: warning: ", result->name, result->warnings);
}

static void on_progress(size_t done, size_t total, const char *name, void *user)
{
    (void)user;
    show_progress(done, total, name);
}

static int print_outcome(const arguments *args, const gh_run *run, const printer *self)
{
    static const int exit_codes[] = {
        [GH_VERDICT_PASS] = EXIT_FINE, [GH_VERDICT_FAIL] = EXIT_DIFFERENT, [GH_VERDICT_ERROR] = EXIT_BAD_INPUT};
    clear_progress();
    if (self->json) {
        gh_error err;
        char *json = gh_run_json(run, &err);
        if (!json)
            return report_error(&err);
        fputs(json, stdout);
        free(json);
    } else {
        if (self->results != 1 || args->command == &approve_command)
            puts(gh_run_summary(run));
        if (option_value(args, "report"))
            printf("report: %s/index.html\n", option_value(args, "report"));
    }
    return exit_codes[gh_run_verdict(run)];
}

static int configure_and_work(const arguments *args, gh_run *run, work *perform, const printer *self)
{
    gh_error err;
    if (*args->program && !gh_run_set(run, "program", args->program, &err))
        return report_error(&err);
    for (size_t i = 0; i < args->setting_count; i++) {
        const setting *given = &args->settings[i];
        if (given->option != json_option && !gh_run_set(run, given->option->name, given->value, &err))
            return report_option_error(given->option->name, &err);
    }
    if (!perform(run, args->operands, args->operand_count, &err) || !gh_run_finish(run, &err))
        return report_error(&err);
    return print_outcome(args, run, self);
}

static int run_work(const arguments *args, work *perform)
{
    gh_error err;
    printer self = {.json = option_value(args, "json")};
    gh_run *run = gh_run_create(on_result, on_progress, &self, &err);
    int status = run ? configure_and_work(args, run, perform, &self) : report_error(&err);
    gh_run_free(run);
    return status;
}

static bool diff_operands(gh_run *run, const char *const *operands, size_t count, gh_error *err)
{
    (void)count;
    return gh_run_diff(run, operands[0], operands[1], err);
}

static int run_diff(const arguments *args)
{
    return run_work(args, diff_operands);
}

static int run_check(const arguments *args)
{
    return run_work(args, gh_run_check);
}

static int run_approve(const arguments *args)
{
    if (option_value(args, "hash-only") && option_value(args, "with-images"))
        return complain("give --hash-only or --with-images, not both");
    return run_work(args, gh_run_approve);
}

static int run_merge(const arguments *args)
{
    return run_work(args, gh_run_merge);
}

int check_state(const arguments *args, const gh_shot *shot)
{
    gh_error err;
    printer self = {.json = option_value(args, "json")};
    const char *epsilon = option_value(args, "epsilon");
    gh_run *run = gh_run_create(on_result, NULL, &self, &err);
    int status;
    if (run && epsilon && !gh_run_set(run, "epsilon", epsilon, &err))
        status = report_option_error("epsilon", &err);
    else if (run && gh_run_check_state(run, shot, option_value(args, "against"), &err) && gh_run_finish(run, &err))
        status = print_outcome(args, run, &self);
    else
        status = report_error(&err);
    gh_run_free(run);
    return status;
}

static const option limit_options[] = {
    {"tolerance", "exact|gpu", "gpu forgives rounding and edges one pixel over; default: exact"},
    {"max-difference", "LEVELS", "forgive pixels that differ by no more, out of 255"},
    {"max-pixels", "N|P%", "let this many pixels fail"},
    {"max-flip", "MEAN", "limit the mean FLIP error, from 0 to 1"},
    {"flip", NULL, "measure FLIP, and draw its heat map"},
    {"ppd", "P", "FLIP's pixels per degree; default: 67.02"},
    {"mask", "FILE|DIR", "ignore where this image is white; a folder has one for each name"},
    {"ignore", "X,Y,W,H", "ignore a rectangle; may be repeated"},
    {0}};

static const option selection_options[] = {
    {"filter", "PATTERN", "only names that match, such as 'avenue/*'; may be repeated"},
    {"shard", "I/N", "only the Ith of N shares of the work, from 1"},
    {0}};

static const option output_options[] = {{"report", "DIR", "write an HTML report"},
                                        {"report-all", NULL, "put identical images in the report too"},
                                        {"junit", "FILE", "write JUnit XML"},
                                        {"markdown", "FILE", "write a Markdown summary"},
                                        {0}};

#define SET_OPTIONS                                                \
    {"golden", "DIR", "the golden set; default: golden/images"},   \
    {                                                              \
        "shot", "NAME", "only shots of this name; may be repeated" \
    }

static const option diff_options[] = {
    {"output", "FILE|DIR", "draw the differences; for folders, those of each failure"}, {0}};

static const option check_options[] = {
    SET_OPTIONS, {"output", "DIR", "for the images of failures; default: a new temporary folder"}, {0}};

static const option approve_options[] = {SET_OPTIONS,
                                         {"prune", NULL, "remove stale goldens"},
                                         {"hash-only", NULL, "keep only hashes, and no images"},
                                         {"with-images", NULL, "keep images again"},
                                         {0}};

const command diff_command = {
    .name = "diff",
    .usage = "EXPECTED ACTUAL [OPTION...]",
    .summary = "Compare two images, or two folders of them",
    .example = "goldens/ screenshots/ --tolerance gpu --report report",
    .fewest_operands = 2,
    .most_operands = 2,
    .option_groups = {diff_options, limit_options, selection_options, output_options, json_option, renderer_options},
    .run = run_diff};

const command check_command = {
    .name = "check",
    .usage = "SCENE... [OPTION...]",
    .summary = "Draw every shot and compare it with its golden",
    .example = "scenes/*.json --report report --junit results.xml",
    .fewest_operands = 1,
    .most_operands = SIZE_MAX,
    .option_groups = {check_options, limit_options, selection_options, output_options, json_option, renderer_options},
    .run = run_check};

const command approve_command = {.name = "approve",
                                 .usage = "SCENE... [OPTION...]",
                                 .summary = "Store the new and changed goldens",
                                 .example = "scenes/avenue.json --filter 'storm*'",
                                 .fewest_operands = 1,
                                 .most_operands = SIZE_MAX,
                                 .option_groups = {approve_options, selection_options, json_option, renderer_options},
                                 .run = run_approve};

const command merge_command = {.name = "merge",
                               .usage = "SHARD... [OPTION...]",
                               .summary = "Join the shards' report folders or JSON into one result",
                               .example = "shards/ --report report --junit results.xml",
                               .fewest_operands = 1,
                               .most_operands = SIZE_MAX,
                               .option_groups = {output_options, json_option},
                               .run = run_merge};
