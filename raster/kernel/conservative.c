#include "raster/kernel/conservative.h"

#include <stdlib.h>

/* A triangle as one tile sees it, over pixels from the tile's corner. */
typedef struct {
    /* Scaled so that moving both ends of an edge by 1 along each axis changes it by at most 1. Positive inside. */
    gh_tile_plane edge[3], depth;
    float left, top, right, bottom; /* grown by the margin; the edges alone overshoot at sharp corners */
    float margin, depth_margin, nearest, farthest;
    const gh_triangle *binned;

    uint32_t hashes[3]; /* of its edges, or 0 until a seam needs them */
} local_triangle;

/* A bit for each block of each row. */
typedef struct {
    uint16_t row[BLOCK_ROWS];
} block_rows;

typedef struct {
    vf x, y; /* of the samples */
    vi outer, inner;
    vf nearest, farthest;
} coverage;

void KERNEL(gh_conservative_begin)(gh_conservative_tile *tile, const gh_bins *bins, size_t number,
                                   gh_raster_error error, const uint64_t *wanted)
{
    gh_target target = bins->target;
    for (unsigned block = 0; block < BLOCK_ROWS * BLOCK_COLUMNS; block++) {
        unsigned row = block / BLOCK_COLUMNS, column = block % BLOCK_COLUMNS, pixels = 0;
        for (unsigned line = 0; line < BLOCK_SIDE; line++)
            pixels |= (unsigned)(wanted[row * BLOCK_SIDE + line] >> (column * BLOCK_SIDE) & 15) << (line * BLOCK_SIDE);
        tile->block_min_depth[row][column / LANES][column % LANES] = pixels ? 0 : INFINITY;
        for (unsigned part = 0; part < BLOCK_VECTORS; part++) {
            vf depth = vf_select(vi_mask(pixels >> (part * LANES)), vf_splat(0), vf_splat(INFINITY));
            for (int sample = 0; sample < (pixels ? target.samples : 1); sample++) {
                tile->min_depth[sample][block * BLOCK_VECTORS + part] = depth;
                tile->max_depth[sample][block * BLOCK_VECTORS + part] = vf_splat(0);
            }
        }
    }
    tile->error = error;
    tile->items = bins->items;
    tile->x = gh_tile_rectangle(bins, number).left;
    tile->y = gh_tile_rectangle(bins, number).top;
    tile->target = target;
    tile->depth_aside = target.pattern && target.pattern->mirrored_depth ? 1 - 1 / (float)target.samples : 0;
    memset(tile->seams.is_open, 0, sizeof tile->seams.is_open);
    tile->seams.open_count = 0;
}

/* The wanted blocks in the triangle's box that are not surely nearer than all of it. False if there are none. */
static bool find_blocks(const gh_conservative_tile *tile, const gh_triangle *triangle, float nearest, block_rows *out)
{
    gh_rectangle pixels = gh_triangle_reach(triangle, tile->target, GH_MAX_VERTEX_ERROR);
    int left = gh_max_int(pixels.left - tile->x, 0) / BLOCK_SIDE,
        top = gh_max_int(pixels.top - tile->y, 0) / BLOCK_SIDE,
        right = gh_min_int(pixels.right - tile->x, GH_TILE_WIDTH - 1) / BLOCK_SIDE,
        bottom = gh_min_int(pixels.bottom - tile->y, GH_TILE_HEIGHT - 1) / BLOCK_SIDE;
    unsigned columns = (2u << right) - (1u << left), any = 0;
    *out = (block_rows){0};
    for (int row = top; row <= bottom; row++) {
        unsigned open = 0;
        for (int group = left / LANES; group <= right / LANES; group++)
            open |= vi_signs(tile->block_min_depth[row][group] <= nearest) << (group * LANES);
        out->row[row] = (uint16_t)(open & columns);
        any |= open & columns;
    }
    return any;
}

typedef struct {
    float gain;      /* on what moving its vertices does to a depth */
    float overshoot; /* how far beyond its vertices' depths a sample's may be */
} extrapolation;

/* A depth may be taken outside the snapped triangle: beside its sample, or within the vertices that clipping
 * made and that were snapped in turn. Snapping may all but flatten a sliver, whose slope then knows no bounds. */
