#include "ref/import/dat/archive.h"

#include "base/bytes.h"

#include <libdeflate.h>
#include <stdarg.h>
#include <stdio.h>
#include <string.h>

enum { HEADER_SIZE = 400, MAGIC = 0x5442, PORTAL = 1, LINK_SIZE = 4 };
enum { NODE_SIZE = 1716, COUNT_AT = 248, ENTRIES_AT = 252, ENTRY_SIZE = 24, MOST_ENTRIES = 61, DEEPEST = 16 };
enum { LARGEST_RECORD = 64 << 20, MOST_READ = 1 << 30 };

void gh_dat_fail(gh_dat *dat, const char *format, ...)
{
    char cause[sizeof dat->err->message];
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(cause, sizeof cause, format, arguments);
    va_end(arguments);
    if (!dat->failed)
        gh_fail_in(dat->err, dat->path, "%s", cause);
    dat->failed = true;
}

void gh_dat_fail_memory(gh_dat *dat)
{
    if (!dat->failed)
        gh_fail_memory(dat->err);
    dat->failed = true;
}

static bool read_at(gh_dat *dat, uint64_t offset, uint8_t *out, size_t size)
{
    if ((dat->bytes_read += size) > MOST_READ)
        gh_dat_fail(dat, "its sky is past the limit of %d MiB of records", MOST_READ >> 20);
    for (size_t done = 0; done < size && !dat->failed;) {
        size_t got;
        if (!gh_os_read_at(dat->file, offset + done, out + done, size - done, &got))
            dat->failed = !gh_fail_errno(dat->err, dat->path, "read");
        else if (got == 0)
            gh_dat_fail(dat, "is damaged or cut short: it ends at byte %.0f, and a block leads to byte %.0f",
                        (double)dat->size, (double)(offset + size));
        done += got;
    }
    return !dat->failed;
}

bool gh_dat_open(gh_dat *dat, const char *path, gh_error *err)
{
    *dat = (gh_dat){.path = path, .file = gh_os_open(path, GH_OS_READ_AT_ONCE), .err = err};
    gh_os_status status;
    if (!dat->file || !gh_os_file_status(dat->file, &status))
        return gh_fail_errno(err, path, "read");
    if (status.kind != GH_OS_FILE)
        return gh_fail_in(err, path, "is not a file; expected client_portal.dat");
    dat->size = status.size;
    uint8_t header[HEADER_SIZE] = {0};
    if (dat->size >= HEADER_SIZE && !read_at(dat, 0, header, sizeof header))
        return false;
    dat->block_size = gh_u32_at(header + 0x144);
    dat->root = gh_u32_at(header + 0x160);
    if (gh_u32_at(header + 0x140) != MAGIC)
        gh_dat_fail(dat, "%s; expected a client_portal.dat from 2005 or later",
                    gh_u32_at(header + 0x12c) == MAGIC ? "is a dat of the older kind" : "is not a dat file");
    else if (gh_u32_at(header + 0x14c) != PORTAL)
        gh_dat_fail(dat, "is a cell or language dat; the sky is in client_portal.dat");
    else if (dat->block_size < 16 || dat->block_size > 1 << 20)
        gh_dat_fail(dat, "is damaged: its blocks have %u bytes", dat->block_size);
    return !dat->failed;
}

void gh_dat_close(gh_dat *dat)
{
    if (dat->file)
        gh_os_close(dat->file);
}

static int compare_offsets(const void *a, const void *b)
{
    return GH_ORDER(*(const uint32_t *)a, *(const uint32_t *)b);
}

