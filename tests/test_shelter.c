/* The roof map, its exact mode, and what stays dry. */
#include "tests/support/weathered.h"

/* 2 m square, with its top 4 m up. */
#define PLATE "{'mesh': {'box': [2, 2, 0.01]}, 'position': [-2.5, 0, 3.99]}"

/* Of the ground to the east of the plate, along y = 0 and x = `across`. */
static void measure_dry_patch(const gh_image *image, double *west, double *east)
{
    *west = INFINITY;
    *east = -INFINITY;
    for (int pixel = 0; pixel < 160; pixel++) {
        double x = (pixel - 79.5) / 16;
        if (abs(channel_at(image, pixel, 80, 0) - 128) <= 12) {
            *west = fmin(*west, x - 1.0 / 32);
            *east = fmax(*east, x + 1.0 / 32);
        }
    }
}

TEST(the_dry_patch_is_displaced_by_height_times_wind_over_fall_speed)
{
    gh_scene *scene = weathered_plan("'effects': ['shelter', 'wet']",
                                     GROUND ", {'mesh': {'box': [1.5, 2, 0.01]}, 'position': [-2.5, 0, 3.99]}");
    for (int exact = 0; exact < 2; exact++) {
        double west, east, shift = 4 * 4.5 / 9;
        measure_dry_patch(draw(scene, exact ? "weather=rain effects=wet,exact_shelter" : "weather=rain"), &west, &east);
        assert_near(west, -3.25 + shift, 0.07);
        assert_near(east, -1.75 + shift, 0.07);
    }
    gh_image *unsheltered = draw(scene, "weather=rain effects=wet");
    assert_true(plan_at(unsheltered, -0.5, 0) < 100);
}

TEST(snow_leans_by_its_own_speed_and_no_more_than_60_degrees)
{
    assert_near(gh_lean_of(&(gh_weather){.snow = 1, .wind = {{0, 1, 0}}}).y, -1 / 1.25, 1e-6);
    assert_near(gh_rise_of(gh_lean_of(&(gh_weather){.snow = 1, .wind = {{30, 40, 0}}})).z, 0.5, 1e-6);
    assert_false(gh_lean_has_moved(gh_vec2(0, 0), gh_vec2(tan(2 * M_PI / 180), 0)));
    assert_true(gh_lean_has_moved(gh_vec2(0, 0), gh_vec2(tan(3 * M_PI / 180), 0)));
}

TEST(the_map_agrees_with_rays_away_from_edges)
{
    uint32_t stream = 7;
    const char *objects = GROUND;
    for (int i = 0; i < 60; i++) {
        double v[6];
        for (int k = 0; k < 6; k++)
            v[k] = gh_random_signed(&stream);
        objects = text_of(
            "%s, {'mesh': {'box': [6, 4, 0.5]}, 'position': [%g, %g, %g], 'heading': %g, 'pitch': %g, 'roll': %g}",
            objects, 28 * v[0], 28 * v[1], 5 + 2 * v[2], 180 * v[3], 30 * v[4], 30 * v[5]);
    }
    gh_shelter map = cover_of(weathered_plan("'effects': 'shelter'", objects), "weather=rain")->shelter, rays = map;
    rays.exact = true;
    int counts[2] = {0};
    for (int i = 0; i < 3000; i++) {
        double x = 40 * gh_random_signed(&stream);
        double y = 40 * gh_random_signed(&stream);
        double answer = gh_openness(&rays, gh_vec3(x, y, 0), 0);
        bool near_edge = false;
        for (int k = 0; k < 49; k++)
            near_edge |=
                gh_openness(&rays, gh_vec3(x + 0.2 * (k % 7 - 3), y + 0.2 * ((k - k % 7) / 7.0 - 3), 0), 0) != answer;
        if (!near_edge) {
            assert_near(gh_openness(&map, gh_vec3(x, y, 0), 0), answer, 1e-9);
            counts[answer > 0]++;
        }
    }
    assert_true(counts[0] > 100 && counts[1] > 1000);
}

