/* What the oracle forgives and what it does not, on pictures whose bounds have closed forms. */
#include "tests/support/judging.h"

static gh_scene *cards(const char *objects)
{
    return load_scene(text_of("{" FRONT_VIEW ", " DARK_SKY ", 'objects': [%s]}", objects));
}

static const char *grey(const char *name, const char *mesh, const char *more)
{
    return text_of("{'name': '%s', 'mesh': %s, 'material': {'unlit': true, 'color': [0.4, 0.4, 0.4] %s}}", name, mesh,
                   more);
}

TEST(a_flat_area_may_be_a_level_off_and_not_three)
{
    gh_scene *scene = cards(grey("wall", full_card(32), ""));
    gh_image *image = draw(scene, "");
    for (int sign = -1; sign <= 1; sign += 2) {
        assert_passes(judge(scene, "", lifted(image, 0, 0, 64, 64, sign), ""));
        json_t *result = judge(scene, "", lifted(image, 16, 24, 8, 8, 3 * sign), "");
        assert_fails(result);
        assert_near(number_at(result, "failing_pixels"), 64, 0);
        assert_near(number_at(result, "bounds.x"), 16, 0);
        assert_string_equal(text_at(result, "objects.0.object"), "wall");
        assert_string_equal(text_at(result, "objects.0.layer"), "world");
        assert_near(number_at(result, "objects.0.actual"), 102 + 3 * sign, 0);
        assert_near(number_at(result, "objects.0.allowed.0"), 101, 0);
        assert_near(number_at(result, "objects.0.allowed.1"), 103, 0);
    }
}

TEST(one_wild_pixel_fails_and_one_mild_pixel_does_not)
{
    gh_scene *scene = cards(grey("wall", full_card(32), ""));
    assert_fails(judge(scene, "", lifted(draw(scene, ""), 5, 9, 1, 1, 100), ""));
    assert_passes(judge(scene, "", lifted(draw(scene, ""), 5, 9, 1, 1, 6), ""));
}

TEST(mild_pixels_fail_when_they_are_most_of_an_object)
{
    gh_scene *scene = cards(grey("wire", card(10, 0, 11, 64, 32), ""));
    json_t *result = judge(scene, "", lifted(draw(scene, ""), 10, 0, 1, 64, 5), "");
    assert_fails(result);
    assert_string_equal(text_at(result, "objects.0.object"), "wire");
}

/* Four subpixel bits move a corner by up to 1/32 pixel. */
TEST(an_edge_owns_a_pixel_either_way_only_near_its_centre)
{
    static const struct {
        double ours, theirs;
        const char *status;
    } edges[] = {{20.48, 20.52, "passed"}, {20.53, 20.4, "passed"}, {20.42, 20.52, "failed"}, {20.58, 20.4, "failed"}};
    for (size_t i = 0; i < GH_COUNT(edges); i++) {
        gh_image *image = draw(cards(grey("a", card(8, 8, edges[i].theirs, 56, 32), "")), "");
        json_t *result = judge(cards(grey("a", card(8, 8, edges[i].ours, 56, 32), "")), "", image, "");
        assert_near(number_at(result, "differing_pixels"), 48, 0);
        assert_string_equal(text_at(result, "status"), edges[i].status);
    }
}

TEST(either_of_two_faces_in_one_plane_may_win_but_not_one_behind)
{
    const char *first = grey("first", full_card(32), "");
    for (int behind = 0; behind < 2; behind++) {
        const char *second = replaced(grey("second", full_card(32 + behind), ""), "0.4, 0.4, 0.4", "0.9, 0.1, 0.1");
        json_t *result = judge(cards(text_of("%s, %s", first, second)), "", draw(cards(second), ""), "");
        assert_string_equal(text_at(result, "status"), behind ? "failed" : "passed");
    }
}

/* Each of 20 layers adds 0.4 of a level, which rounding after each blend loses. */
TEST(rounding_is_allowed_to_grow_with_the_layers)
{
    const char *objects = grey("wall", full_card(32), "");
    gh_image *bare = draw(cards(objects), "");
    for (int i = 0; i < 20; i++)
        objects = text_of("%s, %s", objects,
                          replaced(grey("glow", full_card(30 - i), ", 'blend': 'add'"), "0.4, 0.4, 0.4",
                                   "0.00157, 0.00157, 0.00157"));
    gh_scene *scene = cards(objects);
    assert_int_equal(channel_at(draw(scene, ""), 9, 30, 0), 110);
    assert_passes(judge(scene, "", bare, ""));
    assert_fails(judge(scene, "", lifted(bare, 0, 0, 64, 64, -3), ""));
    assert_fails(judge(scene, "", lifted(bare, 0, 0, 64, 64, 32), ""));
}

static gh_image *upside_down(const gh_image *image)
{
    gh_image *copy = copy_of(image);
    for (int y = 0; y < image->height; y++)
        memcpy(gh_image_at(copy, 0, y), gh_image_at(image, 0, image->height - 1 - y), 4 * (size_t)image->width);
    return copy;
}

