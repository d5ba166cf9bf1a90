/* A scene file and those that it includes. */
#include "ref/scene/loader.h"

#include "ref/import/model/limits.h"

#include <string.h>

enum { NEWEST_FORMAT = 2 };

static const char *const top_keys[] = {"$schema",  "format",      "include", "size",      "samples",  "color_space",
                                       "tone_map", "world",       "figures", "sky",       "weathers", "climates",
                                       "night",    "surfaces",    "roles",   "materials", "objects",  "lights",
                                       "emitters", "cameras",     "shots",   "rig",       "slots",    "walkable",
                                       "shading",  "environment", "skybox",  "areas",     NULL};

typedef struct includer {
    const char *path;
    const struct includer *outer;
    int depth;
} includer;

static bool is_same_file(const char *a, const char *b)
{
    return strcmp(a, b) == 0 || gh_paths_are_same(a, b);
}

/* Whether the file has yet to be read. */
static bool is_new(const gh_loader *loader, gh_node node, const char *path, const includer *chain)
{
    for (const includer *link = chain; link; link = link->outer)
        if (is_same_file(link->path, path))
            gh_node_fail(node, "%s includes itself%s%s; includes must not form a cycle", link->path,
                         link == chain ? "" : " by way of ", link == chain ? "" : chain->path);
    if (chain->depth == GH_DEEPEST_INCLUDE)
        gh_node_fail(node, "is nested past the limit of %d includes deep", GH_DEEPEST_INCLUDE);
    GH_EACH (source, loader->sources)
        if (is_same_file(source->document->path, path))
            return false;
    if (loader->sources.count + (size_t)chain->depth >= GH_MOST_INCLUDES)
        gh_node_fail(node, "is past the limit of %d included files", GH_MOST_INCLUDES);
    return !node.document->failed;
}

/* It joins the ring of documents that fail together, which is also the list of those to close. */
static gh_document *open_included(gh_loader *loader, gh_node node, const char *path)
{
    gh_document *document = GH_NEW(&loader->scratch, gh_document, 1), *holder = node.document;
    gh_error cause;
    char *text;
    bool read =
        document ? gh_asset_text(&loader->assets, &loader->scratch, path, &text, &cause) : gh_fail_memory(&cause);
    if (read)
        gh_json_mend_paths(text);
    if (!read || !gh_document_parse(document, path, text, 0, &cause)) {
        gh_node_fail_with(node, &cause);
        return NULL;
    }
    document->err = holder->err;
    document->peer = holder->peer ? holder->peer : holder;
    return holder->peer = document;
}

/* NOLINTNEXTLINE(misc-no-recursion): the depth is bounded */
static void add_source(gh_loader *loader, gh_document *document, const includer *outer)
{
    includer chain = {document->path, outer, outer ? outer->depth + 1 : 0};
    gh_node root = gh_document_root(document), includes = gh_member(root, "include");
    gh_document_check_format(document, NEWEST_FORMAT);
    gh_read_object(root, top_keys);
    for (size_t i = 0; i < gh_read_one_or_list(includes); i++) {
        gh_node node = gh_one_or_element(includes, i);
        const char *path = gh_read_path(node);
        gh_document *included = path && is_new(loader, node, path, &chain) ? open_included(loader, node, path) : NULL;
        if (included)
            add_source(loader, included, &chain);
    }
    if (!GH_PUSH(&loader->scratch, loader->sources, root))
        gh_node_fail_memory(root);
}

void gh_open_sources(gh_loader *loader)
{
    add_source(loader, loader->root.document, NULL);
}

void gh_close_sources(gh_document *first)
{
    for (gh_document *next = first->peer; next && next != first; next = next->peer)
        gh_document_close(next);
    gh_document_close(first);
}

gh_node gh_top(const gh_loader *loader, const char *key)
{
    for (size_t i = loader->sources.count; i-- > 0;)
        if (gh_member(loader->sources.items[i], key).value)
            return gh_member(loader->sources.items[i], key);
    return gh_member(loader->root, key);
}
