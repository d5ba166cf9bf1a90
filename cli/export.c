#include "cli/cli.h"

static int run(const arguments *args)
{
    return complain("%s is not built yet", args->command->name);
}

const command export_command = {
    .name = "export", .usage = "", .summary = "Write a frame for another engine to draw", .example = "", .run = run};
