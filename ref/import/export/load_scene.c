/* The draws of an export that lists none: what a stock glTF exporter wrote, read as a scene's model would be. */
#include "ref/import/export/loader.h"

typedef struct {
    const gh_model_node *node;
    const gh_model_part *part;
    float distance; /* 0 if it is opaque */
    size_t order;
} piece;

static int farthest_first(const void *left, const void *right)
{
    const piece *a = left, *b = right;
    return a->distance != b->distance ? GH_ORDER(b->distance, a->distance) : GH_ORDER(a->order, b->order);
}

void gh_load_gltf_scene(gh_export_loader *self)
{
    const gh_model_file *file = self->gltf.file;
    gh_gltf_add_scene(&self->gltf);
    if (gh_gltf_failed(&self->gltf))
        return;
    GH_LIST(piece) pieces = {0};
    GH_EACH (node, file->nodes) {
        for (size_t i = node->first_part; i < node->first_part + node->part_count; i++) {
            const gh_model_part *part = &file->parts.items[i];
            bool opaque = file->materials.items[part->material].material.surface.blend == GH_BLEND_OPAQUE;
            float distance = glms_vec3_distance(glms_vec3(node->transform.col[3]), self->frame->eye.position);
            size_t order = pieces.count;
            GH_PUSH(&self->gltf.scratch, pieces, (piece){node, part, opaque ? 0 : distance, order});
        }
    }
    GH_SORT(pieces, farthest_first);
    GH_EACH (each, pieces)
        gh_frame_place(self->frame, GH_LAYER_WORLD, &each->part->mesh,
                       &file->materials.items[each->part->material].material.surface,
                       (gh_instance){each->node->transform, glms_vec4_one(), each->node->name});
}
