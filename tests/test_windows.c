/* Finding windows in glass, and lighting them. */
#include "tests/support/stage.h"

#define GLASS "'materials': {'home': {'glass': 'home'}, 'shop': {'glass': 'shop'}, 'dark': {'glass': 'dark'}}"
#define GROUND "{'mesh': {'box': [400, 400, 1]}, 'position': [0, 0, -1]}"

static gh_scene *town(const char *objects)
{
    return load_scene(text_of("{" FRONT_VIEW ", " DARK_SKY ", " GLASS ", 'objects': [%s]}", objects));
}

/* Facing south, with its bottom middle at the object's position. */
static const char *pane(double width, double height, const char *more)
{
    return text_of("{'mesh': {'positions': [[%g, 0, 0], [%g, 0, 0], [%g, 0, %g], [%g, 0, %g]], 'triangles': [[0, 1, "
                   "2], [0, 2, 3]]}, %s}",
                   -width / 2, width / 2, width / 2, height, -width / 2, height, more);
}

TEST(the_lit_shares_follow_the_table)
{
    static const double rows[][3] = {{7.5, 0, 0},          {12, 0, 0},       {16.5, 0, 0},    {18, 0.275, 0.475},
                                     {19.5, 0.55, 0.95},   {21, 0.7, 0.95},  {22, 0.62, 0.6}, {23, 0.45, 0.3},
                                     {23.5, 0.365, 0.275}, {0, 0.28, 0.25},  {1, 0.16, 0.2},  {3, 0.07, 0.2},
                                     {4.5, 0.07, 0.2},     {5.5, 0.16, 0.3}, {6.5, 0.3, 0.5}, {7, 0.15, 0.25}};
    for (size_t i = 0; i < GH_COUNT(rows); i++) {
        assert_near(gh_lit_shares_at(rows[i][0] / 24).home, rows[i][1], 1e-12);
        assert_near(gh_lit_shares_at(rows[i][0] / 24).shop, rows[i][2], 1e-12);
    }
}

TEST(only_upright_rectangles_of_some_size_are_windows)
{
    assert_int_equal(town(pane(1, 1.5, "'material': 'home', 'heading': 33"))->windows.count, 1);
    assert_int_equal(town(pane(1, 1.5, "'material': {}"))->windows.count, 0);
    assert_int_equal(town(pane(0.2, 1.5, "'material': 'home'"))->windows.count, 0);
    assert_int_equal(town(pane(1, 1.5, "'material': 'home', 'pitch': 20"))->windows.count, 0);
    assert_int_equal(town(pane(1, 1.5, "'material': 'home', 'roll': 45"))->windows.count, 0);
    assert_int_equal(town(replaced(pane(1, 1.5, "'material': 'home'"), ", [0, 2, 3]", ""))->windows.count, 0);
}

TEST(a_pane_may_be_any_triangles_with_split_corners)
{
    write_text("pane.obj",
               "v 0 0 0\nv 2 0 0\nv 2 2 0\nv 0 2 0\nv 1 0.7 0\nv 1 0.7 0\nf 1 2 5\nf 2 3 6\nf 3 4 5\nf 4 1 6\n");
    gh_scene *scene = town("{'mesh': 'pane.obj', 'material': 'shop', 'position': [5, 20, 1], 'scale': 1.5}");
    assert_int_equal(scene->windows.count, 1);
    gh_window window = scene->windows.items[0];
    assert_near(glms_vec3_distance(window.centre, gh_vec3(6.5, 20, 2.5)), 0, 1e-5);
    assert_near(window.outward.y, -1, 1e-6);
    assert_near(window.width * window.height, 9, 1e-5);
}

TEST(large_glazing_is_cut_into_rooms_and_storeys)
{
    gh_scene *scene = town(text_of(GROUND ", %s", pane(14, 9.6, "'material': 'home', 'position': [0, 20, 0]")));
    assert_int_equal(scene->windows.count, 4 * 3);
    for (size_t i = 0; i < 12; i++) {
        assert_near(scene->windows.items[i].width, 3.5, 1e-5);
        assert_int_equal(scene->windows.items[i].floor, i < 4 ? 0 : i < 8 ? 1 : -1);
    }
}

TEST(only_the_side_that_faces_outdoors_is_a_window)
{
    /* A slab of glass in the wall of a solid house; then a double-sided pane closing a hollow one. */
    gh_scene *solid = town("{'mesh': {'box': [8, 8, 6]}, 'position': [0, 24, 0]}, {'mesh': {'box': [2, 0.1, 2]}, "
                           "'position': [0, 20, 1], 'material': 'home'}");
    assert_int_equal(solid->windows.count, 1);
    assert_near(solid->windows.items[0].centre.y, 19.95, 1e-5);
    gh_scene *hollow = town(text_of(
        "{'mesh': {'box': [0.2, 4, 3]}, 'position': [-1.5, 22, 0]}, {'mesh': {'box': [0.2, 4, 3]}, 'position': [1.5, "
        "22, 0]},"
        "{'mesh': {'box': [3, 0.2, 3]}, 'position': [0, 24, 0]}, {'mesh': {'box': [3, 4, 0.2]}, 'position': [0, 22, "
        "3]}, %s",
        pane(3, 3, "'position': [0, 20, 0], 'heading': 180, 'material': {'glass': 'home', 'double_sided': true}")));
    assert_int_equal(hollow->windows.count, 1);
    assert_near(hollow->windows.items[0].outward.y, -1, 1e-6);
}

