#include "cli/cli.h"

static int print_dates(const arguments *args, const gh_world *world)
{
    gh_error err;
    gh_fields *dates = gh_world_dates(world, args->operands[0], option_value(args, "epoch"), &err);
    if (!dates)
        return complain("%s: %s", args->operands[0], err.message);
    bool printed = print_fields(dates, option_value(args, "json"), false);
    gh_fields_free(dates);
    return printed ? EXIT_FINE : complain("out of memory");
}

static int run_calendar(const arguments *args)
{
    const char *path = option_value(args, "scene");
    if (path) {
        gh_scene *scene = open_scene(path);
        int status = scene ? print_dates(args, gh_scene_world(scene)) : EXIT_BAD_INPUT;
        gh_scene_free(scene);
        return status;
    }
    gh_error err;
    gh_world *world = gh_world_create(&err);
    int status = world ? print_dates(args, world) : report_error(&err);
    gh_world_free(world);
    return status;
}

static const option calendar_options[] = {{"epoch", "emu|gdle|lore", "how a UTC date becomes ticks; default: emu"},
                                          {"scene", "FILE", "take the client's calendar from a scene's figures"},
                                          {0}};

const command calendar_command = {.name = "calendar",
                                  .usage = "TICKS|DATE [OPTION...]",
                                  .summary = "Convert between ticks, Derethian dates and real dates",
                                  .example = "'Solclaim 10, 12 P.Y., Midsong' --json",
                                  .fewest_operands = 1,
                                  .most_operands = 1,
                                  .option_groups = {calendar_options, json_option},
                                  .run = run_calendar};
