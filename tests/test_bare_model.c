/* A model with no scene file: its camera, ground and shadows; and models and scenes at map coordinates. */
#include "tests/support/gltf.h"

/* An OBJ's lines for a box that stands on y = 0 of the file, around a place. */
static const char *box_at(double x, double z, double half, double height)
{
    gh_buffer lines = {.arena = test_arena()};
    for (int i = 0; i < 8; i++)
        gh_buffer_format(&lines, "v %.3f %.3f %.3f\n", x + (i & 1 ? half : -half), i & 2 ? height : 0,
                         z + (i & 4 ? half : -half));
    gh_buffer_format(&lines, "f -8 -6 -5 -7\nf -4 -3 -1 -2\nf -8 -4 -2 -6\nf -7 -5 -1 -3\nf -6 -2 -1 -5\n");
    return gh_buffer_string(&lines);
}

static gh_scene *obj_of(const char *text)
{
    write_text("m.obj", text);
    return load_file("m.obj");
}

static int count_differing(const gh_image *a, const gh_image *b, int levels)
{
    int count = 0;
    for (int y = 0; y < a->height; y++)
        for (int x = 0; x < a->width; x++)
            count += abs(channel_at(a, x, y, 1) - channel_at(b, x, y, 1)) > levels;
    return count;
}

TEST(the_overview_frames_what_stands_on_a_wide_ground)
{
    const char *house = box_at(40, 20, 3, 6);
    gh_camera alone = obj_of(house)->cameras.items[0];
    gh_camera on_a_plain = obj_of(text_of("%s%s", box_at(0, 0, 150, 0.01), house))->cameras.items[0];
    assert_near(glms_vec3_distance(on_a_plain.look_at, gh_vec3(40, -20, 3)), 0, 0.1);
    assert_near(glms_vec3_distance(on_a_plain.position, alone.position), 0, 0.1);
}

TEST(a_bare_model_casts_a_shadow_on_ground_that_reaches_the_horizon)
{
    gh_scene *scene = obj_of(box_at(0, 0, 1, 2));
    const char *settings = "time=15:00 size=96x54";
    gh_image *image = draw(scene, settings);
    assert_true(count_differing(image, draw(scene, text_of("%s without=shadows", settings)), 15) > 30);
    const gh_camera *camera = scene->cameras.items;
    gh_box ground = gh_objects_bounds(scene, scene->objects.count - 1, 1, glms_mat4_identity());
    assert_true(camera->position.z / ground.max.y < gh_sin(0.5));
}

#define SMALL "time=15:00 size=96x54"

TEST(an_obj_at_map_coordinates_draws_as_it_does_at_the_origin)
{
    gh_image *near = draw(obj_of(box_at(0, 0, 0.1, 0.3)), SMALL);
    gh_scene *far = obj_of(box_at(500000.3, -6000000.2, 0.1, 0.3));
    assert_in_range(count_differing(near, draw(far, SMALL), 24), 0, 25);
    assert_near(number_at(info_of(far), "min.0"), 500000.2, 1e-3);
    assert_near(number_at(info_of(far), "max.1"), 6000000.3, 1e-3);
}

static gh_scene *gltf_at(const char *translation)
{
    gltf_data data = start_gltf();
    write_gltf(&data, text_of("'meshes': [{'primitives': [" SQUARE "}]}], 'scenes': [{'nodes': [0]}], 'nodes': ["
                              "{'translation': %s, 'children': [1, 2]}, {'mesh': 0, 'scale': [0.2, 0.2, 0.2]},"
                              "{'mesh': 0, 'scale': [0.2, 0.2, 0.2], 'translation': [0.3, 0, 0.1]}]",
                              translation));
    return load_file("m.gltf");
}

TEST(a_gltf_at_map_coordinates_draws_as_it_does_at_the_origin)
{
    gh_image *near = draw(gltf_at("[0, 0, 0]"), SMALL);
    gh_scene *far = gltf_at("[6000000, 0, -500000]");
    assert_true(same_image(near, draw(far, SMALL)));
    assert_near(number_at(info_of(far), "max.0"), 6000000.5, 1e-3);
}

static gh_image *scene_at(double east)
{
    return draw(load_scene(text_of("{'size': [64, 64], " DARK_SKY ","
                                   " 'cameras': {'c': {'position': [%.2f, -1, 0.3], 'look_at': [%.2f, 0, 0.1]}},"
                                   " 'objects': [{'mesh': {'box': [0.2, 0.2, 0.2]}, 'position': [%.2f, 0, 0]}],"
                                   " 'lights': [{'position': [%.2f, -0.4, 0.4], 'range': 3}]}",
                                   east + 0.1, east + 0.2, east + 0.3, east + 0.15)),
                "");
}

TEST(a_scene_at_map_coordinates_draws_as_it_does_at_the_origin)
{
    gh_image *near = scene_at(0);
    assert_true(count_differing(near, plain_image(64, 64, 0x000000ff), 30) > 100);
    assert_in_range(count_differing(near, scene_at(6000000), 2), 0, 2);
}
