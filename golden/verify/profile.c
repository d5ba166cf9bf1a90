/* Profiles in files. */
#include "golden/verify/profile.h"

#include "base/folder.h"
#include "base/json.h"
#include "base/json_write.h"
#include "base/names.h"

#include <stdlib.h>
#include <string.h>

enum { FORMAT = 2 };

bool gh_profile_excuse(gh_profile *profile, const char *layer, bool by_statistics, gh_error *err)
{
    int index;
    if (!gh_name_choose(layer, gh_layer_names, &index, err))
        return false;
    if (index == GH_LAYER_FOG)
        return gh_fail(err, "is fog, which touches everything; for an engine with no fog, judge a shot without it");
    if (by_statistics && !(GH_SCATTERED_LAYERS >> index & 1))
        return gh_fail(err, "is %s; only precipitation and particles have statistics", gh_layer_names[index]);
    *(by_statistics ? &profile->statistical : &profile->ignored) |= 1u << index;
    return true;
}

static void read_layers(gh_node list, bool by_statistics, gh_profile *profile)
{
    for (size_t i = 0; i < gh_read_list(list); i++) {
        gh_error cause;
        if (!gh_profile_excuse(profile, gh_read_text(gh_element(list, i), ""), by_statistics, &cause))
            gh_node_fail_with(gh_element(list, i), &cause);
    }
}

static void read_masks(gh_arena *arena, gh_node root, gh_profile *profile)
{
    gh_node mask = gh_member(root, "mask"), boxes = gh_member(root, "ignore");
    const char *named = gh_read_text(mask, NULL);
    if (named && (profile->mask = gh_path_beside(arena, root.document->path, named)) && !gh_path_exists(profile->mask))
        gh_node_fail(mask, "names %s, which does not exist", profile->mask);
    for (size_t i = 0; i < gh_read_list(boxes); i++) {
        double box[4] = {0};
        gh_read_numbers(gh_element(boxes, i), 4, 0, GH_MAX_IMAGE_SIDE, box);
        if (box[2] < 1 || box[3] < 1)
            gh_node_fail(gh_element(boxes, i), "is empty; expected [X, Y, WIDTH, HEIGHT] in pixels");
        GH_PUSH(arena, profile->boxes, (gh_region){(int)box[0], (int)box[1], (int)box[2], (int)box[3], 0});
    }
}

static const gh_profile *find_shipped(const char *name, gh_suggestion *others)
{
    const gh_profile *shipped;
    for (size_t i = 0; (shipped = gh_shipped_profile(i)) && !gh_name_equal(name, shipped->name); i++)
        gh_suggestion_offer(others, shipped->name);
    return shipped;
}

static void read_base(gh_node node, gh_profile *profile)
{
    gh_suggestion others = {.wrong = gh_read_text(node, NULL)};
    const gh_profile *base = others.wrong ? find_shipped(others.wrong, &others) : NULL;
    if (base) {
        *profile = *base;
    } else if (others.wrong) {
        gh_error cause;
        gh_suggestion_report(&others, "shipped profile", &cause);
        gh_node_fail_with(node, &cause);
    }
}

static void read_profile(gh_arena *arena, gh_node root, gh_profile *profile)
{
    enum { OTHER_KEYS = 7 };
    const char *keys[OTHER_KEYS + GH_CONVENTIONS + 1] = {"format", "base",   "ignore_layers", "statistics",
                                                         "mask",   "ignore", "ignore_alpha"};
    for (int i = 0; i < GH_CONVENTIONS; i++)
        keys[OTHER_KEYS + i] = gh_conventions[i].key;
    gh_document_check_format(root.document, FORMAT);
    if (!gh_read_object(root, keys))
        return;
    read_base(gh_member(root, "base"), profile);
    for (int i = 0; i < GH_CONVENTIONS; i++) {
        gh_node node = gh_member(root, gh_conventions[i].key);
        int on = gh_name_index("on", gh_conventions[i].choices);
        profile->choice[i] = on >= 0 && json_is_boolean(node.value)
                                 ? (json_is_true(node.value) ? on : !on)
                                 : gh_read_choice(node, gh_conventions[i].choices, profile->choice[i]);
    }
    read_layers(gh_member(root, "ignore_layers"), false, profile);
    read_layers(gh_member(root, "statistics"), true, profile);
    profile->ignore_alpha = gh_read_bool(gh_member(root, "ignore_alpha"), profile->ignore_alpha);
    read_masks(arena, root, profile);
}

