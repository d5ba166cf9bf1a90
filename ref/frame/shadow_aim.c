/* Aims each shadow's maps. They are cut down to their casters, so a few actors on a large stage cost little. */
#include "ref/frame/shadow_aim.h"

#include "base/maths.h"

/* For shadows that an engine draws its own way. docs/limits.md gives the first to users. */
enum { MOST_OWN_SHADOWS = 32, OWN_FACE_SIZE = 512, LEAST_OWN_SIZE = 1024, MOST_OWN_SIZE = 4096 };

/* How far each cascade reaches, as a share of the whole distance. */
static const double cascades[] = {1.0 / 16, 1.0 / 4, 1};

/* In texels. The first clears the filter's reach on any slope. */
#define NORMAL_BIAS 2.0f
#define DEPTH_BIAS 1.0f
/* Texels around the casters: the filter's reach, and the border that holds no point. */
#define MARGIN 3.0
#define USUAL_NEAR 0.1f
/* The cosine of the widest cone that fits in one face of a cube. */
#define NARROW_CONE 0.71f

/* A box along a map's right, down and forward. */
typedef struct {
    double low[3], high[3];
} extent;

typedef GH_LIST(extent) extent_list;

static extent no_extent(void)
{
    return (extent){{INFINITY, INFINITY, INFINITY}, {-INFINITY, -INFINITY, -INFINITY}};
}

static void include(extent *box, int axis, double low, double high)
{
    box->low[axis] = gh_min(low, box->low[axis]);
    box->high[axis] = gh_max(high, box->high[axis]);
}

static double along(vec3s axis, vec3s v)
{
    return (double)axis.x * v.x + (double)axis.y * v.y + (double)axis.z * v.z;
}

static extent extent_of(const gh_shadow_map *map, gh_box bounds, const mat4s *transform)
{
    const vec3s axes[3] = {map->right, map->down, map->forward};
    extent box;
    for (int axis = 0; axis < 3; axis++) {
        box.low[axis] = box.high[axis] = along(axes[axis], glms_vec3_sub(glms_vec3(transform->col[3]), map->origin));
        for (int side = 0; side < 3; side++) {
            double step = along(axes[axis], glms_vec3(transform->col[side]));
            box.low[axis] += gh_min(step * bounds.min.raw[side], step * bounds.max.raw[side]);
            box.high[axis] += gh_max(step * bounds.min.raw[side], step * bounds.max.raw[side]);
        }
    }
    return box;
}

/* Refills the list. */
static void measure_casters(const gh_shadow_aim *aim, const gh_shadow_map *map, const gh_shadow *shadow,
                            extent_list *out)
{
    out->count = 0;
    for (gh_pass_kind kind = GH_PASS_OPAQUE; kind <= (shadow->own ? GH_PASS_BLENDED : GH_PASS_OPAQUE); kind++) {
        const gh_pass *pass = &aim->frame->passes[kind];
        GH_EACH (draw, pass->draws)
            for (size_t i = 0;
                 i < draw->instance_count && draw->surface.casts & shadow->casters && draw->mesh->faces.count; i++)
                GH_PUSH(aim->arena, *out,
                        extent_of(map, draw->mesh->bounds, &pass->instances.items[draw->first_instance + i].transform));
    }
}

static gh_shadow_map looking_along(vec3s origin, vec3s forward)
{
    double level = sqrt(along(forward, gh_vec3(forward.x, forward.y, 0)));
    vec3s right = level > 1e-6 ? gh_vec3(forward.y / level, -forward.x / level, 0) : gh_vec3(1, 0, 0);
    return (gh_shadow_map){
        .origin = origin, .right = right, .down = glms_vec3_cross(forward, right), .forward = forward};
}

