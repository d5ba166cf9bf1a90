/* What a gallery writes. tests/system/test_gallery.py has the page in a browser. */
#include "tests/support/support.h"

#include "golden/gallery/gallery.h"
#include "golden/gallery/lettering.h"

#include <locale.h>

#define SMALL "--times 06:00,gloaming --weathers none,rain:0.5 --step 360"

/* From midnight to noon the sun climbs from 10 to 70 degrees, and the fog opens from 100 to 300 m. */
static void write_scene(const char *path, const char *size)
{
    write_json(
        path,
        text_of(
            "{'size': %s, 'sky': {'keyframes': ["
            "{'begin': 0, 'sun': {'heading': 90, 'pitch': 10, 'color': '#ff8000', 'brightness': 0.25},"
            " 'ambient': {'brightness': 0.5}, 'fog': {'mode': 'linear', 'start': 5, 'end': 100, 'color': '#102030'}},"
            "{'begin': 0.5, 'sun': {'heading': 180, 'pitch': 70, 'color': '#ff8000'},"
            " 'ambient': {'brightness': 0.5}, 'fog': {'mode': 'linear', 'start': 5, 'end': 300, 'color': '#90a0b0'}}]},"
            "'objects': [{'mesh': {'box': [90, 90, 1]}, 'position': [0, 0, -1]},"
            "            {'mesh': {'box': [0.2, 0.2, 4]}, 'position': [0, 12, 0], 'lamp': {}}],"
            "'cameras': {'a': {'position': [0, 0, 2], 'look_at': [0, 9, 2]},"
            "            '--it\\u0027s b': {'position': [3, 0, 2], 'look_at': [0, 9, 2]}},"
            "'shots': [{'name': 'one', 'ticks': 4400}]}",
            size));
}

TEST(every_command_draws_its_picture_again)
{
    write_scene("it's a.json", "[40, 24]");
    assert_exit(0, "goldenhour gallery it*.json -o site " SMALL
                   " --shot one --camera=\"--it's b\" --day 3 --set cover=1 --weather-step none");
    const char *commands = shell("grep '^    goldenhour render' site/index.md").out;
    assert_contains(commands, "cover=1");
    assert_exit(0, "%s mkdir again && mv *.png again && rm site/images/*/contact-sheet.*", commands);
    /* Four hours, a grid of four, a shot, and the whole with two pictures each of the world, lamps and fog. */
    assert_contains(assert_exit(0, "goldenhour diff site/images/* again").out, "16 passed");
}

TEST(the_weather_that_the_day_is_in_is_not_drawn_twice)
{
    write_scene("a.json", "[16, 9]");
    assert_exit(0, "goldenhour gallery a.json -o dry --format png " SMALL);
    assert_exit(0, "cd dry/images/a && test -f 1200-rain-0.5.png -a ! -f 1200-none.png");
    assert_exit(0, "goldenhour gallery a.json -o wet --format png --weather rain:0.5 " SMALL);
    assert_exit(0, "cd wet/images/a && test -f 1200-none.png -a ! -f 1200-rain-0.5.png");
    assert_exit(0, "goldenhour diff dry/images/a/1200-rain-0.5.png wet/images/a/1200.png");
}

TEST(the_numbers_are_the_keyframes_blended)
{
    write_scene("a.json", "[16, 9]");
    assert_exit(0, "goldenhour gallery a.json -o site " SMALL);
    assert_contains(
        read_text("site/index.md"),
        "| 06:00 | 06:00, day 0 | none | heading 135°, pitch 40°, brightness 0.625, `#ff8000` | "
        "brightness 0.5, `#ffffff` | linear, 5 to 200 m, `#506070` | 23\u00a0% of homes, 40\u00a0% of shops |");
    /* The axis runs from 0 to 80 over y = 154 to 32, and noon is half way from x = 38 to 290. */
    const char *plot = read_text("site/images/a/plot-sun.svg");
    assert_contains(plot, "d=\"M38 138.8L");
    assert_contains(plot, "L164 47.3L");
    assert_contains(plot, ">80</text>");
}

TEST(a_layer_that_changes_nothing_is_named_and_not_shown)
{
    write_scene("a.json", "[40, 24]");
    assert_exit(0, "goldenhour gallery a.json -o site --format png " SMALL);
    assert_contains(read_text("site/index.html"), "Not in this picture: sky, windows, headlights, particles, shadows.");
    assert_false(gh_path_exists("site/images/a/only-windows.png"));
    assert_true(gh_path_exists("site/images/a/only-lamps.png"));
    assert_contains(
        read_text("site/index.md"),
        "--without sky,world,lamps,windows,headlights,particles,fog,shadows --weather storm -o only-precipitation.png");
}

