/* What a comparison forgives, what it does not, and what it says. */
#include "tests/support/landscape.h"
#include "tests/support/stage.h"

/* Gives one channel of the changed image. */
typedef double change(const gh_image *from, int x, int y, int c, double amount);

static gh_image *changed(const gh_image *from, change *how, double amount)
{
    gh_image *image = copy_of(from);
    for (int y = 0; y < from->height; y++)
        for (int x = 0; x < from->width; x++)
            for (int c = 0; c < 3; c++)
                ((uint8_t *)gh_image_at(image, x, y))[c] = (uint8_t)gh_clamp(how(from, x, y, c, amount) + 0.5, 0, 255);
    return image;
}

#define CHANGE(name, value)                                                 \
    static double name(const gh_image *from, int x, int y, int c, double k) \
    {                                                                       \
        double v = channel_at(from, x, y, c);                               \
        return (void)v, (void)k, (value);                                   \
    }

/* clang-format off */
CHANGE(brighter, v + k)
CHANGE(redder, v + (c == 0 ? k : 0))
CHANGE(scaled, v * k)
CHANGE(noisy, v + round(k * (2 * gh_hash_unit(gh_hash3((uint32_t)x, (uint32_t)y, (uint32_t)c)) - 1)))
CHANGE(powered, 255 * pow(v / 255, k))
CHANGE(encoded_again, 255 * encoded(v / 255))
CHANGE(left_linear, 255 * decoded(v / 255))
CHANGE(premultiplied, v * channel_at(from, x, y, 3) / 255)
CHANGE(swapped, channel_at(from, x, y, 2 - c))
CHANGE(upside_down, channel_at(from, x, from->height - 1 - y, c))
CHANGE(mirrored, channel_at(from, from->width - 1 - x, y, c))
CHANGE(moved_right, channel_at(from, gh_max_int(x - (int)k, 0), y, c))
CHANGE(moved_up_left, channel_at(from, gh_min_int(x + 2, from->width - 1), gh_min_int(y + (int)k, from->height - 1), c))
/* clang-format on */

TEST(the_default_is_exact)
{
    gh_image *image = busy_image(90, 70, 1);
    assert_true(passes(image, copy_of(image), ""));
    gh_image *other = copy_of(image);
    ((uint8_t *)gh_image_at(other, 89, 69))[2] ^= 1;
    json_t *result = compare(image, other, "");
    assert_string_equal(text_at(result, "status"), "failed");
    assert_near(number_at(result, "differing_pixels"), 1, 0);
    assert_near(number_at(result, "max_at.0"), 89, 0);
    assert_string_equal(text_at(result, "limits.tolerance"), "exact");
}

TEST(alpha_counts_but_colour_under_alpha_0_does_not)
{
    gh_image *red = with_box(landscape(60), 8, 8, 90, 90, 0xff000000);
    gh_image *green = with_box(landscape(60), 8, 8, 90, 90, 0x00ff0000);
    assert_true(passes(red, green, "") && passes(red, green, "max-flip=0") && passes(red, green, GPU));
    assert_false(passes(plain_image(8, 8, 0xff000001), plain_image(8, 8, 0x00ff0001), GPU));
    static const char *const limits[] = {"", GPU, "max-flip=1"};
    for (size_t i = 0; i < GH_COUNT(limits); i++)
        assert_string_equal(
            text_at(compare(plain_image(8, 8, 0xffffffff), plain_image(8, 8, 0xffffff00), limits[i]), "causes.0.kind"),
            "alpha");
}

TEST(depths_compare_by_value_and_lose_no_bit)
{
    gh_image *narrow = busy_image(9, 9, 1), *wide = keep_image(gh_image_create(9, 9, GH_PIXELS_16, NULL));
    for (size_t i = 0; i < 4 * gh_image_pixel_count(wide); i++)
        ((uint16_t *)wide->pixels)[i] = (uint16_t)gh_image_sample(narrow, i);
    assert_true(passes(narrow, wide, ""));
    gh_image *nearly = copy_of(wide);
    ((uint16_t *)nearly->pixels)[5]++;
    assert_false(passes(wide, nearly, "") || passes(narrow, nearly, ""));
    assert_true(passes(wide, nearly, GPU));
}

