/* Snow that lies: its cover, its transport, its mesh, and what movers do in it. */
#include "tests/support/weathered.h"

#define DEEP "'effects': ['shelter', 'deep_snow'], 'melting': 0"
#define WALL "{'mesh': {'box': [0.5, 8, 1]}}"

static int64_t all_snow(const gh_snowfield *field)
{
    int64_t sum = 0;
    for (size_t at = 0; at < gh_grid_count(&field->grid); at++) {
        assert_true(field->depth[at] >= 0);
        sum += field->depth[at];
    }
    return sum;
}

TEST(drift_and_slide_conserve_snow_and_build_a_drift_in_the_lee)
{
    gh_scene *scene = weathered_plan(DEEP ", 'snow_depth': 0.2", GROUND
                                     ", " WALL ", {'mesh': {'box': [4, 4, 1]}, 'position': [0, 9, 1], 'roll': 52}");
    gh_snowfield *field = &cover_of(scene, "")->near;
    int64_t before = all_snow(field);
    for (int i = 0; i < 6; i++) {
        gh_snow_drift(field, gh_vec3(12, 1, 0), 10);
        gh_snow_slide(field, 0.001);
        assert_true(all_snow(field) - field->blown_in == before);
    }
    assert_true(gh_snow_depth_at(field, gh_vec3(1.2, 0, 0)) > 0.4);
    assert_true(gh_snow_depth_at(field, gh_vec3(1.2, 0, 0)) > gh_snow_depth_at(field, gh_vec3(-1.2, 0, 0)));
    assert_near(gh_snow_depth_at(field, gh_vec3(1.2, -8, 0)), 0.2, 1e-4);
    assert_near(gh_snow_depth_at(field, gh_vec3(0.79, 9, 1.62)), GH_COATING_DEPTH,
                0.005); /* the middle of the steep slab */
    gh_snow_drift(field, gh_vec3(-5, -9, 0), 10);
    assert_true(all_snow(field) - field->blown_in == before);
}

TEST(snow_falls_at_its_rate_and_not_under_a_roof)
{
    gh_scene *scene = weathered_plan(DEEP ", 'history': 'snow', 'snowfall': 0.01",
                                     GROUND ", {'mesh': {'box': [1, 1, 0.1]}, 'position': [0, 0, 20]}");
    gh_accumulation *accumulation = cover_of(scene, "seconds=4");
    assert_near(snow_at(accumulation, 3, 3), 0.04, 1e-4);
    assert_near(gh_snow_depth_at(&accumulation->ring, gh_vec3(50, 3, 0)), 0.04, 1e-4);
    assert_near(gh_openness(&accumulation->shelter, glms_vec3_zero(), 0), 0, 0);
}

#define CRATE(path)                                                                                                    \
    "{'name': 'crate', 'mesh': {'box': [1, 1, 0.8]}, 'material': {'color': [0.2, 0.2, 0.2]}, 'position': [-2, 0, 0], " \
    "'path': [" path "]}"

TEST(a_moved_crate_leaves_a_bare_patch_that_refills_and_carries_its_snow)
{
    gh_scene *scene =
        weathered_plan("'effects': 'snow', 'history': 'snow, none at 4.01, snow at 10', 'snowfall': 0.01, 'melting': 0",
                       GROUND ", " CRATE("{'at': 4}, {'at': 4.5, 'position': [-2, 0, 0.5]}, {'at': 7.5, 'position': "
                                         "[2, 0, 0.5]}, {'at': 8, 'position': [2, 0, 0.04]}"));
    gh_image *moved = draw(scene, "seconds=9");
    assert_int_equal(plan_at(moved, -2, 0), 128);
    assert_int_equal(plan_at(moved, -4, 0), 240);
    assert_int_equal(plan_at(moved, 2, 0), 240);
    assert_int_equal(plan_at(draw(scene, "seconds=14"), -2, 0), 240);
    assert_near(snow_at(cover_of(scene, "seconds=14"), 2, 0), 0.04, 0.002); /* what was there is not erased */
}

