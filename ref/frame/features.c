/* What a back end must support to draw a frame. */
#include "ref/frame/description.h"

#include "base/buffer.h"
#include "base/names.h"
#include "ref/frame/fields.h"
#include "ref/frame/weathering.h"

/* Features of the frame as a whole. The rows in the tables of fields name the others. */
static const char *const frame_features[] = {"multisampling", "linear_light", "point_lights",  "height_fog",
                                             "shadows",       "weathering",   "exact_shelter", "pbr",
                                             "environment",   "skybox",       "more_curves",   NULL};
static const char filters_feature[] = "filters", samples_feature[] = "sample_counts";

/* The entries of frame_features from this index on need an export of format 2. */
enum { FIRST_NEWER_FEATURE = 7 };

static bool has_feature(const gh_frame_field *fields, const char *name)
{
    for (; fields->key; fields++)
        if (fields->feature && gh_name_equal(fields->feature, name))
            return true;
    return false;
}

bool gh_is_frame_feature(const char *name)
{
    return gh_name_index(name, frame_features) >= 0 || gh_name_equal(name, filters_feature) ||
           gh_name_equal(name, samples_feature) || has_feature(gh_draw_fields, name) ||
           has_feature(gh_light_fields, name) || has_feature(gh_shadow_map_fields, name) ||
           has_feature(gh_tone_fields, name) || has_feature(gh_texture_view_fields, name);
}

static void add_feature(gh_arena *arena, gh_description *out, const char *name)
{
    GH_EACH (listed, out->features)
        if (strcmp(*listed, name) == 0)
            return;
    GH_PUSH(arena, out->features, name);
}

static void add_features_of(gh_arena *arena, gh_description *out, const gh_frame_field *fields, const void *object,
                            const void *defaults)
{
    for (; fields->key; fields++) {
        if (fields->feature && gh_field_differs(fields, object, defaults))
            add_feature(arena, out, fields->feature);
        if (fields->format_2 && gh_field_differs(fields, object, defaults))
            out->format = 2;
    }
}

void gh_list_features(gh_arena *arena, const gh_frame *frame, gh_description *out)
{
    const bool needed[] = {frame->target.samples > 1,
                           frame->linear,
                           frame->lights.count > 0,
                           frame->height_fog.density != 0,
                           out->shadows.count > 0,
                           frame->weathering,
                           frame->weathering && frame->weathering->exact,
                           gh_frame_has_shading(frame, GH_SHADING_PBR),
                           frame->environment.map,
                           frame->skybox.map,
                           frame->tone_map.curve > GH_TONE_ACES};
    _Static_assert(GH_COUNT(needed) + 1 == GH_COUNT(frame_features), "each feature has a name");
    out->format = 1;
    for (size_t i = 0; i < GH_COUNT(needed); i++) {
        if (needed[i])
            add_feature(arena, out, frame_features[i]);
        if (needed[i] && i >= FIRST_NEWER_FEATURE)
            out->format = 2;
    }
    add_features_of(arena, out, gh_tone_fields, frame, &(gh_frame){0});
    GH_EACH (texture, out->texture_sources)
        add_features_of(arena, out, gh_texture_view_fields, &(*texture)->view, &(gh_texture_view){0});
    if (frame->target.samples == 2 || frame->target.samples == 8) {
        add_feature(arena, out, samples_feature);
        out->format = 2;
    }
    GH_EACH (texture, out->textures) {
        if (!gh_filters_are(texture->filters, texture->filter)) {
            add_feature(arena, out, filters_feature);
            out->format = 2;
        }
    }
    for (size_t i = 0; i < out->shadows.count; i++)
        add_features_of(arena, out, gh_shadow_fields, &frame->shadows->list.items[i], &(gh_shadow){0});
    const gh_light plain_light = gh_plain_light();
    GH_EACH (light, frame->lights)
        add_features_of(arena, out, gh_light_fields, light, &plain_light);
    for (size_t i = 0; i < out->shadows.count; i++)
        for (size_t k = 0; k < frame->shadows->list.items[i].map_count; k++)
            add_features_of(arena, out, gh_shadow_map_fields, &frame->shadows->list.items[i].maps[k],
                            &(gh_shadow_map){0});
    for (gh_pass_kind kind = 0; kind < GH_PASSES; kind++) {
        GH_EACH (draw, frame->passes[kind].draws) {
            gh_draw plain = {.surface = gh_plain_surface()};
            /* Only the opaque pass cuts holes. */
            plain.surface.cutoff = kind == GH_PASS_OPAQUE ? 0 : draw->surface.cutoff;
            add_features_of(arena, out, gh_draw_fields, draw, &plain);
        }
    }
}

bool gh_frame_require(const gh_frame *frame, const char *const *supported, gh_error *err)
{
    gh_arena arena = {0};
    gh_buffer lacking = {.arena = &arena};
    size_t count = 0;
    GH_EACH (feature, frame->description->features)
        if (gh_name_index(*feature, supported) < 0)
            gh_buffer_format(&lacking, "%s\"%s\"", count++ ? ", " : "", *feature);
    if (count)
        gh_fail(err, "the frame needs %s, which this back end lacks", gh_buffer_string(&lacking));
    gh_arena_free(&arena);
    return !count;
}
