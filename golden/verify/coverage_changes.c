#include "golden/verify/coverage_changes.h"

#include "base/hash.h"
#include "golden/verify/pick.h"

#include <string.h>

enum { MOST_NEARBY = 48 };

/* What our own grid leaves open, in pixels: half a step, and a little for rounding. */
#define TIE (0.6 / GH_SUBPIXELS)

typedef struct {
    double x, y;
} point;

/* Positive inside. */
static double distance_from(point from, point to, point sample, vec2s *inwards)
{
    double dx = from.y - to.y, dy = to.x - from.x, length = gh_max(sqrt(dx * dx + dy * dy), 1e-9);
    *inwards = gh_vec2(dx / length, dy / length);
    return (dx * (sample.x - from.x) + dy * (sample.y - from.y)) / length;
}

static point vertex_of(const gh_triangle *t, int k)
{
    return (point){(double)t->x[k % 3] / GH_SUBPIXELS, (double)t->y[k % 3] / GH_SUBPIXELS};
}

/* Our own grid has rounded it once already, so a tie goes the way that is asked for. */
static point snapped(point p, vec2s way)
{
    return (point){GH_COARSEST_GRID * floor((p.x + copysign(TIE, way.x)) / GH_COARSEST_GRID + 0.5),
                   GH_COARSEST_GRID * floor((p.y + copysign(TIE, way.y)) / GH_COARSEST_GRID + 0.5)};
}

static uint32_t hash_of_vertex(const gh_triangle *t, int k)
{
    return gh_hash_with((uint32_t)t->x[k % 3], (uint32_t)t->y[k % 3]);
}

/* The edge of a triangle that a sample is least inside of. */
typedef struct {
    int from;
    double inside, depth;
    vec2s inwards;
} edge;

static edge edge_at(const gh_triangle *t, point sample)
{
    edge out = {
        .inside = INFINITY,
        .depth = gh_clamp(t->depth.origin + t->depth.dx * sample.x + t->depth.dy * sample.y, t->farthest, t->nearest)};
    for (int k = 0; k < 3; k++) {
        vec2s inwards;
        double inside = distance_from(vertex_of(t, k), vertex_of(t, k + 1), sample, &inwards);
        out = inside < out.inside ? (edge){k, inside, out.depth, inwards} : out;
    }
    return out;
}

/* Takes the nearest edge that could show at a sample, if that is nearer than the coverage change's. */
static void look_at_sample(gh_coverage_change *change, const gh_binned_frame *binned, const gh_triangle **nearby,
                           int count, point sample)
{
    edge edges[MOST_NEARBY];
    double front = 0;
    for (int i = 0; i < count; i++) {
        edges[i] = edge_at(nearby[i], sample);
        if (edges[i].inside >= 0 && nearby[i]->item < binned->job.opaque_items)
            front = gh_max(front, edges[i].depth);
    }
    for (int i = 0; i < count; i++) {
        const gh_triangle *t = nearby[i];
        edge own = edges[i];
        if (fabs(own.inside) >= change->distance || own.depth < 0.99 * front)
            continue;
        vec2s way = glms_vec2_scale(own.inwards, own.inside < 0 ? -1.0f : 1.0f), unused;
        double coarsely = distance_from(snapped(vertex_of(t, own.from), way), snapped(vertex_of(t, own.from + 1), way),
                                        sample, &unused);
        const gh_source *source = gh_source_of(&binned->job, t->item);
        change->item = t->item;
        change->edge = hash_of_vertex(t, own.from) + hash_of_vertex(t, own.from + 1);
        change->at =
            (gh_landmark){sample.x - binned->job.lens.centre[0], sample.y - binned->job.lens.centre[1],
                          source->pass == GH_PASS_SKY ? 0 : own.depth, glms_vec3(source->instance->transform.col[3])};
        change->way = way;
        change->distance = fabs(own.inside);
        change->by_snapping = coarsely * copysign(1, own.inside) < TIE;
    }
}

static bool trace(gh_coverage_change *out, const gh_binned_frame *binned, size_t pixel)
{
    gh_target target = binned->bins.target;
    int x = (int)(pixel % (size_t)target.width), y = (int)(pixel / (size_t)target.width), count = 0;
    const gh_triangle *nearby[MOST_NEARBY];
    gh_bin_cursor cursor = gh_cursor_at(binned, x, y);
    for (const gh_triangle *t; count < MOST_NEARBY && (t = gh_bin_next(&cursor));)
        if (gh_covers(t, x, y, GH_EDGE_REACH) && !gh_is_hidden(gh_source_of(&binned->job, t->item)))
            nearby[count++] = t;
    *out = (gh_coverage_change){.pixel = pixel, .distance = GH_EDGE_REACH};
    for (int sample = 0; sample < target.samples; sample++)
        look_at_sample(out, binned, nearby, count,
                       (point){x + (double)gh_sample_offset(target.samples, target.pattern, sample, 0) / GH_SUBPIXELS,
                               y + (double)gh_sample_offset(target.samples, target.pattern, sample, 1) / GH_SUBPIXELS});
    return out->distance > TIE && out->distance < GH_EDGE_REACH;
}

typedef GH_LIST(uint32_t) pixel_list;

/* In a scattered order, so that those which fit are a fair sample. Returns the new count. */
static size_t trace_some(gh_coverage_change *out, size_t count, size_t room, const gh_binned_frame *binned,
                         pixel_list pixels)
{
    for (size_t i = 0, most = 3 * (room - count); i < pixels.count && i < most && count < room; i++) {
        uint32_t *chosen = &pixels.items[i + gh_hash((uint32_t)i) % (pixels.count - i)];
        count += trace(&out[count], binned, *chosen);
        *chosen = pixels.items[i];
    }
    return count;
}

void gh_find_coverage_changes(gh_coverage_changes *out, const gh_verification *verification)
{
    const gh_comparison *c = &verification->comparison;
    size_t size = gh_comparison_size(c);
    gh_arena arena = {0};
    pixel_list failing = {0}, others = {0};
    out->hold_count = 0;
    for (size_t i = 0; i < size; i++)
        if (c->difference[i] > GH_COVERAGE_LEVELS)
            GH_PUSH(&arena, *(c->marks[i] == GH_MARK_FAILING ? &failing : &others), (uint32_t)i);

    out->count = trace_some(out->items, 0, GH_MOST_COVERAGE_CHANGES / 4, verification->binned, failing);
    out->count = trace_some(out->items, out->count, GH_MOST_COVERAGE_CHANGES, verification->binned, others);
    gh_arena_free(&arena);
}

void gh_find_holds(gh_coverage_changes *changes, const gh_verification *verification, const gh_image *predicted)
{
    const gh_comparison *c = &verification->comparison;
    const uint8_t *estimate = predicted->pixels;
    gh_arena arena = {0};
    pixel_list held = {0};
    for (size_t i = 0, size = gh_comparison_size(c); i < size; i++) {
        if (memcmp(estimate + 4 * i, c->expected + 4 * i, 4) == 0 || c->marks[i] == GH_MARK_MASKED)
            continue;
        int apart = gh_farthest_apart(estimate + 4 * i, c->actual + 4 * i).levels;
        if (apart > GH_COVERAGE_LEVELS && apart > 2 * c->difference[i])
            GH_PUSH(&arena, held, (uint32_t)i);
    }
    size_t room = changes->hold_count + GH_MOST_HOLDS / 4;
    changes->hold_count = trace_some(changes->holds, changes->hold_count, room < GH_MOST_HOLDS ? room : GH_MOST_HOLDS,
                                     verification->binned, held);
    gh_arena_free(&arena);
}
