/* Light and blob shadows on the ground. */
#include "ref/effects/weather/hooks.h"

/* Clear of the ground by more than a 24-bit depth buffer can confuse at the distances where fog leaves it visible. */
#define LIFT 0.02f

typedef struct {
    const gh_bvh *bvh;
    const gh_decal *decal;
} request;

static const void *make_patch(const void *context, gh_arena *arena)
{
    const request *self = context;
    gh_mesh *patch = GH_NEW(arena, gh_mesh, 1);
    if (patch && (!self->decal->lands || self->decal->lands(self->bvh, &self->decal->area)))
        *patch = gh_cut_ground(arena, self->bvh, &self->decal->area);
    return patch;
}

/* Pale ground throws back more than dark, which keeps kerbs and markings readable; but even black shows the light. */
static vec4s reflectance(vec3s albedo, bool linear)
{
    float least = linear ? 0.05f : 0.25f, gain = linear ? 1.6f : 0.95f;
    return glms_vec4(glms_vec3_adds(gh_scaled(albedo, gain), least), 1);
}

/* A copy that lies on today's snow. It shares the patch's UVs and faces. */
static gh_mesh laid_down(gh_composer *composer, const gh_mesh *patch)
{
    gh_mesh mesh = *patch;
    mesh.positions.items = GH_NEW(composer->arena, vec3s, patch->positions.count);
    mesh.colors.items = GH_NEW(composer->arena, vec4s, patch->positions.count);
    if (composer->arena->exhausted)
        return (gh_mesh){0};
    float lift = LIFT + gh_snow_overhead(composer);
    vec4s snow = gh_snow_over_decals(composer);
    for (size_t i = 0; i < patch->positions.count; i++) {
        vec3s albedo = gh_between(glms_vec3(patch->colors.items[i]), glms_vec3(snow), snow.a);
        mesh.positions.items[i] = patch->positions.items[i];
        mesh.positions.items[i].z += lift;
        mesh.colors.items[i] = reflectance(albedo, composer->frame->linear);
    }
    return mesh;
}

static bool may_show(const gh_composer *composer, const gh_decal *decal)
{
    gh_box box = gh_patch_bounds(&decal->area);
    double radius = glms_vec3_distance(box.min, box.max) / 2;
    double nearest = glms_vec3_distance(gh_box_centre(box), composer->frame->eye.position) - radius;
    return nearest < composer->frame->eye.far && gh_is_in_view(composer->frame, gh_box_centre(box), radius);
}

void gh_add_decal(gh_composer *composer, gh_layer layer, const gh_decal *decal)
{
    if (!gh_shows(composer, layer) || !may_show(composer, decal))
        return;
    request wanted = {.bvh = composer->bvh, .decal = decal};
    const gh_mesh *patch = decal->slot ? gh_cached(&composer->scene->cache->entries, decal->slot, make_patch, &wanted)
                                       : make_patch(&wanted, composer->arena);
    composer->arena->exhausted |= !patch;
    if (!patch || !patch->faces.count)
        return;
    gh_surface surface = gh_sprite_surface(composer, decal->sprite, GH_BLEND_ADD);
    surface.color = decal->color;
    if (decal->darkness > 0) {
        surface.blend = GH_BLEND_ALPHA;
        surface.opacity = (float)decal->darkness;
    }
    gh_add_mesh(composer, GH_PASS_BLENDED, layer, laid_down(composer, patch), &surface, decal->name);
}
