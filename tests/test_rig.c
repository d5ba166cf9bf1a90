/* What a rig does to a baked stage, and the materials that such stages use. */
#include "tests/support/from_above.h"

#define OVERHEAD "'sun_pitch': -90, 'sun_energy': 0.5, 'ambient_energy': 0.25"

TEST(no_rig_changes_a_bit_of_an_unlit_bake)
{
    const char *light = ", 'lights': [{'position': [0, 0, 3], 'energy': 9, 'range': 30}]";
    const char *hidden = ", {'mesh': {'box': [1, 1, 1]}, 'position': [38, 0, 4], 'material': 'post', 'prop': true}";
    gh_image *bare = draw_as(pinned("", "", ""), "", GH_PIXELS_FLOAT);
    assert_floor(draw(pinned("", "", ""), ""), 9, 9, 1);
    for (const char *const *row = GH_NAMES("'hour': 22, 'moon_energy': 3, 'moon_shadows': true, 'geometry_casts': true",
                                           "'sun_energy': 9, 'sun_shadows': true, 'lit_props': true, 'sun_heading': 90",
                                           "'bake_mix': 1, 'lit_surfaces': ['leaf*'], 'ambient_energy': 0",
                                           "'post_lights': 'post'", "'lightning': 'pulse'");
         *row; row++)
        assert_true(same_image(draw_as(pinned(*row, hidden, light), "", GH_PIXELS_FLOAT), bare));
}

TEST(lit_surfaces_go_by_name_whatever_the_material_says)
{
    for (const char *const *name = GH_NAMES("'floor'", "'*'", "['leaf', 'flo*']"); *name; name++)
        assert_floor(draw(pinned(text_of(OVERHEAD ", 'lit_surfaces': %s", *name), "", ""), ""), 9, 9, 0.75);
    const char *unlit = plate(", 'material': {'unlit': true}"), *glass = plate(", 'material': {'blend': 'alpha'}");
    assert_color(draw(pinned(OVERHEAD ", 'lit_surfaces': '*'", unlit, ""), ""), 32, 32, 0.75, 0.75, 0.75);
    assert_color(draw(pinned(OVERHEAD ", 'lit_surfaces': '*'", glass, ""), ""), 32, 32, 1, 1, 1);
}

TEST(a_bake_mix_whitens_the_vertex_colours)
{
    gh_image *image = draw(pinned(OVERHEAD ", 'bake_mix': 0.25", "", ""), "");
    assert_color(image, 9, 9, 0.75 * 0.85, 0.75 * 0.7, 0.75 * 0.55);
}

TEST(actors_are_lit_and_props_only_on_request)
{
    assert_color(draw(pinned(OVERHEAD, plate(", 'actor': true"), ""), ""), 32, 32, 0.75, 0.75, 0.75);
    assert_color(draw(pinned(OVERHEAD, plate(", 'prop': true"), ""), ""), 32, 32, 1, 1, 1);
    assert_color(draw(pinned(OVERHEAD ", 'lit_props': true", plate(", 'prop': true"), ""), ""), 32, 32, 0.75, 0.75,
                 0.75);
}

TEST(a_light_reaches_only_its_receivers)
{
    const char *const *receivers = GH_NAMES("all", "actors", "stage");
    for (int i = 0; i < 3; i++) {
        const char *light = text_of(
            ", 'lights': [{'position': [0, 0, 1e4], 'energy': 0.5, 'range': 1e7, 'falloff': 0, 'receivers': '%s'}]",
            receivers[i]);
        gh_image *image = draw(
            pinned("'sun_energy': 0, 'ambient_energy': 0, 'lit_surfaces': '*'", plate(", 'actor': true"), light), "");
        assert_near(channel_at(image, 32, 32, 0), i == 2 ? 0 : 127.5, 0.51);
        assert_floor(image, 9, 9, i == 1 ? 0 : 0.5);
    }
}

TEST(height_fog_lies_low_or_piles_overhead)
{
    const char *black = "'fog_color': '#000', 'fog_height': 5, ";
    gh_image *low = draw(pinned(text_of("%s'fog_height_density': 0.2", black), plate(""), ""), "");
    assert_floor(low, 9, 9, exp(-0.2 * 5));
    assert_color(low, 32, 32, 1, 1, 1);
    gh_scene *overhead = pinned(text_of("%s'fog_height_density': -0.7, 'fog_density': 0.01", black), plate(""), "");
    /* The thicker of the two fogs counts. */
    assert_floor(draw(overhead, ""), 9, 9, exp(-0.01 * distance_at(9, 9, 32)));
    assert_near(channel_at(draw(overhead, ""), 32, 32, 0), 255 * exp(-0.7 * 3), 0.51);
    assert_color(draw(overhead, "without=fog"), 32, 32, 1, 1, 1);
}