TEST(a_movers_pattern_stays_on_it_and_speed_shakes_it_off)
{
    gh_scene *scene = weathered_plan(
        "'effects': 'snow', 'history': 'snow, none at 5', 'melting': 0",
        CRATE("{'at': 6}, {'at': 10, 'position': [2, 0, 0]}, {'at': 11}, {'at': 14, 'position': [20, 0, 0]}"));
    gh_image *before = draw(scene, "seconds=6"), *after = draw(scene, "seconds=10.5");
    int snowy = 0, same = 0;
    for (int j = -6; j < 6; j++) {
        for (int i = -6; i < 6; i++) {
            /* Its top is 0.8 m nearer than the ground, and has moved by 65.2 pixels. */
            bool white = channel_at(before, 47 + i, 80 + j, 0) > 128;
            snowy += white;
            same += white == (channel_at(after, 112 + i, 80 + j, 0) > 128);
        }
    }
    assert_in_range(snowy, 30, 114);
    assert_true(same > 0.85 * 144);
    assert_near(cover_of(scene, "seconds=10.5")->loads[0], 5 * 0.002, 1e-4);
    assert_near(cover_of(scene, "seconds=14")->loads[0], 0, 0);
}

static gh_scene *with_figure(const char *model, double stride, const char *path)
{
    return weathered_plan(
        DEEP ", 'snow_depth': 0.06",
        text_of(
            GROUND
            ", {'mesh': '%s', 'gaits': {'idle': 'idle', 'walk': {'animation': 'walk', 'stride': %g}}, 'path': [%s]}",
            source_path(text_of("scenes/art/country/%s.glb", model)), stride, path));
}

/* Separate marks along a line from x = -2.6 to 2.6. */
static int count_prints(const gh_accumulation *accumulation, double y, double *shallowest)
{
    int prints = 0;
    bool within = true;
    for (int i = -42; i < 42; i++) {
        double depth = snow_at(accumulation, i / 16.0, y);
        prints += !within && depth < 0.035;
        within = depth < 0.035;
        *shallowest = fmin(*shallowest, depth);
    }
    return prints;
}

TEST(feet_and_paws_print_once_a_stride_and_leave_a_fifth)
{
    const char *path = "{'at': 0, 'position': [-4, 0, 0]}, {'at': 8, 'position': [4, 0, 0]}";
    double shallowest = 1;
    gh_accumulation *walker = cover_of(with_figure("walker", 1.3, path), "seconds=8");
    assert_near(count_prints(walker, 0.125, &shallowest), 5.25 / 1.3, 1);
    assert_near(count_prints(walker, -0.125, &shallowest), 5.25 / 1.3, 1);
    assert_near(shallowest, 0.2 * 0.06, 1e-4);
    assert_near(snow_at(walker, 0, 0.5), 0.06, 1e-5);
    /* Fore and hind paws land apart. */
    assert_near(count_prints(cover_of(with_figure("fox", 0.66, path), "seconds=8"), 0.0625, &shallowest),
                2 * 5.25 / 0.66, 8);
}

TEST(shins_plough_a_trench_through_deep_snow)
{
    gh_scene *scene =
        weathered_plan(DEEP ", 'snow_depth': 0.5",
                       text_of(GROUND ", {'mesh': '%s', 'gaits': {'walk': {'animation': 'walk', 'stride': 1.3}},"
                                      " 'path': [{'at': 0, 'position': [-2, 0, 0]}, {'at': 3, 'position': [2, 0, 0]}]}",
                               source_path("scenes/art/country/walker.glb")));
    gh_accumulation *accumulation = cover_of(scene, "seconds=3");
    for (int i = -20; i <= 20; i++)
        assert_true(snow_at(accumulation, i / 16.0, 0.125) < 0.35);
}

