#include "backends/faults/fault.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static const unsigned char vertex_text[] = {
#include "backends/scene.vert.glsl.inc"
    0};
static const unsigned char fragment_text[] = {
#include "backends/scene.frag.glsl.inc"
    0};

/* It takes over the text. */
static char *patched(char *text, patch change)
{
    if (!change.old_text)
        return text;
    const char *found = strstr(text, change.old_text);
    if (!found)
        fail("a fault is out of date: the shaders have no \"%s\"", change.old_text);
    size_t size = strlen(text) + strlen(change.new_text) + 1;
    char *changed = allocate(size, 1);
    snprintf(changed, size, "%.*s%s%s", (int)(found - text), text, change.new_text, found + strlen(change.old_text));
    free(text);
    return changed;
}

static char *copy_of(const unsigned char *text, size_t size)
{
    return memcpy(allocate(size, 1), text, size);
}

shader_pair shaders_patched(patch first, patch second)
{
    /* The strength travels in the block's spare word, so that one compilation serves them all. */
    char *fragment =
        patched(copy_of(fragment_text, sizeof fragment_text), (patch){"float padding;", "float STRENGTH;"});
    return (shader_pair){compile_stage(copy_of(vertex_text, sizeof vertex_text), "vert"),
                         compile_stage(patched(patched(fragment, first), second), "frag")};
}

void shaders_free(shader_pair *self)
{
    free((void *)(uintptr_t)self->vertex.code);   /* NOLINT(performance-no-int-to-ptr) */
    free((void *)(uintptr_t)self->fragment.code); /* NOLINT(performance-no-int-to-ptr) */
}
