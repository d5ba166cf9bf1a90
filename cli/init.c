#include "cli/cli.h"

static int run(const arguments *args)
{
    return complain("%s is not built yet", args->command->name);
}

const command init_command = {.name = "init", .usage = "", .summary = "Start a project", .example = "", .run = run};
