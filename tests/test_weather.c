/* The kinds of weather, lightning, and particles. */
#include "tests/support/stage.h"

#define DAY "'sun': {'pitch': 50, 'heading': 180, 'brightness': 0.7}, 'ambient': {'color': '#abd', 'brightness': 0.4}"
#define FAIR "'sky': {'keyframes': [{" DAY ", 'fog': {'mode': 'linear', 'start': 120, 'end': 350, 'color': '#ace'}}]}"

TEST(each_weather_changes_the_clouds_the_light_and_the_fog)
{
    static const char *const kinds[] = {"overcast", "rain", "storm", "fog", "snow"};
    gh_scene *scene = load_scene("{" FRONT_VIEW ", " FAIR "}");
    gh_image *skies[GH_COUNT(kinds)];
    for (size_t i = 0; i < GH_COUNT(kinds); i++) {
        const char *settings = text_of("time=12:00 weather=%s", kinds[i]);
        gh_lighting lighting = state_of(scene, settings).lighting;
        assert_true(lighting.sun_brightness < 0.35 && lighting.fog.end < 350);
        assert_true(count_instances(frame_of(scene, settings), GH_LAYER_SKY) > 0);
        assert_int_equal(count_instances(frame_of(scene, settings), GH_LAYER_PRECIPITATION) > 0,
                         i == 1 || i == 2 || i == 4);
        skies[i] = draw(scene, text_of("%s without=precipitation", settings));
        for (size_t j = 0; j < i; j++)
            assert_false(same_image(skies[i], skies[j]));
    }
    gh_fog storm = state_of(scene, "weather=storm").lighting.fog, clear = state_of(scene, "weather=clear").lighting.fog;
    assert_near(storm.start, 40, 1e-9);
    assert_near(storm.end, 150, 1e-9);
    assert_near(clear.start, 120, 0);
    assert_near(clear.end, 350, 0);
}

TEST(intensity_runs_smoothly_from_no_weather)
{
    gh_scene *scene = load_scene("{" FRONT_VIEW ", " FAIR "}");
    assert_true(same_image(draw(scene, "weather=storm:0"), draw(scene, "weather=none")));
    assert_near(state_of(scene, "weather=storm:0.001").lighting.fog.end, 350, 1);
    assert_near(state_of(scene, "weather=storm:0.5").lighting.fog.end, 2 / (1 / 350.0 + 1 / 150.0), 1e-9);
}

TEST(clear_weather_thins_only_the_clouds)
{
    gh_scene *scene = load_scene(
        text_of("{" FRONT_VIEW ", 'sky': {'keyframes': [{}], 'objects': [{'mesh': %s, 'cloud': true}, {'mesh': %s}]}}",
                card(0, 0, 32, 64, 9), card(32, 0, 64, 64, 9)));
    assert_color(draw(scene, "weather=clear"), 9, 9, 0.2, 0.2, 0.2);
    assert_color(draw(scene, "weather=clear"), 50, 9, 1, 1, 1);
}

TEST(weather_keeps_the_curve_and_takes_a_scenes_figures)
{
    gh_scene *scene = load_scene(
        "{" FRONT_VIEW
        ", 'weathers': {'fog': {'fog_end': 600}}, 'sky': {'keyframes': [{'fog': {'mode': 'exp', 'density': 0.001}}]}}");
    assert_int_equal(state_of(scene, "weather=fog").lighting.fog.mode, GH_FOG_EXP);
    assert_near(state_of(scene, "weather=fog").lighting.fog.density, 3.0 / 600, 1e-12);
}

TEST(lightning_strikes_every_8_to_30_seconds)
{
    for (int64_t number = -500; number < 500; number++) {
        double at = gh_strike_numbered(&gh_default_parameters, 7, number).seconds;
        assert_near(gh_strike_numbered(&gh_default_parameters, 7, number + 1).seconds - at, 19, 11);
        assert_int_equal(gh_strike_before(&gh_default_parameters, 7, at), number);
        assert_int_equal(gh_strike_before(&gh_default_parameters, 7, at - 0.001), number - 1);
    }
}

TEST(a_pulse_rises_decays_and_adds_to_the_lit_colour)
{
    gh_scene *scene = load_scene(text_of(
        "{" FRONT_VIEW ", " DARK_SKY ", 'world': {'lightning': 'pulse'}, 'objects': [{'mesh': %s}]}", full_card(5)));
    double strike = state_of(scene, "weather=storm").lightning.next.seconds;
    assert_near(state_of(scene, "weather=storm").flash, 0, 0);
    assert_near(state_of(scene, text_of("weather=storm seconds=%.9f", strike + 0.025)).flash, 0.5, 1e-6);
    assert_near(state_of(scene, text_of("weather=rain seconds=%.9f", strike + 0.025)).flash, 0, 0);
    gh_image *image = draw(scene, text_of("weather=storm without=precipitation seconds=%.9f", strike + 0.25));
    assert_color(image, 9, 9, 1.5 * exp(-1), 1.5 * exp(-1), 1.8 * exp(-1));
}

static size_t count_alive(const gh_emitter *emitter, double seconds)
{
    gh_births births = gh_emitter_births(emitter, seconds);
    size_t alive = 0;
    gh_particle particle;
    for (int64_t number = births.first; number <= births.last; number++)
        alive += gh_particle_at(emitter, number, seconds, glms_vec3_zero(), &particle);
    return alive;
}

