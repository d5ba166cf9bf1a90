/* Shadows against the geometry that throws them. */
#include "tests/support/from_above.h"

#define ACTOR ", 'actor': true"
#define SUNLIT "'lit_surfaces': '*', 'ambient_energy': 0.25, 'sun_energy': 0.7, 'sun_shadows': true, "
/* It throws the plate's shadow from x = -12 to -4, and so on pixel (22, 32). */
#define FROM_THE_EAST "'sun_heading': 90, 'sun_pitch': -45"
#define IN_THE_SUN (0.25 + 0.7 * sqrt(0.5))

static double radians(double degrees)
{
    return degrees * GH_PI / 180;
}

/* Checks each pixel that is clear of the plate and of the shadow's edge. The shadow is a square of this half-width. */
static void assert_square_shadow(const gh_image *image, const double centre[2], double half, double lit, double dark)
{
    int inside = 0;
    for (int y = 0; y < 64; y++) {
        for (int x = 0; x < 64; x++) {
            double beyond = fmax(fabs(x - 31.5 - centre[0]), fabs(31.5 - y - centre[1])) - half;
            if (fmax(fabs(x - 31.5), fabs(y - 31.5)) < 6 || fabs(beyond) < 0.45)
                continue;
            inside += beyond < 0;
            assert_floor(image, x, y, beyond < 0 ? dark : lit);
        }
    }
    assert_true(inside >= 15);
}

TEST(a_shadow_falls_where_the_geometry_says)
{
    static const double aims[][2] = {{90, 45}, {200, 30}, {317, 50}, {33, 25}};
    for (size_t i = 0; i < GH_COUNT(aims); i++) {
        double heading = aims[i][0], pitch = aims[i][1], reach = 8 / tan(radians(pitch));
        const double centre[2] = {-reach * sin(radians(heading)), -reach * cos(radians(heading))};
        const char *sun = text_of(SUNLIT "'sun_heading': %g, 'sun_pitch': %g", heading, -pitch);
        const char *moon = text_of("'hour': 22, 'sun_energy': 0, %s", replaced(sun, "sun_", "moon_"));
        for (int light = 0; light < 2; light++)
            assert_square_shadow(draw(pinned(light ? moon : sun, plate(ACTOR), ""), ""), centre, 4,
                                 0.25 + 0.7 * sin(radians(pitch)), 0.25);
    }
}

TEST(a_shadows_edge_is_filtered)
{
    /* Texels of 0.44 m spread the edge over a few pixels, and it darkens steadily. */
    gh_image *image =
        draw(pinned(SUNLIT FROM_THE_EAST ", 'shadow_size': 256", plate(ACTOR ", 'position': [20, 0, 0]"), ""),
             "size=256x256");
    int between = 0;
    for (int x = 150; x < 175; x++) {
        int here = channel_at(image, x, 128, 0);
        assert_true(channel_at(image, x + 1, 128, 0) <= here);
        between += here < channel_at(image, 150, 128, 0) && here > channel_at(image, 175, 128, 0);
    }
    assert_in_range(between, 4, 9);
}

TEST(only_actors_cast_unless_the_geometry_does)
{
    const char *geometry = SUNLIT FROM_THE_EAST ", 'geometry_casts': true";
    assert_floor(draw(pinned(SUNLIT FROM_THE_EAST, plate(""), ""), ""), 22, 32, IN_THE_SUN);
    assert_floor(draw(pinned(SUNLIT FROM_THE_EAST, plate(", 'prop': true"), ""), ""), 22, 32, IN_THE_SUN);
    assert_floor(draw(pinned(SUNLIT FROM_THE_EAST ", 'lit_props': true", plate(", 'prop': true"), ""), ""), 22, 32,
                 0.25);
    assert_floor(draw(pinned(geometry, plate(", 'casts': false"), ""), ""), 22, 32, IN_THE_SUN);
    assert_floor(draw(pinned(geometry, plate(""), ""), "without=shadows"), 22, 32, IN_THE_SUN);
    /* The floor casts too, and must not shadow itself. */
    assert_square_shadow(draw(pinned(geometry, plate(""), ""), ""), (const double[]){-8, 0}, 4, IN_THE_SUN, 0.25);
}

