/* Which row a stage gets, and what follows from it. */
#include "tests/support/stage.h"

#include "base/names.h"

static gh_scene *with_table(const char *table)
{
    return load_scene(text_of("{" FRONT_VIEW ", 'slots': {%s}}", table));
}

static gh_scene *areas(void)
{
    return with_table(
        "'city_stages': ['s00'], 'indoor_stages': ['s03b_deep', 's07'], 'rows': {"
        " 's00': {'hour': 1}, 's03': {'hour': 3, 'weather': 'snow'}, 's03b': {'hour': '05:30', 'weather':"
        " 'snow', 'sun_energy': 0.2}, 's03b_ga1': {'hour': 7}, 'valley': {'hour': 9}, 's07': {'hour': 22,"
        " 'weather': 'downpour', 'signature': [{'preset': 'motes'}, {'preset': 'near_snow'}]}},"
        " 'stages': {'s03a_camp': {'lights': [{'position': [0, 0, 0]}], 'emitters': [{'preset': 'embers'}]}}");
}

TEST(the_most_specific_row_wins)
{
    static const struct {
        const char *stage, *row, *rule;
        double hour;
    } cases[] = {{"s03b_ga1", "s03b_ga1", "stage", 7},   {"S03B_GA1", "s03b_ga1", "stage", 7},
                 {"s03b_lb1", "s03b", "variant", 5.5},   {"s03a_ga1", "s03", "area", 3},
                 {"s03_ga1", "s03", "area", 3},          {"valley_north", "valley", "area", 9},
                 {"s031_ga1", "default", "default", 10}, {"s00e_arena", "city", "city", 12}};
    areas();
    for (size_t i = 0; i < GH_COUNT(cases); i++) {
        json_t *state = parse_json(
            assert_exit(0, "goldenhour state scene.json --stage %s --time 19:00 --json", cases[i].stage).out);
        assert_string_equal(text_at(state, "slot.row"), cases[i].row);
        assert_string_equal(text_at(state, "slot.matched_by"), cases[i].rule);
        assert_near(number_at(state, "time"), cases[i].hour / 24, 1e-9);
    }
}

TEST(a_fractional_hour_blends_the_presets_and_then_the_row_applies)
{
    gh_scene *scene =
        with_table("'rows': {'a': {'hour': 0}, 'b': {'hour': 0, 'ambient_energy': 2, 'sun_color': '#f00'}}");
    const gh_world_parameters *parameters = &scene->world.parameters;
    double dawn = (parameters->dawn_begins + parameters->dawn_ends) / 2;
    const char *part_way = text_of("preview=%.17g", gh_mix(parameters->dawn_begins, dawn, 0.25) / 24);
    gh_state night = state_of(scene, "stage=a"), blended = state_of(scene, text_of("stage=a %s", part_way));
    gh_state sunrise = state_of(scene, text_of("stage=a preview=%.17g", dawn / 24));
    assert_true(sunrise.lighting.sun_brightness > 0 && night.rig_light.moon.brightness > 0);
    assert_near(blended.lighting.sun_brightness, sunrise.lighting.sun_brightness / 4, 1e-9);
    assert_near(blended.rig_light.sky_top.z, gh_mix(night.rig_light.sky_top.z, sunrise.rig_light.sky_top.z, 0.25),
                1e-6);
    gh_state overridden = state_of(scene, text_of("stage=b %s", part_way));
    assert_true(overridden.lighting.ambient_brightness == 2 && overridden.lighting.sun_color.y == 0);
    assert_true(overridden.lighting.sun_brightness == blended.lighting.sun_brightness);
}

TEST(a_sun_origin_aims_the_sun_and_a_pitch_comes_after)
{
    for (int turn = 0; turn < 360; turn += 15) {
        double x = 50 * gh_sin(turn), y = 50 * gh_cos(turn);
        gh_scene *scene =
            with_table(text_of("'rows': {'a': {'sun_origin': [%.9f, %.9f, 14.7]}, 'b': {'sun_pitch': -49, "
                               "'sun_origin': [%.9f, %.9f, 14.7]}}",
                               x, y, x, y));
        gh_lighting aimed = state_of(scene, "stage=a").lighting, pitched = state_of(scene, "stage=b").lighting;
        assert_near(remainder(aimed.sun_heading - turn, 360), 0, 1e-4);
        assert_near(aimed.sun_pitch, atan2(14.7, 50) * 180 / GH_PI, 1e-4);
        assert_true(pitched.sun_heading == aimed.sun_heading && pitched.sun_pitch == 49);
    }
}