GH_INLINE extrapolation extrapolation_of(const gh_conservative_tile *tile, const gh_triangle *t)
{
    const double least_area = (GH_COARSEST_GRID * GH_SUBPIXELS) * (GH_COARSEST_GRID * GH_SUBPIXELS);
    const float snap = (float)tile->error.snapping / GH_SUBPIXELS;
    if (tile->depth_aside == 0 && !gh_is_cut_off(t, tile->target))
        return (extrapolation){1, 0};
    double area = fabs((double)(t->x[1] - t->x[0]) * (t->y[2] - t->y[0]) -
                       (double)(t->y[1] - t->y[0]) * (t->x[2] - t->x[0])),
           across = 0, around = 1;
    for (int k = 0; k < 3; k++) {
        across += abs(t->y[k] - t->y[(k + 1) % 3]);
        around += abs(t->y[k] - t->y[(k + 1) % 3]) + abs(t->x[k] - t->x[(k + 1) % 3]);
    }
    /* The weights of the vertices there, in all, once the triangle is as thin as it may get. */
    double outside = tile->depth_aside * across + 2 * snap * around;
    float gain = (float)(1 + outside * GH_SUBPIXELS / gh_max(area - tile->error.snapping * around, least_area));
    float slope = (float)(fabs(t->depth.dx) + fabs(t->depth.dy));
    return (extrapolation){gain, tile->depth_aside * (float)fabs(t->depth.dx) * (1 + tile->error.widening / 4) +
                                     snap * slope * (gain + 1)};
}

/* Returns how many times the usual error is left. */
static float skew_depth(const gh_conservative_tile *tile, const gh_triangle *triangle, gh_plane *depth)
{
    gh_skew skew;
    if (!gh_skew_of_triangle(tile->items, triangle, tile->target, tile->error.snap, &skew))
        return 1;
    gh_plane was = *depth, *by = skew.shift;
    *depth = (gh_plane){was.dx + was.dx * by[0].dx + was.dy * by[1].dx, was.dy + was.dx * by[0].dy + was.dy * by[1].dy,
                        was.origin + was.dx * by[0].origin + was.dy * by[1].origin};
    gh_tile_plane error = gh_plane_from(skew.error, tile->x, tile->y);
    return (float)gh_clamp(error.origin + gh_max(error.dx, 0) * GH_TILE_WIDTH + gh_max(error.dy, 0) * GH_TILE_HEIGHT, 1,
                           64);
}

GH_INLINE void localise(const gh_conservative_tile *tile, const gh_triangle *triangle, extrapolation beyond,
                        bool backdrop, local_triangle *out)
{
    gh_plane depth = triangle->depth;
    out->binned = triangle;
    out->hashes[0] = out->hashes[1] = out->hashes[2] = 0;
    float unsteadiness = tile->error.snap && !backdrop ? skew_depth(tile, triangle, &depth) : 1;
    out->depth = gh_plane_from(depth, tile->x, tile->y);
    float slope = fabsf(out->depth.dx) + fabsf(out->depth.dy);
    double nearest_here = gh_min(out->depth.origin + slope * GH_TILE_WIDTH, triangle->nearest);
    out->margin = (float)gh_clamp(tile->error.snapping + tile->error.sway * nearest_here * GH_SUBPIXELS,
                                  tile->error.snapping, GH_MAX_VERTEX_ERROR) /
                  GH_SUBPIXELS;
    out->depth_margin = out->margin * slope * (unsteadiness * beyond.gain + tile->error.widening);
    out->nearest = triangle->nearest + beyond.overshoot;
    out->farthest = triangle->farthest - beyond.overshoot;
    if (backdrop)
        out->depth_margin = 0;
    out->left = out->top = INFINITY;
    out->right = out->bottom = -INFINITY;
    for (int k = 0; k < 3; k++) {
        int to = k == 2 ? 0 : k + 1;
        double x = (double)triangle->x[k] / GH_SUBPIXELS - tile->x, y = (double)triangle->y[k] / GH_SUBPIXELS - tile->y;
        double dx = triangle->y[k] - triangle->y[to], dy = triangle->x[to] - triangle->x[k];
        double scale = 1 / gh_max(fabs(dx) + fabs(dy), 1);
        out->edge[k] = (gh_tile_plane){(float)(dx * scale), (float)(dy * scale), (float)(-(dx * x + dy * y) * scale)};
        out->left = (float)gh_min(out->left, x - out->margin);
        out->right = (float)gh_max(out->right, x + out->margin);
        out->top = (float)gh_min(out->top, y - out->margin);
        out->bottom = (float)gh_max(out->bottom, y + out->margin);
    }
}

