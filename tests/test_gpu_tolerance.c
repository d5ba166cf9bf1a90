/* The "gpu" tolerance, on pictures from a painter that imitates the ways in which GPUs differ. */
#include "base/hash.h"
#include "golden/compare/compare.h"
#include "tests/support/landscape.h"

enum { WIDTH = 192, HEIGHT = 128, DISCS = 60 };

typedef struct {
    bool mirrored_samples, one_sample;
    double snap;              /* centres and radii are rounded to this many pixels */
    double right, down, zoom; /* of the whole picture */
    int lost;                 /* a disc, counted from 1 */
} painter;

typedef struct {
    double x, y, radius;
    uint32_t color;
} disc;

static disc disc_at(uint32_t number, painter how)
{
    double sizes[3] = {WIDTH, HEIGHT, 7}, step = how.snap > 0 ? how.snap : 1.0 / 256;
    for (uint32_t i = 0; i < 3; i++)
        sizes[i] = round(sizes[i] * gh_hash_unit(gh_hash3(number, i, 0)) / step) * step;
    return (disc){sizes[0], sizes[1], 3 + sizes[2], gh_hash3(number, 3, 0) | 0xff};
}

static uint32_t color_at(const disc *discs, painter how, double x, double y)
{
    x -= how.right + how.zoom * (x - WIDTH / 2.0);
    y -= how.down + how.zoom * (y - HEIGHT / 2.0);
    for (const disc *d = discs; d < discs + DISCS; d++)
        if (d - discs + 1 != how.lost && (x - d->x) * (x - d->x) + (y - d->y) * (y - d->y) < d->radius * d->radius)
            return d->color;
    return y < 50 + x / 9 ? SKY : GRASS;
}

static gh_image *paint(painter how)
{
    static const double samples[4][2] = {{0.375, 0.125}, {0.875, 0.375}, {0.125, 0.625}, {0.625, 0.875}};
    disc discs[DISCS];
    for (uint32_t i = 0; i < DISCS; i++)
        discs[i] = disc_at(i, how);
    gh_image *image = plain_image(WIDTH, HEIGHT, 0);
    for (int y = 0; y < HEIGHT; y++) {
        for (int x = 0; x < WIDTH; x++) {
            uint32_t sums[4] = {2, 2, 2, 2};
            for (int i = 0; i < 4; i++) {
                double down = how.mirrored_samples ? 1 - samples[i][1] : samples[i][1];
                uint32_t color = how.one_sample ? color_at(discs, how, x + 0.5, y + 0.5)
                                                : color_at(discs, how, x + samples[i][0], y + down);
                for (int c = 0; c < 4; c++)
                    sums[c] += color >> (24 - 8 * c) & 255;
            }
            for (int c = 0; c < 4; c++)
                ((uint8_t *)gh_image_at(image, x, y))[c] = (uint8_t)(sums[c] / 4);
        }
    }
    return image;
}

static const painter ours = {0}, theirs = {.mirrored_samples = true, .snap = 1.0 / 16};

static double noise_at(int x, int y, uint32_t seed)
{
    return 2 * gh_hash_unit(gh_hash3((uint32_t)x, (uint32_t)y, seed)) - 1;
}

/* Adds a constant, and grain of up to that many levels either way. */
static gh_image *graded(const gh_image *from, int levels, double grain, uint32_t seed)
{
    gh_image *image = copy_of(from);
    for (int y = 0; y < from->height; y++) {
        for (int x = 0; x < from->width; x++) {
            uint8_t *pixel = gh_image_at(image, x, y);
            for (int c = 0; c < 3; c++)
                pixel[c] = (uint8_t)gh_clamp(pixel[c] + levels + round(grain * noise_at(x, y, seed)), 0, 255);
        }
    }
    return image;
}

static const char *details_of(json_t *result)
{
    return keep(json_dumps(field(result, "details"), 0), free);
}

TEST(other_samples_snapping_and_rounding_pass)
{
    assert_true(passes(paint(ours), paint(theirs), GPU));
    assert_true(passes(paint(ours), graded(paint(theirs), 1, 1, 1), GPU));
    assert_true(
        passes(paint((painter){.one_sample = true}), paint((painter){.one_sample = true, .snap = 0.0625}), GPU));
    assert_true(passes(landscape(60), graded(landscape(60), 2, 0, 0), GPU));
    assert_true(passes(landscape(60), graded(landscape(60), 0, 4, 1), GPU));
}

