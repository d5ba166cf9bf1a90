/* Registering and running tests, and the memory and the folder that each one has. */
#include "tests/support/support.h"

#include <unistd.h>

enum { MOST_TESTS = 100 };

typedef struct {
    void *thing;
    void (*release)(void *);
} kept;

/* cmocka's tests take no context that helpers could reach, so the harness has the one global. */
static struct {
    struct CMUnitTest tests[MOST_TESTS];
    size_t test_count;
    const char *root;
    char *folder;
    gh_arena arena;
    GH_LIST(kept) things;
} harness; /* NOLINT(cppcoreguidelines-avoid-non-const-global-variables) */

gh_arena *test_arena(void)
{
    return &harness.arena;
}

void *keep(void *thing, void (*release)(void *))
{
    assert_non_null(thing);
    assert_true(GH_PUSH(&harness.arena, harness.things, (kept){thing, release}));
    return thing;
}

const char *source_path(const char *path)
{
    return text_of("%s/%s", harness.root, path);
}

static int set_up(void **state)
{
    (void)state;
    char *temporary = gh_os_temporary_folder();
    harness.folder = text_of("%s/goldenhour-test-XXXXXX", temporary);
    free(temporary);
    return !gh_os_make_unique_folder(harness.folder) || chdir(harness.folder) != 0;
}

/* NOLINTNEXTLINE(misc-no-recursion): once for each level of folders */
static bool remove_tree(const char *path)
{
    if (gh_os_remove(path) || gh_os_remove_folder(path))
        return true;
    char *names = gh_os_is_link(path) ? NULL : gh_os_list(path);
    for (const char *name = names; name && *name; name += strlen(name) + 1)
        remove_tree(text_of("%s/%s", path, name));
    free(names);
    return gh_os_remove_folder(path);
}

static int tear_down(void **state)
{
    (void)state;
    bool failed = chdir(harness.root) != 0 || !remove_tree(harness.folder);
    for (size_t i = harness.things.count; i-- > 0;)
        harness.things.items[i].release(harness.things.items[i].thing);
    memset(&harness.things, 0, sizeof harness.things);
    gh_arena_free(&harness.arena);
    return failed;
}

void register_test(const char *name, CMUnitTestFunction run)
{
    if (harness.test_count == MOST_TESTS)
        abort();
    harness.tests[harness.test_count++] = (struct CMUnitTest){name, run, set_up, tear_down, NULL};
}

void check_near(double actual, double expected, double tolerance, const char *what, const char *file, int line)
{
    if (fabs(actual - expected) <= tolerance)
        return;
    print_error("%s is %.10g; expected %.10g within %g\n", what, actual, expected, tolerance);
    _fail(file, line);
}

void check_contains(const char *text, const char *part, bool wanted, const char *file, int line)
{
    if ((strstr(text, part) != NULL) == wanted)
        return;
    print_error("expected %s\"%s\" in:\n%s\n", wanted ? "" : "no ", part, text);
    _fail(file, line);
}

/* Run from the top of the repository. An argument is a pattern for the tests to run. */
int main(int argc, char **argv)
{
    const char *here = gh_os_real_path(".");
    if (!here)
        return 1;
    harness.root = path_for_shell(here);
    if (argc > 1)
        cmocka_set_test_filter(argv[1]);
    return _cmocka_run_group_tests(gh_path_name(argv[0]), harness.tests, harness.test_count, NULL, NULL) != 0;
}