static gh_scene *blade(int up)
{
    const char *mesh = text_of("{'positions': [[-28, 32, %d], [29, 32, %d], [3, 32, %d]], 'triangles': [[0, 1, 2]]}",
                               -20 * up, -9 * up, 27 * up);
    return cards(grey("blade", mesh, ", 'double_sided': true"));
}

TEST(four_samples_may_lie_as_in_a_target_that_runs_upwards)
{
    gh_scene *scene = blade(1), *mirror = blade(-1);
    gh_image *image = upside_down(draw(mirror, "samples=4"));
    assert_false(same_image(image, draw(scene, "samples=4")));
    assert_passes(judge(scene, "samples=4", image, ""));
}

TEST(the_verdict_is_the_same_on_any_width_and_threads)
{
    gh_scene *scene = load_scene(street());
    gh_image *image = draw(load_scene(replaced(street(), "'end': 90", "'end': 99")), "");
    json_t *first = judge(scene, "", image, "simd=scalar threads=1"), *second = judge(scene, "", image, "threads=3");
    json_object_del(first, "milliseconds");
    json_object_del(second, "milliseconds");
    assert_fails(first);
    assert_true(json_equal(first, second));
}

TEST(masks_depth_and_size)
{
    gh_scene *scene = load_scene(street());
    gh_image *image = lifted(draw(scene, ""), 40, 70, 20, 10, 30);
    assert_fails(judge(scene, "", image, "ignore=40,70,10,10"));
    assert_passes(judge(scene, "", image, "ignore=40,70,20,10"));
    assert_contains(text_at(judge(scene, "", image, "ignore=0,0,192,108"), "summary"), "100 % masked");
    assert_passes(judge(scene, "", draw_as(scene, "", GH_PIXELS_16), ""));
    assert_contains(text_at(judge(scene, "", draw(scene, "size=96x54"), ""), "details.0"), "--size 96x54");
    for (int side = 1; side < 10; side += 4) {
        const char *size = text_of("size=%dx%d", side, side);
        assert_fails(judge(scene, size, lifted(draw(scene, size), 0, 0, side, side, -90), ""));
    }
}

TEST(an_ignored_layer_may_be_missing_but_hides_nothing_else)
{
    gh_scene *scene = load_scene(street());
    gh_image *image = draw(scene, "time=22:30 without=windows");
    assert_fails(judge(scene, "time=22:30", image, ""));
    assert_passes(judge(scene, "time=22:30", image, "ignore-layers=windows"));
    assert_fails(judge(scene, "time=22:30", draw(scene, "time=22:30 without=windows,lamps"), "ignore-layers=windows"));
}

static gh_scene *shower(const char *emitter)
{
    return load_scene(replaced(
        street(),
        "'lights':", text_of("'emitters': [{'name': 'rain', 'preset': 'near_rain', %s}], 'lights':", emitter)));
}

#define WET "time=22:30 size=384x216 seconds=50"

TEST(rain_from_another_generator_passes_by_its_statistics)
{
    gh_scene *scene = shower("'seed': 1");
    for (int seed = 2; seed < 6; seed++) {
        gh_image *image = draw(shower(text_of("'seed': %d", seed)), WET);
        json_t *result = judge(scene, WET, image, "statistics=precipitation");
        assert_passes(result);
        assert_near(number_at(result, "statistics.density"), 1, 0.2);
    }
    json_t *result = judge(scene, WET, draw(shower("'seed': 2"), WET), "");
    assert_contains(cause_of(result, "precipitation"), "lie elsewhere");
    assert_string_equal(text_at(result, "suggested_profile.statistics.0"), "precipitation");
}

TEST(rain_fails_if_it_is_absent_thin_leaning_or_tinted)
{
    static const char *const faults[][2] = {{"'intensity': 0", "is missing"},
                                            {"'intensity': 0.5", "too thin"},
                                            {"'velocity': [4, 0, -9]", "falls the wrong way"},
                                            {"'color': '#f84'", "wrong colour"}};
    gh_scene *scene = shower("'seed': 1");
    for (size_t i = 0; i < GH_COUNT(faults); i++) {
        gh_image *image = draw(shower(text_of("'seed': 2, %s", faults[i][0])), WET);
        json_t *result = judge(scene, WET, image, "statistics=precipitation");
        assert_contains(cause_of(result, "precipitation"), faults[i][1]);
    }
    assert_passes(judge(scene, WET, draw(scene, WET " without=precipitation"), "ignore-layers=precipitation"));
}

TEST(a_fault_still_shows_through_another_generators_rain)
{
    gh_scene *scene = shower("'seed': 1"), *other = shower("'seed': 2");
    cause_of(judge(scene, WET, draw(other, WET " without=windows"), "statistics=precipitation"), "missing");
    assert_fails(judge(scene, WET, lifted(draw(other, WET), 0, 130, 384, 86, 5), "statistics=precipitation"));
}
