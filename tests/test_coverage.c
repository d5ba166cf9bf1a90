/* Which samples a triangle covers, and which triangle wins. */
#include "tests/support/stage.h"

/* Each time that a sample is covered adds a fifth, which is 51 levels. */
#define COUNTER "{'color': [0.2, 0.2, 0.2], 'unlit': true, 'blend': 'add', 'double_sided': true}"
#define WHITE "{'unlit': true, 'double_sided': true}"

enum { CELLS = 14 };

typedef void placer(double u, double v, double point[3]);

/* A sheet over -1 to 1 with jittered corners, random diagonals and, with `shuffled`, far-apart indices. */
static const char *random_sheet(uint32_t seed, placer *place, bool shuffled)
{
    enum { SIDE = CELLS + 1, SPREAD = 3 };
    gh_buffer mesh = {.arena = test_arena()};
    gh_buffer_text(&mesh, "{'positions': [");
    for (int i = 0; i < SIDE * SIDE; i++) {
        int column = i % SIDE, row = i / SIDE;
        double u = column + (column % CELLS ? 0.22 * gh_random_signed(&seed) : 0), point[3];
        double v = row + (row % CELLS ? 0.22 * gh_random_signed(&seed) : 0);
        place(2 * u / CELLS - 1, 2 * v / CELLS - 1, point);
        for (int copy = 0; copy < SPREAD * SPREAD; copy += shuffled ? 1 : SPREAD * SPREAD)
            gh_buffer_format(&mesh, "%s[%.9g, %.9g, %.9g]", i || copy ? ", " : "", point[0], point[1], point[2]);
    }
    gh_buffer_text(&mesh, "], 'triangles': [");
    for (int cell = 0, k = shuffled ? SPREAD * SPREAD : 1; cell < CELLS * CELLS; cell++) {
        int a = cell / CELLS * SIDE + cell % CELLS, ring[] = {a, a + 1, a + SIDE + 1, a + SIDE, a},
            *r = ring + (gh_random(&seed) < 0.5);
        gh_buffer_format(&mesh, "%s[%d, %d, %d], [%d, %d, %d]", cell ? ", " : "", k * r[0], k * r[1], k * r[2],
                         k * r[0], k * r[2], k * r[3]);
    }
    gh_buffer_text(&mesh, "]}");
    return gh_buffer_string(&mesh);
}

static void assert_covered_once(const char *mesh, const char *camera)
{
    gh_scene *scene = load_scene(text_of("{'size': [150, 90], 'cameras': {'c': %s}, " DARK_SKY
                                         ", 'objects': [{'mesh': %s, 'material': " COUNTER "}]}",
                                         camera, mesh));
    assert_true(same_image(draw(scene, "samples=1"), plain_image(150, 90, 0x333333ff)));
    assert_true(same_image(draw(scene, "samples=4"), plain_image(150, 90, 0x333333ff)));
    assert_true(same_image(draw(scene, "samples=8"), plain_image(150, 90, 0x333333ff)));
}

#define AHEAD "{'position': [0, 0, 0], 'look_at': [0, 1, 0], 'fov': 90}"

static void on_a_wall(double u, double v, double point[3])
{
    double depth = 10 + 3 * sin(5 * u) * cos(4 * v);
    memcpy(point, (double[]){1.8 * u * depth, depth, 1.1 * v * depth}, 3 * sizeof *point);
}

TEST(a_random_mesh_covers_each_sample_once)
{
    for (uint32_t seed = 0; seed < 12; seed++)
        assert_covered_once(random_sheet(seed, on_a_wall, seed % 2), AHEAD);
}

/* Corners on pixel centres and sample positions, where every edge makes ties. */
static void on_the_sample_grid(double u, double v, double point[3])
{
    memcpy(point, (double[]){round(80 * u * 2) / 2 + 0.125 * (v > 0), 45, round(50 * v * 2) / 2 + 0.375 * (u > 0)},
           3 * sizeof *point);
}

TEST(ties_go_to_exactly_one_triangle)
{
    for (uint32_t seed = 0; seed < 12; seed++)
        assert_covered_once(random_sheet(seed, on_the_sample_grid, false), AHEAD);
}

static void on_a_vast_wall(double u, double v, double point[3])
{
    memcpy(point, (double[]){2e6 * u * fabs(u), 10, 2e6 * v * fabs(v)}, 3 * sizeof *point);
}

static void on_a_wall_far_off_screen(double u, double v, double point[3])
{
    memcpy(point, (double[]){3e5 * u, 10, 30 * v}, 3 * sizeof *point);
}

TEST(so_does_one_that_reaches_far_off_screen)
{
    for (uint32_t seed = 0; seed < 8; seed++)
        assert_covered_once(random_sheet(seed, seed % 2 ? on_a_vast_wall : on_a_wall_far_off_screen, false), AHEAD);
}

static void on_the_floor(double u, double v, double point[3])
{
    memcpy(point, (double[]){40 * u, 40 * v, 0}, 3 * sizeof *point);
}

