/* glTF files, against closed forms. The file's (x, y, z) is our (x, -z, y). */
#include "tests/support/gltf.h"

#define WHITE_LIGHT "'sky': {'keyframes': [{'ambient': {}}]}"
#define ONE_NODE "'nodes': [{'mesh': 0}]"

static const gh_scene *placed(const char *keys)
{
    return load_scene(text_of("{" FRONT_VIEW ", " WHITE_LIGHT ", 'objects': [{'mesh': 'm.gltf'%s}]}", keys));
}

/* In the file's axes. */
static void assert_bounds(const char *keys, const double expected[6])
{
    json_t *info = info_of(placed(keys));
    const double found[] = {number_at(info, "min.0"), number_at(info, "min.2"), -number_at(info, "max.1"),
                            number_at(info, "max.0"), number_at(info, "max.2"), -number_at(info, "min.1")};
    for (int i = 0; i < 6; i++)
        assert_near(found[i], expected[i], 1e-5);
}
#define BOUNDS(...) ((const double[]){__VA_ARGS__})

/* The square fills the view. */
static gh_image *square_with(const char *material, const char *more)
{
    gltf_data data = start_gltf();
    write_gltf(&data,
               text_of(ONE_NODE ", 'meshes': [{'primitives': [" SQUARE ", 'material': 0}]}], 'materials': [%s]%s",
                       material, more));
    return draw(placed(", 'scale': 64, 'position': [-32, 32, -32]"), "");
}

TEST(transforms_nest_and_instances_share_their_mesh)
{
    gltf_data data = start_gltf();
    add_floats(&data, "VEC3", 2, 0, 0, 0, 0, 0, -7);
    write_gltf(
        &data,
        "'meshes': [{'primitives': [" SQUARE "}]}], 'scenes': [{'nodes': [0]}], 'nodes': ["
        "{'translation': [10, 0, 0], 'rotation': [0, 0, 0.70710678, 0.70710678], 'scale': [2, 3, 1], 'children': [1]},"
        "{'matrix': [1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 0, 1, 0, 0, 1], 'mesh': 0,"
        " 'extensions': {'EXT_mesh_gpu_instancing': {'attributes': {'TRANSLATION': 2}}}}, {'mesh': 0}]");
    assert_bounds("", BOUNDS(7, 2, -7, 10, 4, 0));
    const gh_scene *scene = placed("");
    assert_int_equal(scene->pieces.count, 2);
    assert_ptr_equal(scene->pieces.items[0].mesh, scene->pieces.items[1].mesh);
}

/* Two blue squares side by side, 32 m ahead, that together cover the 20 by 10 pixels from (22, 22). */
static void write_squares(const char *extras)
{
    gltf_data data = start_gltf();
    write_gltf(&data, text_of("'extras': %s, 'meshes': [{'primitives': [" SQUARE ", 'material': 0}]}], 'materials': "
                              "[{'name': 'paint', 'pbrMetallicRoughness': {'baseColorFactor': [0, 0, 1, 1]}}], "
                              "'nodes': [{'mesh': 0, 'translation': [0, 0, -32], 'scale': [10, 10, 10]}, "
                              "{'mesh': 0, 'translation': [0, 0, -32], 'scale': [-10, 10, 10]}]",
                              extras));
}

TEST(only_a_file_that_says_it_is_a_shape_takes_the_scenes_materials)
{
    static const char *const extras[] = {"{'goldenhour_shape': true}", "{'goldenhour_shape': false}", "{}", "7"};
    for (size_t i = 0; i < GH_COUNT(extras); i++) {
        write_squares(extras[i]);
        const gh_scene *scene = load_scene("{" FRONT_VIEW ", " WHITE_LIGHT ", 'materials': {'paint': {'color': "
                                           "'#f00'}}, 'objects': [{'mesh': 'm.gltf'}]}");
        gh_image *expected = plain_image(64, 64, 0x000000ff);
        fill_box(expected, 22, 22, 20, 10, i == 0 ? 0xff0000ff : 0x0000ffff);
        assert_true(same_image(draw(scene, ""), expected));
    }
    write_squares(extras[0]);
    assert_contains(scene_error("{'objects': [{'mesh': 'm.gltf'}]}"), "uses the material \"paint\"");
}

TEST(a_shape_is_one_object_with_its_lamp_at_the_middle_of_its_top)
{
    write_squares("{'goldenhour_shape': true}");
    const gh_scene *scene = placed(", 'material': {}, 'lamp': {}");
    assert_int_equal(scene->objects.count, 1);
    assert_int_equal(scene->lamps.count, 1);
    assert_near(glms_vec3_distance(scene->lamps.items[0].head, gh_vec3(0, 32, 10)), 0, 1e-5);
}

