/* Whatever caused a failure lies under nearly all of its pixels. */
#include "base/hash.h"
#include "golden/diagnose/hypotheses/subject.h"

#include <string.h>

enum { WITNESSES = 48, DEEPEST = 12, MOST_CANDIDATES = 256 };

#define LEAST_SHARE 0.6

/* The instances that show in one failing pixel. */
typedef struct {
    gh_subject under[DEEPEST];
    int count;
    double depth;
} witness;

static void note_item(witness *to, const gh_ruling *ruling, size_t item)
{
    gh_subject own = gh_subject_of_item(ruling, item);
    for (int i = 0; i < to->count; i++)
        if (to->under[i].pass == own.pass && to->under[i].instance == own.instance)
            return;
    if (to->count < DEEPEST && !gh_is_hidden(gh_source_of(&ruling->stage->job, item)))
        to->under[to->count++] = own;
}

static void question(witness *out, const gh_ruling *ruling, size_t pixel)
{
    const gh_stage *stage = ruling->stage;
    int x = (int)(pixel % (size_t)ruling->comparison.width), y = (int)(pixel / (size_t)ruling->comparison.width);
    double nearest = gh_depth_at(stage, x, y), reach = stage->bins.target.samples > 1 ? 0.375 : 0;
    out->count = 0;
    out->depth = nearest;
    if (ruling->offences[pixel].item != GH_NO_OWNER)
        note_item(out, ruling, (size_t)ruling->offences[pixel].item);
    gh_bin_cursor cursor = gh_cursor_at(stage, x, y);
    for (const gh_triangle *t; (t = gh_bin_next(&cursor));)
        if (t->nearest >= nearest && gh_covers(t, x, y, reach) && gh_depth_of(t, x, y) >= 0.999 * nearest)
            note_item(out, ruling, t->item);
}

/* Failing pixels at even steps through an area. */
static int call_witnesses(witness *out, const gh_ruling *ruling, gh_region area)
{
    const gh_comparison *comparison = &ruling->comparison;
    size_t step = area.pixels / WITNESSES + 1, seen = 0, wanted = 0;
    int count = 0;
    for (int y = area.y; y < area.y + area.height; y++) {
        size_t first = gh_comparison_index(comparison, area.x, y);
        for (size_t i = first; i < first + (size_t)area.width && count < WITNESSES; i++) {
            if (comparison->marks[i] != GH_MARK_FAILING || seen++ != wanted)
                continue;
            question(&out[count++], ruling, i);
            wanted = (size_t)count * step + gh_hash((uint32_t)count) % step;
        }
    }
    return count;
}

typedef struct {
    const gh_frame *frame;
    witness witnesses[WITNESSES];
    int count;
} hearing;

static double share_of(const hearing *self, const gh_subject *subject)
{
    int found = 0;
    for (const witness *w = self->witnesses; w < self->witnesses + self->count; w++) {
        bool any = false;
        for (const gh_subject *at = w->under; at < w->under + w->count && !any; at++)
            any = gh_subject_has(subject, self->frame, at->pass, at->draw, at->instance);
        found += any;
    }
    return found / gh_max(self->count, 1);
}

/* Equal for subjects that have the same instances. */
static uint32_t fingerprint(const gh_subject *subject, const gh_frame *frame)
{
    uint32_t sum = 0;
    for (gh_pass_kind pass = 0; pass < GH_PASSES; pass++)
        GH_EACH (draw, frame->passes[pass].draws)
            for (size_t i = draw->first_instance; i < draw->first_instance + draw->instance_count; i++)
                if (gh_subject_has(subject, frame, pass, (size_t)(draw - frame->passes[pass].draws.items), i))
                    sum += gh_hash_with(pass, (uint32_t)i);
    return sum;
}

static bool is_senseless(const gh_subject *subject, const gh_frame *frame)
{
    const gh_surface *surface = &frame->passes[subject->pass].draws.items[subject->draw].surface;
    return (subject->scope == GH_SCOPE_TEXTURE && !surface->texture) ||
           (subject->scope == GH_SCOPE_BLEND && surface->blend == GH_BLEND_OPAQUE) ||
           (subject->scope == GH_SCOPE_PASS && subject->pass != GH_PASS_BLENDED) ||
           (subject->scope == GH_SCOPE_SCENERY && subject->pass == GH_PASS_SKY);
}

