/* The command line of goldenhour-gl and goldenhour-vk. */
#include "backends/common/picture.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <time.h>

const char program_name[] = PROGRAM_NAME;

static const char help[] =
    "Draw a scene's shots on a GPU.\n\n"
    "Usage: " PROGRAM_NAME " SCENE [OPTION...] -o FILE|DIR\n\n"
    "  -o, --output FILE|DIR   one shot to a file, or all of them to DIR/<scene>/<shot>.png\n"
    "  --shot NAME             one of the scene's shots\n"
    "  --size WxH, --samples 1|4, --time T, --weather KIND, --without LAYER, --set KEY=VALUE, ...\n"
    "                          as for \"goldenhour render\"\n"
    "  --frames N              draw one shot N more times, and print the median time as JSON\n"
    "  --validate              fail on anything that the API's validation objects to\n";

typedef struct {
    const char *key, *value;
} setting;

typedef struct {
    const char *scene, *output, *shot;
    LIST(setting) settings;
    bool validate, one_shot;
    int frames;
} options;

static void take_option(options *self, const char *key, char *value)
{
    char *end;
    if (strcmp(key, "output") == 0) {
        self->output = value;
    } else if (strcmp(key, "shot") == 0) {
        self->shot = value;
    } else if (strcmp(key, "frames") == 0) {
        long frames = strtol(value, &end, 10);
        if (*end || frames < 1 || frames > 1000000)
            fail("--frames: is \"%s\"; expected a whole number from 1 to 1000000", value);
        self->frames = (int)frames;
    } else if (strcmp(key, "set") == 0) {
        if ((end = strchr(value, '=')))
            *end = '\0';
        PUSH(self->settings, (setting){value, end ? end + 1 : "true"});
    } else {
        PUSH(self->settings, (setting){key, value});
    }
    self->one_shot |= !strcmp(key, "shot") || !strcmp(key, "time") || !strcmp(key, "minutes") || !strcmp(key, "ticks");
}

static options parse(char **words)
{
    options self = {0};
    for (char *word; (word = *words++);) {
        char *equals = strchr(word, '=');
        if (strcmp(word, "--help") == 0 || strcmp(word, "-h") == 0) {
            fputs(help, stdout);
            exit(0);
        } else if (strcmp(word, "--validate") == 0) {
            self.validate = true;
        } else if (word[0] != '-' && !self.scene) {
            self.scene = word;
        } else if (strcmp(word, "-o") != 0 && strncmp(word, "--", 2) != 0) {
            fail("unexpected argument \"%s\"; --help lists the options", word);
        } else if (equals) {
            *equals = '\0';
            take_option(&self, word + 2, equals + 1);
        } else if (*words && **words) {
            take_option(&self, word[1] == 'o' ? "output" : word + 2, *words++);
        } else {
            fail("%s needs a value", word);
        }
    }
    if (!self.scene || (self.output ? !*self.output : !self.frames))
        fail("usage: %s SCENE [OPTION...] -o FILE|DIR", program_name);
    return self;
}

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
    gh_error err;
    gh_shot *shot = gh_shot_create(scene, name, &err);
    if (!shot)
        fail_with(&err);
    EACH (given, self->settings)
        if (!gh_shot_set(shot, given->key, given->value, &err))
            fail("--%s: %s", given->key, err.message);
    gh_frame *frame = gh_frame_create(shot, &err);
    if (!frame)
        fail_with(&err);
    if (!gh_frame_require(frame, device_features(gpu), &err))
        fail("%s on %s", err.message, device_name(gpu));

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
    options self = parse(words + (count > 0));
    gh_error err;
    gh_scene *scene = gh_scene_load(self.scene, &err);
    if (!scene)
        fail_with(&err);
    device *gpu = device_create(self.validate);
    bool all = !self.one_shot && !self.frames && names_a_folder(self.output);
    for (size_t i = 0; i < (all ? gh_scene_shot_count(scene) : 1); i++)
        draw_shot(&self, gpu, scene, self.one_shot ? self.shot : gh_scene_shot_name(scene, i));
    if (!all && !self.one_shot && gh_scene_shot_count(scene) > 1)
        fprintf(stderr, "%s: drew \"%s\", the first of %zu shots; choose with --shot\n", program_name,
                gh_scene_shot_name(scene, 0), gh_scene_shot_count(scene));
    device_free(gpu);
    gh_scene_free(scene);
    free(self.settings.items);
    if (fflush(stdout) != 0)
        fail("cannot write to standard output");
    return 0;
}