static bool read_chain(gh_dat *dat, uint32_t first, uint8_t *out, size_t size)
{
    gh_arena scratch = {0};
    GH_LIST(uint32_t) blocks = {0};
    size_t payload = dat->block_size - LINK_SIZE;
    uint32_t offset = first;
    for (size_t done = 0; done < size && !dat->failed; done += payload) {
        uint8_t link[LINK_SIZE] = {0};
        if (offset < HEADER_SIZE || offset >> 31)
            gh_dat_fail(dat, "is damaged: the chain of blocks from byte %u ends too soon", first);
        if (!GH_PUSH(&scratch, blocks, offset))
            gh_dat_fail_memory(dat);
        read_at(dat, offset, link, sizeof link);
        read_at(dat, (uint64_t)offset + LINK_SIZE, out + done, size - done < payload ? size - done : payload);
        offset = gh_u32_at(link);
    }
    GH_SORT(blocks, compare_offsets);
    for (size_t i = 1; i < blocks.count; i++)
        if (blocks.items[i] == blocks.items[i - 1])
            gh_dat_fail(dat, "is damaged: the chain of blocks from byte %u forms a cycle", first);
    gh_arena_free(&scratch);
    return !dat->failed;
}

static bool find_entry(gh_dat *dat, uint32_t id, uint8_t entry[ENTRY_SIZE])
{
    uint8_t node[NODE_SIZE] = {0};
    uint32_t offset = dat->root;
    for (int depth = 0; depth < DEEPEST && read_chain(dat, offset, node, sizeof node); depth++) {
        size_t count = gh_u32_at(node + COUNT_AT), i = 0;
        if (count > MOST_ENTRIES) {
            gh_dat_fail(dat, "is damaged: the directory at byte %u has %zu entries", offset, count);
            return false;
        }
        while (i < count && gh_u32_at(node + ENTRIES_AT + i * ENTRY_SIZE + 4) < id)
            i++;
        if (i < count && gh_u32_at(node + ENTRIES_AT + i * ENTRY_SIZE + 4) == id) {
            memcpy(entry, node + ENTRIES_AT + i * ENTRY_SIZE, ENTRY_SIZE);
            return true;
        }
        /* One writer marks leaves with the debug heap's filler. */
        if (gh_u32_at(node) == 0 || gh_u32_at(node) == 0xcdcdcdcd)
            return false;
        offset = gh_u32_at(node + 4 * i);
    }
    gh_dat_fail(dat, "is damaged: its directory forms a cycle");
    return false;
}

static gh_bytes room_for(gh_record *record, gh_arena *arena, size_t size)
{
    if (size > LARGEST_RECORD)
        gh_record_fail(record, "has %zu bytes, past the limit of %d MiB", size, LARGEST_RECORD >> 20);
    gh_bytes room = {record->dat->failed ? NULL : GH_NEW(arena, uint8_t, size), size};
    if (!room.data)
        gh_dat_fail_memory(record->dat);
    return room;
}

static void inflate_record(gh_record *record, gh_arena *arena)
{
    gh_bytes plain = room_for(record, arena, gh_record_u32(record));
    struct libdeflate_decompressor *inflater = plain.data ? libdeflate_alloc_decompressor() : NULL;
    if (!inflater)
        gh_dat_fail_memory(record->dat);
    else if (libdeflate_zlib_decompress(inflater, record->bytes.data + 4, record->bytes.size - 4, plain.data,
                                        plain.size, NULL) != LIBDEFLATE_SUCCESS)
        gh_record_fail(record, "its compressed data is damaged");
    libdeflate_free_decompressor(inflater);
    record->dat->bytes_read += plain.size;
    *record = (gh_record){.dat = record->dat, .id = record->id, .bytes = plain};
}

bool gh_dat_record(gh_dat *dat, gh_arena *arena, uint32_t id, gh_record *out)
{
    uint8_t entry[ENTRY_SIZE];
    *out = (gh_record){.dat = dat, .id = id};
    if (dat->failed || !find_entry(dat, id, entry))
        return false;
    size_t size = gh_u32_at(entry + 12);
    if (size > dat->size)
        gh_record_fail(out, "has %zu bytes, which is more than the file", size);
    out->bytes = room_for(out, arena, size);
    if (out->bytes.data && read_chain(dat, gh_u32_at(entry + 8), out->bytes.data, size) && entry[0] & 1)
        inflate_record(out, arena);
    return !dat->failed;
}
