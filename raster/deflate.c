#include "raster/deflate.h"

#include <string.h>

/* Four codes and the 7 bits that may be waiting fit in 64. */
enum { LONGEST_CODE = 14, END_OF_BLOCK = 256, SYMBOLS = 285 };

/* Runs are looked for a whole word at a time; shorter ones would save next to nothing. */
enum { WORD = 8, LONGEST_RUN = 256 };

/* One word in this many is counted to choose the codes. */
enum { SAMPLING = 5 };

typedef struct {
    uint32_t bits[SYMBOLS];
    uint8_t length[SYMBOLS];
} code;

typedef struct {
    uint8_t *to;
    uint64_t waiting;
    unsigned count;
} bit_writer;

static inline void put(bit_writer *out, uint64_t bits, unsigned count)
{
    out->waiting |= bits << out->count;
    out->count += count;
    uint64_t stored = __BYTE_ORDER__ == __ORDER_LITTLE_ENDIAN__ ? out->waiting : __builtin_bswap64(out->waiting);
    memcpy(out->to, &stored, sizeof stored);
    out->to += out->count / 8;
    out->waiting >>= out->count & ~7u;
    out->count &= 7;
}

/* Codes are sent from their highest bit, and all else from its lowest. */
static uint32_t reversed(uint32_t bits, unsigned count)
{
    uint32_t result = 0;
    for (; count--; bits >>= 1)
        result = result << 1 | (bits & 1);
    return result;
}

/* How many bytes from `at` repeat the one before, in whole words. */
static inline size_t run_at(gh_bytes piece, size_t at)
{
    size_t run = 0;
    while (run < LONGEST_RUN && at + run + WORD <= piece.size &&
           memcmp(piece.data + at + run, piece.data + at + run - 1, WORD) == 0)
        run += WORD;
    return run;
}

/* Section 3.2.5: a run's length is a symbol and this many further bits. */
static inline unsigned extra_bits_of(size_t run)
{
    return run - 3 < 8 ? 0 : 29 - (unsigned)__builtin_clz((unsigned)run - 3);
}

static inline size_t symbol_of(size_t run)
{
    return END_OF_BLOCK + 1 + 4 * (size_t)extra_bits_of(run) + ((run - 3) >> extra_bits_of(run));
}

typedef struct {
    uint32_t weight;
    uint16_t symbol, parent;
} tree_node;

static int by_weight(const void *left, const void *right)
{
    const tree_node *a = left, *b = right;
    return a->weight != b->weight ? GH_ORDER(a->weight, b->weight) : GH_ORDER(a->symbol, b->symbol);
}

/* Huffman's tree over sorted leaves, whose branches come out sorted too. Returns the longest code's length. */
static unsigned measure_codes(tree_node nodes[2 * SYMBOLS - 1], code *out)
{
    size_t leaf = 0, branch = SYMBOLS;
    for (size_t made = SYMBOLS; made < 2 * SYMBOLS - 1; made++) {
        nodes[made].weight = 0;
        for (int child = 0; child < 2; child++) {
            bool takes_leaf = leaf < SYMBOLS && (branch == made || nodes[leaf].weight <= nodes[branch].weight);
            tree_node *lightest = &nodes[takes_leaf ? leaf++ : branch++];
            lightest->parent = (uint16_t)made;
            nodes[made].weight += lightest->weight;
        }
    }
    uint8_t depth[2 * SYMBOLS - 1] = {0};
    for (size_t i = 2 * SYMBOLS - 2; i-- > 0;)
        depth[i] = depth[nodes[i].parent] + 1;
    for (size_t i = 0; i < SYMBOLS; i++)
        out->length[nodes[i].symbol] = depth[i];
    return depth[0];
}

