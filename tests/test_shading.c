/* Light, fog, blending and tone curves, against their formulae. */
#include "tests/support/stage.h"

static gh_scene *stage(const char *keyframe, const char *objects, const char *more)
{
    return load_scene(
        text_of("{" FRONT_VIEW ", 'sky': {'keyframes': [{%s}]}, 'objects': [%s] %s}", keyframe, objects, more));
}

static const char *wall(double depth, const char *material)
{
    return text_of("{'mesh': %s, 'material': {%s}}", full_card(depth), material);
}

#define SUN_AND_AMBIENT                                                                 \
    "'sun': {'heading': 150, 'pitch': 40, 'color': [1, 0.5, 0.25], 'brightness': 0.8}," \
    "'ambient': {'color': [0.2, 0.4, 0.6], 'brightness': 0.5}"

static double radians(double degrees)
{
    return degrees * GH_PI / 180;
}

TEST(the_sun_and_the_ambient_light_a_face)
{
    double sun = 0.8 * -cos(radians(150)) * cos(radians(40));
    gh_image *image = draw(stage(SUN_AND_AMBIENT, wall(10, "'color': [0.9, 0.8, 0.7]"), ""), "");
    assert_color(image, 3, 50, 0.9 * (0.1 + sun), 0.8 * (0.2 + 0.5 * sun), 0.7 * (0.3 + 0.25 * sun));
    /* A back face is lit as its own side sees the sun. */
    const char *back = replaced(wall(10, "'color': [0.9, 0.8, 0.7], 'double_sided': true"), "[[0, 1, 2], [0, 2, 3]]",
                                "[[0, 2, 1], [0, 3, 2]]");
    assert_true(same_image(draw(stage(SUN_AND_AMBIENT, back, ""), ""), image));
}

TEST(a_heading_turns_a_box_clockwise)
{
    /* At 30 its south face looks to 210, and shows on the left. */
    gh_image *image = draw(stage("'sun': {'heading': 200, 'pitch': 0}",
                                 "{'mesh': {'box': [2, 2, 2]}, 'scale': 2, 'position': [0, 8, -2], 'heading': 30}", ""),
                           "");
    assert_near(channel_at(image, 27, 32, 0), 255 * cos(radians(10)), 0.51);
    assert_near(channel_at(image, 39, 32, 0), 255 * cos(radians(80)), 0.51);
}

TEST(normals_and_colours_are_interpolated)
{
    const char *mesh = replaced(full_card(32), "'uvs'",
                                "'normals': [[-1, -1, 0], [1, -1, 0], [1, -1, 0], [-1, -1, 0]], 'colors': [[1, 0, 1], "
                                "[1, 0, 1], [1, 1, 0], [1, 1, 0]], 'uvs'");
    gh_image *image = draw(stage("'sun': {'heading': 180}", text_of("{'mesh': %s}", mesh), ""), "");
    for (int i = 0; i < 64; i += 7) {
        double light = 1 / hypot(1, (i - 31.5) / 32), down = (63.5 - i) / 64;
        assert_color(image, i, 63 - i, light, light * (1 - down), light * down);
    }
}

TEST(normals_stay_true_under_an_uneven_scale)
{
    const char *slope =
        "{'scale': [1, 1, 3], 'mesh': {'positions': [[-9, 4, -1], [9, 4, -1], [0, 8, 3]], 'triangles': [[0, 1, 2]]}}";
    assert_near(channel_at(draw(stage("'sun': {'pitch': 90}", slope, ""), ""), 32, 32, 0), 255 / sqrt(10), 0.51);
}