TEST(a_quests_weather_beats_the_rows_and_keeps_its_rig)
{
    gh_scene *scene = areas();
    gh_state own = state_of(scene, "stage=s03b climate=desert");
    assert_string_equal(own.forecast.source, "slot");
    assert_true(own.weather.snow == 1 && own.lighting.fog.mode == GH_FOG_NONE);
    json_t *quest =
        parse_json(assert_exit(0, "goldenhour state scene.json --quest-weather rain --stage s03b --json").out);
    assert_string_equal(text_at(quest, "weather.source"), "quest");
    assert_true(number_at(quest, "weather.snow") == 0 && number_at(quest, "weather.rain") > 0);
    assert_near(number_at(quest, "sun.brightness"), 0.2, 1e-9);
    assert_string_equal(state_of(scene, "stage=s03b quest_weather=rain weather=fog").forecast.source, "forced");
}

TEST(nothing_falls_indoors_but_motes_rise_there)
{
    gh_scene *scene = areas();
    assert_true(count_instances(frame_of(scene, "stage=s03b_open"), GH_LAYER_PRECIPITATION) > 0);
    for (const char *const *more = GH_NAMES("", "quest_weather=snow", "weather=storm"); *more; more++) {
        assert_int_equal(count_instances(frame_of(scene, text_of("stage=s03b_deep %s", *more)), GH_LAYER_PRECIPITATION),
                         0);
        const gh_frame *shrine = frame_of(scene, text_of("stage=s07a_ga1 %s", *more));
        assert_int_equal(count_instances(shrine, GH_LAYER_PRECIPITATION), 0);
        assert_int_equal(count_instances(shrine, GH_LAYER_PARTICLES), 1);
    }
    const gh_emitter *motes = &scene->stage_lists.items[0].emitters.items[0].emitter;
    int rising = 0;
    for (int64_t number = -200; number < 0; number++) {
        gh_particle before, after;
        assert_true(gh_particle_at(motes, number, 0, glms_vec3_zero(), &before));
        assert_true(gh_particle_at(motes, number, 1, glms_vec3_zero(), &after));
        rising += after.position.z > before.position.z;
    }
    assert_int_equal(rising, 200);
}

TEST(a_stages_list_is_its_own)
{
    gh_scene *scene = areas();
    const gh_frame *camp = frame_of(scene, "stage=s03a_camp preview=12:00"),
                   *other = frame_of(scene, "stage=s03a_pass preview=12:00");
    assert_true(camp->lights.count == 1 && count_instances(camp, GH_LAYER_PARTICLES) == 1);
    assert_true(other->lights.count == 0 && count_instances(other, GH_LAYER_PARTICLES) == 0);
}

static double read_seconds(void *seconds)
{
    return *(double *)seconds;
}

static double hour_in(gh_environment *environment)
{
    gh_fields *state = gh_environment_snapshot(environment, NULL);
    double hour = 24 * gh_fields_find(state, "time")->number;
    gh_fields_free(state);
    return hour;
}

TEST(the_clock_stands_still_and_a_preview_ends_at_the_next_entry)
{
    double now = 0;
    gh_environment *game = gh_environment_create(gh_scene_world(areas()), read_seconds, &now, NULL);
    assert_true(gh_environment_set(game, "stage", "s03b_lb1", NULL));
    now += 500;
    assert_near(hour_in(game), 5.5, 1e-9);
    assert_true(gh_environment_set(game, "preview", "18:00", NULL));
    assert_near(hour_in(game), 18, 1e-9);
    assert_true(gh_environment_set(game, "stage", "s03b_lb1", NULL));
    assert_near(hour_in(game), 5.5, 1e-9);
    assert_true(gh_environment_set(game, "stage", "unset", NULL));
    double running = hour_in(game);
    now += 60;
    assert_near(hour_in(game), running + 1, 1e-9);
    gh_environment_free(game);
    assert_contains(assert_exit(0, "goldenhour state scene.json --preview 18:00 --stage s03 --json").out,
                    "\"preview\": true");
}

