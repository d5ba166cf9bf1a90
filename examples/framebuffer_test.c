/* A test that judges an engine's framebuffer in memory, with no image file and no golden.
 *
 *     cc framebuffer_test.c $(pkg-config --cflags --libs goldenhour) -o framebuffer_test
 *     ./framebuffer_test SCENE SHOT
 *
 * It exits with 0 if the engine's picture passes, and the same engine fails once it forgets its fog. */
#include <goldenhour/goldenhour.h>
#include <stdio.h>
#include <string.h>

enum { WIDTH = 320, HEIGHT = 180 };
#define SIZE "320x180"

/* As glReadPixels fills it: RGBA, with the bottom row first. */
typedef struct {
    unsigned char rows[HEIGHT][WIDTH * 4];
} framebuffer;

typedef struct {
    const gh_scene *scene;
    const char *shot_name;
    gh_error err;
} test;

static gh_shot *create_shot(test *self)
{
    gh_shot *shot = gh_shot_create(self->scene, self->shot_name, &self->err);
    if (shot && gh_shot_set(shot, "size", SIZE, &self->err))
        return shot;
    gh_shot_free(shot);
    return NULL;
}

/* Your engine goes here. So that the example needs no GPU, the reference renderer stands in for it. */
static bool engine_draw(test *self, bool forgets_fog, framebuffer *out)
{
    gh_shot *shot = create_shot(self);
    bool set = shot && (!forgets_fog || gh_shot_set(shot, "without", "fog", &self->err));
    gh_renderer *renderer = set ? gh_renderer_create(0, NULL, &self->err) : NULL;
    gh_image *image = renderer ? gh_render(renderer, shot, GH_PIXELS_8, &self->err) : NULL;
    bool drawn = image;
    for (size_t y = 0; drawn && y < HEIGHT; y++)
        memcpy(out->rows[HEIGHT - 1 - y], (char *)gh_image_pixels(image) + y * sizeof *out->rows, sizeof *out->rows);
    gh_image_free(image);
    gh_renderer_free(renderer);
    gh_shot_free(shot);
    return drawn;
}

static gh_image *image_of(const framebuffer *pixels, gh_error *err)
{
    gh_image *image = gh_image_create(WIDTH, HEIGHT, GH_PIXELS_8, err);
    for (size_t y = 0; image && y < HEIGHT; y++)
        memcpy((char *)gh_image_pixels(image) + y * sizeof *pixels->rows, pixels->rows[HEIGHT - 1 - y],
               sizeof *pixels->rows);
    return image;
}

static void print_result(const gh_result *result, void *user)
{
    (void)user;
    printf("%s %s: %s\n%s", result->status, result->name, result->summary, result->details);
}

static gh_verdict draw_and_judge(test *self, const char *name, bool forgets_fog)
{
    framebuffer pixels;
    gh_image *image = engine_draw(self, forgets_fog, &pixels) ? image_of(&pixels, &self->err) : NULL;
    gh_shot *shot = image ? create_shot(self) : NULL;
    gh_run *run = shot ? gh_run_create(print_result, NULL, NULL, &self->err) : NULL;
    bool judged = run && gh_run_judge(run, name, shot, image, &self->err) && gh_run_finish(run, &self->err);
    gh_verdict verdict = judged ? gh_run_verdict(run) : GH_VERDICT_ERROR;
    gh_run_free(run);
    gh_shot_free(shot);
    gh_image_free(image);
    return verdict;
}

int main(int argc, char **argv)
{
    if (argc != 3) {
        fputs("usage: framebuffer_test SCENE SHOT\n", stderr);
        return 2;
    }
    test self = {.shot_name = argv[2]};
    gh_scene *scene = gh_scene_load(argv[1], &self.err);
    self.scene = scene;
    bool passed = scene && draw_and_judge(&self, "the engine", false) == GH_VERDICT_PASS &&
                  draw_and_judge(&self, "the engine without fog", true) == GH_VERDICT_FAIL;
    gh_scene_free(scene);
    if (self.err.code == GH_ERROR_NONE)
        return !passed;
    fprintf(stderr, "framebuffer_test: %s%s%s\n", self.err.file, *self.err.file ? ": " : "", self.err.message);
    return 2;
}
