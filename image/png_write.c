/* libpng would take several times as long as drawing the frame did, so the few chunks are written here. */
#include "image/png_write.h"

#include "base/maths.h"
#include "base/pool.h"
#include "image/deflate.h"
#include "image/png_filter.h"

#include <libdeflate.h>

/* A strip of rows stays in the cache from filtering to compression. Its size does not depend on the number of threads,
 * so neither does the file. */
enum { STRIP_BYTES = 192 << 10, STRIPS_A_THREAD = 2 };

typedef struct {
    gh_bytes packed;
    size_t size;
    uint32_t adler;
} strip;

typedef struct {
    const gh_image *image;
    size_t channels;
    int top, strip_height;
    size_t worker_size;
    uint8_t *workers; /* for each, the filter's room and then a strip's filtered rows */
    strip *strips;
} compression;

static void compress_strip(void *context, size_t index, int worker)
{
    const compression *self = context;
    const gh_image *image = self->image;
    int top = self->top + (int)index * self->strip_height, count = gh_min_int(self->strip_height, image->height - top);
    uint8_t *room = self->workers + (size_t)worker * self->worker_size;
    gh_bytes rows = {room + gh_png_filter_room(image), (size_t)count * gh_png_row_size(image, self->channels)};
    gh_png_filter(image, self->channels, top, count, room, rows.data);
    strip *made = &self->strips[index];
    made->size = rows.size;
    made->adler = libdeflate_adler32(1, rows.data, rows.size);
    made->packed.size = gh_deflate_piece(rows, top + count == image->height, made->packed.data);
}

static bool add_strips(gh_buffer *out, gh_arena *scratch, gh_pool *pool, const gh_image *image, size_t channels)
{
    size_t row_size = gh_png_row_size(image, channels), threads = (size_t)gh_pool_threads(pool);
    size_t strip_height = STRIP_BYTES / row_size + 1, at_once = STRIPS_A_THREAD * threads;
    compression self = {.image = image, .channels = channels, .strip_height = (int)strip_height};
    self.worker_size = gh_png_filter_room(image) + strip_height * row_size + GH_PNG_FILTER_SLACK;
    self.workers = gh_arena_alloc(scratch, threads, self.worker_size);
    self.strips = GH_NEW(scratch, strip, at_once);
    for (size_t i = 0; self.strips && i < at_once; i++)
        self.strips[i].packed.data = GH_NEW(scratch, uint8_t, gh_deflate_bound(strip_height * row_size));
    if (scratch->exhausted)
        return false;
    uint32_t adler = 1;
    gh_buffer_text(out, GH_ZLIB_HEADER);
    for (; self.top < image->height; self.top += (int)(at_once * strip_height)) {
        size_t left = ((size_t)(image->height - self.top) + strip_height - 1) / strip_height;
        size_t count = left < at_once ? left : at_once;
        gh_pool_run(pool, compress_strip, &self, count);
        for (const strip *made = self.strips; made < self.strips + count; made++) {
            gh_buffer_add(out, made->packed.data, made->packed.size);
            adler = gh_adler32_join(adler, made->adler, made->size);
        }
    }
    gh_png_add_u32(out, adler);
    return true;
}

static bool add_whole(gh_buffer *out, gh_arena *scratch, const gh_image *image, size_t channels, int level)
{
    size_t size = gh_png_row_size(image, channels) * (size_t)image->height;
    size_t bound = libdeflate_zlib_compress_bound(NULL, size);
    uint8_t *room = GH_NEW(scratch, uint8_t, gh_png_filter_room(image));
    uint8_t *rows = GH_NEW(scratch, uint8_t, size + GH_PNG_FILTER_SLACK), *packed = GH_NEW(scratch, uint8_t, bound);
    struct libdeflate_compressor *compressor = scratch->exhausted ? NULL : libdeflate_alloc_compressor(level);
    if (!compressor)
        return false;
    gh_png_filter(image, channels, 0, image->height, room, rows);
    gh_buffer_add(out, packed, libdeflate_zlib_compress(compressor, rows, size, packed, bound));
    libdeflate_free_compressor(compressor);
    return true;
}

void gh_png_add_rows(gh_buffer *out, const gh_image *image, size_t channels, gh_png_effort effort)
{
    gh_arena scratch = {0};
    size_t strips = gh_png_row_size(image, channels) * (size_t)image->height / STRIP_BYTES;
    bool done;
    if (effort == GH_PNG_SMALL || !strips) {
        done = add_whole(out, &scratch, image, channels, effort == GH_PNG_SMALL ? 9 : 1);
    } else {
        gh_pool *pool = gh_pool_create(gh_max_int(gh_min_int(image->threads, (int)strips / STRIPS_A_THREAD), 1), NULL);
        pool = pool ? pool : gh_pool_create(1, NULL);
        done = pool && add_strips(out, &scratch, pool, image, channels);
        gh_pool_free(pool);
    }
    out->arena->exhausted |= !done;
    gh_arena_free(&scratch);
}

/* tEXt, which every tool shows, holds only Latin-1; anything but ASCII goes into iTXt. */
static void add_note(gh_buffer *out, const gh_image_note *note)
{
    bool ascii = true;
    for (const char *c = note->value; *c; c++)
        ascii &= (unsigned char)*c < 0x80;
    size_t start = gh_png_begin_chunk(out, ascii ? "tEXt" : "iTXt");
    gh_buffer_text(out, note->key);
    gh_buffer_add(out, "\0\0\0\0", ascii ? 1 : 5);
    gh_buffer_text(out, note->value);
    gh_png_end_chunk(out, start);
}

void gh_png_begin(gh_buffer *out, const gh_image *image, size_t channels)
{
    uint8_t header[13] = {[8] = image->format == GH_PIXELS_8 ? 8 : 16, [9] = channels == 3 ? 2 : 6};
    gh_png_put_u32(header, (uint32_t)image->width);
    gh_png_put_u32(header + 4, (uint32_t)image->height);
    gh_buffer_text(out, GH_PNG_SIGNATURE);
    gh_png_add_chunk(out, "IHDR", header, sizeof header);
    GH_EACH (note, image->notes)
        add_note(out, note);
}

bool gh_png_encode(const gh_image *image, gh_png_effort effort, gh_buffer *out, gh_error *err)
{
    size_t channels = gh_image_is_opaque(image) ? 3 : 4;
    gh_png_begin(out, image, channels);
    size_t start = gh_png_begin_chunk(out, "IDAT");
    gh_png_add_rows(out, image, channels, effort);
    if (out->bytes.count - start > INT32_MAX)
        return gh_fail(err, "the image does not compress to the 2 GiB that a PNG's chunk can hold");
    gh_png_end_chunk(out, start);
    gh_png_add_chunk(out, "IEND", "", 0);
    return !out->arena->exhausted || gh_fail_memory(err);
}
