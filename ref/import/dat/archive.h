/* Asheron's Call's container, from 2005 on: records by id, each read only when it is asked for.
 *
 * The first error sticks to the archive. After it, records are empty and read as zeros. */
#ifndef GH_IMPORT_DAT_ARCHIVE_H
#define GH_IMPORT_DAT_ARCHIVE_H

#include "base/file.h"
#include "base/linear.h"

typedef struct {
    const char *path;
    gh_os_file file;
    uint64_t size, bytes_read;
    uint32_t block_size, root;
    gh_error *err;
    bool failed;
} gh_dat;

/* Close it even if this fails. */
bool gh_dat_open(gh_dat *dat, const char *path, gh_error *err);
void gh_dat_close(gh_dat *dat);

GH_PRINTF(2) void gh_dat_fail(gh_dat *dat, const char *format, ...);
void gh_dat_fail_memory(gh_dat *dat);

typedef struct {
    gh_dat *dat;
    uint32_t id;
    gh_bytes bytes;
    size_t at;
} gh_record;

/* False when there is none of that id, or after a failure. */
bool gh_dat_record(gh_dat *dat, gh_arena *arena, uint32_t id, gh_record *out);

GH_PRINTF(2) void gh_record_fail(const gh_record *record, const char *format, ...);

/* NULL after a failure. */
const uint8_t *gh_record_bytes(gh_record *record, size_t size);

uint8_t gh_record_u8(gh_record *record);
uint16_t gh_record_u16(gh_record *record);
uint32_t gh_record_u32(gh_record *record);

/* One that is not finite is an error. */
float gh_record_f32(gh_record *record);
double gh_record_f64(gh_record *record);
vec3s gh_record_vector(gh_record *record);

/* The length of a list, as a u32 or compressed. Items of at least this size must fit in the rest of the record. */
size_t gh_record_count(gh_record *record, size_t item_size);
size_t gh_record_short_count(gh_record *record, size_t item_size);

/* As UTF-8, without control characters. Never NULL. */
const char *gh_record_text(gh_record *record, gh_arena *arena);

#endif
