/* Wetting and drying, puddles, reflections and run-off. */
#include "tests/support/weathered.h"

#include "ref/effects/accumulation/run_off.h"

/* 4 m by 6 m in plan, falling from 4 m at its north edge to 3 m at its south. */
#define ROOF \
    "{'mesh': {'positions': [[-2, -3, 3], [2, -3, 3], [2, 3, 4], [-2, 3, 4]], 'triangles': [[0, 1, 2], [0, 2, 3]]}}"

static gh_drainage drained(const gh_scene *scene)
{
    gh_drainage drainage = {.grid = gh_grid_around(0, 0, 256, 0.125, 4)};
    drainage.tops = GH_NEW(test_arena(), float, gh_grid_count(&drainage.grid));
    assert_true(gh_trace_tops(gh_scene_bvh(scene), &drainage.grid, drainage.tops, NULL));
    gh_drain(&drainage, &cover_of(scene, "weather=rain")->shelter, test_arena(), NULL);
    assert_true(drainage.caught == drainage.pooled + drainage.escaped);
    return drainage;
}

TEST(the_water_that_leaves_a_roof_is_the_water_that_landed)
{
    gh_drainage drainage = drained(weathered_plan("'effects': ['shelter', 'run_off']", GROUND ", " ROOF));
    double all = 0, at_eave = 0;
    GH_EACH (spout, drainage.spouts) {
        all += gh_spout_area(&drainage, spout);
        at_eave += spout->lip.y < -2.8 ? gh_spout_area(&drainage, spout) : 0;
        assert_near(spout->floor, 0, 1e-6);
    }
    assert_near(all, 4 * 6, 1e-9);
    /* Only the cells on the other three edges spill over those. */
    assert_near(at_eave, (4 - 0.25) * (6 - 0.125), 0.2);
}

TEST(a_flat_roof_drains_to_its_nearest_edges)
{
    gh_drainage drainage =
        drained(weathered_plan("'effects': ['shelter', 'run_off']", GROUND ", {'mesh': {'box': [12, 4, 3]}}"));
    double all = 0, ends = 0;
    GH_EACH (spout, drainage.spouts) {
        all += gh_spout_area(&drainage, spout);
        ends += fabsf(spout->lip.x) > 5.8 && fabsf(spout->lip.y) < 1.8 ? gh_spout_area(&drainage, spout) : 0;
    }
    assert_near(all, 48, 1e-9);
    assert_near(ends, 2 * (4 * 2 / 2.0), 0.6); /* a right triangle at each end */
}

TEST(a_hollow_fills_to_a_level)
{
    gh_grid grid = gh_grid_around(0, 0, 32, 0.125, 1);
    float tops[32 * 32], depths[32 * 32];
    for (int j = 0; j < 32; j++)
        for (int i = 0; i < 32; i++)
            tops[j * 32 + i] = (float)fmin(0.01 * (abs(i - 16) + abs(j - 16)) - 0.1, 0);
    gh_fill_hollows(&grid, tops, 0.05f, depths);
    for (int at = 0; at < 32 * 32; at++)
        assert_near(depths[at], fmax(-0.05 - tops[at], 0), 1e-6);
}

static size_t falling_water(const gh_scene *scene, double seconds)
{
    const gh_draw *drips = draw_named(frame_of(scene, text_of("seconds=%g without=sky", seconds)), "run-off");
    return drips ? drips->mesh->faces.count : 0;
}

TEST(a_roof_goes_on_dripping_less_and_less_and_the_ground_dries)
{
    gh_scene *scene =
        weathered_plan("'effects': ['shelter', 'run_off'], 'history': 'rain, none at 30'", GROUND ", " ROOF);
    assert_int_equal(falling_water(scene, 0.5), 0);
    assert_true(falling_water(scene, 29) > falling_water(scene, 50));
    assert_true(falling_water(scene, 50) > falling_water(scene, 70));
    assert_true(falling_water(scene, 70) > 0);
    assert_int_equal(falling_water(scene, 200), 0);
    assert_true(plan_at(draw(scene, "seconds=29"), 4, 4) < 100);
    assert_int_equal(plan_at(draw(scene, "seconds=200"), 4, 4), 128);
    /* The world model wets in 10 and dries in 40. */
    assert_near(cover_of(scene, "seconds=5")->levels.wetness, 0.5, 0.01);
    assert_near(cover_of(scene, "seconds=40")->levels.wetness, 0.75, 0.01);
}

