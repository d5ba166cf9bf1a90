/* check and approve, as a user runs them. */
#include "tests/support/golden_scene.h"

#include "golden/set/digest.h"

#define CHECK "goldenhour check a.json --golden g"
#define APPROVE "goldenhour approve a.json --golden g"

static void approve_first(const char *options)
{
    write_scene("a.json", "#8bf", THREE_SHOTS);
    assert_exit(0, APPROVE " %s", options);
}

static void edit_manifest(const char *old, const char *with)
{
    assert_contains(read_text("g/manifest.jsonl"), old);
    write_text("g/manifest.jsonl", replaced(read_text("g/manifest.jsonl"), old, with));
}

TEST(a_missing_golden_fails_and_check_never_writes_one)
{
    write_scene("a.json", "#8bf", THREE_SHOTS);
    assert_contains(assert_exit(1, CHECK).out, "3 missing");
    assert_false(gh_path_exists("g"));
    assert_exit(0, APPROVE " && " CHECK " && rm g/a/noon.png");
    const char *before = snapshot("g");
    assert_contains(assert_exit(1, CHECK).out, "1 missing, 2 passed");
    assert_string_equal(snapshot("g"), before);
}

TEST(a_golden_is_the_render_and_the_manifest_is_sorted)
{
    approve_first("");
    assert_true(same_image(load_image("g/a/noon.png"), draw(load_file("a.json"), "time=0.5")));
    assert_string_equal(
        assert_exit(0, "cut -c 1-17 g/manifest.jsonl").out,
        replaced("{'format': 1}\n\n{'name': 'a/dawn'\n\n{'name': 'a/dusk'\n\n{'name': 'a/noon'\n", "'", "\""));
    assert_contains(read_text("g/manifest.jsonl"),
                    "\"scene\": \"../a.json\", \"producer\": \"goldenhour " GH_VERSION "\"");
}

TEST(a_failure_prints_the_paths_and_a_command_that_approves_it)
{
    needs_posix();
    const char *shots = "{'name': '--it\\u0027s $(touch x) `noon`', 'time': 0.5}, {'name': 'dusk', 'time': 0.75}";
    write_scene("my scene.json", "#8bf", shots);
    assert_exit(0, "goldenhour approve 'my scene.json' --golden 'the set'");
    write_scene("my scene.json", "#8be", shots);
    json_t *result = field(parse_json(assert_exit(1, "goldenhour check 'my scene.json' --golden 'the set' --json").out),
                           "results.0");
    assert_color(load_image(text_at(result, "expected")), 0, 0, 0x88 / 255.0, 0xbb / 255.0, 1);
    assert_color(load_image(text_at(result, "actual")), 0, 0, 0x88 / 255.0, 0xbb / 255.0, 0xee / 255.0);
    assert_int_equal(load_image(text_at(result, "difference"))->width, 64);
    assert_contains(assert_exit(1, "goldenhour check 'my scene.json' --golden 'the set'").out,
                    text_at(result, "approve"));
    assert_contains(assert_exit(0, "%s", text_at(result, "approve")).out, "\n1 updated\n");
    assert_exit(0, "goldenhour check 'my scene.json' --golden 'the set' && ! test -e x");
}

TEST(approve_touches_only_what_changed)
{
    approve_first("");
    const char *all = snapshot("g"), *others = snapshot("g/a/d*");
    assert_string_equal(assert_exit(0, APPROVE).out, "3 unchanged\n");
    assert_string_equal(snapshot("g"), all);
    write_scene("a.json", "#fff", THREE_SHOTS);
    assert_exit(0, APPROVE " --filter 'd*'");
    assert_string_equal(snapshot("g"), all);
    assert_contains(assert_exit(0, APPROVE " --filter a/noon").out, "1 updated");
    assert_string_equal(snapshot("g/a/d*"), others);
    assert_exit(0, CHECK);
}

TEST(comparing_nothing_fails)
{
    approve_first("");
    assert_contains(assert_exit(1, CHECK " --filter midnight --junit j.xml").out, "nothing was compared");
    assert_contains(read_text("j.xml"), "failures=\"1\"");
    assert_exit(2, APPROVE " --shot midnight");
    assert_exit(1, "mkdir x y && goldenhour diff x y");
}

