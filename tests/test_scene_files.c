/* Scene and mesh files: those that people really save, and the errors in the rest. */
#include "tests/support/stage.h"

#include <locale.h>

static const char clean[] =
    "{\n" FRONT_VIEW ",\n'sky': {'keyframes': [{'ambient': {'color': '#ffffff', 'brightness': 0.75}, 'fog': {'mode': "
    "'linear', 'end': 40.5}}]},\n"
    "'objects': [{'mesh': 'art/caf\xc3\xa9 sign.obj', 'position': [0, 4, 0], 'material': {'texture': 'art/t.png'}}],\n"
    "'shots': [{'name': 'a', 'time': '19:30'}]\n}\n";
static const char sign[] =
    "v -1 -1 0\nv 1.5 -1 0\nv 1.5 1 0\nv -1 1 0\nvt 0 0\nvt 1 0\nvt 1 1\nvt 0 1\nf 1/1 2/2 3/3 4/4\n";

static gh_image *clean_picture(void)
{
    save(busy_image(8, 8, 2), "art/t.png");
    write_text("art/caf\xc3\xa9 sign.obj", sign);
    gh_image *picture = draw(load_scene(clean), "");
    assert_false(same_image(picture, plain_image(64, 64, 0x000000ff)));
    return picture;
}

TEST(a_scene_as_people_save_it_draws_the_clean_picture)
{
    static const char *const changes[][2] = {{"{\n'size'", "\xef\xbb\xbf{\n'size'"},
                                             {"\n", "\r\n"},
                                             {"\n", "\r"},
                                             {",\n", ", // it's \"so\",]\n"},
                                             {"'objects':", "/* a\n{ */ 'objects' /**/ :"},
                                             {"}]", "},\n]"},
                                             {"40.5}", "40.5, /* end */ }"},
                                             {"'linear'", "'Linear'"},
                                             {"#ffffff", "#FFF"},
                                             {"19:30", "7:30 PM"},
                                             {"art/", "art\\\\"},
                                             {"\xc3\xa9 sign", "E\xcc\x81 SIGN"},
                                             {"[64, 64]", "[64.0, 6.4e1]"},
                                             {"'position': [0, 4, 0]", "'position': [0, 4, 0], 'heading': null"}};
    gh_image *picture = clean_picture();
    for (size_t i = 0; i < GH_COUNT(changes); i++) {
        assert_contains(clean, changes[i][0]);
        assert_true(same_image(draw(load_scene(replaced(clean, changes[i][0], changes[i][1])), ""), picture));
    }
}

TEST(other_encodings_are_told_to_use_utf8)
{
    assert_contains(scene_error(replaced(clean, "\xc3\xa9", "\xe9")), "scene.json:4:30: is not UTF-8; save it as");
    write_bytes("wide.json", "\xff\xfe{\0}\0", 6);
    write_bytes("wide.obj", "\xfe\xff\0v\0 ", 6);
    assert_contains(assert_exit(2, "goldenhour info wide.json").err, "save it as UTF-8");
    assert_contains(assert_exit(2, "goldenhour info wide.obj").err, "save it as UTF-8");
}

TEST(so_does_a_program_with_a_decimal_comma)
{
    gh_image *picture = clean_picture();
    if (!setlocale(LC_NUMERIC, "de_DE.UTF-8"))
        skip();
    gh_image *german = draw(load_scene(clean), "seconds=0.5");
    setlocale(LC_NUMERIC, "C");
    assert_true(same_image(german, picture));
}

TEST(an_obj_as_exporters_write_it_draws_the_clean_picture)
{
    static const char *const changes[][2] = {
        {"\n", "\r\n"},
        {" ", " \t "},
        {"v -1 -1 0", "# Blender\nmtllib x.mtl\no Sign\ns off\nv -1.000000 -1e0 +0 1.0 # corner"},
        {"f 1/1 2/2 3/3 4/4\n", "f -4/-4 -3/-3 \\\n -2/-2 -1/-1"},
        {"f 1/1 2/2 3/3 4/4", "vn 0 0 1\nusemtl any thing\nf 1/1/1 2/2/1 3/3/1\ng more\nf 1/1/1 3/3/1 4/4/1\nl 1 2"}};
    gh_image *picture = clean_picture();
    for (size_t i = 0; i < GH_COUNT(changes); i++) {
        write_text("art/caf\xc3\xa9 sign.obj", replaced(sign, changes[i][0], changes[i][1]));
        assert_true(same_image(draw(load_scene(clean), ""), picture));
    }
}

