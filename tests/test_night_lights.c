/* Street lamps and vehicles. */
#include "tests/support/stage.h"

#define FLAT "{'mesh': {'box': [200, 200, 1]}, 'position': [0, 0, -1]}"
/* Rises 1 in 4 to the north, through the origin. */
#define HILL                                                                                                           \
    "{'mesh': {'positions': [[-99, -99, -24.75], [99, -99, -24.75], [99, 99, 24.75], [-99, 99, 24.75]], 'triangles': " \
    "[[0, 1, 2], [0, 2, 3]]}}"
#define POST "'mesh': {'box': [0.1, 0.1, 5]}, 'lamp': {}"
#define CAR "'mesh': {'box': [1.8, 4, 1.4]}"

/* From so high up that it is a plan: 40 m across, at 5 pixels a metre. */
static gh_scene *plan(const char *objects)
{
    return load_scene(text_of("{'size': [200, 200], " DARK_SKY
                              ", 'objects': [%s], 'shots': [{'name': 's', 'time': '23:00'}],"
                              " 'cameras': {'c': {'position': [0, 0, 2000], 'look_at': [0, 0, 0], 'fov': 1.1459}}}",
                              objects));
}

static int light_at(const gh_image *image, double x, double y, int channel)
{
    return channel_at(image, (int)(100 + 5 * x), (int)(100 - 5 * y), channel);
}

TEST(night_lights_come_on_in_dusk_and_fade_over_dawn)
{
    assert_near(gh_night_lights(&gh_default_parameters, 19.55 / 24), 0, 1e-12);
    assert_true(gh_night_lights(&gh_default_parameters, 19.57 / 24) > 0);
    assert_near(gh_night_lights(&gh_default_parameters, 20.5 / 24), 1, 1e-12);
    assert_near(gh_night_lights(&gh_default_parameters, 5.5 / 24), 1, 1e-12);
    assert_near(gh_night_lights(&gh_default_parameters, 6.0 / 24), 0.5, 1e-12);
    assert_near(gh_night_lights(&gh_default_parameters, 6.5 / 24), 0, 1e-12);
    const gh_frame *day = frame_of(plan(FLAT ", {" POST "}, {" CAR ", 'vehicle': {'player': true}}"), "time=12:00");
    assert_int_equal(day->passes[GH_PASS_BLENDED].instances.count + day->lights.count, 0);
}

TEST(a_pool_fades_to_nothing_at_7_6_metres_and_follows_a_slope)
{
    for (int hill = 0; hill < 2; hill++) {
        gh_image *image = draw(plan(hill ? HILL ", {" POST "}" : FLAT ", {" POST "}"), "");
        for (int degrees = 0; degrees < 360; degrees += 30) {
            double x = gh_sin(degrees), y = gh_cos(degrees);
            assert_true(light_at(image, 2.5 * x, 2.5 * y, 0) > light_at(image, 5 * x, 5 * y, 0));
            assert_true(light_at(image, 6.6 * x, 6.6 * y, 0) > 0);
            assert_int_equal(light_at(image, 7.8 * x, 7.8 * y, 0), 0);
        }
    }
}

TEST(a_halo_shows_from_above_and_a_fallen_lamp_is_dark)
{
    assert_true(light_at(draw(plan("{" POST "}"), ""), 0.3, 0, 0) > 80);
    const char *fallen = FLAT ", {" POST ", 'loose': true, 'material': {'glow': '#fff'}}, {" CAR
                              ", 'position': [3, 0, 0], 'actor': true}";
    assert_true(same_image(draw(plan(fallen), ""), plain_image(200, 200, 0x000000ff)));
}

TEST(lamps_give_real_light_to_actors_alone)
{
    /* Lamps light no walls, so only the tops can tell; and a tall top is out of the pool's reach. */
    gh_image *image = draw(plan("{'mesh': {'box': [0.1, 0.1, 5]}, 'lamp': {'head': [0, 0, 5]}},"
                                "{'mesh': {'box': [1, 1, 4.6]}, 'position': [3, 0, 0], 'actor': true}, {'mesh': "
                                "{'box': [1, 1, 4.6]}, 'position': [-3, 0, 0]}"),
                           "");
    assert_true(light_at(image, 3, 0, 0) > 30);
    assert_int_equal(light_at(image, -3, 0, 0), 0);
}

TEST(the_three_nearest_lamps_light_actors_and_hand_over_by_fading)
{
    gh_buffer posts = {.arena = test_arena()};
    for (int i = 0; i < 6; i++)
        gh_buffer_format(&posts, "%s{" POST ", 'position': [%d, 0, 0]}", i ? ", " : "", 10 * i);
    gh_scene *scene = plan(gh_buffer_string(&posts));
    double before[6] = {0};
    for (int step = 0; step <= 500; step++) {
        scene->cameras.items[0].look_at.x = (float)step / 10;
        const gh_frame *frame = frame_of(scene, "");
        double now[6] = {0};
        assert_int_equal(frame->lights.count, 3);
        GH_EACH (light, frame->lights)
            now[(int)(light->position.x / 10)] = light->color.x;
        assert_true(now[(step + 50) / 100] > 0);
        for (int i = 0; i < 6 && step; i++)
            assert_near(now[i], before[i], 0.5);
        memcpy(before, now, sizeof now);
    }
}