static int ink_in(const gh_image *image, int left, int top, int width, int height)
{
    int count = 0;
    for (int y = top; y < top + height; y++)
        for (int x = left; x < left + width; x++)
            count += channel_at(image, x, y, 0) > 128;
    return count;
}

TEST(the_contact_sheet_has_each_picture_in_its_place_beside_labels)
{
    write_scene("a.json", "[640, 40]");
    assert_exit(
        0, "goldenhour gallery a.json -o site --times 06:00,gloaming --weathers none,snow --step 720 --format png");
    gh_image *sheet = load_image("site/images/a/contact-sheet.png"), *last = load_image("site/images/a/2100-snow.png");
    for (int y = 0; y < 20; y++) {
        for (int x = 0; x < 320; x++) {
            int sum = channel_at(last, 2 * x, 2 * y, 1) + channel_at(last, 2 * x + 1, 2 * y, 1) +
                      channel_at(last, 2 * x, 2 * y + 1, 1) + channel_at(last, 2 * x + 1, 2 * y + 1, 1);
            assert_int_equal(channel_at(sheet, 504 + x, 164 + y, 1), (sum + 2) / 4);
        }
    }
    assert_true(ink_in(sheet, 504, 80, 80, 24) > 50);
    assert_true(ink_in(sheet, 0, 164, 170, 24) > 50);
}

static gh_image *lettered(const char *text)
{
    gh_image *image = plain_image(48, 24, 0x000000ff);
    gh_letter(image, 4, 18, 30, text, (gh_pen){2, {255, 255, 255}});
    return image;
}

TEST(any_text_is_lettered_within_its_room)
{
    assert_true(same_image(lettered("Šé"), lettered("Se")));
    assert_true(same_image(lettered("夜\n"), lettered("\xff?")));
    assert_true(ink_in(lettered("H"), 0, 4, 48, 1) > 0 && ink_in(lettered("H"), 0, 18, 48, 6) == 0);
    gh_image *shrunk = lettered(text_of("%0999d", 0));
    assert_true(ink_in(shrunk, 0, 11, 34, 7) > 30 && ink_in(shrunk, 0, 0, 48, 11) + ink_in(shrunk, 34, 0, 14, 24) == 0);
}

TEST(large_scenes_are_shrunk_in_proportion)
{
    write_scene("a.json", "[3200, 40]");
    assert_exit(0, "goldenhour gallery a.json -o site --format jpg " SMALL);
    gh_image *image = load_image("site/images/a/0600.jpg");
    assert_int_equal(image->width, 800);
    assert_int_equal(image->height, 10);
    assert_int_equal(load_image("site/images/a/1200-rain-0.5.jpg")->width, 400);
}

TEST(bad_input_is_found_before_any_file_is_written)
{
    static const char *const cases[][2] = {{"a.json missing.json", "missing.json: cannot read"},
                                           {"a.json A.gltf", "has the same name as a.json"},
                                           {"...json", "starts with a dot"},
                                           {"a.json --times 25:00", "--times: "},
                                           {"a.json --times 21:00,gloaming", "has 21:00 twice"},
                                           {"a.json --times ,", "has 0 items"},
                                           {"a.json --weathers rian", "did you mean \"rain\""},
                                           {"a.json --step 0", "--step: is \"0\""},
                                           {"a.json --weather-step never", "--weather-step: is \"never\""},
                                           {"a.json --format gif", "--format: "},
                                           {"a.json --camera c", "a.json: camera: "},
                                           {"a.json --shot two", "unknown shot \"two\""},
                                           {"a.json --set ticks=5", "--set ticks: a gallery sets the time"}};
    write_scene("a.json", "[16, 9]");
    for (size_t i = 0; i < GH_COUNT(cases); i++) {
        assert_contains(assert_exit(2, "goldenhour gallery %s -o site", cases[i][0]).err, cases[i][1]);
        assert_false(gh_path_exists("site"));
    }
    assert_contains(assert_exit(2, "goldenhour gallery a.json").err, "needs -o DIR");
    assert_contains(assert_exit(2, "goldenhour gallery a.json -o a.json").err, "cannot make the folder");
}

TEST(decimals_have_a_point_in_any_locale)
{
    setlocale(LC_NUMERIC, "de_DE.UTF-8");
    const char *text = text_of("%s %s %s %s", gh_decimal(test_arena(), -1.05, 3), gh_decimal(test_arena(), 9.996, 2),
                               gh_decimal(test_arena(), -0.004, 2), gh_decimal(test_arena(), 1200, 0));
    setlocale(LC_NUMERIC, "C");
    assert_string_equal(text, "-1.05 10 0 1200");
}