static gh_image *draw_object(const char *object)
{
    return draw(load_scene(text_of("{" FRONT_VIEW ", 'sky': {'keyframes': [{'ambient': {}}]}, 'materials': {'red': "
                                   "{'color': '#f00'}, 'blue': {'color': '#00f'}}, 'objects': [%s]}",
                                   object)),
                "");
}

TEST(an_obj_is_y_up_with_v_upwards_unless_told)
{
    save(busy_image(8, 8, 2), "t.png");
    write_text(
        "y.obj",
        "v -32 -32 -32\nv 32 -32 -32\nv 32 32 -32\nv -32 32 -32\nvt 0 0\nvt 1 0\nvt 1 1\nvt 0 1\nf 1/1 2/2 3/3 4/4\n");
    write_text(
        "z.obj",
        "v -32 32 -32\nv 32 32 -32\nv 32 32 32\nv -32 32 32\nvt 0 0\nvt 1 0\nvt 1 1\nvt 0 1\nf 1/1 2/2 3/3 4/4\n");
    gh_image *expected = draw_object(text_of("{'mesh': %s, 'material': {'texture': 't.png'}}", full_card(32)));
    assert_true(same_image(draw_object("{'mesh': 'y.obj', 'material': {'texture': 't.png'}}"), expected));
    assert_true(same_image(draw_object("{'mesh': 'z.obj', 'up': 'z', 'material': {'texture': 't.png'}}"), expected));
}

TEST(an_objs_vertex_colours_are_srgb_and_may_have_an_alpha)
{
    /* 0.5 and 0.501 round to the same 8-bit level, and must still decode apart. */
    write_text("m.obj", "v 0 0 0 0.5 0.501 0.02 0.25\nv 1 0 0 1 0 0\nv 1 1 0\nf 1 2 3\n");
    static const struct {
        const char *space;
        vec4s first;
    } cases[] = {{"display", {{0.5f, 0.501f, 0.02f, 0.25f}}}, {"linear", {{0.214041f, 0.214968f, 0.001548f, 0.25f}}}};
    for (size_t i = 0; i < GH_COUNT(cases); i++) {
        gh_scene *scene = load_scene(text_of("{'color_space': '%s', 'objects': [{'mesh': 'm.obj'}]}", cases[i].space));
        const vec4s *colors = scene->pieces.items[0].mesh->colors.items;
        assert_near(glms_vec4_distance(colors[0], cases[i].first), 0, 2e-6);
        assert_near(glms_vec4_distance(colors[1], (vec4s){{1, 0, 0, 1}}), 0, 1e-7);
        assert_near(glms_vec4_distance(colors[2], glms_vec4_one()), 0, 0);
    }
    write_text("m.obj", "v 0 0 0 255 128 0\n");
    assert_contains(scene_error("{'objects': [{'mesh': 'm.obj'}]}"), "vertex colours must be from 0 to 1");
}

TEST(a_concave_face_keeps_its_notch)
{
    write_text("l.obj",
               "v 20 0 -32\nv 0 0 -32\nv 0 20 -32\nv -20 20 -32\nv -20 -20 -32\nv 20 -20 -32\nf 1 2 3 4 5 6\n");
    gh_image *expected = plain_image(64, 64, 0x000000ff);
    fill_box(expected, 12, 12, 40, 40, 0x333333ff);
    fill_box(expected, 32, 12, 20, 20, 0x000000ff);
    assert_true(
        same_image(draw_object("{'mesh': 'l.obj', 'material': {'blend': 'add', 'opacity': 0.2, 'double_sided': true}}"),
                   expected));
}