TEST(different_sizes_fail_and_give_both)
{
    assert_contains(text_at(compare(plain_image(1, 1, SKY), plain_image(16, 9, SKY), "max-pixels=100%"), "summary"),
                    "expected 1x1, actual 16x9");
}

TEST(a_different_colour_tag_only_warns)
{
    gh_image *tagged = plain_image(4, 4, SKY);
    snprintf(tagged->color_tag, sizeof tagged->color_tag, "gamma 1.00000");
    json_t *result = compare(plain_image(4, 4, SKY), tagged, "");
    assert_string_equal(text_at(result, "status"), "passed");
    assert_contains(text_at(result, "warnings.0"), "gamma 1.00000");
}

TEST(a_failure_says_where_with_the_largest_place_first)
{
    json_t *result =
        compare(landscape(60), with_box(with_box(landscape(60), 3, 5, 2, 2, 0xff), 101, 77, 16, 19, 0xff00ffff), "");
    assert_true(json_equal(field(result, "regions"),
                           parse_json(replaced("[{'x': 101, 'y': 77, 'width': 16, 'height': 19, 'pixels': 304},"
                                               " {'x': 3, 'y': 5, 'width': 2, 'height': 2, 'pixels': 4}]",
                                               "'", "\""))));
    assert_near(number_at(result, "bounds.width"), 114, 0);
    assert_near(number_at(result, "max_difference"), 0xeb, 0);
    assert_near(number_at(result, "mean_difference"), (304 * 215 + 4 * 0xeb) / 32000.0, 1e-6);
}

TEST(explicit_limits_hold_exactly_at_their_values)
{
    gh_image *image = landscape(60), *other = with_box(image, 10, 100, 8, 4, GRASS + 0x0a00);
    assert_true(passes(image, other, "max-difference=10") && !passes(image, other, "max-difference=9"));
    assert_true(passes(image, other, "max-pixels=32") && !passes(image, other, "max-pixels=31"));
    assert_true(passes(image, other, "max-pixels=0.1%") && !passes(image, other, "max-pixels=0.09%"));
    assert_true(passes(image, other, "max-flip=0.001") && !passes(image, other, "max-flip=0.00001"));
    assert_false(passes(image, other, "max-flip=0.001 max-difference=9"));
    assert_false(passes(image, other, "max-flip=0.00001 max-difference=10"));
}

TEST(masks_hide_what_they_cover_and_no_more)
{
    gh_image *image = landscape(60), *other = with_box(image, 10, 100, 8, 4, SKY);
    assert_true(passes(image, other, "ignore=10,100,4,4 ignore=14,100,999,999 max-flip=0"));
    assert_near(number_at(compare(image, other, "ignore=10,100,7,4"), "failing_pixels"), 4, 0);
    save(with_box(plain_image(200, 160, 0xff), 10, 100, 8, 4, 0xffffffff), "masks/pair.png");
    save(with_box(plain_image(200, 160, 0xffffff00), 10, 100, 8, 3, 0xff0000ff), "painted.png");
    assert_true(passes(image, other, "mask=masks/pair.png") && passes(image, other, "mask=masks"));
    assert_near(number_at(compare(image, other, "mask=painted.png"), "failing_pixels"), 8, 0);
    assert_contains(text_at(compare(image, image, "ignore=0,0,200,160"), "summary"), "nothing was compared");
}

TEST(every_verdict_says_how_much_was_masked_or_invisible)
{
    gh_image *image = with_box(landscape(60), 0, 0, 100, 80, 0), *other = with_box(image, 150, 150, 4, 4, SKY);
    assert_string_equal(text_at(compare(image, image, ""), "summary"), "identical; 25 % of the image is invisible");
    json_t *result = compare(image, other, "ignore=0,0,200,16");
    assert_contains(text_at(result, "summary"), "levels; 10 % of the image is masked, and 20 % invisible");
    assert_near(number_at(result, "invisible_pixels"), 100 * 64, 0);
    assert_contains(text_at(compare(image, other, "max-pixels=16"), "summary"), "25 % of the image is invisible");
}

