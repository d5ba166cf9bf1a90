/* Engines' conventions against their formulae, profile files, and baselines. */
#include "tests/support/judging.h"

typedef double shader(int x, int y);

static gh_image *painted(shader *shade)
{
    gh_image *image = plain_image(64, 64, 0x000000ff);
    for (int i = 0; i < 64 * 64; i++)
        fill_box(image, i % 64, i / 64, 1, 1, 0x01010100u * (uint32_t)(255 * shade(i % 64, i / 64) + 0.5) + 255);
    return lifted(image, 40, 40, 1, 1, 2); /* some are of one shade, which would be called blank */
}

/* The picture fails as it is, passes by the convention, and gets that convention suggested. */
static void check_convention(const char *scene_keys, const char *key, const char *choice, shader *shade)
{
    gh_scene *scene = load_scene(text_of("{" FRONT_VIEW ", %s}", scene_keys));
    write_json("p.json", text_of("{'format': 1, '%s': '%s'}", key, choice));
    assert_passes(judge(scene, "", painted(shade), "profile=p.json"));
    assert_fails(judge(scene, "", draw(scene, ""), "profile=p.json"));
    json_t *result = judge(scene, "", painted(shade), "");
    assert_fails(result);
    assert_string_equal(text_at(result, text_of("suggested_profile.%s", key)), choice);
}

static const char *foggy_wall(const char *material)
{
    return text_of("'sky': {'keyframes': [{'fog': {'mode': 'linear', 'start': 20, 'end': 60, 'color': '#333'}}]},"
                   " 'objects': [{'mesh': %s, 'material': {'unlit': true, %s}}]",
                   full_card(32), material);
}

static double fog_at(int x, int y)
{
    return (distance_at(x, y, 32) - 20) / 40;
}

static double by_depth(int x, int y)
{
    (void)x, (void)y;
    return gh_mix(1, 0.2, (32 - 20) / 40.0);
}

static double smoothly(int x, int y)
{
    return gh_mix(1, 0.2, fog_at(x, y) * fog_at(x, y) * (3 - 2 * fog_at(x, y)));
}

static double tinted(int x, int y)
{
    return 0.2 + gh_mix(0.6, 0.2, fog_at(x, y));
}

TEST(fog_conventions)
{
    check_convention(foggy_wall("'color': '#fff'"), "fog_distance", "depth", by_depth);
    check_convention(foggy_wall("'color': '#fff'"), "fog_ramp", "smoothstep", smoothly);
    check_convention(foggy_wall("'color': '#999', 'blend': 'add'"), "fog_on_additive", "tints", tinted);
}

static double lamplight(double distance)
{
    return 200 * (16 / distance) / (distance * distance);
}

static double without_window(int x, int y)
{
    double distance = sqrt(pow(x - 31.5, 2) + pow(y - 31.5, 2) + 16 * 16);
    return distance < 30 ? lamplight(distance) : 0;
}

static double at_corners(int x, int y)
{
    (void)x, (void)y;
    double distance = sqrt(32 * 32 + 32 * 32 + 16 * 16);
    return lamplight(distance) * pow(1 - pow(distance / 100, 4), 2);
}

static const char *lit_wall(double range)
{
    return text_of(DARK_SKY
                   ", 'objects': [{'mesh': %s}], 'lights': [{'position': [0, 16, 0], 'energy': 200, 'range': %g}]",
                   full_card(32), range);
}

TEST(light_conventions)
{
    check_convention(lit_wall(30), "light_range", "hard", without_window);
    check_convention(lit_wall(100), "lighting", "vertex", at_corners);
}

static double blended_on_display(int x, int y)
{
    (void)y;
    return x < 32 ? gh_mix(0.2, 1, 0.5) : 0.2;
}

TEST(blending_in_display_space)
{
    const char *keys = text_of("'color_space': 'linear', " DARK_SKY
                               ", 'objects': [{'mesh': %s, 'material': {'unlit': true, 'color': '#333'}},"
                               " {'mesh': %s, 'material': {'unlit': true, 'blend': 'alpha', 'opacity': 0.5}}]",
                               full_card(32), card(0, 0, 32, 64, 16));
    check_convention(keys, "blend_space", "display", blended_on_display);
}

