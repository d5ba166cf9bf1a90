/* The draws of an export that lists none: what a stock glTF exporter wrote, read as a scene's model would be. */
#include "ref/import/export/loader.h"

typedef struct {
    const gh_model_node *node;
    const gh_model_part *part;
    float distance; /* 0 if it is opaque */
} piece;

static int farthest_first(const void *left, const void *right)
{
    const piece *a = left, *b = right;
    return GH_ORDER(b->distance, a->distance);
}

/* By node: whether the list under a key names it or one of its ancestors. NULL when out of memory. */
static const bool *named_under(gh_export_loader *self, const char *key)
{
    const gh_model_file *file = self->gltf.file;
    gh_node list = gh_member(self->root, key);
    bool *named = GH_NEW(&self->frame->arena, bool, file->nodes.count + 1);
    for (size_t i = 0; named && i < gh_read_list(list); i++) {
        const char *name = gh_read_text(gh_element(list, i), "");
        bool found = false;
        for (size_t k = 0; k < file->nodes.count; k++) {
            if (strcmp(file->nodes.items[k].name, name) != 0)
                continue;
            memset(named + k, true, file->nodes.items[k].end - k);
            found = true;
        }
        if (!found)
            gh_node_fail(gh_element(list, i), "is \"%.100s\", but no node of the glTF scene has that name", name);
    }
    return named;
}

static bool has_own_shadows(const gh_frame *frame)
{
    bool any = frame->sun_shadow == GH_OWN_SHADOW;
    GH_EACH (light, frame->lights)
        any |= light->shadow == GH_OWN_SHADOW;
    for (size_t i = 0; frame->shadows && i < frame->shadows->list.count; i++)
        any |= frame->shadows->list.items[i].own;
    return any;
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
            GH_PUSH(&self->gltf.scratch, pieces,
                    (piece){.node = node, .part = part, .distance = opaque ? 0 : distance});
        }
    }
    GH_SORT(pieces, farthest_first);
    const bool *casts_none = named_under(self, "casts_no_shadow"), *ignores = named_under(self, "ignores_shadows");
    if (!casts_none || !ignores)
        return;
    bool shadowed = has_own_shadows(self->frame);
    GH_EACH (each, pieces) {
        gh_surface surface = file->materials.items[each->part->material].material.surface;
        size_t node = (size_t)(each->node - file->nodes.items);
        surface.casts = shadowed && !casts_none[node] ? GH_EVERY_CASTER : 0;
        surface.ignores_shadows = ignores[node];
        gh_frame_place(self->frame, GH_LAYER_WORLD, &each->part->mesh, &surface,
                       (gh_instance){each->node->transform, glms_vec4_one(), each->node->name});
    }
}
