/* The physical sky: its air, its sun, moon and stars, the "sky" command, and what reaches the frame. */
#include "tests/support/support.h"

#include "base/color.h"
#include "tests/support/sky_tracer.h"

#define STAGE                                                                                                       \
    "'size': [48, 32], 'objects': [{'mesh': {'box': [400, 400, 1]}, 'position': [0, 0, -1], 'material': {'color': " \
    "'#999'}}],"                                                                                                    \
    "'cameras': {'c': {'position': [0, 0, 2], 'look_at': [0, 10, 2], 'fov': 60}}"

static gh_scene *earth(const char *more)
{
    return load_scene(text_of("{'include': 'builtin:earth.json', " STAGE "%s}", more));
}

static gh_heavens heavens_of(const gh_scene *scene, const char *settings)
{
    return state_of(scene, settings).daylight.sky.heavens;
}

static double luminance(const gh_atmosphere *atmosphere, double sun_pitch, double azimuth, double pitch)
{
    gh_sky_ring ring = gh_sky_ring_at(atmosphere, gh_sin(pitch), gh_sin(sun_pitch));
    return gh_luma(gh_ring_luminance(&ring, gh_azimuth_of(azimuth)));
}

static double luma_at(const gh_image *image, int x, int y)
{
    return gh_luma(*(const vec3s *)gh_image_at(image, x, y));
}

static const gh_draw *sky_draw(const gh_frame *frame, const char *name)
{
    const gh_pass *pass = &frame->passes[GH_PASS_SKY];
    GH_EACH (each, pass->draws)
        if (strcmp(pass->instances.items[each->first_instance].name, name) == 0)
            return each;
    return NULL;
}

/* Each direction is allowed the tracer's own standard error twice over, and their mean is allowed nothing. */
TEST(twilight_is_within_a_tenth_of_a_path_tracer)
{
    enum { BATCHES = 8 };
    static const struct {
        double pitch;
        int paths; /* in a batch */
    } suns[] = {{-1, 100}, {-3, 200}, {-6, 450}, {-9, 700}};
    static const double looks[][2] = {{0, 25}, {90, 10}, {0, 90}, {180, 5}};
    const gh_atmosphere *atmosphere = gh_atmosphere_create(test_arena(), gh_earth_atmosphere);
    double mean_error = 0, count = 0;
    uint32_t seed = 0;
    for (size_t sun = 0; sun < GH_COUNT(suns); sun++) {
        for (size_t look = 0; look < GH_COUNT(looks); look++) {
            double ours = luminance(atmosphere, suns[sun].pitch, looks[look][0], looks[look][1]), mean = 0, square = 0;
            for (int batch = 0; batch < BATCHES; batch++) {
                double traced =
                    traced_luminance(suns[sun].pitch, looks[look][0], looks[look][1], suns[sun].paths, ++seed);
                mean += traced / BATCHES;
                square += traced * traced / BATCHES;
            }
            double noise = sqrt((square - mean * mean) / (BATCHES - 1)) / mean;
            assert_true(noise < 0.15);
            assert_near(ours / mean, 1, 0.1 + 2 * noise);
            mean_error += fabs(ours / mean - 1);
            count++;
        }
    }
    assert_near(mean_error / count, 0, 0.1);
}

TEST(thin_air_scatters_as_rayleigh_found)
{
    gh_atmosphere_desc thin = {.air = 0.01};
    const gh_atmosphere *atmosphere = gh_atmosphere_create(test_arena(), thin);
    /* The optical depth of all the Earth's air is about 0.097 for the eye. */
    double depth = 0.01 * 0.097;
    assert_near(luminance(atmosphere, 90, 0, 90) / (depth * 3 / (8 * GH_PI)), 1, 0.04);
    assert_near(luminance(atmosphere, 60, 180, 30) / (2 * depth * 3 / (16 * GH_PI)), 1, 0.04);
    assert_near(-log(gh_luma(gh_direct_light(atmosphere, 0, 0.5)) / gh_luma(gh_direct_light(atmosphere, 99, 1))),
                2 * depth, 1e-4);
}

TEST(the_sun_keeps_its_seasons)
{
    gh_scene *scene = earth("");
    /* At a solstice's noon it is the obliquity, 23.44 degrees, from where it is at an equinox. */
    gh_heavens june = heavens_of(scene, "date=2021-06-21T12:02Z place=50,0");
    assert_near(june.sun.pitch, 90 - 50 + 23.44, 0.03);
    assert_near(june.sun.heading, 180, 0.2);
    gh_heavens south = heavens_of(scene, "date=2021-12-21T11:58+10:00 place=-40,150");
    assert_near(south.sun.pitch, 90 - 40 + 23.44, 0.03);
    assert_near(gh_cos(south.sun.heading), 1, 1e-4);
    assert_near(south.sun.illuminance / june.sun.illuminance, pow(1.0163 / 0.9837, 2), 0.002);
}