TEST(point_lights_fall_off_and_end_at_their_range)
{
    static const double falloffs[] = {0, 1, 1.5, 2};
    for (size_t i = 0; i < GH_COUNT(falloffs); i++) {
        const char *lights = text_of(
            ", 'lights': [{'position': [4, 27, -3], 'color': [1, 0.5, 0], 'energy': 6, 'range': 20, 'falloff': %g}]",
            falloffs[i]);
        gh_image *image = draw(stage("", wall(32, "'color': [0.8, 0.8, 0.8]"), lights), "");
        for (int y = 0; y < 64; y++) {
            for (int x = 0; x < 64; x++) {
                double r = sqrt(pow(x - 31.5 - 4, 2) + 25 + pow(31.5 - y + 3, 2));
                double light = 0.8 * 6 * (5 / r) * pow(fmax(0, 1 - pow(r / 20, 4)), 2) / pow(r, falloffs[i]);
                assert_color(image, x, y, fmin(light, 1), fmin(light / 2, 1), 0);
            }
        }
    }
}

TEST(fog_goes_by_distance_and_not_by_depth)
{
    static const char *const fogs[] = {"'mode': 'linear', 'start': 22, 'end': 32", "'mode': 'exp', 'density': 0.04",
                                       "'mode': 'exp2', 'density': 0.04", "'mode': 'none', 'density': 9"};
    for (size_t i = 0; i < GH_COUNT(fogs); i++) {
        gh_image *image = draw(stage(text_of("'fog': {%s, 'color': [0, 0.5, 1]}", fogs[i]),
                                     wall(20, "'unlit': true, 'color': '#f00'"), ""),
                               "");
        for (int k = 0; k < 64; k++) {
            double d = distance_at(k, k, 20),
                   f = (const double[]){gh_ramp(22, 32, d), 1 - exp(-0.04 * d), 1 - exp(-pow(0.04 * d, 2)), 0}[i];
            assert_color(image, k, k, 1 - f, f / 2, f);
        }
    }
}

TEST(fog_tints_alpha_and_dims_add)
{
    const char *fog = "'fog': {'mode': 'exp', 'density': 0.05, 'color': [0.2, 0.4, 0.6]}";
    double f = 1 - exp(-0.05 * distance_at(5, 5, 10));
    assert_color(draw(stage(fog, wall(10, "'unlit': true, 'color': '#f00', 'opacity': 0.5, 'blend': 'alpha'"), ""), ""),
                 5, 5, gh_mix(0.2, gh_mix(1, 0.2, f), 0.5), gh_mix(0.4, 0.4 * f, 0.5), gh_mix(0.6, 0.6 * f, 0.5));
    assert_color(draw(stage(fog, wall(10, "'unlit': true, 'color': '#f00', 'opacity': 0.5, 'blend': 'add'"), ""), ""),
                 5, 5, 0.2 + 0.5 * (1 - f), 0.4, 0.6);
}

static const char *veil(const char *color, double distance, const char *more)
{
    return text_of("{'mesh': %s, 'position': [0, %g, 0], 'material': {'color': '%s', 'unlit': true, 'blend': 'alpha', "
                   "'opacity': 0.5} %s}",
                   full_card(20), distance, color, more);
}

TEST(blended_objects_go_by_order_then_distance_then_file)
{
    assert_color(draw(stage("", text_of("%s, %s", veil("#f00", 1, ""), veil("#0f0", 2, "")), ""), ""), 32, 32, 0.5,
                 0.25, 0);
    assert_color(draw(stage("", text_of("%s, %s", veil("#f00", 1, ", 'order': -1"), veil("#0f0", 2, "")), ""), ""), 32,
                 32, 0.25, 0.5, 0);
    assert_color(draw(stage("", text_of("%s, %s", veil("#f00", 1, ""), veil("#0f0", 1, "")), ""), ""), 32, 32, 0.25,
                 0.5, 0);
    assert_color(
        draw(stage("", text_of("%s, %s", veil("#f00", 1, ""), wall(5, "'unlit': true, 'color': '#00f'")), ""), ""), 32,
        32, 0, 0, 1);
}

