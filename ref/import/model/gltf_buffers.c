/* Where glTF's binary data is: URIs, buffers and views. */
#include "ref/import/model/gltf.h"

#include "base/number.h"

#include <string.h>

static gh_bytes from_base64(gh_arena *arena, gh_node uri, const char *text)
{
    gh_bytes out = {GH_NEW(arena, uint8_t, strlen(text) / 4 * 3 + 4), 0};
    uint32_t bits = 0;
    for (int held = 0; out.data && *text && *text != '='; text++) {
        char c = *text;
        int digit = c >= 'A' && c <= 'Z'   ? c - 'A'
                    : c >= 'a' && c <= 'z' ? c - 'a' + 26
                    : gh_is_digit(c)       ? c - '0' + 52
                    : c == '+' || c == '-' ? 62
                    : c == '/' || c == '_' ? 63
                                           : -1;
        if (digit < 0 && strchr(" \t\r\n", c))
            continue;
        if (digit < 0) {
            gh_node_fail(uri, "is not valid base64");
            return (gh_bytes){0};
        }
        bits = bits << 6 | (uint32_t)digit;
        if ((held += 6) >= 8)
            out.data[out.size++] = (uint8_t)(bits >> (held -= 8));
    }
    return out;
}

static gh_bytes without_escapes(gh_arena *arena, const char *text)
{
    gh_bytes out = {GH_NEW(arena, uint8_t, strlen(text) + 1), 0};
    while (out.data && *text) {
        bool escape = text[0] == '%' && gh_hex_digit(text[1]) >= 0 && gh_hex_digit(text[2]) >= 0;
        out.data[out.size++] = (uint8_t)(escape ? 16 * gh_hex_digit(text[1]) + gh_hex_digit(text[2]) : *text);
        text += escape ? 3 : 1;
    }
    return out;
}

/* Either the bytes of a data URI or the path of a file; neither after a failure. */
static gh_image_source resolve(gh_gltf *self, gh_arena *arena, gh_node uri)
{
    gh_image_source source = {0};
    const char *text = gh_read_text(uri, NULL), *comma = text ? strchr(text, ',') : NULL;
    if (!text)
        return source;
    if (strncmp(text, "data:", 5) == 0 && comma) {
        bool base64 = comma - text >= 12 && strncmp(comma - 7, ";base64", 7) == 0;
        source.bytes = base64 ? from_base64(arena, uri, comma + 1) : without_escapes(arena, comma + 1);
    } else if (strstr(text, "://") && strncmp(text, "file://", 7) != 0) {
        gh_node_fail(uri, "\"%.200s\" is not a file here; download it and name it by its path", text);
    } else {
        text += strncmp(text, "file://", 7) == 0 ? 7 : 0;
        const char *plain = (const char *)without_escapes(arena, text).data;
        const char *unescaped = plain ? gh_asset_path(arena, self->file->path, plain) : NULL;
        /* Some exporters leave a '%' in a file's name as it is. */
        const char *literal = gh_asset_path(arena, self->file->path, text);
        source.path =
            unescaped && literal && !gh_path_exists(unescaped) && gh_path_exists(literal) ? literal : unescaped;
    }
    if (arena->exhausted)
        gh_node_fail_memory(uri);
    return source;
}

static gh_bytes buffer_at(gh_gltf *self, gh_node index)
{
    gh_node buffer = gh_gltf_item(self, "buffers", index), uri = gh_member(buffer, "uri");
    if (!buffer.value || self->buffers[buffer.index].data)
        return buffer.value ? self->buffers[buffer.index] : (gh_bytes){0};
    double length = gh_read_whole(gh_required(buffer, "byteLength"), 0, 0, FLT_MAX);
    gh_image_source source = resolve(self, &self->scratch, uri);
    gh_error cause;
    if (source.path && !gh_asset_read(self->assets, &self->scratch, source.path, &source.bytes, &cause))
        gh_node_fail_with(uri, &cause);
    if (!uri.value && buffer.index == 0 && self->binary.data)
        source.bytes = self->binary;
    else if (!uri.value)
        gh_node_fail(buffer, "\"uri\" is missing");
    if ((double)source.bytes.size < length)
        gh_node_fail(buffer, "%s%sholds %zu bytes; expected %.0f", source.path ? source.path : "",
                     source.path ? " " : "", source.bytes.size, length);
    if (gh_gltf_failed(self))
        return (gh_bytes){0};
    return self->buffers[buffer.index] = (gh_bytes){source.bytes.data, (size_t)length};
}

static gh_bytes stored_bytes(gh_gltf *self, gh_node view)
{
    gh_bytes buffer = buffer_at(self, gh_required(view, "buffer"));
    size_t offset = gh_gltf_size(gh_member(view, "byteOffset")), length = gh_gltf_size(gh_required(view, "byteLength"));
    if (offset > buffer.size || length > buffer.size - offset)
        gh_node_fail(view, "ends at byte %.0f, but its buffer has %zu", (double)offset + (double)length, buffer.size);
    return gh_gltf_failed(self) || !buffer.data ? (gh_bytes){0} : (gh_bytes){buffer.data + offset, length};
}

/* Plain bytes are read where a file has both, so that builds with and without the decoder draw alike. */
gh_bytes gh_gltf_view(gh_gltf *self, gh_node view)
{
    gh_node extension = gh_gltf_extension(view, GH_GLTF_MESHOPT);
    if (!extension.value)
        return stored_bytes(self, view);
    gh_node plain = gh_gltf_item(self, "buffers", gh_required(view, "buffer"));
    if (gh_member(plain, "uri").value)
        return stored_bytes(self, view);
    gh_bytes *unpacked = &self->unpacked_views[view.index];
    if (!unpacked->data)
        *unpacked = gh_gltf_unpack_meshopt(self, extension, stored_bytes(self, extension));
    return *unpacked;
}

gh_image_source gh_gltf_image(gh_gltf *self, gh_arena *scratch, gh_node image)
{
    gh_node view = gh_gltf_item(self, "bufferViews", gh_member(image, "bufferView"));
    gh_image_source source = {0};
    if (view.value)
        source.bytes = gh_gltf_view(self, view);
    else
        source = resolve(self, scratch, gh_required(image, "uri"));
    if (source.bytes.data && !(source.path = gh_arena_format(scratch, "%s, image %zu", self->file->path, image.index)))
        gh_node_fail_memory(image);
    return gh_gltf_failed(self) ? (gh_image_source){0} : source;
}