TEST(an_actors_snow_is_anchored_in_its_bind_pose)
{
    gh_scene *scene = with_figure("fox", 0.66, "{'at': 0, 'position': [-1, 0, 0]}, {'at': 2, 'position': [1, 1, 0]}");
    const gh_mesh *caps[2];
    for (int i = 0; i < 2; i++)
        caps[i] =
            draw_named(frame_of(scene, text_of("effects=snow seconds=%g", 0.4 + 0.9 * i)), "snow on objects[1]")->mesh;
    assert_int_equal(caps[0]->uvs.count, caps[1]->uvs.count);
    assert_memory_equal(caps[0]->uvs.items, caps[1]->uvs.items, caps[0]->uvs.count * sizeof(vec2s));
    assert_near(gh_box_centre(caps[1]->bounds).x - gh_box_centre(caps[0]->bounds).x, 0.9, 0.05);
}

TEST(an_actor_keeps_its_snow_while_it_idles_or_strolls_and_sheds_it_as_it_runs_or_jumps)
{
    static const struct {
        const char *path;
        bool kept;
    } cases[] = {{"{'at': 0}", true},
                 {"{'at': 0}, {'at': 3, 'position': [3, 0, 0]}", true},
                 {"{'at': 0}, {'at': 3, 'position': [12, 0, 0]}", false},
                 {"{'at': 0}, {'at': 0.3, 'position': [0, 0, 1]}", false}};
    for (size_t i = 0; i < GH_COUNT(cases); i++)
        assert_near(cover_of(with_figure("walker", 1.3, cases[i].path), "seconds=1.9 effects=snow")->loads[0],
                    cases[i].kept ? 0.03 : 0, 0);
}

TEST(wheels_leave_two_tracks_that_new_snow_fills)
{
    gh_scene *scene = weathered_plan(DEEP ", 'snow_depth': 0.1, 'snowfall': 0.05, 'history': 'snow at 2'",
                                     GROUND ", {'mesh': {'box': [1.8, 4, 1.4]}, 'vehicle': {}, 'path': [{'at': 0, "
                                            "'position': [-9, 0, 0]}, {'at': 1.9, 'position': [9, 0, 0]}]}");
    gh_accumulation *accumulation = cover_of(scene, "seconds=1.9");
    assert_near(snow_at(accumulation, 0, 0.77), 0.02, 1e-3);
    assert_near(snow_at(accumulation, 0, -0.77), 0.02, 1e-3);
    assert_near(snow_at(accumulation, 0, 0), 0.1, 1e-4);
    advanced(accumulation, scene, "seconds=12");
    assert_true(snow_at(accumulation, 0, 0) - snow_at(accumulation, 0, 0.77) < 0.06);
}

static const char *const roaming = "{" WHITE_SKY ", " PLAIN_WEATHERS(
    "[14, 0, 0]") ", 'size': [96, 64], 'objects': [" GROUND ", " WALL "],"
                  " 'surfaces': {" DEEP
                  ", 'snow_depth': 0.15, 'snowfall': 0, 'history': 'snow, none at 10.01'}, 'cameras': {'c': {"
                  " 'position': [0, -10, 2], 'look_at': [0, 0, 1], 'path': [{'at': 11}, {'at': 11.5, 'position': [45, "
                  "-10, 2], 'look_at': [45, 0, 1]},"
                  " {'at': 12.5}, {'at': 13, 'position': [0, -10, 2], 'look_at': [0, 0, 1]}]}}}";

TEST(going_away_and_coming_back_keeps_the_depth)
{
    gh_scene *scene = load_scene(roaming);
    gh_accumulation *accumulation = cover_of(scene, "seconds=10");
    double before[12];
    for (int i = 0; i < 12; i++)
        before[i] = snow_at(accumulation, 0.75 + 0.5 * i, 0);
    assert_true(before[0] > 0.05);                                               /* it has drifted to where none fell */
    assert_true(snow_at(advanced(accumulation, scene, "seconds=12"), 1, 0) < 0); /* it is off the near grid */
    assert_near(gh_snow_depth_at(&accumulation->ring, gh_vec3(100, 30, 0)), 0.15, 1e-4);
    advanced(accumulation, scene, "seconds=14");
    for (int i = 0; i < 12; i++)
        assert_near(snow_at(accumulation, 0.75 + 0.5 * i, 0), before[i], 0.01); /* averaged over the ring's cells */
}

