/* No command destroys what it did not write, and no run leaves an earlier one's results looking like its own. */
#include "tests/support/judging.h"

#define TOWN "town.json --size 48x27"

static void write_town(void)
{
    write_json("town.json", street());
    assert_exit(0, "goldenhour approve " TOWN " && goldenhour render " TOWN " -o shots");
}

static void assert_refused(const char *command)
{
    assert_exit(0, "find . -type f ! -name '.*' -exec cksum {} + | sort >.before");
    outcome result = assert_exit(2, "goldenhour %s", command);
    if (shell("find . -type f ! -name '.*' -exec cksum {} + | sort | comm -13 - .before | grep -v ' ./[oe].*.txt$'")
            .status == 0)
        fail_msg("%s changed a file: %s", command, result.err);
}

TEST(no_output_replaces_an_input_or_a_file_of_another_kind)
{
    write_town();
    write_text("site/index.html", "<!DOCTYPE html><h1>mine</h1>");
    write_text("notes/index.md", "# Mine");
    write_text("notes/frame.json", "{\"mine\": 1}");
    write_text("data/results.json", "{\"mine\": 1}");
    write_text("notes.png", "not an image");
    write_text("other.xml", "<?xml version=\"1.0\"?><testsuites name=\"pytest\"/>");
    static const char *const commands[] = {
        "check --junit town.json " TOWN,
        "check " TOWN " --junit other.xml",
        "check " TOWN " --markdown notes/index.md",
        "check " TOWN " --report site",
        "check " TOWN " --report data",
        "gallery " TOWN " -o site",
        "gallery " TOWN " -o notes",
        "export " TOWN " -o notes",
        "render " TOWN " -o wall.png",
        "render " TOWN " -o wall.png --frames 2",
        "render " TOWN " -o notes.png",
        "render " TOWN " --time 03:00 -o golden/images/town/night.png",
        "judge " TOWN " shots/town/evening.png -o sky.png",
        "judge " TOWN " shots/town/evening.png -o shots/../shots/town/evening.png",
        "diff sky.png wall.png -o notes.png",
        "diff shots/town/evening.png shots/town/night.png --mask shots/town/night.png -o shots/town/night.png",
    };
    for (size_t i = 0; i < GH_COUNT(commands); i++)
        assert_refused(commands[i]);
}

TEST(our_own_outputs_are_written_again_and_links_and_devices_stay)
{
    needs_posix();
    write_town();
    assert_exit(0, ": >summary.md && ln -s summary.md link.md");
    for (int again = 0; again < 2; again++) {
        assert_exit(0, "goldenhour check " TOWN " --report report --junit junit.xml --markdown link.md");
        assert_exit(0,
                    "goldenhour export " TOWN " --images depth,ids -o export && goldenhour render " TOWN " -o out.tga");
        assert_exit(0, "goldenhour gallery " TOWN " -o site --times 12:00 --weathers clear --step 720");
    }
    assert_exit(0, "test -L link.md");
    assert_contains(read_text("summary.md"), "2 passed; 2 images compared");
    assert_contains(
        assert_exit(0, "mkfifo pipe; cat pipe & goldenhour check " TOWN " --junit pipe; wait; test -p pipe").out,
        "<testsuites");
}

TEST(a_run_that_stops_leaves_nothing_that_passes)
{
    write_town();
    static const char *const mistakes[] = {"--tolerance wrong", "--no-such-option", "--golden town.json"};
    for (size_t i = 0; i < GH_COUNT(mistakes); i++) {
        const char *outputs = "--report report --junit junit.xml --markdown summary.md";
        assert_exit(
            0, "for i in 1 2; do goldenhour check " TOWN " --shard $i/2 %s || exit; done; goldenhour merge report %s",
            outputs, outputs);
        assert_exit(2, "for i in 1 2; do goldenhour check " TOWN " %s --shard $i/2 %s; done", mistakes[i], outputs);
        assert_string_equal(text_of("%s%s", read_text("junit.xml"), read_text("summary.md")), "");
        assert_false(gh_path_exists("report/index.html"));
        assert_exit(1, "goldenhour merge report");
    }
}

