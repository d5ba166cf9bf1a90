#include "image/deflate_block.h"

#include <string.h>

/* Runs are looked for a whole word at a time; shorter ones would save next to nothing. */
enum { WORD = 8, LONGEST_RUN = 256 };

/* One word in this many is counted to choose the codes. */
enum { SAMPLING = 5 };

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
    return GH_END_OF_BLOCK + 1 + 4 * (size_t)extra_bits_of(run) + ((run - 3) >> extra_bits_of(run));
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
static unsigned measure_codes(tree_node nodes[2 * GH_SYMBOLS - 1], gh_huffman_code *out)
{
    size_t leaf = 0, branch = GH_SYMBOLS;
    for (size_t made = GH_SYMBOLS; made < 2 * GH_SYMBOLS - 1; made++) {
        nodes[made].weight = 0;
        for (int child = 0; child < 2; child++) {
            bool takes_leaf = leaf < GH_SYMBOLS && (branch == made || nodes[leaf].weight <= nodes[branch].weight);
            tree_node *lightest = &nodes[takes_leaf ? leaf++ : branch++];
            lightest->parent = (uint16_t)made;
            nodes[made].weight += lightest->weight;
        }
    }
    uint8_t depth[2 * GH_SYMBOLS - 1] = {0};
    for (size_t i = 2 * GH_SYMBOLS - 2; i-- > 0;)
        depth[i] = depth[nodes[i].parent] + 1;
    for (size_t i = 0; i < GH_SYMBOLS; i++)
        out->length[nodes[i].symbol] = depth[i];
    return depth[0];
}

/* Every symbol gets a code, since the sample may have missed it. */
static void choose_code(gh_bytes piece, gh_huffman_code *out)
{
    tree_node nodes[2 * GH_SYMBOLS - 1];
    for (size_t i = 0; i < GH_SYMBOLS; i++)
        nodes[i] = (tree_node){1, (uint16_t)i, 0};
    for (size_t at = 1, words = 0, run; at + WORD <= piece.size; at += run ? run : WORD) {
        if ((run = run_at(piece, at)))
            nodes[symbol_of(run)].weight++;
        else if (words++ % SAMPLING == 0)
            for (size_t i = 0; i < WORD; i++)
                nodes[piece.data[at + i]].weight += SAMPLING;
    }
    gh_sort(nodes, GH_SYMBOLS, sizeof *nodes, by_weight);
    while (measure_codes(nodes, out) > GH_LONGEST_CODE)
        for (size_t i = 0; i < GH_SYMBOLS; i++)
            nodes[i].weight = nodes[i].weight / 2 + 1;
    gh_assign_codes(out);
}

static void put_header(bit_writer *out, const gh_huffman_code *chosen)
{
    put(out, GH_BLOCK_START, 17 + 9);
    put(out, GH_PLAIN_LENGTHS, 48);
    for (size_t i = 0; i < GH_SYMBOLS; i++)
        put(out, gh_reversed_bits(chosen->length[i], 4), 4);
    put(out, GH_DISTANCE_LENGTHS, 8);
}

static inline void put_symbol(bit_writer *out, const gh_huffman_code *chosen, size_t symbol)
{
    put(out, chosen->bits[symbol], chosen->length[symbol]);
}

static inline void put_four(bit_writer *out, const gh_huffman_code *chosen, const uint8_t *bytes)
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
static inline void put_run(bit_writer *out, const gh_huffman_code *chosen, size_t run)
{
    put_symbol(out, chosen, symbol_of(run));
    put(out, (run - 3) & ((1u << extra_bits_of(run)) - 1), extra_bits_of(run) + 1);
}

size_t gh_deflate_piece(gh_bytes piece, bool is_last, uint8_t *to)
{
    gh_huffman_code chosen;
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
    put_symbol(&out, &chosen, GH_END_OF_BLOCK);
    put(&out, is_last, 3);
    put(&out, 0, -out.count & 7);
    put(&out, GH_EMPTY_BLOCK, 32);
    return (size_t)(out.to - to);
}

uint32_t gh_adler32_join(uint32_t first, uint32_t second, size_t second_size)
{
    const uint64_t modulus = 65521, first_sum = (first & 0xffff) + modulus - 1;
    uint64_t sum = first_sum + (second & 0xffff);
    uint64_t sum_of_sums = (first >> 16) + (second >> 16) + second_size % modulus * first_sum;
    return (uint32_t)(sum_of_sums % modulus << 16 | sum % modulus);
}
