/* Which pictures an album has, and the settings and the command of each. */
#include "golden/gallery/gallery.h"

#include "base/names.h"
#include "golden/report/escape.h"

#include <string.h>

/* Without a size of the user's, no side is longer. The other weathers' days are many, so they have fewer and smaller
 * pictures. */
enum { USUAL_SIDE = 800, EXTRA_SIDE = 400, USUAL_WEATHER_STEP = 180 };

typedef struct {
    gh_arena *arena;
    const gh_gallery *gallery;
    const gh_scene *scene;
    gh_album *album;
    gh_error *err;
} planner;

static gh_plate_setting *find_setting(const gh_plate *plate, const char *key)
{
    gh_plate_setting *last = NULL;
    GH_EACH (setting, plate->settings)
        if (strcmp(setting->key, key) == 0)
            last = setting;
    return last;
}

static void put(const planner *self, gh_plate *plate, const char *key, const char *value)
{
    gh_plate_setting *found = find_setting(plate, key);
    if (found)
        found->value = value;
    else
        GH_PUSH(self->arena, plate->settings, (gh_plate_setting){key, value});
}

gh_shot *gh_plate_shot(const gh_plate *plate, const gh_scene *scene, gh_error *err)
{
    gh_shot *shot = gh_shot_create(scene, plate->shot, err);
    GH_EACH (setting, plate->settings) {
        gh_error cause;
        if (shot && !gh_shot_set(shot, setting->key, setting->value, &cause)) {
            gh_error_set(err, cause.code, (gh_place){.file = scene->path}, "%s: %s", setting->key, cause.message);
            gh_shot_free(shot);
            return NULL;
        }
    }
    return shot;
}

static void add_option(gh_buffer *out, const char *key, const char *value)
{
    bool has_option = gh_name_index(key, GH_NAMES("shot", "time", "day", "weather", "camera", "size", "samples",
                                                  "without", "seed", "seconds", "climate", "code", "option")) >= 0;
    if (has_option)
        gh_buffer_format(out, " --%s%s", key, *value == '-' ? "=" : " ");
    else
        gh_buffer_text(out, " --set ");
    gh_escape_shell(out, has_option ? value : gh_phrase(out->arena, "%s=%s", key, value));
}

static const char *command_for(const planner *self, const gh_plate *plate)
{
    gh_buffer out = {.arena = self->arena};
    const char *path = plate->export ? plate->export : self->album->path;
    gh_buffer_text(&out, *path == '-' ? "goldenhour render ./" : "goldenhour render ");
    gh_escape_shell(&out, path);
    if (plate->shot)
        add_option(&out, "shot", plate->shot);
    GH_EACH (setting, plate->settings)
        add_option(&out, setting->key, setting->value);
    gh_buffer_text(&out, " -o ");
    /* PNG holds the same pixels as WebP, and the reader's build may lack libwebp. */
    const char *extension = strcmp(self->gallery->extension, ".webp") == 0 ? ".png" : self->gallery->extension;
    gh_escape_shell(&out, gh_phrase(self->arena, "%s%s", plate->name, extension));
    return gh_buffer_string(&out);
}

static int shrunk(int side, int longest, int limit)
{
    return gh_max_int((side * limit + longest / 2) / longest, 1);
}

/* Fills in all that follows from the plate's settings. */
static bool complete(const planner *self, gh_plate *plate)
{
    gh_shot *shot = gh_plate_shot(plate, self->scene, self->err);
    if (!shot)
        return false;
    plate->width = shot->target.width;
    plate->height = shot->target.height;
    int longest = gh_max_int(plate->width, plate->height);
    int limit = self->album->is_extra ? EXTRA_SIDE : USUAL_SIDE;
    if (longest > limit && !find_setting(plate, "size")) {
        plate->width = shrunk(plate->width, longest, limit);
        plate->height = shrunk(plate->height, longest, limit);
        put(self, plate, "size", gh_phrase(self->arena, "%dx%d", plate->width, plate->height));
    }
    gh_find_facts(self->arena, shot, plate->facts);
    plate->command = command_for(self, plate);
    gh_shot_free(shot);
    return true;
}

/* The time comes first, since a day needs that clock. */
static gh_plate plate_at(const planner *self, const gh_grid_heading *time, const char *name, const char *title)
{
    gh_plate plate = {.name = name, .label = title, .title = title, .time = time->label, .shot = self->gallery->shot};
    put(self, &plate, "time", time->value);
    GH_EACH (setting, self->gallery->settings)
        GH_PUSH(self->arena, plate.settings, *setting);
    if (self->album->is_extra) {
        const gh_grid_heading *weather = self->album->weather;
        plate.name = gh_phrase(self->arena, "%s-%s", name, weather->name);
        plate.title = gh_phrase(self->arena, "%s, %s", title, weather->label);
        put(self, &plate, "weather", weather->value);
    }
    return plate;
}

