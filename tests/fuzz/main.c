/* The libFuzzer program. PARSER in the environment names the parser. */
#include "tests/fuzz/parsers.h"

#include "ref/scene/sprites.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

int LLVMFuzzerInitialize(const int *count, char ***words);
int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size);

/* The linker takes this in place of the library's. Sprites depend on no input, and would take most of the time. */
void gh_sprites_make(gh_arena *arena, bool linear, gh_sprites *sprites)
{
    (void)arena, (void)linear, (void)sprites;
}

static const parser *chosen(void)
{
    const char *name = getenv("PARSER");
    for (const parser *each = parsers; name && each->name; each++)
        if (strcmp(each->name, name) == 0)
            return each;
    return NULL;
}

int LLVMFuzzerInitialize(const int *count, char ***words)
{
    (void)count, (void)words;
    gh_error err = {.message = "set PARSER to the name of a folder in tests/fuzz/inputs"};
    if (chosen() && prepare_parsers(&err))
        return 0;
    fprintf(stderr, "%s\n", err.message);
    exit(2);
}

/* Files outside the working folder would make a run depend on the machine. */
static bool may_lead_outside(const uint8_t *data, size_t size)
{
    for (size_t i = 2; i < size; i++) {
        bool slash = data[i] == '/' || data[i] == '\\', starts = data[i - 1] && strchr("\" \t:", data[i - 1]);
        bool comment = i + 1 < size && data[i - 1] == ' ' && (data[i + 1] == '*' || data[i + 1] == '\n');
        if (slash && ((starts && !comment) || (data[i - 1] == '.' && data[i - 2] == '.')))
            return true;
    }
    return false;
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    const parser *target = chosen();
    if (!target || (target->names_files && may_lead_outside(data, size)))
        return 0;
    gh_arena arena = {0};
    gh_error err = {0};
    gh_bytes input = {(uint8_t *)gh_arena_text(&arena, (const char *)data, size), size};
    /* A refusal must say why. */
    if (input.data && !target->accepts(&arena, input, &err) && (!err.code || !*err.message))
        abort();
    gh_arena_free(&arena);
    return 0;
}
