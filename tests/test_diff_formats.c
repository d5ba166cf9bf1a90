/* diff on animations, on floating-point images, and on files that it cannot read. */
#include "tests/support/support.h"

#include "image/apng_read.h"

enum { NONE, BACKGROUND, PREVIOUS };
enum { SOURCE, OVER };

/* A box of one colour, in an animation of 8x6 pixels. */
typedef struct {
    uint32_t color;
    int x, y, width, height;
    uint8_t dispose, blend;
    uint16_t delay[2];
} box;

typedef struct {
    uint32_t hidden, plays; /* the first is the colour of a default image that is no frame, or 0 */
    box frames[6];          /* up to the first with no width */
} animation;

#define WHOLE(color, ...)              \
    {                                  \
        color, 0, 0, 8, 6, __VA_ARGS__ \
    }

/* Each row in a stored block, so that no compressor of ours is involved. Frame data goes in chunks of a few bytes. */
static void add_pixels(gh_buffer *file, box frame, uint32_t *sequence)
{
    gh_buffer stream = {.arena = test_arena()};
    uint32_t sum = 1, sum_of_sums = 0;
    uint8_t row[1 + 4 * 8] = {0}, size = (uint8_t)(1 + 4 * frame.width);
    for (size_t x = 0; x < 8; x++)
        gh_png_put_u32(row + 1 + 4 * x, frame.color);
    gh_buffer_text(&stream, "\x78\x01");
    for (int y = 0; y < frame.height; y++) {
        gh_buffer_add(&stream, (uint8_t[]){y + 1 == frame.height, size, 0, (uint8_t)~size, 255}, 5);
        gh_buffer_add(&stream, row, size);
        for (int i = 0; i < size; i++)
            sum_of_sums += sum += row[i];
    }
    gh_png_add_u32(&stream, sum_of_sums % 65521 << 16 | sum % 65521);
    for (size_t at = 0; at < stream.bytes.count; at += 50) {
        size_t start = gh_png_begin_chunk(file, sequence ? "fdAT" : "IDAT"), left = stream.bytes.count - at;
        if (sequence)
            gh_png_add_u32(file, (*sequence)++);
        gh_buffer_add(file, stream.bytes.items + at, left < 50 ? left : 50);
        gh_png_end_chunk(file, start);
    }
}

static void write_animation(const char *path, animation given)
{
    gh_buffer file = {.arena = test_arena()};
    uint32_t count = 0, sequence = 0;
    while (count < GH_COUNT(given.frames) && given.frames[count].width)
        count++;
    gh_buffer_text(&file, GH_PNG_SIGNATURE);
    gh_png_add_chunk(&file, "IHDR", "\0\0\0\x08\0\0\0\x06\x08\x06\0\0\0", 13);
    gh_png_add_chunk(&file, "acTL", (uint8_t[]){0, 0, 0, (uint8_t)count, 0, 0, 0, (uint8_t)given.plays}, 8);
    if (given.hidden)
        add_pixels(&file, (box){.color = given.hidden, .width = 8, .height = 6}, NULL);
    for (const box *frame = given.frames; frame < given.frames + count; frame++) {
        size_t start = gh_png_begin_chunk(&file, "fcTL");
        const int words[] = {(int)sequence++, frame->width, frame->height,
                             frame->x,        frame->y,     frame->delay[0] << 16 | frame->delay[1]};
        for (size_t i = 0; i < GH_COUNT(words); i++)
            gh_png_add_u32(&file, (uint32_t)words[i]);
        gh_buffer_add(&file, (uint8_t[]){frame->dispose, frame->blend}, 2);
        gh_png_end_chunk(&file, start);
        add_pixels(&file, *frame, frame == given.frames && !given.hidden ? NULL : &sequence);
    }
    gh_png_add_chunk(&file, "IEND", "", 0);
    write_bytes(path, file.bytes.items, file.bytes.count);
}

