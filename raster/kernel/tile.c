#include "raster/kernel/tile.h"

enum { REMEASURE_AFTER = 16 };

/* The usual counts get code of their own. */
#define BY_SAMPLE_COUNT(function, tile, ...)                        \
    ((tile)->target.samples == 1   ? function(tile, __VA_ARGS__, 1) \
     : (tile)->target.samples == 4 ? function(tile, __VA_ARGS__, 4) \
                                   : function(tile, __VA_ARGS__, (tile)->target.samples))

/* A triangle's depth, and where in a pixel each sample takes it. */
typedef struct {
    gh_tile_plane plane;
    float nearest, farthest;
    const gh_sample_pattern *pattern;
} depth_range;

/* What is known of a triangle's blocks before any sample is looked at. */
typedef struct {
    gh_block_set maybe, surely;                /* it may win a sample there; it wins them all */
    _Alignas(vi) int32_t edge_rise[3][BLOCKS]; /* from the tile's corner to each block's */
} survey;

typedef enum { TESTING, DRAWING, DEEPENING } purpose;

void KERNEL(gh_tile_begin)(gh_tile *tile, const gh_bins *bins, size_t number, bool skips_hidden)
{
    gh_target target = bins->target;
    gh_rectangle pixels = gh_tile_rectangle(bins, number);
    memset(tile->depth, 0, (size_t)target.samples * sizeof *tile->depth);
    memset(tile->owner, 0, (size_t)target.samples * sizeof *tile->owner);
    memset(tile->block_farthest, 0, sizeof tile->block_farthest);
    memset(tile->block_nearest, 0, sizeof tile->block_nearest);
    memset(tile->queue.vertices, 0, sizeof tile->queue.vertices);
    tile->farthest = 0;
    tile->stale_writes = 0;
    tile->x = pixels.left;
    tile->y = pixels.top;
    tile->cursor = (gh_bin_cursor){.bins = bins, .tile = number};
    tile->queue.count = tile->current = 0;
    tile->skips_hidden = skips_hidden;
    tile->target = target;
}

static void remeasure(gh_tile *tile)
{
    vf farthest[4] = {tile->depth[0][0], tile->depth[0][1], tile->depth[0][2], tile->depth[0][3]};
    for (int sample = 0; sample < tile->target.samples; sample++)
        for (int v = 0; v < TILE_VECTORS; v += 4)
            for (int k = 0; k < 4; k++)
                farthest[k] = vf_min(farthest[k], tile->depth[sample][v + k]);
    tile->farthest = vf_lowest(vf_min(vf_min(farthest[0], farthest[1]), vf_min(farthest[2], farthest[3])));
    tile->stale_writes = 0;
}

/* These have no branches: a mispredicted one costs as much as drawing two blocks. */
GH_INLINE bool has_any(gh_block_set blocks)
{
    return blocks.upper | blocks.lower;
}

GH_INLINE void include(gh_block_set *blocks, unsigned first, uint64_t bits)
{
    uint64_t in_lower = 0 - (uint64_t)(first / 64);
    blocks->upper |= bits << first % 64 & ~in_lower;
    blocks->lower |= bits << first % 64 & in_lower;
}

GH_INLINE unsigned take_first(gh_block_set *blocks)
{
    uint64_t in_lower = 0 - (uint64_t)!blocks->upper;
    unsigned first = (unsigned)__builtin_ctzll(blocks->upper | (blocks->lower & in_lower)) + (in_lower & 64);
    blocks->upper &= blocks->upper - 1;
    blocks->lower &= blocks->lower + in_lower;
    return first;
}

GH_INLINE vf unless_negative(vi sign, vf depth)
{
    return (vf)((vi)depth & ~(sign >> 31));
}

GH_INLINE depth_range depth_in_hand(const gh_tile *tile)
{
    const gh_queue *queue = &tile->queue;
    int i = tile->current;
    return (depth_range){{queue->depth_dx[i], queue->depth_dy[i], queue->depth_origin[i]},
                         queue->nearest[i],
                         queue->farthest[i],
                         tile->target.pattern};
}