/* Sizes a map for a window in texels, and gives the whole texel at which it begins. */
static bool crop(gh_shadow_map *map, const extent *window, int largest, double first[2])
{
    int *sides[2] = {&map->width, &map->height};
    for (int axis = 0; axis < 2; axis++) {
        first[axis] = floor(window->low[axis]);
        double side = window->high[axis] - first[axis];
        if (!(window->high[axis] > window->low[axis] && side < 2 * largest))
            return false;
        *sides[axis] = (int)ceil(side / GH_MAP_SIDE_STEP) * GH_MAP_SIDE_STEP;
    }
    return true;
}

/* The view out to a depth, in the map's axes. */
static extent view_extent(const gh_frame *frame, const gh_shadow_map *map, double depth)
{
    const gh_eye *eye = &frame->eye;
    const vec3s axes[2] = {map->right, map->down};
    extent box = no_extent();
    for (int axis = 0; axis < 2; axis++) {
        double from = along(axes[axis], eye->position), middle = from + depth * along(axes[axis], eye->forward);
        double reach = depth / (2 * eye->focal_length) *
                       (frame->target.width * fabs(along(axes[axis], eye->right)) +
                        frame->target.height * fabs(along(axes[axis], eye->up)));
        include(&box, axis, gh_min(from, middle - reach), gh_max(from, middle + reach));
    }
    return box;
}

/* A texel's size does not change as the eye turns, and maps begin on whole texels, so no shadow's edge crawls. */
static double texel_out_to(const gh_shadow_aim *aim, double depth)
{
    const gh_frame *frame = aim->frame;
    double width = frame->target.width, height = frame->target.height;
    double diagonal = sqrt(width * width + height * height) / frame->eye.focal_length;
    return depth * gh_max(diagonal, sqrt(1 + diagonal * diagonal / 4)) / aim->size;
}

/* The depths in the view that a cascade serves. It fades out between the two. */
typedef struct {
    double whole, last;
} depth_range;

/* The last cascade fades beyond its depth, so that shadows are whole as far as the aim asks. */
static depth_range depths_of(const gh_shadow_aim *aim, size_t cascade)
{
    double depth = gh_min(aim->distance, aim->frame->eye.far) * cascades[cascade];
    if (cascade + 1 < GH_COUNT(cascades))
        return (depth_range){depth * (1 - aim->blend), depth};
    return (depth_range){depth, depth * (1 + aim->blend)};
}

/* Returns whether the cascade holds every caster whole, which leaves a coarser one nothing to do. */
static bool add_cascade(const gh_shadow_aim *aim, gh_shadow_map map, const extent_list *casters, size_t cascade,
                        gh_shadow *shadow)
{
    depth_range depths = depths_of(aim, cascade);
    double depth = depths.last, coarsest = texel_out_to(aim, depths_of(aim, GH_COUNT(cascades) - 1).last);
    double texel = texel_out_to(aim, depth), first[2];
    extent view = view_extent(aim->frame, &map, depth), used = no_extent();
    bool holds_all = true;
    GH_EACH (box, *casters) {
        bool meets = true;
        for (int axis = 0; axis < 2; axis++) {
            meets &= box->low[axis] < view.high[axis] + 2 * MARGIN * texel &&
                     box->high[axis] > view.low[axis] - 2 * MARGIN * texel;
            holds_all &= box->low[axis] > view.low[axis] && box->high[axis] < view.high[axis];
        }
        for (int axis = 0; axis < 3 && meets; axis++)
            include(&used, axis, box->low[axis], box->high[axis]);
    }
    /* The map passes the casters by the coarsest map's margin, or that map's wider blur would show around it. */
    for (int axis = 0; axis < 2; axis++) {
        used.low[axis] = gh_max(used.low[axis] - MARGIN * coarsest, view.low[axis] - MARGIN * texel) / texel;
        used.high[axis] = gh_min(used.high[axis] + MARGIN * coarsest, view.high[axis] + MARGIN * texel) / texel;
    }
    double clearance = 1 + (used.high[2] - used.low[2]) / 64;
    map.far = (float)(used.high[2] - used.low[2] + 2 * clearance);
    map.scale = (float)(1 / texel);
    if (!isfinite(map.far) || !isfinite(map.scale) || !crop(&map, &used, aim->size, first))
        return false;
    for (int axis = 0; axis < 3; axis++)
        map.origin.raw[axis] = (float)(texel * (first[0] * map.right.raw[axis] + first[1] * map.down.raw[axis]) +
                                       (used.low[2] - clearance) * map.forward.raw[axis]);
    if (!holds_all && depths.whole < depths.last) {
        map.fade_start = (float)depths.whole;
        map.fade_end = (float)depths.last;
    }
    shadow->maps[shadow->map_count++] = map;
    return holds_all;
}

