/* Kinds of light, their falloffs, environment maps, skyboxes and tone curves. */
#include "tests/support/brdf.h"
#include "tests/support/gltf.h"

#include "base/names.h"

/* What a white Lambert card gets from a light that is straight before pixel (32, 32). */
static const char *bulb_scene(double distance, const char *keys)
{
    return card_scene("",
                      text_of(", 'lights': [{'position': [0.5, %.9g, -0.5], 'range': 4, %s}]", 32 - distance, keys));
}

static double gain_at(double distance, const char *keys)
{
    return light_at(draw_as(load_scene(bulb_scene(distance, keys)), "", GH_PIXELS_FLOAT), 32, 32, 0);
}

TEST(each_falloff_has_its_closed_form)
{
    double window = 1 - pow(0.75, 4);
    assert_near(gain_at(3, "'fade': 'smooth'"), window * window / 9, 1e-5);
    assert_near(gain_at(3, "'fade': 'gltf'"), window / 9, 1e-5);
    assert_near(gain_at(3, "'fade': 'hard'"), 1.0 / 9, 1e-5);
    assert_near(gain_at(5, "'fade': 'hard'"), 0, 0);
    assert_near(gain_at(5, "'fade': 'none'"), 1.0 / 25, 1e-5);
    assert_near(gain_at(3, "'fade': 'ramp', 'falloff': 1.5"), pow(0.25, 1.5), 1e-5);
    assert_near(gain_at(3, "'fade': 'hard', 'attenuation': [1, 0.5, 0.25]"), 1 / (1 + 1.5 + 2.25), 1e-5);
}

TEST(three_js_caps_the_gain_of_a_near_light)
{
    load_scene(bulb_scene(0.05, "'energy': 0.002"));
    assert_exit(0, "goldenhour render scene.json --time 12:00 -o ours.png");
    assert_exit(0, "goldenhour render scene.json --time 12:00 --profile three -o theirs.png");
    assert_near(channel_at(load_image("ours.png"), 32, 32, 0), 255 * encoded(0.002 * 400), 1);
    assert_near(channel_at(load_image("theirs.png"), 32, 32, 0), 255 * encoded(0.002 * 100), 1);
}

TEST(directional_and_hemispheric_lights_add_up)
{
    gh_image *image = light_on_card("", ", 'lights': [{'kind': 'directional', 'direction': [3, 4, 0], 'color': '#f00'},"
                                        "{'kind': 'directional', 'direction': [0, 3, 4], 'color': '#ff0'},"
                                        "{'kind': 'directional', 'direction': [0, -1, 0]},"
                                        "{'kind': 'hemispheric', 'direction': [0, 3, -4], 'color': '#00f', "
                                        "'ground_color': '#0f0', 'energy': 0.5}]");
    assert_near(light_at(image, 5, 50, 0), 0.8 + 0.6, 1e-5);
    assert_near(light_at(image, 5, 50, 1), 0.6 + 0.5 * 0.2, 1e-5);
    assert_near(light_at(image, 5, 50, 2), 0.5 * 0.8, 1e-5);
    assert_contains(scene_error(card_scene("", ", 'lights': [{'kind': 'directional', 'range': 3}]")),
                    "only for a point light");
}

static double energy_from_blender(double intensity)
{
    write_json("m.gltf", text_of("{'asset': {'version': '2.0', 'generator': 'Khronos glTF Blender I/O v4.2.57'}, "
                                 "'extensions': {'KHR_lights_punctual': {'lights': [{'type': 'point', 'intensity': "
                                 "%.17g}]}}, 'nodes': [{'extensions': {'KHR_lights_punctual': {'light': 0}}}], "
                                 "'scenes': [{'nodes': [0]}]}",
                                 intensity));
    gh_scene *scene = load_scene("{" FRONT_VIEW ", 'color_space': 'linear', 'objects': [{'mesh': 'm.gltf'}, "
                                 "{'mesh': {'box': [1, 1, 1]}}]}");
    return frame_of(scene, "time=12:00")->lights.items[0].color.x;
}

TEST(blenders_lights_are_as_bright_in_either_of_its_modes)
{
    static const double watts[] = {0.5, 10, 60, 1000, 25000, 137.2948};
    for (size_t i = 0; i < GH_COUNT(watts); i++) {
        double unitless = watts[i] / (4 * GH_PI), expected = unitless / GH_PI;
        assert_near(energy_from_blender(unitless), expected, 1e-5 * expected);
        assert_near(energy_from_blender(683 * unitless), expected, 1e-5 * expected);
    }
}

/* Its channels are 2 plus the direction's east, north and up. */
static void save_compass(const char *path)
{
    gh_image *image = keep_image(gh_image_allocate(128, 64, GH_PIXELS_FLOAT, NULL));
    for (int y = 0; y < 64; y++) {
        for (int x = 0; x < 128; x++) {
            double heading = 2 * GH_PI * (x + 0.5) / 128 - GH_PI / 2, drop = GH_PI * (y + 0.5) / 64;
            float pixel[4] = {(float)(2 + sin(drop) * sin(heading)), (float)(2 + sin(drop) * cos(heading)),
                              (float)(2 + cos(drop)), 1};
            memcpy(gh_image_at(image, x, y), pixel, sizeof pixel);
        }
    }
    save(image, path);
}

/* A .hdr file keeps 7 or 8 bits. */
static void assert_compass_shows(const gh_image *image, int x, int y, way towards, double share)
{
    assert_near(light_at(image, x, y, 0), 2 + share * towards.x, 0.025);
    assert_near(light_at(image, x, y, 1), 2 + share * towards.y, 0.025);
    assert_near(light_at(image, x, y, 2), 2 + share * towards.z, 0.025);
}

