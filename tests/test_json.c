/* Our JSON parser, against Jansson's. */
#include "tests/support/support.h"

#include "base/hash.h"
#include "base/json.h"

#include <math.h>
#include <stdlib.h>

static const char sample[] =
    "{\"a\": [0, -0, -0.0, 12, 1.5, -2.25e-3, 1E+2, 0.1, 12345678901234567, 1e-400, 1.5, 12],\n"
    " \"\\u00e9\\n\": {\"\": [[], {}], \"t\": true, \"f\": false, \"n\": null},\n"
    " \"s\": \"caf\xc3\xa9 \\\"\\\\\\/\\b\\f\\r\\t \\ud83d\\ude00\", \"pi\": 3.14159265358979311600}";

static json_t *parsed(const char *text, gh_error *err)
{
    gh_document document;
    gh_document_parse(&document, "a.json", gh_arena_text(test_arena(), text, strlen(text)), 0, err);
    json_t *root = json_incref(document.root);
    gh_document_close(&document);
    return root;
}

/* Written out, so that the signs of zeros count. */
static void assert_agrees(const char *text)
{
    gh_error err = {0};
    json_error_t problem;
    json_t *ours = parsed(text, &err), *theirs = json_loads(text, JSON_REJECT_DUPLICATES, &problem);
    if (ours && theirs)
        assert_string_equal(keep(json_dumps(ours, 0), free), keep(json_dumps(theirs, 0), free));
    else if (ours) /* only for a trailing comma, or a whole number that needs to be a real one */
        assert_true(strstr(text, ",]") || strstr(text, ", ]") || strstr(text, ",}") ||
                    json_error_code(&problem) == json_error_numeric_overflow);
    else
        assert_true(!theirs && err.line > 0);
    json_decref(ours);
    json_decref(theirs);
}

TEST(any_slip_in_a_document_is_read_or_refused_as_jansson_does)
{
    static const char slips[] = "\"\\,:[]{}-+.eE019u \t\x01\xc3";
    assert_agrees(sample);
    for (size_t at = 0; at < strlen(sample); at++)
        for (size_t i = 0; i <= strlen(slips); i++)
            assert_agrees(text_of("%.*s%.*s%s", (int)at, sample, i < strlen(slips), slips + i, sample + at + 1));
}

TEST(numbers_of_any_length_are_correctly_rounded)
{
    uint32_t seed = 1;
    for (int i = 0; i < 2000; i++) {
        double value = gh_random_signed(&seed);
        value = ldexp(value + gh_random(&seed) / 16777216, i % 2 ? i / 2 - 500 : i % 40);
        assert_agrees(text_of(i % 2 ? "[%.*e]" : "[%.*f]", i / 2 % 25, value));
    }
}

TEST(a_refusal_says_where_and_what_was_expected)
{
    static const char *const cases[][2] = {
        {"{\"a\": 1\n \"b\": 2}", "2:2: is not valid JSON: expected ',' or '}', found '\"b\"'"},
        {"{'a': 1}", "1:2: is not valid JSON: expected a key in double quotes"},
        {"[1,, 2]", "1:4: is not valid JSON: expected a value, found ','"},
        {"[\"a\\q\"]", "1:4: is not valid JSON: this escape stands for no character"},
        {"[/* \xc3\xa9 */ NaN]", "is not valid JSON: expected a value, found 'NaN'"},
        {"[1e999]", "1:2: is not valid JSON: this number is too large"},
        {"[-01e38]", "1:2: is not valid JSON: write this number without its leading zero"},
        {"[1.e38]", "1:2: is not valid JSON: this number needs a digit after its point"},
        {"[1] 2", "1:5: is not valid JSON: expected nothing more"}};
    for (size_t i = 0; i < GH_COUNT(cases); i++) {
        gh_error err;
        assert_null(parsed(cases[i][0], &err));
        assert_contains(text_of("%d:%d: %s", err.line, err.column, err.message), cases[i][1]);
    }
}