TEST(an_objs_materials_are_the_scenes_unless_swapped)
{
    write_text("m.obj", "v -9 -9 -9 1 1 1\nv 9 -9 -9 1 1 1\nv 9 9 -9 1 1 1\nv -9 9 -9 1 1 1\nusemtl red\nf 1 2 "
                        "3\nusemtl blue\nf 1 3 4\n");
    assert_color(draw_object("{'mesh': 'm.obj'}"), 50, 50, 1, 0, 0);
    assert_color(draw_object("{'mesh': 'm.obj'}"), 9, 9, 0, 0, 1);
    assert_color(draw_object("{'mesh': 'm.obj', 'material': 'red'}"), 9, 9, 1, 0, 0);
    assert_color(draw_object("{'mesh': 'm.obj', 'materials': {'blue': {'color': '#0f0'}}}"), 9, 9, 0, 1, 0);
    assert_contains(scene_error("{'objects': [{'mesh': 'm.obj'}]}"), "uses the material \"red\"");
    assert_contains(scene_error("{'objects': [{'mesh': 'm.obj', 'materials': {'blew': {}}}]}"),
                    "did you mean \"blue\"?");
}

TEST(an_error_gives_the_file_the_place_and_the_cause)
{
    static const char *const cases[][2] = {
        {"{\n  'objects': [\n    {'mesh': {'box': [1, 1, 1]}, 'actor': true},\n    {'mesh': {'box': [1, 1, 1]}, "
         "'postion': [0, 0, 0]}]}",
         "scene.json:4:34: objects[1].postion: unknown key \"postion\"; did you mean \"position\"?"},
        {"{'materials': {'w\xc3\xa4ll': {}}, 'objects': [{'mesh': {'box': [1, 1, 1]}, 'material': 'wall'}]}",
         "scene.json:1:70: objects[0].material: unknown material \"wall\"; did you mean"},
        {"// note\n{'size': [640, 0]}", "scene.json:2:16: size[1]: is 0; expected 1 to 16384"},
        {"{'materials': {'a': {'texture': 'gone.png'}}}",
         "scene.json:1:22: materials.a.texture: gone.png: cannot read: No such file"},
        {"{'materials': {'a': {'texture': 'scene.json'}}}", "scene.json: is not a PNG"},
        {"{'size': [1, 1],\n'size': [2, 2]}", "scene.json:2:6: is not valid JSON: duplicate object key"},
        {"{'size': [1, 1]", "scene.json:1:15: is not valid JSON"},
        {" \n", "is empty"},
        {"[1]", "is a list; expected an object"},
        {"{}", "\"cameras\" is missing"},
        {"{'format': 3, 'novelty': 1}", "format: is 3, newer than this goldenhour reads"},
        {"{'samples': 3}", "samples: is 3; expected 1, 2, 4 or 8"},
        {"{'size': [1.5, 1]}", "expected a whole number"},
        {"{'tone_map': 'aces'}", "needs \"color_space\": \"linear\""},
        {"{'sky': {'keyframes': []}}", "sky.keyframes: is empty"},
        {"{'sky': {'keyframes': [{'fog': {'mode': 'cubic'}}]}}", "expected one of none, linear, exp, exp2"},
        {"{'sky': {'keyframes': [{'fog': {'mode': 'linear', 'start': 9, 'end': 9}}]}}", "expected more than its start"},
        {"{'sky': {'keyframes': [{'sun': {'color': [255, 0, 0]}}]}}", "sun.color[0]: is 255; expected 0 to 1"},
        {"{'sky': {'keyframes': [{'sun': {'color': '#12345'}}]}}", "is not a colour"},
        {"{'sky': {'keyframes': [{'replace': [{'object': 0}]}]}}", "the sky has 0 objects"},
        {"{'objects': [{'mesh': {'positions': [[0, 0, 0]], 'triangles': [[0, 0, 1]]}}]}",
         "triangles[0][2]: is 1, but there are only 1 positions"},
        {"{'objects': [{'mesh': {'positions': [[0, 0, 0]], 'uvs': [[0, 0], [0, 0]], 'triangles': []}}]}",
         "uvs: has 2 entries"},
        {"{'objects': [{'mesh': {'box': [1, 1, 1]}, 'position': [0, '1', 0]}]}",
         "position[1]: is text; expected a number"},
        {"{'objects': [{'mesh': 'a.fbx'}]}", "expected an .obj file"},
        {"{'objects': [null]}", "objects[0]: is null; expected an object"},
        {"{'objects': [{'mesh': {'box': [1e9, 1, 1e9]}, 'material': {'glass': 'home'}}], " FRONT_VIEW "}",
         "limit of 4000000 windows"},
        {"{'lights': [{'position': [0, 0, 0], 'range': 0}]}", "range: is 0; expected more than 0"},
        {"{'cameras': {'c': {'position': [1, 2, 3], 'look_at': [1, 2, 3]}}}", "too near to \"position\""},
        {"{" FRONT_VIEW ", 'shots': [{'name': 'a', 'time': '25:00'}]}", "shots[0].time: \"25:00\" is not a time"},
        {"{" FRONT_VIEW ", 'shots': [{'name': 'a', 'camera': 'd'}]}", "unknown camera \"d\""},
        {"{" FRONT_VIEW ", 'shots': [{'name': 'a', 'weather': 'rain:2'}]}", "expected a number from 0 to 1"},
        {"{" FRONT_VIEW ", 'shots': [{'name': '../a'}]}", "cannot name a file"},
        {"{" FRONT_VIEW ", 'shots': [{'name': 'a'}, {'name': 'A'}]}", "shots[1].name: another shot is already called"},
    };
    for (size_t i = 0; i < GH_COUNT(cases); i++)
        assert_contains(scene_error(cases[i][0]), cases[i][1]);
}

