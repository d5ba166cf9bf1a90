/* MTL files, roles from names, and includes. */
#include "tests/support/gltf.h"

#include "ref/scene/roles.h"

/* An OBJ box between two corners, in our axes. */
static const char *box(double x0, double y0, double z0, double x1, double y1, double z1)
{
    gh_buffer text = {.arena = test_arena()};
    for (int i = 0; i < 8; i++)
        gh_buffer_format(&text, "v %g %g %g\n", (i + 1) & 2 ? x1 : x0, i >= 4 ? z1 : z0, -(i & 2 ? y1 : y0));
    gh_buffer_text(&text, "f -8 -7 -3 -4\nf -7 -6 -2 -3\nf -6 -5 -1 -2\nf -5 -8 -4 -1\nf -4 -3 -2 -1\nf -5 -6 -7 -8\n");
    return gh_buffer_string(&text);
}

static gh_image *card_with(const char *library)
{
    write_text("m.mtl", library);
    write_text("m.obj", "mtllib m.mtl\nv -9 -9 -9\nv 9 -9 -9\nv 9 9 -9\nv -9 9 -9\nvt 0 0\nvt 1 0\nvt 1 1\nvt 0 "
                        "1\nusemtl My Paint.001\nf 1/1 2/2 3/3 4/4\n");
    return draw(
        load_scene("{" FRONT_VIEW
                   ", 'sky': {'keyframes': [{'ambient': {'brightness': 0.5}}]}, 'objects': [{'mesh': 'm.obj'}]}"),
        "");
}

TEST(a_material_is_found_however_its_accents_are_encoded)
{
    static const char *const spellings[] = {"Fa\303\247ade \305\240", "Fac\314\247ade S\314\214"};
    static const char *const scenes[] = {"'objects': [{'mesh': 'a.obj'}]",
                                         "'materials': {'%s': {'color': '#0f0'}}, 'objects': [{'mesh': 'a.obj'}]",
                                         "'objects': [{'mesh': 'a.obj', 'materials': {'%s': {'color': '#00f'}}}]"};
    for (int i = 0; i < 6; i++) {
        const char *used = spellings[i % 2], *defined = spellings[1 - i % 2];
        write_text("a.mtl", text_of("newmtl %s\nKd 1 0 0\n", defined));
        write_text("a.obj",
                   text_of("mtllib a.mtl\nv -9 -9 -9\nv 9 -9 -9\nv 9 9 -9\nv -9 9 -9\nusemtl %s\nf 1 2 3 4\n", used));
        gh_scene *scene = load_scene(
            text_of("{" FRONT_VIEW ", 'sky': {'keyframes': [{'ambient': {}}]}, %s}", text_of(scenes[i / 2], defined)));
        assert_color(draw(scene, ""), 9, 9, i / 2 == 0, i / 2 == 1, i / 2 == 2);
    }
}

TEST(an_old_code_page_in_an_obj_or_mtl_does_no_harm)
{
    write_text("a.mtl", "# \xa9 1999\nnewmtl \xcf\xee\xeb\nKd 0 1 0\nnewmtl \xcf\xee\xeb\xfc\nKd 1 0 0\n");
    write_text("a.obj", "# caf\xe9\nmtllib a.mtl\no \x83\x5c\x93\x41\nv -9 -9 -9\nv 9 -9 -9\nv 9 9 -9\nv -9 9 -9\n"
                        "usemtl \xcf\xee\xeb\xfc\nf 1 2 3 4\n");
    write_json("a.json", "{" FRONT_VIEW ", 'sky': {'keyframes': [{'ambient': {}}]}, 'objects': [{'mesh': 'a.obj'}]}");
    assert_color(draw(load_file("a.json"), ""), 9, 9, 1, 0, 0);
    assert_non_null(parse_json(assert_exit(0, "goldenhour info a.json --json").out));
    assert_exit(0, "goldenhour export a.json -o out --images ids && goldenhour render out -o out.png");
    assert_color(load_image("out.png"), 9, 9, 1, 0, 0);
}

TEST(an_mtl_gives_colour_opacity_and_emission)
{
    assert_color(card_with("newmtl My Paint.001\nKd 1 0.5 0\n"), 9, 9, 0.5, 0.25, 0);
    assert_color(card_with("newmtl My Paint.001\r\n\tKd 1 0,5 0\r\n\tillum 0\r\n"), 9, 9, 1, 0.5, 0);
    assert_color(card_with("# Blender 4.0 MTL File\nnewmtl My Paint.001\nKd 1 0.5 0\n"), 9, 9, 0.5, encoded(0.5) / 2,
                 0);
    assert_color(card_with("newmtl My Paint.001\nKd 1 1 1\nd 0.4\n"), 9, 9, 0.2, 0.2, 0.2);
    assert_color(card_with("newmtl My Paint.001\nKd 1 1 1\nTr 0.6\n"), 9, 9, 0.2, 0.2, 0.2);
    assert_color(card_with("newmtl My Paint.001\nKd 0 0 0\nKe 0 0.6 0\n"), 9, 9, 0, 0.6, 0);
}

