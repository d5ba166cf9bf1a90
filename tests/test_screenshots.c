/* Golden sets of an engine's screenshots, with no scene. */
#include "tests/support/golden_scene.h"
#include "tests/support/judging.h"

#define CHECK "goldenhour check --against shots --golden g -o out"
#define APPROVE "goldenhour approve --from shots --golden g"

static gh_image *menu(void)
{
    return busy_image(96, 64, 1);
}

/* One pixel is 6 levels off, as between two GPUs: beyond rounding, and within the gpu tolerance. */
static gh_image *drawn_by(int gpu, const gh_image *image)
{
    return lifted(image, 9 * gpu, 40, 1, 1, gpu ? -6 : 0);
}

static gh_image *changed(const gh_image *image)
{
    gh_image *copy = copy_of(image);
    fill_box(copy, 60, 8, 20, 20, 0xff00ffff);
    return copy;
}

static void approve_three(void)
{
    save(menu(), "shots/menu.png");
    save(busy_image(40, 30, 2), "shots/old/menu.tga");
    save(busy_image(40, 30, 3), "shots/level 1/boss/v1.2.bmp");
    write_text("shots/notes.txt", "no image");
    assert_contains(assert_exit(0, APPROVE).out, "3 added");
}

static json_t *check(int status, const char *options)
{
    return parse_json(assert_exit(status, CHECK " --json %s", options).out);
}

static json_t *check_on(int status, const char *device, const gh_image *image)
{
    save(image, "shots/menu.png");
    return check(status, text_of("--device %s", device));
}

static const char *approve_on(const char *device, const gh_image *image)
{
    save(image, "shots/menu.png");
    return assert_exit(0, APPROVE " --device %s", device).out;
}

static void assert_refused(const char *options, const char *reason)
{
    const char *before = snapshot("g");
    assert_contains(assert_exit(2, APPROVE " %s", options).err, reason);
    assert_string_equal(snapshot("g"), before);
}

TEST(any_folder_becomes_a_set_that_forgives_another_gpu_and_no_change)
{
    approve_three();
    assert_true(same_image(load_image("g/level 1/boss/v1.2.png"), busy_image(40, 30, 3)));
    const char *before = snapshot("g");
    save(drawn_by(1, menu()), "shots/menu.png");
    assert_string_equal(text_at(check(0, ""), "summary"), "3 passed; 3 images compared");
    assert_string_equal(assert_exit(0, APPROVE).out, "3 unchanged\n");
    assert_string_equal(snapshot("g"), before);
    check(1, "--tolerance exact");

    save(changed(menu()), "shots/menu.png");
    save(lifted(busy_image(40, 30, 2), 0, 0, 40, 30, 30), "shots/old/menu.tga");
    json_t *result = field(check(1, "--report report"), "results.0");
    assert_int_equal(number_at(result, "bounds.x"), 60);
    assert_true(gh_path_exists(text_of("report/images/%s.js", text_at(result, "pack"))));
    assert_exit(0, "%s", text_at(result, "approve"));
    assert_string_equal(text_at(check(1, ""), "summary"), "1 failed, 2 passed; 3 images compared");
    assert_string_equal(text_at(check(1, ""), "results.0.name"), "old/menu");
}

TEST(the_manifest_s_format_rises_only_while_the_set_needs_it)
{
    save(menu(), "shots/ui/menu.png");
    assert_exit(0, APPROVE " && head -1 g/manifest.jsonl | grep ': 1}'");
    save(menu(), "shots/title.png");
    assert_exit(0, APPROVE " && head -1 g/manifest.jsonl | grep ': 2}'");
    assert_exit(0, "rm shots/title.png && " APPROVE " --prune && head -1 g/manifest.jsonl | grep ': 1}'");
    assert_exit(0, APPROVE " --device a && head -1 g/manifest.jsonl | grep ': 2}'");
}

