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

static char *with_centroid(char *text)
{
    return patched(text, (patch){"// As in batches.h.",
                                 "#undef VARYING\n#ifdef VULKAN\n#define VARYING(slot) layout(location = "
                                 "slot) centroid\n#else\n#define VARYING(slot) centroid\n#endif\n//"});
}

/* The blocks that both stages share come before these places, since they must have one precision. */
static char *with_mediump(char *text, bool inputs)
{
    const char *first = inputs ? "// A material's textures." : "// from the eye\n";
    /* Software drivers take mediump for arithmetic alone, so the UVs are rounded here. */
    if (inputs)
        text = patched(text, (patch){"return uv;", "return unpackHalf2x16(packHalf2x16(uv));"});
    return patched(text, (patch){first, "\nprecision mediump float;\n"});
}

shader_pair shaders_patched(patch first, patch second, shader_settings settings)
{
    /* The strength travels in the block's spare word, so that one compilation serves them all. */
    char *fragment_source =
        patched(copy_of(fragment_text, sizeof fragment_text), (patch){"float padding;", "float STRENGTH;"});
    char *vertex_source = copy_of(vertex_text, sizeof vertex_text);
    if (settings.centroid) {
        vertex_source = with_centroid(vertex_source);
        fragment_source = with_centroid(fragment_source);
    }
    if (settings.half_shading)
        fragment_source = with_mediump(fragment_source, settings.half_inputs);
    return (shader_pair){compile_stage(vertex_source, "vert"),
                         compile_stage(patched(patched(fragment_source, first), second), "frag")};
}

void shaders_free(shader_pair *self)
{
    free((void *)(uintptr_t)self->vertex.code);   /* NOLINT(performance-no-int-to-ptr) */
    free((void *)(uintptr_t)self->fragment.code); /* NOLINT(performance-no-int-to-ptr) */
}
