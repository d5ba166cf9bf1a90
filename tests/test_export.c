/* Exports: writing them, reading them back, and those that an engine writes. */
#include "tests/support/support.h"

static void release_frame(void *frame)
{
    gh_frame_free(frame);
}

static void release_renderer(void *renderer)
{
    gh_renderer_free(renderer);
}

static gh_renderer *renderer(void)
{
    return keep(gh_renderer_create(2, NULL, NULL), release_renderer);
}

static void export_to(const char *folder, const gh_scene *scene, const char *settings, unsigned images)
{
    gh_error err;
    gh_frame *frame = keep(gh_frame_create(shot_of(scene, settings), &err), release_frame);
    if (!gh_frame_export(frame, folder, images, renderer(), &err))
        fail_msg("%s", err.message);
}

static gh_image *draw_export(const char *path, gh_pixel_format format)
{
    gh_error err;
    gh_frame *frame = gh_frame_load(path, &err);
    if (!frame)
        fail_msg("%s:%d: %s", err.file, err.line, err.message);
    return keep_image(gh_render_frame(renderer(), keep(frame, release_frame), format, &err));
}

TEST(an_export_loads_again_to_the_same_bits)
{
    const char *const shots[][2] = {{"scenes/avenue.json", "size=160x90 time=22:13 weather=storm"},
                                    {"scenes/highlands.json", "size=160x90 time=06:47 weather=storm:0.9"},
                                    {"tests/scenes/every-kernel.json", ""},
                                    {"tests/scenes/every-material.json", ""},
                                    {"tests/backends/rig.json", ""},
                                    {"scenes/surfaces/awning.json", "size=96x54 seconds=9"},
                                    {"scenes/surfaces/fog.json", "size=96x54"}};
    for (size_t i = 0; i < GH_COUNT(shots); i++) {
        const gh_scene *scene = load_file(source_path(shots[i][0]));
        export_to("out", scene, shots[i][1], 0);
        assert_true(same_image(draw_export("out", GH_PIXELS_FLOAT), draw_as(scene, shots[i][1], GH_PIXELS_FLOAT)));
    }
}

/* A wall 10 m ahead fills the right half. A box's near face, 3 m ahead, is in front of its middle. */
static const gh_scene *wall_and_box(void)
{
    return load_scene(
        "{'size': [40, 20], 'cameras': {'c': {'position': [0, 0, 1], 'look_at': [0, 1, 1], 'fov': 90}},"
        " 'objects': [{'name': 'wall', 'mesh': {'box': [40, 2, 60]}, 'position': [20, 11, -20]},"
        "             {'name': 'a \\\"box\\\" \xc3\xa9', 'mesh': {'box': [1, 2, 2]}, 'position': [3, 4, 0]}]}");
}

TEST(depth_and_ids_are_of_the_nearest_opaque_surface)
{
    export_to("out", wall_and_box(), "samples=4", GH_EXPORT_DEPTH | GH_EXPORT_IDS);
    gh_bytes file;
    static const char header[] = "Pf\n40 20\n-1.0\n";
    float depth[20][40];
    assert_true(gh_file_read(test_arena(), "out/depth.pfm", &file, NULL));
    assert_int_equal(file.size, strlen(header) + sizeof depth);
    assert_memory_equal(file.data, header, strlen(header));
    memcpy(depth, file.data + strlen(header), sizeof depth);
    assert_near(depth[2][5], 0, 0);
    assert_near(depth[2][38], 10, 1e-4);
    assert_near(depth[10][30], 3, 1e-4);

    const gh_image *ids = load_image("out/ids.png");
    json_t *draws = field(parse_json(read_text("out/frame.json")), "draws");
    json_t *instances = field(json_array_get(draws, json_array_size(draws) - 1), "instances");
    assert_int_equal(channel_at(ids, 5, 17, 2), 0);
    assert_int_equal(channel_at(ids, 38, 17, 2), number_at(instances, "0.node"));
    assert_int_equal(channel_at(ids, 30, 9, 2), number_at(instances, "1.node"));
    assert_string_equal(text_at(instances, "1.name"), "a \"box\" \xc3\xa9");
}

/* As another engine might write it: a quad at z = 0 that faces +Z, with no indices and no normals. */
static void write_quad(const char *node)
{
    const float corners[] = {-9, -9, 0, 9, -9, 0, 9, 9, 0, -9, -9, 0, 9, 9, 0, -9, 9, 0};
    write_bytes("quad.bin", corners, sizeof corners);
    write_json(
        "quad.gltf",
        text_of("{'asset': {'version': '2.0'}, 'buffers': [{'uri': 'quad.bin', 'byteLength': 72}],"
                " 'bufferViews': [{'buffer': 0, 'byteLength': 72}],"
                " 'accessors': [{'bufferView': 0, 'componentType': 5126, 'count': 6, 'type': 'VEC3'}],"
                " 'materials': [{'pbrMetallicRoughness': {'baseColorFactor': [1, 1, 0, 1], 'metallicFactor': 0}}],"
                " 'meshes': [{'primitives': [{'attributes': {'POSITION': 0}, 'material': 0}]}],"
                " 'nodes': [{'mesh': 0%s}], 'scenes': [{'nodes': [0]}]}",
                node));
}