TEST(an_obj_error_gives_its_own_line)
{
    static const char *const cases[][2] = {{"v 0 0 0\nv 1;5 0 0\n", "m.obj:2:3: \"1;5\" is not a number"},
                                           {"v 0 0 0\nf 1 1 2\n", "m.obj:2:7: there is no vertex 2"},
                                           {"v 0 0 0\nf 1 1/1 1\n", "there is no texture coordinate 1"},
                                           {"v 0 0 0\nf 1 1\n", "a face needs 3 vertices"},
                                           {"v 0 0\n", "expected 3 numbers"},
                                           {"v nan 0 0\n", "is not a number"},
                                           {"hello\n", "has no faces"}};
    for (size_t i = 0; i < GH_COUNT(cases); i++) {
        write_text("m.obj", cases[i][0]);
        assert_contains(scene_error("{'objects': [{'mesh': 'm.obj'}]}"), cases[i][1]);
    }
}

TEST(a_scene_cut_short_anywhere_is_refused)
{
    clean_picture();
    for (int length = 0; length < (int)strlen(clean) - 1; length++)
        assert_contains(scene_error(text_of("%.*s", length, clean)), "scene.json:");
}

TEST(a_wrong_setting_changes_nothing)
{
    gh_error err;
    gh_shot *shot = shot_of(load_scene("{" FRONT_VIEW "}"), "size=10x20");
    assert_false(gh_shot_set(shot, "size", "30x0", &err));
    assert_false(gh_shot_set(shot, "wether", "rain", &err));
    assert_contains(err.message, "did you mean \"weather\"?");
    assert_false(gh_shot_set(shot, "day", "1.5", NULL));
    assert_true(gh_shot_set(shot, "quest-weather", "rain", NULL));
    assert_int_equal(shot->target.width, 10);
}

TEST(slips_that_are_hard_to_see_are_named)
{
    assert_contains(scene_error("{\u201cobjects\u201d: []}"),
                    "1:2: is not valid JSON: string or '}' expected near '\u201c'");
    assert_contains(scene_error("{\n /* open }"), "2:2: is not valid JSON");
    write_text("a.obj", "v 0 0 0\nv 1 0 0\nv 1 1 0\nf 1 2 3-1\n");
    assert_contains(scene_error("{'objects': [{'mesh': 'a.obj'}]}"), "a.obj:4:7: \"3-1\" is not a vertex index");
}
