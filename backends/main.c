/* The command line of goldenhour-gl and goldenhour-vk. It shares no code with cli/, so that it can be copied alone. */
#include "backends/common/options.h"
#include "backends/common/picture.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <time.h>

/* The build gives the real one. */
#ifndef PROGRAM_NAME
#define PROGRAM_NAME "goldenhour-gpu"
#endif

const char program_name[] = PROGRAM_NAME;

static const char help[] =
    "Draw a scene's shots on a GPU.\n\n"
    "Usage: " PROGRAM_NAME " SCENE|EXPORT [OPTION...] -o FILE|DIR\n\n"
    "  -o, --output FILE|DIR   one shot to a file, or all of them to DIR/<scene>/<shot>.png\n"
    "  --shot NAME             one of the scene's shots\n"
    "  --size WxH, --samples 1|4, --time T, --weather KIND, --without LAYER, --set KEY=VALUE, ...\n"
    "                          as for \"goldenhour render\"\n"
    "  --frames N              draw one shot N more times, and print the median time as JSON\n"
    "  --validate              fail on anything that the API's validation objects to\n";

static const char *file_name(const char *path)
{
    const char *slash = strrchr(path, '/');
    return slash ? slash + 1 : path;
}

static int stem_length(const char *name)
{
    const char *dot = strrchr(name, '.');
    return dot && dot != name ? (int)(dot - name) : (int)strlen(name);
}

static bool names_a_folder(const char *path)
{
    struct stat status;
    const char *name = file_name(path);
    return !name[stem_length(name)] || (stat(path, &status) == 0 && S_ISDIR(status.st_mode));
}

static void save(const options *self, const gh_image *image, const char *shot_name)
{
    char in_folder[4096];
    const char *path = self->output, *scene = file_name(self->scene);
    if (names_a_folder(path)) {
        if (snprintf(in_folder, sizeof in_folder, "%s%s%.*s/%s.png", path, *file_name(path) ? "/" : "",
                     stem_length(scene), scene, shot_name ? shot_name : "shot") >= (int)sizeof in_folder)
            fail("%s: the path is too long", path);
        path = in_folder;
    }
    gh_error err;
    if (!gh_image_save(image, path, &err))
        fail_with(&err);
    if (!self->frames)
        puts(path);
}

static double now_ms(void)
{
    struct timespec now;
    clock_gettime(CLOCK_MONOTONIC, &now);
    return (double)now.tv_sec * 1e3 + (double)now.tv_nsec / 1e6;
}

static int compare_times(const void *left, const void *right)
{
    double a = *(const double *)left, b = *(const double *)right;
    return (a > b) - (a < b);
}

/* Drawing and reading back only: the data is on the device, and the shaders are compiled. */
static void time_frames(device *gpu, gh_image *image, int frames)
{
    double *times = allocate((size_t)frames, sizeof *times);
    for (int i = 0; i < frames; i++) {
        double start = now_ms();
        device_draw(gpu, image);
        times[i] = now_ms() - start;
    }
    qsort(times, (size_t)frames, sizeof *times, compare_times);
    printf("{\"ms_per_frame\": %.4f, \"ms_min\": %.4f, \"ms_max\": %.4f, \"frames\": %d}\n",
           (times[(frames - 1) / 2] + times[frames / 2]) / 2, times[0], times[frames - 1], frames);
    free(times);
}

static void draw_shot(const options *self, device *gpu, const gh_scene *scene, const char *name)
{
    gh_shot *shot = open_shot(self, scene, name);
    gh_frame *frame = open_frame(self, shot);
    require_features(gpu, frame);
    plan source = plan_frame(frame);
    gh_image *image = take_picture(gpu, &source, &scene_shaders);
    if (self->frames)
        time_frames(gpu, image, self->frames);
    if (self->output)
        save(self, image, name);
    gh_image_free(image);
    plan_free(&source);
    gh_frame_free(frame);
    gh_shot_free(shot);
}

int main(int count, char **words)
{
    options self = options_parse(words + (count > 0), help);
    if (self.output ? !*self.output : !self.frames)
        fail("usage: %s SCENE [OPTION...] -o FILE|DIR", program_name);
    gh_scene *scene = open_scene(&self);
    device *gpu = device_create(self.validate);
    bool all = scene && !self.one_shot && !self.frames && names_a_folder(self.output);
    for (size_t i = 0; i < (all ? gh_scene_shot_count(scene) : 1); i++)
        draw_shot(&self, gpu, scene, all ? gh_scene_shot_name(scene, i) : first_shot_name(&self, scene));
    if (scene && !all && !self.one_shot && gh_scene_shot_count(scene) > 1)
        fprintf(stderr, "%s: drew \"%s\", the first of %zu shots; choose with --shot\n", program_name,
                gh_scene_shot_name(scene, 0), gh_scene_shot_count(scene));
    device_free(gpu);
    gh_scene_free(scene);
    free(self.settings.items);
    if (fflush(stdout) != 0)
        fail("cannot write to standard output");
    return 0;
}
