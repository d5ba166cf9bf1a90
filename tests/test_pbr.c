/* The metallic-roughness model and its maps, against closed forms and numerical integration. */
#include "tests/support/brdf.h"
#include "tests/support/gltf.h"

#include "base/names.h"

/* By default the sky stands in for such light in reflections. */
#define WHITE_HEMISPHERES ", 'environment': false, 'lights': [{'kind': 'hemispheric', 'ground_color': '#fff'}]"

static const way slanting = {0.48, -0.8, 0.36};

static void assert_card_is(const gh_image *image, int channel, substance s, way normal, way light)
{
    for (int y = 1; y < 64; y += 4) {
        for (int x = 1; x < 64; x += 4) {
            double expected = reflected(s, normal, view_at(x, y), light);
            assert_near(light_at(image, x, y, channel), expected, 1e-5 + 2e-3 * expected);
        }
    }
}

TEST(a_light_is_reflected_as_the_appendix_of_gltf_says)
{
    const way lights[] = {CARD_NORMAL, slanting, way_of(-5, -1, 0)};
    static const double roughnesses[] = {0.15, 0.4, 1}, metals[] = {0, 0.5, 1};
    for (int i = 0; i < 27; i++) {
        substance s = {decoded(0.6), metals[i % 3], roughnesses[i / 3 % 3], 0.04, 1};
        const char *material = text_of("'color': '#999', 'metallic': %g, 'roughness': %g", s.metallic, s.roughness);
        assert_card_is(light_on_card(material, light_from(lights[i / 9])), 1, s, CARD_NORMAL, lights[i / 9]);
    }
}

TEST(the_index_of_refraction_and_the_specular_factors_set_the_reflectance)
{
    gh_image *image = light_on_card("'color': '#999', 'roughness': 0.4, 'ior': 2, 'specular': 0.7,"
                                    "'specular_color': [2, 1, 0]",
                                    light_from(slanting));
    assert_card_is(image, 0, (substance){decoded(0.6), 0, 0.4, 2.0 / 9, 0.7}, CARD_NORMAL, slanting);
    image = light_on_card("'color': '#000', 'roughness': 0.4, 'specular_color': [2, 1, 0]", light_from(slanting));
    assert_card_is(image, 2, (substance){0, 0, 0.4, 0, 1}, CARD_NORMAL, slanting);
}

/* The midpoint rule over the hemisphere about +Z, with the view in the plane of X and Z. */
static double albedo_of(substance s, double facing)
{
    enum { STEPS = 300 };
    way view = {sqrt(1 - facing * facing), 0, facing};
    double sum = 0, step = GH_PI / 2 / STEPS;
    for (int i = 0; i < STEPS; i++) {
        for (int k = 0; k < STEPS; k++) {
            double drop = (i + 0.5) * step, turn = 2 * (k + 0.5) * step;
            way light = {sin(drop) * cos(turn), sin(drop) * sin(turn), cos(drop)};
            sum += reflected(s, (way){0, 0, 1}, view, light) * sin(drop);
        }
    }
    return sum * 4 * step * step / GH_PI;
}

TEST(the_table_of_reflectance_is_the_integral_of_the_brdf)
{
    gh_image *table = keep_image(gh_reflectance_image(NULL));
    int last = table->width - 1;
    for (int y = last; y > last / 8; y -= last / 4) {
        for (int x = last; x > last / 5; x -= last / 4) {
            substance white = {1, 1, (double)x / last, 0, 1}, black = {0, 1, white.roughness, 0, 1};
            assert_near(light_at(table, x, y, 0), albedo_of(white, (double)y / last), 0.003);
            assert_near(light_at(table, x, y, 1), albedo_of(black, (double)y / last), 0.001);
        }
    }
}

/* Seen from 0 to 88 degrees off its normal. */
static gh_image *floor_under(const char *material, const char *surroundings)
{
    const char *scene = text_of("{'size': [16, 64], 'color_space': 'linear', %s, 'cameras': {'c': {'position': "
                                "[0, 0, 1], 'look_at': [0, 0.966, 0], 'fov': 88}}, 'objects': [{'mesh': {'box': "
                                "[200, 200, 1]}, 'position': [0, 0, -1], 'material': {%s}}]}",
                                surroundings, material);
    return draw_as(load_scene(scene), "", GH_PIXELS_FLOAT);
}