TEST(a_mirrored_node_keeps_its_front)
{
    gltf_data data = start_gltf();
    write_gltf(&data, "'meshes': [{'primitives': [" SQUARE
                      "}]}], 'nodes': [{'mesh': 0, 'scale': [-1, 1, 1]}, {'mesh': 0, 'scale': [1, 1, -1]}]");
    gh_image *expected = plain_image(64, 64, 0x000000ff);
    fill_box(expected, 22, 22, 10, 10, 0xffffffff);
    assert_true(same_image(draw(placed(", 'scale': 10, 'position': [0, 32, 0]"), ""), expected));
}

TEST(accessors_may_be_interleaved_normalised_and_sparse)
{
    gltf_data data = start_gltf();
    add_accessor(&data, (const int16_t[]){9, -32768, 0, 0, 9, 32767, 0, 0, 9, 0, 32767, 0}, 24, 8,
                 "'byteOffset': 2, 'componentType': 5122, 'normalized': true, 'type': 'VEC3', 'count': 3, 'sparse': "
                 "{'count': 1, 'indices': {'bufferView': 3, 'componentType': 5121}, 'values': {'bufferView': 4}}");
    add_accessor(&data, (const uint8_t[]){2, 0, 1, 0}, 4, 0, "'componentType': 5121, 'type': 'SCALAR', 'count': 3");
    add_accessor(&data, (const int16_t[]){0, 16384, -8192}, 6, 0, "'componentType': 5122, 'type': 'VEC3', 'count': 1");
    write_gltf(&data, ONE_NODE ", 'meshes': [{'primitives': [{'attributes': {'POSITION': 2}, 'indices': 3}]}]");
    assert_bounds("", BOUNDS(-1, 0, -8192.0 / 32767, 1, 16384.0 / 32767, 0));
}

TEST(a_strip_keeps_its_winding_and_colours_are_linear)
{
    gltf_data data = start_gltf();
    add_accessor(&data, (const uint8_t[]){0, 1, 3, 2}, 4, 0, "'componentType': 5121, 'type': 'SCALAR', 'count': 4");
    add_floats(&data, "VEC3", 4, 0.25f, 0.5f, 1, 0.25f, 0.5f, 1, 0.25f, 0.5f, 1, 0.25f, 0.5f, 1);
    write_gltf(
        &data, ONE_NODE
        ", 'meshes': [{'primitives': [{'attributes': {'POSITION': 0, 'COLOR_0': 3}, 'indices': 2, 'mode': 5}]}]");
    gh_image *image = draw(placed(", 'scale': 64, 'position': [-32, 32, -32]"), "");
    assert_color(image, 2, 60, encoded(0.25), encoded(0.5), 1);
    assert_color(image, 60, 2, encoded(0.25), encoded(0.5), 1);
}

TEST(alpha_modes_ignore_cut_and_blend)
{
    static const char start[] = "{'pbrMetallicRoughness': {'baseColorFactor': [1, 1, 1, 0.4]}";
    assert_color(square_with(text_of("%s}", start), ""), 9, 9, 1, 1, 1);
    assert_color(square_with(text_of("%s, 'alphaMode': 'MASK'}", start), ""), 9, 9, 0, 0, 0);
    assert_color(square_with(text_of("%s, 'alphaMode': 'MASK', 'alphaCutoff': 0.3}", start), ""), 9, 9, 1, 1, 1);
    assert_color(square_with(text_of("%s, 'alphaMode': 'BLEND'}", start), ""), 9, 9, 0.4, 0.4, 0.4);
}

TEST(emission_takes_its_strength)
{
    gh_image *image =
        square_with("{'pbrMetallicRoughness': {'baseColorFactor': [0, 0, 0, 1]}, 'emissiveFactor': [0.1, 0.2, 0], "
                    "'extensions': {'KHR_materials_emissive_strength': {'emissiveStrength': 4}}}",
                    "");
    assert_color(image, 9, 9, encoded(0.4), encoded(0.8), 0);
}

TEST(a_texture_takes_its_sampler_and_transform)
{
    static const struct {
        int wrap;
        double left, right;
    } cases[] = {{10497, 0, 1}, {33071, 1, 1}, {33648, 1, 0}};
    gh_image *ramp = plain_image(2, 1, 0xffffffff);
    fill_box(ramp, 0, 0, 1, 1, 0x000000ff);
    save(ramp, "art/a b.png");
    for (size_t i = 0; i < GH_COUNT(cases); i++) {
        gh_image *image = square_with("{'pbrMetallicRoughness': {'baseColorTexture': {'index': 0, 'extensions': "
                                      "{'KHR_texture_transform': {'offset': [1, 0]}}}}}",
                                      text_of(", 'textures': [{'source': 0, 'sampler': 0}], 'images': [{'uri': "
                                              "'Art/a%%20b.PNG'}], 'samplers': [{'magFilter': 9728, 'wrapS': %d}]",
                                              cases[i].wrap));
        assert_near(channel_at(image, 9, 9, 0), 255 * cases[i].left, 0);
        assert_near(channel_at(image, 50, 9, 0), 255 * cases[i].right, 0);
    }
}