TEST(a_lost_screenshot_and_a_new_one_fail_until_they_are_approved)
{
    approve_three();
    assert_exit(0, "mv 'shots/level 1' shots/level2 && cp g/menu.png g/mine.png");
    json_t *run = check(1, "");
    assert_string_equal(text_at(run, "summary"), "2 missing, 2 passed; 2 images compared");
    assert_contains(assert_exit(0, APPROVE " --shot menu --shot 'level 1/boss/v1.2'").out, "1 stale, 1 unchanged");
    assert_exit(0, "%s && %s", text_at(run, "results.0.approve"), text_at(run, "results.1.approve"));
    check(0, "");
    assert_string_equal(assert_exit(0, "ls g").out, "level2\nmanifest.jsonl\nmenu.png\nmine.png\nold\n");
    assert_refused("--shot menu --shot mneu", "\"mneu\"");
    assert_exit(0, "rm -r shots/*");
    assert_refused("--prune", "has no images");
    assert_contains(text_at(check(1, ""), "summary"), "3 missing");
}

TEST(shards_and_filters_split_the_work_and_merge_joins_it)
{
    approve_three();
    assert_exit(0, "rm shots/old/menu.tga");
    assert_int_equal(number_at(check(0, "--filter 'level*' --filter nothing"), "compared"), 1);
    assert_exit(0, "for i in 1 2; do " CHECK " --shard $i/2 --report shards/$i; done; true");
    assert_contains(assert_exit(1, "goldenhour merge shards").out, "1 missing, 2 passed");
}

TEST(a_mask_serves_check_and_the_command_that_it_suggests)
{
    approve_three();
    gh_image *mask = plain_image(96, 64, 0x000000ff);
    fill_box(mask, 60, 8, 20, 20, 0xffffffff);
    save(mask, "shots/masks/menu.png");
    save(changed(menu()), "shots/menu.png");
    assert_int_equal(number_at(check(0, "--mask shots/masks"), "total"), 3);
    assert_string_equal(assert_exit(0, APPROVE " --mask shots/masks").out, "3 unchanged\n");
}

TEST(a_known_device_is_held_within_rounding_and_a_new_one_more_loosely)
{
    approve_on("a", menu());
    assert_string_equal(text_at(check_on(0, "a", lifted(menu(), 0, 0, 96, 64, 2)), "results.0.device_status"), "known");
    check_on(1, "a", drawn_by(1, menu()));
    assert_string_equal(text_at(check_on(0, "b", drawn_by(1, menu())), "results.0.device_status"), "new");
    check_on(1, "b", changed(menu()));
    assert_lacks(approve_on("b", drawn_by(1, menu())), "outdated");
    check_on(1, "b", menu());
    assert_string_equal(text_at(check_on(0, "c", drawn_by(1, menu())), "results.0.expected"), "g/@b/menu.png");
    assert_exit(2, "goldenhour diff shots/menu.png g/@a/menu.png -o g/@b/menu.png");
}

TEST(the_notes_name_the_device_and_the_option_overrules_them)
{
    gh_image *image = menu();
    assert_true(gh_image_set_text(image, "Device", "../GPU: \"1\"", NULL) &&
                gh_image_set_text(image, "API", "GL", NULL));
    save(image, "shots/menu.png");
    assert_exit(0, APPROVE " && test -f g/@GPU-1-GL-*/menu.png");
    assert_string_equal(text_at(check(0, ""), "results.0.device_status"), "known");
    assert_string_equal(text_at(check(0, "--device x"), "results.0.device_status"), "new");
    check(1, "--require-api vulkan");
    assert_true(gh_image_set_text(image, "API", "Vulkan", NULL));
    save(image, "shots/menu.png");
    assert_string_equal(text_at(check(0, ""), "results.0.device_status"), "new");
}