size_t gh_frame_add_shadow(gh_arena *arena, gh_frame *frame, const gh_shadow *shadow)
{
    if (!frame->shadows)
        frame->shadows = GH_NEW(arena, gh_shadows, 1);
    return frame->shadows && GH_PUSH(arena, frame->shadows->list, *shadow) ? frame->shadows->list.count : 0;
}

/* Returns its number, or 0 if nothing casts it. */
static size_t keep(const gh_shadow_aim *aim, gh_shadow *shadow)
{
    shadow->normal_bias = NORMAL_BIAS;
    shadow->depth_bias = DEPTH_BIAS;
    return shadow->map_count ? gh_frame_add_shadow(aim->arena, aim->frame, shadow) : 0;
}

size_t gh_aim_distant_shadow(const gh_shadow_aim *aim, vec3s to_light, gh_shadow like)
{
    gh_shadow shadow = like;
    shadow.perspective = false;
    gh_shadow_map map = looking_along(glms_vec3_zero(), glms_vec3_negate(to_light));
    extent_list boxes = {0};
    measure_casters(aim, &map, &shadow, &boxes);
    for (size_t i = 0; i < GH_COUNT(cascades); i++)
        if (add_cascade(aim, map, &boxes, i, &shadow))
            break;
    return keep(aim, &shadow);
}

/* One face of a cube, a little wider than a right angle so that the faces overlap. */
static void add_face(gh_shadow_map map, const extent_list *casters, int size, gh_shadow *shadow)
{
    double half = size / 2.0, first[2];
    extent used = no_extent();
    map.scale = (float)(half - MARGIN);
    GH_EACH (box, *casters) {
        double near = gh_max(box->low[2], map.near), far = gh_min(box->high[2], map.far);
        extent seen;
        bool shows = near <= far;
        for (int axis = 0; axis < 2 && shows; axis++) {
            seen.low[axis] = gh_max(map.scale * gh_min(box->low[axis] / near, box->low[axis] / far) - MARGIN, -half);
            seen.high[axis] = gh_min(map.scale * gh_max(box->high[axis] / near, box->high[axis] / far) + MARGIN, half);
            shows = seen.low[axis] < seen.high[axis];
        }
        for (int axis = 0; axis < 2 && shows; axis++)
            include(&used, axis, seen.low[axis], seen.high[axis]);
    }
    if (!crop(&map, &used, size, first))
        return;
    map.centre[0] = (float)-first[0];
    map.centre[1] = (float)-first[1];
    shadow->maps[shadow->map_count++] = map;
}

