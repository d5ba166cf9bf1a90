#include "golden/set/manifest.h"

#include "base/json.h"
#include "base/json_write.h"
#include "base/table.h"
#include "base/text.h"

#include <stdlib.h>
#include <string.h>

/* Format 2 added devices, and names that are not "scene/shot". A set without those is still written as format 1. */
enum { NEWEST_FORMAT = 2 };

/* A driver's name for a device can run to 100 characters, and Windows limits a whole path to 260. */
enum { LONGEST_DEVICE_FOLDER = 40 };

bool gh_is_golden_name(const char *name)
{
    for (const char *c = name; *c; c += gh_utf8_length(c))
        if (!gh_utf8_length(c) || (unsigned char)*c < ' ' || *c == '\\')
            return false;
    if (strncmp(name, GH_MANIFEST_FILE "/", strlen(GH_MANIFEST_FILE "/")) == 0)
        return false;
    return !strchr("./", *name) && !strstr(name, "/.") && !strstr(name, "//") && *gh_path_name(name);
}

static bool has_two_parts(const char *name)
{
    const char *slash = strchr(name, '/');
    return slash && !strchr(slash + 1, '/');
}

const char *gh_golden_file(gh_arena *arena, const char *name, const char *device)
{
    static const char plain[] = "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789_-";
    if (!*device)
        return name;
    char folder[LONGEST_DEVICE_FOLDER + 1] = "";
    size_t length = 0;
    for (const char *c = device; *c && length < LONGEST_DEVICE_FOLDER; c++)
        if (strchr(plain, *c))
            folder[length++] = *c;
        else if (length && folder[length - 1] != '-')
            folder[length++] = '-';
    if (strcmp(folder, device) == 0)
        return gh_arena_format(arena, "@%s/%s", folder, name);
    /* The hash tells apart the devices whose names were cut down to the same letters. */
    const char *hyphen = length && folder[length - 1] != '-' ? "-" : "";
    return gh_arena_format(arena, "@%s%s%.8s/%s", folder, hyphen, gh_digest_text(device).hex, name);
}

bool gh_is_baseline(const gh_entry *entry)
{
    return strncmp(entry->producer, GH_ENGINE_PRODUCER, strlen(GH_ENGINE_PRODUCER)) == 0;
}

bool gh_has_changed(const gh_entry *entry, const gh_image *image)
{
    return entry && strcmp(gh_digest_pixels(image).hex, entry->pixels.hex) != 0;
}

/* Notes a file and the folders above it. A folder's spelling ends in '/'. */
static bool claim_path(gh_arena *arena, json_t *spellings, const char *file, gh_error *err)
{
    for (const char *end = file; *end;) {
        end += 1 + strcspn(end + 1, "/");
        const char *key = gh_case_folded(arena, gh_arena_text(arena, file, (size_t)(end - file)));
        const char *path = gh_arena_text(arena, file, (size_t)(end - file) + (*end == '/'));
        const char *other = gh_table_find(spellings, key);
        if (!other)
            gh_table_add(arena, spellings, key, path);
        else if (path && (!*end || strcmp(other, path) != 0))
            return gh_fail(err,
                           "\"%s\" and \"%s\" differ only in case, if at all, so Windows and macOS would keep them as "
                           "one; rename either, or remove a stale one with --prune",
                           other, path);
    }
    return true;
}

bool gh_manifest_check_case(const gh_manifest *manifest, gh_error *err)
{
    gh_arena arena = {0};
    json_t *spellings = json_object();
    bool distinct = true;
    GH_EACH (entry, *manifest) {
        const char *file = gh_arena_format(&arena, "%s.png", entry->file);
        distinct = distinct && (!file || claim_path(&arena, spellings, file, err));
    }
    distinct = distinct && (!arena.exhausted || gh_fail_memory(err));
    json_decref(spellings);
    gh_arena_free(&arena);
    return distinct;
}

static int compare_names(const void *a, const void *b)
{
    return strcmp(((const gh_entry *)a)->name, ((const gh_entry *)b)->name);
}

static int compare_entries(const void *a, const void *b)
{
    int order = compare_names(a, b);
    return order ? order : strcmp(((const gh_entry *)a)->device, ((const gh_entry *)b)->device);
}

gh_entries gh_manifest_find(const gh_manifest *manifest, const char *name)
{
    const gh_entry key = {.name = name};
    const gh_entry *first =
        manifest->count ? bsearch(&key, manifest->items, manifest->count, sizeof key, compare_names) : NULL;
    if (!first)
        return (gh_entries){0};
    const gh_entry *end = first;
    while (first > manifest->items && compare_names(first - 1, &key) == 0)
        first--;
    while (end < manifest->items + manifest->count && compare_names(end, &key) == 0)
        end++;
    return (gh_entries){first, (size_t)(end - first)};
}

