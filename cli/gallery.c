#include "cli/cli.h"

#include <stdint.h>

static const option output_option[] = {{"output", "DIR", "for index.html, index.md and images/"}, {0}};

static const option options[] = {
    {"title", "TEXT", "of the pages"},
    {"times", "T,...", "the grid's columns; default: the canonical times and 18:30"},
    {"weathers", "KIND,...", "its rows, such as clear,rain:0.5; default: nearly every kind"},
    {"step", "MINUTES", "between the slider's pictures; default: 30"},
    {"weather-step", "MINUTES|none", "the same in the grid's weathers, or none to leave those out; default: 180"},
    {"time", "T", "of the layers, and where the slider starts; default: 21:00"},
    {"weather", "KIND[:INTENSITY]", "that the slider, the plots and the layers start in"},
    {"shot", "NAME", "start from this shot; default: a new one from the first camera"},
    {"camera", "NAME", "one of the scene's cameras"},
    {"day", "N", "the day's number"},
    {"size", "WxH", "of each picture; default: the scene's, at most 800 a side"},
    {"samples", "1|2|4|8", "samples in each pixel"},
    {"format", "webp|png|jpg", "jpg is not exact; default: webp, or png in a build without libwebp"},
    {"set", "KEY=VALUE", "any other key of a shot; may be repeated"},
    {0}};

static int configure_and_write(const arguments *args, gh_gallery *gallery, const char *folder)
{
    gh_error err;
    for (const setting *given = args->settings; given < args->settings + args->setting_count; given++) {
        char key[LONGEST_KEY];
        const char *value = split_setting(given, key);
        if (is_in_group(given->option, options) && !gh_gallery_set(gallery, key, value, &err))
            return report_setting_error(given, &err);
    }
    gh_renderer *renderer = open_renderer(args);
    if (!renderer)
        return EXIT_BAD_INPUT;
    bool written = gh_gallery_write(gallery, renderer, args->operands, args->operand_count, folder, &err);
    gh_renderer_free(renderer);
    if (!written)
        return report_error(&err);
    /* The scenes are opened again for their warnings, which a gallery does not pass on. */
    for (size_t i = 0; i < args->operand_count; i++)
        if (!gh_is_export(args->operands[i]))
            gh_scene_free(open_scene(args->operands[i]));
    clear_progress();
    printf("%s%sindex.html\n", folder, separator_after(folder));
    return EXIT_FINE;
}

static int run(const arguments *args)
{
    const char *folder = option_value(args, "output");
    if (!folder)
        return complain("gallery needs -o DIR");
    gh_error err;
    gh_gallery *gallery = gh_gallery_create(show_progress, NULL, &err);
    int status = gallery ? configure_and_write(args, gallery, folder) : report_error(&err);
    gh_gallery_free(gallery);
    return status;
}

const command gallery_command = {.name = "gallery",
                                 .usage = "SCENE|EXPORTS... -o DIR [OPTION...]",
                                 .summary = "Write a site that shows how scenes should look",
                                 .example = "scenes/*.json -o gallery --title 'Our skies'",
                                 .fewest_operands = 1,
                                 .most_operands = SIZE_MAX,
                                 .option_groups = {output_option, options, renderer_options},
                                 .run = run};
