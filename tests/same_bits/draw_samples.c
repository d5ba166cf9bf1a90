/* draw-samples FOLDER SIMD...: draws the pictures by which builds are compared, into FOLDER/SIMD/.
 *
 * A slow build takes longer to load a scene than to draw it small, so each is loaded once for all the widths. */
#include <glob.h>
#include <goldenhour/goldenhour.h>
#include <stdio.h>

typedef struct {
    const char *name, *size, *samples; /* the last two may be NULL, for the shot's own */
} sample;

static const struct {
    const char *path;
    sample shots[3];
} shipped[] = {{"scenes/avenue.json", {{"lightning", "161x90", NULL}, {"gloaming", "161x90", "1"}}},
               {"scenes/highlands.json", {{"mist", "161x90", NULL}}}};

/* Each width has another number of threads. 16 bits show what 8 would round away. */
static bool draw(const gh_scene *scene, const char *scene_path, sample wanted, char **arguments, gh_error *err)
{
    gh_shot *shot = gh_shot_create(scene, wanted.name, err);
    bool done = shot && (!wanted.size || gh_shot_set(shot, "size", wanted.size, err)) &&
                (!wanted.samples || gh_shot_set(shot, "samples", wanted.samples, err));
    for (int i = 1; done && arguments[i]; i++) {
        char path[4096];
        snprintf(path, sizeof path, "%s/%s/%s/%s.png", arguments[0], arguments[i], scene_path, wanted.name);
        gh_renderer *renderer = gh_renderer_create(2 * i - 1, arguments[i], err);
        gh_image *image = renderer ? gh_render(renderer, shot, GH_PIXELS_16, err) : NULL;
        done = image && gh_image_save(image, path, err);
        gh_image_free(image);
        gh_renderer_free(renderer);
    }
    gh_shot_free(shot);
    return done;
}

/* With no shots listed, it draws them all. */
static bool draw_scene(const char *path, const sample *shots, char **arguments, gh_error *err)
{
    gh_scene *scene = gh_scene_load(path, err);
    bool done = scene;
    for (size_t i = 0; done && shots[i].name; i++)
        done = draw(scene, path, shots[i], arguments, err);
    for (size_t i = 0; done && !shots->name && i < gh_scene_shot_count(scene); i++)
        done = draw(scene, path, (sample){.name = gh_scene_shot_name(scene, i)}, arguments, err);
    gh_scene_free(scene);
    return done;
}

int main(int argc, char **argv)
{
    gh_error err = {.message = "usage, at the top of the checkout: draw-samples FOLDER SIMD..."};
    glob_t whole = {0};
    bool done = argc > 2 && glob("tests/scenes/every-*.json", 0, NULL, &whole) == 0;
    for (size_t i = 0; done && i < sizeof shipped / sizeof *shipped; i++)
        done = draw_scene(shipped[i].path, shipped[i].shots, argv + 1, &err);
    for (size_t i = 0; done && i < whole.gl_pathc; i++)
        done = draw_scene(whole.gl_pathv[i], &(sample){0}, argv + 1, &err);
    globfree(&whole);
    if (!done)
        fprintf(stderr, "draw-samples: %s: %s\n", err.file, err.message);
    return done ? 0 : 2;
}
