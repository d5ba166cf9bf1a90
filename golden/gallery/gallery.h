/* A gallery's options, and its contents: an album for each scene or folder of exports, made of plates. */
#ifndef GH_GOLDEN_GALLERY_H
#define GH_GOLDEN_GALLERY_H

#include "base/buffer.h"
#include "golden/export/sources.h"
#include "image/image.h"
#include "ref/scene/scene.h"

#include <goldenhour/frame.h>
#include <goldenhour/gallery.h>

/* Never NULL; ask the arena at the end. */
#define gh_phrase(arena, ...) gh_or_empty(gh_arena_format(arena, __VA_ARGS__))

static inline const char *gh_or_empty(const char *text)
{
    return text ? text : "";
}

typedef struct {
    const char *key, *value;
} gh_plate_setting;
typedef GH_LIST(gh_plate_setting) gh_plate_settings;

/* A column or a row of the grid. */
typedef struct {
    const char *value; /* as a shot takes it */
    const char *name;  /* in a file's name */
    const char *label, *note;
} gh_grid_heading;
typedef GH_LIST(gh_grid_heading) gh_grid_headings;

struct gh_gallery {
    gh_arena arena;
    gh_progress_handler *on_progress;
    void *user;
    const char *title, *extension;
    const char *shot;           /* that the pictures start from, or NULL */
    gh_plate_settings settings; /* applied to it */
    gh_grid_heading time;       /* of the layers, and of the slider at first */
    gh_grid_headings times, weathers;
    int step;         /* minutes between the day's pictures */
    int weather_step; /* the same in the grid's weathers; 0 for the usual */
    bool one_weather; /* the day and the layers are not drawn in those */
};

/* A line of the numbers behind a picture. */
typedef struct {
    const char *text;  /* "" where the picture has no such number */
    const char *color; /* "#rrggbb", or "" */
} gh_fact;

enum { GH_FACTS = 7 };
extern const char *const gh_fact_names[GH_FACTS];

/* One picture. Both it and its command are made from `shot` and `settings`, so they cannot disagree. */
typedef struct {
    const char *name;          /* its file's, without the extension */
    const char *label, *title; /* among its neighbours, and alone */
    const char *time;          /* "21:30", or NULL for a scene's own shot */
    const char *shot;
    gh_plate_settings settings;
    const char *export; /* its path, for a picture that is an export's and so has neither */
    const char *command;
    int width, height;
    gh_fact facts[GH_FACTS];
    const char *sky_color; /* once drawn */
    const char *file;      /* once drawn: its name, or that of an equal picture */
} gh_plate;
typedef GH_LIST(gh_plate) gh_plates;

typedef struct {
    gh_layer layer;
    gh_plate alone, left_out;
    bool shows; /* once drawn: leaving it out changes the picture */
} gh_layer_plates;

typedef struct {
    const char *name, *title, *svg;
} gh_plot;

/* The first is the colours. */
enum { GH_PLOTS = 5 };

typedef struct gh_album {
    const char *path, *name; /* of the scene's file, and its stem; or of the folder of exports */
    gh_shot_sources exports; /* an album of these has only `shots` */
    const char *contents;    /* a line on what the scene holds */
    gh_plates hours, shots;
    gh_plates grid; /* a row for each weather */
    gh_plate whole; /* with every layer */
    GH_LIST(gh_layer_plates) layers;
    gh_plot plots[GH_PLOTS];
    size_t first_hour;
    /* Its hours, layers and plots again, in each of the grid's other weathers. They leave out the grid's times. */
    GH_LIST(struct gh_album) in_weathers;
    const gh_grid_heading *weather; /* NULL if it is in none of the grid's */
    bool is_extra;                  /* it is one of another album's `in_weathers` */
} gh_album;
typedef GH_LIST(gh_album) gh_albums;

#define GH_SHEET_NAME "contact-sheet"

gh_grid_heading gh_time_heading(gh_arena *arena, int minute);

/* Decides every plate and finds its numbers, which also tries each setting. Here and below, the scene is NULL for an
 * album of exports. */
bool gh_album_plan(gh_arena *arena, const gh_gallery *gallery, const gh_scene *scene, gh_album *album, gh_error *err);
gh_shot *gh_plate_shot(const gh_plate *plate, const gh_scene *scene, gh_error *err);

/* Writes the album's pictures, its plots and its contact sheet into the folder. */
bool gh_album_draw(gh_arena *arena, const gh_gallery *gallery, gh_renderer *renderer, const gh_scene *scene,
                   gh_album *album, const char *folder, gh_error *err);

void gh_find_facts(gh_arena *arena, const gh_shot *shot, gh_fact facts[GH_FACTS]);
void gh_find_frame_facts(gh_arena *arena, const gh_frame *frame, gh_fact facts[GH_FACTS]);
void gh_plot_day(gh_arena *arena, const gh_shot *shot, gh_plot plots[GH_PLOTS]);

/* With a point in any locale, and no trailing zeros. */
const char *gh_decimal(gh_arena *arena, double value, int most_places);
const char *gh_hex_color(gh_arena *arena, vec3s color, bool linear);

void gh_write_gallery_page(const gh_gallery *gallery, const gh_albums *albums, gh_buffer *out);
void gh_write_gallery_markdown(const gh_gallery *gallery, const gh_albums *albums, gh_buffer *out);

#endif
