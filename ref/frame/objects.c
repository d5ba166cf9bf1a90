/* The scene's objects: the opaque ones in file order, the blended ones sorted. */
#include "ref/frame/builder.h"

typedef struct {
    const gh_object *object;
    double distance_squared;
} queued;

static bool is_blended(const gh_object *object, const gh_piece *piece)
{
    return object->opacity < 1 || piece->material->surface.blend != GH_BLEND_OPAQUE;
}

static void add_pieces(gh_builder *builder, const gh_object *object, gh_pass_kind pass)
{
    for (size_t i = 0; i < object->model.piece_count; i++) {
        const gh_piece *piece = &builder->scene->pieces.items[object->model.first_piece + i];
        if (is_blended(object, piece) != (pass == GH_PASS_BLENDED))
            continue;
        gh_surface surface = piece->material->surface;
        surface.actor = object->actor;
        if (!object->loose)
            surface.emission = gh_scaled(piece->material->glow, builder->state.night_lights);
        if (pass == GH_PASS_BLENDED && surface.blend == GH_BLEND_OPAQUE) {
            surface.blend = GH_BLEND_ALPHA;
            surface.opacity = 1;
        }
        gh_instance instance = {object->transform, glms_vec4(glms_vec3_one(), object->opacity), object->name};
        gh_add_instance(builder, pass, GH_LAYER_WORLD, piece->mesh, &surface, instance);
    }
}

void gh_build_opaque_objects(gh_builder *builder)
{
    if (!GH_RESERVE(builder->arena, builder->frame->passes[GH_PASS_OPAQUE].instances, builder->scene->pieces.count))
        return;
    GH_EACH (object, builder->scene->objects)
        add_pieces(builder, object, GH_PASS_OPAQUE);
}

static int compare_queued(const void *left, const void *right)
{
    const queued *a = left, *b = right;
    if (a->object->order != b->object->order)
        return GH_ORDER(a->object->order, b->object->order);
    if (a->distance_squared != b->distance_squared)
        return GH_ORDER(b->distance_squared, a->distance_squared);
    return GH_ORDER(a->object, b->object);
}

static double distance_squared(const gh_object *object, vec3s eye)
{
    double sum = 0;
    for (int axis = 0; axis < 3; axis++) {
        double offset = (double)object->placement.raw[3][axis] - eye.raw[axis];
        sum += offset * offset;
    }
    return sum;
}

void gh_build_blended_objects(gh_builder *builder)
{
    GH_LIST(queued) queue = {0};
    GH_EACH (object, builder->scene->objects) {
        bool any = false;
        for (size_t i = 0; i < object->model.piece_count; i++)
            any |= is_blended(object, &builder->scene->pieces.items[object->model.first_piece + i]);
        if (any && object->opacity > 0)
            GH_PUSH(builder->arena, queue, (queued){object, distance_squared(object, builder->frame->eye.position)});
    }
    GH_SORT(queue, compare_queued);
    GH_EACH (next, queue)
        add_pieces(builder, next->object, GH_PASS_BLENDED);
}
