/* The scene's objects: the opaque ones in file order, the blended ones sorted. */
#include "ref/effects/builder.h"

typedef struct {
    const gh_object *object;
    const gh_piece *piece;
    double order, distance_squared;
} queued;

static bool is_blended(const gh_object *object, const gh_piece *piece)
{
    return object->opacity < 1 || piece->material->surface.blend != GH_BLEND_OPAQUE;
}

static void add_piece(gh_builder *builder, const gh_object *object, const gh_piece *piece, gh_pass_kind pass,
                      unsigned casts)
{
    gh_surface surface = gh_stage_surface(builder, object, piece, casts);
    if (!object->loose)
        surface.emission = gh_along(surface.emission, piece->material->glow, builder->state.night_lights);
    const gh_mesh *mesh = gh_stage_mesh(builder, piece, &surface, &object->transform);
    if (pass == GH_PASS_BLENDED && surface.blend == GH_BLEND_OPAQUE) {
        surface.blend = GH_BLEND_ALPHA;
        surface.opacity = 1;
    }
    gh_instance instance = {object->transform, glms_vec4(glms_vec3_one(), object->opacity), object->name};
    gh_add_instance(builder, pass, GH_LAYER_WORLD, mesh, &surface, instance);
}

void gh_build_opaque_objects(gh_builder *builder)
{
    if (!GH_RESERVE(builder->arena, builder->frame->passes[GH_PASS_OPAQUE].instances, builder->scene->pieces.count))
        return;
    GH_EACH (object, builder->scene->objects) {
        unsigned casts = gh_casts_of(builder, object);
        for (size_t i = 0; i < object->model.piece_count; i++) {
            const gh_piece *piece = &builder->scene->pieces.items[object->model.first_piece + i];
            if (!is_blended(object, piece))
                add_piece(builder, object, piece, GH_PASS_OPAQUE, casts);
        }
    }
}

static int compare_queued(const void *left, const void *right)
{
    const queued *a = left, *b = right;
    if (a->order != b->order)
        return GH_ORDER(a->order, b->order);
    if (a->distance_squared != b->distance_squared)
        return GH_ORDER(b->distance_squared, a->distance_squared);
    return a->object != b->object ? GH_ORDER(a->object, b->object) : GH_ORDER(a->piece, b->piece);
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
        for (size_t i = 0; i < object->model.piece_count && object->opacity > 0; i++) {
            const gh_piece *piece = &builder->scene->pieces.items[object->model.first_piece + i];
            if (is_blended(object, piece))
                GH_PUSH(builder->arena, queue,
                        (queued){object, piece, object->order + piece->material->order,
                                 distance_squared(object, builder->frame->eye.position)});
        }
    }
    GH_SORT(queue, compare_queued);
    GH_EACH (next, queue)
        add_piece(builder, next->object, next->piece, GH_PASS_BLENDED, 0);
}
