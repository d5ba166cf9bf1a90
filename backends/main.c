/* The command line of goldenhour-gl and goldenhour-vk. */
#include "backends/common/input.h"
#include "backends/common/picture.h"
#include "base/os/paths.h"
#include "base/os/system.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

/* The build gives the real one. */
#ifndef PROGRAM_NAME
#define PROGRAM_NAME "goldenhour-gpu"
#endif

const char program_name[] = PROGRAM_NAME;

static int stem_length(const char *name)
{
    const char *dot = strrchr(name, '.');
    return dot && dot != name ? (int)(dot - name) : (int)strlen(name);
}

static bool names_a_folder(const char *path)
{
    const char *name = gh_path_name(path);
    return !name[stem_length(name)] || is_folder(path);
}

static void save(const arguments *args, const gh_image *image, const char *shot_name)
{
    char in_folder[4096];
    const char *path = option_value(args, "output"), *scene = gh_path_name(args->operands[0]);
    if (names_a_folder(path)) {
        if (snprintf(in_folder, sizeof in_folder, "%s%s%.*s/%s.png", path, separator_after(path), stem_length(scene),
                     scene, shot_name ? shot_name : "shot") >= (int)sizeof in_folder)
            fail("%s: the path is too long", path);
        path = in_folder;
    }
    gh_error err;
    if (!gh_image_save(image, path, &err))
        fail_with(&err);
    if (!option_value(args, "frames"))
        puts(path);
}

static double now_ms(void)
{
    return 1000 * gh_seconds_now();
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

static void draw_shot(const arguments *args, device *gpu, const gh_scene *scene, const char *name, int timed_frames)
{
    gh_shot *shot = input_shot(args, scene, name);
    gh_frame *frame = input_frame(args, shot);
    require_features(gpu, frame);
    plan source = plan_frame(frame);
    gh_image *image = take_picture(gpu, &source, &scene_shaders);
    if (timed_frames)
        time_frames(gpu, image, timed_frames);
    if (option_value(args, "output"))
        save(args, image, name);
    gh_image_free(image);
    plan_free(&source);
    gh_frame_free(frame);
    gh_shot_free(shot);
}

static int print_limits(void)
{
    device *gpu = device_create(false);
    printf("api: %s\ndevice: %s\n", device_api(gpu), device_name(gpu));
    device_print_limits(gpu);
    device_free(gpu);
    return fflush(stdout) == 0 ? EXIT_FINE : complain("cannot write to standard output");
}

static int run(const arguments *args)
{
    if (option_value(args, "limits"))
        return print_limits();
    const char *output = option_value(args, "output");
    int frames = 0;
    if (!option_number(args, "frames", 1, 1000000, &frames))
        return EXIT_BAD_INPUT;
    if (!args->operand_count || (!output && !frames))
        return complain("usage: %s %s", program_name, args->command->usage);
    gh_scene *scene = input_scene(args);
    device *gpu = device_create(option_value(args, "validate"));
    size_t shots = scene && !asks_for_one_shot(args) ? gh_scene_shot_count(scene) : 1;
    if (shots > 1 && !frames && names_a_folder(output)) {
        for (size_t i = 0; i < shots; i++)
            draw_shot(args, gpu, scene, gh_scene_shot_name(scene, i), 0);
    } else {
        draw_shot(args, gpu, scene, scene ? chosen_shot_name(args, scene) : NULL, frames);
        if (shots > 1)
            complain("drew \"%s\", the first of %zu shots; choose with --shot", gh_scene_shot_name(scene, 0), shots);
    }
    device_free(gpu);
    gh_scene_free(scene);
    return fflush(stdout) == 0 ? EXIT_FINE : complain("cannot write to standard output");
}

static const option options[] = {{"output", "FILE|DIR", "one shot to a file, or all of them to DIR/<scene>/<shot>.png"},
                                 {"frames", "N", "draw one shot N more times, and print the median time as JSON"},
                                 {"limits", NULL, "print what the device says of its precision, and draw nothing"},
                                 {0}};

static const command draw_command = {.name = "",
                                     .usage = "SCENE|EXPORT [OPTION...] -o FILE|DIR",
                                     .summary = "Draw a scene's shots on a GPU",
                                     .example = "scenes/avenue.json --shot storm -o gpu.png",
                                     .most_operands = 1,
                                     .option_groups = {options, device_options, shot_options, picture_options},
                                     .run = run};

int main(int count, char **words)
{
    return run_command(&draw_command, program_name, count - 1, words + 1);
}
