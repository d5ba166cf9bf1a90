/* Starts a project from the files in project/. */
#include "cli/cli.h"

#include "base/os/files.h"
#include "base/os/paths.h"

#include <string.h>

/* The Makefile turns each file into a list of bytes that ends in 0. */
static const unsigned char scene[] = {
#include "cli/project/street.json.inc"
};
static const unsigned char workflow[] = {
#include "cli/project/workflow.yml.inc"
};

static const struct {
    const char *name;
    const unsigned char *text;
    size_t size;
} files[] = {{"scenes/street.json", scene, sizeof scene - 1},
             {".github/workflows/goldenhour.yml", workflow, sizeof workflow - 1}};

enum { FILE_COUNT = sizeof files / sizeof *files };

/* A folder that cannot be made shows when its file is opened. */
static void make_folders(char *path)
{
    for (char *slash = path + gh_path_root_length(path); (slash = strpbrk(slash, gh_path_separators())); slash++) {
        char separator = *slash;
        *slash = '\0';
        gh_os_make_folder(path);
        *slash = separator;
    }
}

static bool write_file(char *path, const unsigned char *text, size_t size)
{
    char temporary[LONGEST_PATH + sizeof ".new"];
    snprintf(temporary, sizeof temporary, "%s.new", path);
    make_folders(path);
    gh_os_file file = gh_os_open(temporary, GH_OS_CREATE);
    if (!file) {
        complain("%s: cannot write: %s", temporary, gh_os_reason_for(errno).text);
        return false;
    }
    bool whole = gh_os_write(file, text, size);
    if (gh_os_close(file) && whole && gh_os_rename(temporary, path))
        return true;
    complain("%s: cannot write: %s", path, gh_os_reason_for(errno).text);
    gh_os_remove(temporary);
    return false;
}

static int run(const arguments *args)
{
    const char *folder = args->operands[0];
    if (!*folder)
        return complain("the folder's name is empty; \".\" is this one");
    for (size_t i = 0; i < FILE_COUNT; i++) {
        char path[LONGEST_PATH];
        if (snprintf(path, sizeof path, "%s%s%s", folder, separator_after(folder), files[i].name) >= LONGEST_PATH)
            return complain("%s: the path is too long", folder);
        bool exists = gh_os_status_of(path, &(gh_os_status){0}) || gh_os_is_link(path);
        if (!exists && !write_file(path, files[i].text, files[i].size))
            return EXIT_BAD_INPUT;
        printf("%s %s\n", exists ? "kept " : "wrote", path);
    }
    const char *npx = strncmp(args->program, "npx ", strlen("npx ")) == 0 ? "npx " : "";
    printf(
        "\nNext, in that folder:\n"
        "  %sgoldenhour render scenes/*.json -o pictures   # look at them\n"
        "  %sgoldenhour approve scenes/*.json              # store them in golden/images, and commit that\n"
        "  %sgoldenhour check scenes/*.json                # what the workflow runs; its first lines say what to set\n",
        npx, npx, npx);
    return EXIT_FINE;
}

const command init_command = {.name = "init",
                              .usage = "DIR",
                              .summary = "Start a project: a scene, and a GitHub Actions workflow that checks it",
                              .example = "my-game",
                              .fewest_operands = 1,
                              .most_operands = 1,
                              .run = run};
