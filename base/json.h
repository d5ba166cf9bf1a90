/* Reads JSON that people write, with errors that give the line, the column and the path of the value.
 *
 * The first error sticks to the document. After it, readers return their fallbacks and lists are empty, so that code
 * can read on and look once at the end. */
#ifndef GH_BASE_JSON_H
#define GH_BASE_JSON_H

#include "base/arena.h"
#include "base/names.h"

#include <jansson.h>

typedef struct gh_document {
    const char *path, *text; /* NULL for values that came from no file */
    int lines_before;        /* where the text is only a part of its file */
    json_t *root;
    gh_arena arena;
    gh_error *err;
    bool failed;
    bool repeats_keys;        /* then counting values does not lead to their lines, and errors give only their paths */
    struct gh_document *peer; /* the next in a ring of documents that fail as one, or NULL */
} gh_document;

/* A place in a document. Its value is NULL where the document has nothing, or null. */
typedef struct {
    gh_document *document;
    json_t *value, *container;
    const char *key; /* NULL within a list */
    size_t index;
} gh_node;

/* Accepts UTF-8, with comments and trailing commas. Close the document even if this fails. */
bool gh_document_open(gh_document *document, const char *path, gh_error *err);
/* The same for text that is already in memory. It changes the text, which must outlive the document. */
bool gh_document_parse(gh_document *document, const char *path, char *text, int lines_before, gh_error *err);
/* The same, but as glTF allows, the last of a repeated key counts. A \u0000 is read as U+FFFD. */
bool gh_document_parse_gltf(gh_document *document, const char *path, char *text, gh_error *err);
void gh_document_close(gh_document *document);
gh_node gh_document_root(gh_document *document);

/* For when its error has been filled in by other means. */
void gh_document_mark_failed(gh_document *document);

/* Refuses a "format" that is newer than `newest`. */
void gh_document_check_format(gh_document *document, int newest);

GH_PRINTF(2) void gh_node_fail(gh_node node, const char *format, ...);

/* Reports, at this node, an error that another function has made. */
void gh_node_fail_with(gh_node node, const gh_error *cause);
void gh_node_fail_memory(gh_node node);

/* Fails on a name that none of those offered has. */
void gh_node_fail_unknown(gh_node node, const char *what, const gh_suggestion *suggestion);

gh_node gh_member(gh_node object, const char *key);
gh_node gh_element(gh_node list, size_t index);

/* Like gh_member, but it must be there. */
gh_node gh_required(gh_node object, const char *key);

/* The member that follows a key, or the first for NULL. Past the last, its key is NULL. */
gh_node gh_member_after(gh_node object, const char *key);
/* Visits the members of an object that may have any keys. It fails for anything but an object or nothing. */
#define GH_EACH_MEMBER(member, object) \
    for (gh_node member = gh_member_after(object, NULL); (member).key; (member) = gh_member_after(object, (member).key))

/* True when the node is there and is an object with none but these keys, or with any for NULL. */
bool gh_read_object(gh_node node, const char *const *keys);

/* The length of a list; 0 when it is absent. */
size_t gh_read_list(gh_node node);

/* The same where one text may stand for a list of itself. */
size_t gh_read_one_or_list(gh_node node);
gh_node gh_one_or_element(gh_node node, size_t index);

double gh_read_number(gh_node node, double fallback, double lowest, double highest);
double gh_read_whole(gh_node node, double fallback, double lowest, double highest);
bool gh_read_bool(gh_node node, bool fallback);
const char *gh_read_text(gh_node node, const char *fallback);

/* The index of a name among the NULL-terminated choices. */
int gh_read_choice(gh_node node, const char *const *choices, int fallback);

/* A list of exactly `count` numbers. `out` stays as it is when the node is absent. */
void gh_read_numbers(gh_node node, size_t count, double lowest, double highest, double *out);

/* Call this before parsing text that people write: it lets a file's path have backslashes that are not doubled. */
void gh_json_mend_paths(char *text);
/* Of the string at a quote, with its quotes. */
size_t gh_json_string_length(const char *quote);

#endif