bool gh_profile_open(gh_arena *arena, const char *name, gh_profile *out, gh_error *err)
{
    gh_suggestion others = {.wrong = name};
    const gh_profile *shipped = find_shipped(name, &others);
    if (shipped) {
        *out = *shipped;
        return true;
    }
    if (!gh_path_exists(name) && !strpbrk(name, "./\\")) {
        gh_suggestion_report(&others, "shipped profile", err);
        return false;
    }
    gh_document document;
    gh_profile profile = {0};
    bool done = gh_document_open(&document, name, err);
    if (done)
        read_profile(arena, gh_document_root(&document), &profile);
    done = done && !document.failed;
    gh_document_close(&document);
    profile.name = name;
    if (done)
        *out = profile;
    return done && (!arena->exhausted || gh_fail_memory(err));
}

static void add_layers(json_t **object, const char *key, unsigned layers)
{
    if (!layers)
        return;
    json_t *names = json_array();
    for (int layer = 0; layer < GH_LAYERS; layer++)
        if (layers >> layer & 1)
            gh_json_append(&names, json_string(gh_layer_names[layer]));
    gh_json_set(object, key, names);
}

static void add_masks(json_t **object, const gh_profile *profile, const char *path)
{
    if (profile->mask) {
        gh_arena arena = {0};
        const char *folder = path ? gh_path_beside(&arena, path, ".") : NULL;
        const char *way = folder && gh_folder_make(folder, NULL) ? gh_path_from(&arena, folder, profile->mask) : NULL;
        gh_json_set(object, "mask", gh_json_string(way ? way : profile->mask));
        gh_arena_free(&arena);
    }
    if (!profile->boxes.count)
        return;
    json_t *boxes = json_array();
    GH_EACH (box, profile->boxes)
        gh_json_append(&boxes, json_pack("[iiii]", box->x, box->y, box->width, box->height));
    gh_json_set(object, "ignore", boxes);
}

json_t *gh_profile_json(const gh_profile *profile, const char *path)
{
    json_t *object = json_pack("{si}", "format", FORMAT);
    for (int i = 0; i < GH_CONVENTIONS; i++)
        if (profile->choice[i])
            gh_json_set(&object, gh_conventions[i].key, json_string(gh_conventions[i].choices[profile->choice[i]]));
    add_layers(&object, "ignore_layers", profile->ignored);
    add_layers(&object, "statistics", profile->statistical);
    if (profile->ignore_alpha)
        gh_json_set(&object, "ignore_alpha", json_true());
    add_masks(&object, profile, path);
    return object;
}

static bool has_element(const json_t *list, const json_t *wanted)
{
    for (size_t i = 0; i < json_array_size(list); i++)
        if (json_equal(json_array_get(list, i), wanted))
            return true;
    return false;
}

/* Lists are joined, and other keys of `added` replace those of `kept`. */
static void merge_keys(json_t **kept, json_t *added)
{
    const char *key;
    json_t *value;
    json_object_foreach (added, key, value) {
        json_t *list = json_incref(json_object_get(*kept, key));
        for (size_t i = 0; json_is_array(list) && i < json_array_size(value); i++)
            if (!has_element(list, json_array_get(value, i)))
                gh_json_append(&list, json_incref(json_array_get(value, i)));
        gh_json_set(kept, key, json_incref(json_is_array(json_object_get(*kept, key)) ? list : value));
        json_decref(list);
    }
}

/* The keys of the profile at the path, or none if there is no file. */
static json_t *keys_in_file(const char *path, gh_error *err)
{
    if (!gh_path_is_file(path))
        return json_object();
    gh_arena arena = {0};
    gh_document document;
    gh_error cause = {0};
    if (gh_document_open(&document, path, &cause))
        read_profile(&arena, gh_document_root(&document), &(gh_profile){0});
    json_t *keys = cause.code ? NULL : json_incref(document.root);
    if (!keys)
        gh_error_set(err, cause.code, (gh_place){path, cause.line, cause.column},
                     "exists, and is not a profile (%.800s); choose another output", cause.message);
    gh_document_close(&document);
    gh_arena_free(&arena);
    return keys;
}

bool gh_profile_save(const gh_profile *profile, const char *path, gh_error *err)
{
    json_t *keys = keys_in_file(path, err);
    if (!keys)
        return false;
    json_t *added = gh_profile_json(profile, path);
    merge_keys(&keys, added);
    char *text = gh_json_text(added ? json_incref(keys) : NULL, err);
    json_decref(keys);
    json_decref(added);
    bool done = text && gh_file_write(path, text, strlen(text), GH_WRITE_DURABLE, err);
    free(text);
    return done;
}