TEST(colours_are_rounded_once_at_the_end)
{
    gh_buffer layers = {.arena = test_arena()};
    for (int i = 0; i < 50; i++)
        gh_buffer_format(&layers, "%s%s", i ? ", " : "", wall(9, "'unlit': true, 'blend': 'add', 'opacity': 0.001"));
    assert_color(draw(stage("", gh_buffer_string(&layers), ""), ""), 1, 1, 0.05, 0.05, 0.05);
}

TEST(only_display_space_clamps_between_layers)
{
    const char *add = wall(9, "'unlit': true, 'blend': 'add'");
    const char *layers =
        text_of("%s, %s, %s", add, add, wall(9, "'unlit': true, 'blend': 'alpha', 'color': '#000', 'opacity': 0.75"));
    assert_color(draw(stage("", layers, ""), ""), 1, 1, 0.25, 0.25, 0.25);
    assert_color(draw(stage("", layers, ", 'color_space': 'linear'"), ""), 1, 1, encoded(0.5), encoded(0.5),
                 encoded(0.5));
}

static double hable(double x)
{
    x *= 2;
    return (x * (0.22 * x + 0.1 * 0.3) + 0.2 * 0.01) / (x * (0.22 * x + 0.3) + 0.2 * 0.3) - 0.01 / 0.3;
}

TEST(tone_curves_match_their_formulae)
{
    static const char *const curves[] = {"none", "reinhard", "filmic", "aces"};
    for (int i = 0; i < 24; i++) {
        double brightness = pow(3, i % 6 - 3), x = 1.5 * brightness * decoded(0.6), v = x / 0.6;
        const double expected[] = {x, x * (1 + x / 9) / (1 + x), hable(x) / hable(3),
                                   (v * (v + 0.0245786) - 0.000090537) / (v * (0.983729 * v + 0.432951) + 0.238081)};
        gh_scene *scene =
            stage(text_of("'ambient': {'brightness': %.9g}", brightness), wall(9, "'color': [0.6, 0.6, 0.6]"),
                  text_of(", 'color_space': 'linear', 'tone_map': {'curve': '%s', 'white': 3, 'exposure': 1.5}",
                          curves[i / 6]));
        assert_near(channel_at(draw(scene, ""), 7, 7, 1), 255 * encoded(expected[i / 6]), 0.53);
    }
}

TEST(deep_formats_keep_more_of_the_value)
{
    gh_scene *display = stage("", wall(9, "'unlit': true, 'color': [0.3, 0, 1]"), "");
    assert_int_equal(gh_image_sample(draw_as(display, "", GH_PIXELS_16), 0), 19661);
    assert_near(*(const float *)draw_as(display, "", GH_PIXELS_FLOAT)->pixels, decoded(0.3), 1e-6);
    gh_scene *bright =
        stage("'ambient': {'brightness': 12}", wall(9, ""), ", 'color_space': 'linear', 'tone_map': 'aces'");
    assert_near(*(const float *)draw_as(bright, "", GH_PIXELS_FLOAT)->pixels, 12, 1e-6);
}

TEST(four_samples_are_shaded_once_at_the_centre)
{
    const char *half =
        replaced(card(0, 0, 10.5, 64, 32), "'uvs'", "'colors': [[0, 0, 0], [1, 1, 1], [1, 1, 1], [0, 0, 0]], 'uvs'");
    assert_color(draw(stage("", text_of("{'mesh': %s, 'material': {'unlit': true}}", half), ""), "samples=4"), 10, 9,
                 0.5, 0.5, 0.5);
}

TEST(a_camera_may_look_straight_down)
{
    gh_image *image = draw(
        load_scene("{'size': [64, 64], " DARK_SKY
                   ", 'cameras': {'c': {'position': [0, 0, 33], 'look_at': [0, 0, 0], 'fov': 90}},"
                   " 'objects': [{'mesh': {'box': [4, 4, 1]}, 'position': [20, 10, 0], 'material': {'unlit': true}}]}"),
        "");
    assert_color(image, 52, 22, 1, 1, 1);
    assert_color(image, 12, 22, 0, 0, 0);
}