static void accuse(gh_suspects *out, const hearing *self, gh_scope scope, bool local, uint32_t *prints)
{
    gh_subject tried[MOST_CANDIDATES];
    int count = 0;
    /* What lies under most witnesses lies under one of a few. */
    for (int w = 0; w < self->count; w += self->count / 8 + 1) {
        for (int k = 0; k < self->witnesses[w].count && count < MOST_CANDIDATES && out->count < GH_MOST_SUBJECTS; k++) {
            gh_subject subject = self->witnesses[w].under[k];
            subject.scope = scope;
            bool known = is_senseless(&subject, self->frame);
            for (int i = 0; i < count && !known; i++)
                known = gh_subject_has(&tried[i], self->frame, subject.pass, subject.draw, subject.instance);
            if (known)
                continue;
            tried[count++] = subject;
            subject.local = local;
            if ((subject.share = share_of(self, &subject)) < (local ? LEAST_SHARE / 2 : LEAST_SHARE))
                continue;
            prints[out->count] = fingerprint(&subject, self->frame);
            for (size_t i = 0; i < out->count; i++)
                known |= prints[i] == prints[out->count];
            if (!known)
                out->subjects[out->count++] = subject;
        }
    }
}

static void sum_shares(gh_suspects *out, const hearing *self)
{
    for (const witness *w = self->witnesses; w < self->witnesses + self->count; w++) {
        bool lit = false, scenery = false;
        for (const gh_subject *at = w->under; at < w->under + w->count; at++) {
            const gh_draw *draw = &self->frame->passes[at->pass].draws.items[at->draw];
            lit |= !draw->surface.unlit;
            scenery |= at->pass != GH_PASS_SKY && !(GH_SCATTERED_LAYERS >> draw->layer & 1);
        }
        if (w->depth > 0) {
            out->nearest = out->nearest > 0 ? gh_min(out->nearest, 1 / w->depth) : 1 / w->depth;
            out->farthest = gh_max(out->farthest, 1 / w->depth);
        }
        out->lit += (double)lit / self->count;
        out->scenery += (double)scenery / self->count;
    }
}

static vec3s place_of(const gh_ruling *ruling, gh_region area)
{
    const gh_eye *eye = &ruling->draft.frame.eye;
    int x = area.x + area.width / 2, y = area.y + area.height / 2;
    double depth = gh_depth_at(ruling->stage, x, y);
    vec3s ray = gh_along(gh_along(eye->forward, eye->right, (x - ruling->comparison.width / 2.0) / eye->focal_length),
                         eye->up, (ruling->comparison.height / 2.0 - y) / eye->focal_length);
    return gh_along(eye->position, ray, depth > 0 ? 1 / depth : 0);
}

void gh_find_suspects(gh_suspects *out, const gh_ruling *ruling, gh_region worst)
{
    static const gh_scope order[] = {GH_SCOPE_LAYER,   GH_SCOPE_OBJECT, GH_SCOPE_ALL,  GH_SCOPE_BLEND,
                                     GH_SCOPE_PASS,    GH_SCOPE_DRAW,   GH_SCOPE_NAME, GH_SCOPE_INSTANCE,
                                     GH_SCOPE_TEXTURE, GH_SCOPE_SCENERY};
    uint32_t prints[GH_MOST_SUBJECTS];
    hearing self = {.frame = &ruling->draft.frame};
    *out = (gh_suspects){.place = place_of(ruling, worst)};
    self.count = call_witnesses(self.witnesses, ruling, ruling->comparison.bounds);
    sum_shares(out, &self);
    for (size_t i = 0; i < GH_COUNT(order); i++)
        accuse(out, &self, order[i], false, prints);
    self.count = call_witnesses(self.witnesses, ruling, worst);
    accuse(out, &self, GH_SCOPE_OBJECT, true, prints);
    accuse(out, &self, GH_SCOPE_INSTANCE, true, prints);
}