TEST(stale_goldens_are_listed_and_pruned_on_request)
{
    approve_first("");
    write_scene("b.json", "#8bf", THREE_SHOTS);
    write_scene("c.json", "#8bf", "{'name': 'only'}");
    assert_exit(0, "goldenhour approve b.json c.json --golden g && rm c.json && cp g/a/noon.png g/a/stray.png && touch "
                   "g/a/notes.txt");
    write_scene("a.json", "#8bf", "{'name': 'noon', 'time': 0.5}, {'name': 'dusk', 'time': 0.75}");
    const char *listed = assert_exit(0, CHECK).out, *before = snapshot("g");
    assert_true(strstr(listed, "stale    a/dawn") && strstr(listed, "stale    c/only"));
    assert_contains(listed, "2 stale, 2 passed");
    assert_exit(0, APPROVE);
    assert_string_equal(snapshot("g"), before);
    assert_contains(assert_exit(0, APPROVE " --prune").out, "2 pruned");
    assert_string_equal(assert_exit(0, "cd g && echo * a/*").out,
                        "a b manifest.jsonl a/dusk.png a/noon.png a/notes.txt a/stray.png\n");
    assert_contains(assert_exit(0, CHECK " b.json").out, "\n5 passed");
}

TEST(a_set_that_has_moved_is_not_all_stale)
{
    approve_first("");
    write_scene("b.json", "#8bf", THREE_SHOTS);
    assert_exit(0, "goldenhour approve b.json --golden g && mkdir deep && mv g deep/g");
    assert_lacks(assert_exit(0, "goldenhour approve a.json --golden deep/g --prune").out, "pruned");
    assert_lacks(assert_exit(0, "goldenhour approve a.json --golden deep/g --prune").out, "pruned");
    assert_exit(0, "goldenhour check b.json --golden deep/g");
}

TEST(a_hash_only_set_has_no_images_and_stays_so)
{
    approve_first("--hash-only");
    assert_exit(0, CHECK);
    write_scene("a.json", "#fff", THREE_SHOTS ", {'name': 'new'}");
    assert_contains(assert_exit(1, CHECK).out, "differ from the golden's hash");
    assert_string_equal(assert_exit(0, APPROVE " >/dev/null && " CHECK " >/dev/null && ls -A g").out,
                        "manifest.jsonl\n");
    assert_exit(0,
                APPROVE " --with-images && test -f g/a/new.png && " APPROVE " --hash-only && ! test -e g/a && " CHECK);
}

TEST(check_tells_a_change_of_arithmetic_from_a_regression)
{
    approve_first("--hash-only");
    edit_manifest(text_of("\"arithmetic\": %d", GH_ARITHMETIC_REVISION), "\"arithmetic\": 0");
    assert_lacks(assert_exit(0, CHECK).out, "arithmetic");
    write_scene("a.json", "#fff", THREE_SHOTS);
    outcome result = assert_exit(1, CHECK);
    assert_contains(result.out, "the golden is of revision 0");
    assert_contains(result.out, "cannot be drawn again");
}

TEST(a_golden_changed_by_hand_is_caught_and_repaired)
{
    approve_first("");
    assert_contains(assert_exit(1, "cp g/a/dawn.png g/a/noon.png && " CHECK).out, "has changed since it was approved");
    write_text("g/a/dusk.png", "version https://git-lfs.github.com/spec/v1\n");
    assert_contains(assert_exit(2, CHECK).err, "g/a/dusk.png: is a Git LFS pointer");
    assert_exit(0, APPROVE " && " CHECK);
}

TEST(a_manifest_may_have_windows_line_ends_but_no_damage)
{
    static const char *const damage[][3] = {
        {"\n\n{\"name\": \"a/dusk\"", "\n<<<<<<< HEAD\n{\"name\": \"a/dusk\"",
         "manifest.jsonl:4:1: has an unresolved merge conflict"},
        {"\"format\": 1", "\"format\": 3", "newer than this goldenhour reads"},
        {"a/noon", "../../noon", "manifest.jsonl:7:2: name: is not of the form scene/shot"},
        {"a/noon", "a/dawn", "lists \"a/dawn\" twice"},
        {"\"pixels\": \"", "\"pixels\": \"x", "is not a hash"}};
    approve_first("");
    const char *clean = read_text("g/manifest.jsonl");
    for (size_t i = 0; i < GH_COUNT(damage); i++) {
        edit_manifest(damage[i][0], damage[i][1]);
        const char *before = snapshot("g");
        assert_contains(assert_exit(2, CHECK).err, damage[i][2]);
        assert_exit(2, APPROVE " --prune");
        assert_string_equal(snapshot("g"), before);
        write_text("g/manifest.jsonl", clean);
    }
    write_text("g/manifest.jsonl", text_of("\xef\xbb\xbf%s", replaced(clean, "\n", "\r\n")));
    assert_exit(0, CHECK);
}

