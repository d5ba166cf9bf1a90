/* Fronts, scripts and the other sources; wind, thunder and play. */
#include "tests/support/stage.h"

#include "ref/world/wind.h"

static gh_scene *outdoors(const char *more)
{
    return load_scene(text_of("{" FRONT_VIEW
                              ", 'sky': {'cloud_cover': 0.8, 'keyframes': [{'sun': {'pitch': 40}, 'fog': {'mode': "
                              "'linear', 'start': 120, 'end': 350, 'color': '#ace'}}]} %s}",
                              more));
}

TEST(each_climates_long_run_odds_hold)
{
    enum { FRONTS = 200000 };
    for (uint32_t c = 0; c < GH_CLIMATES; c++) {
        double counts[GH_WEATHER_KINDS] = {0}, repeats = 0;
        gh_weather_kind last = GH_WEATHER_NONE;
        for (int number = 0; number < FRONTS; number++) {
            gh_weather_kind kind = gh_front(&gh_default_parameters, &gh_default_climates[c], c, number).kind;
            counts[kind]++;
            repeats += kind == last;
            last = kind;
        }
        for (int k = 0; k < GH_FRONT_KINDS; k++)
            assert_near(100 * counts[GH_WEATHER_CLEAR + k] / FRONTS, gh_default_climates[c].odds[k],
                        gh_default_climates[c].odds[k] ? 1 : 0);
        assert_true(repeats / FRONTS > 0.55); /* regimes hold */
    }
}

TEST(weather_is_continuous_across_fronts_scripts_and_midnight)
{
    gh_scene *scene = outdoors("");
    for (int c = 0; c < GH_CLIMATES; c++) {
        gh_moment moment = shot_of(scene, text_of("minutes=0 seed=%d climate=%s start_weather=snow "
                                                  "script=fog~at~300~hold~30,storm~at~332~over~10~hold~20,rain~at~1438",
                                                  c, gh_climate_names[c]))
                               ->moment;
        /* Every front, step and end begins on a whole minute, or half of one for the history. */
        for (int half = 1; half < 3000; half += half < 800 || half > 2850 ? 1 : 20) {
            moment.minutes = half / 2.0 - 1e-6;
            gh_state a = gh_state_at(&scene->world, moment);
            moment.minutes = half / 2.0 + 1e-6;
            gh_state b = gh_state_at(&scene->world, moment);
            const double jumps[] = {a.weather.cloud - b.weather.cloud,
                                    a.weather.rain - b.weather.rain,
                                    a.weather.snow - b.weather.snow,
                                    a.wind.x - b.wind.x,
                                    a.ground.wetness - b.ground.wetness,
                                    a.ground.snow_cover - b.ground.snow_cover,
                                    a.temperature - b.temperature,
                                    (a.lighting.fog.end - b.lighting.fog.end) / 100,
                                    (a.lighting.fog.start - b.lighting.fog.start) / 100,
                                    a.lighting.sun_brightness - b.lighting.sun_brightness,
                                    a.lighting.fog.color.z - b.lighting.fog.color.z};
            for (size_t i = 0; i < GH_COUNT(jumps); i++)
                assert_near(jumps[i], 0, 1e-4);
        }
    }
}

static gh_state scripted(const gh_scene *scene, const char *script, double minutes)
{
    return state_of(scene, text_of("script=%s minutes=%g", replaced(script, " ", "~"), minutes));
}

TEST(the_ground_wets_and_dries_and_snow_settles_and_melts_on_time)
{
    static const double rain[][2] = {{600, 0}, {605, 0.5}, {610, 1}, {700, 1}, {720, 0.5}, {740, 0}},
                        snow[][2] = {{615, 0.5}, {630, 1}, {760, 0.5}, {820, 0}};
    gh_scene *scene = outdoors("");
    for (size_t i = 0; i < GH_COUNT(rain); i++)
        assert_near(scripted(scene, "rain at 600 over 0, clear at 700 over 0", rain[i][0]).ground.wetness, rain[i][1],
                    1e-9);
    for (size_t i = 0; i < GH_COUNT(snow); i++)
        assert_near(scripted(scene, "snow at 600 over 0, clear at 700 over 0", snow[i][0]).ground.snow_cover,
                    snow[i][1], 1e-9);
    assert_near(state_of(scene, "weather=rain:0.3").ground.wetness, 1, 0);
    assert_true(state_of(scene, "weather=snow").temperature < 0);
}