TEST(a_coarse_target_is_recognised)
{
    gh_scene *scene = load_scene(street());
    gh_image *image = draw(scene, "");
    uint8_t *bytes = gh_image_pixels(image);
    for (size_t i = 0; i < 4 * gh_image_pixel_count(image); i++) {
        double steps = i % 4 == 1 ? 63 : 31;
        bytes[i] = (uint8_t)(floor(bytes[i] * steps / 255 + 0.5) * 255 / steps + 0.5);
    }
    assert_string_equal(text_at(judge(scene, "", image, ""), "suggested_profile.precision"), "rgb565");
    write_json("p.json", "{'precision': 'RGB565', 'dithering': true}");
    assert_passes(judge(scene, "", image, "profile=p.json"));
    assert_fails(judge(scene, "", lifted(image, 0, 70, 64, 32, 20), "profile=p.json"));
}

TEST(acne_in_an_engines_own_shadow_maps_is_named)
{
    const char *shadowed = shadowed_street();
    gh_scene *scene = load_scene(shadowed);
    gh_image *image = draw(scene, ""),
             *sunless = draw(load_scene(replaced(shadowed, "'brightness': 0.8", "'brightness': 0")), "");
    for (int y = 84; y < 108; y++)
        for (int x = y % 3; x < 192; x += 3)
            memcpy(gh_image_at(image, x, y), gh_image_at(sunless, x, y), 4);
    write_json("own.json", "{'shadow_maps': 'fine'}");
    assert_contains(cause_of(judge(scene, "", image, "profile=own.json"), "shadow"), "acne");
    write_json("acne.json", "{'shadow_maps': 'fine', 'shadow_acne': 'on'}");
    assert_passes(judge(scene, "", image, "profile=acne.json"));
    assert_fails(judge(scene, "", lifted(image, 0, 84, 192, 24, 12), "profile=acne.json"));
}

TEST(a_written_profile_passes_the_image_and_keeps_what_was_declared)
{
    write_json("s.json", text_of("{" FRONT_VIEW ", %s}", foggy_wall("'color': '#fff'")));
    save(painted(by_depth), "shot.png");
    save(plain_image(64, 64, 0x000000ff), "masks/hud.png");
    write_json("old.json", "{'mask': 'masks/hud.png', 'ignore': [[0, 0, 4, 4]], 'ignore_layers': ['lamps']}");
    const char *out =
        assert_exit(1, "goldenhour judge s.json shot.png --profile old.json --write-profile new/p.json").out;
    assert_contains(out, "fog uses view depth, not distance");
    json_t *written = parse_json(read_text("new/p.json"));
    assert_string_equal(text_at(written, "mask"), "../masks/hud.png");
    assert_string_equal(text_at(written, "ignore_layers.0"), "lamps");
    assert_exit(0, "goldenhour judge s.json shot.png --profile new/p.json");
    assert_exit(0, "goldenhour export s.json -o e && goldenhour judge e shot.png --profile new/p.json");
    assert_contains(assert_exit(2, "goldenhour judge e shot.png --time 3:00").err, "cannot change");
}

TEST(a_bad_profile_gets_its_place_and_its_cause)
{
    static const char *const cases[][2] = {{"{'fog_distanse': 'depth'}", "did you mean \"fog_distance\""},
                                           {"{\n'fog_ramp': 'wavy'}", "p.json:2:"},
                                           {"{'format': 3}", "newer"},
                                           {"{'base': 'tree'}", "did you mean \"three\""},
                                           {"{'statistics': ['lamps']}", "only precipitation and particles"},
                                           {"{'ignore_layers': ['fog']}", "touches everything"},
                                           {"{'ignore': [[1, 2, 0, 4]]}", "is empty"},
                                           {"{'mask': 'gone.png'}", "does not exist"},
                                           {"[1]", "p.json:1:1"}};
    write_json("s.json", "{" FRONT_VIEW "}");
    save(plain_image(64, 64, 255), "shot.png");
    for (size_t i = 0; i < GH_COUNT(cases); i++) {
        write_json("p.json", cases[i][0]);
        assert_contains(assert_exit(2, "goldenhour judge s.json shot.png --profile p.json").err, cases[i][1]);
    }
    assert_contains(assert_exit(2, "goldenhour judge s.json shot.png --profile godo").err, "did you mean \"godot\"");
}