TEST(the_moon_is_where_eclipses_put_it)
{
    gh_scene *scene = earth("");
    gh_heavens dallas = heavens_of(scene, "date=2024-04-08T13:42:40-05:00 place=32.78,-96.80");
    assert_near(dallas.moon.pitch, dallas.sun.pitch, 0.05);
    assert_near(dallas.moon.heading, dallas.sun.heading, 0.1);
    assert_true(dallas.moon.radius > dallas.sun.radius);
    assert_near(dallas.moon_lit, 0, 0.001);
    assert_near(heavens_of(scene, "date=2019-01-21T05:12Z place=20,-75").moon_lit, 1, 0.001);
}

TEST(stars_turn_about_the_pole_in_a_sidereal_day)
{
    gh_scene *scene = earth("");
    mat4s first = heavens_of(scene, "date=2020-03-01T22:00Z place=35,10").stars;
    mat4s quarter = heavens_of(scene, "date=2020-03-02T03:59:01Z place=35,10").stars;
    assert_near(glms_vec3_distance(glms_vec3(quarter.col[2]), gh_direction(0, 35)), 0, 1e-5);
    /* What stood 90 degrees to the east has taken the equinox's place. */
    assert_near(glms_vec4_distance(quarter.col[1], first.col[0]), 0, 1e-4);
}

TEST(dates_and_clocks_name_the_same_instants)
{
    gh_scene *scene = earth("");
    static const char *const alike[] = {"date=2013-05-27T13:30Z",       "date=2013-05-28T01:00+11:30",
                                        "date=2013-05-27T08:30",        "date=2013-05-27 time=08:30",
                                        "date=2013-05-25T13:30Z day=2", "date=2013-05-26T23:30Z skip=14",
                                        "date=2013-05-26 minutes=1950"};
    gh_heavens wanted = heavens_of(scene, "date=2013-05-27T09:30-04:00 place=42,-75");
    for (size_t i = 0; i < GH_COUNT(alike); i++) {
        gh_heavens got = heavens_of(scene, text_of("place=42,-75 %s", alike[i]));
        assert_near(got.sun.heading, wanted.sun.heading, 1e-3);
        assert_near(got.moon.pitch, wanted.moon.pitch, 1e-3);
    }
    /* With no place, the zone gives the longitude. */
    assert_near(heavens_of(scene, "date=2013-04-15T12:00+09:00").sun.heading, 180, 0.5);
}

static double stopped_clock(void *user)
{
    (void)user;
    return 0;
}

TEST(a_running_world_takes_a_date_on_any_of_its_days)
{
    gh_scene *scene = earth(", 'world': {'place': '42,-75'}");
    gh_environment *environment = gh_environment_create(gh_scene_world(scene), stopped_clock, NULL, NULL);
    assert_true(gh_environment_set(environment, "skip", "100", NULL));
    assert_true(gh_environment_set(environment, "date", "2013-05-27T09:30-04:00", NULL));
    gh_state state = gh_state_at(gh_scene_world(scene), gh_environment_moment(environment));
    gh_environment_free(environment);
    assert_near(state.daylight.sky.heavens.moon.heading, heavens_of(scene, "date=2013-05-27T13:30Z").moon.heading,
                1e-3);
}

TEST(without_a_date_every_day_is_a_pleasant_one)
{
    gh_scene *scene = earth("");
    assert_near(heavens_of(scene, "time=06:05").sun.pitch, 0, 1);
    assert_near(heavens_of(scene, "time=20:20").sun.pitch, 0, 1);
    assert_near(heavens_of(scene, "time=20:20 day=200").sun.pitch, heavens_of(scene, "time=20:20").sun.pitch, 1e-3);
    assert_true(heavens_of(scene, "time=darktide").moon.pitch > 20);
    assert_true(heavens_of(scene, "time=darktide").moon_lit > 0.95);
    assert_true(heavens_of(scene, "time=darktide day=14").moon_lit < 0.05);
}

TEST(the_night_follows_the_sun_and_not_the_clock)
{
    gh_scene *scene = earth("");
    gh_state midnight_sun = state_of(scene, "date=2020-06-21T00:00 place=78,15");
    gh_state polar_night = state_of(scene, "date=2020-12-21T12:30 place=78,15");
    assert_near(midnight_sun.darkness + midnight_sun.night_lights, 0, 0);
    assert_near(polar_night.darkness + polar_night.night_lights, 2, 0);
    assert_true(polar_night.lit_shares.home > 0.3);
    assert_true(polar_night.play.hash != midnight_sun.play.hash);
    assert_near(heavens_of(scene, "date=2020-04-15T15:00Z place=35,140 option=always_day").sun.heading, 180, 1);
}

