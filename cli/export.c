#include "cli/cli.h"

#include <string.h>

static const option export_options[] = {
    {"output", "DIR", "for frame.json and frame.glb"},
    {"images", "KIND,...", "also write depth, in metres, or ids: which instance each pixel shows"},
    {0}};

static int read_images(const char *list, unsigned *images)
{
    for (size_t length; list && *(list += strspn(list, ", ")); list += length) {
        length = strcspn(list, ", ");
        if (length == strlen("depth") && strncmp(list, "depth", length) == 0)
            *images |= GH_EXPORT_DEPTH;
        else if (length == strlen("ids") && strncmp(list, "ids", length) == 0)
            *images |= GH_EXPORT_IDS;
        else
            return complain("--images: has \"%.*s\"; expected depth or ids", (int)length, list);
    }
    return EXIT_FINE;
}

static int export_shot(const arguments *args, const gh_shot *shot, const char *folder)
{
    unsigned images = 0;
    if (read_images(option_value(args, "images"), &images) != EXIT_FINE)
        return EXIT_BAD_INPUT;
    gh_renderer *renderer = images ? open_renderer(args) : NULL;
    if (images && !renderer)
        return EXIT_BAD_INPUT;
    gh_error err;
    gh_frame *frame = gh_frame_create(shot, &err);
    bool done = frame && gh_frame_export(frame, folder, images, renderer, &err);
    gh_frame_free(frame);
    gh_renderer_free(renderer);
    if (!done)
        return report_error(&err);
    puts(folder);
    return EXIT_FINE;
}

static int run(const arguments *args)
{
    const char *folder = option_value(args, "output");
    if (!folder)
        return complain("export needs -o DIR");
    gh_scene *scene = open_scene(args->operands[0]);
    gh_shot *shot = scene ? open_shot(args, scene, chosen_shot_name(args, scene)) : NULL;
    int status = shot ? export_shot(args, shot, folder) : EXIT_BAD_INPUT;
    if (status == EXIT_FINE && !asks_for_one_shot(args) && gh_scene_shot_count(scene) > 1)
        complain("exported \"%s\", the first of %zu shots; choose with --shot", gh_scene_shot_name(scene, 0),
                 gh_scene_shot_count(scene));
    gh_shot_free(shot);
    gh_scene_free(scene);
    return status;
}

const command export_command = {.name = "export",
                                .usage = "SCENE -o DIR [OPTION...]",
                                .summary = "Write a frame for another engine to draw",
                                .example = "scenes/avenue.json --shot storm -o storm",
                                .fewest_operands = 1,
                                .most_operands = 1,
                                .option_groups = {export_options, shot_options, picture_options, renderer_options},
                                .run = run};
