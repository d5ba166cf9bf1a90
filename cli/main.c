#include "cli/cli.h"

#include "base/os/paths.h"
#include "base/os/program.h"
#include "base/os/system.h"

#include <string.h>

const char program_name[] = "goldenhour";

static const command *const commands[] = {&render_command,     &check_command, &approve_command,  &judge_command,
                                          &diff_command,       &merge_command, &export_command,   &gallery_command,
                                          &state_command,      &sky_command,   &calendar_command, &info_command,
                                          &import_dat_command, &init_command,  &bench_command,    NULL};

static void print_overview(FILE *to)
{
    fputs("goldenhour draws game skies, night lights and weather, with the same bits on every machine,\n"
          "and judges a GPU's pictures of them.\n\n"
          "Usage: goldenhour COMMAND [ARGUMENT...]\n\n",
          to);
    for (const command *const *each = commands; *each; each++)
        fprintf(to, "  %-11s %s\n", (*each)->name, (*each)->summary);
    fputs("\n\"goldenhour COMMAND --help\" shows a command's options.\n"
          "Exit status: 0 all is well, 1 an image fails or a golden is missing, 2 bad input or usage.\n",
          to);
}

static int dispatch(int argc, char **argv)
{
    if (argc < 2) {
        print_overview(stderr);
        return EXIT_BAD_INPUT;
    }
    if (strcmp(argv[1], "--version") == 0) {
        printf("goldenhour %s (arithmetic revision %d)\n", gh_version(), gh_arithmetic_revision());
        return EXIT_FINE;
    }
    bool help = strcmp(argv[1], "help") == 0 || strcmp(argv[1], "--help") == 0 || strcmp(argv[1], "-h") == 0;
    if (help && argc == 2) {
        print_overview(stdout);
        return EXIT_FINE;
    }
    /* The shells of Windows have no common way to quote a program's path in a command that we suggest. */
    const char *program = gh_os_is_windows() && gh_path_name(argv[0]) != argv[0] ? program_name : argv[0];
    char help_flag[] = "--help", *help_words[] = {help_flag};
    for (const command *const *each = commands; *each; each++)
        if (strcmp(argv[1 + help], (*each)->name) == 0)
            return run_command(*each, program, help ? 1 : argc - 2, help ? help_words : argv + 2);
    return complain("unknown command \"%s\"; \"goldenhour --help\" lists them", argv[1 + help]);
}

static int run(int argc, char **argv)
{
    /* A message is then one write, which the messages of shards beside it cannot split. */
    setvbuf(stderr, NULL, _IOLBF, BUFSIZ);
    int status = dispatch(argc, argv);
    if (fflush(stdout) != 0 || ferror(stdout))
        return complain("cannot write to standard output");
    return status;
}

int main(int argc, char **argv)
{
    return gh_os_run_program(argc, argv, run);
}
