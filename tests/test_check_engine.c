/* check --against, check --run and approve --from, as a user runs them. */
#include "tests/support/golden_scene.h"
#include "tests/support/judging.h"

#define DRAW "goldenhour render {scene} --shot={shot} -o {out}"

static json_t *check(int status, const char *options)
{
    return parse_json(assert_exit(status, "goldenhour check a.json --json %s", options).out);
}

TEST(a_folder_is_judged_shot_by_shot)
{
    write_scene("a.json", "#8bf", THREE_SHOTS);
    assert_exit(0, "goldenhour render a.json -o shots && goldenhour render a.json --shot dusk -o shots/a/dusk.tga"
                   " && rm shots/a/dusk.png");
    assert_string_equal(text_at(check(0, "--against shots"), "summary"), "3 passed; 3 images compared");
    assert_false(gh_path_exists("golden"));
    assert_exit(0, "cp shots/a/dawn.png shots/a/noon.png && rm shots/a/dusk.tga && echo junk >shots/a/dawn.png");
    json_t *run = check(2, "--against shots --output out --report report");
    assert_string_equal(text_at(run, "summary"), "1 error, 1 failed, 1 missing; 1 image compared");
    assert_string_equal(text_at(run, "results.1.difference"), "out/difference/a/noon.png");
    assert_true(gh_path_exists(text_of("report/images/%s.js", text_at(run, "results.1.pack"))));
    assert_contains(assert_exit(2, "goldenhour check a.json --against shots --tolerance gpu").err, "no tolerances");
    assert_contains(assert_exit(2, "goldenhour check a.json --profile three").err, "--against or --run");
    assert_contains(assert_exit(2, "goldenhour check a.json --gpu-class mobile").err, "--against or --run");
}

TEST(the_oracle_tone_maps_an_hdr_capture)
{
    write_scene("a.json", "#8bf", THREE_SHOTS);
    write_scene("red.json", "#f40", THREE_SHOTS);
    assert_exit(0, "goldenhour render a.json --shot dawn -o shots/a/dawn.hdr"
                   " && goldenhour render red.json --shot noon -o shots/a/noon.hdr"
                   " && goldenhour render a.json --shot dusk --size 8x8 -o shots/a/dusk.hdr");
    json_t *run = check(1, "--against shots --output out --report report");
    assert_string_equal(text_at(run, "summary"), "2 failed, 1 passed; 3 images compared");
    assert_contains(text_at(run, "results.0.summary"), "the sizes differ");
    assert_string_equal(text_at(run, "results.1.difference"), "out/difference/a/noon.png");
    assert_string_equal(text_at(run, "results.2.name"), "a/dawn");
}

TEST(a_cause_that_repeats_is_fitted_to_each_shot_and_forced_on_none)
{
    const char *shots = "'shots': [{'name': 'a', 'time': '09:00'}, {'name': 'b', 'time': '10:00'},"
                        " {'name': 'c', 'time': '11:00'}, {'name': 'd', 'time': '12:00'}, ";
    const char *scene = replaced(street(), "'shots': [", shots);
    const char *const mistakes[][2] = {{"'end': 90", "'end': 70"},
                                       {"'end': 90", "'end': 70"},
                                       {"'end': 90", "'end': 60"},
                                       {"'energy': 2", "'energy': 0"}};
    write_json("street.json", scene);
    for (int i = 0; i < 4; i++) {
        write_json("engine.json", replaced(scene, mistakes[i][0], mistakes[i][1]));
        assert_exit(0, "goldenhour render engine.json --shot %c -o shots/street/%c.png", 'a' + i, 'a' + i);
    }
    const char *command = "goldenhour check street.json --filter '[a-d]' --against shots -o out --json";
    json_t *run = parse_json(assert_exit(1, "%s", command).out);
    assert_near(number_after(text_at(run, "results.2.causes.0.detail"), "fog end is about "), 60, 1);
    assert_string_equal(text_at(run, "results.3.causes.0.kind"), "light");

    run = parse_json(assert_exit(1, "%s --no-diagnosis", command).out);
    assert_string_equal(text_at(run, "summary"), "4 failed; 4 images compared");
    assert_int_equal(json_array_size(field(run, "results.0.causes")), 0);
}

TEST(names_reach_the_command_as_they_are)
{
    write_scene("my {out}.json", "#8bf", "{'name': '-it\\u0027s $(touch x) `touch x`; {scene}', 'time': 0.5}");
    assert_exit(0, "mkdir temporary && TMPDIR=temporary goldenhour check 'my {out}.json' --run '" DRAW "'");
    assert_false(gh_path_exists("x"));
    assert_string_equal(assert_exit(0, "ls temporary").out, "");
}

