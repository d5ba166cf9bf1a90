/* The notes that an image carries. */
#include "image/image.h"

#include "base/text.h"

#include <string.h>

enum { LONGEST_KEY = 79 };

/* As PNG has it, but for ASCII alone, which reads the same in every encoding. */
static bool is_key(const char *key)
{
    size_t length = strlen(key);
    for (size_t i = 0; i < length; i++)
        if (key[i] < ' ' || key[i] > '~')
            return false;
    return length && length <= LONGEST_KEY && key[0] != ' ' && key[length - 1] != ' ' && !strstr(key, "  ");
}

static bool is_utf8(const char *text)
{
    for (size_t length = 1; *text && length; text += length)
        length = gh_utf8_length(text);
    return !*text;
}

static gh_image_note *find(const gh_image *image, const char *key)
{
    GH_EACH (note, image->notes)
        if (strcmp(note->key, key) == 0)
            return note;
    return NULL;
}

bool gh_image_set_text(gh_image *image, const char *key, const char *value, gh_error *err)
{
    if (!is_key(key))
        return gh_fail(err, "a text's key must be 1 to %d printable ASCII characters, with single spaces", LONGEST_KEY);
    if (strlen(value) > GH_LONGEST_IMAGE_TEXT || !is_utf8(value))
        return gh_fail(err, "the text for \"%s\" must be UTF-8, of at most %d bytes", key, GH_LONGEST_IMAGE_TEXT);
    gh_image_note note = {gh_arena_text(&image->arena, key, strlen(key)),
                          gh_arena_text(&image->arena, value, strlen(value))};
    if (!note.key || !note.value)
        return gh_fail_memory(err);
    gh_image_note *older = find(image, key);
    if (older)
        *older = note;
    return older || GH_PUSH(&image->arena, image->notes, note) || gh_fail_memory(err);
}

const char *gh_image_text(const gh_image *image, const char *key)
{
    const gh_image_note *note = find(image, key);
    return note ? note->value : NULL;
}