TEST(a_script_comes_in_holds_and_hands_back)
{
    gh_scene *scene = outdoors("");
    static const double rows[][2] = {{99, 0}, {105, 0.25}, {110, 0.5}, {140, 0.5}, {142.5, 0.25}, {145, 0}};
    for (size_t i = 0; i < GH_COUNT(rows); i++)
        assert_near(scripted(scene, "storm:0.5 at 100 over 10 hold 30", rows[i][0]).weather.rain, rows[i][1], 1e-9);
    assert_int_equal(scripted(scene, "fog at 100", 1e9).forecast.current.kind, GH_WEATHER_FOG);
    assert_int_equal(scripted(scene, "fog at 100, rain at 200 hold 10", 300).forecast.current.kind, GH_WEATHER_NONE);
}

TEST(the_sources_are_layered)
{
    static const char *const rows[][3] = {{"", "off", "none"},
                                          {"weather_from_sky=true", "sky", "rain"},
                                          {"weather_from_sky=true climate=none", "climate", "clear"},
                                          {"climate=autumn server_climate=none", "climate", "clear"},
                                          {"climate=none start_weather=fog minutes=59", "start", "fog"},
                                          {"climate=none start_weather=fog minutes=65", "climate", "clear"},
                                          {"climate=none start_weather=fog start_weather_holds=true", "start", "fog"},
                                          {"climate=autumn weather_off=true", "off", "clear"},
                                          {"weather_off=true start_weather=fog minutes=9", "start", "fog"},
                                          {"weather_off=true script=snow", "script", "snow"},
                                          {"script=snow local_weather=hail", "script", "snow"},
                                          {"script=snow local_weather=hail option=local_weather", "local", "hail"},
                                          {"local_weather=hail option=local_weather weather=sand", "forced", "sand"}};
    gh_scene *scene = outdoors("");
    for (size_t i = 0; i < GH_COUNT(rows); i++) {
        gh_forecast forecast = state_of(scene, text_of("minutes=500 %s", rows[i][0])).forecast;
        assert_string_equal(forecast.source, rows[i][1]);
        assert_string_equal(gh_weather_names[forecast.current.kind], rows[i][2]);
    }
    gh_scene *level = outdoors(", 'world': {'climate': 'alpine'}, 'climates': {'alpine': {'clear': 0}, 'desert': "
                               "{'clear': 0, 'overcast': 0, 'rain': 0}}");
    assert_int_not_equal(state_of(level, "").forecast.current.kind, GH_WEATHER_CLEAR);
    assert_true(state_of(level, "climate=desert").weather.sand > 0);
    assert_int_equal(state_of(load_scene("{" FRONT_VIEW ", 'climates': {'alpine': {'clear': 0}}}"), "climate=alpine")
                         .forecast.current.kind,
                     GH_WEATHER_CLEAR);
}

static double gust_speed(const gh_world_parameters *parameters, double seconds)
{
    return glms_vec3_norm(gh_gusting(parameters, gh_vec3(0, 10, 0), 3, seconds)) / 10;
}

TEST(gusts_are_smooth_and_swing_as_far_and_as_fast_as_asked)
{
    gh_world_parameters parameters = gh_default_parameters;
    parameters.wind_variation = 0.5;
    double travel[2] = {0}, least = 1, most = 1;
    for (int gusty = 0; gusty < 2; gusty++) {
        parameters.wind_gustiness = gusty;
        for (int i = 0; i < 20000; i++) {
            double speed = gust_speed(&parameters, i / 20.0);
            assert_near(gust_speed(&parameters, (i + 1) / 20.0), speed, 0.051);
            assert_true(gh_gusting(&parameters, gh_vec3(0, 10, 0), 3, i / 20.0).y >= 10 * speed * cos(0.262));
            travel[gusty] += fabs(gust_speed(&parameters, (i + 1) / 20.0) - speed);
            least = fmin(least, speed);
            most = fmax(most, speed);
        }
    }
    assert_near(least, 0.51, 0.011);
    assert_near(most, 1.49, 0.011);
    assert_near(travel[1] / travel[0], 20, 6);
}