TEST(a_full_disk_or_a_bad_scene_leaves_the_old_set_whole)
{
    needs_posix();
    approve_first("");
    const char *before = snapshot("g");
    write_scene("a.json", "#fff", THREE_SHOTS ", {'name': 'large', 'weather': 'storm', 'size': [300, 300]}");
    assert_contains(assert_exit(2, "ulimit -f 4; " APPROVE).err, "g/a/large.png: cannot write");
    assert_string_equal(snapshot("g"), before);
    write_text("z.json", "{");
    assert_exit(2, APPROVE " z.json");
    assert_string_equal(snapshot("g"), before);
}

/* The states that a kill can leave, made by hand. tests/system/test_faults.py kills the real thing at every step. */
TEST(an_interrupted_approve_is_the_old_set_or_the_new)
{
    approve_first("");
    write_scene("new/a.json", "#fff", THREE_SHOTS);
    assert_exit(0, "goldenhour approve new/a.json --golden h");
    const char *staged = text_of("g/.staging/%s", gh_digest_text("a/noon").hex);
    assert_exit(0, "mkdir g/.staging && cp h/a/noon.png %s && " CHECK, staged);
    assert_exit(0, "cp h/manifest.jsonl g/.staging && goldenhour check new/a.json --golden g");
    assert_exit(1, CHECK);
    assert_exit(0, APPROVE " --shot dawn --replace && ! test -e g/.staging && cmp g/a/noon.png h/a/noon.png");
}

TEST(runs_at_the_same_time_lose_nothing)
{
    for (int i = 0; i < 6; i++)
        write_scene(text_of("s%d.json", i), text_of("#%d00", i), THREE_SHOTS);
    assert_exit(0, "for s in s?.json; do goldenhour approve $s --golden g --shard 1/2 & goldenhour approve $s --golden "
                   "g --shard 2/2 & done; wait");
    assert_contains(assert_exit(0, "goldenhour check s?.json --golden g").out, "\n18 passed");
    assert_string_equal(assert_exit(0, "grep -c pixels g/manifest.jsonl").out, "18\n");
}

TEST(two_scenes_of_one_name_are_refused)
{
    write_scene("a.json", "#8bf", THREE_SHOTS);
    write_scene("other/a.json", "#8bf", THREE_SHOTS);
    assert_contains(assert_exit(2, APPROVE " other/a.json").err, "has the same name");
    assert_contains(assert_exit(0, APPROVE " ./a.json").out, "3 added");
}

TEST(a_scene_s_warnings_come_with_its_first_shot)
{
    write_text("a.obj", "mtllib gone.mtl\nv 0 0 0\nv 1 0 0\nv 1 1 0\nf 1 2 3\n");
    for (const char *const *command = (const char *const[]){"approve", "check", NULL}; *command; command++)
        assert_string_equal(assert_exit(0, "goldenhour %s a.obj --size 8x8", *command).err,
                            "goldenhour: warning: a/darktide: a.obj: cannot find the material library \"gone.mtl\"\n");
    assert_contains(assert_exit(0, "goldenhour gallery a.obj -o g --size 8x8 --step 720 --times 0 --weathers fog").err,
                    "gone.mtl");
}

TEST(a_mistyped_shot_is_not_hidden_by_a_right_one)
{
    approve_first("--shot dawn --shot dusk");
    assert_exit(0, CHECK " --shot dawn --shot dusk --shard 2/2");
    assert_contains(assert_exit(2, CHECK " --shot dawn --shot dsuk").err, "a shot named \"dsuk\"");
    const char *before = snapshot("g");
    assert_contains(assert_exit(2, APPROVE " --shot noon --shot dsuk").err, "a shot named \"dsuk\"");
    assert_string_equal(snapshot("g"), before);
}

TEST(one_command_approves_just_the_shots_that_it_names_in_full)
{
    write_scene("a.json", "#8bf", THREE_SHOTS);
    write_scene("b.json", "#8bf", THREE_SHOTS);
    assert_string_equal(assert_exit(0, APPROVE " b.json --shot a/dawn --shot b/noon").out,
                        "added    a/dawn: stored\nadded    b/noon: stored\n2 added\n");
}
