/* Which items a fault touches. */
#include "backends/faults/fault.h"

#include <stdlib.h>
#include <string.h>

typedef struct {
    item *thing;
    float size;
} candidate;

typedef LIST(candidate) candidates;

/* The area that an item's bounds cover on the screen. The whole screen's area is 4. */
static float size_on_screen(const plan *source, const item *thing)
{
    mat4s view_projection = glms_mat4_mul(source->projections.items[thing->pass], source->view);
    vec2s low = {{1, 1}}, high = {{-1, -1}};
    bool in_front = false;
    for (int corner = 0; corner < 8; corner++) {
        vec4s p = glms_mat4_mulv(view_projection, glms_vec4(item_corner(thing, corner), 1));
        vec2s shown = glms_vec2_clamp(glms_vec2_divs((vec2s){{p.x, p.y}}, glm_max(p.w, 1e-3f)), -1, 1);
        low = glms_vec2_minv(low, shown);
        high = glms_vec2_maxv(high, shown);
        in_front |= p.w > 0;
    }
    return in_front ? (high.x - low.x) * (high.y - low.y) : 0;
}

static int smaller_first(const void *left, const void *right)
{
    const candidate *a = left, *b = right;
    return a->size != b->size ? (a->size > b->size) - (a->size < b->size)
                              : (a->thing > b->thing) - (a->thing < b->thing);
}

/* The chosen items that are in view, from the smallest. The fault's strength is the share of them that is kept. */
static candidates reached(const victim *self, bool (*chosen)(const item *))
{
    candidates found = {0};
    EACH (thing, self->plan->items) {
        float size = chosen(thing) ? size_on_screen(self->plan, thing) : 0;
        if (size > 0)
            PUSH(found, (candidate){thing, size});
    }
    if (found.items)
        qsort(found.items, found.count, sizeof *found.items, smaller_first);
    found.count = (size_t)ceil((double)found.count * self->strength);
    return found;
}

void change_share(const victim *self, bool (*chosen)(const item *), void (*change)(item *))
{
    candidates found = reached(self, chosen);
    EACH (each, found)
        change(each->thing);
    free(found.items);
}

void change_one(const victim *self, bool (*chosen)(const item *), void (*change)(item *, const victim *))
{
    candidates found = reached(self, chosen);
    const item *largest = found.items && found.count ? found.items[found.count - 1].thing : NULL;
    EACH (thing, self->plan->items)
        if (largest && chosen(thing) && (thing == largest || (*thing->name && !strcmp(thing->name, largest->name))))
            change(thing, self);
    free(found.items);
}
