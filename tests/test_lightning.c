/* The light of a flash, and bolts that a script puts at a place. */
#include "tests/support/from_above.h"

/* At the peak of a bolt 1 km to the north. */
#define PEAK "script=bolt~0~1000~0~at~1 seconds=1.05"

static gh_scene *floor_with(const char *objects)
{
    return load_scene(text_of("{" TOP_VIEW ", " DARK_SKY
                              ", 'objects': [{'mesh': %s, 'material': {'color': [1, 0.5, 0]}} %s]}",
                              level_square(40, 0), objects));
}

TEST(a_flash_is_a_cool_light_that_keeps_the_albedo)
{
    gh_scene *scene = floor_with("");
    gh_image *peak = draw(scene, PEAK);
    double red = channel_at(peak, 32, 32, 0);
    assert_in_range((int)red, 60, 220);
    assert_near(channel_at(peak, 32, 32, 1), red * 0.5 * 0.86 / 0.78, 1.5);
    assert_int_equal(channel_at(peak, 32, 32, 2), 0);
    assert_near(channel_at(draw(scene, "script=bolt~0~1000~0~at~1 seconds=1.25"), 32, 32, 0), red / exp(1), 1.5);
    assert_color(draw(scene, "script=bolt~0~1000~0~at~1 seconds=0.99"), 32, 32, 0, 0, 0);
}

TEST(a_flash_casts_its_deepest_shadow_away_from_the_bolt)
{
    gh_scene *scene = floor_with(", {'mesh': {'box': [40, 0.5, 8]}}");
    gh_image *image = draw(scene, PEAK);
    int open = channel_at(image, 32, 2, 0), north = channel_at(image, 32, 29, 0), south = channel_at(image, 32, 35, 0);
    assert_true(south < north && north < open);
    assert_int_equal(channel_at(draw(scene, PEAK " without=shadows"), 32, 35, 0), open);
}

TEST(a_flash_leaves_a_closed_room_dark_unless_it_is_a_pulse)
{
    gh_scene *room = load_scene("{" FRONT_VIEW ", " DARK_SKY ", 'objects': ["
                                "{'mesh': {'box': [9, 9, 1]}, 'position': [0, 0, -3]},"
                                "{'mesh': {'box': [9, 9, 1]}, 'position': [0, 0, 2]},"
                                "{'mesh': {'box': [9, 1, 6]}, 'position': [0, 4, -3]},"
                                "{'mesh': {'box': [9, 1, 6]}, 'position': [0, -4, -3]},"
                                "{'mesh': {'box': [1, 9, 6]}, 'position': [4, 0, -3]},"
                                "{'mesh': {'box': [1, 9, 6]}, 'position': [-4, 0, -3]}]}");
    assert_true(same_image(draw(room, PEAK), plain_image(64, 64, 0x000000ff)));
    assert_color(draw(room, PEAK " lightning=pulse"), 32, 32, 1, 1, 1);
}

TEST(a_flash_lights_the_clouds_most_on_its_own_side)
{
    gh_scene *scene = load_scene("{" FRONT_VIEW ", " DARK_SKY "}");
    int sums[3] = {0};
    const char *const scripts[] = {"none", "bolt~0~-1000~0~at~0", "bolt~600~800~0~at~0"};
    for (size_t i = 0; i < GH_COUNT(scripts); i++) {
        gh_image *image = draw(scene, text_of("weather=overcast seconds=0.05 script=%s", scripts[i]));
        for (int x = 0; x < 32; x++)
            sums[i] += channel_at(image, x, 6, 2);
    }
    assert_true(sums[0] < sums[1] && sums[1] < sums[2]);
}

TEST(a_scripted_bolt_is_measured_from_the_viewer_and_stands_before_what_is_beyond_it)
{
    gh_scene *scene = load_scene(text_of(
        "{" FRONT_VIEW ", " DARK_SKY ", 'objects': [{'mesh': %s, 'material': {'color': '#000'}}]}", full_card(900)));
    gh_lightning lightning = state_of(scene, "script=bolt~400~300~0~at~2 viewpoint=57,300,0 seconds=2.25").lightning;
    assert_near(lightning.last.bearing, 90, 1e-9);
    assert_near(lightning.last.distance, 343, 1e-9);
    assert_near(lightning.thunder_delay, 0.75, 1e-9);

    /* The foot is 8 pixels right of the middle and 8 below it. */
    gh_image *near = draw(scene, "script=bolt~100~400~-100~at~0 seconds=0.05");
    assert_true(channel_at(near, 39, 39, 2) + channel_at(near, 40, 39, 2) > 20);
    assert_int_equal(channel_at(near, 40, 44, 2), 0);
    gh_image *far = draw(scene, "script=bolt~300~1200~-300~at~0 seconds=0.05");
    assert_true(same_image(far, plain_image(64, 64, 0x000000ff)));
}

static const char *history_error(const char *script)
{
    return scene_error(text_of("{" FRONT_VIEW ", 'surfaces': {'history': '%s'}}", script));
}

TEST(a_wrong_bolt_is_refused)
{
    assert_contains(history_error("rain, bolt 1 2"), "step 2: the bolt's Z");
    assert_contains(history_error("bolt 1 2 3 at noon"), "expected seconds");
    gh_buffer many = {.arena = test_arena()};
    for (int i = 0; i <= GH_MOST_BOLTS; i++)
        gh_buffer_format(&many, "bolt 0 0 0 at %d, ", i);
    assert_contains(history_error(gh_buffer_string(&many)), "at most 16 bolts");
}