TEST(a_white_surface_vanishes_in_a_white_furnace)
{
    save(plain_image(16, 8, 0xffffffff), "white.png");
    for (const char *const *furnace =
             GH_NAMES(DARK_SKY ", 'environment': 'white.png'",
                      "'sky': {'keyframes': [{'ambient': {}}]}, 'environment': false", DARK_SKY WHITE_HEMISPHERES);
         *furnace; furnace++) {
        for (int i = 0; i < 9; i++) {
            gh_image *image =
                floor_under(text_of("'metallic': %g, 'roughness': %g", i % 3 / 2.0, floor(i / 3.0) / 2), *furnace);
            for (int y = 0; y < 64; y++)
                assert_near(light_at(image, 8, y, 0), 1, 0.002);
        }
    }
}

TEST(a_dark_surface_in_a_furnace_reflects_the_integral_of_the_brdf)
{
    save(plain_image(16, 8, 0xffffffff), "white.png");
    for (int quarters = 1; quarters <= 4; quarters++) {
        double roughness = quarters / 4.0;
        gh_image *image =
            light_on_card(text_of("'color': '#000', 'roughness': %g", roughness), ", 'environment': 'white.png'");
        for (int x = 0; x < 32; x += 15) {
            /* Light that bounces between facets adds up to 6 %. */
            double once = albedo_of((substance){0, 0, roughness, 0.04, 1}, -view_at(x, x).y);
            assert_near(light_at(image, x, x, 0), 1.03 * once, 0.04 * once);
        }
    }
}

static const char *card_with_tangents(const char *scene, const char *tangent)
{
    return replaced(scene, "'triangles'",
                    text_of("'normals': [[0, -1, 0], [0, -1, 0], [0, -1, 0], [0, -1, 0]], "
                            "'tangents': [%s, %s, %s, %s], 'triangles'",
                            tangent, tangent, tangent, tangent));
}

TEST(a_normal_map_follows_the_uvs_or_the_tangents)
{
    save(plain_image(2, 2, 0xa060f0ff), "normal.png");
    double red = 0xa0 / 127.5 - 1, green = 0x60 / 127.5 - 1, blue = 0xf0 / 127.5 - 1;
    const struct {
        const char *keys, *tangent;
        way normal;
    } cases[] = {{"", NULL, way_of(red, -blue, green)},
                 {", 'normal_scale': 0.5", NULL, way_of(red / 2, -blue, green / 2)},
                 {", 'flips_green': true", NULL, way_of(red, -blue, -green)},
                 {"", "[1, 0, 0, 1]", way_of(red, -blue, green)},
                 {"", "[1, 0, 0, -1]", way_of(red, -blue, -green)},
                 {"", "[0, 0, 1, 1]", way_of(-green, -blue, red)}};
    for (size_t i = 0; i < GH_COUNT(cases); i++) {
        const char *scene = card_scene(text_of("'roughness': 0.5, 'normal_texture': 'normal.png'%s", cases[i].keys),
                                       light_from(slanting));
        scene = cases[i].tangent ? card_with_tangents(scene, cases[i].tangent) : scene;
        assert_card_is(draw_as(load_scene(scene), "", GH_PIXELS_FLOAT), 0, (substance){1, 0, 0.5, 0.04, 1},
                       cases[i].normal, slanting);
    }
}

TEST(data_maps_are_not_decoded_and_occlusion_spares_direct_light)
{
    save(plain_image(2, 2, 0x3366cc99), "data.png");
    const char *material = "'color': '#999', 'roughness': 1, 'metallic_roughness_texture': 'data.png', "
                           "'specular_texture': 'data.png', 'occlusion_texture': 'data.png'";
    assert_card_is(light_on_card(material, light_from(slanting)), 0, (substance){decoded(0.6), 0.8, 0.4, 0.04, 0.6},
                   CARD_NORMAL, slanting);
    gh_image *shaded = light_on_card("'occlusion_texture': 'data.png', 'occlusion_strength': 0.5", WHITE_HEMISPHERES);
    assert_near(light_at(shaded, 20, 20, 1), 0.6, 0.002);
}

