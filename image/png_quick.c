/* The rows of the PNGs that screenshots are saved as, in a third of libpng's time. Anything else, and any file with the
 * least thing wrong, is left to libpng, which knows what to say about it. */
#include "image/png.h"

#include "base/bulk.h"
#include "image/deflate.h"
#include "image/png_filter.h"

#include <libdeflate.h>

/* The image data, if every chunk up to the end is sound and there is nothing else but optional chunks. It is followed
 * by 16 bytes that may be read: in the file, a checksum and the last chunk. */
static gh_bytes gather_stream(gh_arena *arena, gh_bytes file)
{
    GH_LIST(gh_bytes) pieces = {0};
    size_t size = 0;
    bool ended = false;
    gh_png_chunk chunk = {0};
    while (gh_png_next_chunk(file, &chunk) && gh_png_chunk_is_sound(&chunk) && !gh_png_chunk_is(&chunk, "IEND")) {
        bool is_data = gh_png_chunk_is(&chunk, "IDAT"), optional = chunk.type[0] & 0x20;
        if (is_data ? ended : pieces.count && !optional)
            return (gh_bytes){0};
        if (is_data && GH_PUSH(arena, pieces, chunk.data))
            size += chunk.data.size;
        ended = !is_data && pieces.count;
    }
    if (!size || arena->exhausted || !gh_png_chunk_is(&chunk, "IEND") || !gh_png_chunk_is_sound(&chunk))
        return (gh_bytes){0};
    if (pieces.count == 1)
        return pieces.items[0];
    gh_bytes stream = {gh_bulk_alloc(arena, size + 16), 0};
    for (size_t i = 0; stream.data && i < pieces.count; stream.size += pieces.items[i++].size)
        memcpy(stream.data + stream.size, pieces.items[i].data, pieces.items[i].size);
    return stream;
}

static bool inflate(gh_bytes stream, gh_bytes rows)
{
    if (gh_inflate_own(stream, rows))
        return true;
    struct libdeflate_decompressor *inflater = libdeflate_alloc_decompressor();
    bool done = inflater && libdeflate_zlib_decompress(inflater, stream.data, stream.size, rows.data, rows.size,
                                                       NULL) == LIBDEFLATE_SUCCESS;
    libdeflate_free_decompressor(inflater);
    return done;
}

bool gh_png_read_rows_quickly(gh_bytes file, size_t channels, gh_image *image)
{
    gh_arena arena = {0};
    gh_bytes stream = gather_stream(&arena, file);
    gh_bytes rows = {gh_png_rows_within(image, channels), gh_png_row_size(image, channels) * (size_t)image->height};
    memset(rows.data + rows.size, 0, GH_PNG_FILTER_SLACK);
    bool done = stream.size && inflate(stream, rows);
    gh_arena_free(&arena);
    return done && gh_png_unfilter(image, channels);
}
