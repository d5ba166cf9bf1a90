#include "cli/cli.h"

static int run(const arguments *args)
{
    return complain("%s is not built yet", args->command->name);
}

const command gallery_command = {.name = "gallery",
                                 .usage = "",
                                 .summary = "Write a site that shows how scenes should look",
                                 .example = "",
                                 .run = run};
