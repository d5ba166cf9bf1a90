#include "cli/cli.h"

static int run(const arguments *args)
{
    return complain("%s is not built yet", args->command->name);
}

const command import_dat_command = {
    .name = "import-dat", .usage = "", .summary = "Turn an Asheron's Call sky into a scene", .example = "", .run = run};