TEST(a_pair_that_is_nearly_all_masked_or_invisible_is_no_pass)
{
    gh_image *clear = plain_image(100, 100, 0xff000000), *half = with_box(clear, 0, 50, 100, 50, SKY);
    static const char *const limits[] = {"", GPU, "max-pixels=100%", "max-flip=1"};
    for (size_t i = 0; i < GH_COUNT(limits); i++) {
        json_t *result = compare(clear, plain_image(100, 100, 0x00ff0000), limits[i]);
        assert_string_equal(text_at(result, "status"), "failed");
        assert_contains(text_at(result, "summary"), "nothing was compared");
        assert_contains(text_at(result, "summary"), "--ignore-alpha declares that alpha means nothing");
    }
    assert_contains(text_at(compare(half, half, "ignore=0,50,100,49"), "summary"), "almost nothing was compared");
    assert_false(passes(half, half, "ignore=0,50,100,49"));
    assert_true(passes(half, half, "ignore=0,50,100,48 ignore=0,98,99,1"));
}

TEST(faults_of_the_whole_image_are_recognised_even_under_noise)
{
    static const struct {
        change *how;
        double amount;
        const char *kind, *detail;
    } faults[] = {{upside_down, 0, "flipped", "upside down"},
                  {mirrored, 0, "flipped", "left to right"},
                  {swapped, 0, "channels", "red and blue"},
                  {encoded_again, 0, "gamma", "encoded once too often"},
                  {left_linear, 0, "gamma", "it is linear"},
                  {powered, 1.4, "gamma", "power 1.40"},
                  {brighter, 20, "brightness", "20 levels brighter"},
                  {scaled, 0.8, "brightness", "20 % darker"},
                  {redder, -14, "tint", "red -14, green +0, blue +0"},
                  {moved_right, 9, "offset", "9 px right"},
                  {moved_up_left, 5, "offset", "2 px left and 5 px up"}};
    for (uint32_t i = 0; i < 2 * GH_COUNT(faults); i++) {
        gh_image *image = busy_image(150, 110, i);
        json_t *result =
            compare(image, changed(changed(image, faults[i / 2].how, faults[i / 2].amount), noisy, i % 2), "");
        assert_string_equal(text_at(result, "causes.0.kind"), faults[i / 2].kind);
        assert_contains(text_at(result, "causes.0.detail"), faults[i / 2].detail);
    }
}

TEST(premultiplication_is_recognised_on_either_side)
{
    gh_image *straight = with_box(with_box(busy_image(60, 40, 1), 0, 0, 30, 30, 0xe0804080), 20, 20, 30, 9, 0x40c0f020);
    assert_contains(text_at(compare(straight, changed(straight, premultiplied, 0), ""), "causes.0.detail"),
                    "its colours are premultiplied");
    assert_contains(text_at(compare(changed(straight, premultiplied, 0), straight, ""), "causes.0.detail"),
                    "expected image is premultiplied");
}

TEST(a_sky_with_the_hues_of_swapped_channels_is_no_swap)
{
    gh_image *image = busy_image(150, 110, 1);
    memcpy(gh_image_at(image, 0, 66), gh_image_at(plain_image(150, 44, 0x306870ff), 0, 0), (size_t)4 * 150 * 44);
    gh_image *partly = changed(changed(image, swapped, 0), brighter, 10);
    memcpy(gh_image_at(partly, 0, 66), gh_image_at(image, 0, 66), (size_t)4 * 150 * 44);
    assert_null(field(compare(image, changed(partly, noisy, 1), ""), "causes.0"));
}

TEST(no_cause_is_guessed_for_a_local_fault)
{
    for (uint32_t seed = 0; seed < 20; seed++) {
        gh_image *image = seed % 2 ? busy_image(150, 110, seed) : landscape(50 + (int)seed);
        assert_null(
            field(compare(image, with_box(image, 7 * (int)seed, 5 * (int)seed, 12, 12, 0xff00ffff), ""), "causes.0"));
        assert_null(field(compare(busy_image(99, 77, seed), busy_image(99, 77, seed + 50), ""), "causes.0"));
    }
}