size_t gh_aim_point_shadow(const gh_shadow_aim *aim, const gh_light *light, gh_shadow like)
{
    static const vec3s faces[GH_MOST_MAPS] = {{{0, 0, -1}}, {{1, 0, 0}},  {{-1, 0, 0}},
                                              {{0, 1, 0}},  {{0, -1, 0}}, {{0, 0, 1}}};
    gh_shadow shadow = like;
    shadow.perspective = true;
    float near = aim->near > 0 ? aim->near : USUAL_NEAR;
    if (near >= light->range)
        return 0;
    /* A narrow spotlight of ours gets one face, along its axis and at twice the size. */
    bool narrow = !shadow.own && light->cos_inner > light->cos_outer && light->cos_outer > NARROW_CONE;
    extent_list boxes = {0};
    for (int face = 0; face < (narrow ? 1 : GH_MOST_MAPS); face++) {
        /* A face's corners are 55 degrees from its middle. */
        if (shadow.own && light->cos_inner > light->cos_outer && light->cos_outer > 0 &&
            along(light->direction, faces[face]) <
                gh_cos(56) * light->cos_outer - gh_sin(56) * sqrt(1 - (double)light->cos_outer * light->cos_outer))
            continue;
        gh_shadow_map map = looking_along(light->position, narrow ? light->direction : faces[face]);
        map.near = near;
        map.far = light->range;
        measure_casters(aim, &map, &shadow, &boxes);
        add_face(map, &boxes, narrow ? 2 * aim->size : aim->size, &shadow);
    }
    return keep(aim, &shadow);
}

/* The depth from the eye of the farthest thing that a shadow could fall on. */
static double depth_of_scenery(const gh_frame *frame)
{
    gh_shadow_map view = looking_along(frame->eye.position, frame->eye.forward);
    double depth = frame->eye.near;
    for (gh_pass_kind kind = GH_PASS_OPAQUE; kind < GH_PASSES; kind++) {
        const gh_pass *pass = &frame->passes[kind];
        GH_EACH (draw, pass->draws)
            for (size_t i = 0; i < draw->instance_count && !draw->surface.ignores_shadows &&
                               (!draw->surface.unlit || draw->surface.catcher);
                 i++)
                depth = gh_max(depth, extent_of(&view, draw->mesh->bounds,
                                                &pass->instances.items[draw->first_instance + i].transform)
                                          .high[2]);
    }
    return depth;
}

/* Whether a shadow still needs maps. If so, `like` is all else that is known of it. */
static bool lacks_maps(const gh_frame *frame, size_t number, gh_shadow *like)
{
    if (!number)
        return false;
    *like = number == GH_OWN_SHADOW ? (gh_shadow){.casters = GH_EVERY_CASTER} : frame->shadows->list.items[number - 1];
    like->own = true;
    return !like->map_count;
}

static size_t aim_own_distant(gh_frame *frame, vec3s to_light, gh_shadow like)
{
    gh_shadow_aim aim = {.arena = &frame->arena,
                         .frame = frame,
                         .size = gh_min_int(gh_max_int(2 * frame->target.width, LEAST_OWN_SIZE), MOST_OWN_SIZE),
                         .distance = depth_of_scenery(frame)};
    return gh_aim_distant_shadow(&aim, to_light, like);
}

static size_t aim_own_point(gh_frame *frame, gh_light light, gh_shadow like)
{
    if (light.fade == GH_FADE_NONE)
        light.range = (float)(glms_vec3_distance(light.position, frame->eye.position) + 2 * depth_of_scenery(frame));
    return gh_aim_point_shadow(&(gh_shadow_aim){.arena = &frame->arena, .frame = frame, .size = OWN_FACE_SIZE}, &light,
                               like);
}

bool gh_aim_own_shadows(gh_frame *frame, gh_error *err)
{
    gh_shadow like;
    if (lacks_maps(frame, frame->sun_shadow, &like))
        frame->sun_shadow =
            aim_own_distant(frame, gh_direction(frame->lighting.sun_heading, frame->lighting.sun_pitch), like);
    int count = 0;
    GH_EACH (light, frame->lights) {
        if (!lacks_maps(frame, light->shadow, &like))
            continue;
        if (++count > MOST_OWN_SHADOWS)
            return gh_fail(err, "more than the limit of %d lights have a shadow with no maps", MOST_OWN_SHADOWS);
        if (light->kind == GH_LIGHT_POINT)
            light->shadow = aim_own_point(frame, *light, like);
        else
            light->shadow = light->kind == GH_LIGHT_DIRECTIONAL
                                ? aim_own_distant(frame, glms_vec3_negate(light->direction), like)
                                : 0;
    }
    return true;
}
