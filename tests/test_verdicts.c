/* Broken pictures that must not pass, and verdicts that must say what they left out. */
#include "tests/support/judging.h"

#define BALL_SCENE                                                                                                   \
    "{'include': 'builtin:sky.json', 'size': [96, 64], 'samples': %d, 'objects': [%s"                                \
    " {'name': 'ground', 'mesh': {'box': [80, 80, 1]}, 'position': [0, 30, -1], 'material': {'color': '#687'}}],"    \
    " 'cameras': {'c': {'position': [0, 0, 3], 'look_at': [0, 10, 1], 'fov': 50, 'near': 0.5}}, 'shots': [{'name': " \
    "'s', 'time': '13:00'}]}"

/* Its faces share no vertices, and its surface is rough. */
static void write_ball(int rings)
{
    gh_buffer text = {.arena = test_arena()};
    for (int i = 0; i < 2 * rings * rings; i++) {
        for (int k = 0; k < 4; k++) {
            int ring = i / (2 * rings) + (k == 1 || k == 2), step = (i + (k > 1)) % (2 * rings);
            double down = GH_PI * ring / rings, round = GH_PI * step / rings;
            double radius = 1 + 0.5 / rings * sin(down) * gh_hash_unit(gh_hash3(1, (uint32_t)ring, (uint32_t)step));
            gh_buffer_format(&text, "v %de-6 %de-6 %de-6\n", (int)(1e6 * radius * sin(down) * cos(round)),
                             (int)(1e6 * radius * cos(down)), (int)(-1e6 * radius * sin(down) * sin(round)));
        }
        gh_buffer_text(&text, "f -4 -3 -2 -1\n");
    }
    write_text("ball.obj", gh_buffer_string(&text));
}

static gh_scene *scene_with_ball(int samples, const char *material)
{
    return load_scene(text_of(
        BALL_SCENE, samples,
        material
            ? text_of("{'name': 'ball', 'mesh': 'ball.obj', 'position': [0, 10, 1], 'scale': 0.45, 'material': {%s}},",
                      material)
            : ""));
}

TEST(a_ball_of_triangles_far_smaller_than_a_pixel_cannot_be_lost)
{
    static const char *const materials[] = {
        "'color': '#e21'", "'color': '#e21', 'double_sided': true", "'color': '#e21', 'cutoff': 0.5",
        "'color': '#e21', 'blend': 'alpha', 'opacity': 0.7", "'color': '#e21', 'blend': 'add'"};
    write_ball(110);
    for (size_t i = 0; i < GH_COUNT(materials); i++) {
        int samples = i % 2 ? 4 : 1;
        gh_scene *scene = scene_with_ball(samples, materials[i]);
        assert_passes(judge(scene, "", draw(scene, ""), ""));
        json_t *result = judge(scene, "", draw(scene_with_ball(samples, NULL), ""), "");
        assert_fails(result);
        assert_string_equal(text_at(result, "objects.0.object"), "ball");
        json_t *by_one_lane = judge(scene, "", draw(scene_with_ball(samples, NULL), ""), "simd=scalar");
        assert_string_equal(text_at(result, "summary"), text_at(by_one_lane, "summary"));
    }
}

TEST(one_black_pixel_in_a_night_sky_fails)
{
    gh_scene *scene = load_scene("{'size': [64, 36], 'sky': {'keyframes': [{'begin': '00:00', 'fog': {'color': "
                                 "'#080a14'}}]}, 'cameras': {'c': {'position': [0, 0, 0], 'look_at': [0, 9, 0]}}}");
    gh_image *image = draw(scene, "");
    fill_box(image, 40, 6, 1, 1, 0x000000ff);
    json_t *result = judge(scene, "", image, "");
    assert_fails(result);
    assert_int_equal(number_at(result, "failing_pixels"), 1);
}

TEST(a_lost_object_fails_in_a_thumbnail)
{
    gh_scene *scene = load_scene(street()), *without = load_scene(replaced(street(), "[-6, 11, 0]", "[-6, -99, 0]"));
    assert_fails(judge(scene, "size=32x18 samples=4 time=22:30", draw(without, "size=32x18 samples=4 time=22:30"), ""));
}

#define SNOWY "size=384x216 weather=snow seconds=20 effects=none"

TEST(snow_excuses_only_what_looks_like_flakes)
{
    gh_scene *scene = load_scene(street());
    for (int seed = 1; seed < 6; seed++) {
        json_t *result =
            judge(scene, SNOWY, draw(scene, text_of(SNOWY " seed=%d", seed)), "ignore-layers=precipitation");
        assert_passes(result);
        assert_true(number_at(result, "unchecked.ignored") > 0);
        assert_contains(text_at(result, "summary"), "% ignored");
    }
    static const int boxes[][2] = {{20, 20}, {90, 4}, {3, 70}};
    for (size_t i = 0; i < GH_COUNT(boxes); i++) {
        gh_image *image = lifted(draw(scene, SNOWY " seed=1"), 250, 140, boxes[i][0], boxes[i][1], 50);
        assert_fails(judge(scene, SNOWY, image, "ignore-layers=precipitation"));
        assert_fails(judge(scene, SNOWY, image, "statistics=precipitation"));
    }
}

