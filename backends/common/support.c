#include "backends/common/support.h"

#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

void fail(const char *format, ...)
{
    fflush(stdout);
    fprintf(stderr, "%s: ", program_name);
    va_list values;
    va_start(values, format);
    vfprintf(stderr, format, values);
    va_end(values);
    fputc('\n', stderr);
    /* Not exit(): a driver's own threads may still be running. */
    _Exit(2);
}

void fail_with(const gh_error *err)
{
    if (err->line)
        fail("%s:%d:%d: %s", err->file, err->line, err->column, err->message);
    fail("%s%s%s", err->file, *err->file ? ": " : "", err->message);
}

void *allocate(size_t count, size_t size)
{
    void *memory = calloc(count ? count : 1, size);
    if (!memory)
        fail("out of memory");
    return memory;
}

void *grow(void *items, size_t *capacity, size_t needed, size_t size)
{
    if (items && needed <= *capacity)
        return items;
    void *larger = allocate(2 * needed, size);
    if (items)
        memcpy(larger, items, *capacity * size);
    free(items);
    *capacity = 2 * needed;
    return larger;
}