TEST(a_written_profile_keeps_the_keys_that_it_had)
{
    write_json("town.json", street());
    assert_exit(0, "goldenhour render town.json --weather rain --seed 5 --size 384x216 -o engine.png");
    write_json("mine.json", "{'ignore': [[0, 0, 2, 1]], 'gloss': 'on', 'statistics': ['particles']}");
    const char *judge = "goldenhour judge town.json engine.png --weather rain --size 384x216 --write-profile";
    assert_exit(1, "%s mine.json", judge);
    json_t *kept = parse_json(read_text("mine.json"));
    assert_int_equal(number_at(kept, "ignore.0.2"), 2);
    assert_string_equal(text_at(kept, "gloss"), "on");
    assert_string_equal(text_at(kept, "statistics.0"), "particles");
    assert_string_equal(text_at(kept, "statistics.1"), "precipitation");
    write_json("other.json", street());
    assert_refused(text_of("%s other.json", judge + strlen("goldenhour ")));
}

TEST(approve_replaces_only_goldens_of_the_same_scene_and_kind)
{
    write_town();
    assert_exit(0, "goldenhour approve " TOWN " --from shots --golden base && mkdir other && cp *.png other");
    write_json("other/town.json", replaced(street(), "#eb7", "#00f"));
    assert_refused("approve " TOWN " --golden base");
    assert_refused("approve " TOWN " --from shots");
    assert_refused("approve other/" TOWN " --prune");
    assert_lacks(assert_exit(1, "goldenhour check other/" TOWN).out, "approve");
    assert_lacks(assert_exit(1, "goldenhour check " TOWN " --golden base --without fog").out, "approve");
    assert_exit(0, "goldenhour approve other/" TOWN " --replace && goldenhour check other/" TOWN);

    save(busy_image(48, 27, 1), "theirs/town/night.png");
    assert_refused("approve " TOWN " --golden theirs");
}

TEST(a_baseline_is_rewritten_only_if_it_fails_and_check_gives_the_command)
{
    write_town();
    const char *approve = "goldenhour approve " TOWN " --from shots --golden base";
    assert_exit(0, "%s", approve);
    gh_image *evening = load_image("shots/town/evening.png");
    save(lifted(evening, 5, 5, 3, 3, 1), "shots/town/evening.png");
    save(lifted(load_image("shots/town/night.png"), 0, 0, 48, 27, 20), "shots/town/night.png");
    const char *check = "goldenhour check " TOWN " --against shots --baseline --golden base --json";
    assert_exit(0, "%s && %s", text_at(parse_json(assert_exit(1, "%s", check).out), "results.0.approve"), check);
    assert_exit(0, "%s", approve);
    assert_true(same_image(load_image("base/town/evening.png"), evening));
    assert_exit(0, "%s --replace", approve);
    assert_false(same_image(load_image("base/town/evening.png"), evening));
}

TEST(prune_takes_a_renamed_scenes_goldens_and_no_strangers_file)
{
    write_town();
    save(busy_image(8, 8, 1), "golden/images/town/notes.png");
    assert_exit(0, "mv town.json city.json && goldenhour approve city.json --size 48x27 --prune");
    assert_string_equal(assert_exit(0, "cd golden/images && find . -type f | sort").out,
                        "./city/evening.png\n./city/night.png\n./manifest.jsonl\n./town/notes.png\n");
}

TEST(names_that_differ_only_in_case_are_refused)
{
    write_town();
    write_json("Town.json", replaced(replaced(street(), "'evening'", "'a'"), "'night'", "'b'"));
    assert_refused("approve Town.json --size 48x27");
    write_json("town.json", replaced(street(), "'evening'", "'Évening'"));
    assert_exit(0, "goldenhour approve " TOWN " --prune");
    write_json("town.json", replaced(street(), "'evening'", "'évening'"));
    assert_refused("approve " TOWN);
}
