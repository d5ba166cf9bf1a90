#include "golden/diagnose/coverage_changes.h"

#include "base/hash.h"
#include "golden/diagnose/fit.h"
#include "golden/diagnose/residual.h"
#include "raster/skew.h"

#include <string.h>

enum { MOST_NEARBY = 48 };

/* In pixels: the farthest that an edge is looked for, and what our own grid leaves open. */
#define REACH 0.5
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

static point corner_of(const gh_triangle *t, int k)
{
    return (point){(double)t->x[k % 3] / GH_SUBPIXELS, (double)t->y[k % 3] / GH_SUBPIXELS};
}

/* Our own grid has rounded it once already, so a tie goes the way that is asked for. */
static point snapped(point p, vec2s way)
{
    return (point){GH_COARSEST_GRID * floor((p.x + copysign(TIE, way.x)) / GH_COARSEST_GRID + 0.5),
                   GH_COARSEST_GRID * floor((p.y + copysign(TIE, way.y)) / GH_COARSEST_GRID + 0.5)};
}

static uint32_t hash_of_corner(const gh_triangle *t, int k)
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
        double inside = distance_from(corner_of(t, k), corner_of(t, k + 1), sample, &inwards);
        out = inside < out.inside ? (edge){k, inside, out.depth, inwards} : out;
    }
    return out;
}

/* Takes the nearest edge that could show at a sample, if that is nearer than the flip's. */
static void look_at_sample(gh_flip *flip, const gh_binned_frame *binned, const gh_triangle **nearby, int count,
                           point sample)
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
        if (fabs(own.inside) >= flip->distance || own.depth < 0.99 * front)
            continue;
        vec2s way = glms_vec2_scale(own.inwards, own.inside < 0 ? -1.0f : 1.0f), unused;
        double coarsely = distance_from(snapped(corner_of(t, own.from), way), snapped(corner_of(t, own.from + 1), way),
                                        sample, &unused);
        const gh_source *source = gh_source_of(&binned->job, t->item);
        flip->item = t->item;
        flip->edge = hash_of_corner(t, own.from) + hash_of_corner(t, own.from + 1);
        flip->at =
            (gh_landmark){sample.x - binned->job.lens.centre[0], sample.y - binned->job.lens.centre[1],
                          source->pass == GH_PASS_SKY ? 0 : own.depth, glms_vec3(source->instance->transform.col[3])};
        flip->way = way;
        flip->distance = fabs(own.inside);
        flip->by_snapping = coarsely * copysign(1, own.inside) < TIE;
    }
}

static bool trace(gh_flip *out, const gh_binned_frame *binned, size_t pixel)
{
    gh_target target = binned->bins.target;
    int x = (int)(pixel % (size_t)target.width), y = (int)(pixel / (size_t)target.width), count = 0;
    const gh_triangle *nearby[MOST_NEARBY];
    gh_bin_cursor cursor = gh_cursor_at(binned, x, y);
    for (const gh_triangle *t; count < MOST_NEARBY && (t = gh_bin_next(&cursor));)
        if (gh_covers(t, x, y, REACH) && !gh_is_hidden(gh_source_of(&binned->job, t->item)))
            nearby[count++] = t;
    *out = (gh_flip){.pixel = pixel, .distance = REACH};
    for (int sample = 0; sample < target.samples; sample++)
        look_at_sample(out, binned, nearby, count,
                       (point){x + (double)gh_sample_offset(target.samples, target.pattern, sample, 0) / GH_SUBPIXELS,
                               y + (double)gh_sample_offset(target.samples, target.pattern, sample, 1) / GH_SUBPIXELS});
    return out->distance > TIE && out->distance < REACH;
}

typedef GH_LIST(uint32_t) pixel_list;

/* In a scattered order, so that those which fit are a fair sample. Returns the new count. */
static size_t trace_some(gh_flip *out, size_t count, size_t room, const gh_binned_frame *binned, pixel_list pixels)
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

void gh_find_holds(gh_coverage_changes *flips, const gh_verification *verification, const gh_image *predicted)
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
    size_t room = flips->hold_count + GH_MOST_HOLDS / 4;
    flips->hold_count = trace_some(flips->holds, flips->hold_count, room < GH_MOST_HOLDS ? room : GH_MOST_HOLDS,
                                   verification->binned, held);
    gh_arena_free(&arena);
}

/* What a unit of each parameter carries a flip's edge by. */
typedef struct {
    double by[GH_MOVEMENT_PARAMETERS], distance;
} lever;

static lever lever_of(const gh_flip *flip, const gh_estimate *estimate, const gh_verification *verification)
{
    lever out = {.distance = flip->distance};
    gh_subject own = gh_subject_of_item(verification, flip->item);
    const gh_frame *frame = &verification->variant.frame;
    if (!estimate->subject || gh_subject_has(estimate->subject, frame, own.pass, own.draw, own.instance))
        for (int k = 0; k < estimate->hypothesis->parameter_count; k++)
            out.by[k] = glms_vec2_dot(gh_flow_of(gh_movement_of(estimate), k, &flip->at, &frame->eye), flip->way);
    return out;
}

