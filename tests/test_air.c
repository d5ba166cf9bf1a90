/* Volumetric fog, the cloud layer, swaying plants; and the settings of all the effects. */
#include "tests/support/stage.h"
#include "tests/support/weathered.h"

#define FOGGY(more)                                                                                           \
    "{" FRONT_VIEW ", 'sky': {'keyframes': [{'fog': {'mode': 'exp', 'density': 0.04, 'color': [0, 0, 1]}}]}," \
    " 'surfaces': {'effects': 'volumetric_fog', 'fog_patchiness': 0}, 'shots': [{'name': 's', 'time': "       \
    "'23:00'}], " more "}"

TEST(uniform_volumetric_fog_is_the_exponential_formula)
{
    for (int depth = 2; depth < 200; depth *= 3) {
        gh_scene *scene = load_scene(text_of(
            FOGGY("'objects': [{'mesh': %s, 'material': {'color': [1, 0, 0], 'unlit': true}}]"), full_card(depth)));
        assert_non_null(frame_of(scene, "")->weathering->maps[GH_MAP_AIR].texels);
        gh_image *image = draw(scene, "");
        for (int at = 0; at < 64; at += 9) {
            double clear = exp(-0.04 * distance_at(at, 63 - at, depth));
            assert_color(image, at, 63 - at, clear, 0, 1 - clear);
        }
    }
}

TEST(a_lamp_makes_a_shaft_that_a_shelf_cuts_off)
{
    const char *json = FOGGY("'objects': [{'mesh': {'box': [0.01, 0.01, 8]}, 'position': [0, 16, -4], 'lamp': {}} %s]");
    gh_image *open = draw(load_scene(text_of(json, "")), ""),
             *shaded =
                 draw(load_scene(text_of(json, ", {'mesh': {'box': [9, 9, 0.01]}, 'position': [0, 16, 2.5]}")), "");
    /* 4 m under the lamp: inside its cone, and outside. */
    assert_true(channel_at(open, 34, 32, 0) > 4 * channel_at(open, 46, 32, 0) + 4);
    assert_int_equal(channel_at(shaded, 34, 32, 0), 0);
}

TEST(only_a_light_with_a_position_glows_in_fog)
{
    const char *json = FOGGY("'lights': [{%s}]");
    assert_true(channel_at(draw(load_scene(text_of(json, "'position': [0, 0, 0]")), ""), 32, 32, 0) > 0);
    assert_int_equal(channel_at(draw(load_scene(text_of(json, "'kind': 'directional'")), ""), 32, 32, 0), 0);
    assert_int_equal(channel_at(draw(load_scene(text_of(json, "'kind': 'hemispheric'")), ""), 32, 32, 0), 0);
}

static double cloud_share(const gh_scene *scene, const char *weather, double *brightness)
{
    const gh_draw *layer = draw_named(frame_of(scene, weather), "cloud layer");
    const gh_texture_level *level = layer->surface.texture->levels;
    double sum = 0;
    for (int y = 0; y < level->height / 2; y++)
        for (int x = 0; x < level->width; x++)
            sum += (double)(*gh_texel(level, x, y) >> 48) / 65535;
    *brightness = layer->surface.color.y * layer->surface.texture->mean.y;
    return 2 * sum / (level->width * level->height);
}

TEST(the_weather_drives_the_clouds_which_darken_the_sky)
{
    gh_scene *scene = load_scene("{" FRONT_VIEW ", 'surfaces': {'effects': 'clouds'}}");
    double fair, half, storm;
    assert_true(cloud_share(scene, "weather=clear", &fair) < 0.3);
    assert_true(cloud_share(scene, "weather=overcast:0.3", &half) > cloud_share(scene, "weather=clear", &fair));
    assert_true(cloud_share(scene, "weather=storm", &storm) > 0.8);
    assert_in_range((int)(100 * storm / fair), 20, 75);
}