TEST(a_texture_is_found_though_named_on_another_machine)
{
    save(plain_image(2, 2, 0xff0000ff), "textures/caf\xc3\xa9 wall.png");
    for (const char *const *name =
             GH_NAMES("textures\\caf\xc3\xa9 wall.png", "-s 1 1 1 -clamp on Textures/Cafe\xcc\x81 Wall.PNG",
                      "C:\\Users\\me\\kit\\textures\\caf\xe9 wall.png", "\"caf\xc3\xa9 wall.png\"");
         *name; name++)
        assert_color(card_with(text_of("newmtl My Paint.001\nmap_Kd %s\n", *name)), 9, 9, 0.5, 0, 0);
    assert_color(card_with("newmtl My Paint.001\nmap_Kd gone.png\n"), 9, 9, 0.5, 0.5, 0.5);
    assert_contains(gh_scene_warning(load_file("m.obj"), 0), "m.mtl: cannot find the texture \"gone.png\"");
}

TEST(names_as_artists_give_them_have_their_roles)
{
    static const struct {
        const char *name;
        gh_role role;
    } cases[] = {{"window.003", GH_ROLE_WINDOW},
                 {"M_Glass_01", GH_ROLE_WINDOW},
                 {"WindowFrame", GH_ROLE_WALL},
                 {"MI_ShopWindow", GH_ROLE_SHOP_WINDOW},
                 {"glass-dark", GH_ROLE_DARK_WINDOW},
                 {"ASPHALT_wet", GH_ROLE_ASPHALT},
                 {"road_sign", GH_ROLES},
                 {"SMStreetLight2", GH_ROLE_LAMP},
                 {"trafficlight_A", GH_ROLES},
                 {"lightFront.002", GH_ROLE_HEADLIGHT},
                 {"police-car", GH_ROLE_CAR},
                 {"carpet", GH_ROLES},
                 {"carTire", GH_ROLES},
                 {"Bus Stop", GH_ROLES},
                 {"motor_bike", GH_ROLE_TWO_WHEELER},
                 {"sunglasses", GH_ROLES},
                 {"clamp", GH_ROLES}};
    gh_role_patterns roles = gh_usual_role_patterns();
    for (size_t i = 0; i < GH_COUNT(cases); i++)
        if (gh_role_among(gh_roles_of(&roles, cases[i].name), 0, GH_ROLE_PARKED) != cases[i].role)
            fail_msg("%s", cases[i].name);
}

/* A car that faces east, with glass that must not light; a parked one; a lamp with an arm; and two panes. */
static void write_level(void)
{
    write_text("level.mtl", "newmtl paint\nnewmtl glass\nnewmtl headlight\nnewmtl vitrine\n");
    write_text("level.obj",
               text_of("mtllib level.mtl\no Car.001\nusemtl paint\n%susemtl glass\n%susemtl headlight\n%s"
                       "o Van_parked\nusemtl paint\n%so StreetLamp\n%s%so House\n%susemtl glass\n%susemtl vitrine\n%s",
                       box(10, 0, 0, 14, 2, 1), box(11, 0, 1, 13, 2, 2), box(13.9, 0.2, 0.3, 14, 1.8, 0.5),
                       box(20, 0, 0, 22, 5, 2), box(-0.1, -0.1, 0, 0.1, 0.1, 6), box(0, -0.1, 5.8, 2, 0.1, 6),
                       box(0, 20, 0, 9, 29, 9), box(1, 19.9, 1, 3, 20.1, 3), box(5, 19.9, 1, 7, 20.1, 3)));
}

TEST(a_level_gets_windows_lamps_and_vehicles_from_its_names)
{
    write_level();
    const gh_scene *scene = load_file("level.obj");
    assert_int_equal(scene->windows.count, 1);
    assert_near(scene->windows.items->centre.x, 2, 1e-5);
    assert_int_equal(scene->lamps.count, 1);
    assert_near(scene->lamps.items->head.x, 1.75, 0.25);
    assert_near(scene->lamps.items->head.z, 5.9, 0.1);
    assert_int_equal(scene->vehicles.count, 1);
    const gh_vehicle *car = scene->vehicles.items;
    const gh_object *object = &scene->objects.items[car->object];
    vec3s nose = gh_transform_point(
        &object->placement, gh_vec3(gh_box_centre(car->body).x, car->body.max.y, car->body.min.z + car->lamp_height));
    assert_near(glms_vec3_distance(nose, gh_vec3(14, 1, 0.4)), 0, 1e-5);
    assert_true(object->actor);
    assert_string_equal(text_at(info_of(scene), "roles.parked.0"), "Van_parked");
    assert_true(count_instances(frame_of(scene, "time=21:00"), GH_LAYER_HEADLIGHTS) > 0);
}