GH_INLINE vf highest_in_blocks(gh_tile_plane plane, vf x, float y)
{
    return gh_plane_at(plane, x + (plane.dx > 0 ? (float)BLOCK_SIDE : 0),
                       vf_splat(y + (plane.dy > 0 ? BLOCK_SIDE : 0)));
}

/* Those of a row's blocks that the triangle may reach and not be hidden in. */
GH_INLINE unsigned reached_blocks(const gh_conservative_tile *tile, const local_triangle *t, int row, unsigned blocks,
                                  bool tested)
{
    unsigned reached = 0;
    for (int group = 0; group < BLOCK_COLUMNS / LANES && blocks; group++) {
        if (!(blocks >> (group * LANES) & ALL_LANES))
            continue;
        vf x = vi_to_float((vi_lane_numbers() + group * LANES) * BLOCK_SIDE);
        float y = (float)(row * BLOCK_SIDE);
        vi open = vi_splat(-1);
        for (int k = 0; k < 3; k++)
            open &= highest_in_blocks(t->edge[k], x, y) >= -t->margin;
        if (tested)
            open &= vf_clamp(highest_in_blocks(t->depth, x, y) + t->depth_margin, t->farthest, t->nearest) +
                        tile->error.depth >=
                    tile->block_min_depth[row][group];
        reached |= vi_signs(open) << (group * LANES);
    }
    return reached & blocks;
}

GH_INLINE coverage cover(const gh_conservative_tile *tile, const local_triangle *t, unsigned vector, int samples,
                         int sample)
{
    vf x = vi_to_float(gh_lane_x() + gh_vector_x(vector)) +
           (float)gh_sample_offset(samples, tile->target.pattern, sample, 0) / GH_SUBPIXELS;
    vf y = vi_to_float(gh_lane_y() + gh_vector_y(vector)) +
           (float)gh_sample_offset(samples, tile->target.pattern, sample, 1) / GH_SUBPIXELS;
    vf inside =
        vf_min(vf_min(gh_plane_at(t->edge[0], x, y), gh_plane_at(t->edge[1], x, y)), gh_plane_at(t->edge[2], x, y));
    vf depth = gh_plane_at(
        t->depth,
        vi_to_float(gh_lane_x() + gh_vector_x(vector)) + gh_depth_offset(samples, tile->target.pattern, sample, 0), y);
    return (coverage){.x = x,
                      .y = y,
                      .outer =
                          (inside >= -t->margin) & (x >= t->left) & (x <= t->right) & (y >= t->top) & (y <= t->bottom),
                      .inner = inside > t->margin,
                      .nearest = vf_clamp(depth + t->depth_margin, t->farthest, t->nearest) + tile->error.depth,
                      .farthest = vf_clamp(depth - t->depth_margin, t->farthest, t->nearest) - tile->error.depth};
}

static void open_seams(gh_conservative_tile *tile, unsigned vector)
{
    gh_seams *seams = &tile->seams;
    seams->is_open[vector] = true;
    seams->open[seams->open_count++] = (uint16_t)vector;
    for (int sample = 0; sample < tile->target.samples; sample++)
        seams->at[sample][vector] = (gh_seam){.nearest = vf_splat(-INFINITY)};
}

/* Each lane takes its occluder when it first joins a seam, so that the width of a vector cannot matter. */
GH_INLINE void note_occluder(gh_conservative_tile *tile, unsigned vector, int sample, gh_depth_rule rule)
{
    gh_seam *seam = &tile->seams.at[sample][vector];
    vf occluder = vf_splat(rule == GH_DEPTH_BACKDROP || rule == GH_DEPTH_UNTESTED ? -INFINITY : tile->error.farthest);
    if (rule == GH_DEPTH_TESTED)
        occluder = vf_max(occluder, tile->max_depth[sample][vector]);
    seam->occluder = vf_select(seam->nearest == -INFINITY, occluder, seam->occluder);
}

/* Whether the coordinates come within the margin of the span between two vertices, which are in subpixels. */
GH_INLINE vi is_beside(vf coordinate, int32_t from, int32_t to, int origin, float margin)
{
    float low = (float)(gh_min_int(from, to) - origin * GH_SUBPIXELS) / GH_SUBPIXELS;
    float high = (float)(gh_max_int(from, to) - origin * GH_SUBPIXELS) / GH_SUBPIXELS;
    return (coordinate >= low - margin) & (coordinate <= high + margin);
}

