/* A gallery's options, from text. */
#include "golden/gallery/gallery.h"

#include "base/names.h"
#include "base/number.h"
#include "image/webp.h"

#include <stdlib.h>
#include <string.h>

enum { MOST_HEADINGS = 24 };

typedef bool heading_reader(gh_arena *arena, const char *text, gh_grid_heading *out, gh_error *err);

gh_grid_heading gh_time_heading(gh_arena *arena, int minute)
{
    const char *clock = gh_phrase(arena, "%02d:%02d", minute / 60, minute % 60);
    gh_grid_heading heading = {clock, gh_phrase(arena, "%02d%02d", minute / 60, minute % 60), clock, ""};
    for (int i = 0; i < GH_CANONICAL_TIMES; i++)
        if (lround(gh_canonical_times[i] * GH_DAY_MINUTES) == minute)
            heading.note = gh_canonical_names[i];
    return heading;
}

static bool read_time(gh_arena *arena, const char *text, gh_grid_heading *out, gh_error *err)
{
    double time;
    if (!gh_daytime_parse(text, &time, err))
        return false;
    *out = gh_time_heading(arena, (int)(lround(time * GH_DAY_MINUTES) % GH_DAY_MINUTES));
    return true;
}

static bool read_weather(gh_arena *arena, const char *text, gh_grid_heading *out, gh_error *err)
{
    gh_weather_choice choice;
    if (!gh_weather_parse(text, &choice, err))
        return false;
    const char *kind = gh_weather_names[choice.kind], *intensity = gh_decimal(arena, choice.intensity, 6);
    if (choice.kind == GH_WEATHER_NONE)
        *out = (gh_grid_heading){kind, kind, kind, "the sky's own"};
    else if (choice.intensity == 1)
        *out = (gh_grid_heading){kind, kind, kind, ""};
    else
        *out = (gh_grid_heading){gh_phrase(arena, "%s:%s", kind, intensity), gh_phrase(arena, "%s-%s", kind, intensity),
                                 gh_phrase(arena, "%s %s", kind, intensity), ""};
    return true;
}

static bool read_headings(gh_arena *arena, const char *text, heading_reader *reader, gh_grid_headings *out,
                          gh_error *err)
{
    gh_grid_headings list = {0};
    for (size_t length; *(text += strspn(text, ", ")); text += length) {
        length = strcspn(text, ",");
        while (text[length - 1] == ' ')
            length--;
        gh_grid_heading heading;
        if (!reader(arena, gh_or_empty(gh_arena_text(arena, text, length)), &heading, err))
            return false;
        GH_EACH (earlier, list)
            if (strcmp(earlier->name, heading.name) == 0)
                return gh_fail(err, "has %s twice", heading.label);
        GH_PUSH(arena, list, heading);
    }
    if (list.count < 1 || list.count > MOST_HEADINGS)
        return gh_fail(err, "has %zu items; expected 1 to %d, with commas between", list.count, MOST_HEADINGS);
    *out = list;
    return true;
}

static bool read_step(const char *text, int *out, gh_error *err)
{
    double minutes;
    if (!gh_parse_number(text, &minutes) || !gh_number_within(minutes, 1, GH_DAY_MINUTES / 2.0, true, NULL))
        return gh_fail(err, "is \"%.100s\"; expected whole minutes from 1 to %d", text, GH_DAY_MINUTES / 2);
    *out = (int)minutes;
    return true;
}

static bool read_format(const char *text, const char **extension, gh_error *err)
{
    int index;
    if (!gh_name_choose(text, GH_NAMES("webp", "png", "jpg"), &index, err))
        return false;
    if (index == 0 && !gh_has_webp())
        return gh_fail(err, "is webp, but this goldenhour was built without libwebp");
    static const char *const extensions[] = {".webp", ".png", ".jpg"};
    *extension = extensions[index];
    return true;
}

/* `key` and `value` are the gallery's own copies. */
static bool set(gh_gallery *gallery, const char *key, const char *value, gh_error *err)
{
    gh_arena *arena = &gallery->arena;
    if (strcmp(key, "times") == 0)
        return read_headings(arena, value, read_time, &gallery->times, err);
    if (strcmp(key, "weathers") == 0)
        return read_headings(arena, value, read_weather, &gallery->weathers, err);
    if (strcmp(key, "time") == 0)
        return read_time(arena, value, &gallery->time, err);
    if (strcmp(key, "step") == 0)
        return read_step(value, &gallery->step, err);
    if (strcmp(key, "weather-step") == 0) {
        gallery->one_weather = strcmp(value, "none") == 0;
        return gallery->one_weather || read_step(value, &gallery->weather_step, err);
    }
    if (strcmp(key, "format") == 0)
        return read_format(value, &gallery->extension, err);
    if (gh_name_index(key, GH_NAMES("minutes", "ticks", "skip", "debug_time")) >= 0)
        return gh_fail(err, "a gallery sets the time of each picture itself; choose with times, step and day");
    if (strcmp(key, "date") == 0 && strchr(value, ':'))
        return gh_fail(err, "a gallery sets the time of each picture itself; give the date alone");
    if (strcmp(key, "title") == 0)
        gallery->title = value;
    else if (strcmp(key, "shot") == 0)
        gallery->shot = value;
    else
        GH_PUSH(arena, gallery->settings, (gh_plate_setting){key, value});
    return true;
}

bool gh_gallery_set(gh_gallery *gallery, const char *key, const char *value, gh_error *err)
{
    bool done = set(gallery, gh_phrase(&gallery->arena, "%s", key), gh_phrase(&gallery->arena, "%s", value), err);
    return gallery->arena.exhausted ? gh_fail_memory(err) : done;
}

gh_gallery *gh_gallery_create(gh_progress_handler *on_progress, void *user, gh_error *err)
{
    gh_gallery *gallery = malloc(sizeof *gallery);
    if (!gallery) {
        gh_fail_memory(err);
        return NULL;
    }
    *gallery = (gh_gallery){.on_progress = on_progress,
                            .user = user,
                            .title = "How it should look",
                            .extension = gh_has_webp() ? ".webp" : ".png",
                            .step = 30};
    if (gh_gallery_set(gallery, "time", "gloaming", err) &&
        gh_gallery_set(gallery, "times", "darktide,dawnsong,midsong,18:30,gloaming", err) &&
        gh_gallery_set(gallery, "weathers", "none,clear,overcast,drizzle,rain,storm,hail,fog,snow,sand", err))
        return gallery;
    gh_gallery_free(gallery);
    return NULL;
}

void gh_gallery_free(gh_gallery *gallery)
{
    if (gallery)
        gh_arena_free(&gallery->arena);
    free(gallery);
}