TEST(noon_and_midnight_both_read_and_the_moon_lights_the_night)
{
    gh_scene *scene = earth("");
    int noon = channel_at(draw(scene, "time=13:00"), 24, 28, 1),
        full = channel_at(draw(scene, "time=01:00"), 24, 28, 1);
    int new_moon = channel_at(draw(scene, "time=01:00 day=14"), 24, 28, 1);
    assert_in_range(noon, 130, 220);
    assert_in_range(full, new_moon + 10, noon / 2);
    assert_in_range(new_moon, 20, 60);
}

TEST(the_light_comes_from_the_discs_that_are_drawn)
{
    gh_scene *scene = earth("");
    const gh_frame *day = frame_of(scene, "time=09:00"), *night = frame_of(scene, "time=01:00");
    vec3s sun = gh_unit_or_zero(gh_box_centre(sky_draw(day, "sun")->mesh->bounds));
    assert_near(glms_vec3_distance(sun, gh_direction(day->lighting.sun_heading, day->lighting.sun_pitch)), 0, 2e-3);
    assert_true(day->sun_shadow);
    assert_null(sky_draw(day, "stars"));
    assert_null(sky_draw(night, "sun"));
    assert_non_null(sky_draw(night, "stars"));
    assert_near(night->lighting.sun_brightness, 0, 0);
    const gh_light *moonlight = &night->lights.items[night->lights.count - 1];
    assert_string_equal(moonlight->name, "moon");
    assert_true(moonlight->shadow);
    vec3s moon = gh_unit_or_zero(gh_box_centre(sky_draw(night, "moon")->mesh->bounds));
    assert_near(glms_vec3_distance(moon, gh_unit_or_zero(moonlight->position)), 0, 2e-3);
}

TEST(the_moons_lit_side_faces_the_sun)
{
    /* A waxing half moon in the south has the sunset on its right. */
    gh_body moon = heavens_of(earth(""), "date=2024-03-17T19:00Z place=50,0").moon;
    vec3s way = gh_direction(moon.heading, moon.pitch);
    gh_scene *scene = load_scene(text_of("{'include': 'builtin:earth.json', 'size': [32, 32], 'cameras': {'c': "
                                         "{'position': [0, 0, 0], 'look_at': [%f, %f, %f], 'fov': 2}}}",
                                         way.x, way.y, way.z));
    gh_image *image = draw_as(scene, "date=2024-03-17T19:00Z place=50,0 weather=clear", GH_PIXELS_FLOAT);
    assert_true(luma_at(image, 24, 16) > 2 * luma_at(image, 8, 16));
}

TEST(the_picture_shows_the_luminance_that_is_printed)
{
    gh_scene *scene = load_scene("{'include': 'builtin:earth.json', 'size': [9, 9], 'cameras': {'c': "
                                 "{'position': [0, 0, 0], 'look_at': [0, 1, 1]}}}");
    for (const char *const *time = (const char *const[]){"10:00", "20:50", NULL}; *time; time++) {
        const char *settings = text_of("weather=clear time=%s", *time);
        gh_fields *sky = gh_shot_sky(shot_of(scene, settings), (const double[]){0, 45}, 1, NULL);
        double exposed = gh_fields_find(sky, "luminance.0")->number * state_of(scene, settings).daylight.exposure;
        gh_fields_free(sky);
        /* The white balance moves a blue's luminance a little. */
        assert_near(luma_at(draw_as(scene, settings, GH_PIXELS_FLOAT), 4, 4) / exposed, 1, 0.05);
    }
}

TEST(weather_hides_the_sun_and_thickens_the_aerial_perspective)
{
    gh_scene *scene = earth("");
    gh_lighting clear = state_of(scene, "time=12:00").lighting,
                rain = state_of(scene, "time=12:00 weather=rain").lighting;
    /* The air's depth of 0.0955 is spread over 8 km, and the aerosols' 0.085 over 2.5. */
    assert_near(clear.fog.density, 0.0955 / 8000 + 0.085 / 2500, 1e-6);
    assert_near(gh_fog_reach(&rain.fog), 700, 1e-6);
    assert_true(rain.sun_brightness < clear.sun_brightness / 10);
    gh_scene *hazy = earth(", 'sky': {'atmosphere': {'distance_scale': 10}}");
    assert_near(state_of(hazy, "time=12:00").lighting.fog.density, 10 * clear.fog.density, 1e-9);
    vec3s sunset = state_of(scene, "time=20:05").lighting.sun_color;
    assert_true(sunset.r > 2 * sunset.g && sunset.g > 2 * sunset.b);
}

