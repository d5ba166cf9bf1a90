/* Suns and moons of authored skies: the light that comes from them, and their phases. */
#include "tests/support/stage.h"

static gh_scene *sky_with(const char *mesh, const char *keys)
{
    return load_scene(text_of("{" FRONT_VIEW ", 'sky': {'keyframes': [{'sun': {'heading': 200, 'pitch': 70, "
                              "'brightness': 0.8}}], 'objects': [{'mesh': %s, %s}]}}",
                              mesh, keys));
}

static vec3s towards_light(gh_lighting lighting)
{
    return gh_direction(lighting.sun_heading, lighting.sun_pitch);
}

TEST(the_light_comes_from_a_shining_disc_while_it_is_up)
{
    gh_scene *scene = sky_with(card(30, 30, 34, 34, 9), "'shines': true, 'heading': 90, 'begin': 0.25, 'end': 0.75, "
                                                        "'begin_angle': 0, 'end_angle': 180");
    for (int hour = 8; hour <= 16; hour += 2) {
        gh_lighting lighting = state_of(scene, text_of("time=%d:00", hour)).lighting;
        double angle = 15.0 * (hour - 6);
        assert_near(glms_vec3_distance(towards_light(lighting), gh_vec3(gh_cos(angle), 0, gh_sin(angle))), 0, 1e-4);
        assert_near(lighting.sun_brightness, 0.8, 1e-9);
    }
    assert_near(state_of(scene, "time=23:00").lighting.sun_brightness, 0, 0);
    assert_near(state_of(sky_with(card(30, 30, 34, 34, 9), "'shines': false"), "").lighting.sun_heading, 200, 0);
}

/* The share of a disc 24 pixels in radius that is bright, within some columns. */
static double lit_share(const gh_image *image, int left, int right)
{
    int count = 0;
    for (int y = 0; y < 64; y++)
        for (int x = left; x < right; x++)
            count += channel_at(image, x, y, 0) > 128;
    return count / (GH_PI * 24 * 24);
}

TEST(a_moon_wanes_to_its_left_and_waxes_from_its_right_and_its_light_follows)
{
    gh_scene *scene = sky_with(card(8, 8, 56, 56, 9), "'shines': true, 'phases': {'days': 8}");
    double full = state_of(scene, "time=0 day=0").lighting.sun_brightness;
    assert_true(full > 0);
    for (int day = 0; day <= 8; day++) {
        const char *settings = text_of("time=0 day=%d", day);
        gh_image *image = draw(scene, settings);
        double share = (1 + cos(2 * GH_PI * day / 8)) / 2;
        assert_near(lit_share(image, 0, 64), share, 0.06);
        assert_near(state_of(scene, settings).lighting.sun_brightness / full, 0.15 + 0.85 * share, 1e-6);
        if (day % 4)
            assert_int_equal(lit_share(image, 0, 32) > lit_share(image, 32, 64), day < 4);
    }
}

static gh_image *built_in_sky_towards(vec3s way, const char *settings)
{
    return draw(load_scene(text_of("{'include': 'builtin:sky.json', 'size': [33, 33], 'samples': 1, 'cameras': {'c': "
                                   "{'position': [0, 0, 0], 'look_at': [%f, %f, %f], 'fov': 40}}}",
                                   way.x, way.y, way.z)),
                settings);
}

TEST(the_built_in_sky_shows_its_sun_or_moon_where_the_light_comes_from)
{
    gh_scene *scene = load_scene("{'include': 'builtin:sky.json', " FRONT_VIEW "}");
    for (int hour = 1; hour < 24; hour += 11) {
        const char *settings = text_of("time=%d:00 day=4 weather=clear", hour);
        gh_image *image = built_in_sky_towards(towards_light(state_of(scene, settings).lighting), settings);
        assert_true(channel_at(image, 16, 16, 0) > 170);
        assert_true(channel_at(image, 16, 16, 0) > channel_at(image, 1, 1, 0) + 30);
    }
}

TEST(the_built_in_sky_is_blue_all_round_at_ten_at_night)
{
    for (int heading = 0; heading < 360; heading += 90) {
        gh_image *image = built_in_sky_towards(gh_direction(heading, 4), "time=22:00");
        assert_true(channel_at(image, 16, 16, 2) > channel_at(image, 16, 16, 0));
    }
}

TEST(a_disc_must_lie_to_one_side)
{
    assert_contains(scene_error("{" FRONT_VIEW
                                ", 'sky': {'objects': [{'shines': true, 'mesh': {'positions': [[1, 1, 0],"
                                " [-2, 1, 0], [1, -2, 0]], 'triangles': [[0, 1, 2]]}}]}}"),
                    "must lie to one side");
}
