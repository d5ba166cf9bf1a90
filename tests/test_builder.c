/* Frames that a program builds from its own arrays, and framebuffers that it hands over. */
#include "tests/support/judging.h"

#include "base/names.h"

/* With a field of view of 90 degrees, this covers the middle 32 of 64 pixels each way. */
static const float square[] = {-1, -1, -2, 1, -1, -2, 1, 1, -2, -1, 1, -2};
static const uint16_t indices[] = {0, 1, 2, 0, 2, 3};
static const gh_mesh_desc square_mesh = {
    .vertex_count = 4, .positions.data = square, .indices = indices, .index_count = 6, .index_size = 2};
static const gh_frame_desc plain_frame = {.width = 64, .height = 64, .camera.fov = 90};

static void release_frame(void *frame)
{
    gh_frame_free(frame);
}

static void release_result(void *result)
{
    gh_result_free(result);
}

static const gh_frame *finished(gh_frame_builder *builder)
{
    gh_error err;
    gh_frame *frame = gh_frame_end(builder, &err);
    if (!frame)
        fail_msg("%s", err.message);
    return keep(frame, release_frame);
}

static gh_image *drawn_as(const gh_frame *frame, gh_pixel_format format)
{
    gh_renderer *renderer = gh_renderer_create(1, NULL, NULL);
    gh_image *image = keep_image(gh_render_frame(renderer, frame, format, NULL));
    gh_renderer_free(renderer);
    return image;
}

static gh_frame_builder *with_square(gh_frame_desc frame, gh_mesh_desc mesh, gh_draw_desc draw)
{
    gh_frame_builder *builder = gh_frame_begin(&frame);
    draw.mesh = gh_frame_add_mesh(builder, &mesh);
    gh_frame_add_draw(builder, &draw);
    return builder;
}

static gh_image *square_drawn(gh_frame_desc frame, gh_mesh_desc mesh, gh_draw_desc draw)
{
    return drawn_as(finished(with_square(frame, mesh, draw)), GH_PIXELS_8);
}

TEST(zero_is_a_white_surface_before_a_camera_that_looks_along_minus_z)
{
    gh_frame_desc frame = {.width = 64,
                           .height = 64,
                           .camera.fov = 90,
                           .sun_direction = {0, 3, 4},
                           .sun_color = {1, 0.5f, 0},
                           .ambient_color = {0, 0, 0.25f}};
    gh_image *image = square_drawn(frame, square_mesh, (gh_draw_desc){0});
    assert_color(image, 16, 16, 0.8, 0.4, 0.25);
    assert_color(image, 47, 47, 0.8, 0.4, 0.25);
    assert_color(image, 15, 16, 0, 0, 0);
    assert_color(image, 47, 48, 0, 0, 0);
}

TEST(axes_matrices_strides_and_windings_are_other_ways_to_say_one_thing)
{
    gh_draw_desc draw = {.material.unlit = true, .transform = {1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 0, 0.5f, 0.25f, 0, 1}};
    gh_image *expected = square_drawn(plain_frame, square_mesh, draw);
    assert_color(expected, 55, 12, 1, 1, 1);
    assert_color(expected, 23, 30, 0, 0, 0);

    gh_frame_desc z_up = plain_frame;
    z_up.axes = GH_Z_UP;
    gh_draw_desc stood_up = {.material.unlit = true,
                             .transform = {1, 0, 0, 0, 0, 0, 1, 0, 0, -1, 0, 0, 0.5f, 0, 0.25f, 1}};
    assert_true(same_image(square_drawn(z_up, square_mesh, stood_up), expected));

    gh_frame_desc by_matrices = {.width = 64,
                                 .height = 64,
                                 .camera.view = {1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 0, 0.5f, 0.25f, 0, 1},
                                 .camera.projection = {1, 0, 0, 0, 0, 1, 0, 0, 0, 0, -1.5f, -1, 0, 0, -2.5f, 0}};
    const gh_frame *frame = finished(with_square(by_matrices, square_mesh, (gh_draw_desc){.material.unlit = true}));
    assert_true(same_image(drawn_as(frame, GH_PIXELS_8), expected));
    assert_near(gh_frame_pass_at(frame, 1)->near_plane, 1, 1e-6);
    assert_near(gh_frame_pass_at(frame, 1)->far_plane, 5, 1e-6);

    static const float padded[] = {-1, -1, -2, 9, -1, 1, -2, 9, 1, 1, -2, 9, 1, -1, -2, 9};
    gh_mesh_desc other = square_mesh;
    other.positions = (gh_floats){padded, 4 * sizeof(float)};
    assert_color(square_drawn(plain_frame, other, draw), 40, 30, 0, 0, 0);
    other.clockwise = true;
    assert_true(same_image(square_drawn(plain_frame, other, draw), expected));

    draw.transform[0] = -1;
    assert_true(same_image(square_drawn(plain_frame, square_mesh, draw), expected));
}

