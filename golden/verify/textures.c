#include "golden/verify/textures.h"

#include "base/maths.h"
#include "golden/verify/compression.h"
#include "ref/frame/fields.h"

enum { VALUES = 65536, STEP = 257 };

/* Between a texel's 16 bits as they are stored and as light. They are exact at every 8-bit level, and straight between.
 */
typedef struct gh_srgb_tables {
    uint16_t decoded[VALUES], encoded[VALUES];
} srgb_tables;

static const srgb_tables *make_tables(gh_arena *arena)
{
    srgb_tables *tables = GH_NEW(arena, srgb_tables, 1);
    for (int level = 0, low = 0; tables && level < 255; level++) {
        int high = (int)(gh_srgb_decode((level + 1) / 255.0) * 65535 + 0.5);
        for (int i = 0; i <= STEP; i++)
            tables->decoded[level * STEP + i] = (uint16_t)(low + ((high - low) * i + STEP / 2) / STEP);
        for (int i = 0; i <= high - low; i++)
            tables->encoded[low + i] = (uint16_t)(level * STEP + STEP * i / (high - low));
        low = high;
    }
    return tables;
}

static void convert(const gh_texture_level *from, const uint16_t *table, const gh_texture_level *to)
{
    for (int y = 0; y < from->height; y++) {
        for (int x = 0; x < from->width; x++) {
            uint64_t texel = *gh_texel(from, x, y), converted = texel >> 48 << 48;
            for (int c = 0; c < 3; c++)
                converted |= (uint64_t)table[texel >> 16 * c & 0xffff] << 16 * c;
            *gh_texel(to, x, y) = converted;
        }
    }
}

/* The texture as the engine stores it. */
static const gh_texture *undecoded(gh_texture_maker *maker, const gh_texture *texture)
{
    if (!texture->sampling.decode_srgb)
        return texture;
    gh_texture *stored = gh_texture_like(&maker->arena, texture, 0);
    if (!stored)
        return NULL;
    stored->sampling.decode_srgb = false;
    for (int level = 0; level < stored->level_count; level++) {
        if (level && maker->settings.encoded_mips)
            gh_texture_halve(&stored->levels[level - 1], &stored->levels[level]);
        else
            convert(&texture->levels[level], maker->tables->encoded, &stored->levels[level]);
    }
    gh_texture_finish(stored, 0);
    return stored;
}

/* Decoding is convex, so a texel's light may rise by more than it may fall. */
static uint64_t error_of_texel(const srgb_tables *srgb, uint64_t stored, vec4s levels)
{
    uint64_t error = 0;
    for (int c = 0; c < 4; c++) {
        int value = (int)(stored >> 16 * c & 0xffff), reach = gh_min_int((int)(levels.raw[c] * STEP), VALUES - 1);
        int low = gh_min_int(value, VALUES - 1 - reach);
        error |= (uint64_t)(srgb && c < 3 ? srgb->decoded[low + reach] - srgb->decoded[low] : reach) << 16 * c;
    }
    return error;
}

typedef struct {
    const gh_texture_maker *maker;
    const gh_texture_level *stored, *error;
    bool srgb;
} error_job;

static void fill_row_of_blocks(void *context, size_t row, int worker)
{
    (void)worker;
    const error_job *job = context;
    const gh_texture_level *level = job->stored;
    int top = (int)row * GH_COMPRESSION_BLOCK;
    for (int left = 0; left < level->width; left += GH_COMPRESSION_BLOCK) {
        vec4s levels = gh_block_error(job->maker->settings.compression, level, left, top);
        for (int y = top; y < gh_min_int(top + GH_COMPRESSION_BLOCK, level->height); y++)
            for (int x = left; x < gh_min_int(left + GH_COMPRESSION_BLOCK, level->width); x++)
                *gh_texel(job->error, x, y) =
                    error_of_texel(job->srgb ? job->maker->tables : NULL, *gh_texel(level, x, y), levels);
    }
}

static const gh_texture *compression_error(gh_texture_maker *maker, const gh_texture *stored, bool srgb)
{
    gh_texture *error = gh_texture_like(&maker->arena, stored, 0);
    if (!error)
        return NULL;
    for (int i = 0; i < error->level_count; i++)
        gh_pool_run(maker->pool, fill_row_of_blocks, &(error_job){maker, &stored->levels[i], &error->levels[i], srgb},
                    (size_t)(stored->levels[i].height + GH_COMPRESSION_BLOCK - 1) / GH_COMPRESSION_BLOCK);
    gh_texture_finish(error, 0);
    return error;
}

static const gh_texture *remake(gh_texture_maker *maker, const gh_texture *original)
{
    gh_texture_settings settings = maker->settings;
    bool srgb = original->sampling.decode_srgb;
    if (!settings.compression && !srgb)
        return original;
    int first = settings.encoded_mips && srgb ? 1 : original->level_count;
    gh_texture *made = gh_texture_like(&maker->arena, original, first);
    const gh_texture *stored = undecoded(maker, original);
    if (!made || !stored)
        return original;
    for (int level = first; level < made->level_count; level++)
        convert(&stored->levels[level], maker->tables->decoded, &made->levels[level]);
    gh_texture_finish(made, first);
    made->undecoded = settings.decoded_late && srgb ? stored : NULL;
    made->error = settings.compression ? compression_error(maker, stored, srgb) : NULL;
    return made;
}

static const gh_texture *remade(gh_texture_maker *maker, const gh_texture *texture)
{
    GH_EACH (known, maker->known)
        if (known->original == texture || known->made == texture)
            return known->made;
    const gh_texture *made = remake(maker, texture);
    GH_PUSH(&maker->arena, maker->known, (gh_remade_texture){texture, made});
    return made;
}

void gh_remake_textures(gh_texture_maker *maker, gh_texture_settings settings, gh_frame *frame)
{
    if (!settings.encoded_mips && !settings.compression && !settings.decoded_late)
        return;
    gh_texture_settings *was = &maker->settings;
    if (was->encoded_mips != settings.encoded_mips || was->compression != settings.compression ||
        was->decoded_late != settings.decoded_late)
        maker->known.count = 0;
    maker->settings = settings;
    if (!maker->tables && !(maker->tables = make_tables(&maker->arena)))
        return;
    for (const gh_frame_field *field = gh_draw_fields; field->key; field++) {
        for (int kind = 0; kind < GH_PASSES && field->kind == GH_AS_TEXTURE; kind++) {
            GH_EACH (draw, frame->passes[kind].draws) {
                const gh_texture **texture = (const gh_texture **)((char *)draw + field->offset);
                *texture = *texture ? remade(maker, *texture) : NULL;
            }
        }
    }
}
