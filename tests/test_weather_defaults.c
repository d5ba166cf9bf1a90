/* What a weather does when a shot gives no options. */
#include "tests/support/weathered.h"

#define ROOF "{'mesh': {'box': [6, 20, 0.1]}, 'position': [-3, 0, 45]}"

TEST(rain_wets_and_snow_lies_in_the_open_unless_effects_are_none)
{
    gh_scene *scene = weathered_plan("", GROUND);
    assert_true(plan_at(draw(scene, "weather=rain"), 0, 0) < 120);
    assert_int_equal(plan_at(draw(scene, "weather=snow"), 0, 0), 240);
    assert_int_equal(plan_at(draw(scene, "weather=rain effects=none"), 0, 0), 128);
    assert_int_equal(plan_at(draw(scene, "weather=snow effects=none"), 0, 0), 128);
    gh_image *roofed = draw(weathered_plan("", GROUND ", " ROOF), "weather=snow");
    assert_int_equal(plan_at(roofed, -3, 0), 128);
    assert_int_equal(plan_at(roofed, 3, 0), 240);
}

TEST(a_dry_day_needs_no_weathering)
{
    assert_null(frame_of(weathered_plan("", GROUND), "weather=clear")->weathering);
}

static gh_scene *looking_north(const char *keys)
{
    return load_scene(text_of(
        "{'size': [96, 96], 'cameras': {'c': {'position': [0, 0, 2], 'look_at': [0, 9, 2], 'fov': 90}}, %s}", keys));
}

TEST(water_mirrors_on_a_dry_day)
{
    gh_scene *scene = looking_north(
        WHITE_SKY ", 'objects': [{'mesh': {'box': [600, 600, 1]}, 'position': [0, 0, -1], 'material': {'color': "
                  "'#000', 'finish': 'water'}}, {'mesh': {'box': [8, 1, 9]}, 'position': [0, 20, 0], 'material': "
                  "{'color': '#f00'}}]");
    gh_image *image = draw(scene, "");
    assert_true(channel_at(image, 48, 57, 0) > channel_at(image, 10, 57, 0) + 30);
    assert_int_equal(channel_at(draw(scene, "effects=none"), 48, 57, 0), 0);
}

TEST(water_mirrors_the_snow_on_a_slope)
{
    gh_scene *scene = looking_north(WHITE_SKY ", " PLAIN_WEATHERS(
        "[0, 0, 0]") ", 'objects': [{'mesh': {'box': [600, 600, 1]}, 'position': [0, 0, -1], 'material': {'color': "
                     "'#000', 'finish': 'water'}}, {'mesh': {'positions': [[-9, 20, 0], [9, 20, 0], [0, 40, 20]], "
                     "'triangles': [[0, 1, 2]]}, 'material': {'color': '#f00'}}]");
    gh_image *image = draw(scene, "weather=snow without=precipitation");
    assert_true(channel_at(image, 48, 42, 1) > 200 && channel_at(image, 48, 58, 1) > 30);
    assert_near(channel_at(image, 48, 58, 0), channel_at(image, 48, 58, 1), 3);
}

static long light_of_fall(const gh_scene *scene, const char *weather)
{
    gh_image *image = draw(scene, text_of("weather=%s without=sky,fog", weather));
    long sum = 0;
    for (int at = 0; at < 96 * 96; at++)
        sum += channel_at(image, at % 96, at / 96, 2);
    return sum;
}

TEST(a_downpour_is_heavier_than_rain_and_rain_than_drizzle)
{
    gh_scene *scene = looking_north("'sky': {'keyframes': [{}]}");
    assert_true(light_of_fall(scene, "drizzle") < light_of_fall(scene, "rain"));
    assert_true(2 * light_of_fall(scene, "rain") < light_of_fall(scene, "downpour"));
}

