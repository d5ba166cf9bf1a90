/* diff on files and folders, shards, and merging them. */
#include "tests/support/golden_scene.h"

static void make_folders(void)
{
    for (uint32_t i = 0; i < 7; i++) {
        save(busy_image(20, 12, i), text_of("old/level %u/shot.png", i));
        save(busy_image(20, 12, i == 2 || i == 5 ? 99 : i), text_of("new/level %u/shot.%s", i, i == 3 ? "tga" : "png"));
    }
}

TEST(one_pair_has_its_fields_at_the_top_and_its_picture)
{
    gh_image *image = plain_image(40, 30, 0x808080ff);
    save(image, "a.png");
    fill_box(image, 5, 6, 2, 2, 0xffffffff);
    fill_box(image, 30, 6, 1, 1, 0x818080ff);
    save(image, "b.png");
    json_t *json = parse_json(assert_exit(1, "goldenhour diff a.png b.png --flip --json -o heat.png").out);
    assert_true(json_is_false(field(json, "pass")) && number_at(json, "flip.max") > number_at(json, "flip.mean"));
    assert_true(channel_at(load_image("heat.png"), 5, 6, 0) > 80 && channel_at(load_image("heat.png"), 20, 29, 0) == 0);
    assert_contains(assert_exit(1, "goldenhour diff a.png b.png --tolerance gpu -o d.png").out, "limits: gpu");
    gh_image *picture = load_image("d.png");
    assert_true(channel_at(picture, 5, 6, 0) == 255 &&
                channel_at(picture, 30, 6, 2) > 2 * channel_at(picture, 30, 6, 0));
    assert_exit(2, "goldenhour diff a.png b.png -o ./b.png");
    assert_true(same_image(load_image("b.png"), image));
}

TEST(images_of_two_sizes_are_both_shown)
{
    save(plain_image(1, 1, 0xff0000ff), "a.png");
    save(plain_image(16, 16, 0x00ff00ff), "b.png");
    assert_exit(1, "goldenhour diff a.png b.png -o both.png");
    assert_color(load_image("both.png"), 0, 0, 1, 0, 0);
    assert_color(load_image("both.png"), 24, 15, 0, 1, 0);
}

TEST(folders_pair_up_by_name_and_miss_nothing)
{
    needs_posix();
    make_folders();
    assert_exit(0, "cp 'old/level 0/shot.png' old/lost.png && cp old/lost.png new/added.PNG && touch new/readme.txt "
                   "new/._junk.png && ln -s .. 'new/level 0/loop'");
    json_t *json = parse_json(assert_exit(1, "goldenhour diff old new --json -o d").out);
    assert_string_equal(text_at(json, "summary"), "2 failed, 2 missing, 5 passed; 7 images compared");
    assert_string_equal(text_at(json, "results.0.name"), "level 2/shot.png");
    assert_string_equal(assert_exit(0, "ls d").out, "level 2\nlevel 5\n");
    assert_exit(0, "%s && goldenhour diff old new --filter 'level 2' --filter '*3/*'",
                text_at(json, "results.0.approve"));
}

TEST(one_bad_image_does_not_hide_the_other_results)
{
    make_folders();
    write_text("new/level 0/shot.png", "oops");
    outcome result = assert_exit(2, "goldenhour diff old new --junit j.xml");
    assert_contains(result.err, "new/level 0/shot.png: is not a PNG");
    assert_contains(result.out, "1 error, 2 failed, 4 passed; 6 images compared");
    assert_contains(read_text("j.xml"), "tests=\"7\" failures=\"2\" errors=\"1\"");
}

TEST(merged_shards_equal_the_whole_run)
{
    make_folders();
    json_t *whole = parse_json(assert_exit(1, "goldenhour diff old new --flip --json --report whole").out);
    assert_exit(0, "for i in 1 2 3; do goldenhour diff old new --flip --shard $i/3 --report parts/$i & done; wait");
    assert_near(number_at(parse_json(read_text("parts/2/results-2-of-3.json")), "counts.passed"), 2, 0);
    assert_true(json_equal(parse_json(assert_exit(1, "goldenhour merge parts --json --report merged").out), whole));
    assert_exit(0, "diff -r whole merged");
}

TEST(an_absent_shard_fails_the_merge)
{
    write_scene("a.json", "#8bf", THREE_SHOTS);
    write_scene("b.json", "#8bf", "{'name': 'one'}");
    assert_exit(0, "goldenhour approve a.json b.json && goldenhour check a.json b.json --shard 1/5 --json >1.json &&"
                   " for i in 2 3 4 5; do goldenhour check b.json a.json --shard $i/5 --json >$i.json || exit; done");
    assert_contains(assert_exit(0, "goldenhour merge [1-5].json").out, "\n4 passed");
    assert_contains(assert_exit(1, "goldenhour merge [1345].json --markdown s.md").out,
                    "shard 2/5: its results are absent");
    assert_contains(read_text("s.md"), "| missing | shard 2/5 |");
    assert_exit(1, "goldenhour merge [1-4].json");
    assert_exit(1, "mkdir none && goldenhour merge none");
    assert_contains(assert_exit(2, "goldenhour merge [1-5].json 3.json").err, "is shard 3/5 again");
    assert_contains(
        assert_exit(2, "goldenhour check a.json --shard 5/5 --json >5.json; goldenhour merge [1-5].json").err,
        "other work");
    assert_contains(assert_exit(2, ": >5.json; goldenhour merge [1-5].json").err, "5.json: is empty");
}

TEST(a_shards_file_cannot_reach_outside_the_report)
{
    make_folders();
    json_t *json = parse_json(assert_exit(1, "goldenhour diff old new --json --report r").out);
    write_text("r/results.json", replaced(read_text("r/results.json"), text_at(json, "results.0.images.actual"),
                                          "../../old/level 0/shot"));
    assert_contains(assert_exit(2, "goldenhour merge r --report m").err, "is not the name of a report's image");
}

TEST(a_report_written_again_drops_only_its_own_old_images)
{
    make_folders();
    assert_exit(1, "goldenhour diff old new --report r");
    assert_string_equal(
        assert_exit(0, "touch r/images/logo.png && goldenhour diff old old --report r >/dev/null && ls r/images").out,
        "logo.png\n");
}
