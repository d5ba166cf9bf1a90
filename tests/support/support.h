/* What the tests share. Each test runs in a new, empty folder. JSON is written with ' for ", to be readable in C. */
#ifndef GH_TESTS_SUPPORT_H
#define GH_TESTS_SUPPORT_H

#include <setjmp.h>
#include <stdarg.h>
#include <stddef.h>
#include <stdint.h>

#include <cmocka.h>

#include "base/buffer.h"
#include "base/file.h"
#include "base/hash.h"
#include "base/maths.h"
#include "base/os/system.h"
#include "image/image.h"
#include "ref/effects/compose.h"

#include <goldenhour/goldenhour.h>
#include <jansson.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/types.h>

/* Defines a test. All that the helpers below return is freed when it ends. */
#define TEST(name)                                                 \
    static void name(void);                                        \
    static void run_##name(void **state)                           \
    {                                                              \
        (void)state;                                               \
        name();                                                    \
    }                                                              \
    __attribute__((constructor)) static void register_##name(void) \
    {                                                              \
        register_test(#name, run_##name);                          \
    }                                                              \
    static void name(void)

void register_test(const char *name, CMUnitTestFunction run);

#define assert_near(actual, expected, tolerance) check_near(actual, expected, tolerance, #actual, __FILE__, __LINE__)
#define assert_contains(text, part) check_contains(text, part, true, __FILE__, __LINE__)
#define assert_lacks(text, part) check_contains(text, part, false, __FILE__, __LINE__)

/* Within rounding of a colour given from 0 to 1. */
#define assert_color(image, x, y, r, g, b) check_color(image, x, y, (const double[]){r, g, b}, __FILE__, __LINE__)

void check_near(double actual, double expected, double tolerance, const char *what, const char *file, int line);
void check_contains(const char *text, const char *part, bool wanted, const char *file, int line);
void check_color(const gh_image *image, int x, int y, const double rgb[3], const char *file, int line);

gh_arena *test_arena(void);
void *keep(void *thing, void (*release)(void *));
gh_image *keep_image(gh_image *image);
#define text_of(...) gh_arena_format(test_arena(), __VA_ARGS__)

/* A path within the repository. */
const char *source_path(const char *path);

void write_bytes(const char *path, const void *data, size_t size);
void write_text(const char *path, const char *text);
void write_json(const char *path, const char *json);
const char *read_text(const char *path);
const char *replaced(const char *text, const char *old, const char *with);

gh_scene *load_file(const char *path);
gh_scene *load_scene(const char *json);

/* The message with which a scene is refused, as "file:line:column: message". */
const char *scene_error(const char *json);

/* The scene's first shot, changed by settings such as "time=21:00 weather=rain". A ~ is a space in a value. */
gh_shot *shot_of(const gh_scene *scene, const char *settings);
gh_image *draw_as(const gh_scene *scene, const char *settings, gh_pixel_format format);
gh_image *draw(const gh_scene *scene, const char *settings);
gh_state state_of(const gh_scene *scene, const char *settings);
const gh_frame *frame_of(const gh_scene *scene, const char *settings);
size_t count_instances(const gh_frame *frame, gh_layer layer);

/* From 0 to 255. */
int channel_at(const gh_image *image, int x, int y, int channel);
bool same_image(const gh_image *a, const gh_image *b);

/* Colours are 0xRRGGBBAA. */
gh_image *plain_image(int width, int height, uint32_t color);
void fill_box(gh_image *image, int x, int y, int width, int height, uint32_t color);
gh_image *copy_of(const gh_image *image);

/* Smooth colours under sharp boxes, unlike itself when flipped or shifted. */
gh_image *busy_image(int width, int height, uint32_t seed);
void save(const gh_image *image, const char *path);
gh_image *load_image(const char *path);

typedef struct {
    int status; /* 128 and up for a signal */
    const char *out, *err;
} outcome;

/* Skips the rest of a test that needs signals, pipes, links, limits, or file names that Windows forbids. */
#define needs_posix() (gh_os_is_windows() ? skip() : (void)0)

/* A path from gh_os_real_path, spelled so that the shell and the program both know it. */
const char *path_for_shell(const char *absolute);

/* Runs a shell command in which "goldenhour" is the program under test. */
GH_PRINTF(1) outcome shell(const char *format, ...);

#define assert_exit(status, ...) check_exit(shell(__VA_ARGS__), status, __FILE__, __LINE__)
outcome check_exit(outcome result, int status, const char *file, int line);

json_t *parse_json(const char *text);

/* By a path such as "results.0.flip.mean". */
json_t *field(json_t *json, const char *path);
double number_at(json_t *json, const char *path);
const char *text_at(json_t *json, const char *path);

#endif