/* Each step is monotonic in x and y, so its values at a block's corners bound those within. */
GH_INLINE vf depth_at(const depth_range *depth, vf x, vf y)
{
    return vf_clamp(gh_plane_at(depth->plane, x, y), depth->farthest, depth->nearest);
}

GH_INLINE vf sample_depth(const depth_range *depth, unsigned vector, int samples, int sample)
{
    return depth_at(depth, gh_pixel_x(vector, gh_depth_offset(samples, depth->pattern, sample, 0)),
                    gh_pixel_y(vector, gh_depth_offset(samples, depth->pattern, sample, 1)));
}

/* Unless it is only testing, it also moves the blocks' bounds to where they will be once the triangle is drawn. */
GH_INLINE void survey_blocks(gh_tile *tile, const depth_range *depth, purpose why, survey *out)
{
    const gh_queue *queue = &tile->queue;
    int i = tile->current, top = queue->first_block[1][i], bottom = queue->last_block[1][i];
    int left = queue->first_block[0][i], right = queue->last_block[0][i];
    float near_x = queue->nearest_corner[0][i], near_y = queue->nearest_corner[1][i];
    gh_block_set maybe = {0}, surely = {0};
    for (int group = LANES < BLOCK_COLUMNS ? left / LANES : 0; group <= (LANES < BLOCK_COLUMNS ? right / LANES : 0);
         group++) {
        vi column = vi_lane_numbers() + group * LANES, aside = (column - left) | (right - column);
        vi rise[3], step[3], most[3], least[3];
        for (int k = 0; k < 3; k++) {
            step[k] = vi_splat(queue->edge[k].dy[i] * BLOCK_SIDE);
            rise[k] = column * BLOCK_SIDE * queue->edge[k].dx[i] + top * BLOCK_SIDE * queue->edge[k].dy[i];
            most[k] = vi_splat(queue->edge[k].most[i]);
            least[k] = vi_splat(queue->edge[k].least[i]);
        }
        vf x = vi_to_float(column * BLOCK_SIDE), y = vi_to_float(vi_splat(top * BLOCK_SIDE));
        vf nearest_y = y + near_y, farthest_y = y + (BLOCK_SIDE - near_y);
        for (int row = top; row <= bottom; row++, nearest_y += BLOCK_SIDE, farthest_y += BLOCK_SIDE) {
            unsigned first = (unsigned)(row * BLOCK_COLUMNS + group * LANES);
            vi missed = aside, partial = aside;
            for (int k = 0; k < 3; k++) {
                vi_store(&out->edge_rise[k][first], rise[k]);
                missed |= rise[k] + most[k];
                partial |= rise[k] + least[k];
                rise[k] += step[k];
            }
            vf nearest = unless_negative(missed, depth_at(depth, x + near_x, nearest_y));
            vf farthest = unless_negative(partial, depth_at(depth, x + (BLOCK_SIDE - near_x), farthest_y));
            vf *known_farthest = &tile->block_farthest[row][group], *known_nearest = &tile->block_nearest[row][group];
            include(&maybe, first, vf_above(nearest, *known_farthest));
            if (why != DEEPENING)
                include(&surely, first, vf_above(farthest, *known_nearest));
            if (why != TESTING)
                *known_farthest = vf_max(farthest, *known_farthest);
            if (why == DRAWING)
                *known_nearest = vf_max(nearest, *known_nearest);
        }
    }
    out->maybe = (gh_block_set){maybe.upper & ~surely.upper, maybe.lower & ~surely.lower};
    out->surely = surely;
}

/* The edge functions at each sample of the tile's first vector, and what each part of a block adds. */
typedef struct {
    vi first[GH_MAX_SAMPLES][3];
    int32_t dx[3], dy[3];
} edges;

GH_INLINE void edges_in_hand(const gh_tile *tile, int samples, edges *out)
{
    for (int k = 0, i = tile->current; k < 3; k++) {
        out->dx[k] = tile->queue.edge[k].dx[i];
        out->dy[k] = tile->queue.edge[k].dy[i];
        vi steps = gh_lane_x() * out->dx[k] + gh_lane_y() * out->dy[k];
        for (int sample = 0; sample < samples; sample++)
            out->first[sample][k] = steps + tile->queue.edge[k].at_sample[sample][i];
    }
}

