/* Day groups, the retail rules, environment codes and the viewer's options. */
#include "tests/support/stage.h"

#include "ref/world/codes.h"

#define GROUP(name, weight, color, end)                                                                 \
    "{'name': '" name "', 'weight': " #weight ", 'keyframes': [{'fog': {'mode': 'linear', 'end': " #end \
    ", 'color': '" color "'}}]}"
#define GROUPS                                                                                                      \
    "'groups': [" GROUP("clear", 6, "#f00", 300) ", " GROUP("cloudy", 3, "#0f0", 200) ", " GROUP("rain", 1, "#00f", \
                                                                                                 100) "]"

static void assert_shares(const gh_scene *scene, const double expected[3])
{
    double counts[3] = {0};
    for (uint32_t day = 0; day < 20000; day++)
        counts[gh_day_group_on(&scene->world, &scene->world.defaults, day)]++;
    for (int i = 0; i < 3; i++)
        assert_near(counts[i] / 20000, expected[i], expected[i] > 0 ? 0.012 : 0);
}

TEST(modern_groups_go_by_weight_and_bias_and_retail_ones_evenly)
{
    assert_shares(load_scene("{" FRONT_VIEW ", 'sky': {" GROUPS "}}"), (const double[]){0.6, 0.3, 0.1});
    assert_shares(load_scene("{" FRONT_VIEW ", 'sky': {'bias': {'clear': 1.5, 'rain': 0}, " GROUPS "}}"),
                  (const double[]){0.75, 0.25, 0});
    assert_shares(load_scene("{" FRONT_VIEW ", 'sky': {'rules': 'retail', " GROUPS "}}"),
                  (const double[]){1 / 3.0, 1 / 3.0, 1 / 3.0});
}

static int first_change(const gh_scene *scene)
{
    int day = 1;
    while (gh_day_group_on(&scene->world, &scene->world.defaults, (uint32_t)day) ==
           gh_day_group_on(&scene->world, &scene->world.defaults, (uint32_t)day - 1))
        day++;
    return day;
}

TEST(a_change_of_group_blends_over_ten_seconds_only_under_modern_rules)
{
    for (int retail = 0; retail < 2; retail++) {
        gh_scene *scene =
            load_scene(text_of("{" FRONT_VIEW ", 'sky': {'rules': '%s', " GROUPS "}}", retail ? "retail" : "modern"));
        int midnight = 7620 * first_change(scene) - 3600;
        double before = state_of(scene, text_of("ticks=%d", midnight - 1)).lighting.fog.end,
               after = state_of(scene, text_of("ticks=%d", midnight + 10)).lighting.fog.end;
        assert_true(before != after);
        assert_near(state_of(scene, text_of("ticks=%d", midnight + 4)).lighting.fog.end,
                    retail ? after : gh_mix(before, after, 0.4), 1e-6);
    }
}

TEST(the_next_groups_sky_is_laid_over_the_last)
{
    static const char group[] = "{'objects': [{'mesh': %s, 'material': {'color': '%s'}}]}";
    gh_scene *scene = load_scene(text_of("{" FRONT_VIEW ", 'sky': {'groups': [%s, %s]}}",
                                         text_of(group, full_card(9), "#f00"), text_of(group, full_card(9), "#00f")));
    assert_color(draw(scene, text_of("pace=2 minutes=%d", 1440 * first_change(scene) + 10)), 9, 9, 0.5, 0, 0.5);
    assert_color(draw(scene, "day_group=1"), 9, 9, 0, 0, 1);
}

static gh_scene *retail(const char *keyframes, const char *objects)
{
    return load_scene(text_of("{" FRONT_VIEW ", 'sky': {'rules': 'retail', 'keyframes': [%s], 'objects': [%s]}}",
                              keyframes, objects));
}

TEST(retail_keyframes_blend_as_the_client_does)
{
    gh_scene *scene =
        retail("{'begin': 0, 'sun': {'heading': 350, 'color': '#000'}, 'fog': {'mode': 'linear', 'end': 100}},"
               "{'begin': 0.5, 'sun': {'heading': 10, 'color': '#030303'}, 'ambient': {}, 'fog': {'mode': 'linear', "
               "'end': 200}},"
               "{'begin': 0.75, 'sun': {'heading': 50}}",
               "");
    gh_lighting morning = state_of(scene, "time=0.25").lighting;
    assert_near(morning.sun_heading, 180, 1e-9);
    assert_near(morning.sun_color.x, 1 / 255.0, 1e-7);
    assert_near(state_of(scene, "time=0.01").lighting.ambient_brightness, 0.2, 0);
    assert_near(state_of(scene, "time=0.875").lighting.sun_heading, 200, 1e-9);
    assert_near(state_of(scene, "time=0.9").lighting.fog.end, 200, 0);
    /* Light is refreshed every 15 ticks, and fog every 0.8. */
    assert_near(state_of(scene, "ticks=29").lighting.sun_heading, state_of(scene, "ticks=15").lighting.sun_heading,
                1e-4);
    assert_true(state_of(scene, "ticks=29").lighting.fog.end > state_of(scene, "ticks=28").lighting.fog.end);
}

