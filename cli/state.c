#include "cli/run.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

#define MOST_ROWS 1e7

typedef struct {
    char key[16];
    double from, to, step;
} range;

static bool parse_range(const char *text, range *out)
{
    size_t length = strcspn(text, "=");
    snprintf(out->key, sizeof out->key, "%.*s", (int)length, text);
    double *const parts[] = {&out->from, &out->to, &out->step};
    text += length;
    for (int i = 0; i < 3; i++) {
        char *end;
        if (*text++ != (i ? ':' : '='))
            return false;
        *parts[i] = strtod(text, &end);
        if (end == text || !isfinite(*parts[i]))
            return false;
        text = end;
    }
    bool is_clock = !strcmp(out->key, "minutes") || !strcmp(out->key, "ticks") || !strcmp(out->key, "time") ||
                    !strcmp(out->key, "seconds");
    return is_clock && !*text && out->step > 0 && out->to >= out->from;
}

static bool set_time(gh_shot *shot, const range *times, double value)
{
    gh_error err;
    char text[32];
    snprintf(text, sizeof text, "%.17g", value);
    if (gh_shot_set(shot, times->key, text, &err))
        return true;
    complain("--range: %s: %s", times->key, err.message);
    return false;
}

static int print_state(const arguments *args, const gh_shot *shot, bool first)
{
    gh_error err;
    gh_fields *state = gh_shot_state(shot, &err);
    if (!state)
        return report_error(&err);
    bool printed = true, lines = option_value(args, "jsonl"), json = lines || option_value(args, "json");
    if (option_value(args, "block")) {
        unsigned char block[GH_LIGHTING_BLOCK_SIZE];
        gh_lighting_block(state, block);
        fwrite(block, 1, sizeof block, stdout);
    } else if (option_value(args, "csv") || (option_value(args, "range") && !json)) {
        if (first)
            print_csv_row(state, true);
        print_csv_row(state, false);
    } else {
        printed = print_fields(state, json, lines || option_value(args, "range"));
    }
    gh_fields_free(state);
    return printed ? EXIT_FINE : complain("out of memory");
}

static int print_range(const arguments *args, gh_shot *shot)
{
    range times;
    const char *text = option_value(args, "range");
    if (!parse_range(text, &times))
        return complain("--range: is \"%s\"; expected minutes, ticks, time or seconds, then =FROM:TO:STEP, such as "
                        "minutes=0:1440:30",
                        text);
    double steps = floor((times.to - times.from) / times.step + 1e-9);
    if (steps >= MOST_ROWS)
        return complain("--range: has %.0f rows; the limit is %.0f", steps + 1, MOST_ROWS);
    /* Both ends first, so that a bad range prints nothing. */
    int status = set_time(shot, &times, times.to) && set_time(shot, &times, times.from) ? EXIT_FINE : EXIT_BAD_INPUT;
    for (int i = 0; i <= (int)steps && status == EXIT_FINE && !ferror(stdout); i++) {
        double value = times.from + i * times.step;
        status = set_time(shot, &times, value < times.to ? value : times.to) ? print_state(args, shot, i == 0)
                                                                             : EXIT_BAD_INPUT;
    }
    return status;
}

static int run(const arguments *args)
{
    int forms = !!option_value(args, "jsonl") + !!option_value(args, "csv") + !!option_value(args, "block");
    if (forms + !!option_value(args, "json") > 1)
        return complain("give one of --json, --jsonl, --csv and --block");
    if (option_value(args, "against") && (forms || option_value(args, "range")))
        return complain("--against takes its times from the file, and prints text or --json");
    gh_scene *scene = open_scene(args->operands[0]);
    gh_shot *shot = scene ? open_shot(args, scene, chosen_shot_name(args, scene)) : NULL;
    int status = !shot                           ? EXIT_BAD_INPUT
                 : option_value(args, "against") ? check_state(args, shot)
                 : option_value(args, "range")   ? print_range(args, shot)
                                                 : print_state(args, shot, true);
    gh_shot_free(shot);
    gh_scene_free(scene);
    return status;
}

static const option options[] = {
    {"range", "CLOCK=FROM:TO:STEP", "a row for each of these minutes, ticks, time or seconds"},
    {"csv", NULL, "print CSV; the default for a range"},
    {"jsonl", NULL, "print JSON Lines"},
    {"block", NULL, "print the 80 bytes of the SceneLighting block"},
    {"against", "FILE", "compare an engine's dump, as CSV or JSON, with our states"},
    {"epsilon", "E", "the relative error allowed there; default: 0.0001"},
    {0}};

const command state_command = {.name = "state",
                               .usage = "SCENE [OPTION...]",
                               .summary = "Print the world's state, or compare an engine's with it",
                               .example = "scenes/avenue.json --climate coast --seed 7 --range minutes=0:1440:30",
                               .fewest_operands = 1,
                               .most_operands = 1,
                               .option_groups = {options, json_option, shot_options, picture_options, renderer_options},
                               .run = run};
