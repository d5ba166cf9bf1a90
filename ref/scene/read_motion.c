/* The paths of objects and cameras, and what sways. */
#include "ref/scene/read_history.h"

#define FARTHEST_PLACE 1e6

/* A traveller turns within this many metres of a corner. */
#define TURNING 0.6

static double unwound(double heading, double near)
{
    return heading - 360 * floor((heading - near) / 360 + 0.5);
}

static vec3s read_stop(const gh_loader *loader, gh_node node, vec3s fallback)
{
    vec3s place = gh_read_place(loader->scene, node, fallback);
    if (node.value && glms_vec3_max(glms_vec3_abs(place)) > FARTHEST_PLACE)
        gh_node_fail(node, "is too far out for a path; expected within %.0f m of the scene's origin", FARTHEST_PLACE);
    return place;
}

/* A key without a heading has NaN for it. What a key leaves out stays as it was. */
static gh_route read_keys(gh_loader *loader, gh_node list, const char *third, gh_route_key key)
{
    gh_route path = {0};
    if (list.value && !gh_read_list(list))
        gh_node_fail(list, "is empty; a path needs at least one key");
    for (size_t i = 0; i < gh_read_list(list); i++) {
        gh_node node = gh_element(list, i);
        gh_route_key last = key;
        gh_read_object(node, GH_NAMES("at", "position", third));
        key.at = gh_read_number(gh_required(node, "at"), 0, 0, GH_LONGEST_HISTORY);
        if (i && key.at < last.at + 1e-3)
            gh_node_fail(gh_member(node, "at"), "is %.10g; expected later than the key before it, %.10g", key.at,
                         last.at);
        key.position = read_stop(loader, gh_member(node, "position"), key.position);
        key.look_at = read_stop(loader, gh_member(node, "look_at"), key.look_at);
        key.heading = gh_read_number(gh_member(node, "heading"), NAN, -1e6, 1e6);
        key.distance += i ? glms_vec3_distance(key.position, last.position) : 0;
        GH_PUSH(loader->arena, path, key);
        loader->scene->history.length = gh_max(loader->scene->history.length, key.at);
    }
    return path;
}

gh_route gh_read_camera_route(gh_loader *loader, gh_node list, const gh_camera *camera)
{
    gh_route path =
        read_keys(loader, list, "look_at", (gh_route_key){.position = camera->position, .look_at = camera->look_at});
    for (size_t i = 0; i < path.count; i++) {
        path.items[i].heading = 0;
        if (!(glms_vec3_distance(path.items[i].position, path.items[i].look_at) > 1e-6f))
            gh_node_fail(gh_element(list, i), "\"look_at\" is too near to \"position\" to give a direction");
    }
    return path;
}

static vec3s leg_of(const gh_route *path, size_t from)
{
    vec3s leg = from + 1 < path->count ? glms_vec3_sub(path->items[from + 1].position, path->items[from].position)
                                       : glms_vec3_zero();
    return gh_vec3(leg.x, leg.y, 0);
}

static double heading_along(vec3s way, double before)
{
    return glms_vec3_norm(way) > 1e-4f ? unwound(gh_heading_of(way.x, way.y), before) : before;
}

/* Fills in the headings. A traveller faces along each leg, so a long leg gets a key near each of its ends. */
static gh_route steered(gh_loader *loader, const gh_route *given, bool travels)
{
    gh_route path = {0};
    double heading = 0;
    for (size_t i = given->count; i-- > 0 && travels;)
        heading = heading_along(leg_of(given, i), heading);
    for (size_t i = 0; i < given->count; i++) {
        gh_route_key key = given->items[i];
        vec3s leg = leg_of(given, i),
              way = glms_vec3_add(gh_unit_or_zero(leg), gh_unit_or_zero(leg_of(given, i ? i - 1 : 0)));
        bool steers = travels && isnan(key.heading);
        if (steers)
            heading = heading_along(way, heading);
        else if (!isnan(key.heading))
            heading = unwound(key.heading, heading);
        key.heading = heading;
        GH_PUSH(loader->arena, path, key);
        double share = TURNING / gh_max(glms_vec3_norm(leg), TURNING);
        for (int end = 0; end < 2 && steers && share < 0.45; end++) {
            double at = gh_mix(key.at, given->items[i + 1].at, end ? 1 - share : share);
            gh_route_point point = gh_route_at(given, at);
            heading = heading_along(leg, heading);
            GH_PUSH(
                loader->arena, path,
                (gh_route_key){.at = at, .position = point.position, .heading = heading, .distance = point.distance});
        }
    }
    return path;
}

