/* Sequences and animated PNG. tests/system/test_sequence.py has Chromium decode one. */
#include "tests/support/support.h"

#include <goldenhour/sequence.h>

static void write_scene(void)
{
    write_json("a.json", "{'size': [48, 27], 'cameras': {'a': {'position': [0, 0, 2], 'look_at': [0, 9, 2]}},"
                         " 'objects': [{'mesh': {'box': [2, 2, 3]}, 'position': [0, 9, 0]}],"
                         " 'shots': [{'name': 'wet%d', 'minutes': 300, 'skip': 1, 'seconds': 7, 'weather': 'snow'}]}");
}

TEST(a_frame_is_the_shot_with_time_added_to_both_clocks)
{
    write_scene();
    outcome made = assert_exit(0, "goldenhour render a.json --duration 2 --fps 2 --hours 6 -o out");
    assert_string_equal(made.out,
                        "out/a/wet%d-0000.png\nout/a/wet%d-0001.png\nout/a/wet%d-0002.png\nout/a/wet%d-0003.png\n");
    assert_exit(0, "goldenhour render a.json --shot wet%%d --skip 5.5 --seconds 8.5 -o last.png");
    assert_true(same_image(load_image("out/a/wet%d-0003.png"), load_image("last.png")));
    assert_false(same_image(load_image("out/a/wet%d-0002.png"), load_image("last.png")));
}

TEST(a_pattern_numbers_files_of_any_format)
{
    write_scene();
    assert_string_equal(assert_exit(0, "goldenhour render a.json --frames 2 -o 5%%d/%%s%%03d.tga").out,
                        "5%d/%s000.tga\n5%d/%s001.tga\n");
    assert_contains(assert_exit(0, "goldenhour render a.json --frames 1 -o 5%%d/%%s%%03d.tga").err,
                    "001.tga is left from a longer sequence");
}

TEST(an_animations_still_image_is_its_first_frame)
{
    write_scene();
    assert_exit(0, "goldenhour render a.json --frames 3 --depth 16 -o a.apng");
    assert_exit(0, "goldenhour render a.json --depth 16 -o first.png");
    assert_true(same_image(load_image("a.apng"), load_image("first.png")));
}

TEST(bad_sequences_write_nothing)
{
    static const char *const cases[][2] = {{"--frames 2 -o out.jpg", "a sequence goes to"},
                                           {"--frames 0 -o out", "--frames: is \"0\""},
                                           {"--duration nan -o out", "--duration: is \"nan\""},
                                           {"--duration 1e9 -o out", "from 0.001 to 4166"},
                                           {"--duration 1 --frames 2 -o out", "not both"},
                                           {"--hours -1 -o out", "--hours: is \"-1\""},
                                           {"--fps 30 -o out", "--fps needs"},
                                           {"--ticks 1073741000 --hours 24 -o out", "frame 95: skip: the clock"}};
    write_scene();
    for (size_t i = 0; i < GH_COUNT(cases); i++)
        assert_contains(assert_exit(2, "goldenhour render a.json %s", cases[i][0]).err, cases[i][1]);
    assert_exit(2, "ls out*");
}

TEST(an_animation_refuses_a_frame_that_does_not_fit_and_goes_on)
{
    gh_error err;
    assert_null(gh_animation_create(0, NULL));
    gh_animation *animation = gh_animation_create(10, &err);
    assert_false(gh_animation_save(animation, "a.png", &err));
    assert_true(gh_animation_add(animation, plain_image(4, 3, 0x102030ff), &err));
    assert_true(gh_animation_save(animation, "early.png", &err));
    assert_false(gh_animation_add(animation, plain_image(3, 4, 0x102030ff), &err));
    assert_contains(err.message, "frame 1 has another size");
    assert_false(gh_animation_add(animation, plain_image(4, 3, 0x10203080), &err));
    assert_contains(err.message, "transparency");
    assert_true(gh_animation_add(animation, plain_image(4, 3, 0x405060ff), &err));
    assert_true(gh_animation_save(animation, "a.png", &err));
    gh_animation_free(animation);
    assert_string_equal(shell("LC_ALL=C grep -aoE 'acTL|fcTL|IDAT|fdAT|IEND' a.png | xargs").out,
                        "acTL fcTL IDAT fcTL fdAT IEND\n");
}
