/* Unusual values in the files that other programs write. */
#include "tests/support/support.h"

static void write_triangle(const char *mtl)
{
    write_text("a.mtl", mtl);
    write_text("a.obj", "mtllib a.mtl\nusemtl paint\nv 0 0 0\nv 1 0 0\nv 0 1 0\nf 1 2 3\n");
}

TEST(an_mtl_colour_that_is_not_read_leaves_the_surface_white)
{
    write_triangle("newmtl paint\nKd xyz 0.9 0.9 0.9\n");
    const gh_scene *scene = load_file("a.obj");
    assert_contains(gh_scene_warning(scene, 0), "XYZ colours are not read");
    assert_true(glms_vec3_eq(scene->pieces.items->material->surface.color, 1));
}

TEST(an_engine_value_may_have_quotes_and_backslashes_in_its_name)
{
    const char *values = "{\"sign \\\"A\\\"\": {\"fx\\\\glow\": 1}}";
    write_triangle("newmtl paint\n");
    assert_exit(0, "goldenhour export a.obj --size 8x8 -o out");
    write_text("out/frame.json", replaced(read_text("out/frame.json"), "\"format\"",
                                          text_of("\"engine_values\": %s, \"format\"", values)));
    gh_frame *frame = gh_frame_load("out", NULL);
    assert_non_null(frame);
    assert_string_equal(frame->engine_values, values);
    gh_frame_free(frame);
}