TEST(a_spotlight_and_a_texture_give_their_closed_forms)
{
    static const uint8_t texels[] = {255, 0, 0, 0, 0, 255};
    static const float uvs[] = {0, 0.5f, 0.5f, 0.5f, 0.5f, 0.5f, 0, 0.5f};
    gh_frame_builder *builder = gh_frame_begin(&plain_frame);
    gh_mesh_desc mesh = square_mesh;
    mesh.uvs.data = uvs;
    gh_texture_desc texture = {.image = {.pixels = texels, .width = 2, .height = 1, .channels = 3},
                               .filter = GH_FILTER_NEAREST};
    gh_frame_add_draw(
        builder, &(gh_draw_desc){.mesh = gh_frame_add_mesh(builder, &mesh),
                                 .material = {.texture = gh_frame_add_texture(builder, &texture), .uv_scale = {2, 1}}});
    gh_frame_add_light(
        builder,
        &(gh_light_desc){.intensity = 2, .range = 1000, .direction = {0, 0, -5}, .inner_angle = 15, .outer_angle = 20});
    gh_image *image = drawn_as(finished(builder), GH_PIXELS_8);
    assert_color(image, 31, 31, 0.5, 0, 0);
    assert_color(image, 32, 31, 0, 0, 0.5);
    assert_color(image, 17, 31, 0, 0, 0);
}

TEST(a_built_frame_survives_an_export_which_is_format_1_unless_it_needs_more)
{
    for (int newer = 0; newer < 2; newer++) {
        gh_material_desc material = {
            .color = {1, 0.5f, 0, 0.5f}, .unlit = true, .blend = GH_BLEND_ALPHA, .premultiplies = newer};
        const gh_frame *frame = finished(with_square(plain_frame, square_mesh, (gh_draw_desc){.material = material}));
        assert_color(drawn_as(frame, GH_PIXELS_8), 30, 30, newer ? 0.25 : 0.5, newer ? 0.125 : 0.25, 0);
        assert_true(gh_frame_export(frame, "export", 0, NULL, NULL));
        assert_int_equal(number_at(parse_json(read_text("export/frame.json")), "format"), 1 + newer);
        const gh_frame *loaded = keep(gh_frame_load("export", NULL), release_frame);
        assert_true(same_image(drawn_as(loaded, GH_PIXELS_8), drawn_as(frame, GH_PIXELS_8)));
        assert_int_equal(gh_frame_require(loaded, GH_NAMES("cutoff"), NULL), !newer);
    }
}

static const char *refusal(gh_frame_builder *builder)
{
    gh_error err;
    assert_null(gh_frame_end(builder, &err));
    return text_of("%s", err.message);
}

TEST(the_first_error_sticks_and_says_where_it_is)
{
    gh_mesh_desc mesh = square_mesh;
    mesh.vertex_count = 3;
    assert_string_equal(refusal(with_square(plain_frame, mesh, (gh_draw_desc){0})),
                        "mesh 0: index 5 is 3, but there are only 3 vertices");
    assert_contains(
        refusal(with_square(plain_frame, square_mesh, (gh_draw_desc){.name = "crate", .material.gloss = NAN})),
        "draw 0 (crate): gloss has nan");
    assert_contains(refusal(with_square(plain_frame, square_mesh, (gh_draw_desc){.material.blend = 3})), "blend has 3");
    assert_contains(refusal(with_square(plain_frame, square_mesh, (gh_draw_desc){.transform = {1, 0, 0, 5}})),
                    "the columns");
    assert_contains(refusal(with_square((gh_frame_desc){0}, square_mesh, (gh_draw_desc){0})), "the frame is 0x0");
    assert_contains(refusal(gh_frame_begin(
                        &(gh_frame_desc){.width = 2, .height = 1, .camera.projection = {1, 0, 0, 0, 0, 1, [11] = -1}})),
                    "aspect ratio");
    assert_contains(refusal(NULL), "out of memory");
}

