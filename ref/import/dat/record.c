/* The fields of a record, which are little-endian and packed. */
#include "ref/import/dat/archive.h"

#include "base/bytes.h"
#include "base/text.h"

#include <stdarg.h>
#include <stdio.h>

void gh_record_fail(const gh_record *record, const char *format, ...)
{
    char cause[256];
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(cause, sizeof cause, format, arguments);
    va_end(arguments);
    gh_dat_fail(record->dat, "record 0x%08X, byte %zu: %s", record->id, record->at, cause);
}

const uint8_t *gh_record_bytes(gh_record *record, size_t size)
{
    if (size > record->bytes.size - record->at)
        gh_record_fail(record, "it ends too soon");
    if (record->dat->failed || !record->bytes.data)
        return NULL;
    record->at += size;
    return record->bytes.data + record->at - size;
}

static const uint8_t *field(gh_record *record, size_t size)
{
    static const uint8_t zeros[8];
    const uint8_t *bytes = gh_record_bytes(record, size);
    return bytes ? bytes : zeros;
}

uint8_t gh_record_u8(gh_record *record)
{
    return *field(record, 1);
}

uint16_t gh_record_u16(gh_record *record)
{
    return gh_u16_at(field(record, 2));
}

uint32_t gh_record_u32(gh_record *record)
{
    return gh_u32_at(field(record, 4));
}

static double finite(const gh_record *record, double value)
{
    if (isfinite(value))
        return value;
    gh_record_fail(record, "a number is not finite");
    return 0;
}

float gh_record_f32(gh_record *record)
{
    return (float)finite(record, gh_f32_at(field(record, 4)));
}

double gh_record_f64(gh_record *record)
{
    return finite(record, gh_f64_at(field(record, 8)));
}

vec3s gh_record_vector(gh_record *record)
{
    vec3s v;
    for (int c = 0; c < 3; c++)
        v.raw[c] = gh_record_f32(record);
    return v;
}

static size_t fitting(const gh_record *record, size_t count, size_t item_size)
{
    if (count > (record->bytes.size - record->at) / item_size)
        gh_record_fail(record, "it is too short for a list of %zu", count);
    return record->dat->failed ? 0 : count;
}

size_t gh_record_count(gh_record *record, size_t item_size)
{
    return fitting(record, gh_record_u32(record), item_size);
}

/* One, two or four bytes, the last two of which are little-endian. */
size_t gh_record_short_count(gh_record *record, size_t item_size)
{
    size_t first = gh_record_u8(record), count = first;
    if (first >= 0x80)
        count = (first & 0x3f) << 8 | gh_record_u8(record);
    if (first >= 0xc0)
        count = count << 16 | gh_record_u16(record);
    return fitting(record, count, item_size);
}

const char *gh_record_text(gh_record *record, gh_arena *arena)
{
    size_t length = gh_record_u16(record);
    length = length == 0xffff ? gh_record_u32(record) : length;
    const uint8_t *stored = gh_record_bytes(record, length);
    gh_record_bytes(record, (4 - record->at % 4) % 4);
    gh_bytes kept = {stored ? GH_NEW(arena, uint8_t, length + 1) : NULL, 0};
    for (size_t i = 0; kept.data && i < length; i++)
        if (stored[i] >= ' ')
            kept.data[kept.size++] = stored[i];
    const char *text = gh_text_from_windows_1252(arena, kept.data, kept.size);
    return text ? text : "";
}
