/* Exports in the place of scenes: in check, approve and gallery. */
#include "tests/support/golden_scene.h"

static void export_shot(const char *noon, const char *shot, const char *folder)
{
    write_scene("a.json", noon, THREE_SHOTS);
    assert_exit(0, "goldenhour export a.json --shot %s -o %s", shot, folder);
}

/* Each way that an export can lie in a folder. */
static void write_exports(void)
{
    export_shot("#8bf", "dawn", "frames/dawn");
    export_shot("#8bf", "noon", "frames/noon");
    export_shot("#8bf", "dusk", "frames/level");
    assert_exit(0, "mv frames/level/frame.json frames/level/dusk.frame.json && goldenhour render a.json -o drawn");
}

TEST(an_export_s_golden_is_named_by_its_folder_however_it_is_given)
{
    write_exports();
    assert_contains(assert_exit(0, "goldenhour approve frames").out, "3 added");
    assert_true(same_image(load_image("golden/images/frames/noon.png"), load_image("drawn/a/noon.png")));
    assert_true(same_image(load_image("golden/images/level/dusk.png"), load_image("drawn/a/dusk.png")));
    assert_contains(assert_exit(0, "goldenhour check frames/ frames/noon/ frames/dawn/frame.json").out, "\n3 passed");
    assert_contains(assert_exit(0, "cd frames/noon && goldenhour check . ../dawn --golden ../../golden/images").out,
                    "\n2 passed");
    export_shot("#fff", "noon", "frames/noon");
    json_t *result = field(parse_json(assert_exit(1, "goldenhour check frames -o out --json").out), "results.0");
    assert_string_equal(text_at(result, "approve"), "goldenhour approve frames/noon --shot frames/noon");
    assert_exit(0, "%s && goldenhour check frames", text_at(result, "approve"));
}

TEST(a_removed_export_is_stale_and_another_of_its_name_is_refused)
{
    write_exports();
    assert_exit(0, "goldenhour approve frames && rm -r frames/dawn");
    assert_contains(assert_exit(0, "goldenhour check frames/noon").out, "1 stale, 1 passed");
    assert_contains(assert_exit(0, "goldenhour approve frames/noon --prune").out, "1 pruned");
    assert_exit(0, "goldenhour check frames && ! test -e golden/images/frames/dawn.png");
    export_shot("#fff", "noon", "other/frames/noon");
    assert_contains(assert_exit(2, "goldenhour approve other").err, "belong to another");
    assert_contains(assert_exit(2, "goldenhour check other frames").err, "has the same name");
    assert_contains(assert_exit(2, "goldenhour check frames --size 8x8").err, "is an export");
    assert_contains(assert_exit(2, "goldenhour check drawn").err, "no export in it");
    write_text("frames/noon/frame.json", "{");
    assert_contains(assert_exit(2, "goldenhour check frames").out, "1 error, 1 passed");
}

TEST(an_engine_s_images_of_exports_come_from_a_folder_or_a_command)
{
    write_exports();
    const char *before = snapshot("frames");
    assert_exit(0, "goldenhour check frames --run 'goldenhour render {export} -o {out}'");
    assert_string_equal(snapshot("frames"), before);
    assert_exit(1, "goldenhour check frames -o out --run 'goldenhour render a.json --shot noon -o {out}'");
    assert_exit(0, "goldenhour check frames/noon frames/dawn --against drawn/a");
    assert_exit(0, "mv drawn/a drawn/frames && mkdir drawn/level && mv drawn/frames/dusk.png drawn/level");
    assert_contains(assert_exit(0, "goldenhour check frames --against drawn").out, "\n3 passed");
}

TEST(screenshots_become_the_baseline_of_exports_which_then_name_the_object)
{
    write_exports();
    gh_image *own = load_image("drawn/a/noon.png");
    fill_box(own, 0, 0, 64, 8, 0x204020ff);
    save(own, "shots/frames/noon.png");
    assert_exit(1, "goldenhour check frames/noon --against shots -o out");
    assert_exit(0, "goldenhour approve --from shots --golden base --device a");
    const char *check = "goldenhour check frames/noon --against shots --baseline --golden base -o out --json";
    assert_exit(0, "%s && goldenhour judge frames/noon shots/frames/noon.png --baseline --golden base", check);
    fill_box(own, 30, 24, 4, 4, 0xff0000ff);
    save(own, "shots/frames/noon.png");
    json_t *result = field(parse_json(assert_exit(1, "%s --device a", check).out), "results.0");
    assert_string_equal(text_at(result, "objects.0.layer"), "world");
    assert_int_equal(number_at(result, "objects.0.pixels"), 16);
    assert_exit(0, "%s && %s --device a", text_at(result, "approve"), check);
}

TEST(a_gallery_shows_each_export_with_the_command_that_draws_it)
{
    write_exports();
    for (int again = 0; again < 2; again++)
        assert_exit(0, "goldenhour gallery frames -o site --format png");
    assert_true(same_image(load_image("site/images/level/shot-dusk.png"), load_image("drawn/a/dusk.png")));
    assert_exit(
        0, "grep '^    goldenhour render' site/index.md | sh -e && cmp shot-noon.png site/images/frames/shot-noon.png");
    assert_contains(read_text("site/index.html"), "frames/</bdi>: 2 exports");
    assert_contains(assert_exit(2, "goldenhour gallery frames -o site --weather rain").err, "is an export");
}