static void assert_next(gh_apng *frames, const gh_image *expected)
{
    assert_true(same_image(keep_image(gh_apng_next(frames, NULL)), expected));
}

TEST(frames_are_blended_and_disposed_of)
{
    write_animation("a.png", (animation){.hidden = 0x123456ff,
                                         .frames = {WHOLE(0xff0000ff, NONE, OVER, {0}),
                                                    {0x0000ff33, 1, 1, 2, 2, PREVIOUS, OVER, {0}},
                                                    {0x00ff0055, 4, 0, 4, 3, BACKGROUND, SOURCE, {0}},
                                                    {0x0000ff55, 5, 1, 1, 1, NONE, OVER, {0}},
                                                    {0xff000055, 5, 1, 1, 1, NONE, OVER, {0}}}});
    gh_apng frames;
    assert_true(gh_apng_open(&frames, "a.png", load_image("a.png"), NULL));
    assert_int_equal(frames.frames.count, 5);
    gh_image *expected = plain_image(8, 6, 0xff0000ff);
    assert_next(&frames, expected);
    fill_box(expected, 1, 1, 2, 2, 0xcc0033ff);
    assert_next(&frames, expected);
    fill_box(expected, 1, 1, 2, 2, 0xff0000ff);
    fill_box(expected, 4, 0, 4, 3, 0x00ff0055);
    assert_next(&frames, expected);
    fill_box(expected, 4, 0, 4, 3, 0);
    fill_box(expected, 5, 1, 1, 1, 0x0000ff55);
    assert_next(&frames, expected);
    /* A third over a third covers five ninths, of which three fifths are the upper colour. */
    fill_box(expected, 5, 1, 1, 1, 0x9900668e);
    assert_next(&frames, expected);
    gh_apng_close(&frames);
}

static const animation blink = {.frames = {WHOLE(0x202020ff, NONE, SOURCE, {1, 10}),
                                           {0xe0e0e0ff, 2, 2, 3, 2, PREVIOUS, SOURCE, {1, 10}},
                                           {0x202020ff, 0, 0, 1, 1, NONE, SOURCE, {1, 10}}}};

static const char *diff_with_blink(int status, animation actual, const char *options)
{
    write_animation("a.png", blink);
    write_animation("b.png", actual);
    outcome said = assert_exit(status, "goldenhour diff a.png b.png %s", options);
    return text_of("%s%s", said.out, said.err);
}

TEST(animations_that_look_the_same_pass_however_they_are_stored)
{
    animation other = blink;
    other.frames[1].dispose = NONE;
    other.frames[2] = (box)WHOLE(0x202020ff, NONE, OVER, {10, 0});
    assert_contains(diff_with_blink(0, other, ""), "identical, in all 3 frames");
}

TEST(an_animation_may_have_clear_frames_but_not_only_those)
{
    write_animation("a.png", (animation){.frames = {WHOLE(0, NONE, SOURCE, {0}), WHOLE(0xff, NONE, SOURCE, {0})}});
    write_animation("b.png", (animation){.frames = {WHOLE(0, NONE, SOURCE, {0}), WHOLE(0, NONE, SOURCE, {0})}});
    assert_exit(0, "goldenhour diff a.png a.png");
    assert_contains(assert_exit(1, "goldenhour diff b.png b.png").out, "nothing was compared");
}

TEST(the_frame_that_differs_is_named_and_drawn)
{
    animation other = blink;
    other.frames[1].color = 0xe1e0e0ff;
    other.frames[2].color = 0x202029ff;
    assert_contains(diff_with_blink(1, other, ""), "frame 1: 6 of 48 pixels");
    json_t *result = parse_json(diff_with_blink(1, other, "--max-difference 1 --json -o d.png --report r"));
    assert_true(number_at(result, "frame") == 2 && number_at(result, "failing_frames") == 1);
    assert_true(channel_at(load_image("d.png"), 0, 0, 0) > 180 && channel_at(load_image("d.png"), 2, 2, 0) < 60);
    assert_string_equal(shell("ls r/images/*.js | wc -l").out, "1\n");
    assert_contains(diff_with_blink(0, other, "--max-difference 9"), "frame 1: within the limits");
}

