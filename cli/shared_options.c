#include "cli/cli.h"

#include <string.h>

/* All but the first go to gh_shot_set as they are. */
const option shot_options[] = {
    {"shot", "NAME", "one of the scene's shots"},
    {"time", "T", "HH:MM, a day fraction, darktide, dawnsong, midsong or gloaming"},
    {"weather", "KIND[:INTENSITY]", "clear, overcast, rain, storm, fog, snow or none; intensity 0 to 1"},
    {"camera", "NAME", "one of the scene's cameras"},
    {"day", "N", "the day's number, which chooses the lit windows"},
    {"seconds", "S", "the animation clock: scrolling, particles, flicker, lightning"},
    {"size", "WxH", "in pixels"},
    {"samples", "1|4", "samples in each pixel"},
    {"without", "LAYER,...", "sky, world, lamps, windows, headlights, precipitation, particles, fog"},
    {0}};

const option renderer_options[] = {{"threads", "N", "default: one for each processor"},
                                   {"simd", "SET", "scalar, sse2, avx2, avx512 or neon; default: the widest"},
                                   {0}};

const option json_option[] = {{"json", NULL, "print JSON"}, {0}};

gh_scene *open_scene(const char *path)
{
    gh_error err;
    gh_scene *scene = gh_scene_load(path, &err);
    if (!scene)
        report_error(&err);
    return scene;
}

gh_renderer *open_renderer(const arguments *args)
{
    int threads = 0;
    if (!option_number(args, "threads", 1, 256, &threads))
        return NULL;
    gh_error err;
    gh_renderer *renderer = gh_renderer_create(threads, option_value(args, "simd"), &err);
    if (!renderer && err.code == GH_ERROR_INPUT)
        report_option_error("simd", &err);
    else if (!renderer)
        report_error(&err);
    return renderer;
}

gh_shot *open_shot(const arguments *args, const gh_scene *scene, const char *name)
{
    gh_error err;
    gh_shot *shot = gh_shot_create(scene, name, &err);
    if (!shot)
        report_error(&err);
    for (size_t i = 0; shot && i < args->setting_count; i++) {
        const setting *given = &args->settings[i];
        if (is_in_group(given->option, shot_options + 1) &&
            !gh_shot_set(shot, given->option->name, given->value, &err)) {
            report_option_error(given->option->name, &err);
            gh_shot_free(shot);
            return NULL;
        }
    }
    return shot;
}

const char *chosen_shot_name(const arguments *args, const gh_scene *scene)
{
    if (option_value(args, "shot") || option_value(args, "time"))
        return option_value(args, "shot");
    return gh_scene_shot_name(scene, 0);
}
