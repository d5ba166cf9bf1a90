#include "ref/scene/read_rig.h"

#include "base/text.h"

/* A rig's pitch is that of the rays, as in a game's editor; ours is towards the light. */
static double read_pitch(gh_node node, double fallback)
{
    if (json_number_value(node.value) > 0)
        gh_node_fail(node, "is %.10g; expected 0 to -90, since it is the pitch of the rays: -60 is 60 degrees high",
                     json_number_value(node.value));
    return 0 - gh_read_number(node, -fallback, -90, 0);
}

static void read_light(gh_loader *loader, gh_node node, const char *const keys[4], gh_distant_light *light)
{
    light->brightness = gh_read_amount(gh_member(node, keys[0]), light->brightness);
    light->color = gh_read_color(loader, gh_member(node, keys[1]), light->color);
    light->heading = gh_read_any(gh_member(node, keys[2]), light->heading);
    light->pitch = read_pitch(gh_member(node, keys[3]), light->pitch);
}

static void read_colors_and_fog(gh_loader *loader, gh_node node, gh_rig *rig)
{
    gh_node origin = gh_member(node, "sun_origin");
    vec3s from = gh_read_vector(origin, gh_vec3(0, 0, 1));
    if (glms_vec3_eq(from, 0))
        gh_node_fail(origin, "is the origin itself, which gives the sun no direction");
    else if (origin.value)
        gh_aim_sun(rig, from);
    read_light(loader, node, GH_NAMES("sun_energy", "sun_color", "sun_heading", "sun_pitch"), &rig->sun);
    read_light(loader, node, GH_NAMES("moon_energy", "moon_color", "moon_heading", "moon_pitch"), &rig->moon);
    rig->ambient_brightness = gh_read_amount(gh_member(node, "ambient_energy"), rig->ambient_brightness);
    rig->ambient_color = gh_read_color(loader, gh_member(node, "ambient_color"), rig->ambient_color);
    rig->sky_top = gh_read_color(loader, gh_member(node, "sky_top"), rig->sky_top);
    rig->sky_horizon = gh_read_color(loader, gh_member(node, "sky_horizon"), rig->sky_horizon);
    rig->white = gh_read_number(gh_member(node, "white"), rig->white, 0.01, 1e6);
    rig->fog_density = gh_read_amount(gh_member(node, "fog_density"), rig->fog_density);
    rig->fog_color = gh_read_color(loader, gh_member(node, "fog_color"), rig->fog_color);
    gh_height_fog *fog = &rig->height_fog;
    fog->level = (float)gh_read_number(gh_member(node, "fog_height"), fog->level, -1e9, 1e9);
    fog->density = (float)gh_read_number(gh_member(node, "fog_height_density"), fog->density, -1e6, 1e6);
}

void gh_read_rig(gh_loader *loader, gh_node node, gh_rig *rig)
{
    rig->exists = true;
    read_colors_and_fog(loader, node, rig);
    rig->sun_shadows = gh_read_bool(gh_member(node, "sun_shadows"), rig->sun_shadows);
    rig->moon_shadows = gh_read_bool(gh_member(node, "moon_shadows"), rig->moon_shadows);
    rig->geometry_casts = gh_read_bool(gh_member(node, "geometry_casts"), rig->geometry_casts);
    rig->shells_cast = gh_read_bool(gh_member(node, "shells_cast"), rig->shells_cast);
    rig->shadow_size = (int)gh_read_whole(gh_member(node, "shadow_size"), rig->shadow_size, 256, 4096);
    rig->shadow_distance = gh_read_number(gh_member(node, "shadow_distance"), rig->shadow_distance, 0.1, 1e6);
    rig->shadow_blend = gh_read_share(gh_member(node, "shadow_blend"), rig->shadow_blend);
    rig->bake_mix = gh_read_share(gh_member(node, "bake_mix"), rig->bake_mix);
    rig->catcher = gh_read_bool(gh_member(node, "catcher"), rig->catcher);
    rig->lit_props = gh_read_bool(gh_member(node, "lit_props"), rig->lit_props);
    if (gh_member(node, "post_lights").value)
        rig->post_lights =
            gh_kept_text(loader, gh_composed(&loader->scratch, gh_read_text(gh_member(node, "post_lights"), NULL)));
    if (gh_member(node, "lit_surfaces").value) {
        rig->keeps_bake = true;
        rig->lit_surfaces = gh_read_names(loader, gh_member(node, "lit_surfaces"));
    } else if (rig->bake_mix > 0 && !rig->lit_surfaces.count) {
        /* A bake is mixed so that the rig can light it. */
        GH_PUSH(loader->arena, rig->lit_surfaces, "*");
    }
}