/* Another engine's tone curve. */
static gh_image *stylised(gh_image *image)
{
    uint8_t *bytes = gh_image_pixels(image);
    for (size_t i = 0; i < 4 * gh_image_pixel_count(image); i++)
        bytes[i] = (uint8_t)(255 * pow(bytes[i] / 255.0, 0.8) + 0.5);
    return image;
}

TEST(a_baseline_forgives_what_gpus_differ_by_and_the_scene_names_the_cause)
{
    gh_scene *scene = load_scene(street());
    gh_image *own = stylised(draw(scene, "time=22:30"));
    save(own, "b.png");
    assert_fails(judge(scene, "time=22:30", own, ""));
    assert_passes(judge(scene, "time=22:30", lifted(own, 0, 0, 192, 108, -1), "baseline=true golden=b.png"));
    /* A hair's breadth aside, as another rasteriser might have it. */
    gh_image *aside = stylised(draw(load_scene(replaced(street(), "[0, 20, 3]", "[0.003, 20, 3.002]")), "time=22:30"));
    json_t *result = judge(scene, "time=22:30", aside, "baseline=true golden=b.png");
    assert_passes(result);
    assert_true(number_at(result, "max_difference") > 20);
    cause_of(
        judge(scene, "time=22:30", stylised(draw(scene, "time=22:30 without=lamps")), "baseline=true golden=b.png"),
        "missing");
    gh_image *foggier = stylised(draw(load_scene(replaced(street(), "'end': 90", "'end': 60")), "time=22:30"));
    cause_of(judge(scene, "time=22:30", foggier, "baseline=true golden=b.png"), "fog");
}

TEST(a_baseline_may_hold_what_the_scene_lacks_and_its_ignored_layers_may_change)
{
    gh_scene *scene = load_scene(street());
    gh_image *own = draw(scene, "time=22:30"), *lampless = draw(scene, "time=22:30 without=lamps");
    for (int star = 0; star < 2; star++) {
        fill_box(own, 90 + 9 * star, 4, 1, 1, 0xffffffff);
        fill_box(lampless, 91 + 9 * star, 4, 1, 1, 0xffffffff);
    }
    save(own, "b.png");
    json_t *result = judge(scene, "time=22:30", lampless, "baseline=true golden=b.png");
    assert_string_equal(text_at(result, "objects.0.layer"), "lamps");
    const char *ignoring = "baseline=true golden=b.png ignore-layers=lamps";
    result = judge(scene, "time=22:30", lampless, ignoring);
    assert_passes(result);
    assert_true(number_at(result, "unchecked.ignored") > 0.01);
    result = judge(scene, "time=22:30", lifted(lampless, 125, 28, 8, 8, 60), ignoring);
    assert_string_equal(text_at(result, "objects.0.object"), "block-7");
}

TEST(the_device_that_drew_a_baseline_is_held_to_it_within_rounding)
{
    write_json("town.json", street());
    gh_image *own = draw(load_file("town.json"), ""), *faint = lifted(own, 50, 50, 2, 2, 5);
    assert_true(gh_image_set_text(own, "Device", "one", NULL));
    save(own, "shots/town/evening.png");
    assert_exit(0,
                "goldenhour approve town.json --shot evening --from shots && test -f golden/images/town/evening.png");
    for (int same = 0; same < 2; same++) {
        assert_true(gh_image_set_text(faint, "Device", same ? "one" : "another", NULL));
        save(faint, "new.png");
        assert_exit(same, "goldenhour judge town.json new.png --shot evening --baseline");
    }
}
