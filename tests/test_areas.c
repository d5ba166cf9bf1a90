/* Parts of the map with their own weather, climate and odds of day groups. */
#include "tests/support/stage.h"

#define DAYS "'sky': {'groups': [{'name': 'fair', 'weight': 3}, {'name': 'dull', 'weight': 1}]}"

/* The area lies from 100 to 200 m east of the camera. */
static const char *with_area(const char *keys)
{
    return text_of("{" FRONT_VIEW ", " DAYS ", 'areas': [{'min': [100, -50], 'max': [200, 50], 'blend': 40, %s}]}",
                   keys);
}

TEST(an_areas_weather_eases_into_its_surroundings)
{
    gh_scene *scene = load_scene(with_area("'weather': 'snow'"));
    assert_near(state_of(scene, "").weather.snow, 0, 0);
    assert_near(state_of(scene, "viewpoint=60,0,0").weather.snow, 0, 0);
    assert_near(state_of(scene, "viewpoint=80,0,0").weather.snow, 0.5, 1e-9);
    assert_near(state_of(scene, "viewpoint=150,0,0").ground.snow_cover, 1, 0);
    assert_near(state_of(scene, "viewpoint=150,0,0 weather=rain").weather.snow, 0, 0);
    scene->cameras.items[0].position.x = 150;
    assert_near(state_of(scene, "").weather.snow, 1, 0);
}

TEST(an_area_has_the_fronts_and_the_temperature_of_its_climate)
{
    gh_scene *scene = load_scene(with_area("'climate': 'alpine'"));
    for (int minutes = 100; minutes < 9000; minutes += 700) {
        gh_state inside = state_of(scene, text_of("climate=desert viewpoint=150,0,0 minutes=%d", minutes));
        gh_state alpine = state_of(scene, text_of("climate=alpine minutes=%d", minutes));
        assert_near(inside.weather.cloud, alpine.weather.cloud, 0);
        assert_near(inside.temperature, alpine.temperature, 1e-9);
        assert_true(state_of(scene, text_of("climate=desert minutes=%d", minutes)).temperature > inside.temperature);
    }
}

static double share_of_dull_days(const gh_scene *scene, const char *settings)
{
    gh_moment moment = shot_of(scene, settings)->moment;
    double count = 0;
    for (uint32_t day = 0; day < 20000; day++)
        count += (double)gh_day_group_on(&scene->world, &moment, day);
    return count / 20000;
}

TEST(an_areas_bias_multiplies_the_weights_of_day_groups)
{
    gh_scene *scene = load_scene(with_area("'bias': {'dull': 9}"));
    assert_near(share_of_dull_days(scene, "viewpoint=0,0,0"), 0.25, 0.012);
    assert_near(share_of_dull_days(scene, "viewpoint=150,0,0"), 0.75, 0.012);
}

TEST(a_wrong_area_is_refused)
{
    assert_contains(scene_error(with_area("'bias': {'dul': 2}")), "dull");
    assert_contains(scene_error(with_area("'bias': {'dull': 0, 'fair': 0}")), "every weight 0");
    assert_contains(scene_error(replaced(with_area("'name': 'a'"), "[200, 50]", "[20, 50]")), "west or south");
}