TEST(a_tint_fails_even_under_grain_that_differs)
{
    json_t *result = compare(paint(ours), graded(paint(theirs), 4, 0, 0), GPU);
    assert_contains(details_of(result), "too bright or too dark on average");
    assert_false(passes(landscape(60), graded(landscape(60), 3, 0, 0), GPU));
    assert_false(passes(landscape(60), with_box(landscape(60), 51, 102, 10, 10, GRASS + 0x08000000), GPU));
    gh_image *grainy = graded(paint(ours), 0, 20, 1);
    assert_true(passes(grainy, graded(paint(theirs), 0, 20, 2), GPU));
    assert_false(passes(grainy, graded(paint(theirs), 8, 20, 2), GPU));
    assert_false(passes(landscape(60), graded(landscape(60), 0, 20, 2), GPU));
}

/* Ten faint layers of light on the grass. Each 8-bit write is rounded, or cut off. */
static gh_image *light_pools(double rounding)
{
    gh_image *image = landscape(60);
    for (uint32_t layer = 0; layer < 10; layer++)
        for (int y = 90; y < 140; y++)
            for (int x = 60; x < 120; x++)
                for (int c = 0; c < 3; c++)
                    ((uint8_t *)gh_image_at(image, x, y))[c] += (uint8_t)(2 + noise_at(x, y, layer) / 2 + rounding);
    return image;
}

TEST(stacked_blends_may_lean_as_far_as_a_tint_may_not)
{
    json_t *result = compare(light_pools(0.5), light_pools(0), GPU);
    assert_string_equal(text_at(result, "status"), "passed");
    assert_near(number_at(result, "mean_difference"), 5 * 3000 / 32000.0, 0.05);
    assert_false(passes(landscape(60), with_box(landscape(60), 60, 90, 60, 50, GRASS + 0x05050500), GPU));
}

TEST(a_lost_disc_fails_and_is_located)
{
    /* The first discs lie on top of the others. */
    for (int lost = 1; lost <= 8; lost++) {
        painter faulty = theirs;
        faulty.lost = lost;
        disc where = disc_at((uint32_t)lost - 1, ours);
        json_t *result = compare(paint(ours), paint(faulty), GPU);
        assert_string_equal(text_at(result, "status"), "failed");
        assert_near(number_at(result, "max_at.0"), where.x, where.radius + 1);
        assert_near(number_at(result, "max_at.1"), where.y, where.radius + 1);
        assert_true(number_at(result, "bounds.width") <= 2 * where.radius + 8);
        assert_true(number_at(result, "bounds.height") <= 2 * where.radius + 8);
    }
}

TEST(an_edge_may_be_one_pixel_over_but_not_two)
{
    assert_true(passes(landscape(60), landscape(61), GPU));
    assert_true(passes(landscape(64), graded(landscape(63), 0, 2, 1), GPU));
    assert_false(passes(landscape(60), landscape(62), GPU));
    assert_true(passes(with_box(landscape(60), 30, 40, 50, 50, 0xc03020ff),
                       with_box(landscape(60), 31, 41, 50, 50, 0xc03020ff), GPU));
    /* Another fill rule moves the top and the bottom of a box, which is all that this picture has. */
    assert_true(
        passes(with_box(landscape(0), 20, 40, 150, 50, SKY), with_box(landscape(0), 20, 41, 150, 50, SKY), GPU));
}

TEST(the_whole_picture_may_not_move)
{
    static const struct {
        painter how;
        const char *said;
    } moves[] = {{{.right = 1}, "right"},
                 {{.down = -1.5}, "up"},
                 {{.right = -0.5, .down = 0.5}, "left and down"},
                 {{.right = 1, .down = 1, .mirrored_samples = true}, "down"}};
    for (size_t i = 0; i < GH_COUNT(moves); i++) {
        json_t *result = compare(paint(ours), paint(moves[i].how), GPU);
        assert_contains(details_of(result), "the picture has moved");
        assert_string_equal(text_at(result, "causes.0.kind"), "offset");
        assert_contains(text_at(result, "causes.0.detail"), moves[i].said);
    }
    assert_true(passes(paint(ours), paint((painter){.right = 0.25, .down = 0.25}), GPU));
    json_t *zoomed = compare(paint(ours), paint((painter){.zoom = 0.012}), GPU);
    assert_contains(details_of(zoomed), "the picture has moved");
    assert_null(field(zoomed, "causes.0"));
}

