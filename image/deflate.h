/* A quick compressor for filtered rows, into deflate's format (RFC 1951). It looks for nothing but runs, which on a
 * rendered picture makes smaller files than libdeflate's fastest level in a third of the time. Unlike libdeflate's,
 * its pieces can be made on several threads and joined. */
#ifndef GH_RASTER_DEFLATE_H
#define GH_RASTER_DEFLATE_H

#include "base/file.h"

#define GH_ZLIB_HEADER "\x78\x01"

static inline size_t gh_deflate_bound(size_t size)
{
    return 2 * size + 512;
}

/* Writes whole bytes of whole blocks, and returns how many. */
size_t gh_deflate_piece(gh_bytes piece, bool is_last, uint8_t *to);

/* The Adler-32 of two pieces together, from that of each. */
uint32_t gh_adler32_join(uint32_t first, uint32_t second, size_t second_size);

/* Reads such pieces back, between zlib's header and checksum, three bytes to a look-up where libdeflate takes one.
 * False for any other stream, and for one that does not fill `out` exactly. It may touch 16 bytes past either. */
bool gh_inflate_own(gh_bytes stream, gh_bytes out);

#endif