TEST(so_does_one_that_crosses_the_near_plane)
{
    for (uint32_t seed = 0; seed < 12; seed++)
        assert_covered_once(random_sheet(seed, on_the_floor, false),
                            text_of("{'position': [0.3, 0.2, 1], 'look_at': [%.6f, %.6f, 0.2], 'near': 0.4}",
                                    0.3 + sin(seed), 0.2 + cos(seed)));
}

TEST(the_near_and_far_planes_cut_at_view_depth)
{
    /* A floor 1 m down is at depth 32 / (y - 31.5). */
    gh_image *image =
        draw(load_scene(text_of(
                 "{'size': [64, 64], " DARK_SKY ", 'objects': [{'material': " COUNTER ", 'mesh': %s}], 'cameras':"
                 " {'c': {'position': [0, 0, 1], 'look_at': [0, 1, 1], 'fov': 90, 'near': 2, 'far': 8}}}",
                 random_sheet(1, on_the_floor, false))),
             "");
    for (int y = 0; y < 64; y++)
        for (int x = 0; x < 64; x++)
            assert_int_equal(channel_at(image, x, y, 0), y >= 36 && y <= 47 ? 51 : 0);
}

static gh_image *draw_objects(const char *objects, const char *settings)
{
    return draw(load_scene(text_of("{" FRONT_VIEW ", " DARK_SKY ", 'objects': [%s]}", objects)), settings);
}

TEST(top_and_left_edges_own_their_pixels)
{
    gh_image *expected = plain_image(64, 64, 0x000000ff);
    fill_box(expected, 10, 20, 5, 7, 0xffffffff);
    assert_true(same_image(
        draw_objects(text_of("{'mesh': %s, 'material': " WHITE "}", card(10.5, 20.5, 15.5, 27.5, 32)), ""), expected));
}

TEST(corners_snap_to_a_256th_of_a_pixel)
{
    static const char object[] = "{'mesh': %s, 'material': " WHITE "}";
    assert_int_equal(channel_at(draw_objects(text_of(object, card(10.5 + 0.4 / 256, 0, 20, 64, 32)), ""), 10, 5, 0),
                     255);
    assert_int_equal(channel_at(draw_objects(text_of(object, card(10.5 + 0.6 / 256, 0, 20, 64, 32)), ""), 10, 5, 0), 0);
}

TEST(two_and_eight_samples_lie_at_the_standard_positions)
{
    static const int sixteenths[10][2] = {{12, 12}, {4, 4},  {9, 5}, {7, 11},  {13, 9},
                                          {5, 3},   {3, 13}, {1, 7}, {11, 15}, {15, 1}};
    for (int i = 0; i < 10; i++) {
        double x = 20 + sixteenths[i][0] / 16.0, y = 30 + sixteenths[i][1] / 16.0;
        const char *speck =
            text_of("{'mesh': %s, 'material': " WHITE "}", card(x - 0.02, y - 0.02, x + 0.03, y + 0.02, 32));
        double of_two = i < 2 ? 0.5 : 0, of_eight = i < 2 ? 0 : 0.125;
        assert_color(draw_objects(speck, "samples=2"), 20, 30, of_two, of_two, of_two);
        assert_color(draw_objects(speck, "samples=8"), 20, 30, of_eight, of_eight, of_eight);
    }
}

TEST(four_samples_lie_at_the_standard_positions)
{
    static const double positions[4][2] = {{0.375, 0.125}, {0.875, 0.375}, {0.125, 0.625}, {0.625, 0.875}};
    for (int i = 0; i < 16; i++) {
        int column = i % 4, row = i / 4;
        double x = 0.125 + 0.25 * column, y = 0.125 + 0.25 * row, share = 0;
        for (int s = 0; s < 4; s++)
            share += positions[s][0] == x && positions[s][1] == y ? 0.25 : 0;
        const char *speck = card(20 + x - 0.02, 30 + y - 0.02, 20 + x + 0.03, 30 + y + 0.02, 32);
        assert_color(draw_objects(text_of("{'mesh': %s, 'material': " WHITE "}", speck), "samples=4"), 20, 30, share,
                     share, share);
    }
}

TEST(back_faces_are_culled_unless_double_sided)
{
    const char *backwards = replaced(full_card(5), "[[0, 1, 2], [0, 2, 3]]", "[[0, 2, 1], [0, 3, 2]]");
    assert_color(draw_objects(text_of("{'mesh': %s, 'material': {'unlit': true}}", full_card(5)), ""), 9, 9, 1, 1, 1);
    assert_color(draw_objects(text_of("{'mesh': %s, 'material': {'unlit': true}}", backwards), ""), 9, 9, 0, 0, 0);
    assert_color(draw_objects(text_of("{'mesh': %s, 'material': " WHITE "}", backwards), ""), 9, 9, 1, 1, 1);
}

