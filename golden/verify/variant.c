#include "golden/verify/variant.h"

#include "base/maths.h"
#include "golden/verify/tolerance.h"

#include <string.h>

/* So far off that the curve's term for it vanishes. */
#define NO_WHITE_POINT 1e6f

/* For instances that are given draws of their own, or are moved to the blended pass. */
enum { SPARE_DRAWS = 32 };

/* For lights that an engine has lost since its baseline. */
enum { SPARE_LIGHTS = 64 };

#define COPY_ITEMS(to, from) copy((to).items, (from).items, (from).count * sizeof *(from).items)

static void copy(void *to, const void *from, size_t size)
{
    if (size)
        memcpy(to, from, size);
}

bool gh_variant_open(gh_frame_variant *variant, const gh_frame *original, const gh_profile *profile, gh_error *err)
{
    *variant =
        (gh_frame_variant){.original = original, .profile = profile, .frame = *original, .instances_altered = true};
    gh_arena *arena = &variant->arena;
    variant->frame.lights.items = GH_NEW(arena, gh_light, original->lights.count + SPARE_LIGHTS);
    for (int kind = 0; kind < GH_PASSES; kind++) {
        gh_pass *pass = &variant->frame.passes[kind];
        pass->draws.items = GH_NEW(arena, gh_draw, pass->draws.count + SPARE_DRAWS);
        size_t room = pass->instances.count + (kind == GH_PASS_BLENDED ? SPARE_DRAWS : 0);
        pass->instances.items = GH_NEW(arena, gh_instance, room);
        variant->hidden[kind] = GH_NEW(arena, bool, room);
    }
    if (arena->exhausted)
        return gh_fail_memory(err);
    gh_variant_reset(variant);
    return true;
}

void gh_variant_close(gh_frame_variant *variant)
{
    gh_arena_free(&variant->scratch);
    gh_arena_free(&variant->redrawn.arena);
    gh_arena_free(&variant->textures.arena);
    gh_arena_free(&variant->arena);
}

static gh_texture_settings texture_settings(const gh_frame_variant *variant)
{
    const int *choice = variant->profile->choice;
    return (gh_texture_settings){
        .encoded_mips = choice[GH_MIP_AVERAGING],
        .compression = variant->bounded ? (gh_compression)choice[GH_COMPRESSION] : GH_UNCOMPRESSED,
        .decoded_late = variant->bounded && gh_precision_bits_of(variant->profile).decodes_late};
}

void gh_variant_reset(gh_frame_variant *variant)
{
    const gh_frame *original = variant->original;
    gh_frame *frame = &variant->frame, own = *frame;
    gh_arena_free(&variant->scratch);
    gh_arena_free(&variant->redrawn.arena);
    *frame = *original;
    frame->arena = (gh_arena){0};
    frame->target.pattern = variant->pattern;
    frame->conventions.soft_cubes = variant->soft_cubes;
    frame->lights.items = own.lights.items;
    COPY_ITEMS(frame->lights, original->lights);
    for (int kind = 0; kind < GH_PASSES; kind++) {
        gh_pass *pass = &frame->passes[kind];
        pass->draws.items = own.passes[kind].draws.items;
        pass->instances.items = own.passes[kind].instances.items;
        COPY_ITEMS(pass->draws, original->passes[kind].draws);
        if (variant->instances_altered)
            COPY_ITEMS(pass->instances, original->passes[kind].instances);

        memset(variant->hidden[kind], 0, pass->instances.count);
    }
    memcpy(variant->shift, variant->profile->shift, sizeof variant->shift);
    memcpy(variant->stretch, variant->profile->stretch, sizeof variant->stretch);
    variant->per_vertex = GH_LIGHT_PIXELS;
    variant->instances_altered = false;
    gh_remake_textures(&variant->textures, texture_settings(variant), frame);
    for (gh_convention convention = 0; convention < GH_CONVENTIONS; convention++) {
        int choice = variant->profile->choice[convention];
        if (convention == GH_BLEND_SPACE && variant->in_other_space)
            choice = variant->profile->choice[GH_OTHER_BLEND_SPACE] - 1;
        if (choice)
            gh_variant_follow(variant, convention, choice);
    }
}

static void follow_in_surface(gh_surface *surface, gh_convention convention)
{
    if (convention == GH_FOG_ON_ADDED && surface->fog == GH_FOG_BY_BLEND && surface->blend == GH_BLEND_ADD)
        surface->fog = GH_FOG_TO_COLOR;
    if (convention == GH_SHADING_MODEL)
        gh_choose_shading(surface, GH_SHADING_PBR);
    if (convention == GH_GLOSS)
        surface->gloss = 0;
}