/* 0 in the lanes whose sample is outside the triangle. */
GH_INLINE vf covered_depth(const depth_range *depth, const edges *sides, const survey *blocks, unsigned block,
                           unsigned part, int samples, int sample)
{
    vi outside = {0};
    for (int k = 0; k < 3; k++)
        outside |= sides->first[sample][k] + blocks->edge_rise[k][block] +
                   (sides->dx[k] * gh_vector_x(part) + sides->dy[k] * gh_vector_y(part));
    return unless_negative(outside, sample_depth(depth, block * BLOCK_VECTORS + part, samples, sample));
}

GH_INLINE bool occlude(gh_tile *tile, int32_t tag, gh_block_set *written, int samples)
{
    depth_range range = depth_in_hand(tile);
    survey blocks;
    survey_blocks(tile, &range, DRAWING, &blocks);
    for (gh_block_set left = blocks.surely; has_any(left);) {
        for (unsigned part = 0, v = take_first(&left) * BLOCK_VECTORS; part < BLOCK_VECTORS; part++, v++) {
            for (int sample = 0; sample < samples; sample++) {
                tile->depth[sample][v] = sample_depth(&range, v, samples, sample);
                tile->owner[sample][v] = vi_splat(tag);
            }
        }
    }
    edges sides;
    edges_in_hand(tile, samples, &sides);
    gh_block_set won = blocks.surely;
    for (gh_block_set left = blocks.maybe; has_any(left);) {
        unsigned block = take_first(&left), any = 0;
        for (unsigned part = 0, v = block * BLOCK_VECTORS; part < BLOCK_VECTORS; part++, v++) {
            for (int sample = 0; sample < samples; sample++) {
                vf depth = covered_depth(&range, &sides, &blocks, block, part, samples, sample),
                   stored = tile->depth[sample][v];
                tile->depth[sample][v] = vf_max(depth, stored);
                tile->owner[sample][v] = vi_select(depth > stored, vi_splat(tag), tile->owner[sample][v]);
                any |= vf_above(depth, stored);
            }
        }
        include(&won, block, any != 0);
    }
    *written = won;
    return has_any(won);
}

bool KERNEL(gh_tile_occlude)(gh_tile *tile, int32_t tag, gh_block_set *written)
{
    if (tile->queue.nearest[tile->current] <= tile->farthest)
        return false;
    if (BY_SAMPLE_COUNT(occlude, tile, tag, written)) {
        tile->stale_writes++;
        return true;
    }
    /* Hidden triangles come in crowds, so this is the moment when a closer bound pays. */
    if (tile->stale_writes && (tile->stale_writes += 2) > REMEASURE_AFTER * tile->target.samples)
        remeasure(tile);
    return false;
}

void KERNEL(gh_tile_deepen)(gh_tile *tile)
{
    for (int drawn = 1; gh_tile_next(tile); drawn++) {
        depth_range range = depth_in_hand(tile);
        survey blocks;
        survey_blocks(tile, &range, DEEPENING, &blocks);
        edges sides;
        edges_in_hand(tile, 1, &sides);
        for (gh_block_set left = blocks.maybe; has_any(left);)
            for (unsigned part = 0, block = take_first(&left), v = block * BLOCK_VECTORS; part < BLOCK_VECTORS;
                 part++, v++)
                tile->depth[0][v] =
                    vf_max(covered_depth(&range, &sides, &blocks, block, part, 1, 0), tile->depth[0][v]);
        if (drawn % (2 * QUEUE) == 0)
            remeasure(tile);
    }
}

