/* A scene with one figure changed stands for an engine with one mistake, and the cause must give that figure back. */
#include "tests/support/judging.h"

static const char *cause_with(const char *old, const char *with, const char *settings, const char *kind)
{
    assert_contains(street(), old);
    gh_image *image = draw(load_scene(replaced(street(), old, with)), settings);
    return cause_of(judge(load_scene(street()), settings, image, ""), kind);
}

TEST(fog)
{
    const char *detail = cause_with("'end': 90", "'end': 103", "", "fog");
    assert_near(number_after(detail, "fog end is about "), 103, 1);
    assert_contains(detail, "expected 90");
    assert_near(number_after(cause_with("'start': 5", "'start': 12", "", "fog"), "fog start is about "), 12, 1);
    detail = cause_with("'mode': 'linear', 'start': 5, 'end': 90", "'mode': 'exp2', 'density': 0.02", "", "fog");
    assert_near(number_after(detail, "fog is exp2, with a density of about "), 0.02, 0.001);
    assert_contains(cause_with("'mode': 'linear', 'start': 5, 'end': 90", "'mode': 'none'", "", "fog"), "no fog");
}

TEST(the_sun_the_ambient_light_and_a_lost_light)
{
    assert_near(number_after(cause_with("'pitch': 40", "'pitch': 52", "", "sun"), "the sun is about "), 12, 1);
    assert_near(number_after(cause_with("'heading': 200", "'heading': 110", "", "sun"), "heading "), 110, 3);
    assert_near(number_after(cause_with("'brightness': 0.8", "'brightness': 0.72", "", "sun"), "about "), 90, 1);
    assert_near(number_after(cause_with("'brightness': 0.5", "'brightness': 0.54", "", "ambient"), "about "), 108, 1);
    assert_contains(cause_with("'energy': 2", "'energy': 0", "", "light"), "missing");
}

TEST(what_is_missing_is_named)
{
    gh_scene *scene = load_scene(street());
    json_t *result = judge(scene, "time=22:30", draw(scene, "time=22:30 without=windows"), "");
    assert_contains(cause_of(result, "missing"), "windows are missing");
    assert_string_equal(text_at(result, "objects.0.object"), "block-7");
    assert_string_equal(text_at(result, "objects.0.layer"), "windows");
    assert_string_equal(cause_with("[-6, 11, 0]", "[-6, -11, 0]", "", "missing"), "shed is missing");
}

TEST(a_lost_object_takes_its_shadow_with_it)
{
    const char *shadowed = shadowed_street();
    gh_image *image = draw(load_scene(replaced(shadowed, "[-6, 11, 0]", "[-6, -51, 0]")), "");
    json_t *result = judge(load_scene(shadowed), "", image, "");
    assert_contains(cause_of(result, "missing"), "shed is missing");
    assert_int_equal(json_array_size(json_object_get(result, "causes")), 1);
    assert_int_equal(json_integer_value(json_object_get(result, "unexplained_pixels")), 0);

    const char *low_sun = replaced(shadowed, "'pitch': 40", "'pitch': 15");
    image = draw(load_scene(replaced(low_sun, "[-6, 11, 0]", "[-6, -151, 0]")), "size=960x540");
    assert_contains(cause_of(judge(load_scene(low_sun), "size=960x540", image, ""), "missing"), "shed is missing");
}

TEST(two_mistakes_that_give_one_picture_are_both_named)
{
    assert_string_equal(cause_with("3]], 'uvs': [[0, 1], [1, 1], [1, 0], [0, 0]], 'triangles': [[0, 1, 2], [0, 2, 3]]",
                                   "3]], 'uvs': [[0, 1], [1, 1], [1, 0], [0, 0]], 'triangles': [[0, 2, 1], [0, 3, 2]]",
                                   "", "missing"),
                        "poster is missing; or the front faces of poster are culled, not the back ones");
}

