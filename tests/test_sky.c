/* Times, keyframes and sky objects. */
#include "tests/support/stage.h"

#include "ref/world/rules.h"

static gh_lighting lighting_at(const gh_scene *scene, double time)
{
    return scene->world.sky.rules->lighting(scene->world.sky.groups.items, time);
}

TEST(times_read_as_people_write_them)
{
    static const struct {
        const char *text;
        double hours;
    } times[] = {{"darktide", 1.5}, {"Dawnsong", 7.5}, {"MIDSONG", 13.5}, {"gloaming", 21}, {"07:30", 7.5},
                 {"7:30", 7.5},     {"7:30 pm", 19.5}, {"12:15AM", 0.25}, {"12 pm", 12},    {"0.25", 6},
                 {"24:00", 0},      {"1", 0},          {"6:00:36", 6.01}};
    static const char *const wrong[] = {"25:00", "7:60", "13:00 pm", "-0.1", "1.5", "7", "nan", "noon", "", "7:3"};
    double time;
    for (size_t i = 0; i < GH_COUNT(times); i++) {
        assert_true(gh_daytime_parse(times[i].text, &time, NULL));
        assert_near(24 * time, times[i].hours, 1e-12);
    }
    for (size_t i = 0; i < GH_COUNT(wrong); i++)
        assert_false(gh_daytime_parse(wrong[i], &time, NULL));
}

TEST(keyframes_are_sorted_and_blend_over_midnight)
{
    gh_scene *scene = load_scene("{" FRONT_VIEW ", 'sky': {'keyframes': ["
                                 "{'begin': 0.75, 'sun': {'heading': 350, 'color': '#f00', 'brightness': 1}, 'fog': "
                                 "{'mode': 'exp', 'density': 0.2}},"
                                 "{'begin': 0.25, 'sun': {'heading': 30, 'color': '#00f', 'brightness': 0}, 'fog': "
                                 "{'mode': 'linear', 'end': 80}}]}}");
    gh_lighting night = lighting_at(scene, 0.125);
    assert_near(night.sun_heading, 380, 1e-9);
    assert_near(night.sun_brightness, 0.25, 1e-9);
    assert_near(night.sun_color.x, 0.25, 1e-6);
    assert_int_equal(night.fog.mode, GH_FOG_EXP);
    assert_near(night.fog.density, 0.05, 1e-9);
    assert_near(night.fog.end, 60, 1e-9);
    assert_near(lighting_at(scene, 0.5).sun_heading, 10, 1e-9);
    assert_int_equal(lighting_at(scene, 0.25).fog.mode, GH_FOG_LINEAR);
}

TEST(a_half_turn_goes_by_minus_180)
{
    gh_scene *scene = load_scene(
        "{" FRONT_VIEW ", 'sky': {'keyframes': [{'sun': {'heading': 90}}, {'begin': 0.5, 'sun': {'heading': 270}}]}}");
    assert_near(lighting_at(scene, 0.25).sun_heading, 0, 1e-9);
    assert_near(lighting_at(scene, 0.75).sun_heading, 180, 1e-9);
}

#define EAST_DISC \
    "{'positions': [[100, -5, -5], [100, 5, -5], [100, 5, 5], [100, -5, 5]], 'triangles': [[0, 1, 2], [0, 2, 3]]}"

static bool disc_is_seen(const char *object, const char *time, const char *towards)
{
    gh_scene *scene =
        load_scene(text_of("{'size': [8, 8], 'cameras': {'c': {'position': [0, 0, 0], 'look_at': %s, 'far': 10}},"
                           " 'sky': {'keyframes': [{}], 'objects': [{'mesh': " EAST_DISC ", %s}]}}",
                           towards, object));
    return channel_at(draw(scene, text_of("time=%s size=63x63", time)), 31, 31, 0) == 255;
}

