/* Parts of a frame built side by side. Each has a composer and an empty frame of its own, and they are joined in order,
 * so the result is that of building them one after another. */
#include "ref/effects/composer.h"

#include <string.h>

enum { MOST_PARTS = 32 };

typedef struct {
    gh_composer composer;
    gh_frame frame;
} part;

typedef struct {
    const gh_composer *whole;
    gh_item_step *step;
    const void *context;
    size_t count, part_count;
    part *parts;
} division;

static void build_part(void *context, size_t number, int worker)
{
    (void)worker;
    const division *self = context;
    part *own = &self->parts[number];
    own->frame = *self->whole->frame;
    own->frame.arena = (gh_arena){0};
    memset(&own->frame.lights, 0, sizeof own->frame.lights);
    memset(own->frame.passes, 0, sizeof own->frame.passes);
    own->composer = *self->whole;
    own->composer.frame = &own->frame;
    own->composer.arena = &own->frame.arena;
    memset(&own->composer.new_air_lights, 0, sizeof own->composer.new_air_lights);
    for (size_t i = number * self->count / self->part_count; i < (number + 1) * self->count / self->part_count; i++)
        self->step(&own->composer, self->context, i);
}

static void join_pass(gh_arena *arena, gh_pass *whole, const gh_pass *added)
{
    if (!whole->instances.count) {
        *whole = *added;
        return;
    }
    size_t before = whole->instances.count;
    if (!added->instances.count || !GH_RESERVE(arena, whole->instances, added->instances.count))
        return;
    memcpy(whole->instances.items + before, added->instances.items, added->instances.count * sizeof(gh_instance));
    whole->instances.count += added->instances.count;
    gh_arena_release(arena, added->instances.items);
    GH_EACH (draw, added->draws) {
        gh_draw moved = *draw;
        moved.first_instance += before;
        gh_pass_add_draw(arena, whole, &moved);
    }
}

static void join(gh_composer *whole, part *added)
{
    gh_frame *frame = whole->frame;
    gh_arena_adopt(whole->arena, &added->frame.arena);
    for (int pass = 0; pass < GH_PASSES; pass++)
        join_pass(whole->arena, &frame->passes[pass], &added->frame.passes[pass]);
    GH_EACH (light, added->frame.lights)
        GH_PUSH(whole->arena, frame->lights, *light);
    GH_EACH (light, added->composer.new_air_lights)
        GH_PUSH(whole->arena, whole->new_air_lights, *light);
    if (!frame->shadows) {
        frame->shadows = added->frame.shadows;
        frame->sun_shadow = added->frame.sun_shadow;
    }
}

void gh_build_each(gh_composer *composer, gh_item_step *step, const void *context, size_t count)
{
    if (!composer->pool || count < 2) {
        for (size_t i = 0; i < count; i++)
            step(composer, context, i);
        return;
    }
    gh_arena scratch = {0};
    division self = {.whole = composer,
                     .step = step,
                     .context = context,
                     .count = count,
                     .part_count = count < MOST_PARTS ? count : MOST_PARTS};
    self.parts = GH_NEW(&scratch, part, self.part_count);
    composer->arena->exhausted |= !self.parts;
    if (!self.parts)
        return;
    gh_pool_run(composer->pool, build_part, &self, self.part_count);
    for (size_t i = 0; i < self.part_count; i++)
        join(composer, &self.parts[i]);
    gh_arena_free(&scratch);
}

static void take_step(gh_composer *composer, const void *steps, size_t number)
{
    ((gh_step *const *)steps)[number](composer);
}

void gh_build_together(gh_composer *composer, gh_step *const *steps, size_t count)
{
    gh_build_each(composer, take_step, steps, count);
}
