#include "image/deflate_block.h"

#include "base/bytes.h"

#include <libdeflate.h>

typedef struct {
    const uint8_t *next, *end;
    uint64_t bits;
    unsigned count;
} bit_reader;

/* Makes 56 bits ready. False once it has gone past the end. */
static inline bool refill(bit_reader *in)
{
    if (in->next > in->end + 8)
        return false;
    in->bits |= gh_u64_at(in->next) << in->count;
    in->next += (63 - in->count) / 8;
    in->count |= 56;
    return true;
}

static inline uint64_t take(bit_reader *in, unsigned count)
{
    uint64_t value = in->bits & ((UINT64_C(1) << count) - 1);
    in->bits >>= count;
    in->count -= count;
    return value;
}

static bool expect(bit_reader *in, uint64_t value, unsigned count)
{
    return refill(in) && take(in, count) == value;
}

static bool read_header(bit_reader *in, gh_huffman_code *code)
{
    if (!expect(in, GH_BLOCK_START, 17 + 9) || !expect(in, GH_PLAIN_LENGTHS, 48))
        return false;
    for (size_t i = 0; i < GH_SYMBOLS; i++) {
        code->length[i] = refill(in) ? (uint8_t)gh_reversed_bits((uint32_t)take(in, 4), 4) : 0;
        if (!code->length[i] || code->length[i] > GH_LONGEST_CODE)
            return false;
    }
    return expect(in, GH_DISTANCE_LENGTHS, 8) && gh_assign_codes(code);
}

/* What the next bits begin with. From its lowest bit, a step has 6 for how many of them it uses, 2 for how many bytes
 * they stand for, and those bytes. With none, the symbol is there instead. */
typedef uint32_t step;

enum { STEPS = 1 << GH_LONGEST_CODE, ONE_BYTE = 1 << 6, USED = ONE_BYTE - 1, BYTES = 3 * ONE_BYTE };

static void fill_steps(const gh_huffman_code *code, step steps[STEPS])
{
    step single[STEPS] = {0};
    for (uint32_t symbol = 0; symbol < GH_SYMBOLS; symbol++)
        for (uint32_t i = code->bits[symbol]; i < STEPS; i += 1u << code->length[symbol])
            single[i] = code->length[symbol] | (symbol < GH_END_OF_BLOCK ? ONE_BYTE : 0) | symbol << 8;
    for (uint32_t i = 0; i < STEPS; i++) {
        step made = single[i], joins = -(step)((made & BYTES) != 0);
        for (int shift = 16; shift <= 24; shift += 8) {
            step next = single[i >> (made & USED)];
            joins &= -(step)(((next & BYTES) != 0) & (((made + next) & USED) <= GH_LONGEST_CODE));
            made += joins & ((next & 255) | next >> 8 << shift);
        }
        steps[i] = made;
    }
}

/* Section 3.2.5. */
static inline size_t read_run(bit_reader *in, unsigned symbol)
{
    unsigned n = symbol - GH_END_OF_BLOCK - 1;
    return n < 4 ? 3 + n : 3 + ((4 + n % 4) << (n / 4 - 1)) + (size_t)take(in, n / 4 - 1);
}

/* Returns the end of what the block holds, or NULL. */
static uint8_t *read_block(bit_reader *reader, const step steps[STEPS], gh_bytes out, uint8_t *to)
{
    const uint8_t *end = out.data + out.size;
    for (bit_reader in = *reader; to <= end && refill(&in);) {
        step next = BYTES;
#pragma GCC unroll 4
        for (int i = 0; i < 4; i++) {
            next = steps[in.bits % STEPS];
            take(&in, next & USED);
            if (!(next & BYTES))
                break;
            memcpy(to, &(uint32_t){next >> 8}, 4);
            to += (next & BYTES) / ONE_BYTE;
        }
        if (next & BYTES)
            continue;
        if (next >> 8 == GH_END_OF_BLOCK) {
            *reader = in;
            return to;
        }
        size_t run = read_run(&in, next >> 8);
        if (take(&in, 1) || to == out.data || (ptrdiff_t)run > end - to)
            return NULL;
        memset(to, to[-1], run);
        to += run;
    }
    return NULL;
}

bool gh_inflate_own(gh_bytes stream, gh_bytes out)
{
    bit_reader in = {.next = stream.data, .end = stream.data + stream.size};
    if (__BYTE_ORDER__ != __ORDER_LITTLE_ENDIAN__ || !expect(&in, gh_u16_at((const uint8_t *)GH_ZLIB_HEADER), 16))
        return false;
    uint8_t *to = out.data;
    for (bool is_last = false; !is_last;) {
        gh_huffman_code code;
        step steps[STEPS];
        if (!read_header(&in, &code))
            return false;
        fill_steps(&code, steps);
        if (!(to = read_block(&in, steps, out, to)) || !refill(&in))
            return false;
        is_last = take(&in, 1);
        if (take(&in, 2) || take(&in, in.count % 8) || !expect(&in, GH_EMPTY_BLOCK, 32))
            return false;
    }
    return to == out.data + out.size && expect(&in, __builtin_bswap32(libdeflate_adler32(1, out.data, out.size)), 32) &&
           in.next - in.count / 8 == in.end;
}
