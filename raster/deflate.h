/* A quick compressor for filtered rows, into deflate's format (RFC 1951). It looks for nothing but runs, which on a
 * rendered picture makes smaller files than libdeflate's fastest level in a quarter of the time. Unlike libdeflate's,
 * its pieces can be made on several threads and joined. */
#ifndef GH_RASTER_DEFLATE_H
#define GH_RASTER_DEFLATE_H

#include "base/file.h"

static inline size_t gh_deflate_bound(size_t size)
{
    return 2 * size + 512;
}

/* Writes whole bytes of whole blocks, and returns how many. */
size_t gh_deflate_piece(gh_bytes piece, bool is_last, uint8_t *to);

/* The Adler-32 of two pieces together, from that of each. */
uint32_t gh_adler32_join(uint32_t first, uint32_t second, size_t second_size);

#endif
