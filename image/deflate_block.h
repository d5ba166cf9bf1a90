/* The one shape of block that deflate.c writes and inflate.c reads. Sections are those of RFC 1951. */
#ifndef GH_RASTER_DEFLATE_BLOCK_H
#define GH_RASTER_DEFLATE_BLOCK_H

#include "image/deflate.h"

/* Codes are short enough for one table to hold them all. The symbols after the end are runs of up to 257 bytes. */
enum { GH_LONGEST_CODE = 12, GH_END_OF_BLOCK = 256, GH_SYMBOLS = 285 };

/* Section 3.2.7. A block opens with these 17 bits, and then says in 57 that code lengths are sent plainly, in four bits
 * each. After the symbols' come those of two distances, which are both 1 bit long. */
#define GH_BLOCK_START (2 << 1 | (GH_SYMBOLS - 257) << 3 | (2 - 1) << 8 | (19 - 4) << 13)
#define GH_PLAIN_LENGTHS UINT64_C(04444444444444444) /* the last 48 of the 57; the first are zeros */
#define GH_DISTANCE_LENGTHS 0x88

/* An empty stored block follows, to end on a byte. These are its length and the check of that. */
#define GH_EMPTY_BLOCK 0xffff0000

typedef struct {
    uint32_t bits[GH_SYMBOLS];
    uint8_t length[GH_SYMBOLS];
} gh_huffman_code;

/* Codes are sent from their highest bit, and all else from its lowest. */
static inline uint32_t gh_reversed_bits(uint32_t bits, unsigned count)
{
    uint32_t result = 0;
    for (; count--; bits >>= 1)
        result = result << 1 | (bits & 1);
    return result;
}

/* Section 3.2.2: the bits from the lengths. False unless they use up all the codes there are. */
static inline bool gh_assign_codes(gh_huffman_code *code)
{
    uint32_t next = 0;
    for (unsigned length = 1; length <= GH_LONGEST_CODE; length++, next *= 2)
        for (size_t i = 0; i < GH_SYMBOLS; i++)
            if (code->length[i] == length)
                code->bits[i] = gh_reversed_bits(next++, length);
    return next == 2 << GH_LONGEST_CODE;
}

#endif