TEST(a_row_sets_the_white_point)
{
    gh_scene *scene =
        pinned("'white': 3", "", ", 'color_space': 'linear', 'tone_map': {'curve': 'reinhard', 'white': 1}");
    double x = decoded(0.8);
    assert_near(channel_at(draw(scene, ""), 9, 9, 0), 255 * encoded(x * (1 + x / 9) / (1 + x)), 0.51);
    assert_floor(draw(scene, "stage=s02"), 9, 9, 1);
}

TEST(the_sky_runs_from_its_horizon_band_to_its_top)
{
    gh_scene *scene =
        load_scene("{'size': [64, 64], 'cameras': {'c': {'position': [0, 0, 0], 'look_at': [0, 1, 0], 'fov':"
                   " 150}}, 'slots': {'default': {'sky_top': [0, 0, 1], 'sky_horizon': [1, 0.5, 0]}}}");
    gh_image *image = draw(scene, "stage=any");
    assert_color(image, 32, 0, 0, 0, 1);
    assert_color(image, 32, 40, 1, 0.5, 0);
}

TEST(a_strobe_lights_what_is_lit_and_nothing_else)
{
    gh_scene *scene =
        pinned("'lightning': 'strobe', 'sun_energy': 0, 'ambient_energy': 0", plate(", 'actor': true"), "");
    const char *striking = text_of("seconds=%.9g", state_of(scene, "").lightning.next.seconds + 0.03);
    double flash = state_of(scene, striking).lightning.flash;
    assert_true(flash > 0.1);
    gh_image *image = draw(scene, striking);
    assert_near(channel_at(image, 32, 32, 0), 255 * fmin(0.78 * 2 * flash * sin(40 * GH_PI / 180), 1), 0.51);
    assert_floor(image, 9, 9, 1);
    assert_color(draw(scene, ""), 32, 32, 0, 0, 0);
}

static gh_scene *facing(const char *objects)
{
    return load_scene(text_of("{" FRONT_VIEW ", " DARK_SKY ", 'objects': [%s]}", objects));
}

TEST(a_texture_scrolls_and_mirrors_along_each_axis)
{
    gh_image *texture = plain_image(2, 2, 0x000000ff);
    fill_box(texture, 0, 0, 1, 1, 0xffffffff);
    save(texture, "corner.png");
    gh_scene *scene = facing(text_of("{'mesh': %s, 'material': {'unlit': true, 'texture': 'corner.png', 'filter': "
                                     "'nearest', 'wrap': ['repeat', 'mirror'], 'scroll': [0.25, 0.5]}}",
                                     full_card(32)));
    /* The white texel has gone half way across, and down into the mirrored copy. */
    gh_image *image = draw(scene, "seconds=1000002");
    for (int quarter = 0; quarter < 4; quarter++)
        assert_int_equal(channel_at(image, 16 + 32 * (quarter % 2), 16 + 32 * (quarter / 2), 0),
                         quarter == 3 ? 255 : 0);
}

TEST(a_materials_order_beats_distance)
{
    const char *pane = "{'mesh': %s, 'position': [0, %d, 0], 'material': {'unlit': true, 'blend': 'alpha', 'opacity': "
                       "0.5, 'color': '%s', 'order': %d}}";
    const char *near = text_of(pane, full_card(8), 1, "#f00", 0);
    assert_color(draw(facing(text_of("%s, %s", near, text_of(pane, full_card(8), 2, "#00f", 0))), ""), 32, 32, 0.5, 0,
                 0.25);
    assert_color(draw(facing(text_of("%s, %s", near, text_of(pane, full_card(8), 2, "#00f", 1))), ""), 32, 32, 0.25, 0,
                 0.5);
}

TEST(an_offset_lifts_an_overlay_by_metres_at_any_scale)
{
    const char *pair = "{'mesh': %s, 'material': {'unlit': true}}, {'mesh': %s, 'scale': 4, 'material': {'unlit': true,"
                       " 'color': '#f80', 'offset': %g}}";
    const char *wall = full_card(32), *sign = card(24, 24, 40, 40, 8);
    assert_color(draw(facing(text_of(pair, wall, sign, 0.0)), ""), 32, 32, 1, 1, 1);
    assert_near(channel_at(draw(facing(text_of(pair, wall, sign, 0.01)), ""), 32, 32, 2), 0, 0);
    /* Half way to the eye, it is twice as wide. */
    gh_image *image = draw(facing(text_of(pair, wall, sign, 16.0)), "");
    assert_int_equal(channel_at(image, 15, 32, 2), 255);
    assert_int_equal(channel_at(image, 16, 32, 2), 0);
}