static const gh_result *judged(const gh_frame *frame, gh_image_desc pixels, const char *const *options)
{
    gh_error err;
    gh_result *result = gh_judge_pixels(frame, &pixels, options, &err);
    if (!result)
        fail_msg("%s", err.message);
    return keep(result, release_result);
}

static const gh_frame *glowing_square(void)
{
    gh_frame_desc frame = {.width = 64,
                           .height = 64,
                           .linear = true,
                           .curve = GH_TONE_REINHARD,
                           .camera = {.fov = 90, .position = {0, -0.5f, 0}, .look_at = {0, -0.5f, -1}}};
    return finished(with_square(
        frame, square_mesh, (gh_draw_desc){.name = "sign", .material = {.color = {2, 0.5f, 0.25f, 1}, .unlit = true}}));
}

TEST(a_framebuffer_may_be_padded_upside_down_and_of_any_depth)
{
    const gh_frame *frame = glowing_square();
    enum { PITCH = 3 * 64 + 5 };
    uint16_t(*halves)[PITCH] = (void *)GH_NEW(test_arena(), uint16_t, (size_t)64 * PITCH);
    for (int y = 24; y < 56; y++)
        for (size_t x = 16; x < 48; x++)
            memcpy(&halves[y][3 * x], (uint16_t[]){0x3400, 0x3800, 0x4000}, 3 * sizeof(uint16_t));
    gh_image_desc desc = {.pixels = halves,
                          .width = 64,
                          .height = 64,
                          .format = GH_PIXELS_FLOAT,
                          .half = true,
                          .channels = 3,
                          .bgr = true,
                          .row_pitch = sizeof *halves,
                          .bottom_up = true};
    assert_int_equal(judged(frame, desc, NULL)->verdict, GH_VERDICT_PASS);
    desc.bottom_up = false;
    assert_string_equal(judged(frame, desc, NULL)->causes[0]->kind, "flipped");
    desc.bottom_up = true;
    halves[2][3] = 0x7e00;
    assert_string_equal(judged(frame, desc, NULL)->causes[0]->kind, "nan");
    for (gh_pixel_format format = GH_PIXELS_8; format <= GH_PIXELS_FLOAT; format++) {
        desc = (gh_image_desc){.pixels = drawn_as(frame, format)->pixels, .width = 64, .height = 64, .format = format};
        assert_int_equal(judged(frame, desc, NULL)->verdict, GH_VERDICT_PASS);
    }
}

TEST(a_result_has_its_objects_as_data)
{
    const gh_frame *frame = glowing_square();
    gh_image *image = drawn_as(frame, GH_PIXELS_8);
    int green = channel_at(image, 20, 30, 1);
    ((uint8_t *)gh_image_at(image, 20, 30))[1] = 3;
    gh_image_desc desc = {.pixels = image->pixels, .width = 64, .height = 64};
    const gh_result *result = judged(frame, desc, NULL);
    const gh_object_info *object = result->objects[0];
    assert_string_equal(text_of("%s %zu: %s in %s, %s %d at %d %d", result->status, result->failing_pixels,
                                object->name, object->layer, object->channel, object->actual, object->x, object->y),
                        "failed 1: sign in world, green 3 at 20 30");
    assert_in_range(green, object->allowed[0], object->allowed[1]);
    assert_null(result->objects[1]);
    assert_null(judged(frame, desc, GH_NAMES("ignore", "20,30,1,1"))->causes[0]);
}

TEST(a_scenes_light_may_be_a_spotlight)
{
    gh_scene *scene = load_scene(text_of(
        "{" FRONT_VIEW
        ", 'sky': {'keyframes': [{'sun': {'brightness': 0}, 'ambient': {'brightness': 0}}]}, 'objects': [{'mesh': %s}],"
        " 'lights': [{'position': [0, 0, 0], 'look_at': [0, 1, 0], 'inner_angle': 10, 'outer_angle': 20, 'falloff': 0, "
        "'range': 1e6}]}",
        full_card(32)));
    gh_image *image = draw(scene, "");
    for (int x = 32; x < 64; x += 3) {
        double cosine = 32 / distance_at(x, 32, 32),
               ramp = gh_clamp((cosine - cos(GH_PI / 9)) / (cos(GH_PI / 18) - cos(GH_PI / 9)), 0, 1);
        assert_color(image, x, 32, cosine * ramp * ramp, cosine * ramp * ramp, cosine * ramp * ramp);
    }
    assert_contains(scene_error("{'lights': [{'position': [0, 0, 0], 'outer_angle': 20}]}"), "needs a direction");
}