TEST(thunder_follows_at_the_speed_of_sound)
{
    gh_scene *scene = outdoors("");
    gh_strike strike = state_of(scene, "weather=storm").lightning.next;
    assert_near(state_of(scene, text_of("weather=storm seconds=%.9f", strike.seconds + 1)).lightning.thunder_delay,
                strike.distance / 343 - 1, 1e-6);
    assert_true(
        isnan(state_of(scene, text_of("weather=storm seconds=%.9f", strike.seconds + strike.distance / 343 + 0.01))
                  .lightning.thunder_delay));
}

TEST(a_strobe_is_a_cool_light_from_the_strike_in_several_pulses)
{
    gh_scene *scene = outdoors("");
    gh_strike strike = state_of(scene, "weather=storm").lightning.next;
    int peaks = 0;
    double flash[3] = {0};
    for (int ms = 0; ms < 1000; ms += 5) {
        memmove(flash, flash + 1, 2 * sizeof *flash);
        flash[2] = gh_lightning_at(&gh_default_parameters, &(gh_storm){.style = GH_LIGHTNING_STROBE, .rate = 1},
                                   strike.seconds + ms / 1000.0)
                       .flash;
        peaks += flash[1] > flash[0] && flash[1] > flash[2];
    }
    assert_int_equal(peaks, 3);
    const gh_frame *frame =
        frame_of(scene, text_of("weather=storm lightning=strobe seconds=%.9f", strike.seconds + 0.025));
    assert_true(frame->flash == 0 && frame->lights.count == 1 &&
                frame->lights.items[0].color.z > frame->lights.items[0].color.x);
    assert_near(
        fmod(atan2((double)frame->lights.items[0].position.x, (double)frame->lights.items[0].position.y) * 180 / GH_PI +
                 360,
             360),
        strike.bearing, 0.01);
}

static double value_of(const gh_scene *scene, const char *settings, const char *name)
{
    gh_fields *state = gh_shot_state(shot_of(scene, text_of("time=12:00 %s", settings)), NULL);
    double value = gh_fields_find(state, name)->number;
    gh_fields_free(state);
    return value;
}

TEST(play_and_sound_have_their_published_values)
{
    static const struct {
        const char *settings, *name;
        double value;
    } rows[] = {{"", "play.road_grip", 1},
                {"weather=storm", "play.road_grip", 0.8},
                {"weather=storm", "play.loose_grip", 0.68},
                {"weather=snow", "play.road_grip", 0.6},
                {"weather=storm", "play.road_traction", 0.9},
                {"weather=fog", "play.sight", 0.5},
                {"weather=storm", "play.sight", 0.75},
                {"time=0", "play.sight", 0.55},
                {"time=20:00", "play.sight", 0.775},
                {"time=0 at=1,20,0", "play.sight", 0.9},
                {"time=0 at=8,20,0", "play.sight", 0.55},
                {"time=0 at=50,20,0", "play.sight", 0.55},
                {"time=0 night_darkens_sight=false", "play.sight", 1},
                {"time=0 weather_off=true", "play.sight", 1},
                {"weather=storm", "play.hearing", 2 / 3.0},
                {"weather=storm", "play.crowd", 0.6},
                {"weather=storm", "play.traffic_speed", 0.88},
                {"weather=storm", "play.fire_duration", 0.5},
                {"weather=storm:0.505", "play.fire_duration", 0.75},
                {"weather=storm", "sound.rain", 1},
                {"weather=storm cover=1", "sound.rain", 0.35}};
    gh_scene *scene =
        outdoors(", 'objects': [{'mesh': {'box': [0.1, 0.1, 5]}, 'position': [0, 20, 0], 'lamp': {}},"
                 " {'mesh': {'box': [0.1, 0.1, 5]}, 'position': [50, 20, 0], 'lamp': {}, 'loose': true}]");
    for (size_t i = 0; i < GH_COUNT(rows); i++)
        assert_near(value_of(scene, rows[i].settings, rows[i].name), rows[i].value, 1e-12);
    assert_true(value_of(scene, "weather=storm:0.505", "play.hash") ==
                value_of(scene, "weather=storm:0.5", "play.hash"));
    assert_true(value_of(scene, "weather=storm:0.52", "play.hash") !=
                value_of(scene, "weather=storm:0.5", "play.hash"));
}