TEST(the_most_extreme_atmospheres_stay_finite)
{
    static const char *const airs[] = {"'air': 0, 'aerosol_depth': 0, 'ozone': 0, 'ground_albedo': 0",
                                       "'air': 4, 'aerosol_depth': 1, 'ozone': 0, 'ground_albedo': 1"};
    for (size_t i = 0; i < GH_COUNT(airs); i++) {
        gh_scene *scene = earth(text_of(", 'sky': {'atmosphere': {%s}, 'cloud_cover': 0.5}", airs[i]));
        for (const char *const *time = (const char *const[]){"13:00", "20:40", "01:00 day=4000000000", NULL}; *time;
             time++) {
            gh_image *image = draw_as(scene, text_of("time=%s", *time), GH_PIXELS_FLOAT);
            for (int y = 0; y < image->height; y++)
                assert_near(luma_at(image, 24, y), 15, 15);
        }
    }
}

TEST(an_export_carries_the_sky)
{
    write_json("a.json", "{'include': 'builtin:earth.json', 'shading': 'pbr', " STAGE "}");
    assert_exit(0, "goldenhour render a.json --time 21:30 -o a.png && goldenhour export a.json --time 21:30 -o export");
    assert_exit(0, "goldenhour render export -o b.png && goldenhour diff a.png b.png");
    assert_exit(0, "goldenhour judge export a.png");
    assert_exit(1, "goldenhour judge a.json a.png --time 21:20");
}

TEST(the_panorama_holds_the_printed_light_where_an_environment_expects_it)
{
    json_t *sky = parse_json(assert_exit(0, "goldenhour sky --time 09:00 --look 0.9375,44.0625 --look 90,-30 --json "
                                            "--width 192 -o sky.hdr")
                                 .out);
    gh_image *panorama = load_image("sky.hdr");
    assert_near(luma_at(panorama, 48, 24) / number_at(sky, "luminance.0"), 1, 0.02);
    double level = 0, texel = GH_PI / 96;
    for (int y = 0; y < 48; y++)
        for (int x = 0; x < 192; x++)
            level += luma_at(panorama, x, y) * sin((y + 0.5) * texel) * cos((y + 0.5) * texel) * texel * texel;
    double printed =
        number_at(sky, "sky.illuminance") + number_at(sky, "sun.illuminance") * gh_sin(number_at(sky, "sun.pitch"));
    assert_near(level / printed, 1, 0.04);
    assert_near(number_at(sky, "luminance.1"), 0.06 * printed / GH_PI, 1);

    assert_exit(0, "goldenhour sky --time 09:00 --width 192 --no-discs -o sky.hdr");
    gh_scene *lit = load_scene("{'color_space': 'linear', 'size': [9, 9], 'skybox': 'sky.hdr', 'cameras': {'c': "
                               "{'position': [0, 0, 0], 'look_at': [1, 0.5, 0.5]}}}");
    sky = parse_json(assert_exit(0, "goldenhour sky --time 09:00 --look 63.43,24.09 --json").out);
    assert_near(luma_at(draw_as(lit, "", GH_PIXELS_FLOAT), 4, 4) / number_at(sky, "luminance.0"), 1, 0.05);
}

TEST(mistakes_are_named)
{
    static const char *const mistakes[][2] = {{"--date 2023-02-29", "is not a date"},
                                              {"--place 91,0", "a latitude from -90 to 90"},
                                              {"--place 42", "expected LATITUDE,LONGITUDE"},
                                              {"--look 10", "expected HEADING,PITCH"},
                                              {"--look 0,nan", "a pitch from -90 to 90"},
                                              {"-o sky.png", "end the name in .hdr"},
                                              {"--weather rain", "takes no weather"},
                                              {"plain.json", "has no physical sky"},
                                              {"plain.json --date 2020-01-01", "needs a physical sky"}};
    write_json("plain.json", "{" STAGE "}");
    for (size_t i = 0; i < GH_COUNT(mistakes); i++)
        assert_contains(assert_exit(2, "goldenhour sky %s", mistakes[i][0]).err, mistakes[i][1]);
    assert_contains(scene_error("{'sky': {'atmosphere': {}}}"), "\"color_space\": \"linear\"");
    assert_contains(scene_error("{'color_space': 'linear', 'sky': {'atmosphere': {}, 'keyframes': [{}]}}"),
                    "cannot go with an atmosphere");
}
