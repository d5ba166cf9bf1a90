/* state: its forms of output, and holding an engine's dump against it. */
#include "tests/support/stage.h"

#define STATE "goldenhour state a.json"

static void write_scene(void)
{
    write_json("a.json", "{" FRONT_VIEW ", 'sky': {'groups': [{'name': '=a, \\\"b\\\"', 'keyframes': ["
                         "{'sun': {'heading': 90, 'color': [1, 0.5, 0.25], 'brightness': 2}, 'ambient': {'color': "
                         "[0.125, 0, 1], 'brightness': 3},"
                         " 'fog': {'mode': 'exp2', 'start': 4, 'end': 1000, 'density': 0.5, 'color': [0, 0.75, 0]}},"
                         "{'begin': 0.5, 'sun': {'heading': 350}, 'fog': {'mode': 'linear', 'end': 2000}}]}]}}");
}

TEST(the_block_is_80_bytes_of_std140)
{
    static const float expected[20] = {1, 0, 0, 2,     1, 0.5f, 0.25f, 3, 0.125f, 0,
                                       1, 4, 0, 0.75f, 0, 1000, 0,     0, 0.5f,   0};
    write_scene();
    assert_string_equal(assert_exit(0, STATE " --time 0 --block >block && wc -c <block | tr -d ' '").out, "80\n");
    assert_memory_equal(read_text("block"), expected, 64);
    assert_memory_equal(read_text("block") + 64, "\3\0\0\0", 4);
    assert_memory_equal(read_text("block") + 68, expected + 17, 12);
}

TEST(our_own_dumps_agree_with_us_in_every_form_and_on_every_clock)
{
    static const char *const ranges[] = {"minutes=0:2000:33.3 --csv", "ticks=1e9:1.00001e9:777.7 --jsonl",
                                         "time=0:0.99:0.03", "seconds=0:30:0.7 --jsonl"};
    write_scene();
    for (size_t i = 0; i < GH_COUNT(ranges); i++) {
        assert_exit(0, STATE " --climate autumn --seed 5 --skip 2 --script 'storm at 200 hold 300' --range %s >dump",
                    ranges[i]);
        assert_contains(assert_exit(0, STATE " --script 'storm at 200 hold 300' --against dump --epsilon 1e-9").out,
                        "values agree");
    }
    assert_string_equal(assert_exit(0, STATE " --range minutes=0:60:30 | cut -d, -f3").out, "minutes\n0\n30\n60\n");
    assert_contains(assert_exit(0, STATE " --csv").out, ",\"'=a, \"\"b\"\"\",");
    assert_exit(0, STATE " --ticks 5 --json >one.json && " STATE " --against one.json");
}

static const char clean[] = "minutes,fog.end,windows.home_share,fog.mode\n360,1500,0.23,exp2\n1260,1250,0.7,linear\n";

TEST(it_names_the_first_field_and_time_that_differ)
{
    write_scene();
    write_text("d.csv", "minutes,play.sight,sun.heading,darkness\n0,0.55,450,1\n1200,0.9,57,0.25\n1300,1,0,0\n");
    json_t *result = parse_json(assert_exit(1, STATE " --against d.csv --json").out);
    assert_string_equal(text_at(result, "field"), "darkness");
    assert_true(number_at(result, "at.minutes") == 1200 && number_at(result, "line") == 3 &&
                number_at(result, "expected_value") == 0.5);
    assert_contains(assert_exit(1, STATE " --against d.csv").out,
                    "darkness differs first at minutes 1200: it is 0.25, expected 0.5");
    write_text("d.csv", replaced(clean, "1250", "1250.2"));
    assert_exit(1, STATE " --against d.csv");
    assert_exit(0, STATE " --against d.csv --epsilon 0.001");
}

TEST(it_reads_csv_as_spreadsheets_save_it)
{
    static const char *const files[] = {
        clean,
        "\xef\xbb\xbfsep=;\r\nMinutes;Fog "
        "End;windows_home_share;fog.mode;;\r\n360;1.500;0,23;3;;\r\n;;;;;\r\n1.260;1.250,00;70 %;Linear;;\r\n",
        "My engine, build 7\n\n\"minutes\", \"fog.end\"\n\"1,260\",\"1,250.0\"\n\n",
        "time\tfog.end\tsun.color.0\n6:00:00 AM\t1.5E+03\t1\n21:00\t1\xc2\xa0"
        "250\t\n",
        "Caf\xe9 engine\nminutes;fog.end\n1260;1\xa0"
        "250,0\n",
        "// build 7\n{\"minutes\": 1260, \"fog.end\": 1250}\n\n# done\n",
        "[{\"minutes\": 360, \"fog\": {\"end\": 1500}},\n {\"minutes\": 1260, \"fog.end\": 1250}]"};
    write_scene();
    for (size_t i = 0; i < GH_COUNT(files); i++) {
        write_text("d.csv", files[i]);
        assert_exit(0, STATE " --against d.csv");
        write_text("d.csv", replaced(files[i], "250", "251"));
        assert_contains(assert_exit(1, STATE " --against d.csv").out, "fog.end differs first");
    }
}

TEST(a_dump_that_cannot_be_trusted_is_refused)
{
    static const char *const cases[][2] = {
        {"minutes,fog.ned\n0,1\n", "d.csv:2:1: unknown field \"fog.ned\"; did you mean \"fog.end\"?"},
        {"minutes;fog.end\n0;1,000\n", "could be 1000 or 1"},
        {"minutes,fog.end\n0,1000,5\n", "is under no heading"},
        {"minutes,fog.end,darkness\n0,1000\n", "has 2 cells; the header has 3"},
        {"minutes,fog.end\nTotal,1000\n", "\"Total\" is not a number"},
        {"minutes,fog.end\n-5,1000\n", "minutes: is -5"},
        {"minutes,fog.end\n,1000\n", "has no time"},
        {"minutes,fog.end\n0,\"1000\n", "never closed"},
        {"minutes,fog.end\n", "no values to compare"},
        {"fog.end\n1\n", "has no header"},
        {"{\"minutes\": 0, \"darkness\": 1}\n{\"minutes\"\n", "d.csv:2:"},
        {"", "d.csv"}};
    write_scene();
    for (size_t i = 0; i < GH_COUNT(cases); i++) {
        write_text("d.csv", cases[i][0]);
        assert_contains(assert_exit(2, STATE " --against d.csv").err, cases[i][1]);
    }
    static const char *const options[] = {
        "--minutes -1",          "--ticks nan",  "--ticks 1 --time 0", "--range ticks=0:2e9:1e9",
        "--range minutes=0:9:0", "--csv --json", "--set sead=1"};
    for (size_t i = 0; i < GH_COUNT(options); i++)
        assert_string_equal(assert_exit(2, STATE " %s", options[i]).out, "");
}

TEST(json_lines_may_have_what_a_scene_may)
{
    write_json("a.json", "{'objects': [{'mesh': {'box': [1, 1, 1]}}]}");
    write_json("a.jsonl", "{'time': 0.5, 'darkness': 0,} // noon\n{'time': 0, 'darkness': 1}\n");
    assert_contains(assert_exit(0, "goldenhour state a.json --against a.jsonl").out, "in 2 rows");
}