TEST(geometry_blending_and_textures)
{
    assert_contains(cause_with("[-6, 11, 0]", "[-5.7, 11, 0]", "", "geometry"), "shed");
    assert_near(number_after(cause_with("'heading': 55", "'heading': 55, 'scale': 1.2", "", "geometry"), "about "), 120,
                3);
    assert_contains(cause_with("'blend': 'alpha'", "'blend': 'add'", "", "blend"), "additive");
    assert_contains(cause_with("500]], 'uvs': [[0, 1], [1, 1], [1, 0], [0, 0]]",
                               "500]], 'uvs': [[0, 0], [1, 0], [1, 1], [0, 1]]", "", "sky"),
                    "the sky's V is flipped");
    assert_contains(cause_with("3]], 'uvs': [[0, 1], [1, 1], [1, 0], [0, 0]]",
                               "3]], 'uvs': [[0, 0], [1, 0], [1, 1], [0, 1]]", "", "texture"),
                    "V is flipped on poster");
}

TEST(a_sky_that_is_turned_far)
{
    const char *detail = cause_with("'name': 'backdrop',", "'name': 'backdrop', 'heading': 23,", "", "sky");
    assert_near(number_after(detail, "turned by about "), 23, 0.3);
}

TEST(lights_beyond_an_engines_limit)
{
    const char *torch = "'range': 6}", *lamps = torch, *first_three = NULL;
    for (int i = 0; i < 7; i++) {
        first_three = i == 2 ? lamps : first_three;
        lamps = text_of("%s, {'position': [%d, 10, 1], 'energy': 1, 'range': 5}", lamps, i - 2);
    }
    gh_image *image = draw(load_scene(replaced(street(), torch, first_three)), "");
    assert_contains(cause_of(judge(load_scene(replaced(street(), torch, lamps)), "", image, ""), "light"),
                    "the first 3 of the 8");
}

TEST(the_camera_the_clock_and_the_samples)
{
    assert_near(number_after(cause_with("'fov': 60", "'fov': 63", "", "camera"), "field of view is about "), 63, 0.2);
    gh_scene *scene = load_scene(street());
    assert_near(number_after(cause_of(judge(scene, "time=18:30", draw(scene, "time=18:50"), ""), "time"), "about "), 20,
                1);
    assert_contains(cause_of(judge(scene, "", draw(scene, "samples=4"), ""), "geometry"), "--samples 4");
    assert_contains(cause_of(judge(scene, "samples=4", draw(scene, ""), ""), "geometry"), "--samples 1");
}

typedef double retouch(const gh_image *image, int x, int y, int channel);

static json_t *judge_retouched(retouch *change)
{
    gh_scene *scene = load_scene(street());
    gh_image *image = draw(scene, ""), *copy = copy_of(image);
    for (int y = 0; y < image->height; y++)
        for (int i = 0; i < 3 * image->width; i++)
            ((uint8_t *)gh_image_at(copy, i / 3, y))[i % 3] = (uint8_t)(change(image, i / 3, y, i % 3) + 0.5);
    return judge(scene, "", copy, "");
}

static double flip(const gh_image *image, int x, int y, int channel)
{
    return channel_at(image, x, image->height - 1 - y, channel);
}

static double swap(const gh_image *image, int x, int y, int channel)
{
    return channel_at(image, x, y, 2 - channel);
}

static double encode(const gh_image *image, int x, int y, int channel)
{
    return 255 * encoded(channel_at(image, x, y, channel) / 255.0);
}

static double slide(const gh_image *image, int x, int y, int channel)
{
    return channel_at(image, gh_max_int(x - 2, 0), y, channel);
}

TEST(accidents_of_reading_the_framebuffer)
{
    assert_contains(cause_of(judge_retouched(flip), "flipped"), "upside down");
    assert_contains(cause_of(judge_retouched(swap), "channels"), "red and blue");
    assert_contains(cause_of(judge_retouched(encode), "gamma"), "encoded once too often");
    assert_near(number_after(cause_of(judge_retouched(slide), "offset"), "about "), 2, 0.1);
}

