#include "cli/cli.h"

#include <stdlib.h>
#include <string.h>

enum { USUAL_WIDTH = 2048, WIDEST = 16384 };

static bool parse_look(const char *text, double look[2])
{
    char *comma, *end;
    look[0] = strtod(text, &comma);
    if (comma == text || *comma != ',')
        return false;
    look[1] = strtod(comma + 1, &end);
    return end != comma + 1 && !*end;
}

/* `looks` has room for one from every setting. */
static int print_sky(const arguments *args, const gh_shot *shot, double *looks)
{
    size_t count = 0;
    for (const setting *given = args->settings; given < args->settings + args->setting_count; given++)
        if (strcmp(given->option->name, "look") == 0 && !parse_look(given->value, looks + 2 * count++))
            return complain("--look: is \"%s\"; expected HEADING,PITCH in degrees, such as 180,45", given->value);
    gh_error err;
    gh_fields *sky = gh_shot_sky(shot, looks, count, &err);
    if (!sky)
        return report_error(&err);
    bool printed = print_fields(sky, option_value(args, "json"), false);
    gh_fields_free(sky);
    return printed ? EXIT_FINE : complain("out of memory");
}

static int write_panorama(const arguments *args, const gh_scene *scene, const gh_shot *shot, const char *path)
{
    gh_error err;
    gh_pixel_format format;
    int width = USUAL_WIDTH;
    if (!gh_image_format_for(path, &format, &err) || format != GH_PIXELS_FLOAT)
        return complain("%s: a panorama holds real luminances; end the name in .hdr", path);
    if (!option_number(args, "width", 8, WIDEST, &width))
        return EXIT_BAD_INPUT;
    if (!gh_image_may_save(path, gh_scene_files(scene), &err))
        return report_error(&err);
    gh_image *image = gh_shot_sky_panorama(shot, width, width / 2, !option_value(args, "no-discs"), &err);
    bool saved = image && gh_image_save(image, path, &err);
    gh_image_free(image);
    return saved ? EXIT_FINE : report_error(&err);
}

static int report(const arguments *args, const gh_scene *scene, const gh_shot *shot)
{
    const char *path = option_value(args, "output");
    int status = path ? write_panorama(args, scene, shot, path) : EXIT_FINE;
    if (status != EXIT_FINE)
        return status;
    double *looks = calloc(2 * args->setting_count + 1, sizeof *looks);
    status = looks ? print_sky(args, shot, looks) : complain("out of memory");
    free(looks);
    return status;
}

static int run(const arguments *args)
{
    if (option_value(args, "weather") || option_value(args, "quest-weather") || option_value(args, "climate"))
        return complain("sky describes the sky with no cloud, so it takes no weather; \"render\" draws one");
    if (!option_value(args, "output") && (option_value(args, "width") || option_value(args, "no-discs")))
        return complain("--width and --no-discs are for a panorama; give -o FILE.hdr");
    gh_scene *scene = open_scene(args->operand_count ? args->operands[0] : "builtin:earth.json");
    if (!scene)
        return EXIT_BAD_INPUT;
    gh_shot *shot =
        open_shot(args, scene, args->operand_count ? chosen_shot_name(args, scene) : option_value(args, "shot"));
    int status = shot ? report(args, scene, shot) : EXIT_BAD_INPUT;
    gh_shot_free(shot);
    gh_scene_free(scene);
    return status;
}

static const option options[] = {
    {"look", "HEADING,PITCH", "print the luminance in this direction, in cd/m2; may be repeated"},
    {"output", "FILE.hdr", "also write the whole sky as a panorama"},
    {"width", "N", "of the panorama, in pixels; default: 2048"},
    {"no-discs", NULL, "leave the sun and the moon out of the panorama"},
    {0}};

const command sky_command = {.name = "sky",
                             .usage = "[SCENE] [OPTION...]",
                             .summary = "Print the places of the sun and the moon, and the sky's luminance",
                             .example = "--date 2013-05-27T09:30-04:00 --place 42.44,-76.48 --look 180,45 --json",
                             .most_operands = 1,
                             .option_groups = {options, json_option, shot_options},
                             .run = run};
