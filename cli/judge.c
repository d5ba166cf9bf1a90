#include "cli/cli.h"

static int run(const arguments *args)
{
    return complain("%s is not built yet", args->command->name);
}

const command judge_command = {.name = "judge",
                               .usage = "",
                               .summary = "Say whether a correct GPU could have drawn an image",
                               .example = "",
                               .run = run};
