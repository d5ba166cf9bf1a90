/* Each change is undone in a copy of today's frame, and that is drawn. The change explains a cell of the picture if it
 * moves our pixels there the same way as the engine's have moved. */
#include "golden/diagnose/approved_frame.h"

#include "golden/diagnose/frame_change.h"
#include "golden/diagnose/replay.h"

#include <stdio.h>

/* Cells are larger than pixels, since anti-aliasing and bloom spread a change. */
enum { CELL = 8 };

/* Each group costs a render. When there are more changes than this, those of one kind are undone together. */
enum { MOST_GROUPS = 24 };

enum { MOST_NAMED = 4, FEWEST_PIXELS = 16 };

/* The engine's shading is not ours, so its change may be this many times as large, and only roughly of the same shape.
 */
#define LARGEST_RATIO 5
#define LEAST_COSINE 0.3

typedef struct {
    double error, predicted, product; /* sums of squares, and of the two multiplied */
    size_t failing;
    bool explained;
} cell;

typedef struct {
    const gh_frame_change *first;
    size_t count;
    double weight; /* the squared error that it explains; 0 if that is too little to name it */
} group;

typedef struct {
    gh_replay replay;
    gh_frame original; /* a shallow copy of today's, which the replay starts from */
    gh_frame_changes changes;
    cell *cells;
    int columns, rows;
} comparer;

static cell *cell_at(const comparer *self, int x, int y)
{
    return &self->cells[y / CELL * self->columns + x / CELL];
}

static bool are_alike(const comparer *self, const gh_frame_change *a, const gh_frame_change *b)
{
    if (self->changes.count <= MOST_GROUPS || a == b)
        return a == b;
    bool same_key = a->key && b->key ? strcmp(a->key, b->key) == 0 : a->key == b->key;
    bool same_kind = a->part && b->part ? a->part->kind == b->part->kind : a->part == b->part;
    return same_key && same_kind && gh_changes_a_light(a) == gh_changes_a_light(b);
}

/* `undone` may be NULL, to measure only the errors. */
static void measure(const comparer *self, const gh_image *undone)
{
    const gh_verification *verification = self->replay.verification;
    const gh_comparison *c = &verification->comparison;
    const uint8_t *today = verification->reference->pixels, *before = undone ? undone->pixels : today;
    for (cell *at = self->cells; at < self->cells + (size_t)self->columns * (size_t)self->rows; at++)
        *at = (cell){.explained = at->explained};
    for (int y = 0; y < c->height; y++) {
        for (int x = 0; x < c->width; x++) {
            size_t pixel = gh_comparison_index(c, x, y);
            cell *at = cell_at(self, x, y);
            at->failing += c->marks[pixel] == GH_MARK_FAILING;
            for (size_t i = 4 * pixel; i < 4 * pixel + 3 && c->marks[pixel] != GH_MARK_MASKED; i++) {
                double error = c->actual[i] - c->expected[i], predicted = today[i] - before[i];
                at->error += error * error;
                at->predicted += predicted * predicted;
                at->product += error * predicted;
            }
        }
    }
}

/* A thing that is gone could have changed anything in its box. Only objects have one, and the rest reach everywhere. */
static void cover_box(const comparer *self, const gh_frame_change *change)
{
    const gh_comparison *c = &self->replay.verification->comparison;
    double box[4] = {0, 0, c->width, c->height};
    gh_read_numbers(gh_member(change->was, "box"), 4, 0, GH_MAX_IMAGE_SIDE, box);
    for (int y = (int)box[1] / CELL * CELL; y <= gh_min_int((int)box[3], c->height - 1); y += CELL)
        for (int x = (int)box[0] / CELL * CELL; x <= gh_min_int((int)box[2], c->width - 1); x += CELL)
            cell_at(self, x, y)->predicted = INFINITY;
}

static bool explains(const cell *at, bool exact)
{
    if (!at->failing || LARGEST_RATIO * LARGEST_RATIO * at->predicted < at->error)
        return false;
    /* A change that cannot be undone says only where it could matter, so it gets what no other has explained. */
    return exact ? at->product > LEAST_COSINE * sqrt(at->error * at->predicted) : !at->explained;
}

static void claim_cells(const comparer *self, group *tried, bool exact)
{
    cell *end = self->cells + (size_t)self->columns * (size_t)self->rows;
    size_t pixels = 0, all = self->replay.verification->comparison.marked[GH_MARK_FAILING];
    for (const cell *at = self->cells; at < end; at++)
        pixels += explains(at, exact) ? at->failing : 0;
    if (2 * pixels < all && (pixels < FEWEST_PIXELS || (!exact && 10 * pixels < all)))
        return;
    for (cell *at = self->cells; at < end; at++) {
        if (!explains(at, exact))
            continue;
        tried->weight += exact ? gh_min(at->product, at->error) : at->error;
        at->explained = true;
    }
}

