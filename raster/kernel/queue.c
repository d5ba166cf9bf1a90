#include "raster/kernel/queue.h"

/* An edge whose function is beyond this does not reach the tile, so only its sign matters. */
#define FAR_OFF (1 << 30)

/* A value in subpixels, as whole pixels and a positive rest. Products of the parts fit in a lane. */
typedef struct {
    vi pixels, rest;
} split;

GH_INLINE split split_of(vi subpixels)
{
    return (split){subpixels >> GH_SUBPIXEL_BITS, subpixels & (GH_SUBPIXELS - 1)};
}

GH_INLINE vi wrapping_product(vi a, vi b)
{
    return (vi)((vu)a * (vu)b);
}

/* As gh_triangle_edge. Whole pixels never change the function's low bits, so dropping them keeps every sign. */
GH_INLINE void find_edge(gh_queue *queue, int first, int k, const vi x[3], const vi y[3], gh_target target)
{
    vi dx = y[k] - y[(k + 1) % 3], dy = x[(k + 1) % 3] - x[k], loses_ties = (dx < 0) | ((dx == 0) & (dy <= 0));
    split to_x = split_of(-x[k]), to_y = split_of(-y[k]), by_x = split_of(dx), by_y = split_of(dy);
    vf roughly = vi_to_float(dx) * vi_to_float(to_x.pixels) + vi_to_float(dy) * vi_to_float(to_y.pixels);
    vi far_off = vf_abs(roughly) > (float)FAR_OFF, sign = vi_select(roughly > 0, vi_splat(FAR_OFF), vi_splat(-FAR_OFF));
    vi whole =
        vi_select(far_off, sign, (vi)((vu)wrapping_product(dx, to_x.pixels) + (vu)wrapping_product(dy, to_y.pixels)));
    vi least = vi_splat(INT32_MAX), most = vi_splat(INT32_MIN);
    for (int sample = 0; sample < target.samples; sample++) {
        vi across = to_x.rest + gh_sample_offset(target.samples, target.pattern, sample, 0),
           down = to_y.rest + gh_sample_offset(target.samples, target.pattern, sample, 1);
        vi value = whole + by_x.pixels * across + by_y.pixels * down +
                   ((by_x.rest * across + by_y.rest * down + loses_ties) >> GH_SUBPIXEL_BITS);
        vi_store(&queue->edge[k].at_sample[sample][first], value);
        least = vi_min(least, value);
        most = vi_max(most, value);
    }
    const vi zero = {0};
    vi_store(&queue->edge[k].dx[first], dx);
    vi_store(&queue->edge[k].dy[first], dy);
    vi_store(&queue->edge[k].most[first], most + (vi_max(dx, zero) + vi_max(dy, zero)) * (BLOCK_SIDE - 1));
    vi_store(&queue->edge[k].least[first], least + (vi_min(dx, zero) + vi_min(dy, zero)) * (BLOCK_SIDE - 1));
}

/* As gh_triangle_reach, along one axis. */
GH_INLINE void find_blocks(gh_queue *queue, int first, int axis, const vi at[3], int inset, int last_pixel)
{
    vi from = (vi_min(vi_min(at[0], at[1]), at[2]) + (inset - 1)) >> GH_SUBPIXEL_BITS,
       to = (vi_max(vi_max(at[0], at[1]), at[2]) - inset) >> GH_SUBPIXEL_BITS;
    vi_store(&queue->first_block[axis][first], (vi)((vu)vi_max(from, vi_splat(0)) / BLOCK_SIDE));
    vi_store(&queue->last_block[axis][first],
             (vi)((vu)vi_max(vi_min(to, vi_splat(last_pixel)), vi_splat(0)) / BLOCK_SIDE));
    vf slope = vf_load(axis ? &queue->depth_dy[first] : &queue->depth_dx[first]);
    vf_store(&queue->nearest_corner[axis][first], vf_select(slope > 0, vf_splat(BLOCK_SIDE), vf_splat(0)));
}

void KERNEL(gh_queue_fill)(gh_queue *queue, gh_bin_cursor *cursor, const int corner[2], float hidden)
{
    gh_bin_cursor walk = *cursor;
    int count = 0;
    /* All are asked for before any is read, so that they come from memory together. */
    for (int end = QUEUE; end == QUEUE && count < QUEUE * 3 / 4;) {
        for (end = count; end < QUEUE && (queue->triangles[end] = gh_bin_next(&walk));)
            end++;
        for (int i = count; i < end; i++) {
            const gh_triangle *triangle = queue->triangles[count] = queue->triangles[i];
            count += triangle->nearest > hidden;
        }
    }
    *cursor = walk;
    queue->count = count;

    for (int i = 0; i < count; i++) {
        const gh_triangle *triangle = queue->triangles[i];
        for (int k = 0; k < 3; k++) {
            queue->vertices[0][k][i] = triangle->x[k];
            queue->vertices[1][k][i] = triangle->y[k];
        }
        gh_tile_plane depth = gh_plane_from(triangle->depth, corner[0], corner[1]);
        queue->depth_dx[i] = depth.dx;
        queue->depth_dy[i] = depth.dy;
        queue->depth_origin[i] = depth.origin;
        queue->nearest[i] = triangle->nearest;
        queue->farthest[i] = triangle->farthest;
    }
    gh_target target = cursor->bins->target;
    const int sides[2] = {gh_min_int(target.width - corner[0], GH_TILE_WIDTH),
                          gh_min_int(target.height - corner[1], GH_TILE_HEIGHT)};
    for (int first = 0; first < count; first += LANES) {
        vi at[2][3];
        for (int axis = 0; axis < 2; axis++) {
            for (int k = 0; k < 3; k++)
                at[axis][k] = vi_load(&queue->vertices[axis][k][first]) - corner[axis] * GH_SUBPIXELS;
            find_blocks(queue, first, axis, at[axis], gh_sample_inset(target, 0), sides[axis] - 1);
        }
        for (int k = 0; k < 3; k++)
            find_edge(queue, first, k, at[0], at[1], target);
    }
}