TEST(a_later_file_replaces_a_row)
{
    write_json("table.json",
               "{'slots': {'rows': {'a': {'hour': 1, 'signature': [{'preset': 'motes'}]}, 'b': {'hour': 2}}}}");
    gh_scene *scene = load_scene("{" FRONT_VIEW ", 'include': 'table.json', 'slots': {'rows': {'a': {'hour': 6}}}}");
    assert_near(state_of(scene, "stage=a").clock.time, 0.25, 1e-9);
    assert_near(state_of(scene, "stage=b").clock.time, 2.0 / 24, 1e-9);
    assert_int_equal(count_instances(frame_of(scene, "stage=a"), GH_LAYER_PARTICLES), 0);
}

TEST(mistakes_are_named)
{
    static const char *const cases[][2] = {{"'slots': {'rows': {'a': {'sun_pitch': 60}}}", "-60 is 60 degrees high"},
                                           {"'slots': {'rows': {'a': {'hour': 25}}}", "slots.rows.a.hour"},
                                           {"'slots': {'rows': {'a': {'hour': '0.5'}}}", "number in quotes"},
                                           {"'slots': {'rows': {'a': {'weather': 'snwo'}}}", "\"snow\""},
                                           {"'slots': {'rows': {'': {}}}", "cannot name a stage"},
                                           {"'slots': {'city': {'hour': 3}}", "hour"},
                                           {"'rig': {'sun_origin': [0, 0, 0]}", "no direction"},
                                           {"'world': {'stage': 's01'}", "needs a table"},
                                           {"'slots': {}, 'world': {'preview': '18:00'}", "needs a stage"},
                                           {"'materials': {'floor': {}}, 'objects': [{'mesh': {'box': [1, 1, 1]}, "
                                            "'material': 'floor'}], 'walkable': ['flor']",
                                            "did you mean \"floor\""}};
    for (size_t i = 0; i < GH_COUNT(cases); i++)
        assert_contains(scene_error(text_of("{" FRONT_VIEW ", %s}", cases[i][0])), cases[i][1]);
}

TEST(the_shipped_table_has_every_row)
{
    /* NaN is left to the presets. */
    static const struct {
        const char *stage, *weather;
        double hour, sun, ambient, pitch, moon, bake_mix;
    } rows[] = {{"s03a", "snow", 22, 0, 1.5, NAN, 0.35, 0.25}, {"s03b", "snow", 5.5, 0, 0.05, NAN, 0.6, 0.75},
                {"s01a", "sand", 10, 0.9, 0.4, 60, 0, 0},      {"s02a", "downpour", 10, 0, 0.35, NAN, 0, 0},
                {"s02e", "drizzle", 10, 0.1, 0.3, 49, 0, 0},   {"s02b", "downpour", 10, 0, 0.3, NAN, 0, 0},
                {"s05a", "none", 10, 0.25, 0.55, 60, 0, 0},    {"s05b", "none", 10, 0.6, 0.4, 55, 0, 0},
                {"s05e", "none", 10, 1, 0.25, 50, 0, 0},       {"s06a", "none", 10, 0.3, 0.35, 60, 0, 0},
                {"s06b", "none", 10, 0.1, 0.25, NAN, 0, 0},    {"s06z", "none", 10, 0.2, 0.3, NAN, 0, 0},
                {"s07a", "none", 22, 0.08, 1.3, NAN, 0, 0},    {"s07b", "none", 22, 0.08, 0.95, NAN, 0, 0},
                {"s08a", "none", 17, 0.8, 0.45, NAN, NAN, 0}};
    gh_scene *scene =
        load_scene(text_of("{" FRONT_VIEW ", 'include': '%s'}", source_path("scenes/fields/table/slots.json")));
    for (size_t i = 0; i < GH_COUNT(rows); i++) {
        gh_state state = state_of(scene, text_of("stage=%s_ga1", rows[i].stage));
        assert_string_equal(gh_weather_names[state.forecast.current.kind], rows[i].weather);
        assert_near(24 * state.clock.time, rows[i].hour, 1e-9);
        assert_true(state.lighting.sun_brightness == rows[i].sun &&
                    state.lighting.ambient_brightness == rows[i].ambient);
        assert_true(isnan(rows[i].pitch) || state.lighting.sun_pitch == rows[i].pitch);
        assert_true(isnan(rows[i].moon) || state.rig_light.moon.brightness == rows[i].moon);
        assert_true(state.rig->bake_mix == rows[i].bake_mix);
    }
}
