#include "raster/kernel/tile.h"

enum { REMEASURE_AFTER = 16 };

/* A triangle as one tile sees it. Positions are whole pixels from the tile's corner. */
typedef struct {
    int32_t edge[GH_MAX_SAMPLES][3], edge_dx[3], edge_dy[3];
    gh_tile_plane depth;
    gh_pattern pattern;
    float nearest, farthest;
    gh_rectangle blocks;
} local_triangle;

/* Of one row of blocks: those that the triangle may win a sample in, and those that it surely wins whole. */
typedef struct {
    unsigned maybe, surely;
} block_verdicts;

void KERNEL(gh_tile_begin)(gh_tile *tile, gh_target target, int x, int y)
{
    memset(tile->depth, 0, (size_t)target.samples * sizeof *tile->depth);
    memset(tile->owner, 0, (size_t)target.samples * sizeof *tile->owner);
    memset(tile->block_farthest, 0, sizeof tile->block_farthest);
    memset(tile->block_nearest, 0, sizeof tile->block_nearest);
    tile->farthest = 0;
    tile->stale_writes = 0;
    tile->x = x;
    tile->y = y;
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

GH_INLINE void localise(const gh_tile *tile, const gh_triangle *triangle, int samples, local_triangle *out)
{
    out->pattern = tile->target.pattern;
    for (int k = 0; k < 3; k++) {
        gh_edge edge = gh_triangle_edge(triangle, k);
        int64_t corner = ((int64_t)edge.dx * tile->x + (int64_t)edge.dy * tile->y) * GH_SUBPIXELS + edge.origin;
        for (int sample = 0; sample < samples; sample++) {
            /* Whole pixels never change the low bits, so dropping them keeps every sign. So does the clamp: an edge
             * that far off does not reach the tile. */
            int64_t value = (corner + (int64_t)edge.dx * gh_sample_offset(samples, tile->target.pattern, sample, 0) +
                             (int64_t)edge.dy * gh_sample_offset(samples, tile->target.pattern, sample, 1)) >>
                            GH_SUBPIXEL_BITS;
            out->edge[sample][k] = (int32_t)(value > 1 << 30 ? 1 << 30 : value < -(1 << 30) ? -(1 << 30) : value);
        }
        out->edge_dx[k] = edge.dx;
        out->edge_dy[k] = edge.dy;
    }
    out->depth = gh_plane_from(triangle->depth, tile->x, tile->y);
    out->nearest = triangle->nearest;
    out->farthest = triangle->farthest;
    gh_rectangle pixels = gh_triangle_reach(triangle, tile->target, 0);
    out->blocks = (gh_rectangle){gh_max_int(pixels.left - tile->x, 0) / BLOCK_SIDE,
                                 gh_max_int(pixels.top - tile->y, 0) / BLOCK_SIDE,
                                 gh_min_int(pixels.right - tile->x, GH_TILE_WIDTH - 1) / BLOCK_SIDE,
                                 gh_min_int(pixels.bottom - tile->y, GH_TILE_HEIGHT - 1) / BLOCK_SIDE};
}

/* Each step is monotonic in x and y, so its values at a block's corners bound those within. */
GH_INLINE vf depth_at(const local_triangle *t, vf x, vf y)
{
    return vf_clamp(gh_plane_at(t->depth, x, y), t->farthest, t->nearest);
}

/* With `drawing`, also moves the blocks' bounds to where they will be once the triangle is drawn. */
GH_INLINE block_verdicts judge_row(gh_tile *tile, const local_triangle *t, int row, int samples, bool drawing)
{
    block_verdicts verdicts = {0};
    float toward_x = t->depth.dx > 0 ? BLOCK_SIDE : 0, toward_y = t->depth.dy > 0 ? BLOCK_SIDE : 0;
    for (int group = t->blocks.left / LANES; group <= t->blocks.right / LANES; group++) {
        vi column = vi_lane_numbers() + group * LANES, x = column * BLOCK_SIDE;
        vi missed = (column - t->blocks.left) | (t->blocks.right - column), partial = missed;
        for (int k = 0; k < 3; k++) {
            int32_t dx = t->edge_dx[k], dy = t->edge_dy[k], least = t->edge[0][k], most = least;
            for (int sample = 1; sample < samples; sample++) {
                least = gh_min_int(least, t->edge[sample][k]);
                most = gh_max_int(most, t->edge[sample][k]);
            }
            vi corner = x * dx + row * BLOCK_SIDE * dy;
            missed |= corner + (most + (gh_max_int(dx, 0) + gh_max_int(dy, 0)) * (BLOCK_SIDE - 1));
            partial |= corner + (least + (gh_min_int(dx, 0) + gh_min_int(dy, 0)) * (BLOCK_SIDE - 1));
        }
        vf left = vi_to_float(x), top = vf_splat((float)(row * BLOCK_SIDE));
        vf nearest = depth_at(t, left + toward_x, top + toward_y);
        vf farthest = depth_at(t, left + (BLOCK_SIDE - toward_x), top + (BLOCK_SIDE - toward_y));
        vf *known_farthest = &tile->block_farthest[row][group], *known_nearest = &tile->block_nearest[row][group];
        verdicts.maybe |= vi_signs(~missed & (nearest > *known_farthest)) << (group * LANES);
        verdicts.surely |= vi_signs(~partial & (farthest > *known_nearest)) << (group * LANES);
        if (drawing) {
            *known_farthest = vf_max((vf)((vi)farthest & ~(partial >> 31)), *known_farthest);
            *known_nearest = vf_max((vf)((vi)nearest & ~(missed >> 31)), *known_nearest);
        }
    }
    return verdicts;
}

GH_INLINE vf sample_depth(const local_triangle *t, int x, int y, int samples, int sample)
{
    return depth_at(t, (vi_to_float(gh_lane_x()) + gh_depth_offset(samples, t->pattern, sample, 0)) + (float)x,
                    (vi_to_float(gh_lane_y()) + gh_depth_offset(samples, t->pattern, sample, 1)) + (float)y);
}

/* Negative in the lanes whose sample is outside the triangle. */
GH_INLINE vi outside(const local_triangle *t, const vi lane_steps[3], int x, int y, int sample)
{
    vi any = {0};
    for (int k = 0; k < 3; k++)
        any |= lane_steps[k] + (t->edge[sample][k] + t->edge_dx[k] * x + t->edge_dy[k] * y);
    return any;
}

GH_INLINE void step_lanes(const local_triangle *t, vi lane_steps[3])
{
    for (int k = 0; k < 3; k++)
        lane_steps[k] = gh_lane_x() * t->edge_dx[k] + gh_lane_y() * t->edge_dy[k];
}

GH_INLINE unsigned first_vector(int row, int column)
{
    return (unsigned)(row * BLOCK_COLUMNS + column) * BLOCK_VECTORS;
}

/* Returns whether any sample was won. */
GH_INLINE bool occlude_block(gh_tile *tile, const local_triangle *t, const vi lane_steps[3], int row, int column,
                             int32_t tag, int samples, bool surely)
{
    vi any = {0};
    for (unsigned part = 0; part < BLOCK_VECTORS; part++) {
        unsigned v = first_vector(row, column) + part;
        int x = column * BLOCK_SIDE + gh_vector_x(part), y = row * BLOCK_SIDE + gh_vector_y(part);
        for (int sample = 0; sample < samples; sample++) {
            vf depth = sample_depth(t, x, y, samples, sample), *stored = &tile->depth[sample][v];
            vi won = surely ? vi_splat(-1) : (depth > *stored) & ~(outside(t, lane_steps, x, y, sample) >> 31);
            *stored = surely ? depth : vf_select(won, depth, *stored);
            tile->owner[sample][v] = surely ? vi_splat(tag) : vi_select(won, vi_splat(tag), tile->owner[sample][v]);
            any |= won;
        }
    }
    return surely || vi_signs(any);
}

GH_INLINE bool occlude(gh_tile *tile, const gh_triangle *triangle, int32_t tag, gh_blocks *written, int samples)
{
    local_triangle t;
    vi lane_steps[3];
    localise(tile, triangle, samples, &t);
    step_lanes(&t, lane_steps);
    *written = (gh_blocks){0};
    unsigned any = 0;
    for (int row = t.blocks.top; row <= t.blocks.bottom; row++) {
        block_verdicts verdicts = judge_row(tile, &t, row, samples, true);
        unsigned won = verdicts.surely;
        for (unsigned left = verdicts.surely; left; left &= left - 1)
            occlude_block(tile, &t, lane_steps, row, __builtin_ctz(left), tag, samples, true);
        for (unsigned left = verdicts.maybe & ~verdicts.surely; left; left &= left - 1)
            won |= (unsigned)occlude_block(tile, &t, lane_steps, row, __builtin_ctz(left), tag, samples, false)
                   << __builtin_ctz(left);
        written->row[row] = (uint16_t)won;
        any |= won;
    }
    return any;
}

bool KERNEL(gh_tile_occlude)(gh_tile *tile, const gh_triangle *triangle, int32_t tag, gh_blocks *written)
{
    if (triangle->nearest <= tile->farthest)
        return false;
    if (tile->target.samples == 1 ? occlude(tile, triangle, tag, written, 1)
                                  : occlude(tile, triangle, tag, written, 4)) {
        tile->stale_writes++;
        return true;
    }
    /* Hidden triangles come in crowds, so this is the moment when a closer bound pays. */
    if (tile->stale_writes && (tile->stale_writes += 2) > REMEASURE_AFTER * tile->target.samples)
        remeasure(tile);
    return false;
}

GH_INLINE void deepen_block(gh_tile *tile, const local_triangle *t, const vi lane_steps[3], int row, int column)
{
    for (unsigned part = 0; part < BLOCK_VECTORS; part++) {
        int x = column * BLOCK_SIDE + gh_vector_x(part), y = row * BLOCK_SIDE + gh_vector_y(part);
        vf *stored = &tile->depth[0][first_vector(row, column) + part];
        *stored = vf_max((vf)((vi)sample_depth(t, x, y, 1, 0) & ~(outside(t, lane_steps, x, y, 0) >> 31)), *stored);
    }
}

void KERNEL(gh_tile_deepen)(gh_tile *tile, const gh_triangle *triangle)
{
    enum { FEW_COLUMNS = 2 };
    local_triangle t;
    vi lane_steps[3];
    localise(tile, triangle, 1, &t);
    step_lanes(&t, lane_steps);
    /* Drawing a block or two costs less than asking whether to. */
    if (t.blocks.right - t.blocks.left < FEW_COLUMNS) {
        for (int row = t.blocks.top; row <= t.blocks.bottom; row++) {
            deepen_block(tile, &t, lane_steps, row, t.blocks.left);
            if (BLOCK_VECTORS == 1 || t.blocks.right > t.blocks.left)
                deepen_block(tile, &t, lane_steps, row, t.blocks.right);
        }
        return;
    }
    for (int row = t.blocks.top; row <= t.blocks.bottom; row++)
        for (unsigned left = judge_row(tile, &t, row, 1, true).maybe; left; left &= left - 1)
            deepen_block(tile, &t, lane_steps, row, __builtin_ctz(left));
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

GH_INLINE int owned(const gh_tile *tile, int32_t tag, const gh_blocks *written, gh_packet *packets, int samples)
{
    int count = 0;
    for (int row = 0; row < BLOCK_ROWS; row++) {
        for (unsigned left = written->row[row]; left; left &= left - 1) {
            for (unsigned part = 0; part < BLOCK_VECTORS; part++) {
                unsigned v = first_vector(row, __builtin_ctz(left)) + part, lanes[GH_MAX_SAMPLES];
                for (int sample = 0; sample < samples; sample++)
                    lanes[sample] = vi_signs(tile->owner[sample][v] == tag);
                count += pack(&packets[count], v, lanes, samples);
            }
        }
    }
    return count;
}

int KERNEL(gh_tile_owned)(const gh_tile *tile, int32_t tag, const gh_blocks *written, gh_packet *packets)
{
    return tile->target.samples == 1 ? owned(tile, tag, written, packets, 1) : owned(tile, tag, written, packets, 4);
}

GH_INLINE int test_block(const gh_tile *tile, const local_triangle *t, const vi lane_steps[3], int row, int column,
                         gh_packet *packets, int samples, bool surely)
{
    int count = 0;
    for (unsigned part = 0; part < BLOCK_VECTORS; part++) {
        unsigned v = first_vector(row, column) + part, lanes[GH_MAX_SAMPLES];
        int x = column * BLOCK_SIDE + gh_vector_x(part), y = row * BLOCK_SIDE + gh_vector_y(part);
        for (int sample = 0; sample < samples; sample++)
            lanes[sample] = surely ? ALL_LANES
                                   : vi_signs((sample_depth(t, x, y, samples, sample) > tile->depth[sample][v]) &
                                              ~outside(t, lane_steps, x, y, sample));
        count += pack(&packets[count], v, lanes, samples);
    }
    return count;
}

GH_INLINE int test(gh_tile *tile, const gh_triangle *triangle, gh_packet *packets, int samples)
{
    local_triangle t;
    vi lane_steps[3];
    localise(tile, triangle, samples, &t);
    step_lanes(&t, lane_steps);
    int count = 0;
    for (int row = t.blocks.top; row <= t.blocks.bottom; row++) {
        block_verdicts verdicts = judge_row(tile, &t, row, samples, false);
        for (unsigned left = verdicts.surely; left; left &= left - 1)
            count += test_block(tile, &t, lane_steps, row, __builtin_ctz(left), packets + count, samples, true);
        for (unsigned left = verdicts.maybe & ~verdicts.surely; left; left &= left - 1)
            count += test_block(tile, &t, lane_steps, row, __builtin_ctz(left), packets + count, samples, false);
    }
    return count;
}

int KERNEL(gh_tile_test)(gh_tile *tile, const gh_triangle *triangle, gh_packet *packets)
{
    if (tile->stale_writes)
        remeasure(tile);
    if (triangle->nearest <= tile->farthest)
        return 0;
    return tile->target.samples == 1 ? test(tile, triangle, packets, 1) : test(tile, triangle, packets, 4);
}

void KERNEL(gh_tile_claim)(gh_tile *tile, const gh_triangle *triangle, const gh_packet *packets, int count)
{
    local_triangle t;
    int samples = tile->target.samples;
    localise(tile, triangle, samples, &t);
    for (const gh_packet *packet = packets; packet < packets + count; packet++) {
        unsigned v = packet->vector, row = v / BLOCK_VECTORS / BLOCK_COLUMNS,
                 column = v / BLOCK_VECTORS % BLOCK_COLUMNS;
        for (int sample = 0; sample < samples; sample++) {
            vi won = vi_mask(packet->samples[sample]);
            vf depth = sample_depth(&t, gh_vector_x(v), gh_vector_y(v), samples, sample);
            tile->depth[sample][v] = vf_select(won, depth, tile->depth[sample][v]);
            tile->owner[sample][v] &= ~won;
        }
        vf *nearest = &tile->block_nearest[row][column / LANES];
        (*nearest)[column % LANES] = (float)gh_max((*nearest)[column % LANES], t.nearest);
    }
}
