/* The fuzzers' seeds, and inputs that once broke a parser. The names of those to be refused begin with "bad". */
#include "tests/support/support.h"

#include "base/folder.h"
#include "tests/fuzz/parsers.h"

TEST(each_kept_input_is_read_or_refused_as_its_name_says)
{
    gh_error err;
    assert_true(prepare_parsers(&err));
    for (const parser *each = parsers; each->name; each++) {
        const char *folder = source_path(text_of("tests/fuzz/inputs/%s", each->name));
        gh_path_list files = {0};
        assert_true(gh_folder_list(test_arena(), folder, &files, &err) && files.count);
        GH_EACH (file, files) {
            gh_bytes input;
            assert_true(gh_file_read(test_arena(), text_of("%s/%s", folder, *file), &input, &err));
            bool accepted = each->accepts(test_arena(), input, &err);
            if (accepted == (strncmp(*file, "bad", 3) == 0))
                fail_msg("%s/%s: %s", each->name, *file, accepted ? "accepted" : err.message);
        }
    }
}
