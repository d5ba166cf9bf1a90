#include "cli/run.h"

#include <stdlib.h>
#include <string.h>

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

static bool is_of_one_result(const arguments *args)
{
    if (args->command == &diff_command)
        return !is_folder(args->operands[0]);
    return args->command == &judge_command || args->command == &state_command;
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
        if (self->results != 1 || !is_of_one_result(args))
            puts(gh_run_summary(run));
        if (option_value(args, "report"))
            printf("report: %s/index.html\n", option_value(args, "report"));
    }
    return exit_codes[gh_run_verdict(run)];
}

static int configure_and_work(const arguments *args, gh_run *run, work *perform, const void *context,
                              const printer *self)
{
    gh_error err;
    if (*args->program && !gh_run_set(run, "program", args->program, &err))
        return report_error(&err);
    for (size_t i = 0; i < args->setting_count; i++) {
        const setting *given = &args->settings[i];
        if (given->option != json_option && !shapes_the_shot(given->option) &&
            !gh_run_set(run, given->option->name, given->value, &err))
            return *err.file && err.line ? report_error(&err) : report_option_error(given->option->name, &err);
    }
    if (!perform(run, args, context, &err) || !gh_run_finish(run, &err))
        return report_error(&err);
    return print_outcome(args, run, self);
}

int clear_outputs(const arguments *args)
{
    static const char *const keys[] = {"report", "junit", "markdown", "shard"};
    gh_error err;
    gh_run *run = gh_run_create(NULL, NULL, NULL, &err);
    /* A wrong value is reported when the run itself is set up. */
    for (size_t i = 0; run && i < sizeof keys / sizeof *keys; i++)
        if (option_value(args, keys[i]))
            gh_run_set(run, keys[i], option_value(args, keys[i]), NULL);
    int status = run && gh_run_begin(run, args->operands, args->operand_count, &err) ? EXIT_FINE : report_error(&err);
    gh_run_free(run);
    return status;
}

int run_work(const arguments *args, work *perform, const void *context)
{
    gh_error err;
    printer self = {.json = option_value(args, "json")};
    gh_run *run = gh_run_create(on_result, show_progress, &self, &err);
    int status = run ? configure_and_work(args, run, perform, context, &self) : report_error(&err);
    gh_run_free(run);
    return status;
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

const option mask_options[] = {
    {"mask", "FILE|DIR", "ignore where this image is white; a folder has one for each name"},
    {"ignore", "X,Y,W,H", "ignore a rectangle; may be repeated"},
    {"ignore-alpha", NULL, "take the images as opaque, for an engine whose alpha means nothing"},
    {0}};

const option profile_options[] = {
    {"profile", "NAME|FILE", "the engine's conventions: a shipped profile or a file"},
    {"gpu-class", "CLASS", "the precision to ask for: desktop (the default), mobile or minimum"},
    {"ignore-layers", "LAYER,...", "let these be missing or look otherwise"},
    {0}};

const option oracle_options[] = {
    {"baseline", NULL, "compare with the golden set, which holds the engine's own images"},
    {"statistics", "LAYER,...", "judge precipitation or particles by density, lean and colour"},
    {"no-diagnosis", NULL, "give only the verdict, and look for no cause"},
    {"require-api", "TEXT", "fail an image whose API note lacks this"},
    {"require-device", "TEXT", "fail an image whose Device note lacks this"},
    {0}};

const option output_options[] = {{"report", "DIR", "write an HTML report"},
                                 {"report-all", NULL, "put identical images in the report too"},
                                 {"junit", "FILE", "write JUnit XML"},
                                 {"markdown", "FILE", "write a Markdown summary"},
                                 {0}};