TEST(a_closed_shell_does_not_cast_while_a_wall_does)
{
    const char *objects =
        ", {'mesh': {'box': [78, 78, 40]}, 'position': [0, 0, -1], 'material': {'double_sided': true}},"
        " {'mesh': {'box': [0.2, 20, 8]}, 'position': [0, 0, 0]}";
    const char *row = SUNLIT FROM_THE_EAST ", 'geometry_casts': true";
    gh_image *image = draw(pinned(row, objects, ""), "");
    assert_floor(image, 27, 32, 0.25);
    assert_floor(image, 20, 32, IN_THE_SUN);
    assert_floor(image, 40, 32, IN_THE_SUN);
    assert_floor(draw(pinned(text_of("%s, 'shells_cast': true", row), objects, ""), ""), 40, 32, 0.25);
    /* The rule is the sun's alone. */
    const char *night = "'hour': 22, 'lit_surfaces': '*', 'ambient_energy': 0.25, 'moon_shadows': true, "
                        "'geometry_casts': true";
    assert_floor(draw(pinned(night, objects, ""), ""), 40, 32, 0.25);
}

TEST(a_shell_still_receives)
{
    /* From inside, the box's own bottom is the floor. */
    const char *shell = ", {'mesh': {'box': [78, 78, 40]}, 'position': [0, 0, 0.01], 'material': {'double_sided': true,"
                        " 'color': [0.8, 0.6, 0.4]}}";
    gh_scene *scene = pinned(SUNLIT FROM_THE_EAST ", 'geometry_casts': true", text_of("%s%s", shell, plate(ACTOR)), "");
    assert_square_shadow(draw(scene, ""), (const double[]){-8, 0}, 4, IN_THE_SUN, 0.25);
}

TEST(light_passes_through_a_casters_holes)
{
    gh_image *leaf = plain_image(2, 1, 0xffffffff);
    fill_box(leaf, 0, 0, 1, 1, 0xffffff00);
    save(leaf, "leaf.png");
    const char *holed = plate(ACTOR ", 'material': {'texture': 'leaf.png', 'filter': 'nearest', 'cutoff': 0.5}");
    gh_image *image = draw(pinned(SUNLIT FROM_THE_EAST, holed, ""), "");
    assert_floor(image, 21, 32, IN_THE_SUN);
    assert_floor(image, 25, 32, 0.25);
}

#define CATCHING "'catcher': true, 'sun_shadows': true, 'ambient_energy': 0.4, " FROM_THE_EAST

TEST(a_catcher_multiplies_by_1_where_lit_and_by_the_ambient_in_shadow)
{
    const char *lamp = ", 'lights': [{'position': [-8, 0, 3], 'energy': 50, 'range': 40}]";
    gh_scene *scene = pinned(CATCHING, plate(ACTOR), lamp);
    assert_square_shadow(draw(scene, ""), (const double[]){-8, 0}, 4, 1, 0.4);
    gh_image *caught = draw_as(scene, "", GH_PIXELS_FLOAT), *bare = draw_as(pinned("", "", ""), "", GH_PIXELS_FLOAT);
    for (int y = 0; y < 64; y++)
        assert_memory_equal(gh_image_at(caught, 0, y), gh_image_at(bare, 0, y), 19 * sizeof(float[4]));
    /* An ambient above 1 does not brighten it either. */
    assert_floor(draw(pinned(replaced(CATCHING, "0.4", "1.3"), plate(ACTOR), ""), ""), 22, 32, 1);
}

TEST(only_the_walkable_floor_catches)
{
    const char *rug = text_of(", {'mesh': %s, 'material': {'color': [0.8, 0.6, 0.4]}}", level_square(20, 0.01));
    assert_floor(draw(pinned(CATCHING, text_of("%s%s", rug, plate(ACTOR)), ""), ""), 22, 32, 1);
}