TEST(a_change_outdates_the_other_devices_until_they_are_renewed_or_pruned)
{
    for (int gpu = 0; gpu < 3; gpu++)
        approve_on(text_of("gpu%d", gpu), drawn_by(gpu, menu()));
    assert_contains(approve_on("gpu0", changed(menu())), "2 stale, 1 updated");
    assert_contains(assert_exit(0, CHECK " --device gpu0").out, "approve --from DIR --golden g --device gpu1\n");
    /* An outdated picture excuses nothing, on its own device or on a new one. */
    check_on(1, "gpu1", drawn_by(1, menu()));
    check_on(1, "new", drawn_by(1, menu()));
    json_t *result = field(check_on(0, "gpu1", drawn_by(1, changed(menu()))), "results.2");
    assert_string_equal(text_at(result, "device_status"), "outdated");
    assert_contains(assert_exit(0, "%s", text_at(result, "approve")).out, "renewed");
    check_on(1, "gpu1", changed(menu()));
    assert_contains(approve_on("gpu0 --prune", changed(menu())), "1 pruned");
    assert_string_equal(assert_exit(0, "ls g").out, "@gpu0\n@gpu1\nmanifest.jsonl\n");
}

TEST(devices_that_truly_differ_stop_outdating_each_other_and_widen_the_tolerance)
{
    gh_image *bloom = lifted(menu(), 20, 20, 24, 24, -24), *between = lifted(menu(), 20, 20, 24, 24, -12);
    approve_on("a", menu());
    check_on(1, "c", between);
    assert_contains(approve_on("b", bloom), "(device a)");
    assert_lacks(approve_on("a", menu()), "outdated");
    check_on(0, "c", between);
    check_on(1, "c", changed(between));
    assert_contains(approve_on("a", changed(menu())), "(device b)");
    assert_lacks(approve_on("b", changed(bloom)), "outdated");
    check_on(0, "a", changed(menu()));
}

TEST(devices_may_draw_a_shot_at_different_sizes)
{
    approve_on("a", menu());
    assert_contains(text_at(check_on(1, "b", busy_image(48, 32, 1)), "results.0.summary"), "the sizes differ");
    approve_on("b", busy_image(48, 32, 1));
    approve_on("a", menu());
    check_on(0, "c", menu());
    check_on(0, "c", busy_image(48, 32, 1));
}

TEST(a_blank_screenshot_fails_and_is_stored_only_on_request)
{
    approve_three();
    save(plain_image(96, 64, 0x000000ff), "shots/menu.png");
    json_t *result = field(check(1, ""), "results.0");
    assert_string_equal(text_at(result, "causes.0.kind"), "blank");
    assert_null(json_object_get(result, "approve"));
    assert_refused("", "is blank");
    assert_exit(0, APPROVE " --replace && " CHECK " && " APPROVE);
}

TEST(alpha_may_be_meant_but_may_not_hide_the_picture)
{
    gh_image *sprite = menu(), *hidden = menu();
    fill_box(sprite, 0, 0, 96, 20, 0);
    save(sprite, "shots/sprite.png");
    save(menu(), "shots/menu.png");
    assert_exit(0, APPROVE " && " CHECK);
    save(sprite, "shots/menu.png");
    assert_null(json_object_get(field(check(1, ""), "results.0"), "approve"));
    assert_refused("", "is not opaque");
    save(menu(), "shots/menu.png");
    for (int rows = 32; rows <= 64; rows += 32) {
        for (int i = 0; i < 96 * rows; i++)
            ((uint8_t *)gh_image_pixels(hidden))[4 * i + 3] = 0;
        save(hidden, "shots/new.png");
        assert_refused("", "--ignore-alpha");
    }
    assert_refused("--replace", "--ignore-alpha");
    assert_exit(0, APPROVE " --ignore-alpha && " CHECK " --ignore-alpha");
    assert_true(same_image(load_image("g/new.png"), menu()));
}

TEST(doubtful_files_are_errors_that_name_them_and_change_nothing)
{
    static const char *const cases[][3] = {{"menu.tga", "old/menu.tga", "menu.tga are both images of menu"},
                                           {"sky.webp", "notes.txt", "sky.webp"},
                                           {".hidden.png", "menu.png", "cannot name a golden"}};
    approve_three();
    for (size_t i = 0; i < GH_COUNT(cases); i++) {
        assert_contains(assert_exit(2, "cp shots/%s shots/%s && " CHECK, cases[i][1], cases[i][0]).err, cases[i][2]);
        assert_refused("", cases[i][2]);
        assert_exit(0, "rm shots/%s", cases[i][0]);
    }
}

