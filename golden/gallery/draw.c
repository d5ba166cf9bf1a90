/* Draws an album's plates into files. */
#include "golden/gallery/sheet.h"

#include "base/file.h"
#include "base/overwrite.h"
#include "golden/set/digest.h"
#include "ref/shade/renderer.h"

#include <string.h>

/* A picture on its way to a file. */
typedef struct {
    gh_image *image;
    const char *path;
    gh_error error;
} unsaved_picture;

typedef struct {
    gh_digest digest;
    const char *name;
} stored_picture;

typedef struct {
    gh_arena *arena;
    const gh_gallery *gallery;
    gh_renderer *renderer;
    const gh_scene *scene;
    const char *const *inputs; /* the files of what is being drawn */
    gh_album *album;
    const char *folder;
    size_t done, total;
    GH_LIST(unsaved_picture) unsaved;
    GH_LIST(stored_picture) stored;
    gh_error *err;
} painter;

/* NULL after reporting a lack of memory. */
static const char *path_of(const painter *self, const char *name, const char *extension)
{
    const char *within = gh_arena_format(self->arena, "images/%s/%s%s", self->album->name, name, extension),
               *path = within ? gh_path_join(self->arena, self->folder, within) : NULL;
    if (!path)
        gh_fail_memory(self->err);
    return path;
}

/* The mean of the top quarter. */
static const char *sky_color(gh_arena *arena, const gh_image *image)
{
    uint64_t sums[3] = {0};
    const uint8_t *pixels = image->pixels;
    size_t count = (gh_image_pixel_count(image) + 3) / 4;
    for (size_t i = 0; i < count; i++)
        for (size_t c = 0; c < 3; c++)
            sums[c] += pixels[4 * i + c];
    double full = 255.0 * (double)count;
    return gh_hex_color(arena, gh_vec3((double)sums[0] / full, (double)sums[1] / full, (double)sums[2] / full), false);
}

static void tell_progress(painter *self, const gh_plate *plate)
{
    if (self->gallery->on_progress)
        self->gallery->on_progress(self->done++, self->total,
                                   gh_phrase(self->arena, "%s/%s", self->album->name, plate->name),
                                   self->gallery->user);
}

static gh_image *render(painter *self, gh_plate *plate)
{
    tell_progress(self, plate);
    gh_shot *shot = gh_plate_shot(plate, self->scene, self->err);
    gh_image *image = shot ? gh_render(self->renderer, shot, GH_PIXELS_8, self->err) : NULL;
    gh_shot_free(shot);
    if (image)
        plate->sky_color = sky_color(self->arena, image);
    return image;
}

static void save_picture(void *context, size_t index, int worker)
{
    (void)worker;
    unsaved_picture *picture = (unsaved_picture *)context + index;
    gh_image_save(picture->image, picture->path, &picture->error);
    gh_image_free(picture->image);
}

/* Compressing a picture takes longer than drawing it, and only one thread, so several are saved side by side. */
static bool save_pictures(painter *self)
{
    size_t count = self->unsaved.count;
    self->unsaved.count = 0;
    gh_pool_run(gh_renderer_pool(self->renderer), save_picture, self->unsaved.items, count);
    for (size_t i = 0; i < count; i++) {
        if (self->unsaved.items[i].error.code) {
            if (self->err)
                *self->err = self->unsaved.items[i].error;
            return false;
        }
    }
    return true;
}

/* Takes over the image. */
static bool write_picture(painter *self, gh_image *image, const char *name)
{
    enum { MOST_WAITING_PIXELS = 1 << 24 };
    const char *path = path_of(self, name, self->gallery->extension);
    if (!path || !gh_image_may_save(path, self->inputs, self->err) ||
        !(GH_PUSH(self->arena, self->unsaved, (unsaved_picture){.image = image, .path = path}) ||
          gh_fail_memory(self->err))) {
        gh_image_free(image);
        return false;
    }
    bool has_room = self->unsaved.count < (size_t)gh_renderer_threads(self->renderer) &&
                    self->unsaved.count * gh_image_pixel_count(image) < MOST_WAITING_PIXELS;
    return has_room || save_pictures(self);
}

/* Takes over the image, which may be NULL after a failure. Many layers look the same in every weather, so the other
 * weathers share files. The album's own pictures each keep a file, since others link to those by name. */