TEST(a_blob_stands_in_until_a_row_has_shadows)
{
    const char *actor = ", {'mesh': {'box': [10, 10, 0.1]}, 'actor': true}";
    /* It spans 8 m either way, and (1 - r^2)^2 reaches 0 at the centres of the outermost of 33 texels. */
    double blob = 0.7 * pow(1 - (5.5 * 5.5 + 0.25) / pow(8.0 * 32 / 33, 2), 2);
    assert_near(channel_at(draw(pinned("", actor, ""), ""), 37, 32, 0), 255 * 0.8 * (1 - blob), 1);
    for (const char *const *key = GH_NAMES("'sun_shadows': true", "'moon_shadows': true", "'post_lights': 'post'");
         *key; key++)
        assert_floor(draw(pinned(*key, actor, ""), ""), 37, 32, 1);
}

static const char *post(double x, double y, double tall)
{
    return text_of(", {'mesh': {'box': [0.4, 0.4, %g]}, 'position': [%g, %g, 0], 'material': 'post'}", tall, x, y);
}

TEST(each_cluster_of_the_post_material_has_a_lantern)
{
    const char *posts = text_of("%s%s%s", post(-9.9, 3, 5), post(-9.1, 3, 4), post(6, -2, 3));
    const gh_frame *frame = frame_of(pinned("'post_lights': 'post'", posts, ""), "");
    static const double places[][3] = {{6, -2, 1.8}, {-9.5, 3, 3.8}}, color[] = {5, 3.5, 1.5};
    assert_int_equal(frame->lights.count, 2);
    GH_EACH (light, frame->lights) {
        for (int k = 0; k < 3; k++) {
            assert_near(light->position.raw[k], places[light - frame->lights.items][k], 1e-5);
            assert_near(light->color.raw[k], color[k], 1e-5);
        }
        assert_true(light->range == 11 && light->falloff == 1);
    }
}

TEST(a_lantern_casts_all_round_and_a_placed_light_does_not)
{
    /* From 4 m up, a ring of plates at 2 m and from 2 to 4 m out shadows the floor from 4 to 8 m out. */
    const char *objects = post(0, 0, 5.2);
    for (int heading = 0; heading < 360; heading += 90)
        objects =
            text_of("%s, {'mesh': {'positions': [[-4, 2, 2], [4, 2, 2], [4, 4, 2], [-4, 4, 2]], 'triangles': [[0, 1,"
                    " 2], [0, 2, 3]]}, 'heading': %d, 'actor': true}",
                    objects, heading);
    const char *dark = "'lit_surfaces': 'floor', 'sun_energy': 0, 'ambient_energy': 0.1";
    gh_image *lantern =
        draw(pinned(text_of("%s, 'post_lights': 'post', 'geometry_casts': true", dark), objects, ""), "");
    gh_image *placed = draw(pinned(text_of("%s, 'sun_shadows': true", dark), objects,
                                   ", 'lights': [{'position': [0, 0, 4], 'energy': 5, 'range': 11, 'falloff': 1}]"),
                            "");
    for (int y = 22; y < 42; y++) {
        for (int x = 22; x < 42; x++) {
            double out = fmax(fabs(x - 31.5), fabs(y - 31.5)), r = sqrt(pow(x - 31.5, 2) + pow(y - 31.5, 2) + 16);
            double lit = fmin(0.8 * (0.1 + 5 * (4 / r) * pow(fmax(1 - pow(r / 11, 4), 0), 2) / r), 1);
            if (out < 5 && out > 2)
                continue;
            assert_near(channel_at(placed, x, y, 0), 255 * lit, 0.6);
            if (fabs(out - 7.5) > 0.1)
                assert_near(channel_at(lantern, x, y, 0), 255 * (out > 4 && out < 8 ? 0.08 : lit), 0.6);
        }
    }
}