TEST(animations_also_differ_by_length_timing_and_default_image)
{
    animation shorter = blink, slower = blink, once = blink, hidden = blink;
    shorter.frames[2].width = 0;
    slower.frames[2].delay[1] = 9;
    once.plays = 1;
    hidden.hidden = 0x808080ff;
    assert_contains(diff_with_blink(1, shorter, "--report r"), "the frame counts differ: expected 3, actual 2");
    assert_contains(diff_with_blink(1, slower, ""), "frame 2 lasts 1/9 s, expected 1/10 s");
    assert_contains(diff_with_blink(1, once, ""), "the play count is 1, expected 0");
    assert_contains(diff_with_blink(1, hidden, ""), "the default image: 48 of 48");
    save(plain_image(8, 6, 0x202020ff), "still.png");
    assert_contains(assert_exit(1, "goldenhour diff still.png a.png").out, "expected 1, actual 3");
    write_animation("one.png", (animation){.frames = {blink.frames[0]}});
    assert_exit(0, "goldenhour diff still.png one.png");
}

TEST(a_damaged_animation_is_an_error)
{
    animation outside = blink;
    outside.frames[1].x = 6;
    assert_contains(diff_with_blink(2, outside, ""), "b.png: is a damaged animated PNG: a frame does not fit");
    gh_bytes file;
    assert_true(gh_file_read(test_arena(), "a.png", &file, NULL));
    for (size_t at = 0; at < file.size; at++) {
        file.data[at] ^= 0x10;
        write_bytes("b.png", file.data, file.size);
        file.data[at] ^= 0x10;
        gh_run *run = gh_run_create(NULL, NULL, NULL, NULL);
        assert_true(gh_run_diff(run, "a.png", "b.png", NULL));
        assert_int_not_equal(gh_run_verdict(run), GH_VERDICT_PASS);
        gh_run_free(run);
    }
}

/* A dim field with a lamp of 4x4 pixels. */
static void write_lamp(const char *path, int left, float light)
{
    gh_image *image = keep_image(gh_image_create(32, 24, GH_PIXELS_FLOAT, NULL));
    for (int y = 0; y < 24; y++) {
        for (int x = 0; x < 32; x++) {
            float value = x >= left && x < left + 4 && y >= 8 && y < 12 ? light : 0.125f;
            memcpy(gh_image_at(image, x, y), (const float[]){value, value, value, 1}, 16);
        }
    }
    save(image, path);
}

static double levels_between(float expected, float actual)
{
    write_lamp("a.hdr", 8, expected);
    write_lamp("b.hdr", 8, actual);
    json_t *result = parse_json(assert_exit(expected != actual, "goldenhour diff a.hdr b.hdr --json -o d.png").out);
    assert_int_equal((int)number_at(result, "failing_pixels"), expected != actual ? 16 : 0);
    return number_at(result, "max_difference");
}

TEST(hdr_differences_are_seen_at_any_brightness)
{
    for (int power = -90; power <= 110; power += 40) {
        float light = ldexpf(1, power);
        assert_near(levels_between(light, light), 0, 0);
        assert_near(levels_between(255 * light, 254 * light), 1, 0);
    }
    /* In sRGB, a quarter is level 136.96 and a half is 187.52. */
    assert_near(levels_between(0.25f, 0.5f), 51, 0);
    assert_near(levels_between(1, 1024), 68, 0);
    assert_near(levels_between(2048, 1024), 68, 0);
    assert_true(channel_at(load_image("d.png"), 9, 9, 0) > 180 && channel_at(load_image("d.png"), 0, 0, 0) < 60);
    assert_contains(assert_exit(1, "goldenhour diff a.hdr b.hdr --tolerance gpu").out,
                    "(8, 8) is RGB 1024 1024 1024, expected 2048 2048 2048");
}

