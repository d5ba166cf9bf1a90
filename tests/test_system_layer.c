/* base/os/, on whichever system this is built for. */
#include "tests/support/support.h"

#include "base/folder.h"
#include "base/os/cgroup.h"
#include "base/os/command_line.h"
#include "base/os/wildcards.h"

TEST(wildcards_match_as_a_shell_s_do)
{
    static const char *const matching[][2] = {{"*", ""},        {"d*k", "dusk"},  {"*a*a", "banana"}, {"a*", "a/b"},
                                              {"caf?", "café"}, {"[a-c]x", "bx"}, {"[!a-c]", "d"},    {"[]]", "]"},
                                              {"[à-ï]", "é"},   {"\\*", "*"},     {"[a", "[a"},       {"[a-]", "-"}};
    static const char *const failing[][2] = {{"", "a"},       {"?", ""},    {"d*k", "dusky"}, {"caf??", "café"},
                                             {"[!a-c]", "b"}, {"\\*", "a"}, {"A", "a"},       {"*a*b", "banana"}};
    for (size_t i = 0; i < GH_COUNT(matching); i++)
        assert_true(gh_wildcard_match(matching[i][0], matching[i][1]));
    for (size_t i = 0; i < GH_COUNT(failing); i++)
        assert_false(gh_wildcard_match(failing[i][0], failing[i][1]));
}

static bool add_path(const char *path, void *user)
{
    gh_buffer_format(user, "%s;", path);
    return true;
}

static const char *expanded(const char *pattern)
{
    gh_buffer paths = {.arena = test_arena()};
    assert_true(gh_wildcard_expand(pattern, add_path, &paths));
    return gh_buffer_string(&paths);
}

TEST(wildcards_expand_to_sorted_paths_that_exist)
{
    static const char *const files[] = {"b/é.json", "b/a.json", "b/.hidden.json", "b/a.png", "a/a.json", "c/c.json"};
    for (size_t i = 0; i < GH_COUNT(files); i++)
        write_text(files[i], "");
    assert_string_equal(expanded("b/*.json"), "b/a.json;b/é.json;");
    assert_string_equal(expanded("*/a.json"), "a/a.json;b/a.json;");
    assert_string_equal(expanded("[bc]/?.j*"), "b/a.json;b/é.json;c/c.json;");
    assert_string_equal(expanded("b/.*"), "b/.hidden.json;");
    assert_string_equal(expanded("none/*"), "");
}

TEST(a_cgroup_s_quota_or_its_parent_s_limits_the_processors)
{
    assert_int_equal(gh_within_cgroup_quota("none", 64), 64);
    write_text("2/proc/self/cgroup", "0::/pod/job\n");
    write_text("2/sys/fs/cgroup/pod/job/cpu.max", "max 100000\n");
    assert_int_equal(gh_within_cgroup_quota("2", 64), 64);
    write_text("2/sys/fs/cgroup/pod/cpu.max", "250000 100000\n");
    assert_int_equal(gh_within_cgroup_quota("2", 64), 3);
    assert_int_equal(gh_within_cgroup_quota("2", 2), 2);

    write_text("1/proc/self/cgroup", "5:cpuset:/other\n4:cpu,cpuacct:/docker/abc\n0::/\n");
    write_text("1/sys/fs/cgroup/cpu/cpu.cfs_period_us", "50000\n");
    write_text("1/sys/fs/cgroup/cpu/cpu.cfs_quota_us", "-1\n");
    assert_int_equal(gh_within_cgroup_quota("1", 64), 64);
    write_text("1/sys/fs/cgroup/cpu/cpu.cfs_quota_us", "100000\n");
    assert_int_equal(gh_within_cgroup_quota("1", 64), 2);
}

TEST(paths_are_read_by_this_system_s_rules)
{
    bool windows = gh_os_is_windows();
    assert_int_equal(gh_path_root_length("a/b"), 0);
    assert_int_equal(gh_path_root_length("/a/b"), 1);
    assert_int_equal(gh_path_root_length("C:\\a"), windows ? 3 : 0);
    assert_int_equal(gh_path_root_length("\\\\server\\share\\a"), windows ? 15 : 0);
    assert_string_equal(gh_path_name("a/b\\c"), windows ? "c" : "b\\c");
    assert_string_equal(gh_path_beside(test_arena(), "a/b.json", "D:\\c.png"), windows ? "D:/c.png" : "a/D:/c.png");
}

TEST(a_long_path_with_spaces_and_accents_is_written_replaced_and_listed)
{
    const char *name = text_of("é 夜%0150d/%0150d/ü.txt", 1, 2), *path = text_of("the set/%s", name);
    write_text(path, "old");
    write_text(path, "new\nlines\r\n\x1a.");
    assert_string_equal(read_text(path), "new\nlines\r\n\x1a.");
    gh_path_list files;
    assert_true(gh_folder_list(test_arena(), "the set", &files, NULL));
    assert_int_equal(files.count, 1);
    assert_string_equal(files.items[0], name);
    assert_true(gh_folder_make("other/deep", NULL));
    assert_string_equal(gh_path_from(test_arena(), "other/deep", path), text_of("../../%s", path));
    assert_true(gh_paths_are_same("other/deep/..", "other") && !gh_paths_are_same("other/deep", "other"));
}

/* Before a quote, 2n backslashes stand for n, and one more makes the quote plain. */
TEST(words_are_quoted_as_windows_reads_them)
{
    const char *const words[] = {"a.exe", "a b c", "", "ab\"c", "a\\\\\\b", "a\\\"b", "c:\\my dir\\", "\\", NULL};
    assert_string_equal(keep(gh_windows_quoted(words), free),
                        "a.exe \"a b c\" \"\" \"ab\\\"c\" a\\\\\\b \"a\\\\\\\"b\" \"c:\\my dir\\\\\" \\");
}

static int by_thousands(const void *a, const void *b)
{
    return *(const int *)a / 1000 - *(const int *)b / 1000;
}

TEST(sorting_keeps_equal_items_in_their_order)
{
    int items[999];
    for (int i = 0; i < 999; i++)
        items[i] = i * 7919 % 13 * 1000 + i;
    gh_sort(items, GH_COUNT(items), sizeof *items, by_thousands);
    for (int i = 1; i < 999; i++)
        assert_true(items[i - 1] < items[i]);
}