static double carried_by(const lever *on, const double *parameter)
{
    return on->by[0] * parameter[0] + on->by[1] * parameter[1] + on->by[2] * parameter[2];
}

double gh_carried(const gh_flip *flip, const gh_estimate *estimate, const gh_verification *verification)
{
    lever on = lever_of(flip, estimate, verification);
    return carried_by(&on, estimate->parameter);
}

typedef struct {
    lever levers[GH_MOST_COVERAGE_CHANGES], holds[GH_MOST_HOLDS];
    size_t count, hold_count;
    double parameter[GH_MOVEMENT_PARAMETERS], odds; /* the best so far */
    /* An object's move along the line of sight hardly shows, so a fit would take any amount of it. It is held back. */
    bool is_slide;
} fitting;

/* A sample that an edge has passed is equally likely anywhere on its way. Half of the flips may be noise, whose samples
 * lie anywhere within reach. A hold that is passed may be noise too. */
static bool try_parameters(fitting *self, const double parameter[GH_MOVEMENT_PARAMETERS])
{
    double odds = 1;
    for (const lever *on = self->levers; on < self->levers + self->count; on++) {
        double carried = gh_max(carried_by(on, parameter), 0), blur = 1.0 / GH_SUBPIXELS + 0.1 * carried;
        odds *= 0.5 + REACH * gh_clamp(0.5 + (carried - on->distance) / blur, 0, 1) / (carried + blur);
    }
    for (const lever *on = self->holds; on < self->holds + self->hold_count; on++)
        odds *= 1 - 0.9 * gh_clamp(0.5 + (carried_by(on, parameter) - on->distance) * GH_SUBPIXELS, 0, 1);
    if (odds <= self->odds)
        return false;
    self->odds = odds;
    for (int k = 0; k < GH_MOVEMENT_PARAMETERS; k++)
        self->parameter[k] = parameter[k];
    return true;
}

/* By least squares over the nearer samples, which an edge has passed by their distance again, on average. */
static void try_start(fitting *self, int parameter_count, double farthest)
{
    gh_equations equations = {0};
    for (const lever *on = self->levers; on < self->levers + self->count; on++)
        for (int a = 0; a < parameter_count && on->distance < farthest; a++)
            for (int b = 0; b <= parameter_count; b++)
                equations.row[a][b] += on->by[a] * (b < parameter_count ? on->by[b] : 2 * on->distance);
    double parameter[GH_MOVEMENT_PARAMETERS] = {0}, trace = 0;
    for (int k = 0; k < parameter_count; k++)
        trace += equations.row[k][k];
    for (int k = 0; k < parameter_count && self->is_slide; k++)
        equations.row[k][k] += 0.03 * trace;
    gh_solve(equations, parameter_count, parameter);
    for (int eighths = 2; eighths <= 14; eighths += 3)
        try_parameters(self,
                       (double[]){parameter[0] * eighths / 8, parameter[1] * eighths / 8, parameter[2] * eighths / 8});
}

static bool try_step(fitting *self, int k, double step)
{
    double parameter[GH_MOVEMENT_PARAMETERS];
    for (int i = 0; i < GH_MOVEMENT_PARAMETERS; i++)
        parameter[i] = i == k ? self->parameter[i] + step : self->parameter[i];
    return try_parameters(self, parameter);
}

static void polish(fitting *self, int parameter_count)
{
    double carried = 0, leverage[GH_MOVEMENT_PARAMETERS] = {0};
    for (const lever *on = self->levers; on < self->levers + self->count; on++) {
        carried += fabs(carried_by(on, self->parameter));
        for (int k = 0; k < parameter_count; k++)
            leverage[k] += fabs(on->by[k]);
    }
    double most = gh_max(gh_max(leverage[0], leverage[1]), leverage[2]);
    for (int k = 0; k < parameter_count && self->is_slide; k++)
        leverage[k] = most;
    for (int round = 0; round < 8; round++) {
        for (int k = 0; k < parameter_count; k++) {
            double step = leverage[k] > 0 ? 0.4 / (1 << round / 2) * carried / leverage[k] : 0;
            if (!try_step(self, k, step))
                try_step(self, k, -step);
        }
    }
}

double gh_fit_coverage_changes(gh_estimate *estimate, const gh_coverage_changes *flips,
                               const gh_verification *verification)
{
    static const double starts[] = {REACH / 32, REACH / 10, REACH / 3, REACH};
    fitting self = {.is_slide = gh_movement_of(estimate) == GH_SLIDE};
    for (size_t i = 0; i < flips->count; i++) {
        lever on = self.levers[self.count] = lever_of(&flips->items[i], estimate, verification);
        self.count += on.by[0] != 0 || on.by[1] != 0 || on.by[2] != 0;
    }
    for (; self.hold_count < flips->hold_count; self.hold_count++)
        self.holds[self.hold_count] = lever_of(&flips->holds[self.hold_count], estimate, verification);
    for (size_t i = 0; i < GH_COUNT(starts); i++)
        try_start(&self, estimate->hypothesis->parameter_count, starts[i]);
    polish(&self, estimate->hypothesis->parameter_count);
    for (int k = 0; k < GH_MOVEMENT_PARAMETERS; k++)
        estimate->parameter[k] = self.parameter[k];
    return self.odds;
}
