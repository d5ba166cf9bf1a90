#include "cli/cli.h"

#include "base/os/system.h"

#include <stdlib.h>

static double now_ms(void)
{
    return 1000 * gh_seconds_now();
}

static int compare_times(const void *left, const void *right)
{
    double a = *(const double *)left, b = *(const double *)right;
    return (a > b) - (a < b);
}

static double sort_for_median(double *times, int count)
{
    qsort(times, (size_t)count, sizeof *times, compare_times);
    return (times[(count - 1) / 2] + times[count / 2]) / 2;
}

static double state_microseconds(const gh_shot *shot)
{
    enum { ROUNDS = 15, STATES = 50 };
    double times[ROUNDS];
    for (int round = 0; round < ROUNDS; round++) {
        double start = now_ms();
        for (int i = 0; i < STATES; i++)
            gh_fields_free(gh_shot_state(shot, NULL));
        times[round] = (now_ms() - start) * 1000 / STATES;
    }
    return sort_for_median(times, ROUNDS);
}

/* Each frame is built from the scene, drawn into a new image, and freed. */
static int measure(const arguments *args, gh_renderer *renderer, const gh_shot *shot, double *times, int frames)
{
    int width = 0, height = 0;
    for (int i = 0; i < frames; i++) {
        gh_error err;
        double start = now_ms();
        gh_image *image = gh_render(renderer, shot, GH_PIXELS_8, &err);
        if (!image)
            return report_error(&err);
        width = gh_image_width(image);
        height = gh_image_height(image);
        gh_image_free(image);
        times[i] = now_ms() - start;
    }
    double median = sort_for_median(times, frames);
    printf(option_value(args, "json")
               ? "{\"ms_per_frame\": %.4f, \"ms_min\": %.4f, \"ms_max\": %.4f, \"frames\": %d, "
                 "\"width\": %d, \"height\": %d, \"threads\": %d, \"simd\": \"%s\", \"us_per_state\": %.3f}\n"
               : "%.2f ms a frame (median; %.2f to %.2f over %d frames), %dx%d, %d threads, %s; %.1f us a state\n",
           median, times[0], times[frames - 1], frames, width, height, gh_renderer_threads(renderer),
           gh_renderer_simd(renderer), state_microseconds(shot));
    return EXIT_FINE;
}

static int run(const arguments *args)
{
    int frames = 20, status = EXIT_BAD_INPUT;
    if (!option_number(args, "frames", 1, 1000000, &frames))
        return status;
    double *times = calloc((size_t)frames, sizeof *times);
    if (!times)
        return complain("out of memory");
    gh_renderer *renderer = open_renderer(args);
    gh_scene *scene = renderer ? open_scene(args->operands[0]) : NULL;
    gh_shot *shot = scene ? open_shot(args, scene, chosen_shot_name(args, scene)) : NULL;
    if (shot)
        status = measure(args, renderer, shot, times, frames);
    gh_shot_free(shot);
    gh_scene_free(scene);
    gh_renderer_free(renderer);
    free(times);
    return status;
}

static const option options[] = {{"frames", "N", "how many to draw; default: 20"}, {0}};

const command bench_command = {.name = "bench",
                               .usage = "SCENE [OPTION...]",
                               .summary = "Time whole frames, drawn to memory",
                               .example = "scenes/avenue.json --shot storm --size 1920x1080 --frames 50 --json",
                               .fewest_operands = 1,
                               .most_operands = 1,
                               .option_groups = {options, json_option, shot_options, picture_options, renderer_options},
                               .run = run};