TEST(a_scene_changes_the_patterns_or_turns_them_off)
{
    write_level();
    assert_int_equal(
        load_scene("{'roles': {'window': ['...', 'vitr*']}, 'objects': [{'mesh': 'level.obj'}]}")->windows.count, 2);
    const gh_scene *scene =
        load_scene("{'roles': {'window': 'vitrine', 'lamp': []}, 'objects': [{'mesh': 'level.obj'}]}");
    assert_true(scene->windows.count == 1 && scene->windows.items->centre.x > 5 && !scene->lamps.count);
    scene = load_scene("{'objects': [{'mesh': 'level.obj', 'roles': false}]}");
    assert_int_equal(scene->windows.count + scene->lamps.count + scene->vehicles.count, 0);
    /* Ten times the size, the car is no car. */
    assert_int_equal(load_scene("{'objects': [{'mesh': 'level.obj', 'scale': 10}]}")->vehicles.count, 0);
}

TEST(each_cluster_of_bulbs_in_one_mesh_is_a_lamp)
{
    write_text("m.obj", text_of("usemtl Bulb\n%s%s", box(0, 0, 5, 0.4, 0.4, 5.2), box(9, 0, 5, 9.4, 0.4, 5.2)));
    const gh_scene *scene = load_file("m.obj");
    assert_int_equal(scene->lamps.count, 2);
    assert_near(glms_vec3_distance(scene->lamps.items[1].head, gh_vec3(9.2, 0.2, 5.1)), 0, 1e-5);
}

TEST(includes_add_up_with_paths_from_their_own_files)
{
    save(plain_image(1, 1, 0x00ff00ff), "common/t.png");
    write_json("common/base.json", text_of("{'size': [9, 9], 'sky': {'keyframes': [{'ambient': {}}]}, 'materials': "
                                           "{'a': {'texture': 't.png'}, 'b': {}},"
                                           "'objects': [{'mesh': %s, 'material': 'b'}], 'cameras': {'far': "
                                           "{'position': [0, -9, 0], 'look_at': [0, 0, 0]}}}",
                                           card(0, 0, 32, 64, 9)));
    write_json("common/more.json", "{'include': 'base.json'}");
    const gh_scene *scene = load_scene(text_of("{'include': ['common\\base.json', 'common/more.json'], " FRONT_VIEW
                                               ", 'materials': {'b': {'color': '#f00'}},"
                                               "'objects': [{'mesh': %s, 'material': 'a'}]}",
                                               card(32, 0, 64, 64, 9)));
    assert_int_equal(scene->objects.count, 2);
    assert_int_equal(scene->cameras.count, 2);
    assert_color(draw(scene, ""), 31, 63, 1, 0, 0);
    assert_color(draw(scene, ""), 32, 63, 0, 1, 0);
}

TEST(the_built_in_sky_serves_either_colour_space)
{
    for (const char *const *more = GH_NAMES("", ", 'color_space': 'display'"); *more; more++) {
        const gh_scene *scene = load_scene(text_of("{'include': 'builtin:sky.json', " FRONT_VIEW "%s}", *more));
        assert_true(channel_at(draw(scene, "time=12:00"), 32, 0, 2) >
                    2 * channel_at(draw(scene, "time=1:00"), 32, 0, 2));
    }
}

TEST(an_error_in_an_include_names_that_file)
{
    write_json("a.json", "{\n'materials': {'m': {'colour': '#fff'}}}");
    assert_contains(scene_error("{'include': 'a.json'}"), "a.json:2:21: materials.m.colour: unknown key");
    write_json("a.json", "{'format': 7}");
    assert_contains(scene_error("{'include': 'a.json'}"), "a.json:1:2: format: is 7, newer");
    write_json("a.json", "{'include': './scene.json'}");
    assert_contains(scene_error("{'include': 'a.json'}"), "scene.json includes itself by way of a.json");
    assert_contains(scene_error("{'include': 'gone.json'}"), "scene.json:1:2: include: gone.json: cannot read");
    assert_contains(scene_error("{'include': 'builtin:ski.json'}"), "did you mean \"sky.json\"?");
}