TEST(each_map_of_a_gltf_material_has_its_own_uv_set_transform_and_sampler)
{
    gh_image *halves = plain_image(2, 1, 0x000000ff);
    fill_box(halves, 1, 0, 1, 1, 0xffffffff);
    save(halves, "halves.png");
    gltf_data data = start_gltf();
    add_floats(&data, "VEC2", 4, 0, 0, 0, 0, 1, 0, 1, 0);
    /* The occlusion is open in the upper half, and the emission is on in every other quarter from the left. */
    write_gltf(&data, "'nodes': [{'mesh': 0, 'translation': [-32, -32, -32], 'scale': [64, 64, 1]}], "
                      "'scenes': [{'nodes': [0]}], 'images': [{'uri': 'halves.png'}], "
                      "'samplers': [{'magFilter': 9728, 'wrapS': 33071}, {'magFilter': 9728}], "
                      "'textures': [{'source': 0, 'sampler': 0}, {'source': 0, 'sampler': 1}], "
                      "'meshes': [{'primitives': [{'attributes': {'POSITION': 0, 'TEXCOORD_0': 1, 'TEXCOORD_1': 2}, "
                      "'mode': 6, 'material': 0}]}], 'materials': [{'occlusionTexture': {'index': 0, 'texCoord': 1}, "
                      "'pbrMetallicRoughness': {'baseColorTexture': {'index': 0, 'extensions': "
                      "{'KHR_texture_transform': {'offset': [1, 0]}}}}, 'emissiveFactor': [0.25, 0, 0], "
                      "'emissiveTexture': {'index': 1, 'extensions': {'KHR_texture_transform': {'scale': [2, 1]}}}}]");
    gh_image *image = draw_as(load_scene("{" FRONT_VIEW ", " DARK_SKY ", 'shading': 'pbr', 'objects': [{'mesh': "
                                         "'m.gltf'}]" WHITE_HEMISPHERES "}"),
                              "", GH_PIXELS_FLOAT);
    for (int i = 0; i < 8; i++)
        assert_near(light_at(image, 8 + i % 4 * 16, 16 + i / 4 * 32, 0), (i < 4) + 0.25 * (i % 2), 0.003);
}

static gh_shading shading_of(const gh_scene *scene)
{
    return frame_of(scene, "")->passes[GH_PASS_OPAQUE].draws.items[0].surface.shading;
}

TEST(a_bare_gltf_model_gets_pbr_and_a_scene_stays_lambert_unless_it_says)
{
    gltf_data data = start_gltf();
    write_gltf(&data, "'nodes': [{'mesh': 0}], 'scenes': [{'nodes': [0]}], 'meshes': [{'primitives': [" SQUARE "}]}]");
    assert_int_equal(shading_of(load_file("m.gltf")), GH_SHADING_PBR);
    assert_int_equal(shading_of(load_scene("{'shading': 'pbr', 'objects': [{'mesh': 'm.gltf'}]}")), GH_SHADING_PBR);
    assert_int_equal(shading_of(load_scene("{'objects': [{'mesh': 'm.gltf'}]}")), GH_SHADING_DEFAULT);
    gh_scene *for_engine = gh_scene_load_for_profile("scene.json", "three-standard", NULL);
    assert_int_equal(shading_of(for_engine), GH_SHADING_PBR);
    gh_scene_free(for_engine);
    const char *opted_out = card_scene("'shading': 'lambert'", text_of(", 'shading': 'pbr'%s", light_from(slanting)));
    assert_near(light_at(draw_as(load_scene(opted_out), "", GH_PIXELS_FLOAT), 9, 9, 0), 0.8, 1e-5);
}

TEST(fog_covers_a_pbr_surface_as_it_does_any_other)
{
    const char *scene = replaced(card_scene("'metallic': 1, 'roughness': 0.5", light_from(slanting)), "[{}]",
                                 "[{'fog': {'mode': 'linear', 'start': 0, 'end': 64, 'color': '#00f'}}]");
    gh_image *image = draw_as(load_scene(scene), "", GH_PIXELS_FLOAT);
    double clear = reflected((substance){1, 1, 0.5, 0.04, 1}, CARD_NORMAL, view_at(40, 20), slanting);
    assert_near(light_at(image, 40, 20, 0), clear * (1 - distance_at(40, 20, 32) / 64), 0.002);
}

/* The brightest of a night light's reflection on a rough road. */
static double glare_in(const char *settings)
{
    gh_scene *scene = load_scene("{'size': [64, 64], 'shading': 'pbr', " DARK_SKY ", 'surfaces': {'effects': 'wet'}, "
                                 "'cameras': {'c': {'position': [0, 0, 2], 'look_at': [0, 3, 0], 'fov': 40}}, "
                                 "'objects': [{'mesh': {'box': [40, 40, 1]}, 'position': [0, 0, -1], 'material': "
                                 "{'color': '#333', 'roughness': 0.9}}], "
                                 "'lights': [{'position': [0, 9, 4], 'energy': 20, 'range': 30, 'night_only': true}]}");
    gh_image *image = draw_as(scene, text_of("%s without=precipitation,particles", settings), GH_PIXELS_FLOAT);
    double most = 0;
    for (int i = 0; i < 64 * 64; i++)
        most = fmax(most, light_at(image, i % 64, i / 64, 0));
    return most;
}

TEST(rain_makes_a_rough_road_shine_under_a_night_light)
{
    double dry = glare_in("time=23:00 weather=clear");
    assert_true(dry > 10 * glare_in("time=12:00 weather=clear"));
    assert_true(glare_in("time=23:00 weather=rain") > 3 * dry);
}