TEST(a_crash_a_failure_a_hang_and_no_image_are_told_apart)
{
    needs_posix();
    static const char *const cases[][3] = {
        {"echo last words; kill -SEGV $$", "crashed", "signal 11"},
        {"echo last words; exit 3", "exited", "exit status 3"},
        {"echo last words; (sleep 1; touch late) & sleep 60", "timed_out", "timed out"},
        {"echo last words", "no_image", "wrote no image"}};
    write_scene("a.json", "#8bf", THREE_SHOTS);
    /* An image from an earlier run must not stand in for one that was not written. */
    check(0, "--output out --run '" DRAW "'");
    for (size_t i = GH_COUNT(cases); i-- > 0;) {
        write_text("engine.sh", cases[i][0]);
        json_t *result = field(check(1, text_of("--shot noon --output out --run 'sh engine.sh {out}' --timeout %s",
                                                i == 2 ? "0.5" : "60")),
                               "results.0");
        assert_string_equal(text_at(result, "capture.ending"), cases[i][1]);
        assert_contains(text_at(result, "summary"), cases[i][2]);
        assert_string_equal(text_at(result, "details.0"), "output: last words");
    }
    assert_exit(1, "sleep 0.8; test -e late");
}

TEST(a_command_that_cannot_work_is_refused)
{
    static const char *const cases[][2] = {{"no-such-engine {out}", "cannot run"},
                                           {"true {shot}", "neither {out} nor {list}"},
                                           {"true {out} {sceen}", "did you mean \"{scene}\""},
                                           {"true {list} {out}", "all shots at once"},
                                           {"true > {out}", "no shell"},
                                           {"true \"{out}", "never closed"}};
    write_scene("a.json", "#8bf", THREE_SHOTS);
    for (size_t i = 0; i < GH_COUNT(cases); i++)
        assert_contains(assert_exit(2, "goldenhour check a.json --output out --run '%s'", cases[i][0]).err,
                        cases[i][1]);
}

TEST(an_engine_can_take_exports_one_by_one_or_all_in_a_list)
{
    write_scene("a.json", "#8bf", THREE_SHOTS);
    assert_near(number_at(check(0, "--size 32x16 --run 'goldenhour render {export} -o {out}'"), "results.0.size.0"), 32,
                0);
    needs_posix();
    write_text("engine.sh", "echo run >>runs; cut -d '\"' -f 12,16 \"$1\" | while IFS='\"' read -r from to; do\n"
                            "goldenhour render \"$from\" -o \"$to\"; done; exit \"$2\"");
    assert_string_equal(text_at(check(0, "--run 'sh engine.sh {list} 0' --shard 1/2"), "summary"),
                        "2 passed; 2 images compared");
    assert_string_equal(read_text("runs"), "run\n");
    json_t *run = check(1, "--output out --run 'sh engine.sh {list} 7'");
    assert_string_equal(text_at(run, "summary"), "1 failed, 3 passed; 3 images compared");
    assert_near(number_at(run, "total"), 3, 0);
}

TEST(the_api_and_the_device_are_shown_and_can_be_required)
{
    write_scene("a.json", "#8bf", "{'name': 'noon', 'time': 0.5}");
    gh_image *image = draw(load_file("a.json"), "");
    assert_true(gh_image_set_text(image, "API", "Vulkan 1.3", NULL));
    save(image, "shots/a/noon.png");
    assert_string_equal(text_at(check(0, "--against shots --require-api vulkan"), "results.0.api"), "Vulkan 1.3");
    assert_contains(text_at(check(1, "--against shots --require-api OpenGL"), "results.0.summary"), "is required");
    assert_contains(text_at(check(1, "--against shots --require-device x"), "results.0.summary"), "does not record");
}

TEST(an_engines_images_are_stored_all_or_none_and_serve_as_its_baseline)
{
    write_scene("a.json", "#8bf", THREE_SHOTS);
    write_scene("theirs/a.json", "#f84", THREE_SHOTS);
    assert_exit(0, "goldenhour render theirs/a.json -o shots && mv shots/a/noon.png noon.png");
    assert_contains(assert_exit(2, "goldenhour approve a.json --from shots --golden base").err, "shots/a/noon.png");
    assert_false(gh_path_exists("base/a/dawn.png"));
    assert_exit(0, "cp noon.png shots/a && goldenhour approve a.json --from shots --golden base");
    assert_string_equal(text_at(check(1, "--against shots --output out"), "summary"),
                        "1 failed, 2 passed; 3 images compared");
    check(0, "--against shots --baseline --golden base");
    assert_exit(0, "goldenhour judge a.json noon.png --shot noon --baseline --golden base");
    assert_string_equal(text_at(check(1, "--baseline --golden base --output out --run '" DRAW "'"), "summary"),
                        "1 failed, 2 passed; 3 images compared");
    assert_exit(0, "rm base/a/dusk.png");
    assert_string_equal(text_at(check(1, "--against shots --baseline --golden base"), "summary"),
                        "1 missing, 2 passed; 2 images compared");
}
