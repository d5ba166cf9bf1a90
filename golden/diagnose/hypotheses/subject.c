#include "golden/diagnose/hypotheses/subject.h"

#include <stdio.h>
#include <string.h>

/* The binned frame's own frame may have been lit at its vertices, which keeps the instances but not the draws. */
gh_subject gh_subject_of_item(const gh_verification *verification, size_t item)
{
    const gh_source *source = gh_source_of(&verification->binned->job, item);
    size_t instance =
        (size_t)(source->instance - verification->binned->job.frame->passes[source->pass].instances.items);
    const gh_pass *pass = &verification->variant.frame.passes[source->pass];
    size_t first = 0;
    for (size_t end = pass->draws.count; end - first > 1;) {
        size_t middle = (first + end) / 2;
        *(pass->draws.items[middle].first_instance <= instance ? &first : &end) = middle;
    }
    return (gh_subject){GH_SCOPE_INSTANCE, source->pass, first, instance, .share = 1};
}

static const char *name_of(const gh_frame *frame, gh_pass_kind pass, size_t instance)
{
    const char *name = frame->passes[pass].instances.items[instance].name;
    return name ? name : "";
}

static bool may_have(const gh_subject *subject, const gh_frame *frame, gh_pass_kind pass, size_t index)
{
    const gh_draw *draw = &frame->passes[pass].draws.items[index];
    switch (subject->scope) {
    case GH_SCOPE_SCENERY:
        return pass != GH_PASS_SKY;
    case GH_SCOPE_PASS:
        return pass == subject->pass;
    case GH_SCOPE_BLEND:
        return draw->surface.blend == gh_subject_draw(subject, frame)->surface.blend;
    case GH_SCOPE_LAYER:
    case GH_SCOPE_OBJECT:
        return draw->layer == gh_subject_draw(subject, frame)->layer;
    case GH_SCOPE_TEXTURE:
        return draw->surface.texture == gh_subject_draw(subject, frame)->surface.texture;
    case GH_SCOPE_DRAW:
    case GH_SCOPE_INSTANCE:
        return pass == subject->pass && index == subject->draw;
    default:
        return true;
    }
}

bool gh_subject_has(const gh_subject *subject, const gh_frame *frame, gh_pass_kind pass, size_t draw, size_t instance)
{
    if (!may_have(subject, frame, pass, draw))
        return false;
    if (subject->scope == GH_SCOPE_OBJECT || subject->scope == GH_SCOPE_NAME) {
        const char *own = name_of(frame, subject->pass, subject->instance), *other = name_of(frame, pass, instance);
        return own == other || strcmp(own, other) == 0;
    }
    return subject->scope != GH_SCOPE_INSTANCE || instance == subject->instance;
}

bool gh_subject_has_draw(const gh_subject *subject, const gh_frame *frame, gh_pass_kind pass, size_t draw)
{
    const gh_draw *own = &frame->passes[pass].draws.items[draw];
    for (size_t i = 0; i < own->instance_count && may_have(subject, frame, pass, draw); i++)
        if (gh_subject_has(subject, frame, pass, draw, own->first_instance + i))
            return true;
    return false;
}

bool gh_subject_keeps_to_layer(const gh_subject *subject, const gh_frame *frame)
{
    for (gh_pass_kind pass = 0; pass < GH_PASSES; pass++)
        for (size_t i = 0; i < frame->passes[pass].draws.count; i++)
            if (frame->passes[pass].draws.items[i].layer != gh_subject_draw(subject, frame)->layer &&
                gh_subject_has_draw(subject, frame, pass, i))
                return false;
    return true;
}

void gh_subject_name(const gh_subject *subject, const gh_frame *frame, char out[GH_LONGEST_SUBJECT])
{
    static const char *const passes[] = {"the sky", "opaque draws", "blended draws"};
    static const char *const blends[] = {"opaque draws", "alpha-blended draws", "additive draws"};
    gh_scope scope = subject->scope;
    if (scope == GH_SCOPE_ALL || scope == GH_SCOPE_SCENERY) {
        snprintf(out, GH_LONGEST_SUBJECT, scope == GH_SCOPE_ALL ? "every draw" : "all but the sky");
        return;
    }
    const gh_draw *draw = gh_subject_draw(subject, frame);
    const char *layer = gh_layer_names[draw->layer], *name = name_of(frame, subject->pass, subject->instance);
    name = *name ? name : "an unnamed object";
    bool plain = draw->layer != GH_LAYER_LAMPS && draw->layer != GH_LAYER_WINDOWS && draw->layer != GH_LAYER_HEADLIGHTS;
    bool several = scope == GH_SCOPE_TEXTURE || (scope == GH_SCOPE_DRAW && draw->instance_count > 1);
    if (scope == GH_SCOPE_PASS || scope == GH_SCOPE_BLEND)
        snprintf(out, GH_LONGEST_SUBJECT, "%s",
                 scope == GH_SCOPE_PASS ? passes[subject->pass] : blends[draw->surface.blend]);
    else if (scope == GH_SCOPE_LAYER)
        snprintf(out, GH_LONGEST_SUBJECT, "the %s", layer);
    else if (several)
        snprintf(out, GH_LONGEST_SUBJECT, "%.60s and the like, in layer %s", name, layer);
    else if (plain || scope == GH_SCOPE_NAME)
        snprintf(out, GH_LONGEST_SUBJECT, "%s%.80s",
                 draw->layer == GH_LAYER_SKY && strncmp(name, "sky", 3) != 0 ? "the sky's " : "", name);
    else
        snprintf(out, GH_LONGEST_SUBJECT, "%s%s of %.80s", scope == GH_SCOPE_OBJECT ? "" : "part of the ",
                 draw->layer == GH_LAYER_LAMPS ? "lights" : layer, name);
}