TEST(emitters_are_in_steady_state_at_any_instant)
{
    gh_emitter rain = gh_emitter_preset(GH_PRESET_RAIN), snow = gh_emitter_preset(GH_PRESET_SNOW);
    gh_emitter downpour = gh_emitter_preset(GH_PRESET_DOWNPOUR), drizzle = gh_emitter_preset(GH_PRESET_DRIZZLE);
    for (int power = -1; power < 9; power++) {
        double seconds = power < 0 ? 0 : 1.2345 * pow(10, power);
        assert_near((double)count_alive(&rain, seconds), 500 * 1.2, 1);
        assert_near((double)count_alive(&snow, seconds), 100 * 6, 1);
        assert_near((double)count_alive(&downpour, seconds), 380, 1);
        assert_near((double)count_alive(&drizzle, seconds), 160, 1);
    }
    rain.intensity = 0.5;
    assert_near((double)count_alive(&rain, 3), 300, 40);
    rain = (gh_emitter){.interval = 0.001, .lifespan = 5, .cap = 50, .intensity = 1};
    assert_in_range(count_alive(&rain, 3), 49, 50);
}

TEST(a_particle_moves_at_its_velocity_and_the_wind_carries_it)
{
    gh_emitter rain = gh_emitter_preset(GH_PRESET_RAIN), snow = gh_emitter_preset(GH_PRESET_SNOW);
    gh_particle now = {0}, later = {0};
    for (int64_t number = -50; number < 0; number++) {
        assert_true(gh_particle_at(&rain, number, 0, gh_vec3(3, 0, 0), &now));
        assert_near(now.velocity.z, -50, 2.5);
        assert_near(now.velocity.y, 2, 1e-6);
        assert_near(now.velocity.x, 3, 1e-6);
        assert_true(gh_particle_at(&snow, number, 1, gh_vec3(3, 0, 0), &now) &&
                    gh_particle_at(&snow, number, 1.01, gh_vec3(3, 0, 0), &later));
        assert_near(now.velocity.z, -2, 1);
        for (int axis = 0; axis < 3; axis++)
            assert_near((later.position.raw[axis] - now.position.raw[axis]) / 0.01, now.velocity.raw[axis], 0.03);
    }
}

/* The light in an image, in square metres of white at a depth of 20 m. */
static double energy(const gh_scene *scene, int side)
{
    gh_image *image = draw_as(scene, text_of("size=%dx%d", side, side), GH_PIXELS_16);
    double sum = 0;
    for (size_t i = 0; i < gh_image_pixel_count(image); i++)
        sum += gh_image_sample(image, 4 * i) / 65535.0;
    return sum * pow(40.0 / side, 2);
}

TEST(thin_streaks_and_small_flakes_keep_their_energy)
{
    static const char scene[] =
        "{" FRONT_VIEW ", " DARK_SKY
        ", 'emitters': [{'position': [0, 20, 0], 'offset_min': [-15, 0, -12], 'offset_max': [15, 0, 15],"
        " 'interval': 0.005, 'velocity': [0.5, 0, -2], 'size': 0.08, 'streak': %g, 'glows': true}]}";
    gh_scene *streaks = load_scene(text_of(scene, 0.5)), *flakes = load_scene(text_of(scene, 0.0));
    for (int side = 50; side <= 800; side *= 2) {
        /* 200 of each. Two tents fill a quarter of their quad, and the bell a third of its disc. */
        assert_near(energy(streaks, side) / (200 * 0.08 * (0.5 * hypot(0.5, 2) + 0.08) / 4), 1, 0.1);
        assert_near(energy(flakes, side) / (200 * GH_PI * 0.04 * 0.04 / 3), 1, 0.1);
    }
}

TEST(streaks_lie_along_the_velocity)
{
    gh_scene *scene =
        load_scene("{" FRONT_VIEW ", " DARK_SKY ", 'emitters': [{'position': [0, 32, 0], 'interval': 1, 'velocity': "
                   "[10, 0, -10], 'size': 2, 'streak': 3, 'glows': true}]}");
    gh_image *image = draw(scene, "");
    assert_true(channel_at(image, 37, 37, 0) > 100 && channel_at(image, 26, 26, 0) > 100);
    assert_int_equal(channel_at(image, 37, 26, 0), 0);
}

TEST(a_sky_objects_emitter_runs_while_it_is_visible)
{
    gh_scene *scene = load_scene(text_of(
        "{" FRONT_VIEW ", 'sky': {'objects': [{'mesh': %s, 'begin': 0.4, 'end': 0.6, 'emitter': {'preset': 'hail'}}]}}",
        full_card(9)));
    assert_int_equal(count_instances(frame_of(scene, "time=0.5"), GH_LAYER_PRECIPITATION), 1);
    assert_int_equal(count_instances(frame_of(scene, "time=0.7"), GH_LAYER_PRECIPITATION), 0);
}

TEST(clouds_have_finite_colours_with_lightning_or_without)
{
    gh_scene *scene = load_scene("{" FRONT_VIEW "}");
    for (int kind = GH_WEATHER_CLEAR; kind < GH_WEATHER_KINDS; kind++) {
        const gh_frame *frame = frame_of(scene, text_of("weather=%s", gh_weather_names[kind]));
        GH_EACH (cloud, frame->passes[GH_PASS_SKY].draws)
            GH_EACH (color, cloud->mesh->colors)
                assert_true(gh_is_finite(glms_vec3(*color)));
    }
}