TEST(a_wild_pixel_a_crack_a_lost_wire_and_a_seam_fail)
{
    gh_image *image = landscape(60);
    /* Corners of the image and of tiles are among the places. */
    static const int places[][2] = {{0, 0}, {199, 159}, {63, 127}, {64, 128}, {90, 20}};
    for (size_t i = 0; i < GH_COUNT(places); i++) {
        json_t *result = compare(image, with_box(graded(image, 0, 1, 1), places[i][0], places[i][1], 1, 1, 0xff), GPU);
        assert_near(number_at(result, "failing_pixels"), 1, 0);
        assert_near(number_at(result, "bounds.x"), places[i][0], 0);
        assert_contains(details_of(result), "a colour that the other lacks nearby");
    }
    assert_false(passes(image, with_box(image, 20, 120, 40, 1, SKY), GPU));
    assert_false(passes(with_box(image, 20, 20, 1, 30, GRASS), image, GPU));
    assert_false(passes(image, with_box(image, 0, 60, 200, 1, 0x000000ff), GPU));
    assert_false(passes(image, with_box(image, 0, 20, 200, 1, SKY - 0x0e0e0e00), GPU));
    assert_true(passes(image, with_box(image, 90, 20, 1, 1, SKY - 0x0e0e0e00), GPU));
}

TEST(one_star_among_many_may_go_out_but_not_all)
{
    gh_image *night = plain_image(160, 120, 0x203060ff), *stars = copy_of(night);
    for (int i = 0; i < 40; i++)
        fill_box(stars, 5 + i * 37 % 150, 5 + i * 53 % 110, 1, 1, 0xf0f0f0ff);
    assert_true(passes(stars, with_box(stars, 42, 58, 1, 1, 0x203060ff), GPU));
    assert_false(passes(stars, night, GPU));
    assert_false(passes(stars, with_box(stars, 90, 30, 1, 1, 0x000000ff), GPU));
}

TEST(explicit_limits_hold_with_it)
{
    gh_image *image = landscape(60), *brighter = graded(image, 10, 0, 0), *spotted = with_box(image, 9, 9, 3, 1, 0xff);
    assert_true(passes(image, brighter, GPU " max-difference=10") && !passes(image, brighter, GPU " max-difference=9"));
    assert_false(passes(image, graded(image, 1, 0, 0), GPU " max-difference=0"));
    assert_true(passes(paint(ours), paint(theirs), GPU " max-difference=10"));
    assert_true(passes(image, spotted, GPU " max-pixels=3") && !passes(image, spotted, GPU " max-pixels=2"));
    assert_true(passes(image, spotted, GPU " ignore=9,9,3,1") && !passes(image, spotted, GPU " ignore=9,9,2,1"));
    assert_false(passes(paint(ours), paint(theirs), GPU " max-flip=0.0001"));
    assert_string_equal(text_at(compare(image, spotted, GPU), "limits.tolerance"), "gpu");
}

static void release_comparison(void *comparison)
{
    gh_comparison_free(comparison);
}

static const gh_comparison *compared(gh_compare_desc desc)
{
    gh_comparison *comparison = keep(GH_NEW(test_arena(), gh_comparison, 1), release_comparison);
    assert_true(gh_compare_images(comparison, &desc, NULL));
    return comparison;
}

static bool passes_with_devices(const gh_image *const devices[2], const gh_image *actual)
{
    gh_compare_desc desc = {.expected = devices[0],
                            .actual = actual,
                            .others = devices + 1,
                            .other_count = 1,
                            .tolerance = GH_GPU_TOLERANCE};
    return !compared(desc)->marked[GH_MARK_FAILING];
}

static gh_image *with_glow(painter how, uint32_t level)
{
    return with_box(paint(how), 70, 30, 24, 24, level * 0x01010100 + 0xff);
}

TEST(several_devices_widen_it_only_where_they_disagree)
{
    const gh_image *devices[2] = {with_glow(ours, 100), with_glow(theirs, 140)};
    painter third = {.snap = 1.0 / 32};
    assert_false(passes(devices[0], devices[1], GPU) || passes(devices[0], with_glow(third, 120), GPU));
    assert_true(passes_with_devices(devices, devices[0]) && passes_with_devices(devices, devices[1]));
    for (uint32_t level = 40; level <= 200; level += 40)
        assert_int_equal(passes_with_devices(devices, with_glow(third, level)), level >= 80 && level <= 160);
    assert_false(passes_with_devices(devices, graded(with_glow(third, 120), 4, 0, 0)));
    assert_false(passes_with_devices(devices, with_glow((painter){.lost = 1}, 120)));
    assert_false(passes_with_devices(devices, with_glow((painter){.right = 1}, 120)));
}

