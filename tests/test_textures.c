/* Filtering, wrapping and mip levels, against OpenGL's formulae. */
#include "tests/support/stage.h"

/* A full-screen card whose UVs run from `from` to `to` both ways. */
static gh_image *draw_texture(const char *material, double from, double to, const char *space)
{
    const char *mesh =
        replaced(full_card(32), "[[0, 1], [1, 1], [1, 0], [0, 0]]",
                 text_of("[[%g, %g], [%g, %g], [%g, %g], [%g, %g]]", from, to, to, to, to, from, from, from));
    return draw(
        load_scene(text_of(
            "{" FRONT_VIEW
            ", 'color_space': '%s', 'objects': [{'mesh': %s, 'material': {'unlit': true, 'texture': 't.png', %s}}]}",
            space, mesh, material)),
        "");
}

static int wrapped(int i, int size, const char *wrap)
{
    int period = (i % (2 * size) + 2 * size) % (2 * size);
    if (strcmp(wrap, "clamp") == 0)
        return gh_min_int(gh_max_int(i, 0), size - 1);
    return strcmp(wrap, "repeat") == 0 ? period % size : gh_min_int(period, 2 * size - 1 - period);
}

static double texel(const gh_image *texture, double x, double y, int channel, const char *wrap)
{
    return channel_at(texture, wrapped((int)floor(x), texture->width, wrap),
                      wrapped((int)floor(y), texture->height, wrap), channel) /
           255.0;
}

static double bilinear(const gh_image *texture, double x, double y, int channel, const char *wrap)
{
    double sum = 0;
    for (int j = 0; j < 2; j++)
        for (int i = 0; i < 2; i++)
            sum += texel(texture, x - 0.5 + i, y - 0.5 + j, channel, wrap) * fabs(1 - i - gh_fraction(x - 0.5)) *
                   fabs(1 - j - gh_fraction(y - 0.5));
    return sum;
}

TEST(nearest_and_bilinear_follow_each_wrap)
{
    static const char *const wraps[] = {"repeat", "clamp", "mirror"};
    gh_image *texture = busy_image(5, 3, 1);
    save(texture, "t.png");
    for (int i = 0; i < 6; i++) {
        const char *wrap = wraps[i / 2];
        gh_image *image = draw_texture(text_of("'wrap': '%s', 'filter': '%s'", wrap, i % 2 ? "bilinear" : "nearest"),
                                       -2, 2, "display");
        for (int y = 0; y < 64; y++)
            for (int x = 0; x < 64; x++)
                for (int c = 0; c < 3; c++)
                    assert_near(channel_at(image, x, y, c),
                                255 * (i % 2 ? bilinear : texel)(texture, 5 * ((x + 0.5) / 16 - 2),
                                                                 3 * ((y + 0.5) / 16 - 2), c, wrap),
                                0.51);
    }
}

/* Columns of 1, 1, 0, 0: level 1 is 1, 0, and level 2 is a half. */
static void save_stripes(void)
{
    gh_image *stripes = plain_image(4, 4, 0x000000ff);
    fill_box(stripes, 0, 0, 2, 4, 0xffffffff);
    save(stripes, "t.png");
}

static double stripes_at(double u, double detail)
{
    double from_crest = fabs(gh_fraction(u + 0.25) - 0.5);
    const double levels[] = {gh_ramp(0.375, 0.125, from_crest), 1 - 2 * from_crest, 0.5, 0.5};
    detail = gh_clamp(detail, 0, 2);
    return gh_mix(levels[(int)detail], levels[(int)detail + 1], gh_fraction(detail));
}

TEST(trilinear_blends_the_two_nearest_levels)
{
    static const double repeats[] = {7, 16, 21, 32, 45, 64, 200};
    save_stripes();
    for (size_t i = 0; i < GH_COUNT(repeats); i++) {
        gh_image *image = draw_texture("'filter': 'trilinear'", 0, repeats[i], "display");
        for (int x = 0; x < 64; x++)
            assert_near(channel_at(image, x, 20, 0),
                        255 * stripes_at((x + 0.5) / 64 * repeats[i], log2(4 * repeats[i] / 64)), 0.55);
    }
}

TEST(a_floor_has_perspective_correct_uvs_and_detail)
{
    save_stripes();
    gh_image *image = draw(load_scene("{" FRONT_VIEW ", 'objects': [{'material': {'unlit': true, 'texture': 't.png'}, "
                                      "'mesh': {'triangles': [[0, 1, 2], [0, 2, 3]],"
                                      " 'positions': [[-80, -5, -2], [80, -5, -2], [80, 80, -2], [-80, 80, -2]], "
                                      "'uvs': [[-80, -5], [80, -5], [80, 80], [-80, 80]]}}]}"),
                           "");
    for (int y = 34; y < 64; y++) {
        for (int x = 0; x < 64; x++) {
            double down = y - 31.5, u = 2 * (x - 31.5) / down, v = 64 / down;
            double texels = 4 * fmax(2 / down, hypot(u, v) / down);
            assert_near(channel_at(image, x, y, 0), 255 * stripes_at(u, log2(texels)), 0.6);
        }
    }
}

TEST(the_last_level_of_an_odd_size_is_the_mean)
{
    gh_image *texture = plain_image(7, 5, 0x000000ff);
    fill_box(texture, 6, 0, 1, 5, 0xff0000ff);
    fill_box(texture, 0, 4, 6, 1, 0x00ff00ff);
    save(texture, "t.png");
    assert_color(draw_texture("'wrap': 'repeat'", 0, 500, "display"), 9, 9, 5 / 35.0, 6 / 35.0, 0);
}

TEST(linear_space_filters_light_and_not_codes)
{
    save_stripes();
    assert_color(draw_texture("'wrap': 'repeat'", 0, 500, "linear"), 9, 9, encoded(0.5), encoded(0.5), encoded(0.5));
}

TEST(every_level_survives_linear_space)
{
    gh_image *texture = plain_image(16, 16, 0);
    for (uint32_t level = 0; level < 256; level++)
        fill_box(texture, (int)level % 16, (int)level / 16, 1, 1, level * 0x01010100 | 0xff);
    save(texture, "t.png");
    gh_image *image = draw_texture("'filter': 'nearest'", 0, 1, "linear");
    for (int level = 0; level < 256; level++)
        assert_int_equal(channel_at(image, level % 16 * 4, level / 16 * 4, 1), level);
}

TEST(alpha_is_filtered_apart_from_colour)
{
    gh_image *texture = plain_image(2, 1, 0xff0000ff);
    fill_box(texture, 1, 0, 1, 1, 0x00ff0000);
    save(texture, "t.png");
    gh_image *image =
        draw(load_scene(text_of(
                 "{" FRONT_VIEW ", " DARK_SKY
                 ", 'objects': [{'mesh': %s, 'material': {'unlit': true, 'texture': 't.png', 'blend': 'alpha'}}]}",
                 full_card(9))),
             "");
    double t = (28.5 - 16) / 32;
    assert_color(image, 28, 9, (1 - t) * (1 - t), t * (1 - t), 0);
}