/* Such an engine clears its target to the encoded colour, which no curve has touched. */
static void blend_display_values(gh_frame *frame)
{
    for (int c = 0; c < 3 && frame->linear; c++) {
        double light = gh_clamp(frame->background.raw[c], 0, 1), gamma = frame->tone_map.gamma;
        frame->background.raw[c] = (float)(gamma != 0 ? gh_pow(light, 1 / gamma) : gh_srgb_encode(light));
    }
    frame->linear = false;
}

void gh_variant_follow(gh_frame_variant *variant, gh_convention convention, int choice)
{
    gh_frame *frame = &variant->frame;
    for (int kind = 0; kind < GH_PASSES; kind++)
        GH_EACH (draw, frame->passes[kind].draws)
            follow_in_surface(&draw->surface, convention);
    frame->conventions.fog_by_depth |= convention == GH_FOG_DISTANCE;
    frame->conventions.smooth_fog |= convention == GH_FOG_RAMP;
    if (convention == GH_LIGHT_RANGE)
        frame->conventions.fade = choice == 1 ? GH_FADE_HARD : GH_FADE_NONE;
    frame->conventions.decodes_fog |= convention == GH_FOG_FACTOR;
    frame->conventions.smooth_gltf_fade |= convention == GH_GLTF_LIGHTS;
    frame->conventions.caps_gain |= convention == GH_LIGHT_CAP;
    if (convention == GH_BRDF)
        frame->conventions.brdf = (gh_engine)choice;
    if (convention == GH_ENVIRONMENT_FILTER)
        frame->conventions.environment = (gh_engine)choice;
    if (convention == GH_ENCODING && frame->tone_map.gamma == 0)
        frame->tone_map.gamma = 2.2f;
    if (convention == GH_ACES_GAIN && frame->tone_map.curve == GH_TONE_ACES)
        frame->tone_map.exposure *= 0.6f;
    if (convention == GH_SPOT_CONE)
        frame->conventions.cone = (gh_cone)choice;
    if (convention == GH_BLEND_SPACE && variant->original->linear)
        frame->conventions.encoding = (gh_encoding)choice;
    if (convention == GH_FOG_EXPONENTIAL && frame->lighting.fog.mode == GH_FOG_EXP)
        frame->lighting.fog.mode = GH_FOG_EXP2;
    if (convention == GH_BLEND_SPACE)
        blend_display_values(frame);
    if (convention == GH_TONE_CURVE)
        frame->tone_map.curve = (gh_tone_curve)(choice - 1);
    frame->tone_map.scales_white |= convention == GH_WHITE_POINT && choice == 2;
    if (convention == GH_WHITE_POINT && choice == 1 && frame->tone_map.curve == GH_TONE_REINHARD)
        frame->tone_map.white = NO_WHITE_POINT;
    for (int axis = 0; axis < 2 && convention == GH_PIXEL_CENTRE; axis++)
        variant->shift[axis] += 0.5;
    if (convention == GH_ANISOTROPY)
        frame->conventions.anisotropy = gh_max_int(variant->anisotropy, 1);
    if (convention == GH_SHADOW_MAPS)
        frame->conventions.shadow_maps = (gh_shadow_maps)choice;
    if (convention == GH_LIGHTING_RATE)
        variant->per_vertex = (gh_lighting_rate)choice;
    if (convention == GH_SAMPLES)
        frame->target.samples = choice == 1 ? 2 : 8;
    if (convention == GH_PRECISION)
        frame->conventions.target = (gh_target_format)choice;
    if (convention == GH_PRECISION && gh_target_stops_at_one(frame))
        frame->background = glms_vec3_minv(frame->background, glms_vec3_one());
}

unsigned gh_variant_hide(gh_frame_variant *variant, unsigned layers)
{
    unsigned found = 0;
    for (int kind = 0; kind < GH_PASSES; kind++) {
        GH_EACH (draw, variant->frame.passes[kind].draws) {
            if (layers >> draw->layer & 1)
                memset(variant->hidden[kind] + draw->first_instance, true, draw->instance_count);
            found |= layers & 1u << draw->layer;
        }
    }
    return found;
}

static bool is_zero(const void *memory, size_t size)
{
    const unsigned char *bytes = memory;
    return !size || (!bytes[0] && memcmp(bytes, bytes + 1, size - 1) == 0);
}