/* Adds the triangle to the seams of the samples that are in its outer coverage and not in its inner one. */
static void join_seams(gh_conservative_tile *tile, local_triangle *t, unsigned vector, int sample, gh_depth_rule rule,
                       const coverage *c, vi lanes)
{
    const gh_triangle *binned = t->binned;
    if (!tile->seams.is_open[vector])
        open_seams(tile, vector);
    note_occluder(tile, vector, sample, rule);
    if (!(t->hashes[0] | t->hashes[1] | t->hashes[2]))
        gh_hash_edges(binned, tile->items[binned->item].transform, t->hashes);
    bool has_area = (int64_t)(binned->x[1] - binned->x[0]) * (binned->y[2] - binned->y[0]) !=
                    (int64_t)(binned->y[1] - binned->y[0]) * (binned->x[2] - binned->x[0]);
    gh_seam part = {.covered = vi_splat(has_area ? -1 : 0), .nearest = c->nearest, .farthest = c->farthest};
    for (int k = 0; k < 3; k++) {
        int to = (k + 1) % 3;
        vf inside = gh_plane_at(t->edge[k], c->x, c->y);
        vi near = (vf_abs(inside) <= t->margin) & is_beside(c->x, binned->x[k], binned->x[to], tile->x, t->margin) &
                  is_beside(c->y, binned->y[k], binned->y[to], tile->y, t->margin);
        part.outline += (vu)near & t->hashes[k];
        part.covered &= inside > -0.5f / GH_SUBPIXELS;
    }
    /* Two triangles near one sample are at most two margins apart. Twice that allows for a rough surface. */
    gh_seam_add(&tile->seams.at[sample][vector], lanes, part, 4 * t->depth_margin);
}

void KERNEL(gh_conservative_close_seams)(gh_conservative_tile *tile, bool writes_depth)
{
    gh_seams *seams = &tile->seams;
    for (int i = 0; i < seams->open_count; i++) {
        unsigned vector = seams->open[i];
        seams->is_open[vector] = false;
        for (int sample = 0; sample < tile->target.samples && writes_depth; sample++) {
            const gh_seam *seam = &seams->at[sample][vector];
            vf *min_depth = &tile->min_depth[sample][vector];
            *min_depth = vf_select(gh_seam_is_watertight(seam), vf_max(*min_depth, seam->farthest), *min_depth);
        }
    }
    seams->open_count = 0;
}

GH_INLINE void occlude_block(gh_conservative_tile *tile, local_triangle *t, unsigned row, unsigned column,
                             bool depth_only)
{
    unsigned first = (row * BLOCK_COLUMNS + column) * BLOCK_VECTORS;
    int samples = depth_only ? 1 : tile->target.samples;
    vf least = vf_splat(INFINITY);
    for (unsigned v = first; v < first + BLOCK_VECTORS; v++) {
        for (int sample = 0; sample < samples; sample++) {
            coverage c = cover(tile, t, v, samples, sample);
            vf *min_depth = &tile->min_depth[sample][v], *max_depth = &tile->max_depth[sample][v];
            *min_depth =
                vf_select(c.inner & (c.farthest > tile->error.farthest), vf_max(*min_depth, c.farthest), *min_depth);
            least = vf_min(least, *min_depth);
            vi on_edge = c.outer & ~c.inner & (c.nearest >= *min_depth);
            if (vi_signs(on_edge) && !t->binned->back_face)
                join_seams(tile, t, v, sample, GH_DEPTH_PREPASSED, &c, on_edge);
            if (depth_only)
                *max_depth = vf_select(c.outer, vf_max(*max_depth, c.nearest), *max_depth);
        }
    }
    if (!vi_signs(least == 0))
        tile->block_min_depth[row][column / LANES][column % LANES] = vf_lowest(least);
}

GH_INLINE void occlude(gh_conservative_tile *tile, const gh_triangle *triangle, bool depth_only)
{
    block_rows blocks;
    local_triangle t;
    extrapolation beyond = extrapolation_of(tile, triangle);
    if (!find_blocks(tile, triangle, triangle->nearest + (depth_only ? beyond.overshoot + tile->error.depth : 0),
                     &blocks))
        return;
    localise(tile, triangle, beyond, false, &t);
    for (unsigned row = 0; row < BLOCK_ROWS; row++)
        for (unsigned left = reached_blocks(tile, &t, (int)row, blocks.row[row], true); left; left &= left - 1)
            occlude_block(tile, &t, row, (unsigned)__builtin_ctz(left), depth_only);
}

void KERNEL(gh_conservative_occlude)(gh_conservative_tile *tile, const gh_triangle *triangle)
{
    occlude(tile, triangle, false);
}