/* Writes the packet in any case, and returns 1 if it is worth keeping: no branch to mispredict. */
GH_INLINE int pack(gh_packet *packet, unsigned vector, const unsigned lanes[GH_MAX_SAMPLES], int samples)
{
    unsigned any = 0, all = ALL_LANES;
    for (int sample = 0; sample < samples; sample++) {
        packet->samples[sample] = (uint16_t)lanes[sample];
        any |= lanes[sample];
        all &= lanes[sample];
    }
    packet->vector = (uint16_t)vector;
    packet->pixels = (uint16_t)any;
    packet->whole_pixels = any == all;
    return any != 0;
}

GH_INLINE int owned(const gh_tile *tile, int32_t tag, const gh_block_set *written, gh_packet *packets, int samples)
{
    int count = 0;
    for (gh_block_set left = *written; has_any(left);) {
        for (unsigned part = 0, v = take_first(&left) * BLOCK_VECTORS; part < BLOCK_VECTORS; part++, v++) {
            unsigned lanes[GH_MAX_SAMPLES];
            for (int sample = 0; sample < samples; sample++)
                lanes[sample] = vi_equal(tile->owner[sample][v], vi_splat(tag));
            count += pack(&packets[count], v, lanes, samples);
        }
    }
    return count;
}

int KERNEL(gh_tile_owned)(const gh_tile *tile, int32_t tag, const gh_block_set *written, gh_packet *packets)
{
    return BY_SAMPLE_COUNT(owned, tile, tag, written, packets);
}

GH_INLINE int test(gh_tile *tile, gh_packet *packets, int samples)
{
    static const unsigned every_lane[GH_MAX_SAMPLES] = {ALL_LANES, ALL_LANES, ALL_LANES, ALL_LANES,
                                                        ALL_LANES, ALL_LANES, ALL_LANES, ALL_LANES};
    depth_range range = depth_in_hand(tile);
    survey blocks;
    survey_blocks(tile, &range, TESTING, &blocks);
    int count = 0;
    for (gh_block_set left = blocks.surely; has_any(left);)
        for (unsigned part = 0, v = take_first(&left) * BLOCK_VECTORS; part < BLOCK_VECTORS; part++, v++)
            count += pack(&packets[count], v, every_lane, samples);
    edges sides;
    edges_in_hand(tile, samples, &sides);
    for (gh_block_set left = blocks.maybe; has_any(left);) {
        for (unsigned part = 0, block = take_first(&left), v = block * BLOCK_VECTORS; part < BLOCK_VECTORS;
             part++, v++) {
            unsigned lanes[GH_MAX_SAMPLES];
            for (int sample = 0; sample < samples; sample++)
                lanes[sample] = vf_above(covered_depth(&range, &sides, &blocks, block, part, samples, sample),
                                         tile->depth[sample][v]);
            count += pack(&packets[count], v, lanes, samples);
        }
    }
    return count;
}

int KERNEL(gh_tile_test)(gh_tile *tile, gh_packet *packets)
{
    if (tile->stale_writes)
        remeasure(tile);
    if (tile->queue.nearest[tile->current] <= tile->farthest)
        return 0;
    return BY_SAMPLE_COUNT(test, tile, packets);
}

void KERNEL(gh_tile_claim)(gh_tile *tile, const gh_triangle *triangle, const gh_packet *packets, int count)
{
    depth_range range = {gh_plane_from(triangle->depth, tile->x, tile->y), triangle->nearest, triangle->farthest,
                         tile->target.pattern};
    int samples = tile->target.samples;
    for (const gh_packet *packet = packets; packet < packets + count; packet++) {
        unsigned v = packet->vector, row = v / BLOCK_VECTORS / BLOCK_COLUMNS,
                 column = v / BLOCK_VECTORS % BLOCK_COLUMNS;
        for (int sample = 0; sample < samples; sample++) {
            vi won = vi_mask(packet->samples[sample]);
            vf depth = sample_depth(&range, v, samples, sample);
            tile->depth[sample][v] = vf_select(won, depth, tile->depth[sample][v]);
            tile->owner[sample][v] &= ~won;
        }
        vf *nearest = &tile->block_nearest[row][column / LANES];
        (*nearest)[column % LANES] = (float)gh_max((*nearest)[column % LANES], range.nearest);
    }
}
