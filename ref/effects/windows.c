/* Lit windows: which ones, in what colour, and their light on the pavement. */
#include "ref/effects/composer.h"

#include "base/hash.h"
#include "ref/scene/panes.h"

#define PANE_LIFT 0.02
#define PANE_MARGIN 0.03 /* leaves a dark line between the rooms of one sheet of glass */

/* A window's light comes from this far in front of it, so that its own sill and frame cast no shadow. */
#define SOURCE_AHEAD 0.35

/* The search for a roof's edges, in metres. */
enum { ROOF_STEPS = 12 };
#define ROOF_STEP 1.25f
#define LEAST_DROP 1.9f
#define DEEPEST_DROP 300.0f
#define GENTLEST_ROOF 0.97f /* the cosine of 14 degrees */

typedef struct {
    vec3s color;
    double brightness;
    gh_sprite sprite;
} room;

/* Smooth noise from 0 to 1, changing about twice a second. */
static double flicker(uint32_t seed, double seconds)
{
    double position = 2 * seconds + gh_hash_unit(seed);
    uint32_t step = (uint32_t)(int64_t)floor(position);
    return gh_mix(gh_hash_unit(gh_hash_with(seed, step)), gh_hash_unit(gh_hash_with(seed, step + 1)),
                  gh_smoothstep(0, 1, gh_fraction(position)));
}

/* False when the window is dark. */
static bool look_into(const gh_composer *composer, const gh_window *window, room *out)
{
    static const vec3s warm[] = {{{1, 0.78f, 0.46f}}, {{1, 0.68f, 0.36f}}, {{1, 0.86f, 0.62f}}};
    static const vec3s cold = {{0.84f, 0.92f, 0.96f}}, television = {{0.42f, 0.6f, 1}};
    const gh_state *state = &composer->state;
    const gh_object *object = &composer->scene->objects.items[window->object];
    bool shop = window->glass == GH_GLASS_SHOP;
    uint32_t stream = gh_hash3(window->object, window->index, state->night_number);
    if (window->glass == GH_GLASS_DARK || object->loose ||
        gh_hash_unit(stream) >= (shop ? state->lit_shares.shop : state->lit_shares.home))
        return false;

    double tone = gh_random(&stream);
    out->brightness = gh_mix(0.78, 1.02, gh_random(&stream)) * (composer->frame->linear ? 1.25 : 1);
    out->sprite = (gh_sprite)(shop ? GH_SPRITE_SHOP : GH_SPRITE_ROOM_BARE + (int)(3 * gh_random(&stream)));
    out->color = tone < 0.8 ? warm[(int)(tone * 3.75)] : tone < 0.9 ? cold : television;
    if (tone >= 0.9)
        out->brightness *= gh_mix(0.65, 1, flicker(stream, state->moment.seconds));
    out->color = gh_scaled(gh_working_color(out->color, composer->frame->linear), object->opacity);
    return true;
}

/* Whether the surface at a point ends in a fall of more than a man's height, within a building's width. */
static bool ends_in_a_drop(const gh_bvh *bvh, vec3s point, vec3s way)
{
    for (int step = 0; step < ROOF_STEPS; step++) {
        point = gh_along(point, way, ROOF_STEP);
        point.z += ROOF_STEP;
        float reach = DEEPEST_DROP;
        vec3s back = gh_along(point, way, -ROOF_STEP);
        if (gh_bvh_hides(bvh, back, point, NULL) || !gh_bvh_cast(bvh, point, gh_vec3(0, 0, -1), &reach))
            return false;
        if (reach > ROOF_STEP + LEAST_DROP)
            return true;
        point.z -= reach;
    }
    return false;
}

/* A roof has an edge on two of its three open sides, or slopes down to one. A quay is level, and has one edge. */
static bool is_street(const gh_bvh *bvh, const gh_patch_area *area)
{
    float reach = (float)(area->highest - area->lowest);
    vec3s foot = gh_vec3(area->source.x, area->source.y, area->highest), along = gh_pane_right(area->forward);
    foot = gh_along(foot, area->forward, 1 - SOURCE_AHEAD);
    const gh_bvh_triangle *ground = gh_bvh_cast(bvh, foot, gh_vec3(0, 0, -1), &reach);
    if (!ground)
        return true;
    foot.z -= reach;
    vec3s normal = gh_unit_or_zero(gh_face_normal(ground->vertex[0], ground->vertex[1], ground->vertex[2]));
    int signs = fabsf(normal.z) < GENTLEST_ROOF;
    signs += ends_in_a_drop(bvh, foot, area->forward);
    signs += ends_in_a_drop(bvh, foot, along);
    return signs + (signs == 1 && ends_in_a_drop(bvh, foot, glms_vec3_negate(along))) < 2;
}

static void add_spill(gh_composer *composer, const void *windows, size_t number)
{
    const gh_window *window = (const gh_window *)windows + number;
    room inside;
    if (window->floor < 0 || !look_into(composer, window, &inside))
        return;
    bool shop = window->glass == GH_GLASS_SHOP && window->floor == 0;
    double size = composer->scene->night.halo_size, reach = (shop ? 4.6 : 3.2) * size;
    double strength = shop ? 0.68 : window->floor == 0 ? 0.42 : 0.25;
    gh_decal spill = {.sprite = GH_SPRITE_SPILL,
                      .area = {.centre = gh_along(window->centre, window->outward, reach / 2),
                               .forward = window->outward,
                               .half_width = 0.85 * window->width + 0.3 * size,
                               .half_length = reach / 2,
                               .lowest = window->ground - 1.5 * size,
                               .highest = window->ground + size,
                               .occluded = true,
                               .source = gh_along(window->centre, window->outward, SOURCE_AHEAD * size),
                               .housing = gh_box_empty()},
                      .lands = is_street,
                      .slot = &composer->scene->cache->spills[number],
                      .color = gh_night_color(composer, inside.color, inside.brightness * strength),
                      .name = composer->scene->objects.items[window->object].name};
    gh_add_decal(composer, GH_LAYER_WINDOWS, &spill);
}

void gh_build_window_spills(gh_composer *composer)
{
    gh_build_each(composer, add_spill, composer->scene->windows.items, composer->scene->windows.count);
}

static void add_panes(gh_composer *composer, const void *context, size_t kind)
{
    (void)context;
    gh_sprite sprite = (gh_sprite)(GH_SPRITE_ROOM_BARE + kind);
    gh_surface surface = gh_sprite_surface(composer, sprite, GH_BLEND_ADD);
    surface.double_sided = false;
    GH_EACH (window, composer->scene->windows) {
        room inside;
        if (!look_into(composer, window, &inside) || inside.sprite != sprite)
            continue;
        double margin = gh_min(PANE_MARGIN, gh_min(window->width, window->height) / 8);
        gh_instance pane = {gh_basis(gh_scaled(gh_pane_right(window->outward), window->width / 2 - margin),
                                     gh_vec3(0, 0, window->height / 2 - margin), window->outward,
                                     gh_along(window->centre, window->outward, PANE_LIFT)),
                            glms_vec4(gh_night_color(composer, inside.color, inside.brightness), 1),
                            composer->scene->objects.items[window->object].name};
        gh_add_instance(composer, GH_PASS_BLENDED, GH_LAYER_WINDOWS, composer->quad, &surface, pane);
    }
}

/* Sprite by sprite, so that a whole city takes one draw for each. */
void gh_build_window_panes(gh_composer *composer)
{
    if (composer->scene->windows.count)
        gh_build_each(composer, add_panes, NULL, GH_SPRITE_SHOP - GH_SPRITE_ROOM_BARE + 1);
}