void KERNEL(gh_conservative_draw_depth)(gh_conservative_tile *tile, const gh_triangle *triangle)
{
    occlude(tile, triangle, true);
}

/* Returns 1 if the packet is worth keeping. */
GH_INLINE int test_vector(gh_conservative_tile *tile, local_triangle *t, unsigned v, gh_depth_rule rule, bool has_seams,
                          gh_conservative_packet *packet)
{
    unsigned any = 0, unlike = 0;
    for (int sample = 0; sample < tile->target.samples; sample++) {
        coverage c = cover(tile, t, v, tile->target.samples, sample);
        vf min_depth = tile->min_depth[sample][v], *max_depth = &tile->max_depth[sample][v];
        c.outer &= rule == GH_DEPTH_BACKDROP   ? min_depth == 0
                   : rule == GH_DEPTH_UNTESTED ? min_depth < INFINITY
                                               : c.nearest >= min_depth;
        packet->joined[sample] = has_seams ? (uint16_t)vi_signs(c.outer & ~c.inner) : 0;
        if (packet->joined[sample])
            join_seams(tile, t, v, sample, rule, &c, c.outer & ~c.inner);
        if (rule == GH_DEPTH_TESTED)
            c.inner &= c.farthest > vf_max(*max_depth, vf_splat(tile->error.farthest));
        if (rule == GH_DEPTH_PREPASSED)
            *max_depth = vf_select(c.outer, vf_max(*max_depth, c.nearest), *max_depth);
        packet->samples[sample] = (uint16_t)vi_signs(c.outer);
        packet->inner[sample] = rule == GH_DEPTH_PREPASSED ? 0 : (uint16_t)vi_signs(c.outer & c.inner);
        any |= packet->samples[sample];
        unlike |= (unsigned)(packet->samples[sample] ^ packet->samples[0]) |
                  (unsigned)(packet->inner[sample] ^ packet->inner[0]);
    }
    packet->vector = (uint16_t)v;
    packet->pixels = (uint16_t)any;
    packet->whole_pixels = !unlike;
    return any != 0;
}

int KERNEL(gh_conservative_test)(gh_conservative_tile *tile, const gh_triangle *triangle, gh_depth_rule rule,
                                 gh_conservative_packet *packets)
{
    block_rows blocks;
    local_triangle t;
    extrapolation beyond = extrapolation_of(tile, triangle);
    float nearest = rule == GH_DEPTH_BACKDROP   ? 0
                    : rule == GH_DEPTH_UNTESTED ? FLT_MAX
                                                : triangle->nearest + beyond.overshoot + tile->error.depth;
    if (!find_blocks(tile, triangle, nearest, &blocks))
        return 0;
    localise(tile, triangle, beyond, rule == GH_DEPTH_BACKDROP, &t);
    /* The one seam of a quad is not worth the work, and rain is thousands of them. */
    bool has_seams =
        rule != GH_DEPTH_PREPASSED && !triangle->back_face && tile->items[triangle->item].mesh->faces.count > 2;
    int count = 0;
    for (unsigned row = 0; row < BLOCK_ROWS; row++) {
        unsigned left = reached_blocks(tile, &t, (int)row, blocks.row[row], rule != GH_DEPTH_UNTESTED);
        for (; left; left &= left - 1) {
            unsigned first = (row * BLOCK_COLUMNS + (unsigned)__builtin_ctz(left)) * BLOCK_VECTORS;
            for (unsigned v = first; v < first + BLOCK_VECTORS; v++) {
                packets[count].item = triangle->item;
                count += test_vector(tile, &t, v, rule, has_seams, &packets[count]);
            }
        }
    }
    return count;
}

void KERNEL(gh_conservative_write_depth)(gh_conservative_tile *tile, const gh_triangle *triangle,
                                         const gh_conservative_packet *packets, int count)
{
    local_triangle t;
    localise(tile, triangle, extrapolation_of(tile, triangle), false, &t);
    for (const gh_conservative_packet *packet = packets; packet < packets + count; packet++) {
        for (int sample = 0; sample < tile->target.samples; sample++) {
            coverage c = cover(tile, &t, packet->vector, tile->target.samples, sample);
            vf *min_depth = &tile->min_depth[sample][packet->vector],
               *max_depth = &tile->max_depth[sample][packet->vector];
            *min_depth = vf_select(vi_mask(packet->inner[sample]), vf_max(*min_depth, c.farthest), *min_depth);
            *max_depth = vf_select(vi_mask(packet->samples[sample]), vf_max(*max_depth, c.nearest), *max_depth);
        }
    }
}
