#include "ref/world/fields.h"

#include "ref/world/sky.h"

#include "base/names.h"

#include <stdlib.h>
#include <string.h>

gh_fields *gh_fields_begin(gh_error *err)
{
    gh_fields *fields = calloc(1, sizeof *fields);
    if (fields)
        gh_may_ignore(GH_RESERVE(&fields->arena, fields->list, 96));
    else
        gh_fail_memory(err);
    return fields;
}

gh_fields *gh_fields_end(gh_fields *fields, gh_error *err)
{
    if (!fields->arena.exhausted)
        return fields;
    gh_fields_free(fields);
    gh_fail_memory(err);
    return NULL;
}

void gh_fields_free(gh_fields *fields)
{
    if (fields)
        gh_arena_free(&fields->arena);
    free(fields);
}

void gh_fields_number(gh_fields *fields, const char *name, gh_field_type type, double number)
{
    /* Adding 0 turns a negative zero into the plain one. */
    if (isfinite(number))
        GH_PUSH(&fields->arena, fields->list, (gh_field){.name = name, .type = type, .number = number + 0, .text = ""});
    else
        gh_fields_text(fields, name, NULL);
}

void gh_fields_text(gh_fields *fields, const char *name, const char *text)
{
    GH_PUSH(&fields->arena, fields->list,
            (gh_field){
                .name = name, .type = text ? GH_FIELD_TEXT : GH_FIELD_NONE, .number = NAN, .text = text ? text : ""});
}

const gh_field *gh_fields_at(const gh_fields *fields, size_t index)
{
    return index < fields->list.count ? &fields->list.items[index] : NULL;
}

const gh_field *gh_fields_find(const gh_fields *fields, const char *name)
{
    GH_EACH (field, fields->list)
        if (strcmp(field->name, name) == 0)
            return field;
    return NULL;
}

void gh_lighting_block(const gh_fields *state, unsigned char block[GH_LIGHTING_BLOCK_SIZE])
{
    static const char *const words[GH_LIGHTING_BLOCK_SIZE / 4] = {
        "sun.direction.0", "sun.direction.1", "sun.direction.2",    "sun.brightness",  "sun.color.0",
        "sun.color.1",     "sun.color.2",     "ambient.brightness", "ambient.color.0", "ambient.color.1",
        "ambient.color.2", "fog.start",       "fog.color.0",        "fog.color.1",     "fog.color.2",
        "fog.end",         "fog.mode",        "lightning.flash",    "fog.density",     "(padding)"};
    for (size_t i = 0; i < GH_COUNT(words); i++) {
        const gh_field *field = gh_fields_find(state, words[i]);
        float value = field ? (float)field->number : 0;
        uint32_t word;
        memcpy(&word, &value, sizeof word);
        if (field && field->type == GH_FIELD_TEXT)
            word = (uint32_t)gh_name_index(field->text, gh_fog_mode_names);
        for (size_t byte = 0; byte < 4; byte++)
            block[4 * i + byte] = (unsigned char)(word >> (8 * byte));
    }
}
