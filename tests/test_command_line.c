/* render, bench, state and info, and wrong usage of any command. */
#include "tests/support/golden_scene.h"

#include <stb_image.h>

TEST(render_draws_one_shot_to_a_file_or_all_to_a_folder)
{
    write_scene("my.scene.json", "#8bf", THREE_SHOTS);
    assert_string_equal(assert_exit(0, "goldenhour render my.scene.json -o out").out,
                        "out/my.scene/dawn.png\nout/my.scene/noon.png\nout/my.scene/dusk.png\n");
    assert_exit(0, "goldenhour render my.scene.json --shot noon -o a.png && goldenhour render my.scene.json "
                   "--time=12:00 -o new/b.png");
    assert_true(same_image(load_image("a.png"), load_image("out/my.scene/noon.png")) &&
                same_image(load_image("a.png"), load_image("new/b.png")));
    assert_contains(assert_exit(0, "goldenhour render my.scene.json -o c.png").err, "drew \"dawn\", the first of 3");
}

TEST(the_extension_chooses_the_format)
{
    static const char *const kinds[][2] = {
        {"png", "\x89PNG"}, {"bmp", "BM"}, {"JPG", "\xff\xd8"}, {"hdr", "#?RADIANCE"}, {"tga", ""}};
    write_scene("a.json", "#8bf", THREE_SHOTS);
    for (size_t i = 0; i < GH_COUNT(kinds); i++) {
        const char *name = text_of("a.%s", kinds[i][0]);
        assert_exit(0, "goldenhour render a.json --shot noon --size 33x17 -o %s", name);
        assert_memory_equal(read_text(name), kinds[i][1], strlen(kinds[i][1]));
        int width, height, channels;
        const stbi_uc *pixels = keep(stbi_load(name, &width, &height, &channels, 3), stbi_image_free);
        assert_true(width == 33 && height == 17);
        assert_near(pixels[1], 0xbb, 3);
    }
    assert_exit(0, "goldenhour render a.json --shot noon --depth 16 -o deep.png");
    assert_int_equal(load_image("deep.png")->format, GH_PIXELS_16);
}

TEST(bad_input_gets_its_cause_and_exit_2_and_harms_no_output)
{
    static const char *const cases[][2] = {{"render gone.json", "gone.json: cannot read"},
                                           {"render bad.json", "bad.json:1:2: sise: unknown key"},
                                           {"render .", "is a folder"},
                                           {"render a.json --shot non", "did you mean \"noon\"?"},
                                           {"render a.json --time 25:00", "--time: \"25:00\" is not a time"},
                                           {"render a.json --weather sleet", "--weather: unknown value \"sleet\""},
                                           {"render a.json --size 10", "--size: \"10\" is not a size"},
                                           {"render a.json --size 99999x1", "--size: is 99999; expected 1 to 16384"},
                                           {"render a.json --without sky,lamp", "did you mean \"lamps\"?"},
                                           {"render a.json --camera x", "--camera: unknown camera"},
                                           {"render a.json --threads 0", "--threads"},
                                           {"render a.json --simd mmx", "--simd"},
                                           {"render a.json --sho noon", "has no option --sho"},
                                           {"render a.json --shot --size 9x9", "--shot needs a value"},
                                           {"render a.json bad.json", "give a folder"},
                                           {"render", "too few arguments"},
                                           {"diff a.json gone.png", "gone.png: cannot read"},
                                           {"diff a.json .", "compare two files or two folders"},
                                           {"diff a.json a.json --tolerance loose", "--tolerance"},
                                           {"diff a.json a.json --max-pixels 1.5", "--max-pixels"},
                                           {"diff a.json a.json --ignore 1,2,3", "--ignore"},
                                           {"diff a.json a.json --ppd 0", "--ppd"},
                                           {"check a.json --shard 0/2", "--shard"},
                                           {"check a.json --shard 3/2", "--shard"},
                                           {"paint", "unknown command"}};
    write_scene("a.json", "#8bf", THREE_SHOTS);
    write_json("bad.json", "{'sise': [1, 1]}");
    write_text("out/old.png", "P6 precious");
    const char *before = snapshot("out");
    for (size_t i = 0; i < GH_COUNT(cases); i++) {
        outcome result = assert_exit(2, "goldenhour %s -o out/old.png", cases[i][0]);
        assert_contains(result.err, cases[i][1]);
        assert_string_equal(result.out, "");
    }
    assert_contains(assert_exit(2, "goldenhour render a.json -o out/a.gif").err, "end the name in .png");
    assert_contains(assert_exit(2, "goldenhour render a.json -o out/old.png/a.png").err, "Not a directory");
    needs_posix();
    assert_contains(
        assert_exit(2, "ulimit -f 2; goldenhour render a.json --weather storm --size 300x300 -o out/old.png").err,
        "cannot write");
    assert_string_equal(snapshot("out"), before);
}