static bool shows(const char *object, const char *replace, const char *settings)
{
    return count_instances(
        frame_of(retail(text_of("{'replace': [%s]}", replace), text_of("{'mesh': %s, %s}", full_card(9), object)),
                 settings),
        GH_LAYER_SKY);
}

TEST(retail_windows_are_strict_and_never_wrap)
{
    assert_true(shows("'begin': 0.25, 'end': 0.5", "", "time=0.3"));
    assert_false(shows("'begin': 0.25, 'end': 0.5", "", "time=0.25") ||
                 shows("'begin': 0.75, 'end': 0.25", "", "time=0.9"));
    assert_true(shows("'begin': 0.25, 'end': 0.5", "{'object': 0, 'mesh': {'box': [1, 1, 1]}}", "time=0.9"));
    assert_false(shows("'hides_in_fog': true", "", "code=1"));
}

TEST(a_retail_sky_is_lit_over_black_and_keeps_its_last_amounts)
{
    const char *light = "'sun': {'heading': 180, 'brightness': 0.5, 'color': '#f00'}, 'ambient': {'color': '#0f0', "
                        "'brightness': 0.3}, 'fog': {'mode': 'linear', 'end': 9, 'color': '#fff'}";
    gh_scene *scene = retail(text_of("{%s, 'replace': [{'object': 0, 'luminosity': 0.1}]}, {'begin': 0.5, %s, "
                                     "'replace': [{'object': 0, 'luminosity': 0.3}]}, {'begin': 0.75, %s}",
                                     light, light, light),
                             text_of("{'mesh': %s, 'max_brightness': 0.8}", card(0, 0, 32, 64, 9)));
    assert_color(draw(scene, "time=0.25"), 9, 9, 0.2 + 0.5 * 0.8, 0.2 + 0.3 + 0.2 * 0.5, 0.2);
    assert_color(draw(scene, "time=0.8"), 9, 9, 0.3 + 0.4, 0.3 + 0.4, 0.3);
    assert_color(draw(scene, "time=0.25"), 50, 9, 0, 0, 0);
    scene->cameras.items[0] = (gh_camera){"c", {{200, -10, 5}}, {{200, 0, 5}}, .fov = 90, .near = 0.1, .far = 99};
    assert_near(glms_vec3_distance(frame_of(scene, "")->passes[GH_PASS_SKY].draws.items[0].mesh->bounds.min,
                                   gh_vec3(-8 - 9, -182 + 9, -5 - 9)),
                0, 1e-4);
}

TEST(codes_force_their_fogs_and_leave_the_sun)
{
    static const double fogs[][6] = {
        {1, 0x96, 0, 0, 50, 0.4},         {2, 0x32, 0, 0x96, 50, 0.3}, {3, 0x64, 0x64, 0x64, 30, 0.4},
        {4, 0x1e, 0x64, 0, 50, 0.3},      {5, 0, 0, 0, 40, 0.8},       {6, 0, 0, 0, 40, 0.8},
        {9999, 0x64, 0x64, 0x64, 30, 0.4}};
    gh_scene *scene = load_scene(text_of("{" FRONT_VIEW ", 'sky': {'objects': [{'mesh': %s}]}}", full_card(900)));
    for (size_t i = 0; i < GH_COUNT(fogs); i++) {
        const char *code = text_of("code=%.0f", fogs[i][0]);
        gh_lighting forced = state_of(scene, code).lighting;
        assert_color(draw(scene, code), 9, 9, fogs[i][1] / 255, fogs[i][2] / 255, fogs[i][3] / 255);
        assert_near(forced.fog.end, fogs[i][4], 1e-9);
        assert_near(forced.ambient_brightness, fogs[i][5], 1e-9);
        assert_near(forced.sun_brightness, state_of(scene, "").lighting.sun_brightness, 0);
    }
    assert_true(same_image(draw(scene, "code=0x76"), draw(scene, "")) &&
                same_image(draw(scene, "code=7"), draw(scene, "")));
    gh_scene *old = retail("{'fog': {'mode': 'linear', 'start': 100, 'end': 550}}", "");
    assert_near(state_of(old, "code=1 code_age=8.1").lighting.fog.end, 550 - 0.4 * 500, 1e-9);
    assert_near(state_of(old, "code=1 code_age=19.3").lighting.fog.end, 50, 1e-9);
}

