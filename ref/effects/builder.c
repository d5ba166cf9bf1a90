#include "ref/effects/builder.h"

static bool same_surface(const gh_surface *a, const gh_surface *b)
{
    return a->texture == b->texture && a->blend == b->blend && glms_vec3_eqv(a->color, b->color) &&
           a->opacity == b->opacity && glms_vec2_eqv(a->uv_offset, b->uv_offset) &&
           glms_vec3_eqv(a->emission, b->emission) && a->emission_texture == b->emission_texture &&
           a->cutoff == b->cutoff && a->gloss == b->gloss && a->ceiling == b->ceiling && a->unlit == b->unlit &&
           a->double_sided == b->double_sided && a->actor == b->actor && a->finish == b->finish &&
           a->catcher == b->catcher && a->casts == b->casts;
}

static bool extends(gh_pass *pass, gh_layer layer, const gh_mesh *mesh, const gh_surface *surface, size_t instances)
{
    gh_draw *last = pass->draws.count ? &pass->draws.items[pass->draws.count - 1] : NULL;
    if (!last || last->mesh != mesh || last->layer != layer || !same_surface(&last->surface, surface))
        return false;
    last->instance_count += instances;
    return true;
}

void gh_add_draw(gh_arena *arena, gh_pass *pass, const gh_draw *draw)
{
    if (!extends(pass, draw->layer, draw->mesh, &draw->surface, draw->instance_count))
        GH_PUSH(arena, pass->draws, *draw);
}

void gh_add_instance(gh_builder *builder, gh_pass_kind pass, gh_layer layer, const gh_mesh *mesh,
                     const gh_surface *surface, gh_instance instance)
{
    gh_pass *to = &builder->frame->passes[pass];
    if (gh_shows(builder, layer) && GH_PUSH(builder->arena, to->instances, instance) &&
        !extends(to, layer, mesh, surface, 1))
        GH_PUSH(builder->arena, to->draws, (gh_draw){layer, mesh, *surface, to->instances.count - 1, 1});
}

void gh_add_mesh(gh_builder *builder, gh_pass_kind pass, gh_layer layer, gh_mesh mesh, const gh_surface *surface,
                 const char *name)
{
    gh_mesh *kept = mesh.faces.count ? GH_NEW(builder->arena, gh_mesh, 1) : NULL;
    if (!kept || !gh_mesh_finish(builder->arena, &mesh))
        return;
    *kept = mesh;
    gh_add_instance(builder, pass, layer, kept, surface, (gh_instance){glms_mat4_identity(), glms_vec4_one(), name});
}

gh_surface gh_sprite_surface(const gh_builder *builder, gh_sprite sprite, gh_blend blend)
{
    gh_surface surface = gh_plain_surface();
    surface.texture = builder->scene->sprites.texture[sprite];
    surface.blend = blend;
    surface.unlit = surface.double_sided = true;
    return surface;
}

vec3s gh_night_color(const gh_builder *builder, vec3s color, double apparent)
{
    return gh_scaled(color, builder->state.night_lights * gh_apparent_gain(apparent, builder->frame->linear));
}

void gh_add_halo(gh_builder *builder, gh_layer layer, vec3s centre, double radius, vec3s color, const char *name)
{
    /* Brought towards the eye, at the same size on screen, so that its own housing does not cut into it. */
    const gh_eye *eye = &builder->frame->eye;
    double distance = glms_vec3_distance(centre, eye->position), nearer = gh_max(1 - 0.4 * radius / distance, 0.5);
    mat4s transform = gh_basis(gh_scaled(eye->right, radius * nearer), gh_scaled(eye->up, radius * nearer),
                               glms_vec3_negate(eye->forward), gh_between(eye->position, centre, nearer));
    gh_surface surface = gh_sprite_surface(builder, GH_SPRITE_HALO, GH_BLEND_ADD);
    gh_add_instance(builder, GH_PASS_BLENDED, layer, builder->quad, &surface,
                    (gh_instance){transform, glms_vec4(color, 1), name});
}

/* Two whole repeats change nothing, mirrored or not; dropping them keeps precision however long the clock has run. */
static float scrolled(double offset, gh_wrap wrap)
{
    return (float)(wrap == GH_WRAP_CLAMP ? offset : fmod(offset, 2));
}

void gh_scroll(const gh_builder *builder, gh_surface *surface, const double speed[2])
{
    const gh_texture *texture = surface->texture ? surface->texture : surface->emission_texture;
    double seconds = builder->state.moment.seconds;
    if (texture)
        surface->uv_offset = gh_vec2(scrolled(speed[0] * seconds, texture->sampling.wrap_u),
                                     scrolled(speed[1] * seconds, texture->sampling.wrap_v));
}

gh_light gh_far_light(const gh_builder *builder, vec3s towards, vec3s color, const char *name)
{
    return (gh_light){
        .name = name, .position = gh_along(builder->frame->eye.position, towards, 1e6), .color = color, .range = 1e9f};
}

void gh_join_rings(gh_arena *arena, gh_mesh *dome)
{
    const uint32_t around = GH_DOME_SEGMENTS;
    for (uint32_t ring = 0; ring + 1 < dome->positions.count / around; ring++) {
        for (uint32_t i = 0; i < around; i++) {
            uint32_t a = ring * around + i, b = ring * around + (i + 1) % around;
            GH_PUSH(arena, dome->faces, (gh_face){{a, b + around, b}});
            GH_PUSH(arena, dome->faces, (gh_face){{a, a + around, b + around}});
        }
    }
}
