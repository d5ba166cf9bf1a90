#include "ref/frame/builder.h"

gh_frame gh_empty_frame(void)
{
    return (gh_frame){.target = {.width = 1, .height = 1, .samples = 1},
                      .tone_map = {.exposure = 1, .white = 4},
                      .eye = {.up = {{0, 0, 1}}, .near = 0.1, .far = 4000},
                      .lighting = {.sun_pitch = 90, .sun_color = {{1, 1, 1}}, .ambient_color = {{1, 1, 1}}},
                      .sky_far = 1e6};
}

/* Not glms_vec3_normalize: newer releases of cglm make a very short vector zero. */
static vec3s unit(vec3s v)
{
    return glms_vec3_divs(v, glms_vec3_norm(v));
}

void gh_aim_eye(gh_eye *eye, vec3s forward, vec3s up)
{
    eye->forward = unit(forward);
    vec3s right = glms_vec3_cross(eye->forward, up);
    eye->right = glms_vec3_norm(right) > 1e-12f ? unit(right) : gh_vec3(1, 0, 0);
    eye->up = glms_vec3_cross(eye->right, eye->forward);
}

void gh_set_sun_direction(gh_lighting *lighting, vec3s to_sun)
{
    lighting->sun_heading = gh_heading_of(to_sun.x, to_sun.y);
    lighting->sun_pitch = gh_heading_of(to_sun.z, sqrt((double)to_sun.x * to_sun.x + (double)to_sun.y * to_sun.y));
}

bool gh_aim_spotlight(gh_light *light, vec3s direction, double inner, double outer, gh_error *err)
{
    if (!(glms_vec3_norm(direction) > 0))
        return gh_fail(err, "a spotlight needs a direction");
    if (!(inner >= 0 && inner <= outer && outer > 0 && outer <= 180))
        return gh_fail(err, "the cone's angles are %g and %g; expected 0 <= inner <= outer <= 180 degrees", inner,
                       outer);
    light->direction = unit(direction);
    light->cos_outer = (float)gh_cos(outer);
    /* Equal cosines would stand for a point light, so a hard edge is a very narrow ramp. */
    light->cos_inner = (float)gh_max(gh_cos(inner), light->cos_outer + 1e-4);
    return true;
}

gh_pass_kind gh_usual_pass(gh_layer layer, const gh_surface *surface)
{
    if (layer == GH_LAYER_SKY)
        return GH_PASS_SKY;
    return surface->blend == GH_BLEND_OPAQUE && !surface->ignores_depth ? GH_PASS_OPAQUE : GH_PASS_BLENDED;
}

static bool extends(gh_pass *pass, gh_layer layer, const gh_mesh *mesh, const gh_surface *surface, size_t instances)
{
    gh_draw *last = pass->draws.count ? &pass->draws.items[pass->draws.count - 1] : NULL;
    if (!last || last->mesh != mesh || last->layer != layer || !gh_same_surface(&last->surface, surface))
        return false;
    last->instance_count += instances;
    return true;
}

void gh_pass_add_draw(gh_arena *arena, gh_pass *pass, const gh_draw *draw)
{
    if (!extends(pass, draw->layer, draw->mesh, &draw->surface, draw->instance_count))
        GH_PUSH(arena, pass->draws, *draw);
}

void gh_frame_add_instance(gh_frame *frame, gh_pass_kind pass, gh_layer layer, const gh_mesh *mesh,
                           const gh_surface *surface, gh_instance instance)
{
    gh_pass *to = &frame->passes[pass];
    if (GH_PUSH(&frame->arena, to->instances, instance) && !extends(to, layer, mesh, surface, 1))
        GH_PUSH(&frame->arena, to->draws,
                (gh_draw){.layer = layer,
                          .mesh = mesh,
                          .surface = *surface,
                          .first_instance = to->instances.count - 1,
                          .instance_count = 1});
}

void gh_frame_place(gh_frame *frame, gh_layer layer, const gh_mesh *mesh, const gh_surface *surface,
                    gh_instance instance)
{
    if (glms_mat4_det(instance.transform) < 0) {
        mesh = gh_mesh_transformed(&frame->arena, mesh, &instance.transform);
        instance.transform = glms_mat4_identity();
    }
    if (mesh)
        gh_frame_add_instance(frame, gh_usual_pass(layer, surface), layer, mesh, surface, instance);
}

/* Fog on the sky shows how far away it is. This is as far as Babylon.js puts it. */
#define SKYBOX_DISTANCE 500

void gh_frame_show_skybox(gh_frame *frame)
{
    if (!frame->skybox.map || gh_frame_has_shading(frame, GH_SHADING_SKYBOX))
        return;
    gh_mesh *box = GH_NEW(&frame->arena, gh_mesh, 1);
    double distance = gh_min(SKYBOX_DISTANCE, frame->sky_far / 2);
    for (int face = 0; face < GH_CUBE_FACES && box; face++) {
        const vec3s *axes = gh_cube_axes[face];
        gh_mesh_add_quad(&frame->arena, box, gh_scaled(axes[0], distance), gh_scaled(axes[1], distance),
                         gh_scaled(axes[2], distance), glms_vec4_one());
    }
    if (!box || !gh_mesh_finish(&frame->arena, box))
        return;
    box->uvs.count = box->colors.count = 0;
    gh_surface surface = gh_plain_surface();
    surface.shading = GH_SHADING_SKYBOX;
    surface.unlit = true;
    gh_pass rest = frame->passes[GH_PASS_SKY];
    frame->passes[GH_PASS_SKY] = (gh_pass){0};
    gh_frame_add_instance(frame, GH_PASS_SKY, GH_LAYER_SKY, box, &surface,
                          (gh_instance){glms_mat4_identity(), glms_vec4_one(), "skybox"});
    GH_EACH (draw, rest.draws)
        for (size_t i = draw->first_instance; i < draw->first_instance + draw->instance_count; i++)
            gh_frame_add_instance(frame, GH_PASS_SKY, draw->layer, draw->mesh, &draw->surface, rest.instances.items[i]);
}
