#include "cli/cli.h"

#include <goldenhour/gallery.h>
#include <stdint.h>
#include <string.h>

static const option output_option[] = {{"output", "DIR", "for index.html, index.md and images/"}, {0}};

static const option options[] = {{"title", "TEXT", "of the pages"},
                                 {"times", "T,...", "the grid's columns; default: the canonical times and 18:30"},
                                 {"weathers", "KIND,...", "its rows, such as clear,rain:0.5; default: every kind"},
                                 {"step", "MINUTES", "between the slider's pictures; default: 30"},
                                 {"time", "T", "of the layers, and where the slider starts; default: 21:00"},
                                 {"weather", "KIND[:INTENSITY]", "of the slider, the plots and the layers"},
                                 {"shot", "NAME", "start from this shot; default: a new one from the first camera"},
                                 {"camera", "NAME", "one of the scene's cameras"},
                                 {"day", "N", "the day's number"},
                                 {"size", "WxH", "of each picture; default: the scene's, at most 800 a side"},
                                 {"samples", "1|4", "samples in each pixel"},
                                 {"format", "png|jpg", "jpg is smaller, and not exact"},
                                 {"set", "KEY=VALUE", "any other key of a shot; may be repeated"},
                                 {0}};

static void on_progress(size_t done, size_t total, const char *name, void *user)
{
    (void)user;
    show_progress(done, total, name);
}

static int configure(gh_gallery *gallery, const setting *given)
{
    gh_error err;
    char key[64];
    const char *value = given->value;
    bool by_key = strcmp(given->option->name, "set") == 0;
    int length = (int)strcspn(value, "=");
    snprintf(key, sizeof key, "%.*s", by_key ? length : (int)sizeof key - 1, by_key ? value : given->option->name);
    if (by_key)
        value = value[length] ? value + length + 1 : "true";
    if (gh_gallery_set(gallery, key, value, &err))
        return EXIT_FINE;
    return by_key ? complain("--set %s: %s", key, err.message) : report_option_error(key, &err);
}

static int configure_and_write(const arguments *args, gh_gallery *gallery, const char *folder)
{
    for (size_t i = 0; i < args->setting_count; i++)
        if (is_in_group(args->settings[i].option, options) && configure(gallery, &args->settings[i]) != EXIT_FINE)
            return EXIT_BAD_INPUT;
    gh_renderer *renderer = open_renderer(args);
    if (!renderer)
        return EXIT_BAD_INPUT;
    gh_error err;
    bool written = gh_gallery_write(gallery, renderer, args->operands, args->operand_count, folder, &err);
    gh_renderer_free(renderer);
    if (!written)
        return report_error(&err);
    clear_progress();
    printf("%s%sindex.html\n", folder, folder[strlen(folder) - 1] == '/' ? "" : "/");
    return EXIT_FINE;
}

static int run(const arguments *args)
{
    const char *folder = option_value(args, "output");
    if (!folder)
        return complain("gallery needs -o DIR");
    gh_error err;
    gh_gallery *gallery = gh_gallery_create(on_progress, NULL, &err);
    int status = gallery ? configure_and_write(args, gallery, folder) : report_error(&err);
    gh_gallery_free(gallery);
    return status;
}

const command gallery_command = {.name = "gallery",
                                 .usage = "SCENE... -o DIR [OPTION...]",
                                 .summary = "Write a site that shows how scenes should look",
                                 .example = "scenes/*.json -o gallery --title 'Our skies'",
                                 .fewest_operands = 1,
                                 .most_operands = SIZE_MAX,
                                 .option_groups = {output_option, options, renderer_options},
                                 .run = run};
