#include "cli/cli.h"

static void on_warning(const char *warning, void *user)
{
    (void)user;
    complain("warning: %s", warning);
}

static int run(const arguments *args)
{
    const char *folder = option_value(args, "output");
    if (!folder)
        return complain("import-dat needs -o DIR");
    gh_error err;
    if (!gh_import_dat(args->operands[0], folder, on_warning, NULL, &err))
        return report_error(&err);
    printf("%s%sscene.json\n", folder, separator_after(folder));
    return EXIT_FINE;
}

static const option options[] = {{"output", "DIR", "for scene.json, meshes/ and textures/"}, {0}};

const command import_dat_command = {.name = "import-dat",
                                    .usage = "FILE -o DIR",
                                    .summary = "Turn an Asheron's Call sky into a scene",
                                    .example = "client_portal.dat -o dereth",
                                    .fewest_operands = 1,
                                    .most_operands = 1,
                                    .option_groups = {options},
                                    .run = run};