/* Every symbol gets a code, since the sample may have missed it. */
static void choose_code(gh_bytes piece, code *out)
{
    tree_node nodes[2 * SYMBOLS - 1];
    for (size_t i = 0; i < SYMBOLS; i++)
        nodes[i] = (tree_node){1, (uint16_t)i, 0};
    for (size_t at = 1, words = 0, run; at + WORD <= piece.size; at += run ? run : WORD) {
        if ((run = run_at(piece, at)))
            nodes[symbol_of(run)].weight++;
        else if (words++ % SAMPLING == 0)
            for (size_t i = 0; i < WORD; i++)
                nodes[piece.data[at + i]].weight += SAMPLING;
    }
    gh_sort(nodes, SYMBOLS, sizeof *nodes, by_weight);
    while (measure_codes(nodes, out) > LONGEST_CODE)
        for (size_t i = 0; i < SYMBOLS; i++)
            nodes[i].weight = nodes[i].weight / 2 + 1;
    uint32_t next = 0;
    for (unsigned length = 1; length <= LONGEST_CODE; length++, next *= 2)
        for (size_t i = 0; i < SYMBOLS; i++)
            if (out->length[i] == length)
                out->bits[i] = reversed(next++, length);
}

/* Section 3.2.7. Lengths are sent plainly, in four bits each. There are two distances, of one bit. */
static void put_header(bit_writer *out, const code *chosen)
{
    put(out, 2 << 1, 3);
    put(out, SYMBOLS - 257, 5);
    put(out, 2 - 1, 5);
    put(out, 19 - 4, 4);
    for (int i = 0; i < 19; i++)
        put(out, i < 3 ? 0 : 4, 3);
    for (size_t i = 0; i < SYMBOLS + 2; i++)
        put(out, reversed(i < SYMBOLS ? chosen->length[i] : 1, 4), 4);
}

static inline void put_symbol(bit_writer *out, const code *chosen, size_t symbol)
{
    put(out, chosen->bits[symbol], chosen->length[symbol]);
}

static inline void put_four(bit_writer *out, const code *chosen, const uint8_t *bytes)
{
    uint64_t bits = chosen->bits[bytes[3]];
    unsigned count = chosen->length[bytes[3]];
    for (int i = 2; i >= 0; i--) {
        bits = bits << chosen->length[bytes[i]] | chosen->bits[bytes[i]];
        count += chosen->length[bytes[i]];
    }
    put(out, bits, count);
}

/* The further bits are followed by a 0, for a distance of one byte. */
static inline void put_run(bit_writer *out, const code *chosen, size_t run)
{
    put_symbol(out, chosen, symbol_of(run));
    put(out, (run - 3) & ((1u << extra_bits_of(run)) - 1), extra_bits_of(run) + 1);
}

size_t gh_deflate_piece(gh_bytes piece, bool is_last, uint8_t *to)
{
    code chosen;
    choose_code(piece, &chosen);
    bit_writer header = {.to = to};
    put_header(&header, &chosen);
    bit_writer out = header; /* one whose address is never taken stays in registers */
    for (size_t at = 0, run; at < piece.size;) {
        if (at == 0 || at + WORD > piece.size) {
            put_symbol(&out, &chosen, piece.data[at++]);
        } else if ((run = run_at(piece, at))) {
            put_run(&out, &chosen, run);
            at += run;
        } else {
            put_four(&out, &chosen, piece.data + at);
            put_four(&out, &chosen, piece.data + at + 4);
            at += WORD;
        }
    }
    put_symbol(&out, &chosen, END_OF_BLOCK);
    /* An empty stored block ends on a byte. */
    put(&out, is_last, 3);
    put(&out, 0, -out.count & 7);
    put(&out, 0xffff0000, 32);
    return (size_t)(out.to - to);
}

uint32_t gh_adler32_join(uint32_t first, uint32_t second, size_t second_size)
{
    const uint64_t modulus = 65521, first_sum = (first & 0xffff) + modulus - 1;
    uint64_t sum = first_sum + (second & 0xffff);
    uint64_t sum_of_sums = (first >> 16) + (second >> 16) + second_size % modulus * first_sum;
    return (uint32_t)(sum_of_sums % modulus << 16 | sum % modulus);
}
