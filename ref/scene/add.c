/* Adding to a scene, within its limits. */
#include "ref/scene/loader.h"

#include "ref/import/model/limits.h"

void gh_add_piece(gh_loader *loader, gh_node node, const gh_mesh *mesh, const gh_material *material)
{
    if (!mesh || !mesh->faces.count)
        return;
    if ((loader->triangles += mesh->faces.count) > GH_MOST_TRIANGLES)
        gh_node_fail(node, "takes the scene past the limit of %d triangles", GH_MOST_TRIANGLES);
    GH_PUSH(loader->arena, loader->scene->pieces,
            (gh_piece){.mesh = mesh, .material = material ? material : loader->plain_material});
}

bool gh_add_object(gh_loader *loader, gh_node node, gh_object object)
{
    if (loader->scene->objects.count >= GH_MOST_OBJECTS)
        gh_node_fail(node, "takes the scene past the limit of %d objects", GH_MOST_OBJECTS);
    return !node.document->failed && GH_PUSH(loader->arena, loader->scene->objects, object);
}

void gh_add_light(gh_loader *loader, gh_node node, gh_light light)
{
    if (loader->scene->lights.count >= GH_MOST_LIGHTS)
        gh_node_fail(node, "takes the scene past the limit of %d lights", GH_MOST_LIGHTS);
    else
        GH_PUSH(loader->arena, loader->scene->lights, light);
}