bool gh_variant_params(gh_frame_variant *variant, bool alterable, gh_render_params *out, gh_error *err)
{
    *out = gh_plain_params(&variant->frame);

    if (variant->window.width) {
        out->lattice.x = variant->window.x;
        out->lattice.y = variant->window.y;
        out->lattice.target.width = variant->window.width;
        out->lattice.target.height = variant->window.height;
    }
    out->hides_shadows = variant->frame.shadows == &variant->redrawn;
    memcpy(out->shift, variant->shift, sizeof out->shift);
    memcpy(out->stretch, variant->stretch, sizeof out->stretch);
    /* The kernels are quicker without these. */
    for (int kind = 0; kind < GH_PASSES; kind++) {
        const gh_pass *pass = &variant->frame.passes[kind];

        if (alterable || !is_zero(variant->hidden[kind], pass->instances.count))
            out->hidden[kind] = variant->hidden[kind];
    }
    if (variant->per_vertex && gh_light_at_vertices(variant))
        out->frame = &variant->lit;
    return (!variant->scratch.exhausted && !variant->textures.arena.exhausted) || gh_fail_memory(err);
}

static void swap(void *a, void *b, size_t size)
{
    for (unsigned char *p = a, *q = b; size; size--, p++, q++) {
        unsigned char held = *p;
        *p = *q;
        *q = held;
    }
}

/* Instances are drawn in the order of their list. */
bool gh_variant_reverse(gh_frame_variant *variant, gh_pass_kind kind, size_t first, size_t end)
{
    gh_pass *pass = &variant->frame.passes[kind];
    if (end > pass->draws.count || end < first + 2)
        return false;
    gh_draw *draws = pass->draws.items;
    variant->instances_altered = true;
    size_t low = draws[first].first_instance, high = draws[end - 1].first_instance + draws[end - 1].instance_count;
    for (size_t i = low, j = high - 1; i < j; i++, j--) {
        swap(&pass->instances.items[i], &pass->instances.items[j], sizeof(gh_instance));
        swap(&variant->hidden[kind][i], &variant->hidden[kind][j], sizeof(bool));
    }
    for (size_t i = first; i < end; i++)
        draws[i].first_instance = low + high - draws[i].first_instance - draws[i].instance_count;
    return true;
}

bool gh_variant_isolate(gh_frame_variant *variant, gh_pass_kind kind, size_t draw, size_t first, size_t end)
{
    gh_pass *pass = &variant->frame.passes[kind];
    if (pass->draws.count + 2 > variant->original->passes[kind].draws.count + SPARE_DRAWS)
        return false;
    gh_draw *own = &pass->draws.items[draw];
    const size_t rest[2][2] = {{own->first_instance, first}, {end, own->first_instance + own->instance_count}};
    for (int i = 0; i < 2; i++) {
        if (rest[i][0] == rest[i][1])
            continue;

        pass->draws.items[pass->draws.count++] =
            (gh_draw){own->layer, own->mesh, own->surface, rest[i][0], rest[i][1] - rest[i][0]};
    }
    own->first_instance = first;
    own->instance_count = end - first;
    return true;
}

bool gh_variant_draw_last(gh_frame_variant *variant, gh_draw draw, gh_instance instance)
{
    gh_pass *pass = &variant->frame.passes[GH_PASS_BLENDED];
    if (pass->draws.count == variant->original->passes[GH_PASS_BLENDED].draws.count + SPARE_DRAWS)
        return false;
    draw.first_instance = pass->instances.count;
    draw.instance_count = 1;
    variant->hidden[GH_PASS_BLENDED][pass->instances.count] = false;
    pass->instances.items[pass->instances.count++] = instance;
    pass->draws.items[pass->draws.count++] = draw;
    return true;
}

bool gh_variant_add_light(gh_frame_variant *variant, gh_light light)
{
    if (variant->frame.lights.count == variant->original->lights.count + SPARE_LIGHTS)
        return false;
    variant->frame.lights.items[variant->frame.lights.count++] = light;
    return true;
}

void gh_variant_redraw_shadows(gh_frame_variant *variant)
{
    const gh_shadows *shared = variant->frame.shadows;
    if (!shared || shared == &variant->redrawn)
        return;
    variant->redrawn = (gh_shadows){0};
    GH_EACH (shadow, shared->list) {
        gh_shadow blank = *shadow;
        for (size_t i = 0; i < blank.map_count; i++)
            memset(blank.maps[i].depth, 0, sizeof blank.maps[i].depth);
        GH_PUSH(&variant->scratch, variant->redrawn.list, blank);
    }
    variant->frame.shadows = variant->scratch.exhausted ? NULL : &variant->redrawn;
}
