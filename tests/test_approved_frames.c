/* A baseline keeps a record of its frame. The engine here is our renderer with a look of its own, which no hypothesis
 * describes, and its bugs are edits to the scene that it reports faithfully. */
#include "tests/support/judging.h"

/* It grades the colours, and darkens the corners. */
static gh_image *with_own_look(gh_image *image)
{
    for (int i = 0; i < 3 * image->width * image->height; i++) {
        int x = i / 3 % image->width, y = i / 3 / image->width;
        double across = (double)x / image->width - 0.5, value = channel_at(image, x, y, i % 3) / 255.0;
        ((uint8_t *)gh_image_at(image, x, y))[i % 3] =
            (uint8_t)(255 * pow(value, 0.7 + 0.2 * (i % 3)) * (1 - across * across));
    }
    return image;
}

static void run_engine(const char *reported, const char *drawn)
{
    write_json("street.json", reported);
    assert_exit(0, "mkdir -p shots/street");
    save(with_own_look(draw(load_scene(drawn), "time=18:00")), "shots/street/evening.png");
}

static const char *check_with(const char *reported, const char *drawn)
{
    run_engine(street(), street());
    assert_exit(0, "goldenhour approve street.json --shot evening --from shots --golden g --replace");
    run_engine(reported, drawn);
    return assert_exit(1, "goldenhour check street.json --shot evening --against shots --baseline --golden g").out;
}

static const char *cause_with(const char *old, const char *with)
{
    assert_contains(street(), old);
    return check_with(replaced(street(), old, with), replaced(street(), old, with));
}

TEST(a_changed_setting_is_named_with_both_values)
{
    assert_contains(cause_with("'end': 90", "'end': 56"), "cause: fog end is 56 m, was 90\n");
    assert_contains(cause_with("'energy': 2", "'energy': 0.5"), "cause: torch: intensity is 0.5, was 2\n");
    assert_contains(cause_with("'fov': 60", "'fov': 63"), "cause: the field of view is 63.0°, was 60.0°\n");
    assert_contains(cause_with("'opacity': 0.5", "'opacity': 0.9"), "cause: screen: opacity is 0.9, was 0.5\n");
}

TEST(what_has_gone_come_or_moved_is_named)
{
    assert_contains(cause_with("'energy': 2", "'energy': 0"), "cause: torch is missing\n");
    assert_contains(cause_with("[-6, 11, 0]", "[-5.5, 11, 0]"), "cause: shed has moved by 0.5 m\n");
    assert_contains(cause_with("{'texture': 'wall.png'}", "{'texture': 'sky.png'}"),
                    "cause: poster: its texture has another image");
    assert_contains(
        cause_with("{'name': 'tower', 'mesh': {'box': [7, 7, 18]}, 'position': [-16, 40, 0], 'heading': 30},", ""),
        "cause: tower is missing\n");
    assert_contains(
        cause_with("{'name': 'tower',",
                   "{'name': 'crate', 'mesh': {'box': [1, 1, 1]}, 'position': [0, 8, 0]}, {'name': 'tower',"),
        "cause: crate is new\n");
}

TEST(a_value_that_has_become_the_default_is_still_given)
{
    assert_contains(cause_with("'opacity': 0.5", "'opacity': 1"), "cause: screen: opacity is 1, was 0.5\n");
}

TEST(a_change_that_does_not_show_is_not_blamed)
{
    const char *harmless = replaced(street(), "'end': 90", "'end': 90.01");
    const char *both = replaced(harmless, "'#6b8'", "'#b68'"), *printed = check_with(both, both);
    assert_contains(printed, "cause: shed: color is ");
    assert_lacks(printed, "fog end");
    assert_contains(check_with(harmless, both), "also: no change to the frame explains it");
}

TEST(an_unchanged_frame_points_at_the_engine)
{
    assert_contains(check_with(street(), replaced(street(), "'#6b8'", "'#b68'")),
                    "also: the frame is as it was approved");
}

static void export_with(const char *keys)
{
    assert_exit(0, "goldenhour export street.json --shot evening -o levels/evening");
    write_text("levels/evening/frame.json", replaced(read_text("levels/evening/frame.json"), "\"format\"", keys));
}

TEST(a_value_that_only_the_engine_knows_is_named)
{
    write_json("street.json", street());
    export_with("\"engine_values\": {\"bloom\": {\"strength\": 0.2, \"on\": true}}, \"format\"");
    assert_exit(0, "mkdir shots");
    save(draw(load_scene(street()), "time=18:00"), "shots/evening.png");
    assert_exit(0, "goldenhour approve levels --from shots --golden g");

    export_with("\"engine_values\": {\"bloom\": {\"strength\": 3, \"on\": true}}, \"format\"");
    const char *check = "goldenhour check levels --against shots --baseline --golden g";
    assert_exit(0, "%s", check);
    save(with_own_look(draw(load_scene(street()), "time=18:00")), "shots/evening.png");
    assert_contains(assert_exit(1, "%s", check).out, "cause: bloom: strength is 3, was 0.2\n");

    export_with("\"engine_values\": {\"bloom\": {\"strength\": {}}}, \"format\"");
    assert_contains(assert_exit(2, "%s", check).err, "expected a number");
}

TEST(a_damaged_record_changes_no_verdict)
{
    static const char *const notes[] = {"{", "[]", "{\"format\": 9, \"parts\": {}}",
                                        "{\"parts\": {\"fog_end\": {\"fog_end\": \"x\"}}}",
                                        "{\"parts\": {\"a\": 1, \"b\": {\"box\": [1]}, \"light/c\": {\"range\": -1}}}"};
    run_engine(street(), replaced(street(), "'end': 90", "'end': 40"));
    gh_image *baseline = with_own_look(draw(load_scene(street()), "time=18:00"));
    for (size_t i = 0; i < GH_COUNT(notes); i++) {
        assert_true(gh_image_set_text(baseline, "Frame", notes[i], NULL));
        save(baseline, "baseline.png");
        const char *printed =
            assert_exit(
                1,
                "goldenhour judge street.json shots/street/evening.png --shot evening --baseline --golden baseline.png")
                .out;
        assert_lacks(printed, "look in the engine");
    }
}
