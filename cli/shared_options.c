#include "cli/cli.h"

#include <string.h>

/* All but --shot and --set go to gh_shot_set as they are. */
const option shot_options[] = {
    {"shot", "NAME", "one of the scene's shots"},
    {"time", "T", "HH:MM, a day fraction, darktide, dawnsong, midsong or gloaming"},
    {"day", "N", "the day's number, with --time"},
    {"date", "DATE", "a real date and time under a physical sky, such as 2013-05-27T09:30-04:00"},
    {"place", "LAT,LON", "and a real place, in degrees north and east"},
    {"minutes", "M", "or game minutes since the first midnight"},
    {"ticks", "T", "or server ticks, on the Derethian calendar"},
    {"skip", "HOURS", "added to that time"},
    {"seconds", "S", "the animation clock: scrolling, particles, gusts, lightning"},
    {"weather", "KIND[:INTENSITY]", "force clear, overcast, rain, storm, fog, snow, drizzle, downpour, hail or sand"},
    {"stage", "ID", "enter a stage, whose slot pins the hour, weather and rig"},
    {"preview", "T", "show that rig at another time of day"},
    {"quest-weather", "KIND[:INTENSITY]", "a quest's weather, which beats the slot's"},
    {"climate", "NAME", "let fronts pass: temperate, alpine, desert, coast, ..."},
    {"seed", "N", "for fronts, gusts, lightning and particles"},
    {"script", "STEPS", "such as 'rain:0.8 at 600 over 5 hold 60, fog at 900'"},
    {"code", "N", "an environment code: 1 to 6 force a fog"},
    {"option", "NAME[=VALUE]", "no_weather, always_day, night_floor, quality, local_weather"},
    {"set", "KEY=VALUE", "any other key of a shot; may be repeated"},
    {0}};

const option picture_options[] = {
    {"camera", "NAME", "one of the scene's cameras"},
    {"size", "WxH", "in pixels"},
    {"samples", "1|2|4|8", "samples in each pixel"},
    {"without", "LAYER,...", "sky, world, lamps, windows, headlights, precipitation, particles, fog, shadows"},
    {0}};

const option renderer_options[] = {{"threads", "N", "default: one for each processor"},
                                   {"simd", "SET", "scalar, sse2, avx2, avx512, neon or wasm128; default: the widest"},
                                   {0}};

const option json_option[] = {{"json", NULL, "print JSON"}, {0}};

static bool loads_as_export(const char *path)
{
    gh_frame *frame = gh_is_export(path) ? gh_frame_load(path, &(gh_error){0}) : NULL;
    bool loads = frame;
    gh_frame_free(frame);
    return loads;
}

gh_scene *open_scene(const char *path)
{
    return open_scene_for(path, NULL);
}

gh_scene *open_scene_for(const char *path, const char *profile)
{
    gh_error err;
    gh_scene *scene = gh_scene_load_for_profile(path, profile, &err);
    if (!scene && loads_as_export(path))
        complain("%s: is an export, which this command does not take; expected a scene", path);
    else if (!scene)
        report_error(&err);
    for (size_t i = 0; scene && gh_scene_warning(scene, i); i++)
        complain("warning: %s", gh_scene_warning(scene, i));
    return scene;
}

bool shapes_the_shot(const option *given)
{
    return is_in_group(given, shot_options) || is_in_group(given, picture_options);
}

gh_frame *open_export(const arguments *args, const char *path)
{
    for (size_t i = 0; i < args->setting_count; i++) {
        const option *given = args->settings[i].option;
        if (shapes_the_shot(given)) {
            complain("%s: is an export, which --%s cannot change", path, given->name);
            return NULL;
        }
    }
    gh_error err;
    gh_frame *frame = gh_frame_load(path, &err);
    if (!frame)
        report_error(&err);
    return frame;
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

static bool apply(gh_shot *shot, const setting *given)
{
    gh_error err;
    char key[LONGEST_KEY];
    const char *value = split_setting(given, key);
    if (gh_shot_set(shot, key, value, &err))
        return true;
    report_setting_error(given, &err);
    return false;
}

/* Entering a stage ends a preview, and a date resets the clock, so these go first wherever they were typed. */
static bool goes_first(const option *given)
{
    return strcmp(given->name, "stage") == 0 || strcmp(given->name, "date") == 0;
}

static bool apply_all(gh_shot *shot, const arguments *args, bool first)
{
    for (size_t i = 0; i < args->setting_count; i++) {
        const setting *given = &args->settings[i];
        bool of_shot = shapes_the_shot(given->option) && strcmp(given->option->name, "shot") != 0;
        if (of_shot && goes_first(given->option) == first && !apply(shot, given))
            return false;
    }
    return true;
}

static int count_clocks(const arguments *args)
{
    return !!option_value(args, "time") + !!option_value(args, "minutes") + !!option_value(args, "ticks");
}

gh_shot *open_shot(const arguments *args, const gh_scene *scene, const char *name)
{
    if (count_clocks(args) + (option_value(args, "day") && !option_value(args, "time")) > 1) {
        complain("give one clock: --time and --day, or --minutes, or --ticks");
        return NULL;
    }
    gh_error err;
    gh_shot *shot = gh_shot_create(scene, name, &err);
    if (!shot)
        report_error(&err);
    if (!shot || (apply_all(shot, args, true) && apply_all(shot, args, false)))
        return shot;
    gh_shot_free(shot);
    return NULL;
}

bool asks_for_one_shot(const arguments *args)
{
    const char *date = option_value(args, "date");
    bool date_has_time = date && strchr(date, ':');
    return option_value(args, "shot") || option_value(args, "stage") || count_clocks(args) || date_has_time;
}

const char *chosen_shot_name(const arguments *args, const gh_scene *scene)
{
    return asks_for_one_shot(args) ? option_value(args, "shot") : gh_scene_shot_name(scene, 0);
}