TEST(a_device_s_picture_of_another_size_is_an_error)
{
    const gh_image *image = landscape(60), *other = plain_image(9, 7, SKY);
    gh_compare_desc desc = {.expected = image, .actual = image, .others = &other, .other_count = 1};
    gh_comparison comparison;
    gh_error err;
    assert_false(gh_compare_images(&comparison, &desc, &err));
    assert_contains(err.message, "200x160 and 9x7");
    gh_comparison_free(&comparison);
}

TEST(the_ranges_are_narrow_where_the_picture_is_flat)
{
    gh_image *image = landscape(60), *tinted = with_box(image, 100, 100, 40, 40, GRASS + 0x14000000);
    const gh_comparison *c = compared(
        (gh_compare_desc){.expected = image, .actual = tinted, .tolerance = GH_GPU_TOLERANCE, .keep_ranges = true});
    size_t sky = gh_comparison_index(c, 20, 20), edge = gh_comparison_index(c, 20, 60);
    size_t tint = gh_comparison_index(c, 120, 120);
    assert_true(c->allowed.low[4 * sky] == 0x82 - 40 && c->allowed.high[4 * sky] == 0x82 + 40);
    assert_true(c->allowed.low[4 * edge] == 0 && c->allowed.high[4 * edge] == 255);
    assert_true(c->allowed.low[4 * tint] == 0x3c - 5 && c->allowed.high[4 * tint] == 0x3c + 5);
    assert_true(c->allowed.on_average[tint] && !c->allowed.on_average[sky]);
}

static int random_below(uint32_t *seed, int count)
{
    return (int)(gh_random(seed) * count);
}

/* Grain, and boxes of any colour, some of them clear. */
static gh_image *spoiled(const gh_image *from, uint32_t *seed)
{
    gh_image *image = graded(from, random_below(seed, 4), random_below(seed, 6), *seed);
    for (int count = random_below(seed, 4); count > 0; count--) {
        int x = random_below(seed, from->width), y = random_below(seed, from->height), side = 1 + random_below(seed, 9);
        fill_box(image, x, y, side, side, gh_hash(*seed) << 8 | (count == 3 ? 0 : 255));
    }
    return image;
}

static void release_pool(void *pool)
{
    gh_pool_free(pool);
}

TEST(a_pixel_fails_exactly_where_it_is_outside_its_range_at_any_width_and_thread_count)
{
    gh_pool *pool = keep(gh_pool_create(3, NULL), release_pool);
    size_t failures = 0;
    for (uint32_t round = 0, seed = 1; round < 120; round++) {
        int most = round % 3 ? 150 : 9, width = 1 + random_below(&seed, most), height = 1 + random_below(&seed, most);
        const gh_image *image = busy_image(width, height, round), *other = spoiled(image, &seed);
        size_t size = gh_image_pixel_count(image);
        uint8_t *mask = GH_NEW(test_arena(), uint8_t, size);
        memset(mask + size / 3, 1, size / 5);
        gh_compare_desc desc = {.expected = spoiled(image, &seed), .others = &other, .other_count = round % 2};
        desc.actual = spoiled(image, &seed);
        desc.mask = round % 5 ? NULL : mask;
        desc.tolerance =
            round % 7 ? GH_GPU_TOLERANCE : (gh_tolerance){.gpu = round % 2, .max_difference = 3, .fixed = true};
        desc.simd = "scalar";
        const gh_comparison *alone = compared(desc);
        desc.simd = NULL;
        desc.keep_ranges = true;
        desc.pool = pool;
        const gh_comparison *c = compared(desc);
        assert_memory_equal(c->marks, alone->marks, size);
        for (size_t i = 0; i < size; i++) {
            bool outside = false;
            for (size_t at = 4 * i; at < 4 * i + 4; at++)
                outside |= c->actual[at] < c->allowed.low[at] || c->actual[at] > c->allowed.high[at];
            assert_int_equal(outside, c->marks[i] == GH_MARK_FAILING);
            assert_false(outside && c->difference[i] <= desc.tolerance.max_difference);
        }
        failures += c->marked[GH_MARK_FAILING] > 0;
    }
    assert_in_range(failures, 30, 115);
}
