/* The scene's objects: the opaque ones in file order, the blended ones sorted. */
#include "ref/effects/composer.h"

typedef struct {
    const gh_object *object;
    const gh_piece *piece;
    double order, distance_squared;
} queued;

static bool is_blended(const gh_object *object, const gh_piece *piece)
{
    return object->opacity < 1 || piece->material->surface.blend != GH_BLEND_OPAQUE;
}

static void add_piece(gh_composer *composer, const gh_object *object, const gh_piece *piece, gh_pass_kind pass,
                      unsigned casts)
{
    gh_surface surface = gh_stage_surface(composer, object, piece, casts);
    if (!object->loose)
        surface.emission = gh_along(surface.emission, piece->material->glow, composer->state.night_lights);
    const gh_mesh *mesh = gh_stage_mesh(composer, piece, &surface, &object->transform);
    if (pass == GH_PASS_BLENDED && surface.blend == GH_BLEND_OPAQUE) {
        surface.blend = GH_BLEND_ALPHA;
        surface.opacity = 1;
    }
    gh_instance instance = {object->transform, glms_vec4(glms_vec3_one(), object->opacity), object->name};
    gh_add_instance(composer, pass, GH_LAYER_WORLD, mesh, &surface, instance);
}

void gh_build_opaque_objects(gh_composer *composer)
{
    if (!GH_RESERVE(composer->arena, composer->frame->passes[GH_PASS_OPAQUE].instances, composer->scene->pieces.count))
        return;
    GH_EACH (object, composer->scene->objects) {
        unsigned casts = gh_casts_of(composer, object);
        GH_EACH_PIECE (piece, composer->scene, object->model)
            if (!is_blended(object, piece))
                add_piece(composer, object, piece, GH_PASS_OPAQUE, casts);
    }
}

static int compare_queued(const void *left, const void *right)
{
    const queued *a = left, *b = right;
    return a->order != b->order ? GH_ORDER(a->order, b->order) : GH_ORDER(b->distance_squared, a->distance_squared);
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

void gh_build_blended_objects(gh_composer *composer)
{
    GH_LIST(queued) queue = {0};
    GH_EACH (object, composer->scene->objects) {
        GH_EACH_PIECE (piece, composer->scene, object->model) {
            if (object->opacity > 0 && is_blended(object, piece))
                GH_PUSH(composer->arena, queue,
                        (queued){object, piece, object->order + piece->material->order,
                                 distance_squared(object, composer->frame->eye.position)});
        }
    }
    GH_SORT(queue, compare_queued);
    GH_EACH (next, queue)
        add_piece(composer, next->object, next->piece, GH_PASS_BLENDED, 0);
}