/* Tries a group, if whether it can be undone exactly is as `exact` says. */
static bool try_group(comparer *self, group *tried, bool exact)
{
    gh_replay *replay = &self->replay;
    gh_undoing worst = GH_UNDONE, best = GH_ONLY_BOX;
    self->original = *replay->input->frame;
    replay->variant.original = &self->original;
    gh_replay_rewind(replay);
    GH_EACH (change, self->changes) {
        if (!are_alike(self, tried->first, change))
            continue;
        gh_undoing undoing = gh_undo_change(&replay->variant, &self->original, change);
        worst = undoing > worst ? undoing : worst;
        best = undoing < best ? undoing : best;
    }
    if (exact != (worst == GH_UNDONE) || tried->first->was.document->failed)
        return true;
    const gh_frame_part *part = tried->first->part;
    if (part && (part->kind == GH_PART_SETTING || part->kind == GH_PART_CAMERA))
        gh_replay_rewind(replay);
    gh_image *undone = NULL;
    if (best != GH_ONLY_BOX) {
        undone = gh_variant_draw(&replay->variant, replay->input->renderer, replay->binned, NULL, replay->err);
        if (!undone)
            return false;
    }
    measure(self, undone);
    gh_image_free(undone);
    GH_EACH (change, self->changes)
        if (!exact && are_alike(self, tried->first, change) &&
            (best == GH_ONLY_BOX || (change->key && strcmp(change->key, "instances") == 0)))
            cover_box(self, change);
    claim_cells(self, tried, exact);
    return true;
}

static size_t find_groups(const comparer *self, group groups[MOST_GROUPS])
{
    size_t count = 0;
    GH_EACH (change, self->changes) {
        group *found = groups;
        while (found < groups + count && !are_alike(self, found->first, change))
            found++;
        if (found == groups + count && count < MOST_GROUPS)
            groups[count++] = (group){.first = change};
        if (found < groups + count)
            found->count++;
    }
    return count;
}

static int by_weight(const void *a, const void *b)
{
    const group *first = a, *second = b;
    int order = GH_ORDER(second->weight, first->weight);
    return order ? order : GH_ORDER(first->first, second->first);
}

static void name_group(gh_diagnosis *out, const gh_frame *frame, const group *named)
{
    gh_cause cause = gh_change_in_words(frame, named->first);
    size_t length = strlen(cause.detail);
    if (named->count > 1)
        snprintf(cause.detail + length, sizeof cause.detail - length, "; and %zu more like it", named->count - 1);
    /* The parts of one object go missing together. */
    for (size_t i = 0; i < out->count; i++)
        if (strcmp(out->causes[i].detail, cause.detail) == 0)
            return;
    gh_add_cause(out, cause.kind, cause.detail);
}

static bool explain(comparer *self, gh_diagnosis *out)
{
    group groups[MOST_GROUPS];
    size_t count = find_groups(self, groups);
    for (int exact = 1; exact >= 0; exact--)
        for (size_t i = 0; i < count; i++)
            if (!try_group(self, &groups[i], exact))
                return false;
    gh_sort(groups, count, sizeof *groups, by_weight);
    for (size_t i = 0; i < count && groups[i].weight > 0 && out->count < MOST_NAMED; i++)
        name_group(out, self->replay.input->frame, &groups[i]);
    out->knows_unexplained = out->count;
    for (const cell *at = self->cells; at < self->cells + (size_t)self->columns * (size_t)self->rows; at++)
        out->unexplained += at->explained ? 0 : at->failing;
    return true;
}

static bool compare(gh_frame_comparison *out, comparer *self, gh_node approved)
{
    const gh_frame *frame = self->replay.input->frame;
    gh_frame_record today;
    bool done = gh_record_frame(&today, frame, self->replay.err);
    if (done) {
        self->columns = (frame->target.width + CELL - 1) / CELL;
        self->rows = (frame->target.height + CELL - 1) / CELL;
        self->cells = GH_NEW(&today.arena, cell, (size_t)self->columns * (size_t)self->rows);
        self->changes = gh_find_frame_changes(&today, approved);
        out->change_count = self->changes.count;
        done = today.arena.exhausted ? gh_fail_memory(self->replay.err) : explain(self, &out->diagnosis);
    }
    gh_frame_record_close(&today);
    return done;
}

bool gh_compare_with_approved_frame(gh_frame_comparison *out, const gh_verify_input *input,
                                    const gh_verification *verification, gh_error *err)
{
    *out = (gh_frame_comparison){0};
    const char *note = gh_image_text(input->baseline, GH_RECORD_NOTE);
    if (!note)
        return true;
    gh_arena arena = {0};
    char *text = gh_arena_text(&arena, note, strlen(note));
    if (!text)
        return gh_fail_memory(err);
    /* A note that is damaged, newer or another program's only loses us this way of finding the cause. */
    gh_error ignored;
    gh_document document;
    comparer self = {0};
    bool done = true;
    if (gh_document_parse(&document, GH_RECORD_NOTE, text, 0, &ignored)) {
        gh_document_check_format(&document, GH_RECORD_FORMAT);
        gh_node parts = gh_required(gh_document_root(&document), "parts");
        if (gh_read_object(parts, NULL))
            done = gh_replay_open(&self.replay, input, verification, err) && compare(out, &self, parts);
    }
    out->has_record = !document.failed;
    if (document.failed)
        *out = (gh_frame_comparison){0};
    gh_replay_close(&self.replay);
    gh_document_close(&document);
    gh_arena_free(&arena);
    return done;
}
