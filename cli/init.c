/* Starts a project from the files in project/. */
#include "cli/cli.h"

#include "base/os/files.h"
#include "base/os/paths.h"

#include <string.h>

/* The Makefile turns each file into a list of bytes that ends in 0. */
static const unsigned char scene[] = {
#include "cli/project/street.json.inc"
};
static const unsigned char scene_workflow[] = {
#include "cli/project/workflow.yml.inc"
};
static const unsigned char game_workflow[] = {
#include "cli/project/engine/workflow.yml.inc"
};
static const unsigned char game_art[] = {
#include "cli/project/engine/art.js.inc"
};
static const unsigned char game_test[] = {
#include "cli/project/engine/game.spec.mjs.inc"
};
static const unsigned char game_config[] = {
#include "cli/project/engine/playwright.config.mjs.inc"
};
static const unsigned char game_ignored[] = {
#include "cli/project/engine/gitignore.inc"
};
static const unsigned char three_package[] = {
#include "cli/project/three/package.json.inc"
};
static const unsigned char three_page[] = {
#include "cli/project/three/index.html.inc"
};
static const unsigned char three_game[] = {
#include "cli/project/three/game.js.inc"
};
static const unsigned char babylon_package[] = {
#include "cli/project/babylon/package.json.inc"
};
static const unsigned char babylon_page[] = {
#include "cli/project/babylon/index.html.inc"
};
static const unsigned char babylon_game[] = {
#include "cli/project/babylon/game.js.inc"
};

typedef struct {
    const char *name; /* NULL ends a list */
    const unsigned char *text;
} project_file;

static const project_file scene_files[] = {
    {"scenes/street.json", scene}, {".github/workflows/goldenhour.yml", scene_workflow}, {0}};
static const project_file game_files[] = {{"art.js", game_art},
                                          {"game.spec.mjs", game_test},
                                          {"playwright.config.mjs", game_config},
                                          {".gitignore", game_ignored},
                                          {".github/workflows/goldenhour.yml", game_workflow},
                                          {0}};

static const struct {
    const char *name, *package;
    project_file files[4];
} engines[] = {
    {"three", "three@0.188", {{"package.json", three_package}, {"index.html", three_page}, {"game.js", three_game}}},
    {"babylon",
     "babylonjs@9.28",
     {{"package.json", babylon_package}, {"index.html", babylon_page}, {"game.js", babylon_game}}}};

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

/* A file that is already there is kept. */
static bool write_files(const char *folder, const project_file *files)
{
    for (const project_file *file = files; file->name; file++) {
        char path[LONGEST_PATH];
        if (snprintf(path, sizeof path, "%s%s%s", folder, separator_after(folder), file->name) >= LONGEST_PATH) {
            complain("%s: the path is too long", folder);
            return false;
        }
        bool exists = gh_os_status_of(path, &(gh_os_status){0}) || gh_os_is_link(path);
        if (!exists && !write_file(path, file->text, strlen((const char *)file->text)))
            return false;
        printf("%s %s\n", exists ? "kept " : "wrote", path);
    }
    return true;
}

static int start_game(const char *folder, const char *engine)
{
    for (size_t i = 0; i < sizeof engines / sizeof *engines; i++) {
        if (strcmp(engine, engines[i].name) != 0)
            continue;
        if (!write_files(folder, engines[i].files) || !write_files(folder, game_files))
            return EXIT_BAD_INPUT;
        printf("\nNext, copy goldenhour's npm tarball into that folder, and there:\n"
               "  npm install --save-dev ./goldenhour-*.tgz @playwright/test sirv-cli %s\n"
               "  npx playwright install chromium\n"
               "  npx playwright test --update-snapshots   # approves the game's picture; look at it, and commit it\n"
               "  npx playwright test                      # what the workflow runs\n",
               engines[i].package);
        return EXIT_FINE;
    }
    return complain("--engine: expected three or babylon, not \"%s\"", engine);
}

static int run(const arguments *args)
{
    const char *folder = args->operands[0], *engine = option_value(args, "engine");
    if (!*folder)
        return complain("the folder's name is empty; \".\" is this one");
    if (engine)
        return start_game(folder, engine);
    if (!write_files(folder, scene_files))
        return EXIT_BAD_INPUT;
    const char *npx = strncmp(args->program, "npx ", strlen("npx ")) == 0 ? "npx " : "";
    printf(
        "\nNext, in that folder:\n"
        "  %sgoldenhour render scenes/*.json -o pictures   # look at them\n"
        "  %sgoldenhour approve scenes/*.json              # store them in golden/images, and commit that\n"
        "  %sgoldenhour check scenes/*.json                # what the workflow runs; its first lines say what to set\n",
        npx, npx, npx);
    return EXIT_FINE;
}

static const option options[] = {
    {"engine", "NAME", "in place of a scene, write a small game for three or babylon, and its test"}, {0}};

const command init_command = {.name = "init",
                              .usage = "DIR [OPTION...]",
                              .summary = "Start a project: a scene, and a GitHub Actions workflow that checks it",
                              .example = "my-game",
                              .fewest_operands = 1,
                              .most_operands = 1,
                              .option_groups = {options},
                              .run = run};