TEST(a_verdict_says_how_much_went_unchecked_and_nearly_all_is_no_pass)
{
    gh_scene *scene = load_scene(street());
    gh_image *image = draw(scene, "");
    json_t *result = judge(scene, "", image, "ignore=0,0,192,27");
    assert_passes(result);
    assert_near(number_at(result, "unchecked.masked"), 0.25, 0);
    assert_contains(text_at(result, "summary"), "25 % masked");
    assert_fails(judge(scene, "", image, "ignore=0,0,192,107"));
    result = judge(scene, "", busy_image(192, 108, 1), "ignore-layers=sky,world");
    assert_fails(result);
    assert_near(number_at(result, "unchecked.ignored"), 1, 0.01);
}

TEST(surfaces_that_fight_for_the_whole_image_leave_nothing_to_judge)
{
    gh_scene *scene = load_scene(
        "{'size': [64, 36], 'objects': ["
        " {'mesh': {'box': [90, 1, 90]}, 'position': [0, 9, -45], 'material': {'color': '#000', 'unlit': true}},"
        " {'mesh': {'box': [90, 1, 90]}, 'position': [0, 9, -45], 'material': {'color': '#fff', 'unlit': true}}],"
        " 'cameras': {'c': {'position': [0, 0, 0], 'look_at': [0, 9, 0]}}}");
    json_t *result = judge(scene, "", draw(scene, ""), "");
    assert_fails(result);
    assert_near(number_at(result, "unchecked.loose"), 1, 0.01);
}

TEST(a_named_layer_must_be_in_the_frame_or_in_some_shot)
{
    gh_scene *scene = load_scene(street());
    assert_contains(text_at(judge(scene, "", draw(scene, ""), "statistics=precipitation"), "summary"),
                    "not in this frame");
    write_json("town.json", replaced(street(), "'time': '22:30'", "'time': '22:30', 'weather': 'rain'"));
    assert_exit(0, "goldenhour render town.json -o shots");
    const char *check = "goldenhour check town.json --against shots --ignore-layers precipitation";
    assert_exit(0, "%s && %s --shard 1/2", check, check);
    assert_contains(assert_exit(1, "%s --shot evening", check).out, "in none of the frames");
}

TEST(a_transparent_capture_fails_unless_alpha_is_declared_meaningless)
{
    gh_scene *scene = load_scene(street());
    gh_image *image = draw(scene, "");
    ((uint8_t *)gh_image_at(image, 5, 5))[3] = 0;
    assert_contains(cause_of(judge(scene, "", image, ""), "alpha"), "--ignore-alpha");
    assert_passes(judge(scene, "", image, "ignore-alpha=true"));
    assert_passes(judge(scene, "", image, "ignore=5,5,1,1"));
    write_json("profile.json", "{'ignore_alpha': true}");
    assert_passes(judge(scene, "", image, "profile=profile.json"));
    assert_true(passes(draw(scene, ""), image, "ignore-alpha=true"));
    assert_false(passes(plain_image(8, 8, 0x10203000), plain_image(8, 8, 0x80203000), "ignore-alpha=true"));
}

TEST(one_colour_is_blank_unless_the_reference_is_flat_too)
{
    gh_scene *scene = load_scene(street());
    gh_image *image = plain_image(192, 108, 0x6495edff);
    cause_of(judge(scene, "", image, ""), "blank");
    fill_box(image, 0, 0, 30, 10, 0xffffffff);
    cause_of(judge(scene, "", image, "ignore=0,0,30,10"), "blank");
    assert_passes(judge(scene, "without=sky,world", draw(scene, "without=sky,world"), ""));

    write_json("town.json", street());
    save(plain_image(192, 108, 0xff), "shots/town/evening.png");
    assert_contains(assert_exit(2, "goldenhour approve town.json --shot evening --from shots").err, "blank");
    assert_exit(0, "goldenhour approve town.json --shot evening --from shots --without sky,world");
}

TEST(two_captures_of_one_shot_are_an_error)
{
    write_json("town.json", street());
    assert_exit(
        0, "goldenhour render town.json -o shots && goldenhour render town.json --shot night -o shots/town/night.BMP");
    assert_contains(assert_exit(2, "goldenhour check town.json --against shots").err, "night.BMP");
    assert_exit(2, "goldenhour approve town.json --from shots");
}

TEST(a_golden_or_a_baseline_that_its_manifest_does_not_know_fails)
{
    write_json("town.json", street());
    assert_exit(0, "goldenhour render town.json -o shots && goldenhour approve town.json && "
                   "goldenhour approve town.json --from shots --golden base");
    write_json("town.json", replaced(street(), "#eb7", "#00f"));
    assert_exit(
        0, "goldenhour render town.json -o shots && cp shots/town/* golden/images/town && cp shots/town/* base/town");
    static const char *const commands[] = {"check town.json",
                                           "check town.json --against shots --baseline --golden base",
                                           "judge town.json shots/town/evening.png --baseline --golden base"};
    for (size_t i = 0; i < GH_COUNT(commands); i++)
        assert_contains(assert_exit(1, "goldenhour %s", commands[i]).out, "no longer matches the manifest");
}