/* The greatest ratio of length to width among the near flakes. */
static double longest_flake(const char *wind)
{
    gh_scene *scene = looking_north(text_of("'weathers': {'snow': {'wind': %s}}", wind));
    const gh_mesh *mesh = draw_named(frame_of(scene, "weather=snow size=1000x1000"), "near_snow")->mesh;
    double most = 0;
    for (size_t i = 0; i < mesh->positions.count; i += 4) {
        const vec3s *quad = mesh->positions.items + i;
        double ratio = glms_vec3_distance(quad[0], quad[1]) / glms_vec3_distance(quad[1], quad[2]);
        most = fmax(fmax(ratio, 1 / ratio), most);
    }
    return most;
}

TEST(flakes_are_round_in_a_calm_and_streak_in_a_blizzard)
{
    assert_near(longest_flake("[1, 0, 0]"), 1, 0.01);
    assert_true(longest_flake("[12, 0, 0]") > 4);
}

TEST(a_driver_keeps_the_windscreen_clear)
{
    static const char car[] = "{'mesh': {'positions': [[-1, -1, 0.5], [1, -1, 0.5], [1, 1, 1.9], [-1, 1, 1.9], "
                              "[1, 3, 1.9], [-1, 3, 1.9]], 'triangles': [[0, 1, 2], [0, 2, 3], [3, 2, 4], [3, 4, 5]]},"
                              " 'material': {'color': [0.2, 0.2, 0.2]}, 'vehicle': {%s}}";
    gh_image *driven = draw(weathered_plan("", text_of(car, "")), "weather=snow time=12:00");
    gh_image *parked = draw(weathered_plan("", text_of(car, "'state': 'parked'")), "weather=snow time=12:00");
    assert_int_equal(plan_at(driven, 0, 0), 51);
    assert_true(plan_at(driven, 0, 2) > 200 && plan_at(parked, 0, 0) > 200);
}

/* Snow falls for the first 100 minutes. */
static gh_ground ground_after_snow(double temperature, int minutes)
{
    gh_scene *scene = looking_north(text_of("'climates': {'temperate': {'temperature': %g}}", temperature));
    return state_of(scene, text_of("script=snow~at~0~over~0,clear~at~100~over~0 minutes=%d", minutes)).ground;
}

TEST(snow_lasts_through_a_frost_and_a_thaw_wets_the_ground)
{
    assert_near(ground_after_snow(-5, 160).snow_cover, 1, 0);
    assert_near(ground_after_snow(-5, 3000).snow_cover, 1, 0);
    assert_near(ground_after_snow(-5, 160).wetness, 0, 0);
    assert_near(ground_after_snow(12, 160).snow_cover, 0.5, 1e-9);
    assert_near(ground_after_snow(12, 160).wetness, 1, 0);
    assert_near(ground_after_snow(12, 300).wetness, 0, 0);
}

TEST(a_hill_that_is_lost_in_fog_does_not_stand_out_against_the_clouds)
{
    static const char sky[] = "'sky': {'keyframes': [{'ambient': {}, 'fog': {'mode': 'linear', 'end': 900, 'color': "
                              "'#ccc'}}]}, 'objects': [%s]";
    const char *settings = "weather=storm time=12:00 without=precipitation";
    gh_image *empty = draw(looking_north(text_of(sky, "")), settings);
    gh_image *hilly =
        draw(looking_north(text_of(sky, "{'mesh': {'box': [60, 1, 202]}, 'position': [0, 400, 0]}")), settings);
    /* The hill's top is at row 24. */
    int hill = channel_at(hilly, 48, 25, 0);
    assert_true(abs(channel_at(empty, 48, 23, 0) - hill) > 10);
    assert_near(channel_at(hilly, 48, 23, 0), hill, 4);
}

TEST(the_night_has_a_floor_under_the_minute_clock_alone)
{
    gh_scene *scene = looking_north("'sky': {'keyframes': [{'begin': 0.5, 'ambient': {'brightness': 1}}, "
                                    "{'begin': 0, 'ambient': {'brightness': 0.1}}]}");
    assert_near(state_of(scene, "minutes=0").lighting.ambient_brightness, 0.55, 1e-6);
    assert_near(state_of(scene, "minutes=0 option=night_floor=false").lighting.ambient_brightness, 0.1, 1e-6);
    assert_near(state_of(scene, "time=0").lighting.ambient_brightness, 0.1, 1e-6);
}
