/* Walls stop the light of lamps, vehicles and windows. */
#include "tests/support/stage.h"

#define FLAT "{'mesh': {'box': [200, 200, 1]}, 'position': [0, 0, -1]}"
#define LAMP "{'mesh': {'box': [0.1, 0.1, 5]}, 'lamp': {}}"

/* From so high up that it is a plan: 40 m across, at 5 pixels a metre. */
static gh_image *plan(const char *objects)
{
    return draw(load_scene(text_of("{'size': [200, 200], " DARK_SKY ", 'objects': [" FLAT ", %s], 'cameras': {'c': "
                                   "{'position': [0, 0, 2000], 'look_at': [0, 0, 0], 'fov': 1.1459}}}",
                                   objects)),
                "time=21:00");
}

static int light_at(const gh_image *image, double x, double y)
{
    return channel_at(image, (int)(100 + 5 * x), (int)(100 - 5 * y), 0);
}

TEST(a_wall_half_as_high_as_a_lamp_shades_the_pool_to_twice_its_distance)
{
    gh_image *open = plan(LAMP), *walled = plan(LAMP ", {'mesh': {'box': [0.01, 30, 2.5]}, 'position': [2, 0, 0]}");
    for (int y = -3; y <= 3; y++) {
        assert_true(light_at(open, 3.7, y) > 0 && light_at(open, 4.3, y) > 0);
        assert_int_equal(light_at(walled, 2.3, y) + light_at(walled, 3.7, y), 0);
        assert_near(light_at(walled, 4.3, y), light_at(open, 4.3, y), 1);
        assert_near(light_at(walled, -3, y), light_at(open, -3, y), 1);
    }
}

TEST(what_casts_no_shadow_stops_no_pool)
{
    gh_image *image = plan(LAMP ", {'mesh': {'box': [0.01, 30, 7]}, 'position': [2, 0, 0], 'casts': false}");
    assert_near(light_at(image, 4, 0), light_at(plan(LAMP), 4, 0), 1);
}

TEST(a_lamp_lights_no_actor_behind_a_wall)
{
    gh_image *image = plan(LAMP ", {'mesh': {'box': [0.1, 30, 7]}, 'position': [2, 0, 0]},"
                                "{'mesh': {'box': [1, 1, 2]}, 'position': [3.5, 0, 0], 'actor': true},"
                                "{'mesh': {'box': [1, 1, 2]}, 'position': [-3.5, 0, 0], 'actor': true}");
    assert_true(light_at(image, -3.5, 0) > 30);
    assert_int_equal(light_at(image, 3.5, 0), 0);
}

TEST(a_wall_stops_beams_and_the_players_spotlight)
{
    const char *car = "{'mesh': {'box': [1.8, 4, 1.4]}, 'vehicle': {'player': true}}";
    gh_image *open = plan(car);
    gh_image *walled = plan(text_of("%s, {'mesh': {'box': [30, 0.1, 3]}, 'position': [0, 7, 0]}", car));
    assert_true(light_at(walled, 0, 6) > 60);
    for (int y = 8; y < 15; y++) {
        assert_true(light_at(open, 0, y) > 0);
        assert_int_equal(light_at(walled, 0, y), 0);
    }
}

TEST(a_wall_hides_the_halo_of_a_lamp_just_behind_it)
{
    static const char street[] = "{" FRONT_VIEW ", " DARK_SKY ", 'objects': [{'mesh': {'box': [0.1, 0.1, 5]},"
                                 " 'position': [0, 10, -5], 'lamp': {}}, {'mesh': %s}]}";
    assert_true(channel_at(draw(load_scene(text_of(street, full_card(11))), "time=23:00"), 32, 31, 0) > 80);
    assert_int_equal(channel_at(draw(load_scene(text_of(street, full_card(9.8))), "time=23:00"), 32, 31, 0), 0);
}

/* What a shop window that faces south throws on a block 10 m high, which it stands on. */
static int spill_on_block(double side)
{
    return light_at(plan(text_of("{'mesh': {'box': [%g, %g, 10]}}, {'mesh': {'positions': [[-1, 0, 0], [1, 0, 0],"
                                 " [1, 0, 2], [-1, 0, 2]], 'triangles': [[0, 1, 2], [0, 2, 3]]},"
                                 " 'position': [0, 0, 10.5], 'material': {'glass': 'shop'}}",
                                 side, side)),
                    0, -1.2);
}

TEST(a_window_spills_light_on_a_wide_terrace_but_not_on_a_roof)
{
    assert_true(spill_on_block(150) > 20);
    assert_int_equal(spill_on_block(8), 0);
}
