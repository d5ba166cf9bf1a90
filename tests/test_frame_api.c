/* A frame as a back end sees it, through the public API. */
#include "tests/support/support.h"

static void release_frame(void *frame)
{
    gh_frame_free(frame);
}

static const gh_frame *public_frame(const gh_scene *scene, const char *settings)
{
    gh_frame *frame = gh_frame_create(shot_of(scene, settings), NULL);
    assert_non_null(frame);
    return keep(frame, release_frame);
}

static const gh_scene *two_boxes(const char *space)
{
    save(busy_image(12, 6, 1), "skin.png");
    return load_scene(text_of("{'size': [200, 100], 'color_space': '%s',"
                              " 'cameras': {'c': {'position': [1, -10, 2], 'look_at': [1, 0, 2], 'fov': 90,"
                              "                   'near': 1, 'far': 21}},"
                              " 'materials': {'m': {'texture': 'skin.png'}},"
                              " 'objects': [{'name': 'a', 'mesh': {'box': [1, 1, 1]}, 'material': 'm'},"
                              "             {'name': 'b', 'mesh': {'box': [1, 1, 1]}, 'material': 'm'}]}",
                              space));
}

TEST(the_matrices_project_as_opengl_does)
{
    const gh_frame *frame = public_frame(two_boxes("display"), "");
    mat4s view, projection;
    memcpy(&view, gh_frame_describe(frame)->view, sizeof view);
    memcpy(&projection, gh_frame_pass_at(frame, 1)->projection, sizeof projection);
    /* The top right corner of the far plane. */
    vec4s clip = glms_mat4_mulv(glms_mat4_mul(projection, view), (vec4s){{1 + 42, -10 + 21, 2 + 21, 1}});
    for (int axis = 0; axis < 4; axis++)
        assert_near(clip.raw[axis], 21, 1e-4);
}

TEST(draws_share_numbered_resources_and_keep_names)
{
    const gh_frame *frame = public_frame(two_boxes("display"), "without=sky");
    const gh_pass_info *pass = gh_frame_pass_at(frame, 1);
    assert_string_equal(pass->name, "opaque");
    assert_int_equal(pass->draw_count, 1);
    const gh_draw_info *draw = gh_frame_draw_at(frame, pass->first_draw);
    assert_string_equal(draw->layer, "world");
    assert_int_equal(draw->instance_count, 2);
    assert_string_equal(gh_frame_instance_at(frame, draw->first_instance + 1)->name, "b");
    assert_int_equal(gh_frame_mesh_at(frame, draw->mesh)->triangle_count, 12);
    assert_int_equal(gh_frame_texture_at(frame, draw->texture)->level_count, 4);
    assert_true(draw->emission_texture == GH_NO_TEXTURE);
    assert_null(gh_frame_mesh_at(frame, 1));
    assert_null(gh_frame_pass_at(frame, 3));
}

TEST(a_texture_comes_back_as_its_file_had_it)
{
    const char *const spaces[] = {"display", "linear"};
    for (size_t i = 0; i < GH_COUNT(spaces); i++) {
        const gh_frame *frame = public_frame(two_boxes(spaces[i]), "without=sky");
        assert_true(
            same_image(keep_image(gh_frame_texture_image(frame, 0, 0, GH_PIXELS_8, NULL)), load_image("skin.png")));
        assert_int_equal(keep_image(gh_frame_texture_image(frame, 0, 2, GH_PIXELS_16, NULL))->width, 3);
        assert_null(gh_frame_texture_image(frame, 0, 4, GH_PIXELS_8, NULL));
    }
}

TEST(the_lighting_block_is_the_states)
{
    const gh_scene *scene = two_boxes("display");
    gh_fields *state = gh_shot_state(shot_of(scene, "time=09:00 weather=storm"), NULL);
    unsigned char block[GH_LIGHTING_BLOCK_SIZE];
    gh_lighting_block(state, block);
    gh_fields_free(state);
    assert_memory_equal(gh_frame_describe(public_frame(scene, "time=09:00 weather=storm"))->lighting, block,
                        sizeof block);
}

TEST(a_back_end_refuses_by_name)
{
    const gh_frame *frame = public_frame(two_boxes("linear"), "samples=4");
    gh_error err;
    assert_true(gh_frame_require(frame, (const char *[]){"multisampling", "linear_light", NULL}, &err));
    assert_false(gh_frame_require(frame, (const char *[]){"linear_light", NULL}, &err));
    assert_contains(err.message, "needs \"multisampling\",");
    assert_string_equal(gh_frame_feature(frame, 1), "linear_light");
    assert_null(gh_frame_feature(frame, 2));
}