TEST(a_sequence_that_carries_its_state_has_the_bits_of_a_replay)
{
    gh_scene *scene = load_scene(roaming);
    gh_renderer *renderer = keep(gh_renderer_create(2, NULL, NULL), (void (*)(void *))gh_renderer_free);
    gh_shot *last = NULL;
    for (int i = 0; i < 5; i++) {
        gh_shot *next = shot_of(scene, text_of("seconds=%g", i == 1 ? 0.1 : 1.1 * i + 0.5));
        assert_true(gh_shot_carry(next, last, NULL));
        last = next;
    }
    assert_int_equal(last->accumulation->steps, (int)(4.9 * 32));
    assert_true(same_image(keep_image(gh_render(renderer, last, GH_PIXELS_8, NULL)), draw(scene, "seconds=4.9")));
}

typedef struct {
    vec3s from, to;
} side;

static int compare_sides(const void *a, const void *b)
{
    return memcmp(a, b, sizeof(side));
}

TEST(the_mesh_has_no_cracks_from_the_finest_cells_out_to_the_ring)
{
    /* The whole ring is in view, and every stride is used. */
    gh_scene *scene =
        load_scene("{'size': [64, 64], 'surfaces': {" DEEP
                   ", 'snow_depth': 0.3}, 'objects': [{'mesh': {'box': [600, 600, 1]}, 'pitch': 4, 'roll': 7}],"
                   " 'cameras': {'c': {'position': [1.3, -6, 30], 'look_at': [1.3, 0, 0], 'fov': 170}}}");
    const gh_mesh *mesh = draw_named(frame_of(scene, ""), "deep snow")->mesh;
    GH_LIST(side) sides = {0};
    double area = 0, smallest = 1;
    GH_EACH (face, mesh->faces) {
        vec3s p[3];
        for (int k = 0; k < 3; k++)
            p[k] = glms_vec3_adds(mesh->positions.items[face->vertex[k]], 0);
        double own = gh_face_normal(p[0], p[1], p[2]).z / 2;
        assert_true(own > 0);
        area += own;
        smallest = fmin(smallest, own);
        for (int k = 0; k < 3; k++)
            GH_PUSH(test_arena(), sides, (side){p[k], p[(k + 1) % 3]});
    }
    GH_SORT(sides, compare_sides);
    GH_EACH (each, sides)
        if (fmaxf(fabsf(each->from.x), fabsf(each->from.y + 4)) < 59)
            assert_non_null(
                bsearch(&(side){each->to, each->from}, sides.items, sides.count, sizeof(side), compare_sides));
    assert_in_range((int)area, 120 * 120, 128 * 128);
    assert_near(smallest, 0.0625 * 0.0625 / 2, 1e-9);
}

TEST(the_mesh_is_cut_at_eaves)
{
    const gh_mesh *mesh =
        draw_named(frame_of(weathered_plan(DEEP ", 'snow_depth': 0.2", GROUND
                                           ", {'mesh': {'box': [3, 3, 0.1]}, 'position': [0, 0, 3], 'heading': 20}"),
                            ""),
                   "deep snow")
            ->mesh;
    assert_near(mesh->bounds.max.z, 3.1 + 0.2 - GH_COATING_DEPTH, 0.04);
    GH_EACH (face, mesh->faces)
        for (int k = 1; k < 3; k++)
            assert_true(fabsf(mesh->positions.items[face->vertex[k]].z - mesh->positions.items[face->vertex[0]].z) <
                        0.3);
}