TEST(a_running_clock_has_sun_shadows_by_day_and_moon_shadows_by_night)
{
    for (int moon = 0; moon < 2; moon++) {
        gh_scene *scene = load_scene(
            text_of("{" TOP_VIEW
                    ", 'rig': {'%s_shadows': true, 'geometry_casts': true}, 'sky': {'keyframes': [{'sun': {'heading':"
                    " 90, 'pitch': 45, 'brightness': 0.7}, 'ambient': {'brightness': 0.25}}]}, 'objects': [{'mesh': %s,"
                    " 'material': {'color': [0.8, 0.6, 0.4]}} %s]}",
                    moon ? "moon" : "sun", level_square(40, 0), plate("")));
        assert_floor(draw(scene, "time=12:00"), 22, 32, moon ? IN_THE_SUN : 0.25);
        assert_floor(draw(scene, "time=23:00"), 22, 32, moon ? 0.25 : IN_THE_SUN);
    }
}

TEST(a_frame_without_casters_has_no_maps)
{
    assert_null(frame_of(pinned(SUNLIT FROM_THE_EAST, plate(""), ""), "")->shadows);
    assert_null(frame_of(pinned("'sun_shadows': true, 'sun_energy': 0", plate(ACTOR), ""), "")->shadows);
}

TEST(the_oracle_allows_our_shadows_and_misses_none_that_is_left_out)
{
    const char *scene = source_path("tests/scenes/every-shadow.json");
    for (const char *const *shot = GH_NAMES("lit", "baked"); *shot; shot++) {
        assert_exit(0, "goldenhour render '%s' --shot %s -o with.png", scene, *shot);
        assert_exit(0, "goldenhour render '%s' --shot %s --without shadows -o without.png", scene, *shot);
        assert_exit(0, "goldenhour judge '%s' --shot %s with.png", scene, *shot);
        assert_exit(1, "goldenhour judge '%s' --shot %s without.png", scene, *shot);
    }
}

/* How far left of the picture's middle the shadow's edge is on a row, in metres on the ground. */
static double edge_on_row(const gh_image *image, int row)
{
    double lit = channel_at(image, 0, row, 0), dark = channel_at(image, 199, row, 0), lit_pixels = 0;
    for (int x = 0; x < 200; x++)
        lit_pixels += (channel_at(image, x, row, 0) - dark) / (lit - dark);
    return (100 - lit_pixels) * 2 / (row + 0.5 - 100);
}

TEST(a_straight_shadow_has_no_jog_where_cascades_meet_and_fades_at_the_last)
{
    /* From 2 m up, row y sees the ground 200 / (y - 99.5) m away. The cascades end at 1, 4 and 16 m. */
    const char *scene =
        "{'size': [200, 200], 'cameras': {'c': {'position': [0, 0, 2], 'look_at': [0, 1, 2], 'fov': 90}},"
        " 'sky': {'keyframes': [{'sun': {'heading': 90, 'pitch': 45}}]},"
        " 'rig': {'sun_shadows': true, 'shadow_size': 256, 'shadow_distance': 16%s},"
        " 'objects': [{'mesh': {'box': [900, 900, 1]}, 'position': [0, 0, -1]},"
        " {'mesh': {'box': [40, 900, 0.1]}, 'position': [40, 0, 20], 'actor': true}]}";
    double widest_step[2] = {0};
    for (int blends = 0; blends < 2; blends++) {
        gh_image *image = draw(load_scene(text_of(scene, blends ? "" : ", 'shadow_blend': 0")), "time=12:00");
        for (int row = 125; row < 190; row++)
            widest_step[blends] =
                fmax(widest_step[blends], fabs(edge_on_row(image, row) - edge_on_row(image, row + 1)));
        if (!blends)
            continue;
        double depth = 200 / 10.5, shade = 1 - (depth - 16) / (0.3 * 16);
        assert_near(channel_at(image, 150, 110, 0), 255 * sqrt(0.5) * (1 - shade), 1);
    }
    assert_true(widest_step[0] > 0.2);
    assert_true(widest_step[1] < 0.04);
}