TEST(an_animation_is_posed_by_each_interpolation)
{
    gltf_data data = start_gltf();
    add_floats(&data, "SCALAR", 2, 1, 3);
    add_floats(&data, "VEC3", 2, 0, 0, 0, 8, 0, 0);
    add_floats(&data, "VEC3", 6, 9, 9, 9, 0, 0, 0, 4, 0, 0, 0, 0, 0, 8, 0, 0, 9, 9, 9);
    add_floats(&data, "VEC4", 2, 0, 0, 0, 1, 0, 0, -0.8660254f, -0.5f);
    gh_buffer clips = {.arena = test_arena()};
    const char *const rows[][4] = {{"walk", "LINEAR", "3", "translation"},
                                   {"hop", "STEP", "3", "translation"},
                                   {"ease", "CUBICSPLINE", "4", "translation"},
                                   {"turn", "LINEAR", "5", "rotation"}};
    for (size_t i = 0; i < GH_COUNT(rows); i++)
        gh_buffer_format(&clips,
                         "{'name': '%s', 'samplers': [{'input': 2, 'interpolation': '%s', 'output': %s}], "
                         "'channels': [{'sampler': 0, 'target': {'node': 0, 'path': '%s'}}]},",
                         rows[i][0], rows[i][1], rows[i][2], rows[i][3]);
    write_gltf(&data, text_of(ONE_NODE ", 'meshes': [{'primitives': [" SQUARE "}]}], 'animations': [%s]",
                              gh_buffer_string(&clips)));
    assert_bounds(", 'pose': {'seconds': 1.5}", BOUNDS(2, 0, 0, 3, 1, 0));
    assert_bounds(", 'pose': {'seconds': 99}", BOUNDS(8, 0, 0, 9, 1, 0));
    assert_bounds(", 'pose': {'animation': 'Hop', 'seconds': 2.9}", BOUNDS(0, 0, 0, 1, 1, 0));
    /* Half way, Hermite's weights are a half for each value and an eighth of the span for the tangent. */
    assert_bounds(", 'pose': {'animation': 2, 'seconds': 2}", BOUNDS(5, 0, 0, 6, 1, 0));
    /* A quarter of 120 degrees. */
    assert_bounds(", 'pose': {'animation': 'turn', 'seconds': 1.5}",
                  BOUNDS(-0.5, 0, 0, sqrt(0.75), 0.5 + sqrt(0.75), 0));
    assert_contains(scene_error("{'objects': [{'mesh': 'm.gltf', 'pose': {'animation': 'wall'}}]}"),
                    "did you mean \"walk\"?");
}

TEST(a_skin_follows_its_joints_and_not_its_node_after_its_morphs)
{
    gltf_data data = start_gltf();
    add_accessor(&data, (const uint8_t[16]){0, 1, 0, 0, 0, 1, 0, 0, 0, 1, 0, 0, 0, 1}, 16, 0,
                 "'componentType': 5121, 'type': 'VEC4', 'count': 4");
    add_floats(&data, "VEC4", 4, 1, 0, 0, 0, 1, 0, 0, 0, 0.5f, 0.5f, 0, 0, 0.5f, 0.5f, 0, 0);
    add_floats(&data, "MAT4", 2, 1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 0, 0,
               -1, 0, 1);
    write_gltf(
        &data,
        "'meshes': [{'weights': [0.5], 'primitives': [{'attributes': {'POSITION': 0, 'JOINTS_0': 2, 'WEIGHTS_0': 3}, "
        "'mode': 6, "
        "'targets': [{'POSITION': 0}]}]}], 'skins': [{'joints': [1, 2], 'inverseBindMatrices': 4}], "
        "'nodes': [{'mesh': 0, 'skin': 0, 'translation': [50, 0, 0]}, {'children': [2]}, {'translation': [0, 5, 2]}]");
    assert_bounds("", BOUNDS(0, 0, 0, 1.5, 3.5, 1));
}