TEST(a_sky_object_crosses_its_arc_within_its_window)
{
    const char *sun = "'begin': 0.25, 'end': 0.75, 'end_angle': 180",
               *moon = "'begin': 0.75, 'end': 0.25, 'end_angle': 180";
    assert_true(disc_is_seen(sun, "0.25", "[1, 0, 0]"));
    assert_true(disc_is_seen(sun, "0.375", "[1, 0, 1]"));
    assert_true(disc_is_seen(sun, "0.75", "[-1, 0, 0]"));
    assert_false(disc_is_seen(sun, "0.751", "[-1, 0, 0]"));
    assert_false(disc_is_seen(sun, "0.249", "[1, 0, 0]"));
    assert_true(disc_is_seen(moon, "0.125", "[-1, 0, 1]"));
    assert_false(disc_is_seen(moon, "0.26", "[-1, 0, 0]"));
    assert_true(disc_is_seen("'begin': 0.4, 'end': 0.4, 'end_angle': 360", "0.5", "[-1, 0, 0]"));
    assert_true(disc_is_seen("'heading': 45, 'begin_angle': 90, 'end_angle': 90", "0", "[0, -1, 1]"));
}

TEST(the_sky_is_unfogged_behind_everything_and_in_file_order)
{
    gh_scene *scene = load_scene(text_of(
        "{" FRONT_VIEW ", 'sky': {'keyframes': [{'fog': {'mode': 'exp', 'density': 9, 'color': '#00f'}}], 'objects': ["
        "{'mesh': %s, 'material': {'color': '#f00'}}, {'mesh': %s, 'material': {'color': '#0f0'}}]},"
        " 'objects': [{'mesh': %s}]}",
        card(0, 0, 40, 64, 1), card(20, 0, 60, 64, 900000), card(0, 40, 64, 64, 3000)));
    gh_image *image = draw(scene, "");
    assert_color(image, 10, 10, 1, 0, 0);
    assert_color(image, 30, 10, 0, 1, 0);
    assert_color(image, 62, 10, 0, 0, 1);
    assert_color(image, 10, 50, 0, 0, 1);
}

TEST(a_texture_scrolls_with_the_seconds_however_many)
{
    save(busy_image(64, 64, 3), "t.png");
    gh_scene *scene = load_scene(
        text_of("{" FRONT_VIEW
                ", 'sky': {'objects': [{'mesh': %s, 'material': {'texture': 't.png'}, 'scroll': [0.125, -0.0625]}]}}",
                full_card(99)));
    gh_image *still = draw(scene, ""), *moved = draw(scene, "seconds=1");
    for (int i = 0; i < 64; i++)
        assert_int_equal(channel_at(moved, i, 20, 0), channel_at(still, (i + 8) % 64, 16, 0));
    assert_true(same_image(draw(scene, "seconds=320000001"), moved));
}

TEST(replacements_blend_their_numbers_and_switch_the_rest)
{
    gh_scene *scene = load_scene(text_of(
        "{" FRONT_VIEW
        ", 'sky': {'objects': [{'name': 'sun', 'mesh': %s, 'material': {'color': [0.8, 0.4, 0.2]}}], 'keyframes': ["
        "{'begin': 0}, {'begin': 0.2, 'replace': [{'object': 0, 'transparency': 1}]},"
        "{'begin': 0.4, 'replace': [{'object': 'sun', 'luminosity': 2, 'max_brightness': 0.9}]},"
        "{'begin': 0.6, 'replace': [{'object': 0, 'mesh': %s, 'color': [0.5, 1, 1]}]},"
        "{'begin': 0.8, 'replace': [{'object': 0, 'heading': 180}]}]}}",
        full_card(50), card(0, 0, 20, 64, 50)));
    assert_color(draw(scene, "time=0.05"), 32, 32, 0.6, 0.3, 0.15);
    assert_color(draw(scene, "time=0.4"), 32, 32, 0.9, 0.8, 0.4);
    assert_color(draw(scene, "time=0.7"), 10, 32, 0.6, 0.4, 0.2);
    assert_color(draw(scene, "time=0.7"), 32, 32, 0, 0, 0);
    assert_color(draw(scene, "time=0.9"), 10, 32, 0, 0, 0);
}

TEST(a_scene_without_shots_has_the_canonical_four)
{
    gh_scene *scene = load_scene("{" FRONT_VIEW "}");
    assert_int_equal(gh_scene_shot_count(scene), 4);
    assert_string_equal(gh_scene_shot_name(scene, 3), "gloaming");
    assert_near(scene->shots.items[3].moment.time, 0.875, 0);
    assert_null(gh_scene_shot_name(scene, 4));
}