TEST(the_exact_mode_draws_the_same_picture_but_at_edges)
{
    gh_scene *scene =
        weathered_plan("'effects': ['shelter', 'wet']", GROUND
                       ", " PLATE ", {'mesh': {'box': [3, 3, 1]}, 'position': [2, 2, 0.5], 'pitch': 35, 'roll': -40}");
    gh_image *map = draw(scene, "weather=rain"), *exact = draw(scene, "weather=rain effects=wet,exact_shelter");
    int different = 0;
    for (int at = 0; at < 160 * 160; at++)
        different += abs(channel_at(map, at % 160, at / 160, 0) - channel_at(exact, at % 160, at / 160, 0)) > 1;
    /* The two shadows have about 22 m of edge, which is 350 pixels. */
    assert_in_range(different, 1, 2 * 350);
}

TEST(a_building_has_a_wet_side_and_a_dry_one)
{
    gh_scene *scene = load_scene("{" WHITE_SKY ", " PLAIN_WEATHERS(
        "[0, 0, 0]") ", 'size': [16, 16], 'surfaces': {'effects': ['shelter', 'wet']},"
                     " 'objects': [{'mesh': {'box': [9, 9, 9]}}], 'shots': [{'name': 's', 'weather': 'rain', "
                     "'without': ['precipitation']}], 'cameras': {"
                     " 'windward': {'position': [-8, 0, 4], 'look_at': [0, 0, 4]}, 'lee': {'position': [8, 0, 4], "
                     "'look_at': [0, 0, 4]}}}");
    assert_true(channel_at(draw(scene, "camera=windward"), 8, 8, 0) < 215);
    assert_int_equal(channel_at(draw(scene, "camera=lee"), 8, 8, 0), 255);
}

static const char *const porch =
    "{" WHITE_SKY
    ", " PLAIN_WEATHERS("[0, 0, 0]") ", 'size': [64, 64], 'surfaces': {'effects': 'shelter'},"
                                     " 'objects': [{'mesh': {'box': [10, 10, 0.1]}, 'position': [0, 4, 3] %s}], "
                                     "'shots': [{'name': 's', 'weather': 'rain'}],"
                                     " 'cameras': {'in': {'position': [0, 0, 1.5], 'look_at': [0, 9, 1.5]}, 'out': "
                                     "{'position': [0, -30, 1.5], 'look_at': [0, 9, 1.5]}}}";

static int drops_under_the_roof(const gh_frame *frame)
{
    const gh_mesh *rain = draw_named(frame, "near_rain")->mesh;
    int count = 0;
    for (size_t i = 0; i < rain->positions.count; i += 4) {
        vec3s p = glms_vec3_center(rain->positions.items[i], rain->positions.items[i + 2]);
        count += p.z < 2.5 && fabs(p.x - 0.5 * (3.1 - p.z)) < 4.5 && fabs(p.y - 4.0) < 4.5;
    }
    return count;
}

TEST(nothing_falls_under_a_roof_but_an_actor_is_no_roof)
{
    gh_scene *scene = load_scene(text_of(porch, ""));
    assert_int_equal(drops_under_the_roof(frame_of(scene, "")), 0);
    assert_true(drops_under_the_roof(frame_of(scene, "effects=none")) > 100);
    assert_true(drops_under_the_roof(frame_of(load_scene(text_of(porch, ", 'actor': true")), "")) > 100);
}

TEST(rain_is_muffled_under_cover)
{
    write_json("porch.json", text_of(porch, ""));
    const char *command = "goldenhour state porch.json --shot s --json --camera %s";
    assert_near(number_at(parse_json(assert_exit(0, command, "out").out), "sound.rain"), 1, 1e-9);
    assert_near(number_at(parse_json(assert_exit(0, command, "in").out), "sound.rain"), 0.35, 0.05);
}

TEST(effects_that_have_nothing_to_do_change_no_pixel)
{
    gh_scene *scene = weathered_plan("", GROUND ", " PLATE);
    assert_true(
        same_image(draw(scene, "effects=shelter,reflections,run_off,deep_snow,sway"), draw(scene, "effects=none")));
    assert_null(frame_of(scene, "weather=rain effects=none")->weathering);
    assert_null(atomic_load(&scene->cache->bvh));
    assert_false(same_image(draw(scene, "weather=rain effects=wet,shelter"), draw(scene, "weather=rain effects=none")));
}