static void add_mover(gh_loader *loader, gh_mover mover)
{
    gh_scene *scene = loader->scene;
    mover.body = gh_objects_bounds(scene, mover.first_object, mover.object_count, mover.from_world);
    vec3s size = gh_box_size(mover.body);
    /* A person is taller than it is wide, and keeps off hardly any snow. */
    mover.hugs_ground = size.z < 1.6f * gh_max(size.x, size.y);
    /* A driven vehicle without a path is only passing. */
    if (!mover.scripted && scene->objects.items[mover.first_object].driven)
        mover.hugs_ground = false;
    if (size.x >= 0 && gh_is_finite(size) && mover.path.count)
        GH_PUSH(loader->arena, scene->history.movers, mover);
}

static void add_standing(gh_loader *loader, size_t first, size_t count)
{
    const mat4s *placement = &loader->scene->objects.items[first].placement;
    gh_route_key key = {.position = glms_vec3(placement->col[3]),
                        .heading = gh_heading_of(placement->col[1].x, placement->col[1].y)};
    gh_mover mover = {.first_object = first,
                      .object_count = count,
                      .from_world = glms_translate(gh_turn(GH_AXIS_Z, key.heading), glms_vec3_negate(key.position))};
    GH_PUSH(loader->arena, mover.path, key);
    add_mover(loader, mover);
}

void gh_add_standing_actors(gh_loader *loader, size_t first)
{
    const gh_scene *scene = loader->scene;
    while (first < scene->objects.count) {
        size_t end = first + 1;
        while (end < scene->objects.count && scene->objects.items[end].joins_previous)
            end++;
        if (scene->objects.items[first].actor)
            add_standing(loader, first, end - first);
        first = end;
    }
}

void gh_read_motion(gh_loader *loader, gh_node node, const mat4s *placement, size_t first)
{
    gh_scene *scene = loader->scene;
    gh_node path = gh_member(node, "path"), gaits = gh_member(node, "gaits");
    size_t count = scene->objects.count - first;
    if (gh_loader_failed(loader))
        return;
    double sway = gh_read_number(gh_member(node, "sway"), 0, 0, 10);
    if (sway > 0 && (path.value || gaits.value))
        gh_node_fail(gh_member(node, "sway"), "is for what is rooted; this object has a \"path\" or \"gaits\"");
    if (sway > 0)
        GH_PUSH(loader->arena, scene->history.plants,
                (gh_plant){.first_object = first,
                           .object_count = count,
                           .bounds = gh_objects_bounds(scene, first, count, glms_mat4_identity()),
                           .sway = sway});
    if (!path.value && !gaits.value) {
        gh_add_standing_actors(loader, first);
        return;
    }
    for (size_t i = first; i < first + count; i++)
        scene->objects.items[i].actor = scene->objects.items[i].moves = true;
    gh_route_key start = {.position = glms_vec3(placement->col[3])};
    gh_mover mover = {.first_object = first,
                      .object_count = count,
                      .from_world = glms_translate_make(glms_vec3_negate(start.position)),
                      .wheel_tracks = gh_read_vehicle(gh_member(node, "vehicle")).wheel_tracks,
                      .scripted = true};
    gh_route given = read_keys(loader, path, "heading", start);
    if (!path.value)
        GH_PUSH(loader->arena, given, start);
    if (gh_loader_failed(loader))
        return;
    mover.path = steered(loader, &given, gaits.value || mover.wheel_tracks);
    mover.skin = gh_read_skin(loader, node, &mover, glms_mat4_mul(mover.from_world, *placement));
    scene->history.has_paths = true;
    add_mover(loader, mover);
}