/* 40 by 25 windows, 1,000 in all. */
static gh_scene *tower(const char *more)
{
    return town(pane(140, 80, text_of("'position': [0, 90, -40], %s", more)));
}

static const gh_pass *glows(const gh_scene *scene, const char *settings)
{
    return &frame_of(scene, settings)->passes[GH_PASS_BLENDED];
}

TEST(a_window_is_lit_when_its_hash_is_below_the_share)
{
    gh_scene *scene = tower("'material': 'home'");
    size_t expected = 0;
    for (uint32_t index = 0; index < 1000; index++)
        expected += gh_hash_unit(gh_hash3(0, index, 5)) < 0.7;
    assert_near((double)expected, 700, 50);
    assert_int_equal(glows(scene, "day=5 time=21:00")->instances.count, expected);
    assert_near((double)glows(tower("'material': 'shop'"), "time=21:00")->instances.count, 950, 25);
    assert_int_equal(glows(tower("'material': 'dark'"), "time=21:00")->instances.count, 0);
    assert_int_equal(glows(scene, "time=19:00")->instances.count, 0);
}

static size_t count_also_lit(const gh_pass *these, const gh_pass *those)
{
    size_t count = 0;
    GH_EACH (a, these->instances)
        GH_EACH (b, those->instances)
            count += glms_vec4_eqv(a->transform.col[3], b->transform.col[3]);
    return count;
}

TEST(a_window_lit_at_three_was_lit_all_evening_and_the_next_night_differs)
{
    gh_scene *scene = tower("'material': 'home'");
    const gh_pass *late = glows(scene, "day=6 time=03:00");
    assert_near((double)late->instances.count, 70, 30);
    assert_int_equal(count_also_lit(late, glows(scene, "day=5 time=21:00")), late->instances.count);
    assert_int_equal(count_also_lit(late, glows(scene, "day=5 time=23:59")), late->instances.count);
    assert_true(count_also_lit(late, glows(scene, "day=7 time=03:00")) < late->instances.count / 2);
}

TEST(most_are_warm_and_only_televisions_flicker)
{
    gh_scene *scene = tower("'material': 'shop'");
    const gh_pass *now = glows(scene, "time=21:00"), *later = glows(scene, "time=21:00 seconds=0.7");
    double warm = 0, blue = 0, count = (double)now->instances.count;
    for (size_t i = 0; i < now->instances.count; i++) {
        vec4s tint = now->instances.items[i].tint;
        warm += tint.x > 1.3 * tint.z;
        blue += tint.z > 2 * tint.x;
        assert_int_equal(tint.z != later->instances.items[i].tint.z, tint.z > 2 * tint.x);
    }
    assert_near(warm / count, 0.8, 0.04);
    assert_near(blue / count, 0.1, 0.03);
}

TEST(a_window_follows_its_object)
{
    assert_int_equal(glows(tower("'material': 'shop', 'loose': true"), "time=21:00")->instances.count, 0);
    const gh_pass *whole = glows(tower("'material': 'shop'"), "time=21:00"),
                  *faded = glows(tower("'material': 'shop', 'opacity': 0.25"), "time=21:00");
    assert_near(faded->instances.items[0].tint.w, 0.25, 0); /* the glass itself */
    assert_near(faded->instances.items[1].tint.x, whole->instances.items[0].tint.x / 4, 1e-6);
}

static int light_on_pavement(const char *glass, double sill)
{
    gh_scene *scene =
        load_scene(text_of("{'size': [9, 9], " DARK_SKY ", " GLASS ", 'objects': [" GROUND ", %s],"
                           " 'cameras': {'c': {'position': [0, -1, 30], 'look_at': [0, -1, 0], 'fov': 5}}}",
                           pane(2, 2, text_of("'material': '%s', 'position': [0, 0, %g]", glass, sill))));
    int most = 0;
    for (int day = 0; day < 8; day++)
        most = gh_max_int(most, channel_at(draw(scene, text_of("time=21:00 day=%d", day)), 4, 4, 0));
    return most;
}

TEST(the_two_lowest_floors_spill_and_shops_most)
{
    int shop = light_on_pavement("shop", 0.8), home = light_on_pavement("home", 0.8),
        upstairs = light_on_pavement("home", 4);
    assert_true(shop > home && home > upstairs && upstairs > 0);
    assert_int_equal(light_on_pavement("home", 7.4), 0);
}
