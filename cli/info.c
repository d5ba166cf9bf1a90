#include "cli/cli.h"

#include <jansson.h>
#include <stdlib.h>
#include <string.h>

static void print_row(const char *prefix, const char *key, json_t *value)
{
    size_t count = json_is_array(value) ? json_array_size(value) : 1;
    if (!count)
        return;
    printf("%s%-*s", prefix, 24 - (int)strlen(prefix), key);
    for (size_t i = 0; i < count; i++) {
        json_t *item = json_is_array(value) ? json_array_get(value, i) : value;
        if (json_is_string(item)) {
            fputs(i ? ", " : " ", stdout);
            print_plainly(stdout, json_string_value(item));
        } else {
            printf(json_is_integer(item) ? " %.0f" : " %.6g", json_number_value(item));
        }
    }
    putchar('\n');
}

/* The warnings have already gone to standard error. */
static bool print_info(const char *text)
{
    json_t *info = json_loads(text, 0, NULL), *value, *names;
    const char *key, *role;
    json_object_del(info, "warnings");
    json_object_foreach (info, key, value) {
        json_object_foreach (value, role, names)
            print_row("roles.", role, names);
        if (!json_is_object(value))
            print_row("", key, value);
    }
    json_decref(info);
    return info;
}

static int run_info(const arguments *args)
{
    gh_error err;
    gh_scene *scene = open_scene(args->operands[0]);
    if (!scene)
        return EXIT_BAD_INPUT;
    char *text = gh_scene_info_json(scene, &err);
    gh_scene_free(scene);
    if (!text)
        return report_error(&err);
    bool printed = option_value(args, "json") || print_info(text);
    if (option_value(args, "json"))
        puts(text);
    free(text);
    return printed ? EXIT_FINE : complain("out of memory");
}

const command info_command = {.name = "info",
                              .usage = "SCENE|MODEL [--json]",
                              .summary = "Print what a scene or a model holds: triangles, bounds, windows, roles",
                              .example = "scenes/avenue.json",
                              .fewest_operands = 1,
                              .most_operands = 1,
                              .option_groups = {json_option},
                              .run = run_info};
