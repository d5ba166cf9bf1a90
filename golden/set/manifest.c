#include "golden/set/manifest.h"

#include "base/json.h"
#include "base/json_write.h"
#include "base/table.h"
#include "base/text.h"

#include <stdlib.h>
#include <string.h>

enum { FORMAT = 1 };

bool gh_is_golden_name(const char *name)
{
    const char *slash = strchr(name, '/');
    for (const char *c = name; *c; c += gh_utf8_length(c))
        if (!gh_utf8_length(c) || (unsigned char)*c < ' ' || *c == '\\')
            return false;
    return slash && slash != name && *name != '.' && slash[1] && slash[1] != '.' && !strchr(slash + 1, '/');
}

bool gh_is_baseline(const gh_entry *entry)
{
    return strncmp(entry->producer, GH_ENGINE_PRODUCER, strlen(GH_ENGINE_PRODUCER)) == 0;
}

bool gh_has_changed(const gh_entry *entry, const gh_image *image)
{
    return entry && strcmp(gh_digest_pixels(image).hex, entry->pixels.hex) != 0;
}

bool gh_manifest_check_case(const gh_manifest *manifest, gh_error *err)
{
    gh_arena arena = {0};
    json_t *spellings = json_object();
    bool distinct = true;
    GH_EACH (entry, *manifest) {
        for (const char *end = entry->name; distinct && *end;) {
            end += 1 + strcspn(end + 1, "/");
            const char *path = gh_arena_text(&arena, entry->name, (size_t)(end - entry->name));
            const char *folded = gh_case_folded(&arena, path), *other = gh_table_find(spellings, folded);
            if (!other)
                gh_table_add(&arena, spellings, folded, path);
            else if (strcmp(other, path) != 0)
                distinct = gh_fail(err,
                                   "\"%s\" and \"%s\" differ only in case, so Windows and macOS would keep them as "
                                   "one; rename either, or remove a stale one with --prune",
                                   other, path);
        }
    }
    distinct = distinct && (!arena.exhausted || gh_fail_memory(err));
    json_decref(spellings);
    gh_arena_free(&arena);
    return distinct;
}

static int compare_entries(const void *a, const void *b)
{
    return strcmp(((const gh_entry *)a)->name, ((const gh_entry *)b)->name);
}

const gh_entry *gh_manifest_find(const gh_manifest *manifest, const char *name)
{
    return manifest->count
               ? bsearch(&(gh_entry){.name = name}, manifest->items, manifest->count, sizeof(gh_entry), compare_entries)
               : NULL;
}

/* Most lines repeat the one before, so its copy is shared. */
static const char *keep_text(gh_arena *arena, gh_node node, const char *previous)
{
    const char *text = gh_read_text(node, "");
    return previous && strcmp(previous, text) == 0 ? previous : gh_arena_text(arena, text, strlen(text));
}

static void read_entry(gh_arena *arena, gh_node line, gh_manifest *out)
{
    gh_read_object(line, GH_NAMES("name", "pixels", "size", "stored", "scene", "producer", "arithmetic"));
    gh_entry entry = out->count ? out->items[out->count - 1] : (gh_entry){0};
    entry.name = keep_text(arena, gh_required(line, "name"), NULL);
    if (entry.name && !gh_is_golden_name(entry.name))
        gh_node_fail(gh_member(line, "name"), "is not of the form scene/shot");
    const char *pixels = gh_read_text(gh_required(line, "pixels"), "");
    if (gh_is_digest(pixels, ""))
        memcpy(entry.pixels.hex, pixels, sizeof entry.pixels.hex);
    else
        gh_node_fail(gh_member(line, "pixels"), "is not a hash; expected %d hexadecimal digits", GH_DIGEST_LENGTH);
    double size[2] = {0};
    gh_read_numbers(gh_required(line, "size"), 2, 1, GH_MAX_IMAGE_SIDE, size);
    entry.width = (int)size[0];
    entry.height = (int)size[1];
    entry.hash_only = gh_read_choice(gh_required(line, "stored"), GH_NAMES("png", "hash"), 0);
    entry.scene = keep_text(arena, gh_member(line, "scene"), entry.scene);
    entry.producer = keep_text(arena, gh_member(line, "producer"), entry.producer);
    entry.arithmetic = (int)gh_read_whole(gh_required(line, "arithmetic"), 0, 0, 1e9);
    GH_PUSH(arena, *out, entry);
}

static bool read_line(gh_arena *arena, gh_place place, char *text, bool first, gh_manifest *out, gh_error *err)
{
    if (strncmp(text, "<<<<<<<", 7) == 0)
        return gh_fail_at(err, place, "has an unresolved merge conflict; keep either side, then run approve");
    gh_document document;
    if (gh_document_parse(&document, place.file, text, place.line - 1, err)) {
        gh_node root = gh_document_root(&document);
        if (first) {
            gh_required(root, "format");
            gh_document_check_format(&document, FORMAT);
            gh_read_object(root, GH_NAMES("format"));
        } else {
            read_entry(arena, root, out);
        }
    }
    gh_document_close(&document);
    return arena->exhausted ? gh_fail_memory(err) : !document.failed;
}

static bool read_lines(gh_arena *arena, const char *path, char *text, gh_manifest *out, gh_error *err)
{
    bool first = true;
    gh_place place = {path, 0, 1};
    for (char *line; (line = gh_next_line(&text, &place.line)); first = false)
        if (!read_line(arena, place, line, first, out, err))
            return false;
    if (first)
        return gh_fail_in(err, path, "is empty; restore it, or remove it and run approve");
    GH_SORT(*out, compare_entries);
    for (size_t i = 1; i < out->count; i++)
        if (strcmp(out->items[i - 1].name, out->items[i].name) == 0)
            return gh_fail_in(err, path, "lists \"%s\" twice; remove either line, then run approve",
                              out->items[i].name);
    return true;
}

bool gh_manifest_read(gh_arena *arena, const char *path, gh_manifest *out, gh_error *err)
{
    gh_arena scratch = {0};
    char *text;
    *out = (gh_manifest){0};
    bool done = gh_text_read(&scratch, path, &text, err) && read_lines(arena, path, text, out, err);
    gh_arena_free(&scratch);
    return done;
}

void gh_manifest_format(gh_manifest *manifest, gh_buffer *out)
{
    GH_SORT(*manifest, compare_entries);
    gh_buffer_format(out, "{\"format\": %d}\n", FORMAT);
    GH_EACH (entry, *manifest) {
        json_t *line =
            json_pack("{ss ss s[ii] ss so ss si}", "name", entry->name, "pixels", entry->pixels.hex, "size",
                      entry->width, entry->height, "stored", entry->hash_only ? "hash" : "png", "scene",
                      gh_json_string(entry->scene), "producer", entry->producer, "arithmetic", entry->arithmetic);
        gh_buffer_text(out, "\n");
        gh_json_add_line(out, line);
        gh_buffer_text(out, "\n");
        json_decref(line);
    }
}