static const char theirs[] =
    "{'gltf': 'quad.gltf', 'up': 'y', 'size': [9, 9],\n"
    " 'camera': {'position': [0, 0, 10], 'forward': [0, 0, -2], 'fov': 30},\n"
    " 'lighting': {'sun_direction': [0, 4, 3], 'sun_brightness': 1, 'ambient_brightness': 0.2,\n"
    "              'fog_mode': 'linear', 'fog_end': 40, 'fog_color': [0, 0, 1]},\n"
    " 'draws': [{'mesh': 0, 'color': [1, 0.5, 0]}]}";

TEST(another_engine_can_write_one)
{
    write_quad("");
    write_json("frame.json", theirs);
    /* The light is 0.2 + 3/5, and a quarter is fog. */
    assert_color(draw_export("frame.json", GH_PIXELS_8), 4, 4, 0.6, 0.3, 0.25);
}

TEST(without_draws_the_gltf_scene_is_drawn)
{
    write_quad(", 'translation': [0, 0, -10]");
    write_json("frame.json", replaced(theirs, "'draws': [{'mesh': 0, 'color': [1, 0.5, 0]}]", "'extras': 1"));
    assert_color(draw_export(".", GH_PIXELS_8), 4, 4, 0.4, 0.4, 0.5);
}

TEST(the_gltf_scene_has_sheared_and_mirrored_things_in_their_places)
{
    write_quad("");
    const char *placed = replaced(theirs, "'color': [1, 0.5, 0]",
                                  "'double_sided': true, 'instances': ["
                                  " {'transform': [0.1, 0.03, 0.02, 0, 0.07, 0.05, 0, 0, 0.3, 0, 1, 0, -1, 0, 0, 1]},"
                                  " {'transform': [-0.1, 0, 0, 0, 0, 0.05, 0, 0, 0, 0, 0, 0, 1, 1.5, 0, 1]}]");
    write_json("frame.json", replaced(placed, "[9, 9]", "[64, 64]"));
    const gh_frame *frame = keep(gh_frame_load(".", NULL), release_frame);
    assert_true(gh_frame_export(frame, "again", 0, NULL, NULL));
    json_t *index = parse_json(read_text("again/frame.json"));
    json_object_del(index, "draws");
    assert_int_equal(json_dump_file(index, "again/frame.json", 0), 0);
    const gh_image *listed = draw_export(".", GH_PIXELS_8), *from_scene = draw_export("again", GH_PIXELS_8);
    int covered = 0;
    for (int i = 0; i < 64 * 64; i++) {
        covered += channel_at(listed, i % 64, i / 64, 0) > 0;
        assert_near(channel_at(from_scene, i % 64, i / 64, 0), channel_at(listed, i % 64, i / 64, 0), 1);
    }
    assert_in_range(covered, 300, 700);
}

TEST(a_bad_export_gets_a_clear_error)
{
    const char *const cases[][3] = {
        {"'fov': 30", "'fov': 300", "frame.json:2: camera.fov: is 300"},
        {"'fov': 30", "'fov': 30, 'up': [0, 0, 1]", "\"up\" must not be along \"forward\""},
        {"'fov': 30", "'fov': 30, 'near': 9, 'far': 2", "\"far\" must be beyond"},
        {"'fog_end'", "'fog_ned'", "frame.json:4: lighting.fog_ned: unknown key \"fog_ned\"; did you mean \"fog_end\""},
        {"[0, 4, 3]", "[0, 0, 0]", "sun_direction: gives no direction"},
        {"'size': [9, 9],", "", "\"size\" is missing"},
        {"'up': 'y'", "'samples': 3", "expected 1, 2, 4 or 8"},
        {"'up': 'y'", "'format': 3", "upgrade goldenhour"},
        {"'up': 'y'", "'features': ['caustics']", "cannot draw \"caustics\""},
        {"quad.gltf", "gone.gltf", "gone.gltf"},
        {"'mesh': 0", "'mesh': 1", "frame.json:5: draws[0].mesh: is 1, but there are only 1 meshes"},
        {"'mesh': 0", "'mesh': 0, 'texture': 0", "only 0 textures"},
        {"'mesh': 0", "'mesh': 0, 'blend': 'add', 'pass': 'opaque'", "but the draw blends"},
        {"'mesh': 0", "'mesh': 0, 'instances': [{'transform': [1,0,0,5, 0,1,0,0, 0,0,1,0, 0,0,0,1]}]", "the columns"}};
    write_quad("");
    for (size_t i = 0; i < GH_COUNT(cases); i++) {
        gh_error err;
        write_json("frame.json", replaced(theirs, cases[i][0], cases[i][1]));
        assert_null(gh_frame_load("frame.json", &err));
        assert_contains(text_of("%s:%d: %s", err.file, err.line, err.message), cases[i][2]);
    }
}

TEST(the_command_writes_a_folder_or_says_why_not)
{
    write_json("scene.json", "{'size': [8, 8], 'cameras': {'c': {'position': [0, 0, 1], 'look_at': [0, 1, 1]}}}");
    assert_exit(0, "goldenhour export scene.json --without sky --images ids -o new/folder");
    assert_true(gh_is_export("new/folder") && gh_is_export("a.frame.json") && !gh_is_export("timeframe.json"));
    assert_int_equal(draw_export("new/folder", GH_PIXELS_8)->width, 8);
    assert_true(gh_path_exists("new/folder/ids.png") && !gh_path_exists("new/folder/depth.pfm"));
    assert_contains(assert_exit(2, "goldenhour export scene.json").err, "-o DIR");
    assert_contains(assert_exit(2, "goldenhour export scene.json -o scene.json").err, "scene.json");
}