TEST(the_ground_under_an_eave_is_wet_first)
{
    gh_image *image =
        draw(weathered_plan("'effects': ['shelter', 'run_off'], 'history': 'rain'", GROUND ", " ROOF), "seconds=4.5");
    int under = 0, away = 0;
    for (int i = -20; i <= 20; i++) {
        under += plan_at(image, i / 16.0, -3.32);
        away += plan_at(image, i / 16.0, -4.6);
    }
    assert_true(under < 0.92 * away);
}

TEST(rivulets_streak_a_wall_from_top_to_bottom)
{
    gh_scene *scene = load_scene("{" WHITE_SKY ", " PLAIN_WEATHERS(
        "[0, 0, 0]") ", 'size': [96, 96], 'objects': [{'mesh': {'box': [9, 9, 9]}}],"
                     " 'shots': [{'name': 's', 'weather': 'rain', 'without': ['precipitation']}], 'cameras': {'c': "
                     "{'position': [-5.5, 0, 4], 'look_at': [0, 0, 4]}}}");
    gh_image *running = draw(scene, "effects=run_off"), *still = draw(scene, "effects=wet");
    int across = 0, down = 0;
    for (int at = 0; at < 95 * 95; at++) {
        int x = at % 95, y = at / 95, own = channel_at(running, x, y, 0) - channel_at(still, x, y, 0);
        across += abs(channel_at(running, x + 1, y, 0) - channel_at(still, x + 1, y, 0) - own);
        down += abs(channel_at(running, x, y + 1, 0) - channel_at(still, x, y + 1, 0) - own);
    }
    assert_true(down > 0 && across > 3 * down);
}

TEST(melting_snow_runs_off)
{
    gh_scene *scene = weathered_plan(
        "'effects': ['run_off', 'snow'], 'history': 'clear', 'snow_depth': 0.2, 'melting': 0.002", GROUND ", " ROOF);
    assert_near(cover_of(scene, "seconds=8")->levels.snow_depth, 0.2 - 8 * 0.002, 1e-9);
    assert_true(falling_water(scene, 8) > 0);
}

/* A red card 2 m up and 10 m off, over water, from 2 m up. A pixel is 1 / 64 of the distance. */
static gh_scene *lake(const char *more)
{
    return load_scene(text_of(
        "{'sky': {'keyframes': [{}]}, " PLAIN_WEATHERS(
            "[0, 0, 0]") ", 'size': [128, 128], 'surfaces': {'effects': 'reflections'},"
                         " 'cameras': {'c': {'position': [0, 0, 2], 'look_at': [0, 1, 2], 'fov': 90}}, 'objects': ["
                         " {'mesh': {'box': [90, 90, 0]}, 'material': {'finish': 'water'}},"
                         " {'mesh': {'box': [2, 0, 2]}, 'position': [3, 10, 1], 'material': {'color': [1, 0, 0], "
                         "'unlit': true}} %s]}",
        more));
}

TEST(water_shows_what_a_mirror_would)
{
    gh_scene *scene = lake(
        ", {'mesh': {'box': [9, 9, 1]}, 'position': [0, 10, -3], 'material': {'color': [0, 1, 0], 'unlit': true}}");
    gh_image *image = draw(scene, "");
    double sum = 0, x_sum = 0, y_sum = 0;
    for (int at = 70 * 128 + 128 * 2; at < 128 * 128; at++) {
        int x = at % 128, y = at / 128;
        double lit = channel_at(image, x, y, 0) > 6;
        sum += lit;
        x_sum += lit * (x + 0.5);
        y_sum += lit * (y + 0.5);
        assert_int_equal(channel_at(image, x, y, 1), 0); /* nothing from under the water */
    }
    assert_near(x_sum / sum, 64 + 6.4 * 3, 1);
    assert_near(y_sum / sum, 64 + 6.4 * 4, 1);
    double grazing = 1 - 4 / sqrt(3 * 3 + 10 * 10 + 4 * 4);
    assert_near(channel_at(image, 83, 89, 0), 255 * (0.08 + 0.92 * pow(grazing, 4)), 4);
    assert_int_equal(channel_at(draw(scene, "effects=wet"), 83, 89, 0), 0);
}

TEST(reflections_show_the_rain)
{
    gh_scene *scene = lake("");
    int brightness[2] = {0};
    for (int dry = 0; dry < 2; dry++) {
        const gh_frame *frame =
            keep(gh_frame_create(shot_of(scene, dry ? "weather=rain without=precipitation" : "weather=rain"), NULL),
                 (void (*)(void *))gh_frame_free);
        const gh_map *mirror = &frame->weathering->maps[GH_MAP_MIRRORS];
        for (int at = 0; at < mirror->width * mirror->height; at++)
            brightness[dry] += (mirror->texels[at] >> 32 & 0xffff) > 0;
    }
    assert_true(brightness[0] > 100);
    assert_int_equal(brightness[1], 0);
}