TEST(only_the_listed_codes_are_cues)
{
    int cues = 0;
    for (uint32_t code = 0; code < 1000; code++)
        cues += gh_code_cue(code) != NULL;
    assert_int_equal(cues, 21);
    assert_string_equal(gh_code_cue(0x72), "LostSouls");
    assert_string_equal(gh_code_cue(0x7b), "Thunder6");
}

TEST(options_change_the_view_but_not_play)
{
    gh_scene *scene = load_scene("{" FRONT_VIEW ", 'sky': {'keyframes': [{'ambient': {'color': '#88f', 'brightness': "
                                 "0.1}}, {'begin': 0.5, 'ambient': {'brightness': 0.8}}]}}");
    assert_true(same_image(draw(scene, "time=0 weather=storm option=no_weather"), draw(scene, "time=0")));
    gh_state day = state_of(scene, "time=0 option=always_day"), floor = state_of(scene, "time=0 option=night_floor");
    assert_true(day.lighting.ambient_brightness == 0.8 && day.night_lights == 0);
    assert_near(floor.lighting.ambient_brightness * gh_luma(floor.lighting.ambient_color), 0.55 * 0.8, 1e-6);
    assert_int_equal(state_of(scene, "time=0 weather=storm option=no_weather,always_day").play.hash,
                     state_of(scene, "time=0 weather=storm").play.hash);
    const gh_pass *low = &frame_of(scene, "weather=storm option=quality=low")->passes[GH_PASS_BLENDED],
                  *high = &frame_of(scene, "weather=storm")->passes[GH_PASS_BLENDED];
    assert_true(low->draws.items[1].mesh->faces.count <= 2000 && high->draws.items[1].mesh->faces.count > 2000);
}

TEST(a_plain_day_has_a_sun_that_crosses_and_a_blue_night)
{
    gh_scene *scene = load_scene("{" FRONT_VIEW "}");
    gh_lighting morning = state_of(scene, "minutes=400").lighting, noon = state_of(scene, "minutes=780").lighting,
                night = state_of(scene, "minutes=60").lighting;
    assert_true(morning.sun_heading < 110 && state_of(scene, "minutes=1160").lighting.sun_heading > 250 &&
                noon.sun_pitch > 50);
    assert_true(morning.sun_color.z < 0.6 * noon.sun_color.z && night.sun_brightness == 0 &&
                night.ambient_color.z > 2 * night.ambient_color.x);
}

TEST(a_wrong_world_is_refused)
{
    static const char *const cases[][2] = {
        {"'sky': {'groups': []}", "at least one day group"},
        {"'sky': {'groups': [{'weight': 0}]}", "every weight is 0"},
        {"'sky': {'groups': [{'name': 'a'}], 'bias': {'a': 0}}", "after the bias"},
        {"'sky': {'groups': [{'name': 'rain'}], 'bias': {'rein': 2}}", "did you mean \"rain\"?"},
        {"'sky': {'groups': [{'keyframes': []}]}", "groups[0].keyframes: is empty"},
        {"'climates': {'desert': {'clear': 0, 'overcast': 0, 'rain': 0, 'storm': 0}}", "odds are 0"},
        {"'figures': {'day_lenght': 1}", "did you mean \"day_length\"?"},
        {"'figures': {'dusk_begins': 22}", "must be in that order"},
        {"'shots': [{'name': 'a', 'ticks': -1}]", "ticks: is -1"},
        {"'shots': [{'name': 'a', 'minutes': 'nan'}]", "\"nan\" is not a number"},
        {"'shots': [{'name': 'a', 'minutes': 1e13}]", "minutes: is 1e+13"},
        {"'shots': [{'name': 'a', 'ticks': 1073741824, 'skip': 1}]", "past the last"},
        {"'shots': [{'name': 'a', 'ticks': 1, 'time': 0}]", "more than one clock"},
        {"'shots': [{'name': 'a', 'script': 'rain at 9, fog at 5'}]", "step 2 is at 5"},
        {"'shots': [{'name': 'a', 'option': 'night_floor=0.1'}]", "expected 0.25 to 1"}};
    for (size_t i = 0; i < GH_COUNT(cases); i++)
        assert_contains(scene_error(text_of("{" FRONT_VIEW ", %s}", cases[i][0])), cases[i][1]);
}