static bool add(const planner *self, gh_plates *plates, gh_plate plate)
{
    return complete(self, &plate) && (GH_PUSH(self->arena, *plates, plate) || gh_fail_memory(self->err));
}

static bool plan_hours(const planner *self)
{
    for (int minute = 0; minute < GH_DAY_MINUTES; minute += self->gallery->step) {
        gh_grid_heading time = gh_time_heading(self->arena, minute);
        if (strcmp(time.name, self->gallery->time.name) <= 0)
            self->album->first_hour = self->album->hours.count;
        if (!add(self, &self->album->hours, plate_at(self, &time, time.name, time.label)))
            return false;
    }
    return true;
}

static bool plan_grid(const planner *self)
{
    GH_EACH (weather, self->gallery->weathers) {
        GH_EACH (time, self->gallery->times) {
            gh_plate plate = plate_at(
                self, time, gh_phrase(self->arena, "%s-%s", time->name, weather->name),
                gh_phrase(self->arena, "%s, %s", time->label, *weather->note ? weather->note : weather->label));
            put(self, &plate, "weather", weather->value);
            if (!add(self, &self->album->grid, plate))
                return false;
        }
    }
    return true;
}

static gh_plate layer_plate(const planner *self, const char *name, const char *title, unsigned without)
{
    gh_plate plate = plate_at(self, &self->gallery->time, name, title);
    gh_buffer list = {.arena = self->arena};
    for (int layer = 0; layer < GH_LAYERS; layer++)
        if (without >> layer & 1)
            gh_buffer_format(&list, "%s%s", list.bytes.count ? "," : "", gh_layer_names[layer]);
    if (without)
        put(self, &plate, "without", gh_buffer_string(&list));
    return plate;
}

/* So that there is a fall to show. */
static void bring_storm(const planner *self, gh_plate *plate)
{
    put(self, plate, "weather", "storm");
    plate->label = plate->title = gh_phrase(self->arena, "%s, in a storm", plate->title);
}

static bool plan_layer(const planner *self, gh_layer layer, unsigned never_shown)
{
    gh_arena *arena = self->arena;
    const char *name = gh_layer_names[layer];
    bool needs_world = layer == GH_LAYER_FOG || layer == GH_LAYER_SHADOWS;
    unsigned kept = 1u << layer | (needs_world ? 1u << GH_LAYER_WORLD : 0);
    gh_layer_plates plates = {
        .layer = layer,
        .alone = layer_plate(self, gh_phrase(arena, "only-%s", name),
                             gh_phrase(arena, needs_world ? "%s, on the world" : "%s alone", name), ~kept),
        .left_out = layer_plate(self, gh_phrase(arena, "without-%s", name), gh_phrase(arena, "without %s", name),
                                never_shown | 1u << layer)};
    if (layer == GH_LAYER_PRECIPITATION && !self->gallery->shot && !find_setting(&self->album->whole, "weather")) {
        bring_storm(self, &plates.alone);
        bring_storm(self, &plates.left_out);
    }
    return complete(self, &plates.alone) && complete(self, &plates.left_out) &&
           (GH_PUSH(arena, self->album->layers, plates) || gh_fail_memory(self->err));
}

static bool plan_layers(const planner *self, unsigned never_shown)
{
    self->album->whole = layer_plate(self, "every-layer", "every layer", 0);
    bool done = complete(self, &self->album->whole);
    for (int layer = 0; layer < GH_LAYERS && done; layer++)
        done = plan_layer(self, (gh_layer)layer, never_shown);
    return done;
}

/* A scene's own shots stay as they are, but for their size and samples. */
static bool plan_shots(const planner *self)
{
    GH_EACH (shot, self->scene->shots) {
        const char *name = gh_phrase(self->arena, "%s", shot->name);
        gh_plate plate = {.name = gh_phrase(self->arena, "shot-%s", name), .label = name, .title = name, .shot = name};
        GH_EACH (setting, self->gallery->settings)
            if (gh_name_index(setting->key, GH_NAMES("size", "samples")) >= 0)
                put(self, &plate, setting->key, setting->value);
        if (!add(self, &self->album->shots, plate))
            return false;
    }
    return true;
}