TEST(names_that_differ_only_in_case_are_refused)
{
    needs_posix();
    approve_three();
    save(menu(), "shots/Old/title.png");
    assert_refused("", "differ only in case");
    assert_exit(0, "rm -r shots/Old && " APPROVE " --device gpu");
    assert_refused("--device GPU", "differ only in case");
}

TEST(a_golden_changed_by_hand_fails_on_every_device_and_approve_repairs_it)
{
    approve_on("a", menu());
    approve_on("b", drawn_by(1, menu()));
    save(changed(menu()), "g/@a/menu.png");
    assert_contains(text_at(check_on(1, "a", changed(menu())), "results.0.summary"), "has changed since");
    assert_contains(text_at(check_on(1, "c", changed(menu())), "results.0.summary"), "has changed since");
    assert_lacks(approve_on("a", menu()), "outdated");
    check_on(0, "c", menu());
}

TEST(screenshots_leave_a_scene_s_goldens_and_a_stranger_s_files_alone)
{
    approve_three();
    write_scene("old.json", "#8bf", THREE_SHOTS);
    assert_contains(assert_exit(0, "goldenhour approve old.json --golden g --prune").out, "\n3 added");
    assert_string_equal(assert_exit(0, APPROVE " --prune").out, "3 unchanged\n");
    check(0, "");
    save(menu(), "shots/old/noon.png");
    assert_null(json_object_get(field(check(1, ""), "results.0"), "approve"));
    assert_refused("", "goldenhour's own pictures");
    assert_exit(0, "mv shots/old/noon.png shots/mine.png");
    save(changed(menu()), "g/mine.png");
    assert_null(json_object_get(field(check(1, ""), "results.0"), "approve"));
    assert_refused("", "is not in the manifest");
}

TEST(the_set_and_a_report_may_lie_among_the_screenshots)
{
    save(menu(), "menu.png");
    const char *check = "goldenhour check --against . --report report --report-all";
    assert_exit(0, "goldenhour approve --from . && %s", check);
    assert_contains(assert_exit(0, "%s", check).out, "\n1 passed");
    assert_contains(assert_exit(2, "%s -o new/out", check).err, "is in the folder of screenshots");
    assert_contains(assert_exit(2, "goldenhour check --against golden/images").err, "cannot be both");
    assert_contains(assert_exit(2, "%s --size 8x8", check).err, "no scene");
    assert_contains(assert_exit(2, "goldenhour approve a.json --tolerance gpu").err, "only for screenshots");
    assert_contains(assert_exit(2, "goldenhour check").err, "--against");
}

#define COMPOSED "caf\xc3\xa9"
#define DECOMPOSED "cafe\xcc\x81"

TEST(names_match_however_their_accents_are_spelled)
{
    save(menu(), "shots/" DECOMPOSED ".png");
    assert_exit(0, APPROVE " && mv shots/" DECOMPOSED ".png shots/" COMPOSED ".png && " CHECK " --shot " DECOMPOSED);

    /* A set that 0.1.0 wrote on macOS, before and after Git has composed its files' names. */
    write_scene(DECOMPOSED ".json", "#8bf", "{'name': '" COMPOSED "'}");
    write_scene("other.json", "#8bf", "{'name': 'noon'}");
    assert_exit(0, "goldenhour approve *.json --golden h && mv h/" COMPOSED " h/" DECOMPOSED);
    write_text("h/manifest.jsonl", replaced(replaced(read_text("h/manifest.jsonl"), COMPOSED "/", DECOMPOSED "/"),
                                            COMPOSED ".json", DECOMPOSED ".json"));
    for (int composed = 0; composed < 2; composed++) {
        assert_contains(assert_exit(0, "goldenhour check *.json --golden h").out, "\n2 passed");
        assert_string_equal(assert_exit(0, "goldenhour approve *.json --golden h --prune").out, "2 unchanged\n");
        assert_string_equal(assert_exit(0, "goldenhour approve other.json --golden h --prune").out, "1 unchanged\n");
        shell("mv h/" DECOMPOSED " h/" COMPOSED "; mv " DECOMPOSED ".json " COMPOSED ".json");
    }
}