TEST(cameras_and_lights_come_with_their_nodes)
{
    gltf_data data = start_gltf();
    write_gltf(&data, "'cameras': [{'type': 'perspective', 'perspective': {'yfov': 1, 'znear': 0.5}}], 'extensions': "
                      "{'KHR_lights_punctual': "
                      "{'lights': [{'type': 'spot', 'intensity': 31.415927, 'range': 9, 'spot': {'outerConeAngle': "
                      "1}}, {'type': 'directional'}]}}, "
                      "'nodes': [{'name': 'c', 'camera': 0, 'translation': [1, 2, 3], 'extensions': "
                      "{'KHR_lights_punctual': {'light': 0}}},"
                      "{'extensions': {'KHR_lights_punctual': {'light': 1}}}]");
    const gh_scene *scene = placed(", 'position': [10, 0, 0]");
    const gh_camera *camera = &scene->cameras.items[1];
    assert_string_equal(camera->name, "c 2");
    assert_true(glms_vec3_eqv(camera->position, gh_vec3(11, -3, 2)) && camera->look_at.y > 0);
    assert_near(camera->fov, 180 / GH_PI, 1e-9);
    assert_int_equal(scene->lights.count, 1);
    assert_true(glms_vec3_eqv(scene->lights.items->position, camera->position));
    assert_near(scene->lights.items->direction.y, 1, 1e-6);
    assert_near(scene->lights.items->cos_outer, cos(1), 1e-6);
    assert_contains(gh_scene_warning(scene, 0), "directional lights are left out");
    assert_int_equal(placed(", 'lights': 'all'")->lights.count, 2);
    assert_int_equal(placed(", 'lights': 'none'")->lights.count, 0);
    assert_near(load_file("m.gltf")->lights.items->color.x, 10, 1e-5);
}

TEST(what_is_skipped_gets_one_warning)
{
    gltf_data data = start_gltf();
    write_gltf(&data,
               "'extensionsUsed': ['KHR_materials_sheen'], " ONE_NODE ", 'meshes': [{'primitives': [" SQUARE "}, "
               "{'attributes': {'POSITION': 0}, 'mode': 0}, {'attributes': {'POSITION': 0}, 'mode': 1}]}]");
    assert_string_equal(
        assert_exit(0, "goldenhour render m.gltf --time 21:00 --weather rain --size 32x18 -o a.png").err,
        "goldenhour: warning: m.gltf: the extension KHR_materials_sheen is ignored\n"
        "goldenhour: warning: m.gltf: points and lines are not drawn\n");
}

TEST(a_damaged_file_is_refused_with_the_place)
{
    static const char *const cases[][3] = {
        {"'nodes'", "'extensionsRequired': ['KHR_texture_basisu'], 'nodes'", "needs KHR_texture_basisu"},
        {"'2.0'", "'1.0'", "only glTF 2"},
        {"'mesh': 0", "'mesh': 1", "nodes[0].mesh: is 1, but there are only 1 meshes"},
        {"'mesh': 0", "'mesh': 0, 'children': [0]", "cycle"},
        {"'mesh': 0", "'children': [1]}, {'children': [2]}, {'children': [1]", "cycle"},
        {"'count': 4", "'count': 5", "accessors[0]: ends at byte 60, but its buffer view has 48"},
        {"'byteLength': 80", "'byteLength': 81", "m.bin holds 80 bytes; expected 81"},
        {"m.bin", "gone.bin", "gone.bin: cannot read"},
        {"m.bin", "data:;base64,A*", "is not valid base64"},
        {"'POSITION': 0", "'POSITION': 1", "names an accessor of VEC2; expected VEC3"}};
    gltf_data data = start_gltf();
    write_gltf(&data, ONE_NODE ", 'meshes': [{'primitives': [" SQUARE "}]}]");
    const char *sound = replaced(read_text("m.gltf"), "\"", "'");
    for (size_t i = 0; i < GH_COUNT(cases); i++) {
        write_json("m.gltf", replaced(sound, cases[i][0], cases[i][1]));
        assert_contains(scene_error("{'objects': [{'mesh': 'm.gltf'}]}"), cases[i][2]);
    }
}

TEST(a_lone_model_of_any_size_is_framed_under_the_sky)
{
    for (const char *const *scale = GH_NAMES("0.01", "1", "3000"); *scale; scale++) {
        gltf_data data = start_gltf();
        write_gltf(&data, text_of("'nodes': [{'mesh': 0, 'scale': [%s, %s, 1]}], 'meshes': [{'primitives': [" SQUARE
                                  ", 'material': 0}]}], "
                                  "'materials': [{'pbrMetallicRoughness': {'baseColorFactor': [1, 0, 0, 1]}}]",
                                  *scale, *scale));
        const gh_scene *scene = load_file("m.gltf");
        assert_near(number_at(info_of(scene), "triangles"), 2, 0);
        gh_image *image = draw(scene, "size=64x36 time=12:00");
        assert_true(channel_at(image, 32, 6, 0) > 2 * channel_at(image, 32, 6, 2));
        assert_true(channel_at(image, 32, 0, 2) > channel_at(image, 32, 0, 0));
        assert_true(channel_at(image, 32, 35, 0) < 2 * channel_at(image, 32, 35, 2));
    }
}