TEST(the_gpu_tolerance_forgives_a_bright_edge_that_moved)
{
    write_lamp("a.hdr", 8, 500);
    write_lamp("b.hdr", 9, 504);
    assert_exit(0, "goldenhour diff a.hdr b.hdr --tolerance gpu");
}

TEST(a_nan_is_far_from_any_number)
{
    write_bytes("zero.pfm", "Pf 1 1 1\n\0\0\0\0", 13);
    write_bytes("nan.pfm", "Pf 1 1 1\n\x7f\xc0\0\0", 13);
    assert_exit(1, "goldenhour diff zero.pfm nan.pfm --max-difference 100");
    assert_exit(0, "goldenhour diff nan.pfm nan.pfm");
}

TEST(folders_skip_no_image)
{
    for (int side = 0; side < 2; side++) {
        const char *folder = side ? "b" : "a";
        write_lamp(text_of("%s/lamp.hdr", folder), 8, side ? 4 : 8);
        write_text(text_of("%s/notes.txt", folder), folder);
        write_text(text_of("%s/shot.Qoi", folder), "qoif....");
    }
    write_lamp("a/kinds.hdr", 8, 1);
    save(plain_image(32, 24, 0xffffffff), "b/kinds.png");
    write_lamp("b/new.hdr", 8, 9);
    write_text("b/only.gif", "GIF89a");
    json_t *results = parse_json(assert_exit(2, "goldenhour diff a b --json --report r -o pictures").out);
    static const char *const summaries[] = {"a/kinds.hdr: holds floating-point pixels and b/kinds.png does not",
                                            "b/only.gif: is in the GIF format", "a/shot.Qoi: is in the QOI format",
                                            "16 of 768 pixels", "it is new"};
    assert_int_equal(json_array_size(field(results, "results")), GH_COUNT(summaries));
    for (size_t i = 0; i < GH_COUNT(summaries); i++)
        assert_contains(text_at(results, text_of("results.%zu.summary", i)), summaries[i]);
}

TEST(what_needs_a_still_refuses_an_animation_and_floating_point)
{
    static const char *const kinds[][2] = {{"moving.png", "is an animated PNG"}, {"light.hdr", "holds floating-point"}};
    write_json("s.json", "{'size': [8, 6], 'cameras': {'c': {'position': [0, 0, 0], 'look_at': [0, 1, 0]}},"
                         " 'shots': [{'name': 'a'}]}");
    assert_exit(0, "goldenhour render s.json --frames 2 -o moving.png && goldenhour render s.json -o light.hdr");
    assert_exit(0, "goldenhour render s.json -o still.png && goldenhour judge s.json still.png");
    for (size_t i = 0; i < GH_COUNT(kinds); i++) {
        assert_exit(0, "mkdir -p engine/s && cp %s engine/s/a.png", kinds[i][0]);
        static const char *const commands[] = {"judge s.json engine/s/a.png", "check s.json --against engine",
                                               "check s.json --against engine --baseline --golden engine",
                                               "judge s.json still.png --baseline --golden engine/s/a.png",
                                               "diff still.png still.png --mask engine/s/a.png"};
        /* The oracle takes floats, through the frame's tone map. */
        for (size_t k = strstr(kinds[i][0], ".hdr") ? 2 : 0; k < GH_COUNT(commands); k++)
            assert_contains(assert_exit(2, "goldenhour %s 2>&1", commands[k]).out, text_of("a.png: %s", kinds[i][1]));
    }
    assert_contains(scene_error("{'materials': {'a': {'texture': 'light.hdr'}}}"), "light.hdr: holds floating-point");
    assert_non_null(load_scene("{'objects': [{'mesh': {'box': [1, 1, 1]}, 'material': {'texture': 'moving.png'}}]}"));
}
