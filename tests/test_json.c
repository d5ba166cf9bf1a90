/* What we accept beyond Jansson, and how we refuse the rest. */
#include "tests/support/support.h"

#include "base/json.h"

/* The document on one line, or its error. */
static const char *parsed(const char *text, bool as_gltf)
{
    gh_error err;
    gh_document document;
    char *copy = text_of("%s", text);
    bool done = as_gltf ? gh_document_parse_gltf(&document, "a.json", copy, &err)
                        : gh_document_parse(&document, "a.json", copy, 0, &err);
    const char *said = done ? keep(json_dumps(document.root, JSON_COMPACT), free)
                            : text_of("%d:%d: %s", err.line, err.column, err.message);
    gh_document_close(&document);
    return said;
}

TEST(comments_and_trailing_commas_count_only_outside_strings)
{
    static const char *const cases[][2] = {
        {"[1, /* ] */ ]", "[1]"},
        {"// \"\n{\"a\": [2,], // caf\xe9\n}", "{\"a\":[2]}"},
        {"[\"//\", \"/* */\", \",]\", \"\\\",}\",]", "[\"//\",\"/* */\",\",]\",\"\\\",}\"]"},
        {"[1, 100000000000000000000]", "[1.0,1e20]"}};
    for (size_t i = 0; i < GH_COUNT(cases); i++)
        assert_string_equal(parsed(cases[i][0], false), cases[i][1]);
}

TEST(a_refusal_says_where_and_why)
{
    static const char *const cases[][2] = {
        {"{\"a\": 1 /*\n*/ \"b\": 2}", "2:6: is not valid JSON: ',' or '}' expected near '\"b\"'"},
        {"[,]", "1:2: is not valid JSON"},
        {"{,}", "1:2: is not valid JSON"},
        {"[1,,]", "1:4: is not valid JSON"},
        {"[1e999]", "1:6: is not valid JSON: real number overflow"},
        {"[\n\"caf\xe9\"]", "2:5: is not UTF-8; save it as UTF-8"},
        {"[\"a\\u0000\"]", "text cannot hold \\u0000"},
        {"{\"a\": 1, \"a\": 2}", "1:12: is not valid JSON: duplicate object key near '\"a\"'"}};
    for (size_t i = 0; i < GH_COUNT(cases); i++)
        assert_contains(parsed(cases[i][0], false), cases[i][1]);
}

TEST(gltf_may_repeat_a_key_and_hold_a_nul)
{
    assert_string_equal(parsed("{\"a\": 1, \"a\": 100000000000000000000}", true), "{\"a\":1e20}");
    assert_string_equal(parsed("{\"\\u0000\": \"a\\u0000b\", \"c\": \"\\\\u0000\"}", true),
                        "{\"\ufffd\":\"a\ufffdb\",\"c\":\"\\\\u0000\"}");
    write_json("m.gltf", "{'extras': [1, 2],\n'extras': 3,\n'asset': {'version': '1.0'}}");
    assert_contains(scene_error("{'objects': [{'mesh': 'm.gltf'}]}"), "m.gltf: asset.version: is \"1.0\"");
}