static gh_image *sky_of(const char *keys)
{
    return draw_as(load_scene(text_of("{" FRONT_VIEW ", 'color_space': 'linear', %s}", keys)), "", GH_PIXELS_FLOAT);
}

TEST(a_panorama_is_the_sky_and_is_mirrored_and_lights_a_matt_surface)
{
    save_compass("sky.hdr");
    gh_image *sky = sky_of("'skybox': 'sky.hdr'");
    gh_image *turned = sky_of("'environment': {'image': 'sky.hdr', 'heading': 90}, 'skybox': true");
    gh_image *mirror = light_on_card("'metallic': 1, 'roughness': 0", ", 'environment': 'sky.hdr'");
    for (int i = 0; i < 16; i++) {
        int x = i % 4 * 21, y = i / 4 * 21;
        way view = view_at(x, y);
        assert_compass_shows(sky, x, y, (way){-view.x, -view.y, -view.z}, 1);
        assert_compass_shows(turned, x, y, (way){view.y, -view.x, -view.z}, 1);
        assert_compass_shows(mirror, x, y, (way){-view.x, view.y, -view.z}, 1);
    }
    /* The cosine lobe keeps two thirds of a linear function of the direction. */
    assert_compass_shows(light_on_card("", ", 'environment': 'sky.hdr'"), 9, 9, CARD_NORMAL, 2.0 / 3);
    assert_compass_shows(light_on_card("'specular': 0", ", 'environment': 'sky.hdr'"), 9, 9, CARD_NORMAL, 2.0 / 3);
}

/* The mean cosine of the light that white metal reflects along its normal. */
static double reach_of_lobe(double roughness)
{
    double sum = 0, total = 0;
    for (int i = 0; i < 2000; i++) {
        double angle = GH_PI / 2 * (i + 0.5) / 2000;
        way light = {sin(angle), -cos(angle), 0};
        double weight = reflected((substance){1, 1, roughness, 0, 1}, CARD_NORMAL, CARD_NORMAL, light) * sin(angle);
        sum += weight * cos(angle);
        total += weight;
    }
    return sum / total;
}

TEST(rough_metal_reflects_the_environment_under_its_lobe)
{
    save_compass("sky.hdr");
    for (int i = 1; i <= 4; i++) {
        gh_image *image =
            light_on_card(text_of("'metallic': 1, 'roughness': %g", i / 4.0), ", 'environment': 'sky.hdr'");
        assert_near(light_at(image, 32, 32, 1), 2 - reach_of_lobe(i / 4.0), 0.07);
    }
}

TEST(a_cube_is_six_files_or_a_strip)
{
    static const uint32_t colors[] = {0xff0000ff, 0x00ffffff, 0x00ff00ff, 0xff00ffff, 0x0000ffff, 0xffff00ff};
    gh_image *strip = plain_image(8, 48, 0);
    for (int i = 0; i < 6; i++) {
        save(plain_image(8, 8, colors[i]), text_of("%d.png", i));
        fill_box(strip, 0, 8 * i, 8, 8, colors[i]);
    }
    save(strip, "strip.png");
    const char *files = "['0.png', '1.png', '2.png', '3.png', '4.png', '5.png']";
    gh_image *north = sky_of(text_of("'skybox': %s", files));
    assert_true(same_image(north, sky_of("'skybox': 'strip.png'")));
    gh_image *east = sky_of("'skybox': {'image': 'strip.png', 'heading': -90}");
    for (int c = 0; c < 3; c++) {
        assert_near(light_at(north, 32, 32, c), c < 2, 1e-3);
        assert_near(light_at(east, 32, 32, c), c > 0, 1e-3);
    }
    assert_contains(scene_error("{" FRONT_VIEW ", 'skybox': ['0.png', '1.png']}"), "has 2 files");
    assert_contains(scene_error("{" FRONT_VIEW ", 'skybox': true}"), "needs an \"image\"");
    assert_contains(scene_error(text_of("{" FRONT_VIEW ", 'skybox': %s}", replaced(files, "5.png", "strip.png"))),
                    "must be square");
}

static gh_image *toned(const char *tone_map, const char *color, double energy)
{
    const char *material = text_of("'color': '#000', 'emission': '%s', 'emission_energy': %g", color, energy);
    return draw(load_scene(card_scene(material, text_of(", 'tone_map': %s", tone_map))), "");
}

TEST(the_neutral_curve_keeps_colours_below_its_knee_and_squeezes_those_above)
{
    assert_color(toned("'neutral'", "#c96", 1), 9, 9, encoded(decoded(0.8) - 0.04), encoded(decoded(0.6) - 0.04),
                 encoded(decoded(0.4) - 0.04));
    double peak = 1 - 0.24 * 0.24 / (3 + 0.24 - 0.76), bleached = peak * (1 - 1 / (0.15 * (3 - peak) + 1));
    assert_color(toned("'neutral'", "#f00", 3), 9, 9, encoded(peak), encoded(bleached), encoded(bleached));
}

TEST(agx_follows_its_sigmoid_on_greys_and_a_gamma_replaces_srgb)
{
    for (int stops = -4; stops <= 4; stops += 2) {
        double x = (stops + 10) / 16.5;
        double sigmoid = 15.5 * pow(x, 6) - 40.14 * pow(x, 5) + 31.96 * pow(x, 4) - 6.868 * pow(x, 3) + 0.4298 * x * x +
                         0.1191 * x - 0.00232;
        assert_near(channel_at(toned("'agx'", "#fff", 0.18 * exp2(stops)), 9, 9, 1), 255 * encoded(pow(sigmoid, 2.2)),
                    1);
    }
    assert_color(toned("{'gamma': 2.2}", "#f00", 0.01), 9, 9, pow(0.01, 1 / 2.2), 0, 0);
}