static bool plan_exports(const planner *self)
{
    gh_album *album = self->album;
    GH_EACH (source, album->exports) {
        gh_frame *frame = gh_frame_load(source->file, self->err);
        if (!frame)
            return false;
        gh_plate plate = {.name = gh_phrase(self->arena, "shot-%s", source->shot),
                          .label = source->shot,
                          .title = source->shot,
                          .export = source->path,
                          .width = gh_frame_describe(frame)->width,
                          .height = gh_frame_describe(frame)->height};
        gh_find_frame_facts(self->arena, frame, plate.facts);
        gh_frame_free(frame);
        plate.command = command_for(self, &plate);
        GH_PUSH(self->arena, album->shots, plate);
    }
    album->contents =
        gh_phrase(self->arena, "%zu export%s", album->exports.count, album->exports.count == 1 ? "" : "s");
    return !self->arena->exhausted || gh_fail_memory(self->err);
}

static bool plan_plots(const planner *self, unsigned *never_shown)
{
    gh_plate midnight = plate_at(self, &(gh_grid_heading){.value = "00:00"}, "", "");
    gh_shot *shot = gh_plate_shot(&midnight, self->scene, self->err);
    if (!shot)
        return false;
    gh_plot_day(self->arena, shot, self->album->plots);
    *never_shown = shot->without;
    gh_shot_free(shot);
    return true;
}

static bool plan_hours_between_columns(const planner *self)
{
    const gh_gallery *gallery = self->gallery;
    int step = gallery->weather_step ? gallery->weather_step : gh_max_int(gallery->step, USUAL_WEATHER_STEP);
    for (int minute = 0; minute < GH_DAY_MINUTES; minute += step) {
        gh_grid_heading time = gh_time_heading(self->arena, minute);
        bool in_grid = false;
        GH_EACH (column, gallery->times)
            in_grid |= strcmp(column->name, time.name) == 0;
        if (!in_grid && !add(self, &self->album->hours, plate_at(self, &time, time.name, time.label)))
            return false;
    }
    return true;
}

static bool has_same_plots(const gh_album *a, const gh_album *b)
{
    for (int i = 0; i < GH_PLOTS; i++)
        if (strcmp(a->plots[i].svg, b->plots[i].svg) != 0)
            return false;
    return true;
}

static bool has_same_facts(const gh_plate *a, const gh_plate *b)
{
    for (int i = 0; i < GH_FACTS; i++)
        if (strcmp(a->facts[i].text, b->facts[i].text) != 0)
            return false;
    return true;
}

/* The album's own day may be in this weather already, by an option, by its shot or by its scene. */
static bool plan_weather(const planner *whole, const gh_grid_heading *weather)
{
    gh_album *album = whole->album,
             extra = {.path = album->path, .name = album->name, .weather = weather, .is_extra = true};
    planner self = *whole;
    self.album = &extra;
    unsigned never_shown;
    if (!plan_plots(&self, &never_shown) || !plan_layers(&self, never_shown))
        return false;
    if (!album->weather && has_same_plots(album, &extra) && has_same_facts(&album->whole, &extra.whole)) {
        album->weather = weather;
        return true;
    }
    return plan_hours_between_columns(&self) &&
           (GH_PUSH(self.arena, album->in_weathers, extra) || gh_fail_memory(self.err));
}

static const char *contents_of(gh_arena *arena, const gh_scene *scene)
{
    static const char *const names[] = {"object", "lamp", "window", "shot"};
    const size_t counts[] = {scene->objects.count, scene->lamps.count, scene->windows.count, scene->shots.count};
    gh_buffer out = {.arena = arena};
    for (size_t i = 0; i < GH_COUNT(counts); i++)
        if (counts[i])
            gh_buffer_format(&out, "%s%zu %s%s", out.bytes.count ? ", " : "", counts[i], names[i],
                             counts[i] == 1 ? "" : "s");
    return gh_buffer_string(&out);
}

bool gh_album_plan(gh_arena *arena, const gh_gallery *gallery, const gh_scene *scene, gh_album *album, gh_error *err)
{
    const planner self = {arena, gallery, scene, album, err};
    if (!scene)
        return plan_exports(&self);
    album->contents = contents_of(arena, scene);
    unsigned never_shown;
    bool done = plan_hours(&self) && plan_plots(&self, &never_shown) && plan_grid(&self) &&
                plan_layers(&self, never_shown) && plan_shots(&self);
    for (size_t i = 0; i < gallery->weathers.count && !gallery->one_weather; i++)
        done = done && plan_weather(&self, &gallery->weathers.items[i]);
    return done && (!arena->exhausted || gh_fail_memory(err));
}