static double blur(const gh_image *image, int x, int y, int channel)
{
    double sum = 0;
    for (int i = 0; i < 9; i++)
        sum += channel_at(image, (int)gh_clamp(x + i % 3 - 1, 0, image->width - 1),
                          (int)gh_clamp(y - 1 + floor(i / 3.0), 0, image->height - 1), channel);
    return sum / 9;
}

static double scanlines(const gh_image *image, int x, int y, int channel)
{
    return channel_at(image, x, y, channel) * (y / 5 % 2 ? 1 : 0.9);
}

TEST(what_no_hypothesis_covers_is_unknown)
{
    assert_contains(cause_of(judge_retouched(blur), "unknown"), "post-processed");
    cause_of(judge_retouched(scanlines), "unknown");
    assert_contains(cause_with("'#6b8'", "'#b68'", "", "unknown"), "; shed is tinted by +");
    const char *darker = cause_with("'#6b8'", "'#486'", "", "unknown");
    assert_contains(darker, "no hypothesis explains it; shed is darker by ");
}

static const char *all_causes(json_t *result)
{
    const char *words = "";
    for (size_t i = 0; i < json_array_size(json_object_get(result, "causes")); i++)
        words = text_of("%s%s\n", words, text_at(result, text_of("causes.%zu.detail", i)));
    return words;
}

TEST(two_or_three_faults_are_all_named)
{
    gh_scene *scene = load_scene(street());
    const char *no_shed = replaced(street(), "[-6, 11, 0]", "[-6, -11, 0]");
    const char *foggier = replaced(no_shed, "'end': 90", "'end': 70");
    json_t *result = judge(scene, "", draw(load_scene(foggier), ""), "");
    assert_int_equal(json_array_size(json_object_get(result, "causes")), 2);
    assert_near(number_after(all_causes(result), "fog end is about "), 70, 1);
    assert_contains(all_causes(result), "shed is missing");
    assert_true(json_is_integer(json_object_get(result, "unexplained_pixels")));
    assert_int_equal(json_integer_value(json_object_get(result, "unexplained_pixels")), 0);

    result = judge(scene, "", draw(load_scene(replaced(foggier, "'blend': 'alpha'", "'blend': 'add'")), ""), "");
    assert_contains(all_causes(result), "fog end is about ");
    assert_contains(all_causes(result), "shed is missing");
    assert_contains(all_causes(result), "additive");
}

TEST(a_fit_that_falls_short_is_not_a_second_cause)
{
    const char *dark = replaced(street(), "'color': '#c9a'", "'color': '#102'");
    json_t *result = judge(load_scene(dark), "size=640x360", draw(load_scene(street()), "size=640x360"), "");
    assert_contains(cause_of(result, "fog"), "the fog's colour");
    assert_int_equal(json_array_size(json_object_get(result, "causes")), 1);
}

TEST(what_the_causes_leave_is_counted)
{
    gh_scene *scene = load_scene(street());
    gh_image *foggier = draw(load_scene(replaced(street(), "'end': 90", "'end': 60")), "");
    json_t *result = judge(scene, "", lifted(foggier, 100, 96, 8, 8, 60), "");
    cause_of(result, "fog");
    assert_near((double)json_integer_value(json_object_get(result, "unexplained_pixels")), 64, 4);
}

static double flip_and_encode(const gh_image *image, int x, int y, int channel)
{
    return 255 * encoded(flip(image, x, y, channel) / 255);
}

/* Rows of 192 pixels, padded from 768 bytes to 1024, are read as if they were packed. */
static double shear(const gh_image *image, int x, int y, int channel)
{
    int pixel = 192 * y + x;
    return pixel % 256 < 192 ? channel_at(image, pixel % 256, pixel / 256, channel) : 0;
}