TEST(beams_reach_15_metres_up_a_hill_and_tails_glow_red)
{
    gh_image *image = draw(plan(HILL ", {" CAR ", 'pitch': 14, 'vehicle': {}}"), "");
    assert_true(light_at(image, 0, 7, 2) > 60 && light_at(image, 0, 14.5, 0) > 0);
    assert_int_equal(light_at(image, 0, 17.3, 0) + light_at(image, 6, 6, 0), 0);
    assert_true(light_at(image, 0, -3, 0) > 60 && light_at(image, 0, -3, 0) > 4 * light_at(image, 0, -3, 1));
    gh_image *eastbound = draw(plan(HILL ", {" CAR ", 'heading': 90, 'vehicle': {}}"), "");
    assert_true(light_at(eastbound, 7, 0, 2) > 60 && light_at(eastbound, 0, 7, 2) == 0);
}

static size_t count_beams(const char *vehicle)
{
    gh_scene *scene = plan(text_of(FLAT ", {" CAR ", 'vehicle': {%s}}", vehicle));
    const gh_frame *frame = frame_of(scene, "");
    size_t beams = 0;
    GH_EACH (each, frame->passes[GH_PASS_BLENDED].draws)
        beams += each->surface.texture == scene->sprites.texture[GH_SPRITE_BEAM];
    assert_int_equal(count_instances(frame, GH_LAYER_HEADLIGHTS) > 0, beams > 0);
    return beams;
}

TEST(only_driven_motor_vehicles_have_lights)
{
    assert_int_equal(count_beams(""), 2);
    assert_int_equal(count_beams("'kind': 'two_wheeler'"), 1);
    assert_int_equal(count_beams("'kind': 'bicycle'") + count_beams("'kind': 'trailer'"), 0);
    assert_int_equal(count_beams("'state': 'parked'") + count_beams("'state': 'wreck'"), 0);
}

TEST(only_the_players_car_lights_a_wall_and_only_within_its_cone)
{
    static const char street[] = "{" FRONT_VIEW ", " DARK_SKY ", 'objects': [{'mesh': %s}, {" CAR
                                 ", 'position': [0, -3, -0.7], 'vehicle': {'player': %s}}]}";
    gh_scene *player = load_scene(text_of(street, full_card(10), "true"));
    assert_true(channel_at(draw(player, "time=23:00"), 32, 32, 0) > 100);
    assert_int_equal(channel_at(draw(player, "time=23:00"), 2, 32, 0), 0);
    assert_int_equal(channel_at(draw(player, "time=23:00 without=headlights"), 32, 32, 0), 0);
    assert_int_equal(channel_at(draw(load_scene(text_of(street, full_card(10), "false")), "time=23:00"), 32, 32, 0), 0);
}

TEST(glows_and_night_only_lights_follow_the_night)
{
    gh_scene *scene = load_scene(text_of(
        "{" FRONT_VIEW ", " DARK_SKY ", 'objects': [{'mesh': %s, 'material': {'glow': '#f00', 'glow_energy': 0.8}}],"
        " 'lights': [{'position': [0.5, 31, -0.5], 'color': '#00f', 'range': 1000, 'night_only': true}]}",
        full_card(32)));
    assert_color(draw(scene, "time=06:00"), 32, 32, 0.4, 0, 0.5);
    assert_color(draw(scene, "time=12:00"), 32, 32, 0, 0, 0);
}

TEST(the_lamps_that_light_actors_follow_a_camera_along_its_path)
{
    gh_scene *scene =
        load_scene("{'cameras': {'c': {'position': [0, -9, 2], 'look_at': [0, 0, 0],"
                   " 'path': [{'at': 0}, {'at': 9, 'position': [90, -9, 2], 'look_at': [90, 0, 0]}]}}, 'objects': ["
                   "{'name': 'west', 'mesh': {'box': [0.1, 0.1, 4]}, 'lamp': {}},"
                   "{'name': 'east', 'mesh': {'box': [0.1, 0.1, 4]}, 'lamp': {}, 'position': [90, 0, 0]}],"
                   " 'sky': {'keyframes': [{'ambient': {}}]}, 'shots': [{'name': 's', 'time': '23:00'}]}");
    assert_string_equal(frame_of(scene, "seconds=0")->lights.items[0].name, "west");
    assert_string_equal(frame_of(scene, "seconds=9")->lights.items[0].name, "east");
}
