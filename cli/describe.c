/* state and info, which both print what the library describes in JSON. */
#include "cli/cli.h"

#include <jansson.h>
#include <stdlib.h>
#include <string.h>

static void print_scalar(const json_t *value)
{
    if (json_is_string(value))
        printf(" %s", json_string_value(value));
    else if (json_is_integer(value))
        printf(" %" JSON_INTEGER_FORMAT, json_integer_value(value));
    else if (json_is_real(value))
        printf(" %g", json_real_value(value));
    else
        printf(" %s", json_is_null(value) ? "-" : json_is_true(value) ? "yes" : "no");
}

/* NOLINTNEXTLINE(misc-no-recursion): the library's descriptions are a few levels deep */
static void print_fields(json_t *object, const char *prefix)
{
    const char *key;
    json_t *value;
    json_object_foreach (object, key, value) {
        char name[128];
        snprintf(name, sizeof name, "%s%s%s", prefix, *prefix ? "." : "", key);
        if (json_is_object(value)) {
            print_fields(value, name);
            continue;
        }
        printf("%-24s", name);
        for (size_t i = 0; i < json_array_size(value); i++)
            print_scalar(json_array_get(value, i));
        if (!json_is_array(value))
            print_scalar(value);
        putchar('\n');
    }
}

static int print_description(const arguments *args, char *text, const gh_error *err)
{
    if (!text)
        return report_error(err);
    json_t *fields = option_value(args, "json") ? NULL : json_loads(text, 0, NULL);
    if (fields)
        print_fields(fields, "");
    else
        puts(text);
    json_decref(fields);
    free(text);
    return EXIT_FINE;
}

static int run_state(const arguments *args)
{
    gh_error err;
    gh_scene *scene = open_scene(args->operands[0]);
    gh_shot *shot = scene ? open_shot(args, scene, chosen_shot_name(args, scene)) : NULL;
    int status = shot ? print_description(args, gh_shot_state_json(shot, &err), &err) : EXIT_BAD_INPUT;
    gh_shot_free(shot);
    gh_scene_free(scene);
    return status;
}

static int run_info(const arguments *args)
{
    gh_error err;
    gh_scene *scene = open_scene(args->operands[0]);
    int status = scene ? print_description(args, gh_scene_info_json(scene, &err), &err) : EXIT_BAD_INPUT;
    gh_scene_free(scene);
    return status;
}

const command state_command = {.name = "state",
                               .usage = "SCENE [OPTION...]",
                               .summary = "Print the sun, fog, weather and lit shares of a shot",
                               .example = "scenes/avenue.json --time 23:00 --weather storm --json",
                               .fewest_operands = 1,
                               .most_operands = 1,
                               .option_groups = {json_option, shot_options},
                               .run = run_state};

const command info_command = {.name = "info",
                              .usage = "SCENE [--json]",
                              .summary = "Print what a scene holds: triangles, bounds, windows, shots",
                              .example = "scenes/avenue.json",
                              .fewest_operands = 1,
                              .most_operands = 1,
                              .option_groups = {json_option},
                              .run = run_info};
