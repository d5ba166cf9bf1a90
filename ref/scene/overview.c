/* What a model needs to be seen without a scene file: a camera that frames it, and ground to stand on. */
#include "ref/scene/loader.h"

#define FOV 40.0
#define ASPECT (16.0 / 9)

/* The sky's fogs suit a view about this deep, in metres. */
#define USUAL_DEPTH 90.0

static gh_box rough_bounds(const gh_scene *scene)
{
    gh_box bounds = gh_objects_bounds(scene, 0, scene->objects.count, glms_mat4_identity());
    bool usable = gh_box_has_points(bounds) && glms_vec3_max(glms_vec3_abs(bounds.min)) < 1e15f &&
                  glms_vec3_max(glms_vec3_abs(bounds.max)) < 1e15f;
    return usable ? bounds : (gh_box){{{-1, -1, 0}}, {{1, 1, 1}}};
}

/* From the front and a little to the right: square on to what is flat like a sign, and higher over what is low. */
gh_camera gh_overview_camera(const gh_scene *scene)
{
    gh_box bounds = rough_bounds(scene);
    vec3s size = gh_box_size(bounds), centre = gh_box_centre(bounds);
    double radius = gh_max(glms_vec3_norm(size) / 2, gh_max(1e-4, 1e-4 * glms_vec3_norm(centre)));
    double depth = gh_ramp(0.1, 0.5, size.y / gh_max(size.x, 1e-9)), low = 1 - gh_ramp(0, 0.2, size.z / (2 * radius));
    vec3s back = gh_direction(180 - 32 * depth, gh_mix(5, 10, depth) + 6 * low);
    vec3s right = glms_vec3_normalize(glms_vec3_cross(gh_vec3(0, 0, 1), back)), up = glms_vec3_cross(back, right);
    double slope = 0.88 * gh_sin(FOV / 2) / gh_cos(FOV / 2), distance = 1.2 * radius;
    for (int i = 0; i < 8; i++) {
        vec3s corner = glms_vec3_sub(gh_box_corner(bounds, i), centre);
        double off_axis = gh_max(fabsf(glms_vec3_dot(corner, right)) / ASPECT, fabsf(glms_vec3_dot(corner, up)));
        distance = gh_max(glms_vec3_dot(corner, back) + off_axis / slope, distance);
    }
    return (gh_camera){"overview",  gh_along(centre, back, distance), centre, FOV,
                       radius / 20, gh_max(1000, 20 * distance),      ASPECT, {0}};
}

static void push_back_fog(gh_world *world, double scale)
{
    GH_EACH (group, world->sky.groups) {
        GH_EACH (keyframe, group->keyframes) {
            keyframe->lighting.fog.start *= scale;
            keyframe->lighting.fog.end *= scale;
        }
    }
    for (int kind = 0; kind < GH_WEATHER_KINDS; kind++) {
        world->weathers[kind].fog_start *= scale;
        world->weathers[kind].fog_end *= scale;
    }
}

/* Rings around the model's footprint, which is in soft shade. They widen outwards, so no triangle is near and vast. */
static void add_ground(gh_loader *loader, vec3s centre, vec3s size, double outer)
{
    enum { SIDES = 32, SHADED_RINGS = 8 };
    gh_mesh *mesh = GH_NEW(loader->arena, gh_mesh, 1);
    gh_material *material = GH_NEW(loader->arena, gh_material, 1);
    if (!mesh || !material)
        return;
    *material = (gh_material){.name = "ground", .surface = gh_plain_surface()};
    material->surface.color = gh_working_color(gh_vec3(0.5, 0.54, 0.56), loader->linear);
    gh_choose_shading(&material->surface, loader->assets.shading);
    double widest = gh_max(glms_vec3_max(size), outer / 1e8), reach = 0;
    for (uint32_t ring = 0; reach < outer; ring++) {
        reach = ring <= SHADED_RINGS ? widest * ring / SHADED_RINGS : gh_min(3 * reach, outer);
        double rounding = ring <= SHADED_RINGS ? 0.25 : 1,
               shade = gh_mix(0.4, 1, gh_smoothstep(0.25, 1, reach / widest));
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
    gh_object ground = {"ground", {loader->scene->pieces.count, 1, same}, same, same, .opacity = 1};
    if (!gh_mesh_finish(loader->arena, mesh))
        return;
    gh_add_piece(loader, loader->root, mesh, material);
    loader->scene->has_added_ground = gh_add_object(loader, loader->root, ground);
}

void gh_stage_lone_model(gh_loader *loader)
{
    gh_scene *scene = loader->scene;
    const gh_camera *camera = scene->cameras.items;
    gh_box bounds = rough_bounds(scene);
    double radius = 20 * camera->near, distance = glms_vec3_distance(camera->position, camera->look_at);
    push_back_fog(&scene->world, gh_max((distance + radius) / USUAL_DEPTH, 1));
    /* Kits are often built to a toy's scale. */
    scene->night.smallest_window = gh_clamp(gh_box_size(bounds).z / 25, 0.01, scene->night.smallest_window);
    vec3s centre = gh_box_centre(bounds);
    centre.z = (float)(bounds.min.z - radius / 500);
    add_ground(loader, centre, gh_box_size(bounds), 0.9 * camera->far);
}
