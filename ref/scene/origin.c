/* Scenes at map coordinates. Floats are half a metre apart there, so such a scene measures from an origin of its own,
 * and every place is brought to it in double precision. */
#include "ref/scene/loader.h"

#include "ref/import/model/model.h"

/* A whole number of the retail sky's blocks, and of every grid's cells. */
#define ORIGIN_STEP 1536.0

static bool is_far(const double place[2], const double origin[2])
{
    return gh_max(fabs(place[0] - origin[0]), fabs(place[1] - origin[1])) > GH_FAR_FROM_ORIGIN;
}

static void set_origin_near(gh_scene *scene, const double place[2])
{
    for (int axis = 0; axis < 2; axis++)
        scene->origin[axis] = ORIGIN_STEP * floor(place[axis] / ORIGIN_STEP + 0.5);
}

/* Errors are left to the reader of the key. */
static void peek_place(gh_node node, double place[3])
{
    for (size_t axis = 0; axis < 3; axis++)
        place[axis] = gh_clamp(json_number_value(json_array_get(node.value, axis)), -FLT_MAX, FLT_MAX);
}

static void origin_from_cameras(gh_loader *loader)
{
    gh_scene *scene = loader->scene;
    bool agree = true;
    GH_EACH (source, loader->sources) {
        GH_EACH_MEMBER (camera, gh_member(*source, "cameras")) {
            double place[3];
            peek_place(gh_member(camera, "look_at"), place);
            if (!loader->has_origin && is_far(place, scene->origin))
                set_origin_near(scene, place);
            loader->has_origin = true;
            agree &= !is_far(place, scene->origin);
        }
    }
    if (!agree)
        scene->origin[0] = scene->origin[1] = 0;
}

void gh_choose_origin(gh_loader *loader)
{
    origin_from_cameras(loader);
    GH_EACH (source, loader->sources) {
        gh_node first = gh_element(gh_member(*source, "objects"), 0);
        double place[3];
        peek_place(gh_member(first, "position"), place);
        if (!loader->has_origin && is_far(place, loader->scene->origin)) {
            set_origin_near(loader->scene, place);
            loader->has_origin = true;
        }
    }
}

vec3s gh_read_place(const gh_scene *scene, gh_node node, vec3s fallback)
{
    if (!node.value)
        return fallback;
    double place[3] = {fallback.x, fallback.y, fallback.z};
    gh_read_numbers(node, 3, -FLT_MAX, FLT_MAX, place);
    return gh_vec3(place[0] - scene->origin[0], place[1] - scene->origin[1], place[2] - scene->origin[2]);
}

vec3s gh_place_far_model(gh_loader *loader, gh_node object, const mat4s *placement, const double model_origin[3])
{
    gh_scene *scene = loader->scene;
    double place[3];
    peek_place(gh_member(object, "position"), place);
    for (int axis = 0; axis < 3; axis++)
        for (int column = 0; column < 3; column++)
            place[axis] += placement->raw[column][axis] * model_origin[column];
    /* With no camera to go by, the model decides, unless something has been placed already. */
    bool is_first =
        !scene->objects.count && !scene->lights.count && !scene->emitters.count && !scene->stage_lists.count;
    if (!loader->has_origin && is_first && is_far(place, scene->origin))
        set_origin_near(scene, place);
    loader->has_origin = true;
    return gh_vec3(place[0] - scene->origin[0], place[1] - scene->origin[1], place[2] - scene->origin[2]);
}