TEST(wind_bends_a_plant_downwind_and_leaves_its_foot)
{
    gh_scene *scene =
        weathered_plan("'effects': 'sway'", "{'name': 'pole', 'mesh': {'box': [0.1, 0.1, 10]}, 'sway': 1}");
    assert_near(draw_named(frame_of(scene, "weather=snow"), "pole")->mesh->bounds.max.x, 0.5,
                0); /* the box, as it was */
    double tops[2];
    for (int i = 0; i < 2; i++) {
        const gh_mesh *bent = draw_named(frame_of(scene, text_of("weather=rain seconds=%d", i)), "pole")->mesh;
        assert_near(bent->bounds.min.x, -0.05, 1e-6);
        assert_near(tops[i] = bent->bounds.max.x, 0.05 + 0.009 * 4.5 * 10, 0.25);
    }
    assert_true(tops[0] != tops[1]);
}

TEST(every_effect_has_the_same_bits_at_every_width_and_thread_count)
{
    write_json("s.json", text_of("{'include': '%s', 'size': [96, 54], 'surfaces': {'effects': 'all', 'history': 'rain, "
                                 "snow at 2', 'snow_depth': 0.01},"
                                 " 'shots': [{'name': 's', 'time': '22:00', 'seconds': 4}]}",
                                 source_path("scenes/surfaces/fog.json")));
    gh_scene *scene = load_file("s.json");
    gh_shot *shot = shot_of(scene, "");
    assert_true(gh_shot_carry(shot, NULL, NULL));
    gh_image *first = draw(scene, "");
    int threads = 0;
    for (const char *const *simd = GH_NAMES("scalar", "sse2", "avx2", "avx512", "neon"); *simd; simd++) {
        gh_renderer *renderer = gh_renderer_create(++threads, *simd, NULL);
        assert_true(!renderer || same_image(keep_image(gh_render(renderer, shot, GH_PIXELS_8, NULL)), first));
        gh_renderer_free(renderer);
    }
}

TEST(mistakes_in_a_history_are_named)
{
    static const char *const cases[][2] = {
        {"'surfaces': {'effects': ['wett']}", "\"wet\""},
        {"'surfaces': {'history': 'rain at 9, snow at 2'}", "surfaces.history: step 2"},
        {"'surfaces': {'ring': 100}", "expected 128 or 256"},
        {"'objects': [{'mesh': {'box': [1, 1, 1]}, 'path': []}]", "at least one key"},
        {"'objects': [{'mesh': {'box': [1, 1, 1]}, 'path': [{'at': 2}, {'at': 2}]}]", "expected later"},
        {"'objects': [{'mesh': {'box': [1, 1, 1]}, 'gaits': {'walk': 0}}]", "a glTF file"},
        {"'objects': [{'mesh': {'box': [1, 1, 1]}, 'sway': 1, 'path': [{'at': 2}]}]", "rooted"},
        {"'materials': {'m': {'finish': 'muddy'}}", "finish"}};
    for (size_t i = 0; i < GH_COUNT(cases); i++)
        assert_contains(scene_error(text_of("{" FRONT_VIEW ", %s}", cases[i][0])), cases[i][1]);
    assert_contains(scene_error(text_of("{" FRONT_VIEW ", 'objects': [{'mesh': '%s', 'gaits': {'walk': 'wlak'}}]}",
                                        source_path("scenes/art/country/fox.glb"))),
                    "wlak");
}

TEST(an_export_carries_every_effect_and_is_refused_when_its_maps_are_wrong)
{
    const char *shot =
        text_of("%s --shot night --size 96x54 --set effects=all", source_path("scenes/surfaces/fog.json"));
    assert_exit(0, "goldenhour export %s -o out && goldenhour render out -o again.png", shot);
    assert_exit(0, "goldenhour render %s -o first.png && goldenhour diff first.png again.png", shot);
    assert_contains(assert_exit(2, "goldenhour export %s,exact_shelter -o exact", shot).err, "exact_shelter");
    const char *index = read_text("out/frame.json");
    assert_contains(index, "\"weathering\"");
    assert_exit(0, "sed -i '0,/257, 257]/s//257, 0]/' out/frame.json");
    assert_contains(assert_exit(2, "goldenhour render out -o bad.png").err, "must come together");
    write_text("out/frame.json", replaced(index, "257, 257]", "257, 9999999]"));
    assert_contains(assert_exit(2, "goldenhour render out -o bad.png").err, "past the end");
}
