/* Whatever caused a failure lies under nearly all of its pixels. */
#include "base/hash.h"
#include "golden/diagnose/hypotheses/subject.h"

#include <string.h>

enum { PROBES = 48, DEEPEST = 12, MOST_CANDIDATES = 256 };

#define LEAST_SHARE 0.6

/* A low sun makes a shadow many times as large as its caster. */
#define LEAST_SHARE_OF_CASTER 0.08

/* The instances that show in one failing pixel. */
typedef struct {
    gh_subject under[DEEPEST];
    int count;
    double depth;
} probe;

static void note_item(probe *to, const gh_verification *verification, size_t item)
{
    gh_subject own = gh_subject_of_item(verification, item);
    for (int i = 0; i < to->count; i++)
        if (to->under[i].pass == own.pass && to->under[i].instance == own.instance)
            return;
    if (to->count < DEEPEST && !gh_is_hidden(gh_source_of(&verification->binned->job, item)))
        to->under[to->count++] = own;
}

static void look_under(probe *out, const gh_verification *verification, size_t pixel)
{
    const gh_binned_frame *binned = verification->binned;
    int x = (int)(pixel % (size_t)verification->comparison.width),
        y = (int)(pixel / (size_t)verification->comparison.width);
    double nearest = gh_depth_at(binned, x, y), reach = 0.5 - 0.5 / binned->bins.target.samples;
    out->count = 0;
    out->depth = nearest;
    if (verification->violations[pixel].item != GH_NO_OWNER)
        note_item(out, verification, (size_t)verification->violations[pixel].item);
    gh_bin_cursor cursor = gh_cursor_at(binned, x, y);
    for (const gh_triangle *t; (t = gh_bin_next(&cursor));)
        if (t->nearest >= nearest && gh_covers(t, x, y, reach) && gh_depth_of(t, x, y) >= 0.999 * nearest)
            note_item(out, verification, t->item);
}

/* Failing pixels at even steps through an area. */
static int place_probes(probe *out, const gh_verification *verification, gh_region area)
{
    const gh_comparison *comparison = &verification->comparison;
    size_t step = area.pixels / PROBES + 1, seen = 0, wanted = 0;
    int count = 0;
    for (int y = area.y; y < area.y + area.height; y++) {
        size_t first = gh_comparison_index(comparison, area.x, y);
        for (size_t i = first; i < first + (size_t)area.width && count < PROBES; i++) {
            if (comparison->marks[i] != GH_MARK_FAILING || seen++ != wanted)
                continue;
            look_under(&out[count++], verification, i);
            wanted = (size_t)count * step + gh_hash((uint32_t)count) % step;
        }
    }
    return count;
}

typedef struct {
    const gh_frame *frame;
    probe probes[PROBES];
    int count;
} probe_set;

static double share_of(const probe_set *self, const gh_subject *subject)
{
    int found = 0;
    for (const probe *each = self->probes; each < self->probes + self->count; each++) {
        bool any = false;
        for (const gh_subject *at = each->under; at < each->under + each->count && !any; at++)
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

static bool is_meaningless(const gh_subject *subject, const gh_frame *frame)
{
    const gh_surface *surface = &frame->passes[subject->pass].draws.items[subject->draw].surface;
    return (subject->scope == GH_SCOPE_TEXTURE && !surface->texture) ||
           (subject->scope == GH_SCOPE_BLEND && surface->blend == GH_BLEND_OPAQUE) ||
           (subject->scope == GH_SCOPE_PASS && subject->pass != GH_PASS_BLENDED) ||
           (subject->scope == GH_SCOPE_SCENERY && subject->pass == GH_PASS_SKY);
}

static void add_candidates(gh_candidates *out, const probe_set *self, gh_scope scope, bool local, uint32_t *prints)
{
    gh_subject tried[MOST_CANDIDATES];
    int count = 0;
    /* What lies under most probes lies under one of a few. */
    for (int w = 0; w < self->count; w += self->count / 8 + 1) {
        for (int k = 0; k < self->probes[w].count && count < MOST_CANDIDATES && out->count < GH_MOST_SUBJECTS; k++) {
            gh_subject subject = self->probes[w].under[k];
            subject.scope = scope;
            bool known = is_meaningless(&subject, self->frame);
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

static void add_casters(gh_candidates *out, const probe_set *self)
{
    for (const probe *at = self->probes; at < self->probes + self->count && out->caster_count < GH_MOST_CASTERS; at++) {
        gh_subject subject = at->under[0];
        subject.scope = GH_SCOPE_OBJECT;
        bool known = !at->count || !gh_subject_draw(&subject, self->frame)->surface.casts;
        for (size_t i = 0; i < out->caster_count && !known; i++)
            known = gh_subject_has(&out->casters[i], self->frame, subject.pass, subject.draw, subject.instance);
        if (!known && (subject.share = share_of(self, &subject)) >= LEAST_SHARE_OF_CASTER)
            out->casters[out->caster_count++] = subject;
    }
}

static void sum_shares(gh_candidates *out, const probe_set *self)
{
    for (const probe *each = self->probes; each < self->probes + self->count; each++) {
        bool lit = false, scenery = false;
        for (const gh_subject *at = each->under; at < each->under + each->count; at++) {
            const gh_draw *draw = &self->frame->passes[at->pass].draws.items[at->draw];
            lit |= !draw->surface.unlit;
            scenery |= at->pass != GH_PASS_SKY && !(GH_SCATTERED_LAYERS >> draw->layer & 1);
        }
        if (each->depth > 0) {
            out->nearest = out->nearest > 0 ? gh_min(out->nearest, 1 / each->depth) : 1 / each->depth;
            out->farthest = gh_max(out->farthest, 1 / each->depth);
        }
        out->lit += (double)lit / self->count;
        out->scenery += (double)scenery / self->count;
    }
}

static vec3s place_of(const gh_verification *verification, gh_region area)
{
    const gh_eye *eye = &verification->variant.frame.eye;
    int x = area.x + area.width / 2, y = area.y + area.height / 2;
    double depth = gh_depth_at(verification->binned, x, y);
    vec3s ray =
        gh_along(gh_along(eye->forward, eye->right, (x - verification->comparison.width / 2.0) / eye->focal_length),
                 eye->up, (verification->comparison.height / 2.0 - y) / eye->focal_length);
    return gh_along(eye->position, ray, depth > 0 ? 1 / depth : 0);
}

void gh_find_candidates(gh_candidates *out, const gh_verification *verification, gh_region worst)
{
    static const gh_scope order[] = {GH_SCOPE_LAYER,   GH_SCOPE_OBJECT, GH_SCOPE_ALL,  GH_SCOPE_BLEND,
                                     GH_SCOPE_PASS,    GH_SCOPE_DRAW,   GH_SCOPE_NAME, GH_SCOPE_INSTANCE,
                                     GH_SCOPE_TEXTURE, GH_SCOPE_SCENERY};
    uint32_t prints[GH_MOST_SUBJECTS];
    probe_set self = {.frame = &verification->variant.frame};
    *out = (gh_candidates){.place = place_of(verification, worst)};
    self.count = place_probes(self.probes, verification, verification->comparison.bounds);
    sum_shares(out, &self);
    if (self.frame->shadows)
        add_casters(out, &self);
    for (size_t i = 0; i < GH_COUNT(order); i++)
        add_candidates(out, &self, order[i], false, prints);
    self.count = place_probes(self.probes, verification, worst);
    add_candidates(out, &self, GH_SCOPE_OBJECT, true, prints);
    add_candidates(out, &self, GH_SCOPE_INSTANCE, true, prints);
}
