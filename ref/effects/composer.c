#include "ref/effects/composer.h"

void gh_add_instance(gh_composer *composer, gh_pass_kind pass, gh_layer layer, const gh_mesh *mesh,
                     const gh_surface *surface, gh_instance instance)
{
    if (gh_shows(composer, layer))
        gh_frame_add_instance(composer->frame, pass, layer, mesh, surface, instance);
}

void gh_add_mesh(gh_composer *composer, gh_pass_kind pass, gh_layer layer, gh_mesh mesh, const gh_surface *surface,
                 const char *name)
{
    gh_mesh *kept = mesh.faces.count ? GH_NEW(composer->arena, gh_mesh, 1) : NULL;
    if (!kept || !gh_mesh_finish(composer->arena, &mesh))
        return;
    *kept = mesh;
    gh_add_instance(composer, pass, layer, kept, surface, (gh_instance){glms_mat4_identity(), glms_vec4_one(), name});
}

gh_surface gh_unlit_surface(gh_blend blend)
{
    gh_surface surface = gh_plain_surface();
    surface.blend = blend;
    surface.unlit = surface.double_sided = true;
    return surface;
}

gh_surface gh_sprite_surface(const gh_composer *composer, gh_sprite sprite, gh_blend blend)
{
    gh_surface surface = gh_unlit_surface(blend);
    surface.texture = composer->scene->sprites.texture[sprite];
    return surface;
}

vec3s gh_night_color(const gh_composer *composer, vec3s color, double apparent)
{
    return gh_scaled(color, composer->state.night_lights * gh_apparent_gain(apparent, composer->frame->linear));
}

vec3s gh_view_ray(const gh_frame *frame, double x, double y)
{
    double half_pixel = 0.5 / frame->eye.focal_length;
    return gh_along(gh_along(frame->eye.forward, frame->eye.right, x * frame->target.width * half_pixel), frame->eye.up,
                    y * frame->target.height * half_pixel);
}

bool gh_is_in_view(const gh_frame *frame, vec3s centre, double radius)
{
    vec3s offset = glms_vec3_sub(centre, frame->eye.position);
    double depth = glms_vec3_dot(offset, frame->eye.forward);
    for (int axis = 0; axis < 2; axis++) {
        double slope = (axis ? frame->target.height : frame->target.width) / (2 * frame->eye.focal_length);
        if (!(fabsf(glms_vec3_dot(offset, axis ? frame->eye.up : frame->eye.right)) - slope * depth <
              radius * sqrt(1 + slope * slope)))
            return false;
    }
    return depth > -radius;
}

/* The share of a halo that shows, which is none if a wall stands between its light and the eye. */
static double share_in_sight(const gh_composer *composer, const gh_halo *halo)
{
    const gh_eye *eye = &composer->frame->eye;
    /* A halo that is out of view may still show in water. */
    if (!gh_is_in_view(composer->frame, halo->centre, halo->radius) ||
        !gh_bvh_hides(composer->bvh, eye->position, halo->centre, &halo->housing))
        return 1;
    /* Looking around a post or a twig keeps the halo from blinking behind it. */
    int seen = 0;
    for (int k = 0; k < 4; k++) {
        vec3s aside = gh_along(halo->centre, k < 2 ? eye->right : eye->up, (k % 2 ? 0.15 : -0.15) * halo->radius);
        seen += !gh_bvh_hides(composer->bvh, eye->position, aside, &halo->housing) &&
                !gh_bvh_hides(composer->bvh, aside, halo->centre, &halo->housing);
    }
    return gh_min(seen / 2.0, 1);
}

void gh_add_halo(gh_composer *composer, gh_layer layer, gh_halo halo)
{
    halo.radius *= composer->scene->night.halo_size;
    double share = gh_shows(composer, layer) ? share_in_sight(composer, &halo) : 0;
    if (share <= 0)
        return;
    /* The quad comes towards the eye, at the same size on screen, so that its own housing does not cut into it. */
    const gh_eye *eye = &composer->frame->eye;
    vec3s centre = halo.centre;
    double radius = halo.radius, distance = glms_vec3_distance(centre, eye->position),
           nearer = gh_max(1 - 0.4 * radius / distance, 0.5);
    mat4s transform = gh_basis(gh_scaled(eye->right, radius * nearer), gh_scaled(eye->up, radius * nearer),
                               glms_vec3_negate(eye->forward), gh_between(eye->position, centre, nearer));
    gh_surface surface = gh_sprite_surface(composer, GH_SPRITE_HALO, GH_BLEND_ADD);
    gh_add_instance(composer, GH_PASS_BLENDED, layer, composer->quad, &surface,
                    (gh_instance){transform, glms_vec4(gh_scaled(halo.color, share), 1), halo.name});
}

/* Two whole repeats change nothing, mirrored or not; dropping them keeps precision however long the clock has run. */
static float scrolled(double offset, gh_wrap wrap)
{
    return (float)(wrap == GH_WRAP_CLAMP ? offset : fmod(offset, 2));
}

void gh_scroll(const gh_composer *composer, gh_surface *surface, const double speed[2])
{
    const gh_texture *texture = surface->texture ? surface->texture : surface->emission_texture;
    double seconds = composer->state.moment.seconds;
    if (texture)
        surface->uv_offset = gh_vec2(scrolled(speed[0] * seconds, texture->sampling.wrap_u),
                                     scrolled(speed[1] * seconds, texture->sampling.wrap_v));
}

void gh_add_dome_ring(gh_arena *arena, gh_mesh *dome, double pitch, vec4s color)
{
    for (int i = 0; i < GH_DOME_SEGMENTS; i++)
        gh_mesh_add_vertex(arena, dome, gh_scaled(gh_direction(360.0 * i / GH_DOME_SEGMENTS, pitch), GH_DOME_RADIUS),
                           gh_vec2(0, 0), color);
}

void gh_join_rings(gh_arena *arena, gh_mesh *dome, uint32_t around)
{
    for (uint32_t ring = 0; ring + 1 < dome->positions.count / around; ring++) {
        for (uint32_t i = 0; i < around; i++) {
            uint32_t a = ring * around + i, b = ring * around + (i + 1) % around;
            GH_PUSH(arena, dome->faces, (gh_face){{a, b + around, b}});
            GH_PUSH(arena, dome->faces, (gh_face){{a, a + around, b + around}});
        }
    }
}
