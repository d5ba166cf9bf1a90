/* zlib takes over half of libpng's time to read a screenshot, and libdeflate inflates three times as fast. So libpng is
 * given the file in pieces, with the image data already inflated and wrapped in stored blocks. */
#ifndef GH_IMAGE_PNG_STORED_H
#define GH_IMAGE_PNG_STORED_H

#include "image/png_chunks.h"

typedef GH_LIST(gh_bytes) gh_png_pieces;

/* Inflates the IDAT chunks that `file` has from `first` on, which must fill `rows` exactly. Then adds the chunks that
 * replace them, whose checksums are wrong, and the rest of the file. False if it adds nothing. */
bool gh_png_add_stored(gh_arena *arena, gh_bytes file, gh_png_chunk first, gh_bytes rows, gh_png_pieces *pieces);

#endif