TEST(state_info_and_bench_print_json)
{
    write_scene("a.json", "#8bf", THREE_SHOTS);
    json_t *state = parse_json(assert_exit(0, "goldenhour state a.json --time 18:00 --weather storm --json").out);
    assert_near(number_at(state, "windows.home_share"), 0.275, 1e-9);
    assert_near(number_at(state, "windows.shop_share"), 0.475, 1e-9);
    assert_near(number_at(state, "fog.end"), 150, 1e-6);
    assert_contains(assert_exit(0, "goldenhour state a.json --shot dusk").out, "time                     0.75\n");
    json_t *info = parse_json(assert_exit(0, "goldenhour info a.json --json").out);
    assert_true(number_at(info, "triangles") == 12 && number_at(info, "min.1") == 2.5 && number_at(info, "max.2") == 1);
    json_t *bench =
        parse_json(assert_exit(0, "goldenhour bench a.json --frames 3 --threads 1 --simd scalar --json").out);
    assert_true(number_at(bench, "frames") == 3 && number_at(bench, "ms_min") <= number_at(bench, "ms_per_frame"));
}

TEST(every_command_has_help_with_an_example)
{
    static const char *const commands[] = {"render", "check",    "approve", "diff", "merge",
                                           "state",  "calendar", "info",    "bench"};
    for (size_t i = 0; i < GH_COUNT(commands); i++) {
        assert_contains(assert_exit(0, "goldenhour --help").out, text_of("\n  %s ", commands[i]));
        assert_contains(assert_exit(0, "goldenhour %s --help", commands[i]).out,
                        text_of("Example: goldenhour %s ", commands[i]));
    }
    assert_contains(assert_exit(0, "goldenhour --version").out, GH_VERSION);
    assert_exit(2, "goldenhour");
}

TEST(names_in_a_file_cannot_command_the_terminal)
{
    write_json("a.json", "{'cameras': {'\\u001b[2J\\n\\u009b': {'position': [0, 0, 0], 'look_at': [0, 1, 0]}}}");
    assert_contains(assert_exit(0, "goldenhour info a.json").out, " \ufffd[2J\ufffd\ufffd\n");
    assert_contains(assert_exit(2, "goldenhour state a.json --camera other").err, " \ufffd[2J\ufffd\ufffd\n");
}

TEST(what_would_go_unused_is_refused)
{
    write_json("a.json", "{'size': [8, 8], 'objects': [{'mesh': {'box': [1, 1, 1]}}]}");
    assert_exit(0, "goldenhour export a.json -o frame && goldenhour render frame -o a.png");
    assert_contains(assert_exit(2, "goldenhour info frame").err, "frame: is an export");
    assert_contains(assert_exit(2, "goldenhour judge frame a.png --golden a.png").err, "needs --baseline");
    assert_contains(scene_error("{'objects': [{'mesh': {'box': [1, 1, 1]}, 'materials': {'a': {}}}]}"),
                    "materials: needs a model file");
}
