/* A scene's cameras, with those of its models. */
#include "ref/scene/read_history.h"

static gh_camera read_camera(gh_loader *loader, gh_node node)
{
    gh_read_object(node, GH_NAMES("position", "look_at", "fov", "near", "far", "path"));
    gh_camera camera = {.name = gh_kept_text(loader, node.key)};
    camera.position = gh_read_place(loader->scene, gh_required(node, "position"), glms_vec3_zero());
    camera.look_at = gh_read_place(loader->scene, gh_required(node, "look_at"), gh_vec3(0, 1, 0));
    camera.fov = gh_read_number(gh_member(node, "fov"), 60, 0.001, 179);
    camera.near = gh_read_number(gh_member(node, "near"), 0.1, 1e-9, 1e30);
    camera.far = gh_read_number(gh_member(node, "far"), 4000, 1e-9, 1e30);
    float distance = glms_vec3_distance(camera.position, camera.look_at);
    if (!(distance > 1e-15f) || !isfinite(distance))
        gh_node_fail(node, "\"look_at\" is %s \"position\" to give a direction",
                     distance > 1 ? "too far from" : "too near to");
    if (camera.far <= camera.near)
        gh_node_fail(node, "\"far\" is %.10g; expected more than \"near\", %.10g", camera.far, camera.near);
    camera.path = gh_read_camera_route(loader, gh_member(node, "path"), &camera);
    return camera;
}

/* A model's camera whose name is taken gets a number after it. */
static void add_model_cameras(gh_loader *loader, json_t *taken)
{
    size_t number = 1;
    GH_EACH (camera, loader->model_cameras) {
        const char *own = camera->name;
        while (gh_table_find(taken, camera->name))
            camera->name = gh_arena_format(loader->arena, "%s %zu", own, ++number);
        gh_table_add(loader->arena, taken, camera->name, camera);
        GH_PUSH(loader->arena, loader->scene->cameras, *camera);
    }
}

/* A file's own cameras come before those that it includes, and take their names. */
void gh_read_cameras(gh_loader *loader)
{
    gh_scene *scene = loader->scene;
    json_t *taken = json_object();
    for (size_t i = loader->sources.count; i-- > 0;) {
        gh_node cameras = gh_member(loader->sources.items[i], "cameras");
        if (gh_read_object(cameras, NULL) && !json_object_size(cameras.value))
            gh_node_fail(cameras, "is empty; a scene needs at least one camera");
        GH_EACH_MEMBER (node, cameras) {
            gh_camera camera = read_camera(loader, node);
            if (!gh_table_find(taken, node.key))
                GH_PUSH(loader->arena, scene->cameras, camera);
            gh_table_add(loader->arena, taken, node.key, node.key);
        }
    }
    /* A physical sky is worth measuring with nothing under it. */
    if (!scene->cameras.count && !scene->objects.count && !loader->lone_model && !scene->world.sky.atmosphere)
        gh_node_fail(loader->root, "\"cameras\" is missing, and there are no objects for one to frame");
    if (!scene->cameras.count && !gh_loader_failed(loader)) {
        loader->subject = gh_subject_bounds(scene);
        gh_camera overview = gh_overview_camera(loader->subject);
        overview.far = gh_max(overview.far, 2 * glms_vec3_norm(gh_box_size(gh_usable_bounds(scene))));
        GH_PUSH(loader->arena, scene->cameras, overview);
        gh_table_add(loader->arena, taken, overview.name, scene);
    }
    add_model_cameras(loader, taken);
    json_decref(taken);
}