static bool store(painter *self, gh_image *image, gh_plate *plate)
{
    if (!image)
        return false;
    stored_picture own = {gh_digest_pixels(image), plate->name};
    GH_EACH (old, self->stored) {
        if (self->album->is_extra && strcmp(old->digest.hex, own.digest.hex) == 0) {
            plate->file = old->name;
            gh_image_free(image);
            return true;
        }
    }
    plate->file = plate->name;
    GH_PUSH(self->arena, self->stored, own);
    return write_picture(self, image, plate->name);
}

static bool draw_all(painter *self, const gh_plates *plates, gh_image *sheet)
{
    for (size_t i = 0; i < plates->count; i++) {
        gh_image *image = render(self, &plates->items[i]);
        if (image && sheet)
            gh_sheet_place(sheet, self->gallery, i, image);
        if (!store(self, image, &plates->items[i]))
            return false;
    }
    return true;
}

static bool draw_exports(painter *self)
{
    self->total = self->album->shots.count;
    GH_EACH (plate, self->album->shots) {
        tell_progress(self, plate);
        gh_frame *frame = gh_frame_load(plate->export, self->err);
        if (!frame)
            return false;
        gh_image *image = gh_render_frame(self->renderer, frame, GH_PIXELS_8, self->err);
        if (image)
            plate->sky_color = sky_color(self->arena, image);
        self->inputs = gh_frame_files(frame);
        bool done = store(self, image, plate);
        gh_frame_free(frame);
        if (!done)
            return false;
    }
    return true;
}

static bool draw_grid(painter *self)
{
    gh_image *sheet = gh_sheet_create(self->gallery, self->album, self->err);
    if (sheet && draw_all(self, &self->album->grid, sheet))
        return write_picture(self, sheet, GH_SHEET_NAME);
    gh_image_free(sheet);
    return false;
}

static bool draw_layer(painter *self, gh_layer_plates *layer, gh_digest whole)
{
    gh_image *left_out = render(self, &layer->left_out);
    layer->shows = !left_out || strcmp(gh_digest_pixels(left_out).hex, whole.hex) != 0;
    if (layer->shows)
        return store(self, left_out, &layer->left_out) && store(self, render(self, &layer->alone), &layer->alone);
    gh_image_free(left_out);
    self->done++;
    return true;
}

static bool draw_layers(painter *self)
{
    gh_image *image = render(self, &self->album->whole);
    gh_digest whole = image ? gh_digest_pixels(image) : (gh_digest){0};
    bool done = store(self, image, &self->album->whole);
    GH_EACH (layer, self->album->layers)
        done = done && draw_layer(self, layer, whole);
    return done;
}

static bool write_plots(const painter *self)
{
    for (const gh_plot *plot = self->album->plots; plot < self->album->plots + GH_PLOTS; plot++) {
        const char *path = path_of(self, plot->name, ".svg");
        if (!gh_may_write(path, GH_FILE_PLOT, NULL, self->err) ||
            !gh_file_write(path, plot->svg, strlen(plot->svg), GH_WRITE_QUICK, self->err))
            return false;
    }
    return true;
}

static size_t count_plates(const gh_album *album)
{
    return album->hours.count + album->grid.count + 1 + 2 * album->layers.count + album->shots.count;
}

static bool draw_scene(painter *self)
{
    gh_album *album = self->album;
    self->inputs = self->scene->files;
    self->total = count_plates(album);
    GH_EACH (extra, album->in_weathers)
        self->total += count_plates(extra);
    bool done = write_plots(self) && draw_all(self, &album->hours, NULL) && draw_grid(self) && draw_layers(self) &&
                draw_all(self, &album->shots, NULL);
    GH_EACH (extra, album->in_weathers) {
        self->album = extra;
        done = done && draw_all(self, &extra->hours, NULL) && draw_layers(self);
    }
    return done;
}

bool gh_album_draw(gh_arena *arena, const gh_gallery *gallery, gh_renderer *renderer, const gh_scene *scene,
                   gh_album *album, const char *folder, gh_error *err)
{
    painter self = {.arena = arena,
                    .gallery = gallery,
                    .renderer = renderer,
                    .scene = scene,
                    .album = album,
                    .folder = folder,
                    .err = err};
    bool done = (scene ? draw_scene(&self) : draw_exports(&self)) && save_pictures(&self);
    GH_EACH (picture, self.unsaved)
        gh_image_free(picture->image);
    return done;
}