TEST(a_misread_image_does_not_hide_other_faults)
{
    json_t *result = judge_retouched(flip_and_encode);
    assert_contains(cause_of(result, "flipped"), "upside down");
    assert_contains(text_at(result, "causes.1.detail"), "encoded once too often");
    assert_contains(cause_of(judge_retouched(shear), "pitch"), "1024 bytes apart, and were taken to be 768");
}

static double band(const gh_image *image, int x, int y, int channel)
{
    return 255 * encoded(round(255 * decoded(channel_at(image, x, y, channel) / 255.0)) / 255);
}

TEST(banding_from_eight_bits_of_linear_light)
{
    gh_scene *scene = load_scene(replaced(street(), "'brightness': 0.25", "'brightness': 0.1"));
    gh_image *image = draw(scene, "time=23:00");
    for (int i = 0; i < 3 * image->width * image->height; i++) {
        int x = i / 3 % image->width, y = i / 3 / image->width;
        ((uint8_t *)gh_image_at(image, x, y))[i % 3] = (uint8_t)(band(image, x, y, i % 3) + 0.5);
    }
    assert_contains(cause_of(judge(scene, "time=23:00", image, ""), "banding"), "8 bits");
}

static const char *scene_with(const char *sky_object, const char *object)
{
    return text_of(
        "{'size': [192, 108], 'samples': 1, 'sky': {'keyframes': [{'begin': 0, 'ambient': {'brightness': 1}}],"
        " 'objects': [%s]}, 'objects': [%s],"
        " 'cameras': {'c': {'position': [0, 0, 0], 'look_at': [0, 1, 0], 'fov': 60}}}",
        sky_object, object);
}

/* A square that faces the eye. */
static const char *square(double half, double y, const char *material)
{
    return text_of(
        "{'name': 'square', 'material': {%s}, 'mesh': {'positions': [[%g, %g, %g], [%g, %g, %g], [%g, %g, %g],"
        " [%g, %g, %g]], 'uvs': [[0, 1], [1, 1], [1, 0], [0, 0]], 'triangles': [[0, 1, 2], [0, 2, 3]]}}",
        material, -half, y, -half, half, y, -half, half, y, half, -half, y, half);
}

static const char *cause_between(const char *right, const char *wrong, const char *kind)
{
    return cause_of(judge(load_scene(right), "", draw(load_scene(wrong), ""), ""), kind);
}

TEST(a_sky_that_hides_the_land)
{
    const char *sun = square(10, 90, "'color': '#fe8', 'unlit': true"), *hill = square(60, 200, "'color': '#353'");
    assert_contains(cause_between(scene_with(sun, hill), scene_with("", text_of("%s, %s", sun, hill)), "sky"),
                    "drawn over the land");
}

TEST(a_skybox_that_repeats)
{
    save(busy_image(8, 8, 3), "face.png");
    const char *clamped = scene_with(square(40, 90, "'texture': 'face.png', 'wrap': 'clamp'"), "");
    assert_contains(cause_between(clamped, replaced(clamped, "'clamp'", "'repeat'"), "sky"), "wrap mode: it repeats");
}

TEST(cut_outs_that_mip_levels_have_thinned)
{
    gh_image *fence = busy_image(256, 256, 3);
    for (int i = 0; i < 256 * 256; i++)
        ((uint8_t *)gh_image_at(fence, i % 256, i / 256))[3] = i % 8 < 3 ? 255 : 0;
    save(fence, "fence.png");
    const char *sharp = scene_with(square(40, 90, "'color': '#58c'"),
                                   square(2, 12, "'texture': 'fence.png', 'cutoff': 0.5, 'filter': 'bilinear'"));
    assert_contains(cause_between(sharp, replaced(sharp, "bilinear", "trilinear"), "texture"), "thinned by mip levels");
}
