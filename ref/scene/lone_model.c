/* What a model needs to be seen without a scene file: ground, shadows, and fog and lights of its own size. */
#include "ref/scene/loader.h"

/* The fogs of skies and weathers suit a view about this deep, in metres. */
#define USUAL_DEPTH 24.0

/* The air is this many times as thick, so that the ground fades towards the horizon. */
#define HAZE 25.0

/* The night lights suit a lamp and a car of these sizes. */
#define USUAL_LAMP_HEIGHT 5.0
#define USUAL_CAR_LENGTH 4.2

/* Rings around the model's footprint, which is in soft shade. They widen outwards, so no triangle is near and vast. */
static void add_ground(gh_loader *loader, vec3s centre, vec3s size, double outer)
{
    enum { SIDES = 32, SHADED_RINGS = 8 };
    gh_mesh *mesh = GH_NEW(loader->arena, gh_mesh, 1);
    gh_material *material = GH_NEW(loader->arena, gh_material, 1);
    if (!mesh || !material)
        return;
    *material = (gh_material){.name = "ground", .surface = gh_plain_surface()};
    material->surface.color = gh_working_color(gh_vec3(0.59, 0.56, 0.52), loader->linear);
    gh_choose_shading(&material->surface, loader->assets.shading);
    double widest = gh_max(glms_vec3_max(size), outer / 1e8), reach = 0;
    for (uint32_t ring = 0; reach < outer; ring++) {
        reach = ring <= SHADED_RINGS ? widest * ring / SHADED_RINGS : gh_min(3 * reach, outer);
        double rounding = ring <= SHADED_RINGS ? 0.25 : 1,
               shade = gh_mix(0.62, 1, gh_smoothstep(0.25, 1, reach / widest));
        for (uint32_t i = 0; i < SIDES; i++) {
            vec3s way = gh_direction(-360.0 * i / SIDES, 0);
            way =
                gh_vec3(way.x * gh_mix(size.x / widest, 1, rounding), way.y * gh_mix(size.y / widest, 1, rounding), 0);
            GH_PUSH(loader->arena, mesh->positions, gh_along(centre, way, reach));
            GH_PUSH(loader->arena, mesh->colors, glms_vec4(glms_vec3_broadcast((float)shade), 1));
            uint32_t here = ring * SIDES + i, next = ring * SIDES + (i + 1) % SIDES;
            if (ring > 0)
                GH_PUSH(loader->arena, mesh->faces, (gh_face){{here - SIDES, here, next}});
            if (ring > 1)
                GH_PUSH(loader->arena, mesh->faces, (gh_face){{here - SIDES, next, next - SIDES}});
        }
    }
    mat4s same = glms_mat4_identity();
    gh_object ground = {.name = "ground",
                        .model = {.first_piece = loader->scene->pieces.count, .piece_count = 1, .shape = same},
                        .placement = same,
                        .transform = same,
                        .opacity = 1,
                        .shadowless = true};
    if (!gh_mesh_finish(loader->arena, mesh))
        return;
    gh_add_piece(loader, loader->root, mesh, material);
    loader->scene->has_added_ground = gh_add_object(loader, loader->root, ground);
}

static void add_shadows(gh_rig *rig, double depth)
{
    rig->sun_shadows = rig->moon_shadows = rig->geometry_casts = rig->shells_cast = true;
    rig->shadow_distance = 2 * depth;
    rig->shadow_size = 3072;
}

/* Kits are often built to a toy's scale. */
static void suit_night_lights(gh_scene *scene, gh_box subject)
{
    double scale = 0;
    GH_EACH (lamp, scene->lamps)
        scale = gh_max((lamp->head.z - lamp->foot) / USUAL_LAMP_HEIGHT, scale);
    GH_EACH (vehicle, scene->vehicles)
        scale = gh_max(gh_box_size(vehicle->body).y / USUAL_CAR_LENGTH, scale);
    scale = gh_clamp(scale > 0 ? scale : gh_box_size(subject).z / USUAL_LAMP_HEIGHT, 0.02, 1);
    scene->night.pool_radius *= scale;
    scene->night.beam_length *= scale;
    scene->night.halo_size *= scale;
    scene->night.smallest_window = gh_clamp(gh_box_size(subject).z / 25, 0.01, scene->night.smallest_window);
}

void gh_set_up_lone_model(gh_loader *loader)
{
    gh_scene *scene = loader->scene;
    const gh_camera *overview = scene->cameras.items;
    double radius = glms_vec3_norm(gh_box_size(loader->subject)) / 2;
    double depth = glms_vec3_distance(overview->position, overview->look_at) + radius;
    /* The fog begins behind the model, and has hidden the ground by the horizon. */
    scene->world.scale = depth / USUAL_DEPTH;
    scene->world.sky.distance_scale = HAZE;
    add_shadows(&scene->world.rig, depth);
    suit_night_lights(scene, loader->subject);
    gh_box whole = gh_usable_bounds(scene);
    vec3s centre = gh_box_centre(whole);
    centre.z = (float)(whole.min.z - radius / 500);
    add_ground(loader, centre, gh_box_size(whole), 0.9 * overview->far);
}
