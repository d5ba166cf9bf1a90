/* Most changes to JSON's bytes only break its syntax, so most of the time this changes its values instead. */
#include "base/arena.h"
#include "base/hash.h"

#include <jansson.h>
#include <string.h>

size_t LLVMFuzzerMutate(uint8_t *data, size_t size, size_t most);
size_t LLVMFuzzerCustomMutator(uint8_t *data, size_t size, size_t most, unsigned seed);

typedef struct {
    json_t *holder, *value;
    const char *key; /* NULL in a list */
    size_t index;
} place;

typedef GH_LIST(place) place_list;

static size_t below(uint32_t *stream, size_t count)
{
    return (size_t)(gh_random(stream) * (double)count);
}

static place_list places_in(gh_arena *arena, json_t *root)
{
    place_list places = {0};
    for (size_t next = 0; root; root = next < places.count ? places.items[next++].value : NULL) {
        const char *key;
        size_t index;
        json_t *value;
        json_object_foreach (root, key, value)
            GH_PUSH(arena, places, (place){root, value, key, 0});
        json_array_foreach (root, index, value)
            GH_PUSH(arena, places, (place){root, value, NULL, index});
    }
    return places;
}

static json_t *changed(const json_t *value, const json_t *other, uint32_t *stream)
{
    static const double edges[] = {0,    1,    -1,   2,     3,   4,    5,    6,    0.5,   255,   5120,        5121,
                                   5122, 5123, 5125, 65536, 1e9, 1e-9, 1e19, 3e38, -3e38, 1e-40, 4294967295.0};
    if (json_is_number(value) && below(stream, 8))
        return json_real(below(stream, 4) ? edges[below(stream, GH_COUNT(edges))] : json_number_value(value) + 1);
    if (!json_is_string(value) || json_is_string(other))
        return json_deep_copy(other);
    uint8_t text[256];
    size_t length = strnlen(json_string_value(value), sizeof text);
    memcpy(text, json_string_value(value), length);
    return json_stringn((const char *)text, LLVMFuzzerMutate(text, length, sizeof text));
}

static void mutate(place at, place other, uint32_t *stream)
{
    size_t way = below(stream, 8);
    if (way == 0 && at.key)
        json_object_del(at.holder, at.key);
    else if (way == 0)
        json_array_remove(at.holder, at.index);
    else if (way == 1 && at.key && other.key)
        json_object_set_new(at.holder, other.key, json_deep_copy(other.value));
    else if (way == 1 && !at.key)
        json_array_append_new(at.holder, json_deep_copy(at.value));
    else if (at.key)
        json_object_set_new(at.holder, at.key, changed(at.value, other.value, stream));
    else
        json_array_set_new(at.holder, at.index, changed(at.value, other.value, stream));
}

size_t LLVMFuzzerCustomMutator(uint8_t *data, size_t size, size_t most, unsigned seed)
{
    uint32_t stream = seed;
    gh_arena arena = {0};
    json_t *root = below(&stream, 4) ? json_loadb((const char *)data, size, 0, NULL) : NULL;
    place_list places = places_in(&arena, root);
    size_t length = 0;
    if (places.count) {
        place at = places.items[below(&stream, places.count)];
        mutate(at, places.items[below(&stream, places.count)], &stream);
        length = json_dumpb(root, (char *)data, most, JSON_COMPACT);
    }
    json_decref(root);
    gh_arena_free(&arena);
    return length && length <= most ? length : LLVMFuzzerMutate(data, size, most);
}