TEST(of_two_faces_in_one_slanted_plane_the_first_wins)
{
    const char *objects = "{'mesh': {'box': [40, 2, 40]}, 'position': [1, 20, -20], 'heading': 35, 'material': "
                          "{'color': '#f00', 'unlit': true}},"
                          "{'mesh': {'box': [16, 2, 32]}, 'position': [1, 20, -20], 'heading': 35, 'material': "
                          "{'color': '#0f0', 'unlit': true}}";
    gh_image *image = draw_objects(objects, "samples=4");
    assert_color(image, 32, 32, 1, 0, 0);
    for (int i = 0; i < 64 * 64; i++)
        assert_int_equal(channel_at(image, i % 64, i / 64, 1), 0);
}

/* From far to near, more cards than one tile can keep track of at once; then as many that are hidden or not. */
TEST(the_nearest_of_many_random_cards_shows)
{
    enum { CARDS = 4000 };
    gh_buffer objects = {.arena = test_arena()};
    gh_image *expected = plain_image(64, 64, 0x000000ff);
    double nearest[64][64] = {0};
    uint32_t seed = 5;
    for (uint32_t i = 0; i < CARDS; i++) {
        int x = (int)(60 * gh_random(&seed)), y = (int)(60 * gh_random(&seed)), side = 1 + (int)(24 * gh_random(&seed));
        double depth = i < CARDS / 2 ? 3000 - i : 500.5 + (i * 7919) % 2003;
        gh_buffer_format(&objects, "%s{'mesh': %s, 'material': {'unlit': true, 'color': '#%06x'}}", i ? ", " : "",
                         card(x, y, x + side, y + side, depth), i + 1);
        for (int j = y; j < gh_min_int(y + side, 64); j++) {
            for (int k = x; k < gh_min_int(x + side, 64); k++) {
                if (1 / depth > nearest[j][k])
                    fill_box(expected, k, j, 1, 1, (i + 1) << 8 | 0xff);
                nearest[j][k] = fmax(nearest[j][k], 1 / depth);
            }
        }
    }
    assert_true(same_image(draw_objects(gh_buffer_string(&objects), "samples=1"), expected));
    assert_true(same_image(draw_objects(gh_buffer_string(&objects), "samples=4"), expected));
}

TEST(degenerate_triangles_draw_nothing)
{
    const char *mesh = "{'positions': [[0, 8, 0], [1, 8, 1], [2, 8, 2], [0, 0, 0], [0, -5, 0], [3, -1, 2]],"
                       " 'triangles': [[0, 0, 0], [0, 1, 1], [0, 1, 2], [3, 3, 3], [3, 0, 4], [3, 4, 5]]}";
    assert_true(same_image(draw_objects(text_of("{'mesh': %s, 'material': " WHITE "}", mesh), "samples=4"),
                           plain_image(64, 64, 0x000000ff)));
}

TEST(huge_triangles_do_no_harm)
{
    static const double sizes[] = {0, 1e-38, 1e-10, 1, 1e4, 1e9, 1e20, 3e38};
    save(busy_image(8, 8, 1), "t.png");
    for (uint32_t seed = 0; seed < 20; seed++) {
        gh_buffer objects = {.arena = test_arena()};
        uint32_t stream = seed;
        for (int i = 0; i < 30; i++) {
            double n[12];
            for (int k = 0; k < 12; k++) {
                n[k] = sizes[(int)(8 * gh_random(&stream))];
                n[k] *= gh_random_signed(&stream);
            }
            /* All are behind y = 5, so that the card must show whole. */
            gh_buffer_format(
                &objects,
                "{'mesh': {'positions': [[%g, %g, %g], [%g, %g, %g], [%g, %g, %g]], 'uvs': [[%g, 0], [1, %g], [%g, "
                "1]], 'triangles': [[0, 1, 2]]},"
                " 'scale': %s, 'material': {'texture': 't.png', 'double_sided': true, 'glass': '%s', 'blend': '%s'}}, ",
                n[0], 5 + fabs(n[1]), n[2], n[3], 5 + fabs(n[4]), n[5], n[6], 5 + fabs(n[7]), n[8], n[9], n[10], n[11],
                i % 7 ? "1" : "1e30", i % 5 ? "none" : "home", i % 2 ? "opaque" : "alpha");
        }
        gh_buffer_format(&objects, "{'mesh': %s, 'material': " WHITE "}", card(8, 8, 56, 56, 1));
        gh_image *image = draw_objects(gh_buffer_string(&objects), seed % 2 ? "samples=4" : "samples=1");
        for (int i = 0; i < 48 * 48; i++)
            assert_color(image, 8 + i % 48, 8 + i / 48, 1, 1, 1);
    }
}

TEST(one_huge_triangle_fills_the_view)
{
    const char *mesh = "{'positions': [[-1e9, 10, -1e9], [1e9, 10, -1e9], [0, 10, 1e9]], 'triangles': [[0, 1, 2]]}";
    assert_true(same_image(draw_objects(text_of("{'mesh': %s, 'material': " COUNTER "}", mesh), "size=16384x3"),
                           plain_image(16384, 3, 0x333333ff)));
}