const gh_entry *gh_entry_of_device(gh_entries entries, const char *device)
{
    GH_EACH (entry, entries)
        if (strcmp(entry->device, device) == 0)
            return entry;
    return NULL;
}

/* Most lines repeat the one before, so its copy is shared. */
static const char *keep_text(gh_arena *arena, gh_node node, const char *previous)
{
    const char *text = gh_read_text(node, "");
    return previous && strcmp(previous, text) == 0 ? previous : gh_arena_text(arena, text, strlen(text));
}

static void read_entry(gh_arena *arena, gh_node line, gh_manifest *out)
{
    gh_read_object(line, GH_NAMES("name", "device", "outdated", "apart", "pixels", "size", "stored", "scene",
                                  "producer", "arithmetic"));
    gh_entry entry = out->count ? out->items[out->count - 1] : (gh_entry){0};
    entry.scene = gh_member(line, "scene").value
                      ? gh_composed(arena, keep_text(arena, gh_member(line, "scene"), entry.scene))
                      : NULL;
    /* Until the list is sorted, `file` is the name as it was spelled. */
    entry.file = keep_text(arena, gh_required(line, "name"), NULL);
    entry.name = gh_composed(arena, entry.file);
    if (entry.name && (!gh_is_golden_name(entry.name) || (entry.scene && !has_two_parts(entry.name))))
        gh_node_fail(gh_member(line, "name"),
                     entry.scene ? "is not of the form scene/shot" : "is not a path within the set");
    entry.device = gh_composed(arena, keep_text(arena, gh_member(line, "device"), entry.device));
    entry.outdated = gh_read_bool(gh_member(line, "outdated"), false);
    entry.apart = gh_read_bool(gh_member(line, "apart"), false);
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
            gh_document_check_format(&document, NEWEST_FORMAT);
            gh_read_object(root, GH_NAMES("format"));
        } else {
            read_entry(arena, root, out);
        }
    }
    gh_document_close(&document);
    return arena->exhausted ? gh_fail_memory(err) : !document.failed;
}

/* A name that was approved both on macOS and elsewhere may be there in both spellings. The composed one is kept. */
static bool sort_entries(gh_arena *arena, const char *path, gh_manifest *manifest, gh_error *err)
{
    GH_SORT(*manifest, compare_entries);
    size_t kept = 0;
    GH_EACH (entry, *manifest) {
        gh_entry *last = kept ? &manifest->items[kept - 1] : NULL;
        if (!last || compare_entries(last, entry) != 0)
            manifest->items[kept++] = *entry;
        else if (strcmp(last->file, entry->file) == 0)
            return gh_fail_in(err, path, "lists \"%s\" twice; remove either line, then run approve", entry->name);
        else if (strcmp(entry->file, entry->name) == 0)
            *last = *entry;
    }
    manifest->count = kept;
    GH_EACH (entry, *manifest)
        entry->file = gh_golden_file(arena, entry->name, entry->device);
    return !arena->exhausted || gh_fail_memory(err);
}

static bool read_lines(gh_arena *arena, const char *path, char *text, gh_manifest *out, gh_error *err)
{
    bool first = true;
    gh_place place = {.file = path, .column = 1};
    for (char *line; (line = gh_next_line(&text, &place.line)); first = false)
        if (!read_line(arena, place, line, first, out, err))
            return false;
    if (first)
        return gh_fail_in(err, path, "is empty; restore it, or remove it and run approve");
    return sort_entries(arena, path, out, err);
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

static int format_needed(const gh_manifest *manifest)
{
    GH_EACH (entry, *manifest)
        if (*entry->device || entry->outdated || entry->apart || !has_two_parts(entry->name))
            return 2;
    return 1;
}

static json_t *entry_json(const gh_entry *entry)
{
    return json_pack("{ss ss* so* so* ss s[ii] ss so* ss si}", "name", entry->name, "device",
                     *entry->device ? entry->device : NULL, "outdated", entry->outdated ? json_true() : NULL, "apart",
                     entry->apart ? json_true() : NULL, "pixels", entry->pixels.hex, "size", entry->width,
                     entry->height, "stored", entry->hash_only ? "hash" : "png", "scene",
                     entry->scene ? gh_json_string(entry->scene) : NULL, "producer", entry->producer, "arithmetic",
                     entry->arithmetic);
}

void gh_manifest_format(gh_manifest *manifest, gh_buffer *out)
{
    GH_SORT(*manifest, compare_entries);
    gh_buffer_format(out, "{\"format\": %d}\n", format_needed(manifest));
    GH_EACH (entry, *manifest) {
        json_t *line = entry_json(entry);
        gh_buffer_text(out, "\n");
        gh_json_add_line(out, line);
        gh_buffer_text(out, "\n");
        json_decref(line);
    }
}
