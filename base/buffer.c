#include "base/buffer.h"

#include <stdarg.h>
#include <stdio.h>
#include <string.h>

void gh_buffer_add(gh_buffer *buffer, const void *data, size_t size)
{
    if (!GH_RESERVE(buffer->arena, buffer->bytes, size + 1))
        return;
    memcpy(buffer->bytes.items + buffer->bytes.count, data, size);
    buffer->bytes.count += size;
    buffer->bytes.items[buffer->bytes.count] = 0;
}

void gh_buffer_text(gh_buffer *buffer, const char *text)
{
    gh_buffer_add(buffer, text, strlen(text));
}

void gh_buffer_format(gh_buffer *buffer, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    int length = vsnprintf(NULL, 0, format, arguments);
    va_end(arguments);
    if (length < 0 || !GH_RESERVE(buffer->arena, buffer->bytes, (size_t)length + 1))
        return;
    va_start(arguments, format);
    vsnprintf(buffer->bytes.items + buffer->bytes.count, (size_t)length + 1, format, arguments);
    va_end(arguments);
    buffer->bytes.count += (size_t)length;
}

const char *gh_buffer_string(const gh_buffer *buffer)
{
    return buffer->bytes.items ? buffer->bytes.items : "";
}
